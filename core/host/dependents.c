/* Finds out which files of a folder use a sheet or link to a map. They are searched as text, which
 * is many times quicker than loading them, and works on a map that would not load. */
#include "host.h"

#include <mapwright/codec.h>

#include <string.h>

#define MAX_REFERENCE_BYTES 4096
/* In our notes, which may be quoted once more for JSON or XML, these end a link's target. */
#define AFTER_TARGET "\"\\&<>"

/* The paths of the files that use each name, in arrays of strings. */
typedef struct {
    GHashTable *sheets, *maps;
} Uses;

static void
uses_free(gpointer data)
{
    Uses *uses = data;

    g_hash_table_unref(uses->sheets);
    g_hash_table_unref(uses->maps);
    g_free(uses);
}

static void
add_use(GHashTable *users, const char *name, const char *path)
{
    GPtrArray *paths = g_hash_table_lookup(users, name);

    if (!paths) {
        paths = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(users, g_strdup(name), paths);
    }
    if (!paths->len || !g_str_equal(paths->pdata[paths->len - 1], path))
        g_ptr_array_add(paths, g_strdup(path));
}

/* Returns the new name of the file that a quoted string of JSON or XML leads to. */
static char *
unquote_name(const char *quoted, gsize length)
{
    static const char *const entities[][2] = {
        {"&apos;", "'"}, {"&quot;", "\""}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}};
    g_autoptr(JsonNode) json = mw_json_parse(quoted, length, NULL);
    g_autoptr(GString) text = mw_json_to_string(json)
                                  ? g_string_new(mw_json_to_string(json))
                                  : g_string_new_len(quoted + 1, (gssize)length - 2);

    for (guint i = 0; i < G_N_ELEMENTS(entities); i++)
        g_string_replace(text, entities[i][0], entities[i][1], 0);
    return g_path_get_basename(g_strdelimit(text->str, "\\", '/'));
}

static void
gather_sheets(Uses *uses, const char *path, const char *mark, const char *text, const char *end)
{
    for (const char *at = text; (at = memmem(at, end - at, mark, strlen(mark)));) {
        gsize before = MIN(at - text, MAX_REFERENCE_BYTES);
        const char *open = memrchr(at - before, '"', before);

        at += strlen(mark);

        g_autofree char *name = open ? unquote_name(open, at - open) : NULL;

        if (name)
            add_use(uses->sheets, name, path);
    }
}

/* Returns a new key for the file of a map: as much of its name as is the same in every quoting. */
static char *
map_key(const char *name, const char *extension)
{
    g_autofree char *plain = g_strndup(name, strcspn(name, AFTER_TARGET));
    g_autofree char *ending = g_strconcat(".", extension, NULL);

    return mw_text_file_name_ending(plain, ending);
}

static void
gather_links(Uses *uses, const char *path, const char *text, const char *end)
{
    static const char *const marks[] = {"target\":\"", "target\": \"", "target\\\":\\\"",
                                        "target&quot;:&quot;"};

    for (const char *at = text; (at = memmem(at, end - at, "target", strlen("target"))); at++) {
        g_autofree char *rest = g_strndup(at, MIN(end - at, NAME_MAX * 2));

        for (guint i = 0; i < G_N_ELEMENTS(marks); i++) {
            if (!g_str_has_prefix(rest, marks[i]))
                continue;

            g_autofree char *key = map_key(rest + strlen(marks[i]), mw_text_extension(path));

            add_use(uses->maps, key, path);
        }
    }
}

static gboolean
may_refer(const MwRequestContext *context, const char *name)
{
    static const char *const tiled_parts[] = {"tsx", "tsj", "tx", "tj", "xml", NULL};
    g_autofree char *extension = g_ascii_strdown(mw_text_extension(name), -1);
    g_autoptr(GPtrArray) loaders = mw_host_select(context->host, "reads", extension);

    return g_strv_contains(tiled_parts, extension) ||
           (loaders->len && !mw_image_format_of_name(name));
}

static Uses *
survey_folder(const MwRequestContext *context, const char *folder)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    Uses *uses = g_new(Uses, 1);

    uses->sheets =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    uses->maps = g_hash_table_new_similar(uses->sheets);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) bytes =
            may_refer(context, name) && !g_hash_table_contains(context->claimed, path)
                ? mw_context_peek(context, path)
                : NULL;
        gsize size = 0;
        const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;

        if (size == 0)
            continue;
        /* Only pictures of our own making are ever replaced. */
        gather_sheets(uses, path, ".png\"", text, text + size);
        gather_sheets(uses, path, ".jpg\"", text, text + size);
        gather_links(uses, path, text, text + size);
    }
    return uses;
}

/* Returns those of the folder of `place`, which the context owns. */
static const Uses *
uses_beside(MwRequestContext *context, const char *place)
{
    g_autofree char *folder = g_path_get_dirname(place);

    if (!context->folder_uses)
        context->folder_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, uses_free);
    if (!g_hash_table_contains(context->folder_uses, folder))
        g_hash_table_insert(context->folder_uses, g_strdup(folder), survey_folder(context, folder));
    return g_hash_table_lookup(context->folder_uses, folder);
}

/* Returns the paths, which the context owns, of the files that use the one at `place`; or NULL. */
static const GPtrArray *
find_users(MwRequestContext *context, const char *place)
{
    const Uses *uses = uses_beside(context, place);
    const GPtrArray *users = g_hash_table_lookup(uses->sheets, strrchr(place, '/') + 1);
    g_autofree char *stem = mw_text_stem(place);
    g_autofree char *key = map_key(stem, mw_text_extension(place));

    return users ? users : g_hash_table_lookup(uses->maps, key);
}

gboolean
mw_context_is_in_use(MwRequestContext *context, const char *place)
{
    const GPtrArray *users = find_users(context, place);

    for (guint i = 0; users && i < users->len; i++)
        if (!g_hash_table_contains(context->claimed, users->pdata[i]))
            return TRUE;
    return FALSE;
}

const char *
mw_context_find_dependent(MwRequestContext *context, const char *place)
{
    const GPtrArray *users = find_users(context, place);

    for (guint i = 0; users && i < users->len; i++)
        if (!g_hash_table_contains(context->claimed, users->pdata[i]) &&
            !mw_context_find_input(context, users->pdata[i]) &&
            !mw_context_wrote(context, users->pdata[i]))
            return users->pdata[i];
    return NULL;
}
