#include "walk.h"
#include "door-memory.h"
#include "doorways.h"
#include "free-walls.h"

static MwPoint
cell_after(const MwWalk *walk, gint64 steps)
{
    return g_array_index(walk->trip->path, MwPoint, steps);
}

void
mw_walk_plan(MwWalk *walk)
{
    MwTrip *trip = walk->trip;
    MwPoint from = trip->traveller.place.at;
    MwNode *seen = trip->seen ? mw_campaign_node(trip->seen, walk->node->id) : NULL;

    trip->path = trip->seen && !seen ? NULL : mw_find_walk(walk->node, seen, from, walk->to);
    walk->forced = !trip->path;
    walk->steps = trip->path ? trip->path->len - 1
                             : mw_projection_steps(&walk->node->projection, from, walk->to);
    if (walk->forced)
        trip->path = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(MwPoint)),
                                         (MwPoint[]){from, walk->to}, 2);
}

void
mw_walk_cut_short(MwWalk *walk, gint64 steps)
{
    walk->steps = walk->forced ? 0 : CLAMP(steps, 0, walk->steps);
    g_array_set_size(walk->trip->path, walk->steps + 1);
    walk->to = cell_after(walk, walk->steps);
    walk->onward = walk->steps_out = FALSE;
    walk->tried = NULL;
    walk->trip->stopped = NULL;
}

/* What the traveller has gained on the way so far. */
typedef struct {
    GHashTable *keys;
    gboolean has_asked;
} Progress;

static const char *
describe_bar(JsonObject *door, gboolean secret)
{
    if (secret)
        return "secret door";
    return mw_feature_says(door, "type", "portcullis") ? "closed portcullis" : "locked door";
}

/* The GM's answer is about one door, so it opens no other. */
static gboolean
opens(const MwWalk *walk, Progress *progress, JsonObject *door, MwPoint at)
{
    const char *key = mw_json_peek_string(door, "key");
    gboolean secret = mw_door_is_secret(walk->node, door, at);

    if (!secret &&
        (!mw_door_is_barred(walk->node, door, at) || mw_door_key_is_found(walk->node, door) ||
         (key && g_hash_table_contains(progress->keys, key))))
        return TRUE;
    if (walk->trip->seen || progress->has_asked)
        return FALSE;
    progress->has_asked = TRUE;

    const char *answer = mw_trip_ask(
        walk->trip, "door",
        MW_CHOOSE("open", secret ? "Reveal and open it" : "Open it", "stay", "Stop before it"),
        "The way leads through a %s at %d,%d.", describe_bar(door, secret), at.x, at.y);

    return g_strcmp0(answer, "stay") != 0;
}

/* Returns whether a door stops the walk before that step. */
static gboolean
stops_at_door(MwWalk *walk, Progress *progress, gint64 step)
{
    MwPoint at = cell_after(walk, step);
    JsonObject *door = mw_free_wall_between(walk->node, cell_after(walk, step - 1), at);

    if ((!door || opens(walk, progress, door, at)) &&
        (!mw_node_find_door(walk->node, at, &door) || opens(walk, progress, door, at)))
        return FALSE;
    mw_walk_cut_short(walk, step - 1);
    walk->tried = mw_door_is_secret(walk->node, door, at) ? NULL : door;
    walk->trip->stopped = walk->tried ? "locked" : "interrupted";
    return TRUE;
}

static void
gather_keys(const MwWalk *walk, Progress *progress, MwPoint at)
{
    g_autoptr(GPtrArray) finds = mw_finds_within_reach(walk->node, at);

    for (guint i = 0; i < finds->len; i++)
        if (mw_feature_kind(finds->pdata[i]) == MW_FEATURE_KEY)
            g_hash_table_add(progress->keys, (gpointer)mw_feature_id(finds->pdata[i]));
}

void
mw_walk_meet_obstacles(MwWalk *walk)
{
    MwNode *node = walk->node;
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    Progress progress = {keys};

    for (gint64 step = 1; step <= walk->steps && !walk->forced; step++) {
        MwPoint at = cell_after(walk, step);

        if (stops_at_door(walk, &progress, step))
            return;
        if (node->features->count)
            gather_keys(walk, &progress, at);
        if (mw_trap_waits_at(node, at)) {
            gboolean early = step < walk->steps;

            mw_walk_cut_short(walk, step);
            walk->trip->stopped = early ? "interrupted" : NULL;
        }
    }
}

void
mw_walk_count_time(MwWalk *walk)
{
    MwTrip *trip = walk->trip;
    int each = g_str_equal(trip->traveller.id, MW_PARTY) ? mw_node_step_seconds(walk->node) : 0;
    int left = each ? mw_clock_until_night(walk->node->campaign) : 1;

    if (each && mw_node_walk_minutes(walk->node, walk->steps + walk->steps_out) >= left) {
        /* A step that ends as Night begins is in Night. */
        int before = 60 * (left - 1) / each;
        const char *answer = mw_trip_ask(
            trip, "night",
            before && !walk->forced ? MW_CHOOSE("go", "Walk on", "stop", "Stop before night")
                                    : MW_CHOOSE("go", "Walk on"),
            "Night falls on step %d of %" G_GINT64_FORMAT ".", before + 1,
            walk->steps + walk->steps_out);

        if (g_strcmp0(answer, "stop") == 0)
            mw_walk_cut_short(walk, before);
    }
    trip->minutes = each ? mw_node_walk_minutes(walk->node, walk->steps + walk->steps_out) : 0;
}

/* Overland, a door tile is a town's gate, and there is nothing to record. One who is put on a door
 * that is locked or secret leaves it so. */
static void
open_door_at(MwNode *node, MwPoint at, gboolean walked)
{
    JsonObject *door;

    if (mw_node_find_door(node, at, &door) && (door || mw_node_has_line_of_sight(node)) &&
        (walked || !(mw_door_is_wall_at(node, at) || mw_door_is_barred(node, door, at))))
        mw_door_open(node, door, at);
}

void
mw_trip_reach(MwTrip *trip, MwPlace place, const MwPoint *from)
{
    JsonObject *line = from ? mw_free_wall_between(place.node, *from, place.at) : NULL;

    if (line)
        mw_door_open(place.node, line, place.at);
    open_door_at(place.node, place.at, from != NULL);
    if (!mw_traveller_is_hidden(&trip->traveller))
        (from ? mw_fog_pass : mw_fog_arrive)(place);
    mw_trip_meet(trip, place, from);
}

static void
try_door(const MwWalk *walk)
{
    MwPlace place = {walk->node, walk->to};
    g_autofree char *deed = g_strconcat("is stopped by a ", describe_bar(walk->tried, FALSE), NULL);

    mw_feature_cell(walk->tried, &place.at);
    mw_trip_notice(walk->trip, "door", place, walk->tried, deed);
    if (!mw_traveller_is_hidden(&walk->trip->traveller))
        mw_door_remember(walk->node, walk->tried, place.at, TRUE);
}

void
mw_walk_take(const MwWalk *walk)
{
    MwTrip *trip = walk->trip;
    MwPlace end = {walk->node, walk->to};

    for (gint64 step = 1; step <= walk->steps && !walk->forced; step++) {
        MwPoint from = cell_after(walk, step - 1);

        mw_trip_reach(trip, (MwPlace){walk->node, cell_after(walk, step)}, &from);
    }
    if (walk->forced && walk->steps && !walk->steps_out)
        mw_trip_reach(trip, end, NULL);
    if (!walk->steps && !mw_traveller_is_hidden(&trip->traveller))
        mw_fog_pass(end);
    if (walk->tried)
        try_door(walk);
    mw_traveller_put(&trip->traveller, end);
    trip->walked_to = end;
    mw_clock_advance(walk->node->campaign, trip->minutes);
}
