/* A map's features sorted by room, as a GM's key lists them. It may change between releases. */
#pragma once

#include <mapwright/walking.h>

G_BEGIN_DECLS

typedef struct {
    /* NULL for the entry of whatever lies in no room. */
    JsonObject *feature;
    /* Of JsonObject: the features in it, and the doors in its walls. */
    GPtrArray *contents;
    /* Of MwKeyWay, clockwise from the north and then the stairs. See mw_room_key_trace_ways(). */
    GPtrArray *ways;
} MwKeyRoom;

/* Open cells that lie in no room and join one another. It is empty where two rooms meet. */
typedef struct {
    /* Of MwKeyWay: all that open into it. */
    GPtrArray *ways;
    /* How many of its cells are no door. */
    guint length;
    gboolean leads_outside;
} MwKeyPassage;

/* A way out of a room. A wide opening or a double door is one. */
typedef struct {
    const MwKeyRoom *room;
    MwPoint at;
    /* As the key's projection numbers them. */
    int side;
    /* NULL for an opening. */
    JsonObject *door;
    /* NULL for stairs, which have the rest. `link` may be NULL. */
    const MwKeyPassage *passage;
    const MwTile *stairs;
    const MwLink *link;
} MwKeyWay;

/* The places of one district or realm. */
typedef struct {
    /* NULL for those that are in none. */
    const char *name;
    /* The label of that name, or NULL. */
    JsonObject *label;
    /* Of JsonObject: by number, then the capital, then by size and name. */
    GPtrArray *places;
} MwKeySection;

typedef struct {
    const MwMap *map;
    /* Of JsonObject: the map's effective features. */
    GPtrArray *features;
    /* Of MwKeyRoom. Entry 0 is for what lies in no room, and the rest go by their numbers. */
    GPtrArray *rooms;
    /* Free walls that have no note. They are in no room's contents. */
    guint plain_walls;
    /* Of MwKeySection, in the order of their first places, and of JsonObject, by type and name.
     * Places and labels are in no room's contents either. */
    GPtrArray *sections, *labels;
    /* Private. */
    MwGrid *room_at;
    GPtrArray *passages;
    MwWalkMap *walk;
    MwProjection projection;
} MwRoomKey;

/* Returns a new key, which `map` must outlast; or NULL. */
MwRoomKey *mw_room_key_new(const MwMap *map, GError **error);
void mw_room_key_free(MwRoomKey *key);

/* Fills in each room's `ways`. */
gboolean mw_room_key_trace_ways(MwRoomKey *key, GError **error);

/* Returns the room whose floor has that cell, or else entry 0. */
MwKeyRoom *mw_room_key_at(const MwRoomKey *key, MwPoint at);

/* Stores the rooms on a door's two sides, with entry 0 for each that it lacks. */
void mw_room_key_sides(const MwRoomKey *key, JsonObject *door, MwKeyRoom *sides[2]);

/* Returns whether a door lies in a wall of that room, and if so stores which. */
gboolean mw_room_key_wall(const MwRoomKey *key, JsonObject *door, const MwKeyRoom *room, int *side);

/* Returns whether a room's note holds the whole note of a feature. `room` may be NULL. */
gboolean mw_room_note_repeats(JsonObject *room, JsonObject *feature);

/* Returns a new string of what a place or a label is in plain words, such as "general store". */
char *mw_key_name_type(JsonObject *feature);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwRoomKey, mw_room_key_free)

G_END_DECLS
