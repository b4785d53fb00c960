/* A spatial hash: a feature is in each square bucket that its bounds meet. */
#include "feature-index.h"

#include <mapwright/json.h>

#include <string.h>

#define BUCKET_SHIFT 4
/* A feature that would be in more is kept apart, and looked at in every search. */
#define MAX_BUCKETS 64

static guint
hash_bucket(gconstpointer key)
{
    const MwPoint *at = key;

    return (guint)at->x * 65599U + (guint)at->y;
}

static gboolean
is_same_bucket(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(MwPoint)) == 0;
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

MwFeatureIndex *
mw_feature_index_new(void)
{
    MwFeatureIndex *index = g_new0(MwFeatureIndex, 1);

    index->doors = mw_grid_new();
    index->found_traps = mw_grid_new();
    index->markers = g_hash_table_new(g_str_hash, g_str_equal);
    index->markers_by_feature = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    index->buckets = g_hash_table_new_full(hash_bucket, is_same_bucket, g_free,
                                           (GDestroyNotify)g_hash_table_unref);
    index->large = g_hash_table_new(NULL, NULL);
    index->room_numbers = g_tree_new(compare_numbers);
    return index;
}

void
mw_feature_index_free(MwFeatureIndex *index)
{
    mw_grid_free(index->doors);
    mw_grid_free(index->found_traps);
    g_hash_table_unref(index->markers);
    g_hash_table_unref(index->markers_by_feature);
    g_hash_table_unref(index->buckets);
    g_hash_table_unref(index->large);
    g_tree_unref(index->room_numbers);
    g_free(index);
}

static MwRect
buckets_of(MwRect area)
{
    MwPoint first = {area.x >> BUCKET_SHIFT, area.y >> BUCKET_SHIFT};

    return (MwRect){first.x, first.y, ((area.x + area.width - 1) >> BUCKET_SHIFT) - first.x + 1,
                    ((area.y + area.height - 1) >> BUCKET_SHIFT) - first.y + 1};
}

static void
set_member(GHashTable *set, gconstpointer member, int change)
{
    if (change > 0)
        g_hash_table_add(set, (gpointer)member);
    else
        g_hash_table_remove(set, member);
}

static void
count_in_buckets(MwFeatureIndex *index, JsonObject *feature, MwRect buckets, int change)
{
    if ((gint64)buckets.width * buckets.height > MAX_BUCKETS) {
        set_member(index->large, feature, change);
        return;
    }
    MW_FOR_CELLS (at, buckets) {
        GHashTable *bucket = g_hash_table_lookup(index->buckets, &at);

        if (!bucket) {
            bucket = g_hash_table_new(NULL, NULL);
            g_hash_table_insert(index->buckets, g_memdup2(&at, sizeof at), bucket);
        }
        set_member(bucket, feature, change);
        if (g_hash_table_size(bucket) == 0)
            g_hash_table_remove(index->buckets, &at);
    }
}

static void
count_room_number(MwFeatureIndex *index, JsonObject *room, int change)
{
    gpointer number = GINT_TO_POINTER(mw_json_peek_int(room, "number", 0));
    int rooms = GPOINTER_TO_INT(g_tree_lookup(index->room_numbers, number)) + change;

    if (rooms)
        g_tree_insert(index->room_numbers, number, GINT_TO_POINTER(rooms));
    else
        g_tree_remove(index->room_numbers, number);
}

void
mw_feature_index_count(MwFeatureIndex *index, JsonObject *feature, int change)
{
    g_autoptr(GArray) rects = mw_feature_rects(feature);
    MwRect bounds = mw_feature_bounds(feature);
    MwFeatureKind kind = mw_feature_kind(feature);
    MwPoint at;

    index->count += change;
    if (mw_json_member(feature, "points")) {
        index->lines += change;
        index->line_changes++;
    }
    for (guint i = 0; i < rects->len; i++) {
        MwRect rect = g_array_index(rects, MwRect, i);

        /* Any rect past the limit is as bad as another, and the sum must not overflow. */
        index->room_cells += change * MIN((gint64)rect.width * rect.height, MW_MAX_ROOM_CELLS + 1);
    }
    if (bounds.width)
        count_in_buckets(index, feature, buckets_of(bounds), change);
    if (kind == MW_FEATURE_ROOM)
        count_room_number(index, feature, change);

    MwGrid *counts = kind == MW_FEATURE_DOOR ? index->doors
                     : kind == MW_FEATURE_TRAP && mw_json_peek_bool(feature, "found", FALSE)
                         ? index->found_traps
                         : NULL;

    if (counts && mw_feature_cell(feature, &at))
        mw_grid_set(counts, at.x, at.y, mw_grid_get(counts, at.x, at.y) + change);
}

void
mw_feature_index_count_creature(MwFeatureIndex *index, const char *marker, const char *id,
                                int change)
{
    const char *holder = g_hash_table_lookup(index->markers_by_feature, id);

    index->count += change;
    set_member(index->markers, marker, change);
    if (change > 0 && !holder)
        g_hash_table_insert(index->markers_by_feature, g_strdup(id), (gpointer)marker);
    else if (change < 0 && holder == marker)
        g_hash_table_remove(index->markers_by_feature, id);
}

typedef struct {
    MwRect area;
    GHashTable *found;
} AreaSearch;

static void
search_bucket(gpointer at G_GNUC_UNUSED, gpointer bucket, gpointer user)
{
    const AreaSearch *search = user;
    GHashTableIter it;
    gpointer feature;

    g_hash_table_iter_init(&it, bucket);
    while (g_hash_table_iter_next(&it, &feature, NULL))
        if (mw_rect_intersect(mw_feature_bounds(feature), search->area).width > 0)
            g_hash_table_add(search->found, feature);
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
    return strcmp(mw_feature_id((JsonObject *)a), mw_feature_id((JsonObject *)b));
}

GPtrArray *
mw_feature_index_find(const MwFeatureIndex *index, MwRect area)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    AreaSearch search = {area, found};
    MwRect buckets = buckets_of(area);

    search_bucket(NULL, index->large, &search);
    if ((gint64)buckets.width * buckets.height > g_hash_table_size(index->buckets)) {
        g_hash_table_foreach(index->buckets, search_bucket, &search);
    } else {
        MW_FOR_CELLS (at, buckets)
            if (g_hash_table_contains(index->buckets, &at))
                search_bucket(NULL, g_hash_table_lookup(index->buckets, &at), &search);
    }

    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(found), compare_ids);
    GPtrArray *features = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);

    for (GList *each = sorted; each; each = each->next)
        g_ptr_array_add(features, json_object_ref(each->data));
    return features;
}

gint64
mw_feature_index_next_room(const MwFeatureIndex *index)
{
    GTreeNode *last = g_tree_node_last(index->room_numbers);

    return 1 + (last ? GPOINTER_TO_INT(g_tree_node_key(last)) : 0);
}
