/* A map's rooms and other features as they act, whether it recorded them or only has the tiles. */
#pragma once

#include <mapwright/walking.h>

G_BEGIN_DECLS

/* The member that is true in a feature which the map does not hold, but which its tiles imply. */
#define MW_INFERRED "inferred"

/* Returns a new array of JsonObject: the map's own room features, or if it has none, those found
 * from its tiles. Those are numbered by the walk from the entrance. NULL on an error. */
GPtrArray *mw_map_rooms(const MwMap *map, GError **error);

/* Returns a new array of JsonObject: the map's own features, then any rooms found from its tiles,
 * then a feature with defaults for each door or trap tile that has none. NULL on an error. */
GPtrArray *mw_map_effective_features(const MwMap *map, GError **error);

/* Returns a new short word for mw_map_add_feature() that keeps ids apart from those on the other
 * floors; or NULL if no stairs link the map to any. */
char *mw_map_floor_tag(const MwMap *map);

typedef enum {
    MW_ZONE_ROOM,
    /* All the doors and other floor that join one another. */
    MW_ZONE_PASSAGE,
    /* In an open-air map, whatever is in no building. */
    MW_ZONE_OUTSIDE,
} MwZoneKind;

typedef struct {
    MwZoneKind kind;
    /* The recorded room, which the map owns; or NULL. */
    JsonObject *feature;
    /* A room's own number, or else the next free one on the walk from the entrance. */
    int number;
    MwRect box;
    /* The shortest walk from the entrance, or -1. */
    int steps;
} MwZone;

/* A map divided into rooms and what lies between them. */
typedef struct {
    /* Of MwZone, by id. Entry 0 stands for the walls and the void. */
    GArray *zones;
    MwGrid *ids;
    /* Of guint: the ids as a party comes to them, and then those that it cannot reach. */
    GArray *order;
    gboolean open_air, has_entrance;
    MwPoint entrance;
} MwZoning;

/* Returns a new division of the map. */
MwZoning *mw_zoning_new(const MwWalkMap *walk);
void mw_zoning_free(MwZoning *zoning);

static inline MwZone *
mw_zoning_zone(const MwZoning *zoning, guint id)
{
    return &g_array_index(zoning->zones, MwZone, id);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwZoning, mw_zoning_free)

G_END_DECLS
