#include "node-art.h"
#include "campaign/exchange/pictures.h"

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

/* Adds to the map an empty layer for each that is moved, with its id as the key. */
static void
read_offsets(MwMap *map, JsonObject *layers)
{
    g_autoptr(GList) ids = layers ? json_object_get_members(layers) : NULL;

    for (GList *id = ids; id; id = id->next) {
        JsonObject *stored = mw_json_peek_object(layers, id->data);

        if (!mw_json_member(stored, "offsetX") && !mw_json_member(stored, "offsetY"))
            continue;

        MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, "");

        layer->key = g_strdup(id->data);
        layer->offset_x = mw_json_peek_number(stored, "offsetX", 0);
        layer->offset_y = mw_json_peek_number(stored, "offsetY", 0);
    }
}

static gboolean
read_art(NodeArt *art, Store *store, JsonObject *truth, JsonObject *source, GError **error)
{
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(MwBundle) bundle = mw_bundle_new();
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_image_unref);
    MwDetails details = {.bundle = bundle, .map = art->map, .images = images, .find_cell = no_cell};

    /* Only the sizes of sheets are needed here, and a picture may be very large. */
    if (mw_json_member(truth, "tilesets"))
        mw_record_gather_assets(truth, ids);
    else if (mw_json_member(truth, "details"))
        g_hash_table_add(ids, g_strdup(mw_json_peek_string(truth, "details")));
    if (!store_read_assets(store, ids, bundle->assets, error))
        return FALSE;
    art->pictures = mw_details_read_art(&details, source);
    mw_details_read_tilesets(&details, truth);

    g_autoptr(JsonObject) rest =
        mw_details_parse_asset(&details, mw_json_peek_string(source, "details"));

    mw_set_string(&art->map->render_order, mw_json_peek_string(rest, "renderOrder"));
    read_offsets(art->map, mw_json_peek_object(rest, "layers"));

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
node_art_update(NodeArt *art, Store *store, const char *id, gboolean *changed, GError **error)
{
    const MwNode *truth = mw_campaign_node(store->campaign, id);
    JsonNode *tilesets = mw_json_member(truth->record, "tilesets");
    g_autoptr(JsonObject) source = mw_node_art_source(truth);
    g_autoptr(GString) assets = g_string_new("");

    mw_json_append_object(assets, source);
    if (tilesets)
        mw_json_append(assets, tilesets);
    *changed = g_strcmp0(assets->str, art->assets) != 0;
    if (!*changed)
        return TRUE;
    node_art_clear(art);
    art->map = mw_map_new("");
    art->built_in = g_hash_table_new(NULL, NULL);
    if ((tilesets || mw_json_length(mw_json_peek_array(source, "pictures"))) &&
        !read_art(art, store, truth->record, source, error))
        return FALSE;
    art->assets = g_strdup(assets->str);
    return TRUE;
}

void
node_art_clear(NodeArt *art)
{
    g_clear_pointer(&art->map, mw_map_free);
    g_clear_pointer(&art->built_in, g_hash_table_unref);
    g_clear_pointer(&art->pictures, g_array_unref);
    g_clear_pointer(&art->assets, g_free);
}
