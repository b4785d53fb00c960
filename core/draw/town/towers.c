/* Battlements, towers and domes. */
#include "roofs.h"

#define MERLON 0.3
#define PARAPET 0.15

static MwColor
gap_color(const Town *town)
{
    return dark_in_ink(town, tone_at(town->stone, -0.6));
}

void
mw_dome_add(const Town *town, MwPointF middle, double radius, Tones tones)
{
    const int steps = town->canvas->detailed ? 7 : 2;

    mw_sketch_disc(town, middle, radius);
    mw_sketch_ink(town, tones.dark);
    for (int i = 1; i <= steps; i++) {
        double share = i / (steps + 1.0);

        mw_sketch_disc(town, cast(middle, -0.48 * radius * share), radius * (0.97 - 0.85 * share));
        mw_sketch_fill(town, tone_at(tones, 2.2 * share - 0.9));
    }
    if (!town->canvas->detailed || radius < 0.5)
        return;
    for (int i = 0; i < 12; i++)
        mw_sketch_line(town, middle, frame_point(frame_at_angle(middle, i * G_PI / 6), radius, 0));
    mw_sketch_stroke(town, dark_in_ink(town, with_alpha(tones.dark, 130)), town->hair);
    mw_sketch_disc(town, middle, 0.17 * radius);
    mw_sketch_ink(town, mw_town_tones("gold").color);
}

void
mw_crenels_sketch(const Town *town, MwPointF from, MwPointF to, double half_depth)
{
    Frame frame = frame_between(from, to);
    int count = (int)floor(point_distance(from, to) / MERLON + 0.51);

    for (int i = 0; i < count && town_has_room(town, 12); i++) {
        frame.at = point_between(from, to, (i + 0.5) / count);
        mw_sketch_box(town, frame, 0.19 * MERLON, half_depth);
    }
}

void
mw_round_tower_add(const Town *town, MwPointF middle, double radius, const Roofing *roofing)
{
    Tones stone = town->stone;
    double inner = radius - PARAPET;
    int merlons = (int)(2 * G_PI * inner / MERLON) + 1;

    mw_sketch_disc(town, middle, radius + 1.5 * town->hair);
    mw_sketch_fill(town, OUTLINE);
    mw_sketch_disc(town, middle, radius);
    mw_sketch_fill(town, stone.light);
    for (int i = 0; i < merlons && town_has_room(town, 12); i++)
        mw_sketch_box(
            town,
            frame_moved(frame_at_angle(middle, i * 2 * G_PI / merlons), inner + PARAPET / 2, 0),
            PARAPET / 2, 0.19 * MERLON);
    mw_sketch_fill(town, gap_color(town));
    mw_sketch_disc(town, middle, inner);
    mw_sketch_ink(town, stone.dark);
    if (roofing) {
        mw_spire_add(town, frame_at_angle(middle, 0), inner - 0.02,
                     town_has_room(town, 20) ? 12 : 6, roofing);
        return;
    }
    mw_sketch_disc(town, cast(middle, 0.05), inner - 0.06);
    mw_sketch_fill(town, stone.color);
    if (town_has_room(town, 20)) {
        mw_sketch_box(town, frame_at_angle(cast(middle, 0.06), 0.3), 0.09, 0.09);
        mw_sketch_ink(town, mw_town_tones("wood").color);
    }
}

void
mw_square_tower_add(const Town *town, Frame frame, double half_x, double half_y)
{
    Tones stone = town->stone;

    mw_sketch_box(town, frame, half_x, half_y);
    mw_sketch_ink(town, stone.light);
    for (guint i = 0; i < 4; i++) {
        Frame side = frame_turned(frame, i);
        double along = (i % 2 ? half_y : half_x) - PARAPET / 2;
        double out = (i % 2 ? half_x : half_y) - PARAPET / 2;

        mw_crenels_sketch(town, frame_point(side, -along, out), frame_point(side, along, out),
                          PARAPET / 2);
    }
    mw_sketch_fill(town, gap_color(town));
    mw_sketch_box(town, frame, half_x - PARAPET, half_y - PARAPET);
    mw_sketch_ink(town, stone.dark);
    frame.at = cast(frame.at, 0.05);
    mw_sketch_box(town, frame, half_x - PARAPET - 0.05, half_y - PARAPET - 0.05);
    mw_sketch_fill(town, stone.color);
}

void
mw_banner_add(const Town *town, MwPointF foot, Tones tones)
{
    Frame wind = frame_at_angle(foot, -0.45);

    if (!town->canvas->detailed)
        return;
    mw_sketch_polygon(town,
                      (MwPointF[]){foot, frame_point(wind, 0.35, -0.06),
                                   frame_point(wind, 0.85, 0.03), frame_point(wind, 0.62, 0.13),
                                   frame_point(wind, 0.85, 0.27), frame_point(wind, 0.35, 0.22),
                                   frame_point(wind, 0.02, 0.28)},
                      7);
    mw_sketch_ink(town, tone_at(tones, 0.4));
}
