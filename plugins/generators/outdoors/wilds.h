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

/* Returns the count that an option gives, or else `usual`. */
int wilds_count(const Land *land, const char *option, int usual);

/* places.c */

/* Marks a cell as taken and those around it as crowded, and appends the place. */
void wilds_add_place(Land *land, GArray *places, MwPoint at, const char *tile);

/* Returns whether a marker of that kind may stand on a cell, if need be `leniently`. */
typedef gboolean (*SiteFunc)(const Land *land, const char *kind, MwPoint at, gboolean leniently,
                             gconstpointer user);

/* Adds those that the option `places` asks for and that are on roads, or else the others. Each goes
 * on the first cell of `order` (indices) that suits it. */
void wilds_add_asked(Land *land, GArray *places, gboolean on_roads, const GArray *order,
                     SiteFunc suits, gconstpointer user);

/* Fails if any found no room. */
gboolean wilds_check_asked(const Land *land, const GArray *places, GError **error);

/* landmarks.c */
void wilds_add_asked_landmarks(Land *land, GArray *places);
void wilds_hide_dungeons(Land *land, GArray *places);
void wilds_scatter_landmarks(Land *land, GArray *places);

/* sites.c: draws the markers, and says what each opens into. */
void wilds_open_sites(Land *land, const GArray *places);
