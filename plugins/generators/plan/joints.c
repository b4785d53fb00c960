/* Where an old map can be joined. */
#include "extend.h"

#include <mapwright/rooms.h>

#define PORCH_LENGTH 4
/* How far from the edge of the map a seed may take a joint, with and without a `side`. */
#define JITTER_ON_SIDE 3
#define JITTER 30

/* What the options say of the place. */
typedef struct {
    int side;
    gboolean has_cell;
    MwPoint cell;
    /* The MwRect of the room to build at, or NULL. */
    GArray *room;
    MwRect extent;
    MwRng rng;
    /* The cells of windows, and of locked and secret doors. */
    MwGrid *barred;
} Place;

static void
place_clear(Place *place)
{
    g_clear_pointer(&place->room, g_array_unref);
    mw_grid_free(place->barred);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

static OldCell
old_of(MwMeaning meaning, const MwTraits *traits)
{
    if (meaning == MW_MEANING_WALL)
        return OLD_WALL;
    if (meaning == MW_MEANING_DOOR)
        return OLD_DOOR;
    if (meaning == MW_MEANING_NONE || !traits->walkable || mw_meaning_is_stairs(meaning))
        return OLD_OTHER;
    return OLD_FLOOR;
}

/* A party must still be able to leave by the door that it came in by. */
static void
keep_way_out(const Extension *extension, const Place *place, MwPoint door)
{
    if (old_at(extension, door) != OLD_DOOR ||
        (place->has_cell && mw_steps_between(door, place->cell) == 0))
        return;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        for (int steps = 1; steps <= PORCH_LENGTH; steps++) {
            MwPoint at = mw_point_step(door, side, steps);

            if (old_at(extension, at) != OLD_VOID)
                break;
            mw_grid_set(extension->old, at.x, at.y, OLD_PORCH);
        }
    }
}

/* What a recorded room covers is taken, even where it has no tiles. */
static void
survey_features(const Extension *extension, const Place *place)
{
    for (guint i = 0; i < extension->map->features->len; i++) {
        JsonObject *feature = extension->map->features->pdata[i];
        g_autoptr(GArray) rects = mw_feature_rects(feature);
        MwPoint cell;

        for (guint j = 0; j < rects->len && mw_feature_kind(feature) == MW_FEATURE_ROOM; j++)
            MW_FOR_CELLS (at, g_array_index(rects, MwRect, j))
                if (old_at(extension, at) == OLD_VOID)
                    mw_grid_set(extension->old, at.x, at.y, OLD_OTHER);
        if ((mw_feature_stops_walking(feature) || mw_feature_is_locked(feature) ||
             mw_feature_is_secret(feature)) &&
            mw_feature_cell(feature, &cell))
            mw_grid_set(place->barred, cell.x, cell.y, 1);
    }
}

static void
survey(const Extension *extension, Place *place)
{
    const MwMap *map = extension->map;
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    g_autofree MwTraits *traits = mw_map_palette_traits(flat);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)flat->layers->pdata[0])->cells);

    while (mw_grid_next(&it))
        mw_grid_set(extension->old, it.x, it.y,
                    old_of(mw_map_tile(flat, it.cell)->meaning, &traits[MW_CELL_INDEX(it.cell)]));
    place->extent = mw_grid_bounds(extension->old);
    survey_features(extension, place);
    if (map->has_start)
        keep_way_out(extension, place, map->start);
    for (guint i = 0; i < map->links->len; i++)
        keep_way_out(extension, place, ((const MwLink *)map->links->pdata[i])->at);
}

/* Returns JOINT_KINDS if nothing can be joined there. A cell that was `named` needs less. */
static JointKind
kind_of_joint(const Extension *extension, MwPoint at, MwDirection side, gboolean named)
{
    OldCell own = old_at(extension, at);
    OldCell ahead = old_at(extension, mw_point_step(at, side, 1));

    if (own == OLD_FLOOR)
        return ahead == OLD_VOID ? JOINT_EDGE : JOINT_KINDS;
    if (own > OLD_DOOR || (ahead != OLD_VOID && !(ahead == OLD_WALL && extension->corridor_digs)) ||
        old_at(extension, mw_point_step(at, side, -1)) != OLD_FLOOR)
        return JOINT_KINDS;
    if (own == OLD_DOOR)
        return JOINT_DOOR;
    for (int hand = -1; hand <= 1 && !named; hand += 2)
        if (old_at(extension, mw_point_step(at, (side + 1) % 4, hand)) != OLD_WALL)
            return JOINT_KINDS;
    return JOINT_WALL;
}

static void
consider(const Extension *extension, Place *place, MwPoint at, MwDirection side, gboolean named)
{
    Joint joint = {at, side, kind_of_joint(extension, at, side, named)};
    MwRect extent = place->extent;
    const int depths[] = {at.y - extent.y, extent.x + extent.width - 1 - at.x,
                          extent.y + extent.height - 1 - at.y, at.x - extent.x};

    if (joint.kind == JOINT_KINDS || (place->side != SIDE_ANY && place->side != (int)side))
        return;
    if (!named && mw_grid_get(place->barred, at.x, at.y))
        return;
    if (place->room)
        joint.cost =
            (JITTER_ON_SIDE + 1) * room_distance(place->room, mw_point_step(at, side, -1)) +
            mw_rng_range(&place->rng, 0, JITTER_ON_SIDE);
    else if (place->has_cell)
        joint.cost = mw_steps_between(at, place->cell);
    else if (place->side != SIDE_ANY)
        joint.cost = depths[side] + mw_rng_range(&place->rng, 0, JITTER_ON_SIDE);
    else
        joint.cost = depths[side] + mw_rng_range(&place->rng, 0, JITTER);
    /* A door far from the place that was asked for is no better than a wall. */
    if (joint.kind == JOINT_DOOR && (place->has_cell || place->room || place->side != SIDE_ANY) &&
        joint.cost > 2 * PORCH_LENGTH)
        joint.kind = JOINT_WALL;
    g_array_append_val(extension->joints, joint);
}

static int
compare_joints(gconstpointer a, gconstpointer b)
{
    gint64 difference = ((const Joint *)a)->cost - ((const Joint *)b)->cost;

    return (difference > 0) - (difference < 0);
}

static gboolean
read_place(const Extension *extension, Place *place, GError **error)
{
    MwJob *job = extension->job;
    JsonArray *rooms = mw_json_peek_array(mw_job_options(job), "rooms");
    const char *side = mw_job_string(job, "side");
    const char *cell = mw_job_string(job, "at");
    g_auto(GStrv) words = g_strsplit(cell ? cell : "", " ", -1);
    g_autofree char *bare = g_strjoinv("", words);

    /* A lone "to the north" can only be meant of the old map. */
    if (!side && !cell && mw_json_length(rooms))
        side = mw_json_peek_string(json_array_get_object_element(rooms, 0), "side");
    place->side = side_named(side) < SIDE_CENTER ? side_named(side) : SIDE_ANY;
    place->has_cell = cell && mw_cell_parse(bare, &place->cell);
    place->rng = mw_rng(mw_json_peek_int(mw_job_options(job), "seed", 0), "joint");
    if (!cell || place->has_cell)
        return TRUE;

    JsonObject *room = extension_find_room(extension, cell, error);

    place->room = room ? mw_feature_rects(room) : NULL;
    return room != NULL;
}

static gboolean
find_named_joint(Extension *extension, Place *place, GError **error)
{
    MwPoint at = place->cell;

    extension->corridor_digs = TRUE;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        consider(extension, place, at, side, TRUE);
    return extension->joints->len > 0 ||
           mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "at is %d,%d, which is neither floor, nor a wall or door with floor behind it "
                   "and free space%s%s",
                   at.x, at.y, place->side == SIDE_ANY ? " ahead" : " to the ",
                   place->side == SIDE_ANY ? "" : mw_side_names[place->side]);
}

gboolean
extension_find_joints(Extension *extension, GError **error)
{
    g_auto(Place) place = {.barred = mw_grid_new()};

    if (!read_place(extension, &place, error))
        return FALSE;
    survey(extension, &place);
    if (place.has_cell && old_at(extension, place.cell) != OLD_FLOOR)
        return find_named_joint(extension, &place, error);

    g_auto(MwGridIter) it = mw_grid_iter(extension->old);

    while (mw_grid_next(&it))
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            consider(extension, &place, (MwPoint){it.x, it.y}, side, FALSE);
    g_array_sort(extension->joints, compare_joints);
    return extension->joints->len > 0 ||
           mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "the map has no door or wall with floor behind it and free space %s%s%s",
                   place.side == SIDE_ANY ? "ahead" : "to the ",
                   place.side == SIDE_ANY ? "" : mw_side_names[place.side],
                   extension->rooms_dig
                       ? ""
                       : "; to dig through thick walls, name one with `at`, or set `overwrite`");
}
