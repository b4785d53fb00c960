/* The built-in files of settings and blueprints, each parsed when it is first needed. */
#include "setting.h"

#include <mapwright/json.h>

#include <gio/gio.h>
#include <string.h>

static const char *const folders[] = {MW_BLUEPRINT_RESOURCES, MW_SETTING_RESOURCES};

int
mw_library_compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv
mw_library_list(const char *folder)
{
    GStrv names = g_resources_enumerate_children(folder, 0, NULL);

    for (guint i = 0; names[i]; i++)
        *strrchr(names[i], '.') = '\0';
    qsort(names, g_strv_length(names), sizeof *names, mw_library_compare_names);
    return names;
}

JsonObject *
mw_library_file(const char *folder, const char *name, GError **error)
{
    static GHashTable *files;
    g_autofree char *path = g_strconcat(folder, name, ".json", NULL);

    if (!files)
        files = g_hash_table_new(g_str_hash, g_str_equal);

    JsonObject *file = g_hash_table_lookup(files, path);
    g_autoptr(GBytes) bytes = file ? NULL : g_resources_lookup_data(path, 0, NULL);

    if (!bytes)
        return file;
    if ((file = mw_json_parse_file(bytes, NULL, NULL, error)))
        g_hash_table_insert(files, g_steal_pointer(&path), file);
    else
        g_prefix_error(error, "%s: ", path);
    return file;
}

typedef struct {
    const char *section, *name;
    const GPtrArray *skip;
    JsonObject *home;
    JsonNode *entry;
} Search;

static gboolean
look_in(Search *search, JsonObject *file)
{
    JsonNode *entry = mw_json_member(mw_json_peek_object(file, search->section), search->name);

    if (!entry || (search->skip && g_ptr_array_find((GPtrArray *)search->skip, entry, NULL)))
        return FALSE;
    search->home = file;
    search->entry = entry;
    return TRUE;
}

static gboolean
look_everywhere(Search *search, JsonObject *source)
{
    JsonArray *imports = mw_json_peek_array(source, "imports");

    if (look_in(search, source) || look_in(search, search->home))
        return TRUE;
    for (guint i = 0; i < mw_json_length(imports); i++) {
        const char *name = mw_json_to_string(json_array_get_element(imports, i));

        if (name && look_in(search, mw_library_file(MW_BLUEPRINT_RESOURCES, name, NULL)))
            return TRUE;
    }
    if (look_in(search, mw_library_file(MW_BLUEPRINT_RESOURCES, "common", NULL)))
        return TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_auto(GStrv) names = mw_library_list(folders[i]);

        for (guint j = 0; names[j]; j++)
            if (look_in(search, mw_library_file(folders[i], names[j], NULL)))
                return TRUE;
    }
    return FALSE;
}

JsonNode *
mw_library_find(const MwSettingData *setting, const char *section, const char *name,
                const GPtrArray *skip, JsonObject **home)
{
    Search search = {section, name, skip, *home};

    look_everywhere(&search, setting->base.source);
    *home = search.home;
    return search.entry;
}

static void
add_names(JsonObject *file, const char *section, GPtrArray *names)
{
    JsonObject *entries = mw_json_peek_object(file, section);
    g_autoptr(GList) members = entries ? json_object_get_members(entries) : NULL;

    for (const GList *member = members; member; member = member->next)
        g_ptr_array_add(names, member->data);
}

void
mw_library_add_names(const MwSettingData *setting, const char *section, GPtrArray *names)
{
    add_names(setting->base.source, section, names);
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_auto(GStrv) files = mw_library_list(folders[i]);

        for (guint j = 0; files[j]; j++)
            add_names(mw_library_file(folders[i], files[j], NULL), section, names);
    }
}
