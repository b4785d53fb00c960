/* From a layout to the layers that Reldens expects. */
#include "layout.h"

typedef struct {
    const Layout *layout;
    const Kit *kit;
    MwJob *job;
    MwMap *map;
    MwRng looks;
    MwLayer *path;
    /* The names given so far. The engine finds layers by name. */
    GHashTable *names;
} Drawing;

/* Takes a cell of the kit. */
static void
put(const Drawing *drawing, MwLayer *layer, MwPoint at, MwCell cell)
{
    const MwTile *tile = mw_map_tile(drawing->kit->map, cell);

    if (tile->tileset)
        mw_grid_set(layer->cells, at.x, at.y,
                    mw_map_art_cell(drawing->map, tile->tileset, tile->art) |
                        (cell & MW_CELL_FLAGS));
}

static MwLayer *
add_layer(const Drawing *drawing, const char *name)
{
    MwLayer *layer = mw_map_add_layer(drawing->map, MW_LAYER_TILES, name);

    for (int number = 2; g_hash_table_contains(drawing->names, layer->name); number++) {
        g_free(layer->name);
        layer->name = g_strdup_printf("%s-%d", name, number);
    }
    g_hash_table_add(drawing->names, layer->name);
    layer->meaning = mw_meaning_of_layer(name);
    return layer;
}

static MwCell
draw_one_of(Drawing *drawing, const GArray *cells)
{
    return g_array_index(cells, MwCell, mw_rng_range(&drawing->looks, 0, (int)cells->len - 1));
}

static Place
place_in(MwRect area, MwPoint at)
{
    int column = 1 + (at.x == area.width - 1) - (at.x == 0);
    int row = 1 + (at.y == area.height - 1) - (at.y == 0);

    return row * 3 + column;
}

static MwCell
border_tile(const Kit *kit, Place place, MwCell ground)
{
    /* A corner without a tile of its own continues the top or the bottom. */
    MwCell cell = kit->border[place] ? kit->border[place] : kit->border[place / 3 * 3 + 1];

    return cell ? cell : ground;
}

static void
draw_ground(Drawing *drawing)
{
    MwRect area = drawing->layout->area;
    MwCell tile = draw_one_of(drawing, drawing->kit->grounds);
    MwLayer *ground = add_layer(drawing, "ground");
    MwLayer *border = add_layer(drawing, "collisions-map-border");
    gboolean covered = !mw_job_bool(drawing->job, "removeGroundLayer");
    gboolean framed = mw_job_bool(drawing->job, "blockMapBorder");

    for (MwPoint at = {0}; at.y < area.height; at.y++) {
        for (at.x = 0; at.x < area.width; at.x++) {
            if (covered)
                put(drawing, ground, at, tile);
            if (framed && place_in(area, at) != MIDDLE)
                put(drawing, border, at, border_tile(drawing->kit, place_in(area, at), tile));
        }
    }
}

/* Exactly the share asked for, of the cells where a decoration would be seen whole. */
static void
draw_variations(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    MwRect area = mw_rect_grow(layout->area, -mw_job_bool(drawing->job, "blockMapBorder"));
    MwLayer *layer = add_layer(drawing, "ground-variations");
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    double share = mw_job_number(drawing->job, "variableTilesPercentage") / 100;

    if (share == 0 || drawing->kit->variations->len == 0)
        return;
    for (MwPoint at = {0, area.y}; at.y < area.y + area.height; at.y++)
        for (at.x = area.x; at.x < area.x + area.width; at.x++)
            if (!(layout_marks(layout, at) & (MARK_VERGE | MARK_OWN_PATH | MARK_SOLID)))
                g_array_append_val(cells, at);
    mw_rng_shuffle(&drawing->looks, cells);
    for (guint i = 0; i < (guint)(cells->len * share); i++)
        put(drawing, layer, g_array_index(cells, MwPoint, i),
            draw_one_of(drawing, drawing->kit->variations));
}

static void
draw_roads(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    g_autofree char *name =
        g_strconcat("path-borders", mw_job_string(drawing->job, "splitBordersLayerSuffix"), NULL);
    gboolean ringed = mw_job_bool(drawing->job, "applySurroundingPathTiles");
    guint covered = mw_job_bool(drawing->job, "cleanPathBorderTilesFromElements") ? MARK_ART : 0;

    drawing->path = add_layer(drawing, "path");

    MwLayer *ring = mw_job_bool(drawing->job, "splitBordersInLayers") ? add_layer(drawing, name)
                                                                      : drawing->path;

    for (MwPoint at = {0}; at.y < layout->area.height; at.y++) {
        for (at.x = 0; at.x < layout->area.width; at.x++) {
            guint marks = layout_marks(layout, at);

            if (marks & MARK_ROAD)
                put(drawing, drawing->path, at, drawing->kit->path);
            else if (ringed && marks & MARK_VERGE && !(marks & covered))
                put(drawing, ring, at,
                    drawing->kit->path_ring
                        .by_corners[mw_autotile_corners(at, layout_is_road, (gpointer)layout)]);
        }
    }
}

/* Instance 0 of house-01 has the layer house-010-collisions. */
static void
draw_part(Drawing *drawing, const Instance *instance, const Part *part)
{
    const Element *element = instance->element;
    g_autofree char *name =
        g_strdup_printf("%s%d%s", element->name, instance->number, part->suffix);
    MwLayer *layer = add_layer(drawing, name);
    g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

    layer->meaning = part->source->meaning;
    layer->opacity = part->source->opacity;
    layer->tint = part->source->tint;
    mw_properties_copy(layer->properties, part->source->properties);
    while (mw_grid_next(&it))
        put(drawing, layer,
            (MwPoint){instance->box.x + it.x - element->box.x,
                      instance->box.y + it.y - element->box.y},
            part->is_path && drawing->kit->path ? drawing->kit->path : it.cell);
    if (part->is_door)
        links_add_door(drawing->map, instance, part, layer, drawing->path);
}

static void
take_tilesets(MwMap *map, MwMap *composite)
{
    map->tile_width = composite->tile_width;
    map->tile_height = composite->tile_height;
    while (composite->tilesets->len) {
        MwTileset *tileset = g_ptr_array_steal_index(composite->tilesets, 0);

        if (g_str_equal(tileset->name, composite->name))
            mw_set_string(&tileset->name, map->name);
        g_ptr_array_add(map->tilesets, tileset);
    }
}

/* An empty path layer stays if it carries return points. */
static void
drop_empty_layers(const Drawing *drawing)
{
    GPtrArray *layers = drawing->map->layers;

    for (guint i = layers->len; i-- > 0;) {
        const MwLayer *layer = layers->pdata[i];

        if (!mw_grid_count(layer->cells) && !(layer == drawing->path && layer->properties->len))
            g_ptr_array_remove_index(layers, i);
    }
}

void
layout_draw(const Layout *layout, MwMap *map)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    Drawing drawing = {
        .layout = layout,
        .kit = layout->kit,
        .job = layout->job,
        .map = map,
        .looks = mw_rng(mw_job_seed(layout->job), "looks"),
        .names = names,
    };

    map->width = layout->area.width;
    map->height = layout->area.height;
    map->setting = MW_SETTING_OPEN_AIR;
    map->has_start = layout->entrance.width > 0;
    map->start = layout->spawn;
    take_tilesets(map, layout->kit->map);
    draw_ground(&drawing);
    draw_variations(&drawing);
    draw_roads(&drawing);
    if (layout->entrance.width)
        links_add_spawn(map, layout->spawn, drawing.path);
    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        for (guint j = 0; j < instance->element->parts->len; j++)
            draw_part(&drawing, instance, &g_array_index(instance->element->parts, Part, j));
    }
    drop_empty_layers(&drawing);
}
