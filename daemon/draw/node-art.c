#include "node-art.h"
#include "campaign/exchange/maps.h"

#include <string.h>

/* A PNG states its width and height here, in its first chunk. */
#define PNG_SIZE_OFFSET 16

static void
measure_image(MwImage *image)
{
    gsize length;
    const guint8 *png = g_bytes_get_data(image->bytes, &length);
    guint32 sides[2];

    if (length < PNG_SIZE_OFFSET + sizeof sides || memcmp(png + 1, "PNG", 3) != 0)
        return;
    memcpy(sides, png + PNG_SIZE_OFFSET, sizeof sides);
    image->width = (int)MIN(GUINT32_FROM_BE(sides[0]), MW_IMAGE_MAX_SIDE);
    image->height = (int)MIN(GUINT32_FROM_BE(sides[1]), MW_IMAGE_MAX_SIDE);
}

static MwCell
no_cell(const char *name G_GNUC_UNUSED, gpointer user G_GNUC_UNUSED)
{
    return 0;
}

static void
read_details(MwDetails *details, MwDetailsKind kind, gpointer structure, const char *id)
{
    GBytes *bytes = id && !details->error ? g_hash_table_lookup(details->bundle->assets, id) : NULL;
    g_autoptr(JsonObject) object = bytes
                                       ? mw_json_parse_own(g_bytes_get_data(bytes, NULL),
                                                           g_bytes_get_size(bytes), &details->error)
                                       : NULL;

    mw_details_read(details, kind, structure, object);
}

static gboolean
read_assets(MwBundle *bundle, Store *store, JsonObject *record, GError **error)
{
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    mw_record_gather_assets(record, ids);

    g_autoptr(GList) needed = g_hash_table_get_keys(ids);

    for (GList *id = needed; id; id = id->next) {
        GBytes *bytes = store_read_asset(store, id->data, error);

        if (!bytes)
            return FALSE;
        g_hash_table_insert(bundle->assets, g_strdup(id->data), bytes);
    }
    return TRUE;
}

static gboolean
read_art(NodeArt *art, Store *store, JsonObject *truth, const char *details_id, GError **error)
{
    JsonArray *tilesets = mw_json_peek_array(truth, "tilesets");
    g_autoptr(MwBundle) bundle = mw_bundle_new();
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_image_unref);
    MwDetails details = {.bundle = bundle, .map = art->map, .images = images, .find_cell = no_cell};

    if (!read_assets(bundle, store, truth, error))
        return FALSE;
    read_details(&details, MW_DETAILS_MAP, art->map, details_id);
    for (guint i = 0; i < mw_json_length(tilesets); i++) {
        MwTileset *tileset = mw_tileset_new("", 1, 1);

        g_ptr_array_add(art->map->tilesets, tileset);
        read_details(&details, MW_DETAILS_TILESET, tileset,
                     json_array_get_string_element(tilesets, i));
        /* Players are not told the map's own tile size. */
        if (i == 0 && !details_id) {
            art->map->tile_width = tileset->tile_width;
            art->map->tile_height = tileset->tile_height;
        }
    }

    g_autoptr(GList) all = g_hash_table_get_values(images);

    for (GList *image = all; image; image = image->next)
        measure_image(image->data);
    for (guint i = 0; i < art->map->tilesets->len; i++) {
        MwTileset *tileset = art->map->tilesets->pdata[i];

        if (tileset->image && tileset->image->width &&
            (mw_tileset_is_built_in(tileset, 1) || mw_tileset_is_built_in(tileset, 2)))
            g_hash_table_add(art->built_in, tileset);
    }
    for (GList *image = all; image; image = image->next)
        g_clear_pointer(&((MwImage *)image->data)->bytes, g_bytes_unref);
    if (details.error)
        g_propagate_error(error, details.error);
    return details.error == NULL;
}

gboolean
node_art_update(NodeArt *art, Store *store, const char *id, JsonObject *record, GError **error)
{
    JsonObject *truth = mw_campaign_get(store->campaign, MW_KEY(NODES, id, ""));
    JsonNode *tilesets = mw_json_member(truth, "tilesets");
    const char *details = mw_json_peek_string(record, "details");
    g_autofree char *list = tilesets ? mw_json_text(tilesets) : g_strdup("");
    g_autofree char *assets = g_strconcat(list, details, NULL);

    if (g_strcmp0(assets, art->assets) == 0)
        return TRUE;
    node_art_clear(art);
    art->map = mw_map_new("");
    art->built_in = g_hash_table_new(NULL, NULL);
    if (tilesets && !read_art(art, store, truth, details, error))
        return FALSE;
    art->assets = g_steal_pointer(&assets);
    return TRUE;
}

void
node_art_clear(NodeArt *art)
{
    g_clear_pointer(&art->map, mw_map_free);
    g_clear_pointer(&art->built_in, g_hash_table_unref);
    g_clear_pointer(&art->assets, g_free);
}
