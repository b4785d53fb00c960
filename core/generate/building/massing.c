/* Cuts a footprint into rectangles. */
#include "footprint.h"

#include <mapwright/floor-plan.h>

static gboolean
is_built(const MwFootprint *footprint, MwRect block)
{
    MW_FOR_CELLS (at, block)
        if (footprint_plot(footprint, at) != PLOT_BUILT)
            return FALSE;
    return TRUE;
}

/* A block that is one cell across holds only a string of rooms, so it counts for less. */
static int
worth(MwRect block)
{
    return block.width * block.height * MIN(MIN(block.width, block.height), 2);
}

static gboolean
holds(MwRect block, MwRect part)
{
    MwRect shared = mw_rect_intersect(block, part);

    return shared.width * shared.height == part.width * part.height;
}

/* Returns the best rectangle of built cells that has all of `within`, which may be empty. */
static MwRect
find_block(const MwFootprint *footprint, MwRect within)
{
    const MwRect bounds = {0, 0, footprint->columns, footprint->rows};
    MwRect best = {0};

    MW_FOR_CELLS (corner, bounds) {
        MwRect block = {corner.x, corner.y, bounds.width, 1};

        for (; block.width; block.height++) {
            MwPoint at = {block.x, block.y + block.height - 1};

            while (at.x < block.x + block.width && footprint_plot(footprint, at) == PLOT_BUILT)
                at.x++;
            block.width = at.x - block.x;
            if (worth(block) > worth(best) && holds(block, within))
                best = block;
        }
    }
    return best;
}

/* The wings are the largest rectangles that are left, in turn. */
static Massing
cut_wings(const MwFootprint *footprint, MwRect body)
{
    gsize size = sizeof *footprint->plots * footprint->columns * footprint->rows;
    g_autofree guint16 *plots = g_memdup2(footprint->plots, size);
    const MwFootprint left = {footprint->columns, footprint->rows, plots};
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(MwRect));

    for (MwRect block = body; block.width; block = find_block(&left, (MwRect){0})) {
        g_array_append_val(blocks, block);
        MW_FOR_CELLS (at, block)
            plots[at.y * left.columns + at.x] = PLOT_OUTSIDE;
    }

    int count = (int)blocks->len;

    return (Massing){count, (MwRect *)g_array_free(blocks, FALSE)};
}

void
mw_footprint_find_massings(MwFootprint *footprint)
{
    MwRect bodies[MW_MAX_FOOTPRINT_SIDE];
    MwPoint door = footprint->door;
    int count = 0;

    if (!footprint->plots) {
        const MwRect whole = {0, 0, footprint->columns, footprint->rows};

        footprint->massings[footprint->massing_count++] =
            (Massing){1, g_memdup2(&whole, sizeof whole)};
        return;
    }
    /* For each depth the widest body, if it cannot be made deeper. */
    for (int y = door.y; footprint_plot(footprint, (MwPoint){door.x, y}) == PLOT_BUILT; y--) {
        MwRect body = {door.x, y, 1, door.y - y + 1};

        for (; is_built(footprint, (MwRect){body.x - 1, y, 1, body.height}); body.x--)
            body.width++;
        while (is_built(footprint, (MwRect){body.x + body.width, y, 1, body.height}))
            body.width++;
        if (is_built(footprint, (MwRect){body.x, y - 1, body.width, 1}))
            continue;

        int place = count++;

        for (; place && worth(bodies[place - 1]) < worth(body); place--)
            bodies[place] = bodies[place - 1];
        bodies[place] = body;
    }
    for (int i = 0; i < MIN(count, MOST_MASSINGS) && 3 * worth(bodies[i]) > worth(bodies[0]); i++)
        footprint->massings[footprint->massing_count++] = cut_wings(footprint, bodies[i]);
}

/* Returns the column or row of a footprint that has the strip between a map's cell and the next. */
static int
plot_at(int cell, int plots, int side)
{
    return ((cell + 1) * plots - 1) / (side - 1);
}

MwRect
mw_footprint_block_at(const MwFootprint *footprint, int width, int height, MwPoint at)
{
    MwDirection to_south = (4 - footprint->back) % 4;
    MwRect map = mw_rect_turn((MwRect){0, 0, width, height}, width, height, to_south);
    MwRect cell = mw_rect_turn((MwRect){at.x, at.y, 1, 1}, width, height, to_south);
    /* The cells of the footprint on both sides of it, if it lies on the line between them. */
    const MwRect near = {cell.x - 1, cell.y - 1, 2, 2};
    MwRect plots = {0};

    MW_FOR_CELLS (each, near)
        plots = mw_rect_union(plots, (MwRect){plot_at(each.x, footprint->columns, map.width),
                                              plot_at(each.y, footprint->rows, map.height), 1, 1});

    MwRect block = footprint->plots ? find_block(footprint, plots) : (MwRect){0};
    MwRect floor = footprint_floor(footprint, map.width, map.height, block);

    if (!block.width)
        return (MwRect){0, 0, width, height};
    return mw_rect_turn(mw_rect_grow(floor, 1), map.width, map.height, footprint->back);
}
