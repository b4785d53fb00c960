/* Paints an area of a town, stage by stage. */
#include "buildings.h"

/* At fewer pixels to a cell, cobbles, furrows, ripples and the like are left out. */
#define SMALLEST_DETAILED 10
/* So they are in a list of more cells than this, which would be too long. */
#define MOST_DETAILED_CELLS (1 << 16)
/* Fields reach this many cells beyond the area, and the shapes that they measure so many. */
#define FIELD_MARGIN 2
#define SHAPE_MARGIN 13

static void
make_noises(Town *town)
{
    Field **noises = town->terrain.noises;
    int density = town_has_room(town, 48) ? 4 : 3;

    town->terrain = (Terrain){town->canvas, town_near(town, SHAPE_MARGIN)};
    for (Noise noise = 0; noise < NOISE_WAVES; noise++)
        noises[noise] = mw_field_new(town_near(town, FIELD_MARGIN), density);
    if (town->canvas->detailed)
        mw_field_add_noise(noises[NOISE_GRAIN], 0.8, 0.8, 62);
    mw_field_add_noise(noises[NOISE_BLOTCH], 2.9, 0.9, 64);
    mw_field_add_noise(noises[NOISE_BROAD], 11, 1, 68);
}

/* Returns whether the stages leave a tile to be drawn as it is. */
static gboolean
stays_a_tile(const Town *town, guint layer, const TownCell *cell, MwCell tile)
{
    Role role = town->roles[MW_CELL_INDEX(tile)];

    if (layer < cell->buried_layers)
        return FALSE;
    if (!role || scene_layer(town->scene, layer)->opacity < 1)
        return TRUE;
    if (role == ROLE_KIND || role == ROLE_DOOR)
        return !cell->roof_tile;
    return role == ROLE_SHORE && !cell->ground;
}

/* Ground of any art lies under streets and roofs. */
static gboolean
lies_low(const Town *town, guint layer, const TownCell *cell, MwCell tile)
{
    const MwTile *entry = mw_map_tile(town->scene->map, tile);

    return layer < cell->low_layers ||
           (layer == 0 && entry->meaning && mw_tile_traits(entry).crossing != MW_CROSSING_NONE);
}

static gboolean
place_low_tile(gconstpointer user, guint layer, MwPoint at, MwCell tile,
               MwPointF *shift G_GNUC_UNUSED)
{
    const TownCell *cell = town_cell(user, at);

    return stays_a_tile(user, layer, cell, tile) && lies_low(user, layer, cell, tile);
}

static gboolean
place_high_tile(gconstpointer user, guint layer, MwPoint at, MwCell tile,
                MwPointF *shift G_GNUC_UNUSED)
{
    const TownCell *cell = town_cell(user, at);

    return stays_a_tile(user, layer, cell, tile) && !lies_low(user, layer, cell, tile);
}

void
mw_town_tiles_add(const Town *town, gboolean low)
{
    const MwScene *scene = town->scene;
    MwScene sharp = *scene;

    /* The borders between tiles of ground would be drawn over the paint. */
    sharp.options.blend = FALSE;
    for (guint i = 0; i < scene->layers->len; i++) {
        const TileLayer *layer = scene_layer(scene, i);
        Placer placer = {low ? place_low_tile : place_high_tile, town, i};

        if (layer->above_fog || (low && i >= scene->own_layers))
            continue;
        mw_layer_cells_add(&sharp, layer, town->canvas->area,
                           i < scene->own_layers ? &placer : NULL);
        if (!low)
            mw_large_tiles_add(scene, layer, town->canvas->area);
    }
}

/* Paint runs on over empty cells, and beyond the map's edge. */
static void
cover_void(const Town *town, MwColor backdrop)
{
    MwRect area = town->canvas->area->cells;

    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            MwRectF run = {x, y, 0, 1};

            for (; x < area.x + area.width && !town_cell(town, (MwPoint){x, y})->has_tiles; x++)
                run.width++;
            if (run.width > 0)
                mw_path_box(town->path, mw_rectf(scene_pixels(town->scene, run)), 0);
        }
    }
    mw_sketch_fill(town, backdrop);
    mw_brush_cover_margin(town->canvas);
}

void
mw_town_finish(Town *town, MwColor backdrop)
{
    cover_void(town, backdrop);
    mw_town_tiles_add(town, FALSE);
    for (Noise noise = 0; noise < NOISES; noise++)
        g_free(town->terrain.noises[noise]);
    g_free(town->shore);
    g_free(town->paved);
    g_free(town->lanes);
    g_free(town->cells);
    g_free(town->roles);
    g_array_unref(town->trees);
    g_array_unref(town->path);
}

Interior
mw_town_canvas(const MwScene *scene, const Area *area)
{
    return (Interior){scene, area,
                      .detailed =
                          scene->options.scale >= SMALLEST_DETAILED &&
                          (gint64)area->cells.width * area->cells.height <= MOST_DETAILED_CELLS};
}

void
mw_town_init(Town *town, const Interior *canvas, const RoofStyle *roofs)
{
    const MwScene *scene = canvas->scene;

    *town = (Town){scene,
                   canvas,
                   mw_rect_grow(canvas->area->cells, TOWN_REACH),
                   .climate = town_land(scene->climate),
                   .stone = mw_town_tones(town_land(scene->climate)->stone),
                   .trees = g_array_new(FALSE, FALSE, sizeof(Tree)),
                   .path = mw_path_new(),
                   .hair = 0.5 / scene->options.scale + 1.0 / 60,
                   .roofs = roofs};
    mw_town_survey(town);
    make_noises(town);
}

void
mw_town_add(const MwScene *scene, const Area *area)
{
    Interior canvas = mw_town_canvas(scene, area);
    Town town;

    mw_town_init(&town, &canvas, &mw_painted_roofs);

    g_autoptr(GArray) buildings = mw_buildings_find(&town);
    g_autoptr(GArray) doors = mw_buildings_doors(buildings);

    mw_town_shore_measure(&town);
    mw_town_ways_measure(&town, doors);
    mw_town_land_add(&town);
    mw_town_plots_add(&town);
    mw_town_water_add(&town);
    mw_town_tiles_add(&town, TRUE);
    mw_town_ways_add(&town);
    mw_town_waterside_add(&town);
    mw_town_props_add(&town);
    mw_town_hedges_add(&town);
    mw_town_trees_add(&town);
    mw_buildings_add(&town, buildings, FALSE);
    mw_town_walls_add(&town);
    mw_buildings_add(&town, buildings, TRUE);
    mw_town_finish(&town, MW_BACKDROP);
}
