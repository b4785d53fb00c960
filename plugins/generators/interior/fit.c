/* Where things may stand. Each answer comes from the cells close by, so it costs the same on a map
 * of any size. */
#include "level.h"

/* The eight cells round one, as bits clockwise from the north; so these are its sides. */
#define SIDES 0x55U

typedef struct {
    /* What the rules let a party cross, and what it can cross without climbing. */
    guint open, clear;
    /* Doors and stairs. */
    guint ways;
} Ring;

static Ring
look_around(const Level *level, MwPoint at)
{
    static const MwPoint steps[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    Ring ring = {0};

    for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
        gsize index = level_index(level, (MwPoint){at.x + steps[i].x, at.y + steps[i].y});
        Code code = level->codes[index];
        Thing thing = level->things[index];

        ring.open |= (guint)(code >= CODE_DOOR && thing < FIRST_OBSTACLE) << i;
        ring.clear |= (guint)(code >= CODE_DOOR && thing < FIRST_FURNITURE) << i;
        ring.ways |= (guint)(code == CODE_DOOR || thing >= FIRST_WAY) << i;
    }
    return ring;
}

/* Returns whether the sides among `cells` are joined by the rest of them. Any walk through the
 * middle can then go round it. */
static gboolean
can_go_round(guint cells)
{
    guint twice = cells | cells << 8;
    /* The sides from which one cannot go on clockwise to the next. */
    guint ends = cells & SIDES & ~(twice >> 1 & twice >> 2);

    return (cells & SIDES) && !(ends & (ends - 1));
}

/* Returns whether `at` is the last cell from which some piece can be used. Barrels may be heaped.
 */
static gboolean
is_last_approach(const Level *level, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint beside = mw_point_step(at, side, 1);

        if (level_thing(level, beside) > THING_BARREL &&
            (look_around(level, beside).clear & SIDES) == 1U << 2 * ((side + 2) % 4))
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_bare(const Level *level, MwPoint at)
{
    return level_at(level, at) > CODE_DOOR && level_thing(level, at) == THING_NONE;
}

gboolean
level_fits(const Level *level, MwPoint at, Thing thing)
{
    if (!is_bare(level, at))
        return FALSE;
    if (thing == THING_AISLE)
        return TRUE;

    Ring ring = look_around(level, at);

    if (thing >= FIRST_OBSTACLE ? ring.ways || !can_go_round(ring.open) : ring.ways & SIDES)
        return FALSE;
    return thing < FIRST_FURNITURE || (can_go_round(ring.clear) && !is_last_approach(level, at));
}

gboolean
level_try(Level *level, MwPoint at, Thing thing)
{
    if (!level_fits(level, at, thing))
        return FALSE;
    level_set_thing(level, at, thing);
    return TRUE;
}

gboolean
level_is_by_way(const Level *level, MwPoint at)
{
    return look_around(level, at).ways != 0;
}

typedef struct {
    const Level *level;
    guint8 *visited;
    /* Nearest first. */
    MwPoint *cells;
    gsize count;
} FloorFlood;

static gboolean
step_onto(MwPoint at, int distance, gpointer user)
{
    FloorFlood *flood = user;
    const Level *level = flood->level;

    if (level_at(level, at) < CODE_DOOR || flood->visited[level_index(level, at)] ||
        (distance > 0 && level_thing(level, at) >= FIRST_OBSTACLE))
        return FALSE;
    flood->visited[level_index(level, at)] = TRUE;
    flood->cells[flood->count++] = at;
    return TRUE;
}

MwPoint
level_find_farthest(const Level *level)
{
    g_autofree guint8 *visited = g_malloc0_n(level->width, level->height);
    g_autofree MwPoint *cells = g_new(MwPoint, (gsize)level->width * level->height);
    FloorFlood flood = {level, visited, cells};
    MwPoint last;

    mw_flood(level->way_in, step_onto, &flood, &last);
    /* No shortest way leads through the last cell, so it cuts nothing off even in a corridor. */
    if (is_bare(level, last) && !level_is_by_way(level, last))
        return last;
    while (flood.count-- > 0)
        if (level_fits(level, cells[flood.count], THING_STAIRS_DOWN))
            return cells[flood.count];
    /* Every cell is by the way in, so this is a corner of the smallest room. */
    return last;
}

void
level_hide_treasure(Level *level)
{
    level->has_treasure = TRUE;
    level->treasure = level_find_farthest(level);
    level_set_thing(level, level->treasure, THING_CHEST);
}
