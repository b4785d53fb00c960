/* Roofs behind a parapet: houses of adobe, and keeps. */
#include "buildings.h"

/* Returns a new array of loops of Stretch: the corners of the posed footprint. One that turns
 * right has a `depth` of 1. */
static GPtrArray *
find_corners(const Building *building)
{
    GPtrArray *loops = mw_patch_contours(&building->patch);

    for (guint i = 0; i < loops->len; i++) {
        g_autoptr(GArray) edges = loops->pdata[i];
        GArray *loop = loops->pdata[i] = g_array_new(FALSE, FALSE, sizeof(Stretch));

        for (guint j = 1; j <= edges->len; j++) {
            Edge edge = edge_at(edges, j);
            MwDirection before = edge_at(edges, j - 1).side;

            if (edge.side != before)
                g_array_append_vals(loop,
                                    &(Stretch){building_point(building, mw_edge_start(edge)),
                                               .depth = edge.side == right_of(before)},
                                    1);
        }
        mw_loop_find_normals(loop);
    }
    return loops;
}

static MwPointF
inset_corner(const GArray *loop, guint index, double inset)
{
    return point_add(stretch_at(loop, index)->at, stretch_at(loop, index)->out, -inset);
}

static void
sketch_loops(const Town *town, const GPtrArray *loops, double inset, double shift)
{
    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];

        for (guint j = 0; j < loop->len; j++)
            mw_path_line(town->path,
                         mw_brush_pixel(town->canvas, cast(inset_corner(loop, j, inset), shift)));
        mw_path_close(town->path);
    }
}

/* In ink, the outline is as bold as a pitched roof's. */
static void
add_walls(const Town *town, const GPtrArray *loops, MwColor color)
{
    if (town->scene->options.ink) {
        sketch_loops(town, loops, EAVE_INSET, 0);
        mw_sketch_stroke(town, OUTLINE, 3 * town->hair);
    }
    sketch_loops(town, loops, EAVE_INSET, 0);
    mw_sketch_ink(town, color);
}

/* The floor behind a parapet of that width, with the parapet's shadow. */
static void
add_terrace(const Town *town, const GPtrArray *loops, double parapet, Tones tones)
{
    sketch_loops(town, loops, EAVE_INSET + parapet, 0);
    mw_sketch_fill(town, dark_in_ink(town, tone_at(tones, -0.9)));
    sketch_loops(town, loops, EAVE_INSET + parapet + 0.055, 0.05);
    mw_sketch_fill(town, town->climate->snowy ? mw_town_tones("snow").color : tones.color);
}

/* A room on the roof. */
static void
add_upper_room(const Town *town, Frame frame, double half_x, double half_y, Tones tones)
{
    mw_sketch_box_shadow(town, frame, half_x, half_y, 0.2);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_box(town, frame, half_x, half_y);
    mw_sketch_ink(town, tones.light);
    mw_sketch_box(town, frame, half_x - 0.09, half_y - 0.09);
    mw_sketch_fill(town, tone_at(tones, 0.2));
}

void
mw_flat_roof_add(const Town *town, const Building *building)
{
    g_autoptr(GPtrArray) loops = find_corners(building);
    Tones tones = building->roofing.tones;
    MwPoint seed = building->roofing.seed;
    const Wing *main = &building->wings[0];
    Frame frame = frame_turned(main->frame, chance(seed, 14) < 0.5 ? 2 : 0);
    double side = chance(seed, 15) < 0.5 ? 1 : -1;
    MwPointF room = {main->half_length * (0.36 + 0.2 * chance(seed, 16)),
                     main->half_width * (0.45 + 0.3 * chance(seed, 17))};
    Frame corner =
        frame_moved(frame, room.x - main->half_length, side * (room.y - main->half_width));
    Frame other = frame_moved(frame, main->half_length - 0.52, side * (main->half_width - 0.55));
    double pick = chance(seed, 18);

    add_walls(town, loops, tones.light);
    add_terrace(town, loops, 0.11, tones);
    if (!town->canvas->detailed || main->half_width < 0.8)
        return;
    if (pick < 0.4) {
        mw_awning_add(town, other, 0.3, 0.34, cloth_tones(seed));
    } else if (pick < 0.7) {
        mw_sketch_box(town, other, 0.12, 0.12);
        mw_sketch_ink(town, mw_town_tones("wood").color);
    }
    if (chance(seed, 19) < 0.8)
        add_upper_room(town, corner, room.x, room.y, tones);
    if (chance(seed, 19) < 0.22)
        mw_dome_add(town, corner.at, MIN(room.x, room.y) - 0.08,
                    building->form == FORM_HOUSE ? mw_town_tones("linen") : building->colors);
}

static void
add_tower(const Town *town, MwPointF at, double radius, const Roofing *roofing)
{
    mw_sketch_disc_shadow(town, at, radius, 0.55);
    mw_sketch_fill(town, SHADOW);
    mw_round_tower_add(town, at, radius, roofing);
}

/* Halls fill the wings, and a great tower stands on the one that is furthest from the gate. */
static void
add_ranges(const Town *town, const Building *building, const Roofing *roofing)
{
    const Wing *main = &building->wings[0];
    double half =
        CLAMP(0.19 * MIN(building->patch.box.width, building->patch.box.height), 0.8, 1.7);

    for (guint i = 0; i < building->wing_count; i++) {
        Wing hall = building->wings[i];

        if (hall.half_length >= 1.8 && point_distance(hall.frame.at, building->door.at) >
                                           point_distance(main->frame.at, building->door.at))
            main = &building->wings[i];

        hall.half_width = MIN(hall.half_width - 0.42, 0.6 * half + 0.1);
        for (int end = 0; end < 2; end++) {
            double change = hall.hips[end] < 0 ? 0.21 : -0.25;

            hall.half_length += change;
            hall.frame = frame_moved(hall.frame, end ? change : -change, 0);
            hall.hips[end] = hall.hips[end] < 0 ? -hall.half_width : hall.half_width;
        }
        if (hall.half_width < 0.3 || hall.half_length < hall.half_width)
            continue;
        mw_wing_shadow(town, &hall, 0.15);
        mw_sketch_fill(town, SHADOW);
        mw_wing_add(town, &hall, roofing);
    }
    if (main->half_length < 1.8)
        return;
    mw_sketch_box_shadow(town, main->frame, half, half, 0.8);
    mw_sketch_fill(town, SHADOW);
    mw_square_tower_add(town, main->frame, half, half);
    mw_spire_add(town, main->frame, (half - 0.36) * G_SQRT2, 4, roofing);
    for (guint i = 0; i < 4 && half > 1; i++)
        mw_round_tower_add(town, frame_point(frame_turned(main->frame, i), half - 0.1, half - 0.1),
                           0.38, NULL);
    mw_banner_add(town, main->frame.at, mw_town_tones("red"));
}

void
mw_keep_add(const Town *town, const Building *building)
{
    g_autoptr(GPtrArray) loops = find_corners(building);
    const GArray *outer = loops->pdata[0];
    Tones stone = town->stone;
    Roofing roofing = {MATERIAL_SLATE, building->colors, building->roofing.seed};
    MwRect box = building->patch.box;
    double radius = CLAMP(0.3 + 0.085 * MIN(box.width, box.height), 0.45, 0.95);

    add_walls(town, loops, stone.light);
    for (guint i = 0; i < loops->len; i++)
        for (guint j = 0; j < ((const GArray *)loops->pdata[i])->len; j++)
            mw_crenels_sketch(town, inset_corner(loops->pdata[i], j, EAVE_INSET + 0.08),
                              inset_corner(loops->pdata[i], j + 1, EAVE_INSET + 0.08), 0.08);
    mw_sketch_fill(town, dark_in_ink(town, tone_at(stone, -0.6)));
    add_terrace(town, loops, 0.16, stone);
    add_ranges(town, building, &roofing);
    if (building->has_door) {
        mw_square_tower_add(town, frame_moved(building->door, 0, -0.35), 0.65, 0.48);
        for (int side = -1; side <= 1; side += 2)
            add_tower(town, frame_point(building->door, 0.68 * side, -0.15), 0.42, NULL);
    }
    for (guint i = 0; i < outer->len; i++)
        if (stretch_at(outer, i)->depth > 0)
            add_tower(town, inset_corner(outer, i, radius - 0.38), radius, &roofing);
}
