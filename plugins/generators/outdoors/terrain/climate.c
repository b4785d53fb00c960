/* Rain and temperature, and the biomes that follow from them. */
#include "terrain.h"

/* How far a map's warmth and wetness may stray from its options. */
#define DRIFT 0.06F
/* Of the lowland, what the option `biome` covers. */
#define MAIN_SHARE 0.8
#define RANKS 1024

static float
drifted(Terrain *terrain, const char *option)
{
    return (float)mw_job_number(terrain->land->job, option) +
           draw_between(&terrain->rng, -DRIFT, DRIFT);
}

/* The wind blows from one corner, more along the latitudes than across them. It takes up water over
 * the sea and loses it over land, most of all on a range, beyond which it is dry. */
static float *
blow_wind(Terrain *terrain)
{
    const Land *land = terrain->land;
    const int width = land->bounds.width;
    const int height = land->bounds.height;
    const float usual = 0.7F;
    gboolean westerly = mw_rng_chance(&terrain->rng, 3, 4);
    gboolean northerly = mw_rng_chance(&terrain->rng, 1, 2);
    float across = draw_between(&terrain->rng, 0.2F, 0.5F);
    float pace = MIN(1 / terrain->feature, 0.25F);
    float *humidity = g_new0(float, land_area(land));
    const float *upwind = NULL;

    for (int row = 0; row < height; row++) {
        gsize first = (gsize)(northerly ? row : height - 1 - row) * width;
        float air = usual;

        for (int column = 0; column < width; column++) {
            int x = westerly ? column : width - 1 - column;
            const Cell *cell = &land->cells[first + x];
            float rate = pace * (cell->biome == MOUNTAIN ? 3.6F : is_water(cell) ? 1.5F : 0.45F);
            float toward = cell->biome == MOUNTAIN ? -0.2F : is_water(cell) ? 1 : 0.55F;

            air = air * ((1 - across) * (1 - rate)) +
                  (across * (1 - rate) * (upwind ? upwind[x] : usual) + rate * toward);
            humidity[first + x] = air;
        }
        upwind = humidity + first;
    }
    return humidity;
}

void
climate_rain(Terrain *terrain)
{
    const Land *land = terrain->land;
    gsize area = land_area(land);
    g_autofree float *humidity = blow_wind(terrain);
    float *moisture = terrain->moisture = field_noise(terrain, 0.8F * terrain->feature, 1.7F);
    float middle = 0.5F + 0.8F * (drifted(terrain, "wetness") - 0.5F);
    double sum = 0;
    gsize dry = 0;

    for (gsize i = 0; i < area; i++) {
        moisture[i] = 0.7F * moisture[i] + 0.55F * humidity[i];
        sum += is_water(&land->cells[i]) ? 0 : moisture[i];
        dry += !is_water(&land->cells[i]);
    }
    middle -= (float)(sum / (double)MAX(dry, 1));
    for (gsize i = 0; i < area; i++)
        moisture[i] += middle;
}

static Biome
classify_lowland(float moisture, float temperature, gboolean is_low)
{
    if (temperature < 0.2F)
        return temperature < 0.02F ? GLACIER : moisture > 0.47F ? TAIGA : SNOW;
    if (temperature < 0.32F)
        return moisture > 0.2F + temperature ? TAIGA : GRASS;
    if (moisture > 0.78F && is_low)
        return SWAMP;

    /* Heat dries the ground, so steppe and desert reach farther where it is warm. */
    float aridity = temperature - moisture;

    if (aridity > 0.38F && moisture < 0.4F && temperature > 0.58F)
        return DESERT;
    if (temperature > 0.72F)
        return moisture > 0.58F ? JUNGLE : SAVANNA;
    return moisture > 0.55F ? FOREST : aridity > 0.25F ? SAVANNA : GRASS;
}

static Biome
classify_heights(Biome biome, float moisture, float temperature, float uplift)
{
    if (biome == HILLS)
        return temperature < 0.2F                                      ? SNOW_HILLS
               : temperature > 0.62F && temperature - moisture > 0.42F ? BADLANDS
                                                                       : HILLS;
    if (temperature > 0.85F && moisture < 0.35F && uplift > 0.85F)
        return VOLCANIC;
    return temperature - 0.6F * MAX(uplift - 0.7F, 0) < 0.27F ? SNOW_MOUNTAIN : MOUNTAIN;
}

/* The dampest lowland gets the biome. */
static void
spread_main_biome(Terrain *terrain)
{
    Land *land = terrain->land;
    Biome biome = biome_named(mw_job_string(land->job, "biome"));

    if (biome == BIOMES)
        return;

    g_autofree guint16 *ranks = g_new0(guint16, land_area(land));

    for (gsize i = 0; i < land_area(land); i++)
        if (land->cells[i].biome > HILLS)
            ranks[i] = 1 + (guint16)(CLAMP(2 - terrain->moisture[i], 0, 3) * RANKS / 3);

    g_autoptr(GArray) lowland = land_rank(land, ranks);

    for (guint i = 0; i < lowland->len * MAIN_SHARE; i++)
        land->cells[g_array_index(lowland, guint, i)].biome = biome;
}

static void
cover_asked_lands(Terrain *terrain)
{
    Land *land = terrain->land;

    for (gsize i = 0; terrain->asked && i < land_area(land); i++) {
        Cell *cell = &land->cells[i];
        Biome asked = terrain->asked[i];

        if (asked != BIOMES && !is_water(cell))
            cell->biome = cell->river && biomes[asked].class == MOUNTAIN ? HILLS : asked;
    }
}

void
climate_cover(Terrain *terrain)
{
    Land *land = terrain->land;
    g_autofree float *heat = field_noise(terrain, 1.3F * terrain->feature, terrain->feature / 4);
    g_autofree guint8 *near = land_survey(land, 1);
    float warmth = drifted(terrain, "warmth");
    float gradient = (float)mw_job_number(land->job, "gradient");
    gsize i = 0;

    for (int y = 0; y < land->bounds.height; y++) {
        float south = ((float)y + 0.5F) / (float)land->bounds.height - 0.5F;
        float at_latitude = warmth + 0.8F * gradient * south;

        for (int x = 0; x < land->bounds.width; x++, i++) {
            Cell *cell = &land->cells[i];

            if (is_water(cell))
                continue;

            float uplift = terrain->uplift[i];
            float temperature = at_latitude + 0.2F * (heat[i] - 0.5F) - 0.06F * uplift;
            float moisture = terrain->moisture[i];

            if (cell->biome != GRASS) {
                cell->biome = classify_heights(cell->biome, moisture, temperature, uplift);
                continue;
            }
            /* The sea tempers the cold, and a river waters a dry land. */
            if (near[i] & NEAR_WATER)
                temperature += 0.1F * MAX(0.5F - temperature, 0);
            if (near[i] & NEAR_RIVER)
                moisture += 0.02F + 0.4F * MAX(0.5F - moisture, 0);
            cell->biome =
                classify_lowland(moisture, temperature,
                                 uplift < 0.1F && (terrain->height[i] < 0.35F * terrain->feature ||
                                                   near[i] & NEAR_RIVER));
        }
    }
    spread_main_biome(terrain);
    cover_asked_lands(terrain);
}
