/* The pictures in a players' file: they hold no pixel that the map does not show, and do not go by
 * the names of the GM's files. */
#include "player-maps.h"

#include <mapwright/art.h>

#include <math.h>

void
mw_carry_named(JsonObject **carried, JsonObject *source, const char *family,
               const char *const *names)
{
    g_autoptr(JsonObject) picked = json_object_new();

    for (; *names; names++)
        mw_json_copy_member(picked, mw_json_peek_object(source, family), *names);
    mw_carry(carried, family, picked);
}

/* Only a PNG has pixels that we can change. */
static gboolean
decode(MwRequestContext *context, MwImage *image)
{
    return image && mw_job_decode(&(MwJob){.context = context}, image, NULL);
}

/* Returns a new image of the same file, under a plain name unless the file is missing. */
static MwImage *
rename_image(MwImage *image)
{
    if (!image->bytes || !image->path)
        return mw_image_ref(image);

    g_autofree char *name = g_strconcat("picture.", mw_text_extension(image->path), NULL);
    MwImage *copy = mw_image_new_for_path(name);

    copy->bytes = g_bytes_ref(image->bytes);
    return copy;
}

/* Returns a new image of the part of another that a blit takes, or NULL. */
static MwImage *
cut_out(MwBlit blit, GError **error)
{
    MwImage *image = mw_image_new(blit.from.width, blit.from.height, error);

    blit.to = (MwRect){0, 0, blit.from.width, blit.from.height};
    blit.replace = TRUE;
    if (image)
        mw_image_blit(image, &blit);
    return image;
}

int
mw_cell_along(double pixels, int side)
{
    return (int)CLAMP(floor(pixels / side), -MW_MAX_COORDINATE, MW_MAX_COORDINATE);
}

/* One tileset while it is made from another. */
typedef struct {
    MwTileset *old, *new;
    /* The old ids (ints) in the order of their first use, and the place of each in that, from 1. */
    GArray *ids;
    GHashTable *places;
    /* The sheet is built in, or cannot be read, and stays as it is. */
    gboolean keeps_sheet;
} Reduction;

static void
reduction_free(gpointer data)
{
    Reduction *reduction = data;

    g_clear_pointer(&reduction->new, mw_tileset_free);
    g_array_unref(reduction->ids);
    g_hash_table_unref(reduction->places);
    g_free(reduction);
}

/* Returns the one for a tileset, which `reductions` owns. The first use adds it. */
static Reduction *
find_reduction(MwRequestContext *context, GPtrArray *reductions, MwTileset *old)
{
    for (guint i = 0; i < reductions->len; i++)
        if (((Reduction *)reductions->pdata[i])->old == old)
            return reductions->pdata[i];

    Reduction *reduction = g_new(Reduction, 1);
    g_autofree char *name = g_str_equal(old->name, MW_GLYPH_TILESET)
                                ? g_strdup(old->name)
                                : g_strdup_printf("tiles-%u", reductions->len + 1);
    gboolean keeps_sheet =
        old->image && (!decode(context, old->image) || mw_tileset_is_built_in(old, 1) ||
                       mw_tileset_is_built_in(old, 2));

    *reduction = (Reduction){old, mw_tileset_new(name, old->tile_width, old->tile_height),
                             g_array_new(FALSE, FALSE, sizeof(int)), g_hash_table_new(NULL, NULL),
                             keeps_sheet};
    reduction->new->offset = old->offset;
    mw_carry_named(
        &reduction->new->carried, old->carried, "tiled",
        (const char *const[]){"objectalignment", "tilerendersize", "fillmode", "grid", NULL});
    g_ptr_array_add(reductions, reduction);
    return reduction;
}

/* Returns the new id of a tile. */
static int
keep_tile(Reduction *reduction, int id)
{
    if (!g_hash_table_contains(reduction->places, GINT_TO_POINTER(id))) {
        g_array_append_val(reduction->ids, id);
        g_hash_table_insert(reduction->places, GINT_TO_POINTER(id),
                            GUINT_TO_POINTER(reduction->ids->len));
    }
    return reduction->keeps_sheet
               ? id
               : GPOINTER_TO_INT(g_hash_table_lookup(reduction->places, GINT_TO_POINTER(id))) - 1;
}

static void
add_text(MwTileInfo *info, const char *name, const char *text)
{
    if (text)
        mw_properties_add(info->properties, name, NULL, mw_json_string(text));
}

/* Returns the tile's new id. Its properties are those that make it read back as itself. */
static int
describe_tile(Reduction *reduction, const MwTile *tile, int id)
{
    const MwTileInfo *old = mw_tileset_find_info(reduction->old, id);
    int new_id = keep_tile(reduction, id);

    if (mw_tileset_find_info(reduction->new, new_id) ||
        !(tile->name || tile->meaning || tile->glyph || tile->traits || (old && old->frames->len)))
        return new_id;

    MwTileInfo *info = mw_tileset_info(reduction->new, new_id);

    add_text(info, "name", tile->name);
    add_text(info, "meaning", tile->meaning ? mw_meaning_name(tile->meaning) : NULL);
    add_text(info, "glyph", tile->glyph);
    for (const MwOption *trait = mw_trait_fields; trait->name; trait++)
        if (mw_json_member(tile->traits, trait->name))
            mw_properties_add(info->properties, trait->name, NULL,
                              json_object_dup_member(tile->traits, trait->name));
    for (guint i = 0; old && i < old->frames->len; i++) {
        MwFrame frame = g_array_index(old->frames, MwFrame, i);

        frame.tile = keep_tile(reduction, frame.tile);
        g_array_append_val(info->frames, frame);
    }
    return new_id;
}

static void
keep_sheet(const MwTileset *old, MwTileset *new)
{
    new->image = rename_image(old->image);
    new->margin = old->margin;
    new->spacing = old->spacing;
    new->image_width = old->image_width;
    new->image_height = old->image_height;
    new->columns = old->columns;
    new->tile_count = old->tile_count;
    new->has_color_key = old->has_color_key;
    new->color_key = old->color_key;
}

static gboolean
draw_sheet(const Reduction *reduction, GError **error)
{
    int count = (int)reduction->ids->len;
    int columns = (int)ceil(sqrt(count));
    int width = reduction->old->tile_width;
    int height = reduction->old->tile_height;
    g_autoptr(MwImage) sheet = mw_image_new(
        (gint64)columns * width, (gint64)((count + columns - 1) / columns) * height, error);

    for (int i = 0; sheet && i < count; i++) {
        MwBlit blit = {.to = {i % columns * width, i / columns * height, width, height},
                       .replace = TRUE};

        if (mw_tileset_locate(reduction->old, g_array_index(reduction->ids, int, i), &blit))
            mw_image_blit(sheet, &blit);
    }
    if (sheet)
        mw_tileset_set_sheet(reduction->new, sheet);
    return sheet != NULL;
}

static gboolean
collect_images(MwRequestContext *context, const Reduction *reduction, GError **error)
{
    MwTileset *new = reduction->new;

    new->tile_count = (int)reduction->ids->len;
    new->tile_width = new->tile_height = 1;
    for (int i = 0; i < new->tile_count; i++) {
        int id = g_array_index(reduction->ids, int, i);
        const MwTileInfo *old = mw_tileset_find_info(reduction->old, id);
        MwTileInfo *info = mw_tileset_info(new, i);
        MwBlit blit = {0};

        if (!old || !old->image)
            continue;
        if (decode(context, old->image) && mw_tileset_locate(reduction->old, id, &blit)) {
            info->image = cut_out(blit, error);
        } else {
            info->image = rename_image(old->image);
            info->part = old->part;
            blit.from = (MwRect){0, 0, reduction->old->tile_width, reduction->old->tile_height};
        }
        if (!info->image)
            return FALSE;
        new->tile_width = MAX(new->tile_width, blit.from.width);
        new->tile_height = MAX(new->tile_height, blit.from.height);
    }
    return TRUE;
}

static gboolean
fill_tileset(MwRequestContext *context, const Reduction *reduction, GError **error)
{
    if (reduction->keeps_sheet)
        keep_sheet(reduction->old, reduction->new);
    return reduction->keeps_sheet ||
           (reduction->old->image ? draw_sheet(reduction, error)
                                  : collect_images(context, reduction, error));
}

/* A writer adds the built-in art again, the same for every map. */
static void
drop_built_in_art(MwRequestContext *context, MwMap *map)
{
    MwPoint size = {map->tile_width, map->tile_height};

    mw_map_drop_built_in_art(context, map);
    map->tile_width = size.x;
    map->tile_height = size.y;
}

gboolean
mw_map_reduce_tilesets(MwRequestContext *context, MwMap *map, GError **error)
{
    drop_built_in_art(context, map);

    g_autoptr(GPtrArray) reductions = g_ptr_array_new_with_free_func(reduction_free);
    g_autoptr(MwSkin) skin = mw_skin_new(map, NULL);
    g_autofree gboolean *used = mw_map_used_tiles(map);

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        MwArt art = tile->tileset ? (MwArt){tile->tileset, tile->art} : mw_skin_find(skin, tile);
        Reduction *reduction = used[cell] && art.tileset
                                   ? find_reduction(context, reductions, (MwTileset *)art.tileset)
                                   : NULL;

        mw_map_set_art(map, cell, reduction ? reduction->new : NULL,
                       reduction ? describe_tile(reduction, tile, art.id) : 0);
    }
    for (guint i = 0; i < reductions->len; i++)
        if (!fill_tileset(context, reductions->pdata[i], error))
            return FALSE;
    g_ptr_array_set_size(map->tilesets, 0);
    for (guint i = 0; i < reductions->len; i++)
        g_ptr_array_add(map->tilesets, g_steal_pointer(&((Reduction *)reductions->pdata[i])->new));
    return TRUE;
}
