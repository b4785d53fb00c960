#include "host.h"

#include <gmodule.h>
#include <string.h>

#define ID_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-"

const char *
mw_plugin_kind_name(MwPluginKind kind)
{
    static const char *const names[] = {"loader", "generator", "optimizer", "renderer"};

    return (guint)kind < G_N_ELEMENTS(names) ? names[kind] : NULL;
}

/* Returns what the plugin lacks for its kind, or NULL. */
static const char *
find_lack(const MwPlugin *plugin)
{
    switch (plugin->kind) {
    case MW_PLUGIN_LOADER:
        if (!plugin->read != !plugin->recognise || (!plugin->read && !plugin->write))
            return "recognise and read functions, or a write function";
        return NULL;
    case MW_PLUGIN_GENERATOR:
        return plugin->generate ? NULL : "a generate function";
    case MW_PLUGIN_OPTIMIZER:
        return plugin->optimize ? NULL : "an optimize function";
    case MW_PLUGIN_RENDERER:
        return plugin->render ? NULL : "a render function";
    default:
        return "a known kind";
    }
}

static gboolean
check_plugin(const MwPlugin *plugin, GError **error)
{
    if (!plugin->id || !*plugin->id || plugin->id[strspn(plugin->id, ID_CHARACTERS)])
        return mw_fail(error, MW_ERROR_PLUGIN_REJECTED,
                       "a plugin's id must be lower-case letters, digits and hyphens");
    if (find_lack(plugin))
        return mw_fail(error, MW_ERROR_PLUGIN_REJECTED, "plugin \"%s\" needs %s", plugin->id,
                       find_lack(plugin));
    return TRUE;
}

const MwModule *
mw_module_open(const char *path, GError **error)
{
    GModule *service = g_module_open(path, G_MODULE_BIND_LOCAL);
    const MwModule *module;

    if (!service) {
        const char *cause = g_module_error();

        /* The path is that of a private copy, and would tell the user nothing. */
        if (g_str_has_prefix(cause, path))
            cause += strlen(path) + strspn(cause + strlen(path), ": ");
        return mw_fail_null(error, MW_ERROR_PLUGIN_REJECTED, "it cannot be loaded: %s", cause);
    }
    g_module_make_resident(service);
    if (!g_module_symbol(service, MW_MODULE_SYMBOL, (gpointer *)&module))
        return mw_fail_null(error, MW_ERROR_PLUGIN_REJECTED,
                            "it is not a plugin: it does not export " MW_MODULE_SYMBOL);
    if (module->abi_version != MW_ABI_VERSION)
        return mw_fail_null(error, MW_ERROR_PLUGIN_REJECTED,
                            "it is built for plugin ABI %d, and this daemon has ABI %d",
                            module->abi_version, MW_ABI_VERSION);
    if (!module->plugins || !module->plugins[0])
        return mw_fail_null(error, MW_ERROR_PLUGIN_REJECTED, "it holds no plugin");
    for (guint i = 0; module->plugins[i]; i++)
        if (!check_plugin(module->plugins[i], error))
            return NULL;
    return module;
}

JsonObject *
mw_plugin_describe(const MwPlugin *plugin)
{
    JsonObject *description = json_object_new();

    json_object_set_string_member(description, "id", plugin->id);
    json_object_set_string_member(description, "kind", mw_plugin_kind_name(plugin->kind));
    json_object_set_int_member(description, "version", plugin->version);
    json_object_set_string_member(description, "summary", plugin->summary ? plugin->summary : "");
    if (plugin->kind == MW_PLUGIN_LOADER || plugin->kind == MW_PLUGIN_RENDERER) {
        JsonArray *extensions = mw_json_add_array(description, "extensions");
        gboolean renders = plugin->kind == MW_PLUGIN_RENDERER;

        for (guint i = 0; plugin->extensions && plugin->extensions[i]; i++)
            json_array_add_string_element(extensions, plugin->extensions[i]);
        json_object_set_boolean_member(description, "reads", !renders && plugin->read);
        json_object_set_boolean_member(description, "writes", renders || plugin->write);
        json_object_set_boolean_member(description, "renders", renders);
        json_object_set_boolean_member(description, "binds",
                                       (plugin->flags & MW_PLUGIN_BINDS_MAPS) != 0);
    }
    json_object_set_object_member(description, "options", mw_options_schema(plugin->options));
    return description;
}
