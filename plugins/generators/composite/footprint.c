/* What an element does to each cell of its box. */
#include "recipe.h"

#include <string.h>

static guint8 *
marks_at(const Element *element, MwPoint at)
{
    return &element->marks[(gsize)at.y * element->box.width + at.x];
}

static void
trace_stamp(Element *element)
{
    const Stamp *stamp = element->stamp;

    for (guint i = 0; i < stamp->parts->len; i++) {
        const Part *part = &g_array_index(stamp->parts, Part, i);
        g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);
        guint marks = (part->is_path ? MARK_OWN_PATH : MARK_ART) |
                      (part->blocks_paths ? MARK_SOLID : 0) |
                      (part->is_door || part->source->meaning == MW_MEANING_WALL ? MARK_WALL : 0);
        MwPoint door;

        while (mw_grid_next(&it))
            *marks_at(element, (MwPoint){it.x - stamp->box.x, it.y - stamp->box.y}) |= marks;
        if (part->is_door && part_first_cell(stamp, part, &door))
            element->doorstep = mw_rect_union(element->doorstep, rect_span(door, stamp->arrival));
    }
}

static void
trace_spot(Element *element)
{
    const Spot *spot = element->spot;
    gboolean is_element = option_flag(spot->options, "isElement");
    guint shown = is_element || option_is_set(spot->options, "depth") ? MARK_SPOT : 0;
    guint marks[PIECES];

    for (Piece piece = 0; piece < PIECES; piece++) {
        g_autofree char *name = spot_layer_name(spot, element->number, piece);
        gboolean solid = mw_meaning_of_layer(name) == MW_MEANING_WALL;

        marks[piece] =
            shown | (element->is_zone ? 0 : MARK_ART | (solid ? MARK_SOLID | MARK_WALL : 0));
    }
    MW_FOR_CELLS (at, element->box) {
        /* Any tile will do for the fill. */
        Pieces pieces = surface_pieces(&spot->surface, element->floor, at, 1, spot->ringed);
        guint8 *here = marks_at(element, at);

        for (Piece piece = 0; piece < PIECES; piece++)
            *here |= pieces.tiles[piece] ? marks[piece] : 0;
        *here |= (is_element ? 0 : MARK_ZONE) | (element->is_cave ? MARK_CAVE | MARK_SOLID : 0);
        if (element->gates->len && mw_rect_contains(element->lane, at))
            *here |= MARK_OWN_PATH;
    }
}

void
element_trace(Element *element)
{
    gsize count = (gsize)element->box.width * element->box.height;

    element->marks = memset(g_malloc(count), element->is_zone ? 0 : MARK_BODY, count);
    (element->stamp ? trace_stamp : trace_spot)(element);
}
