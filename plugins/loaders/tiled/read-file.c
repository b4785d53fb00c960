/* Parsing a file, and following its references to others. */
#include "tiled.h"

#include <string.h>

/* Tiled itself goes three deep: a tileset, the template of a shape in it, and its tileset. */
#define MAX_FILE_DEPTH 16

/* The arrays of cells are layers[].layers[]...data and the same with chunks[] before data. */
static JsonNode *
claim_cells(const char *const *keys, guint depth, gboolean is_object, gpointer user)
{
    Reader *reader = user;

    if (is_object || depth < 3 || depth % 2 == 0 || g_strcmp0(keys[depth - 1], "data") != 0)
        return NULL;
    for (guint i = 0; i + 1 < depth; i += 2)
        if (keys[i + 1] || (g_strcmp0(keys[i], "layers") && g_strcmp0(keys[i], "chunks")))
            return NULL;
    reader->current = gids_new();
    return tiled_hold_cells(reader, reader->current);
}

static gboolean
take_cell(const char *key G_GNUC_UNUSED, const MwJsonScalar *value, gpointer user, GError **error)
{
    return gids_append_written(((Reader *)user)->current, value, error);
}

JsonObject *
tiled_parse_json(Reader *reader, GBytes *bytes, GError **error)
{
    static const MwJsonStream stream = {claim_cells, take_cell};
    JsonObject *root = tiled_cache_lookup(reader, bytes);

    if (!root && (root = mw_json_parse_file(bytes, &stream, reader, error)))
        tiled_cache_store(reader, bytes, root);
    return root;
}

char *
tiled_rebase(Reader *reader, const char *reference)
{
    return reader->file ? mw_job_resolve(reader->job, reader->file, reference)
                        : g_strdup(reference);
}

static char *
find_path(Reader *reader, const char *reference)
{
    g_autofree char *rebased = tiled_rebase(reader, reference);

    return mw_job_resolve(reader->job, NULL, rebased);
}

char *
tiled_identify(Reader *reader, const char *reference)
{
    g_autofree char *path = find_path(reader, reference);

    return g_canonicalize_filename(path, NULL);
}

/* Content decides. The extension says whose error a damaged file gets. */
static Parser
choose_parser(const char *path, GBytes *bytes)
{
    static const char *const xml_extensions[] = {"tsx", "tx", "xml", NULL};
    static const char *const json_keys[] = {"tilewidth", "object", NULL};
    g_autofree char *extension = g_ascii_strdown(mw_text_extension(path), -1);

    if (mw_json_has_key(bytes, json_keys))
        return tiled_parse_json;
    return tiled_is_xml(bytes) || g_strv_contains(xml_extensions, extension) ? tiled_parse_xml
                                                                             : tiled_parse_json;
}

gboolean
tiled_read_file(Reader *reader, const char *reference, const char *type, FileReader read,
                gpointer into, GError **error)
{
    if (reader->file_depth == MAX_FILE_DEPTH)
        return mw_fail(error, MW_ERROR_LIMIT, "tilesets and templates lead more than %d files deep",
                       MAX_FILE_DEPTH);

    g_autofree char *file = tiled_rebase(reader, reference);
    g_autofree char *path = find_path(reader, reference);
    g_autoptr(GBytes) bytes = mw_job_read(reader->job, path, error);

    if (!bytes)
        return FALSE;

    g_autoptr(JsonObject) root = choose_parser(path, bytes)(reader, bytes, error);
    const char *found = mw_json_peek_string(root, "type");
    const char *outer = reader->file;

    if (found && !g_str_equal(found, type))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s: this is a Tiled %s, not a %s", path,
                       found, type);
    reader->file = file;
    reader->file_depth++;

    gboolean done = root && read(reader, root, into, error);

    reader->file = outer;
    reader->file_depth--;
    return done || mw_fail_in(error, "%s: ", path);
}

MwImage *
tiled_find_image(Reader *reader, const char *reference)
{
    const char *data = g_str_has_prefix(reference, "data:") ? strstr(reference, ";base64,") : NULL;

    if (data) {
        MwImage *embedded = mw_image_new_for_path(NULL);
        gsize length;
        guchar *bytes = g_base64_decode(strchr(data, ',') + 1, &length);

        embedded->bytes = g_bytes_new_take(bytes, length);
        return embedded;
    }

    g_autofree char *path = find_path(reader, reference);
    MwImage *image = g_hash_table_lookup(reader->images, path);

    if (!image) {
        image = mw_image_new_for_path(path);
        g_hash_table_insert(reader->images, image->path, image);
    }
    return mw_image_ref(image);
}
