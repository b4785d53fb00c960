/* Paints the terrain of an outdoor battle map, stage by stage. */
#include "terrain.h"

/* Fields reach this many cells beyond the area. */
#define FIELD_MARGIN 2
#define WAVE_LENGTH 4.5

/* A saw's teeth, which wind: the gentle and the steep sides of dunes and drifts. */
static Field *
make_waves(const Terrain *terrain)
{
    const Field *broad = terrain->noises[NOISE_BROAD];
    Field *waves = mw_field_new(broad->cells, broad->density);

    MW_FOR_CELLS (sample, field_samples(waves)) {
        gsize i = field_index(waves, sample);
        double phase = point_dot(field_place(waves, sample), SUNLIGHT) / WAVE_LENGTH +
                       0.7 * broad->values[i] + 0.08 * terrain->noises[NOISE_BLOTCH]->values[i];

        phase -= floor(phase);
        waves->values[i] = (float)(2 * MIN(phase / 0.15, (1 - phase) / 0.85) - 1);
    }
    return waves;
}

static void
make_noises(Terrain *terrain)
{
    const Interior *interior = terrain->interior;
    int density = lattice_density(interior);

    for (Noise noise = 0; noise < NOISE_WAVES; noise++)
        terrain->noises[noise] =
            mw_field_new(mw_rect_grow(interior->area->cells, FIELD_MARGIN), density);
    if (interior->detailed)
        mw_field_add_noise(terrain->noises[NOISE_GRAIN], 0.8, 0.65, 62);
    if (density > 2)
        mw_field_add_noise(terrain->noises[NOISE_GRAIN], 0.33, 0.5, 65);
    mw_field_add_noise(terrain->noises[NOISE_BLOTCH], 2.7, 0.7, 64);
    mw_field_add_noise(terrain->noises[NOISE_BLOTCH], 1.3, 0.4, 67);
    mw_field_add_noise(terrain->noises[NOISE_BROAD], 9, 0.75, 68);
    mw_field_add_noise(terrain->noises[NOISE_BROAD], 5, 0.4, 70);
    terrain->noises[NOISE_WAVES] = make_waves(terrain);
}

void
mw_terrain_init(Terrain *terrain, const Interior *interior)
{
    *terrain = (Terrain){interior};
    mw_terrain_survey(terrain);
    make_noises(terrain);
}

void
mw_terrain_clear(Terrain *terrain)
{
    for (Noise noise = 0; noise < NOISES; noise++)
        g_free(terrain->noises[noise]);
    g_free(terrain->cells);
}

void
mw_terrain_add(const Interior *interior)
{
    Terrain terrain;

    mw_terrain_init(&terrain, interior);
    mw_grounds_add(&terrain);
    if (terrain.kinds & WATERS)
        mw_water_add(&terrain);
    if (terrain.kinds & KIND(LAVA))
        mw_lava_add(&terrain);
    if (terrain.kinds & (KIND(CLIFF) | KIND(SLOPE) | KIND(FALL)))
        mw_cliffs_add(&terrain);
    if (terrain.kinds & KIND(CHASM))
        mw_chasms_add(&terrain);
    if (terrain.kinds & KIND(CRAG))
        mw_crags_add(&terrain);
    if (interior->detailed)
        mw_building_shadows_add(interior);
    mw_terrain_clear(&terrain);
}
