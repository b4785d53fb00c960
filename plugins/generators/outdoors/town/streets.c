/* A town's squares, the main streets that lead to the first of them, and its ring streets. */
#include "town.h"

#define SMALLEST_SQUARE 1.2
/* In hundredths of a cell. */
#define SQUARE_CLEARANCE 15
/* From the wall to the street within it, which leaves room for one row of houses. */
#define RING_INSET 4.3
#define SMALLEST_RINGED_RADIUS 12
#define TRIES 3

/* An irregular quadrilateral, a little longer one way. */
static void
draw_square(Town *town, Vec middle, double radius, Vec corners[4])
{
    double stretch = random_between(town->rng, 1, 1.3);
    double tilt = random_between(town->rng, -0.04, 0.04);

    if (mw_rng_chance(town->rng, 1, 2))
        stretch = 1 / stretch;
    for (int i = 0; i < 4; i++) {
        Vec way = vec_of_angle(tilt + 0.125 + i / 4.0 + random_between(town->rng, -0.025, 0.025));
        double length = radius * random_between(town->rng, 1.1, 1.45);

        corners[i] = vec_add(middle, (Vec){way.x * stretch, way.y / stretch}, length);
    }
}

typedef struct {
    Town *town;
    Vec corners[4];
} Paving;

static gboolean
pave(MwPoint at, int distance, gpointer user)
{
    Paving *paving = user;
    Town *town = paving->town;

    if (!town_holds(town, at) || town_at(town, at)->lot ||
        town_is(town, at, IS_SQUARE | IS_WATER | IS_WALL | IS_RESERVED) ||
        (distance && !polygon_holds(paving->corners, 4, vec_of_cell(at), 0.1)))
        return FALSE;

    Plot *plot = town_at(town, at);

    plot->is |= IS_STREET | IS_SQUARE;
    plot->use = USE_PAVING;
    plot->disc_x = plot->disc_y = 0;
    plot->disc_radius = SQUARE_CLEARANCE;
    return TRUE;
}

void
town_open_square(Town *town, Vec middle, double radius)
{
    Paving paving = {town};
    g_autoptr(GArray) side = g_array_new(FALSE, FALSE, sizeof(Vec));

    draw_square(town, middle, radius, paving.corners);
    mw_flood(vec_cell(middle), pave, &paving, NULL);
    g_array_append_val(town->squares, middle);
    g_array_set_size(side, 2);
    for (int i = 0; i < 4; i++) {
        /* A house at a corner may stand out past it. */
        Vec way = vec_unit(vec_sub(paving.corners[(i + 1) % 4], paving.corners[i]));

        VEC_AT(side, 0) = vec_add(paving.corners[i], way, -0.5);
        VEC_AT(side, 1) = vec_add(paving.corners[(i + 1) % 4], way, 1);
        town_add_line(town, SQUARE_SIDE, side);
    }
}

/* A road round a patch of grass. Returns FALSE, having done nothing, if water is in the way. */
static gboolean
open_green(Town *town)
{
    Vec corners[4];
    Vec loop[6];

    draw_square(town, town->middle, town->square_radius + 0.4, corners);
    loop[0] = loop[5] = vec_mix(corners[3], corners[0], 0.5);
    for (int i = 0; i < 4; i++)
        loop[i + 1] = corners[i];

    g_autoptr(GArray) path = line_trace(loop, G_N_ELEMENTS(loop), town->bounds);
    MwRect window =
        land_window(town->land, vec_cell(town->middle), 2 * (int)town->square_radius + 2);

    path_erase_loops(path);
    for (guint i = 0; i < path->len; i++)
        if (town_is(town, CELL_AT(path, i), IS_WATER))
            return FALSE;
    if (path->len < 2)
        return FALSE;
    town_lay_street(town, MAIN_STREET, path);
    MW_FOR_CELLS (at, window)
        if (!town_is(town, at, IS_STREET) && polygon_holds(corners, 4, vec_of_cell(at), 0))
            town_at(town, at)->is |= IS_GREEN;
    g_array_append_val(town->squares, town->middle);
    return TRUE;
}

/* Returns a point of an earlier main street to fork from, if one lies that way; or else a point to
 * one side of the square's middle, so that streets do not meet in a cross. */
static Vec
choose_target(Town *town, Vec from, gboolean forks)
{
    Vec inward = vec_unit(vec_sub(town->middle, from));
    int wanted = mw_rng_range(town->rng, 30, 55);
    double aside = random_between(town->rng, -0.75, 0.75) * town->square_radius;
    Vec target = vec_add(town->middle, vec_right(inward), aside);
    double least = vec_distance(from, town->middle) * 1.08;

    if (!town_is(town, vec_cell(target), IS_SQUARE | IS_GREEN))
        target = town->middle;
    for (guint i = 0; i < town->streets->len && forks; i++) {
        const Street *street = town_street(town, (int)i);

        for (guint j = 0; j < street->line->len && street->rank == MAIN_STREET; j++) {
            Vec at = VEC_AT(street->line, j);

            if (abs(town_remoteness(town, at) - wanted) < 4 && vec_distance(from, at) < least &&
                town_is(town, vec_cell(at), IS_STREET) && !town_is(town, vec_cell(at), IS_RIVER)) {
                least = vec_distance(from, at);
                target = at;
            }
        }
    }
    return target;
}

static gboolean
lead_in(Town *town, Vec from, Vec heading, gboolean forks)
{
    double winding = town->programme->winding;

    for (int try = 0; try < TRIES; try++) {
        Vec to = choose_target(town, from, forks && !try);
        double length = vec_distance(from, to);
        Vec leaving =
            vec_turn(heading, vec_of_angle(winding * random_between(town->rng, -0.07, 0.07)));
        Vec arriving = vec_turn(vec_of_side(vec_side(vec_sub(from, to))),
                                vec_of_angle(winding * random_between(town->rng, -0.07, 0.07)));
        Vec controls[] = {from, vec_add(from, leaving, length / 3),
                          vec_add(to, arriving, length / 3), to};
        Ripple ripple = ripple_new(town->rng, MIN(1.6, length / 22) * winding, 36);
        g_autoptr(GArray) line = curve_new(controls, &ripple);

        if (town_lay_to_network(town, MAIN_STREET, line))
            return TRUE;
    }
    return FALSE;
}

/* From near the middle of the side, or else from the nearest dry cell. */
static gboolean
lay_way_out(Town *town, MwDirection side, gboolean forks, MwPoint *exit)
{
    int length = land_side_length(town->land, side);
    int wanted = length / 2 + mw_rng_range(town->rng, -length / 10, length / 10);

    for (int i = 0; i < 2 * length; i++) {
        *exit = land_border_cell(town->land, side, wanted + (i % 2 ? -(i + 1) / 2 : i / 2), 0);
        if (!town_holds(town, *exit) || town_is(town, *exit, IS_WATER) ||
            (i < length && town_is(town, *exit, IS_SHORE)))
            continue;
        if (!lead_in(town, vec_of_cell(*exit), vec_of_side(OPPOSITE(side)), forks))
            return FALSE;
        town_at(town, *exit)->street |= ARM(side);
        town_at(town, *exit)->is |= IS_DESTINATION;
        return TRUE;
    }
    return FALSE;
}

/* A road that leaves the town for its fields, but not the map. */
static void
lay_farm_road(Town *town, Vec direction, gboolean forks)
{
    Vec edge = town_point_toward(town, direction, 1);
    Vec end = vec_add(edge, direction, random_between(town->rng, 6, 10));
    MwPoint cell = mw_rect_clamp(mw_rect_grow(town->bounds, -2), vec_cell(end));

    if (MIN(town->bounds.width, town->bounds.height) > 8 && town_at(town, cell)->remoteness > 110 &&
        !town_is(town, cell, IS_WATER | IS_SHORE | IS_STREET) &&
        !town_is(town, vec_cell(edge), IS_WATER | IS_NEAR_BRIDGE) &&
        lead_in(town, vec_of_cell(cell), vec_scale(direction, -1), forks))
        g_array_append_vals(town->road_ends, (Vec[]){vec_of_cell(cell)}, 1);
}

static void
lay_lesser_main_streets(Town *town)
{
    const Programme *programme = town->programme;
    int first = mw_rng_range(town->rng, MW_NORTH, MW_WEST);

    for (int side = MW_NORTH; side <= MW_WEST; side++) {
        Vec direction =
            vec_turn(vec_of_side(side), vec_of_angle(random_between(town->rng, -0.05, 0.05)));
        double along = side % 2 ? town->middle.y : town->middle.x;

        if (side == programme->sea) {
            Vec landing = town_shore_point(town, along, 1.9);

            if (town_holds(town, vec_cell(landing)) && !town_is(town, vec_cell(landing), IS_WATER))
                lead_in(town, landing, vec_of_side(OPPOSITE(side)), FALSE);
        } else if (!(programme->ways & ARM(side)) && programme->size >= TOWN) {
            lay_farm_road(town, direction, mw_rng_chance(town->rng, 1, 2));
        }
    }
    /* A city has streets between those too, which fork from them. */
    for (int i = 0; i < MIN(4, programme->size / CITY); i++)
        lay_farm_road(
            town,
            vec_of_angle((first + 2 * i + (i >= 2)) / 4.0 + random_between(town->rng, 0.1, 0.15)),
            TRUE);
}

gboolean
town_lay_main_streets(Town *town)
{
    const Programme *programme = town->programme;
    int laid = 0;

    if (town_is(town, vec_cell(town->middle), IS_WATER))
        return FALSE;
    if (town->square_radius < SMALLEST_SQUARE) {
        MwPoint crossroads = vec_cell(town->middle);

        town_at(town, crossroads)->is |= IS_STREET | IS_DESTINATION;
        g_array_append_val(town->street_cells, crossroads);
    } else if (town->form != GREEN_VILLAGE || !open_green(town)) {
        town_open_square(town, town->middle, town->square_radius);
    }
    for (int i = 0; i < 4; i++) {
        MwDirection side = (MW_SOUTH + i) % 4;
        MwPoint exit;

        if (!(programme->ways & ARM(side)))
            continue;
        if (!lay_way_out(town, side, laid >= 2 && mw_rng_chance(town->rng, 2, 5), &exit))
            return FALSE;
        if (!laid++)
            town->start = exit;
    }
    lay_lesser_main_streets(town);
    return TRUE;
}

/* A line that follows the outline clockwise: `share` of the way to it, less `inset` cells. */
typedef struct {
    Vec first;
    double turns, share, inset;
} Arc;

static void
lay_arc(Town *town, StreetRank rank, Arc arc, int joins)
{
    const Programme *programme = town->programme;
    int steps = 2 + (int)(arc.turns * 2 * G_PI * town->radius * arc.share / 1.5);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(Vec));
    Ripple ripple = ripple_new(town->rng, programme->winding * (arc.inset != 0 ? 0.3 : 1.6), 26);

    for (int i = 0; i <= steps; i++) {
        Vec direction = vec_turn(arc.first, vec_of_angle(arc.turns * i / steps));
        Vec at = vec_add(town_point_toward(town, direction, arc.share), direction,
                         ripple_at(&ripple, 1.5 * i) - arc.inset);

        g_array_append_val(line, at);
    }
    line_smooth(line, 2);

    double wealth = programme->size * random_between(town->rng, 0.5, 1.5);

    town_lay_pieces(town, rank, line, joins,
                    rank == RING_STREET && wealth > 25 * programme->bridge_cost);
}

void
town_lay_ring_streets(Town *town)
{
    const Programme *programme = town->programme;
    Vec first = vec_of_angle(random_between(town->rng, 0, 1));
    double turns = random_between(town->rng, 0.7, 1.1);

    if (programme->is_walled && town->radius >= SMALLEST_RINGED_RADIUS)
        lay_arc(town, RING_STREET, (Arc){first, 1.3, 1, RING_INSET}, 1);
    else if (programme->size >= TOWN)
        lay_arc(town, RING_STREET, (Arc){first, turns, 0.8}, 1);
    else if (programme->size >= MARKET_TOWN)
        lay_arc(town, LANE, (Arc){first, turns, town->form == GREEN_VILLAGE ? 0.9 : 0.75}, 2);
    /* Suburbs grow along a lane outside the wall. */
    for (int i = 0; i < (int)town->districts->len && programme->size >= CITY; i++) {
        Vec off = vec_sub(vec_of_cell(town_district(town, i)->middle), town->middle);
        double width = 10 / vec_length(off) / (2 * G_PI);

        if (town_district(town, i)->kind == DISTRICT_SUBURB)
            lay_arc(town, LANE,
                    (Arc){vec_turn(vec_unit(off), vec_of_angle(-width)), 2 * width, 1, -6.5}, 1);
    }
}
