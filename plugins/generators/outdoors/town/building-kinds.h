/* The kinds of building in a town, and how many of each are asked for. */
#pragma once

#include "../land.h"

typedef struct {
    const char *tile;
    /* Of its inside; NULL for open ground. */
    const char *environ;
    int width, height;
} Building;

/* The core, in the order that it takes the best blocks; the civic set; the extras; the rest. */
enum {
    CORE = 0,
    WELL = 5,
    FOUNTAIN,
    MARKET,
    TOWN_HALL,
    EXTRAS,
    HOUSE = EXTRAS + 9,
    COTTAGE,
    FARM,
    WATERMILL,
    WINDMILL,
    GRAVEYARD,
    KINDS,
};

extern const Building buildings[KINDS];

#define ANY_NUMBER (-1)

/* Stores, by kind, the count that the options ask for, or ANY_NUMBER. With the option `houses`,
 * HOUSE stands for cottages too. */
gboolean town_read_counts(MwJob *job, int counts[KINDS], GError **error);

/* Returns the side of a town that has room for what the options ask for. */
int town_usual_side(MwJob *job);
