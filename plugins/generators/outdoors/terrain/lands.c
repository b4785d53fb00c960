/* The option `lands`: a biome for a part of the map, such as mountains in the north. */
#include "../compass.h"
#include "terrain.h"

#include <string.h>

/* How far noise moves a land's border, and how wide its slope is, in its own half widths. */
#define RAGGEDNESS 0.9F
#define SLOPE 0.7F
/* Of the noise, in cells of side for each feature. */
#define FEATURES_ACROSS 5

/* Returns how firmly a cell belongs to the oval in `area`: 1 within it, and down to 0 beyond. An
 * oval on the border is drawn out past it. */
static float
hold_of(const Land *land, MwRect area, MwPoint at, float noise)
{
    MwRect all = land->bounds;
    float x = ((float)(2 * (at.x - area.x) + 1) - (float)area.width) / (float)MAX(1, area.width);
    float y = ((float)(2 * (at.y - area.y) + 1) - (float)area.height) / (float)MAX(1, area.height);

    if (area.width < all.width && (x < 0 ? area.x == 0 : area.x + area.width == all.width))
        x = 0;
    if (area.height < all.height && (y < 0 ? area.y == 0 : area.y + area.height == all.height))
        y = 0;

    float out = sqrtf(x * x + y * y) + RAGGEDNESS * (noise - 0.5F);

    return CLAMP(1 - (out - 0.9F) / SLOPE, 0, 1);
}

/* Moves one cell toward the biome, by as much as the land holds it. */
static void
move_cell(Terrain *terrain, gsize i, Biome biome, float hold, float noise)
{
    gboolean is_range = biomes[biome].class == MOUNTAIN;
    /* Crests wind along the middle of the noise, with valleys between them. */
    float crest = 1 - 2.2F * fabsf(noise - 0.5F);
    float relief = MIN(terrain->feature, (float)terrain->land->side / 4);
    float height = biome == WATER ? -relief * (1.1F - noise) : relief * (0.15F + 0.7F * noise);

    terrain->height[i] += hold * (height - terrain->height[i]);
    terrain->uplift[i] += hold * ((is_range ? MAX(crest, 0.3F) : 0) - terrain->uplift[i]);
    if (hold > 0.85F && biome != WATER)
        terrain->asked[i] = is_range && crest < 0.5F ? HILLS : biome;
}

void
lands_raise(Terrain *terrain)
{
    Land *land = terrain->land;
    JsonObject *lands = mw_json_peek_object(mw_job_options(land->job), "lands");

    if (!lands)
        return;

    g_autofree float *noise = field_noise(terrain, MAX(2, (float)land->side / FEATURES_ACROSS), 2);

    terrain->asked = memset(g_malloc(land_area(land)), BIOMES, land_area(land));
    /* The sides first, and then the corners and the center, which are smaller. */
    for (int turn = 1; turn < 18; turn += 2) {
        const char *part = compass_parts[turn % 9];
        Biome biome = biome_named(mw_json_peek_string(lands, part));
        MwRect area = compass_area(land->bounds, part);

        if (biome == BIOMES)
            continue;
        MW_FOR_CELLS (at, land->bounds) {
            gsize i = land_index(land, at);
            float hold = hold_of(land, area, at, noise[i]);

            /* An island keeps its outline. */
            if (hold > 0 && !(terrain->sea_margin && is_water(&land->cells[i])))
                move_cell(terrain, i, biome, hold, noise[i]);
        }
    }
    if (!land->guide)
        heights_flood(terrain);
}
