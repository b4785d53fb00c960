/* Finding plugins. */
#include "host.h"

static _Thread_local const char *plugin_of_thread;

static gboolean
claims(JsonObject *description, const char *extension)
{
    JsonArray *extensions = mw_json_peek_array(description, "extensions");

    for (guint i = 0; i < mw_json_length(extensions); i++)
        if (g_ascii_strcasecmp(json_array_get_string_element(extensions, i), extension) == 0)
            return TRUE;
    return FALSE;
}

GPtrArray *
mw_host_select(const MwHost *host, const char *ability, const char *extension)
{
    GPtrArray *selected = g_ptr_array_new();

    for (guint i = 0; i < mw_json_length(host->plugins); i++) {
        JsonObject *description = json_array_get_object_element(host->plugins, i);

        if (mw_json_peek_bool(description, ability, FALSE) &&
            (!extension || claims(description, extension)))
            g_ptr_array_add(selected, description);
    }
    return selected;
}

char *
mw_host_name_all(const MwHost *host, const char *ability)
{
    g_autoptr(GPtrArray) selected = mw_host_select(host, ability, NULL);
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < selected->len; i++) {
        JsonArray *extensions = mw_json_peek_array(selected->pdata[i], "extensions");
        guint count = mw_json_length(extensions);

        g_string_append_printf(out, "%s%s", i ? ", " : "",
                               mw_json_peek_string(selected->pdata[i], "id"));
        for (guint j = 0; j < count; j++)
            g_string_append_printf(out, " %s.%s%s", j ? "" : "(",
                                   json_array_get_string_element(extensions, j),
                                   j + 1 < count ? "" : ")");
    }
    return g_string_free(out, FALSE);
}

const MwPlugin *
mw_context_open(MwRequestContext *context, JsonObject *description, GError **error)
{
    const char *id = mw_json_peek_string(description, "id");
    /* Loading runs the file's constructors. */
    const char *caller = mw_context_enter(context, id);
    const MwModule *module = mw_module_open(mw_json_peek_string(description, "module"), error);

    mw_context_enter(context, caller);
    if (!module) {
        g_prefix_error(error, "plugin \"%s\": ", id);
        return NULL;
    }
    for (guint i = 0; module->plugins[i]; i++)
        if (g_str_equal(module->plugins[i]->id, id))
            return module->plugins[i];
    return mw_fail_null(error, MW_ERROR_PLUGIN_REJECTED, "plugin \"%s\" is not in its file", id);
}

const MwPlugin *
mw_context_find(MwRequestContext *context, MwPluginKind kind, const char *id, GError **error)
{
    const char *kind_name = mw_plugin_kind_name(kind);
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (guint i = 0; i < mw_json_length(context->host->plugins); i++) {
        JsonObject *description = json_array_get_object_element(context->host->plugins, i);
        const char *each = mw_json_peek_string(description, "id");

        if (!g_str_equal(mw_json_peek_string(description, "kind"), kind_name))
            continue;
        if (g_str_equal(each, id))
            return mw_context_open(context, description, error);
        g_ptr_array_add(others, (gpointer)each);
    }

    g_autofree char *hint = mw_text_suggest(id, others);
    g_autofree char *known = mw_text_join(others);

    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "there is no %s \"%s\"%s; loaded are: %s",
                        kind == MW_PLUGIN_GENERATOR ? "archetype" : kind_name, id, hint,
                        others->len ? known : "none");
}

const char *
mw_context_enter(MwRequestContext *context, const char *id)
{
    g_autoptr(JsonObject) details = json_object_new();
    const char *before = context->running;

    context->running = plugin_of_thread = id;
    json_object_set_string_member(details, "id", id);
    context->host->notify("plugin", details, context->host->user);
    return before;
}

const char *
mw_plugin_of_thread(void)
{
    return plugin_of_thread;
}
