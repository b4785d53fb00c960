/* The physical geography of a map, stage by stage. */
#include "terrain.h"

#define CELLS_OF_SIDE_PER_RIVER 12.0
/* Without `featureSize`, features are 9 cells across on a map of this side, and grow with its root.
 */
#define USUAL_SIDE 56.0
#define USUAL_FEATURE 9
/* A sea border is two cells wide from this side on. */
#define ROOMY_SIDE 40

static void
terrain_clear(Terrain *terrain)
{
    g_free(terrain->height);
    g_free(terrain->uplift);
    g_free(terrain->moisture);
    g_free(terrain->asked);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terrain, terrain_clear)

static Terrain
terrain_new(Land *land)
{
    double feature = mw_json_peek_number(mw_job_options(land->job), "featureSize",
                                         USUAL_FEATURE * sqrt(land->side / USUAL_SIDE));

    return (Terrain){land, mw_rng(mw_job_seed(land->job), "terrain"), (float)MAX(feature, 2)};
}

static void
trace_rivers(Terrain *terrain)
{
    Land *land = terrain->land;
    double rivers = mw_job_number(land->job, "rivers");
    int count = round_off(rivers * MAX(1, land->side / CELLS_OF_SIDE_PER_RIVER));
    float feature = terrain->feature;
    /* Of a tributary, in cells.  */
    float basin = MAX(16, 0.5F * feature * (feature - 3) * MAX(1, feature / 13));
    /* Damp ground counts as low. Otherwise each coast would drain alike, in short streams. */
    float valleys = terrain->sea_margin ? 1 : 0.2F;
    g_autofree float *ground = g_new(float, land_area(land));

    for (gsize i = 0, area = land_area(land); i < area; i++)
        ground[i] = 0.3F * MAX(terrain->height[i], 0) +
                    feature * (0.65F * terrain->uplift[i] - valleys * terrain->moisture[i]);
    rivers_trace(land, ground, terrain->moisture, count, basin / (float)MAX(rivers, 0.1));
}

void
terrain_shape(Land *land)
{
    g_auto(Terrain) terrain = terrain_new(land);

    if (mw_job_bool(land->job, "seaBorder"))
        terrain.sea_margin = MIN(land->bounds.width, land->bounds.height) < ROOMY_SIDE ? 1 : 2;
    heights_raise(&terrain);
    ranges_raise(&terrain);
    heights_add_uplift(&terrain);
    if (terrain.sea_margin && mw_job_number(land->job, "water") > 0) {
        inlets_cut(&terrain);
        islands_scatter(&terrain);
        lakes_scatter(&terrain);
    }
    heights_settle_sea(&terrain);
    lands_raise(&terrain);
    heights_mark_depths(&terrain);
    ranges_mark(&terrain, land_area(land));
    climate_rain(&terrain);
    trace_rivers(&terrain);
    climate_cover(&terrain);
}

void
terrain_cover(Land *land)
{
    g_auto(Terrain) terrain = terrain_new(land);
    gsize dry = 0;

    terrain.height = g_new(float, land_area(land));
    for (gsize i = 0; i < land_area(land); i++) {
        Cell *cell = &land->cells[i];

        terrain.height[i] = is_water(cell) ? -1 : 1;
        cell->biome = is_water(cell) ? cell->biome : GRASS;
        dry += !is_water(cell);
    }
    ranges_raise(&terrain);
    lands_raise(&terrain);
    ranges_mark(&terrain, dry);
    rivers_cut_valleys(land);
    climate_rain(&terrain);
    climate_cover(&terrain);
}
