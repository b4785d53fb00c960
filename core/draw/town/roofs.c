/* Pitched roofs: lit and shaded slopes, their courses, and their ridges. */
#include "roofs.h"

/* How high a ridge stands above its eaves, as a share of the half span. */
#define PITCH 0.36
/* The rolled edge of thatch. */
#define THATCH_ROLL 0.09

static void
sketch_band(const Town *town, const Slope *slope, double from, double to)
{
    mw_sketch_polygon(town,
                      (MwPointF[]){slope_point(slope, 0, from), slope_point(slope, 1, from),
                                   slope_point(slope, 1, to), slope_point(slope, 0, to)},
                      4);
}

Frame
mw_slope_frame(const Slope *slope, double *run)
{
    Frame frame =
        frame_along(slope->eave[0], point_unit(point_add(slope->eave[1], slope->eave[0], -1)));

    *run = point_dot(point_add(slope->top[0], frame.at, -1), frame.y);
    if (*run < 0)
        frame.y = point_add((MwPointF){0}, frame.y, -1);
    *run = fabs(*run);
    return frame;
}

double
mw_slope_light(const Slope *slope)
{
    return point_dot(mw_slope_frame(slope, &(double){0}).y, SUNLIGHT);
}

typedef enum {
    GRAIN_DARK,
    GRAIN_LIGHT,
    GRAIN_JOINTS,
} Grain;

/* Adds one course's line and joints, or those of its tiles or straws that differ in tone. */
static void
sketch_course(const Town *town, const Slope *slope, const Roofing *roofing, MwPoint seed, double up,
              double step, Grain grain)
{
    static const double widths[MATERIALS] = {0.045, 0.13, 0.19, 0.11, 0.2};
    double run;
    Frame frame = mw_slope_frame(slope, &run);
    gboolean thatch = roofing->material == MATERIAL_THATCH;
    gboolean close = town_has_room(town, 56);
    double width = widths[roofing->material] * (close ? 1 : 1.6);
    double ends[2][2];

    for (int i = 0; i < 4; i++)
        ends[i / 2][i % 2] = point_dot(
            point_add(slope_point(slope, i / 2, up + i % 2 * step), frame.at, -1), frame.x);

    double from = MAX(ends[0][0], ends[0][1]);
    double to = MIN(ends[1][0], ends[1][1]);
    double low = up * run;
    double high = (up + step) * run;

    if (grain == GRAIN_JOINTS && up > 0 && !thatch)
        mw_sketch_line(town, slope_point(slope, 0, up), slope_point(slope, 1, up));
    for (int i = 0;
         (grain != GRAIN_JOINTS || (close && !thatch)) && from + (i + 1.5) * width < to + 0.05;
         i++) {
        double x = (ceil(from / width) + i + (seed.y & 1) / 2.0) * width;
        MwPoint own = part_seed(seed, i, 0);
        double pick = grain == GRAIN_DARK ? chance(own, 0) : 1 - chance(own, 0);

        if (x + width > to)
            break;
        if (grain == GRAIN_JOINTS)
            mw_sketch_line(town, frame_point(frame, x, low), frame_point(frame, x, high));
        else if (thatch && pick < 0.5)
            mw_sketch_polygon(
                town,
                (MwPointF[]){frame_point(frame, x, low), frame_point(frame, x + 0.7 * width, low),
                             frame_point(frame, x + width * chance(own, 1),
                                         MIN(run, high + 0.7 * step * run * swing(own, 2)))},
                3);
        else if (!thatch && pick < 0.15)
            mw_sketch_polygon(
                town,
                (MwPointF[]){frame_point(frame, x, low), frame_point(frame, x + width, low),
                             frame_point(frame, x + width, high), frame_point(frame, x, high)},
                4);
    }
}

static void
add_grain(const Town *town, const Slope *slopes, guint count, const Roofing *roofing, Grain grain)
{
    double spacing = roofing->material == MATERIAL_THATCH ? 0.22
                     : town_has_room(town, 56)            ? 0.11
                     : town_has_room(town, 24)            ? 0.15
                                                          : 0.26;
    MwColor deep = mw_color_between(roofing->tones.dark, OUTLINE, 0.5);

    for (guint i = 0; i < count; i++) {
        double run;

        mw_slope_frame(&slopes[i], &run);

        int courses = MAX(1, (int)lround(run / spacing));

        for (int j = 0; j < courses; j++)
            sketch_course(town, &slopes[i], roofing, part_seed(roofing->seed, (int)i, j),
                          (double)j / courses, 1.0 / courses, grain);
    }
    if (grain == GRAIN_JOINTS)
        mw_sketch_stroke(town, with_alpha(deep, 84), 0.7 * town->hair);
    else
        mw_sketch_dab(town, with_alpha(grain == GRAIN_DARK ? deep : roofing->tones.light,
                                       roofing->material == MATERIAL_THATCH ? 76 : 48));
}

/* Snow lies from the ridge to near the eaves. */
static void
add_snow(const Town *town, const Slope *slope, MwPoint seed)
{
    MwPointF corners[8] = {slope->top[1], slope->top[0]};

    for (guint i = 0; i < 6; i++) {
        double up = 0.2 + 0.22 * chance(seed, 10 + i);

        corners[2 + i] = point_between(slope_point(slope, 0, up), slope_point(slope, 1, up),
                                       0.02 + 0.96 * i / 5);
    }
    mw_sketch_polygon(town, corners, 8);
    mw_sketch_fill(town, tone_at(mw_town_tones("snow"), mw_slope_light(slope)));
}

static void
add_slopes(const Town *town, const Slope *slopes, guint count, const Roofing *roofing)
{
    for (guint i = 0; i < count; i++) {
        sketch_band(town, &slopes[i], 0, 1);
        mw_sketch_fill(town, tone_at(roofing->tones, 0.78 * mw_slope_light(&slopes[i])));
    }
    if (town_has_room(town, 20)) {
        for (guint i = 0; i < count; i++)
            sketch_band(town, &slopes[i], 0, 0.3);
        mw_sketch_fill(town, with_alpha(roofing->tones.dark, 44));
        add_grain(town, slopes, count, roofing, GRAIN_DARK);
        add_grain(town, slopes, count, roofing, GRAIN_LIGHT);
    }
    if (town_has_room(town, 14))
        add_grain(town, slopes, count, roofing, GRAIN_JOINTS);
    for (guint i = 0; i < count && town->climate->snowy; i++)
        add_snow(town, &slopes[i], part_seed(roofing->seed, (int)i, 0));
}

guint
mw_wing_slopes(const Wing *wing, double inset, Slope slopes[4])
{
    Frame frame = wing->frame;
    double y = wing->half_width - inset;
    double xs[2];
    MwPointF ridge[2];
    guint count = 0;

    for (int end = 0; end < 2; end++) {
        double sign = end ? 1 : -1;

        xs[end] = sign * (wing->half_length - (wing->hips[end] < 0 ? 0 : inset));
        ridge[end] = frame_point(frame, xs[end] - sign * wing->hips[end], 0);
    }
    for (int side = -1; side <= 1; side += 2)
        slopes[count++] =
            (Slope){{frame_point(frame, xs[0], side * y), frame_point(frame, xs[1], side * y)},
                    {ridge[0], ridge[1]}};
    for (int end = 0; end < 2; end++)
        if (wing->hips[end] > 0)
            slopes[count++] =
                (Slope){{slopes[0].eave[end], slopes[1].eave[end]}, {ridge[end], ridge[end]}};
    return count;
}

void
mw_wing_sketch_edge(const Town *town, const Wing *wing, const Slope *slopes)
{
    const MwPointF corners[] = {slopes[0].eave[0], slopes[0].eave[1], slopes[1].eave[1],
                                slopes[1].eave[0]};
    guint first = wing->hips[1] < 0 ? 2 : 0;

    if (wing->hips[0] >= 0 && wing->hips[1] >= 0) {
        mw_sketch_polygon(town, corners, 4);
        return;
    }
    for (guint i = first; i < first + 4; i++)
        if (i % 2 == 0 || wing->hips[i % 4 == 1] >= 0)
            mw_sketch_line(town, corners[i % 4], corners[(i + 1) % 4]);
}

void
mw_wing_sketch_creases(const Town *town, const Wing *wing, const Slope *slopes, gboolean valleys)
{
    for (int end = 0; end < 2; end++) {
        if (valleys ? wing->hips[end] >= 0 : wing->hips[end] <= 0)
            continue;
        mw_sketch_line(town, slopes[0].eave[end], slopes[0].top[end]);
        mw_sketch_line(town, slopes[0].top[end], slopes[1].eave[end]);
    }
}

static void
paint_wing(const Town *town, const Wing *wing, const Roofing *roofing)
{
    gboolean thatch = roofing->material == MATERIAL_THATCH;
    double roll = thatch ? MIN(THATCH_ROLL, wing->half_width / 5) : 0;
    MwColor deep = mw_color_between(roofing->tones.dark, OUTLINE, 0.55);
    MwColor cap = town->climate->snowy ? mw_town_tones("snow").light
                                       : tone_at(roofing->tones, thatch ? 0.45 : 0.9);
    Slope slopes[4];
    guint count = mw_wing_slopes(wing, roll, slopes);
    double ridge = MIN(thatch ? 0.17 : 0.05, wing->half_width / 7);

    if (thatch) {
        mw_wing_sketch_edge(town, wing, slopes);
        mw_sketch_stroke(town, OUTLINE, 2 * roll + 1.2 * town->hair);
        mw_wing_sketch_edge(town, wing, slopes);
        mw_sketch_stroke(town, tone_at(roofing->tones, -0.45), 2 * roll - town->hair);
    }
    add_slopes(town, slopes, count, roofing);
    if (town->canvas->detailed) {
        mw_wing_sketch_creases(town, wing, slopes, TRUE);
        if (!thatch)
            mw_wing_sketch_creases(town, wing, slopes, FALSE);
        mw_sketch_stroke(town, with_alpha(deep, 150), town->hair);
        mw_sketch_line(town, slopes[0].top[0], slopes[0].top[1]);
        mw_sketch_stroke(town, with_alpha(deep, 170), ridge + 1.5 * town->hair);
        mw_sketch_line(town, slopes[0].top[0], slopes[0].top[1]);
        mw_sketch_stroke(town, cap, ridge);
    }
    if (!thatch) {
        mw_wing_sketch_edge(town, wing, slopes);
        mw_sketch_stroke(town, OUTLINE, 1.15 * town->hair);
    }
}

const RoofStyle mw_painted_roofs = {paint_wing, add_slopes};

void
mw_wing_add(const Town *town, const Wing *wing, const Roofing *roofing)
{
    town->roofs->wing(town, wing, roofing);
}

void
mw_wing_shadow(const Town *town, const Wing *wing, double height)
{
    Slope slopes[4];
    guint count = mw_wing_slopes(wing, 0, slopes);
    double top = height + PITCH * MIN(wing->half_width, 2);

    mw_sketch_box_shadow(town, wing->frame, wing->half_length, wing->half_width, height);
    for (guint i = 0; i < count && town->canvas->detailed; i++) {
        const Slope *slope = &slopes[i];

        mw_sketch_polygon(town,
                          (MwPointF[]){cast(slope->eave[0], height), cast(slope->eave[1], height),
                                       cast(slope->top[1], top), cast(slope->top[0], top)},
                          4);
    }
}

void
mw_lean_to_add(const Town *town, Frame frame, double half_x, double half_y, const Roofing *roofing)
{
    Slope slope = {{frame_point(frame, -half_x, half_y), frame_point(frame, half_x, half_y)},
                   {frame_point(frame, -half_x, -half_y), frame_point(frame, half_x, -half_y)}};

    town->roofs->slopes(town, &slope, 1, roofing);
    mw_sketch_box(town, frame, half_x, half_y);
    mw_sketch_stroke(town, OUTLINE, town->hair);
}

void
mw_spire_add(const Town *town, Frame frame, double radius, guint sides, const Roofing *roofing)
{
    Slope slopes[16] = {0};
    MwPointF corners[G_N_ELEMENTS(slopes)] = {0};

    g_return_if_fail(sides <= G_N_ELEMENTS(slopes));
    for (guint i = 0; i < sides; i++) {
        double angle = (i - 0.5) * 2 * G_PI / sides;

        corners[i] = frame_point(frame, radius * cos(angle), radius * sin(angle));
    }
    for (guint i = 0; i < sides; i++)
        slopes[i] = (Slope){{corners[i], corners[(i + 1) % sides]}, {frame.at, frame.at}};
    mw_brush_polygon(town->canvas, town->path, corners, sides);
    mw_sketch_fill(town, roofing->tones.color);
    town->roofs->slopes(town, slopes, sides, roofing);
    for (guint i = 0; i < sides && sides <= 8 && town->canvas->detailed; i++)
        mw_sketch_line(town, corners[i], frame.at);
    mw_sketch_stroke(town, dark_in_ink(town, with_alpha(OUTLINE, 110)), 0.8 * town->hair);
    mw_brush_polygon(town->canvas, town->path, corners, sides);
    mw_sketch_stroke(town, OUTLINE, town->hair);
    if (town->canvas->detailed) {
        mw_sketch_disc(town, frame.at, 0.04 + radius / 30);
        mw_sketch_ink(town, mw_town_tones("gold").color);
    }
}
