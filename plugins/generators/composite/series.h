/* All the maps of one job. */
#pragma once

#include "draw.h"

#define MAX_MAPS 5000

typedef struct {
    MwJob *job;
    /* The job's own map, until it has been drawn on. */
    MwMap *first;
    GHashTable *kits;
    /* The names given so far, in lower case: on some disks, case makes no difference. */
    GHashTable *names;
    /* The options for every interior; NULL if none is to be made. */
    JsonObject *indoors;
    /* The MwMap that are rooms of the game, as against aids. */
    GPtrArray *rooms;
    gint64 cells;
    /* The report's list of elements; NULL if it was not asked for. */
    JsonArray *placed;
} Series;

/* series-maps.c */

/* Returns a new empty map, which the job owns; NULL if the name is taken or there are too many. */
MwMap *series_add_map(Series *series, const char *name, GError **error);

/* series.c */

/* Completes the recipe, and lays out and draws its map, which it stores. Returns the new layout,
 * or NULL. */
Layout *series_make(Series *series, Recipe *recipe, MwMap **map, GError **error);

/* interiors.c */

/* The doors by which a map is reached, innermost first. */
typedef struct DoorChain {
    const MwLayer *door;
    const struct DoorChain *outer;
} DoorChain;

/* Returns new options for every interior, from associationsProperties; or NULL. */
JsonObject *interiors_read_options(MwJob *job, GError **error);

/* Makes the maps behind the doors of a layout, and those behind theirs. */
gboolean interiors_make(Series *series, const Layout *layout, const char *title,
                        const DoorChain *way, GError **error);

/* extras.c */
gboolean extras_add_for_map(Series *series, const Layout *layout, GError **error);
gboolean extras_add_for_job(Series *series, GError **error);
