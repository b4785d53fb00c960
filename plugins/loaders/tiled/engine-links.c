/* A map's links as objects. A link names a point in the other map, and each map names its points
 * after the maps that it leads to. So a map is written without a look at any other. */
#include "engine.h"

#include <mapwright/job-maps.h>

static const char *const way_names[] = {
    [MW_WAY_IN] = "in", [MW_WAY_DOWN] = "down", [MW_WAY_UP] = "up"};

/* The links that lead to one place in one map. */
typedef struct {
    const MwLink *first;
    /* The number of their stairs, where several join two floors; or 0. */
    gint64 stairway;
    /* All of their cells, and those that can be walked on. */
    MwGrid *cells, *open;
} Passage;

static void
passage_free(gpointer data)
{
    Passage *passage = data;

    mw_grid_free(passage->cells);
    mw_grid_free(passage->open);
    g_free(passage);
}

/* Returns the new name of the point where one arrives from the map called `from`. */
static char *
arrival_name(const char *from, gint64 stairway)
{
    return stairway ? g_strdup_printf("%s#%" G_GINT64_FORMAT, from, stairway) : g_strdup(from);
}

/* Returns a new array of Passage, in the order of the links. */
static GPtrArray *
find_passages(const MwWalkMap *walk)
{
    const MwMap *map = walk->map;
    GPtrArray *passages = g_ptr_array_new_with_free_func(passage_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < map->links->len && passages->len <= ENGINE_MAX_OBJECTS; i++) {
        const MwLink *link = map->links->pdata[i];
        MwRect area = mw_rect_intersect(mw_link_area(link), walk->extent);
        g_autofree char *cell = g_strdup_printf("%d,%d", link->at.x, link->at.y);
        gint64 stairway =
            mw_json_peek_int(mw_json_peek_object(map->cell_notes, cell), "stairway", 0);
        g_autofree char *name = arrival_name(link->target, stairway);
        Passage *passage = g_hash_table_lookup(by_name, name);

        if (!passage) {
            passage = g_new(Passage, 1);
            *passage = (Passage){link, stairway, mw_grid_new(), mw_grid_new()};
            g_ptr_array_add(passages, passage);
            g_hash_table_insert(by_name, g_steal_pointer(&name), passage);
        }
        mw_grid_fill(passage->cells, area, 1);
        MW_FOR_CELLS (at, area)
            if (mw_walk_is_open(walk, at))
                mw_grid_set(passage->open, at.x, at.y, 1);
    }
    return passages;
}

static MwPoint
most_central(const MwGrid *cells)
{
    MwRect box = mw_grid_bounds(cells);
    MwPoint middle = {box.x + box.width / 2, box.y + box.height / 2};
    MwPoint best = {box.x - box.width, box.y - box.height};
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it))
        if (mw_steps_between((MwPoint){it.x, it.y}, middle) < mw_steps_between(best, middle))
            best = (MwPoint){it.x, it.y};
    return best;
}

/* `site` is what the map knows of the target, or NULL. */
static void
add_passage(EngineLayer *layer, MwJob *job, const Passage *passage, const MwSite *site)
{
    const MwMap *map = layer->walk->map;
    const char *target = passage->first->target;
    MwWay way = mw_map_link_way(map, passage->first);
    /* A map that lies in this one begins where one comes into it. */
    gboolean at_spawn = site && !passage->stairway && (way == MW_WAY_IN || site->archetype);
    g_autofree char *there = arrival_name(map->name, passage->stairway);
    g_autofree char *here = arrival_name(target, passage->stairway);
    g_autofree char *file = mw_job_file_of_map(job, target);
    g_autoptr(JsonObject) owner = json_object_new();
    gboolean is_open = mw_grid_count(passage->open) > 0;

    tiled_add_property(owner, "arrival", "string", mw_json_string(at_spawn ? ENGINE_SPAWN : there));
    tiled_add_property(owner, "map", "file", mw_json_string(file));
    if (site && site->title && *site->title)
        tiled_add_property(owner, "title", "string", mw_json_string(site->title));
    tiled_add_property(owner, "way", "string", mw_json_string(way_names[way]));
    engine_add_cells(layer, (EngineThing){"link", here, owner},
                     is_open ? passage->open : passage->cells);
    if (is_open)
        engine_add_point(layer, (EngineThing){"arrival", here}, most_central(passage->open));
}

void
engine_add_links(EngineLayer *layer, MwJob *job)
{
    const GPtrArray *list = layer->walk->map->sites;
    g_autoptr(GPtrArray) passages = find_passages(layer->walk);
    g_autoptr(GHashTable) sites = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < list->len; i++)
        g_hash_table_insert(sites, ((MwSite *)list->pdata[i])->name, list->pdata[i]);
    for (guint i = 0; i < passages->len && !engine_layer_is_full(layer); i++) {
        const Passage *passage = passages->pdata[i];

        add_passage(layer, job, passage, g_hash_table_lookup(sites, passage->first->target));
    }
}
