#include "registry.h"
#include "daemon/system/log.h"
#include "folders.h"

#include <mapwright/error.h>

#define PROBE_SECONDS 10
/* How long requests wait for a probe before they go on with the plugins in service. */
#define PATIENCE_MILLISECONDS 2000

/* A path that plugins come from. */
typedef struct {
    Registry *registry;
    char *path;
    /* Its place among the folders; -1 if it was loaded by request. */
    int folder;
    gboolean seen;
    FileStamp stamp;
    /* The last copy that passed its probe, and the one being probed; or NULL. */
    PluginFile *serving, *candidate;
    Job *probe;
    /* What is wrong with the file as it is now, or NULL. */
    char *problem;
    /* Ids taken out of service. */
    GHashTable *unloaded;
} Source;

typedef struct {
    RegistryFunc func;
    gpointer user;
    gboolean insist;
} Waiter;

struct Registry {
    Folders *folders;
    int bundled;
    Pool *pool, *probes;
    /* Of Source, by falling priority. */
    GList *sources;
    PluginSet *current;
    gboolean changed;
    GList *waiters;
    /* Runs from the start of the latest probe. */
    guint patience;
};

static void
cancel_probe(Source *source)
{
    g_autoptr(GError) reason = g_error_new(MW_ERROR, MW_ERROR_CANCELLED, "superseded");

    g_clear_pointer(&source->candidate, plugin_file_unref);
    if (source->probe)
        pool_cancel(source->registry->probes, g_steal_pointer(&source->probe), reason);
}

static void
source_clear(gpointer data)
{
    Source *source = data;

    g_free(source->path);
    g_free(source->problem);
    g_clear_pointer(&source->serving, plugin_file_unref);
    g_hash_table_unref(source->unloaded);
}

static void
remove_source(Registry *registry, Source *source)
{
    registry->sources = g_list_remove(registry->sources, source);
    registry->changed |= source->serving != NULL;
    cancel_probe(source);
    g_rc_box_release_full(source, source_clear);
}

static int
compare_priority(gconstpointer a, gconstpointer b)
{
    const Source *p = a;
    const Source *q = b;

    /* Among requested files the newest, which is inserted first, leads. */
    if (p->folder != q->folder || p->folder < 0)
        return p->folder - q->folder;
    return g_strcmp0(p->path, q->path);
}

static Source *
find_source(const Registry *registry, const char *path)
{
    for (GList *each = registry->sources; each; each = each->next)
        if (g_str_equal(((Source *)each->data)->path, path))
            return each->data;
    return NULL;
}

static Source *
add_source(Registry *registry, const char *path, int folder)
{
    Source *source = g_rc_box_new0(Source);

    source->registry = registry;
    source->path = g_strdup(path);
    source->folder = folder;
    source->unloaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    registry->sources = g_list_insert_sorted(registry->sources, source, compare_priority);
    return source;
}

static JsonObject *
find_in_service(const PluginSet *set, const char *id)
{
    for (guint i = 0; i < json_array_get_length(set->plugins); i++) {
        JsonObject *plugin = json_array_get_object_element(set->plugins, i);

        if (g_strcmp0(mw_json_peek_string(plugin, "id"), id) == 0)
            return plugin;
    }
    return NULL;
}

static void
put_in_service(PluginSet *set, const Source *source)
{
    for (guint i = 0; i < json_array_get_length(source->serving->plugins); i++) {
        JsonObject *found = json_array_get_object_element(source->serving->plugins, i);
        const char *id = mw_json_peek_string(found, "id");

        if (g_hash_table_contains(source->unloaded, id) || find_in_service(set, id))
            continue;

        g_autofree char *module = plugin_set_add_file(set, source->serving);
        JsonObject *plugin = mw_json_push_object(set->plugins);

        mw_json_merge(plugin, found);
        json_object_set_string_member(plugin, "path", source->path);
        json_object_set_boolean_member(plugin, "bundled",
                                       source->folder == source->registry->bundled);
        json_object_set_string_member(plugin, "module", module);
    }
}

static void
publish(Registry *registry)
{
    plugin_set_unref(registry->current);
    registry->current = plugin_set_new();
    registry->changed = FALSE;
    for (GList *each = registry->sources; each; each = each->next)
        if (((Source *)each->data)->serving)
            put_in_service(registry->current, each->data);
    pool_keep_warm(registry->pool, registry->current);
}

/* Puts changes in service and wakes whoever waits, as far as the probes under way allow. */
static void
advance(Registry *registry)
{
    gboolean probing = FALSE;

    for (GList *each = registry->sources; each; each = each->next) {
        const Source *source = each->data;

        /* There is nothing to go on with until the bundled plugins are there. */
        if (source->probe && source->folder == registry->bundled && !source->serving)
            return;
        probing = probing || source->probe;
    }
    if (probing && registry->patience)
        return;
    g_clear_handle_id(&registry->patience, g_source_remove);
    if (registry->changed)
        publish(registry);
    for (GList *each = registry->waiters; each;) {
        Waiter waiter = *(Waiter *)each->data;

        if (probing && waiter.insist) {
            each = each->next;
            continue;
        }
        g_free(each->data);
        registry->waiters = g_list_delete_link(registry->waiters, each);
        waiter.func(waiter.user);
        each = registry->waiters;
    }
}

static gboolean
on_patience_over(gpointer user)
{
    ((Registry *)user)->patience = 0;
    advance(user);
    return G_SOURCE_REMOVE;
}

static void
reject(Source *source, const char *cause)
{
    g_free(source->problem);
    source->problem =
        g_strdup_printf("%s: %s%s", source->path, cause,
                        source->serving ? "; its previous version stays in service" : "");
    log_line(LOG_WARNING, "%s", source->problem);
}

typedef struct {
    Source *source;
    PluginFile *file;
} Probe;

static void
conclude_probe(Source *source, JsonObject *result, const GError *error)
{
    g_autoptr(PluginFile) file = g_steal_pointer(&source->candidate);
    JsonArray *plugins = mw_json_peek_array(result, "plugins");

    source->probe = NULL;
    if (!plugins) {
        g_autofree char *cause =
            error && error->code == MW_ERROR_PLUGIN_REJECTED
                ? g_strdup(error->message)
                : g_strconcat("while loading it, ", error ? error->message : "", NULL);

        reject(source, cause);
        return;
    }
    if (source->folder != source->registry->bundled || source->serving)
        log_line(LOG_INFO, "loaded %s", source->path);
    file->plugins = json_array_ref(plugins);
    g_clear_pointer(&source->serving, plugin_file_unref);
    source->serving = g_steal_pointer(&file);
    g_clear_pointer(&source->problem, g_free);
    g_hash_table_remove_all(source->unloaded);
    source->registry->changed = TRUE;
}

static void
on_probed(JsonObject *result, const GError *error, const char *plugin G_GNUC_UNUSED, gpointer user)
{
    g_autofree Probe *probe = user;

    if (probe->source->candidate == probe->file) {
        conclude_probe(probe->source, result, error);
        advance(probe->source->registry);
    }
    plugin_file_unref(probe->file);
    g_rc_box_release_full(probe->source, source_clear);
}

/* The files of one `batch` share a worker, for as long as it survives them. */
static void
start_probe(Source *source, PluginSet *batch)
{
    static const JobEvents events = {.on_done = on_probed};
    Registry *registry = source->registry;
    g_autoptr(GError) error = NULL;

    cancel_probe(source);
    source->candidate = plugin_file_copy(source->path, &error);
    if (!source->candidate) {
        reject(source, error->message);
        return;
    }

    g_autofree char *module = plugin_set_add_file(batch, source->candidate);
    g_autoptr(JsonObject) params = json_object_new();
    Probe *probe = g_new(Probe, 1);

    *probe = (Probe){g_rc_box_acquire(source), plugin_file_ref(source->candidate)};
    json_object_set_string_member(params, "module", module);
    source->probe = pool_submit(registry->probes, batch, batch, "probe", params, &events, probe);
    g_clear_handle_id(&registry->patience, g_source_remove);
    registry->patience = g_timeout_add(PATIENCE_MILLISECONDS, on_patience_over, registry);
}

static void
rescan(gpointer user)
{
    Registry *registry = user;
    g_autoptr(GArray) files = folders_list(registry->folders);
    g_autoptr(PluginSet) batch = plugin_set_new();

    for (GList *each = registry->sources; each; each = each->next)
        ((Source *)each->data)->seen = ((Source *)each->data)->folder < 0;
    /* The bundled plugins first, so that no other file can hold them up. */
    for (guint i = files->len; i-- > 0;) {
        const FolderFile *file = &g_array_index(files, FolderFile, i);
        Source *source = find_source(registry, file->path);

        if (!source)
            source = add_source(registry, file->path, file->folder);
        source->seen = TRUE;
        if (file_stamp_equal(&source->stamp, &file->stamp))
            continue;
        source->stamp = file->stamp;
        start_probe(source, batch);
    }
    for (GList *each = registry->sources; each;) {
        Source *source = each->data;

        each = each->next;
        if (!source->seen) {
            log_line(LOG_INFO, "%s is gone", source->path);
            remove_source(registry, source);
        }
    }
    advance(registry);
}

Registry *
registry_new(const char *const *folders, Pool *pool, int megabytes)
{
    Registry *registry = g_new0(Registry, 1);

    registry->folders = folders_new(folders, rescan, registry);
    registry->bundled = (int)g_strv_length((char **)folders) - 1;
    registry->pool = pool;
    registry->probes = pool_new((PoolLimits){3, PROBE_SECONDS, megabytes});
    registry->current = plugin_set_new();
    rescan(registry);
    return registry;
}

void
registry_stop(Registry *registry)
{
    g_clear_pointer(&registry->folders, folders_free);
    g_clear_handle_id(&registry->patience, g_source_remove);
    while (registry->sources)
        remove_source(registry, registry->sources->data);
}

gboolean
registry_is_quiet(const Registry *registry)
{
    return pool_is_quiet(registry->probes);
}

void
registry_free(Registry *registry)
{
    pool_free(registry->probes);
    plugin_set_unref(registry->current);
    g_list_free_full(registry->waiters, g_free);
    g_free(registry);
}

void
registry_settle(Registry *registry, gboolean insist, RegistryFunc func, gpointer user)
{
    Waiter *waiter = g_new(Waiter, 1);

    *waiter = (Waiter){func, user, insist};
    registry->waiters = g_list_append(registry->waiters, waiter);
    /* Not left to the watch, whose news may come later than a request sent right after a `cp`. */
    rescan(registry);
}

gboolean
registry_forget(Registry *registry, gpointer user)
{
    for (GList *each = registry->waiters; each; each = each->next) {
        if (((Waiter *)each->data)->user != user)
            continue;
        g_free(each->data);
        registry->waiters = g_list_delete_link(registry->waiters, each);
        return TRUE;
    }
    return FALSE;
}

PluginSet *
registry_current(const Registry *registry)
{
    return registry->current;
}

void
registry_load(Registry *registry, const char *path)
{
    g_autoptr(PluginSet) batch = plugin_set_new();

    /* So that a file in one of the folders is known as theirs. */
    rescan(registry);

    Source *source = find_source(registry, path);

    if (source && source->folder < 0)
        registry->sources = g_list_prepend(g_list_remove(registry->sources, source), source);
    start_probe(source ? source : add_source(registry, path, -1), batch);
}

/* Returns a new array of the plugins in service, from `path` or if that is NULL from anywhere. */
static JsonArray *
list_plugins(const Registry *registry, const char *path)
{
    JsonArray *list = json_array_new();

    for (guint i = 0; i < json_array_get_length(registry->current->plugins); i++) {
        JsonObject *plugin = json_array_get_object_element(registry->current->plugins, i);

        if (path && !g_str_equal(mw_json_peek_string(plugin, "path"), path))
            continue;

        JsonObject *entry = mw_json_push_object(list);

        mw_json_merge(entry, plugin);
        json_object_remove_member(entry, "module");
    }
    return list;
}

JsonArray *
registry_loaded(Registry *registry, const char *path, GError **error)
{
    Source *source = find_source(registry, path);

    if (source && !source->problem)
        return list_plugins(registry, path);
    if (!source)
        return mw_fail_null(error, MW_ERROR_PLUGIN_REJECTED, "%s: it was not loaded", path);
    mw_error_set(error, MW_ERROR_PLUGIN_REJECTED, "%s", source->problem);
    if (source->folder < 0 && !source->serving)
        remove_source(registry, source);
    return NULL;
}

gboolean
registry_unload(Registry *registry, const char *id, GError **error)
{
    JsonObject *plugin = find_in_service(registry->current, id);
    Source *source = plugin ? find_source(registry, mw_json_peek_string(plugin, "path")) : NULL;

    if (!source)
        return mw_fail(error, MW_ERROR_NOT_FOUND, "no plugin \"%s\" is loaded", id);
    log_line(LOG_INFO, "unloaded %s", id);
    g_hash_table_add(source->unloaded, g_strdup(id));
    if (source->folder < 0 && !source->probe &&
        g_hash_table_size(source->unloaded) == json_array_get_length(source->serving->plugins))
        remove_source(registry, source);
    publish(registry);
    return TRUE;
}

void
registry_describe(const Registry *registry, JsonObject *result)
{
    json_object_set_array_member(result, "plugins", list_plugins(registry, NULL));

    JsonArray *problems = mw_json_add_array(result, "problems");

    for (GList *each = registry->sources; each; each = each->next) {
        const Source *source = each->data;
        JsonObject *entry = source->problem ? mw_json_push_object(problems) : NULL;

        if (!entry)
            continue;
        json_object_set_string_member(entry, "path", source->path);
        json_object_set_string_member(entry, "message", source->problem);
    }
}
