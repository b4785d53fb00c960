/* What stands in the open: stalls, wells, boats, and the clutter of yards. */
#include "buildings.h"

static void
add_barrels(const Town *town, Frame frame, int count)
{
    Tones wood = mw_town_tones("wood");

    for (int shadow = 1; shadow >= 0; shadow--) {
        for (int i = 0; i < count; i++)
            mw_sketch_disc(town,
                           cast(frame_point(frame, 0.105 * (i - 1), i % 2 * 0.18), 0.06 * shadow),
                           0.095);
        if (shadow)
            mw_sketch_fill(town, SHADOW);
    }
    mw_sketch_ink(town, tone_at(wood, 0.35));
}

static void
add_crates(const Town *town, Frame frame, MwColor color)
{
    mw_sketch_box_shadow(town, frame, 0.22, 0.1, 0.08);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_box(town, frame_moved(frame, -0.11, 0), 0.11, 0.11);
    mw_sketch_box(town, frame_moved(frame, 0.12, 0.03), 0.09, 0.09);
    mw_sketch_ink(town, color);
}

static void
add_woodpile(const Town *town, Frame frame)
{
    mw_sketch_box_shadow(town, frame, 0.24, 0.13, 0.08);
    mw_sketch_fill(town, SHADOW);
    for (int i = -2; i <= 2; i++)
        mw_sketch_box(town, frame_moved(frame, 0.095 * i, 0.02 * (i % 2)), 0.047, 0.14);
    mw_sketch_ink(town, tone_at(mw_town_tones("wood"), 0.2));
}

/* Things are put down against a wall or on a quay, and out of the way. */
static void
add_clutter(const Town *town, MwPoint at)
{
    MwDirection side = (MwDirection)(4 * chance(at, 90));
    const TownCell *next = town_beside(town, at, side);
    gboolean quay = town_cell(town, at)->ground == ROLE_PLAZA && is_wet(next);
    Frame frame = frame_at_angle(point_add(cell_middle(at), side_vector(side), quay ? -0.1 : 0.12),
                                 side * G_PI / 2 + 0.3 * swing(at, 91));
    double pick = chance(at, 92);

    if (!quay && (!next->roof_tile || mw_field_at(town->paved, frame.at) > -0.2 ||
                  mw_field_at(town->lanes, frame.at) > -0.2))
        return;
    if (pick < 0.3)
        add_barrels(town, frame, 2 + (pick < 0.15));
    else if (pick < 0.5 || quay)
        add_crates(town, frame, mw_town_tones("wood").light);
    else if (pick < 0.7)
        add_woodpile(town, frame);
    else
        g_array_append_vals(town->trees,
                            &(Tree){frame.at, 0.2 + 0.15 * chance(at, 93), TREE_BROADLEAF, at}, 1);
}

static void
add_stall(const Town *town, MwPoint at)
{
    gboolean in_column = town_beside(town, at, MW_NORTH)->thing == ROLE_MARKET ||
                         town_beside(town, at, MW_SOUTH)->thing == ROLE_MARKET;
    Frame frame =
        frame_at_angle(cell_middle(at),
                       (in_column + 2 * (chance(at, 90) < 0.5)) * G_PI / 2 + 0.16 * swing(at, 91));

    if (town_has_room(town, 20)) {
        mw_sketch_box(town, frame_moved(frame, 0, 0.3), 0.36, 0.13);
        mw_sketch_ink(town, mw_town_tones("wood").light);
        for (int i = -1; i <= 1; i++) {
            mw_sketch_puff(town, frame_point(frame, 0.22 * i, 0.32), 0.085, 5, at);
            mw_sketch_fill(town, cloth_tones(part_seed(at, i, 0)).light);
        }
    }
    mw_awning_add(town, frame_moved(frame, 0, -0.09), 0.44, 0.31, cloth_tones(at));
}

/* A round basin of stone. */
static void
add_basin(const Town *town, MwPointF at, double radius, MwColor water)
{
    mw_sketch_disc_shadow(town, at, radius, 0.12);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_disc(town, at, radius);
    mw_sketch_ink(town, town->stone.light);
    mw_sketch_disc(town, at, radius - 0.06 - radius / 10);
    mw_sketch_ink(town, water);
}

static void
add_well(const Town *town, MwPoint at)
{
    Frame frame = frame_at_angle(cell_middle(at), swing(at, 90));

    add_basin(town, frame.at, 0.34, dark_in_ink(town, mw_town_tones("spring").dark));
    mw_sketch_box(town, frame, 0.42, 0.04);
    mw_sketch_ink(town, mw_town_tones("wood").light);
}

static void
add_fountain(const Town *town, MwPoint at)
{
    Tones water = mw_town_tones("spring");

    add_basin(town, cell_middle(at), 0.72, water.color);
    mw_sketch_puff(town, cell_middle(at), 0.42, 10, at);
    mw_sketch_fill(town, with_alpha(water.light, 170));
    add_basin(town, cell_middle(at), 0.22, water.light);
}

/* The tomb that marks a graveyard. */
static void
add_tomb(const Town *town, MwPoint at)
{
    Wing tomb = {frame_at_angle(cell_middle(at), G_PI / 2), 0.44, 0.32};

    mw_wing_shadow(town, &tomb, 0.18);
    mw_sketch_fill(town, SHADOW);
    mw_wing_add(town, &tomb, &(Roofing){MATERIAL_SLATE, town->stone, at});
}

/* The bow is towards `x`. */
static void
sketch_hull(const Town *town, Frame frame, double half_length, double beam)
{
    const Interior *canvas = town->canvas;

    mw_path_move(town->path,
                 mw_brush_pixel(canvas, frame_point(frame, -half_length, -0.55 * beam)));
    for (int side = -1; side <= 1; side += 2) {
        MwPointF aft =
            mw_brush_pixel(canvas, frame_point(frame, -0.4 * half_length, 1.2 * side * beam));
        MwPointF fore =
            mw_brush_pixel(canvas, frame_point(frame, 0.55 * half_length, 1.2 * side * beam));
        MwPointF end = side < 0 ? frame_point(frame, half_length, 0)
                                : frame_point(frame, -half_length, 0.55 * beam);

        mw_path_curve(town->path, side < 0 ? aft : fore, side < 0 ? fore : aft,
                      mw_brush_pixel(canvas, end));
    }
    mw_path_close(town->path);
}

/* A boat that has open water ahead and astern is a ship, with a mast and a sail. */
static void
add_boat(const Town *town, MwPoint at, MwCell tile)
{
    MwDirection bow = flip_side(MW_NORTH, tile);
    Tones wood = mw_town_tones("wood");
    Frame frame = frame_at_angle(cell_middle(at), ((int)bow - 1) * G_PI / 2 + 0.14 * swing(at, 90));
    gboolean ship = chance(at, 91) < 0.7;

    for (MwDirection side = bow % 2; side <= MW_WEST; side += 2)
        ship = ship && is_wet(town_beside(town, at, side)) && is_bare(town_beside(town, at, side));

    double half = ship ? 1.15 : 0.55;
    double beam = ship ? 0.42 : 0.23;

    sketch_hull(town, (Frame){cast(frame.at, 0.35 * beam), frame.x, frame.y}, half, beam);
    mw_sketch_fill(town, SHADOW);
    sketch_hull(town, frame, half, beam);
    mw_sketch_ink(town, ship ? tone_at(wood, -0.3) : wood.light);
    sketch_hull(town, frame_moved(frame, -0.02, 0), half - 0.1, beam - 0.07);
    mw_sketch_fill(town, tone_at(wood, ship ? 0.8 : -0.3));
    mw_sketch_box(town, frame_moved(frame, -0.55 * half, 0), ship ? 0.14 : 0.04, 0.55 * beam);
    mw_sketch_box(town, frame_moved(frame, ship ? half : 0.1, 0), ship ? 0.3 : 0.04,
                  ship ? 0.02 : 0.7 * beam);
    mw_sketch_ink(town, tone_at(wood, ship ? 0 : 0.8));
    if (!ship)
        return;

    Frame yard =
        frame_along(frame_point(frame, 0.1, 0), point_unit(point_add(frame.y, frame.x, 0.35)));

    mw_marks_streak(town->canvas, town->path, yard.at, point_add((MwPointF){0}, yard.x, 0.72), 0.26,
                    0.24);
    mw_sketch_ink(town, mw_town_tones("linen").light);
    mw_sketch_box(town, yard, 0.76, 0.025);
    mw_sketch_disc(town, yard.at, 0.07);
    mw_sketch_fill(town, dark_in_ink(town, wood.dark));
}

static void
add_turned_tile(const Town *town, MwPoint at, MwCell tile)
{
    MwRect box = scene_pixels(town->scene, (MwRectF){at.x, at.y, 1, 1});

    mw_tile_add(town->scene, town->canvas->area,
                &(MwImageItem){tile, mw_rectf(box), 25 * swing(at, 90), 1});
}

void
mw_town_props_add(const Town *town)
{
    MwRect near = town_near(town, 2);

    MW_FOR_CELLS (at, near) {
        const TownCell *cell = town_cell(town, at);

        if (cell->thing == ROLE_MARKET)
            add_stall(town, at);
        else if (cell->thing == ROLE_WELL)
            add_well(town, at);
        else if (cell->thing == ROLE_FOUNTAIN)
            add_fountain(town, at);
        else if (cell->thing == ROLE_GRAVEYARD)
            add_tomb(town, at);
        else if (cell->thing == ROLE_BOAT)
            add_boat(town, at, cell->thing_tile);
        else if (cell->thing == ROLE_PROP)
            add_turned_tile(town, at, cell->thing_tile);
        else if (is_bare(cell) && cell->ground && cell->ground <= ROLE_PLAZA &&
                 town_has_room(town, 20) && town_shows(town, cell_middle(at), 1))
            add_clutter(town, at);
    }
}
