/* Keeps new ways from going round locks and into secret rooms. Locked and secret doors divide each
 * walkable area into regions. One is its front, where it is meant to be entered. */
#include "repair.h"

typedef struct {
    Standing standing;
    /* Of Doorway. */
    GArray *doorways;
    /* The region's own cell, if it is a door. */
    JsonObject *door;
    guint cells, corridor_cells, locks, own_keys;
    /* The second is for a door whose key lies in its own area, and which so leads on and not in. */
    gboolean has_treasure, follows_key;
    /* Of the region that stands for an area: its front, and whether the party starts in it. */
    guint front;
    gboolean has_entrance;
} Region;

typedef struct {
    guint to;
    JsonObject *door;
} Doorway;

struct Access {
    MwProjection projection;
    MwGrid *labels;
    guint count, entrance;
    Region *regions;
    /* For mw_find_root(): regions that are one area, and those that new ways have made one region.
     */
    guint *areas, *merged;
};

guint
access_region(const Access *access, MwPoint at)
{
    return access ? mw_grid_get(access->labels, at.x, at.y) : 0;
}

Standing
access_standing(const Access *access, MwPoint at)
{
    return access_region(access, at) ? access->regions[access_region(access, at)].standing
                                     : IN_FRONT;
}

/* Returns the region where a door's key lies, or 0. */
static guint
find_key(const Access *access, const MwMap *map, JsonObject *door)
{
    JsonObject *key = mw_map_find_feature(map, mw_json_peek_string(door, "key"));
    MwPoint at;

    return key && mw_feature_cell(key, &at) ? access_region(access, at) : 0;
}

static void
survey_cell(Access *access, const Repair *repair, const MwZoning *zoning, MwPoint at)
{
    guint own = access_region(access, at);
    Region *region = &access->regions[own];

    region->cells++;
    region->corridor_cells +=
        mw_zoning_zone(zoning, mw_grid_get(zoning->ids, at.x, at.y))->kind != MW_ZONE_ROOM;
    if (is_guard(mw_walk_door(repair->walk, at)))
        region->door = mw_walk_door(repair->walk, at);
    MW_FOR_SIDES (side, &repair->projection) {
        MwPoint next = mw_projection_neighbour(&repair->projection, at, side);
        Doorway way = {access_region(access, next), mw_walk_barrier(repair->walk, at, side)};

        if (!way.to || way.to == own || mw_feature_stops_walking(way.door))
            continue;
        if (!is_guard(way.door))
            way.door = mw_walk_door(repair->walk, region->door ? at : next);
        g_array_append_val(region->doorways, way);
        region->locks++;
        region->own_keys += find_key(access, repair->map, way.door) == own;
        access->areas[mw_find_root(access->areas, own)] = mw_find_root(access->areas, way.to);
    }
}

/* How surely a region is the front of an area: the entrance; a door that now leads nowhere; where
 * the keys to its locks lie; where no treasure is; a corridor; or else the largest. */
static guint64
rate_front(const Access *access, guint label)
{
    const Region *region = &access->regions[label];
    guint64 rating = label == access->entrance;

    rating = 2 * rating + (region->door && region->doorways->len <= 1 && !region->follows_key);
    rating = 2 * rating + !region->door;
    rating = 2 * rating + (region->own_keys && region->own_keys == region->locks);
    rating = 2 * rating + !region->has_treasure;
    rating = 2 * rating + (region->corridor_cells > 0);
    return rating << 32 | region->cells;
}

/* Regions stay sealed behind a secret door, and behind a lock whose key is cut off. */
static void
spread_from_front(Access *access, const MwMap *map, guint front)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(guint));

    access->regions[front].standing = IN_FRONT;
    g_array_append_val(queue, front);
    for (guint i = 0; i < queue->len; i++) {
        guint label = g_array_index(queue, guint, i);
        const Region *region = &access->regions[label];

        for (guint j = 0; j < region->doorways->len; j++) {
            Doorway way = g_array_index(region->doorways, Doorway, j);
            guint key = find_key(access, map, way.door);
            gboolean is_way_in = region->door && label == access->entrance;

            if (access->regions[way.to].standing != SEALED ||
                (!is_way_in &&
                 (mw_feature_is_secret(way.door) ||
                  (key && mw_find_root(access->areas, key) != mw_find_root(access->areas, label)))))
                continue;
            access->regions[way.to].standing = is_way_in ? IN_FRONT : BEHIND_LOCK;
            g_array_append_val(queue, way.to);
        }
    }
}

static void
choose_fronts(Access *access, const MwMap *map)
{
    MwPoint at;

    for (guint i = 0; i < map->features->len; i++)
        if (mw_feature_kind(map->features->pdata[i]) == MW_FEATURE_TREASURE &&
            mw_feature_cell(map->features->pdata[i], &at))
            access->regions[access_region(access, at)].has_treasure = TRUE;
    for (guint label = 1; label <= access->count; label++) {
        Region *area = &access->regions[mw_find_root(access->areas, label)];
        guint key = find_key(access, map, access->regions[label].door);

        access->regions[label].follows_key =
            key && area == &access->regions[mw_find_root(access->areas, key)];
        area->has_entrance |= label == access->entrance;
        if (!area->front || rate_front(access, label) > rate_front(access, area->front))
            area->front = label;
    }
    for (guint label = 1; label <= access->count; label++)
        if (access->regions[label].front)
            spread_from_front(access, map, access->regions[label].front);
}

static Access *
access_new(const Repair *repair)
{
    Access *access = g_new0(Access, 1);
    g_autoptr(MwZoning) zoning = mw_zoning_new(repair->walk);

    access->projection = repair->projection;
    access->labels = mw_walk_regions(repair->walk, divides_regions, &access->count);
    access->entrance = zoning->has_entrance ? access_region(access, zoning->entrance) : 0;
    access->regions = g_new(Region, access->count + 1);
    access->areas = g_new(guint, access->count + 1);
    access->merged = g_new(guint, access->count + 1);
    for (guint i = 0; i <= access->count; i++) {
        access->regions[i] = (Region){SEALED, g_array_new(FALSE, FALSE, sizeof(Doorway))};
        access->areas[i] = access->merged[i] = i;
    }

    g_auto(MwGridIter) it = mw_grid_iter(access->labels);

    while (mw_grid_next(&it))
        survey_cell(access, repair, zoning, (MwPoint){it.x, it.y});
    choose_fronts(access, repair->map);
    return access;
}

void
access_free(Access *access)
{
    for (guint i = 0; i <= access->count; i++)
        g_array_unref(access->regions[i].doorways);
    mw_grid_free(access->labels);
    g_free(access->regions);
    g_free(access->areas);
    g_free(access->merged);
    g_free(access);
}

gboolean
access_survey(Repair *repair, GError **error)
{
    const GPtrArray *features = repair->map->features;
    gboolean guarded = FALSE;

    if ((!features->len && !repair->has_fences) ||
        (repair->walk && repair->surveyed_at == repair->writes))
        return TRUE;
    g_clear_pointer(&repair->access, access_free);
    g_clear_pointer(&repair->walk, mw_walk_map_free);
    repair->walk = mw_walk_map_new(repair->map, error);
    repair->surveyed_at = repair->writes;
    for (guint i = 0; i < features->len; i++)
        guarded |= is_guard(features->pdata[i]);
    if (repair->walk && guarded)
        repair->access = access_new(repair);
    return repair->walk != NULL;
}

gboolean
access_is_in_main_area(Access *access, MwPoint at)
{
    return access->regions[mw_find_root(access->areas, access_region(access, at))].has_entrance;
}

/* Returns a new array of the regions, each once, that the cells are in or beside. */
static GArray *
find_touched(const Access *access, const MwPoint *cells, guint count)
{
    GArray *touched = g_array_new(FALSE, FALSE, sizeof(guint));
    guint sides = mw_projection_sides(&access->projection);

    for (guint i = 0; i < sides * count; i++) {
        MwPoint at = cells[i / sides];
        guint label = access_region(access, at);
        guint place = 0;

        label = label ? label
                      : access_region(access, mw_projection_neighbour(&access->projection, at,
                                                                      (int)(i % sides)));
        while (place < touched->len && g_array_index(touched, guint, place) != label)
            place++;
        if (label && place == touched->len)
            g_array_append_val(touched, label);
    }
    return touched;
}

gboolean
access_admit_way(Access *access, const MwPoint *cells, guint count, gboolean by_fronts)
{
    if (!access)
        return TRUE;

    g_autoptr(GArray) touched = find_touched(access, cells, count);
    const guint *labels = (const guint *)touched->data;
    /* The one area that may be entered elsewhere than by its front: the others go on from it. */
    guint host = 0;

    for (guint i = 0; i < touched->len; i++) {
        guint area = mw_find_root(access->areas, labels[i]);
        guint region = mw_find_root(access->merged, labels[i]);
        gboolean hosts = access->regions[area].has_entrance ||
                         region != mw_find_root(access->merged, access->regions[area].front);

        for (guint j = 0; j < i; j++)
            if (area == mw_find_root(access->areas, labels[j]) &&
                region != mw_find_root(access->merged, labels[j]))
                return FALSE;
        if (by_fronts &&
            (access->regions[labels[i]].standing == SEALED || (hosts && host && host != area)))
            return FALSE;
        host = hosts ? area : host;
    }
    for (guint i = 0; i < touched->len; i++) {
        host = host ? host : mw_find_root(access->areas, labels[i]);
        access->areas[mw_find_root(access->areas, labels[i])] = host;
        access->merged[mw_find_root(access->merged, labels[i])] =
            mw_find_root(access->merged, labels[0]);
    }
    for (guint i = 0; touched->len && i < count; i++)
        if (!access_region(access, cells[i]))
            mw_grid_set(access->labels, cells[i].x, cells[i].y, labels[0]);
    return TRUE;
}
