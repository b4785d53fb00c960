#include "tiled.h"

#include <math.h>
#include <string.h>

#define CHUNK 16
#define ZEROS_8 "0,0,0,0,0,0,0,0,"
#define ZEROS_64 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8

static guint32
gid_of(const Writer *writer, MwCell cell)
{
    return writer->gids[MW_CELL_INDEX(cell)] | (cell & MW_CELL_FLAGS);
}

static void
set_number(JsonObject *object, const char *name, double value)
{
    if (!isnan(value))
        json_object_set_double_member(object, name, value);
}

static void
describe_object(Writer *writer, const MwObject *object, JsonObject *entry)
{
    mw_json_merge(entry, mw_json_peek_object(object->carried, TILED_FAMILY));
    if (mw_json_member(entry, "template"))
        mw_job_warn(writer->job, "objects refer to template files, which are not copied");
    if (object->cell)
        json_object_set_int_member(entry, "gid", gid_of(writer, object->cell));
    set_number(entry, "x", object->x);
    set_number(entry, "y", object->y);
    set_number(entry, "width", object->width);
    set_number(entry, "height", object->height);
    if (!object->points)
        return;

    JsonArray *points = mw_json_add_array(entry, object->closed ? "polygon" : "polyline");

    for (guint i = 0; i + 1 < object->points->len; i += 2) {
        JsonObject *point = mw_json_push_object(points);

        set_number(point, "x", g_array_index(object->points, double, i));
        set_number(point, "y", g_array_index(object->points, double, i + 1));
    }
}

static void
describe_looks(const MwLayer *layer, JsonObject *entry)
{
    MwColor tint = layer->tint;

    json_object_set_boolean_member(entry, "visible", layer->visible);
    set_number(entry, "opacity", layer->opacity);
    if (layer->locked)
        json_object_set_boolean_member(entry, "locked", TRUE);
    if (layer->offset_x != 0 || layer->offset_y != 0) {
        set_number(entry, "offsetx", layer->offset_x);
        set_number(entry, "offsety", layer->offset_y);
    }
    if ((tint.r & tint.g & tint.b & tint.a) != 255) {
        g_autofree char *text =
            tint.a == 255 ? g_strdup_printf("#%02x%02x%02x", tint.r, tint.g, tint.b)
                          : g_strdup_printf("#%02x%02x%02x%02x", tint.a, tint.r, tint.g, tint.b);

        json_object_set_string_member(entry, "tintcolor", text);
    }
}

JsonObject *
tiled_describe_layer(Writer *writer, const MwLayer *layer, GError **error)
{
    g_autoptr(JsonObject) entry = json_object_new();
    g_autoptr(GPtrArray) properties = mw_properties_new();

    json_object_set_string_member(entry, "name", layer->name);
    json_object_set_string_member(entry, "type", tiled_layer_types[layer->kind]);
    if (layer->id)
        json_object_set_int_member(entry, "id", layer->id);
    json_object_set_int_member(entry, "x", 0);
    json_object_set_int_member(entry, "y", 0);
    describe_looks(layer, entry);
    mw_json_merge(entry, mw_json_peek_object(layer->carried, TILED_FAMILY));
    mw_properties_copy(properties, layer->properties);
    if (layer->meaning && layer->meaning != mw_meaning_of_layer(layer->name) &&
        !mw_properties_get(properties, "meaning"))
        mw_properties_add(properties, "meaning", NULL,
                          mw_json_string(mw_meaning_name(layer->meaning)));
    tiled_write_properties(entry, properties);

    JsonArray *objects =
        layer->kind == MW_LAYER_OBJECTS ? mw_json_add_array(entry, "objects") : NULL;

    for (guint i = 0; objects && i < layer->objects->len; i++)
        describe_object(writer, layer->objects->pdata[i], mw_json_push_object(objects));
    if (layer->kind == MW_LAYER_IMAGE)
        json_object_set_string_member(entry, "image", "");
    if (layer->image && !tiled_write_image(writer, entry, layer->image, error))
        return NULL;
    return g_steal_pointer(&entry);
}

/* Most cells of most layers are empty, so this is where a large file's time goes. */
static void
write_zeros(MwSink *sink, gint64 count)
{
    static const char zeros[] = ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64;

    for (gsize bytes = count * 2; bytes > 0; bytes -= MIN(bytes, sizeof zeros - 1))
        mw_sink_write(sink, zeros, MIN(bytes, sizeof zeros - 1));
}

static void
write_gid(MwSink *sink, guint32 gid, char after)
{
    char text[12];
    char *start = text + sizeof text;

    *--start = after;
    do {
        *--start = (char)('0' + gid % 10);
        gid /= 10;
    } while (gid);
    mw_sink_write(sink, start, text + sizeof text - start);
}

static void
write_data(const Writer *writer, const MwGrid *cells)
{
    gint64 last = (gint64)writer->width * writer->height - 1;
    gint64 next = 0;
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    mw_sink_printf(writer->sink, ",\"width\":%d,\"height\":%d,\"data\":[", writer->width,
                   writer->height);
    while (mw_grid_next(&it)) {
        gint64 index = (gint64)it.y * writer->width + it.x;

        write_zeros(writer->sink, index - next);
        write_gid(writer->sink, gid_of(writer, it.cell), index == last ? ']' : ',');
        next = index + 1;
    }
    if (next <= last) {
        write_zeros(writer->sink, last - next);
        write_gid(writer->sink, 0, ']');
    }
}

static void
write_chunks(const Writer *writer, const MwGrid *cells)
{
    g_autoptr(MwGrid) filled = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it))
        mw_grid_set(filled, (it.x & -CHUNK) / CHUNK, (it.y & -CHUNK) / CHUNK, 1);

    MwRect bounds = mw_grid_bounds(filled);
    g_auto(MwGridIter) chunk = mw_grid_iter(filled);
    MwCell row[CHUNK];

    mw_sink_printf(writer->sink,
                   ",\"startx\":%d,\"starty\":%d,\"width\":%d,\"height\":%d,\"chunks\":[",
                   bounds.x * CHUNK, bounds.y * CHUNK, bounds.width * CHUNK, bounds.height * CHUNK);
    for (const char *comma = ""; mw_grid_next(&chunk); comma = ",") {
        mw_sink_printf(writer->sink, "%s\n{\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d,\"data\":[",
                       comma, chunk.x * CHUNK, chunk.y * CHUNK, CHUNK, CHUNK);
        for (int y = 0; y < CHUNK; y++) {
            mw_grid_read_row(cells, chunk.x * CHUNK, chunk.y * CHUNK + y, CHUNK, row);
            for (int x = 0; x < CHUNK; x++)
                write_gid(writer->sink, gid_of(writer, row[x]), x + y < 2 * CHUNK - 2 ? ',' : ']');
        }
        mw_sink_puts(writer->sink, "}");
    }
    mw_sink_puts(writer->sink, "]");
}

/* Writes the layers of `parent`, which start at `*next` in the map's list. */
static gboolean
write_group(Writer *writer, const MwLayer *parent, guint *next, GError **error)
{
    const GPtrArray *layers = writer->map->layers;

    mw_sink_puts(writer->sink, ",\"layers\":[");
    for (const char *comma = ""; *next < layers->len; comma = ",") {
        const MwLayer *layer = layers->pdata[*next];

        if (parent && layer->parent != parent)
            break;

        g_autoptr(JsonObject) entry = tiled_describe_layer(writer, layer, error);

        if (!entry)
            return FALSE;
        mw_job_progress(writer->job, (double)*next / layers->len, "writing");
        json_object_set_int_member(entry, "id", writer->layer_ids[(*next)++]);
        mw_sink_printf(writer->sink, "%s\n{", comma);
        mw_json_append_members(mw_sink_buffer(writer->sink), entry);
        if (layer->kind == MW_LAYER_TILES)
            (writer->infinite ? write_chunks : write_data)(writer, layer->cells);
        if (layer->kind == MW_LAYER_GROUP && !write_group(writer, layer, next, error))
            return FALSE;
        mw_sink_puts(writer->sink, "}");
    }
    mw_sink_puts(writer->sink, "]");
    return TRUE;
}

gboolean
tiled_write_layers(Writer *writer, GError **error)
{
    guint next = 0;

    return write_group(writer, NULL, &next, error);
}
