/* A world's realms: who holds which land, and what they have built on it. */
#pragma once

#include "../places.h"

typedef struct {
    /* Where it grew from, which is its capital if anything can be built there. */
    MwPoint seat;
    /* Its cells with the water along its shores; and how many are land, in all and by biome. */
    MwRect box;
    guint cells, by_biome[BIOMES], shore_cells;
    /* Whether it has a land mass to itself, off the continent. */
    gboolean island;
    /* Of guint: the realms that it meets on land. */
    GArray *neighbours;
    const char *culture;
    char *name, *text;
} Realm;

typedef struct {
    Land *land;
    Geography geography;
    Areas masses;
    Roads roads;
    /* The areas that roads can join. */
    Areas reaches;
    /* The indices of the land cells, from the best for a town to the worst. */
    GArray *order;
    /* For each cell: whether a town may stand there, and whether it would be a port. */
    guint8 *room;
    /* For each cell, its realm from 1, or 0 on open water; and the nearest realm. */
    guint *owners, *nearest;
    /* Of Realm; the first stands for none. */
    GArray *realms;
    /* Of Place. */
    GArray *places;
} World;

enum {
    NO_ROOM,
    ROOM_INLAND,
    /* Water lies beside it, but it is no harbour. */
    ROOM_ON_SHORE,
    ROOM_FOR_PORT,
};

static inline Realm *
realm_at(const World *world, guint number)
{
    return &g_array_index(world->realms, Realm, number);
}

static inline guint
owner_at(const World *world, MwPoint at)
{
    return world->owners[land_index(world->land, at)];
}

/* towns.c */

/* Sets `room` and `order`. */
void world_rate_land(World *world);

/* Places each realm's capital, towns and ports, and perhaps a castle and a ruin. */
void world_found_towns(World *world);
void world_leave_ruins(World *world);

/* territories.c: chooses the seats, and gives each cell to one of them. */
void world_grow_realms(World *world);

/* network.c */
void world_build_roads(World *world);

/* cultures.c: gives each realm a culture, and names it, its places and the landforms. */
void world_name_all(World *world);

/* story.c: writes each realm's label and the map's story. */
void world_tell_story(World *world);

/* regions.c: makes each realm a site, which shows its land, roads, places and names. */
void world_open_regions(World *world);
