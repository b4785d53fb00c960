/* Divides a map into rooms and passages. Unless the map recorded its rooms, one is wherever a cell
 * fits with all that touch it, as in a 3x3 square, with its nooks. */
#include "divide.h"

/* How far a bare nook reaches from its room, and the cells of one with furniture. */
#define DEEPEST_NOOK 2
#define LARGEST_ALCOVE 12
/* A walled-up space of no more cells is a room, whatever its shape. */
#define LARGEST_CELL 4
/* The id of the outside, in an open-air map. */
#define OUTSIDE 1

typedef enum {
    NARROW = 1,
    WIDE,
    DOORWAY,
} Space;

typedef struct {
    const MwWalkMap *walk;
    MwZoning *zoning;
    /* The Space of each cell that is neither wall nor void. */
    MwGrid *spaces;
    /* The flood under way: the Spaces that it takes as bits, what it marks and what it took. */
    guint takes;
    MwGrid *seen;
    GArray *patch;
} Division;

/* Returns its id. */
static guint
add_zone(MwZoning *zoning, MwZoneKind kind)
{
    return g_array_append_vals(zoning->zones, &(MwZone){kind, .steps = -1}, 1)->len - 1;
}

static guint
zone_at(const Division *division, MwPoint at)
{
    return mw_grid_get(division->zoning->ids, at.x, at.y);
}

static void
assign_cell(MwZoning *zoning, MwPoint at, guint id)
{
    MwZone *zone = mw_zoning_zone(zoning, id);

    mw_grid_set(zoning->ids, at.x, at.y, id);
    zone->box = mw_rect_union(zone->box, (MwRect){at.x, at.y, 1, 1});
}

static Space
space_at(const Division *division, MwPoint at)
{
    return mw_grid_get(division->spaces, at.x, at.y);
}

static gboolean
is_clear(const Division *division, MwPoint at)
{
    return space_at(division, at) == NARROW || space_at(division, at) == WIDE;
}

static gboolean
is_clear_around(const Division *division, MwPoint at)
{
    MW_FOR_AROUND (near, &division->walk->projection, at)
        if (!is_clear(division, near))
            return FALSE;
    return TRUE;
}

/* Whether a 2x2 square fits from a clear cell on, or three hexes that touch one another. */
static gboolean
is_two_wide(const Division *division, MwPoint at)
{
    const MwProjection *projection = &division->walk->projection;
    MwPoint next = mw_projection_neighbour(projection, at, MW_EAST);

    if (projection->kind == MW_PROJECTION_HEX)
        return is_clear(division, next) &&
               (is_clear(division, mw_projection_neighbour(projection, at, 0)) ||
                is_clear(division, mw_projection_neighbour(projection, at, 2)));
    return is_clear(division, next) &&
           is_clear(division, mw_projection_neighbour(projection, at, MW_SOUTH)) &&
           is_clear(division, mw_projection_neighbour(projection, next, MW_SOUTH));
}

static void
mark_spaces(Division *division)
{
    g_auto(MwGridIter) it = mw_grid_iter(division->walk->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        MwMeaning meaning = mw_map_tile(division->walk->flat, it.cell)->meaning;

        if ((meaning != MW_MEANING_WALL && meaning != MW_MEANING_DOOR) ||
            mw_walk_is_open(division->walk, at))
            mw_grid_set(division->spaces, it.x, it.y,
                        meaning == MW_MEANING_DOOR ? DOORWAY : NARROW);
    }
}

static void
mark_wide(Division *division)
{
    g_auto(MwGridIter) it = mw_grid_iter(division->spaces);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (!zone_at(division, at) && is_clear_around(division, at))
            MW_FOR_AROUND (near, &division->walk->projection, at)
                mw_grid_set(division->spaces, near.x, near.y, WIDE);
    }
}

static gboolean
take(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Division *division = user;

    if (!(division->takes >> space_at(division, at) & 1) || zone_at(division, at) ||
        mw_grid_get(division->seen, at.x, at.y))
        return FALSE;
    mw_grid_set(division->seen, at.x, at.y, 1);
    g_array_append_val(division->patch, at);
    return TRUE;
}

/* Has `place` choose a zone, or 0 for none, for each patch of those Spaces that is in none yet. */
static void
divide(Division *division, guint takes, guint (*place)(Division *division))
{
    g_autoptr(MwGrid) seen = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(division->spaces);

    division->takes = takes;
    division->seen = seen;
    while (mw_grid_next(&it)) {
        if (!(takes >> it.cell & 1) || mw_grid_get(seen, it.x, it.y))
            continue;
        g_array_set_size(division->patch, 0);

        guint id =
            mw_projection_flood(&division->walk->projection, (MwPoint){it.x, it.y}, take, division)
                ? place(division)
                : 0;

        for (guint i = 0; id && i < division->patch->len; i++)
            assign_cell(division->zoning, g_array_index(division->patch, MwPoint, i), id);
    }
}

/* Under the sky, only what is walled in and floored counts as a building. */
static guint
place_outside(Division *division)
{
    guint built = 0;

    for (guint i = 0; i < division->patch->len; i++) {
        MwPoint at = g_array_index(division->patch, MwPoint, i);

        built += mw_walk_tile(division->walk, at)->meaning == MW_MEANING_FLOOR;
        if (mw_walk_borders_void(division->walk, at))
            return OUTSIDE;
    }
    return 2 * built < division->patch->len ? OUTSIDE : 0;
}

static guint
place_room(Division *division)
{
    return add_zone(division->zoning, MW_ZONE_ROOM);
}

static guint
place_passage(Division *division)
{
    return add_zone(division->zoning, MW_ZONE_PASSAGE);
}

/* What a narrow patch is like, and what it touches. */
typedef struct {
    guint room;
    gboolean more_rooms, furnished, walkable, roomy;
    guint doors;
    /* The cells that lie beyond a nook's reach. */
    guint deep;
} Narrows;

static gboolean
is_near_room(const Division *division, MwPoint at)
{
    MW_FOR_SIDES (side, &division->walk->projection)
        for (int steps = 1; steps <= DEEPEST_NOOK; steps++)
            if (space_at(division,
                         mw_projection_step(&division->walk->projection, at, side, steps)) == WIDE)
                return TRUE;
    return FALSE;
}

/* Whether a cell holds what one would find in a room and not in a corridor. */
static gboolean
is_furniture(const MwWalkMap *walk, MwPoint at)
{
    const MwTile *tile = mw_walk_tile(walk, at);

    return (tile->meaning == MW_MEANING_FEATURE || tile->meaning == MW_MEANING_OBSTACLE) &&
           !mw_walk_traits(walk, at)->hidden_until_found &&
           !mw_catalog_flag(mw_catalog_find(tile->name), "litter");
}

static Narrows
examine(const Division *division)
{
    Narrows narrows = {0};

    for (guint i = 0; i < division->patch->len; i++) {
        MwPoint at = g_array_index(division->patch, MwPoint, i);

        narrows.furnished |= is_furniture(division->walk, at);
        narrows.walkable |= mw_walk_is_open(division->walk, at);
        narrows.roomy |= is_two_wide(division, at);
        narrows.deep += !is_near_room(division, at);
        MW_FOR_SIDES (side, &division->walk->projection) {
            MwPoint next = mw_projection_neighbour(&division->walk->projection, at, side);
            guint room = space_at(division, next) == WIDE ? zone_at(division, next) : 0;

            narrows.doors += space_at(division, next) == DOORWAY;
            narrows.more_rooms |= room && narrows.room && room != narrows.room;
            narrows.room = room ? room : narrows.room;
        }
    }
    return narrows;
}

/* A narrow patch is a nook of the one room that it touches, a small room, or left for a passage. */
static guint
place_narrows(Division *division)
{
    Narrows narrows = examine(division);

    if (narrows.more_rooms)
        return 0;
    if (narrows.room && !narrows.doors && narrows.furnished &&
        division->patch->len <= LARGEST_ALCOVE)
        return narrows.room;
    if (narrows.room)
        return !narrows.deep && (!narrows.doors || narrows.roomy) ? narrows.room : 0;
    if (!narrows.doors && narrows.walkable && division->patch->len <= LARGEST_CELL)
        return place_room(division);
    if (narrows.doors <= 1 ? narrows.roomy || (narrows.furnished && narrows.walkable)
                           : narrows.roomy && narrows.furnished)
        return place_room(division);
    return 0;
}

/* A short way that stays within a room's bounds, as between two alcoves, is part of it. */
static guint
place_inlet(Division *division)
{
    Narrows narrows = examine(division);

    if (!narrows.room || narrows.more_rooms || division->patch->len > LARGEST_ALCOVE)
        return 0;
    for (guint i = 0; i < division->patch->len; i++)
        if (!mw_rect_contains(mw_zoning_zone(division->zoning, narrows.room)->box,
                              g_array_index(division->patch, MwPoint, i)))
            return 0;
    return narrows.room;
}

/* Where two rooms overlap, the later one has the cell. */
static void
add_recorded_room(MwZoning *zoning, const MwWalkMap *walk, JsonObject *feature)
{
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    guint id = add_zone(zoning, MW_ZONE_ROOM);

    for (guint i = 0; i < rects->len; i++)
        MW_FOR_CELLS (at, g_array_index(rects, MwRect, i))
            if (mw_walk_footing(walk, at) != MW_FOOTING_VOID)
                mw_grid_set(zoning->ids, at.x, at.y, id);
    mw_zoning_zone(zoning, id)->feature = feature;
    mw_zoning_zone(zoning, id)->box = mw_feature_bounds(feature);
}

void
mw_zoning_divide(MwZoning *zoning, const MwWalkMap *walk)
{
    g_autoptr(MwGrid) spaces = mw_grid_new();
    g_autoptr(GArray) patch = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    Division division = {walk, zoning, .spaces = spaces, .patch = patch};
    gboolean recorded = FALSE;

    add_zone(zoning, MW_ZONE_OUTSIDE);
    if (zoning->open_air)
        add_zone(zoning, MW_ZONE_OUTSIDE);
    for (guint i = 0; i < walk->map->features->len; i++) {
        if (mw_feature_kind(walk->map->features->pdata[i]) == MW_FEATURE_ROOM) {
            add_recorded_room(zoning, walk, walk->map->features->pdata[i]);
            recorded = TRUE;
        }
    }
    mark_spaces(&division);
    if (zoning->open_air)
        divide(&division, 1U << NARROW, place_outside);
    if (!recorded) {
        mark_wide(&division);
        divide(&division, 1U << WIDE, place_room);
        divide(&division, 1U << NARROW, place_narrows);
        divide(&division, 1U << NARROW, place_inlet);
    }
    divide(&division, 1U << NARROW | 1U << DOORWAY, place_passage);
}
