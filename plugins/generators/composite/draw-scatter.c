/* Tiles that are picked at random. */
#include "draw.h"

MwCell
draw_one_of(Drawing *drawing, const GArray *tiles)
{
    return g_array_index(tiles, MwCell, mw_rng_range(&drawing->looks, 0, (int)tiles->len - 1));
}

void
draw_scattered(Drawing *drawing, MwLayer *layer, GArray *cells, const GArray *tiles, double percent)
{
    guint count = tiles->len ? (guint)(cells->len * percent / 100) : 0;

    if (count)
        mw_rng_shuffle(&drawing->looks, cells);
    for (guint i = 0; i < count; i++)
        canvas_put(&drawing->canvas, layer, g_array_index(cells, MwPoint, i),
                   draw_one_of(drawing, tiles));
}
