/* Finds a sheet's picture, also in a session that has moved since the editor saved it. */
#include "session.h"

#include <mapwright/codec.h>

#include <string.h>

MwImage *
picture_open(SheetsHost host, const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new_for_path(name);

    image->bytes = bytes ? g_bytes_ref(bytes) : NULL;
    return host.decode(host.user, image, error) ? g_steal_pointer(&image) : NULL;
}

static void
add_candidate(GPtrArray *candidates, const char *path)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');

    if (*slashed && !g_ptr_array_find_with_equal_func(candidates, slashed, g_str_equal, NULL))
        g_ptr_array_add(candidates, g_steal_pointer(&slashed));
}

/* Returns a new array of paths from the state's folder, the likeliest first. */
static GPtrArray *
list_candidates(JsonObject *sheet)
{
    const char *name = mw_json_peek_string(sheet, "filename");
    const char *id = mw_json_peek_string(sheet, "imageId");
    const char *path = mw_json_peek_string(sheet, "filePath");
    GPtrArray *candidates = g_ptr_array_new_with_free_func(g_free);

    /* The editor stores an upload, resized if need be, under its name with a prefix. An id that
     * does not end in the name was left behind by an edit. */
    if (id && g_str_has_suffix(id, name))
        add_candidate(candidates, id);
    add_candidate(candidates, name);
    add_candidate(candidates, path ? path : "");
    for (guint i = 0, count = candidates->len; i < count; i++) {
        const char *slash = strrchr(candidates->pdata[i], '/');

        add_candidate(candidates, slash ? slash + 1 : "");
    }
    return candidates;
}

/* Returns a new path to a file that the state names. */
static char *
from_state(const Session *session, const char *name)
{
    return g_path_is_absolute(name) || g_str_equal(session->folder, ".")
               ? g_strdup(name)
               : g_build_filename(session->folder, name, NULL);
}

/* Returns a new path, or NULL. In the editor's output folder, a sheet is named after its map. */
static char *
find_renamed(const Session *session, JsonObject *sheet)
{
    const char *map_name = mw_json_peek_string(sheet, "mapName");

    if (!session->folder || !map_name)
        return NULL;

    MwImageFormat format = mw_image_format_of_name(mw_json_peek_string(sheet, "filename"));
    g_autofree char *ending =
        g_strconcat(".", mw_image_format_extension(format ? format : MW_IMAGE_PNG), NULL);
    g_autofree char *name = mw_text_file_name_ending(map_name, ending);
    g_autofree char *path = from_state(session, name);

    if (!session->host.finds(session->host.user, path))
        return NULL;
    session_warn(session, NULL, "the sheet \"%s\" is not there, so %s is taken for it",
                 mw_json_peek_string(sheet, "filename"), path);
    return g_steal_pointer(&path);
}

MwImage *
picture_find(Session *session, JsonObject *sheet, GError **error)
{
    g_autoptr(GPtrArray) candidates = list_candidates(sheet);
    g_autoptr(GPtrArray) tried = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < candidates->len; i++) {
        const MwImage *given = g_hash_table_lookup(session->images, candidates->pdata[i]);

        /* Each sheet has an image of its own, to name as it likes. */
        if (given)
            return picture_open(session->host, given->path, given->bytes, error);
    }
    for (guint i = 0; session->folder && i < candidates->len; i++) {
        char *path = from_state(session, candidates->pdata[i]);

        g_ptr_array_add(tried, path);
        if (session->host.finds(session->host.user, path))
            return picture_open(session->host, path, NULL, error);
    }

    g_autofree char *renamed = find_renamed(session, sheet);

    if (renamed)
        return picture_open(session->host, renamed, NULL, error);

    g_autofree char *places = mw_text_join(tried);

    return mw_fail_null(error, MW_ERROR_NOT_FOUND, "its picture is not %s%s",
                        tried->len ? "found; looked for " : "among state.sheets", places);
}
