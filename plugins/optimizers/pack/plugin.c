#include "pack.h"

static int
compare_ids(gconstpointer a, gconstpointer b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void
source_free(gpointer data)
{
    g_tree_unref(((Source *)data)->kept);
    g_free(data);
}

/* Returns a new table of a Source for each tileset, with the tiles that cells and objects use. */
static GHashTable *
find_sources(const MwMap *map)
{
    GHashTable *sources = g_hash_table_new_full(NULL, NULL, NULL, source_free);
    g_autofree gboolean *used = mw_map_used_tiles(map);

    for (guint i = 0; i < map->tilesets->len; i++) {
        Source *source = g_new0(Source, 1);

        source->tileset = map->tilesets->pdata[i];
        source->kept = g_tree_new(compare_ids);
        g_hash_table_insert(sources, source->tileset, source);
    }
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        Source *source = used[cell] ? g_hash_table_lookup(sources, tile->tileset) : NULL;

        if (source)
            g_tree_insert(source->kept, GINT_TO_POINTER(tile->art), GINT_TO_POINTER(tile->art + 1));
    }
    return sources;
}

static gboolean
gather(MwJob *job, const MwMap *map, Source *source, GPtrArray *sheets, GError **error)
{
    MwTileset *tileset = source->tileset;

    pack_keep_needed(source, g_str_equal(mw_job_string(job, "keep"), "annotated"));
    if (g_tree_nnodes(source->kept) == 0)
        return TRUE;
    if (tileset->image) {
        if (!mw_job_decode(job, tileset->image, error))
            return mw_fail_in(error, "tileset \"%s\": ", tileset->name);
        source->sheet = pack_find_sheet(sheets, tileset, map->name);
        pack_assign_ids(job, source);
    }
    pack_move_data(source);
    return TRUE;
}

static void
swap_tilesets(MwMap *map, GHashTable *sources, GPtrArray *sheets)
{
    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        const Source *source = g_hash_table_lookup(sources, tile->tileset);
        int id = source ? source_new_id(source, tile->art) : -1;

        if (id < 0)
            mw_map_set_art(map, cell, NULL, 0);
        else if (source->sheet)
            mw_map_set_art(map, cell, source->sheet->tileset, id);
    }
    for (guint i = map->tilesets->len; i-- > 0;) {
        const Source *source = g_hash_table_lookup(sources, map->tilesets->pdata[i]);

        if (source->sheet || g_tree_nnodes(source->kept) == 0)
            g_ptr_array_remove_index(map->tilesets, i);
    }
    for (guint i = 0; i < sheets->len; i++)
        g_ptr_array_insert(map->tilesets, (int)i,
                           g_steal_pointer(&((Sheet *)sheets->pdata[i])->tileset));
}

static gboolean
check_factor(const MwMap *map, int factor, GError **error)
{
    int longest = MAX(map->tile_width, map->tile_height);

    for (guint i = 0; i < map->tilesets->len; i++) {
        const MwTileset *tileset = map->tilesets->pdata[i];

        longest = MAX(longest, MAX(tileset->tile_width, tileset->tile_height));
    }
    return longest * factor <= MW_MAX_TILE_SIDE ||
           mw_fail(error, MW_ERROR_LIMIT, "factor %d would make tiles of over %d pixels", factor,
                   MW_MAX_TILE_SIDE);
}

static gboolean
pack_optimize(MwJob *job, MwMap *map, GError **error)
{
    g_autoptr(GHashTable) sources = find_sources(map);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new_with_free_func((GDestroyNotify)pack_sheet_free);
    int factor = mw_job_int(job, "factor");
    const char *key_text = mw_job_string(job, "transparentColor");
    MwColor key;
    gboolean keyed = mw_color_parse(key_text, &key);

    if (key_text && *key_text && !keyed)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "transparentColor is \"%s\"; expected #RRGGBB", key_text);
    if (map->tilesets->len == 0)
        mw_job_warn(job, "the map has no tilesets to pack");
    if (!check_factor(map, factor, error))
        return FALSE;
    for (guint i = 0; i < map->tilesets->len; i++) {
        mw_job_progress(job, (double)i / map->tilesets->len, "packing");
        if (!gather(job, map, g_hash_table_lookup(sources, map->tilesets->pdata[i]), sheets, error))
            return FALSE;
    }
    for (guint i = 0; i < sheets->len; i++) {
        if (!pack_draw_sheet(sheets->pdata[i], factor, mw_job_int(job, "extrude"), error))
            return FALSE;
        if (keyed)
            pack_declare_key(job, sheets->pdata[i], key);
    }
    swap_tilesets(map, sources, sheets);
    return factor == 1 || pack_scale(job, map, factor, error);
}

static const MwOption options[] = {
    {"factor", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 32,
     .help = "Enlarge the tiles, and all that is measured in pixels, this many times"},
    {"extrude", MW_OPTION_INT, .fallback = "0", .max = 16,
     .help = "Surround each tile with this many copies of its edge pixels"},
    {"keep", .fallback = "annotated", .choices = (const char *const[]){"annotated", "used", NULL},
     .help = "Whether unused tiles stay that have properties, a class, an animation or a terrain"},
    {"transparentColor",
     .help = "A colour key for the new tilesets to state, unless their tiles use that colour"},
    {0},
};

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_OPTIMIZER,
    .id = "pack",
    .version = 1,
    .summary = "Packs the tiles that a map needs into one sheet for each tile size",
    .options = options,
    .optimize = pack_optimize,
};

MW_MODULE(&plugin);
