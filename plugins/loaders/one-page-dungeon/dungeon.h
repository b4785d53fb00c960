/* A dungeon as Watabou's One Page Dungeon generator exports it. */
#pragma once

#include <mapwright/plugin.h>

/* The file's own numbers. */
typedef enum {
    DOOR_OPENING,
    DOOR_PLAIN,
    DOOR_NARROW_OPENING,
    DOOR_WAY_OUT,
    DOOR_PORTCULLIS,
    DOOR_DOUBLE,
    DOOR_SECRET,
    DOOR_STEEL,
    DOOR_STAIRS_DOWN,
    DOOR_STEPS,
    DOOR_TYPES,
} DoorType;

typedef struct {
    MwRect cells;
    gboolean is_round, is_final;
} Floor;

typedef struct {
    MwPoint at;
    /* The way that one faces on passing it into the dungeon. */
    MwDirection heading;
    DoorType type;
} Door;

typedef struct {
    MwPoint at;
    /* Its number on the map, as written; may be NULL. */
    char *ref;
    char *text;
} Note;

/* Places are moved so that the floor begins at 1,1, which leaves room for its walls. */
typedef struct {
    char *title, *story;
    int width, height;
    /* Where the file's 0,0 is: its main way in. */
    MwPoint origin;
    /* Of Floor, Door, Note, MwVertex (a column's middle) and MwPoint. */
    GArray *floors, *doors, *notes, *columns, *water;
} Dungeon;

/* read.c. Fills in what is all zeroes. It must be cleared even if this fails. */
gboolean dungeon_read(Dungeon *dungeon, MwJob *job, GBytes *bytes, GError **error);
void dungeon_clear(Dungeon *dungeon);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dungeon, dungeon_clear)

/* build.c. Gives an empty map the dungeon's tiles and features. */
void dungeon_build(const Dungeon *dungeon, MwJob *job, MwMap *map);
