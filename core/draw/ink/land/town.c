/* A town in ink. Its ground, water, streets, fields, trees and roofs are drawn for the pen; of its
 * walls, bridges and small things, the line work of the painted ones is kept. */
#include "town.h"

#define FINE_LINE 0.036
#define SHADOW_LENGTH 0.2

static void
add_lands(const Town *town)
{
    guint lands = mw_town_lands_near(town);

    for (guint land = 0; land < mw_town_lands()->len; land++) {
        const char *name = town_land(land)->paint.name;
        const Surface *surface = mw_ink_surface("town", name);
        gboolean is_treeless_wood =
            town_land(land)->trees > 0.5 && town->scene->options.scale < SMALLEST_WOODED;

        if (!(lands & 1U << land) || (!surface && !is_treeless_wood))
            continue;

        g_autofree Field *shape = mw_town_land_measure(town, land);

        if (!surface)
            mw_field_fill(town->canvas, shape, 0, INK_GREY);
        else if (surface->tinted)
            mw_field_fill(town->canvas, shape, -0.42, INK_PALE);
        mw_ink_strew(town->canvas, surface, shape, 0);
    }
}

static void
add_water(const Town *town)
{
    const Interior *canvas = town->canvas;
    double step = MIN(at_least(canvas, 0.22, 3), 0.6);

    mw_field_fill(canvas, town->shore, 0, INK_PALE);
    mw_ink_contour(canvas, town->path, town->shore, step, 0, NULL);
    mw_ink_contour(canvas, town->path, town->shore, 2.4 * step, 0.25, NULL);
    mw_ink_contour(canvas, town->path, town->shore, 4.4 * step, 0.55, NULL);
    town_ink(town, NO_FILL, 0.5);
    mw_ink_strew(canvas, mw_ink_surface("town", "water"), town->shore, 1.6);
    mw_ink_contour(canvas, town->path, town->shore, 0, 0, NULL);
    town_ink(town, NO_FILL, 2);
}

/* One line runs round all streets, squares and lanes. */
static void
add_ways(const Town *town)
{
    g_autofree Field *ways = mw_field_copy(town->paved);

    for (gsize i = 0; i < field_size(ways); i++)
        ways->values[i] = MAX(ways->values[i], town->lanes->values[i]);

    g_autoptr(GPtrArray) loops = mw_field_contours(ways, 0);

    for (guint i = 0; i < loops->len; i++)
        mw_brush_curve(town->canvas, town->path, loops->pdata[i], 0);
    town_ink(town, INK_WHITE, 1.5);
    mw_ink_strew(town->canvas, mw_ink_surface("town", "square"), town->paved, 0.15);
}

/* A hedge is the outline of a row of round bushes. */
static void
add_hedges(const Town *town)
{
    g_autoptr(GPtrArray) lines = mw_town_hedges_trace(town);
    g_autoptr(GArray) bushes = mw_town_hedges_plant(town, lines);
    const double width = 0.27;

    if (!town_has_room(town, 14)) {
        for (guint i = 0; i < lines->len; i++)
            line_add(town->canvas, town->path, lines->pdata[i]);
        town_ink(town, NO_FILL, 1.5);
        return;
    }
    for (int inside = FALSE; inside <= TRUE; inside++) {
        for (guint i = 0; i < bushes->len; i++)
            mw_ink_stipple(town->canvas, town->path,
                           cast(g_array_index(bushes, Tree, i).at, inside ? -0.012 : 0));
        mw_sketch_stroke(town, inside ? INK_GREY : INK_BLACK, width + !inside * 1.6 * town->hair);
    }
}

/* Trees on cells that touch by a side are in different tiers, each of which is two paths. */
static void
add_trees(const Town *town)
{
    static const CrownShape shapes[TREE_SPECIES] = {CROWN_LEAVES, CROWN_NEEDLES, CROWN_FRONDS,
                                                    CROWN_LEAVES};
    g_autoptr(GArray) textures = mw_path_new();

    mw_town_trees_plant(town);
    for (guint tier = 0; tier < TREE_TIERS; tier++) {
        for (guint i = 0; i < town->trees->len; i++) {
            const Tree *tree = &g_array_index(town->trees, Tree, i);
            Foliage foliage = {shapes[tree->species], tree->at, tree->radius, tree->seed};

            if (tree_tier(tree) != tier || !town_shows(town, tree->at, 1.3 * tree->radius))
                continue;
            mw_foliage_outline(town->canvas, town->path, &foliage);
            mw_foliage_texture(town->canvas, textures, &foliage);
        }
        town_ink(town, INK_WHITE, 1);
        ink_stroke(town->canvas, textures, 0.6 * town->hair);
    }
}

static void
add_shadows(const Town *town, const GArray *buildings)
{
    for (guint i = 0; i < buildings->len; i++) {
        Building low = g_array_index(buildings, Building, i);

        low.height = SHADOW_LENGTH;
        mw_building_sketch_shadow(town, &low);
    }
    mw_sketch_fill(town, INK_GREY);
}

static void
add_buildings(Town *town, const GArray *buildings, gboolean tall)
{
    for (guint i = 0; i < buildings->len; i++) {
        const Building *building = &g_array_index(buildings, Building, i);

        town->roofs = building->form == FORM_HOUSE ? &mw_ink_roofs : &mw_ink_landmark_roofs;
        if (building_is_tall(building) == tall)
            mw_building_add(town, *building);
    }
    town->roofs = &mw_ink_landmark_roofs;
}

void
mw_ink_town_add(const MwScene *scene, const Area *area)
{
    Interior canvas = mw_town_canvas(scene, area);
    LineWork work;
    Town town;

    mw_town_init(&town, &canvas, &mw_ink_roofs);
    town.hair = at_least(&canvas, FINE_LINE, 0.8);

    g_autoptr(GArray) buildings = mw_buildings_find(&town);
    /* No path leads to a door: its outline would only break the street's. */
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(Frame));

    mw_town_shore_measure(&town);
    mw_town_ways_measure(&town, doors);
    add_lands(&town);
    mw_ink_plots_add(&town);
    add_water(&town);
    mw_town_tiles_add(&town, TRUE);
    add_ways(&town);
    add_shadows(&town, buildings);

    town.canvas = mw_line_work_begin(&work, &canvas);
    mw_town_waterside_add(&town);
    mw_town_props_add(&town);
    mw_line_work_end(&work);
    town.canvas = &canvas;
    add_hedges(&town);
    add_trees(&town);

    town.canvas = mw_line_work_begin(&work, &canvas);
    add_buildings(&town, buildings, FALSE);
    mw_town_walls_add(&town);
    add_buildings(&town, buildings, TRUE);
    mw_line_work_end(&work);
    town.canvas = &canvas;
    mw_town_finish(&town, INK_WHITE);
}
