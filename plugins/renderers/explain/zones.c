/* Divides a map into rooms and passages. A room is where a 3x3 square fits, with its nooks. */
#include "explain.h"

/* How far a bare nook reaches from its room, and the cells of one with furniture. */
#define DEEPEST_NOOK 2
#define LARGEST_ALCOVE 12
/* A walled-up space of no more cells is a room, whatever its shape. */
#define LARGEST_CELL 4

typedef enum {
    NARROW = 1,
    WIDE,
    DOORWAY,
} Space;

typedef struct {
    Survey *survey;
    /* The Space of each cell that is neither wall nor void. */
    MwGrid *spaces;
    /* The flood under way: the Spaces that it takes as bits, what it marks and what it took. */
    guint takes;
    MwGrid *seen;
    GArray *patch;
} Division;

void
zone_free(gpointer data)
{
    Zone *zone = data;

    if (!zone)
        return;
    g_array_unref(zone->things);
    g_array_unref(zone->mouths);
    g_free(zone);
}

static Zone *
add_zone(Survey *survey, ZoneKind kind)
{
    Zone *zone = g_new(Zone, 1);

    *zone = (Zone){
        .kind = kind,
        .id = survey->zones->len,
        .things = g_array_new(FALSE, FALSE, sizeof(Thing)),
        .mouths = g_array_new(FALSE, FALSE, sizeof(Mouth)),
        .steps = -1,
    };
    g_ptr_array_add(survey->zones, zone);
    return zone;
}

static Space
space_at(const Division *division, MwPoint at)
{
    return mw_grid_get(division->spaces, at.x, at.y);
}

static gboolean
is_clear(const Division *division, MwRect square)
{
    MW_FOR_CELLS (at, square)
        if (space_at(division, at) != NARROW && space_at(division, at) != WIDE)
            return FALSE;
    return TRUE;
}

static void
mark_spaces(Division *division)
{
    g_auto(MwGridIter) it = mw_grid_iter(division->survey->cells);

    while (mw_grid_next(&it)) {
        MwMeaning meaning = mw_map_tile(division->survey->flat, it.cell)->meaning;

        if (meaning != MW_MEANING_WALL)
            mw_grid_set(division->spaces, it.x, it.y,
                        meaning == MW_MEANING_DOOR ? DOORWAY : NARROW);
    }
}

static void
mark_wide(Division *division)
{
    g_auto(MwGridIter) it = mw_grid_iter(division->spaces);

    while (mw_grid_next(&it)) {
        MwRect square = {it.x, it.y, 3, 3};

        if (!zone_at(division->survey, (MwPoint){it.x, it.y}) && is_clear(division, square))
            mw_grid_fill(division->spaces, square, WIDE);
    }
}

static gboolean
take(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Division *division = user;

    if (!(division->takes >> space_at(division, at) & 1) || zone_at(division->survey, at) ||
        mw_grid_get(division->seen, at.x, at.y))
        return FALSE;
    mw_grid_set(division->seen, at.x, at.y, 1);
    g_array_append_val(division->patch, at);
    return TRUE;
}

/* Has `place` choose a zone, or none, for each patch of those Spaces that is in none yet. */
static void
divide(Division *division, guint takes, Zone *(*place)(Division *division))
{
    g_autoptr(MwGrid) seen = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(division->spaces);

    division->takes = takes;
    division->seen = seen;
    while (mw_grid_next(&it)) {
        if (!(takes >> it.cell & 1) || mw_grid_get(seen, it.x, it.y))
            continue;
        g_array_set_size(division->patch, 0);

        Zone *zone = mw_flood((MwPoint){it.x, it.y}, take, division, NULL) ? place(division) : NULL;

        for (guint i = 0; zone && i < division->patch->len; i++) {
            MwPoint at = g_array_index(division->patch, MwPoint, i);

            mw_grid_set(division->survey->zone_ids, at.x, at.y, zone->id);
            zone->box = mw_rect_union(zone->box, (MwRect){at.x, at.y, 1, 1});
        }
    }
}

/* Under the sky, only what is walled in and floored counts as a building. */
static Zone *
place_outside(Division *division)
{
    Survey *survey = division->survey;
    guint built = 0;

    for (guint i = 0; i < division->patch->len; i++) {
        MwPoint at = g_array_index(division->patch, MwPoint, i);
        MwMeaning meaning = meaning_at(survey, at);

        built += meaning == MW_MEANING_FLOOR;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (is_void(survey, mw_point_step(at, side, 1)))
                return survey->zones->pdata[1];
    }
    return 2 * built < division->patch->len ? survey->zones->pdata[1] : NULL;
}

static Zone *
place_room(Division *division)
{
    return add_zone(division->survey, ZONE_ROOM);
}

static Zone *
place_passage(Division *division)
{
    return add_zone(division->survey, ZONE_PASSAGE);
}

/* What a narrow patch is like, and what it touches. */
typedef struct {
    Zone *room;
    gboolean more_rooms, furnished, walkable, roomy;
    guint doors;
    /* The cells that lie beyond a nook's reach. */
    guint deep;
} Narrows;

static gboolean
is_near_room(const Division *division, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        for (int steps = 1; steps <= DEEPEST_NOOK; steps++)
            if (space_at(division, mw_point_step(at, side, steps)) == WIDE)
                return TRUE;
    return FALSE;
}

static Narrows
examine(const Division *division)
{
    const Survey *survey = division->survey;
    Narrows narrows = {0};

    for (guint i = 0; i < division->patch->len; i++) {
        MwPoint at = g_array_index(division->patch, MwPoint, i);

        narrows.furnished |= kinds_is_furniture(survey, at);
        narrows.walkable |= is_passable(survey, at);
        narrows.roomy |= is_clear(division, (MwRect){at.x, at.y, 2, 2});
        narrows.deep += !is_near_room(division, at);
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step(at, side, 1);
            Zone *room = space_at(division, next) == WIDE ? zone_at(survey, next) : NULL;

            narrows.doors += space_at(division, next) == DOORWAY;
            narrows.more_rooms |= room && narrows.room && room != narrows.room;
            narrows.room = room ? room : narrows.room;
        }
    }
    return narrows;
}

/* A narrow patch is a nook of the one room that it touches, a small room, or left for a passage. */
static Zone *
place_narrows(Division *division)
{
    Narrows narrows = examine(division);

    if (narrows.more_rooms)
        return NULL;
    if (narrows.room && !narrows.doors && narrows.furnished &&
        division->patch->len <= LARGEST_ALCOVE)
        return narrows.room;
    if (narrows.room)
        return !narrows.deep && (!narrows.doors || narrows.roomy) ? narrows.room : NULL;
    if (!narrows.doors && narrows.walkable && division->patch->len <= LARGEST_CELL)
        return place_room(division);
    if (narrows.doors <= 1 ? narrows.roomy || (narrows.furnished && narrows.walkable)
                           : narrows.roomy && narrows.furnished)
        return place_room(division);
    return NULL;
}

/* A short way that stays within a room's bounds, as between two alcoves, is part of it. */
static Zone *
place_inlet(Division *division)
{
    Narrows narrows = examine(division);

    if (!narrows.room || narrows.more_rooms || division->patch->len > LARGEST_ALCOVE)
        return NULL;
    for (guint i = 0; i < division->patch->len; i++)
        if (!mw_rect_contains(narrows.room->box, g_array_index(division->patch, MwPoint, i)))
            return NULL;
    return narrows.room;
}

static void
measure(Survey *survey)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->zone_ids);

    while (mw_grid_next(&it)) {
        Zone *zone = survey->zones->pdata[it.cell];
        MwPoint at = {it.x, it.y};

        if (!zone->cells++)
            zone->first = at;
        zone->walkable += is_passable(survey, at);
        zone->doors += meaning_at(survey, at) == MW_MEANING_DOOR;
        zone->rough += g_str_equal(noun_at(survey, at), "cave floor");
        if (zone->kind != ZONE_OUTSIDE)
            things_add(zone->things, survey, at);
    }
}

void
zones_find(Survey *survey)
{
    g_autoptr(MwGrid) spaces = mw_grid_new();
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    Division division = {.survey = survey, .spaces = spaces, .patch = patch};

    mark_spaces(&division);
    if (survey->open_air) {
        add_zone(survey, ZONE_OUTSIDE);
        divide(&division, 1U << NARROW, place_outside);
    }
    mark_wide(&division);
    divide(&division, 1U << WIDE, place_room);
    divide(&division, 1U << NARROW, place_narrows);
    divide(&division, 1U << NARROW, place_inlet);
    divide(&division, 1U << NARROW | 1U << DOORWAY, place_passage);
    measure(survey);
}
