/* Boxes in a spatial hash, so that a test looks only at those nearby. */
#include "labels.h"

typedef struct {
    MwRectF box;
    /* The number of the next entry of its bucket, from 1; or 0. */
    guint next;
} Entry;

struct Obstacles {
    MwRectF bounds;
    double bucket_side;
    /* For each bucket, the number of its first entry. */
    MwGrid *first;
    GArray *entries;
};

Obstacles *
mw_obstacles_new(MwRectF bounds, double bucket_side)
{
    Obstacles obstacles = {bounds, bucket_side, mw_grid_new(),
                           g_array_new(FALSE, FALSE, sizeof(Entry))};

    return g_memdup2(&obstacles, sizeof obstacles);
}

void
mw_obstacles_free(Obstacles *obstacles)
{
    mw_grid_free(obstacles->first);
    g_array_unref(obstacles->entries);
    g_free(obstacles);
}

static MwPoint
bucket_at(const Obstacles *obstacles, double x, double y)
{
    MwRectF all = obstacles->bounds;

    return (MwPoint){(int)(CLAMP(x - all.x, 0, all.width) / obstacles->bucket_side),
                     (int)(CLAMP(y - all.y, 0, all.height) / obstacles->bucket_side)};
}

static MwRect
buckets_under(const Obstacles *obstacles, MwRectF box)
{
    MwPoint from = bucket_at(obstacles, box.x, box.y);
    MwPoint to = bucket_at(obstacles, box.x + box.width, box.y + box.height);

    return (MwRect){from.x, from.y, to.x - from.x + 1, to.y - from.y + 1};
}

void
mw_obstacles_add(Obstacles *obstacles, MwRectF box)
{
    MwRect buckets = buckets_under(obstacles, box);

    MW_FOR_CELLS (at, buckets) {
        Entry entry = {box, mw_grid_get(obstacles->first, at.x, at.y)};

        g_array_append_val(obstacles->entries, entry);
        mw_grid_set(obstacles->first, at.x, at.y, obstacles->entries->len);
    }
}

static gboolean
overlap(MwRectF a, MwRectF b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

gboolean
mw_obstacles_meet(const Obstacles *obstacles, MwRectF box, const MwRectF *except)
{
    if (!obstacles->entries->len)
        return FALSE;

    MwRect buckets = buckets_under(obstacles, box);

    MW_FOR_CELLS (at, buckets) {
        for (guint number = mw_grid_get(obstacles->first, at.x, at.y); number;) {
            const Entry *entry = &g_array_index(obstacles->entries, Entry, number - 1);

            if (overlap(entry->box, box) &&
                !(except && box_holds(box_grown(*except, 0.5), entry->box)))
                return TRUE;
            number = entry->next;
        }
    }
    return FALSE;
}
