#include "gemap.h"

#include <mapwright/collisions.h>

static gboolean
is_mere_art(const MwLayer *layer, const MwTile *tile)
{
    return !layer->meaning && !tile->meaning && !tile->name && !tile->glyph;
}

/* Where some tiles mean something, the rest would only hide them under question marks. */
static gboolean
has_more_than_art(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (mw_grid_next(&it))
            if (!is_mere_art(layer, mw_map_tile(map, it.cell)))
                return TRUE;
    }
    return FALSE;
}

static char *
choose_id(const MwLayer *layer, GHashTable *taken)
{
    char *id = g_strdup(layer->key);

    for (guint number = g_hash_table_size(taken) + 1; !id || g_hash_table_contains(taken, id);
         number++) {
        g_free(id);
        id = g_strdup_printf("layer-%u", number);
    }
    g_hash_table_add(taken, id);
    return id;
}

static const MwGrid *
cells_of(const MwMap *flat)
{
    return ((const MwLayer *)flat->layers->pdata[0])->cells;
}

/* Adds a layer with the walls and the ground that only a game's collisions give the map. */
static void
add_collisions(MwMap *plain, const MwMap *map, GHashTable *ids)
{
    g_autoptr(MwMap) rules = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    g_autoptr(MwMap) seen = mw_map_flatten(plain, MW_FLATTEN_MEANINGS);
    g_auto(MwGridIter) it = mw_grid_iter(cells_of(rules));
    MwLayer *layer = NULL;

    while (mw_grid_next(&it)) {
        MwMeaning meaning = mw_map_tile(rules, it.cell)->meaning;
        const MwTile *has = mw_map_tile(seen, mw_grid_get(cells_of(seen), it.x, it.y));

        if (!meaning || (meaning == has->meaning && !mw_flat_tile_is_unmarked(has)))
            continue;
        if (!layer) {
            layer = mw_map_add_layer(plain, MW_LAYER_TILES, "Ground and walls");
            layer->key = choose_id(layer, ids);
        }
        mw_grid_set(layer->cells, it.x, it.y, mw_map_named_cell(plain, mw_meaning_tile(meaning)));
    }
}

MwMap *
gemap_reduce(const MwMap *map)
{
    MwMap *plain = mw_map_new(map->name);
    g_autofree MwCell *known = g_new0(MwCell, map->palette->len);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(MwCollisions) collisions = mw_map_collisions(map);
    gboolean drop_art = collisions || has_more_than_art(map);

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (layer->kind != MW_LAYER_TILES)
            continue;

        MwLayer *copy = mw_map_add_layer(plain, MW_LAYER_TILES, layer->name);
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        copy->key = choose_id(layer, ids);
        copy->visible = mw_layer_is_shown(layer);
        copy->z = layer->z;
        copy->locked = layer->locked;
        copy->carried = layer->carried ? json_object_ref(layer->carried) : NULL;
        while (mw_grid_next(&it))
            if (!drop_art || !is_mere_art(layer, mw_map_tile(map, it.cell)))
                mw_grid_set(copy->cells, it.x, it.y,
                            gemap_name_cell(plain, map, layer, it.cell, known));
    }
    if (collisions)
        add_collisions(plain, map, ids);
    return plain;
}

void
gemap_warn_of_losses(MwJob *job, const MwMap *map)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    gboolean others = FALSE;
    gboolean looks = FALSE;
    gboolean properties = map->properties->len > 0;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        others |= layer->kind != MW_LAYER_TILES;
        looks |= layer->opacity != 1 || layer->offset_x != 0 || layer->offset_y != 0;
        properties |= layer->properties->len > 0;
    }
    if (map->tilesets->len)
        g_ptr_array_add(lost, "tile art");
    if (others)
        g_ptr_array_add(lost, "object, image and group layers");
    if (looks)
        g_ptr_array_add(lost, "layer opacity and offsets");
    if (properties)
        g_ptr_array_add(lost, "custom properties");
    if (map->orientation)
        g_ptr_array_add(lost, "the orientation");

    g_autofree char *list = mw_text_join(lost);

    if (lost->len)
        mw_job_warn(job, "a .gemap has no place for: %s", list);
    mw_job_warn_uncarried(job, map, GEMAP_FAMILY);
}

gboolean
gemap_needs_layers(const MwMap *map)
{
    const MwLayer *only = map->layers->len == 1 ? map->layers->pdata[0] : NULL;

    return !only || only->key || !g_str_equal(only->name, GEMAP_FLAT_LAYER) || !only->visible ||
           only->z;
}

void
gemap_describe_layer(JsonObject *entry, const MwLayer *layer)
{
    json_object_set_string_member(entry, "id", layer->key);
    json_object_set_string_member(entry, "name", layer->name);
    json_object_set_boolean_member(entry, "visible", layer->visible);
    json_object_set_boolean_member(entry, "locked", layer->locked);
    mw_json_merge(entry, mw_json_peek_object(layer->carried, GEMAP_FAMILY));
}

gboolean
gemap_read_layer(MwLayer *layer, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};

    mw_fields_string(&fields, "id", &layer->key);
    mw_fields_string(&fields, "name", &layer->name);
    mw_fields_bool(&fields, "visible", &layer->visible);
    mw_fields_bool(&fields, "locked", &layer->locked);
    if (fields.failed)
        return FALSE;
    if (!layer->key)
        return mw_json_mismatch(error, "id", NULL, "text");
    if (!layer->name)
        layer->name = g_strdup(layer->key);
    mw_carry(&layer->carried, GEMAP_FAMILY, entry);
    return TRUE;
}
