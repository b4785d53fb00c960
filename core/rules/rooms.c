/* The features that a map's tiles imply where it recorded none. */
#include "setting.h"

#include <mapwright/json.h>
#include <mapwright/rooms.h>

#define TAG_LENGTH 4

char *
mw_map_floor_tag(const MwMap *map)
{
    for (guint i = 0; i < map->links->len; i++) {
        if (mw_map_link_way(map, map->links->pdata[i]) == MW_WAY_IN)
            continue;

        /* The levels of one file may share its name, but they lead to different floors. */
        g_autofree char *identity =
            g_strconcat(((const MwLink *)map->links->pdata[i])->target, "/", map->name, NULL);
        g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, identity, -1);

        return g_strndup(hash, TAG_LENGTH);
    }
    return NULL;
}

typedef struct {
    const MwWalkMap *walk;
    const char *floor;
    GPtrArray *features;
} Inference;

/* Its id comes from its place, so that it outlasts changes elsewhere in the map. */
static JsonObject *
add_inferred(const Inference *inference, const char *kind, MwPoint at)
{
    JsonObject *feature = json_object_new();
    g_autofree char *stem = g_strjoin("-", kind, inference->floor, NULL);
    g_autofree char *id = g_strdup_printf("%s-at-%d-%d", stem, at.x, at.y);

    for (int copy = 2; mw_map_find_feature(inference->walk->map, id); copy++) {
        g_free(id);
        id = g_strdup_printf("%s-at-%d-%d.%d", stem, at.x, at.y, copy);
    }
    json_object_set_string_member(feature, "id", id);
    json_object_set_string_member(feature, "kind", kind);
    json_object_set_boolean_member(feature, MW_INFERRED, TRUE);
    g_ptr_array_add(inference->features, feature);
    return feature;
}

static void
add_room(const Inference *inference, const MwZone *zone, const GArray *cells)
{
    g_autoptr(MwGrid) floor = mw_grid_new();
    JsonObject *room = add_inferred(inference, "room", g_array_index(cells, MwPoint, 0));

    json_object_set_int_member(room, "number", zone->number);
    for (guint i = 0; i < cells->len; i++)
        mw_grid_set(floor, g_array_index(cells, MwPoint, i).x, g_array_index(cells, MwPoint, i).y,
                    1);
    /* A vast cavern is too ragged for a feature. */
    if (!mw_feature_set_floor(room, floor))
        mw_feature_add_rect(room, zone->box);
}

static void
infer_rooms(const Inference *inference)
{
    if (!mw_flat_has_meanings(inference->walk->flat))
        return;

    g_autoptr(MwZoning) zoning = mw_zoning_new(inference->walk);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_auto(MwGridIter) it = mw_grid_iter(zoning->ids);

    while (cells->len < zoning->zones->len)
        g_ptr_array_add(cells, g_array_new(FALSE, FALSE, sizeof(MwPoint)));
    while (mw_grid_next(&it))
        if (mw_zoning_zone(zoning, it.cell)->kind == MW_ZONE_ROOM)
            g_array_append_vals(cells->pdata[it.cell], &(MwPoint){it.x, it.y}, 1);
    for (guint i = 0; i < zoning->order->len; i++) {
        guint id = g_array_index(zoning->order, guint, i);

        if (mw_zoning_zone(zoning, id)->kind == MW_ZONE_ROOM)
            add_room(inference, mw_zoning_zone(zoning, id), cells->pdata[id]);
    }
}

/* A tile that is hidden until found is a secret door if it is a door, and otherwise a trap. */
static void
infer_doors_and_traps(const Inference *inference)
{
    const MwWalkMap *walk = inference->walk;
    g_autoptr(MwGrid) traps = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(walk->cells);
    MwPoint at;

    for (guint i = 0; i < walk->map->features->len; i++)
        if (mw_feature_kind(walk->map->features->pdata[i]) == MW_FEATURE_TRAP &&
            mw_feature_cell(walk->map->features->pdata[i], &at))
            mw_grid_set(traps, at.x, at.y, 1);
    while (mw_grid_next(&it)) {
        const MwTraits *traits = &walk->traits[it.cell];
        gboolean is_door = mw_map_tile(walk->flat, it.cell)->meaning == MW_MEANING_DOOR;

        at = (MwPoint){it.x, it.y};
        if (is_door && !mw_walk_door(walk, at)) {
            JsonObject *door = mw_json_set_point(add_inferred(inference, "door", at), at);

            json_object_set_string_member(door, "state", traits->blocks_sight ? "closed" : "open");
            json_object_set_boolean_member(door, "secret", traits->hidden_until_found);
        } else if (!is_door && traits->hidden_until_found && !mw_grid_get(traps, at.x, at.y)) {
            json_object_set_boolean_member(
                mw_json_set_point(add_inferred(inference, "trap", at), at), "found", FALSE);
        }
    }
}

static GPtrArray *
gather(const MwMap *map, gboolean only_rooms, GError **error)
{
    g_autoptr(GPtrArray) features =
        g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    gboolean has_rooms = FALSE;

    for (guint i = 0; i < map->features->len; i++) {
        gboolean is_room = mw_feature_kind(map->features->pdata[i]) == MW_FEATURE_ROOM;

        has_rooms |= is_room;
        if (is_room || !only_rooms)
            g_ptr_array_add(features, json_object_ref(map->features->pdata[i]));
    }
    if (has_rooms && only_rooms)
        return g_steal_pointer(&features);

    g_autoptr(MwWalkMap) walk = mw_walk_map_new(map, error);
    g_autofree char *floor = mw_map_floor_tag(map);
    Inference inference = {walk, floor, features};

    if (!walk)
        return NULL;
    if (!has_rooms)
        infer_rooms(&inference);
    if (!only_rooms)
        infer_doors_and_traps(&inference);
    return g_steal_pointer(&features);
}

GPtrArray *
mw_map_rooms(const MwMap *map, GError **error)
{
    return gather(map, TRUE, error);
}

GPtrArray *
mw_map_effective_features(const MwMap *map, GError **error)
{
    return gather(map, FALSE, error);
}
