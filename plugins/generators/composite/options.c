/* The options keep Reldens' names and defaults, so that its config files work unchanged. */
#include "options.h"

#define FLAG(name, usual) name, MW_OPTION_BOOL, .fallback = #usual
#define COUNT(name, usual, most) name, MW_OPTION_INT, .fallback = #usual, .max = most
#define FIGURE(name, usual, most) name, MW_OPTION_NUMBER, .fallback = #usual, .max = most
#define BY_ELEMENT(name, kind)                                                                     \
    name, MW_OPTION_OBJECT, .items = &(const MwOption)                                             \
    {                                                                                              \
        .type = (kind)                                                                             \
    }

static const MwOption size_fields[] = {
    {"mapWidth", MW_OPTION_INT, .max = 4096},
    {"mapHeight", MW_OPTION_INT, .max = 4096},
    {0},
};

/* clang-format off */
const MwOption composite_options[] = {
    {"compositeElementsFile", .required = TRUE,
     .help = "The composite: a Tiled map whose layers are the elements"},
    {"rootFolder", MW_OPTION_PATH, .fallback = ".",
     .help = "Where the composite is; by default beside the options file"},
    {"mapName", .help = "By default random-map-SEED"},
    {"mapTitle", .help = "Written as the map property mapTitle"},
    {"mapBackgroundColor", .fallback = "#000000", .help = "Written in the map's header"},
    {"factor", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 32,
     .help = "Enlarge the tiles this many times"},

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
     .choices = (const char *const[]){"random", "inOrder", NULL},
     .help = "Anywhere, or the first free place in reading order"},
    {FLAG("orderElementsBySize", true), .help = "Place large elements first"},

    {FLAG("removeGroundLayer", false), .help = "Leave out the ground"},
    {FIGURE("variableTilesPercentage", 0, 100),
     .help = "The share of open ground that gets a tile of the ground-variations layer"},
    {FLAG("blockMapBorder", false), .help = "Frame the map with a collision layer"},
    {FLAG("isBorderWalkable", false), .help = "Let paths use the frame's cells"},

    {COUNT("mainPathSize", 0, 4096), .help = "The width of the entrance, on a random edge"},
    {FLAG("generateElementsPath", true), .help = "Join every element's path cells to the entrance"},
    {FLAG("sortPositionsRelativeToTheMapCenter", true), .help = "Join the central ones first"},
    {"pathSize", MW_OPTION_INT, .fallback = "1", .min = 1, .max = 32,
     .help = "Paths are twice this, less one, cells wide"},
    {"collisionLayersForPaths", MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "Parts of the names of layers that block paths, as collision layers always do"},
    {FLAG("allowPlacePathOverElementsFreeArea", false),
     .help = "Let paths cross the empty cells of an element's rectangle"},
    {FLAG("applySurroundingPathTiles", true), .help = "Draw the ring of edge tiles around paths"},
    {FLAG("splitBordersInLayers", false), .help = "Put the ring in a layer called path-borders"},
    {"splitBordersLayerSuffix", .fallback = "", .help = "Added to that layer's name"},
    {FLAG("cleanPathBorderTilesFromElements", false), .help = "Draw no ring under elements' tiles"},
    {0},
};
/* clang-format on */
