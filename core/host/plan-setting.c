/* Finds a setting of the room-maker: in the user's folder, or among those of data/settings. */
#include "host.h"

#include "core/generate/key/story.h"
#include "core/generate/settings/setting.h"

#include <mapwright/json.h>
#include <mapwright/text.h>

#include <glib/gstdio.h>
#include <string.h>

#define MOST_LIKES 8
#define MOST_MEGABYTES 4

typedef struct {
    /* Of MwPlanSetting: takes the user's own. */
    GSList **made;
    char *folder;
    /* The names of the files in the user's folder, sorted. */
    GPtrArray *files;
    /* Those that are being read, since one is like the next. */
    GPtrArray *open;
} Finder;

/* Returns a new copy of a name with only what tells it from others, so that "Wizard's Tower",
 * "wizards tower" and "wizard-tower" are one. */
static char *
bare_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    GString *bare = g_string_new(folded);
    static const char *const dropped[] = {"'s", "’s", "'", "’"};

    for (guint i = 0; i < G_N_ELEMENTS(dropped); i++)
        g_string_replace(bare, dropped[i], "", 0);
    g_strdelimit(bare->str, "_ \t", '-');
    g_string_replace(bare, "s-", "", 0);
    g_string_replace(bare, "-", "", 0);
    return g_string_free(bare, FALSE);
}

static gboolean
is_same_name(const char *a, const char *b)
{
    g_autofree char *first = bare_name(a);
    g_autofree char *second = bare_name(b);

    return g_str_equal(first, second);
}

static GPtrArray *
list_files(const char *folder)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    for (const char *file; dir && (file = g_dir_read_name(dir));)
        if (*file != '.' && g_utf8_validate(file, -1, NULL) &&
            g_ascii_strcasecmp(mw_text_extension(file), "json") == 0)
            g_ptr_array_add(files, g_strdup(file));
    g_ptr_array_sort(files, mw_library_compare_names);
    return files;
}

/* The folder is the daemon's own, so even a browser's job, which has no disk, reads it. */
static GBytes *
read_file(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    GStatBuf status;
    char *contents;
    gsize length;

    if (g_stat(path, &status) == 0 &&
        (!S_ISREG(status.st_mode) || status.st_size > MOST_MEGABYTES << 20))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "%s: expected a file of up to %d MiB",
                            path, MOST_MEGABYTES);
    if (!g_file_get_contents(path, &contents, &length, &cause))
        return mw_fail_null(error, MW_ERROR_IO, "%s", cause->message);
    return g_bytes_new_take(contents, length);
}

/* A file that is being read is passed over, so crypt.json may be like the built-in crypt. */
static const char *
find_file(const Finder *finder, const char *name)
{
    const char *found = NULL;

    for (guint i = 0; i < finder->files->len; i++) {
        const char *file = finder->files->pdata[i];
        g_autofree char *stem = mw_text_stem(file);

        if (!g_ptr_array_find(finder->open, file, NULL) &&
            (found ? g_str_equal(stem, name) : is_same_name(stem, name)))
            found = file;
    }
    return found;
}

static const MwPlanSetting *
find_built_in(const Finder *finder, const char *name, GError **error)
{
    g_autoptr(GError) fault = NULL;
    const MwPlanSetting *setting =
        strchr(name, '/') ? NULL : mw_plan_setting_built_in(name, &fault);

    if (fault)
        g_propagate_error(error, g_steal_pointer(&fault));
    else if (!setting) {
        g_auto(GStrv) built_in = mw_library_list(MW_SETTING_RESOURCES);
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

        for (guint i = 0; built_in[i]; i++) {
            if (is_same_name(built_in[i], name))
                return mw_plan_setting_built_in(built_in[i], error);
            g_ptr_array_add(names, g_strdup(built_in[i]));
        }
        for (guint i = 0; i < finder->files->len; i++) {
            g_ptr_array_add(names, mw_text_stem(finder->files->pdata[i]));
            if (is_same_name(names->pdata[names->len - 1], name))
                return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "\"%s\" is like itself", name);
        }

        g_autofree char *hint = mw_text_suggest(name, names);
        g_autofree char *all = mw_text_join(names);

        mw_error_set(error, MW_ERROR_INVALID_PARAMS, "there is no setting \"%s\"%s; there are %s",
                     name, hint, all);
    }
    return setting;
}

static const MwPlanSetting *find_setting(Finder *finder, const char *name, GError **error);

static MwPlanSetting *
make_setting(const char *name, const char *base, JsonObject *source, GError **error)
{
    return mw_story_check_words(mw_json_member(source, "words"), base, error)
               ? mw_plan_setting_new(name, base, source, error)
               : NULL;
}

static MwPlanSetting *
read_setting(Finder *finder, const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(JsonObject) own = mw_json_parse_file(bytes, NULL, NULL, error);
    JsonNode *like = mw_json_member(own, "like");

    if (!like)
        return own ? make_setting(name, NULL, own, error) : NULL;
    if (!mw_json_to_string(like)) {
        mw_json_set_mismatch(error, "like", like, "the name of a setting");
        return NULL;
    }
    if (finder->open->len > MOST_LIKES)
        return mw_fail_null(error, MW_ERROR_LIMIT, "like leads through over %d settings",
                            MOST_LIKES);

    const MwPlanSetting *parent = find_setting(finder, mw_json_to_string(like), error);

    if (!parent) {
        g_prefix_error(error, "like: ");
        return NULL;
    }

    g_autoptr(JsonObject) source = mw_setting_inherit(parent->source, own);

    return make_setting(name, parent->base, source, error);
}

static const MwPlanSetting *
find_setting(Finder *finder, const char *name, GError **error)
{
    const char *file = find_file(finder, name);

    if (!file)
        return find_built_in(finder, name, error);

    g_autofree char *path = g_build_filename(finder->folder, file, NULL);
    g_autofree char *stem = mw_text_stem(file);
    g_autoptr(GBytes) bytes = read_file(path, error);

    if (!bytes)
        return NULL;
    g_ptr_array_add(finder->open, (gpointer)file);

    MwPlanSetting *setting = read_setting(finder, stem, bytes, error);

    if (setting)
        *finder->made = g_slist_prepend(*finder->made, setting);
    else
        g_prefix_error(error, "%s: ", path);
    return setting;
}

const MwPlanSetting *
mw_job_plan_setting(MwJob *job, const char *name, GError **error)
{
    g_autofree char *folder = mw_data_folder("settings");
    g_autoptr(GPtrArray) files = list_files(folder);
    g_autoptr(GPtrArray) open = g_ptr_array_new();

    return find_setting(&(Finder){&job->plan_settings, folder, files, open}, name, error);
}

static void
add_name(Finder *finder, const char *name, gboolean of_buildings, GPtrArray *names)
{
    const MwPlanSetting *setting = find_setting(finder, name, NULL);

    /* A faulty one is listed, so that whoever picks it learns of the fault. */
    if ((setting && mw_json_member(setting->source, "building")) == !!of_buildings &&
        !g_ptr_array_find_with_equal_func(names, name, (GEqualFunc)is_same_name, NULL))
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_set_size(finder->open, 0);
    g_clear_slist(finder->made, (GDestroyNotify)mw_plan_setting_free);
}

GPtrArray *
mw_plan_setting_names(gboolean of_buildings)
{
    g_autofree char *folder = mw_data_folder("settings");
    g_autoptr(GPtrArray) files = list_files(folder);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_auto(GStrv) built_in = mw_library_list(MW_SETTING_RESOURCES);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    GSList *made = NULL;
    Finder finder = {&made, folder, files, open};

    for (guint i = 0; built_in[i]; i++)
        add_name(&finder, built_in[i], of_buildings, names);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *stem = mw_text_stem(files->pdata[i]);

        add_name(&finder, stem, of_buildings, names);
    }
    g_ptr_array_sort(names, mw_library_compare_names);
    return names;
}
