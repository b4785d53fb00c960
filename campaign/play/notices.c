/* What a traveller meets on a cell, and what the GM is told of it. */
#include "campaign/model/doors.h"
#include "campaign/model/features.h"
#include "play.h"

void
mw_trip_notice(MwTrip *trip, const char *kind, MwPlace place, JsonObject *feature, const char *deed)
{
    static const char *const told[] = {"name", "number", "text", "note"};
    const char *name = mw_traveller_name(&trip->traveller);
    g_autofree char *message = g_strdup_printf("%s %s.", name ? name : "The party", deed);
    JsonObject *notice = mw_record_new_place(place.node->id, place.at);

    json_object_set_string_member(notice, "kind", kind);
    json_object_set_string_member(notice, "message", message);
    json_object_set_string_member(notice, "traveller", trip->traveller.id);
    if (feature)
        json_object_set_string_member(notice, "feature", mw_feature_id(feature));
    /* Only a room is sure to have a number or a text of the right type. */
    for (guint i = 0; feature && i < G_N_ELEMENTS(told); i++)
        if (g_str_equal(told[i], "note") ||
            mw_options_find(mw_feature_fields(mw_feature_kind(feature)), told[i]))
            mw_json_copy_member(notice, feature, told[i]);
    if (!trip->notices)
        trip->notices = json_array_new();
    json_array_add_object_element(trip->notices, notice);
}

static gboolean
is_found(JsonObject *feature)
{
    return mw_json_peek_bool(feature, "found", FALSE);
}

gboolean
mw_trap_waits_at(MwNode *node, MwPoint at)
{
    JsonObject *trap = mw_node_feature_at(node, at, MW_FEATURE_TRAP);

    return trap ? !is_found(trap)
                : mw_node_traits(node, at).hidden_until_found &&
                      mw_node_meaning(node, at) != MW_MEANING_DOOR;
}

/* What lies on a chest or an altar is reached from beside it. */
GPtrArray *
mw_finds_within_reach(MwNode *node, MwPoint at)
{
    GPtrArray *near = mw_feature_index_find(node->features, (MwRect){at.x - 1, at.y - 1, 3, 3});

    for (guint i = near->len; i-- > 0;) {
        MwFeatureKind kind = mw_feature_kind(near->pdata[i]);
        MwPoint cell = mw_record_point(near->pdata[i]);

        if ((kind != MW_FEATURE_KEY && kind != MW_FEATURE_TREASURE) || is_found(near->pdata[i]) ||
            mw_projection_steps(&node->projection, at, cell) >
                !mw_node_bare_traits(node, cell).walkable)
            g_ptr_array_remove_index(near, i);
    }
    return near;
}

static void
notice_named(MwTrip *trip, const char *kind, MwPlace place, JsonObject *feature, const char *deed)
{
    const char *name = mw_json_peek_string(feature, "name");
    g_autofree char *whole = name ? g_strdup_printf("%s: %s", deed, name) : g_strdup(deed);

    mw_trip_notice(trip, kind, place, feature, whole);
}

static gboolean
has_noticed(const MwTrip *trip, JsonObject *feature)
{
    for (guint i = 0; i < mw_json_length(trip->notices); i++)
        if (g_strcmp0(
                mw_json_peek_string(json_array_get_object_element(trip->notices, i), "feature"),
                mw_feature_id(feature)) == 0)
            return TRUE;
    return FALSE;
}

/* A key is taken along. Whether treasure is found is for the GM to say. */
static void
meet_finds(MwTrip *trip, MwPlace place)
{
    g_autoptr(GPtrArray) finds = mw_finds_within_reach(place.node, place.at);

    for (guint i = 0; i < finds->len; i++) {
        JsonObject *find = finds->pdata[i];
        MwPlace lies = {place.node, mw_record_point(find)};

        if (mw_feature_kind(find) == MW_FEATURE_KEY) {
            notice_named(trip, "key", lies, find, "finds a key");
            mw_campaign_put_member(place.node->campaign,
                                   MW_KEY(FEATURES, place.node->id, mw_feature_id(find)), "found",
                                   mw_json_bool(TRUE));
        } else if (!has_noticed(trip, find)) {
            notice_named(trip, "treasure", lies, find, "comes to treasure");
        }
    }
}

static gboolean
room_holds(JsonObject *room, MwPoint at)
{
    g_autoptr(GArray) rects = mw_feature_rects(room);

    for (guint i = 0; i < rects->len; i++)
        if (mw_rect_contains(g_array_index(rects, MwRect, i), at))
            return TRUE;
    return FALSE;
}

static void
meet_rooms(MwTrip *trip, MwPlace place, const MwPoint *from)
{
    g_autoptr(GPtrArray) here =
        mw_feature_index_find(place.node->features, (MwRect){place.at.x, place.at.y, 1, 1});

    for (guint i = 0; i < here->len; i++) {
        JsonObject *room = here->pdata[i];

        if (mw_feature_kind(room) != MW_FEATURE_ROOM || !room_holds(room, place.at) ||
            (from && room_holds(room, *from)) || has_noticed(trip, room))
            continue;

        gint64 number = mw_json_peek_int(room, "number", 0);
        g_autofree char *deed = number ? g_strdup_printf("enters room %" G_GINT64_FORMAT, number)
                                       : g_strdup("enters a room");

        notice_named(trip, "room", place, room, deed);
    }
}

void
mw_trip_meet(MwTrip *trip, MwPlace place, const MwPoint *from)
{
    if (place.node->features->count) {
        meet_rooms(trip, place, from);
        meet_finds(trip, place);
    }
    if (mw_trap_waits_at(place.node, place.at))
        notice_named(trip, "trap", place, mw_node_feature_at(place.node, place.at, MW_FEATURE_TRAP),
                     "steps on a trap");
}
