/* What people have built in open country. */
#pragma once

#include "land.h"

typedef struct {
    MwPoint at;
    /* Its marker. */
    const char *tile;
} Place;

/* settle.c: places the settlements and then the keep, all where one road network can reach them,
 * and lays that. Returns a new array of Place, and sets the map's start if a road leaves it. */
GArray *wilds_settle(Land *land, gboolean *has_exit);

/* Returns the side on which a settlement has the sea, other than those in `barred`; or -1. */
int wilds_sea_side(const Land *land, MwPoint at, guint barred);

/* Marks a cell as taken and those around it as crowded, and appends the place. */
void wilds_add_place(Land *land, GArray *places, MwPoint at, const char *tile);

/* Returns the count that an option gives, or else `usual`. */
int wilds_count(const Land *land, const char *option, int usual);

/* landmarks.c */
void wilds_hide_dungeons(Land *land, GArray *places);
void wilds_scatter_landmarks(Land *land, GArray *places);

/* sites.c: draws the markers, and says what each opens into. */
void wilds_open_sites(Land *land, const GArray *places);
