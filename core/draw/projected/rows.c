/* Which cells lie in a part of the picture, and in what order Tiled draws them. */
#include <mapwright/projected.h>

#include <math.h>

/* The room above a map of diamonds, as a share of a tile's height. */
#define HEADROOM 0.5

MwRectF
mw_projection_box(const MwProjection *projection, MwPoint cell)
{
    MwVertex origin = mw_projection_origin(projection, cell);
    MwVertex middle = mw_projection_middle(projection, cell);

    return (MwRectF){origin.x, origin.y, 2 * (middle.x - origin.x), 2 * (middle.y - origin.y)};
}

/* The outermost cells are among the four in each corner. */
MwRectF
mw_projection_bounds(const MwProjection *projection, MwRect cells)
{
    MwPointF least = {INFINITY, INFINITY};
    MwPointF most = {-INFINITY, -INFINITY};

    MW_FOR_CELLS (each, ((MwRect){0, 0, 4, 4})) {
        MwPoint at = {cells.x + (each.x < 2 ? each.x : cells.width + each.x - 4),
                      cells.y + (each.y < 2 ? each.y : cells.height + each.y - 4)};
        MwRectF box = mw_projection_box(projection, mw_rect_clamp(cells, at));

        least = (MwPointF){MIN(least.x, box.x), MIN(least.y, box.y)};
        most = (MwPointF){MAX(most.x, box.x + box.width), MAX(most.y, box.y + box.height)};
    }
    return (MwRectF){least.x, least.y, most.x - least.x, most.y - least.y};
}

MwRectF
mw_projection_frame(const MwProjection *projection, MwRect cells)
{
    MwRectF box = mw_projection_bounds(projection, cells);
    double side = projection->tile_width;
    gboolean has_diamonds =
        projection->kind == MW_PROJECTION_ISOMETRIC || projection->kind == MW_PROJECTION_STAGGERED;
    double above = has_diamonds ? floor(projection->tile_height * HEADROOM) : 0;

    return (MwRectF){box.x / side, (box.y - above) / side, box.width / side,
                     (box.height + above) / side};
}

MwRect
mw_projection_cells_in(const MwProjection *projection, MwRect cells, MwRectF pixels)
{
    MwPoint least = {G_MAXINT, G_MAXINT};
    MwPoint most = {G_MININT, G_MININT};

    for (int corner = 0; corner < 4; corner++) {
        MwPoint at = mw_projection_cell_at(projection,
                                           (MwVertex){pixels.x + (corner & 1 ? pixels.width : 0),
                                                      pixels.y + (corner & 2 ? pixels.height : 0)});

        least = (MwPoint){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (MwPoint){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    least = (MwPoint){MAX(least.x - 1, cells.x), MAX(least.y - 1, cells.y)};
    most = (MwPoint){MIN(most.x + 1, cells.x + cells.width - 1),
                     MIN(most.y + 1, cells.y + cells.height - 1)};
    return least.x > most.x || least.y > most.y
               ? (MwRect){0}
               : (MwRect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

/* Adds the part of a row that meets the pixels. */
static void
add_row(GArray *rows, const MwProjection *projection, MwCellRow row, MwRectF pixels)
{
    MwRectF box = mw_projection_box(projection, row.first);

    if (box.y > pixels.y + pixels.height || box.y + box.height < pixels.y)
        return;

    double pitch = mw_projection_origin(projection, mw_cell_row_at(&row, 1)).x - box.x;
    double first = fmax(floor((pixels.x - box.x - box.width) / pitch), 0);
    double last = fmin(floor((pixels.x + pixels.width - box.x) / pitch), row.count - 1);

    if (first <= last)
        g_array_append_val(rows, ((MwCellRow){mw_cell_row_at(&row, (int)first), row.step,
                                              (int)(last - first) + 1}));
}

/* On an isometric map, the cells of a row have one sum of x and y. */
static void
add_diagonals(GArray *rows, const MwProjection *projection, MwRect cells, MwRectF pixels)
{
    for (gint64 sum = 0; sum < (gint64)cells.width + cells.height - 1; sum++) {
        int down = (int)MIN(sum, cells.height - 1);
        int across = (int)(sum - down);

        add_row(rows, projection,
                (MwCellRow){{cells.x + across, cells.y + down},
                            {1, -1},
                            MIN(down + 1, cells.width - across)},
                pixels);
    }
}

/* Staggered columns make two rows of each y: the higher cells, and then the lower. */
static void
add_halves(GArray *rows, const MwProjection *projection, MwRect cells, MwRectF pixels)
{
    int higher = (cells.x & 1) ^ (projection->stagger_even != 0);

    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int half = 0; half < 2; half++) {
            int skipped = higher ^ half;

            add_row(rows, projection,
                    (MwCellRow){{cells.x + skipped, y}, {2, 0}, (cells.width + 1 - skipped) / 2},
                    pixels);
        }
}

GArray *
mw_projection_rows(const MwProjection *projection, MwRect cells, MwRectF pixels)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(MwCellRow));

    cells = mw_projection_cells_in(projection, cells, pixels);
    if (projection->kind == MW_PROJECTION_ISOMETRIC)
        add_diagonals(rows, projection, cells, pixels);
    else if (projection->stagger_columns)
        add_halves(rows, projection, cells, pixels);
    else
        for (int y = cells.y; y < cells.y + cells.height; y++)
            add_row(rows, projection, (MwCellRow){{cells.x, y}, {1, 0}, cells.width}, pixels);
    return rows;
}

int
mw_projection_take_turn(const MwProjection *projection, MwCell *cell)
{
    if (projection->kind != MW_PROJECTION_HEX)
        return 0;

    int turn = (*cell & MW_CELL_FLIP_DIAGONAL ? 60 : 0) + (*cell & MW_CELL_TURN_120 ? 120 : 0);

    *cell &= ~(MW_CELL_FLIP_DIAGONAL | MW_CELL_TURN_120);
    return turn;
}
