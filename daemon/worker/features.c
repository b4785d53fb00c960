/* map.features, map.annotate and node.features. */
#include "features.h"

static gboolean
is_wanted(JsonObject *params, const char *kind)
{
    return !mw_json_member(params, "kind") ||
           g_str_equal(mw_json_peek_string(params, "kind"), kind);
}

static gboolean
list_features(MwRequestContext *context, const MwMap *map, JsonObject *params, JsonObject *result,
              GError **error)
{
    json_object_set_string_member(result, "title", map->title ? map->title : map->name);
    json_object_set_string_member(result, "story", map->story ? map->story : "");
    if (mw_json_peek_bool(params, "text", FALSE)) {
        g_autoptr(MwRoomKey) key = mw_room_key_new(map, error);

        if (key)
            features_write_key(key, context->summary);
        return key != NULL;
    }

    g_autoptr(GPtrArray) features = mw_map_effective_features(map, error);
    JsonArray *list = mw_json_add_array(result, "features");

    if (!features)
        return FALSE;
    for (guint i = 0; i < features->len; i++)
        if (is_wanted(params, mw_json_peek_string(features->pdata[i], "kind")))
            json_array_add_object_element(list, json_object_ref(features->pdata[i]));
    if (map->has_start && is_wanted(params, "start")) {
        JsonObject *start = mw_json_push_object(list);

        json_object_set_string_member(start, "kind", "start");
        mw_json_set_point(start, map->start);
    }
    return TRUE;
}

gboolean
features_of_input(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    g_auto(Input) input = {0};

    return input_load(&input, context, params, error) &&
           (list_features(context, input.map, params, result, error) ||
            mw_fail_in(error, "%s: ", map_name(params)));
}

static void
warn_of_drawings(MwRequestContext *context, JsonArray *files)
{
    for (guint i = 0; i < mw_json_length(files); i++) {
        const char *format = mw_json_peek_string(json_array_get_object_element(files, i), "format");

        if (format && !mw_context_find(context, MW_PLUGIN_LOADER, format, NULL))
            mw_context_warn(context,
                            "the %s format only draws the map, and keeps no features; write a "
                            ".gemap, .tmx or .tmj",
                            format);
    }
}

gboolean
features_annotate(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    MwOutputs outputs = outputs_of(params);
    g_auto(Input) input = {0};

    /* The tilesets stay in the files that they are in. */
    outputs.cells_only = TRUE;
    if (!mw_context_check_outputs(context, &outputs, error) ||
        !input_load(&input, context, params, error) ||
        !features_edit(input.map, params, result, error) ||
        !input_aim(&input, &outputs, TRUE, error) ||
        !write_outputs(context, &outputs, result, error))
        return FALSE;
    warn_of_drawings(context, mw_json_peek_array(result, "files"));
    return TRUE;
}

static JsonObject *
add_op(JsonArray *ops, const char *name, JsonObject *params)
{
    JsonObject *op = mw_json_push_object(ops);

    json_object_set_string_member(op, "op", name);
    mw_json_copy_member(op, params, "node");
    return op;
}

/* Sets in `op` each member of `after` that differs from `before`, and null for those it lacks. */
static void
set_differences(JsonObject *op, JsonObject *before, JsonObject *after)
{
    g_autoptr(GList) had = before ? json_object_get_members(before) : NULL;
    g_autoptr(GList) has = json_object_get_members(after);

    for (const GList *name = had; name; name = name->next)
        if (!mw_json_member(after, name->data))
            json_object_set_null_member(op, name->data);
    for (const GList *name = has; name; name = name->next)
        if (!mw_json_member(before, name->data) ||
            !json_node_equal(mw_json_member(before, name->data), mw_json_member(after, name->data)))
            mw_json_copy_member(op, after, name->data);
}

/* Returns a new object with those fields of node.update that an edit may change. */
static JsonObject *
describe_node(const MwMap *map)
{
    JsonObject *fields = json_object_new();

    if (map->story)
        json_object_set_string_member(fields, "story", map->story);
    if (map->has_start)
        mw_json_set_point(mw_json_add_object(fields, "start"), map->start);
    return fields;
}

/* Edits a copy of the node, and lists the ops that would do the same to the campaign. */
static gboolean
plan_edit(MwMap *map, JsonObject *params, JsonObject *result, GError **error)
{
    g_autoptr(JsonArray) before = mw_map_write_features(map);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(JsonObject) old_node = describe_node(map);
    g_autofree char *old_title = g_strdup(map->title);
    JsonArray *ops = mw_json_add_array(result, "ops");

    if (!features_edit(map, mw_json_peek_object(params, "edit"), result, error))
        return FALSE;

    g_autoptr(JsonObject) new_node = describe_node(map);

    if (map->title && g_strcmp0(map->title, old_title) != 0)
        json_object_set_string_member(add_op(ops, "node.rename", params), "name", map->title);
    if (!json_object_equal(old_node, new_node))
        set_differences(add_op(ops, "node.update", params), old_node, new_node);
    for (guint i = 0; i < mw_json_length(before); i++) {
        JsonObject *feature = json_array_get_object_element(before, i);

        g_hash_table_insert(by_id, (gpointer)mw_feature_id(feature), feature);
        if (!mw_map_find_feature(map, mw_feature_id(feature)))
            mw_json_copy_member(add_op(ops, "feature.remove", params), feature, "id");
    }
    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *feature = map->features->pdata[i];
        JsonObject *old = g_hash_table_lookup(by_id, mw_feature_id(feature));

        if (old && json_object_equal(old, feature))
            continue;

        JsonObject *op = add_op(ops, "feature.set", params);

        mw_json_copy_member(op, feature, "id");
        set_differences(op, old, feature);
    }
    return TRUE;
}

gboolean
features_of_node(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    g_autoptr(MwBundle) bundle = nodes_unpack(context, params, result, error);

    if (!bundle)
        return FALSE;
    if (mw_json_member(params, "edit"))
        return plan_edit(context->maps->pdata[0], params, result, error);
    return list_features(context, context->maps->pdata[0], params, result, error);
}
