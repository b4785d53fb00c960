#include <mapwright/error.h>
#include <mapwright/file-version.h>
#include <mapwright/json.h>
#include <mapwright/map.h>
#include <mapwright/rng.h>

/* What links may cover in all, so that a small file cannot ask for endless work. */
#define MAX_LINKED_CELLS (1 << 26)

static const char *const ways[] = {[MW_WAY_DOWN] = "down", [MW_WAY_UP] = "up"};

static const char *const settings[] = {
    [MW_SETTING_INDOOR] = "indoor",
    [MW_SETTING_OPEN_AIR] = "open-air",
};

#define CELL_NAME_SIZE sizeof "-2147483648,-2147483648"

static JsonObject *
put_cell_notes(MwMap *map, const char *name, JsonObject *notes)
{
    if (!map->cell_notes)
        map->cell_notes = json_object_new();
    json_object_set_object_member(map->cell_notes, name, notes);
    return notes;
}

JsonObject *
mw_map_cell_notes(MwMap *map, MwPoint at)
{
    char name[CELL_NAME_SIZE];

    g_snprintf(name, sizeof name, "%d,%d", at.x, at.y);

    JsonObject *notes = mw_json_peek_object(map->cell_notes, name);

    if (notes && !(map->shared_notes && g_hash_table_contains(map->shared_notes, notes)))
        return notes;
    return put_cell_notes(map, name, mw_json_clone(notes));
}

void
mw_map_share_cell_notes(MwMap *map, MwPoint at, JsonObject *notes)
{
    char name[CELL_NAME_SIZE];

    g_snprintf(name, sizeof name, "%d,%d", at.x, at.y);
    if (!map->shared_notes)
        map->shared_notes =
            g_hash_table_new_full(NULL, NULL, (GDestroyNotify)json_object_unref, NULL);
    if (!g_hash_table_contains(map->shared_notes, notes))
        g_hash_table_add(map->shared_notes, json_object_ref(notes));
    put_cell_notes(map, name, json_object_ref(notes));
}

gboolean
mw_cell_parse(const char *name, MwPoint *at)
{
    g_auto(GStrv) parts = g_strsplit(name, ",", 3);
    gint64 x;
    gint64 y;

    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_signed(parts[0], 10, -MW_MAX_COORDINATE, MW_MAX_COORDINATE, &x, NULL) ||
        !g_ascii_string_to_signed(parts[1], 10, -MW_MAX_COORDINATE, MW_MAX_COORDINATE, &y, NULL))
        return FALSE;
    *at = (MwPoint){(int)x, (int)y};
    return TRUE;
}

static void
read_point(MwFields *fields, MwPoint *at)
{
    mw_fields_int(fields, "x", -MW_MAX_COORDINATE, MW_MAX_COORDINATE, &at->x);
    mw_fields_int(fields, "y", -MW_MAX_COORDINATE, MW_MAX_COORDINATE, &at->y);
}

JsonObject *
mw_site_write(const MwSite *site)
{
    JsonObject *entry = json_object_new();

    json_object_set_string_member(entry, "name", site->name);
    if (site->title)
        json_object_set_string_member(entry, "title", site->title);
    if (!site->archetype)
        return entry;
    json_object_set_string_member(entry, "archetype", site->archetype);
    json_object_set_int_member(entry, "seed", (gint64)site->seed);
    if (site->width) {
        json_object_set_int_member(entry, "width", site->width);
        json_object_set_int_member(entry, "height", site->height);
    }
    if (site->size_name)
        json_object_set_string_member(entry, "size", site->size_name);
    if (site->options)
        json_object_set_object_member(entry, "options", json_object_ref(site->options));
    if (site->way != MW_WAY_IN)
        json_object_set_string_member(entry, "stairs", ways[site->way]);
    if (site->level > 1)
        json_object_set_int_member(entry, "level", site->level);
    return entry;
}

MwSite *
mw_map_read_site(MwMap *map, JsonObject *entry, GError **error)
{
    g_autoptr(JsonObject) rest = mw_json_clone(entry);
    MwFields fields = {.object = rest, .error = error};
    MwSite *site = mw_map_add_site(map, NULL, NULL);
    JsonNode *seed = mw_json_member(entry, "seed");
    JsonNode *stairs = mw_json_member(entry, "stairs");
    g_autofree char *size_name = NULL;
    gint64 number = 0;

    mw_fields_string(&fields, "name", &site->name);
    mw_fields_string(&fields, "title", &site->title);
    mw_fields_string(&fields, "archetype", &site->archetype);
    mw_fields_int(&fields, "width", 1, MW_MAX_GENERATED_SIDE, &site->width);
    site->height = site->width;
    mw_fields_int(&fields, "height", 1, MW_MAX_GENERATED_SIDE, &site->height);
    mw_fields_string(&fields, "size", &size_name);
    site->size_name = g_intern_string(size_name);
    mw_fields_object(&fields, "options", &site->options);
    mw_fields_int(&fields, "level", 1, G_MAXINT16, &site->level);
    for (guint i = MW_WAY_DOWN; i < G_N_ELEMENTS(ways); i++)
        if (g_strcmp0(mw_json_to_string(stairs), ways[i]) == 0)
            site->way = i;
    if (fields.failed)
        return NULL;
    if (!site->name)
        mw_json_set_mismatch(error, "name", NULL, "the name of a map");
    else if (stairs && site->way == MW_WAY_IN)
        mw_json_set_mismatch(error, "stairs", stairs, "up or down");
    else if (seed && (!mw_json_to_int(seed, &number) || number < 0 || number > MW_MAX_SEED))
        mw_json_set_mismatch(error, "seed", seed, "a whole number from 0 to 2^53 - 1");
    else {
        site->seed = number;
        return site;
    }
    return NULL;
}

JsonObject *
mw_map_write_notes(const MwMap *map)
{
    JsonObject *notes = json_object_new();

    if (map->setting != MW_SETTING_UNKNOWN)
        json_object_set_string_member(notes, "setting", settings[map->setting]);
    if (map->environ)
        json_object_set_string_member(notes, "environ", map->environ);
    if (map->scale)
        json_object_set_string_member(notes, "scale", map->scale);
    if (map->has_lit)
        json_object_set_boolean_member(notes, "lit", map->lit);
    if (map->story)
        json_object_set_string_member(notes, "story", map->story);
    if (map->has_start)
        mw_json_set_point(mw_json_add_object(notes, "start"), map->start);
    if (map->cell_notes)
        json_object_set_object_member(notes, "cells", json_object_ref(map->cell_notes));

    JsonArray *links = map->links->len ? mw_json_add_array(notes, "links") : NULL;

    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        JsonObject *entry = mw_json_set_point(mw_json_push_object(links), link->at);

        if (link->width > 1)
            json_object_set_int_member(entry, "width", link->width);
        if (link->height > 1)
            json_object_set_int_member(entry, "height", link->height);
        json_object_set_string_member(entry, "target", link->target);
    }

    JsonArray *sites = map->sites->len ? mw_json_add_array(notes, "sites") : NULL;

    for (guint i = 0; i < map->sites->len; i++)
        json_array_add_object_element(sites, mw_site_write(map->sites->pdata[i]));
    if (map->features->len)
        json_object_set_array_member(notes, "features", mw_map_write_features(map));
    return notes;
}

static gboolean
read_link(MwMap *map, JsonObject *entry, gint64 *cells, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *target = NULL;
    MwPoint at = {0};
    MwPoint size = {1, 1};

    read_point(&fields, &at);
    mw_fields_int(&fields, "width", 1, MAX_LINKED_CELLS, &size.x);
    mw_fields_int(&fields, "height", 1, MAX_LINKED_CELLS, &size.y);
    mw_fields_string(&fields, "target", &target);
    if (fields.failed)
        return FALSE;
    if (!target)
        return mw_json_mismatch(error, "target", NULL, "the name of a map");
    *cells += (gint64)size.x * size.y;
    if (*cells > MAX_LINKED_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT, "the links cover more than %d cells",
                       MAX_LINKED_CELLS);
    mw_map_link_area(map, (MwRect){at.x, at.y, size.x, size.y}, target);
    return TRUE;
}

gboolean
mw_map_read_notes(MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autofree char *setting = NULL;
    g_autoptr(JsonArray) links = NULL;
    g_autoptr(JsonArray) sites = NULL;
    g_autoptr(JsonArray) features = NULL;
    g_autoptr(JsonObject) start = NULL;
    gint64 linked = 0;

    mw_fields_string(&fields, "setting", &setting);
    mw_fields_objects(&fields, "links", &links);
    mw_fields_objects(&fields, "sites", &sites);
    mw_fields_string(&fields, "environ", &map->environ);
    mw_fields_string(&fields, "scale", &map->scale);
    map->has_lit |= mw_json_member(notes, "lit") != NULL;
    mw_fields_bool(&fields, "lit", &map->lit);
    mw_fields_string(&fields, "story", &map->story);
    mw_fields_array(&fields, "features", &features);
    mw_fields_object(&fields, "cells", &map->cell_notes);
    mw_fields_object(&fields, "start", &start);
    map->has_start = start != NULL;
    fields.object = start;
    if (start)
        read_point(&fields, &map->start);
    if (fields.failed)
        return FALSE;
    for (guint i = MW_SETTING_INDOOR; i < G_N_ELEMENTS(settings); i++)
        if (g_strcmp0(setting, settings[i]) == 0)
            map->setting = i;
    if (setting && map->setting == MW_SETTING_UNKNOWN)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "setting is \"%s\"; expected indoor or open-air", setting);
    for (guint i = 0; i < mw_json_length(links); i++)
        if (!read_link(map, json_array_get_object_element(links, i), &linked, error))
            return mw_fail_in(error, "links[%u]: ", i);
    for (guint i = 0; i < mw_json_length(sites); i++)
        if (!mw_map_read_site(map, json_array_get_object_element(sites, i), error))
            return mw_fail_in(error, "sites[%u]: ", i);
    return mw_map_read_features(map, features, error);
}

void
mw_file_version_write(JsonObject *data)
{
    if (json_object_get_size(data))
        json_object_set_int_member(data, "version", MW_FILE_VERSION);
}

gboolean
mw_file_version_check(JsonObject *data, GError **error)
{
    JsonNode *stated = mw_json_member(data, "version");
    gint64 version = MW_FILE_VERSION;

    if (stated && (!mw_json_to_int(stated, &version) || version < 1))
        return mw_json_mismatch(error, "version", stated, "a whole number from 1");
    return version <= MW_FILE_VERSION ||
           mw_fail(error, MW_ERROR_UNSUPPORTED,
                   "a later Mapwright wrote this as version %" G_GINT64_FORMAT
                   ", and this one reads up to version %d; update Mapwright to open it",
                   version, MW_FILE_VERSION);
}
