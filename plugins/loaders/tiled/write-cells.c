/* The cells of a layer as text, which is the same in both syntaxes. */
#include "tiled.h"

#define ZEROS_8 "0,0,0,0,0,0,0,0,"
#define ZEROS_64 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8
#define ZEROS_512 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64 ZEROS_64

/* A layer or a chunk, which is given its filled cells in order. */
typedef struct {
    MwSink *sink;
    /* How many cells it has, how many make a line, and how many are written. */
    gint64 count, line, done;
    /* Where the cells gather for base64, or NULL. */
    guint32 *binary;
} Block;

const MwGrid *
tiled_cells_of(const Writer *writer, JsonObject *entry)
{
    const GPtrArray *layers = writer->map->layers;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->tile_layers, entry));

    if (!number)
        return NULL;
    mw_job_progress(writer->job, (number - 1.0) / layers->len, "writing");
    return ((const MwLayer *)layers->pdata[number - 1])->cells;
}

MwGrid *
tiled_find_chunks(const MwGrid *cells)
{
    MwGrid *chunks = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it))
        mw_grid_set(chunks, (it.x & -TILED_CHUNK) / TILED_CHUNK,
                    (it.y & -TILED_CHUNK) / TILED_CHUNK, 1);
    return chunks;
}

/* Most cells of most layers are empty, so this is where a large file's time goes. */
static void
write_zeros(Block *block, gint64 until)
{
    static const char zeros[] = ZEROS_512 ZEROS_512 ZEROS_512;

    while (block->done < until) {
        gint64 in_line = block->line - block->done % block->line;
        gint64 run = MIN(MIN(until - block->done, in_line), (gint64)sizeof zeros / 2);

        mw_sink_write(block->sink, zeros, run * 2);
        if (run == in_line)
            mw_sink_write(block->sink, "\n", 1);
        block->done += run;
    }
}

static void
put(Block *block, gint64 index, guint32 gid)
{
    char text[sizeof "4294967295,\n"];
    char *start = text + sizeof text;

    if (block->binary) {
        block->binary[index] = GUINT32_TO_LE(gid);
        return;
    }
    write_zeros(block, index);
    if (++block->done < block->count) {
        if (block->line < block->count && block->done % block->line == 0)
            *--start = '\n';
        *--start = ',';
    }
    do {
        *--start = (char)('0' + gid % 10);
        gid /= 10;
    } while (gid);
    mw_sink_write(block->sink, start, text + sizeof text - start);
}

static void
put_chunk(const Writer *writer, Block *block, const MwGrid *cells, MwPoint chunk)
{
    MwCell row[TILED_CHUNK];

    for (int y = 0; y < TILED_CHUNK; y++) {
        mw_grid_read_row(cells, chunk.x, chunk.y + y, TILED_CHUNK, row);
        for (int x = 0; x < TILED_CHUNK; x++)
            if (row[x])
                put(block, y * TILED_CHUNK + x, tiled_gid(writer, row[x]));
    }
}

static void
put_layer(const Writer *writer, Block *block, const MwGrid *cells)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it))
        put(block, (gint64)it.y * writer->width + it.x, tiled_gid(writer, it.cell));
}

void
tiled_write_cells(const Writer *writer, const MwGrid *cells, const MwPoint *chunk, gboolean lines,
                  MwSink *sink)
{
    gint64 width = chunk ? TILED_CHUNK : writer->width;
    gint64 count = width * (chunk ? TILED_CHUNK : writer->height);
    g_autofree guint32 *binary = writer->base64 ? g_new0(guint32, count) : NULL;
    Block block = {sink, count, lines ? width : count, .binary = binary};

    if (chunk)
        put_chunk(writer, &block, cells, *chunk);
    else
        put_layer(writer, &block, cells);
    if (binary) {
        g_autofree char *text =
            gids_encode(binary, count, writer->compression, writer->compression_level);

        mw_sink_puts(sink, text);
    } else if (block.done < count) {
        put(&block, count - 1, 0);
    }
}
