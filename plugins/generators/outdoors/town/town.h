/* The stages that lay out a town, by file. */
#pragma once

#include "plan.h"

/* programme.c */

/* Returns the side of a town that has room for what the options ask for. */
int town_usual_side(MwJob *job);
gboolean town_read_programme(Land *land, Programme *programme, GError **error);

/* water.c */

/* Lays the sea and the river, and puts the town's middle where they leave room for it. */
void town_lay_water(Town *town);

/* Returns the point that is `inward` of the sea's shore, `along` its side. */
Vec town_shore_point(const Town *town, double along, double inward);

/* Returns how far a point is past the river's line, seen from the town's middle. */
double town_beyond_river(const Town *town, Vec at);

static inline gboolean
town_is_across_river(const Town *town, Vec at)
{
    return town_beyond_river(town, at) > 0;
}

/* outline.c */

/* Chooses the town's form and its radius. */
void town_choose_form(Town *town);

/* Draws the outline round as much dry land as the buildings need, and measures remoteness. */
void town_draw_outline(Town *town);

/* Returns the point in a direction from the middle, `share` of the way to the outline. */
Vec town_point_toward(const Town *town, Vec direction, double share);

/* detours.c */

/* Returns whether a step may enter or leave the river: only straight across it. */
gboolean town_crosses_river(const Town *town, MwDirection heading);

typedef enum {
    /* Crosses the river on a bridge, and goes round whatever else is in its way. */
    DETOUR_ROAD,
    /* Crosses the river, and is left as it is elsewhere. */
    DETOUR_BRIDGES,
    /* Crosses the river and the streets at right angles. */
    DETOUR_WALL,
} Detour;

/* Reroutes the stretches of a path that meet an obstacle. Returns FALSE if one had to stay. */
gboolean town_make_detours(Town *town, GArray *path, Detour detour);

/* frontage.c */

/* Add a line for houses to front: one of Vec as it is, or one of cells smoothed. */
void town_add_line(Town *town, StreetRank rank, const GArray *line);
void town_add_street(Town *town, StreetRank rank, const GArray *path);

/* Moves the discs of the streets laid so far to where the picture draws them. */
void town_relax_streets(Town *town);

/* Returns the place `along` a street, on its right (1) or its left (-1). */
Frontage town_frontage(const Town *town, int street, double along, int hand);
double street_length(const Street *street);

/* network.c */

/* Makes a street of a path as it is. */
void town_lay_street(Town *town, StreetRank rank, const GArray *path);

/* Lays a street along a line, as far as the first street that it meets. Returns whether it could.
 */
gboolean town_lay_to_network(Town *town, StreetRank rank, const GArray *line);

/* Lays the pieces into which streets and obstacles cut a line, where `joins` of a piece's two ends
 * meet a street. Returns how many it laid. */
int town_lay_pieces(Town *town, StreetRank rank, const GArray *line, int joins, gboolean bridges);

/* Returns the nearest point of a street on the same side of the wall, and if possible of the river;
 * or else the town's middle. */
Vec town_nearest_street(const Town *town, Vec from);

/* Lays a track to the nearest street from a cell, which it leaves by a side. */
gboolean town_lay_track(Town *town, MwPoint from, MwDirection heading);

/* dead-ends.c */
void town_prune_streets(Town *town);

/* streets.c */

void town_open_square(Town *town, Vec middle, double radius);

/* Lays the main square or the green, and the streets to it. Returns FALSE if one finds no way. */
gboolean town_lay_main_streets(Town *town);
void town_lay_ring_streets(Town *town);

/* lanes.c */
void town_lay_lanes(Town *town);

/* wall.c */

/* Returns FALSE if it cannot be closed. */
gboolean town_raise_wall(Town *town);

/* harbour.c */
void town_build_harbour(Town *town);

/* districts.c */

void town_choose_districts(Town *town);

/* Return an index among the districts, or -1. */
int town_district_at(const Town *town, Vec at);
int town_find_district(const Town *town, DistrictKind kind);

/* Returns a DistrictKind, or STYLE_VILLAGE. */
int town_style_of(const Town *town, int district);

/* lots.c */

void town_prepare_lots(Town *town);

/* Finds cells and a pose for a lot's shape at its frontage. It may overlap itself as it stands. */
gboolean town_fit_lot(const Town *town, Lot *lot);

/* Likewise for a lot that has its `facing` and `degrees`, with its box at a corner and no street
 * yet. It may stand on cells of which only `allowed` flags are true. */
gboolean town_fit_lot_alone(const Town *town, Lot *lot, MwPoint corner, guint allowed);

/* Adds a lot that fits, or puts it in the place of the one with its number. */
Lot *town_put_lot(Town *town, const Lot *lot);
void town_remove_lot(Town *town, Lot *lot);

/* Shifts the pose of a building, if a street has since come too near it. */
void town_nudge_lot(Town *town, const Lot *lot);

/* Sets flags on the cells whose middles are within `margin` of the lot as it is posed. */
void town_flag_around(Town *town, const Lot *lot, double margin, guint flags);

/* landmarks.c */

/* The temple, the town hall and the graveyard, which the lanes then go round. */
void town_place_chief_landmarks(Town *town);

/* The other kinds that have shapes of their own, and what stands on the squares. */
void town_place_landmarks(Town *town);

/* detached.c */

/* Returns FALSE if it finds no room. */
gboolean town_place_castle(Town *town);
void town_place_farms_and_mills(Town *town);

/* houses.c */

/* Lines the streets with as many buildings as are still wanted, or as fit. */
void town_build_rows(Town *town);

/* Extends them backward, where there is room. */
void town_grow_houses(Town *town);

/* trades.c */

/* Gives each building of the rows its kind. */
void town_assign_kinds(Town *town);

/* fields.c */
void town_lay_fields(Town *town);

/* grounds.c */

/* Before the fields: yards, paving and graves. */
void town_lay_yards(Town *town);

/* After them: trees, carts and stalls, and the courts that houses close in. */
void town_finish_grounds(Town *town);

/* tiles.c */
void town_draw(Town *town, const char *culture);

/* labels.c and sites.c */

void town_write_labels(Town *town);

/* Has the key written, and adds the sites and the report. */
void town_open_sites(Town *town);

/* town.c */
gboolean town_generate(MwJob *job, MwMap *map, GError **error);

extern const MwPlugin town_archetype;
