/* The options of building, castle and upper-floor. */
#include "../archetypes.h"
#include "building.h"

#define COMMON_OPTIONS                                                                             \
    {"danger", MW_OPTION_INT, .fallback = "50", .max = 100,                                        \
     .help = "How many people are about, from 0 (nobody) to 100"},                                 \
        {"setting", .help = "A setting of your own, in place of the built-in one"},                \
    {                                                                                              \
        "leastRoom", MW_OPTION_INT,                                                                \
            .fallback = "2", .min = 2, .max = 20,                                                  \
            .help = "The shortest side that a dividing wall leaves a room, other than a passage"   \
    }
#define LEAST_PLAN_OPTION                                                                          \
    {                                                                                              \
        "leastPlan", MW_OPTION_INT,                                                                \
            .fallback = G_STRINGIFY(USUAL_LEAST_PLAN), .min = USUAL_LEAST_PLAN,                    \
            .max = MW_MAX_GENERATED_SIDE,                                                          \
            .help = "The shortest side at which an inn, a shop or a tavern has its own layouts"    \
    }

#define REQUEST_OPTIONS                                                                            \
    {"rooms", MW_OPTION_LIST, .items = &room_option, .help = "Rooms that it must have"},           \
        {"levels", MW_OPTION_INT, .min = 1, .max = MW_MOST_LEVELS,                                 \
         .help = "Floors above the ground; by default as many as suit it"},                        \
        MW_FEATURES_OPTION, MW_CREATURES_OPTION,                                                   \
    {                                                                                              \
        "ruined", MW_OPTION_BOOL,                                                                  \
            .help = "It was left long ago: rubble, webs, no lights and no residents"               \
    }

#define OUTLINE_OPTIONS(more)                                                                      \
    {"footprint", MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_STRING},            \
     .flags = (more), .help = "Its shape from above: rows of # for building and . for outside"},   \
    {                                                                                              \
        "door", MW_OPTION_OBJECT,                                                                  \
            .fields = door_fields, .flags = MW_OPTION_SHORTHAND | (more),                          \
            .help = "Where its one outer door is: a side, or a side and a cell of the footprint"   \
    }

#define KEEPER_OPTION                                                                              \
    {                                                                                              \
        "keeper", .help = "The name of whoever runs it"                                            \
    }

static const MwOption door_fields[] = {
    {"side", .required = TRUE, .choices = mw_side_names, .help = "The way that it faces"},
    {"at", MW_OPTION_INT, .max = MW_MAX_GENERATED_SIDE * MW_MAX_GENERATED_SIDE,
     .help = "The cell of the footprint that has it, counted from 0 in reading order"},
    {0},
};

static const MwOption room_fields[] = {
    {"kind", .required = TRUE, .help = "A sort of room or a blueprint, such as bedroom"},
    {"count", MW_OPTION_INT, .max = 100,
     .help = "How many there are in all; by default at least one"},
    {"level", MW_OPTION_INT, .min = MW_LEVEL_TOP, .max = MW_MOST_LEVELS,
     .help = "1 for the ground floor, 2 upstairs and so on; 0 for the cellar, and -1 for the top"},
    {"name", .help = "What it is called in the key"},
    MW_FEATURES_OPTION,
    MW_CREATURES_OPTION,
    {"secret", MW_OPTION_BOOL, .help = "Only a secret door leads to it"},
    {"locked", MW_OPTION_BOOL, .help = "Its door is locked, and the key is on that floor"},
    {"behind", .help = "A prop, such as altar, that stands before its secret door"},
    {0},
};

static const MwOption room_option = {.type = MW_OPTION_OBJECT, .fields = room_fields};

static const char *const environs[] = {
    "castle",    "inn",        "tavern",       "shop",      "temple",    "academy",   "barracks",
    "guildhall", "warehouse",  "house",        "manor",     "smithy",    "stable",    "mill",
    "tower",     "lighthouse", "jail",         "library",   "theatre",   "bathhouse", "hut",
    "monastery", "bank",       "gambling-den", "alchemist", "longhouse", "palace",    "hospital",
    "bakery",    "museum",     "courthouse",   NULL,
};

static const MwOption building_options[] = {
    {"environ", .fallback = "house", .choices = &environs[1], .help = "The kind of building"},
    {"cellar", MW_OPTION_INT, .fallback = "30", .max = 100,
     .help = "The chance of a cellar, in percent"},
    OUTLINE_OPTIONS(0),
    KEEPER_OPTION,
    REQUEST_OPTIONS,
    COMMON_OPTIONS,
    LEAST_PLAN_OPTION,
    {0},
};

static const MwOption castle_options[] = {
    {"dungeon", MW_OPTION_INT, .fallback = "1", .max = 9, .help = "Levels of dungeon below it"},
    OUTLINE_OPTIONS(0),
    KEEPER_OPTION,
    REQUEST_OPTIONS,
    COMMON_OPTIONS,
    {0},
};

static const MwOption upper_floor_options[] = {
    {"environ", .fallback = "castle", .choices = environs, .help = "What it is the upper floor of"},
    COMMON_OPTIONS,
    FLOOR_OPTIONS,
    OUTLINE_OPTIONS(MW_OPTION_INTERNAL),
    {"attempt", MW_OPTION_INT, .max = 1000, .flags = MW_OPTION_INTERNAL,
     .help = "Which attempt at a layout the floor below kept"},
    {0},
};

static gboolean
generate_building(MwJob *job, MwMap *map, GError **error)
{
    return building_generate(job, map, mw_job_string(job, "environ"), FALSE, error);
}

static gboolean
generate_castle(MwJob *job, MwMap *map, GError **error)
{
    return building_generate(job, map, "castle", FALSE, error);
}

static gboolean
generate_upper_floor(MwJob *job, MwMap *map, GError **error)
{
    return building_generate(job, map, mw_job_string(job, "environ"), TRUE, error);
}

const MwPlugin building_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "building",
    .version = 3,
    .summary = "A furnished and keyed inn, shop, temple, house or the like, from 5x5 cells up",
    .options = building_options,
    .generate = generate_building,
    .flags = MW_PLUGIN_REENTRANT,
};

const MwPlugin castle_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "castle",
    .version = 3,
    .summary = "A castle with an upper floor and a dungeon, from 7x7 cells up (default: 35x35)",
    .options = castle_options,
    .generate = generate_castle,
    .flags = MW_PLUGIN_REENTRANT,
};

const MwPlugin upper_floor_plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "upper-floor",
    .version = 3,
    .summary = "A castle's chambers or an inn's guest rooms, from 5x5 cells up",
    .options = upper_floor_options,
    .generate = generate_upper_floor,
    .flags = MW_PLUGIN_REENTRANT,
};
