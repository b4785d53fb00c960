/* tools/catalog.py must list the same tiles in the same order. */
#include "catalog-files.h"

#include "resource.h"

#include <mapwright/json.h>

static void
add_tile(MwCatalogFiles *files, const char *family, const char *suffix, JsonObject *entry)
{
    g_autofree char *name = g_strconcat(family, suffix ? "-" : NULL, suffix, NULL);

    json_object_set_object_member(files->tiles, name, json_object_ref(entry));
}

static void
add_family(MwCatalogFiles *files, const char *prefix, const char *name, JsonObject *entry)
{
    static const char *const joined[] = {
        "post",  "h",     "v",     "cross", "corner-ne", "corner-nw", "corner-se", "corner-sw",
        "tee-n", "tee-e", "tee-s", "tee-w", "end-n",     "end-e",     "end-s",     "end-w"};
    g_autofree char *family = g_strconcat(prefix, name, NULL);
    JsonArray *size = mw_json_peek_array(entry, "size");
    gint64 count = size ? json_array_get_int_element(size, 0) * json_array_get_int_element(size, 1)
                        : mw_json_peek_int(entry, "variants", 0);

    json_object_set_string_member(entry, "family", family);
    json_object_set_object_member(files->families, family, json_object_ref(entry));
    for (int i = 0; i < count; i++)
        add_tile(files, family, (char[]){(char)((size ? 'a' : '1') + i), 0}, entry);
    if (mw_json_peek_bool(entry, "straight", FALSE)) {
        add_tile(files, family, "h", entry);
        add_tile(files, family, "v", entry);
    } else if (mw_json_peek_bool(entry, "pieces", FALSE)) {
        for (guint i = 0; i < G_N_ELEMENTS(joined); i++)
            add_tile(files, family, joined[i], entry);
    } else if (!count) {
        add_tile(files, family, NULL, entry);
    }
}

static gpointer
load_files(gpointer unused G_GNUC_UNUSED)
{
    static const struct {
        const char *prefix, *path;
    } short_forms[] = {{"outdoor-", "catalog/outdoor/terrain.json"},
                       {"outdoor-", "catalog/outdoor/nature.json"},
                       {"outdoor-", "catalog/outdoor/works.json"},
                       {"town-", "catalog/town.json"},
                       {"interior-", "catalog/interior.json"}};
    static MwCatalogFiles files;

    files.tiles = mw_resource_json("catalog/tiles.json");
    files.families = mw_resource_json("catalog/families.json");
    for (guint i = 0; i < G_N_ELEMENTS(short_forms); i++) {
        g_autoptr(JsonObject) entries = mw_resource_json(short_forms[i].path);
        g_autoptr(GList) names = json_object_get_members(entries);

        for (GList *name = names; name; name = name->next)
            add_family(&files, short_forms[i].prefix, name->data,
                       mw_json_peek_object(entries, name->data));
    }
    return &files;
}

const MwCatalogFiles *
mw_catalog_files(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_files, NULL);
}
