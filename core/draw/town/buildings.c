/* Draws buildings one by one, over the shadows of them all. */
#include "buildings.h"

static double
round_radius(const Building *building)
{
    return MIN(building->patch.box.width, building->patch.box.height) / 2.0 - EAVE_INSET;
}

/* On a long footprint, a round tower stands on a house. */
static gboolean
has_wings(const Building *building)
{
    return building->form != FORM_ROUND || building->patch.box.width != building->patch.box.height;
}

void
mw_building_sketch_shadow(const Town *town, const Building *building)
{
    gboolean flat = building->form == FORM_KEEP || building->roofing.material == MATERIAL_FLAT;
    double height = building->form == FORM_ROUND ? 0.3 : building->height;

    if (building->form == FORM_ROUND)
        mw_sketch_disc_shadow(town, building->frame.at, round_radius(building), building->height);
    for (guint i = 0; i < building->wing_count && has_wings(building); i++) {
        const Wing *wing = &building->wings[i];

        if (flat)
            mw_sketch_box_shadow(town, wing->frame, wing->half_length + EAVE_INSET / 2,
                                 wing->half_width, height);
        else
            mw_wing_shadow(town, wing, height);
    }
}

/* Shades a lower roof from a wing that stands against it. */
static void
shade_beside(const Town *town, const Wing *wing)
{
    if (!town->canvas->detailed)
        return;
    mw_sketch_box_shadow(town, wing->frame, wing->half_length, wing->half_width, 0.15);
    mw_sketch_fill(town, with_alpha(SHADE, 64));
}

/* Gives a strip along the side away from the door to a lean-to. */
static void
add_outshot(const Town *town, Building *building)
{
    Wing *wing = &building->wings[0];
    MwPoint seed = building->roofing.seed;
    Frame back = frame_turned(wing->frame, point_dot(building->door.y, wing->frame.y) > 0 ? 2 : 0);
    double half_depth = 0.2 + 0.07 * chance(seed, 15);
    double short_by = 0.06 + 0.3 * wing->half_length * chance(seed, 16);
    Roofing lower = building->roofing;

    if (chance(seed, 17) < 0.5 || lower.material == MATERIAL_THATCH)
        lower = (Roofing){MATERIAL_SHINGLE, mw_town_tones("shingle"), seed};
    mw_lean_to_add(
        town, frame_moved(back, short_by * swing(seed, 18), wing->half_width - half_depth - 0.05),
        wing->half_length - short_by, half_depth + 0.05, &lower);
    wing->frame.at = frame_point(back, 0, -half_depth);
    wing->half_width -= half_depth;
    shade_beside(town, wing);
}

/* Gives one end to a lower and narrower roof. */
static void
add_annex(const Town *town, Building *building)
{
    Wing *wing = &building->wings[0];
    MwPoint seed = building->roofing.seed;
    Frame away = frame_turned(
        wing->frame,
        point_dot(point_add(building->door.at, wing->frame.at, -1), wing->frame.x) > 0 ? 2 : 0);
    double half_length = wing->half_length * (0.26 + 0.1 * chance(seed, 15));
    Wing annex = {frame_moved(away, wing->half_length - half_length - 0.1, 0.15 * swing(seed, 16)),
                  half_length + 0.1,
                  wing->half_width - 0.18,
                  {0, MIN(wing->hips[0], half_length)}};
    Roofing lower = building->roofing;

    lower.tones = tones_between(lower.tones, mw_town_tones("shingle"), 0.5 * chance(seed, 17));
    mw_wing_add(town, &annex, &lower);
    wing->frame.at = frame_point(away, -half_length, 0);
    wing->half_length -= half_length;
    wing->hips[0] = wing->hips[1] = MIN(wing->hips[0], 0.5 * wing->half_length);
    shade_beside(town, wing);
}

/* A gable over the door, if that is under the eaves of the main roof. */
static void
add_cross_gable(const Town *town, const Building *building)
{
    const Wing *main = &building->wings[0];
    Frame out = frame_turned(main->frame, point_dot(building->door.y, main->frame.y) > 0 ? 1 : 3);
    double half_width = MIN(0.62 * main->half_width, 0.42 * main->half_length);
    double room = main->half_length - MAX(main->hips[0], main->hips[1]) / 2 - half_width - 0.05;
    MwPointF door = point_add(building->door.at, out.at, -1);

    if (fabs(point_dot(building->door.y, main->frame.y)) < 0.5 || room < 0 ||
        point_dot(door, out.x) > main->half_width + 0.2)
        return;
    mw_wing_add(town,
                &(Wing){frame_moved(out, main->half_width + 0.02,
                                    CLAMP(point_dot(door, out.y), -room, room)),
                        0.05,
                        half_width,
                        {-half_width, 0}},
                &building->roofing);
}

/* A plain rectangle is varied, so that no street is a row of boxes. That changes its wing. */
static void
add_pitched(const Town *town, Building *building)
{
    const Wing *main = &building->wings[0];
    double pick = chance(building->roofing.seed, 14);
    gboolean varied =
        building->form == FORM_HOUSE && building->wing_count == 1 && main->half_width > 0.8;
    gboolean square = main->half_length < 1.2 * main->half_width;

    if (varied && pick < (square ? 0.7 : 0.25))
        add_outshot(town, building);
    else if (varied && !square && pick < 0.6)
        add_annex(town, building);
    for (guint i = 0; i < building->wing_count; i++)
        mw_wing_add(town, &building->wings[i], &building->roofing);
    if (town->canvas->detailed && building->has_door &&
        (building->form == FORM_HALL || chance(building->roofing.seed, 19) < 0.4)) {
        add_cross_gable(town, building);
        if (building->form == FORM_HOUSE)
            building->ornaments &= ~(1U << ORNAMENT_DORMERS);
    }
}

static void
add_round(const Town *town, const Building *building)
{
    double radius = round_radius(building);
    Roofing roofing = building->roofing;

    if (roofing.material == MATERIAL_FLAT)
        roofing.tones = building->colors;
    if (!has_ornament(building, ORNAMENT_SAILS)) {
        mw_round_tower_add(town, building->frame.at, radius, &roofing);
        return;
    }
    mw_sketch_disc(town, building->frame.at, radius);
    mw_sketch_ink(town, tone_at(town->stone, 0.5));
    mw_sketch_disc(town, cast(building->frame.at, 0.12), 0.8 * radius);
    mw_sketch_fill(town, SHADOW);
    mw_spire_add(town, building->frame, 0.78 * radius, 12, &roofing);
}

void
mw_building_add(const Town *town, Building building)
{
    if (town->canvas->detailed)
        mw_low_ornaments_add(town, &building);
    if (building.form == FORM_KEEP)
        mw_keep_add(town, &building);
    else if (has_wings(&building) && building.roofing.material == MATERIAL_FLAT)
        mw_flat_roof_add(town, &building);
    else if (has_wings(&building))
        add_pitched(town, &building);
    if (building.form == FORM_ROUND)
        add_round(town, &building);
    mw_high_ornaments_add(town, &building);
}

void
mw_buildings_add(const Town *town, const GArray *buildings, gboolean tall)
{
    const Building *all = (const Building *)buildings->data;

    for (guint i = 0; i < buildings->len; i++)
        if (building_is_tall(&all[i]) == tall)
            mw_building_sketch_shadow(town, &all[i]);
    mw_sketch_fill(town, SHADOW);
    for (guint i = 0; i < buildings->len; i++)
        if (building_is_tall(&all[i]) == tall)
            mw_building_add(town, all[i]);
}
