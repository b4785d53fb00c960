/* A building's programme and layouts, as read from data/buildings/ and its setting. */
#pragma once

#include <mapwright/building.h>

#define MOST_RULES 64
#define MOST_TRACKS 15
#define LONGEST_LIST 24

/* Who walks through a room. */
typedef enum {
    /* It has no floor: the air above a courtyard. */
    ACCESS_NONE,
    ACCESS_PRIVATE,
    ACCESS_THROUGH,
    ACCESS_PUBLIC,
    ACCESS_PASSAGE,
} Access;

typedef enum {
    WING_ANY,
    WING_SERVICE,
    WING_PRIVATE,
} Wing;

typedef enum {
    OPENING_DOOR,
    OPENING_ARCH,
    OPENING_DOUBLE,
    OPENING_GATE,
    OPENING_WIDE,
} Opening;

typedef enum {
    COUNTER_NONE,
    COUNTER_BAR,
    COUNTER_SHOP,
} CounterKind;

/* What a programme says of one sort of room. docs/buildings.md has the members. */
typedef struct {
    const char *id, *blueprint, *name;
    int index;
    int area, access, wing, opening, windows;
    int chance, locked, secret;
    int front_door, back_door, stairs, cellar;
    int outdoor, masonry, spiral, counter;
    JsonArray *off_names;
    /* A bit for each rule whose rooms it opens off. */
    guint64 off;
} RoomRule;

typedef struct {
    int count;
    const RoomRule *rules[LONGEST_LIST];
} RuleList;

typedef struct {
    /* Each is placed once, the first first; then `more`, over and over. */
    RuleList rooms, more;
    /* What a private room becomes if others lie behind it. */
    RuleList spare;
    /* What fills the areas of a layout, by their letter. */
    RuleList areas['z' - 'A' + 1];
} FloorProgramme;

/* A column or row of a layout. Those of one `group` are equally wide. */
typedef struct {
    int least, most;
    gboolean stretches;
    char group;
} Track;

typedef struct {
    /* Columns, then rows. */
    int counts[2];
    Track tracks[2][MOST_TRACKS];
    /* A letter for each column and row of the ground floor, and of the upper. */
    char areas[2][MOST_TRACKS][MOST_TRACKS];
    /* The letters of the rooms that may be round, and of those that are apses. */
    const char *round, *apse;
    /* It fills its rectangle. */
    gboolean solid;
    /* Any programme may fall back on it. */
    gboolean plain;
} Layout;

struct MwProgramme {
    const MwPlanSetting *setting;
    int rule_count;
    RoomRule rules[MOST_RULES];
    FloorProgramme floors[2];
    /* Of Layout. */
    GArray *layouts;
    /* The shortest side at which it has an upper floor; 0 for none. */
    int upper_from;
    /* `leastPlan` applies to it. */
    gboolean planned;
};

static inline const RuleList *
area_rules(const FloorProgramme *floor, char letter)
{
    return &floor->areas[letter - 'A'];
}

static inline gboolean
opens_off(const RoomRule *rule, const RoomRule *other)
{
    return (rule->off >> other->index & 1) != 0;
}

/* Fills in a zeroed layout from its JSON, which must outlast it. */
gboolean mw_building_layout_read(Layout *layout, JsonObject *source, GError **error);
