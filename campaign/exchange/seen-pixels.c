/* A cell is divided into squares, with a bit for each. A square is seen if its four corners are,
 * and a pixel if every square is that its source touches. */
#include "seen-pixels.h"
#include "core/rules/cell-owners.h"

#include <math.h>
#include <string.h>

/* The squares along a cell, which are the bits of a row. */
#define GRAIN 32
/* In cells. It keeps corners off the grid's lines, and rounding from taking in the next square. */
#define INSET 2e-4

/* What `cells` holds. A higher number is WHOLE + 1 + the cell's place in `parts`. */
enum {
    HIDDEN,
    WHOLE,
};

typedef struct {
    guint32 rows[GRAIN];
} Part;

/* Squares from the corner of the area; or none, if `first` is negative. */
typedef struct {
    gint64 first, last;
} Squares;

struct MwSeenPixels {
    MwRect area;
    MwPicture picture;
    const MwScaler *scaler;
    MwGrid *cells;
    GArray *parts;
    /* For each of `width` columns of pixels. */
    Squares *columns;
    int width;
    /* For each column of cells: what is seen all the way down the squares of `row`. */
    guint32 *bits;
    Squares row;
    gboolean row_shows;
    MwCell *scratch;
};

/* Returns a bit for each owner that is revealed. */
static guint
revealed_owners(const MwSeenGround *ground, MwPoint cell)
{
    guint revealed = 0;
    gboolean fills_gaps = ground->gaps != MW_GAPS_HIDDEN;

    for (int i = 0; i < MW_NO_OWNER; i++) {
        MwPoint at = mw_owner_cell(cell, i);

        if (!mw_rect_contains(ground->bounds, at))
            fills_gaps &= ground->gaps == MW_GAPS_SHOWN;
        else if (mw_grid_get(ground->revealed, at.x, at.y))
            revealed |= 1U << i;
        else
            fills_gaps = FALSE;
    }
    return revealed | (guint)fills_gaps << MW_NO_OWNER;
}

static Part
divide_cell(const MwCellOwners *owners, MwPoint cell, guint revealed)
{
    double places[GRAIN + 1];
    guint8 found[GRAIN + 1][GRAIN + 1];
    guint64 above = 0;
    Part part;

    for (int i = 0; i <= GRAIN; i++)
        places[i] = CLAMP((double)i / GRAIN, INSET, 1 - INSET);
    mw_cell_find_owners(owners, cell, places, GRAIN + 1, (guint8 *)found);
    for (int y = 0; y <= GRAIN; y++) {
        guint64 corners = 0;

        for (int x = 0; x <= GRAIN; x++)
            corners |= (guint64)(revealed >> found[y][x] & 1) << x;
        corners &= corners >> 1;
        if (y)
            part.rows[y - 1] = (guint32)(corners & above);
        above = corners;
    }
    return part;
}

static void
survey(MwSeenPixels *seen, const MwSeenGround *ground)
{
    g_autoptr(MwCellOwners) owners =
        mw_cell_owners_new(ground->features, seen->area, ground->bounds);

    MW_FOR_CELLS (at, seen->area) {
        guint revealed = mw_cell_is_split(owners, at) ? revealed_owners(ground, at) : 0;

        if (revealed && !(revealed >> MW_NO_OWNER)) {
            Part part = divide_cell(owners, at, revealed);

            mw_grid_set(seen->cells, at.x, at.y,
                        WHOLE + g_array_append_val(seen->parts, part)->len);
        } else if (mw_grid_get(ground->revealed, at.x, at.y)) {
            mw_grid_set(seen->cells, at.x, at.y, WHOLE);
        }
    }
}

/* `reach` is in the picture's pixels, and the rest as in MwPicture and MwRect, along one axis. */
static Squares
squares_under(MwReach reach, double corner, double cell, int first, int count)
{
    double from = floor((corner + reach.from / cell - first + INSET) * GRAIN);
    double to = floor((corner + reach.to / cell - first - INSET) * GRAIN);

    if (!(reach.to > reach.from && from >= 0 && MAX(from, to) < (double)count * GRAIN))
        return (Squares){-1, -1};
    return (Squares){(gint64)from, (gint64)MAX(from, to)};
}

MwSeenPixels *
mw_seen_pixels_new(const MwSeenGround *ground, MwRect area, const MwPicture *picture,
                   const MwScaler *scaler, int width)
{
    MwSeenPixels *seen = g_new(MwSeenPixels, 1);

    area = mw_rect_intersect(area, ground->bounds);
    *seen = (MwSeenPixels){area,
                           *picture,
                           scaler,
                           mw_grid_new(),
                           g_array_new(FALSE, FALSE, sizeof(Part)),
                           g_new(Squares, width),
                           width,
                           g_new0(guint32, area.width),
                           .row = {-1, -1},
                           .scratch = g_new(MwCell, area.width)};
    survey(seen, ground);
    for (int x = 0; x < width; x++)
        seen->columns[x] = squares_under(mw_scaler_reach_across(scaler, x), picture->corner.x,
                                         picture->cell.x, area.x, area.width);
    return seen;
}

void
mw_seen_pixels_free(MwSeenPixels *seen)
{
    mw_grid_free(seen->cells);
    g_array_unref(seen->parts);
    g_free(seen->columns);
    g_free(seen->bits);
    g_free(seen->scratch);
    g_free(seen);
}

/* Narrows `bits` to what is seen in the rows `first` to `last` of the squares of a row of cells. */
static void
narrow(MwSeenPixels *seen, int y, int first, int last)
{
    mw_grid_read_row(seen->cells, seen->area.x, seen->area.y + y, seen->area.width, seen->scratch);
    for (int x = 0; x < seen->area.width; x++) {
        MwCell cell = seen->scratch[x];

        if (cell == HIDDEN)
            seen->bits[x] = 0;
        for (int row = first; cell > WHOLE && row <= last; row++)
            seen->bits[x] &= g_array_index(seen->parts, Part, cell - WHOLE - 1).rows[row];
    }
}

gboolean
mw_seen_pixels_any(MwSeenPixels *seen, int y)
{
    Squares row = squares_under(mw_scaler_reach_down(seen->scaler, y), seen->picture.corner.y,
                                seen->picture.cell.y, seen->area.y, seen->area.height);

    if (row.first == seen->row.first && row.last == seen->row.last)
        return seen->row_shows;
    seen->row = row;
    seen->row_shows = FALSE;
    if (row.first < 0)
        return FALSE;
    memset(seen->bits, 0xff, seen->area.width * sizeof *seen->bits);
    for (gint64 cell = row.first / GRAIN; cell <= row.last / GRAIN; cell++)
        narrow(seen, (int)cell, (int)MAX(row.first - cell * GRAIN, 0),
               (int)MIN(row.last - cell * GRAIN, GRAIN - 1));
    for (int x = 0; x < seen->area.width; x++)
        seen->row_shows |= seen->bits[x] != 0;
    return seen->row_shows;
}

static gboolean
are_all_set(const guint32 *bits, Squares squares)
{
    for (gint64 cell = squares.first / GRAIN; cell <= squares.last / GRAIN; cell++) {
        guint32 wanted = G_MAXUINT32 << MAX(squares.first - cell * GRAIN, 0) &
                         G_MAXUINT32 >> MAX(cell * GRAIN + GRAIN - 1 - squares.last, 0);

        if ((bits[cell] & wanted) != wanted)
            return FALSE;
    }
    return TRUE;
}

void
mw_seen_pixels_clear(MwSeenPixels *seen, int y, MwColor *row)
{
    gboolean any = mw_seen_pixels_any(seen, y);

    for (int x = 0; x < seen->width; x++)
        if (!any || seen->columns[x].first < 0 || !are_all_set(seen->bits, seen->columns[x]))
            row[x] = (MwColor){0};
}
