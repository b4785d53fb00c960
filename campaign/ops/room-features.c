/* The feature of a room that has been drawn, and what becomes of those that it meets. */
#include "campaign/model/features.h"
#include "ops.h"

static gboolean
add_floor(MwEdit *edit, MwGrid *floor, JsonObject *room, GError **error)
{
    g_autoptr(GArray) rects = mw_feature_rects(room);

    for (guint i = 0; i < rects->len; i++) {
        MwRect rect = g_array_index(rects, MwRect, i);

        if (!mw_edit_spend(edit, (gint64)rect.width * rect.height, error))
            return FALSE;
        mw_grid_fill(floor, rect, 1);
    }
    return TRUE;
}

static gboolean
touches(const MwGrid *old, const MwGrid *floor)
{
    g_auto(MwGridIter) it = mw_grid_iter(old);

    while (mw_grid_next(&it)) {
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step((MwPoint){it.x, it.y}, side, 1);

            if (mw_grid_get(floor, next.x, next.y))
                return TRUE;
        }
    }
    return FALSE;
}

static void
append_text(JsonObject *room, const char *field, const char *text)
{
    const char *own = mw_json_peek_string(room, field);
    g_autofree char *both = own && text ? g_strconcat(own, "\n\n", text, NULL) : g_strdup(text);

    if (both && g_strcmp0(own, text) != 0)
        json_object_set_string_member(room, field, both);
}

/* Nothing that was written of the other room is lost: a second name goes into the note. */
static void
absorb(JsonObject *room, JsonObject *other)
{
    g_autoptr(GList) names = json_object_get_members(other);

    for (GList *name = names; name; name = name->next)
        if (!mw_json_member(room, name->data))
            mw_json_copy_member(room, other, name->data);
    append_text(room, "text", mw_json_peek_string(other, "text"));
    append_text(room, "note", mw_json_peek_string(other, "note"));
    if (!mw_members_equal(room, other, "name"))
        append_text(room, "note", mw_json_peek_string(other, "name"));
}

static gboolean
put_room(MwEdit *edit, JsonObject *room, const MwGrid *floor, GError **error)
{
    if (!mw_feature_set_floor(room, floor))
        return mw_fail(error, MW_ERROR_LIMIT, "feature \"%s\": its floor would take over %d rects",
                       mw_feature_id(room), MW_MAX_FEATURE_PARTS);
    return mw_edit_put_feature(edit, room, error);
}

/* Makes an old room part of `room` and its `floor`, or else takes the drawn cells from it. */
static gboolean
meet_room(MwEdit *edit, const MwDrawnRoom *drawn, JsonObject *old, JsonObject *room, MwGrid *floor,
          GError **error)
{
    g_autoptr(MwGrid) rest = mw_grid_new();
    g_autoptr(JsonObject) cut = mw_json_clone(old);

    if (!add_floor(edit, rest, old, error))
        return FALSE;

    gsize whole = mw_grid_count(rest);

    mw_grid_fill(rest, mw_rect_intersect(drawn->outer, mw_feature_bounds(old)), 0);
    if (mw_grid_count(rest) && !(drawn->joined && touches(rest, drawn->floor)))
        return mw_grid_count(rest) == whole || put_room(edit, cut, rest, error);
    mw_grid_fill_masked(floor, rest, 1);
    absorb(room, old);
    mw_campaign_remove_feature(edit->campaign, edit->node->id, mw_feature_id(old));
    return TRUE;
}

/* Returns a new array of the rooms whose bounds meet an area, by number. */
static GPtrArray *
find_rooms(const MwFeatureIndex *index, MwRect area)
{
    g_autoptr(GPtrArray) features = mw_feature_index_find(index, area);
    GPtrArray *rooms = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);

    for (guint i = 0; i < features->len; i++)
        if (mw_feature_kind(features->pdata[i]) == MW_FEATURE_ROOM)
            g_ptr_array_add(rooms, json_object_ref(features->pdata[i]));
    g_ptr_array_sort(rooms, mw_feature_compare_numbers);
    return rooms;
}

/* A room that was painted by hand has no feature, so its floor is known only from its tiles. */
static gboolean
is_unrecorded(const MwFeatureIndex *index, const MwGrid *cells)
{
    g_autoptr(GPtrArray) rooms = find_rooms(index, mw_grid_bounds(cells));

    return rooms->len == 0;
}

gboolean
mw_edit_record_room(MwEdit *edit, const MwDrawnRoom *drawn, GError **error)
{
    const MwFeatureIndex *index = edit->node->features;
    g_autoptr(GPtrArray) near = find_rooms(index, mw_rect_grow(drawn->outer, 2));
    g_autoptr(JsonObject) room = json_object_new();
    g_autoptr(MwGrid) floor = mw_grid_new();

    mw_grid_fill_masked(floor, drawn->floor, 1);
    if (drawn->joined && mw_grid_count(drawn->joined) && is_unrecorded(index, drawn->joined))
        mw_grid_fill_masked(floor, drawn->joined, 1);
    for (guint i = 0; i < near->len; i++)
        if (!meet_room(edit, drawn, near->pdata[i], room, floor, error))
            return FALSE;
    if (!mw_feature_id(room)) {
        json_object_set_string_member(room, "kind", "room");
        mw_edit_name_feature(edit, room);
        json_object_set_int_member(room, "number", mw_feature_index_next_room(index));
    }
    return put_room(edit, room, floor, error);
}
