#include "engine.h"

#include <mapwright/file-version.h>

#include <string.h>

static gboolean
read_own_properties(Reader *reader, GError **error)
{
    MwMap *map = reader->map;
    const char *title = mw_json_to_string(mw_properties_get(map->properties, TILED_TITLE));
    const char *text = mw_json_to_string(mw_properties_get(map->properties, TILED_NOTES));
    /* Any other text is a property of the user's that has the same name. */
    gboolean is_ours = text && text[strspn(text, " \t\r\n")] == '{';
    g_autoptr(GBytes) bytes = is_ours ? g_bytes_new_static(text, strlen(text)) : NULL;
    g_autoptr(JsonObject) notes = bytes ? mw_json_parse_file(bytes, NULL, NULL, error) : NULL;

    if (title) {
        map->title = g_strdup(title);
        mw_properties_remove(map->properties, TILED_TITLE);
    }
    if (!notes)
        return !is_ours || mw_fail_in(error, "property " TILED_NOTES ": ");
    mw_properties_remove(map->properties, TILED_NOTES);
    map->theme = g_strdup(mw_json_peek_string(notes, "theme"));
    if (mw_json_peek_object(notes, TILED_FEATURE_IDS))
        reader->feature_ids = json_object_ref(mw_json_peek_object(notes, TILED_FEATURE_IDS));
    return (mw_file_version_check(notes, error) && mw_map_read_notes(map, notes, error)) ||
           mw_fail_in(error, "property " TILED_NOTES ": ");
}

static void
clear_if(char **field, const char *usual)
{
    if (g_strcmp0(*field, usual) == 0)
        mw_set_string(field, NULL);
}

static gboolean
read_header(Reader *reader, JsonObject *root, GError **error)
{
    static const char *const restated[] = {"type", "version", "tiledversion", "nextlayerid"};
    static const char *const carried[] = {"hexsidelength",   "nextobjectid",    "compressionlevel",
                                          "parallaxoriginx", "parallaxoriginy", NULL};
    MwMap *map = reader->map;
    MwFields fields = {.object = root, .error = error};
    const char *type = mw_json_peek_string(root, "type");

    if (type && !g_str_equal(type, "map"))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "this is a Tiled %s, not a map", type);
    if (!mw_json_member(root, "layers") || !mw_json_member(root, "tilewidth"))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it has no \"%s\", so it is not a Tiled map",
                       mw_json_member(root, "layers") ? "tilewidth" : "layers");
    mw_fields_bool(&fields, "infinite", &reader->infinite);
    /* An infinite map is as large as what it holds, whatever it says. */
    if (!reader->infinite) {
        mw_fields_int(&fields, "width", 1, MW_MAX_COORDINATE, &map->width);
        mw_fields_int(&fields, "height", 1, MW_MAX_COORDINATE, &map->height);
    }
    mw_fields_int(&fields, "tilewidth", 1, MW_MAX_TILE_SIDE, &map->tile_width);
    map->tile_height = map->tile_width;
    mw_fields_int(&fields, "tileheight", 1, MW_MAX_TILE_SIDE, &map->tile_height);
    mw_fields_string(&fields, "orientation", &map->orientation);
    mw_fields_string(&fields, "renderorder", &map->render_order);
    mw_fields_string(&fields, "backgroundcolor", &map->background);
    if (fields.failed || !tiled_normalise_values(root, carried, error))
        return FALSE;
    if (!reader->infinite && (!map->width || !map->height))
        return mw_json_mismatch(error, map->width ? "height" : "width", NULL, "a whole number");
    clear_if(&map->orientation, "orthogonal");
    clear_if(&map->render_order, "right-down");
    for (guint i = 0; i < G_N_ELEMENTS(restated); i++)
        json_object_remove_member(root, restated[i]);
    if (mw_json_peek_int(root, "compressionlevel", -1) == -1)
        json_object_remove_member(root, "compressionlevel");
    if (mw_json_peek_int(root, "nextobjectid", 1) == 1)
        json_object_remove_member(root, "nextobjectid");
    if (reader->infinite)
        json_object_set_boolean_member(root, "infinite", TRUE);
    return tiled_read_properties(reader, root, map->properties, error) &&
           read_own_properties(reader, error);
}

static int
compare_ranges(gconstpointer a, gconstpointer b)
{
    return (int)((const GidRange *)a)->first_gid - (int)((const GidRange *)b)->first_gid;
}

static gboolean
read_tilesets(Reader *reader, JsonObject *root, GError **error)
{
    MwFields fields = {.object = root, .error = error};
    g_autoptr(JsonArray) list = NULL;

    mw_fields_objects(&fields, "tilesets", &list);
    for (guint i = 0; i < mw_json_length(list); i++)
        if (!tiled_read_tileset(reader, json_array_get_object_element(list, i), reader->ranges,
                                error))
            return mw_fail_in(error, "tilesets[%u]: ", i);
    g_array_sort(reader->ranges, compare_ranges);
    return !fields.failed;
}

gboolean
tiled_read(MwJob *job, GBytes *bytes, Parser parse, MwMap *map, GError **error)
{
    g_autoptr(GHashTable) streamed = tiled_streamed_new();
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)mw_image_unref);
    g_autoptr(GHashTable) tilesets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) templates =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)tiled_template_free);
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(GidRange));
    Reader reader = {
        .job = job,
        .map = map,
        .streamed = streamed,
        .ranges = ranges,
        .images = images,
        .tilesets = tilesets,
        .templates = templates,
        .read_tileset = tiled_read_tileset,
    };
    g_autoptr(JsonObject) root = parse(&reader, bytes, error);
    gboolean done = root && read_header(&reader, root, error) &&
                    read_tilesets(&reader, root, error) &&
                    tiled_read_layers(&reader, root, NULL, error);

    if (done)
        tiled_release_object_ids(root, engine_remove(job, map, root));
    done = done && tiled_read_features(map, root, reader.feature_ids, error);
    g_clear_pointer(&reader.feature_ids, json_object_unref);
    if (done)
        mw_carry(&map->carried, TILED_FAMILY, root);
    return done;
}
