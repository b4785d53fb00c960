/* Cobbles and bare earth in the yards of a castle or a house. */
#include "land.h"

static const char *
floor_at(const Interior *interior, MwPoint at)
{
    const InteriorCell *cell = interior_cell(interior, at);
    const MwCatalogTile *tile =
        cell->kind == CELL_FLOOR && !cell->pool ? interior_tile(interior, cell->floor) : NULL;

    return tile ? tile->family : NULL;
}

static void
add_floor(const Interior *interior, const char *family, const Surface *surface)
{
    g_autofree Field *floor = mw_field_new(mw_rect_grow(interior->area->cells, 2), 1);

    MW_FOR_CELLS (sample, field_samples(floor))
        floor->values[field_index(floor, sample)] =
            g_strcmp0(floor_at(interior, cell_of(field_place(floor, sample))), family) == 0 ? 0.5F
                                                                                            : -0.5F;
    mw_ink_strew(interior, surface, floor, 0.1);
}

void
mw_ink_yards_add(const Interior *interior)
{
    static const char *const families[] = {"interior-cobbles", "interior-earth"};

    for (guint i = 0; i < G_N_ELEMENTS(families); i++)
        add_floor(interior, families[i], mw_ink_surface("yards", families[i]));
}
