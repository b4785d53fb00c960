/* The outdoor archetypes, and the figures that make each what it is. */
#include "compass.h"
#include "land.h"
#include "options.h"
#include "town/town.h"

#include <mapwright/names.h>

/* clang-format off */
static const char *const land_biomes[] = {
    "water", "grass", "farmland", "forest", "jungle", "savanna", "swamp", "desert", "badlands", "hills",
    "taiga", "snow", "glacier", "mountain", "snow-mountain", "volcanic", NULL,
};

#define LAND(part) {part, .choices = land_biomes}

static const MwOption land_fields[] = {
    LAND("north"), LAND("northeast"), LAND("east"), LAND("southeast"), LAND("south"),
    LAND("southwest"), LAND("west"), LAND("northwest"), LAND("center"), {0},
};

static const MwOption place_fields[] = {
    {"kind", .required = TRUE, .choices = (const char *const[]){
        "city", "settlement", "village", "port", "castle", "dungeon", "ruins", "cave-entrance", "mine",
        "camp", "standing-stones", "watchtower", "graveyard", "oasis", "lighthouse", NULL}},
    {"count", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 100, .help = "At least so many"},
    {"side", .choices = compass_parts, .help = "Where on the map"},
    {0},
};

static const MwOption guide_feature_fields[] = {
    {"kind", .required = TRUE, .choices = (const char *const[]){"place", "label", NULL}},
    {"type", .required = TRUE}, {"name"}, {"text"}, {"realm"},
    {"capital", MW_OPTION_BOOL}, {"secret", MW_OPTION_BOOL},
    {"x", MW_OPTION_INT, .max = 1e6}, {"y", MW_OPTION_INT, .max = 1e6},
    {"points", MW_OPTION_LIST, .items = &(const MwOption){
        .type = MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_NUMBER, .max = 1e6}}},
    {0},
};

static const MwOption frame_fields[] = {
    {"seed", MW_OPTION_INT, .max = G_MAXINT, .help = "Of the detail that a parent's regions share"},
    {"x", MW_OPTION_INT, .max = 2048}, {"y", MW_OPTION_INT, .max = 2048},
    {"rim", .help = "The words of the cells round the guide, in reading order"},
    {0},
};

#define TERRAIN(water, hills, mountain, warmth, wetness, gradient, falloff, rivers, sea_border) \
    SHARE("water", water, "The share of the map that is water"), \
    SHARE("hills", hills, "The share that is hills"), \
    SHARE("mountain", mountain, "The share that is mountain"), \
    SHARE("warmth", warmth, "From ice at 0 to desert and jungle at 1"), \
    SHARE("wetness", wetness, "From dry at 0 to forest and swamp at 1"), \
    SHARE("gradient", gradient, "How much colder the north is than the south"), \
    SHARE("falloff", falloff, "How much the land sinks toward the edges"), \
    {"lands", MW_OPTION_OBJECT, .fields = land_fields, .help = "The ground of parts of the map"}, \
    {"seaBorder", MW_OPTION_BOOL, .fallback = #sea_border, .help = "Puts the border under water"}, \
    {"rivers", MW_OPTION_NUMBER, .fallback = #rivers, .max = 100, \
     .help = "Rivers for each 12 cells of side"}

#define COUNTRY_ROAD_COSTS \
    ROAD_COSTS(0), COST(farmland, 1), COST(desert, 1.6), COST(snow, 2), COST(forest, 2.2), \
    COST(hills, 3), COST(swamp, 4)

#define ENVIRON(usual) {"environ", .fallback = (usual), .help = "What kind of place it is"}

static const char *const main_biomes[] = {
    "none", "grass", "forest", "jungle", "savanna", "swamp", "desert", "badlands", "hills", "taiga",
    "snow", "glacier", NULL,
};

#define WILDS(name, revision, text, environ, biome, terrain) \
    &(const MwPlugin){ \
        .kind = MW_PLUGIN_GENERATOR, .id = #name, .version = (revision), \
        .flags = MW_PLUGIN_REENTRANT, \
        .summary = text " (default: large)", .generate = wilds_generate, \
        .options = (const MwOption[]){ \
            terrain, \
            {"featureSize", MW_OPTION_NUMBER, .fallback = "9", .min = 2, .max = 2048, \
             .help = "Cells across a lake, a range or a wood"}, \
            {"biome", .fallback = (biome), .choices = main_biomes, \
             .help = "A ground that covers most of the lowland, whatever the climate"}, \
            {"places", MW_OPTION_LIST, .help = "Places that it must have", \
             .items = &(const MwOption){.type = MW_OPTION_OBJECT, .fields = place_fields}}, \
            COUNT("settlements", 2000, "By default, one for each 10 cells of side"), \
            {"gap", MW_OPTION_INT, .min = 3, .max = 2048, \
             .help = "The fewest king's moves between settlements; by default a fifth of the side"}, \
            CHANCE("villageChance", 50, "that a later, inland settlement is a village"), \
            CHANCE("fieldChance", 50, "that grass near a settlement is farmland"), \
            COUNT("keeps", 100, "By default, one from 22 cells of side"), \
            COUNT("dungeons", 100, "By default, one from 14 cells of side"), \
            COUNT("landmarks", 10000, "By default, one for each 7 cells of side"), \
            COUNTRY_ROAD_COSTS, \
            ENVIRON(environ), \
            {"names", .fallback = #name, .help = "The kind of place that it is named as"}, \
            {"guide", MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_STRING}, \
             .help = "Rows of a parent map's cells, whose land it shows in place of its own"}, \
            {"guideBiomes", MW_OPTION_BOOL, .fallback = "true", \
             .help = "If false, the guide gives only the outline, the water and the rivers"}, \
            {"guideFrame", MW_OPTION_OBJECT, .fields = frame_fields, .flags = MW_OPTION_INTERNAL, \
             .help = "Where the guide lies in its parent, so that neighbours agree"}, \
            {"guideMiles", MW_OPTION_NUMBER, .min = 0.0001, .max = 1e6, .flags = MW_OPTION_INTERNAL, \
             .help = "The width of a cell of the guide; by default that of a world's"}, \
            {"guideFeatures", MW_OPTION_LIST, .flags = MW_OPTION_INTERNAL, \
             .items = &(const MwOption){.type = MW_OPTION_OBJECT, .fields = guide_feature_fields}, \
             .help = "The parent map's places and labels, in the cells of the guide"}, \
            MW_NAMING_OPTIONS, MW_NESTING_OPTIONS, {0}}}

static const MwPlugin world = {
    .kind = MW_PLUGIN_GENERATOR, .id = "world", .version = 3, .flags = MW_PLUGIN_REENTRANT,
    .summary = "Realms with towns and roads, each of which opens into a map (default: huge)",
    .generate = world_generate,
    .options = (const MwOption[]){
        TERRAIN(0.58, 0.06, 0.045, 0.52, 0.50, 0.7, 0.7, 2.4, true),
        {"featureSize", MW_OPTION_NUMBER, .min = 2, .max = 2048,
         .help = "Cells across a lake, a range or a wood; by default 9 on a large world, and more on a larger"},
        {"regionCells", MW_OPTION_INT, .min = 1, .max = 1e7,
         .help = "The usual area of a realm; by default there is one for each 11 cells of side"},
        {"regions", MW_OPTION_INT, .min = 1, .max = 200,
         .help = "The most realms on one land mass; by default 12"},
        {"islandCells", MW_OPTION_INT, .min = 1, .max = 1e7,
         .help = "The least area of an island that is a realm; by default a quarter of the usual"},
        COUNTRY_ROAD_COSTS, ENVIRON(NULL), MW_NAMING_OPTIONS, MW_NESTING_OPTIONS, {0}},
};

MW_MODULE(
    &world,
    /*            water hills mountain warmth wetness gradient falloff rivers sea border */
    WILDS(wilderness, 3, "Grass, woods and lakes, with settlements joined by road", "grassland",
          "none",
          TERRAIN(0.12, 0.14, 0.07,    0.50,  0.50,   0.3,     0,      1.0,   false)),
    WILDS(highlands, 3, "Open country that is half hills and mountains", "mountain",
          "none",
          TERRAIN(0.05, 0.30, 0.24,    0.42,  0.50,   0.3,     0,      1.5,   false)),
    WILDS(frontier, 3, "Open country of snow, taiga and ice", "tundra",
          "none",
          TERRAIN(0.12, 0.14, 0.08,    0.12,  0.55,   0.6,     0,      0.8,   false)),
    WILDS(desert, 3, "Open country of sand, badlands and volcanoes", "desert",
          "none",
          TERRAIN(0.03, 0.12, 0.06,    0.95,  0.12,   0.3,     0,      0.4,   false)),
    WILDS(wetlands, 4, "Open country of swamps, forests and rivers", "swamp",
          "swamp",
          TERRAIN(0.20, 0.05, 0.02,    0.55,  0.90,   0.3,     0,      1.6,   false)),
    WILDS(island, 3, "Open country with the sea all round", "coast",
          "none",
          TERRAIN(0.50, 0.10, 0.05,    0.62,  0.55,   0.2,     1.0,    1.2,   true)),
    &town_archetype);
/* clang-format on */
