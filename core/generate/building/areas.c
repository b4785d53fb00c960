/* Cuts rooms out of rectangles, and fills what is left with suites. */
#include "areas.h"

GArray *
mw_areas_new(const Draft *draft, const Massing *massing, int first)
{
    GArray *areas = g_array_sized_new(FALSE, FALSE, sizeof(Area), massing->count + 8);

    for (int i = first; i < massing->count; i++)
        g_array_append_vals(areas, &(Area){draft_block(draft, massing->blocks[i]), ANY_SUITE}, 1);
    return areas;
}

Area *
mw_areas_find(const GArray *areas, MwPoint at)
{
    for (guint i = 0; i < areas->len; i++)
        if (area_at(areas, i)->letter == ANY_SUITE &&
            mw_rect_contains(area_at(areas, i)->cells, at))
            return area_at(areas, i);
    return NULL;
}

Area *
mw_areas_largest(const GArray *areas)
{
    Area *best = NULL;

    for (guint i = 0; i < areas->len; i++)
        if (area_at(areas, i)->letter == ANY_SUITE &&
            (!best || rect_area(area_at(areas, i)->cells) > rect_area(best->cells)))
            best = area_at(areas, i);
    return best;
}

/* Moves a span into another, and out to each end that it leaves less than `least` and a wall. */
static void
snap(int *start, int *length, int low, int room, int least)
{
    int size = MIN(*length, room);
    int from = CLAMP(*start, low, low + room - size);
    int to = low + room - (from + size) <= least ? low + room : from + size;

    *start = from - low <= least ? low : from;
    *length = to - *start;
}

MwRect
mw_areas_carve(GArray *areas, Area *suite, Area room, int least, gboolean flanked)
{
    const MwRect whole = suite->cells;
    MwRect *cells = &room.cells;

    snap(&cells->x, &cells->width, whole.x, whole.width, least);
    snap(&cells->y, &cells->height, whole.y, whole.height, least);
    *suite = room;

    const MwRect sides = flanked ? whole : *cells;
    const MwRect ends = flanked ? *cells : whole;
    int east = cells->x + cells->width + 1;
    int south = cells->y + cells->height + 1;
    const MwRect rest[] = {
        {ends.x, whole.y, ends.width, cells->y - 1 - whole.y},
        {ends.x, south, ends.width, whole.y + whole.height - south},
        {whole.x, sides.y, cells->x - 1 - whole.x, sides.height},
        {east, sides.y, whole.x + whole.width - east, sides.height},
    };

    for (guint i = 0; i < G_N_ELEMENTS(rest); i++)
        if (rest[i].width > 0 && rest[i].height > 0)
            g_array_append_vals(areas, &(Area){rest[i], ANY_SUITE}, 1);
    return room.cells;
}

/* Returns the most public access of the rooms that lie across an area's walls. */
static int
best_neighbour(const Draft *draft, MwRect cells)
{
    const MwRect beyond[] = {{cells.x, cells.y - 2, cells.width, 1},
                             {cells.x, cells.y + cells.height + 1, cells.width, 1},
                             {cells.x - 2, cells.y, 1, cells.height},
                             {cells.x + cells.width + 1, cells.y, 1, cells.height}};
    int best = ACCESS_NONE;

    for (guint i = 0; i < G_N_ELEMENTS(beyond); i++)
        MW_FOR_CELLS (at, beyond[i]) {
            const DraftRoom *room = draft_room_at(draft, at);

            if (room && (best = MAX(best, room->rule->access)) >= ACCESS_PUBLIC)
                return ACCESS_PUBLIC;
        }
    return best;
}

/* Suites are filled outwards from the rooms, so that the corridors of each meet those before it.
 * Of those that are as well served, the largest gets the rooms that matter most. */
void
mw_areas_draft(GArray *areas, Draft *draft)
{
    for (guint i = 0; i < areas->len;) {
        const Area *area = area_at(areas, i);

        if (g_ascii_isupper(area->letter)) {
            mw_draft_paint(draft, mw_draft_add_fixed(draft, area->letter), area->cells);
            g_array_remove_index(areas, i);
        } else {
            i++;
        }
    }
    while (areas->len) {
        guint best = 0;
        gint64 highest = -1;

        for (guint i = 0; i < areas->len; i++) {
            MwRect cells = area_at(areas, i)->cells;
            gint64 score = ((gint64)best_neighbour(draft, cells) << 32) + rect_area(cells);

            if (score > highest) {
                highest = score;
                best = i;
            }
        }
        mw_draft_fill_suite(draft, area_at(areas, best)->cells, area_at(areas, best)->letter);
        g_array_remove_index(areas, best);
    }
}

void
mw_draft_paint_plots(Draft *draft, int plot, const RoomRule *rule)
{
    const MwFootprint *footprint = draft->footprint;
    const MwRect bounds = {0, 0, footprint->columns, footprint->rows};
    guint32 id = mw_draft_add_room(draft, rule);

    draft_room(draft, id)->fixed = TRUE;
    /* Each cell, and each pair and square of them for the walls between. */
    MW_FOR_CELLS (corner, bounds)
        for (int i = 0; i < 4; i++) {
            const MwRect block = {corner.x, corner.y, 1 + i % 2, 1 + i / 2};
            gboolean is_all = TRUE;

            MW_FOR_CELLS (at, block)
                is_all &= footprint_plot(footprint, at) == plot;
            if (is_all)
                mw_draft_paint(draft, id, draft_block(draft, block));
        }
}
