/* What tells one kind of building from another: signs, steeples, sails and the like. */
#include "buildings.h"

static void
add_block(const Town *town, Frame frame, double half_x, double half_y, double height, MwColor color)
{
    mw_sketch_box_shadow(town, frame, half_x, half_y, height);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_box(town, frame, half_x, half_y);
    mw_sketch_ink(town, color);
}

void
mw_awning_add(const Town *town, Frame frame, double half_x, double half_y, Tones tones)
{
    int stripes = 2 * (int)(half_x / 0.11) + 1;

    mw_sketch_box_shadow(town, frame, half_x, half_y, 0.16);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_box(town, frame, half_x, half_y);
    mw_sketch_fill(town, tone_at(tones, 0.3));
    for (int i = 1; i < stripes && town->canvas->detailed; i += 2)
        mw_sketch_box(town, frame_moved(frame, half_x * ((2.0 * i + 1) / stripes - 1), 0),
                      half_x / stripes, half_y);
    mw_sketch_fill(town, dark_in_ink(town, mw_town_tones("linen").light));
    mw_sketch_box(
        town, frame_moved(frame, 0, point_dot(frame.y, SUNLIGHT) > 0 ? half_y / 2 : -half_y / 2),
        half_x, half_y / 2);
    mw_sketch_fill(town, with_alpha(SHADE, 44));
    mw_sketch_box(town, frame, half_x, half_y);
    mw_sketch_stroke(town, OUTLINE, 0.9 * town->hair);
}

/* Returns a frame on the front wall, beside the door on the side that has more room. */
static Frame
beside_door(const Building *building, double gap)
{
    MwPointF inward = point_add(building->frame.at, building->door.at, -1);

    return frame_moved(building->door, point_dot(inward, building->door.x) > 0 ? gap : -gap, 0);
}

static void
add_doorstep(const Town *town, const Building *building)
{
    gboolean grand = building->form != FORM_HOUSE;
    Frame door = building->door;

    if (!grand && building->roofing.material != MATERIAL_FLAT &&
        chance(building->roofing.seed, 20) < 0.3) {
        mw_wing_add(town, &(Wing){frame_turned(door, 1), 0.2, 0.26}, &building->roofing);
        return;
    }
    for (int step = grand; step >= 0; step--) {
        mw_sketch_box(town, frame_moved(door, 0, -0.1), (grand ? 0.3 : 0.2) + 0.1 * step,
                      0.2 + 0.11 * step);
        mw_sketch_ink(town, tone_at(town->stone, 0.9 - 0.4 * step));
    }
}

static void
add_wheel(const Town *town, Frame wall)
{
    Tones wood = mw_town_tones("wood");
    Frame wheel = frame_moved(wall, 0, 0.24);

    for (int i = 0; i < 5; i++)
        mw_sketch_puff(town, frame_point(wheel, 0.7 + 0.13 * i, 0.1 * (i % 2 ? 1 : -1)),
                       0.16 - 0.02 * i, 5, (MwPoint){i, 0});
    mw_sketch_fill(town, with_alpha(mw_town_tones("snow").light, 170));
    add_block(town, wall, 0.06, 0.55, 0.1, wood.dark);
    add_block(town, wheel, 0.7, 0.2, 0.2, wood.color);
    /* Paddles crowd together towards the rim. */
    for (int i = -4; i <= 4; i++)
        mw_sketch_box(town, frame_moved(wheel, 0.68 * sin(i * 0.33), 0), 0.025, 0.2);
    mw_sketch_fill(town, dark_in_ink(town, wood.dark));
    for (int side = -1; side <= 1; side += 2)
        mw_sketch_box(town, frame_moved(wheel, 0, 0.19 * side), 0.72, 0.03);
    mw_sketch_ink(town, wood.light);
}

void
mw_low_ornaments_add(const Town *town, const Building *building)
{
    Tones wood = mw_town_tones("wood");
    Frame side = beside_door(building, 0.72);

    if (has_ornament(building, ORNAMENT_WHEEL))
        add_wheel(town, building->waterside);
    if (!building->has_door)
        return;
    add_doorstep(town, building);
    if (has_ornament(building, ORNAMENT_AWNING))
        mw_awning_add(town, frame_moved(side, 0, 0.06), 0.42, 0.24, building->colors);
    if (has_ornament(building, ORNAMENT_HOIST)) {
        add_block(town, frame_moved(side, 0, 0.1), 0.13, 0.13, 0.1, wood.light);
        add_block(town, frame_moved(side, 0.28, 0.06), 0.1, 0.1, 0.1, wood.color);
        add_block(town, building->door, 0.04, 0.45, 0.2, wood.color);
    }
    if (has_ornament(building, ORNAMENT_SIGN)) {
        add_block(town, side, 0.025, 0.45, 0.12, wood.dark);
        add_block(town, frame_moved(side, 0, 0.27), 0.12, 0.15, 0.15, building->colors.light);
        mw_sketch_disc(town, frame_point(side, 0, 0.27), 0.065);
        mw_sketch_fill(town, mw_town_tones("gold").light);
    }
}

static void
add_smoke(const Town *town, MwPointF flue, MwPoint seed, MwColor color)
{
    Frame wind = frame_at_angle(flue, -0.5);

    for (int coat = 0; coat < 2; coat++) {
        for (int i = 0; i < 5 - 2 * coat; i++)
            mw_sketch_puff(town, frame_point(wind, 0.12 + 0.17 * i, 0.05 * swing(seed, 30U + i)),
                           0.08 + 0.035 * i, 5, part_seed(seed, i, coat));
        mw_sketch_fill(town, with_alpha(color, 80));
    }
}

static void
add_chimneys(const Town *town, const Building *building)
{
    for (guint i = 0; i < MIN(building->wing_count, 3) + (building->form == FORM_HALL); i++) {
        const Wing *wing = &building->wings[i % building->wing_count];
        MwPoint seed = part_seed(building->roofing.seed, (int)i, 1);
        int end = wing->hips[0] < 0 ||
                  (wing->hips[1] >= 0 && (chance(building->roofing.seed, 21) < 0.5) == (i == 0));
        double x = MAX(0, wing->half_length - 0.2 - 0.7 * MAX(0, wing->hips[end]));
        Frame stack =
            frame_moved(wing->frame, end ? x : -x,
                        chance(seed, 0) < 0.5 ? 0 : 0.4 * wing->half_width * swing(seed, 1));

        add_block(town, stack, 0.1, 0.14, 0.24,
                  tone_at(mw_town_tones(chance(seed, 2) < 0.6 ? "stone" : "tile"), 0.6));
        mw_sketch_box(town, stack, 0.045, 0.08);
        mw_sketch_fill(town, OUTLINE);
        if (chance(seed, 3) < (town->climate->snowy ? 0.3 : 0.07))
            add_smoke(town, stack.at, seed, mw_town_tones("linen").light);
    }
}

static void
add_dormers(const Town *town, const Building *building)
{
    const Wing *main = &building->wings[0];
    double room = main->half_length - MAX(main->hips[0], main->hips[1]);
    int count = MIN(5, (int)(2 * room / 0.85));
    gboolean hall = building->form == FORM_HALL;
    Roofing lighter = building->roofing;

    lighter.tones.color = tone_at(lighter.tones, 0.4);

    if (building->wing_count > 2 || (!hall && chance(building->roofing.seed, 22) < 0.45))
        return;
    for (guint side = 1; side <= 3; side += 2) {
        Frame out = frame_turned(main->frame, side);
        gboolean front = point_dot(out.x, building->door.y) > 0.5;

        if (building->wing_count > 1 &&
            point_dot(out.x, point_add(building->wings[1].frame.at, out.at, -1)) > 0)
            continue;
        for (int i = 0; i < count && (front || hall || side == 1); i++) {
            Frame at =
                frame_moved(out, 0.64 * main->half_width, room * ((2.0 * i + 1) / count - 1));
            Wing dormer = {at, 0.1, 0.2, {-0.24, 0}};

            if (hall && front &&
                fabs(point_dot(point_add(at.at, building->door.at, -1), out.y)) < 1)
                continue;
            mw_sketch_box_shadow(town, at, 0.1, 0.2, 0.1);
            mw_sketch_fill(town, SHADOW);
            mw_wing_add(town, &dormer, &lighter);
        }
    }
}

static void
add_forge(const Town *town, const Building *building)
{
    const Wing *main = &building->wings[0];
    Frame stack = frame_moved(main->frame, main->half_length - 0.36, 0.3 * main->half_width);

    add_block(town, stack, 0.28, 0.28, 0.4, town->stone.color);
    mw_sketch_box(town, stack, 0.17, 0.17);
    mw_sketch_ink(town, mw_town_tones("fire").dark);
    mw_sketch_puff(town, stack.at, 0.13, 5, building->roofing.seed);
    mw_sketch_fill(town, mw_town_tones("fire").light);
    if (town->canvas->detailed)
        add_smoke(town, frame_point(frame_at_angle(stack.at, -0.5), 0.15, 0),
                  building->roofing.seed, mw_town_tones("soot").color);
}

/* A square tower with a spire. */
static void
add_steeple(const Town *town, Frame frame, double half, double height, const Roofing *roofing)
{
    Frame sun = frame_along(cast(frame.at, height), SUNLIGHT);

    mw_sketch_box_shadow(town, frame, half, half, height);
    mw_sketch_polygon(town,
                      (MwPointF[]){frame_point(sun, 0, -half), frame_point(sun, 2.6 * half, 0),
                                   frame_point(sun, 0, half)},
                      3);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_box(town, frame, half, half);
    mw_sketch_ink(town, town->stone.light);
    mw_spire_add(town, frame, 0.95 * half, 8, roofing);
    for (guint i = 0; i < 4 && half > 0.5 && town->canvas->detailed; i++)
        mw_sketch_disc(town, frame_point(frame_turned(frame, i), half - 0.08, half - 0.08), 0.12);
    mw_sketch_ink(town, town->stone.light);
}

static void
add_great_dome(const Town *town, MwPointF at, double radius, Tones tones)
{
    mw_sketch_disc_shadow(town, at, radius, 0.55 * radius);
    mw_sketch_fill(town, SHADOW);
    mw_sketch_disc(town, at, radius);
    mw_sketch_ink(town, town->stone.light);
    mw_dome_add(town, at, 0.86 * radius, tones);
}

static void
add_sails(const Town *town, const Building *building)
{
    double length = MIN(building->patch.box.width, building->patch.box.height) / 2.0 + 0.75;
    Frame hub = frame_at_angle(building->frame.at, 0.5 + 0.6 * chance(building->roofing.seed, 23));
    Tones wood = mw_town_tones("wood");

    for (int shadow = 1; shadow >= 0; shadow--) {
        for (guint i = 0; i < 4; i++) {
            Frame sail = frame_moved(frame_turned(hub, i), 0.61 * length, 0.19);

            sail.at = cast(sail.at, 0.45 * shadow);
            mw_sketch_box(town, sail, 0.39 * length, 0.19);
        }
        if (shadow)
            mw_sketch_fill(town, with_alpha(SHADE, 60));
    }
    mw_sketch_ink(town, mw_town_tones("linen").light);
    for (guint i = 0; i < 4 * 6 && town_has_room(town, 20); i++) {
        Frame arm =
            frame_moved(frame_turned(hub, i % 4), length * (0.33 + 0.111 * (int)(i / 4)), 0);

        mw_sketch_line(town, arm.at, frame_point(arm, 0, 0.38));
    }
    mw_sketch_stroke(town, dark_in_ink(town, with_alpha(wood.color, 190)), town->hair);
    mw_sketch_box(town, hub, length + 0.05, 0.04);
    mw_sketch_box(town, hub, 0.04, length + 0.05);
    mw_sketch_disc(town, hub.at, 0.13);
    mw_sketch_fill(town, dark_in_ink(town, wood.dark));
}

/* Returns where the main ridge meets the second wing's, or else its middle. */
static MwPointF
crossing_of(const Building *building)
{
    const Wing *main = &building->wings[0];
    MwPointF other = building->wings[MIN(1, building->wing_count - 1)].frame.at;
    double room = MAX(0, main->half_length - main->half_width);

    return frame_point(
        main->frame,
        CLAMP(point_dot(point_add(other, main->frame.at, -1), main->frame.x), -room, room), 0);
}

static void
add_towers(const Town *town, const Building *building)
{
    const Wing *main = &building->wings[0];
    gboolean flat = building->roofing.material == MATERIAL_FLAT;
    Roofing spire = {MATERIAL_SLATE, building->colors, building->roofing.seed};
    MwPointF crossing = crossing_of(building);
    double half = MIN(0.95, 0.62 * main->half_width);
    /* A steeple stands at the end that is further from the crossing, or else nearer the door. */
    double lead =
        point_dot(point_add(point_between(crossing, building->door.at, -0.01), main->frame.at, -1),
                  main->frame.x);
    Frame end =
        frame_moved(main->frame, (lead > 0 ? -1 : 1) * (main->half_length - half + 0.05), 0);
    gboolean steepled = has_ornament(building, ORNAMENT_STEEPLE) && !flat;
    double radius = MIN(1.5, 0.8 * main->half_width);

    if (has_ornament(building, ORNAMENT_DOME) &&
        (!steepled || point_distance(end.at, crossing) > half + radius + 0.2))
        add_great_dome(town, crossing, radius, mw_town_tones("gold"));
    if (steepled)
        add_steeple(town, end, half, 0.7, &spire);
    if (has_ornament(building, ORNAMENT_CUPOLA) && flat)
        add_great_dome(town, crossing, 0.7 * radius, building->colors);
    else if (has_ornament(building, ORNAMENT_CUPOLA))
        add_steeple(town, (Frame){crossing, main->frame.x, main->frame.y}, 0.6 * half + 0.05, 0.3,
                    &(Roofing){MATERIAL_SLATE, mw_town_tones("copper"), spire.seed});
    if (has_ornament(building, ORNAMENT_TURRET)) {
        MwPointF at =
            building->form == FORM_ROUND
                ? frame_point(building->frame, 0.7 * main->half_width, -0.6 * main->half_width)
                : frame_point(main->frame, main->half_length - 0.25, 0.25 - main->half_width);

        mw_sketch_disc_shadow(town, at, 0.42, 0.45);
        mw_sketch_fill(town, SHADOW);
        mw_spire_add(town, frame_at_angle(at, 0), 0.44, 10, &spire);
    }
    if (has_ornament(building, ORNAMENT_BANNER))
        mw_banner_add(town, crossing, mw_town_tones("red"));
}

void
mw_high_ornaments_add(const Town *town, const Building *building)
{
    gboolean pitched = building->roofing.material != MATERIAL_FLAT && town_has_room(town, 14);

    if (pitched && has_ornament(building, ORNAMENT_DORMERS) && town_has_room(town, 20))
        add_dormers(town, building);
    if (pitched && has_ornament(building, ORNAMENT_CHIMNEYS))
        add_chimneys(town, building);
    if (has_ornament(building, ORNAMENT_FORGE))
        add_forge(town, building);
    if (has_ornament(building, ORNAMENT_SAILS))
        add_sails(town, building);
    add_towers(town, building);
}
