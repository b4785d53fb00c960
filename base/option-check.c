#include "json-fault.h"

#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/option.h>
#include <mapwright/text.h>

#include <string.h>

static JsonNode *check_value(const MwOption *option, const char *place, JsonNode *value,
                             const MwOptionRules *rules, GError **error);

const MwOption *
mw_options_find(const MwOption *table, const char *name)
{
    for (; table && table->name; table++)
        if (*table->name == *name && g_str_equal(table->name, name))
            return table;
    return NULL;
}

static JsonNode *
reject(const char *place, JsonNode *value, const char *expected, GError **error)
{
    mw_json_set_mismatch(error, place, value, expected);
    if (error)
        (*error)->code = MW_ERROR_INVALID_PARAMS;
    return NULL;
}

static JsonNode *
check_number(const MwOption *option, const char *place, JsonNode *value, GError **error)
{
    gboolean whole = option->type == MW_OPTION_INT;
    gint64 integer = 0;
    double number;

    if (!mw_json_to_number(value, &number) || (whole && !mw_json_to_int(value, &integer)))
        return reject(place, value, whole ? "a whole number" : "a number", error);
    if (option->min < option->max && (number < option->min || number > option->max)) {
        g_autofree char *range = g_strdup_printf("%.16g to %.16g", option->min, option->max);

        return reject(place, value, range, error);
    }
    return whole ? mw_json_int(integer) : json_node_init_double(json_node_alloc(), number);
}

static JsonNode *
check_string(const MwOption *option, const char *place, JsonNode *value, const char *folder,
             GError **error)
{
    const char *given = mw_json_to_string(value);
    g_autofree char *written = given ? NULL : mw_json_text(value);
    const char *text = given ? given : written;

    if (!JSON_NODE_HOLDS_VALUE(value))
        return reject(place, value, "text", error);
    if (option->choices && !g_strv_contains(option->choices, text)) {
        g_autofree char *choices = g_strjoinv(", ", (char **)option->choices);
        g_autofree char *expected = g_strconcat("one of ", choices, NULL);

        return reject(place, value, expected, error);
    }
    if (option->type == MW_OPTION_PATH && folder && !g_path_is_absolute(text)) {
        g_autofree char *path = g_build_filename(folder, g_str_equal(text, ".") ? "" : text, NULL);

        return mw_json_string(path);
    }
    return mw_json_string(text);
}

/* A list may be typed as "a,b,c". */
static JsonArray *
split_list(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, ",", -1);
    JsonArray *list = json_array_new();

    for (guint i = 0; words[i]; i++)
        json_array_add_string_element(list, g_strstrip(words[i]));
    return list;
}

/* A command line passes on as text what may be JSON with a slip in it, such as [a,b]. */
static gboolean
check_typed_json(const char *place, const char *text, char bracket, GError **error)
{
    g_autoptr(GError) fault =
        text && *text == bracket ? json_find_fault(text, strlen(text), FALSE) : NULL;

    return !fault || mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s: %s", place, fault->message);
}

/* An item's place is spelt out only if something is to be said of it, which for a plain value is
 * only a fault. */
static JsonNode *
check_item(const MwOption *option, const char *place, guint index, JsonNode *value,
           const MwOptionRules *rules, GError **error)
{
    gboolean is_plain =
        option && option->type != MW_OPTION_LIST && option->type != MW_OPTION_OBJECT;
    JsonNode *item = is_plain ? check_value(option, place, value, rules, NULL) : NULL;

    if (item)
        return item;

    g_autofree char *inner = g_strdup_printf("%s[%u]", place, index);

    return check_value(option, inner, value, rules, error);
}

static JsonNode *
check_list(const MwOption *option, const char *place, JsonNode *value, const MwOptionRules *rules,
           GError **error)
{
    const char *text = mw_json_to_string(value);

    if (!text && !JSON_NODE_HOLDS_ARRAY(value))
        return reject(place, value, "a list", error);
    if (!check_typed_json(place, text, '[', error))
        return NULL;

    g_autoptr(JsonArray) given = text ? split_list(text) : json_node_dup_array(value);
    g_autoptr(JsonArray) checked = json_array_new();

    for (guint i = 0; i < json_array_get_length(given); i++) {
        JsonNode *item =
            check_item(option->items, place, i, json_array_get_element(given, i), rules, error);

        if (!item)
            return NULL;
        json_array_add_element(checked, item);
    }
    return mw_json_take_array(g_steal_pointer(&checked));
}

static gboolean
report_unknown(const MwOption *table, const char *place, const char *name,
               const MwOptionRules *rules, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (; table && table->name; table++)
        g_ptr_array_add(names, (gpointer)table->name);

    g_autofree char *hint = mw_text_suggest(name, names);

    if (!rules->warnings)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "unknown parameter \"%s\"%s", place, hint);
    g_ptr_array_add(rules->warnings,
                    g_strdup_printf("option \"%s\" is not known and was ignored%s", place, hint));
    return TRUE;
}

static char *
member_place(const char *place, const char *name)
{
    return place ? g_strconcat(place, ".", name, NULL) : g_strdup(name);
}

static gboolean
add_checked(JsonObject *checked, const char *name, const MwOption *option, const char *place,
            JsonNode *value, const MwOptionRules *rules, GError **error)
{
    JsonNode *node = check_value(option, place, value, rules, error);

    if (node)
        json_object_set_member(checked, name, node);
    return node != NULL;
}

static gboolean
add_defaults(JsonObject *checked, const MwOption *table, const char *place,
             const MwOptionRules *rules, GError **error)
{
    for (const MwOption *option = table; option && option->name; option++) {
        if ((!option->required && !option->fallback) ||
            json_object_has_member(checked, option->name))
            continue;

        g_autofree char *inner = member_place(place, option->name);
        g_autoptr(JsonNode) value = option->fallback ? mw_json_string(option->fallback) : NULL;

        if (option->required)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s is missing (%s)", inner,
                           option->help ? option->help : "required");
        if (value && !add_checked(checked, option->name, option, inner, value, rules, error))
            return FALSE;
    }
    return TRUE;
}

/* `closed` says that `shape->fields` names every member there may be. */
static JsonObject *
check_members(const MwOption *shape, gboolean closed, const char *place, JsonObject *values,
              const MwOptionRules *rules, GError **error)
{
    g_autoptr(JsonObject) checked = json_object_new();
    g_autoptr(GList) names = values ? json_object_get_members(values) : NULL;

    for (GList *name = names; name; name = name->next) {
        g_autofree char *inner = member_place(place, name->data);
        const MwOption *option = closed ? mw_options_find(shape->fields, name->data) : shape->items;
        JsonNode *value = mw_json_member(values, name->data);

        if (closed && !option) {
            if (!report_unknown(shape->fields, inner, name->data, rules, error))
                return NULL;
        } else if (value && !add_checked(checked, name->data, option, inner, value, rules, error)) {
            return NULL;
        }
    }
    if (!rules->partial && !add_defaults(checked, shape->fields, place, rules, error))
        return NULL;
    return g_steal_pointer(&checked);
}

static JsonNode *
check_shorthand(const MwOption *option, const char *place, const char *word,
                const MwOptionRules *rules, GError **error)
{
    g_autoptr(JsonObject) given = json_object_new();

    json_object_set_string_member(given, option->fields->name, word);

    JsonObject *object = check_members(option, TRUE, place, given, rules, error);

    return object ? mw_json_take_object(object) : NULL;
}

static JsonNode *
check_value(const MwOption *option, const char *place, JsonNode *value, const MwOptionRules *rules,
            GError **error)
{
    JsonObject *object;
    gboolean truth;

    switch (option ? option->type : MW_OPTION_ANY) {
    case MW_OPTION_BOOL:
        if (!mw_json_to_bool(value, &truth))
            return reject(place, value, "true or false", error);
        return mw_json_bool(truth);
    case MW_OPTION_INT:
    case MW_OPTION_NUMBER:
        return check_number(option, place, value, error);
    case MW_OPTION_STRING:
    case MW_OPTION_PATH:
        return check_string(option, place, value, rules->folder, error);
    case MW_OPTION_LIST:
        return check_list(option, place, value, rules, error);
    case MW_OPTION_OBJECT:
        if (!check_typed_json(place, mw_json_to_string(value), '{', error))
            return NULL;
        if (option->flags & MW_OPTION_SHORTHAND && mw_json_to_string(value))
            return check_shorthand(option, place, mw_json_to_string(value), rules, error);
        if (!JSON_NODE_HOLDS_OBJECT(value))
            return reject(place, value, "an object", error);
        object = check_members(option, option->fields != NULL, place, json_node_get_object(value),
                               rules, error);
        return object ? mw_json_take_object(object) : NULL;
    default:
        return json_node_copy(value);
    }
}

JsonObject *
mw_options_check(const MwOption *table, JsonObject *values, const MwOptionRules *rules,
                 GError **error)
{
    return check_members(&(MwOption){.fields = table}, TRUE, NULL, values, rules, error);
}
