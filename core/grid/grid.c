#include <mapwright/grid.h>

#include <stdatomic.h>
#include <string.h>

#define SHIFT 4
#define SIDE (1 << SHIFT)
#define MASK (SIDE - 1)

typedef struct {
    /* In chunks. It comes first, since a chunk is its own hash key. */
    MwPoint at;
    MwCell cells[SIDE][SIDE];
} Chunk;

struct MwGrid {
    GHashTable *chunks;
    gsize count;
    /* Neighbouring cells are mostly read together. Atomic, so that threads may share a grid. */
    _Atomic(Chunk *) recent;
};

const char *const mw_side_names[] = {"north", "east", "south", "west", NULL};

MwPoint
mw_rect_clamp(MwRect rect, MwPoint at)
{
    return (MwPoint){CLAMP(at.x, rect.x, rect.x + rect.width - 1),
                     CLAMP(at.y, rect.y, rect.y + rect.height - 1)};
}

MwPoint
mw_rect_project(MwRect from, MwRect to, MwPoint at)
{
    return (MwPoint){to.x + (int)((at.x - from.x + 0.5) * to.width / from.width),
                     to.y + (int)((at.y - from.y + 0.5) * to.height / from.height)};
}

MwRect
mw_rect_union(MwRect a, MwRect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;

    int x = MIN(a.x, b.x);
    int y = MIN(a.y, b.y);

    return (MwRect){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                    MAX(a.y + a.height, b.y + b.height) - y};
}

MwRect
mw_rect_intersect(MwRect a, MwRect b)
{
    int x = MAX(a.x, b.x);
    int y = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width);
    int bottom = MIN(a.y + a.height, b.y + b.height);

    return right > x && bottom > y ? (MwRect){x, y, right - x, bottom - y} : (MwRect){0};
}

static guint
point_hash(gconstpointer key)
{
    const MwPoint *at = key;

    return (guint)at->x * 0x9e3779b1U + (guint)at->y * 0x85ebca77U;
}

static gboolean
point_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(MwPoint)) == 0;
}

MwGrid *
mw_grid_new(void)
{
    MwGrid *grid = g_new0(MwGrid, 1);

    grid->chunks = g_hash_table_new_full(point_hash, point_equal, g_free, NULL);
    return grid;
}

void
mw_grid_free(MwGrid *grid)
{
    g_hash_table_unref(grid->chunks);
    g_free(grid);
}

static Chunk *
find_chunk(const MwGrid *grid, int x, int y)
{
    MwPoint at = {x >> SHIFT, y >> SHIFT};
    _Atomic(Chunk *) *recent = &((MwGrid *)grid)->recent;
    Chunk *chunk = atomic_load_explicit(recent, memory_order_relaxed);

    if (chunk && chunk->at.x == at.x && chunk->at.y == at.y)
        return chunk;
    chunk = g_hash_table_lookup(grid->chunks, &at);
    if (chunk)
        atomic_store_explicit(recent, chunk, memory_order_relaxed);
    return chunk;
}

static Chunk *
add_chunk(MwGrid *grid, int x, int y)
{
    Chunk *chunk = g_new0(Chunk, 1);

    chunk->at = (MwPoint){x >> SHIFT, y >> SHIFT};
    g_hash_table_add(grid->chunks, chunk);
    return chunk;
}

MwCell
mw_grid_get(const MwGrid *grid, int x, int y)
{
    const Chunk *chunk = find_chunk(grid, x, y);

    return chunk ? chunk->cells[y & MASK][x & MASK] : 0;
}

void
mw_grid_set(MwGrid *grid, int x, int y, MwCell cell)
{
    Chunk *chunk = find_chunk(grid, x, y);

    if (!chunk && !cell)
        return;
    if (!chunk)
        chunk = add_chunk(grid, x, y);
    grid->count += (cell != 0) - (chunk->cells[y & MASK][x & MASK] != 0);
    chunk->cells[y & MASK][x & MASK] = cell;
}

void
mw_grid_write_row(MwGrid *grid, int x, int y, int count, const MwCell *cells)
{
    for (int i = 0; i < count;) {
        int run = MIN(count - i, SIDE - ((x + i) & MASK));
        Chunk *chunk = find_chunk(grid, x + i, y);
        int gained = 0;

        for (int j = 0; j < run; j++)
            gained += cells[i + j] != 0;
        if (!chunk && gained)
            chunk = add_chunk(grid, x + i, y);
        if (chunk) {
            MwCell *row = &chunk->cells[y & MASK][(x + i) & MASK];

            for (int j = 0; j < run; j++)
                gained -= row[j] != 0;
            memcpy(row, cells + i, run * sizeof *row);
            grid->count += gained;
        }
        i += run;
    }
}

void
mw_grid_fill(MwGrid *grid, MwRect area, MwCell cell)
{
    MW_FOR_CELLS (at, area)
        mw_grid_set(grid, at.x, at.y, cell);
}

void
mw_grid_fill_masked(MwGrid *grid, const MwGrid *mask, MwCell cell)
{
    g_auto(MwGridIter) it = mw_grid_iter(mask);

    while (mw_grid_next(&it))
        mw_grid_set(grid, it.x, it.y, cell);
}

void
mw_grid_read_row(const MwGrid *grid, int x, int y, int count, MwCell *out)
{
    while (count > 0) {
        const Chunk *chunk = find_chunk(grid, x, y);
        int run = MIN(count, SIDE - (x & MASK));

        if (chunk)
            memcpy(out, &chunk->cells[y & MASK][x & MASK], run * sizeof *out);
        else
            memset(out, 0, run * sizeof *out);
        out += run;
        x += run;
        count -= run;
    }
}

gsize
mw_grid_count(const MwGrid *grid)
{
    return grid->count;
}

MwRect
mw_grid_bounds(const MwGrid *grid)
{
    MwPoint low = {G_MAXINT, G_MAXINT};
    MwPoint high = {G_MININT, G_MININT};
    GHashTableIter chunks;
    gpointer key;

    g_hash_table_iter_init(&chunks, grid->chunks);
    while (g_hash_table_iter_next(&chunks, &key, NULL)) {
        const Chunk *chunk = key;

        for (int i = 0; i < SIDE * SIDE; i++) {
            MwPoint at = {chunk->at.x * SIDE + (i & MASK), chunk->at.y * SIDE + (i >> SHIFT)};

            if (!chunk->cells[i >> SHIFT][i & MASK])
                continue;
            low = (MwPoint){MIN(low.x, at.x), MIN(low.y, at.y)};
            high = (MwPoint){MAX(high.x, at.x), MAX(high.y, at.y)};
        }
    }
    if (grid->count == 0)
        return (MwRect){0};
    return (MwRect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static int
compare_chunks(gconstpointer a, gconstpointer b)
{
    MwPoint p = (*(const Chunk *const *)a)->at;
    MwPoint q = (*(const Chunk *const *)b)->at;

    return p.y != q.y ? p.y - q.y : p.x - q.x;
}

MwGridIter
mw_grid_iter(const MwGrid *grid)
{
    MwGridIter iter = {.chunks = g_ptr_array_sized_new(g_hash_table_size(grid->chunks))};
    GHashTableIter chunks;
    gpointer chunk;

    g_hash_table_iter_init(&chunks, grid->chunks);
    while (g_hash_table_iter_next(&chunks, &chunk, NULL))
        g_ptr_array_add(iter.chunks, chunk);
    g_ptr_array_sort(iter.chunks, compare_chunks);
    return iter;
}

/* A band is a row of chunks. Each of its rows of cells is read across all of them. */
gboolean
mw_grid_next(MwGridIter *iter)
{
    Chunk **chunks = (Chunk **)iter->chunks->pdata;

    while (iter->band < iter->chunks->len) {
        const Chunk *chunk = chunks[iter->chunk];

        while (iter->column < SIDE) {
            iter->cell = chunk->cells[iter->row][iter->column++];
            if (iter->cell) {
                iter->x = chunk->at.x * SIDE + (int)iter->column - 1;
                iter->y = chunk->at.y * SIDE + (int)iter->row;
                return TRUE;
            }
        }
        iter->column = 0;
        if (++iter->chunk < iter->chunks->len && chunks[iter->chunk]->at.y == chunk->at.y)
            continue;
        iter->row = (iter->row + 1) & MASK;
        if (iter->row == 0)
            iter->band = iter->chunk;
        iter->chunk = iter->band;
    }
    return FALSE;
}

void
mw_grid_iter_clear(MwGridIter *iter)
{
    g_clear_pointer(&iter->chunks, g_ptr_array_unref);
}
