/* Flattening leaves hidden layers out of the voxels, so our member keeps them. `hidden` lists them,
 * each as version 2 describes a layer, and with its `z`, `names` and `rows`. */
#include "voxels.h"

/* An empty family of `carried`. It tells such a layer from one of a level that is not on show. */
#define MARK "gemap-hidden"
#define MAX_HIDDEN_LAYERS 4096

gboolean
gemap_was_hidden(const MwLayer *layer)
{
    return mw_json_member(layer->carried, MARK) != NULL;
}

void
gemap_write_hidden(JsonArray *list, const MwMap *plain, const MwLayer *layer, int z)
{
    JsonObject *entry = mw_json_push_object(list);

    gemap_describe_layer(entry, layer);
    gemap_write_cells(entry, plain, layer->cells, z);
}

static void
restore_cell(MwPoint at, const char *name, MwCell flips, gpointer user)
{
    const GemapTarget *target = user;

    if (name && *name)
        mw_grid_set(target->cells, at.x, at.y, mw_map_named_cell(target->map, name) | flips);
}

static gboolean
read_layer(MwJob *job, MwMap *map, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autoptr(JsonObject) rows = NULL;
    g_autoptr(JsonArray) names = NULL;
    g_autoptr(JsonArray) flips = NULL;
    guint place = map->layers->len;
    int z = 0;
    int wanted;

    mw_fields_int(&fields, "z", G_MININT, G_MAXINT, &z);
    mw_fields_object(&fields, "rows", &rows);
    mw_fields_array(&fields, "names", &names);
    mw_fields_array(&fields, "flips", &flips);
    if (fields.failed || (gemap_wanted_level(job, &wanted) && z != wanted))
        return !fields.failed;
    while (place > 0 && ((const MwLayer *)map->layers->pdata[place - 1])->z > z)
        place--;

    MwLayer *layer = mw_layer_new(MW_LAYER_TILES, NULL);

    layer->z = z;
    g_ptr_array_insert(map->layers, (int)place, layer);
    if (!gemap_read_layer(layer, entry, error))
        return FALSE;
    layer->visible = FALSE;
    if (!layer->carried)
        layer->carried = json_object_new();
    mw_json_add_object(layer->carried, MARK);
    return gemap_read_rows(rows, (GemapLegend){names, flips}, restore_cell,
                           &(GemapTarget){map, layer->cells}, error);
}

gboolean
gemap_read_hidden(MwJob *job, MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autoptr(JsonArray) list = NULL;

    mw_fields_objects(&fields, "hidden", &list);
    if (mw_json_length(list) > MAX_HIDDEN_LAYERS)
        return mw_fail(error, MW_ERROR_LIMIT, "more than %d hidden layers", MAX_HIDDEN_LAYERS);
    for (guint i = 0; i < mw_json_length(list); i++)
        if (!read_layer(job, map, json_array_get_object_element(list, i), error))
            return mw_fail_in(error, "hidden[%u]: ", i);
    return !fields.failed;
}
