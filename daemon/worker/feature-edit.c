/* Edits begin with the list that map.features gives. What was inferred and is left as it was stays
 * unrecorded, so that it goes on following the tiles. */
#include "features.h"

typedef struct {
    MwMap *map;
    /* The features as they were shown, by id; those that were inferred; and how many are rooms. */
    GHashTable *shown, *inferred;
    guint rooms;
    /* Of JsonObject: the list to be, with NULL for one that was removed. */
    GPtrArray *list;
    JsonArray *ids;
} Edit;

static void
free_entry(gpointer feature)
{
    if (feature)
        json_object_unref(feature);
}

static gboolean
is_start(JsonObject *entry)
{
    return g_strcmp0(mw_json_peek_string(entry, "kind"), "start") == 0;
}

/* Any other word is a plugin's kind, so "Door" would silently stop being a door. */
static void
respell_kind(JsonObject *entry)
{
    const char *typed = mw_json_peek_string(entry, "kind");
    g_autofree char *word = typed ? g_ascii_strdown(typed, -1) : NULL;
    gboolean known = word && g_str_equal(g_strstrip(word), "start");

    for (MwFeatureKind kind = MW_FEATURE_ROOM; mw_feature_kind_name(kind); kind++)
        known |= g_strcmp0(word, mw_feature_kind_name(kind)) == 0;
    if (known)
        json_object_set_string_member(entry, "kind", word);
}

/* Lays `fields` over a feature, or adds one. `places` has one more than the index of each id. */
static void
set_fields(Edit *edit, GHashTable *places, JsonObject *fields)
{
    const char *id = mw_feature_id(fields);
    guint place = id ? GPOINTER_TO_UINT(g_hash_table_lookup(places, id)) : 0;
    g_autoptr(GList) names = json_object_get_members(fields);

    if (!place) {
        g_ptr_array_add(edit->list, json_object_new());
        place = edit->list->len;
    }
    if (id)
        g_hash_table_insert(places, g_strdup(id), GUINT_TO_POINTER(place));
    for (const GList *name = names; name; name = name->next)
        json_object_set_member(edit->list->pdata[place - 1], name->data,
                               json_object_dup_member(fields, name->data));
}

static gboolean
apply_changes(Edit *edit, JsonArray *set, JsonArray *removals, GError **error)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < edit->list->len; i++)
        if (mw_feature_id(edit->list->pdata[i]))
            g_hash_table_insert(places, g_strdup(mw_feature_id(edit->list->pdata[i])),
                                GUINT_TO_POINTER(i + 1));
    for (guint i = 0; i < mw_json_length(removals); i++) {
        const char *id = json_array_get_string_element(removals, i);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, id));

        if (!place)
            return mw_fail(error, MW_ERROR_NOT_FOUND, "there is no feature \"%s\" to remove", id);
        if (g_hash_table_contains(edit->inferred, id) &&
            mw_feature_kind(edit->list->pdata[place - 1]) != MW_FEATURE_ROOM)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "feature \"%s\" comes from its tile; paint over that to remove it", id);
        g_clear_pointer(&edit->list->pdata[place - 1], free_entry);
        g_hash_table_remove(places, id);
    }
    for (guint i = 0; i < mw_json_length(set); i++) {
        JsonNode *fields = json_array_get_element(set, i);

        if (!JSON_NODE_HOLDS_OBJECT(fields))
            return mw_json_mismatch(error, "an item of set", fields, "an object");
        set_fields(edit, places, json_node_get_object(fields));
    }
    return TRUE;
}

static gboolean
set_start(MwMap *map, JsonObject *entry, GError **error)
{
    static const MwOption fields[] = {
        {"kind"},
        {"x", MW_OPTION_INT, TRUE, .min = -MW_MAX_COORDINATE, .max = MW_MAX_COORDINATE},
        {"y", MW_OPTION_INT, TRUE, .min = -MW_MAX_COORDINATE, .max = MW_MAX_COORDINATE},
        {NULL},
    };
    g_autoptr(JsonObject) checked = mw_options_check(fields, entry, &(MwOptionRules){0}, error);

    if (!checked)
        return mw_fail_in(error, "the start: ");
    map->has_start = mw_feature_cell(checked, &map->start);
    return TRUE;
}

static gboolean
is_untouched(const Edit *edit, JsonObject *entry)
{
    const char *id = mw_feature_id(entry);

    return id && g_hash_table_contains(edit->inferred, id) &&
           json_object_equal(entry, g_hash_table_lookup(edit->shown, id));
}

static gboolean
record(Edit *edit, JsonObject *entry, GError **error)
{
    const char *id = mw_feature_id(entry);

    /* A recorded feature may have a field of that name as its own. */
    if (!id || g_hash_table_contains(edit->inferred, id) || !g_hash_table_contains(edit->shown, id))
        json_object_remove_member(entry, MW_INFERRED);
    return mw_map_put_feature(edit->map, entry, error);
}

static gboolean
record_with_new_id(Edit *edit, JsonObject *entry, const char *floor, GError **error)
{
    const char *kind = mw_json_peek_string(entry, "kind");

    if (!kind)
        return mw_json_mismatch(error, "kind", mw_json_member(entry, "kind"),
                                "a word such as room or door");

    JsonObject *feature = mw_map_add_feature(edit->map, kind, floor);

    json_object_remove_member(entry, "id");
    json_object_remove_member(entry, MW_INFERRED);
    mw_json_merge(feature, entry);
    json_array_add_string_element(edit->ids, mw_feature_id(feature));

    g_autoptr(JsonObject) checked = mw_feature_check(feature, error);

    return checked != NULL;
}

static gboolean
overlaps_room(const MwGrid *held, JsonObject *room)
{
    g_autoptr(GArray) rects = mw_feature_rects(room);

    for (guint i = 0; i < rects->len; i++)
        MW_FOR_CELLS (at, g_array_index(rects, MwRect, i))
            if (mw_grid_get(held, at.x, at.y) & MW_HOLDS_ROOM)
                return TRUE;
    return FALSE;
}

/* Rooms are found only in a map that has none. So once one is changed, added or removed, the other
 * found ones are recorded too, but for those that a new one takes the place of. */
static gboolean
record_found_rooms(Edit *edit, GError **error)
{
    g_autoptr(GPtrArray) untouched = g_ptr_array_new();
    g_autoptr(MwGrid) held = mw_map_feature_cells(edit->map);
    gboolean changed = FALSE;

    for (guint i = 0; i < edit->list->len; i++) {
        JsonObject *entry = edit->list->pdata[i];

        if (!entry || mw_feature_kind(entry) != MW_FEATURE_ROOM)
            continue;
        if (is_untouched(edit, entry))
            g_ptr_array_add(untouched, entry);
        else
            changed = TRUE;
    }
    for (guint i = 0; i < untouched->len && (changed || untouched->len != edit->rooms); i++)
        if (!overlaps_room(held, untouched->pdata[i]) && !record(edit, untouched->pdata[i], error))
            return FALSE;
    return TRUE;
}

static gboolean
record_all(Edit *edit, GError **error)
{
    g_autofree char *floor = mw_map_floor_tag(edit->map);

    g_ptr_array_unref(mw_map_take_features(edit->map));
    for (guint i = 0; i < edit->list->len; i++) {
        JsonObject *entry = edit->list->pdata[i];

        respell_kind(entry);
        if (entry && is_start(entry) && !set_start(edit->map, entry, error))
            return FALSE;
        if (entry && !is_start(entry) && mw_json_member(entry, "id") &&
            !is_untouched(edit, entry) && !record(edit, entry, error))
            return FALSE;
    }
    /* After the others, whose ids they must not take. */
    for (guint i = 0; i < edit->list->len; i++) {
        JsonObject *entry = edit->list->pdata[i];

        if (entry && !is_start(entry) && !mw_json_member(entry, "id") &&
            !record_with_new_id(edit, entry, floor, error)) {
            g_autoptr(JsonNode) node = mw_json_take_object(json_object_ref(entry));
            g_autofree char *excerpt = mw_json_excerpt(node);

            return mw_fail_in(error, "%s: ", excerpt);
        }
    }
    return mw_map_check_features(edit->map, error) && record_found_rooms(edit, error);
}

static void
set_texts(MwMap *map, JsonObject *params)
{
    const char *title = mw_json_peek_string(params, "title");
    const char *story = mw_json_peek_string(params, "story");

    /* A map without a title was shown with its name. */
    if (title && (map->title || !g_str_equal(title, map->name)))
        mw_set_string(&map->title, *title ? title : NULL);
    if (story)
        mw_set_string(&map->story, *story ? story : NULL);
}

gboolean
features_edit(MwMap *map, JsonObject *params, JsonObject *result, GError **error)
{
    JsonArray *given = mw_json_peek_array(params, "features");
    JsonArray *set = mw_json_peek_array(params, "set");

    /* One of them may be the start. */
    if (MAX(mw_json_length(given), mw_json_length(set)) > MW_MAX_FEATURES + 1)
        return mw_fail(error, MW_ERROR_LIMIT, "there are more than %d features", MW_MAX_FEATURES);

    g_autoptr(GPtrArray) effective = mw_map_effective_features(map, error);
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) inferred = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(free_entry);
    Edit edit = {map, shown, inferred, .list = list, .ids = mw_json_add_array(result, "ids")};

    if (!effective)
        return FALSE;
    for (guint i = 0; i < effective->len; i++) {
        JsonObject *feature = effective->pdata[i];

        g_hash_table_insert(shown, (gpointer)mw_feature_id(feature), feature);
        if (i >= map->features->len)
            g_hash_table_add(inferred, (gpointer)mw_feature_id(feature));
        edit.rooms += mw_feature_kind(feature) == MW_FEATURE_ROOM;
        if (!given)
            g_ptr_array_add(list, mw_json_clone(feature));
    }
    for (guint i = 0; i < mw_json_length(given); i++)
        g_ptr_array_add(list, mw_json_clone(json_array_get_object_element(given, i)));
    set_texts(map, params);
    return apply_changes(&edit, set, mw_json_peek_array(params, "remove"), error) &&
           record_all(&edit, error);
}
