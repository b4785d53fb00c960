/* The network of streets. A street is only ever laid with an end on another, so all are joined. */
#include "town.h"

/* As the picture smooths a way. */
#define SMOOTHING 6
/* From a street's line to its edge and to a house's front, in cells. A roof may lap the kerb. */
#define PAVED_EDGE 0.36
#define PAVED_FRONT 0.48
#define ROAD_EDGE 0.26
#define ROAD_FRONT 0.4
/* A house takes its direction from the street this far to either side. */
#define BASELINE 2.2
#define SHORTEST_LINK 3
#define SHORTEST_DEAD_END 5
#define NO_LINK (-1)

void
town_add_line(Town *town, StreetRank rank, const GArray *line)
{
    Street street = {rank, line_resample(line, LINE_STEP)};
    MwPoint least = vec_cell(VEC_AT(line, 0));
    MwPoint most = least;

    for (guint i = 1; i < line->len; i++) {
        MwPoint at = vec_cell(VEC_AT(line, i));

        least = (MwPoint){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (MwPoint){MAX(most.x, at.x), MAX(most.y, at.y)};
    }
    street.cells = (MwRect){least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
    g_array_append_val(town->streets, street);
}

static gboolean
is_paved(const Town *town, StreetRank rank, const Plot *plot)
{
    int size = town->programme->size;

    if (rank == MAIN_STREET || rank == WATERFRONT)
        return size >= MARKET_TOWN && plot->remoteness <= (size >= TOWN ? 104 : 70) && town->dense;
    return rank == RING_STREET && size >= CITY && plot->remoteness < 100;
}

void
town_lay_street(Town *town, StreetRank rank, const GArray *path)
{
    g_autoptr(GArray) line = g_array_sized_new(FALSE, FALSE, sizeof(Vec), path->len);

    g_array_set_size(line, path->len);
    for (guint i = 0; i < path->len; i++)
        VEC_AT(line, i) = vec_of_cell(CELL_AT(path, i));
    line_smooth(line, SMOOTHING);
    for (guint i = 0; i < path->len; i++) {
        MwPoint at = CELL_AT(path, i);
        Plot *plot = town_at(town, at);
        Vec off = vec_sub(VEC_AT(line, i), vec_of_cell(at));

        if (i > 0)
            plot->street |= ARM(side_toward(at, CELL_AT(path, i - 1)));
        if (i + 1 < path->len)
            plot->street |= ARM(side_toward(at, CELL_AT(path, i + 1)));
        if (plot->is & IS_STREET)
            continue;
        plot->is |= IS_STREET | (is_paved(town, rank, plot) ? IS_PAVED : 0);
        if (plot->is & IS_RIVER)
            continue;
        plot->disc_x = (gint8)CLAMP(100 * off.x, -120, 120);
        plot->disc_y = (gint8)CLAMP(100 * off.y, -120, 120);
        plot->disc_radius = (guint8)(100 * (plot->is & IS_PAVED ? PAVED_EDGE : ROAD_EDGE));
    }
    town_add_line(town, rank, line);
}

/* Returns the side by which a cell can join a street, straight on if it can; or NO_LINK. Nothing
 * joins a bridge or a gate. */
static int
find_link(const Town *town, MwPoint at, MwDirection heading)
{
    static const int turns[] = {0, 1, 3, 2};

    for (int i = 0; i < (town_is(town, at, IS_RIVER) ? 1 : 4); i++) {
        MwDirection side = (heading + turns[i]) % 4;
        MwPoint beyond = mw_point_step(at, side, 1);

        if (town_is(town, beyond, IS_STREET) && !town_is(town, beyond, IS_RIVER | IS_WALL))
            return (int)side;
    }
    return NO_LINK;
}

static MwDirection
heading_into(const GArray *path, guint i)
{
    return i ? side_toward(CELL_AT(path, i - 1), CELL_AT(path, i)) : MW_NORTH;
}

static gboolean
is_blocked(const Town *town, const GArray *path, guint i, gboolean bridges)
{
    const Plot *plot = town_at(town, CELL_AT(path, i));

    if (plot->is & IS_RIVER && !(bridges && i > 0 && i + 1 < path->len &&
                                 town_crosses_river(town, heading_into(path, i)) &&
                                 heading_into(path, i) == heading_into(path, i + 1)))
        return TRUE;
    return plot->lot ||
           plot->is & (IS_STREET | IS_SEA | IS_WALL | IS_DOCK | IS_GREEN | IS_RESERVED);
}

/* Ends a path on the first street that it can join. Returns FALSE if there is none. */
static gboolean
end_on_street(const Town *town, GArray *path)
{
    for (guint i = 0; i < path->len; i++) {
        MwPoint at = CELL_AT(path, i);
        int link =
            town_is(town, at, IS_WATER) ? NO_LINK : find_link(town, at, heading_into(path, i));

        if (link != NO_LINK) {
            g_array_set_size(path, i + 2);
            CELL_AT(path, i + 1) = mw_point_step(at, link, 1);
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
town_lay_to_network(Town *town, StreetRank rank, const GArray *line)
{
    g_autoptr(GArray) path = line_trace((const Vec *)line->data, line->len, town->bounds);

    if (town_is(town, CELL_AT(path, 0), IS_STREET))
        return TRUE;
    path_erase_loops(path);
    if (!end_on_street(town, path) || !town_make_detours(town, path, DETOUR_ROAD) ||
        !end_on_street(town, path))
        return FALSE;
    for (guint i = 1; i + 1 < path->len; i++)
        if (is_blocked(town, path, i, TRUE))
            return FALSE;
    town_lay_street(town, rank, path);
    return TRUE;
}

/* A stretch of a path that touches no street, from one index to another. */
typedef struct {
    const GArray *path;
    gboolean bridges;
    int ends[2];
} Piece;

static gboolean
is_clear(const Town *town, const Piece *piece, int i)
{
    return !is_blocked(town, piece->path, i, piece->bridges) &&
           !town_sides(town, CELL_AT(piece->path, i), IS_STREET);
}

/* Moves an end on by one cell if a street can be joined from there, and returns the side of that.
 * Otherwise it is a dead end, and is moved back out of the water. */
static int
settle_end(const Town *town, Piece *piece, int end)
{
    const GArray *path = piece->path;
    int step = end ? 1 : -1;
    int next = piece->ends[end] + step;
    int link = NO_LINK;

    if (next >= 0 && next < (int)path->len && !is_blocked(town, path, next, piece->bridges))
        link = find_link(town, CELL_AT(path, next),
                         side_toward(CELL_AT(path, next - step), CELL_AT(path, next)));
    if (link != NO_LINK)
        piece->ends[end] = next;
    while (link == NO_LINK && piece->ends[0] < piece->ends[1] &&
           town_is(town, CELL_AT(path, piece->ends[end]), IS_RIVER))
        piece->ends[end] -= step;
    return link;
}

static gboolean
lay_piece(Town *town, StreetRank rank, Piece piece, int joins)
{
    int head = settle_end(town, &piece, 0);
    int tail = settle_end(town, &piece, 1);
    int joined = (head != NO_LINK) + (tail != NO_LINK);
    int length = piece.ends[1] - piece.ends[0] + 1;

    if (joined < joins || length < (joined == 2 ? SHORTEST_LINK : SHORTEST_DEAD_END))
        return FALSE;

    g_autoptr(GArray) cells = g_array_sized_new(FALSE, FALSE, sizeof(MwPoint), length + 2);
    const MwPoint *first = &CELL_AT(piece.path, piece.ends[0]);

    if (head != NO_LINK)
        g_array_append_vals(cells, (MwPoint[]){mw_point_step(*first, head, 1)}, 1);
    g_array_append_vals(cells, first, length);
    if (tail != NO_LINK)
        g_array_append_vals(cells, (MwPoint[]){mw_point_step(first[length - 1], tail, 1)}, 1);
    town_lay_street(town, rank, cells);
    return TRUE;
}

int
town_lay_pieces(Town *town, StreetRank rank, const GArray *line, int joins, gboolean bridges)
{
    g_autoptr(GArray) path = line_trace((const Vec *)line->data, line->len, town->bounds);
    Piece piece = {path, bridges};
    int laid = 0;

    path_erase_loops(path);
    if (bridges)
        town_make_detours(town, path, DETOUR_BRIDGES);
    for (int i = 0; i < (int)path->len && (rank < RING_STREET || town->lanes_left); i++) {
        if (!is_clear(town, &piece, i))
            continue;
        piece.ends[0] = i;
        while (i + 1 < (int)path->len && is_clear(town, &piece, i + 1))
            i++;
        piece.ends[1] = i;
        if (lay_piece(town, rank, piece, joins)) {
            laid++;
            town->lanes_left -= rank >= RING_STREET;
        }
    }
    return laid;
}

Vec
town_nearest_street(const Town *town, Vec from)
{
    Vec nearest = town->middle;
    gboolean is_across = town_is_across_river(town, from);
    gboolean is_outside = town_remoteness(town, from) > 100;
    double least = G_MAXDOUBLE;

    for (guint i = 0; i < town->streets->len; i++) {
        const Street *street = town_street(town, (int)i);

        if (vec_distance(from, vec_of_cell(mw_rect_clamp(street->cells, vec_cell(from)))) > least)
            continue;
        for (guint j = 0; j < street->line->len; j += 4) {
            Vec at = VEC_AT(street->line, j);
            double distance = vec_distance(from, at);

            if (distance < least && is_across != town_is_across_river(town, at))
                distance += 6 * town->programme->bridge_cost;
            if (distance < least && town_is(town, vec_cell(at), IS_STREET) &&
                !town_is(town, vec_cell(at), IS_RIVER | IS_RESERVED | IS_WALL) &&
                (!town->gates->len || is_outside == (town_remoteness(town, at) > 100))) {
                least = distance;
                nearest = at;
            }
        }
    }
    return nearest;
}

gboolean
town_lay_track(Town *town, MwPoint from, MwDirection heading)
{
    Vec start = vec_of_cell(from);
    
    if (town_is(town, from, IS_STREET))
        return TRUE;

    Vec end = town_nearest_street(town, vec_add(start, vec_of_side(heading), 3));

    double length = vec_distance(start, end);
    Vec second = vec_add(start, vec_of_side(heading), 1);
    Vec controls[] = {second, vec_add(second, vec_of_side(heading), MIN(6, length / 3)),
                      vec_mix(start, end, 0.7), end};
    Ripple ripple = ripple_new(town->rng, MIN(1.2, length / 15) * town->programme->winding, 24);
    g_autoptr(GArray) line = curve_new(controls, &ripple);

    g_array_prepend_val(line, start);
    return town_lay_to_network(town, TRACK, line);
}

static gboolean
is_dead_end(const Plot *plot)
{
    return plot->street && !(plot->street & (plot->street - 1)) &&
           !(plot->is & (IS_DESTINATION | IS_SQUARE));
}

void
town_prune_streets(Town *town)
{
    MW_FOR_CELLS (first, town->bounds) {
        for (MwPoint at = first; town_holds(town, at) && is_dead_end(town_at(town, at));) {
            Plot *plot = town_at(town, at);
            MwDirection side = g_bit_nth_lsf(plot->street, -1);

            plot->street = 0;
            plot->is &= ~(IS_STREET | IS_PAVED);
            at = mw_point_step(at, side, 1);
            if (town_holds(town, at))
                town_at(town, at)->street &= ~ARM(OPPOSITE(side));
        }
    }
}

double
street_length(const Street *street)
{
    return (street->line->len - 1) * LINE_STEP;
}

static Vec
point_along(const Street *street, double along)
{
    double place = CLAMP(along / LINE_STEP, 0, street->line->len - 1);
    guint index = (guint)place;

    return vec_mix(VEC_AT(street->line, index),
                   VEC_AT(street->line, MIN(index + 1, street->line->len - 1)), place - index);
}

Frontage
town_frontage(const Town *town, int street, double along, int hand)
{
    const Street *own = town_street(town, street);
    Vec way = vec_sub(point_along(own, along + BASELINE), point_along(own, along - BASELINE));
    Frontage frontage = {street, point_along(own, along),
                         vec_scale(vec_right(vec_unit(way)), -hand)};

    if (own->rank != SQUARE_SIDE)
        frontage.setback =
            town_is(town, vec_cell(frontage.at), IS_PAVED) ? PAVED_FRONT : ROAD_FRONT;
    return frontage;
}
