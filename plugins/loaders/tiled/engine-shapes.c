/* Cells, points and lines as the objects that engines read. */
#include "engine.h"

#include <mapwright/grid-rects.h>

#include <math.h>

static JsonObject *
add(EngineLayer *layer, EngineThing thing, MwVertex at, MwVertex size)
{
    JsonObject *entry = tiled_add_object(layer->objects, layer->next_id++, thing.type, at, size);

    json_object_set_string_member(entry, "name", thing.name ? thing.name : "");
    mw_json_copy_member(entry, thing.owner, "properties");
    return entry;
}

/* `shape` is "polygon" or "polyline", and the points are in pixels. */
static void
add_path(EngineLayer *layer, EngineThing thing, const char *shape, const MwVertex *points,
         guint count)
{
    JsonArray *list = mw_json_add_array(add(layer, thing, points[0], (MwVertex){0}), shape);

    for (guint i = 0; i < count; i++) {
        JsonObject *point = mw_json_push_object(list);

        json_object_set_double_member(point, "x", points[i].x - points[0].x);
        json_object_set_double_member(point, "y", points[i].y - points[0].y);
    }
}

/* Each is convex, as physics engines want it. */
static void
add_outlines(EngineLayer *layer, EngineThing thing, const MwGrid *cells)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (!engine_layer_is_full(layer) && mw_grid_next(&it)) {
        MwVertex corners[MW_MAX_SIDES];
        int count = mw_projection_outline(&layer->grid, (MwPoint){it.x, it.y}, corners);

        add_path(layer, thing, "polygon", corners, (guint)count);
    }
}

void
engine_add_cells(EngineLayer *layer, EngineThing thing, const MwGrid *cells)
{
    if (mw_projection_is_staggered(&layer->grid)) {
        add_outlines(layer, thing, cells);
        return;
    }

    g_autoptr(GArray) rects = mw_grid_rects(cells, ENGINE_MAX_OBJECTS);
    MwVertex pitch = layer->plane.pitch;

    for (guint i = 0; i < rects->len && !engine_layer_is_full(layer); i++) {
        MwRect rect = g_array_index(rects, MwRect, i);

        add(layer, thing, tiled_to_pixels(&layer->plane, (MwVertex){rect.x, rect.y}),
            (MwVertex){rect.width * pitch.x, rect.height * pitch.y});
    }
}

void
engine_add_point(EngineLayer *layer, EngineThing thing, MwPoint cell)
{
    MwVertex at = mw_projection_is_staggered(&layer->grid)
                      ? mw_projection_middle(&layer->grid, cell)
                      : tiled_to_pixels(&layer->plane, (MwVertex){cell.x + 0.5, cell.y + 0.5});

    json_object_set_boolean_member(add(layer, thing, at, (MwVertex){0}), "point", TRUE);
}

void
engine_add_line(EngineLayer *layer, EngineThing thing, const MwVertex *points, guint count)
{
    g_autofree MwVertex *pixels = g_new0(MwVertex, count + 1);

    for (guint i = 0; i < count; i++)
        pixels[i] = tiled_to_pixels(&layer->plane, points[i]);
    if (!engine_layer_is_full(layer))
        add_path(layer, thing, "polyline", pixels, count);
}

/* What is no number, or lies too far out, counts as the farthest there is. */
static double
bounded(double value)
{
    return fmin(fmax(value, -MW_MAX_COORDINATE), MW_MAX_COORDINATE);
}

MwPoint
engine_cell_at(const MwMap *map, JsonObject *header, MwVertex pixels)
{
    Projection plane = tiled_projection(map, header);
    MwMap with_header = *map;
    g_autoptr(JsonObject) carried = json_object_new();

    /* The map does not carry its stagger until it has been read in full. */
    json_object_set_object_member(carried, TILED_FAMILY, json_object_ref(header));
    with_header.carried = carried;

    MwProjection grid = mw_map_projection(&with_header);
    MwVertex near = {bounded(pixels.x), bounded(pixels.y)};
    MwVertex cells = tiled_to_cells(&plane, near);

    return mw_projection_is_staggered(&grid) ? mw_projection_cell_at(&grid, near)
                                             : (MwPoint){(int)floor(cells.x), (int)floor(cells.y)};
}

/* Tiled sorts properties, saves numbers to six digits and rewrites files' paths. The sum is the
 * same after each of those. */
guint32
engine_checksum(JsonObject *entry, MwVertex at, MwVertex size)
{
    const double numbers[] = {at.x, at.y, size.x, size.y};
    JsonArray *properties = mw_json_peek_array(entry, "properties");
    guint32 sum = 1;

    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
        sum =
            sum * 8191 + (guint32)(int)bounded(tiled_as_saved(isnan(numbers[i]) ? 0 : numbers[i]));
    for (guint i = 0; i < mw_json_length(properties); i++) {
        JsonObject *property = json_array_get_object_element(properties, i);
        g_autofree char *value = mw_json_text(json_object_get_member(property, "value"));

        if (g_strcmp0(mw_json_peek_string(property, "type"), "file") != 0)
            sum += g_str_hash(value);
    }
    return sum;
}
