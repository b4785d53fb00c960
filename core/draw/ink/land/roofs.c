/* Pitched roofs in ink: white, with their ridges and hips, and hatched where they are in shade. The
 * shaded slopes of a landmark are black. */
#include "town.h"

#define HATCH_SPACING 0.125
#define CLOSEST_HATCHES 2.6
/* A slope that has less light than this is in shade. */
#define DUSK (-0.05)

/* Adds the line up a slope, `x` along its eave, as far as it keeps between the slope's ends. */
static void
sketch_rafter(const Town *town, const Slope *slope, double x, double from)
{
    double run;
    Frame frame = mw_slope_frame(slope, &run);
    double to = 1;

    for (int end = 0; end < 2; end++) {
        double sign = end ? -1 : 1;
        double low = sign * (x - point_dot(point_add(slope->eave[end], frame.at, -1), frame.x));
        double high = sign * (x - point_dot(point_add(slope->top[end], frame.at, -1), frame.x));

        if (low < 0 && high < 0)
            return;
        if (low < 0)
            from = MAX(from, low / (low - high));
        if (high < 0)
            to = MIN(to, low / (low - high));
    }
    if (from < to)
        mw_sketch_line(town, frame_point(frame, x, from * run), frame_point(frame, x, to * run));
}

/* Slates lie in courses. Any other roof is hatched down its slope, and thatch unevenly. */
static void
sketch_hatching(const Town *town, const Slope *slope, const Roofing *roofing)
{
    double spacing = at_least(town->canvas, HATCH_SPACING, CLOSEST_HATCHES);
    double run;
    Frame frame = mw_slope_frame(slope, &run);
    double first = MIN(0, point_dot(point_add(slope->top[0], frame.at, -1), frame.x));
    double last = MAX(point_distance(slope->eave[1], frame.at),
                      point_dot(point_add(slope->top[1], frame.at, -1), frame.x));
    gboolean coursed = roofing->material == MATERIAL_SLATE;
    int count = (int)floor((coursed ? run : last - first) / spacing + 0.513);

    for (int i = 1; i < count; i++) {
        double share = (double)i / count;

        if (coursed)
            mw_sketch_line(town, slope_point(slope, 0, share), slope_point(slope, 1, share));
        else
            sketch_rafter(town, slope, first + (last - first) * share,
                          roofing->material == MATERIAL_THATCH
                              ? 0.5 * chance(part_seed(roofing->seed, i, 0), 460)
                              : 0);
    }
}

static void
sketch_slope(const Town *town, const Slope *slope)
{
    mw_sketch_polygon(
        town, (MwPointF[]){slope->eave[0], slope->eave[1], slope->top[1], slope->top[0]}, 4);
}

static void
add_slopes(const Town *town, const Slope *slopes, guint count, const Roofing *roofing)
{
    gboolean is_landmark = town->roofs == &mw_ink_landmark_roofs;
    gboolean hatched = !is_landmark && town->canvas->detailed;

    for (guint i = 0; i < count; i++)
        sketch_slope(town, &slopes[i]);
    mw_sketch_fill(town, INK_WHITE);
    for (guint i = 0; i < count; i++) {
        if (mw_slope_light(&slopes[i]) > DUSK)
            continue;
        if (hatched)
            sketch_hatching(town, &slopes[i], roofing);
        else
            sketch_slope(town, &slopes[i]);
    }
    if (hatched)
        town_ink(town, NO_FILL, 0.6);
    else
        mw_sketch_fill(town, is_landmark ? INK_BLACK : INK_GREY);
}

static void
add_wing(const Town *town, const Wing *wing, const Roofing *roofing)
{
    Slope slopes[4];
    guint count = mw_wing_slopes(wing, 0, slopes);

    add_slopes(town, slopes, count, roofing);
    mw_wing_sketch_creases(town, wing, slopes, TRUE);
    mw_wing_sketch_creases(town, wing, slopes, FALSE);
    mw_sketch_line(town, slopes[0].top[0], slopes[0].top[1]);
    town_ink(town, NO_FILL, 0.9);
    mw_wing_sketch_edge(town, wing, slopes);
    town_ink(town, NO_FILL, wing->half_width > 0.3 ? 1.7 : 1);
}

static void
add_facets(const Town *town, const Slope *slopes, guint count, const Roofing *roofing)
{
    Roofing ribbed = *roofing;

    ribbed.material = count > 1 ? MATERIAL_SLATE : roofing->material;
    add_slopes(town, slopes, count, &ribbed);
}

const RoofStyle mw_ink_roofs = {add_wing, add_facets};
const RoofStyle mw_ink_landmark_roofs = {add_wing, add_facets};
