/* A building's programme and layouts, as read from data/buildings/ and its setting. */
#pragma once

#include <mapwright/storeys.h>

/* The sorts of room on a setting's ground and upper floors; and with those of a request's. */
#define MOST_RULES 64
#define RULE_SPACE 192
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
    OPENING_BARS,
} Opening;

typedef enum {
    COUNTER_NONE,
    COUNTER_BAR,
    COUNTER_SHOP,
} CounterKind;

/* Where a room is if it is asked for with no level. */
typedef enum {
    STOREY_ANY,
    STOREY_UPPER,
    STOREY_TOP,
    STOREY_CELLAR,
} Storey;

typedef enum {
    FLOOR_GROUND,
    FLOOR_UPPER,
    FLOOR_TOP,
    FLOOR_CELLAR,
} FloorKind;

/* Rooms that a request asks for. See brief.h. */
typedef struct Demand Demand;

/* What a programme says of one sort of room. docs/buildings.md has the members. */
typedef struct {
    const char *id, *blueprint, *name, *counts_as;
    int index;
    int area, access, wing, opening, windows;
    int chance, locked, secret;
    int front_door, back_door, stairs, cellar;
    int outdoor, masonry, spiral, counter, storey;
    JsonArray *off_names;
    /* A bit for each rule whose rooms it opens off. */
    guint64 off;
    /* If it is made for a demand, that; and whether its door is behind a prop. It then has the
     * index of the rule that it is made from. */
    const Demand *demand;
    gboolean behind;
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
    /* Of a filled one: it has areas that only its trade has. */
    gboolean special;
} Layout;

/* What serves a programme in a footprint. */
typedef struct {
    /* The main room's percentage of the floor, and its most cells. */
    int main_share, main_cells;
    /* All of its own layouts are. */
    gboolean special;
    guint count;
    Layout layouts[];
} FilledLayouts;

struct MwProgramme {
    const MwPlanSetting *setting;
    int rule_count, most_rules;
    RoomRule rules[RULE_SPACE], demanded[MW_MOST_ROOM_REQUESTS];
    FloorProgramme floors[2];
    /* Of Layout. */
    GArray *layouts;
    FilledLayouts *filled;
    /* The shortest side at which it has an upper floor; 0 for none. */
    int upper_from;
    /* `leastPlan` applies to it. */
    gboolean planned;
    /* The width and height that suit it; and the fewest and most floors, or 0 if it does not say.
     */
    int size[2], levels[2];
    /* Each floor is a circle. */
    gboolean round;
};

static inline const RuleList *
area_rules(const FloorProgramme *floor, char letter)
{
    return &floor->areas[letter - 'A'];
}

static inline gboolean
opens_off(const RoomRule *rule, const RoomRule *other)
{
    return other->index < MOST_RULES && (rule->off >> other->index & 1) != 0;
}

/* Fills in a zeroed layout from its JSON, which must outlast it. */
gboolean mw_building_layout_read(Layout *layout, JsonObject *source, GError **error);

/* filled.c */

/* Returns the new filled layouts of a programme that has been read. */
FilledLayouts *mw_programme_fill_layouts(const MwProgramme *programme);

/* programme.c */

/* Returns the static contents of data/buildings/rooms.json. */
JsonObject *mw_shared_rooms(void);

/* Returns a new programme that is not shared, or NULL. */
MwProgramme *mw_programme_read(const MwPlanSetting *setting, GError **error);

/* Each returns a rule that the programme owns: one that it has, or NULL; a new one with the usual
 * members; and the one that `node` names, which is read if need be, or NULL. */
const RoomRule *mw_programme_find_rule(const MwProgramme *programme, const char *id);
RoomRule *mw_programme_add_rule(MwProgramme *programme, const char *id);
const RoomRule *mw_programme_require_rule(MwProgramme *programme, JsonNode *node, GError **error);

/* Reads those lists of `lists`, which may be NULL, that the floor does not have yet. */
gboolean mw_programme_read_lists(MwProgramme *programme, FloorProgramme *floor, JsonObject *lists,
                                 GError **error);
gboolean mw_floor_programme_check(const FloorProgramme *floor, const char *name, GError **error);

/* Works out which rooms each opens off, of those that it has now. */
void mw_programme_resolve(MwProgramme *programme);

/* storey-reader.c */

/* Fills in the zeroed programme of the cellar, or of a floor with `index` others between it and the
 * ground floor. */
gboolean mw_programme_read_storey(MwProgramme *programme, FloorKind kind, int index,
                                  FloorProgramme *floor, GError **error);
gboolean mw_programme_read_fillers(MwProgramme *programme, FloorKind kind, RuleList *fillers,
                                   GError **error);

/* Returns the rule for a kind of room that a request names, or NULL. */
const RoomRule *mw_programme_find_sort(MwProgramme *programme, const char *kind, GError **error);
