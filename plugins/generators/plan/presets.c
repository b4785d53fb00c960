/* Finds the preset of a kind: in the plan, in its file of presets, in the user's folder, or among
 * those of data/presets. */
#include "presets.h"

#include <gio/gio.h>
#include <string.h>

#define RESOURCES "/mapwright/presets/"
#define EXTENSION ".json"

/* In the order of Resize. */
static const char *const resizes[] = {"scale", "repeat", "length", "none", NULL};

const MwOption preset_fields[] = {
    {"rows", MW_OPTION_LIST, .required = TRUE, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "The room in glyphs, with its walls; + in an outer wall offers a place for a door"},
    {"legend", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "The tile of each character that is not its glyph, such as {\"!\": \"lava\"}"},
    {"name", .help = "What such a room is called; by default its kind"},
    {"resize", .fallback = "scale", .choices = resizes, .help = "How it takes another size"},
    {"grows", MW_OPTION_BOOL, .fallback = "true",
     .help = "Without a size, it may grow to hold its doors and features"},
    {"passage", MW_OPTION_BOOL, .fallback = "false",
     .help = "A piece of corridor, which opens only at a +"},
    {"natural", MW_OPTION_BOOL, .fallback = "false",
     .help = "With a setting, it is drawn as a cave"},
    {0},
};

void
preset_free(gpointer data)
{
    Preset *preset = data;

    g_free(preset->kind);
    g_free(preset->name);
    g_free(preset->stamp);
    g_free(preset);
}

/* "throne-room" is a "Throne room". */
static char *
name_after(const char *kind)
{
    char *name = g_strdelimit(g_strdup(kind), "-", ' ');

    name[0] = g_ascii_toupper(name[0]);
    return name;
}

static Preset *
add_preset(GHashTable *known, const char *kind, JsonObject *given, GError **error)
{
    g_autoptr(JsonObject) fields =
        mw_options_check(preset_fields, given, &(MwOptionRules){0}, error);
    MwStamp *stamp = fields ? stamp_parse(fields, error) : NULL;

    if (!stamp)
        return NULL;

    Preset *preset = g_new0(Preset, 1);
    const char *name = mw_json_peek_string(fields, "name");

    preset->kind = g_strdup(kind);
    preset->name = name ? g_strdup(name) : name_after(kind);
    preset->stamp = stamp;
    while (!g_str_equal(resizes[preset->resize], mw_json_peek_string(fields, "resize")))
        preset->resize++;
    preset->grows = mw_json_peek_bool(fields, "grows", TRUE) && preset->resize != RESIZE_NONE;
    g_hash_table_replace(known, preset->kind, preset);
    if (mw_stamp_count_doorways(stamp) == 0)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "no %s on the edge of its rows has floor behind it, to take a door",
                            stamp->passage ? "+" : "wall");
    return preset;
}

static gboolean
add_each(GHashTable *known, JsonObject *presets, GError **error)
{
    g_autoptr(GList) kinds = presets ? json_object_get_members(presets) : NULL;

    for (const GList *kind = kinds; kind; kind = kind->next) {
        JsonObject *given = mw_json_peek_object(presets, kind->data);

        if (!given)
            return mw_json_mismatch(error, kind->data, mw_json_member(presets, kind->data),
                                    "a preset, as in {\"KIND\": {\"rows\": [...]}}");
        if (!add_preset(known, kind->data, given, error))
            return mw_fail_in(error, "preset \"%s\": ", (const char *)kind->data);
    }
    return TRUE;
}

gboolean
presets_read(MwJob *job, GHashTable *known, GError **error)
{
    const char *path = mw_job_string(job, "presetFile");
    g_autoptr(GBytes) bytes = path ? mw_job_read(job, path, error) : NULL;
    g_autoptr(JsonObject) file = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : NULL;

    if (path && !bytes)
        return FALSE;
    if (path && (!file || !add_each(known, file, error)))
        return mw_fail_in(error, "%s: ", path);
    return add_each(known, mw_json_peek_object(mw_job_options(job), "presets"), error);
}

static const Preset *
refuse_kind(GHashTable *known, const char *kind, GError **error)
{
    g_auto(GStrv) files = g_resources_enumerate_children(RESOURCES, 0, NULL);
    g_autoptr(GList) own = g_hash_table_get_keys(known);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; files[i]; i++) {
        *strrchr(files[i], '.') = '\0';
        if (!g_hash_table_contains(known, files[i]))
            own = g_list_prepend(own, files[i]);
    }
    own = g_list_sort(own, (GCompareFunc)strcmp);
    for (const GList *name = own; name; name = name->next)
        g_ptr_array_add(names, name->data);

    g_autofree char *hint = mw_text_suggest(kind, names);
    g_autofree char *all = mw_text_join(names);

    return mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no kind \"%s\"%s%s", kind,
                        *hint ? hint : "; there are ", *hint ? "" : all);
}

const Preset *
presets_find(MwJob *job, GHashTable *known, const char *kind, GError **error)
{
    const Preset *preset = g_hash_table_lookup(known, kind);

    if (preset)
        return preset;

    g_autofree char *stem = mw_text_file_name(kind);
    g_autofree char *file = g_strconcat(stem, EXTENSION, NULL);
    g_autofree char *resource = g_strconcat(RESOURCES, file, NULL);
    g_autofree char *folder = mw_data_folder("presets");
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(GBytes) bytes = mw_job_read(job, path, NULL);
    gboolean is_built_in = !bytes;

    if (is_built_in)
        bytes = g_resources_lookup_data(resource, 0, NULL);
    if (!bytes)
        return refuse_kind(known, kind, error);

    g_autoptr(JsonObject) given = mw_json_parse_file(bytes, NULL, NULL, error);
    Preset *added = given ? add_preset(known, kind, given, error) : NULL;

    if (added)
        added->is_built_in = is_built_in;
    else
        g_prefix_error(error, "%s: ", path);
    return added;
}
