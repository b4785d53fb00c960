/* Kits on their way in and out. A ZIP has the files that tileset.build takes, and beside them a
 * manifest with the rest of the content. */
#include "daemon/tilesets/tilesets.h"
#include "daemon/worker/worker.h"
#include "jobs.h"

#include <string.h>

#define MANIFEST_FILE "mapwright-kit.json"
#define OPTIONS_FILE "options.json"
#define FORMAT_VERSION 1
/* What a browser can upload again. */
#define MAX_ZIP_BYTES ((gsize)40 << 20)

static const char *const manifest_members[] = {"name", "seed", "size", "edits"};

gboolean
kit_job_check_pictures(MwRequestContext *context, JsonObject *params,
                       JsonObject *result G_GNUC_UNUSED, GError **error)
{
    JsonObject *pictures = mw_json_peek_object(params, "pictures");
    g_autoptr(GList) names = json_object_get_members(pictures);
    gint64 total = 0;

    if (json_object_get_size(pictures) > MAX_SHEETS)
        return mw_fail(error, MW_ERROR_LIMIT, "a kit holds up to %d sheets", MAX_SHEETS);
    for (GList *name = names; name; name = name->next) {
        g_autoptr(GBytes) bytes = job_decode(mw_json_peek_string(pictures, name->data));

        total += (gint64)g_bytes_get_size(bytes);

        g_autoptr(MwImage) image =
            kit_check_picture_bytes(total, error)
                ? picture_open(sheets_host(context), name->data, bytes, error)
                : NULL;

        if (!image)
            return FALSE;
    }
    return TRUE;
}

/* Returns a new table of all the files that a kit is made of. */
static GHashTable *
source_files(const JobKit *kit)
{
    GHashTable *files = archive_files_new();
    GBytes *state = mw_json_pretty(mw_json_peek_object(kit->content, "state"));
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, state);
    g_autoptr(JsonObject) manifest = json_object_new();

    json_object_set_int_member(manifest, "version", FORMAT_VERSION);
    for (guint i = 0; i < G_N_ELEMENTS(manifest_members); i++)
        mw_json_copy_member(manifest, kit->content, manifest_members[i]);
    json_object_set_string_member(manifest, "stateChecksum", checksum);
    g_hash_table_insert(files, g_strdup(MANIFEST_FILE), mw_json_pretty(manifest));
    g_hash_table_insert(files, g_strdup(STATE_FILE), state);
    g_hash_table_insert(files, g_strdup(OPTIONS_FILE),
                        mw_json_pretty(mw_json_peek_object(kit->content, "options")));
    for (guint i = 0; i < mw_json_length(kit_sheets(kit->content)); i++) {
        const char *name = kit_sheet_filename(kit->content, i);

        g_hash_table_insert(
            files, g_strdup(name),
            job_decode(mw_json_peek_string(mw_json_peek_object(kit->stored, "pictures"), name)));
    }
    return files;
}

/* Returns the new bytes of a ZIP that has the built files too, or NULL. */
static GBytes *
zip_with_build(JobKit *kit, MwRequestContext *context, GError **error)
{
    if (!job_kit_build(kit, context, error))
        return NULL;

    g_autoptr(GHashTable) files = source_files(kit);

    for (guint i = 0; i < mw_json_length(kit->built); i++) {
        JsonObject *file = json_array_get_object_element(kit->built, i);

        g_hash_table_insert(files,
                            g_strconcat(KIT_BUILT_FOLDER, mw_json_peek_string(file, "name"), NULL),
                            job_decode(mw_json_peek_string(file, "data")));
    }

    g_autoptr(GBytes) zip = archive_write(files, error);

    if (zip && g_bytes_get_size(zip) > MAX_ZIP_BYTES)
        return mw_fail_null(error, MW_ERROR_LIMIT, "they would make it too large to upload");
    return g_steal_pointer(&zip);
}

/* Work that does not build yet must travel too. */
static GBytes *
zip_kit(JobKit *kit, MwRequestContext *context, GError **error)
{
    g_autoptr(GError) cause = NULL;
    GBytes *zip = zip_with_build(kit, context, &cause);

    if (zip)
        return zip;
    mw_context_warn(context,
                    "the ZIP has all of the kit, but not the files that are built from it: %s",
                    cause->message);

    g_autoptr(GHashTable) files = source_files(kit);

    return archive_write(files, error);
}

gboolean
kit_job_export(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    const char *path = mw_json_peek_string(params, "path");
    g_auto(JobKit) kit = {0};

    if ((!context->given && !check_path(path, mw_json_peek_string(params, "cwd"), error)) ||
        !job_kit_read(&kit, params, error))
        return FALSE;

    g_autoptr(GBytes) zip = zip_kit(&kit, context, error);
    JsonObject *file = mw_json_push_object(mw_json_add_array(result, "files"));

    if (!zip)
        return FALSE;
    mw_json_copy_member(file, params, "path");
    if (!path || context->given)
        return mw_inline_file(file, zip, g_bytes_get_size(zip), error);
    return mw_context_stage_bytes(context, path, TRUE, zip, error) &&
           mw_context_commit(context, error);
}

static gboolean
add_picture(JsonObject *result, const char *name, GBytes *bytes, gint64 *total, GError **error)
{
    *total += (gint64)g_bytes_get_size(bytes);
    if (!kit_check_picture_bytes(*total, error))
        return FALSE;

    g_autofree char *data = g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    json_object_set_string_member(mw_json_peek_object(result, "pictures"), name, data);
    return TRUE;
}

/* Takes a state that anybody may have written, and respells it as the editor expects. */
static gboolean
take_foreign_state(MwRequestContext *context, JsonObject *input, JsonObject *result, GError **error)
{
    g_autoptr(Session) old = tileset_read_state(context, input, FALSE, error);
    g_autoptr(Session) session = old ? session_tidy(old, error) : NULL;
    gint64 total = 0;

    if (!session)
        return FALSE;
    json_object_set_object_member(mw_json_peek_object(result, "content"), "state",
                                  json_object_ref(session->raw));
    for (guint i = 0; i < session->sheets->len; i++) {
        const Sheet *sheet = session->sheets->pdata[i];

        if (!add_picture(result, sheet->name, sheet->tileset->image->bytes, &total, error))
            return FALSE;
    }
    return TRUE;
}

/* Returns the new object in a file of the ZIP, which is empty if there is no such file; or NULL. */
static JsonObject *
parse_entry(GHashTable *files, const char *name, GError **error)
{
    GBytes *bytes = g_hash_table_lookup(files, name);
    JsonObject *object = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : json_object_new();

    if (!object)
        g_prefix_error(error, "%s: ", name);
    return object;
}

/* Takes a state that is as it was exported, without a change. */
static gboolean
take_own_state(MwRequestContext *context, GHashTable *files, JsonObject *result, GError **error)
{
    JsonObject *content = mw_json_peek_object(result, "content");
    JsonObject *state = parse_entry(files, STATE_FILE, error);
    gint64 total = 0;

    if (!state)
        return FALSE;
    json_object_set_object_member(content, "state", state);
    for (guint i = 0; i < mw_json_length(kit_sheets(content)); i++) {
        const char *name = kit_sheet_filename(content, i);
        GBytes *bytes = name ? g_hash_table_lookup(files, name) : NULL;

        if (!bytes)
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "the sheet \"%.200s\" is not in it",
                           name ? name : "");
        if (!add_picture(result, name, bytes, &total, error))
            return FALSE;
    }
    return kit_job_check_pictures(context, result, NULL, error);
}

static gboolean
take_zipped_state(MwRequestContext *context, GHashTable *files, const char *checksum,
                  JsonObject *result, GError **error)
{
    g_autofree char *found =
        g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, g_hash_table_lookup(files, STATE_FILE));

    if (g_strcmp0(found, checksum) == 0)
        return take_own_state(context, files, result, error);

    g_autoptr(MwRequestContext) inner = job_sealed_run(context);
    g_autoptr(JsonObject) input = json_object_new();
    g_autoptr(GList) names = g_hash_table_get_keys(files);

    for (GList *name = names; name; name = name->next)
        mw_context_give(inner, name->data, g_bytes_ref(g_hash_table_lookup(files, name->data)));
    json_object_set_string_member(input, "path", STATE_FILE);
    if (!take_foreign_state(inner, input, result, error))
        return FALSE;
    job_take_warnings(context, inner);
    return TRUE;
}

static gboolean
take_zip(MwRequestContext *context, GBytes *zip, JsonObject *result, GError **error)
{
    JsonObject *content = mw_json_peek_object(result, "content");
    g_autoptr(GHashTable) files = archive_read(zip, error);
    g_autoptr(JsonObject) manifest = files ? parse_entry(files, MANIFEST_FILE, error) : NULL;
    g_autoptr(JsonObject) options = manifest ? parse_entry(files, OPTIONS_FILE, error) : NULL;
    g_autoptr(JsonObject) given = json_object_new();

    if (!options)
        return FALSE;
    if (mw_json_peek_int(manifest, "version", FORMAT_VERSION) > FORMAT_VERSION)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "it was written by a newer Mapwright");
    for (guint i = 0; i < G_N_ELEMENTS(manifest_members); i++)
        mw_json_copy_member(given, manifest, manifest_members[i]);

    g_autoptr(JsonObject) checked =
        mw_options_check(kit_content_fields, given, &(MwOptionRules){0}, error);

    if (!checked) {
        (*error)->code = MW_ERROR_INVALID_INPUT;
        return mw_fail_in(error, MANIFEST_FILE ": ");
    }
    if (!mw_json_member(checked, "seed"))
        mw_context_warn(context, "this ZIP holds no seed, so its map gets a new one");
    mw_json_merge(content, checked);
    json_object_set_object_member(content, "options", g_steal_pointer(&options));
    return take_zipped_state(context, files, mw_json_peek_string(manifest, "stateChecksum"), result,
                             error);
}

gboolean
kit_job_import(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    JsonObject *input = mw_json_peek_object(params, "input");
    JsonObject *content = mw_json_add_object(result, "content");
    const char *name = input_name(input, "input");
    g_autoptr(JsonObject) options = tileset_read_options(context, params, error);
    g_autoptr(GBytes) bytes = options ? input_read(context, input, "input", FALSE, error) : NULL;

    if (!bytes)
        return FALSE;
    mw_json_add_object(result, "pictures");
    mw_json_add_object(content, "options");
    if (archive_is_zip(bytes) || g_ascii_strcasecmp(mw_text_extension(name), "zip") == 0) {
        if (!take_zip(context, bytes, result, error))
            return mw_fail_in(error, "%s: ", name);
    } else if (!take_foreign_state(context, input, result, error)) {
        return FALSE;
    }
    mw_json_merge(mw_json_peek_object(content, "options"), options);
    return TRUE;
}
