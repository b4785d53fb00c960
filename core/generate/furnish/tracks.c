/* Tracks, such as rails and drains, which run along corridors and from door to door in rooms. */
#include "furnish.h"

/* Returns the piece for a cell that a track leaves by two sides, which are the same at its end; and
 * stores how that is turned. */
static const MwProp *
track_piece(const MwProp *track, MwDirection from, MwDirection to, MwDirection *back)
{
    char name[64];

    *back = from % 2;
    if (from == mw_opposite(to))
        return track;
    g_snprintf(name, sizeof name, "%s-%s", track->name, from == to ? "end" : "bend");

    const MwProp *piece = mw_prop_find(name);

    if (!piece)
        return track;
    /* An end is left by its south side, and a bend by its east and south. */
    *back = mw_opposite((from + 1) % 4 == to ? to : from);
    return piece;
}

static gboolean
takes_track(const MwPlanRoom *room)
{
    return room->blueprint ? mw_room_kind(room)->takes_track : room->role == MW_ROLE_PASSAGE;
}

/* None leads to a secret door, which it would give away. A door without a link is the way in. */
static gboolean
has_track(const MwFloorPlan *plan, const MwPlanLink *link)
{
    const MwSettingData *setting = mw_setting_data(plan->setting);

    if (!link)
        return TRUE;

    MwRng rng = {plan->seed + ((guint64)link->ends[0]->index << 32) + link->ends[1]->index};

    return !mw_link_is_secret(link) && mw_rng_chance(&rng, setting->tracks, 100) &&
           (!setting->tracks_cross_rooms ||
            (takes_track(link->ends[0]) && takes_track(link->ends[1])));
}

static MwDirection
side_towards(MwPoint from, MwPoint to)
{
    if (from.x != to.x)
        return from.x < to.x ? MW_EAST : MW_WEST;
    return from.y < to.y ? MW_SOUTH : MW_NORTH;
}

static void
lay_corridor(MwFloorPlan *plan, const MwProp *track, const MwPoint *path, guint length)
{
    for (guint i = 0; i < length; i++) {
        const MwPlanCell *cell = mw_plan_cell(plan, path[i]);
        MwDirection to = i + 1 < length ? side_towards(path[i], path[i + 1])
                                        : side_towards(path[i - 1], path[i]);
        MwDirection back;
        const MwProp *piece =
            track_piece(track, i ? side_towards(path[i], path[i - 1]) : mw_opposite(to), to, &back);

        if (cell->use == MW_USE_CORRIDOR && !cell->covering && !(cell->marks & MW_MARK_BLOCKED))
            mw_plan_put_prop(plan, piece, path[i], back);
    }
}

void
mw_plan_lay_tracks(MwFloorPlan *plan, const MwProp *track)
{
    for (guint i = 0; i < plan->links->len; i++) {
        const MwPlanLink *link = plan->links->pdata[i];

        if (link->path && link->path->len > 1 && has_track(plan, link))
            lay_corridor(plan, track, (const MwPoint *)link->path->data, link->path->len);
    }
    /* Arches between rooms, and the way in from outside. */
    for (guint i = 0; i < plan->doors->len; i++) {
        const MwPlanDoor *door = plan->doors->pdata[i];

        if (door->kind == MW_DOOR_WINDOW || !has_track(plan, door->link) ||
            (!door->link &&
             !(mw_setting_data(plan->setting)->tracks_cross_rooms && takes_track(door->room))))
            continue;
        for (MwPoint at = door->at;
             mw_plan_use(plan, at) == MW_USE_CORRIDOR || mw_plan_use(plan, at) == MW_USE_DOOR;
             at = mw_point_step(at, door->side, -1)) {
            const MwPlanCell *cell = mw_plan_cell(plan, at);

            if (cell->use == MW_USE_CORRIDOR && !cell->covering && !(cell->marks & MW_MARK_BLOCKED))
                mw_plan_put_prop(plan, track, at, door->side % 2);
            if (door->link)
                break;
        }
    }
}

static gboolean
stage_track(MwRoomFloor *floor, const MwProp *track, MwPoint at, MwDirection from, MwDirection to)
{
    MwDirection back;
    const MwProp *piece = track_piece(track, from, to, &back);

    if (!mw_floor_is_uncovered(floor, at) || mw_floor_bans(floor, track) ||
        !mw_floor_stage(floor, piece, at, back))
        return FALSE;
    mw_floor_change(floor, at, MW_SPOT_KEPT | MW_SPOT_AISLE | MW_SPOT_TRACK, 0);
    floor->last = (MwRect){at.x, at.y, 1, 1};
    return TRUE;
}

int
mw_floor_lay_line(MwRoomFloor *floor, const MwProp *track, MwSpot start, int longest,
                  gboolean runs_on)
{
    MwDirection heading = mw_opposite(start.back);
    int length = 0;

    while (mw_floor_is_uncovered(floor, mw_point_step(start.at, heading, length)))
        length++;

    MwPoint last = mw_point_step(start.at, heading, length - 1);
    gboolean meets = mw_floor_has(floor, last, heading, MW_SPOT_COVERED);
    int laid = 0;

    if (!meets)
        length = MIN(length, longest);
    for (int i = 0; i < length && (runs_on || length > 1); i++)
        laid |= stage_track(floor, track, mw_point_step(start.at, heading, i),
                            i == 0 && !runs_on ? heading : start.back,
                            i == length - 1 && !meets ? start.back : heading);
    return laid;
}

/* Lays a track from one door to another by way of two points, which may be the same. */
static gboolean
lay_by_way_of(MwRoomFloor *floor, const MwProp *track, MwSpot start, MwSpot end, MwPoint first,
              MwPoint second)
{
    const MwPoint stops[] = {first, second, end.at};
    MwFloorMark mark = mw_floor_mark(floor);
    MwDirection from = start.back;
    MwPoint at = start.at;
    gboolean is_laid = TRUE;

    for (guint i = 0; i < G_N_ELEMENTS(stops); i++)
        while (is_laid && mw_steps_between(at, stops[i])) {
            MwDirection to = side_towards(at, stops[i]);

            is_laid = stage_track(floor, track, at, from, to);
            at = mw_point_step(at, to, 1);
            from = mw_opposite(to);
        }
    if (is_laid && stage_track(floor, track, at, from, end.back))
        return TRUE;
    mw_floor_roll_back(floor, mark);
    return FALSE;
}

/* Doors in walls that meet are joined by one bend, and others by two, as near the middle as can be.
 */
static gboolean
join_doors(MwRoomFloor *floor, const MwProp *track, MwSpot start, MwSpot end)
{
    gboolean upright = start.back % 2 == 0;
    int depth = upright ? floor->length : floor->width;

    if (start.back % 2 != end.back % 2) {
        MwPoint bend = upright ? (MwPoint){start.at.x, end.at.y} : (MwPoint){end.at.x, start.at.y};

        return lay_by_way_of(floor, track, start, end, bend, bend);
    }
    for (int i = 0; i < MIN(depth, 7); i++) {
        int turn = depth / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);

        if (lay_by_way_of(floor, track, start, end,
                          upright ? (MwPoint){start.at.x, turn} : (MwPoint){turn, start.at.y},
                          upright ? (MwPoint){end.at.x, turn} : (MwPoint){turn, end.at.y}))
            return TRUE;
    }
    return FALSE;
}

static int
lay_from_doors(MwRoomFloor *floor, const MwProp *track, int most, gboolean only_tracked)
{
    const MwWayIn *ways = (const MwWayIn *)floor->ways->data;
    const MwWayIn *first = NULL;
    int laid = 0;

    for (guint i = 0; i < floor->ways->len && most > 1 && !laid; i++) {
        if (only_tracked && !has_track(floor->plan, ways[i].door->link))
            continue;
        if (!first)
            first = &ways[i];
        else if (join_doors(floor, track, first->spot, ways[i].spot))
            laid = 2;
    }
    for (guint i = 0; i < floor->ways->len && laid < most; i++)
        if (!only_tracked || has_track(floor->plan, ways[i].door->link))
            laid += mw_floor_lay_line(
                floor, track, ways[i].spot,
                2 * (ways[i].spot.back % 2 ? floor->width : floor->length) / 3, TRUE);
    return laid;
}

int
mw_floor_cover_tracks(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    int most = arrangement->most ? mw_rng_range(&floor->rng, arrangement->fewest, arrangement->most)
                                 : G_MAXINT;

    return lay_from_doors(floor, arrangement->carpet.middle, most, FALSE);
}

void
mw_floor_lay_tracks(MwRoomFloor *floor, const MwProp *track)
{
    if (takes_track(floor->room))
        lay_from_doors(floor, track, G_MAXINT, TRUE);
    mw_floor_commit(floor);
}
