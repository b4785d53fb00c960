#include <mapwright/json.h>
#include <mapwright/option.h>

static const char *const schema_types[] = {
    [MW_OPTION_STRING] = "string", [MW_OPTION_BOOL] = "boolean", [MW_OPTION_INT] = "integer",
    [MW_OPTION_NUMBER] = "number", [MW_OPTION_PATH] = "string",  [MW_OPTION_LIST] = "array",
    [MW_OPTION_OBJECT] = "object", [MW_OPTION_ANY] = NULL,
};

static void
describe_default(JsonObject *schema, const MwOption *option)
{
    const MwOption table[] = {*option, {0}};
    g_autoptr(JsonObject) defaults = mw_options_check(table, NULL, &(MwOptionRules){0}, NULL);
    JsonNode *value = mw_json_member(defaults, option->name);

    if (value)
        json_object_set_member(schema, "default", json_node_copy(value));
}

static void
describe_fields(JsonObject *schema, const MwOption *table)
{
    JsonObject *properties = mw_json_add_object(schema, "properties");
    JsonArray *required = NULL;

    for (const MwOption *option = table; option && option->name; option++) {
        json_object_set_object_member(properties, option->name, mw_option_schema(option));
        if (option->required && !required)
            required = mw_json_add_array(schema, "required");
        if (option->required)
            json_array_add_string_element(required, option->name);
    }
}

JsonObject *
mw_option_schema(const MwOption *option)
{
    JsonObject *schema = json_object_new();

    if (option->type < MW_OPTION_ANY)
        json_object_set_string_member(schema, "type", schema_types[option->type]);
    if (option->type == MW_OPTION_PATH)
        json_object_set_string_member(schema, "format", "path");
    if (option->help)
        json_object_set_string_member(schema, "description", option->help);
    if (option->flags & MW_OPTION_INTERNAL)
        json_object_set_boolean_member(schema, "x-internal", TRUE);
    if (option->name && option->fallback)
        describe_default(schema, option);
    if (option->min < option->max) {
        json_object_set_double_member(schema, "minimum", option->min);
        json_object_set_double_member(schema, "maximum", option->max);
    }
    if (option->choices) {
        JsonArray *choices = mw_json_add_array(schema, "enum");

        for (guint i = 0; option->choices[i]; i++)
            json_array_add_string_element(choices, option->choices[i]);
    }
    if (option->fields)
        describe_fields(schema, option->fields);
    else if (option->items)
        json_object_set_object_member(
            schema, option->type == MW_OPTION_LIST ? "items" : "additionalProperties",
            mw_option_schema(option->items));
    return schema;
}

JsonObject *
mw_options_schema(const MwOption *table)
{
    JsonObject *schema = mw_option_schema(&(MwOption){.type = MW_OPTION_OBJECT});

    describe_fields(schema, table);
    return schema;
}
