#include "pack.h"

#include <math.h>
#include <string.h>

/* g_bytes_hash() goes a byte at a time. */
static guint
hash_pixels(gconstpointer bytes)
{
    gsize size;
    const guint32 *pixels = g_bytes_get_data((GBytes *)bytes, &size);
    guint64 hash = 0;

    for (gsize i = 0; i < size / sizeof *pixels; i++)
        hash = (hash ^ pixels[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + 1;
    return hash >> 32;
}

void
pack_sheet_free(Sheet *sheet)
{
    g_clear_pointer(&sheet->tileset, mw_tileset_free);
    g_array_unref(sheet->origins);
    g_hash_table_unref(sheet->pictures);
    g_hash_table_unref(sheet->places);
    g_free(sheet);
}

static gboolean
same_value(JsonNode *a, JsonNode *b)
{
    g_autofree char *first = mw_json_text(a);
    g_autofree char *second = mw_json_text(b);

    return g_str_equal(first, second);
}

static JsonNode *
setting(const MwTileset *tileset, const char *name)
{
    return mw_json_member(mw_json_peek_object(tileset->carried, "tiled"), name);
}

/* Only an isometric grid moves a tile's collision shapes. */
static JsonNode *
isometric_grid(const MwTileset *tileset)
{
    JsonObject *grid = mw_json_peek_object(mw_json_peek_object(tileset->carried, "tiled"), "grid");

    return g_strcmp0(mw_json_peek_string(grid, "orientation"), "isometric") == 0
               ? setting(tileset, "grid")
               : NULL;
}

/* Tiles can share a tileset if it would draw each as its own did. */
static gboolean
draws_alike(const MwTileset *a, const MwTileset *b)
{
    /* With what each is when left out. */
    static const char *const settings[][2] = {
        {"objectalignment", "unspecified"}, {"tilerendersize", "tile"}, {"fillmode", "stretch"}};

    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *first = mw_json_to_string(setting(a, settings[i][0]));
        const char *second = mw_json_to_string(setting(b, settings[i][0]));

        if (!g_str_equal(first ? first : settings[i][1], second ? second : settings[i][1]))
            return FALSE;
    }
    return a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->offset.x == b->offset.x && a->offset.y == b->offset.y &&
           same_value(isometric_grid(a), isometric_grid(b));
}

/* Returns whether they give one property or setting two values, which no tileset can hold. */
static gboolean
disagree(const MwTileset *a, const MwTileset *b)
{
    JsonObject *rest = mw_json_peek_object(b->carried, "tiled");
    g_autoptr(GList) names = rest ? json_object_get_members(rest) : NULL;

    for (guint i = 0; i < b->properties->len; i++) {
        const MwProperty *property = b->properties->pdata[i];
        JsonNode *other = mw_properties_get(a->properties, property->name);

        if (other && !same_value(other, property->value))
            return TRUE;
    }
    for (GList *name = names; name; name = name->next)
        if (setting(a, name->data) && setting(b, name->data) &&
            !same_value(setting(a, name->data), setting(b, name->data)))
            return TRUE;
    return FALSE;
}

Sheet *
pack_find_sheet(GPtrArray *sheets, const MwTileset *tileset, const char *name)
{
    for (guint i = 0; i < sheets->len; i++) {
        const MwTileset *packed = ((Sheet *)sheets->pdata[i])->tileset;

        if (draws_alike(packed, tileset) && !disagree(packed, tileset))
            return sheets->pdata[i];
    }

    Sheet *sheet = g_new0(Sheet, 1);
    g_autofree char *numbered = g_strdup_printf("%s-%u", name, sheets->len + 1);

    sheet->tileset =
        mw_tileset_new(sheets->len ? numbered : name, tileset->tile_width, tileset->tile_height);
    sheet->tileset->offset = tileset->offset;
    sheet->tileset->carried = json_object_new();
    mw_json_add_object(sheet->tileset->carried, "tiled");
    mw_json_merge(sheet->tileset->carried, tileset->carried);
    sheet->origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    sheet->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sheet->pictures =
        g_hash_table_new_full(hash_pixels, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_ptr_array_add(sheets, sheet);
    return sheet;
}

static void
renumber_terrain(const Source *source, MwTerrain *terrain)
{
    guint kept = 0;

    terrain->icon = source_new_id(source, terrain->icon);
    for (guint i = 0; i < terrain->color_icons->len; i++) {
        int *icon = &g_array_index(terrain->color_icons, int, i);

        *icon = source_new_id(source, *icon);
    }
    for (guint i = 0; i < terrain->tiles->len; i++) {
        MwTerrainTile tile = g_array_index(terrain->tiles, MwTerrainTile, i);

        tile.tile = source_new_id(source, tile.tile);
        if (tile.tile >= 0)
            g_array_index(terrain->tiles, MwTerrainTile, kept++) = tile;
    }
    g_array_set_size(terrain->tiles, kept);
}

static void
join_tilesets(MwTileset *to, const MwTileset *from)
{
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    JsonObject *rest = mw_json_peek_object(from->carried, "tiled");
    g_autoptr(GList) names = rest ? json_object_get_members(rest) : NULL;

    for (guint i = 0; i < from->properties->len; i++) {
        MwProperty *property = from->properties->pdata[i];

        if (!mw_properties_get(to->properties, property->name))
            g_ptr_array_add(added, property);
    }
    mw_properties_copy(to->properties, added);
    for (GList *name = names; name; name = name->next)
        if (!setting(to, name->data))
            mw_json_copy_member(mw_json_peek_object(to->carried, "tiled"), rest, name->data);
}

void
pack_move_data(Source *source)
{
    MwTileset *from = source->tileset;
    MwTileset *to = source->sheet ? source->sheet->tileset : from;
    g_autoptr(GPtrArray) infos = mw_tileset_infos(from);

    for (guint i = 0; i < infos->len; i++) {
        MwTileInfo *info = infos->pdata[i];
        gpointer old_id = GINT_TO_POINTER(info->id);

        if (source_new_id(source, info->id) < 0) {
            g_tree_remove(from->tiles, old_id);
            continue;
        }
        g_tree_steal(from->tiles, old_id);
        info->id = source_new_id(source, info->id);
        for (guint j = 0; j < info->frames->len; j++) {
            MwFrame *frame = &g_array_index(info->frames, MwFrame, j);

            frame->tile = source_new_id(source, frame->tile);
        }
        g_tree_insert(to->tiles, GINT_TO_POINTER(info->id), info);
    }
    for (guint i = 0; i < from->terrains->len; i++)
        renumber_terrain(source, from->terrains->pdata[i]);
    if (to == from) {
        to->tile_count = g_tree_nnodes(to->tiles);
        return;
    }
    while (from->terrains->len)
        g_ptr_array_add(to->terrains, g_ptr_array_steal_index(from->terrains, 0));
    join_tilesets(to, from);
}

/* Stretches the outermost pixels of `tile` over the `width` pixels around it. */
static void
extrude_tile(MwImage *image, MwRect tile, int width)
{
    const int from_x[] = {tile.x, tile.x, tile.x + tile.width - 1};
    const int from_y[] = {tile.y, tile.y, tile.y + tile.height - 1};
    const int to_x[] = {tile.x - width, tile.x, tile.x + tile.width};
    const int to_y[] = {tile.y - width, tile.y, tile.y + tile.height};

    for (int part = 0; part < 9; part++) {
        int x = part % 3;
        int y = part / 3;
        MwBlit blit = {
            .source = image,
            .from = {from_x[x], from_y[y], x == 1 ? tile.width : 1, y == 1 ? tile.height : 1},
            .to = {to_x[x], to_y[y], x == 1 ? tile.width : width, y == 1 ? tile.height : width},
            .replace = TRUE,
        };

        if (x != 1 || y != 1)
            mw_image_blit(image, &blit);
    }
}

gboolean
pack_draw_sheet(Sheet *sheet, int factor, int extrude, GError **error)
{
    MwTileset *tileset = sheet->tileset;
    int count = (int)sheet->origins->len;
    int columns = (int)ceil(sqrt(count));
    int across = tileset->tile_width * factor + 2 * extrude;
    int down = tileset->tile_height * factor + 2 * extrude;
    g_autoptr(MwImage) image = mw_image_new(
        (gint64)columns * across, (gint64)((count + columns - 1) / columns) * down, error);

    if (!image)
        return FALSE;
    tileset->tile_width *= factor;
    tileset->tile_height *= factor;
    tileset->margin = extrude;
    tileset->spacing = 2 * extrude;
    for (int id = 0; id < count; id++) {
        Origin origin = g_array_index(sheet->origins, Origin, id);
        MwBlit blit = {
            .to = {id % columns * across + extrude, id / columns * down + extrude,
                   tileset->tile_width, tileset->tile_height},
            .replace = TRUE,
        };

        if (mw_tileset_locate(origin.tileset, origin.id, &blit))
            mw_image_blit(image, &blit);
        if (extrude)
            extrude_tile(image, blit.to, extrude);
    }
    mw_tileset_set_sheet(tileset, image);
    return TRUE;
}

void
pack_declare_key(MwJob *job, Sheet *sheet, MwColor key)
{
    MwTileset *tileset = sheet->tileset;
    const MwImage *image = tileset->image;

    key.a = 255;
    for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
        if (memcmp(&image->pixels[i], &key, sizeof key) == 0) {
            mw_job_warn(
                job,
                "transparentColor was left out: #%02x%02x%02x is in the tiles of \"%s\". To "
                "hide that colour, make it the transparent colour of their own tileset",
                key.r, key.g, key.b, tileset->name);
            return;
        }
    }
    tileset->has_color_key = TRUE;
    tileset->color_key = key;
}
