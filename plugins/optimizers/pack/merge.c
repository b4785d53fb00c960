/* Which tiles can share a place: those with the same pixels and the same data. */
#include "pack.h"

static GBytes *
cut_out(MwJob *job, const MwTileset *tileset, int id)
{
    g_autoptr(MwImage) tile = mw_image_new(tileset->tile_width, tileset->tile_height, NULL);
    MwBlit blit = {.to = {0, 0, tile->width, tile->height}, .replace = TRUE};

    if (mw_tileset_locate(tileset, id, &blit))
        mw_image_blit(tile, &blit);
    else
        mw_job_warn(job, "tileset \"%s\" has no tile %d, so it became a blank one", tileset->name,
                    id);
    return g_bytes_new(tile->pixels, sizeof(MwColor) * tile->width * tile->height);
}

/* Returns a new table of a number for each kept tile, which on one sheet is the same for the same
 * pixels. A tile that its sheet does not have is blank. */
static GHashTable *
number_pictures(MwJob *job, const Source *source)
{
    GHashTable *numbers = g_hash_table_new(NULL, NULL);
    GHashTable *pictures = source->sheet->pictures;

    for (GTreeNode *node = g_tree_node_first(source->kept); node; node = g_tree_node_next(node)) {
        g_autoptr(GBytes) pixels =
            cut_out(job, source->tileset, GPOINTER_TO_INT(g_tree_node_key(node)));
        gpointer number = g_hash_table_lookup(pictures, pixels);

        if (!number) {
            number = GUINT_TO_POINTER(g_hash_table_size(pictures) + 1);
            g_hash_table_insert(pictures, g_steal_pointer(&pixels), number);
        }
        g_hash_table_insert(numbers, g_tree_node_key(node), number);
    }
    return numbers;
}

static void
describe_properties(GString *out, const GPtrArray *properties)
{
    for (guint i = 0; i < properties->len; i++) {
        const MwProperty *property = properties->pdata[i];

        mw_json_append_string(out, property->name);
        mw_json_append_string(out, property->type);
        mw_json_append_string(out, property->custom_type ? property->custom_type : "");
        mw_json_append(out, property->value);
    }
}

/* An id only tells a tile's shapes apart. */
static void
describe_carried(GString *out, JsonObject *carried)
{
    g_autoptr(JsonObject) rest = mw_json_clone(mw_json_peek_object(carried, "tiled"));

    json_object_remove_member(rest, "id");
    if (json_object_get_size(rest))
        mw_json_append_object(out, rest);
}

static void
describe_shapes(GString *out, const MwLayer *shapes)
{
    g_string_append_printf(out, " shapes %a %a", shapes->offset_x, shapes->offset_y);
    mw_json_append_string(out, shapes->name);
    describe_properties(out, shapes->properties);
    describe_carried(out, shapes->carried);
    for (guint i = 0; i < shapes->objects->len; i++) {
        const MwObject *shape = shapes->objects->pdata[i];

        g_string_append_printf(out, " shape %u %d %a %a %a %a", shape->cell, shape->closed,
                               shape->x, shape->y, shape->width, shape->height);
        for (guint j = 0; shape->points && j < shape->points->len; j++)
            g_string_append_printf(out, " %a", g_array_index(shape->points, double, j));
        describe_carried(out, shape->carried);
    }
}

/* Returns a new string that is the same for tiles that nothing tells apart. */
static char *
describe_tile(const MwTileset *tileset, gpointer id, GHashTable *pictures)
{
    const MwTileInfo *info = mw_tileset_find_info(tileset, GPOINTER_TO_INT(id));
    GString *out = g_string_new(NULL);

    g_string_printf(out, "%u", GPOINTER_TO_UINT(g_hash_table_lookup(pictures, id)));
    if (!info)
        return g_string_free(out, FALSE);
    describe_properties(out, info->properties);
    describe_carried(out, info->carried);
    for (guint i = 0; i < info->frames->len; i++) {
        MwFrame frame = g_array_index(info->frames, MwFrame, i);

        g_string_append_printf(
            out, " frame %u %d",
            GPOINTER_TO_UINT(g_hash_table_lookup(pictures, GINT_TO_POINTER(frame.tile))),
            frame.milliseconds);
    }
    if (info->shapes)
        describe_shapes(out, info->shapes);
    return g_string_free(out, FALSE);
}

/* Returns a new set of ids. */
static GHashTable *
find_terrain_tiles(const MwTileset *tileset)
{
    GHashTable *ids = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < tileset->terrains->len; i++) {
        const GArray *tiles = ((const MwTerrain *)tileset->terrains->pdata[i])->tiles;

        for (guint j = 0; j < tiles->len; j++)
            g_hash_table_add(ids, GINT_TO_POINTER(g_array_index(tiles, MwTerrainTile, j).tile));
    }
    return ids;
}

void
pack_assign_ids(MwJob *job, Source *source)
{
    g_autoptr(GHashTable) in_terrain = find_terrain_tiles(source->tileset);
    g_autoptr(GHashTable) pictures = number_pictures(job, source);
    Sheet *sheet = source->sheet;

    for (GTreeNode *node = g_tree_node_first(source->kept); node; node = g_tree_node_next(node)) {
        gpointer id = g_tree_node_key(node);
        /* A tile has one place in a terrain set, and each tile there adds to the odds of its
         * pattern. */
        g_autofree char *description = g_hash_table_contains(in_terrain, id)
                                           ? NULL
                                           : describe_tile(source->tileset, id, pictures);
        gpointer place = description ? g_hash_table_lookup(sheet->places, description) : NULL;

        if (!place) {
            g_array_append_vals(sheet->origins, &(Origin){source->tileset, GPOINTER_TO_INT(id)}, 1);
            place = GUINT_TO_POINTER(sheet->origins->len);
            if (description)
                g_hash_table_insert(sheet->places, g_steal_pointer(&description), place);
        }
        g_tree_insert(source->kept, id, place);
    }
}
