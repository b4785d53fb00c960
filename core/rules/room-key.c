/* Sorts a map's features by room. */
#include "room-key-names.h"

#include <mapwright/json.h>
#include <mapwright/room-key.h>
#include <mapwright/rooms.h>

#include <string.h>

MwKeyRoom *
mw_room_key_at(const MwRoomKey *key, MwPoint at)
{
    return key->rooms->pdata[mw_grid_get(key->room_at, at.x, at.y)];
}

void
mw_room_key_sides(const MwRoomKey *key, JsonObject *door, MwKeyRoom *sides[2])
{
    MwRect box = mw_feature_bounds(door);
    MwPoint at = {box.x + box.width / 2, box.y + box.height / 2};

    sides[0] = mw_room_key_at(key, at);
    sides[1] = key->rooms->pdata[0];
    MW_FOR_SIDES (side, &key->projection) {
        MwKeyRoom *room = mw_room_key_at(key, mw_projection_neighbour(&key->projection, at, side));

        if (room->feature && room != sides[0])
            sides[sides[0]->feature != NULL] = room;
    }
}

gboolean
mw_room_key_wall(const MwRoomKey *key, JsonObject *door, const MwKeyRoom *room, int *side)
{
    MwPoint at;

    if (!room->feature || !mw_feature_cell(door, &at) || mw_room_key_at(key, at)->feature)
        return FALSE;
    for (*side = 0; *side < mw_projection_sides(&key->projection); (*side)++)
        if (mw_room_key_at(key, mw_projection_step(&key->projection, at, *side, -1)) == room)
            return TRUE;
    return FALSE;
}

gboolean
mw_room_note_repeats(JsonObject *room, JsonObject *feature)
{
    const char *whole = mw_json_peek_string(room, "note");
    const char *part = mw_json_peek_string(feature, "note");

    return whole && part && strstr(whole, part);
}

static void
room_free(gpointer data)
{
    MwKeyRoom *room = data;

    g_ptr_array_unref(room->contents);
    g_ptr_array_unref(room->ways);
    g_free(room);
}

static void
add_room(MwRoomKey *key, JsonObject *feature)
{
    MwKeyRoom *room = g_new(MwKeyRoom, 1);
    g_autoptr(GArray) rects = feature ? mw_feature_rects(feature) : NULL;

    *room = (MwKeyRoom){feature, g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free)};
    for (guint i = 0; rects && i < rects->len; i++)
        mw_grid_fill(key->room_at, g_array_index(rects, MwRect, i), key->rooms->len);
    g_ptr_array_add(key->rooms, room);
}

static void
add_rooms(MwRoomKey *key)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();

    for (guint i = 0; i < key->features->len; i++)
        if (mw_feature_kind(key->features->pdata[i]) == MW_FEATURE_ROOM)
            g_ptr_array_add(rooms, key->features->pdata[i]);
    g_ptr_array_sort(rooms, mw_feature_compare_numbers);
    add_room(key, NULL);
    for (guint i = 0; i < rooms->len; i++)
        add_room(key, rooms->pdata[i]);
}

static void
place_feature(MwRoomKey *key, JsonObject *feature)
{
    MwFeatureKind kind = mw_feature_kind(feature);
    MwKeyRoom *rooms[2] = {key->rooms->pdata[0], key->rooms->pdata[0]};
    MwPoint at;

    if (kind == MW_FEATURE_ROOM || mw_feature_is_name(feature))
        return;
    if (kind == MW_FEATURE_WALL && !mw_json_member(feature, "note")) {
        key->plain_walls++;
        return;
    }
    if (kind == MW_FEATURE_DOOR)
        mw_room_key_sides(key, feature, rooms);
    else if (mw_feature_cell(feature, &at))
        rooms[0] = mw_room_key_at(key, at);
    g_ptr_array_add(rooms[0]->contents, feature);
    if (rooms[1]->feature)
        g_ptr_array_add(rooms[1]->contents, feature);
}

MwRoomKey *
mw_room_key_new(const MwMap *map, GError **error)
{
    GPtrArray *features = mw_map_effective_features(map, error);

    if (!features)
        return NULL;

    MwRoomKey *key = g_new(MwRoomKey, 1);

    *key = (MwRoomKey){map, features, g_ptr_array_new_with_free_func(room_free),
                       .room_at = mw_grid_new(), .projection = mw_map_projection(map)};
    add_rooms(key);
    mw_room_key_sort_names(key);
    for (guint i = 0; i < features->len; i++)
        place_feature(key, features->pdata[i]);
    return key;
}

void
mw_room_key_free(MwRoomKey *key)
{
    g_ptr_array_unref(key->features);
    g_ptr_array_unref(key->rooms);
    g_ptr_array_unref(key->sections);
    g_ptr_array_unref(key->labels);
    mw_grid_free(key->room_at);
    g_clear_pointer(&key->passages, g_ptr_array_unref);
    g_clear_pointer(&key->walk, mw_walk_map_free);
    g_free(key);
}
