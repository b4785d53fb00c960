/* Runs a worker's job on each input: the one of targets.json that MAPWRIGHT_FUZZ names. The job has
 * no disk, so whatever an input names, it finds only the example kits. */
#include "daemon/worker/operations.h"
#include "fuzz.h"

#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

/* Parts a name from its entry, and that from the next name. */
#define ENTRY_BREAK "\n--\n"

static JsonObject *target;
static MwHost host;
static MwRequestContext *examples;

static void
ignore(const char *event G_GNUC_UNUSED, JsonObject *details G_GNUC_UNUSED,
       gpointer user G_GNUC_UNUSED)
{
}

static GBytes *
read_file(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);

    g_assert_nonnull(file);
    return g_mapped_file_get_bytes(file);
}

static void
each_file(const char *folder, void (*visit)(const char *path))
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);

    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);

        visit(path);
    }
}

static void
add_module(const char *path)
{
    const MwModule *module = g_str_has_suffix(path, ".so") ? mw_module_open(path, NULL) : NULL;

    for (guint i = 0; module && module->plugins[i]; i++) {
        JsonObject *description = mw_plugin_describe(module->plugins[i]);

        json_object_set_string_member(description, "module", path);
        json_array_add_object_element(host.plugins, description);
    }
}

static void
add_example(const char *path)
{
    mw_context_give(examples, strrchr(path, '/'), read_file(path));
}

int
LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED)
{
    g_autoptr(GBytes) bytes = read_file(SOURCE_ROOT "/tests/fuzz/targets.json");
    g_autoptr(JsonObject) targets = mw_json_parse_file(bytes, NULL, NULL, NULL);

    target = json_object_ref(mw_json_peek_object(targets, g_getenv("MAPWRIGHT_FUZZ")));
    host = (MwHost){json_array_new(), ignore, NULL, 64 << 20};
    examples = mw_context_new(&host);
    each_file(BUILD_ROOT "/plugins", add_module);
    each_file(SOURCE_ROOT "/data/examples/village", add_example);
    each_file(SOURCE_ROOT "/data/examples/hamlet", add_example);
    each_file(SOURCE_ROOT "/data/examples/meadow", add_example);
    /* GLib abandons its table of interned strings when the vocabulary outgrows it. */
    __lsan_disable();
    LLVMFuzzerTestOneInput((const guint8 *)"a room", strlen("a room"));
    __lsan_enable();
    return 0;
}

/* Returns the new bytes of a sound archive, since a mutated one fails its checksums. */
static GBytes *
pack(const char *data, gsize size)
{
    zip_source_t *buffer = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = zip_open_from_source(buffer, ZIP_TRUNCATE, NULL);
    g_autofree char *name = NULL;
    zip_stat_t status = {0};

    zip_source_keep(buffer);
    for (const char *end = data + size, *next; data < end; data = next + strlen(ENTRY_BREAK)) {
        next = memmem(data, end - data, ENTRY_BREAK, strlen(ENTRY_BREAK));
        if (!next)
            break;
        if (!name) {
            name = g_strndup(data, next - data);
            continue;
        }

        zip_source_t *entry = zip_source_buffer(archive, data, next - data, 0);
        zip_int64_t index = zip_file_add(archive, name, entry, 0);

        if (index < 0)
            zip_source_free(entry);
        else
            zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
        g_clear_pointer(&name, g_free);
    }
    zip_close(archive);
    zip_source_stat(buffer, &status);

    char *bytes = g_malloc(status.size);
    zip_int64_t length =
        zip_source_open(buffer) == 0 ? zip_source_read(buffer, bytes, status.size) : 0;

    zip_source_free(buffer);
    return g_bytes_new_take(bytes, MAX(length, 0));
}

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    const char *option = mw_json_peek_string(target, "option");
    g_autofree char *text = mw_json_object_text(mw_json_peek_object(target, "params"));
    g_autoptr(JsonObject) params = mw_json_parse_own(text, strlen(text), NULL);
    g_autoptr(JsonObject) result = json_object_new();
    g_autoptr(MwRequestContext) context = mw_context_new(&host);
    g_autoptr(GError) error = NULL;

    context->given = g_hash_table_ref(examples->given);
    if (option) {
        g_autofree char *valid = g_utf8_make_valid((const char *)data, (gssize)size);

        json_object_set_string_member(mw_json_peek_object(params, "options"), option, valid);
    } else {
        mw_context_give(context, mw_json_peek_string(target, "file"),
                        mw_json_member(target, "zip") ? pack((const char *)data, size)
                                                      : g_bytes_new(data, size));
    }
    mw_json_add_array(params, "files");
    json_object_set_string_member(params, "bundle", "/dev/null");
    if (!operation_run(context, mw_json_peek_string(target, "method"), params, result, &error))
        g_assert_nonnull(error);

    /* Whatever the input was, the reply is JSON. */
    json_object_set_string_member(result, "message", error ? error->message : "");

    g_autofree char *reply = mw_json_object_text(result);
    g_autoptr(JsonObject) parsed = mw_json_parse_own(reply, strlen(reply), NULL);

    g_assert_nonnull(parsed);
    return 0;
}
