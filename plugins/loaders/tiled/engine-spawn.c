/* Where a game's player begins. */
#include "engine.h"

gboolean
engine_is_door(const MwWalkMap *walk, MwPoint at)
{
    return (mw_walk_tile(walk, at)->meaning == MW_MEANING_DOOR || mw_walk_door(walk, at)) &&
           mw_walk_is_open(walk, at);
}

/* Finds the cell of the largest open region that is nearest to the middle of the map. */
static gboolean
find_middle(const MwWalkMap *walk, MwPoint *best)
{
    guint count = 0;
    g_autoptr(MwGrid) regions = mw_walk_regions(walk, mw_feature_stops_walking, &count);
    g_autofree gsize *sizes = g_new0(gsize, count + 1);
    MwPoint middle = {walk->extent.x + walk->extent.width / 2,
                      walk->extent.y + walk->extent.height / 2};
    gint64 least = G_MAXINT64;
    MwCell largest = 0;
    g_auto(MwGridIter) all = mw_grid_iter(regions);
    g_auto(MwGridIter) it = mw_grid_iter(regions);

    while (mw_grid_next(&all))
        if (++sizes[all.cell] > sizes[largest])
            largest = all.cell;
    while (mw_grid_next(&it)) {
        gint64 steps = mw_steps_between((MwPoint){it.x, it.y}, middle);

        if (it.cell == largest && steps < least) {
            least = steps;
            *best = (MwPoint){it.x, it.y};
        }
    }
    return largest != 0;
}

typedef struct {
    const MwWalkMap *walk;
    MwGrid *reached;
    MwPoint *spawn;
    gboolean found;
} GroundSearch;

static gboolean
pass_doors(MwPoint at, int distance, gpointer user)
{
    GroundSearch *search = user;

    if (search->found || mw_grid_get(search->reached, at.x, at.y) ||
        !mw_walk_is_open(search->walk, at) ||
        (distance && !mw_walk_enters(search->walk, search->reached, 1, at, NULL)))
        return FALSE;
    mw_grid_set(search->reached, at.x, at.y, 1);
    search->found = !engine_is_door(search->walk, at);
    if (search->found)
        *search->spawn = at;
    return TRUE;
}

gboolean
engine_find_spawn(const MwWalkMap *walk, MwPoint *spawn)
{
    g_autoptr(MwGrid) reached = mw_grid_new();
    MwProjection projection = mw_map_projection(walk->map);

    if (!mw_walk_find_entrance(walk, spawn) && !find_middle(walk, spawn))
        return FALSE;
    /* A game may make a door solid while it is shut. */
    mw_projection_flood(&projection, *spawn, pass_doors,
                        &(GroundSearch){walk, reached, spawn, FALSE});
    return TRUE;
}
