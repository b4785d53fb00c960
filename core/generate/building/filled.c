/* A programme's layouts as they serve in a footprint: each fills its rectangle, and stretches. */
#include "programme.h"

#include <string.h>

/* Only a track that may be this wide is stretched beyond its widest. */
#define ROOM_TRACK 4
/* For a programme without layouts: the main room's percentage of the floor, and its most cells. */
#define USUAL_MAIN_SHARE 50
#define USUAL_MAIN_CELLS 80

typedef char Areas[MOST_TRACKS][MOST_TRACKS];

/* Returns the row or column of the grid that lies along that side of a block. */
static MwRect
edge_of(MwRect block, MwDirection side)
{
    if (side % 2)
        return (MwRect){side == MW_EAST ? block.x + block.width : block.x - 1, block.y, 1,
                        block.height};
    return (MwRect){block.x, side == MW_SOUTH ? block.y + block.height : block.y - 1, block.width,
                    1};
}

static gboolean
is_all(const Areas areas, MwRect grid, MwRect block, char letter)
{
    MW_FOR_CELLS (at, block)
        if (!mw_rect_contains(grid, at) || areas[at.y][at.x] != letter)
            return FALSE;
    return TRUE;
}

/* Widens the block of one letter round `at` over the dots beside it. */
static void
widen(Areas areas, MwRect grid, MwPoint at)
{
    char letter = areas[at.y][at.x];
    MwRect block = {at.x, at.y, 1, 1};

    for (int over_dots = FALSE; over_dots <= TRUE; over_dots++)
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            for (MwRect edge; edge = edge_of(block, side),
                              is_all(areas, grid, edge, (char)(over_dots ? '.' : letter));) {
                MW_FOR_CELLS (cell, edge)
                    areas[cell.y][cell.x] = letter;
                block = mw_rect_union(block, edge);
            }
}

static gboolean
has_dot_beside(const Areas areas, MwRect grid, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (is_all(areas, grid, edge_of((MwRect){at.x, at.y, 1, 1}, side), '.'))
            return TRUE;
    return FALSE;
}

/* Suites take the dots first, since rooms keep their proportions then. */
static gboolean
fill_dots(Areas areas, MwRect grid)
{
    for (int rooms = FALSE; rooms <= TRUE; rooms++)
        MW_FOR_CELLS (at, grid) {
            char letter = areas[at.y][at.x];

            if (letter != '.' && !g_ascii_isupper(letter) == !rooms &&
                has_dot_beside(areas, grid, at))
                widen(areas, grid, at);
        }
    MW_FOR_CELLS (at, grid)
        if (areas[at.y][at.x] == '.')
            return FALSE;
    return TRUE;
}

static void
let_stretch(Track *tracks, int count)
{
    for (int i = 0; i < count; i++)
        if (tracks[i].stretches)
            return;
    for (int i = 0; i < count; i++)
        tracks[i].stretches = tracks[i].most >= ROOM_TRACK;
}

/* Returns whether it has an area that only its trade has, as stalls, cells or a nave. */
static gboolean
is_special(const Layout *layout, const FloorProgramme *ground)
{
    const MwRect grid = {0, 0, layout->counts[0], layout->counts[1]};

    MW_FOR_CELLS (at, grid) {
        char letter = layout->areas[0][at.y][at.x];

        if (letter != '.' && !strchr("MCEHPY", letter) && area_rules(ground, letter)->count)
            return TRUE;
    }
    return FALSE;
}

/* Adds the main room's percentage of a layout at its largest to `*share`, and its cells to
 * `*cells`. */
static void
measure_main_room(const Layout *layout, int *share, int *cells)
{
    const MwRect grid = {0, 0, layout->counts[0], layout->counts[1]};
    int main = 0;
    int all = 0;

    MW_FOR_CELLS (at, grid) {
        char letter = layout->areas[0][at.y][at.x];
        int area = (layout->tracks[0][at.x].most + 1) * (layout->tracks[1][at.y].most + 1);

        main += letter == 'M' || letter == 'N' ? area : 0;
        all += letter != '.' ? area : 0;
    }
    *share += 100 * main / MAX(all, 1);
    *cells += main * 2 / 3;
}

FilledLayouts *
mw_programme_fill_layouts(const MwProgramme *programme)
{
    const GArray *layouts = programme->layouts;
    FilledLayouts *filled = g_malloc0(sizeof *filled + layouts->len * sizeof(Layout));
    int own = 0;
    int special = 0;

    for (guint i = 0; i < layouts->len; i++) {
        Layout *layout = &filled->layouts[filled->count];

        *layout = g_array_index(layouts, Layout, i);

        const MwRect grid = {0, 0, layout->counts[0], layout->counts[1]};

        layout->special = is_special(layout, &programme->floors[0]);
        if (!layout->plain) {
            own++;
            special += layout->special;
            measure_main_room(layout, &filled->main_share, &filled->main_cells);
        }
        let_stretch(layout->tracks[0], grid.width);
        let_stretch(layout->tracks[1], grid.height);
        filled->count += layout->solid ||
                         (fill_dots(layout->areas[0], grid) && fill_dots(layout->areas[1], grid));
        layout->solid = TRUE;
        layout->round = layout->apse = NULL;
    }
    filled->special = own && special == own;
    /* A free plan serves such a trade better than a plain layout does. Those come last. */
    while (filled->special && filled->count && filled->layouts[filled->count - 1].plain)
        filled->count--;
    filled->main_share = own ? filled->main_share / own : USUAL_MAIN_SHARE;
    filled->main_cells = own ? filled->main_cells / own : USUAL_MAIN_CELLS;
    return filled;
}
