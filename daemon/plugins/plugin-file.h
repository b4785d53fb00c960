/* Private copies of plugin files, and the sets of them that workers run. */
#pragma once

#include <mapwright/json.h>

/* A sealed copy in memory, so that nothing done to the original can touch running code. */
typedef struct {
    char *path;
    int fd;
    /* What a probe found in it; NULL before. */
    JsonArray *plugins;
} PluginFile;

/* Returns a new copy, or NULL if the file cannot be read or is not a whole shared object. */
PluginFile *plugin_file_copy(const char *path, GError **error);
PluginFile *plugin_file_ref(PluginFile *file);
void plugin_file_unref(PluginFile *file);

/* Never changes once a worker has it. */
typedef struct {
    /* Of PluginFile. */
    GPtrArray *files;
    /* The descriptions of the plugins in service, each with the `module` that a worker loads. */
    JsonArray *plugins;
} PluginSet;

PluginSet *plugin_set_new(void);
PluginSet *plugin_set_ref(PluginSet *set);
void plugin_set_unref(PluginSet *set);

/* Adds the file unless it is there. Returns a new path under which a worker finds it. */
char *plugin_set_add_file(PluginSet *set, PluginFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PluginFile, plugin_file_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PluginSet, plugin_set_unref)
