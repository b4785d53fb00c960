/* node.draw, in the campaign's thread. The task's campaign is all that its audience may know. */
#include "work-draw.h"
#include "node-scene.h"

#include <mapwright/projected.h>

#include <math.h>

/* The cells whose tiles one request may ask for; and the pixels along a node, which ints must
 * hold. */
#define MAX_DRAWN_CELLS (1 << 19)
#define MAX_SIDE_PIXELS (1 << 30)
/* On a projected node: the cells whose art may reach into the areas. */
#define MAX_REACHING_CELLS (1 << 24)
/* Names keep about the size of a page's text, and homes get theirs when there is room. */
#define LARGEST_NAME 30
#define LEAST_SCALE_FOR_HOMES 44
#define TAG_LENGTH 16

static guint
read_layers(JsonArray *names)
{
    guint layers = 0;

    for (guint i = 0; i < mw_json_length(names); i++)
        for (MwDrawLayer layer = 0; layer < MW_DRAW_LAYERS; layer++)
            if (g_str_equal(json_array_get_string_element(names, i), mw_draw_layer_names[layer]))
                layers |= MW_DRAW_BIT(layer);
    return names ? layers
                 : MW_DRAW_BIT(MW_DRAW_TILES) | MW_DRAW_BIT(MW_DRAW_REGIONS) |
                       MW_DRAW_BIT(MW_DRAW_POINTS) | MW_DRAW_BIT(MW_DRAW_NAMES);
}

static gboolean
is_projected(const MwNode *node)
{
    return node->projection.kind != MW_PROJECTION_SQUARE;
}

/* Returns the squares of the node's picture, which are its cells unless it is projected. Then its
 * art may reach `margin` squares farther. */
static MwRect
squares_of(const MwNode *node, int margin)
{
    if (!is_projected(node))
        return node->bounds;

    MwRectF frame = mw_projection_frame(&node->projection, node->bounds);
    const double far = MW_MAX_COORDINATE;
    MwPoint from = {(int)CLAMP(floor(frame.x) - margin, -far, far),
                    (int)CLAMP(floor(frame.y) - margin, -far, far)};

    return (MwRect){from.x, from.y, (int)fmin(ceil(frame.x + frame.width) + margin - from.x, far),
                    (int)fmin(ceil(frame.y + frame.height) + margin - from.y, far)};
}

/* Returns the cells that lie within `margin` of some squares. */
static MwRect
cells_in(const MwNode *node, MwRect squares, int margin)
{
    double side = node->projection.tile_width;

    if (!is_projected(node))
        return squares;
    return mw_projection_cells_in(
        &node->projection, node->bounds,
        (MwRectF){(squares.x - margin) * side, (squares.y - margin) * side,
                  (squares.width + 2.0 * margin) * side, (squares.height + 2.0 * margin) * side});
}

static double
count_cells(const MwNode *node, MwRect squares)
{
    const MwProjection *projection = &node->projection;
    MwRect cells = cells_in(node, squares, 0);
    double count = (double)cells.width * cells.height;

    /* An isometric area is a diamond among the cells. */
    if (projection->kind == MW_PROJECTION_ISOMETRIC)
        return fmin(count, 2.0 * squares.width * squares.height * projection->tile_width /
                               projection->tile_height);
    return squares.width ? count : 0;
}

static MwRect
area_at(MwRect squares, JsonArray *areas, guint index)
{
    MwRect area = mw_record_rect(json_array_get_object_element(areas, index));

    /* So that no sum overflows. */
    area.width = MIN(area.width, MW_MAX_COORDINATE);
    area.height = MIN(area.height, MW_MAX_COORDINATE);
    return mw_rect_intersect(squares, area);
}

static gboolean
check_limits(const MwNode *node, JsonObject *params, guint layers, GError **error)
{
    JsonArray *areas = mw_json_peek_array(params, "areas");
    double scale = mw_json_peek_number(params, "scale", 1);
    guint by_cell = MW_DRAW_BIT(MW_DRAW_TILES) | MW_DRAW_BIT(MW_DRAW_GRID);
    MwRect squares = squares_of(node, 0);
    double cells = 0;

    if (mw_json_length(areas) > MAX_DRAWN_AREAS)
        return mw_fail(error, MW_ERROR_LIMIT, "areas has %u entries; the most is %d",
                       mw_json_length(areas), MAX_DRAWN_AREAS);
    if (mw_json_length(mw_json_peek_array(params, "keepClear")) > MAX_KEPT_CLEAR)
        return mw_fail(error, MW_ERROR_LIMIT, "keepClear has over %d cells", MAX_KEPT_CLEAR);
    if (MAX(squares.width, squares.height) * scale > MAX_SIDE_PIXELS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the node would be over %d pixels across; lower the scale", MAX_SIDE_PIXELS);
    for (guint i = 0; i < mw_json_length(areas); i++)
        cells += count_cells(node, area_at(squares, areas, i));
    return cells <= MAX_DRAWN_CELLS || !(layers & by_cell || mw_json_member(params, "highlight")) ||
           mw_fail(error, MW_ERROR_LIMIT, "the areas have %.0f cells; ask for up to %d at once",
                   cells, MAX_DRAWN_CELLS);
}

/* A client that has a list with the same tag is not sent it again. */
static void
add_list(GString *out, const NodeScene *scene, MwRect cells, guint layers, const char *known)
{
    MwRect pixels = cells.width ? mw_scene_pixels(scene->scene, cells) : (MwRect){0};
    g_autoptr(MwDisplayList) list = mw_scene_list(scene->scene, pixels, cells.width ? layers : 0);
    g_autoptr(GString) text = g_string_new("");

    g_string_printf(text, "\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d,", cells.x, cells.y,
                    cells.width, cells.height);
    mw_display_list_append_json(text, list, scene->sprites, scene->art.map->tilesets);

    g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_MD5, text->str, -1);

    tag[TAG_LENGTH] = '\0';
    g_string_append_printf(out, "{\"tag\":\"%s\"", tag);
    if (g_strcmp0(tag, known) != 0)
        g_string_append(g_string_append_c(out, ','), text->str);
    g_string_append_c(out, '}');
}

static void
stage_areas(NodeScene *scene, const MwNode *node, JsonArray *areas, int margin)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwRect));

    for (guint i = 0; i < mw_json_length(areas); i++) {
        MwRect area = area_at(squares_of(node, margin), areas, i);

        area = area.width ? cells_in(node, area, margin) : area;
        if (area.width)
            g_array_append_val(cells, area);
    }
    node_scene_stage(scene, node, cells);
}

static gboolean
check_reach(const MwNode *node, JsonArray *areas, int margin, GError **error)
{
    double cells = 0;

    for (guint i = 0; is_projected(node) && i < mw_json_length(areas); i++) {
        MwRect area = area_at(squares_of(node, margin), areas, i);

        cells += area.width ? count_cells(node, mw_rect_grow(area, margin)) : 0;
    }
    return cells <= MAX_REACHING_CELLS ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "the art of %.0f cells may reach into the areas; the most is %d", cells,
                   MAX_REACHING_CELLS);
}

static gboolean
add_lists(Task *task, const MwNode *node, NodeScene *scene, guint layers, GError **error)
{
    JsonArray *areas = mw_json_peek_array(task->params, "areas");
    JsonArray *cells = mw_json_peek_array(task->params, "keepClear");
    g_autoptr(GArray) keep_clear = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    double scale = mw_json_peek_number(task->params, "scale", 1);

    for (guint i = 0; i < mw_json_length(cells); i++) {
        MwPoint at = mw_record_point(json_array_get_object_element(cells, i));

        g_array_append_val(keep_clear, at);
    }
    mw_scene_set_options(
        scene->scene,
        &(MwSceneOptions){
            scale, .blend = TRUE, .name_homes = scale >= LEAST_SCALE_FOR_HOMES,
            .largest_name = LARGEST_NAME, .keep_clear = keep_clear,
            .highlight = mw_json_peek_string(task->params, "highlight"), .night = MW_NIGHT_FAINT,
            .ink = g_strcmp0(mw_json_peek_string(task->params, "style"), "ink") == 0});

    int margin = mw_scene_margin(scene->scene);

    if (layers & (MW_DRAW_BIT(MW_DRAW_TILES) | MW_DRAW_BIT(MW_DRAW_GRID)) &&
        !check_reach(node, areas, margin, error))
        return FALSE;
    if (layers & MW_DRAW_BIT(MW_DRAW_TILES))
        stage_areas(scene, node, areas, margin);
    task_add_int(task, "margin", margin);
    g_string_append_c(task_add(task, "lists"), '[');
    for (guint i = 0; i < mw_json_length(areas); i++)
        add_list(g_string_append(task->result, i ? "," : ""), scene,
                 area_at(squares_of(node, margin), areas, i), layers,
                 mw_json_peek_string(json_array_get_object_element(areas, i), "tag"));
    g_string_append_c(task->result, ']');
    return TRUE;
}

gboolean
work_draw(Task *task, GError **error)
{
    MwNode *node =
        mw_campaign_find_node(task->campaign, mw_json_peek_string(task->params, "node"), error);
    const char *theme_id = mw_json_peek_string(task->params, "theme");
    const MwTheme *theme = node && theme_id ? mw_theme_find(theme_id, error) : NULL;
    guint layers = read_layers(mw_json_peek_array(task->params, "layers"));

    if (!node || (theme_id && !theme) || !check_limits(node, task->params, layers, error))
        return FALSE;

    NodeScene *scene =
        node_scene_borrow(node, task->thread->store, task->thread->view, theme, error);

    if (!scene)
        return FALSE;

    gboolean done = add_lists(task, node, scene, layers, error);

    node_scene_release(scene, node);
    return done;
}
