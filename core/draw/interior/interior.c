/* Draws an area of a map that has built-in walls: floors, what lies on them, walls, and then what
 * stands in the rooms. */
#include "../outdoor/outdoor.h"

/* At fewer pixels to a cell, stones and ripples are left out. */
#define SMALLEST_DETAILED 10
/* So they are in a list of more cells than this, which would be too long. */
#define MOST_DETAILED_CELLS (1 << 18)

static gboolean
is_drawn_by_a_stage(const InteriorCell *here, guint layer, MwCell cell)
{
    return layer < here->outdoor.buried_layers || cell == here->outdoor.deck ||
           cell == here->outdoor.crown;
}

static gboolean
place_low_tile(gconstpointer user, guint layer, MwPoint at, MwCell cell,
               MwPointF *shift G_GNUC_UNUSED)
{
    const InteriorCell *here = interior_cell(user, at);

    return !(here->replaced && here->borrowed) && layer + here->replaced < here->low_layers &&
           !is_drawn_by_a_stage(here, layer, cell);
}

static gboolean
place_high_tile(gconstpointer user, guint layer, MwPoint at, MwCell cell, MwPointF *shift)
{
    const InteriorCell *here = interior_cell(user, at);

    if (here->kind == CELL_FLOOR)
        *shift = mw_furniture_shift(user, at, cell);
    return layer >= here->low_layers && !is_drawn_by_a_stage(here, layer, cell);
}

static gboolean
is_window(const MwScene *scene, MwPoint at)
{
    MwCell fitting = mw_grid_get(scene->stage->layers[MW_STAGE_FITTINGS]->cells, at.x, at.y);

    return fitting && g_str_has_prefix(scene->sprites[MW_CELL_INDEX(fitting)].name, "play-window");
}

static gboolean
place_stage_tile(gconstpointer user, guint layer, MwPoint at, MwCell cell G_GNUC_UNUSED,
                 MwPointF *shift)
{
    const Interior *interior = user;
    const MwScene *scene = interior->scene;
    Look look = interior_cell(interior, at)->look;
    gboolean is_opening = look == LOOK_DOOR || look == LOOK_GAP || look == LOOK_WINDOW ||
                          (look && is_window(scene, at));

    if (is_opening)
        *shift = mw_fitting_shift(interior, at);
    else if (!look)
        *shift = mw_furniture_shift(interior, at, interior_cell(interior, at)->furniture);
    /* A lock makes way for the mark of a secret door. */
    if (layer == scene->own_layers + MW_STAGE_LOCKS &&
        mw_grid_get(scene->stage->layers[MW_STAGE_SECRETS]->cells, at.x, at.y))
        *shift = point_add(*shift, (MwPointF){1, 1}, 0.36);
    return !is_opening || layer != scene->own_layers + MW_STAGE_DOORWAYS;
}

static gboolean
place_leaf(gconstpointer user, guint layer G_GNUC_UNUSED, MwPoint at, MwCell cell G_GNUC_UNUSED,
           MwPointF *shift)
{
    Look look = interior_cell(user, at)->look;

    *shift = mw_fitting_shift(user, at);
    return look == LOOK_DOOR || look == LOOK_WINDOW;
}

void
mw_low_tiles_add(const Interior *interior)
{
    const MwScene *scene = interior->scene;

    for (guint i = 0; i < scene->own_layers; i++)
        mw_layer_cells_add(scene, scene_layer(scene, i), interior->area,
                           &(Placer){place_low_tile, interior, i});
}

void
mw_high_tiles_add(const Interior *interior)
{
    const MwScene *scene = interior->scene;

    mw_counter_ends_add(interior);
    for (guint i = 0; i < scene->own_layers; i++) {
        mw_layer_cells_add(scene, scene_layer(scene, i), interior->area,
                           &(Placer){place_high_tile, interior, i});
        mw_large_tiles_add(scene, scene_layer(scene, i), interior->area);
    }
}

static void
add_floors(const Interior *interior)
{
    const MwScene *scene = interior->scene;

    if (scene->has_terrain)
        mw_terrain_add(interior);
    mw_borrowed_floors_add(interior);
    mw_low_tiles_add(interior);
    if (interior->detailed) {
        mw_floor_tones_add(interior);
        mw_grit_add(interior);
    }
    mw_pools_add(interior);
    if (scene->has_outdoors)
        mw_decks_add(interior);
    if (interior->detailed) {
        mw_wall_shadows_add(interior);
        mw_glow_add(interior);
    }
}

static void
add_contents(const Interior *interior)
{
    const MwScene *scene = interior->scene;
    const Area *area = interior->area;

    mw_high_tiles_add(interior);
    if (scene->has_outdoors) {
        mw_rigging_add(interior);
        mw_crowns_add(interior);
    }
    if (!scene->stage)
        return;

    TileLayer leaves = *scene_layer(scene, scene->own_layers);

    leaves.source = scene->stage->leaves;
    mw_layer_cells_add(scene, &leaves, area, &(Placer){place_leaf, interior});
}

static void
add_stage_layers(const Interior *interior, MwStageLayer first, MwStageLayer last)
{
    const MwScene *scene = interior->scene;

    for (guint i = scene->own_layers + first; scene->stage && i <= scene->own_layers + last; i++)
        mw_layer_cells_add(scene, scene_layer(scene, i), interior->area,
                           &(Placer){place_stage_tile, interior, i});
}

Interior
mw_interior_of(const MwScene *scene, const Area *area)
{
    Interior interior = {scene, area,
                         mw_rect_intersect(mw_rect_grow(area->cells, scene->interior_reach + 1),
                                           mw_rect_grow(scene->extent, 2)),
                         .detailed =
                             scene->options.scale >= SMALLEST_DETAILED &&
                             (gint64)area->cells.width * area->cells.height <= MOST_DETAILED_CELLS};

    mw_interior_survey(&interior);
    mw_interior_trace_walls(&interior);
    return interior;
}

void
mw_interior_clear(Interior *interior)
{
    g_ptr_array_unref(interior->outline);
    g_ptr_array_unref(interior->houses);
    g_free(interior->cells);
}

void
mw_interior_add(const MwScene *scene, const Area *area)
{
    g_auto(Interior) interior = mw_interior_of(scene, area);

    add_floors(&interior);
    mw_rock_add(&interior);
    mw_masonry_add(&interior);
    if (!scene->has_outdoors)
        mw_brush_cover_margin(&interior);
    add_contents(&interior);
    add_stage_layers(&interior, MW_STAGE_DOORWAYS, MW_STAGE_FITTINGS);
    if (scene_is_dark(scene))
        mw_night_add(&interior);
    /* Crowns and the night run on beyond the edge too. */
    if (scene->has_outdoors)
        mw_brush_cover_margin(&interior);
    add_stage_layers(&interior, MW_STAGE_LOCKS, MW_STAGE_SECRETS);
}
