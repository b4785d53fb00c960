/* Soft borders between biomes. A ground spills a wavy fringe over its lower neighbours, fills their
 * inner corners and gives up its own outer ones. Every piece is of the flat colour that the
 * ground's tiles have at their edges, and keeps near the edge of one cell, clear of what is drawn
 * on it. */
#include "scene.h"

/* In cells: the depths of a fringe, and how far from a corner its rounding reaches. */
#define DEEPEST (7.0 / 64)
#define SHALLOWEST (1.0 / 64)
#define OUTER_REACH 0.3
#define INNER_REACH 0.46
/* A piece begins this many pixels outside its cell, so that a zoomed SVG shows no seam. */
#define BLEED 0.5

/* A cell, turned so that one of its sides is on top. Along that side runs u, and inwards v. */
typedef struct {
    const Scene *scene;
    const Plane *plane;
    MwPoint at;
    MwDirection side;
    MwRect pixels;
} Frame;

/* What is to be filled with the colour of one ground. */
typedef struct {
    const MwGround *ground;
    GArray *path;
} Spill;

/* Returns the ground of the cell that lies `u` cells along and `v` cells inwards, or NULL. */
static const MwGround *
ground_at(const Frame *frame, int u, int v)
{
    MwPoint at = mw_point_step(mw_point_step(frame->at, frame->side, -v), (frame->side + 1) % 4, u);
    MwCell cell = mw_grid_get(frame->plane->layer->cells, at.x, at.y);

    return mw_grid_get(frame->plane->covered, at.x, at.y)
               ? NULL
               : frame->scene->sprites[MW_CELL_INDEX(cell)].ground;
}

static gboolean
is_below(const MwGround *low, const MwGround *high)
{
    return low && high && low->sea == high->sea && low->rank < high->rank;
}

/* Returns the place as shares of the cell's width and height. */
static Spot
unturn(const Frame *frame, double u, double v)
{
    const Spot shares[] = {{u, v}, {1 - v, u}, {1 - u, 1 - v}, {v, 1 - u}};

    return shares[frame->side];
}

static Spot
spot(const Frame *frame, double u, double v)
{
    Spot share = unturn(frame, u, v);

    return (Spot){frame->pixels.x + share.x * frame->pixels.width,
                  frame->pixels.y + share.y * frame->pixels.height};
}

/* Returns a number from 0 to 1 that depends only on where a place on the side lies on the map, so
 * that two cells agree on the corner between them. */
static double
chance_at(const Frame *frame, double u)
{
    Spot share = unturn(frame, u, 0);

    return mw_variant_at((int)((guint)frame->at.x * 12 + lround(share.x * 12)),
                         (int)((guint)frame->at.y * 12 + lround(share.y * 12)), 256) /
           255.0;
}

static double
depth_at(const Frame *frame, double u, double least, double most)
{
    return SHALLOWEST + (DEEPEST - SHALLOWEST) * (least + (most - least) * chance_at(frame, u));
}

static GArray *
path_for(GArray *spills, const MwGround *ground)
{
    for (guint i = 0; i < spills->len; i++)
        if (g_array_index(spills, Spill, i).ground == ground)
            return g_array_index(spills, Spill, i).path;

    Spill spill = {ground, path_new()};

    g_array_append_val(spills, spill);
    return spill.path;
}

/* A point of a fringe's edge, and its slope there. */
typedef struct {
    double u, v, slope;
} Knot;

/* Returns where the fringe of `high` ends, to the left (-1) or the right (1). */
static Knot
find_end(const Frame *frame, const MwGround *high, int way)
{
    const MwGround *own = ground_at(frame, 0, 0);
    const MwGround *beside = ground_at(frame, way, 0);
    const MwGround *across = ground_at(frame, way, -1);
    double u = way > 0;

    if (across == own && is_below(beside, high))
        return (Knot){u - way * OUTER_REACH, 0, -way * 0.45};
    if (beside == high || is_below(high, beside) ||
        (is_below(beside, high) && (across == high || is_below(high, across))))
        return (Knot){u, depth_at(frame, u, 0, 0.7)};
    return (Knot){u};
}

static void
add_fringe(const Frame *frame, const MwGround *high, GArray *path)
{
    double bleed = -BLEED / frame->scene->scale;
    Knot knots[4] = {find_end(frame, high, -1)};
    Knot last = find_end(frame, high, 1);
    int count = 1;

    if (knots[0].slope != 0 || last.slope != 0) {
        double u = 0.5 + 0.08 * (knots[0].u - (1 - last.u)) / OUTER_REACH;

        knots[count++] = (Knot){u, depth_at(frame, 0.5, 0.4, 1) * (last.u - knots[0].u + 0.3)};
    } else {
        /* One crest and one trough, in either order and never in quite the same places. */
        double crest = chance_at(frame, 0.5) < 0.5 ? 0.7 : 0;

        knots[count++] = (Knot){0.24 + 0.16 * chance_at(frame, 0.25),
                                depth_at(frame, 1.0 / 3, crest, crest + 0.3)};
        knots[count++] = (Knot){0.6 + 0.16 * chance_at(frame, 0.75),
                                depth_at(frame, 2.0 / 3, 0.7 - crest, 1 - crest)};
    }
    knots[count++] = last;
    path_line(path, spot(frame, knots[0].u, bleed));
    path_line(path, spot(frame, knots[0].u, knots[0].v));
    for (int i = 1; i < count; i++) {
        Knot from = knots[i - 1];
        Knot to = knots[i];
        double pull = (to.u - from.u) * 0.4;

        path_curve(path, spot(frame, from.u + pull, from.v + from.slope * pull),
                   spot(frame, to.u - pull, to.v - to.slope * pull), spot(frame, to.u, to.v));
    }
    path_line(path, spot(frame, last.u, bleed));
    path_close(path);
}

/* Fills the corner at 0,0 up to a curve between two points `reach` from it and `depth` inside. */
static void
add_corner(const Frame *frame, double reach, double depth, double pull, GArray *path)
{
    double bleed = -BLEED / frame->scene->scale;

    path_line(path, spot(frame, bleed, bleed));
    path_line(path, spot(frame, bleed, reach));
    path_line(path, spot(frame, depth, reach));
    path_curve(path, spot(frame, depth + pull, reach * 0.5), spot(frame, reach * 0.5, depth + pull),
               spot(frame, reach, depth));
    path_line(path, spot(frame, reach, bleed));
    path_close(path);
}

static void
add_side(const Frame *frame, const MwGround *own, GArray *spills)
{
    const MwGround *above = ground_at(frame, 0, -1);

    if (is_below(own, above)) {
        add_fringe(frame, above, path_for(spills, above));
        if (ground_at(frame, -1, 0) == above)
            add_corner(frame, INNER_REACH, SHALLOWEST, 0.05, path_for(spills, above));
    } else if (is_below(above, own) && ground_at(frame, -1, 0) == above &&
               is_below(ground_at(frame, -1, -1), own)) {
        add_corner(frame, OUTER_REACH, 0, 0.065, path_for(spills, above));
    }
}

static int
compare_ranks(gconstpointer a, gconstpointer b)
{
    return ((const Spill *)a)->ground->rank - ((const Spill *)b)->ground->rank;
}

void
borders_draw(const Scene *scene, const Plane *plane, int y, Pen *pen)
{
    g_autoptr(GArray) spills = g_array_new(FALSE, FALSE, sizeof(Spill));

    for (int x = scene->extent.x; x < scene->extent.x + scene->extent.width; x++) {
        Frame frame = {scene, plane, {x, y}, MW_NORTH, scene_pixels(scene, (Box){x, y, 1, 1})};
        const MwGround *own = ground_at(&frame, 0, 0);

        for (; own && frame.side <= MW_WEST; frame.side++)
            add_side(&frame, own, spills);
    }
    g_array_sort(spills, compare_ranks);
    for (guint i = 0; i < spills->len; i++) {
        const Spill *spill = &g_array_index(spills, Spill, i);

        pen->fill(pen, spill->path, spill->ground->color);
        g_array_unref(spill->path);
    }
}
