/* The plan of a town. */
#pragma once

#include "building-kinds.h"

/* The shorter side from which a town has more to it. */
#define MEDIUM_TOWN 14
#define LARGE_TOWN 22
#define HUGE_TOWN 32

typedef struct {
    Land *land;
    Roads *roads;
    int shorter_side;
    MwPoint crossroads;
    int plaza_radius;
    /* Where the main buildings stand. The wall's ring is one cell farther out. */
    MwRect core;
    /* The side that the sea lies on, or -1. */
    int sea;
    /* The sides that streets leave by. */
    guint ways;
} Town;

static inline MwRect
town_ring(const Town *town)
{
    return mw_rect_grow(town->core, 1);
}

/* town-water.c */
void town_lay_sea(Town *town);
void town_lay_river(Town *town);
void town_build_docks(Town *town);

/* town-wall.c */
void town_raise_wall(Town *town);

/* town-streets.c */
void town_lay_streets(Town *town);

/* town-buildings.c */

/* Fails if a count that was asked for finds no room. */
gboolean town_place_buildings(Town *town, GError **error);

gboolean town_generate(MwJob *job, MwMap *map, GError **error);

extern const MwPlugin town_archetype;
