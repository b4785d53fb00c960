/* The tree as JSON text, with each layer's cells put in. */
#include "tiled.h"

static void write_node(const Writer *writer, JsonNode *node, MwSink *sink);

static void
write_data(const Writer *writer, const MwGrid *cells, const MwPoint *chunk, MwSink *sink)
{
    mw_sink_puts(sink, writer->base64 ? ",\"data\":\"" : ",\"data\":[");
    tiled_write_cells(writer, cells, chunk, FALSE, sink);
    mw_sink_puts(sink, writer->base64 ? "\"" : "]");
}

static void
write_chunks(const Writer *writer, const MwGrid *cells, const MwGrid *chunks, MwSink *sink)
{
    g_auto(MwGridIter) it = mw_grid_iter(chunks);

    mw_sink_puts(sink, ",\"chunks\":[");
    for (const char *comma = ""; mw_grid_next(&it); comma = ",") {
        MwPoint at = {it.x * TILED_CHUNK, it.y * TILED_CHUNK};

        mw_sink_printf(sink, "%s\n{\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d", comma, at.x, at.y,
                       TILED_CHUNK, TILED_CHUNK);
        write_data(writer, cells, &at, sink);
        mw_sink_puts(sink, "}");
    }
    mw_sink_puts(sink, "]");
}

static void
write_members(const Writer *writer, JsonObject *object, MwSink *sink)
{
    JsonObjectIter members;
    const char *name;
    JsonNode *value;
    const char *comma = "";

    json_object_iter_init_ordered(&members, object);
    while (json_object_iter_next_ordered(&members, &name, &value)) {
        if (g_str_equal(name, TILED_MEMBER_TYPES)) {
            mw_job_warn(writer->job, "JSON has no place for the types of a class's members");
            continue;
        }
        mw_sink_puts(sink, comma);
        mw_json_append_string(mw_sink_buffer(sink), name);
        mw_sink_puts(sink, ":");
        write_node(writer, value, sink);
        comma = ",";
    }
}

static void
write_tile_layer(const Writer *writer, JsonObject *entry, const MwGrid *cells, MwSink *sink)
{
    g_autoptr(MwGrid) chunks = writer->infinite ? tiled_find_chunks(cells) : NULL;

    if (chunks) {
        MwRect bounds = mw_grid_bounds(chunks);

        json_object_set_int_member(entry, "startx", bounds.x * TILED_CHUNK);
        json_object_set_int_member(entry, "starty", bounds.y * TILED_CHUNK);
        json_object_set_int_member(entry, "width", bounds.width * TILED_CHUNK);
        json_object_set_int_member(entry, "height", bounds.height * TILED_CHUNK);
    }
    if (writer->base64)
        json_object_set_string_member(entry, "encoding", "base64");
    if (writer->compression)
        json_object_set_string_member(entry, "compression", writer->compression);
    mw_sink_puts(sink, "\n{");
    write_members(writer, entry, sink);
    if (chunks)
        write_chunks(writer, cells, chunks, sink);
    else
        write_data(writer, cells, NULL, sink);
    mw_sink_puts(sink, "}");
}

static void
write_object(const Writer *writer, JsonObject *object, MwSink *sink)
{
    const MwGrid *cells = tiled_cells_of(writer, object);

    if (cells) {
        write_tile_layer(writer, object, cells, sink);
        return;
    }
    mw_sink_puts(sink, "{");
    write_members(writer, object, sink);
    mw_sink_puts(sink, "}");
}

static void
write_node(const Writer *writer, JsonNode *node, MwSink *sink)
{
    if (JSON_NODE_HOLDS_OBJECT(node)) {
        write_object(writer, json_node_get_object(node), sink);
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *items = json_node_get_array(node);

        mw_sink_puts(sink, "[");
        for (guint i = 0; i < json_array_get_length(items); i++) {
            mw_sink_puts(sink, i ? "," : "");
            write_node(writer, json_array_get_element(items, i), sink);
        }
        mw_sink_puts(sink, "]");
    } else {
        mw_json_append(mw_sink_buffer(sink), node);
    }
}

static void
write_json(const Writer *writer, JsonObject *root, const char *type, MwSink *sink)
{
    if (!mw_json_member(root, "type"))
        json_object_set_string_member(root, "type", type);
    write_object(writer, root, sink);
    mw_sink_puts(sink, "\n");
}

const Syntax tiled_json_syntax = {write_json, "tsj", "tj"};
