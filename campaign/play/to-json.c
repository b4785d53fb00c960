/* The state of play as JSON. For players it is told from their view, and so holds nothing else. */
#include "campaign/model/order.h"
#include "play.h"

static void
add_mini_map(JsonObject *told, const MwTraveller *traveller)
{
    MwBlock block =
        mw_node_parent(traveller->place.node) ? mw_traveller_block(traveller) : (MwBlock){0};

    if (!block.box.width)
        return;

    JsonObject *map =
        mw_record_new_place(block.parent->id, mw_block_locate(&block, traveller->place));

    mw_json_set_rect(mw_json_add_object(map, "block"), block.box);
    json_object_set_object_member(told, "miniMap", map);
}

JsonObject *
mw_traveller_to_json(const MwTraveller *traveller)
{
    const MwNode *node = traveller->place.node;
    JsonObject *told = mw_record_new_place(node->id, traveller->place.at);
    g_autoptr(GArray) all = mw_campaign_travellers(node->campaign);

    json_object_set_string_member(told, "traveller", traveller->id);
    json_object_set_string_member(told, "name", mw_node_text(node, "name"));
    json_object_set_int_member(told, "sight", mw_node_sight(node));
    mw_json_add_rules(told, node);
    json_object_set_int_member(told, "explored", (gint64)mw_grid_count(node->revealed->cells));
    json_object_set_boolean_member(told, "splitParty", mw_campaign_is_split(node->campaign));
    json_object_set_object_member(
        told, "clock", json_object_ref(mw_campaign_get(node->campaign, MW_KEY(CLOCK, "", ""))));
    add_mini_map(told, traveller);

    JsonArray *apart = mw_json_add_array(told, "apart");

    for (guint i = 1; i < all->len; i++) {
        MwTraveller each = g_array_index(all, MwTraveller, i);
        JsonObject *entry = mw_record_new_place(each.place.node->id, each.place.at);

        json_object_set_string_member(entry, "id", each.id);
        mw_json_copy_member(entry, mw_traveller_marker(&each), "name");
        json_array_add_object_element(apart, entry);
    }
    return told;
}

/* Players are not told where an edge leads while the cell beyond it is hidden. */
static void
add_destination(JsonObject *entry, const MwNode *node, const MwExit *exit, gboolean blind)
{
    const MwNode *parent = mw_node_parent(node);
    MwCampaign *campaign = node->campaign;
    const char *id = exit->crosses
                         ? mw_campaign_name(campaign, mw_plane_get(parent->links, exit->beyond))
                         : parent->id;
    JsonObject *record = mw_campaign_get(campaign, MW_KEY(NODES, id, ""));
    const char *name =
        record ? mw_json_peek_string(record, "name")
               : mw_json_peek_string(mw_campaign_get(campaign, MW_KEY(SITES, parent->id, id)),
                                     "title");

    if (blind && exit->kind == MW_EXIT_EDGE && !mw_plane_get(parent->revealed, exit->beyond))
        return;
    json_object_set_string_member(entry, "to", id);
    json_object_set_string_member(entry, "name", name ? name : id);
    json_object_set_boolean_member(entry, "crosses", exit->crosses);
}

JsonArray *
mw_exits_to_json(const MwTraveller *traveller, gboolean blind)
{
    static const char *const kinds[] = {"edge", "tile", "fallback"};
    g_autoptr(GArray) exits = mw_find_exits(traveller, blind);
    JsonArray *list = json_array_new();

    for (guint i = 0; i < exits->len; i++) {
        const MwExit *exit = &g_array_index(exits, MwExit, i);
        JsonObject *entry = mw_json_push_object(list);
        g_autofree char *name = mw_exit_name(exit);
        g_autofree char *label = mw_exit_label(exit);

        json_object_set_string_member(entry, "exit", name);
        json_object_set_string_member(entry, "kind", kinds[exit->kind]);
        json_object_set_string_member(entry, "label", label);
        json_object_set_boolean_member(entry, "inReach", exit->in_reach);
        if (exit->in_reach && exit->kind != MW_EXIT_FALLBACK)
            mw_json_set_point(entry, exit->at);
        if (exit->kind == MW_EXIT_TILE)
            json_object_set_string_member(entry, "via", mw_meaning_name(exit->via));
        add_destination(entry, traveller->place.node, exit, blind);
    }
    return list;
}

JsonArray *
mw_cues_to_json(MwCampaign *campaign, const MwPlace *passed)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list_markers(campaign, "handout");
    g_autoptr(GArray) all = mw_campaign_travellers(campaign);
    JsonArray *list = json_array_new();

    if (passed && passed->node)
        g_array_append_vals(all, &(MwTraveller){.place = *passed}, 1);
    for (guint i = 0; i < markers->len; i++) {
        const MwSlot *marker = markers->pdata[i];
        JsonObject *place = mw_json_peek_object(marker->record, "at");
        gboolean waits = mw_json_peek_bool(marker->record, "hidden", FALSE);

        for (guint j = 0; waits && j < all->len; j++) {
            MwPlace each = g_array_index(all, MwTraveller, j).place;

            if (!mw_place_is_in(place, each.node->id) ||
                !mw_points_equal(each.at, mw_record_point(place)))
                continue;

            JsonObject *cue = mw_json_push_object(list);

            json_object_set_string_member(cue, "id", marker->key.scope);
            mw_json_copy_member(cue, marker->record, "name");
            break;
        }
    }
    return list;
}

/* `marker` gives it its name, and may be NULL. */
static void
add_token(JsonArray *tokens, const char *tile, MwPoint at, JsonObject *marker)
{
    JsonObject *token = mw_json_set_point(mw_json_push_object(tokens), at);

    json_object_set_string_member(token, "tile", tile);
    mw_json_copy_member(token, marker, "name");
}

static void
add_exit_tokens(JsonArray *tokens, const GArray *exits)
{
    for (guint i = 0; i < exits->len; i++) {
        const MwExit *exit = &g_array_index(exits, MwExit, i);
        gboolean stairs = exit->kind == MW_EXIT_TILE && exit->via != MW_MEANING_DOOR;
        g_autofree char *tile = g_strconcat(
            "exit-", stairs ? mw_meaning_name(exit->via) : mw_side_names[exit->side], NULL);

        if (exit->in_reach && exit->kind != MW_EXIT_FALLBACK)
            add_token(tokens, tile, exit->at, NULL);
    }
}

static void
add_marker_tokens(JsonArray *tokens, const MwNode *node)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list_by_name(node->campaign, MW_TABLE_MARKERS);

    for (guint i = 0; i < markers->len; i++) {
        JsonObject *marker = ((const MwSlot *)markers->pdata[i])->record;
        JsonObject *place = mw_json_peek_object(marker, "at");
        gboolean hostile = g_strcmp0(mw_json_peek_string(marker, "disposition"), "hostile") == 0;

        if (mw_place_is_in(place, node->id) && mw_marker_is(marker, "handout"))
            add_token(tokens, "token-handout", mw_record_point(place), NULL);
        else if (mw_place_is_in(place, node->id) && mw_marker_is(marker, "creature"))
            add_token(tokens, hostile ? "token-foe" : "token-creature", mw_record_point(place),
                      marker);
    }
}

/* On a node above a traveller, its token stands on the cell that leads down to it. */
static gboolean
find_on(const MwNode *node, MwTraveller traveller, MwPoint *at)
{
    while (traveller.place.node != node && mw_node_parent(traveller.place.node)) {
        MwBlock block = mw_traveller_block(&traveller);

        if (!block.box.width)
            return FALSE;
        traveller.place = (MwPlace){block.parent, mw_block_locate(&block, traveller.place)};
    }
    *at = traveller.place.at;
    return traveller.place.node == node;
}

JsonArray *
mw_tokens_to_json(MwNode *node, gboolean blind)
{
    g_autoptr(GArray) all = mw_campaign_travellers(node->campaign);
    g_autoptr(GArray) exits = NULL;
    JsonArray *tokens = json_array_new();
    MwPoint at;

    for (guint i = 0; i < all->len && !exits; i++)
        if (g_array_index(all, MwTraveller, i).place.node == node)
            exits = mw_find_exits(&g_array_index(all, MwTraveller, i), blind);
    if (!exits)
        exits = mw_find_tile_exits(node, blind);
    add_exit_tokens(tokens, exits);
    add_marker_tokens(tokens, node);
    for (guint i = all->len; i-- > 0;) {
        MwTraveller each = g_array_index(all, MwTraveller, i);

        if (find_on(node, each, &at))
            add_token(tokens, i ? "token-character" : "token-party", at,
                      mw_traveller_marker(&each));
    }
    return tokens;
}

static void
add_news_for_gm(JsonObject *told, const MwTrip *trip)
{
    json_object_set_array_member(
        told, "cues", mw_cues_to_json(trip->traveller.place.node->campaign, &trip->walked_to));
    json_object_set_array_member(told, "notices",
                                 trip->notices ? json_array_ref(trip->notices) : json_array_new());
}

JsonObject *
mw_trip_to_json(const MwTrip *trip, gboolean moved)
{
    MwPlace place = trip->traveller.place;
    JsonObject *result = mw_record_new_place(place.node->id, place.at);
    JsonArray *path = mw_json_add_array(result, "path");

    json_object_set_string_member(result, "name", mw_node_text(place.node, "name"));
    json_object_set_boolean_member(result, "moved", moved);
    json_object_set_int_member(result, "minutes", trip->minutes);
    for (guint i = 0; trip->path && i < trip->path->len; i++)
        mw_json_set_point(mw_json_push_object(path), g_array_index(trip->path, MwPoint, i));
    if (trip->stopped)
        json_object_set_string_member(result, "stopped", trip->stopped);
    if (trip->questions)
        json_object_set_array_member(result, "questions", json_array_ref(trip->questions));
    if (trip->site && !trip->seen)
        json_object_set_string_member(result, "site", trip->site->key.name);
    if (!trip->seen)
        add_news_for_gm(result, trip);
    return result;
}

char *
mw_trip_news_for_gm(const MwTrip *trip)
{
    g_autoptr(JsonObject) news = json_object_new();
    GString *text = g_string_new(",");

    add_news_for_gm(news, trip);
    mw_json_append_members(text, news);
    return g_string_free(text, FALSE);
}

void
mw_json_add_rules(JsonObject *told, const MwNode *node)
{
    json_object_set_string_member(told, "scale", mw_node_scale(node));
    json_object_set_double_member(told, "feet", mw_node_feet(node));
    json_object_set_int_member(told, "stepMinutes", mw_node_walk_minutes(node, 1));
    json_object_set_int_member(told, "stepSeconds", mw_node_step_seconds(node));
    json_object_set_boolean_member(told, "lineOfSight", mw_node_has_line_of_sight(node));
    json_object_set_boolean_member(told, "lit", mw_node_is_lit(node));
}
