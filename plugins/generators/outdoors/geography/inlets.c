/* A bay is sea with land close by in nearly every direction, and a cape is the reverse. Rays are
 * cast from 64 cells of a row at once, as the bits of a word. */
#include "geography.h"

#define RAYS 8
/* How many neighbouring rays may be open. */
#define MOUTH_RAYS 2
#define WORD 64
#define SIDE_PER_BAY_REACH 11
#define SIDE_PER_CAPE_REACH 24
/* No more than a word. */
#define LONGEST_REACH 60
/* A small island has sea all round too, so a cape's land mass needs this much of the map's side. */
#define MASS_PER_SIDE 8

static const MwPoint rays[RAYS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                   {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

/* A bit for each cell. Each row has an empty word before and after it. */
typedef struct {
    guint64 *words;
    int stride, height;
} Bitmap;

static guint64 *
word_at(const Bitmap *bitmap, MwPoint at)
{
    return bitmap->words + (gsize)at.y * bitmap->stride + (at.x + WORD) / WORD;
}

/* Returns the bits of 64 cells from `at` eastward, which may lie off the map. */
static guint64
read_bits(const Bitmap *bitmap, MwPoint at)
{
    if (at.y < 0 || at.y >= bitmap->height)
        return 0;

    const guint64 *word = word_at(bitmap, at);
    int shift = (at.x + WORD) % WORD;

    return shift ? word[0] >> shift | word[1] << (WORD - shift) : word[0];
}

/* Returns which of 64 cells from `at` meet `other` within reach on all rays but a mouth's. */
static guint64
find_enclosed(const Bitmap *other, MwPoint at, int reach)
{
    guint64 closed[RAYS] = {0};
    guint64 enclosed = 0;

    for (int ray = 0; ray < RAYS; ray++)
        for (int step = ray % 2 ? (2 * reach + 1) / 3 : reach; step > 0; step--)
            closed[ray] |=
                read_bits(other, (MwPoint){at.x + step * rays[ray].x, at.y + step * rays[ray].y});
    for (int mouth = 0; mouth < RAYS; mouth++) {
        guint64 all = G_MAXUINT64;

        for (int ray = MOUTH_RAYS; ray < RAYS; ray++)
            all &= closed[(mouth + ray) % RAYS];
        enclosed |= all;
    }
    return enclosed;
}

/* Gives `type` to the cells of `own` that `other` encloses. */
static void
mark_enclosed(const Land *land, const Bitmap *own, const Bitmap *other, int reach,
              LandformType type, guint8 *types)
{
    for (MwPoint at = {0}; at.y < land->bounds.height; at.y++) {
        for (at.x = 0; at.x < land->bounds.width; at.x += WORD) {
            guint64 bits = *word_at(own, at);

            for (bits &= bits ? find_enclosed(other, at, reach) : 0; bits; bits &= bits - 1)
                types[land_index(land, at) + __builtin_ctzll(bits)] = type;
        }
    }
}

void
geography_add_bays_and_capes(Geography *geography, const Patches *water, const Patches *masses)
{
    const Land *land = geography->land;
    int height = land->bounds.height;
    int stride = (land->bounds.width + WORD - 1) / WORD + 2;
    gsize size = (gsize)stride * height;
    g_autofree guint64 *words = g_new0(guint64, 3 * size);
    Bitmap sea = {words, stride, height};
    Bitmap dry = {words + size, stride, height};
    Bitmap mainland = {words + 2 * size, stride, height};
    g_autofree guint8 *types = g_malloc0(land_area(land));
    guint least_mass = MASS_PER_SIDE * land->side;
    gsize i = 0;

    MW_FOR_CELLS (at, land->bounds) {
        guint64 bit = (guint64)1 << at.x % WORD;
        guint mass = patch_at(masses, i)->cells;

        if (mass || patch_at(water, i)->type == LANDFORM_SEA)
            *word_at(mass ? &dry : &sea, at) |= bit;
        if (mass >= least_mass)
            *word_at(&mainland, at) |= bit;
        i++;
    }
    mark_enclosed(land, &sea, &dry, CLAMP(land->side / SIDE_PER_BAY_REACH, 4, LONGEST_REACH),
                  LANDFORM_BAY, types);
    mark_enclosed(land, &mainland, &sea, CLAMP(land->side / SIDE_PER_CAPE_REACH, 3, LONGEST_REACH),
                  LANDFORM_CAPE, types);

    g_auto(Patches) patches = patches_find(land, types);

    geography_add_patches(geography, &patches, LANDFORM_BAY);
    geography_add_patches(geography, &patches, LANDFORM_CAPE);
}
