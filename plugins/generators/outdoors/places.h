/* The markers of a world or of open country. */
#pragma once

#include "geography/geography.h"

typedef struct {
    MwPoint at;
    /* Its marker. */
    const char *tile;
    gboolean capital;
    /* NULL until it is named. */
    char *name;
    /* What the parent map says of it, which the job owns; or NULL. */
    JsonObject *source;
    /* The name of its realm, and the setting of the dungeon under it; or NULL. */
    const char *realm, *setting;
} Place;

/* places.c */

/* Returns a new array of Place. */
GArray *places_new(void);

static inline Place *
place_at(const GArray *places, guint index)
{
    return &g_array_index(places, Place, index);
}

/* Marks a cell as taken and those around it as crowded, and appends the place and returns it. */
Place *places_add(Land *land, GArray *places, MwPoint at, const char *tile);

/* Return whether a marker is where people live, and whether roads lead to it. */
gboolean is_town_tile(const char *tile);
gboolean is_served_tile(const char *tile);

/* Returns whether a blank lies that many cells from `at`, in line with it. */
gboolean is_near_blank(const Land *land, MwPoint at, int steps);

/* Sets the cells of `too_near` that lie fewer than `gap` king's moves from a cell. */
void keep_away(const Land *land, guint8 *too_near, MwPoint at, int gap);

/* Turns grass within `radius` king's moves into farmland, `chance` times in 100. */
void sow_fields(Land *land, MwPoint around, int radius, int chance);

/* Returns the side on which a settlement has the sea, other than those in `barred`; or -1. */
int find_sea_side(const Land *land, MwPoint at, guint barred);

/* gazetteer.c */

/* Adds a `place` feature for each, with a line of text. They must have their names. */
void gazetteer_write(const Geography *geography, const GArray *places);

/* Sets the option `nearby` of the town at `index` to the places round it. */
void gazetteer_list_nearby(const Land *land, const GArray *places, guint index,
                           JsonObject *options);
