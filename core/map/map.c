#include <mapwright/json.h>
#include <mapwright/stage.h>

/* GlyphWeave's, for a map that states none. */
#define DEFAULT_TILE_SIDE 24

static void
tile_free(gpointer data)
{
    MwTile *tile = data;

    g_free(tile->name);
    g_free(tile->glyph);
    g_clear_pointer(&tile->traits, json_object_unref);
    g_free(tile);
}

static void
link_free(gpointer data)
{
    g_free(((MwLink *)data)->target);
    g_free(data);
}

static void
site_free(gpointer data)
{
    MwSite *site = data;

    g_free(site->name);
    g_free(site->title);
    g_free(site->archetype);
    g_clear_pointer(&site->options, json_object_unref);
    g_free(site);
}

static guint
art_hash(gconstpointer key)
{
    const MwTile *tile = key;

    return g_direct_hash(tile->tileset) + tile->art;
}

static gboolean
art_equal(gconstpointer a, gconstpointer b)
{
    const MwTile *p = a;
    const MwTile *q = b;

    return p->tileset == q->tileset && p->art == q->art;
}

MwMap *
mw_map_new(const char *name)
{
    MwMap *map = g_new0(MwMap, 1);

    map->name = g_strdup(name);
    map->tile_width = map->tile_height = DEFAULT_TILE_SIDE;
    map->layers = g_ptr_array_new_with_free_func((GDestroyNotify)mw_layer_free);
    map->palette = g_ptr_array_new_with_free_func(tile_free);
    map->tilesets = g_ptr_array_new_with_free_func((GDestroyNotify)mw_tileset_free);
    map->links = g_ptr_array_new_with_free_func(link_free);
    map->sites = g_ptr_array_new_with_free_func(site_free);
    map->features = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    map->features_by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    map->feature_numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    map->properties = mw_properties_new();
    map->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    map->by_art = g_hash_table_new(art_hash, art_equal);
    g_ptr_array_add(map->palette, g_new0(MwTile, 1));
    return map;
}

void
mw_map_free(MwMap *map)
{
    g_clear_pointer(&map->stage, mw_stage_free);
    g_free(map->name);
    g_free(map->title);
    g_free(map->orientation);
    g_free(map->render_order);
    g_free(map->background);
    g_free(map->theme);
    g_free(map->environ);
    g_free(map->scale);
    g_free(map->story);
    g_clear_pointer(&map->cell_notes, json_object_unref);
    g_clear_pointer(&map->shared_notes, g_hash_table_unref);
    g_hash_table_unref(map->by_name);
    g_hash_table_unref(map->by_art);
    g_ptr_array_unref(map->layers);
    g_ptr_array_unref(map->palette);
    g_ptr_array_unref(map->tilesets);
    g_ptr_array_unref(map->links);
    g_ptr_array_unref(map->sites);
    g_ptr_array_unref(map->features);
    g_hash_table_unref(map->features_by_id);
    g_hash_table_unref(map->feature_numbers);
    g_ptr_array_unref(map->properties);
    g_clear_pointer(&map->carried, json_object_unref);
    g_free(map);
}

MwLayer *
mw_map_add_layer(MwMap *map, MwLayerKind kind, const char *name)
{
    MwLayer *layer = mw_layer_new(kind, name);

    g_ptr_array_add(map->layers, layer);
    return layer;
}

void
mw_map_add_link(MwMap *map, MwPoint at, const char *target)
{
    mw_map_link_area(map, (MwRect){at.x, at.y, 1, 1}, target);
}

void
mw_map_link_area(MwMap *map, MwRect area, const char *target)
{
    MwLink *link = g_new(MwLink, 1);

    *link = (MwLink){{area.x, area.y}, g_strdup(target), area.width, area.height};
    g_ptr_array_add(map->links, link);
}

MwSite *
mw_map_add_site(MwMap *map, const char *name, const char *title)
{
    MwSite *site = g_new0(MwSite, 1);

    site->name = g_strdup(name);
    site->title = g_strdup(title);
    site->level = 1;
    g_ptr_array_add(map->sites, site);
    return site;
}

MwRect
mw_map_extent(const MwMap *map)
{
    MwRect extent = {0, 0, map->width, map->height};

    for (guint i = 0; i < map->layers->len; i++)
        extent = mw_rect_union(extent, mw_grid_bounds(((MwLayer *)map->layers->pdata[i])->cells));
    return extent;
}
