#include "art-view.h"
#include "feature-layers.h"

static void
describe_frames(const MwTileInfo *info, JsonObject *entry)
{
    JsonArray *frames = info->frames->len ? mw_json_add_array(entry, "animation") : NULL;

    for (guint i = 0; i < info->frames->len; i++) {
        JsonObject *frame = mw_json_push_object(frames);

        json_object_set_int_member(frame, "tileid", g_array_index(info->frames, MwFrame, i).tile);
        json_object_set_int_member(frame, "duration",
                                   g_array_index(info->frames, MwFrame, i).milliseconds);
    }
}

static gboolean
describe_tile(Writer *writer, const MwTileInfo *info, JsonObject *entry, GError **error)
{
    json_object_set_int_member(entry, "id", info->id);
    mw_json_merge(entry, mw_json_peek_object(info->carried, TILED_FAMILY));
    tiled_write_properties(entry, info->properties);
    describe_frames(info, entry);
    if (info->part.width) {
        mw_json_set_rect(entry, info->part);
    }
    if (info->image && info->image->pixels) {
        json_object_set_int_member(entry, "imagewidth", info->image->width);
        json_object_set_int_member(entry, "imageheight", info->image->height);
    }

    JsonObject *shapes = info->shapes ? tiled_describe_layer(writer, info->shapes, error) : NULL;

    if (shapes)
        json_object_set_object_member(entry, "objectgroup", shapes);
    return (!info->shapes || shapes) &&
           (!info->image || tiled_write_image(writer, entry, info->image, error));
}

static void
describe_terrain(const MwTerrain *terrain, JsonObject *entry)
{
    JsonObject *carried = mw_json_peek_object(terrain->carried, TILED_FAMILY);
    JsonArray *old_colors = mw_json_peek_array(carried, "colors");

    json_object_set_string_member(entry, "name", terrain->name);
    json_object_set_int_member(entry, "tile", terrain->icon);
    mw_json_merge(entry, carried);

    JsonArray *colors = mw_json_add_array(entry, "colors");
    JsonArray *tiles = mw_json_add_array(entry, "wangtiles");

    for (guint i = 0; i < terrain->color_icons->len; i++) {
        JsonObject *color = mw_json_push_object(colors);

        json_object_set_string_member(color, "name", terrain->name);
        json_object_set_string_member(color, "color", "#ff0000");
        json_object_set_int_member(color, "probability", 1);
        if (i < mw_json_length(old_colors))
            mw_json_merge(color, json_array_get_object_element(old_colors, i));
        json_object_set_int_member(color, "tile", g_array_index(terrain->color_icons, int, i));
    }
    for (guint i = 0; i < terrain->tiles->len; i++) {
        const MwTerrainTile *tile = &g_array_index(terrain->tiles, MwTerrainTile, i);
        JsonObject *item = mw_json_push_object(tiles);

        json_object_set_int_member(item, "tileid", tile->tile);

        JsonArray *slots = mw_json_add_array(item, "wangid");

        for (guint slot = 0; slot < G_N_ELEMENTS(tile->colors); slot++)
            json_array_add_int_element(slots, tile->colors[slot]);
    }
}

static void
describe_sheet(const MwTileset *tileset, JsonObject *entry)
{
    const struct {
        const char *name;
        int value;
        /* Tiled works these out where an old file leaves them out, but would believe a 0. */
        gboolean optional;
    } figures[] = {
        {"tilewidth", tileset->tile_width, FALSE},
        {"tileheight", tileset->tile_height, FALSE},
        {"margin", tileset->margin, FALSE},
        {"spacing", tileset->spacing, FALSE},
        {"imagewidth", tileset->image_width, TRUE},
        {"imageheight", tileset->image_height, TRUE},
        {"columns", tileset->columns, tileset->image != NULL},
        {"tilecount", tileset->tile_count, TRUE},
    };

    json_object_set_string_member(entry, "name", tileset->name);
    for (guint i = 0; i < G_N_ELEMENTS(figures); i++)
        if (figures[i].value || !figures[i].optional)
            json_object_set_int_member(entry, figures[i].name, figures[i].value);
    if (tileset->has_color_key) {
        MwColor key = tileset->color_key;
        g_autofree char *text = g_strdup_printf("#%02x%02x%02x", key.r, key.g, key.b);

        json_object_set_string_member(entry, "transparentcolor", text);
    }
    if (tileset->offset.x || tileset->offset.y) {
        JsonObject *offset = mw_json_add_object(entry, "tileoffset");

        json_object_set_int_member(offset, "x", tileset->offset.x);
        json_object_set_int_member(offset, "y", tileset->offset.y);
    }
}

static gboolean
is_built_in(const MwTileset *tileset)
{
    return tileset->tiles == mw_art_tileset(1)->tiles || tileset->tiles == mw_art_tileset(2)->tiles;
}

/* Returns how many of its first tiles a reader may name from the catalog. An export that has been
 * read back has a copy of the built-in tileset, perhaps an earlier version's. */
static int
count_catalog_tiles(const MwTileset *tileset)
{
    const MwTileset *usual = mw_art_tileset(1);
    int most = MIN(g_tree_nnodes(usual->tiles), tileset->tile_count);
    int count = 0;

    if (is_built_in(tileset))
        return most;
    if (!tileset->name || !g_str_has_prefix(tileset->name, usual->name) ||
        tileset->columns != usual->columns)
        return 0;
    for (const MwTileInfo *info; count < most && (info = mw_tileset_find_info(tileset, count)) &&
                                 mw_properties_get(info->properties, "name");)
        count++;
    return count;
}

/* Returns whether a reader would learn nothing from it that the catalog does not say. */
static gboolean
repeats_catalog(const MwTileInfo *info)
{
    const MwTileInfo *usual = mw_tileset_find_info(mw_art_tileset(1), info->id);

    if (!usual || info->frames->len || info->shapes || info->image || info->part.width ||
        info->carried || info->properties->len != usual->properties->len)
        return FALSE;
    for (guint i = 0; i < usual->properties->len; i++) {
        const MwProperty *property = usual->properties->pdata[i];

        if (g_strcmp0(mw_json_to_string(mw_properties_get(info->properties, property->name)),
                      mw_json_to_string(property->value)) != 0)
            return FALSE;
    }
    return TRUE;
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
    return (*(const MwTileInfo *const *)a)->id - (*(const MwTileInfo *const *)b)->id;
}

/* Returns a new array of the MwTileInfo to be written. The catalog's tiles outweigh most maps, and
 * would speak to players of traps and secret doors, so only those that `cells` use are listed. A
 * tileset in a file of its own has all, since skins are made from it. */
static GPtrArray *
choose_tiles(const Writer *writer, const MwTileset *tileset, const GArray *cells)
{
    gboolean built_in = is_built_in(tileset);
    int known = count_catalog_tiles(tileset);

    if (!known || (mw_job_bool(writer->job, "external") && !mw_job_is_for_players(writer->job)))
        return mw_tileset_infos(tileset);

    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = built_in ? g_ptr_array_new() : mw_tileset_infos(tileset);
    GPtrArray *infos = g_ptr_array_new();

    for (guint i = 0; cells && i < cells->len; i++) {
        const MwTile *tile = mw_map_tile(writer->map, g_array_index(cells, MwCell, i));
        MwTileInfo *info = mw_tileset_find_info(tileset, tile->art);

        if (info && g_hash_table_add(chosen, info))
            g_ptr_array_add(infos, info);
    }
    for (guint i = 0; i < all->len; i++) {
        MwTileInfo *info = all->pdata[i];

        if ((info->id >= known || !repeats_catalog(info)) && g_hash_table_add(chosen, info))
            g_ptr_array_add(infos, info);
    }
    g_ptr_array_sort(infos, compare_ids);
    return infos;
}

static gboolean
describe_tiles(Writer *writer, const MwTileset *tileset, const GArray *cells, JsonObject *entry,
               GError **error)
{
    g_autoptr(GPtrArray) infos = choose_tiles(writer, tileset, cells);
    JsonArray *tiles = infos->len ? mw_json_add_array(entry, "tiles") : NULL;
    gboolean marked = mw_properties_get(tileset->properties, TILED_MADE) != NULL;

    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];
        JsonObject *tile = mw_json_push_object(tiles);

        if (!describe_tile(writer, info, tile, error))
            return FALSE;
        if (!writer->for_engines || mw_properties_get(info->properties, TILED_COLLIDES) ||
            !tiled_tile_blocks(tileset, info->id))
            continue;
        tiled_add_property(tile, TILED_COLLIDES, "bool", mw_json_bool(TRUE));
        if (!marked)
            tiled_add_property(entry, TILED_MADE, "string", mw_json_string(TILED_COLLIDES));
        marked = TRUE;
    }
    return TRUE;
}

static void
describe_properties(const MwTileset *tileset, JsonObject *entry)
{
    g_autoptr(GPtrArray) properties = mw_properties_new();
    int known = count_catalog_tiles(tileset);

    mw_properties_copy(properties, tileset->properties);
    if (known)
        mw_properties_add(properties, TILED_CATALOG_TILES, NULL,
                          json_node_init_int(json_node_alloc(), known));
    tiled_write_properties(entry, properties);
}

static gboolean
describe_tileset(Writer *writer, const MwTileset *tileset, const GArray *cells, JsonObject *entry,
                 GError **error)
{
    describe_sheet(tileset, entry);
    if (tileset->image && !tiled_write_image(writer, entry, tileset->image, error))
        return FALSE;
    mw_json_merge(entry, mw_json_peek_object(tileset->carried, TILED_FAMILY));
    describe_properties(tileset, entry);
    if (!describe_tiles(writer, tileset, cells, entry, error))
        return FALSE;

    JsonArray *terrains = tileset->terrains->len ? mw_json_add_array(entry, "wangsets") : NULL;

    for (guint i = 0; i < tileset->terrains->len; i++)
        describe_terrain(tileset->terrains->pdata[i], mw_json_push_object(terrains));
    return TRUE;
}

/* Old files leave the grid for Tiled to work out, but game engines need it. Returns a shallow copy
 * of the tileset, which has the grid if its sheet can be decoded. */
static MwTileset
with_grid(MwJob *job, const MwTileset *tileset)
{
    MwTileset copy = *tileset;

    if (copy.image && !(copy.image_width && copy.image_height && copy.columns && copy.tile_count) &&
        mw_job_decode(job, copy.image, NULL))
        mw_tileset_set_sheet(&copy, copy.image);
    return copy;
}

/* Adds a tileset at `*next_gid`, and moves that past every id that it has or that `cells` use. */
static gboolean
add_tileset(Writer *writer, JsonArray *list, const MwTileset *stated, const GArray *cells,
            gint64 *next_gid, GError **error)
{
    const MwTileset measured = with_grid(writer->job, stated);
    const MwTileset *tileset = &measured;
    GTreeNode *last = g_tree_node_last(tileset->tiles);
    gint64 span = MAX(tileset->tile_count, last ? GPOINTER_TO_INT(g_tree_node_key(last)) + 1 : 1);
    JsonObject *entry = mw_json_push_object(list);

    for (guint i = 0; cells && i < cells->len; i++) {
        MwCell cell = g_array_index(cells, MwCell, i);
        gint64 id = mw_map_tile(writer->map, cell)->art;

        writer->gids[cell] = *next_gid + id;
        span = MAX(span, id + 1);
    }
    json_object_set_int_member(entry, "firstgid", *next_gid);
    *next_gid += span;
    if (*next_gid > MW_MAX_TILE_ID + 2)
        return mw_fail(error, MW_ERROR_LIMIT, "the tilesets have more tile ids than Tiled allows");
    if (tileset->source && mw_job_updates_input(writer->job)) {
        json_object_set_string_member(entry, "source", tileset->source);
        return TRUE;
    }
    return describe_tileset(writer, tileset, cells, entry, error) ||
           mw_fail_in(error, "tileset \"%s\": ", tileset->name);
}

gboolean
tiled_write_tilesets(Writer *writer, JsonArray *list, GError **error)
{
    const MwMap *map = writer->map;
    g_autofree gboolean *used = mw_map_used_tiles(map);
    g_autoptr(GHashTable) by_tileset =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    gint64 next_gid = 1;

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        MwTileset *tileset = mw_map_tile(map, cell)->tileset;

        if (used[cell] && !g_hash_table_contains(by_tileset, tileset))
            g_hash_table_insert(by_tileset, tileset, g_array_new(FALSE, FALSE, sizeof(MwCell)));
        if (used[cell])
            g_array_append_val(g_hash_table_lookup(by_tileset, tileset), cell);
    }
    for (guint i = 0; i < map->tilesets->len; i++)
        if (!add_tileset(writer, list, map->tilesets->pdata[i],
                         g_hash_table_lookup(by_tileset, map->tilesets->pdata[i]), &next_gid,
                         error))
            return FALSE;
    return TRUE;
}
