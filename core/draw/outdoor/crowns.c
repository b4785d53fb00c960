/* Gives each tree a crown that is wider than its cell, and a shadow. A crown leans away from what
 * must be seen beside it, and is smaller where that is not enough. */
#include "crowns.h"
#include "field.h"

/* No leaf or shadow lies more cells than this from any cell of its trunk. */
#define CROWN_REACH 7
/* These are in cells. With the jitter, a crown's middle stays over its trunk's cell. */
#define JITTER 0.14
#define MOST_LEAN 0.26
#define LEAST_RADIUS 0.72
/* The share by which radii vary, and how far leaves and shadows may lie beyond them. */
#define SIZE_RANGE 0.16
#define OVERHANG 1.6

static const CrownArt *
crown_at(const Interior *interior, MwPoint at)
{
    MwCell cell = interior_cell(interior, at)->outdoor.crown;

    return cell ? mw_crown_art(interior_tile(interior, cell)) : NULL;
}

static gboolean
is_a_way(const Interior *interior, const InteriorCell *cell)
{
    MwCell terrain = cell->outdoor.terrain;
    /* Such as stepping stones, or a log across a stream. */
    gboolean has_covering = cell->littered && !cell->outdoor.crown;

    return cell->outdoor.deck || has_covering ||
           (terrain ? interior_tile(interior, terrain)->meaning == MW_MEANING_FLOOR
                    : cell->kind == CELL_FLOOR && cell->floor && !cell->borrowed);
}

/* Returns how far a crown's edge should keep from the middle of a cell; or -INFINITY. */
static double
clearance(const Interior *interior, MwPoint at, gboolean is_great)
{
    const InteriorCell *cell = interior_cell(interior, at);

    if (must_stay_in_view(cell))
        return 0.2;
    if (is_great)
        return -INFINITY;

    MwCell other = cell->outdoor.crown;
    gboolean blocks = other && !interior_tile(interior, other)->traits.walkable;

    return blocks || is_a_way(interior, cell) ? -0.05 : -INFINITY;
}

static double
distance(MwPointF a, MwPointF b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static Tree
grow_tree(const Interior *interior, const CrownArt *art, MwRect trunk)
{
    MwPoint seed = {trunk.x, trunk.y};
    gboolean is_great = trunk.width > 1;
    double wanted = art->radius * (1 + (2 * chance(seed, 300) - 1) * SIZE_RANGE / trunk.width);
    MwRect near = mw_rect_grow(trunk, 2);
    MwPointF foot = footprint_middle(trunk);
    MwPointF push = {0};

    MW_FOR_CELLS (at, near) {
        double gap = distance(foot, cell_middle(at));

        if (!mw_rect_contains(trunk, at))
            push = point_add(push, point_add(foot, cell_middle(at), -1),
                             MAX(0, wanted + clearance(interior, at, is_great) - gap) / gap);
    }

    double lean = MIN(1, MOST_LEAN / MAX(1e-9, hypot(push.x, push.y)));
    Tree tree = {art, seed, jitter(point_add(foot, push, lean), seed, 301, JITTER), wanted};

    MW_FOR_CELLS (at, near)
        if (!mw_rect_contains(trunk, at))
            tree.radius = MIN(tree.radius, distance(tree.middle, cell_middle(at)) -
                                               clearance(interior, at, is_great));
    tree.radius = MAX(tree.radius, LEAST_RADIUS * trunk.width);
    return tree;
}

static gboolean
shows_in_area(const Interior *interior, const Tree *tree)
{
    return interior_is_near(interior, tree->middle, (int)ceil(tree->radius * OVERHANG));
}

/* Small trees stand under large ones. */
static int
compare_heights(gconstpointer a, gconstpointer b)
{
    const Tree *one = a;
    const Tree *other = b;

    if (one->radius != other->radius)
        return one->radius < other->radius ? -1 : 1;
    return one->seed.y != other->seed.y ? one->seed.y - other->seed.y : one->seed.x - other->seed.x;
}

/* Any piece of a great tree stands for it all, since players may know no other. */
GArray *
mw_trees_find(const Interior *interior)
{
    GArray *trees = g_array_new(FALSE, FALSE, sizeof(Tree));
    g_autoptr(MwGrid) great = mw_grid_new();
    MwRect near = interior_near(interior, CROWN_REACH);

    MW_FOR_CELLS (at, near) {
        const CrownArt *art = crown_at(interior, at);

        if (!art)
            continue;

        MwRect trunk = mw_crown_footprint(interior, at, interior_cell(interior, at)->outdoor.crown);

        if (trunk.width > 1 && mw_grid_get(great, trunk.x, trunk.y))
            continue;
        if (trunk.width > 1)
            mw_grid_set(great, trunk.x, trunk.y, 1);

        Tree tree = grow_tree(interior, art, trunk);

        tree.tile = interior_tile(interior, interior_cell(interior, at)->outdoor.crown);
        tree.trunk = trunk;
        if (shows_in_area(interior, &tree))
            g_array_append_val(trees, tree);
    }
    g_array_sort(trees, compare_heights);
    return trees;
}

/* Each coat is one path, so shadows that overlap are no darker. */
static void
add_shadows(const Interior *interior, const GArray *trees)
{
    static const double aways[] = {0.5, 0.42, 0.34, 0.25};
    g_autoptr(GArray) path = mw_path_new();

    for (guint coat = 0; coat < G_N_ELEMENTS(aways); coat++) {
        for (guint i = 0; i < trees->len; i++) {
            const Tree *tree = &g_array_index(trees, Tree, i);

            mw_crown_trace_shadow(interior, path, tree, aways[coat] / sqrt(MAX(1, tree->radius)));
        }
        mw_path_snap(path);
        mw_brush_fill(interior, path, CAST_SHADOW(20));
    }
}

static void
add_plain_tiles(const Interior *interior)
{
    MW_FOR_CELLS (at, interior->area->cells)
        if (interior_cell(interior, at)->outdoor.crown)
            mw_brush_tile(interior, interior_cell(interior, at)->outdoor.crown, at, (MwPointF){0});
}

void
mw_crowns_add(const Interior *interior)
{
    if (!interior->detailed) {
        add_plain_tiles(interior);
        return;
    }

    g_autoptr(GArray) trees = mw_trees_find(interior);
    g_autoptr(GArray) path = mw_path_new();

    mw_scatter_add(interior);
    add_shadows(interior, trees);
    for (guint i = 0; i < trees->len; i++) {
        const Tree *tree = &g_array_index(trees, Tree, i);
        Tree wider = *tree;

        /* This shadow falls on lower crowns too, and parts the tree from them. */
        wider.radius += 0.06;
        mw_crown_trace_shadow(interior, path, &wider, 0.11);
        mw_brush_fill(interior, path, CAST_SHADOW(66));
        mw_crown_paint(interior, tree);
    }
}
