/* Town walls: straight runs from tower to tower, with their gatehouses. */
#include "roofs.h"

#define HALF_THICKNESS 0.37
#define HEIGHT 0.75
#define TOWER_RADIUS 0.86
#define GATE_TOWER_RADIUS 0.58
#define GATE_HALF_WIDTH 0.98
/* A run is straight if none of its cells is further than this from the line between its ends. */
#define TOLERANCE 1.1

typedef struct {
    MwPointF from, to;
} Run;

static guint
wall_arms(gconstpointer town, MwPoint at)
{
    return town_cell(town, at)->wall_arms;
}

static gboolean
is_straight(guint arms)
{
    return arms == 5 || arms == 10;
}

/* A junction has a tower, and so has a corner between two straight pieces. */
static gboolean
has_tower(const Town *town, MwPoint at)
{
    const TownCell *cell = town_cell(town, at);
    gboolean square = cell->wall == ROLE_WALL && !is_straight(cell->wall_arms);

    for (MwDirection side = MW_NORTH; side <= MW_WEST && __builtin_popcount(cell->wall_arms) == 2;
         side++)
        for (int step = 1; step <= 2 && cell->wall_arms & 1U << side; step++) {
            const TownCell *next = town_cell(town, mw_point_step(at, side, step));

            square = square && is_straight(next->wall_arms) && next->thing != ROLE_TOWER;
        }
    return square || cell->thing == ROLE_TOWER;
}

static gboolean
is_anchor(gconstpointer town, MwPoint at)
{
    const TownCell *cell = town_cell(town, at);

    return cell->wall == ROLE_GATE || has_tower(town, at);
}

/* Returns a line's point, going round if it is a loop. */
static const LinePoint *
point_at(const GArray *line, guint index)
{
    return line_point(line, index < line->len ? index : index - line->len + 1);
}

static gboolean
can_straighten(const GArray *line, guint first, guint last)
{
    MwPointF from = point_at(line, first)->at;
    MwPointF to = point_at(line, last)->at;
    MwPointF normal = left_normal(from, to);

    if (point_distance(from, to) < 0.5 ||
        MAX(fabs(to.x - from.x), fabs(to.y - from.y)) > PATCH_SIDE)
        return FALSE;
    for (guint i = first; i < last; i++)
        if (fabs(point_dot(point_add(cell_middle(point_at(line, i)->cell), from, -1), normal)) >
            TOLERANCE)
            return FALSE;
    return TRUE;
}

static void
find_runs(const Town *town, const GArray *line, GArray *runs)
{
    guint steps = line->len - 1;
    gboolean loop = point_distance(point_at(line, 0)->at, point_at(line, steps)->at) == 0;
    guint start = 0;

    while (loop && start < steps && !is_anchor(town, point_at(line, start)->cell))
        start++;
    for (guint first = start, last; first < start + steps; first = last) {
        for (last = first + 1; last < start + steps; last++)
            if (is_anchor(town, point_at(line, last)->cell))
                break;

        guint stride = can_straighten(line, first, last) ? last - first : 1;

        for (guint i = first; i < last; i += stride)
            g_array_append_vals(runs, &(Run){point_at(line, i)->at, point_at(line, i + stride)->at},
                                1);
    }
}

/* Adds a box along each run; with a `height`, its shadow. */
static void
sketch_runs(const Town *town, const GArray *runs, double half_width, double shift, double height)
{
    for (guint i = 0; i < runs->len; i++) {
        Run run = g_array_index(runs, Run, i);
        Frame frame = frame_between(cast(run.from, shift), cast(run.to, shift));
        double half_length = point_distance(run.from, run.to) / 2 + half_width / 6;

        if (height > 0)
            mw_sketch_box_shadow(town, frame, half_length, half_width, height);
        else
            mw_sketch_box(town, frame, half_length, half_width);
    }
}

static void
sketch_flagstones(const Town *town, Run run, double half_width)
{
    Frame frame = frame_between(run.from, run.to);
    int count = (int)floor(point_distance(run.from, run.to) * 3 + 0.51);

    mw_sketch_line(town, run.from, run.to);
    for (int i = 0; i < count; i++) {
        frame.at = point_between(run.from, run.to, (i + 0.5) / count);
        mw_sketch_line(town, frame_point(frame, 0, -half_width), frame_point(frame, 0, half_width));
    }
}

static void
add_runs(const Town *town, const GArray *runs)
{
    Tones stone = town->stone;
    const double parapet = 0.07;

    sketch_runs(town, runs, HALF_THICKNESS + 1.8 * town->hair, 0, 0);
    mw_sketch_fill(town, OUTLINE);
    sketch_runs(town, runs, HALF_THICKNESS, 0, 0);
    mw_sketch_fill(town, stone.light);
    for (guint i = 0; i < runs->len; i++) {
        Run run = g_array_index(runs, Run, i);
        MwPointF normal = left_normal(run.from, run.to);

        for (int side = -1; side <= 1; side += 2)
            mw_crenels_sketch(town, point_add(run.from, normal, side * (HALF_THICKNESS - parapet)),
                              point_add(run.to, normal, side * (HALF_THICKNESS - parapet)),
                              parapet);
    }
    mw_sketch_fill(town, dark_in_ink(town, tone_at(stone, -0.6)));
    sketch_runs(town, runs, HALF_THICKNESS - 2 * parapet, 0, 0);
    mw_sketch_fill(town, dark_in_ink(town, stone.dark));
    sketch_runs(town, runs, HALF_THICKNESS - 2 * parapet - 0.045, 0.035, 0);
    mw_sketch_fill(town, dark_in_ink(town, stone.color));
    for (guint i = 0; i < runs->len && town_has_room(town, 28); i++)
        sketch_flagstones(town, g_array_index(runs, Run, i), HALF_THICKNESS - 2 * parapet);
    mw_sketch_stroke(town, with_alpha(stone.dark, 90), 0.7 * town->hair);
}

Frame
mw_town_gate_frame(const Town *town, const GArray *runs, MwPoint at)
{
    MwPointF middle = cell_middle(at);
    MwPointF own = side_vector(wall_arms(town, at) & 1U << MW_EAST ? MW_EAST : MW_SOUTH);
    MwPointF way = point_add((MwPointF){0}, own, town_cell(town, at)->wall == ROLE_GATE ? 1 : 0.01);
    MwPointF nearest = middle;
    double least = TOLERANCE;

    for (guint i = 0; i < runs->len; i++) {
        Run run = g_array_index(runs, Run, i);
        Frame frame = frame_between(run.from, run.to);
        double half = point_distance(run.from, run.to) / 2;
        MwPointF foot = frame_point(
            frame, CLAMP(point_dot(point_add(middle, frame.at, -1), frame.x), -half, half), 0);
        double gap = point_distance(foot, middle);

        if (gap < TOLERANCE)
            way = point_add(way, frame.x, point_dot(frame.x, own) < 0 ? -1 : 1);
        if (gap < least) {
            least = gap;
            nearest = foot;
        }
    }
    return frame_along(nearest, point_unit(way));
}

static void
sketch_tower_shadows(const Town *town, const GArray *runs, MwPoint at)
{
    if (has_tower(town, at))
        mw_sketch_disc_shadow(town, cell_middle(at), TOWER_RADIUS, 1.5 * HEIGHT);
    if (town_cell(town, at)->wall != ROLE_GATE)
        return;

    Frame gate = mw_town_gate_frame(town, runs, at);

    mw_sketch_box_shadow(town, gate, GATE_HALF_WIDTH, 0.6, 1.2 * HEIGHT);
    for (int side = -1; side <= 1; side += 2)
        mw_sketch_disc_shadow(town, frame_point(gate, side * GATE_HALF_WIDTH, 0), GATE_TOWER_RADIUS,
                              1.5 * HEIGHT);
}

static void
add_gate(const Town *town, Frame gate, const Roofing *roofing)
{
    mw_square_tower_add(town, gate, GATE_HALF_WIDTH, 0.72);
    mw_wing_add(town, &(Wing){frame_turned(gate, 1), 0.54, 0.45, {0.25, 0.25}}, roofing);
    for (int side = -1; side <= 1; side += 2)
        mw_round_tower_add(town, frame_point(gate, side * GATE_HALF_WIDTH, 0),
                           GATE_TOWER_RADIUS + 0.06, roofing);
}

/* A wall crosses water on pointed piers, with a grating between them. */
static void
add_water_gates(const Town *town, const GArray *runs, MwRect near)
{
    MW_FOR_CELLS (at, near) {
        if (town_cell(town, at)->wall != ROLE_WATER_GATE)
            continue;

        Frame gate = mw_town_gate_frame(town, runs, at);

        for (int bar = -3; bar <= 3 && town_has_room(town, 20); bar++)
            mw_sketch_box(town, frame_moved(gate, bar / 7.0, 0), 0.022, HALF_THICKNESS + 0.14);
        mw_sketch_fill(town, OUTLINE);
        mw_sketch_cutwater(town, gate, HALF_THICKNESS + 0.2);
        mw_sketch_ink(town, town->stone.color);
    }
}

GArray *
mw_town_wall_runs(const Town *town)
{
    g_autoptr(GPtrArray) lines =
        mw_lines_trace(&(Network){town->window, wall_arms, NULL, is_anchor, town, 3});
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));

    for (guint i = 0; i < lines->len; i++)
        find_runs(town, lines->pdata[i], runs);
    for (guint i = runs->len; i-- > 0;) {
        Run run = g_array_index(runs, Run, i);

        if (!town_shows(town, point_between(run.from, run.to, 0.5),
                        point_distance(run.from, run.to) / 2 + 5))
            g_array_remove_index_fast(runs, i);
    }
    return runs;
}

void
mw_town_walls_add(const Town *town)
{
    g_autoptr(GArray) runs = mw_town_wall_runs(town);
    MwRect near = town_near(town, 4);
    Tones spires = mw_town_tones(town->climate->spires);

    sketch_runs(town, runs, HALF_THICKNESS, 0, HEIGHT);
    MW_FOR_CELLS (at, near)
        sketch_tower_shadows(town, runs, at);
    mw_sketch_fill(town, SHADOW);
    add_water_gates(town, runs, near);
    add_runs(town, runs);
    MW_FOR_CELLS (at, near) {
        const TownCell *cell = town_cell(town, at);
        Roofing roofing = {MATERIAL_SLATE, spires, at};

        if (cell->wall == ROLE_GATE)
            add_gate(town, mw_town_gate_frame(town, runs, at), &roofing);
        else if (has_tower(town, at))
            mw_round_tower_add(town, cell_middle(at), TOWER_RADIUS,
                               chance(at, 24) < 0.7 ? &roofing : NULL);
    }
}
