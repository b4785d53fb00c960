/* What is looked up about one node's features, kept up to date as their records change. */
#pragma once

#include <mapwright/feature.h>

typedef struct {
    /* With its creatures. */
    gint64 count;
    gint64 room_cells;
    /* How many have `points`, and how often one of those has come or gone. */
    gint64 lines, line_changes;
    /* How many doors, and how many traps that have been found, are on each cell. */
    MwGrid *doors, *found_traps;
    /* The ids of the markers that are its creatures: as a set, and by the ids of their features. */
    GHashTable *markers, *markers_by_feature;
    /* Private. */
    GHashTable *buckets, *large;
    GTree *room_numbers;
} MwFeatureIndex;

MwFeatureIndex *mw_feature_index_new(void);
void mw_feature_index_free(MwFeatureIndex *index);

/* With a `change` of 1 each adds its subject, and with -1 takes it out. It must live in between. */
void mw_feature_index_count(MwFeatureIndex *index, JsonObject *feature, int change);
void mw_feature_index_count_creature(MwFeatureIndex *index, const char *marker, const char *id,
                                     int change);

/* Returns a new array, sorted by id, with a reference to each feature whose bounds meet `area`. */
GPtrArray *mw_feature_index_find(const MwFeatureIndex *index, MwRect area);

/* Returns one more than the highest number of a room. */
gint64 mw_feature_index_next_room(const MwFeatureIndex *index);
