/* A sparse plane of 32-bit cells. It costs what it holds, wherever that lies. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Cells lie within this distance of the origin, so that sums of coordinates fit an int. */
#define MW_MAX_COORDINATE 1000000000

/* A palette index in the low bits, 0 for nothing, and Tiled's flip bits above it. */
typedef guint32 MwCell;

#define MW_CELL_FLIP_X 0x80000000U
#define MW_CELL_FLIP_Y 0x40000000U
/* Swaps x and y, before the other two flips. */
#define MW_CELL_FLIP_DIAGONAL 0x20000000U
#define MW_CELL_FLAGS 0xf0000000U
#define MW_CELL_INDEX(cell) ((cell) & ~MW_CELL_FLAGS)

typedef struct {
    int x, y;
} MwPoint;

/* Empty when its width is 0. */
typedef struct {
    int x, y, width, height;
} MwRect;

typedef enum {
    MW_NORTH,
    MW_EAST,
    MW_SOUTH,
    MW_WEST,
} MwDirection;

/* "north" and so on, by MwDirection; ends in NULL. */
extern const char *const mw_side_names[];

/* Returns the point `steps` cells from `from`. */
static inline MwPoint
mw_point_step(MwPoint from, MwDirection direction, int steps)
{
    return (MwPoint){from.x + steps * ((direction == MW_EAST) - (direction == MW_WEST)),
                     from.y + steps * ((direction == MW_SOUTH) - (direction == MW_NORTH))};
}

/* Returns the steps by sides from one point to another. */
static inline gint64
mw_steps_between(MwPoint a, MwPoint b)
{
    return ABS((gint64)a.x - b.x) + ABS((gint64)a.y - b.y);
}

static inline gboolean
mw_rect_contains(MwRect rect, MwPoint at)
{
    return at.x >= rect.x && at.y >= rect.y && at.x < rect.x + rect.width &&
           at.y < rect.y + rect.height;
}

/* Returns `rect` with `margin` more cells on each side. */
static inline MwRect
mw_rect_grow(MwRect rect, int margin)
{
    return (MwRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                    rect.height + 2 * margin};
}

/* Visits the cells of a rectangle, which is evaluated more than once, in reading order. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MW_FOR_CELLS(at, rect)                                                                     \
    for (MwPoint at = {(rect).x, (rect).y}; (rect).width > 0 && at.y < (rect).y + (rect).height;   \
         ++at.x < (rect).x + (rect).width ? 0 : (at.x = (rect).x, at.y++))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Returns the cell of `rect` that is nearest to `at`. */
MwPoint mw_rect_clamp(MwRect rect, MwPoint at);

/* Returns the cell of `to` that lies where the middle of `at` does in `from`. */
MwPoint mw_rect_project(MwRect from, MwRect to, MwPoint at);

MwRect mw_rect_union(MwRect a, MwRect b);
MwRect mw_rect_intersect(MwRect a, MwRect b);

typedef struct MwGrid MwGrid;

/* Returns a new empty grid. */
MwGrid *mw_grid_new(void);
void mw_grid_free(MwGrid *grid);

MwCell mw_grid_get(const MwGrid *grid, int x, int y);
void mw_grid_set(MwGrid *grid, int x, int y, MwCell cell);

/* Copies `count` cells of a row into `out`. */
void mw_grid_read_row(const MwGrid *grid, int x, int y, int count, MwCell *out);

/* Sets `count` cells of a row. */
void mw_grid_write_row(MwGrid *grid, int x, int y, int count, const MwCell *cells);

/* Sets every cell of `area`. */
void mw_grid_fill(MwGrid *grid, MwRect area, MwCell cell);

/* Sets every cell that is filled in `mask`, which is another grid. */
void mw_grid_fill_masked(MwGrid *grid, const MwGrid *mask, MwCell cell);

/* Returns how many cells are filled. */
gsize mw_grid_count(const MwGrid *grid);

/* Returns the smallest rectangle that holds every filled cell. */
MwRect mw_grid_bounds(const MwGrid *grid);

/* Visits the filled cells in reading order. Filled cells may be changed meanwhile, but not added:
 *
 *     g_auto(MwGridIter) it = mw_grid_iter(grid);
 *     while (mw_grid_next(&it))
 *         use(it.x, it.y, it.cell);
 */
typedef struct {
    int x, y;
    MwCell cell;
    /* Private. */
    GPtrArray *chunks;
    guint band, chunk, row, column;
} MwGridIter;

MwGridIter mw_grid_iter(const MwGrid *grid);
gboolean mw_grid_next(MwGridIter *iter);
void mw_grid_iter_clear(MwGridIter *iter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwGrid, mw_grid_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwGridIter, mw_grid_iter_clear)

G_END_DECLS
