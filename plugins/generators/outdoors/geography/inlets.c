/* A bay is sea with land close by in nearly every direction, and a cape is the reverse. */
#include "geography.h"

#define RAYS 8
#define FAR 255
#define SIDE_PER_BAY_REACH 11
#define SIDE_PER_CAPE_REACH 24

enum {
    UNKNOWN,
    SEA,
    DRY,
    MEDIUMS
};

static const MwPoint rays[RAYS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                   {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};

/* Sets the ray's bit in `closed` for each cell from which it meets the other medium within reach.
 * Each cell learns its distance from the next one along the ray, which is visited before it. */
static void
cast(const Land *land, const guint8 *mediums, int ray, const int *reaches, guint8 *steps,
     guint8 *closed)
{
    MwPoint way = rays[ray];
    int width = land->bounds.width;
    int height = land->bounds.height;
    gssize ahead = (gssize)way.y * width + way.x;
    int length = way.x && way.y ? 3 : 2;

    for (int row = 0; row < height; row++) {
        int y = way.y > 0 ? height - 1 - row : row;

        for (int column = 0; column < width; column++) {
            gssize i = (gssize)y * width + (way.x > 0 ? width - 1 - column : column);
            int distance = FAR;

            if ((row || !way.y) && (column || !way.x) && mediums[i + ahead])
                distance = length + (mediums[i + ahead] == mediums[i] ? steps[i + ahead] : 0);
            steps[i] = MIN(distance, FAR);
            closed[i] |= (distance <= reaches[mediums[i]]) << ray;
        }
    }
}

/* Whether the open rays all lie within a fan of `fan` neighbouring ones. */
static gboolean
is_enclosed(guint closed, int fan)
{
    guint open = ~closed & 0xFF;
    guint twice = open | open << RAYS;

    for (int first = 0; first < RAYS; first++)
        if ((twice >> first & 0xFF) < 1U << fan)
            return TRUE;
    return FALSE;
}

void
geography_add_bays_and_capes(Geography *geography, const Patches *water)
{
    const Land *land = geography->land;
    gsize area = land_area(land);
    g_autofree guint8 *mediums = g_malloc(area);
    g_autofree guint8 *steps = g_malloc(area);
    g_autofree guint8 *types = g_malloc0(area);
    /* In half cells. */
    int reaches[MEDIUMS] = {0, 2 * CLAMP(land->side / SIDE_PER_BAY_REACH, 4, 100),
                            2 * CLAMP(land->side / SIDE_PER_CAPE_REACH, 3, 100)};
    guint8 by_rays[MEDIUMS][1 << RAYS] = {{0}};

    for (guint closed = 0; closed < 1 << RAYS; closed++) {
        by_rays[SEA][closed] = is_enclosed(closed, 2) ? LANDFORM_BAY : LANDFORM_NONE;
        by_rays[DRY][closed] = is_enclosed(closed, 2) ? LANDFORM_CAPE : LANDFORM_NONE;
    }
    for (gsize i = 0; i < area; i++)
        mediums[i] = land->cells[i].blank                       ? UNKNOWN
                     : patch_at(water, i)->type == LANDFORM_SEA ? SEA
                                                                : DRY;
    for (int ray = 0; ray < RAYS; ray++)
        cast(land, mediums, ray, reaches, steps, types);

    g_auto(Areas) masses = land_masses(land);
    /* A small island is enclosed too. */
    guint least_mass = 8 * land->side;

    for (gsize i = 0; i < area; i++) {
        types[i] = by_rays[mediums[i]][types[i]];
        if (types[i] == LANDFORM_CAPE &&
            g_array_index(masses.sizes, guint, masses.labels[i]) < least_mass)
            types[i] = LANDFORM_NONE;
    }

    g_auto(Patches) patches = patches_find(land, types);

    geography_add_patches(geography, &patches, LANDFORM_BAY);
    geography_add_patches(geography, &patches, LANDFORM_CAPE);
}
