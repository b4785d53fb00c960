/* Puts one level that has been worked on back among the others of its file. */
#include "gemap.h"

static MwLayer *
layer_at(const MwMap *map, guint index)
{
    return map->layers->pdata[index];
}

/* Returns a new array of `count` or more empty layers of level z, which the map owns. Those that it
 * has are used first, so they keep their ids and stay hidden or shown. */
static GPtrArray *
empty_level(MwMap *map, int z, guint count)
{
    GPtrArray *layers = g_ptr_array_new();
    gboolean shown = FALSE;
    guint end = 0;

    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = layer_at(map, i);

        if (layer->z == z || (layer->z < z && layers->len == 0))
            end = i + 1;
        if (layer->z != z)
            continue;
        shown = shown || layer->visible;
        mw_grid_free(layer->cells);
        layer->cells = mw_grid_new();
        g_ptr_array_add(layers, layer);
    }
    while (layers->len < count) {
        g_autofree char *name = g_strdup_printf("Level %d, layer %u", z, layers->len + 1);
        MwLayer *layer = mw_layer_new(MW_LAYER_TILES, name);

        layer->z = z;
        layer->visible = shown;
        g_ptr_array_insert(map->layers, (int)end++, layer);
        g_ptr_array_add(layers, layer);
    }
    return layers;
}

/* Both maps come from one file, so the level's layers are in the same order in each. */
static void
put_cells(MwMap *whole, const MwMap *plain, int z)
{
    g_autoptr(GPtrArray) layers = empty_level(whole, z, plain->layers->len);
    g_autofree MwCell *known = g_new0(MwCell, plain->palette->len);

    for (guint i = 0; i < plain->layers->len; i++) {
        const MwLayer *source = layer_at(plain, i);
        g_auto(MwGridIter) it = mw_grid_iter(source->cells);

        while (mw_grid_next(&it))
            mw_grid_set(((MwLayer *)layers->pdata[i])->cells, it.x, it.y,
                        gemap_name_cell(whole, plain, source, it.cell, known));
    }
}

/* Returns the notes, which the map owns, of the levels that are not on show. If it has none, they
 * are added if `needed`, and otherwise NULL. */
static JsonObject *
other_levels(MwMap *whole, gboolean needed)
{
    static const char *const path[] = {GEMAP_FAMILY, GEMAP_NOTES, "levels"};
    JsonObject *object = whole->carried;

    for (guint i = 0; object && i < G_N_ELEMENTS(path); i++) {
        JsonObject *inner = mw_json_peek_object(object, path[i]);

        object = inner || !needed ? inner : mw_json_add_object(object, path[i]);
    }
    return object;
}

void
gemap_put_level(MwMap *whole, const MwMap *level, int z)
{
    int home = gemap_home_level(whole);
    JsonObject *levels = other_levels(whole, z != home && (level->features->len || level->story));
    g_autoptr(MwMap) plain = gemap_reduce(level);

    put_cells(whole, plain, z);

    g_autoptr(MwMap) all = gemap_reduce(whole);
    g_autoptr(JsonObject) place = gemap_write_place(level, all);
    g_autofree char *key = g_strdup_printf("%d", z);

    if (z == home) {
        g_ptr_array_unref(mw_map_take_features(whole));
        mw_set_string(&whole->story, NULL);
    }
    if (z == home || !levels) {
        g_ptr_array_set_size(whole->links, 0);
        g_ptr_array_set_size(whole->sites, 0);
        whole->width = level->width;
        whole->height = level->height;
        mw_map_read_notes(whole, place, NULL);
    } else {
        json_object_set_string_member(place, "title", level->title ? level->title : level->name);
        json_object_set_object_member(levels, key, g_steal_pointer(&place));
    }
}
