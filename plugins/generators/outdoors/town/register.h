/* A town's buildings and districts, as its key sees them. */
#pragma once

#include <mapwright/grid.h>

typedef enum {
    DISTRICT_MARKET,
    DISTRICT_TEMPLE,
    DISTRICT_DOCKS,
    DISTRICT_CRAFTS,
    DISTRICT_POOR,
    DISTRICT_KEEP,
    DISTRICT_RICH,
    DISTRICT_SUBURB,
    DISTRICT_KINDS,
} DistrictKind;

typedef struct {
    DistrictKind kind;
    MwPoint middle;
    char *name;
} District;

typedef struct {
    const char *tile;
    /* FALSE for a well, a fountain, a market or a graveyard. */
    gboolean has_inside;
    /* Its door, or the one cell that marks an open place. */
    MwPoint door;
    MwRect box;
    /* An index among the districts, or -1. */
    int district;
    /* The name of the street at its door, or NULL. */
    const char *street;
    /* The key sets these for the places that it lists. The town frees them. */
    char *title, *keeper;
} Building;
