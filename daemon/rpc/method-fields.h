/* The parameters and results that several methods share. */
#pragma once

#include "option-table.h"

#include <mapwright/rng.h>

static const MwOption input_fields[] = {
    {"path", MW_OPTION_PATH, .help = "The map's file. With data, only its name and place"},
    {"data", .help = "The file's bytes in base64, instead of reading it"},
    {"format", .help = "The id of a loader; by default the one that knows the content"},
    {"options", MW_OPTION_OBJECT, .help = "The loader's options"},
    {"z", INTEGER, .min = G_MININT32, .max = G_MAXINT32, .help = "The one level to read"},
    {"collisions", .help = "What blocks: auto, none, layer, objects, property, shapes, or a name"},
    {0},
};

static const MwOption given_fields[] = {
    {"path", REQUIRED, .help = "A relative name"},
    {"data", .help = "Its bytes in base64"},
    {"transfer", .help = "Instead of data: the id under which they were sent in pieces"},
    {0},
};

static const MwOption output_fields[] = {
    {"path", MW_OPTION_PATH,
     .help = "A file, with any other maps beside it, or a folder. Without it the bytes come back "
             "in the result"},
    {"format", .help = "A plugin's id, or an extension; by default the extension of path"},
    {"options", MW_OPTION_OBJECT, .help = "Options of this output's plugin"},
    {"alone", BOOLEAN, .help = "Only the job's first map is wanted, and no others beside it"},
    {"report", .help = "Instead of maps, write the object of this name in the report, as JSON"},
    {"terminal", BOOLEAN, .help = "It is for a terminal: a plugin's color option defaults to true"},
    {0},
};

static const MwOption map_fields[] = {
    {"name", .required = TRUE},
    {"width", INTEGER, .required = TRUE},
    {"height", INTEGER, .required = TRUE},
    {0},
};

static const MwOption file_fields[] = {
    {"path", MW_OPTION_PATH, .help = "Where it was written"},
    {"data", .help = "Its bytes in base64, if it was not written"},
    {"offset", INTEGER, .help = "Instead of data: where it begins in the job's transfer"},
    {"size", INTEGER, .help = "Its length there"},
    {"map", .help = "The map that it holds; absent for an image written beside one"},
    {"format", .help = "The plugin that wrote the map"},
    {"report", .help = "The part of the report that it holds"},
    {0},
};

/* clang-format off */
#define CWD {"cwd", MW_OPTION_PATH, .help = "The absolute folder that relative paths start from"}
#define JOB \
    CWD, \
    {"files", LIST_OF(OBJECT_OF(given_fields)), \
     .help = "What the job has instead of a disk. All that it would write then comes back"}, \
    {"progress", BOOLEAN, .fallback = "false", .help = "Send job.progress"}
#define INPUT {"input", OBJECT_OF(input_fields), .required = TRUE, .help = "The map to read"}
#define OPTIONS \
    {"options", MW_OPTION_OBJECT, .help = "The plugin's options, as plugins.list declares them"}, \
    {"optionsFile", MW_OPTION_PATH, .help = "A JSON file of options, which `options` overrides"}
#define FORCE \
    {"force", BOOLEAN, .help = "Replace unnamed files that may hold other work"}
#define HEXES \
    {"hex", BOOLEAN, .help = "Make a world or a region a hex map"}, \
    {"hexSize", .help = "Across a hex: a length such as 6mi, or a number of cells"}, \
    {"hexTop", CHOICES("flat", "pointy"), .help = "By default flat"}
#define OUTPUTS \
    {"outputs", LIST_OF(OBJECT_OF(output_fields)), .required = TRUE, .help = "What to write"}, \
    {"format", .help = "The format of the outputs that it suits, or of all if it suits none"}, \
    {"outputOptions", MW_OPTION_OBJECT, .help = "Options for each format that has them, such as skin and match"}, \
    {"view", CHOICES("gm", "players"), \
     .help = "players: no secrets"}, \
    HEXES, \
    {"transfer", .help = "With files: a transfer of size 0, which takes the outputs if they are large"}, \
    FORCE
#define WARNINGS \
    {"warnings", LIST_OF(.type = MW_OPTION_STRING), .required = TRUE}, \
    {"summary", LIST_OF(.type = MW_OPTION_STRING), .help = "What the plugins say that they did"}, \
    {"report", MW_OPTION_OBJECT, .help = "The same for programs, as each plugin documents it"}
#define WRITTEN \
    {"maps", LIST_OF(OBJECT_OF(map_fields)), .required = TRUE}, \
    {"files", LIST_OF(OBJECT_OF(file_fields)), .required = TRUE}, \
    WARNINGS
#define KEY \
    {"key", .help = "Makes a retry safe: a repeated key gets the first result, and changes nothing"}
#define DEPTH {"depth", INTEGER, .fallback = "0", .max = 99, .help = "Levels of optional sub-maps"}
#define RECIPE \
    {"archetype", .required = TRUE, .help = "The id of a generator"}, \
    {"seed", INTEGER, .max = (double)MW_MAX_SEED, .help = "Drawn if left out"}, \
    {"size", .help = "small, medium, large, huge, vast, or WxH in cells"}, \
    DEPTH, OPTIONS
#define GENERATED \
    {"seed", INTEGER, .required = TRUE}, \
    {"version", INTEGER, .required = TRUE, .help = "The generator's"}
/* clang-format on */
