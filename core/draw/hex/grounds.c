/* Water, land, the coast between them, and the lines of the hexes. The coast rounds off the corners
 * of the hexes and strays a little, and each hex of land is filled up to it. */
#include "page.h"

/* From the middle of a side to a corner. */
#define COAST_STEPS 4
#define TONES 3
#define TONE_STEP 0.035

/* Returns a point of the coast, so many steps from the middle of a side towards the corner that it
 * shares with `other`, the side before or after it. */
static MwPointF
coast_point(const HexPage *page, MwPoint at, int side, int other, int step)
{
    const MwScene *scene = page->scene;
    MwPointF corners[MW_MAX_SIDES];
    MwPoint third = hex_next(page, at, other);
    MwPointF land = mw_cell_center(scene, at);
    MwPointF water = mw_cell_center(scene, hex_next(page, at, side));
    MwPointF from = point_between(land, water, 0.5);
    double share = (double)step / COAST_STEPS;

    mw_cell_corners(scene, at, corners);

    MwPointF corner = corners[other == (side + 1) % MW_MAX_SIDES ? other : side];

    if (!hex_cell(page, third)->terrain) {
        MwPointF point = point_between(from, corner, MIN(share, 1));

        return point_add(point, hex_stray(page, point), MAX(1 - share, 0));
    }

    MwPointF to =
        point_between(mw_cell_center(scene, third), hex_has_water(page, third) ? land : water, 0.5);
    MwPointF point = point_between(point_between(from, corner, share / 2),
                                   point_between(corner, to, share / 2), share / 2);

    return point_add(point, hex_stray(page, point), 1);
}

static gboolean
is_shore(const HexPage *page, MwPoint at, int side)
{
    return hex_has_water(page, hex_next(page, at, side));
}

/* Adds one side's coast, and `beyond` more steps at each end. */
static void
follow_coast(const HexPage *page, GArray *path, MwPoint at, int side, int beyond)
{
    for (int step = -COAST_STEPS - beyond; step <= COAST_STEPS + beyond; step++)
        (beyond && step == -COAST_STEPS - beyond ? mw_path_move : mw_path_line)(
            path,
            coast_point(page, at, side, (side + (step < 0 ? 5 : 1)) % MW_MAX_SIDES, ABS(step)));
}

static void
trace_land(const HexPage *page, GArray *path, MwPoint at)
{
    MwPointF corners[MW_MAX_SIDES];

    mw_cell_corners(page->scene, at, corners);
    for (int side = 0; side < MW_MAX_SIDES; side++) {
        if (is_shore(page, at, side))
            follow_coast(page, path, at, side, 0);
        else if (!is_shore(page, at, side + 5))
            mw_path_line(path, corners[side]);
    }
    mw_path_close(path);
}

/* Each has a rim of its own colour, which closes the seams. */
static void
add_terrains(const HexPage *page, gboolean of_water)
{
    const HexLook *look = page->look;
    g_autoptr(GPtrArray) paths = mw_brush_paths(MOST_TERRAINS * TONES);

    MW_FOR_CELLS (at, page->near) {
        const HexTerrain *terrain = hex_cell(page, at)->terrain;

        /* Water lies under the land beside it too, for the corners that the coast cuts off. */
        for (int side = 0; of_water && hex_has_land(page, at) && side < MW_MAX_SIDES; side++)
            if (is_shore(page, at, side))
                terrain = hex_cell(page, hex_next(page, at, side))->terrain;
        if (!terrain || terrain->is_water != of_water)
            continue;

        guint tone = look->ink ? 0 : (guint)(chance(at, 410) * TONES);
        GArray *path = paths->pdata[(terrain - look->terrains) * TONES + tone];

        if (of_water)
            mw_cell_trace(page->scene, path, at, 0);
        else
            trace_land(page, path, at);
    }
    for (guint i = 0; i < paths->len; i++) {
        MwColor color = mw_color_between(look->terrains[i / TONES].color, INK_WHITE,
                                         i % TONES * TONE_STEP * (of_water ? 0.7 : 1));

        mw_display_list_add_path(page->area->list, MW_DRAW_TILES,
                                 &(MwPathItem){paths->pdata[i], color, color, 0.7});
    }
}

static void
add_blanks(const HexPage *page)
{
    MwColor color = page->look->colors[HEX_BLANK];
    g_autoptr(GArray) path = mw_path_new();

    MW_FOR_CELLS (at, page->near)
        if (hex_cell(page, at)->is_shown && !hex_cell(page, at)->terrain)
            mw_cell_trace(page->scene, path, at, 0);
    mw_display_list_add_path(page->area->list, MW_DRAW_TILES,
                             &(MwPathItem){path, color, color, 0.7});
}

/* A side between two hexes that are shown is drawn by the first. The coast stands for its own. */
static void
add_lines(const HexPage *page)
{
    g_autoptr(GPtrArray) paths = mw_brush_paths(2);

    MW_FOR_CELLS (at, page->near) {
        GArray *path = paths->pdata[hex_has_water(page, at)];
        MwPointF corners[MW_MAX_SIDES];
        gboolean is_open = FALSE;

        mw_cell_corners(page->scene, at, corners);
        for (int side = 0; side < MW_MAX_SIDES && hex_cell(page, at)->is_shown; side++) {
            MwPoint next = hex_next(page, at, side);
            gboolean is_coast = hex_cell(page, at)->terrain && hex_cell(page, next)->terrain &&
                                hex_has_water(page, at) != hex_has_water(page, next);
            gboolean is_own = !is_coast && (side < 3 || !hex_cell(page, next)->is_shown);

            if (is_own && !is_open)
                mw_path_move(path, corners[side]);
            if (is_own)
                mw_path_line(path, corners[(side + 1) % MW_MAX_SIDES]);
            is_open = is_own;
        }
    }
    hex_stroke(page, paths->pdata[FALSE], page->look->colors[HEX_GRID], 0.016, 0.7);
    hex_stroke(page, paths->pdata[TRUE], page->look->colors[HEX_SEA_GRID], 0.016, 0.7);
}

void
mw_hex_grounds_add(const HexPage *page)
{
    const MwColor *colors = page->look->colors;
    g_autoptr(GArray) coast = mw_path_new();

    MW_FOR_CELLS (at, page->near)
        for (int side = 0; side < MW_MAX_SIDES && hex_has_land(page, at); side++)
            if (is_shore(page, at, side))
                follow_coast(page, coast, at, side, 1);
    add_terrains(page, TRUE);
    if (page->look->ink) {
        hex_stroke(page, coast, colors[HEX_SHELF], 0.3, 2);
    } else {
        hex_stroke(page, coast, colors[HEX_SHELF], 0.4, 0);
        hex_stroke(page, coast, colors[HEX_SHELF], 0.2, 0);
    }
    add_blanks(page);
    add_terrains(page, FALSE);
    if (page->unit >= SMALLEST_BORDERED)
        add_lines(page);
    hex_stroke(page, coast, colors[HEX_COAST], page->look->ink ? 0.05 : 0.036, 1);
}
