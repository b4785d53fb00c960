/* What is inside an MwWangSet. */
#pragma once

#include <mapwright/wang.h>

/* A combination of colours, and the tiles that have it. */
typedef struct {
    MwWangId id;
    guint first, count;
} WangPattern;

typedef struct MwWangIndex {
    /* Grouped by pattern. `sums` adds up the probabilities within each group. */
    MwWangTile *tiles;
    double *sums;
    /* Sorted by their lowest and highest colour; `pairs` says where each such pair begins. */
    WangPattern *patterns;
    guint pattern_count;
    guint *pairs;
    /* A hash table with linear probing, of indexes into `patterns` plus one. */
    guint *buckets;
    guint bucket_bits;
    /* The MwTerrainTile of each tile id. */
    GHashTable *by_tile;
    /* By pair: the number of transitions, and the colour that follows the first on the way. */
    gint16 *distances;
    guint8 *steps;
} WangIndex;

static inline guint
wang_pair(const MwWangSet *set, int a, int b)
{
    return (guint)(a * (set->color_count + 1) + b);
}

static inline MwWangId
wang_slot_mask(int slot)
{
    return (MwWangId)0xff << 8 * slot;
}

static inline MwWangId
wang_id_with(MwWangId id, int slot, int color)
{
    return (id & ~wang_slot_mask(slot)) | (MwWangId)color << 8 * slot;
}

/* Tiled takes hexes as the diamonds of a staggered map. */
static inline MwProjection
wang_projection(MwProjection projection)
{
    if (projection.kind == MW_PROJECTION_HEX)
        projection.kind = MW_PROJECTION_STAGGERED;
    return projection;
}

/* Visits the slots that are in a mask of corners, edges or both. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WANG_FOR_SLOTS(slot, slots)                                                                \
    for (int slot = !((slots)&MW_WANG_EDGES); slot < MW_WANG_SLOTS;                                \
         slot += (slots) == G_MAXUINT64 ? 1 : 2)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Returns the bucket that holds `id`, or the empty one where it belongs. */
static inline guint *
wang_bucket(const WangIndex *index, MwWangId id)
{
    guint at = (guint)((id ^ id >> 29) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >>
                       (64 - index->bucket_bits));

    while (index->buckets[at] && index->patterns[index->buckets[at] - 1].id != id)
        at = (at + 1) & ((1U << index->bucket_bits) - 1);
    return &index->buckets[at];
}

/* Fills in the set's colours, its base and the distances, once it has its patterns. */
void mw_wang_survey_colors(MwWangSet *set);

/* Returns a solid colour that `color` can be joined to, the base if possible; or -1. */
int mw_wang_ground_of(const MwWangSet *set, int color);

/* Returns whether `color` may reach out of its own cells into those of `other`, in a set with
 * edges. In a blob set only the ground does. */
gboolean mw_wang_spreads_into(const MwWangSet *set, int color, int other);
