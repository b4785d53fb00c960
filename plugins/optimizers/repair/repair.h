/* The stages of a repair decide what cells should mean; tiles.c finds the tiles and layers. */
#pragma once

#include <mapwright/collisions.h>
#include <mapwright/plugin.h>
#include <mapwright/rooms.h>
#include <mapwright/validate.h>

#define MEANINGS (MW_MEANING_SHALLOWS + 1)

/* What a cell is, as bits: its meaning, unless its traits belie that, and what its traits say. */
#define IS(meaning) (2U << (MW_MEANING_##meaning))
#define IS_VOID 1U
#define IS_PLAIN (IS(FLOOR) | IS(GROUND))
#define IS_STAIRS (IS(STAIRS_UP) | IS(STAIRS_DOWN))
#define IS_BLOCKING (2U << MEANINGS)
#define IS_LIQUID (4U << MEANINGS)
/* It also counts as a wall. */
#define IS_WINDOW (8U << MEANINGS)
/* Walkable, and no door. */
#define IS_FOOTING (16U << MEANINGS)
#define IS_WALKABLE (IS_FOOTING | IS(DOOR))
/* As in validation, a tile without a meaning may be walked over. */
#define IS_OPEN (IS_WALKABLE | IS(NONE))

/* The tile that the map has for a meaning, and the index of the layer that has most of it or -1. */
typedef struct {
    MwCell cell;
    int layer;
    gsize uses;
} Model;

typedef struct {
    MwPoint at;
    char *from;
    const char *rule;
    gboolean was_door;
} Change;

typedef struct Access Access;

typedef struct {
    MwMap *map;
    MwProjection projection;
    gboolean indoors;
    /* The IS bits of each filled cell. */
    MwGrid *cells;
    /* The start, and cells with links, notes, things or more than a plain door: these stay. */
    MwGrid *pinned;
    /* As from mw_map_feature_cells() and mw_map_floor_tag(). */
    MwGrid *held;
    char *floor_tag;
    /* As the map was after so many writes. NULL if it has no features, and the second also if it
     * has no locked or secret door. */
    MwWalkMap *walk;
    Access *access;
    gsize surveyed_at;
    Model models[MEANINGS];
    /* Whether tiles must come from the map's tilesets; whether it uses the catalog's art tiles. */
    gboolean own_art, catalog_art;
    /* The meanings that were needed and have no tile, as IS() bits. */
    guint lacking;
    /* Of Change, one for each cell, which `changed` marks; and how often any was written. */
    GArray *changes;
    MwGrid *changed;
    gsize writes;
    /* The report's `featureChanges`. */
    JsonArray *feature_changes;
    /* Whether a way had to be opened with no regard to locks and secrets. */
    gboolean forced_way;
    /* NULL unless the map marks collisions; and whether those may have fences. */
    MwCollisions *collisions;
    gboolean has_fences;
} Repair;

static inline gboolean
cell_is(const Repair *repair, MwPoint at, guint set)
{
    MwCell bits = mw_grid_get(repair->cells, at.x, at.y);

    return ((bits ? bits : IS_VOID) & set) != 0;
}

static inline gboolean
side_is(const Repair *repair, MwPoint at, int side, guint set)
{
    return cell_is(repair, mw_projection_neighbour(&repair->projection, at, side), set);
}

static inline int
count_sides(const Repair *repair, MwPoint at, guint set)
{
    int count = 0;

    MW_FOR_SIDES (side, &repair->projection)
        count += side_is(repair, at, side, set);
    return count;
}

/* Whether a cell has `set` to the left and right of one who faces `heading`. */
static inline gboolean
is_between(const Repair *repair, MwPoint at, int heading, guint set)
{
    const MwProjection *projection = &repair->projection;
    gboolean left = FALSE, right = FALSE;

    for (int turns = 1; turns < mw_projection_sides(projection) / 2; turns++) {
        left |= side_is(repair, at, mw_projection_turn(projection, heading, -turns), set);
        right |= side_is(repair, at, mw_projection_turn(projection, heading, turns), set);
    }
    return left && right;
}

/* Returns the cell on one hand or the other, 0 or 1, of one who faces `heading`. On a square map
 * the first lies to the west or the north. */
static inline MwPoint
cell_at_hand(const Repair *repair, MwPoint at, int heading, int hand)
{
    const MwProjection *projection = &repair->projection;

    return mw_projection_neighbour(
        projection, at,
        mw_projection_turn(projection, heading, (heading < MW_SOUTH) == hand ? 1 : -1));
}

/* Returns the first side that has `set`, which one must. */
static inline int
find_side(const Repair *repair, MwPoint at, guint set)
{
    int side = 0;

    while (!side_is(repair, at, side, set))
        side++;
    return side;
}

/* Returns MW_MEANING_NONE for the void, too. */
static inline MwMeaning
cell_meaning(const Repair *repair, MwPoint at)
{
    int bit = g_bit_nth_lsf(mw_grid_get(repair->cells, at.x, at.y), 0);

    return bit > 0 && bit <= MEANINGS ? bit - 1 : MW_MEANING_NONE;
}

static inline gboolean
is_pinned(const Repair *repair, MwPoint at)
{
    return mw_grid_get(repair->pinned, at.x, at.y) != 0;
}

static inline gboolean
holds(const Repair *repair, MwPoint at, MwHolds what)
{
    return (mw_grid_get(repair->held, at.x, at.y) & what) != 0;
}

/* Whether a free wall or a window lies across a step. */
static inline gboolean
is_barred(const Repair *repair, MwPoint at, int side)
{
    return repair->walk && mw_walk_is_barred(repair->walk, at, side);
}

/* Whether a feature, which may be NULL, is a door that keeps people out. */
static inline gboolean
is_guard(JsonObject *door)
{
    return mw_feature_is_locked(door) ||
           (mw_feature_is_secret(door) && !mw_feature_stops_walking(door));
}

static inline gboolean
divides_regions(JsonObject *barrier)
{
    return mw_feature_stops_walking(barrier) || is_guard(barrier);
}

/* Whether a door's feature says little more than its tile, so that it may go with the tile. */
static inline gboolean
is_plain_door(JsonObject *door)
{
    return !is_guard(door) && !mw_feature_stops_walking(door) && !mw_json_member(door, "key") &&
           !mw_json_member(door, "note") && !mw_json_member(door, "name");
}

/* collisions.c */

/* Fills in `collisions`, and has `cells` follow them. Scenery is open, but no area to be joined. */
void collisions_survey(Repair *repair);

/* Takes away the markers, shapes and tiles that block a cell, and the art that shows them. */
void collisions_open_cell(Repair *repair, MwPoint at);

/* Likewise for a fence. Returns FALSE if what lies across the step is something else. */
gboolean collisions_open_fence(Repair *repair, MwPoint at, int side);

/* tiles.c */

/* Fills in `cells`, `pinned`, the models and the kind of art. */
void tiles_survey(Repair *repair);

/* Returns whether there is a tile of that meaning to put. */
gboolean tiles_have(Repair *repair, MwMeaning meaning);

/* Gives a cell that meaning, or empties it for MW_MEANING_NONE. Where a floor is wanted and
 * something walkable lies under what blocks, that is laid bare. FALSE if there is no such tile. */
gboolean tiles_put(Repair *repair, MwPoint at, MwMeaning meaning, const char *rule);

/* Turns the walls, doors and bridges at and beside the changes to meet their neighbours. */
void tiles_fit(Repair *repair);

/* Returns the new name of the tile that the rules see at a cell; "void" if there is none. */
char *tiles_name(const Repair *repair, MwPoint at);

/* Returns whether the catalog has that flag for the tile that the rules see at a cell. */
gboolean tiles_have_fact(const Repair *repair, MwPoint at, const char *fact);

/* Opens the fence across a step, and returns whether there is one. */
gboolean tiles_open_fence(Repair *repair, MwPoint at, int side);

void tiles_mark_window(Repair *repair, MwPoint at);

/* access.c */

typedef enum {
    IN_FRONT,
    BEHIND_LOCK,
    /* No new way should touch it. */
    SEALED,
} Standing;

/* Brings `walk` and `access` up to date. */
gboolean access_survey(Repair *repair, GError **error);
void access_free(Access *access);

/* These three take NULL for a map without locked or secret doors. The first returns 0 for none. */
guint access_region(const Access *access, MwPoint at);
Standing access_standing(const Access *access, MwPoint at);

/* Returns whether these cells can be opened without going round a locked or secret door, and if so
 * takes them to be open. `by_fronts` also keeps them from sealed regions and the backs of areas. */
gboolean access_admit_way(Access *access, const MwPoint *cells, guint count, gboolean by_fronts);

/* Returns whether the party can get to a cell, given every key. */
gboolean access_is_in_main_area(Access *access, MwPoint at);

/* features.c */

void features_note(Repair *repair, JsonObject *feature, const char *action, const char *rule);

/* Puts a door in the free wall across a step, if there is one. */
void features_open_barrier(Repair *repair, MwPoint at, int side);

/* These give tiles back to features: to doors that are not plain, and to holes in rooms. */
void features_restore_doors(Repair *repair);
void features_restore_floors(Repair *repair);

/* Records new doors, removes those that are gone, and brings what is misplaced onto the floor. */
void features_follow_tiles(Repair *repair);

/* keys.c */

gboolean keys_move_before_locks(Repair *repair, GError **error);

/* open.c */

/* Makes a cell walkable. It may become a door if it `adjoins` the area that lies `inwards`. */
void open_cell(Repair *repair, MwPoint at, int inwards, gboolean adjoins);

/* join.c */

gboolean join_areas(Repair *repair, GError **error);

/* faults.c */

void fix_lone_doors(Repair *repair);
void fix_door_frames(Repair *repair);
void fix_stairs(Repair *repair);
void fix_gaps(Repair *repair);
void fix_enclosure(Repair *repair, gboolean corners);
void fix_dead_ends(Repair *repair);

/* report.c */

/* Lists the changes, and the errors that `after` still has. */
void report_repair(MwJob *job, const Repair *repair, const MwReport *after);
