#include <mapwright/error.h>
#include <mapwright/json.h>
#include <mapwright/map.h>

static const char *const settings[] = {
    [MW_SETTING_INDOOR] = "indoor",
    [MW_SETTING_OPEN_AIR] = "open-air",
};

JsonObject *
mw_map_cell_notes(MwMap *map, MwPoint at)
{
    g_autofree char *name = g_strdup_printf("%d,%d", at.x, at.y);
    JsonObject *notes = mw_json_peek_object(map->cell_notes, name);

    if (!map->cell_notes)
        map->cell_notes = json_object_new();
    return notes ? notes : mw_json_add_object(map->cell_notes, name);
}

static JsonObject *
write_point(JsonObject *entry, MwPoint at)
{
    json_object_set_int_member(entry, "x", at.x);
    json_object_set_int_member(entry, "y", at.y);
    return entry;
}

static void
read_point(MwFields *fields, MwPoint *at)
{
    mw_fields_int(fields, "x", -MW_MAX_COORDINATE, MW_MAX_COORDINATE, &at->x);
    mw_fields_int(fields, "y", -MW_MAX_COORDINATE, MW_MAX_COORDINATE, &at->y);
}

JsonObject *
mw_map_write_notes(const MwMap *map)
{
    JsonObject *notes = json_object_new();

    if (map->setting != MW_SETTING_UNKNOWN)
        json_object_set_string_member(notes, "setting", settings[map->setting]);
    if (map->environ)
        json_object_set_string_member(notes, "environ", map->environ);
    if (map->has_start)
        write_point(mw_json_add_object(notes, "start"), map->start);
    if (map->cell_notes)
        json_object_set_object_member(notes, "cells", json_object_ref(map->cell_notes));

    JsonArray *links = map->links->len ? mw_json_add_array(notes, "links") : NULL;

    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        JsonObject *entry = write_point(mw_json_push_object(links), link->at);

        json_object_set_string_member(entry, "target", link->target);
    }
    return notes;
}

static gboolean
read_link(MwMap *map, JsonObject *entry, GError **error)
{
    MwFields fields = {.object = entry, .error = error};
    g_autofree char *target = NULL;
    MwPoint at = {0};

    read_point(&fields, &at);
    mw_fields_string(&fields, "target", &target);
    if (fields.failed)
        return FALSE;
    if (!target)
        return mw_json_mismatch(error, "target", NULL, "the name of a map");
    mw_map_add_link(map, at, target);
    return TRUE;
}

gboolean
mw_map_read_notes(MwMap *map, JsonObject *notes, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autofree char *setting = NULL;
    g_autoptr(JsonArray) links = NULL;
    g_autoptr(JsonObject) start = NULL;

    mw_fields_string(&fields, "setting", &setting);
    mw_fields_objects(&fields, "links", &links);
    mw_fields_string(&fields, "environ", &map->environ);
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
        if (!read_link(map, json_array_get_object_element(links, i), error))
            return mw_fail_in(error, "links[%u]: ", i);
    return TRUE;
}
