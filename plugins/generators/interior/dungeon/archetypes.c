/* The archetypes that are dug: dungeon, cave and cellar. */
#include "dungeon.h"

#define PERCENT(name, text)                                                                        \
    {                                                                                              \
        name, MW_OPTION_INT, .max = 100, .help = (text)                                            \
    }
#define LEVELS_OPTION                                                                              \
    {                                                                                              \
        "levels", MW_OPTION_INT, .fallback = "1", .min = 1, .max = MOST_LEVELS,                    \
                                 .help = "This level and those below it; each is a map"            \
    }
#define COMMON_OPTIONS(usual_danger)                                                               \
    {"danger", MW_OPTION_INT, .fallback = (usual_danger), .max = 100,                              \
     .help = "How much is stocked, from 0 (no creatures or traps) to 100"},                        \
        {"rooms", MW_OPTION_INT, .min = 1, .max = 100000,                                          \
         .help = "Rooms on each level; by default they follow the size"},                          \
        {"cellsPerRoom", MW_OPTION_INT, .min = 16, .max = 10000,                                   \
         .help = "The map's area for each room; by default 110, and in a cave 160"},               \
        {"roomsPerLoop", MW_OPTION_INT, .max = 1000,                                               \
         .help = "One more corridor, which makes a loop, for this many rooms; 0 for none"},        \
        PERCENT("rubble", "The percentage of the floor with rubble"),                              \
        PERCENT("pools", "The percentage of the floor under water"), MW_FEATURES_OPTION,           \
        MW_CREATURES_OPTION,                                                                       \
        {"include", MW_OPTION_LIST, .items = &included_room, .help = "Rooms that it must have"},   \
        FLOOR_OPTIONS
#define BUILT_OPTIONS                                                                              \
    {"locks", MW_OPTION_INT, .max = 50, .help = "Locked doors, each with its key"},                \
        {"secrets", MW_OPTION_INT, .max = 1000,                                                    \
         .help = "Secret rooms; with 0 there is no secret door"},                                  \
        PERCENT("doors", "The percentage of the rooms' doorways that get a door"),                 \
        PERCENT("round", "The percentage of rooms of 5x5 cells or more that are round")

static const MwOption included_fields[] = {
    {"kind", .required = TRUE, .help = "Any blueprint, such as library, lake or chasm"},
    {"count", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 200, .help = "How many"},
    {"name", .help = "What the key calls it"},
    {"size", .choices = (const char *const[]){"large", "huge", NULL}, .help = "The least it is"},
    {"level", MW_OPTION_INT, .min = 1, .max = MOST_LEVELS, .help = "1 has the way in"},
    {"goal", MW_OPTION_BOOL, .help = "It is the last room, with the prize"},
    {"locked", MW_OPTION_BOOL, .help = "Its door is locked"},
    {"secret", MW_OPTION_BOOL, .help = "Its door is secret"},
    {"behind", .help = "A prop, such as altar, that stands before its secret door"},
    MW_FEATURES_OPTION,
    MW_CREATURES_OPTION,
    {0},
};

static const MwOption included_room = {.type = MW_OPTION_OBJECT, .fields = included_fields};

static const MwOption dungeon_options[] = {
    {"setting", .help = "crypt, temple, prison, fortress, mine, sewer, wizard-tower, lair or one "
                        "of your own; by default the seed picks"},
    LEVELS_OPTION,
    COMMON_OPTIONS("50"),
    BUILT_OPTIONS,
    PERCENT("pillars", "The percentage of large square rooms that get pillars"),
    {0},
};

static const MwOption cellar_options[] = {
    {"under", MW_OPTION_LIST, .flags = MW_OPTION_INTERNAL,
     .items = &(const MwOption){.type = MW_OPTION_INT, .max = MW_MAX_GENERATED_SIDE},
     .help = "X, Y, width and height of the part of the map that lies under the building"},
    COMMON_OPTIONS("15"),
    BUILT_OPTIONS,
    {0},
};

static const MwOption cave_options[] = {
    LEVELS_OPTION,
    COMMON_OPTIONS("50"),
    {"secrets", MW_OPTION_INT, .max = 1000,
     .help = "Caverns behind a secret door; by default none"},
    {"rock", MW_OPTION_INT, .fallback = G_STRINGIFY(MW_USUAL_ROCK), .max = 100,
     .help = "The percentage of cells along a cavern's edge that start as rock"},
    {"rounds", MW_OPTION_INT, .fallback = G_STRINGIFY(MW_USUAL_ROUNDS), .max = 20,
     .help = "Rounds of smoothing"},
    {"closes", MW_OPTION_INT, .fallback = G_STRINGIFY(MW_USUAL_CLOSES), .min = 1, .max = 9,
     .help = "A cell with this many neighbours of rock, or more, turns to rock"},
    {"opens", MW_OPTION_INT, .fallback = G_STRINGIFY(MW_USUAL_OPENS), .max = 8,
     .help = "Any other with this many, or fewer, opens"},
    {"cover", MW_OPTION_INT, .fallback = "20", .max = 100,
     .help = "A cave that covers less than this percentage of the map is grown again"},
    {"tries", MW_OPTION_INT, .fallback = "6", .min = 1, .max = 20,
     .help = "The most caves to grow; the best is kept"},
    {0},
};

static gboolean
generate_dungeon(MwJob *job, MwMap *map, GError **error)
{
    return dungeon_generate(job, map, "dungeon", error);
}

static gboolean
generate_cave(MwJob *job, MwMap *map, GError **error)
{
    return dungeon_generate(job, map, "cave", error);
}

static gboolean
generate_cellar(MwJob *job, MwMap *map, GError **error)
{
    return dungeon_generate(job, map, "cellar", error);
}

const MwPlugin dungeon_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "dungeon",
    .version = 4,
    .summary = "A keyed dungeon with loops, locks and secrets, from 5x5 cells up (default: 48x32)",
    .options = dungeon_options,
    .generate = generate_dungeon,
    .flags = MW_PLUGIN_REENTRANT,
};

const MwPlugin cave_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "cave",
    .version = 3,
    .summary = "Keyed caverns joined by passages, from 5x5 cells up",
    .options = cave_options,
    .generate = generate_cave,
    .flags = MW_PLUGIN_REENTRANT,
};

const MwPlugin cellar_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "cellar",
    .version = 3,
    .summary = "Storerooms under a building, from 5x5 cells up",
    .options = cellar_options,
    .generate = generate_cellar,
    .flags = MW_PLUGIN_REENTRANT,
};
