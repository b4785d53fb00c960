/* Moves. For a player, whatever decides a refusal or a route is read from the players' view. */
#include "campaign/model/roofs.h"
#include "walk.h"

void
mw_trip_clear(MwTrip *trip)
{
    g_clear_pointer(&trip->path, g_array_unref);
    g_clear_pointer(&trip->questions, json_array_unref);
    g_clear_pointer(&trip->notices, json_array_unref);
}

static MwCampaign *
campaign_of(const MwTrip *trip)
{
    return trip->traveller.place.node->campaign;
}

static gboolean
check_mover(const MwTrip *trip, GError **error)
{
    return g_str_equal(trip->traveller.id, MW_PARTY) || mw_campaign_is_split(campaign_of(trip)) ||
           mw_fail(error, trip->seen ? MW_ERROR_FORBIDDEN : MW_ERROR_INVALID_INPUT,
                   "a character moves alone only while the party is split");
}

static gboolean
check_footing(MwPlace place, GError **error)
{
    MwMeaning meaning = mw_node_meaning(place.node, place.at);

    return mw_node_traits(place.node, place.at).crossing != MW_CROSSING_NONE ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "nobody can stand on the %s at %d,%d",
                   mw_meaning_name(meaning), place.at.x, place.at.y);
}

/* Sets `*open` unless the lock of `target`, which may be NULL, stays shut. */
static gboolean
pass_lock(MwTrip *trip, MwNode *target, gboolean *open, GError **error)
{
    JsonObject *lock = target ? mw_json_peek_object(target->record, "lock") : NULL;
    const char *key = mw_json_peek_string(lock, "requires");

    *open = !lock || mw_json_peek_bool(lock, "open", FALSE);
    if (*open)
        return TRUE;
    if (trip->seen)
        return mw_fail(error, MW_ERROR_FORBIDDEN, "the way in is locked");

    const char *answer = mw_trip_ask(
        trip, "lock", MW_CHOOSE("open", "Unlock it", "stay", "Keep it shut"), "%s is locked%s%s.",
        mw_node_text(target, "name"), key ? ", and needs " : "", key ? key : "");

    *open = g_strcmp0(answer, "stay") != 0;
    return TRUE;
}

/* `through` is the cell of its parent that leads to it, or NULL. */
static void
arrive(MwTrip *trip, MwPlace place, const MwPoint *through)
{
    JsonObject *lock = mw_json_peek_object(place.node->record, "lock");

    if (lock && !mw_json_peek_bool(lock, "open", FALSE) &&
        place.node != trip->traveller.place.node) {
        lock = mw_json_clone(lock);
        json_object_set_boolean_member(lock, "open", TRUE);
        mw_campaign_put_member(campaign_of(trip), MW_KEY(NODES, place.node->id, ""), "lock",
                               mw_json_take_object(lock));
        place.node = mw_campaign_node(campaign_of(trip), place.node->id);
    }
    mw_traveller_put(&trip->traveller, place);
    mw_traveller_set_entry(&trip->traveller, through);
    mw_trip_reach(trip, place, NULL);
}

/* The parent keeps the entry that it had, and its lock is not in the way. */
static void
go_out(MwTrip *trip, const MwExit *exit)
{
    MwPlace place = mw_land_outside(&trip->traveller, exit);

    mw_traveller_put(&trip->traveller, place);
    mw_trip_reach(trip, place, NULL);
}

/* Returns the node that a cell leads to, or NULL. If that is a site, the trip waits for it. */
static MwNode *
find_target(MwTrip *trip, MwNode *node, MwPoint at)
{
    const char *id = mw_campaign_name(node->campaign, mw_plane_get(node->links, at));
    MwNode *target = mw_campaign_node(node->campaign, id);

    if (id && !target)
        trip->site = mw_node_find_site(node, id, NULL);
    return target;
}

static gboolean
is_players_preview(const MwTrip *trip)
{
    return trip->seen && mw_json_peek_bool(trip->params, "preview", FALSE);
}

static gboolean
refuse_unknown_way(MwPoint to, GError **error)
{
    return mw_fail(error, MW_ERROR_INVALID_INPUT, "no known way leads to %d,%d", to.x, to.y);
}

static gboolean
plan_walk(MwWalk *walk, GError **error)
{
    if (!mw_node_check_point(walk->node, walk->to, error))
        return FALSE;
    mw_walk_plan(walk);
    if (!walk->forced)
        return TRUE;
    if (walk->trip->seen)
        return refuse_unknown_way(walk->to, error);
    if (!check_footing((MwPlace){walk->node, walk->to}, error))
        return FALSE;
    mw_trip_ask(walk->trip, "force", MW_CHOOSE("go", "Move there anyway"), "No way leads to %d,%d.",
                walk->to.x, walk->to.y);
    return TRUE;
}

static gboolean
walk_to(MwTrip *trip, MwPoint to, gboolean onward, GError **error)
{
    MwWalk walk = {trip, trip->traveller.place.node, to, .onward = onward};
    MwExit exit;
    gboolean open = TRUE;

    if (!plan_walk(&walk, error))
        return FALSE;
    /* What lies on the way, or beyond its end, is not for a player's preview. */
    if (is_players_preview(trip)) {
        trip->traveller.place.at = to;
        return TRUE;
    }
    mw_walk_meet_obstacles(&walk);

    gboolean leaves = walk.onward && mw_exit_at(walk.node, to, FALSE, &exit);
    MwNode *target = walk.onward && !leaves ? find_target(trip, walk.node, to) : NULL;

    if ((target || trip->site) && !trip->seen && !mw_plane_get(walk.node->revealed, to))
        mw_trip_ask(trip, "fogged", MW_CHOOSE("go", "Go in"), "Under the fog, %d,%d leads into %s.",
                    to.x, to.y,
                    target ? mw_node_text(target, "name")
                           : mw_json_peek_string(trip->site->record, "title"));
    if (!pass_lock(trip, target, &open, error))
        return FALSE;
    if (!open)
        mw_walk_cut_short(&walk, walk.steps - 1);
    mw_walk_count_time(&walk);
    trip->site = walk.onward ? trip->site : NULL;
    if (trip->questions || trip->site)
        return TRUE;
    mw_walk_take(&walk);
    /* One who is forced into a doorway stays there. */
    if (walk.onward && leaves && !walk.forced)
        go_out(trip, &exit);
    if (walk.onward && target) {
        MwPoint before = g_array_index(trip->path, MwPoint, MAX(trip->path->len, 2) - 2);

        arrive(trip, mw_land_inside(trip->traveller.place, before, target),
               mw_node_parent(target) == walk.node ? &to : NULL);
    }
    return TRUE;
}

gboolean
mw_trip_move(MwTrip *trip, GError **error)
{
    const MwNode *node = trip->traveller.place.node;
    const MwNode *known = trip->seen ? mw_campaign_node(trip->seen, node->id) : node;
    MwPoint to = mw_record_point(trip->params);

    return check_mover(trip, error) &&
           walk_to(trip, known ? mw_node_front_door(known, to) : to,
                   mw_json_peek_bool(trip->params, "enter", TRUE), error);
}

static void
cross_border(MwTrip *trip, MwPlace cell, MwNode *target)
{
    MwBlock block = mw_block_around(cell.node, cell.at);
    MwPoint near = mw_rect_project(block.box, target->bounds, cell.at);

    arrive(trip, (MwPlace){target, mw_find_landing(target, near, 0)}, &cell.at);
}

/* Walks to `last`, the exit's cell as the traveller knows it, and takes one step more. Where no way
 * leads there, it takes as long as a straight one would. */
static gboolean
walk_out(MwTrip *trip, const MwExit *exit, MwPoint last, GError **error)
{
    MwWalk walk = {trip, trip->traveller.place.node, last, .onward = TRUE, .steps_out = TRUE};
    MwPlace beyond = {mw_node_parent(walk.node), exit->beyond};
    gboolean open;

    mw_walk_plan(&walk);
    if (walk.forced && trip->seen && mw_node_has_line_of_sight(walk.node))
        return refuse_unknown_way(last, error);
    if (is_players_preview(trip))
        return TRUE;
    mw_walk_meet_obstacles(&walk);

    MwNode *target =
        walk.onward && exit->crosses ? find_target(trip, beyond.node, beyond.at) : NULL;

    if (!pass_lock(trip, target, &open, error))
        return FALSE;
    if (!open)
        mw_walk_cut_short(&walk, 0);
    mw_walk_count_time(&walk);
    trip->site = walk.onward ? trip->site : NULL;
    if (trip->questions || trip->site)
        return TRUE;
    mw_walk_take(&walk);
    if (walk.onward && target)
        cross_border(trip, beyond, target);
    else if (walk.onward)
        go_out(trip, exit);
    return TRUE;
}

static const MwExit *
find_named(const GArray *exits, const char *name)
{
    for (guint i = 0; i < exits->len; i++) {
        g_autofree char *each = mw_exit_name(&g_array_index(exits, MwExit, i));

        if (g_str_equal(each, name))
            return &g_array_index(exits, MwExit, i);
    }
    return NULL;
}

/* Sets `*chosen` to an exit that the mover may take, unless that is still to be asked.
 */
static gboolean
choose_exit(MwTrip *trip, const GArray *exits, const MwExit **chosen, GError **error)
{
    const char *word = mw_json_peek_string(trip->params, "exit");
    g_autoptr(GPtrArray) choices = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < exits->len; i++) {
        const MwExit *exit = &g_array_index(exits, MwExit, i);

        if (trip->seen && !exit->in_reach)
            continue;
        g_ptr_array_add(choices, mw_exit_name(exit));
        g_ptr_array_add(names, choices->pdata[choices->len - 1]);
        g_ptr_array_add(choices, mw_exit_label(exit));
    }
    if (names->len == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "no way out of \"%s\" is %s",
                       mw_node_text(trip->traveller.place.node, "name"),
                       trip->seen ? "known and within reach" : "there: it lies in no other map");
    if (!word)
        word = names->len == 1 ? names->pdata[0]
                               : mw_trip_ask(trip, "exit", (const char *const *)choices->pdata,
                                             "There are several ways out.");

    g_autofree char *known = mw_text_join(names);

    if (word && !g_ptr_array_find_with_equal_func(names, word, g_str_equal, NULL))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "there is no exit \"%s\"; choose from %s",
                       word, known);
    *chosen = word ? find_named(exits, word) : NULL;
    return TRUE;
}

/* A player may be offered a side that turns out to have no ground beyond it, and lands nearby. */
static MwExit
settle_exit(const MwTrip *trip, const MwExit *offered)
{
    g_autoptr(GArray) exits = trip->seen ? mw_find_exits(&trip->traveller, FALSE) : NULL;
    g_autofree char *name = mw_exit_name(offered);
    const MwExit *real = exits ? find_named(exits, name) : offered;
    MwExit exit = real ? *real : *offered;

    exit.crosses = real && exit.crosses;
    return exit;
}

gboolean
mw_trip_leave(MwTrip *trip, GError **error)
{
    MwTraveller known = trip->traveller;
    const MwExit *chosen = NULL;

    if (!check_mover(trip, error))
        return FALSE;
    if (trip->seen && !(known.place.node = mw_campaign_node(trip->seen, known.place.node->id)))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "no way out is known");

    g_autoptr(GArray) exits = mw_find_exits(&known, trip->seen != NULL);

    if (!choose_exit(trip, exits, &chosen, error) || !chosen)
        return trip->questions != NULL;

    MwExit exit = settle_exit(trip, chosen);
    g_autoptr(GArray) way = exit.kind == MW_EXIT_TILE && !trip->seen
                                ? mw_find_walk(known.place.node, NULL, known.place.at, exit.at)
                                : NULL;

    if (way || (exit.kind == MW_EXIT_TILE && trip->seen))
        return walk_to(trip, exit.at, TRUE, error);
    return walk_out(trip, &exit,
                    chosen->in_reach
                        ? chosen->at
                        : mw_rect_side_cell(known.place.node->bounds, known.place.at, exit.side),
                    error);
}

gboolean
mw_trip_teleport(MwTrip *trip, GError **error)
{
    const char *word = mw_json_peek_string(trip->params, "node");
    MwPlace place = {trip->traveller.place.node, mw_record_point(trip->params)};
    gboolean has_x = mw_json_member(trip->params, "x") != NULL;
    gboolean open;

    if (!check_mover(trip, error) ||
        (word && !(place.node = mw_campaign_find_node(campaign_of(trip), word, error))))
        return FALSE;
    if (has_x != (mw_json_member(trip->params, "y") != NULL))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a cell needs both x and y");
    if (!has_x)
        place.at = mw_node_start(place.node);
    else if (!mw_node_check_point(place.node, place.at, error) || !check_footing(place, error))
        return FALSE;
    if (!pass_lock(trip, place.node == trip->traveller.place.node ? NULL : place.node, &open,
                   error))
        return FALSE;
    if (open && !trip->questions)
        arrive(trip, place, NULL);
    return TRUE;
}
