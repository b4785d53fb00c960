/* The frame, the ends that it shows at a gap, and the wall under its top. */
#include "draw.h"

static Place
place_in(MwRect area, MwPoint at)
{
    int column = 1 + (at.x == area.width - 1) - (at.x == 0);
    int row = 1 + (at.y == area.height - 1) - (at.y == 0);

    return row * 3 + column;
}

static MwCell
border_tile(const Drawing *drawing, Place place)
{
    const MwCell *tiles = drawing->kit->border;
    /* A corner without a tile of its own continues the top or the bottom. */
    MwCell cell = tiles[place] || place / 3 == 1 ? tiles[place] : tiles[place / 3 * 3 + 1];

    return cell ? cell : drawing->ground;
}

/* An end turns inwards, and so takes the inner corner from the far side of the frame; but in the
 * map's own corner it closes the line, and keeps to its own side. */
static void
draw_gap_end(Drawing *drawing, MwLayer *layer, gboolean left)
{
    const Opening *gap = &drawing->layout->gap;
    MwPoint at = opening_cell(gap, left ? -1 : gap->width, 0);
    gboolean in_corner = at.x == 0 || at.x == drawing->layout->area.width - 1;
    Place own = (gap->edge == MW_NORTH ? TOP : BOTTOM) + (left ? 1 : -1);
    Place far = (gap->edge == MW_NORTH ? BOTTOM : TOP) + (left ? 1 : -1);
    MwCell tile = drawing->kit->border_ends[in_corner ? own : far];

    if (layout_marks(drawing->layout, at) & MARK_FRAME)
        canvas_put(&drawing->canvas, layer, at, tile ? tile : drawing->kit->border[own]);
}

static gboolean
is_wall(const Layout *layout, MwPoint at)
{
    return layout_marks(layout, at) & MARK_FRAME && place_in(layout->area, at) == MIDDLE;
}

static void
draw_wall(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    g_autofree char *name = g_strconcat(
        BORDER_WALL, mw_json_peek_string(drawing->options, "mapBorderWallsLayerSuffix"), NULL);
    MwLayer *layer = canvas_add_layer(&drawing->canvas, name);
    MwRect rows = {0, 1, layout->area.width, FACE_ROWS};

    MW_FOR_CELLS (at, rows)
        if (is_wall(layout, at))
            canvas_put(&drawing->canvas, layer, at,
                       wall_tile(&drawing->kit->border_wall, at.y - 1,
                                 !is_wall(layout, mw_point_step(at, MW_WEST, 1)),
                                 !is_wall(layout, mw_point_step(at, MW_EAST, 1))));
}

void
draw_frame(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    MwLayer *layer = canvas_add_layer(&drawing->canvas, "collisions-map-border");

    MW_FOR_CELLS (at, layout->area)
        if (layout_marks(layout, at) & MARK_FRAME && place_in(layout->area, at) != MIDDLE)
            canvas_put(&drawing->canvas, layer, at,
                       border_tile(drawing, place_in(layout->area, at)));
    if (layout->gap.width) {
        draw_gap_end(drawing, layer, TRUE);
        draw_gap_end(drawing, layer, FALSE);
    }
    if (drawing->recipe->has_wall)
        draw_wall(drawing);
}
