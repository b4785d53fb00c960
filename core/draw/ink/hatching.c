/* Crosshatches the rock behind walls. Points are strewn on a jittered hexagonal lattice, and the
 * Voronoi cell of each one near a wall is filled with a few parallel strokes. */
#include "../outdoor/outdoor.h"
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
/* The middle of each piece of wall that matters to a point lies within this distance. */
#define SEARCH 1.35
#define MOST_PIECES 96
#define NEIGHBOURS 6

/* A stretch of the outline. */
typedef struct {
    const Stretch *from, *to;
    gboolean is_rock;
    /* The place of the next piece in the same cell, plus one. */
    guint next;
} Piece;

typedef struct {
    const Interior *interior;
    /* Of Piece; and for each cell the place of the first whose middle lies in it, plus one. */
    GArray *pieces;
    MwRect cells;
    guint *first;
    GArray *heavy, *light, *stones;
} Hatcher;

/* A point of the lattice, with the pieces near it. */
typedef struct {
    MwPoint seed;
    MwPointF at;
    const Piece *pieces[MOST_PIECES];
    guint count;
} Cluster;

static guint *
first_at(const Hatcher *hatcher, MwPoint at)
{
    MwRect cells = hatcher->cells;

    return &hatcher->first[(gsize)(at.y - cells.y) * cells.width + (at.x - cells.x)];
}

static void
index_loop(const Hatcher *hatcher, const GArray *loop)
{
    for (guint i = 0; i < loop->len; i++) {
        Piece piece = {stretch_at(loop, i), stretch_at(loop, i + 1)};
        MwPoint cell = cell_of(point_between(piece.from->at, piece.to->at, 0.5));

        if (!mw_rect_contains(hatcher->cells, cell))
            continue;
        piece.is_rock = ink_is_rock(hatcher->interior, loop, i);
        piece.next = *first_at(hatcher, cell);
        g_array_append_val(hatcher->pieces, piece);
        *first_at(hatcher, cell) = hatcher->pieces->len;
    }
}

static MwPointF
lattice_point(MwPoint seed)
{
    return jitter((MwPointF){(seed.x + (seed.y & 1) * 0.5) * SPACING, seed.y * ROW}, seed, 60,
                  STRAY);
}

/* Returns the square of the distance to a piece, and stores how far along it the nearest point is.
 */
static double
measure(const Piece *piece, MwPointF at, double *share)
{
    MwPointF way = point_add(piece->to->at, piece->from->at, -1);
    MwPointF off = point_add(at, piece->from->at, -1);

    *share = CLAMP(point_dot(off, way) / MAX(1e-9, point_dot(way, way)), 0, 1);
    off = point_add(off, way, -*share);
    return point_dot(off, off);
}

/* Gathers a cluster's pieces, and returns the distance to the nearest that has rock behind it. */
static double
gather(const Hatcher *hatcher, Cluster *cluster)
{
    MwPoint from = cell_of(point_add(cluster->at, (MwPointF){1, 1}, -SEARCH));
    MwPoint to = cell_of(point_add(cluster->at, (MwPointF){1, 1}, SEARCH));
    MwRect near = mw_rect_intersect(hatcher->cells,
                                    (MwRect){from.x, from.y, to.x - from.x + 1, to.y - from.y + 1});
    double least = INFINITY;
    double share;

    cluster->count = 0;
    MW_FOR_CELLS (at, near)
        for (guint i = *first_at(hatcher, at); i && cluster->count < MOST_PIECES;) {
            const Piece *piece = &g_array_index(hatcher->pieces, Piece, i - 1);
            double squared = measure(piece, cluster->at, &share);

            if (squared < (FARTHEST_END + 0.1) * (FARTHEST_END + 0.1))
                cluster->pieces[cluster->count++] = piece;
            if (piece->is_rock)
                least = MIN(least, squared);
            i = piece->next;
        }
    return sqrt(least);
}

static gboolean
is_in_rock(const Cluster *cluster, MwPointF at)
{
    double least = INFINITY;
    double side = 0;
    double share;

    for (guint i = 0; i < cluster->count; i++) {
        const Piece *piece = cluster->pieces[i];
        double squared = measure(piece, at, &share);
        const Stretch *end = share < 1 ? piece->from : piece->to;

        if (squared >= least)
            continue;
        least = squared;
        /* Past an end, the corner's own normal decides. */
        side = point_dot(point_add(at, end->at, -1),
                         share > 0 && share < 1
                             ? (MwPointF){piece->to->at.y - end->at.y, end->at.x - piece->to->at.x}
                             : end->out);
    }
    return side > 0;
}

/* Cuts a stroke where it first meets the outline, from an end that is in the rock. Returns whether
 * any of it is left. */
static gboolean
clip_to_rock(const Cluster *cluster, MwPointF ends[2])
{
    guint kept = !is_in_rock(cluster, ends[0]);
    MwPointF way = point_add(ends[!kept], ends[kept], -1);
    double length = 1;

    if (kept && !is_in_rock(cluster, ends[1]))
        return FALSE;
    for (guint i = 0; i < cluster->count; i++) {
        MwPointF a = point_add(cluster->pieces[i]->from->at, ends[kept], -1);
        MwPointF b = point_add(cluster->pieces[i]->to->at, ends[kept], -1);
        double aside[] = {a.x * way.y - a.y * way.x, b.x * way.y - b.y * way.x};

        if ((aside[0] < 0) == (aside[1] < 0))
            continue;

        double share = point_dot(point_between(a, b, aside[0] / (aside[0] - aside[1])), way) /
                       point_dot(way, way);

        if (share >= 0)
            length = MIN(length, share);
    }
    ends[!kept] = point_add(ends[kept], way, length);
    return length * length * point_dot(way, way) > SHORTEST_STROKE * SHORTEST_STROKE;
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
add_strokes(const Hatcher *hatcher, const Cluster *cluster, double distance)
{
    gboolean fringe = distance > FRINGE;
    MwPoint seed = cluster->seed;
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
                              cluster->at, -1);
    for (guint i = 0; i < 6; i++) {
        double aside = pitch * (i - 2.5 + 0.24 * (chance(seed, 70 + i) - 0.5));
        MwPointF start = point_add((MwPointF){0}, across, aside);
        MwPointF way = point_add(along, across, 0.3 * aside + 0.08 * (chance(seed, 80 + i) - 0.5));
        double half = sqrt(MAX(0, radius * radius - aside * aside));
        double span[] = {-half, half};

        clip_to_cell(others, start, way, span);
        span[0] += (fringe ? 0.1 : 0.04) * chance(seed, 90 + i) - OVERSHOOT;
        span[1] -= (fringe ? 0.1 : 0.04) * chance(seed, 100 + i) - OVERSHOOT;
        start = point_add(start, cluster->at, 1);

        MwPointF ends[] = {point_add(start, way, span[0]), point_add(start, way, span[1])};

        if (span[1] - span[0] > (fringe ? 3 : 2) * SHORTEST_STROKE && clip_to_rock(cluster, ends))
            add_stroke(hatcher->interior, fringe ? hatcher->light : hatcher->heavy, ends,
                       0.12 * (chance(seed, 64) - 0.5));
    }
}

static void
add_cluster(const Hatcher *hatcher, MwPoint seed)
{
    Cluster cluster;

    cluster.seed = seed;
    cluster.at = lattice_point(seed);

    double distance = gather(hatcher, &cluster);

    if (distance > FARTHEST_END)
        return;

    double end = NEAREST_END + (FARTHEST_END - NEAREST_END) *
                                   (0.5 * smooth_chance(seed, 3, 65) + 0.5 * chance(seed, 66));
    gboolean in_rock = is_in_rock(&cluster, cluster.at);

    if (distance > (in_rock ? end : CLUSTER))
        return;
    if (in_rock && distance > 0.26 && distance < 0.55 && chance(seed, 67) < STONE_CHANCE)
        mw_brush_lump(hatcher->interior, hatcher->stones, cluster.at,
                      0.15 + 0.07 * chance(seed, 68), seed);
    else
        add_strokes(hatcher, &cluster, in_rock ? distance : 0);
}

void
mw_ink_hatching_add(const Interior *interior)
{
    MwRect near = mw_rect_grow(interior->area->cells, 1);
    MwRect cells = mw_rect_grow(near, 2);
    MwPoint from = {(int)floor(near.x / SPACING), (int)floor(near.y / ROW)};
    MwRect lattice = {from.x - 1, from.y, (int)(near.width / SPACING) + 3,
                      (int)(near.height / ROW) + 2};
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autofree guint *first = g_new0(guint, (gsize)cells.width * cells.height);
    g_autoptr(GPtrArray) paths = mw_brush_paths(3);
    Hatcher hatcher = {interior,        pieces,          cells,          first,
                       paths->pdata[0], paths->pdata[1], paths->pdata[2]};

    for (guint i = 0; i < interior->outline->len; i++)
        index_loop(&hatcher, interior->outline->pdata[i]);
    MW_FOR_CELLS (seed, lattice)
        add_cluster(&hatcher, seed);
    ink_stroke(interior, hatcher.heavy, HEAVY);
    ink_stroke(interior, hatcher.light, LIGHT);
    ink_draw(interior, hatcher.stones, INK_WHITE, INK_OUTLINE);
}
