/* The options keep Reldens' names and defaults, so that its config files work unchanged. */
#include "options.h"

#define FLAG(name, usual) name, MW_OPTION_BOOL, .fallback = #usual
#define COUNT(name, usual, most) name, MW_OPTION_INT, .fallback = #usual, .max = most
#define FIGURE(name, usual, most) name, MW_OPTION_NUMBER, .fallback = #usual, .max = most
/* clang-format off */
#define EACH(kind) .items = &(const MwOption){.type = (kind)}
#define ONE_OF(...) .choices = (const char *const[]){__VA_ARGS__, NULL}
#define TEXTS(name) name, MW_OPTION_LIST, EACH(MW_OPTION_STRING)
#define BY_ELEMENT(name, kind) name, MW_OPTION_OBJECT, EACH(kind)
#define TILE(name) name, MW_OPTION_INT, .max = G_MAXINT
#define TILES(name) name, MW_OPTION_LIST, .items = &any_tile
#define BY_PLACE(name) name, MW_OPTION_OBJECT, .items = &any_tile

static const MwOption any_tile = {TILE(NULL)};

#define RING_OPTIONS \
    {BY_PLACE("surroundingTiles"), .help = "Gids of the ring, by \"ROW,COLUMN\" from -1,-1 to 1,1"}, \
    {BY_PLACE("corners"), .help = "Gids of the ring's concave corners, keyed likewise"}

#define TILE_OPTIONS \
    {TILE("groundTile"), .help = "A gid. This and the next count where no tile has the role's key"}, \
    {TILES("groundTiles"), .help = "Gids, of which each map draws one"}, \
    {TILES("randomGroundTiles"), .help = "Gids to scatter over the ground"}, \
    {TILE("pathTile")}, \
    RING_OPTIONS, \
    {TILE("borderTile"), .help = "The frame's gid, where a side has none of its own"}, \
    {BY_PLACE("bordersTiles"), .help = "The frame's gids, by top, right, top-left and so on"}, \
    {BY_PLACE("borderCornersTiles"), .help = "The frame's corners, by top-left and so on"}, \
    {BY_PLACE("borderInnerCornersTiles"), .help = "The ends of the frame beside a gap"}, \
    {BY_PLACE("mapBorderWallsTiles"), .help = "The wall under the frame's top, by \"ROW,COLUMN\""}

static const MwOption tile_fields[] = {TILE_OPTIONS, {0}};
static const MwOption ring_fields[] = {RING_OPTIONS, {0}};

static const MwOption size_fields[] = {
    {"mapWidth", MW_OPTION_INT, .max = MAX_SIDE},
    {"mapHeight", MW_OPTION_INT, .max = MAX_SIDE},
    {0},
};

static const MwOption map_fields[] = {
    {"mapName", .required = TRUE}, {.name = "mapTitle"}, {0},
};

static const MwOption edit_fields[] = {
    {"map", .help = "By default the first"},
    {"element", .required = TRUE, .help = "An element's name, or a spot's key"},
    {COUNT("number", 0, MAX_INSTANCES), .help = "Which of them, as in the names of its layers"},
    {"x", MW_OPTION_INT, .max = MAX_SIDE, .help = "Where its top left cell should go"},
    {"y", MW_OPTION_INT, .max = MAX_SIDE},
    {FLAG("remove", false)},
    {0},
};

static const MwOption spot_fields[] = {
    {"layerName", .help = "By default ground-spot-KEY"},
    {"tilesKey", .help = "What its tiles' keys and terrain sets are called; by default KEY"},
    {"width", MW_OPTION_INT, .fallback = "5", .min = 1, .max = 1000, .help = "With its ring"},
    {"height", MW_OPTION_INT, .fallback = "5", .min = 1, .max = 1000},
    {COUNT("quantity", 1, MAX_INSTANCES)},
    {FIGURE("markPercentage", 100, 1000), .help = "How much of it is filled, as one blob"},
    {FIGURE("variableTilesPercentage", 0, 100), .help = "The share of it that gets a variation"},
    {TILE("spotTile"), .help = "The fill's gid; 0 insists on the tile that its key names"},
    {TILES("spotTileVariations")},
    RING_OPTIONS,
    {FLAG("walkable", false)},
    {FLAG("isElement", false), .help = "Place it as an element; otherwise it lies under the ground"},
    {"depth", MW_OPTION_ANY, .help = "true for just above the ground, or the layer to lie on"},
    {"freeSpaceAround", MW_OPTION_INT, .max = MAX_GAP},
    {"allowPathsInFreeSpace", MW_OPTION_BOOL, .help = "As for an element"},
    {COUNT("mapCentered", 0, G_MAXINT)},
    {FLAG("placeRandomPath", false), .help = "Give it a doorway, and a path to that"},
    {"applyCornersTiles", MW_OPTION_BOOL, .help = "Draw its ring and its walls"},
    {FLAG("splitBordersInLayers", false), .help = "Put the ring in a layer of its own"},
    {"borderInnerWalls", MW_OPTION_ANY, .help = "Hang a wall under the top of the ring"},
    {"borderOuterWalls", MW_OPTION_ANY, .help = "Add a second ring, and a wall under its bottom"},
    {COUNT("borderOuterWallsIncreaseLayerSize", 4, 100), .help = "The room for those, at least 3"},
    {"borderLayerSuffix", .fallback = ""},
    {"wallsLayerSuffix", .fallback = ""},
    {"outerWallsLayerSuffix", .fallback = ""},
    {0},
};

const MwOption door_options[] = {
    {TEXTS("compositeFileNames")},
    {TEXTS("upperFloorCompositeFileNames")},
    {TEXTS("downFloorCompositeFileNames")},
    {.name = "elementTitle"},
    {.name = "subMapName"},
    {COUNT("upperFloors", 0, 100)},
    {COUNT("downFloors", 0, 100)},
    {0},
};

const char *const kit_option_names[] = {
    "groundTile", "groundTiles", "randomGroundTiles", "pathTile", "surroundingTiles", "corners",
    "borderTile", "bordersTiles", "borderCornersTiles", "borderInnerCornersTiles",
    "mapBorderWallsTiles", "tileOptions", "groundSpots", "groundSpotsPropertiesMappers",
    "elementsVariations", "layerElementsFiles", NULL,
};

const char *const figure_names[FIGURES][2] = {
    {"quantity", "elementsQuantity"},
    {"freeSpaceAround", "elementsFreeSpaceAround"},
    {"allowPathsInFreeSpace", "elementsAllowPathsInFreeSpace"},
    {"mapCentered", "mapCenteredElements"},
};

const MwOption composite_options[] = {
    {"generatorType",
     ONE_OF("elements-object-loader", "elements-composite-loader", "multiple-by-loader",
            "multiple-with-association-by-loader"),
     .help = "The strategy; by default the one that the other options are for"},
    {"compositeElementsFile", .help = "The composite: a Tiled map whose layers are the elements"},
    {"rootFolder", MW_OPTION_PATH, .fallback = ".",
     .help = "Where the composite is; by default beside the options file"},
    {"mapName", .help = "By default random-map-SEED"},
    {"mapFileName", .help = "Names a map that is made from element files"},
    {"mapTitle", .help = "Written as the map property mapTitle"},
    {"mapType", .help = "Written in the map's header"},
    {"mapVersion", .help = "Written in the map's header"},
    {"mapCompressionLevel", MW_OPTION_INT, .min = -1, .max = 22,
     .help = "Written in the map's header"},
    {"mapBackgroundColor", .fallback = "#000000", .help = "Written in the map's header"},
    {"factor", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 32,
     .help = "Enlarge the tiles this many times"},
    {"transparentColor", .help = "Passed to the optimizer"},

    {BY_ELEMENT("layerElementsFiles", MW_OPTION_STRING),
     .help = "Instead of a composite: a Tiled map for each element"},
    {"tileSheetPath", .help = "The sheet of those elements"},
    {"tileSheetName", .help = "The name of its copy"},
    {"tileSize", MW_OPTION_INT, .min = 1, .max = MW_MAX_TILE_SIDE},
    {COUNT("margin", 0, MW_MAX_TILE_SIDE)},
    {COUNT("spacing", 0, MW_MAX_TILE_SIDE)},
    {TILE("imageWidth"), .help = "Checked against the sheet, as the next three are"},
    {TILE("imageHeight")},
    {TILE("columns")},
    {TILE("tileCount")},
    {"tiles", MW_OPTION_LIST, EACH(MW_OPTION_OBJECT),
     .help = "Properties and animations of the sheet's tiles, as Tiled writes them"},
    TILE_OPTIONS,
    {"tileOptions", MW_OPTION_OBJECT, .fields = tile_fields, .help = "The same, nested"},

    {"mapSize", MW_OPTION_OBJECT, .fields = size_fields,
     .help = "A fixed size, as --size gives; without one it is worked out, and grows if need be"},
    {FIGURE("freeSpaceTilesQuantity", 0, 1000),
     .help = "Cells added to each element's width and height when the size is worked out"},
    {FIGURE("freeTilesMultiplier", 1, 100), .help = "Multiplies freeSpaceTilesQuantity"},
    {FIGURE("freeSpaceMultiplier", 1, 100), .help = "How much an element's gap adds to its size"},
    {FIGURE("mapSizeFreeSpaceSidesMultiplier", 1, 100), .help = "Multiplies both additions"},

    {BY_ELEMENT("elementsQuantity", MW_OPTION_INT),
     .help = "Overrides quantity, by element: elementsQuantity.house-01=5"},
    {BY_ELEMENT("elementsFreeSpaceAround", MW_OPTION_INT), .help = "Overrides freeSpaceAround"},
    {BY_ELEMENT("elementsAllowPathsInFreeSpace", MW_OPTION_BOOL),
     .help = "Overrides allowPathsInFreeSpace"},
    {BY_ELEMENT("mapCenteredElements", MW_OPTION_INT), .help = "Overrides mapCentered"},
    {COUNT("minimumElementsFreeSpaceAround", 0, 1000),
     .help = "The gap around an element that states none"},
    {FLAG("defaultElementsAllowPathsInFreeSpace", true),
     .help = "Whether paths may cross the gap of an element that does not say"},
    {COUNT("minimumDistanceFromBorders", 1, 1000), .help = "Cells between an element and the edge"},
    {"placeElementsOrder", .fallback = "random",
     ONE_OF("random", "inOrder"),
     .help = "Anywhere, or the first free place in reading order"},
    {FLAG("orderElementsBySize", true), .help = "Place large elements first"},
    {FLAG("randomizeQuantities", false), .help = "Shuffle the turns, and number across elements"},
    {FLAG("placeElementsCloserToBorders", false), .help = "Try the corners and edges first"},
    {"placeRejectResolver", ONE_OF("autoGrow", "moveElements"),
     .help = "When nothing fits: add rows, or first move others. If given, mapSize may grow too"},
    {COUNT("expandElementsSize", 0, 100), .help = "Empty cells added to every side of an element"},
    {"edits", MW_OPTION_LIST,
     .items = &(const MwOption){.type = MW_OPTION_OBJECT, .fields = edit_fields},
     .help = "Move or remove placed elements, in turn; the streets follow"},
    {FLAG("reportElements", false), .help = "Report where each element lies, and what it blocks"},

    {"groundSpots", MW_OPTION_OBJECT,
     .items = &(const MwOption){.type = MW_OPTION_OBJECT, .fields = spot_fields},
     .help = "Ponds, rooms and zones, by key: groundSpots.pond.quantity=2"},
    {"groundSpotsPropertiesMappers", MW_OPTION_OBJECT,
     .items = &(const MwOption){.type = MW_OPTION_OBJECT, .fields = ring_fields},
     .help = "The gids of rings, by tilesKey"},
    {"elementsVariations", MW_OPTION_OBJECT, .items = &(const MwOption){TILES(NULL)},
     .help = "The gids of variations, by tilesKey"},
    {FLAG("includeSpotsAsTerrains", true), .help = "Write a terrain set for each ring and wall"},

    {FLAG("removeGroundLayer", false), .help = "Leave out the ground"},
    {FIGURE("variableTilesPercentage", 0, 100),
     .help = "The share of open ground that gets a tile of the ground-variations layer"},
    {FLAG("blockMapBorder", false), .help = "Frame the map with a collision layer"},
    {FLAG("isBorderWalkable", false), .help = "Let paths use the frame's cells"},
    {FLAG("applyMapBorderInnerWalls", false), .help = "Hang a wall under the top of the frame"},
    {"mapBorderWallsLayerSuffix", .fallback = "-collisions", .help = "Added to its layer's name"},
    {"entryPosition",
     ONE_OF("", "top-left", "top-middle", "top-right", "down-left", "down-middle", "down-right"),
     .help = "Where to cut a gap in the frame"},
    {COUNT("entryPositionSize", 0, MAX_SIDE), .help = "The gap's width"},
    {"entryPositionFrom", .help = "The map that the gap leads to"},

    {COUNT("mainPathSize", 0, 4096), .help = "The width of the entrance, on a random edge"},
    {FLAG("generateElementsPath", true), .help = "Join every element's path cells to the entrance"},
    {FLAG("sortPositionsRelativeToTheMapCenter", true), .help = "Join the central ones first"},
    {"pathSize", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 32,
     .help = "Paths are twice this, less one, cells wide"},
    {TEXTS("collisionLayersForPaths"),
     .help = "Parts of the names of layers that block paths, as collision layers always do"},
    {FLAG("allowPlacePathOverElementsFreeArea", false),
     .help = "Let paths cross the empty cells of an element's rectangle"},
    {FLAG("applySurroundingPathTiles", true), .help = "Draw the ring of edge tiles around paths"},
    {FLAG("splitBordersInLayers", false), .help = "Put the ring in a layer called path-borders"},
    {"splitBordersLayerSuffix", .fallback = "", .help = "Added to that layer's name"},
    {FLAG("cleanPathBorderTilesFromElements", false), .help = "Draw no ring under elements' tiles"},
    {FLAG("cleanPathTilesFromElements", false), .help = "Nor the path itself"},
    {FLAG("applyGroundAsPathTilePostProcess", false), .help = "Draw paths with the ground's tile"},
    {"pathsTilesKey", .fallback = "path", .help = "The terrain set or colour that paths are made of"},
    {FLAG("applyPathsInnerWalls", false), .help = "Hang a wall under the top of the ring"},
    {"pathsInnerWallsTilesKey", .fallback = "path", .help = "From the terrain set KEY-inner-walls"},
    {FLAG("applyPathsOuterWalls", false), .help = "Add a second ring, and a wall under its bottom"},
    {"pathsOuterWallsTilesKey", .fallback = "path", .help = "From the terrain set KEY-outer-walls"},
    {TEXTS("autoMergeLayersByKeys"), .help = "Fuse the layers whose names hold each of these"},

    {TEXTS("mapNames"), .help = "Make a map for each name"},
    {"mapsInformation", MW_OPTION_LIST,
     .items = &(const MwOption){.type = MW_OPTION_OBJECT, .fields = map_fields},
     .help = "Make a map for each {mapName, mapTitle}, with the interiors behind its doors"},
    {"associationsProperties", MW_OPTION_OBJECT,
     .help = "Options for the interiors; dryRun skips them"},
    {FLAG("chainMainPaths", false), .help = "Link each map's main path to the next map's"},

    {"importFile", .help = "Write this file for Reldens' importer; the next two imply import.json"},
    {"roomData", MW_OPTION_OBJECT, .help = "Rooms' fields, for the importer"},
    {FLAG("automaticallyExtrudeMaps", false), .help = "Have the importer extrude the sheets"},
    {FLAG("writeCroppedElementsFiles", false), .help = "Also make a map of each element"},
    {FLAG("removeOptimizedMapFilesAfterGeneration", true),
     .help = "If false, also make a map of the packed composite"},
    {FLAG("debugPathsGrid", false), .help = "Also make a glyph map of where paths may go"},
    {FLAG("shouldDebugAdjacentSpots", false), .help = "Also make a glyph map of the spots' outlines"},
    {"generatedFolder", .help = "Has no effect: the outputs say where maps go"},
    {"associatedMapsConfig", MW_OPTION_ANY, .help = "Has no effect, as in Reldens"},
    {"savedWizardConfig", MW_OPTION_ANY, .help = "Has no effect: it is the state of Reldens' form"},
    {0},
};
/* clang-format on */
