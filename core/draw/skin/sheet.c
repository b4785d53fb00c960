/* The tileset that is made for what a skin lacks, and the map's copies of other tilesets. */
#include "skinning.h"

#include <math.h>
#include <string.h>

struct MadeSheet {
    /* The map owns it. NULL until there is a tile. */
    MwTileset *tileset;
    /* Of MwImage or NULL, by id. */
    GPtrArray *pictures;
    GHashTable *cells;
};

static void
picture_free(gpointer picture)
{
    if (picture)
        mw_image_unref(picture);
}

MadeSheet *
mw_made_sheet_new(void)
{
    MadeSheet *sheet = g_new0(MadeSheet, 1);

    sheet->pictures = g_ptr_array_new_with_free_func(picture_free);
    sheet->cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return sheet;
}

void
mw_made_sheet_free(MadeSheet *sheet)
{
    g_ptr_array_unref(sheet->pictures);
    g_hash_table_unref(sheet->cells);
    g_free(sheet);
}

MwTileset *
mw_skin_tileset(Skinning *skinning, const MwTileset *tileset)
{
    MwTileset *copy = g_hash_table_lookup(skinning->copies, tileset);

    if (copy)
        return copy;
    copy = mw_tileset_copy(tileset);
    g_clear_pointer(&copy->source, g_free);
    copy->first_gid = 0;
    g_ptr_array_add(skinning->map->tilesets, copy);
    g_hash_table_insert(skinning->copies, (gpointer)tileset, copy);
    return copy;
}

void
mw_skin_put(Skinning *skinning, MwLayer **layer, const char *name, MwPoint at, MwCell cell)
{
    if (!*layer)
        *layer = mw_map_add_layer(skinning->map, MW_LAYER_TILES, name);
    mw_grid_set((*layer)->cells, at.x, at.y, cell);
}

MwCell
mw_made_find(const Skinning *skinning, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(skinning->sheet->cells, key));
}

/* Lays a picture on the diamond at the bottom of `tile`, `rise` pixels above it, with its sides. */
static void
slant(const MwImage *picture, MwImage *tile, int diamond_height, int rise)
{
    MwRect box = {0, 0, tile->width, diamond_height};
    int whole = 2 * box.width * box.height;

    MW_FOR_CELLS (at, box) {
        int across = (2 * at.x + 1 - box.width) * box.height;
        int down = (2 * at.y + 1) * box.width;
        MwPoint on = {down + across, down - across};

        if (on.x < 0 || on.y < 0 || on.x >= whole || on.y >= whole)
            continue;

        MwColor color = picture->pixels[on.y * picture->height / whole * picture->width +
                                        on.x * picture->width / whole];
        MwColor *foot = &tile->pixels[(tile->height - box.height + at.y) * box.width + at.x];
        int light = 2 * at.x < box.width ? 8 : 6;

        for (int up = 0; color.a && up <= rise; up++)
            foot[-up * box.width] = up == rise
                                        ? color
                                        : (MwColor){color.r * light / 10, color.g * light / 10,
                                                    color.b * light / 10, color.a};
    }
}

/* Takes over the picture, and returns a new one of the size of the tileset's tiles. */
static MwImage *
pose_picture(const Skinning *skinning, MwImage *picture, Pose pose)
{
    const MwTileset *tileset = skinning->sheet->tileset;
    int diamond = skinning->skin->projection.tile_height;

    if (!picture || skinning->skin->projection.kind == MW_PROJECTION_SQUARE)
        return picture;

    MwImage *tile = mw_image_new(tileset->tile_width, tileset->tile_height, NULL);
    MwRect from = {0, 0, picture->width, picture->height};
    MwRect to = {(tile->width - from.width) / 2, tile->height - diamond / 4 - from.height,
                 from.width, from.height};

    if (pose == POSE_UPRIGHT)
        mw_image_blit(tile, &(MwBlit){picture, from, to, .replace = TRUE});
    else
        slant(picture, tile, diamond,
              pose == POSE_TALL  ? diamond / 2
              : pose == POSE_LOW ? diamond / 5
                                 : 0);
    mw_image_unref(picture);
    return tile;
}

static void
describe(MwTileInfo *info, const MwTile *tile)
{
    if (tile->name)
        mw_properties_add(info->properties, "name", NULL, mw_json_string(tile->name));
    if (tile->meaning)
        mw_properties_add(info->properties, "meaning", NULL,
                          mw_json_string(mw_meaning_name(tile->meaning)));
    for (const MwOption *trait = mw_trait_fields; trait->name; trait++)
        if (mw_json_member(tile->traits, trait->name))
            mw_properties_add(info->properties, trait->name, NULL,
                              json_object_dup_member(tile->traits, trait->name));
}

MwCell
mw_made_add(Skinning *skinning, const char *key, MwImage *picture, Pose pose, const MwTile *tile)
{
    const MwTerrainSkin *skin = skinning->skin;
    MadeSheet *sheet = skinning->sheet;
    int id = (int)sheet->pictures->len;

    if (!sheet->tileset) {
        int height = skin->projection.tile_height;

        if (skin->projection.kind != MW_PROJECTION_SQUARE)
            height = MAX(2 * height, 2 * skin->height);
        sheet->tileset = mw_tileset_new("extras", skin->projection.tile_width, height);
        g_ptr_array_add(skinning->map->tilesets, sheet->tileset);
    }
    g_ptr_array_add(sheet->pictures, pose_picture(skinning, picture, pose));
    if (tile && (tile->name || tile->meaning))
        describe(mw_tileset_info(sheet->tileset, id), tile);

    MwCell cell = mw_map_art_cell(skinning->map, sheet->tileset, id);

    if (key)
        g_hash_table_insert(sheet->cells, g_strdup(key), GUINT_TO_POINTER(cell));
    return cell;
}

gboolean
mw_made_finish(Skinning *skinning, GError **error)
{
    const MadeSheet *sheet = skinning->sheet;
    int count = (int)sheet->pictures->len;

    if (!count)
        return TRUE;

    int columns = (int)ceil(sqrt(count));
    MwRect tile = {0, 0, sheet->tileset->tile_width, sheet->tileset->tile_height};
    g_autoptr(MwImage) image =
        mw_image_new((gint64)columns * tile.width,
                     (gint64)((count + columns - 1) / columns) * tile.height, error);

    for (int i = 0; image && i < count; i++) {
        const MwImage *picture = sheet->pictures->pdata[i];
        MwColor *corner = image->pixels + (gsize)(i / columns) * tile.height * image->width +
                          (gsize)(i % columns) * tile.width;

        for (gsize y = 0; picture && y < (gsize)tile.height; y++)
            memcpy(corner + y * image->width, picture->pixels + y * tile.width,
                   tile.width * sizeof *corner);
    }
    if (image)
        mw_tileset_set_sheet(sheet->tileset, image);
    return image != NULL;
}
