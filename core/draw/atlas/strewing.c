/* Strews trees, reeds, dunes and the like, on a jittered lattice within each cell. */
#include "page.h"

/* A symbol takes its terrain from up to so far away, so a wood thins out at its edge. */
#define STRAY 0.42

static gboolean
has_room(const Page *page, const AtlasTerrain *terrain, MwPointF middle, double half)
{
    double inland = mw_field_at(page->coast, middle);

    if (terrain_is_water(terrain))
        return inland < -1.6;
    return inland > half + 0.04 && mw_field_at(page->room, middle) > half;
}

static void
strew(Page *page, Lattice lattice, MwPoint cell, MwPoint slot)
{
    MwPoint seed = {(int)((guint)cell.x * 4 + slot.x), (int)((guint)cell.y * 4 + slot.y)};
    double stagger = ((guint)cell.y * lattice.rows + slot.y) % 2 ? 0.25 : 0.75;
    MwPointF place = {cell.x + (slot.x + stagger) / lattice.columns,
                      cell.y + (slot.y + 0.5) / lattice.rows};
    MwPointF middle = jitter(place, seed, 240, 0.11 * lattice.size);
    MwPoint source = cell_of(jitter(warp(middle, 1.5, 0.3, 242), seed, 244, STRAY));
    const AtlasTerrain *terrain = page_terrain(page, source);
    /* Here and there is a glade. */
    double glade = MAX(0, soft_noise(middle, 1.9, 246) - 0.6) * 2.2;
    const Strewn *strewn = mw_strewn_pick(terrain->strewn, chance(seed, 247) + glade, page->detail);

    if (!strewn)
        return;

    double size = lattice.size * strewn->size * (0.86 + 0.3 * chance(seed, 248));
    MwRectF box = strewn->symbol->box;
    Figure figure = {{middle.x, middle.y - size * (box.y + box.height / 2)},
                     strewn->symbol,
                     .size = size,
                     .seed = seed};

    /* Neighbours in a row are not drawn together, since they overlap. */
    figure.order = place.y + 0.25 + ((guint)cell.x * lattice.columns + slot.x) % 2 * 0.01;
    if (has_room(page, terrain, middle, 0.4 * size * MAX(box.width * 0.9, box.height)))
        g_array_append_val(page->figures, figure);
}

void
mw_symbols_strew(Page *page, const Lattice *lattices, guint count)
{
    const Lattice *lattice = lattices;

    while (page->detail < lattice->least)
        if (++lattice == lattices + count)
            return;
    MW_FOR_CELLS (cell, page_near(page, 2)) {
        if (page_cell(page, cell)->is_borrowed || !page_cell(page, cell)->terrain)
            continue;
        MW_FOR_CELLS (slot, ((MwRect){0, 0, lattice->columns, lattice->rows}))
            strew(page, *lattice, cell, slot);
    }
}
