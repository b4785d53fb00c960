/* The trees, undergrowth and rocks of a battle map. A black trunk marks each cell that a tree
 * blocks. */
#include "../../outdoor/crowns.h"
#include "land.h"

#define TRUNK 0.17
#define CROWN_LINE 0.04
/* A crown's outline is thicker by this on its shaded side. */
#define SHADE_LINE 0.06
/* Crowns are drawn smaller than they are painted, since they hide all that is under them. */
#define CROWN_SHARE 0.86

/* Returns the symbol for a thing. Any piece of a large one stands for it all. */
static Figure
figure_of(const Thing *thing, const Symbol *symbol)
{
    MwPoint first = {thing->whole.x, thing->whole.y};
    MwRectF box = thing->box;
    /* Neighbours overlap, so they are not drawn together. */
    Figure figure = {{box.x + box.width / 2, box.y + box.height / 2},
                     symbol,
                     .size = MIN(box.width, 1.25),
                     .seed = first,
                     .order = (thing->litter ? 0 : 4) + (first.x & 1) + 2 * (first.y & 1)};

    if (thing->whole.width > 1)
        figure.foot = footprint_middle(thing->whole);
    return figure;
}

/* Draws the things that can be walked over, or the others. */
static void
add_scatter(const Interior *interior, const GArray *things, gboolean walkable)
{
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(Figure));
    g_autoptr(MwGrid) drawn = mw_grid_new();
    double scale = interior->scene->options.scale;

    for (guint i = 0; i < things->len; i++) {
        const Thing *thing = &g_array_index(things, Thing, i);
        const MwCatalogTile *tile = interior_tile(interior, thing->cell);
        const Symbol *symbol = mw_ink_scatter_symbol(tile);
        MwImageItem place = {thing->cell, mw_rectf(scene_pixels(interior->scene, thing->box)),
                             thing->angle, 1};

        if ((thing->litter || tile->traits.walkable) != walkable ||
            (thing->litter && !interior->detailed))
            continue;
        if (!symbol)
            mw_tile_add(interior->scene, interior->area, &place);
        else if (thing->whole.width == 1 || !mw_grid_get(drawn, thing->whole.x, thing->whole.y))
            g_array_append_vals(figures, (Figure[]){figure_of(thing, symbol)}, 1);
        if (thing->whole.width > 1)
            mw_grid_set(drawn, thing->whole.x, thing->whole.y, 1);
    }
    mw_figures_add(interior, scale, figures, NULL, NULL);
}

static void
add_crown(const Interior *interior, GArray *path, const Tree *tree)
{
    Foliage foliage = {mw_ink_crown_shape(tree->tile), tree->middle, CROWN_SHARE * tree->radius,
                       tree->seed};
    Foliage shade = foliage;

    if (foliage.shape == CROWN_BOUGHS) {
        foliage.middle = footprint_middle(tree->trunk);
        mw_foliage_outline(interior, path, &foliage);
        mw_brush_fill(interior, path, INK_BLACK);
        return;
    }
    shade.middle = point_add(shade.middle, SHADOW_WAY, SHADE_LINE);
    mw_foliage_outline(interior, path, &shade);
    mw_brush_fill(interior, path, INK_BLACK);
    mw_foliage_outline(interior, path, &foliage);
    ink_draw(interior, path, INK_WHITE, CROWN_LINE);
    mw_foliage_texture(interior, path, &foliage);
    ink_stroke(interior, path, INK_GRID);
}

void
mw_ink_trees_add(const Interior *interior)
{
    g_autoptr(GArray) trees = mw_trees_find(interior);
    g_autoptr(GArray) path = mw_path_new();
    g_autoptr(GArray) things = mw_scatter_find(interior);

    add_scatter(interior, things, TRUE);
    for (guint i = 0; i < trees->len; i++)
        add_crown(interior, path, &g_array_index(trees, Tree, i));
    /* No crown hides a rock or a trunk. */
    add_scatter(interior, things, FALSE);
    for (guint i = 0; i < trees->len; i++) {
        const Tree *tree = &g_array_index(trees, Tree, i);
        gboolean is_great = tree->trunk.width > 1;
        Foliage bole = {CROWN_LEAVES, footprint_middle(tree->trunk),
                        is_great ? 0.45 * tree->trunk.width : TRUNK, tree->seed};

        mw_foliage_outline(interior, path, &bole);
        ink_draw(interior, path, is_great ? INK_GREY : INK_BLACK,
                 is_great ? INK_WALL : INK_OUTLINE);
    }
}
