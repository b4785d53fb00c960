/* Finds the art of each tile that the map uses. */
#include "scene.h"

/* An exported map has the built-in sheets as its own. They are known by their pixels, or by their
 * names if the map has been parted from them. */
static gboolean
is_built_in(MwJob *job, const MwTileset *tileset)
{
    MwImage *image = tileset->image;

    for (int zoom = 1; image && zoom <= 2; zoom++) {
        if (mw_job_is_built_in_sheet(job, tileset, zoom))
            return TRUE;
        if (g_strcmp0(tileset->name, mw_art_tileset(zoom)->name) == 0 && !image->bytes &&
            !image->pixels) {
            mw_job_warn(job, "%s cannot be read, so the built-in art was used", image->path);
            return TRUE;
        }
    }
    return FALSE;
}

/* As Tiled has it: a tile stands on the bottom left corner of its cell. */
static Box
natural_box(const MwMap *map, const MwTileset *tileset, MwRect pixels)
{
    double across = map->tile_width;
    double down = map->tile_height;
    JsonObject *settings = mw_json_peek_object(tileset->carried, "tiled");

    if (g_strcmp0(mw_json_peek_string(settings, "tilerendersize"), "grid") == 0)
        return (Box){tileset->offset.x / across, tileset->offset.y / down, 1, 1};
    return (Box){tileset->offset.x / across, 1 + (tileset->offset.y - pixels.height) / down,
                 pixels.width / across, pixels.height / down};
}

/* Either way round, since a tile may be turned. */
static int
reach_of(const Sprite *sprite)
{
    Box box = sprite->box;
    double side = MAX(box.height, box.width * sprite->aspect);

    return (int)MIN(ceil(side + fabs(box.y + box.height - 1)) - 1, MW_MAX_COORDINATE / 4.0);
}

/* A tile whose sides are swapped keeps its bottom left corner. */
Box
sprite_place(const Sprite *sprite, MwCell cell, int x, int y)
{
    Box box = sprite->box;
    double bottom = y + box.y + box.height;

    if (cell & MW_CELL_FLIP_DIAGONAL)
        box = (Box){box.x, 0, box.height / sprite->aspect, box.width * sprite->aspect};
    return (Box){x + box.x, bottom - box.height, box.width, box.height};
}

/* `built_in` says whether the art is on a copy of a built-in sheet. */
static gboolean
load_art(Scene *scene, const MwTile *tile, gboolean built_in, Sprite *sprite, GError **error)
{
    const MwTileset *tileset = sprite->art.tileset;
    MwImage *image = mw_tileset_image(tileset, sprite->art.id);
    MwBlit blit = {.from = {0, 0, tileset->tile_width, tileset->tile_height}};

    if (!built_in && image && !mw_job_decode(scene->job, image, error))
        return mw_fail_in(error, "tileset \"%s\": ", tileset->name);
    if (!built_in && !mw_tileset_locate(tileset, sprite->art.id, &blit)) {
        mw_job_warn(scene->job, "tileset \"%s\" has no tile %d", tileset->name, sprite->art.id);
        sprite->art.tileset = NULL;
    } else if (tileset == tile->tileset) {
        sprite->box = natural_box(scene->map, tileset, blit.from);
        sprite->aspect = (double)scene->map->tile_width / scene->map->tile_height;
        scene->reach = MAX(scene->reach, reach_of(sprite));
    }
    return TRUE;
}

gboolean
sprites_find(Scene *scene, GError **error)
{
    g_autofree gboolean *used = mw_map_used_tiles(scene->map);
    /* What is_built_in() said of each tileset. */
    g_autoptr(GHashTable) verdicts = g_hash_table_new(NULL, NULL);

    scene->skin = mw_job_skin(scene->job, scene->map, error);
    for (MwCell cell = 1; scene->skin && cell < scene->map->palette->len; cell++) {
        if (!used[cell])
            continue;

        const MwTile *tile = mw_map_tile(scene->map, cell);
        const MwCatalogTile *known = mw_catalog_find(tile->name);
        Sprite *sprite = &scene->sprites[cell];

        *sprite = (Sprite){TRUE, mw_skin_find(scene->skin, tile), .box = {0, 0, 1, 1}, .aspect = 1};

        gpointer tileset = (gpointer)sprite->art.tileset;

        if (tileset && !g_hash_table_contains(verdicts, tileset))
            g_hash_table_insert(verdicts, tileset,
                                GINT_TO_POINTER(is_built_in(scene->job, tileset)));

        gboolean built_in = known && g_hash_table_lookup(verdicts, tileset);

        if (tileset && !load_art(scene, tile, built_in, sprite, error))
            return FALSE;
        if (built_in || (known && !sprite->art.tileset)) {
            sprite->art = mw_art_built_in(known, MW_ART_SIDE);
            sprite->built_in = known;
            sprite->ground = mw_art_ground(known);
        }
    }
    return scene->skin != NULL;
}

MwImage *
sprite_scale(const Scene *scene, const Sprite *sprite, int width, int height, GError **error)
{
    /* A cell that rounding has made a pixel larger still takes the sheet that the others do. */
    int side = MAX(width, height) <= ceil(scene->scale) ? (int)scene->scale : MAX(width, height);
    MwArt art = sprite->built_in ? mw_art_built_in(sprite->built_in, side) : sprite->art;

    return mw_job_scale_art(scene->job, art, width, height, error);
}
