/* The members of session-editor-state.json, as Reldens' editor writes them. */
#include "option-table.h"
#include "session.h"

#include <mapwright/file-version.h>

/* A member that is checked where it is read, and one that only the editor reads. */
#define LATER(name) name, MW_OPTION_ANY
#define EDITORS(name) name, MW_OPTION_ANY
#define FLAG(name, usual) name, BOOLEAN, .fallback = #usual
#define COUNT(name, usual, most) name, INTEGER, .fallback = #usual, .max = most
#define SHARE(name, usual) name, MW_OPTION_NUMBER, .fallback = #usual, .max = 100
#define SIDE(name) name, INTEGER, REQUIRED, .min = 1, .max = MW_MAX_TILE_SIDE, .help = "in pixels"

/* clang-format off */
#define RINGS \
    {LATER("surroundingTiles")}, {LATER("corners")}, \
    {LATER("bordersTiles")}, {LATER("borderCornersTiles")}
#define PLACEMENT \
    {"name", REQUIRED, .help = "such as tree-001"}, \
    {COUNT("quantity", 1, 20000)}, \
    {COUNT("freeSpaceAround", 1, 1000)}, \
    {FLAG("allowPathsInFreeSpace", false)}, \
    {COUNT("mapCentered", 0, 1000000)}, \
    {EDITORS("approved")}, {EDITORS("bulkSelected")}, {EDITORS("generateSelected")}, \
    {EDITORS("colorIndex")}

static const MwOption option_fields[] = {
    {LATER("groundTile")}, {LATER("groundTiles")}, {LATER("randomGroundTiles")},
    {LATER("pathTile")}, {LATER("borderTile")}, RINGS,
    {LATER("borderInnerCornersTiles")}, {LATER("mapBorderWallsTiles")},
    {0},
};

static const MwOption layer_fields[] = {
    {"type", REQUIRED, .help = "such as collisions"},
    {LATER("tiles")},
    {"properties", MW_OPTION_OBJECT},
    {0},
};

static const MwOption element_fields[] = {
    PLACEMENT,
    {"type", .fallback = "element", CHOICES("element", "cluster", "spot")},
    {"layers", LIST_OF(OBJECT_OF(layer_fields))},
    {0},
};

static const MwOption spot_fields[] = {
    PLACEMENT,
    {EDITORS("type")},
    {LATER("spotTile")}, {LATER("spotTileVariations")}, RINGS,
    {LATER("innerWallsTiles")}, {LATER("innerWallsCornerTiles")},
    {LATER("outerWallsTiles")}, {LATER("outerWallsCornerTiles")},
    {"width", INTEGER, .min = -4096, .max = 4096},
    {"height", INTEGER, .min = -4096, .max = 4096},
    {SHARE("markPercentage", 100)},
    {SHARE("variableTilesPercentage", 0)},
    {FLAG("walkable", false)},
    {FLAG("isElement", true)},
    {FLAG("placeRandomPath", false)},
    {LATER("depth")},
    {FLAG("splitBordersInLayers", false)},
    {FLAG("borderInnerWalls", false)},
    {FLAG("borderOuterWalls", false)},
    {COUNT("borderOuterWallsIncreaseLayerSize", 4, 100)},
    {0},
};

static const MwOption frame_fields[] = {{LATER("tile")}, {LATER("duration")}, {0}};

static const MwOption animation_fields[] = {
    {"name"},
    {LATER("baseTile")},
    {LATER("defaultDuration")},
    {"frames", LIST_OF(OBJECT_OF(frame_fields))},
    {0},
};

static const MwOption sheet_fields[] = {
    {"filename", REQUIRED, .help = "the sheet's picture"},
    {"filePath"}, {"imageId"},
    {"imageWidth", INTEGER}, {"imageHeight", INTEGER},
    {SIDE("tileWidth")}, {SIDE("tileHeight")},
    {COUNT("margin", 0, MW_MAX_TILE_SIDE)},
    {COUNT("spacing", 0, MW_MAX_TILE_SIDE)},
    {"tilesetColumns", INTEGER, .min = 1, .max = MAX_SHEET_SIDE},
    {"bgColor"},
    {"mapName"}, {"mapTitle"},
    {"generatorType",
     CHOICES("elements-composite-loader", "elements-object-loader", "multiple-by-loader",
             "multiple-with-association-by-loader")},
    {"associationsProperties", MW_OPTION_OBJECT},
    {"tileOptions", OBJECT_OF(option_fields)},
    {"elements", LIST_OF(OBJECT_OF(element_fields))},
    {"spots", LIST_OF(OBJECT_OF(spot_fields))},
    {"tileAnimations", LIST_OF(OBJECT_OF(animation_fields))},
    {LATER("animationsDefaultDuration")},
    {FLAG("skipTileAnimations", false)},
    {LATER("filteredTiles")},
    {EDITORS("imageUrl")}, {EDITORS("sessionId")}, {EDITORS("collapsed")},
    {EDITORS("tileRows")}, {EDITORS("tileCount")}, {EDITORS("resizeOption")},
    {EDITORS("originalTileWidth")}, {EDITORS("originalTileHeight")},
    {0},
};

/* Ours, which the editor ignores. It is the version of our own members, such as `properties`. */
static const MwOption own_fields[] = {{"version", INTEGER, .min = 1, .max = MW_FILE_VERSION}, {0}};

const MwOption state_fields[] = {
    {"tilesets", LIST_OF(OBJECT_OF(sheet_fields)), REQUIRED,
     .help = "an editor state lists its sheets there"},
    {"globalTileOptions", OBJECT_OF(option_fields)},
    {"mapwright", OBJECT_OF(own_fields)},
    {EDITORS("sessionId")}, {EDITORS("croppedElementsPaths")},
    {0},
};
/* clang-format on */
