/* Crosshatches the rock behind walls. Points are strewn on a jittered hexagonal lattice, and the
 * Voronoi cell of each one near a wall is filled with a few parallel strokes. */
#include "../outdoor/outdoor.h"
#include "outline-index.h"
#include "plan.h"

/* Between two points of the lattice, across and down; and how far each strays. */
#define SPACING 0.54
#define ROW 0.468
#define STRAY 0.12
/* Between two strokes: in cells, and the least in pixels. */
#define PITCH 0.125
#define LEAST_PITCH 2.6
/* No stroke goes farther from its point. */
#define CLUSTER 0.38
/* The hatching ends at a point that is between these distances from the wall. */
#define NEAREST_END 0.62
#define FARTHEST_END 0.82
/* Strokes run on a little, to touch those of the next cluster. */
#define OVERSHOOT 0.045
/* The fringe begins at the first distance from the wall, and no stroke goes beyond the second. */
#define FRINGE 0.45
#define DEEPEST 1.02
#define SHORTEST_STROKE 0.07
#define HEAVY 0.038
#define LIGHT 0.028
#define STONE_CHANCE 0.03
/* From this many pixels to a cell, strokes are bowed. */
#define SMALLEST_BOWED 56
#define NEIGHBOURS 6

typedef struct {
    const Interior *interior;
    const OutlineIndex *index;
    GArray *heavy, *light, *stones;
} Hatcher;

static MwPointF
lattice_point(MwPoint seed)
{
    return jitter((MwPointF){(seed.x + (seed.y & 1) * 0.5) * SPACING, seed.y * ROW}, seed, 60,
                  STRAY);
}

/* Narrows the `span` of the line from `start`, which counts from a point of the lattice, to that
 * point's Voronoi cell. `others` lead to its neighbours. */
static void
clip_to_cell(const MwPointF *others, MwPointF start, MwPointF way, double span[2])
{
    for (guint i = 0; i < NEIGHBOURS; i++) {
        double room = point_dot(others[i], others[i]) / 2 - point_dot(start, others[i]);
        double speed = point_dot(way, others[i]);

        if (speed > 0)
            span[1] = MIN(span[1], room / speed);
        else
            span[0] = MAX(span[0], room / MIN(speed, -1e-9));
    }
}

static void
add_stroke(const Interior *interior, GArray *path, const MwPointF ends[2], double bow)
{
    MwPointF from = mw_brush_pixel(interior, ends[0]);
    MwPointF to = mw_brush_pixel(interior, ends[1]);
    MwPointF aside = {to.y - from.y, from.x - to.x};

    mw_path_move(path, from);
    if (interior->scene->options.scale < SMALLEST_BOWED)
        mw_path_line(path, to);
    else
        mw_path_curve(path, point_add(point_between(from, to, 0.33), aside, bow),
                      point_add(point_between(from, to, 0.67), aside, bow), to);
}

/* Three slants take turns on the lattice, so that no two neighbours run alike. */
static double
slant_of(MwPoint seed)
{
    int turn = (seed.x % 3 + 3 + 2 * (seed.y & 1)) % 3;

    return G_PI * (turn / 3.0 + 0.22 * chance(seed, 62) + 0.6 * smooth_chance(seed, 7, 63));
}

/* `distance` is from the wall. On the fringe, strokes are lighter, and end more unevenly. */
static void
add_strokes(const Hatcher *hatcher, MwPoint seed, const Vicinity *vicinity, double distance)
{
    gboolean fringe = distance > FRINGE;

    int odd = seed.y & 1;
    const MwPoint steps[NEIGHBOURS] = {{-1, 0},   {1, 0},       {odd - 1, -1},
                                       {odd, -1}, {odd - 1, 1}, {odd, 1}};
    double pitch = MAX(PITCH, LEAST_PITCH / hatcher->interior->scene->options.scale);
    double radius = MIN(CLUSTER, DEEPEST - distance);
    double slant = slant_of(seed);
    MwPointF along = {cos(slant), sin(slant)};
    MwPointF across = {-along.y, along.x};
    MwPointF others[NEIGHBOURS];

    for (guint i = 0; i < NEIGHBOURS; i++)
        others[i] = point_add(lattice_point((MwPoint){seed.x + steps[i].x, seed.y + steps[i].y}),
                              vicinity->at, -1);
    for (guint i = 0; i < 6; i++) {
        double aside = pitch * (i - 2.5 + 0.24 * (chance(seed, 70 + i) - 0.5));
        MwPointF start = point_add((MwPointF){0}, across, aside);
        MwPointF way = point_add(along, across, 0.3 * aside + 0.08 * (chance(seed, 80 + i) - 0.5));
        double half = sqrt(MAX(0, radius * radius - aside * aside));
        double span[] = {-half, half};

        clip_to_cell(others, start, way, span);
        span[0] += (fringe ? 0.1 : 0.04) * chance(seed, 90 + i) - OVERSHOOT;
        span[1] -= (fringe ? 0.1 : 0.04) * chance(seed, 100 + i) - OVERSHOOT;
        start = point_add(start, vicinity->at, 1);

        MwPointF ends[] = {point_add(start, way, span[0]), point_add(start, way, span[1])};

        if (span[1] - span[0] > (fringe ? 3 : 2) * SHORTEST_STROKE &&
            mw_vicinity_clip(vicinity, ends, SHORTEST_STROKE))
            add_stroke(hatcher->interior, fringe ? hatcher->light : hatcher->heavy, ends,
                       0.12 * (chance(seed, 64) - 0.5));
    }
}

static void
add_cluster(const Hatcher *hatcher, MwPoint seed)
{
    Vicinity vicinity;
    double distance = mw_outline_gather(hatcher->index, lattice_point(seed), &vicinity);

    if (distance > FARTHEST_END)
        return;

    double end = NEAREST_END + (FARTHEST_END - NEAREST_END) *
                                   (0.5 * smooth_chance(seed, 3, 65) + 0.5 * chance(seed, 66));
    gboolean in_rock = mw_vicinity_is_solid(&vicinity, vicinity.at);

    if (distance > (in_rock ? end : CLUSTER))
        return;
    if (in_rock && distance > 0.26 && distance < 0.55 && chance(seed, 67) < STONE_CHANCE)
        mw_brush_lump(hatcher->interior, hatcher->stones, vicinity.at,
                      0.15 + 0.07 * chance(seed, 68), seed);
    else
        add_strokes(hatcher, seed, &vicinity, in_rock ? distance : 0);
}

void
mw_ink_hatching_add(const Interior *interior)
{
    MwRect near = mw_rect_grow(interior->area->cells, 1);
    MwPoint from = {(int)floor(near.x / SPACING), (int)floor(near.y / ROW)};
    MwRect lattice = {from.x - 1, from.y, (int)(near.width / SPACING) + 3,
                      (int)(near.height / ROW) + 2};
    g_autoptr(OutlineIndex) index = mw_outline_index_new(interior);
    g_autoptr(GPtrArray) paths = mw_brush_paths(3);
    Hatcher hatcher = {interior, index, paths->pdata[0], paths->pdata[1], paths->pdata[2]};

    MW_FOR_CELLS (seed, lattice)
        add_cluster(&hatcher, seed);
    ink_stroke(interior, hatcher.heavy, HEAVY);
    ink_stroke(interior, hatcher.light, LIGHT);
    ink_draw(interior, hatcher.stones, INK_WHITE, INK_OUTLINE);
}
