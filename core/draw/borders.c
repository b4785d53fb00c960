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
    const MwScene *scene;
    const TileLayer *layer;
    MwPoint at;
    MwDirection side;
    MwRect pixels;
} TurnedCell;

/* What is to be filled with the colour of one ground. */
typedef struct {
    const MwGround *ground;
    GArray *path;
} GroundPath;

/* Returns the ground of the cell that lies `u` cells along and `v` cells inwards, or NULL. */
static const MwGround *
ground_at(const TurnedCell *cell, int u, int v)
{
    MwPoint at = mw_point_step(mw_point_step(cell->at, cell->side, -v), (cell->side + 1) % 4, u);
    MwCell tile = mw_grid_get(cell->layer->source->cells, at.x, at.y);

    return mw_grid_get(cell->layer->covered, at.x, at.y)
               ? NULL
               : cell->scene->sprites[MW_CELL_INDEX(tile)].ground;
}

static gboolean
is_below(const MwGround *low, const MwGround *high)
{
    return low && high && low->sea == high->sea && low->rank < high->rank;
}

/* Returns the place as shares of the cell's width and height. */
static MwPointF
unturn(const TurnedCell *cell, double u, double v)
{
    const MwPointF shares[] = {{u, v}, {1 - v, u}, {1 - u, 1 - v}, {v, 1 - u}};

    return shares[cell->side];
}

static MwPointF
point_at(const TurnedCell *cell, double u, double v)
{
    MwPointF share = unturn(cell, u, v);

    return (MwPointF){cell->pixels.x + share.x * cell->pixels.width,
                      cell->pixels.y + share.y * cell->pixels.height};
}

/* Returns a number from 0 to 1 that depends only on where a place on the side lies on the map, so
 * that two cells agree on the corner between them. */
static double
chance_at(const TurnedCell *cell, double u)
{
    MwPointF share = unturn(cell, u, 0);

    return mw_variant_at((int)((guint)cell->at.x * 12 + lround(share.x * 12)),
                         (int)((guint)cell->at.y * 12 + lround(share.y * 12)), 256) /
           255.0;
}

static double
depth_at(const TurnedCell *cell, double u, double least, double most)
{
    return SHALLOWEST + (DEEPEST - SHALLOWEST) * (least + (most - least) * chance_at(cell, u));
}

static GArray *
path_for(GArray *paths, const MwGround *ground)
{
    for (guint i = 0; i < paths->len; i++)
        if (g_array_index(paths, GroundPath, i).ground == ground)
            return g_array_index(paths, GroundPath, i).path;

    GroundPath each = {ground, mw_path_new()};

    g_array_append_val(paths, each);
    return each.path;
}

/* A point of a fringe's edge, and its slope there. */
typedef struct {
    double u, v, slope;
} Knot;

/* Returns where the fringe of `high` ends, to the left (-1) or the right (1). */
static Knot
find_end(const TurnedCell *cell, const MwGround *high, int way)
{
    const MwGround *own = ground_at(cell, 0, 0);
    const MwGround *beside = ground_at(cell, way, 0);
    const MwGround *across = ground_at(cell, way, -1);
    double u = way > 0;

    if (across == own && is_below(beside, high))
        return (Knot){u - way * OUTER_REACH, 0, -way * 0.45};
    if (beside == high || is_below(high, beside) ||
        (is_below(beside, high) && (across == high || is_below(high, across))))
        return (Knot){u, depth_at(cell, u, 0, 0.7)};
    return (Knot){u};
}

static void
add_fringe(const TurnedCell *cell, const MwGround *high, GArray *path)
{
    double bleed = -BLEED / cell->scene->options.scale;
    Knot knots[4] = {find_end(cell, high, -1)};
    Knot last = find_end(cell, high, 1);
    int count = 1;

    if (knots[0].slope != 0 || last.slope != 0) {
        double u = 0.5 + 0.08 * (knots[0].u - (1 - last.u)) / OUTER_REACH;

        knots[count++] = (Knot){u, depth_at(cell, 0.5, 0.4, 1) * (last.u - knots[0].u + 0.3)};
    } else {
        /* One crest and one trough, in either order and never in quite the same places. */
        double crest = chance_at(cell, 0.5) < 0.5 ? 0.7 : 0;

        knots[count++] = (Knot){0.24 + 0.16 * chance_at(cell, 0.25),
                                depth_at(cell, 1.0 / 3, crest, crest + 0.3)};
        knots[count++] = (Knot){0.6 + 0.16 * chance_at(cell, 0.75),
                                depth_at(cell, 2.0 / 3, 0.7 - crest, 1 - crest)};
    }
    knots[count++] = last;
    mw_path_line(path, point_at(cell, knots[0].u, bleed));
    mw_path_line(path, point_at(cell, knots[0].u, knots[0].v));
    for (int i = 1; i < count; i++) {
        Knot from = knots[i - 1];
        Knot to = knots[i];
        double pull = (to.u - from.u) * 0.4;

        mw_path_curve(path, point_at(cell, from.u + pull, from.v + from.slope * pull),
                      point_at(cell, to.u - pull, to.v - to.slope * pull),
                      point_at(cell, to.u, to.v));
    }
    mw_path_line(path, point_at(cell, last.u, bleed));
    mw_path_close(path);
}

/* Fills the corner at 0,0 up to a curve between two points `reach` from it and `depth` inside. */
static void
add_corner(const TurnedCell *cell, double reach, double depth, double pull, GArray *path)
{
    double bleed = -BLEED / cell->scene->options.scale;

    mw_path_line(path, point_at(cell, bleed, bleed));
    mw_path_line(path, point_at(cell, bleed, reach));
    mw_path_line(path, point_at(cell, depth, reach));
    mw_path_curve(path, point_at(cell, depth + pull, reach * 0.5),
                  point_at(cell, reach * 0.5, depth + pull), point_at(cell, reach, depth));
    mw_path_line(path, point_at(cell, reach, bleed));
    mw_path_close(path);
}

static void
add_side(const TurnedCell *cell, const MwGround *own, GArray *paths)
{
    const MwGround *above = ground_at(cell, 0, -1);

    if (is_below(own, above)) {
        add_fringe(cell, above, path_for(paths, above));
        if (ground_at(cell, -1, 0) == above)
            add_corner(cell, INNER_REACH, SHALLOWEST, 0.05, path_for(paths, above));
    } else if (is_below(above, own) && ground_at(cell, -1, 0) == above &&
               is_below(ground_at(cell, -1, -1), own)) {
        add_corner(cell, OUTER_REACH, 0, 0.065, path_for(paths, above));
    }
}

static int
compare_ranks(gconstpointer a, gconstpointer b)
{
    return ((const GroundPath *)a)->ground->rank - ((const GroundPath *)b)->ground->rank;
}

static void
add_row(const MwScene *scene, const TileLayer *layer, int y, const Area *area)
{
    g_autoptr(GArray) paths = g_array_new(FALSE, FALSE, sizeof(GroundPath));

    for (int x = area->cells.x; x < area->cells.x + area->cells.width; x++) {
        TurnedCell cell = {
            scene, layer, {x, y}, MW_NORTH, scene_pixels(scene, (MwRectF){x, y, 1, 1})};
        const MwGround *own = ground_at(&cell, 0, 0);

        for (; own && cell.side <= MW_WEST; cell.side++)
            add_side(&cell, own, paths);
    }
    g_array_sort(paths, compare_ranks);
    for (guint i = 0; i < paths->len; i++) {
        const GroundPath *each = &g_array_index(paths, GroundPath, i);

        mw_display_list_add_path(area->list, MW_DRAW_TILES,
                                 &(MwPathItem){each->path, each->ground->color});
        g_array_unref(each->path);
    }
}

void
mw_borders_add(const MwScene *scene, const TileLayer *layer, const Area *area)
{
    for (int i = 0; i < area->cells.height; i++)
        add_row(scene, layer, area->cells.y + i, area);
}
