/* `under` lists layers from the bottom up, each with its `z`, `names` and `rows`. */
#include "voxels.h"

void
gemap_add_under(GPtrArray *under, int z, MwPoint at, MwCell cell)
{
    MwLayer *layer = NULL;

    for (guint i = 0; i < under->len && !layer; i++) {
        MwLayer *each = under->pdata[i];

        if (each->z == z && !mw_grid_get(each->cells, at.x, at.y))
            layer = each;
    }
    if (!layer) {
        layer = mw_layer_new(MW_LAYER_TILES, NULL);
        layer->z = z;
        g_ptr_array_add(under, layer);
    }
    mw_grid_set(layer->cells, at.x, at.y, cell);
}

void
gemap_write_under(JsonObject *notes, const GPtrArray *under, const MwMap *levels)
{
    JsonArray *list = under->len ? mw_json_add_array(notes, "under") : NULL;

    for (guint i = 0; i < under->len; i++) {
        const MwLayer *layer = under->pdata[i];

        gemap_write_cells(mw_json_push_object(list), levels, layer->cells, layer->z);
    }
}

typedef struct {
    MwMap *map;
    MwLayer *level, *layer;
} Target;

/* A cell that an editor has erased stays empty. */
static void
restore_cell(MwPoint at, const char *name, MwCell flips, gpointer user)
{
    const Target *target = user;

    if (name && *name && mw_grid_get(target->level->cells, at.x, at.y))
        mw_grid_set(target->layer->cells, at.x, at.y, mw_map_named_cell(target->map, name) | flips);
}

static gboolean
read_layer(MwMap *map, JsonObject *entry, GError **error)
{
    gint64 z = mw_json_peek_int(entry, "z", 0);
    guint above = map->layers->len;

    /* A level is the topmost layer with its z. */
    while (above > 0 && ((const MwLayer *)map->layers->pdata[above - 1])->z != z)
        above--;
    if (above == 0)
        return TRUE;

    MwLayer *level = map->layers->pdata[above - 1];
    g_autofree char *name = g_strconcat(level->name, ", beneath", NULL);
    Target target = {map, level, mw_layer_new(MW_LAYER_TILES, name)};

    target.layer->z = level->z;
    target.layer->visible = level->visible;
    g_ptr_array_insert(map->layers, (int)above - 1, target.layer);
    return gemap_read_rows(
        mw_json_peek_object(entry, "rows"),
        (GemapLegend){mw_json_peek_array(entry, "names"), mw_json_peek_array(entry, "flips")},
        restore_cell, &target, error);
}

gboolean
gemap_read_under(MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autoptr(JsonArray) list = NULL;

    mw_fields_objects(&fields, "under", &list);
    for (guint i = 0; i < mw_json_length(list); i++)
        if (!read_layer(map, json_array_get_object_element(list, i), error))
            return mw_fail_in(error, "under[%u]: ", i);
    return !fields.failed;
}

static void
move_bare_cells(MwLayer *level, MwLayer *ground)
{
    MwGrid *upper = mw_grid_new();
    g_autoptr(MwGrid) all = level->cells;
    g_auto(MwGridIter) it = mw_grid_iter(all);

    while (mw_grid_next(&it))
        mw_grid_set(mw_grid_get(ground->cells, it.x, it.y) ? upper : ground->cells, it.x, it.y,
                    it.cell);
    level->cells = upper;
}

void
gemap_move_ground_down(MwMap *map)
{
    /* From the bottom up, so the first layer of each z is its ground and the last its level. */
    for (guint ground = 0, i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (i + 1 < map->layers->len && ((MwLayer *)map->layers->pdata[i + 1])->z == layer->z)
            continue;
        if (ground < i)
            move_bare_cells(layer, map->layers->pdata[ground]);
        ground = i + 1;
    }
}
