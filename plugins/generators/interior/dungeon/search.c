/* Finds the best layout of one level, and labels its map. */
#include "dungeon.h"

#include <mapwright/graph-layout.h>

/* Layouts to try for one that has all that was asked for. A large map gets fewer. */
#define MOST_LAYOUTS 24
#define ROOMS_TO_TRY 4000

void
dungeon_clear(Dungeon *dungeon)
{
    g_clear_pointer(&dungeon->plan, mw_floor_plan_free);
    g_clear_pointer(&dungeon->route, g_ptr_array_unref);
    g_clear_pointer(&dungeon->gates, g_ptr_array_unref);
    g_clear_pointer(&dungeon->included, g_free);
}

static gboolean
has_cavern(const MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++)
        if (mw_plan_room(plan, i)->shape == MW_SHAPE_CAVERN)
            return TRUE;
    return FALSE;
}

static void
lay_out(Dungeon *dungeon, const Brief *brief, guint64 seed)
{
    *dungeon = (Dungeon){brief, mw_floor_plan_new(brief->width, brief->height, seed),
                         .rng = mw_rng(seed, "layout"), .route = g_ptr_array_new(),
                         .gates = g_ptr_array_new()};
    dungeon->layout = mw_layout_new(dungeon->plan, &dungeon->rng);
    dungeon->layout->cavern_margin +=
        (brief->space >= USUAL_SPACE) + (brief->space > USUAL_SPACE * 5 / 4);
    dungeon_enter(dungeon);
    dungeon_lay_route(dungeon);
    dungeon_add_wings(dungeon);
    dungeon_add_loops(dungeon);
    dungeon_match_rooms(dungeon);
    dungeon_choose_doors(dungeon);
    mw_plan_trim_passages(dungeon->plan);
    if (brief->caverns || has_cavern(dungeon->plan))
        mw_plan_erode(dungeon->plan, &brief->erosion);
    mw_plan_hang_doors(dungeon->plan);
    mw_plan_wrap_walls(dungeon->plan);
    g_clear_pointer(&dungeon->layout, mw_layout_free);
}

/* Returns the first of the counts that the job states and the dungeon lacks, and stores what it
 * has; or NULL. */
static const char *
find_unmet(MwJob *job, const Dungeon *dungeon, int *has)
{
    static const char *const names[] = {"rooms", "locks", "secrets"};
    const int counts[] = {dungeon->rooms, dungeon->locks, dungeon->secrets};

    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        *has = counts[i];
        if (counts[i] < floor_option(job, names[i], 0))
            return names[i];
    }
    return NULL;
}

static gint64
count_floor(const MwFloorPlan *plan)
{
    gint64 floor = 0;

    for (gsize i = 0; i < (gsize)plan->width * plan->height; i++)
        floor += plan->cells[i].use > MW_USE_DOOR;
    return floor;
}

/* Returns 0 for a layout that will do, and more the more it lacks. */
static gint64
shortfall(MwJob *job, const Dungeon *dungeon)
{
    const Brief *brief = dungeon->brief;
    gint64 cells = (gint64)brief->width * brief->height;
    gint64 bare = cells * floor_option(job, "cover", 0) / 100;
    int has;
    int lacks = (brief->rooms - dungeon->rooms) * 4 + (brief->locks && !dungeon->locks) * 4 +
                (brief->secrets && !dungeon->secrets) * 4 +
                MAX(0, brief->loops - brief->loops / 7 - dungeon->loops);

    lacks += 2 * dungeon->cramped;
    if (find_unmet(job, dungeon, &has) || dungeon->missing)
        lacks += 8 * brief->rooms;
    return lacks * cells + (bare ? MAX(0, bare - count_floor(dungeon->plan)) : 0);
}

/* Returns whether a layout is worth many more tries to improve on. */
static gboolean
is_poor(MwJob *job, const Dungeon *dungeon)
{
    int has;

    return find_unmet(job, dungeon, &has) || dungeon->missing || dungeon->cramped ||
           (dungeon->brief->crops && 3 * dungeon->loops < 2 * dungeon->brief->loops);
}

gboolean
dungeon_find_layout(MwJob *job, const Brief *brief, Dungeon *best, GError **error)
{
    MwRng seeds = mw_rng(brief->seed, "layouts");
    int most = CLAMP(ROOMS_TO_TRY / brief->rooms, 1, MOST_LAYOUTS);
    int tries = MIN(floor_option(job, "tries", 4), most);
    int has = 0;

    lay_out(best, brief, mw_rng_next(&seeds));

    gint64 least = shortfall(job, best);

    for (int i = 1; least > 0 && (i < tries || (i < most && is_poor(job, best))); i++) {
        g_auto(Dungeon) dungeon = {0};

        lay_out(&dungeon, brief, mw_rng_next(&seeds));

        gint64 lacks = shortfall(job, &dungeon);

        if (lacks < least) {
            Dungeon worse = *best;

            least = lacks;
            *best = dungeon;
            dungeon = worse;
        }
    }

    const char *unmet = find_unmet(job, best, &has);

    if (g_strcmp0(unmet, "rooms") == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "only %d of the %d rooms found a place in %dx%d cells; ask for a larger "
                       "size or fewer rooms",
                       has, brief->rooms, brief->width, brief->height);
    if (unmet)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "%s=%d cannot be met: %d room%s in %dx%d cells had a place for %d; ask for "
                       "more rooms or fewer %s",
                       unmet, floor_option(job, unmet, 0), best->rooms, best->rooms == 1 ? "" : "s",
                       brief->width, brief->height, has, unmet);
    if (best->missing)
        return mw_fail(
            error, MW_ERROR_FAILED,
            "include: %d room%s in %dx%d cells had no place for the %s; ask for a larger "
            "size or more rooms",
            best->rooms, best->rooms == 1 ? "" : "s", brief->width, brief->height,
            best->missing->kind);
    best->plan->setting = brief->setting;
    best->plan->floor = brief->setting->floor;
    best->plan->story_seed = floor_story_seed(job);
    best->plan->keeper = floor_keeper(job);
    best->plan->level = MAX(mw_job_approach(job)->level, 1);
    best->plan->levels_beyond = brief->levels - 1;
    return TRUE;
}

void
dungeon_crop(Dungeon *dungeon, MwRect area)
{
    mw_plan_crop(dungeon->plan, area);
    dungeon->stairs = (MwPoint){dungeon->stairs.x - area.x, dungeon->stairs.y - area.y};
}

void
dungeon_label_map(MwJob *job, const Dungeon *dungeon, MwMap *map, const char *archetype)
{
    const MwFloorPlan *plan = dungeon->plan;

    if (floor_option(job, "roomsPerLoop", 0) && dungeon->loops < dungeon->brief->loops)
        mw_job_warn(job, "roomsPerLoop asks for %d loops, and there was space for %d",
                    dungeon->brief->loops, dungeon->loops);
    if (plan->goal->feature && !plan->levels_beyond)
        json_object_set_boolean_member(plan->goal->feature, "goal", TRUE);
    mw_set_string(&map->environ, archetype);
    mw_job_title(job, map, archetype);
}
