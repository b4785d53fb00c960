#include "engine.h"

#include <mapwright/file-version.h>

/* A map that states no size is written in chunks once it would span more cells than this. */
#define MAX_UNSTATED_CELLS (1 << 24)
/* Above it, zstd takes hundreds of megabytes. */
#define MAX_COMPRESSION_LEVEL 19

static gboolean
choose_shape(Writer *writer, GError **error)
{
    const MwMap *map = writer->map;
    MwRect extent = mw_map_extent(map);
    gint64 layers = 0;

    writer->width = MAX(1, extent.x + extent.width);
    writer->height = MAX(1, extent.y + extent.height);

    gint64 area = (gint64)writer->width * writer->height;

    writer->infinite =
        extent.x < 0 || extent.y < 0 || (!map->width && area > MAX_UNSTATED_CELLS) ||
        mw_json_peek_bool(mw_json_peek_object(map->carried, TILED_FAMILY), "infinite", FALSE);
    if (writer->infinite) {
        writer->width = MAX(1, extent.width);
        writer->height = MAX(1, extent.height);
        return TRUE;
    }
    for (guint i = 0; i < map->layers->len; i++)
        layers += ((const MwLayer *)map->layers->pdata[i])->kind == MW_LAYER_TILES;
    if (writer->base64 && layers && area > TILED_MAX_ENCODED_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "a layer of %dx%d cells is over the %d that base64 may hold; use csv",
                       writer->width, writer->height, TILED_MAX_ENCODED_CELLS);
    /* Every layer spans the map. At two bytes or more a cell, a larger file could not be read back.
     */
    return layers <= TILED_MAX_CELLS / area ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "%" G_GINT64_FORMAT " layers of %dx%d cells would make over 1 GiB of cell data",
                   layers, writer->width, writer->height);
}

/* The header has the map's own layers. */
static void
write_own_data(const Writer *writer, JsonObject *header)
{
    const MwMap *map = writer->map;
    g_autoptr(GPtrArray) properties = mw_properties_new();
    g_autoptr(JsonObject) notes = mw_map_write_notes(map);

    if (map->title)
        mw_properties_add(properties, TILED_TITLE, NULL, mw_json_string(map->title));
    mw_properties_copy(properties, map->properties);
    if (map->theme)
        json_object_set_string_member(notes, "theme", map->theme);
    tiled_write_features(writer, header, notes);
    mw_file_version_write(notes);
    if (json_object_get_size(notes)) {
        g_autofree char *text = mw_json_object_text(notes);

        mw_properties_add(properties, TILED_NOTES, NULL, mw_json_string(text));
    }
    tiled_write_properties(header, properties);
}

static JsonObject *
describe_map(const Writer *writer)
{
    const MwMap *map = writer->map;
    JsonObject *header = json_object_new();

    json_object_set_string_member(header, "type", "map");
    json_object_set_string_member(header, "version", TILED_VERSION);
    json_object_set_string_member(header, "tiledversion", TILED_RELEASE);
    json_object_set_string_member(header, "orientation",
                                  map->orientation ? map->orientation : "orthogonal");
    json_object_set_string_member(header, "renderorder",
                                  map->render_order ? map->render_order : "right-down");
    json_object_set_boolean_member(header, "infinite", writer->infinite);
    json_object_set_int_member(header, "width", writer->width);
    json_object_set_int_member(header, "height", writer->height);
    json_object_set_int_member(header, "tilewidth", map->tile_width);
    json_object_set_int_member(header, "tileheight", map->tile_height);
    if (map->background)
        json_object_set_string_member(header, "backgroundcolor", map->background);
    json_object_set_int_member(header, "nextlayerid", 1);
    json_object_set_int_member(header, "nextobjectid", 1);
    mw_json_merge(header, mw_json_peek_object(map->carried, TILED_FAMILY));
    return header;
}

static void
choose_encoding(Writer *writer)
{
    const char *encoding = mw_job_string(writer->job, "encoding");
    gint64 level = mw_json_peek_int(mw_json_peek_object(writer->map->carried, TILED_FAMILY),
                                    "compressionlevel", -1);

    writer->base64 = !g_str_equal(encoding, "csv");
    writer->compression = writer->base64 && !g_str_equal(encoding, "base64") ? encoding : NULL;
    writer->compression_level = (int)CLAMP(level, -1, MAX_COMPRESSION_LEVEL);
}

/* `walk` is NULL unless the map is to have what engines need. */
static gboolean
write_map(MwJob *job, const MwMap *map, const MwWalkMap *walk, const Syntax *syntax, MwSink *sink,
          GError **error)
{
    g_autofree guint32 *gids = g_new0(guint32, map->palette->len);
    g_autoptr(GHashTable) tile_layers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) instances = mw_job_bool(job, "external") ? g_ptr_array_new() : NULL;
    Writer writer = {.job = job,
                     .map = map,
                     .syntax = syntax,
                     .gids = gids,
                     .tile_layers = tile_layers,
                     .for_engines = walk != NULL};

    choose_encoding(&writer);
    if (!choose_shape(&writer, error))
        return FALSE;

    g_autoptr(JsonObject) header = describe_map(&writer);
    JsonArray *tilesets = mw_json_add_array(header, "tilesets");

    if (!tiled_write_tilesets(&writer, tilesets, error))
        return FALSE;
    /* Not before: a template may name a tileset's file, so no tile's shapes may name a template. */
    writer.instances = instances;
    if (!tiled_write_layers(&writer, header, error))
        return FALSE;
    write_own_data(&writer, header);
    tiled_redirect_files(&writer, header);
    /* Not before: the files of links lie beside the output. */
    if (walk)
        engine_write_layers(&writer, walk, header);
    if (instances && !tiled_write_files(&writer, tilesets, error))
        return FALSE;
    mw_job_warn_uncarried(job, map, TILED_FAMILY);
    syntax->write(&writer, header, "map", sink);
    return TRUE;
}

gboolean
tiled_write(MwJob *job, const MwMap *map, const Syntax *syntax, MwSink *sink, GError **error)
{
    g_autoptr(ArtView) view = tiled_art_view_new(job, map, error);
    g_autoptr(MwWalkMap) walk = NULL;

    if (!view || !tiled_cut_spans(job, map, view, error) ||
        !tiled_lay_on_diamonds(job, map, view, error))
        return FALSE;
    if (engine_is_wanted(job, map)) {
        walk = mw_walk_map_new(map, error);
        if (!walk)
            return FALSE;
        engine_add_twins(view, walk);
    }
    if (mw_job_bool(job, "painted") && !tiled_add_painting(job, map, view, error))
        return FALSE;
    return write_map(job, &view->map, walk, syntax, sink, error);
}
