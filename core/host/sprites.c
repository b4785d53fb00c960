/* Finds the art of each tile that the map uses. */
#include <mapwright/hex-art.h>
#include <mapwright/picture.h>

gboolean
mw_job_is_built_in_sheet(MwJob *job, const MwTileset *tileset, int zoom)
{
    const MwTileset *usual = mw_tileset_original(tileset, zoom);
    MwImage *image = tileset->image;

    if (!image || g_strcmp0(tileset->name, usual->name) != 0)
        return FALSE;
    if (!image->bytes && image->path)
        image->bytes = mw_job_read(job, image->path, NULL);
    /* Decoding through the job shares the pixels with later ones. */
    return image->bytes &&
           (g_bytes_equal(image->bytes, usual->image->bytes) ||
            (mw_job_decode(job, image, NULL) && mw_job_decode(job, usual->image, NULL) &&
             mw_tileset_is_built_in(tileset, zoom)));
}

/* An exported map has the built-in sheets as its own. They are known by their pixels, or by their
 * names if the map has been parted from them. */
static gboolean
is_built_in(MwJob *job, const MwTileset *tileset)
{
    MwImage *image = tileset->image;

    for (int zoom = 1; image && zoom <= 2; zoom++) {
        if (mw_job_is_built_in_sheet(job, tileset, zoom))
            return TRUE;
        if (g_strcmp0(tileset->name, mw_tileset_original(tileset, zoom)->name) == 0 &&
            !image->bytes && !image->pixels) {
            mw_job_warn(job, "%s cannot be read, so the built-in art was used", image->path);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
load_art(MwJob *job, MwArt art, GError **error)
{
    MwImage *image = mw_tileset_image(art.tileset, art.id);

    if (image && !mw_job_decode(job, image, error))
        return mw_fail_in(error, "tileset \"%s\": ", art.tileset->name);
    if (!mw_tileset_locate(art.tileset, art.id, &(MwBlit){0}))
        mw_job_warn(job, "tileset \"%s\" has no tile %d", art.tileset->name, art.id);
    return TRUE;
}

MwSprite *
mw_job_sprites(MwJob *job, const MwMap *map, const MwSkin *skin, GError **error)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    g_autofree MwSprite *sprites = g_new0(MwSprite, map->palette->len);
    /* What is_built_in() said of each tileset. */
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        if (!used[cell])
            continue;

        const MwTile *tile = mw_map_tile(map, cell);

        sprites[cell] =
            (MwSprite){TRUE, tile->name, {tile->tileset}, .box = {0, 0, 1, 1}, .aspect = 1};
        if (mw_sprite_is_picture(&sprites[cell]))
            continue;

        MwArt art = mw_skin_find(skin, tile);
        gpointer tileset = (gpointer)art.tileset;

        if (tileset && !g_hash_table_contains(verdicts, tileset))
            g_hash_table_insert(verdicts, tileset, GINT_TO_POINTER(is_built_in(job, tileset)));

        gboolean built_in = mw_catalog_find(tile->name) && g_hash_table_lookup(verdicts, tileset);

        /* The pieces of a hex map are drawn from their names, even without their sheet. */
        if (tileset && !built_in && g_hash_table_lookup(verdicts, tileset) &&
            mw_hex_tileset_named(tileset) && !art.tileset->image->bytes) {
            art = (MwArt){0};
            tileset = NULL;
        }
        if (tileset && !built_in && !load_art(job, art, error))
            return NULL;
        sprites[cell] = mw_sprite_of_tile(map, tile, art, built_in);
    }
    return g_steal_pointer(&sprites);
}
