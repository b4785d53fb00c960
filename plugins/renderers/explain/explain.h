/* A map is divided into zones, those are written up as a report, and the report is put into words.
 */
#pragma once

#include <mapwright/plugin.h>

/* How many of a thing's cells are named. */
#define MOST_SPOTS 3

/* The cells of one noun. */
typedef struct {
    const char *noun;
    MwMeaning meaning;
    guint count;
    MwPoint spots[MOST_SPOTS];
} Thing;

typedef enum {
    ZONE_ROOM,
    /* All the doors and narrow ways that join one another. */
    ZONE_PASSAGE,
    /* In an open-air map, whatever is in no building. */
    ZONE_OUTSIDE,
} ZoneKind;

typedef struct Zone Zone;

/* Where a passage meets a room. `at` is the passage's cell, and `side` the room's. */
typedef struct {
    Zone *room, *passage;
    MwPoint at;
    MwDirection side;
} Mouth;

struct Zone {
    ZoneKind kind;
    /* Its place in the survey's zones, from 1; and among those of its kind, from the entrance. */
    guint id, number;
    MwRect box;
    MwPoint first;
    guint cells, walkable, doors, rough;
    /* Of Thing, and of Mouth. */
    GArray *things, *mouths;
    /* A passage's door to the void, or the like. */
    gboolean has_exit;
    MwPoint exit;
    MwDirection exit_side;
    /* The shortest walk from the entrance, or -1. */
    int steps;
};

typedef struct {
    const MwMap *map;
    /* What the rules see, and for each entry of its palette a noun. */
    MwMap *flat;
    const MwGrid *cells;
    GPtrArray *nouns;
    MwRect extent;
    gboolean open_air;
    /* How many entries of each list to give. */
    guint limit;
    /* Of Zone, after a NULL; and the id of each cell's. */
    GPtrArray *zones;
    MwGrid *zone_ids;
    /* Of the same Zone, by number. */
    GPtrArray *rooms, *corridors;
    gboolean has_entrance;
    MwPoint entrance;
} Survey;

static inline MwMeaning
meaning_at(const Survey *survey, MwPoint at)
{
    return mw_map_tile(survey->flat, mw_grid_get(survey->cells, at.x, at.y))->meaning;
}

static inline gboolean
is_void(const Survey *survey, MwPoint at)
{
    return !mw_grid_get(survey->cells, at.x, at.y);
}

static inline gboolean
is_passable(const Survey *survey, MwPoint at)
{
    return !is_void(survey, at) && !mw_meaning_blocks(meaning_at(survey, at));
}

static inline const char *
noun_at(const Survey *survey, MwPoint at)
{
    return survey->nouns->pdata[mw_grid_get(survey->cells, at.x, at.y)];
}

/* Returns NULL for a wall or the void. */
static inline Zone *
zone_at(const Survey *survey, MwPoint at)
{
    return survey->zones->pdata[mw_grid_get(survey->zone_ids, at.x, at.y)];
}

/* zones.c */

void zones_find(Survey *survey);
void zone_free(gpointer data);

/* routes.c */

/* Finds the mouths and the entrance, and numbers the rooms and corridors. */
void routes_trace(Survey *survey);

/* Returns the static word for a passage: "door", "opening" or "corridor". */
const char *routes_passage_kind(const Zone *passage);

/* Adds `loopCount`, and `loops` with the rooms of the first few. */
void routes_write_loops(const Survey *survey, JsonObject *report);

/* things.c */

/* Returns a new array with a new string for each palette entry of `flat`. */
GPtrArray *things_name(const MwMap *map, const MwMap *flat);

/* Counts a cell among `things`, if it holds more than floor. */
void things_add(GArray *things, const Survey *survey, MwPoint at);
void things_write(const GArray *things, JsonObject *owner);

/* Returns the new phrase for an entry of `features`, such as "2 bookshelves". */
char *things_phrase(JsonObject *feature);

/* kinds.c */

/* Returns whether a cell holds what one would find in a room and not in a corridor. */
gboolean kinds_is_furniture(const Survey *survey, MwPoint at);

/* Each returns a static word. */
const char *kinds_guess(const Survey *survey, const Zone *room);
const char *kinds_shape(const Survey *survey, const Zone *room);

/* country.c */

/* Returns the static name of the ninth of the map that holds the middle of `box`. */
const char *country_place(const Survey *survey, MwRect box);

/* Adds the `terrain`, and the `features` of what lies outside. */
void country_write(const Survey *survey, JsonObject *report);

/* report.c */

/* Returns a new copy of a user's text that is safe to print and at most `most` letters long. */
char *report_clip(const char *text, int most);

void report_write(const Survey *survey, JsonObject *report);

/* words.c */

/* Returns "a" or "an". */
const char *words_article(const char *noun);
void words_write(JsonObject *report, GString *out);
