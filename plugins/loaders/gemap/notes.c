/* Our member is the same in versions 2 and 3, so all of it passes from one to the other. Its size,
 * links and notes are those of level `z`; `levels` has those of the others, and `manifest` what a
 * version 3 file held besides. */
#include "gemap.h"

#include <stdlib.h>

/* Each is an empty family of `carried`, which other formats then have no loss to warn of. */
static const char *const sources[] = {NULL, "gemap-v1", "gemap-v2", "gemap-v3"};

void
gemap_set_source(MwMap *map, int version)
{
    if (!map->carried)
        map->carried = json_object_new();
    mw_json_add_object(map->carried, sources[version]);
}

int
gemap_source(const MwMap *map)
{
    int version = G_N_ELEMENTS(sources) - 1;

    while (version > 0 && !mw_json_member(map->carried, sources[version]))
        version--;
    return version;
}

int
gemap_home_level(const MwMap *map)
{
    int home = 0;

    for (guint i = 0; i < map->layers->len; i++) {
        int z = ((const MwLayer *)map->layers->pdata[i])->z;

        if (i == 0 || llabs(z) < llabs(home) || (llabs(z) == llabs(home) && z > home))
            home = z;
    }
    return home;
}

JsonObject *
gemap_write_place(const MwMap *map, const MwMap *plain)
{
    JsonObject *place = mw_map_write_notes(map);
    MwRect filled = mw_map_extent(plain);

    /* One level of several does not fill what they all do. */
    if (map->width && (filled.x || filled.y || filled.width != map->width ||
                       filled.height != map->height || gemap_has_levels(plain))) {
        json_object_set_int_member(place, "width", map->width);
        json_object_set_int_member(place, "height", map->height);
    }
    return place;
}

static void
write_own_tiles(JsonObject *notes, const MwMap *plain)
{
    g_autoptr(JsonObject) tiles = json_object_new();

    for (guint i = 1; i < plain->palette->len; i++) {
        const MwTile *tile = mw_map_tile(plain, i);
        const MwCatalogTile *known = mw_catalog_find(tile->name);
        gboolean own_meaning = tile->meaning && !known;

        if (!tile->glyph && !own_meaning && !tile->traits)
            continue;

        JsonObject *entry = mw_json_add_object(tiles, tile->name);

        if (own_meaning)
            json_object_set_string_member(entry, "meaning", mw_meaning_name(tile->meaning));
        if (tile->glyph)
            json_object_set_string_member(entry, "glyph", tile->glyph);
        if (tile->traits)
            json_object_set_object_member(entry, "traits", json_object_ref(tile->traits));
    }
    if (json_object_get_size(tiles))
        json_object_set_object_member(notes, "tiles", g_steal_pointer(&tiles));
}

gboolean
gemap_has_levels(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (((const MwLayer *)map->layers->pdata[i])->z != 0)
            return TRUE;
    return FALSE;
}

JsonObject *
gemap_write_notes(const MwMap *map, const MwMap *plain, gboolean flat)
{
    JsonObject *notes = gemap_write_place(map, plain);

    write_own_tiles(notes, plain);
    gemap_write_names(notes, plain, flat);
    if (gemap_home_level(map) != 0)
        json_object_set_int_member(notes, "z", gemap_home_level(map));
    mw_json_merge(
        notes, mw_json_peek_object(mw_json_peek_object(map->carried, GEMAP_FAMILY), GEMAP_NOTES));
    return notes;
}

static gboolean
read_place(MwMap *map, JsonObject *place, GError **error)
{
    MwFields fields = {.object = place, .error = error};

    mw_fields_string(&fields, "title", &map->title);
    mw_fields_int(&fields, "width", 1, MW_MAX_COORDINATE, &map->width);
    mw_fields_int(&fields, "height", 1, MW_MAX_COORDINATE, &map->height);
    if (!map->width || !map->height)
        map->width = map->height = 0;
    return !fields.failed && mw_map_read_notes(map, place, error);
}

static gboolean
read_own_tiles(MwMap *map, JsonObject *tiles, GError **error)
{
    for (guint i = 1; i < map->palette->len; i++) {
        MwTile *tile = mw_map_tile(map, i);
        JsonObject *entry = mw_json_peek_object(tiles, tile->name);
        JsonObject *traits = mw_json_peek_object(entry, "traits");

        if (mw_json_member(entry, "meaning"))
            tile->meaning = mw_meaning_parse(mw_json_peek_string(entry, "meaning"));
        mw_set_string(&tile->glyph, mw_json_peek_string(entry, "glyph"));
        if (traits && !(tile->traits = mw_traits_check(traits, error))) {
            (*error)->code = MW_ERROR_INVALID_INPUT;
            return mw_fail_in(error, "tiles: %s: traits: ", tile->name);
        }
    }
    return TRUE;
}

/* The other levels are only carried, but a fault in them must not pass to another file unseen. */
static gboolean
check_other_features(JsonObject *levels, GError **error)
{
    g_autoptr(GList) keys = levels ? json_object_get_members(levels) : NULL;

    for (GList *key = keys; key; key = key->next) {
        JsonArray *list = mw_json_peek_array(mw_json_peek_object(levels, key->data), "features");
        g_autoptr(MwMap) level = list ? mw_map_new("") : NULL;

        if (level && !mw_map_read_features(level, list, error))
            return mw_fail_in(error, "levels: %s: ", (char *)key->data);
    }
    return TRUE;
}

static void
keep(JsonObject *rest, const char *name, JsonObject *member)
{
    JsonObject *kept = mw_json_peek_object(rest, GEMAP_NOTES);

    if (member && json_object_get_size(member))
        json_object_set_object_member(kept ? kept : mw_json_add_object(rest, GEMAP_NOTES), name,
                                      json_object_ref(member));
}

gboolean
gemap_read_notes(MwJob *job, MwMap *map, JsonObject *notes, JsonObject *rest, GError **error)
{
    MwFields fields = {.object = notes, .error = error};
    g_autoptr(JsonObject) tiles = NULL;
    g_autoptr(JsonObject) levels = NULL;
    g_autoptr(JsonObject) manifest = NULL;
    int home = 0;
    int wanted = 0;
    gboolean alone = gemap_wanted_level(job, &wanted);

    mw_fields_object(&fields, "tiles", &tiles);
    mw_fields_object(&fields, "levels", &levels);
    mw_fields_object(&fields, "manifest", &manifest);
    mw_fields_int(&fields, "z", G_MININT, G_MAXINT, &home);
    if (fields.failed || !gemap_restore_names(map, notes, error) ||
        !read_own_tiles(map, tiles, error) || (!alone && !check_other_features(levels, error)))
        return FALSE;
    if (manifest)
        gemap_set_source(map, 3);
    keep(rest, "manifest", manifest);
    keep(rest, "levels", alone ? NULL : levels);
    /* Levels without notes of their own share the size and links, but not what lies on one. */
    if (alone && wanted != home) {
        json_object_remove_member(notes, "features");
        json_object_remove_member(notes, "story");
    }
    if (!alone || !levels || wanted == home)
        return read_place(map, notes, error);

    g_autofree char *key = g_strdup_printf("%d", wanted);
    JsonObject *place = mw_json_peek_object(levels, key);

    return !place || read_place(map, place, error) || mw_fail_in(error, "levels: %s: ", key);
}
