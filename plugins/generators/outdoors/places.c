/* What all markers share, in a world and in open country. */
#include "places.h"

#include <string.h>

/* In king's moves. */
#define MARKER_GAP 3
#define NEARBY 2
#define LEAST_SEA 4

static void
place_clear(gpointer place)
{
    g_free(((Place *)place)->name);
}

GArray *
places_new(void)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));

    g_array_set_clear_func(places, place_clear);
    return places;
}

Place *
places_add(Land *land, GArray *places, MwPoint at, const char *tile)
{
    MwRect window = land_window(land, at, MARKER_GAP - 1);

    g_array_append_vals(places, &(Place){at, tile}, 1);
    land_at(land, at)->taken = TRUE;
    MW_FOR_CELLS (near, window)
        land_at(land, near)->crowded = TRUE;
    return place_at(places, places->len - 1);
}

gboolean
is_town_tile(const char *tile)
{
    return g_strv_contains((const char *const[]){"city", "settlement", "village", "port", NULL},
                           tile);
}

gboolean
is_served_tile(const char *tile)
{
    return is_town_tile(tile) || g_str_equal(tile, "castle");
}

gboolean
is_near_blank(const Land *land, MwPoint at, int steps)
{
    for (MwDirection side = MW_NORTH; land->guide && side <= MW_WEST; side++) {
        const Cell *cell = land_find(land, mw_point_step(at, side, steps));

        if (cell && cell->blank)
            return TRUE;
    }
    return FALSE;
}

void
keep_away(const Land *land, guint8 *too_near, MwPoint at, int gap)
{
    MwRect window = land_window(land, at, gap - 1);

    for (int y = window.y; y < window.y + window.height; y++)
        memset(too_near + land_index(land, (MwPoint){window.x, y}), TRUE, window.width);
}

void
sow_fields(Land *land, MwPoint around, int radius, int chance)
{
    MwRect window = land_window(land, around, radius);

    MW_FOR_CELLS (at, window) {
        Cell *cell = land_at(land, at);

        if (class_of(cell) == GRASS && is_open(cell) && !cell->shore &&
            mw_rng_chance(&land->rng, chance, 100))
            cell->biome = FARMLAND;
    }
}

int
find_sea_side(const Land *land, MwPoint at, guint barred)
{
    MwRect window = land_window(land, at, NEARBY);
    int pull[4] = {0};
    int count = 0;
    int best = -1;

    MW_FOR_CELLS (near, window) {
        if (!is_water(land_at(land, near)) || land_at(land, near)->blank)
            continue;
        count++;
        pull[near.x > at.x ? MW_EAST : MW_WEST] += abs(near.x - at.x);
        pull[near.y > at.y ? MW_SOUTH : MW_NORTH] += abs(near.y - at.y);
    }
    for (int side = 0; side < 4 && count >= LEAST_SEA; side++)
        if (!(barred & ARM(side)) && pull[side] > (best < 0 ? 0 : pull[best]))
            best = side;
    return best;
}
