/* The daemon's schemas, cut down to what a model needs and what every model's API takes: no unions,
 * no formats of our own, and items for each list. */
#include "mcp.h"

/* A bound this wide tells a model nothing. */
#define WIDE_BOUND 1000000

/* The server fills these in, or they serve programs alone. */
static const char *const plumbing[] = {"cwd", "files", "progress", "key", "color", NULL};

JsonObject *
schema_portable(JsonObject *schema)
{
    JsonObject *copy = mw_json_clone(schema);
    JsonObject *properties = mw_json_peek_object(schema, "properties");
    g_autoptr(GList) names = properties ? json_object_get_members(properties) : NULL;

    json_object_remove_member(copy, "format");
    if (mw_json_peek_number(copy, "minimum", 0) <= -WIDE_BOUND)
        json_object_remove_member(copy, "minimum");
    if (mw_json_peek_number(copy, "maximum", 0) >= WIDE_BOUND)
        json_object_remove_member(copy, "maximum");
    if (g_str_equal(text_of(schema, "type"), "array"))
        json_object_set_object_member(copy, "items",
                                      schema_portable(mw_json_peek_object(schema, "items")));
    if (mw_json_peek_object(schema, "additionalProperties"))
        json_object_set_object_member(
            copy, "additionalProperties",
            schema_portable(mw_json_peek_object(schema, "additionalProperties")));

    JsonObject *members = properties ? mw_json_add_object(copy, "properties") : NULL;

    for (const GList *name = names; name; name = name->next) {
        JsonObject *member = mw_json_peek_object(properties, name->data);

        if (!mw_json_peek_bool(member, "x-internal", FALSE))
            json_object_set_object_member(members, name->data, schema_portable(member));
    }
    return copy;
}

JsonObject *
schema_of_method(JsonObject *method)
{
    JsonObject *schema = mw_options_schema(NULL);
    JsonArray *params = mw_json_peek_array(method, "params");
    JsonArray *required = mw_json_add_array(schema, "required");

    for (guint i = 0; i < mw_json_length(params); i++) {
        JsonObject *param = json_array_get_object_element(params, i);
        const char *name = text_of(param, "name");

        if (g_strv_contains(plumbing, name))
            continue;
        json_object_set_object_member(mw_json_peek_object(schema, "properties"), name,
                                      schema_portable(mw_json_peek_object(param, "schema")));
        if (mw_json_peek_bool(param, "required", FALSE))
            json_array_add_string_element(required, name);
    }
    return schema;
}

static void
make_optional(JsonObject *schema, const char *name)
{
    JsonArray *required = mw_json_peek_array(schema, "required");

    for (guint i = mw_json_length(required); i-- > 0;)
        if (g_str_equal(json_array_get_string_element(required, i), name))
            json_array_remove_element(required, i);
}

static void
drop(JsonObject *schema, const char *name)
{
    json_object_remove_member(mw_json_peek_object(schema, "properties"), name);
    make_optional(schema, name);
}

/* Files are given by their paths alone. */
static void
simplify_files(JsonObject *schema, const Tool *tool)
{
    JsonObject *properties = mw_json_peek_object(schema, "properties");
    const MwOption input = {.help = "The path of a map, in any format"};
    const MwOption outputs = {
        .type = MW_OPTION_LIST,
        .help = "Files to write, by extension (.md is the key); a folder/ gets every map",
        .items = &(MwOption){0},
    };
    const MwOption picture = {
        .type = MW_OPTION_BOOL,
        .help = "Also return a picture, as is done anyway without outputs",
    };

    if (json_object_has_member(properties, "input"))
        json_object_set_object_member(properties, "input", mw_option_schema(&input));
    if (!json_object_has_member(properties, "outputs"))
        return;
    json_object_set_object_member(properties, "outputs", mw_option_schema(&outputs));
    if (!(tool->flags & TOOL_NEEDS_OUTPUTS))
        make_optional(schema, "outputs");
    if (tool->flags & TOOL_PICTURE)
        json_object_set_object_member(properties, "picture", mw_option_schema(&picture));
    if (tool->flags & TOOL_READS) {
        drop(schema, "outputs");
        drop(schema, "outputOptions");
        drop(schema, "depth");
        drop(schema, "force");
    }
    /* Every tool's schema counts against an assistant's context, and these two cover all maps. */
    if (!g_str_equal(tool->name, "generate") && !g_str_equal(tool->name, "convert")) {
        drop(schema, "hex");
        drop(schema, "hexSize");
        drop(schema, "hexTop");
    }
}

static void
add_plugin_options(JsonObject *schema, const Tool *tool, JsonObject *plugin)
{
    JsonObject *properties = mw_json_peek_object(schema, "properties");
    g_autoptr(JsonObject) options = schema_portable(mw_json_peek_object(plugin, "options"));
    JsonObject *members = mw_json_peek_object(options, "properties");
    JsonArray *required = mw_json_peek_array(options, "required");
    g_autoptr(GList) names = members ? json_object_get_members(members) : NULL;

    drop(schema, tool->role);
    if (!(tool->flags & TOOL_FLAT)) {
        json_object_set_object_member(properties, "options", g_steal_pointer(&options));
        return;
    }
    drop(schema, "options");
    drop(schema, "optionsFile");
    for (const GList *name = names; name; name = name->next)
        if (!json_object_has_member(properties, name->data))
            mw_json_copy_member(properties, members, name->data);
    for (guint i = 0; i < mw_json_length(required); i++)
        json_array_add_string_element(mw_json_peek_array(schema, "required"),
                                      json_array_get_string_element(required, i));
}

/* A plan's rooms and connections take much telling, and the plan tool has told it. */
static void
refer_to_plan(JsonObject *options, JsonObject *plan)
{
    JsonObject *own = mw_json_peek_object(options, "properties");
    JsonObject *shared = mw_json_peek_object(mw_json_peek_object(plan, "options"), "properties");
    g_autoptr(GList) names = own ? json_object_get_members(own) : NULL;

    for (const GList *name = names; name; name = name->next) {
        JsonObject *list = mw_json_peek_object(own, name->data);
        JsonObject *item = mw_json_peek_object(list, "items");

        if (!mw_json_member(item, "properties") || !mw_json_member(shared, name->data))
            continue;
        json_object_remove_member(item, "properties");
        json_object_remove_member(item, "required");
        json_object_set_string_member(item, "description", "As in the plan tool");
    }
}

static void
list_archetypes(const Request *request, JsonObject *archetype)
{
    JsonArray *plugins = mw_json_peek_array(request->plugins, "plugins");
    g_autoptr(GString) text = g_string_new(text_of(archetype, "description"));

    /* Not an enum, which would shut out a plugin that is added after the tools were listed. */
    for (guint i = 0; i < mw_json_length(plugins); i++) {
        JsonObject *plugin = json_array_get_object_element(plugins, i);

        if (g_str_equal(text_of(plugin, "kind"), "generator"))
            g_string_append_printf(text, "\n%s: %s", text_of(plugin, "id"),
                                   text_of(plugin, "summary"));
    }
    json_object_set_string_member(archetype, "description", text->str);
}

/* Adds an op's keys to those of all ops, and its signature to `text`. */
static void
merge_op(JsonObject *op, JsonObject *all, GString *text)
{
    g_autoptr(JsonObject) schema = schema_portable(mw_json_peek_object(op, "schema"));
    JsonObject *keys = mw_json_peek_object(schema, "properties");
    JsonArray *required = mw_json_peek_array(schema, "required");
    g_autoptr(GList) names = keys ? json_object_get_members(keys) : NULL;

    g_string_append_printf(text, "\n%s(", text_of(op, "name"));
    for (const GList *name = names; name; name = name->next) {
        JsonObject *key = mw_json_peek_object(keys, name->data);
        JsonObject *known = mw_json_peek_object(all, name->data);
        g_autoptr(GList) traits = known ? json_object_get_members(known) : NULL;
        gboolean needed = FALSE;

        for (guint i = 0; i < mw_json_length(required); i++)
            needed |= g_str_equal(json_array_get_string_element(required, i), name->data);
        g_string_append_printf(text, "%s%s%s", name->prev ? "," : "", (const char *)name->data,
                               needed ? "" : "?");
        if (!known)
            json_object_set_object_member(all, name->data, mw_json_clone(key));
        /* A key that several ops have keeps what holds for them all. */
        for (const GList *trait = traits; trait; trait = trait->next) {
            JsonNode *other = mw_json_member(key, trait->data);

            if (!other || !json_node_equal(other, mw_json_member(known, trait->data)))
                json_object_remove_member(known, trait->data);
        }
        if (known && g_str_equal(text_of(known, "type"), "array") &&
            !mw_json_member(known, "items"))
            mw_json_add_object(known, "items");
    }
    g_string_append_printf(text, "): %s", text_of(op, "summary"));
}

static void
describe_ops(const Request *request, JsonObject *list)
{
    JsonArray *ops = mw_json_peek_array(request->methods, "x-ops");
    JsonObject *item = mw_options_schema((const MwOption[]){{"op", .required = TRUE}, {0}});
    JsonObject *all = mw_json_peek_object(item, "properties");
    JsonArray *names = mw_json_add_array(mw_json_peek_object(all, "op"), "enum");
    g_autoptr(GString) text =
        g_string_new("Each has op and that op's keys; ? marks optional ones:");

    for (guint i = 0; i < mw_json_length(ops); i++) {
        JsonObject *op = json_array_get_object_element(ops, i);

        json_array_add_string_element(names, text_of(op, "name"));
        merge_op(op, all, text);
    }
    json_object_set_string_member(list, "description", text->str);
    json_object_set_object_member(list, "items", item);
}

/* One method both lists a node's features and plans an edit; each has a tool. */
static void
split_edit(JsonObject *schema, const Tool *tool)
{
    JsonObject *properties = mw_json_peek_object(schema, "properties");

    if (tool->flags & TOOL_APPLIES_EDIT) {
        mw_json_merge(properties,
                      mw_json_peek_object(mw_json_peek_object(properties, "edit"), "properties"));
        drop(schema, "kind");
        drop(schema, "text");
    }
    drop(schema, "edit");
}

JsonObject *
schema_of_tool(const Request *request, const Tool *tool)
{
    JsonObject *schema =
        schema_of_method(find_entry(request->methods, "methods", "name", tool->method));
    JsonObject *properties = mw_json_peek_object(schema, "properties");

    simplify_files(schema, tool);
    split_edit(schema, tool);
    if (tool->plugin)
        add_plugin_options(schema, tool,
                           find_entry(request->plugins, "plugins", "id", tool->plugin));
    if (g_strcmp0(tool->plugin, "extend") == 0)
        refer_to_plan(mw_json_peek_object(properties, "options"),
                      find_entry(request->plugins, "plugins", "id", "plan"));
    if (mw_json_member(properties, "archetype") && tool->flags & TOOL_PICTURE)
        list_archetypes(request, mw_json_peek_object(properties, "archetype"));
    if (mw_json_member(properties, "ops"))
        describe_ops(request, mw_json_peek_object(properties, "ops"));
    if (!mw_json_length(mw_json_peek_array(schema, "required")))
        json_object_remove_member(schema, "required");
    return schema;
}
