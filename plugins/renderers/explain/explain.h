/* A map is divided into zones, those are written up as a report, and the report is put into words.
 */
#pragma once

#include <mapwright/plugin.h>
#include <mapwright/rooms.h>

/* How many of a thing's cells are named. */
#define MOST_SPOTS 3
#define LONGEST_NAME 60
#define LONGEST_NOTE 200

/* The cells of one noun. */
typedef struct {
    const char *noun;
    guint count;
    MwPoint spots[MOST_SPOTS];
} Thing;

typedef struct Zone Zone;

/* Where a passage meets a room. `at` is the passage's cell, and `side` the room's. */
typedef struct {
    Zone *room, *passage;
    MwPoint at;
    int side;
} Mouth;

struct Zone {
    MwZoneKind kind;
    /* Its recorded room, and its entry in the report; each may be NULL. */
    JsonObject *feature, *entry;
    /* Its place in the survey's zones, from 1; and among those of its kind, from the entrance. */
    guint id, number;
    MwRect box;
    MwPoint first;
    guint cells, walkable, doors, natural;
    /* Of Thing, and of Mouth. */
    GArray *things, *mouths;
    /* The recorded features that lie in it, but for doors. */
    GPtrArray *contents;
    /* A passage's door to the void, or the like. */
    gboolean has_exit;
    MwPoint exit;
    int exit_side;
    /* The shortest walk from the entrance, or -1. */
    int steps;
};

typedef struct {
    const MwMap *map;
    const MwWalkMap *walk;
    MwZoning *zoning;
    /* For each palette entry of the walk map. */
    GPtrArray *nouns;
    /* How many entries of each list to give. */
    guint limit;
    /* Of Zone, by id, after a NULL. */
    GPtrArray *zones;
    /* Of the same Zone, by number. */
    GPtrArray *rooms, *corridors;
} Survey;

static inline MwMeaning
meaning_at(const Survey *survey, MwPoint at)
{
    return mw_walk_tile(survey->walk, at)->meaning;
}

static inline gboolean
tile_has_fact(const Survey *survey, MwPoint at, const char *fact)
{
    return mw_catalog_flag(mw_catalog_find(mw_walk_tile(survey->walk, at)->name), fact);
}

static inline const char *
noun_at(const Survey *survey, MwPoint at)
{
    return survey->nouns->pdata[mw_grid_get(survey->walk->cells, at.x, at.y)];
}

/* Returns NULL for a wall or the void. */
static inline Zone *
zone_at(const Survey *survey, MwPoint at)
{
    return survey->zones->pdata[mw_grid_get(survey->zoning->ids, at.x, at.y)];
}

/* nouns.c */

/* Returns a static list of data/explain.json. */
JsonArray *nouns_list(const char *name);
gboolean nouns_list_has(const char *name, const char *word);

/* Returns a new copy of a user's text that is safe to print and at most `most` letters long. */
char *text_clip(const char *text, int most);

/* Returns a new array with a new string for each palette entry of `flat`. */
GPtrArray *nouns_of_palette(const MwMap *map, const MwMap *flat);

/* Returns "a" or "an". */
const char *nouns_article(const char *noun);

/* Returns the new phrase for an entry of `features`, such as "2 bookshelves". */
char *nouns_phrase(JsonObject *feature);

/* survey.c */

void survey_init(Survey *survey, const MwWalkMap *walk, guint limit);
void survey_clear(Survey *survey);

/* Returns a new empty zone, which the survey owns. */
Zone *survey_add_zone(Survey *survey, MwZoneKind kind);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, survey_clear)

/* routes.c */

/* Finds the mouths, lists the rooms and numbers the corridors. */
void routes_trace(Survey *survey);

/* Adds `loopCount`, and `loops` with the rooms of the first few. */
void routes_write_loops(const Survey *survey, JsonObject *report);

/* things.c */

/* Counts a cell among `things`, if it holds more than floor. */
void things_add(GArray *things, const Survey *survey, MwPoint at);
void things_write(const GArray *things, JsonObject *owner);

/* kinds.c */

/* Each returns a static word. */
const char *kinds_guess(const Survey *survey, const Zone *room);
const char *kinds_shape(const Survey *survey, const Zone *room);

/* country.c */

/* Returns the static name of the ninth of the map that holds the middle of `box`. */
const char *country_place(const Survey *survey, MwRect box);

/* Adds the `terrain`, and the `features` of what lies outside. */
void country_write(const Survey *survey, JsonObject *report);

/* entries.c */

/* Sets a member to a user's text, clipped, unless that is NULL or empty. */
void entry_set_text(JsonObject *entry, const char *name, const char *text, int most);

/* Sets a cell, with the room or corridor that it is in. Returns `entry`. */
JsonObject *entry_set_spot(JsonObject *entry, const Survey *survey, MwPoint at);

/* recorded.c */

void recorded_write_zone(const Zone *zone, JsonObject *entry);
void recorded_write_door(const Survey *survey, JsonObject *door, JsonObject *entry);

/* Adds the story, the locked and secret `doors`, and the `contents` of the outside. */
void recorded_write(const Survey *survey, JsonObject *report);

/* report.c */

void report_write(const Survey *survey, JsonObject *report);

/* words.c */

void words_write(JsonObject *report, GString *out);
