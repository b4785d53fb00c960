/* The order in which a party comes to a map's zones, and the rooms' numbers. */
#include "divide.h"

#include <mapwright/json.h>

typedef struct {
    MwZoning *zoning;
    const MwWalkMap *walk;
    MwGrid *seen;
} Tour;

static gboolean
visit(MwPoint at, int distance, gpointer user)
{
    Tour *tour = user;

    if (mw_grid_get(tour->seen, at.x, at.y) || !mw_walk_is_open(tour->walk, at) ||
        (distance && !mw_walk_enters(tour->walk, tour->seen, 1, at, NULL)))
        return FALSE;
    mw_grid_set(tour->seen, at.x, at.y, 1);

    guint id = mw_grid_get(tour->zoning->ids, at.x, at.y);
    MwZone *zone = mw_zoning_zone(tour->zoning, id);

    if (id && zone->steps < 0) {
        zone->steps = distance;
        g_array_append_val(tour->zoning->order, id);
    }
    return TRUE;
}

static void
number_rooms(MwZoning *zoning)
{
    int highest = 0;

    for (guint id = 1; id < zoning->zones->len; id++) {
        MwZone *zone = mw_zoning_zone(zoning, id);

        zone->number = (int)mw_json_peek_int(zone->feature, "number", 0);
        highest = MAX(highest, zone->number);
    }
    for (guint i = 0; i < zoning->order->len; i++) {
        MwZone *zone = mw_zoning_zone(zoning, g_array_index(zoning->order, guint, i));

        if (zone->kind == MW_ZONE_ROOM && !zone->number)
            zone->number = ++highest;
    }
}

MwZoning *
mw_zoning_new(const MwWalkMap *walk)
{
    g_autoptr(MwGrid) seen = mw_grid_new();
    MwZoning *zoning = g_new(MwZoning, 1);

    *zoning = (MwZoning){
        .zones = g_array_new(FALSE, FALSE, sizeof(MwZone)),
        .ids = mw_grid_new(),
        .order = g_array_new(FALSE, FALSE, sizeof(guint)),
        .open_air = mw_walk_setting(walk) == MW_SETTING_OPEN_AIR,
    };
    mw_zoning_divide(zoning, walk);
    zoning->has_entrance = mw_walk_find_entrance(walk, &zoning->entrance);
    if (zoning->has_entrance)
        mw_projection_flood(&walk->projection, zoning->entrance, visit,
                            &(Tour){zoning, walk, seen});
    for (guint id = 1; id < zoning->zones->len; id++)
        if (mw_zoning_zone(zoning, id)->steps < 0)
            g_array_append_val(zoning->order, id);
    number_rooms(zoning);
    return zoning;
}

void
mw_zoning_free(MwZoning *zoning)
{
    g_array_unref(zoning->zones);
    g_array_unref(zoning->order);
    mw_grid_free(zoning->ids);
    g_free(zoning);
}
