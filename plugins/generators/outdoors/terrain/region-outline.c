/* The outline of a guided map. */
#include "guide.h"

static gboolean
is_painted(const Cell *cell)
{
    return !cell->blank;
}

/* With no painted cell, the whole map is painted. */
static void
keep_largest_area(Land *land)
{
    g_auto(Areas) painted = land_areas(land, is_painted);

    for (gsize i = 0; painted.sizes->len != 2 && i < land_area(land); i++)
        land->cells[i].blank = painted.labels[i] != painted.largest;
}

static gboolean
is_blank(const Cell *cell)
{
    return cell->blank;
}

/* A neighbour's land stays empty, even where the block and its sea enclose it. */
static void
fill_holes(Land *land)
{
    g_auto(Areas) blanks = land_areas(land, is_blank);
    g_autofree gboolean *kept = g_new0(gboolean, blanks.sizes->len);

    MW_FOR_CELLS (at, land->guide->bounds)
        if (land_at(land->guide, at)->blank)
            kept[blanks.labels[land_index(land, guide_middle(land, at))]] = TRUE;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        for (int along = 0; along < land_side_length(land, side); along++)
            kept[blanks.labels[land_index(land, land_border_cell(land, side, along, 0))]] = TRUE;
    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].blank = land->cells[i].blank && kept[blanks.labels[i]];
}

void
region_tidy_outline(Land *land)
{
    keep_largest_area(land);
    fill_holes(land);
}
