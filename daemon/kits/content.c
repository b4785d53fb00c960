#include "content.h"
#include "campaign/ops/edit.h"
#include "core/sheets/session.h"
#include "option-table.h"

#include <mapwright/codec.h>
#include <mapwright/rng.h>

#include <string.h>

#define MAX_DEPTH 32
#define MAX_EDITS 10000
#define MAX_FILENAME_BYTES 255
#define SIDE INTEGER, .min = 1, .max = MW_MAX_GENERATED_SIDE

static const MwOption edit_fields[] = {
    {"map", .help = "By default the first"},
    {"element", REQUIRED},
    {"number", INTEGER},
    {"x", INTEGER},
    {"y", INTEGER},
    {"remove", BOOLEAN},
    {0},
};

const MwOption kit_content_fields[] = {
    {"name"},
    {"state", MW_OPTION_OBJECT, .help = "The sheets, as in a " STATE_FILE},
    {"pictures", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "The SHA-256 of each sheet's picture, by its filename. The daemon sets it"},
    {"options", MW_OPTION_OBJECT, .help = "Of the composite generator"},
    {"seed", INTEGER, .max = (double)MW_MAX_SEED},
    {"size", OBJECT_OF(FIELDS({"width", SIDE}, {"height", SIDE})),
     .help = "In cells. One side stands for both; with none the map is as large as it needs"},
    {"edits", LIST_OF(OBJECT_OF(edit_fields)), .help = "Elements that were moved or removed"},
    {0},
};

JsonArray *
kit_sheets(JsonObject *content)
{
    return mw_json_peek_array(mw_json_peek_object(content, "state"), "tilesets");
}

const char *
kit_sheet_filename(JsonObject *content, guint index)
{
    JsonNode *sheet = json_array_get_element(kit_sheets(content), index);

    return JSON_NODE_HOLDS_OBJECT(sheet)
               ? mw_json_peek_string(json_node_get_object(sheet), "filename")
               : NULL;
}

void
kit_content_complete(JsonObject *content)
{
    static const char *const objects[] = {"pictures", "options", "size"};

    if (!mw_json_member(content, "state"))
        mw_json_add_array(mw_json_add_object(content, "state"), "tilesets");
    for (guint i = 0; i < G_N_ELEMENTS(objects); i++)
        if (!mw_json_member(content, objects[i]))
            mw_json_add_object(content, objects[i]);
    if (!mw_json_member(content, "seed"))
        json_object_set_int_member(content, "seed", g_random_int_range(0, 1000000000));
    if (!mw_json_member(content, "edits"))
        mw_json_add_array(content, "edits");
}

gboolean
kit_check_picture_bytes(gint64 bytes, GError **error)
{
    return bytes <= (gint64)KIT_MAX_PICTURE_MEGABYTES << 20 ||
           mw_fail(error, MW_ERROR_LIMIT, "a kit holds up to %d MiB of pictures",
                   KIT_MAX_PICTURE_MEGABYTES);
}

static gboolean
is_deeper_than(JsonNode *node, int depth)
{
    g_autoptr(GList) children =
        JSON_NODE_HOLDS_OBJECT(node)  ? json_object_get_values(json_node_get_object(node))
        : JSON_NODE_HOLDS_ARRAY(node) ? json_array_get_elements(json_node_get_array(node))
                                      : NULL;

    for (GList *child = children; child; child = child->next)
        if (depth == 0 || is_deeper_than(child->data, depth - 1))
            return TRUE;
    return FALSE;
}

static gboolean
check_limits(JsonObject *content, GError **error)
{
    g_autoptr(JsonNode) root = mw_json_take_object(json_object_ref(content));
    g_autofree char *text = mw_json_text(root);

    if (strlen(text) > (gsize)KIT_MAX_CONTENT_MEGABYTES << 20)
        return mw_fail(error, MW_ERROR_LIMIT, "a kit holds up to %d MiB besides its pictures",
                       KIT_MAX_CONTENT_MEGABYTES);
    if (is_deeper_than(root, MAX_DEPTH))
        return mw_fail(error, MW_ERROR_LIMIT, "a kit is nested up to %d deep", MAX_DEPTH);
    if (mw_json_length(kit_sheets(content)) > MAX_SHEETS)
        return mw_fail(error, MW_ERROR_LIMIT, "a kit holds up to %d sheets", MAX_SHEETS);
    return mw_json_length(mw_json_peek_array(content, "edits")) <= MAX_EDITS ||
           mw_fail(error, MW_ERROR_LIMIT, "a kit holds up to %d hand edits", MAX_EDITS);
}

/* A table takes "3" for 3. Clients read the content as it is stored, so that must not pass here. */
static gboolean
check_members(JsonObject *content, GError **error)
{
    g_autoptr(JsonObject) checked =
        mw_options_check(kit_content_fields, content, &(MwOptionRules){0}, error);

    for (const MwOption *field = kit_content_fields; checked && field->name; field++) {
        JsonNode *given = mw_json_member(content, field->name);
        JsonNode *meant = mw_json_member(checked, field->name);

        if (!given)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a kit cannot do without its %s",
                           field->name);
        if (!kit_values_equal(given, meant))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s has a value of the wrong type",
                           field->name);
    }
    return checked && mw_check_name("name", mw_json_peek_string(content, "name"), error);
}

/* A state may leave these to its picture, but the editor draws by them. */
static gboolean
check_grid(JsonObject *sheet, GError **error)
{
    static const char *const figures[] = {"margin", "spacing", "tilesetColumns", "tileRows"};

    for (guint i = 0; i < G_N_ELEMENTS(figures); i++)
        if (mw_json_peek_int(sheet, figures[i], -1) < 0)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "the sheet \"%s\" has no %s; give it as tileset.detect or tileset.open "
                           "writes it",
                           mw_json_peek_string(sheet, "filename"), figures[i]);
    return TRUE;
}

static gboolean
check_sheets(JsonObject *content, GError **error)
{
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(JsonObject) checked =
        mw_options_check(state_fields, mw_json_peek_object(content, "state"),
                         &(MwOptionRules){.warnings = unknown}, error);

    if (!checked)
        return mw_fail_in(error, "state.");
    if (!kit_sheets(content))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "state.tilesets must be a list");
    for (guint i = 0; i < mw_json_length(kit_sheets(content)); i++) {
        const char *name = kit_sheet_filename(content, i);

        if (!name || !mw_image_format_of_name(name) || strchr(name, '/') ||
            strlen(name) > MAX_FILENAME_BYTES)
            return mw_fail(
                error, MW_ERROR_INVALID_PARAMS,
                "the filename of sheet %u must be a plain name that ends in .png, .jpg or .webp",
                i + 1);
        if (!g_hash_table_add(seen, (gpointer)name))
            return mw_fail(error, MW_ERROR_CONFLICT, "the kit has a sheet \"%s\" already", name);
        if (!mw_json_member(mw_json_peek_object(content, "pictures"), name))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "the sheet \"%s\" has no picture", name);
        if (!check_grid(json_array_get_object_element(kit_sheets(content), i), error))
            return FALSE;
    }
    return TRUE;
}

gboolean
kit_content_check(JsonObject *content, GError **error)
{
    return check_limits(content, error) && check_members(content, error) &&
           check_sheets(content, error);
}
