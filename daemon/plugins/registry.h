/* Which plugins are in service. It follows the plugin folders, and probes each file before use. */
#pragma once

#include "pool.h"

typedef struct Registry Registry;

typedef void (*RegistryFunc)(gpointer user);

/* `folders` end in NULL and fall in priority; the last holds the bundled plugins. Each new set of
 * plugins is kept warm in `pool`. */
Registry *registry_new(const char *const *folders, Pool *pool, int megabytes);

/* Ends watching and probing. Once the registry is quiet it may be freed. */
void registry_stop(Registry *registry);
gboolean registry_is_quiet(const Registry *registry);
void registry_free(Registry *registry);

/* Calls `func`, perhaps at once, when what the folders hold now is in service. Unless `insist`, it
 * gives up on a file whose probe is slow. registry_forget() drops the call, and says if it waited.
 */
void registry_settle(Registry *registry, gboolean insist, RegistryFunc func, gpointer user);
gboolean registry_forget(Registry *registry, gpointer user);

/* Returns the set in service, which the registry owns. */
PluginSet *registry_current(const Registry *registry);

/* Starts to load the file at an absolute path, ahead of the folders. Once settled,
 * registry_loaded() returns a new array of its plugins' descriptions, or NULL with the reason. */
void registry_load(Registry *registry, const char *path);
JsonArray *registry_loaded(Registry *registry, const char *path, GError **error);

/* Takes a plugin out of service until its file changes or is loaded again. */
gboolean registry_unload(Registry *registry, const char *id, GError **error);

/* Adds `plugins` and `problems` to a result. */
void registry_describe(const Registry *registry, JsonObject *result);
