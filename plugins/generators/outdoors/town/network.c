/* The network of streets. A street is only ever laid with an end on another, so all are joined. */
#include "town.h"

#define SHORTEST_LINK 3
#define SHORTEST_DEAD_END 5
#define BRIDGE_SPACING 6
#define NO_LINK (-1)

static gboolean
is_paved(const Town *town, StreetRank rank, MwPoint at)
{
    int size = town->programme->size;
    int remoteness = town_at(town, at)->remoteness;

    if (rank == MAIN_STREET || rank == WATERFRONT)
        return size >= MARKET_TOWN && remoteness <= (size >= TOWN ? 104 : 70) && town->dense;
    return rank == RING_STREET && size >= CITY && remoteness < 100;
}

static void
keep_bridges_away(Town *town, MwPoint bridge)
{
    MwRect window = land_window(town->land, bridge, BRIDGE_SPACING);

    MW_FOR_CELLS (at, window)
        town_at(town, at)->is |= IS_NEAR_BRIDGE;
}

void
town_lay_street(Town *town, StreetRank rank, const GArray *path)
{
    /* The paving has no gaps. */
    guint first = 0;
    guint end = path->len;

    while (first < end && !is_paved(town, rank, CELL_AT(path, first)))
        first++;
    while (first < end && !is_paved(town, rank, CELL_AT(path, end - 1)))
        end--;
    for (guint i = 0; i < path->len; i++) {
        MwPoint at = CELL_AT(path, i);
        Plot *plot = town_at(town, at);

        if (i > 0)
            plot->street |= ARM(side_toward(at, CELL_AT(path, i - 1)));
        if (i + 1 < path->len)
            plot->street |= ARM(side_toward(at, CELL_AT(path, i + 1)));
        if (!(plot->is & IS_STREET))
            g_array_append_val(town->street_cells, at);
        plot->is |= IS_STREET | (i >= first && i < end ? IS_PAVED : 0);
        if (plot->is & IS_RIVER)
            keep_bridges_away(town, at);
    }
    town_add_street(town, rank, path);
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

static gboolean
doubles_a_bridge(const Town *town, MwPoint at)
{
    return town_is(town, at, IS_RIVER) && town_is(town, at, IS_NEAR_BRIDGE);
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
        if (is_blocked(town, path, i, TRUE) ||
            (rank == TRACK && doubles_a_bridge(town, CELL_AT(path, i))))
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
           !doubles_a_bridge(town, CELL_AT(piece->path, i)) &&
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
