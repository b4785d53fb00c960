/* Finds where a piece of furniture hides least. */
#include "furniture.h"

#define UNITS_A_SIDE 88
#define SMALLEST_UNIT 8.5
/* Spots are tried, and the ground under one is sampled, this many times along each side. */
#define SPOTS 20
#define SAMPLES 20

#define HIDES_WATER 0.12
#define HIDES_FIELDS 0.2
#define HIDES_LAND 0.35
#define HIDES_COAST 3
#define HIDES_STREETS 3
#define HIDES_RELIEF 2.2
/* Clutter up to this is woods and hedges, which go on round the furniture. */
#define GREENERY 0.25
#define COST_NAME 0.14
#define COST_TOKEN 5

double
mw_furniture_unit(const Sheet *sheet)
{
    double side = sqrt(sheet->map.width * sheet->map.height);

    return fmax(fmin(side, 1.4 * fmin(sheet->map.width, sheet->map.height)) / UNITS_A_SIDE,
                SMALLEST_UNIT);
}

/* Returns the mean worth of what a box hides. In a town, fields are worth little. */
static double
hidden_by(const Sheet *sheet, MwRectF box)
{
    MwRect samples = {0, 0, SAMPLES, SAMPLES};
    double land_worth = sheet->is_town ? HIDES_FIELDS : HIDES_LAND;
    double clutter_worth = sheet->is_town ? HIDES_STREETS : HIDES_RELIEF;
    double clutter = 0;
    int land = 0;
    int water = 0;

    MW_FOR_CELLS (at, samples) {
        Ground ground = mw_sheet_ground(
            sheet, mw_sheet_cell(sheet, (MwPointF){box.x + box.width * at.x / (SAMPLES - 1),
                                                   box.y + box.height * at.y / (SAMPLES - 1)}));

        water += ground.water;
        land += !ground.water && !ground.blank;
        if (ground.clutter > GREENERY)
            clutter += ground.clutter * (ground.roof ? 3 : 1);
    }
    return (land_worth * land + HIDES_WATER * water + HIDES_COAST * MIN(land, water) +
            clutter_worth * clutter) /
           (SAMPLES * SAMPLES);
}

/* Returns what it costs to take the middles of baselines from their names. */
static double
names_under(const GArray *names, MwRectF box)
{
    double cost = 0;

    for (guint i = 0; i < names->len; i++) {
        const Name *name = &g_array_index(names, Name, i);

        if (box_holds(box, box_around(box_middle(name->symbol), 0, 0)))
            cost += COST_NAME;
    }
    return cost;
}

/* `share` is where the spot lies between the sides. */
static double
cost_of_position(Wanted wanted, MwPointF share)
{
    MwPointF inward = {fmin(share.x, 1 - share.x), fmin(share.y, 1 - share.y)};
    double from_frame = fmin(inward.x, inward.y);
    double from_corner = inward.x + inward.y;

    return (wanted.floats ? 0.3 * from_corner + 14 * from_frame * from_frame
                          : 0.5 * from_corner + 0.22 * (from_corner > 0)) +
           0.03 * (fabs(share.x - wanted.home.x) + fabs(share.y - wanted.home.y));
}

gboolean
mw_furniture_claim(Sheet *sheet, const GArray *names, Wanted wanted, MwRectF *box)
{
    double unit = mw_furniture_unit(sheet);
    MwRectF room = box_grown(sheet->inside, -1.1 * unit);
    MwRect spots = {0, 0, SPOTS + 1, SPOTS + 1};
    double least = INFINITY;

    MW_FOR_CELLS (spot, spots) {
        MwPointF share = {(double)spot.x / SPOTS, (double)spot.y / SPOTS};
        MwRectF tried = {round(room.x + share.x * (room.width - wanted.width)),
                         round(room.y + share.y * (room.height - wanted.height)), wanted.width,
                         wanted.height};
        MwRectF around = box_grown(tried, 0.5 * unit);
        double cost = cost_of_position(wanted, share);

        if ((!wanted.floats && spot.x % SPOTS && spot.y % SPOTS) || cost >= least ||
            !mw_sheet_has_room(sheet, around))
            continue;

        cost +=
            hidden_by(sheet, around) + COST_TOKEN * mw_obstacles_meet(sheet->tokens, around, NULL);
        if (cost > wanted.most_cost || cost >= least)
            continue;
        cost += names_under(names, box_grown(around, unit));
        if (cost < least) {
            least = cost;
            *box = tried;
        }
    }
    if (least < INFINITY)
        mw_obstacles_add(sheet->labels, box_grown(*box, 0.4 * unit));
    return least < INFINITY;
}
