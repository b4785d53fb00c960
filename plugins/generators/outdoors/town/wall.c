/* The town wall follows the outline. It is raised after the main streets, which get gates. */
#include "town.h"

/* A straight run strays no farther than this from the line between its ends. */
#define MOST_STRAY 0.95
#define TOWER_SPACING 8.5
/* In hundredths of a cell. */
#define WALL_CLEARANCE 55
#define TOWER_CLEARANCE 85
#define GATE_CLEARANCE 115
#define SHORTEST_WALL 18

static void
rotate(GArray *path, guint first)
{
    g_autoptr(GArray) before = g_array_copy(path);

    for (guint i = 0; i < path->len; i++)
        CELL_AT(path, i) = CELL_AT(before, (first + i) % path->len);
}

/* Returns the length of the longest run of a ring that has none of `flags`, and stores its start.
 */
static guint
find_longest_run(const Town *town, const GArray *ring, guint flags, guint *start)
{
    guint longest = 0;

    for (guint i = 0, run = 0; i < 2 * ring->len && longest < ring->len; i++) {
        run = town_is(town, CELL_AT(ring, i % ring->len), flags) ? 0 : run + 1;
        if (run > longest) {
            longest = run;
            *start = (i + 1 - run) % ring->len;
        }
    }
    return longest;
}

/* Returns the new cells of the outline, from shore to shore if it meets the sea. A closed ring
 * begins clear of any obstacle. */
static GArray *
trace_outline(const Town *town, gboolean *is_closed)
{
    guint count = town->outline->len;
    Vec corners[MOST_CORNERS + 2] = {0};
    guint start = 0;

    for (guint i = 0; i < count; i++)
        corners[i + 1] = vec_of_cell(vec_cell(vec_add(town->middle, VEC_AT(town->outline, i), 1)));
    corners[0] = corners[count + 1] = vec_mix(corners[count], corners[1], 0.5);

    GArray *path = line_trace(corners, count + 2, town->bounds);

    g_array_set_size(path, MAX(1, path->len - 1));
    path_erase_loops(path);

    guint length = find_longest_run(town, path, IS_SEA, &start);

    *is_closed = length == path->len;
    if (*is_closed) {
        guint clear = find_longest_run(town, path, IS_WATER | IS_STREET, &start);

        rotate(path, start + clear / 2);
        return path;
    }
    rotate(path, start);
    while (length > 0 && town_is(town, CELL_AT(path, length - 1), IS_RIVER))
        length--;
    g_array_set_size(path, length);
    while (path->len && town_is(town, CELL_AT(path, 0), IS_RIVER))
        g_array_remove_index(path, 0);
    return path;
}

static void
raise_tower(Town *town, MwPoint at)
{
    Plot *plot = town_at(town, at);

    if (plot->is & (IS_STREET | IS_WATER))
        return;
    plot->ornament = TOWER;
    plot->disc_radius = TOWER_CLEARANCE;
}

/* Douglas and Peucker's algorithm finds the corners, and long runs get towers between them. */
static void
raise_towers(Town *town, const MwPoint *run, guint last)
{
    Vec from = vec_of_cell(run[0]);
    Vec way = vec_sub(vec_of_cell(run[last]), from);
    double length = vec_length(way);
    double most = MOST_STRAY;
    guint corner = 0;

    for (guint i = 1; i < last; i++) {
        double stray = fabs(vec_cross(vec_unit(way), vec_sub(vec_of_cell(run[i]), from)));

        if (stray > most && MIN(i, last - i) > 2) {
            most = stray;
            corner = i;
        }
    }
    if (corner) {
        raise_tower(town, run[corner]);
        raise_towers(town, run, corner);
        raise_towers(town, run + corner, last - corner);
        return;
    }
    for (guint runs = round_off(length / TOWER_SPACING), i = 1; i < runs; i++)
        raise_tower(town, run[last * i / runs]);
}

/* Runs end at gates, and at the towers on the banks. */
static void
divide_into_runs(Town *town, GArray *path, gboolean is_closed)
{
    guint start = 0;

    if (is_closed) {
        while (start + 1 < path->len && !town_is(town, CELL_AT(path, start), IS_STREET))
            start++;
        rotate(path, start);
        g_array_append_vals(path, (MwPoint[]){CELL_AT(path, 0)}, 1);
    }
    raise_tower(town, CELL_AT(path, start = 0));
    for (guint i = 1; i < path->len; i++) {
        MwPoint at = CELL_AT(path, i);

        if (i + 1 < path->len && !town_is(town, at, IS_STREET) &&
            !town_is(town, CELL_AT(path, i - 1), IS_RIVER) &&
            !town_is(town, CELL_AT(path, i + 1), IS_RIVER))
            continue;
        raise_tower(town, at);
        raise_towers(town, &CELL_AT(path, start), i - start);
        start = i;
    }
}

/* Returns FALSE if it crosses itself, or crosses a street or the river askew. */
static gboolean
build(Town *town, const GArray *path, gboolean is_closed)
{
    for (guint i = 0; i < path->len; i++) {
        MwPoint at = CELL_AT(path, i);
        Plot *plot = town_at(town, at);
        MwRect around = land_window(town->land, at, 1);

        if (plot->is & IS_WALL)
            return FALSE;
        if (is_closed || i > 0)
            plot->wall |= ARM(side_toward(at, CELL_AT(path, (i + path->len - 1) % path->len)));
        if (is_closed || i + 1 < path->len)
            plot->wall |= ARM(side_toward(at, CELL_AT(path, (i + 1) % path->len)));
        if (plot->is & (IS_STREET | IS_WATER) &&
            ((plot->wall != NORTH_SOUTH && plot->wall != EAST_WEST) || plot->wall & plot->street))
            return FALSE;
        plot->is |= IS_WALL;
        plot->disc_radius = plot->is & IS_STREET ? GATE_CLEARANCE : WALL_CLEARANCE;
        if (plot->is & IS_STREET)
            g_array_append_val(town->gates, at);
        MW_FOR_CELLS (near, around)
            town_at(town, near)->is |= IS_RESERVED;
    }
    return TRUE;
}

gboolean
town_raise_wall(Town *town)
{
    gboolean is_closed;
    g_autoptr(GArray) path = trace_outline(town, &is_closed);

    if (path->len < SHORTEST_WALL || !town_make_detours(town, path, DETOUR_WALL))
        return FALSE;
    if (is_closed && mw_steps_between(CELL_AT(path, 0), CELL_AT(path, path->len - 1)) != 1)
        return FALSE;
    if (!build(town, path, is_closed) || !town->gates->len)
        return FALSE;
    divide_into_runs(town, path, is_closed);
    /* A gate keeps its road, even if nothing is built beyond it. */
    for (guint i = 0; i < town->gates->len; i++) {
        MwPoint gate = CELL_AT(town->gates, i);

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (town_at(town, gate)->street & ARM(side) &&
                town_holds(town, mw_point_step(gate, side, 1)))
                town_at(town, mw_point_step(gate, side, 1))->is |= IS_DESTINATION;
    }
    return TRUE;
}
