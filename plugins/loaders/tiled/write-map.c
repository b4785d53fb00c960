#include "tiled.h"

/* Every layer of a finite map spans all of it. At two bytes or more a cell, a larger file than this
 * could not be read back. */
#define MAX_CELLS (G_GINT64_CONSTANT(1) << 29)
/* A map that states no size is written in chunks once it would span more cells than this. */
#define MAX_UNSTATED_CELLS (1 << 24)

const char *const tiled_layer_types[] = {
    [MW_LAYER_TILES] = "tilelayer",
    [MW_LAYER_OBJECTS] = "objectgroup",
    [MW_LAYER_IMAGE] = "imagelayer",
    [MW_LAYER_GROUP] = "group",
};

gboolean
tiled_write_image(Writer *writer, JsonObject *owner, MwImage *image, GError **error)
{
    const char *name = mw_job_attach(writer->job, image, error);

    if (name)
        json_object_set_string_member(owner, "image", name);
    return name != NULL;
}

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
    return layers <= MAX_CELLS / area ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "%" G_GINT64_FORMAT " layers of %dx%d cells would make a file of over 1 GiB",
                   layers, writer->width, writer->height);
}

/* Layers keep the ids that they have. Returns the next free one. */
static int
number_layers(Writer *writer)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    const GPtrArray *layers = writer->map->layers;
    int next = 1;

    for (guint i = 0; i < layers->len; i++)
        next = MAX(next, ((const MwLayer *)layers->pdata[i])->id + 1);
    for (guint i = 0; i < layers->len; i++) {
        int id = ((const MwLayer *)layers->pdata[i])->id;

        writer->layer_ids[i] = id && g_hash_table_add(taken, GINT_TO_POINTER(id)) ? id : next++;
    }
    return next;
}

static void
write_map_properties(const MwMap *map, JsonObject *header)
{
    g_autoptr(GPtrArray) properties = mw_properties_new();
    g_autoptr(JsonNode) notes = mw_json_take_object(mw_map_write_notes(map));

    if (map->title)
        mw_properties_add(properties, TILED_TITLE, NULL, mw_json_string(map->title));
    mw_properties_copy(properties, map->properties);
    if (map->theme)
        json_object_set_string_member(json_node_get_object(notes), "theme", map->theme);
    if (json_object_get_size(json_node_get_object(notes))) {
        g_autofree char *text = mw_json_text(notes);

        mw_properties_add(properties, TILED_NOTES, NULL, mw_json_string(text));
    }
    tiled_write_properties(header, properties);
}

static JsonObject *
describe_map(Writer *writer)
{
    const MwMap *map = writer->map;
    JsonObject *header = json_object_new();

    json_object_set_string_member(header, "type", "map");
    json_object_set_string_member(header, "version", "1.10");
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
    json_object_set_int_member(header, "nextlayerid", number_layers(writer));
    json_object_set_int_member(header, "nextobjectid", 1);
    mw_json_merge(header, mw_json_peek_object(map->carried, TILED_FAMILY));
    write_map_properties(map, header);
    return header;
}

gboolean
tiled_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_autofree guint32 *gids = g_new0(guint32, map->palette->len);
    g_autofree int *layer_ids = g_new0(int, map->layers->len + 1);
    Writer writer = {.job = job, .map = map, .sink = sink, .gids = gids, .layer_ids = layer_ids};

    if (!choose_shape(&writer, error))
        return FALSE;

    g_autoptr(JsonObject) header = describe_map(&writer);

    if (!tiled_write_tilesets(&writer, mw_json_add_array(header, "tilesets"), error))
        return FALSE;
    mw_job_warn_uncarried(job, map, TILED_FAMILY);
    mw_sink_puts(sink, "{");
    mw_json_append_members(mw_sink_buffer(sink), header);
    if (!tiled_write_layers(&writer, error))
        return FALSE;
    mw_sink_puts(sink, "}\n");
    return TRUE;
}
