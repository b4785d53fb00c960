/* The method table as an OpenRPC document. */
#include "server.h"

static void
describe_method(JsonObject *entry, const Method *method)
{
    json_object_set_string_member(entry, "name", method->name);
    json_object_set_string_member(entry, "summary", method->summary);
    json_object_set_string_member(entry, "paramStructure", "by-name");

    JsonArray *params = mw_json_add_array(entry, "params");

    for (const MwOption *option = method->params; option && option->name; option++) {
        JsonObject *param = mw_json_push_object(params);

        json_object_set_string_member(param, "name", option->name);
        json_object_set_boolean_member(param, "required", option->required);
        json_object_set_object_member(param, "schema", mw_option_schema(option));
    }
    if (!method->handle)
        return;

    JsonObject *result = mw_json_add_object(entry, "result");

    json_object_set_string_member(result, "name", "result");
    json_object_set_object_member(result, "schema", mw_options_schema(method->result));
    json_object_set_string_member(entry, "x-role", role_names[method->role - ROLE_SPECTATOR]);
    if (method->local)
        json_object_set_boolean_member(entry, "x-local", TRUE);
}

static void
describe_all(JsonArray *list, const Method *table)
{
    for (const Method *method = table; method && method->name; method++)
        describe_method(mw_json_push_object(list), method);
}

static void
describe_ops(JsonArray *list)
{
    for (const MwOp *op = mw_ops; op->name; op++) {
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "name", op->name);
        json_object_set_string_member(entry, "summary", op->summary);
        json_object_set_object_member(entry, "schema", mw_options_schema(op->params));
    }
}

void
handle_discover(Request *request)
{
    JsonObject *document = json_object_new();

    json_object_set_string_member(document, "openrpc", "1.3.2");

    JsonObject *info = mw_json_add_object(document, "info");

    json_object_set_string_member(info, "title", "Mapwright");
    json_object_set_string_member(info, "version", MW_VERSION);

    JsonArray *calls = mw_json_add_array(document, "methods");
    JsonArray *notices = mw_json_add_array(document, "x-notifications");

    for (const MethodTable *table = request->client->server->tables; table->methods; table++) {
        describe_all(calls, table->methods);
        describe_all(notices, table->notifications);
    }
    describe_ops(mw_json_add_array(document, "x-ops"));
    request_succeed(request, document);
}
