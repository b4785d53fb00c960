/* The stages of a repair decide what cells should mean; tiles.c finds the tiles and layers. */
#pragma once

#include <mapwright/plugin.h>
#include <mapwright/validate.h>

#define MEANINGS (MW_MEANING_SHALLOWS + 1)

/* Sets of what a cell may hold. */
#define IS(meaning) (2U << (MW_MEANING_##meaning))
#define IS_VOID 1U
#define IS_LIQUID (IS(WATER) | IS(DEEP_WATER) | IS(LAVA))
#define IS_BLOCKING (IS(WALL) | IS(OBSTACLE) | IS(TREE) | IS_LIQUID)
#define IS_PLAIN (IS(FLOOR) | IS(GROUND))
#define IS_STAIRS (IS(STAIRS_UP) | IS(STAIRS_DOWN))
/* As in validation, a tile without a meaning may be walked over. */
#define IS_OPEN (~(IS_VOID | IS_BLOCKING))
#define IS_WALKABLE (IS_OPEN & ~IS(NONE))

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
} Change;

typedef struct {
    MwMap *map;
    gboolean indoors;
    /* One more than the meaning of each filled cell. */
    MwGrid *meanings;
    /* The start, and cells with links or notes: these stay walkable. */
    MwGrid *pinned;
    Model models[MEANINGS];
    /* Whether tiles must come from the map's tilesets; whether it uses the catalog's art tiles. */
    gboolean own_art, catalog_art;
    /* The meanings that were needed and have no tile, as IS() bits. */
    guint lacking;
    /* Of Change, one for each cell, which `changed` marks; and how often any was written. */
    GArray *changes;
    MwGrid *changed;
    gsize writes;
} Repair;

static inline gboolean
cell_is(const Repair *repair, MwPoint at, guint set)
{
    return (set >> mw_grid_get(repair->meanings, at.x, at.y) & 1) != 0;
}

static inline gboolean
side_is(const Repair *repair, MwPoint at, int side, guint set)
{
    return cell_is(repair, mw_point_step(at, side % 4, 1), set);
}

static inline int
count_sides(const Repair *repair, MwPoint at, guint set)
{
    int count = 0;

    for (int side = 0; side < 4; side++)
        count += side_is(repair, at, side, set);
    return count;
}

/* Whether a cell has `set` to the left and right of one who faces `heading`. */
static inline gboolean
is_between(const Repair *repair, MwPoint at, int heading, guint set)
{
    return side_is(repair, at, heading + 1, set) && side_is(repair, at, heading + 3, set);
}

/* tiles.c */

/* Fills in `meanings`, `pinned`, the models and the kind of art. */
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

/* join.c */

gboolean join_areas(Repair *repair, GError **error);

/* mend.c */

void mend_lone_doors(Repair *repair);
void mend_door_frames(Repair *repair);
void mend_stairs(Repair *repair);
void mend_gaps(Repair *repair);
void mend_enclosure(Repair *repair, gboolean corners);
void mend_dead_ends(Repair *repair);

/* report.c */

/* Lists the changes, and the errors that `after` still has. */
void report_repair(MwJob *job, const Repair *repair, const MwReport *after);
