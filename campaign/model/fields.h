/* The fields that records share with the ops that set them. */
#pragma once

#include "option-table.h"

#include <mapwright/grid.h>
#include <mapwright/tileset.h>
#include <mapwright/traits.h>

#define COORDINATE INTEGER, .min = -MW_MAX_COORDINATE, .max = MW_MAX_COORDINATE
#define SIDE INTEGER, .min = 1, .max = MW_MAX_COORDINATE
#define MEANINGS                                                                                   \
    CHOICES("none", "floor", "ground", "feature", "bridge", "door", "stairs-up", "stairs-down",    \
            "wall", "obstacle", "tree", "water", "deep-water", "lava", "shallows")

/* clang-format off */
#define POINT_FIELDS {"x", COORDINATE, REQUIRED}, {"y", COORDINATE, REQUIRED}
#define AREA_FIELDS \
    POINT_FIELDS, {"width", SIDE, .help = "By default 1"}, {"height", SIDE, .help = "By default 1"}
#define PLACE_FIELDS {"node", REQUIRED}, POINT_FIELDS

#define NODE_FIELDS \
    {"kind", CHOICES("region", "interior")}, \
    {"environ", .help = "What kind of place it is, such as forest or inn"}, \
    {"scale", .help = "How wide a cell is, such as 5 ft or 6 mi. Without it, one is guessed"}, \
    {"lit", BOOLEAN, .help = "Lights or darkens all of it. Without it, each room decides"}, \
    {"story", .help = "What the GM is told of the whole place"}, \
    {"lock", OBJECT_OF(FIELDS({"requires", .help = "The item that opens it"}, {"open", BOOLEAN}))}, \
    {"start", OBJECT_OF(FIELDS(POINT_FIELDS)), .help = "Where a party begins"}
#define PROJECTION_FIELD \
    {"projection", .flags = MW_OPTION_SHORTHAND, .help = "The shape of its cells; by default squares", \
     OBJECT_OF(FIELDS({"kind", CHOICES("square", "isometric", "staggered", "hexagonal"), REQUIRED}, \
         {"tileWidth", INTEGER, .min = 1, .max = MW_MAX_TILE_SIDE}, \
         {"tileHeight", INTEGER, .min = 1, .max = MW_MAX_TILE_SIDE}, \
         {"staggerAxis", CHOICES("x", "y"), .help = "x moves every other column, and gives hexes flat tops"}, \
         {"staggerIndex", CHOICES("odd", "even"), .help = "Which rows or columns are moved"}, \
         {"hexSide", INTEGER, .max = MW_MAX_TILE_SIDE, .help = "In pixels"}))}
#define LAYER_FIELDS \
    {"visible", BOOLEAN, .help = "A hidden layer is neither drawn nor sent to players"}, \
    {"locked", BOOLEAN, .help = "A locked layer cannot be painted"}, \
    {"opacity", MW_OPTION_NUMBER, .max = 1}, \
    {"meaning", MEANINGS, .help = "What every filled cell means, whatever its tile"}
#define LAYER_COLLISIONS \
    {"collisions", CHOICES("tiles", "blocks", "objects", "none"), \
     .help = "Whether its colliding tiles block, all do, or none. objects: all do, for a map's shapes"}
#define TILE_FIELDS \
    {"meaning", MEANINGS}, {"glyph"}, \
    {"traits", OBJECT_OF(mw_trait_fields), .help = "Those that differ from its meaning's"}
#define CELL_FIELDS \
    {"note", .help = "For the GM alone"}, \
    {"poi", CHOICES("settlement", "landmark", "dungeon", "shop", "quest", "custom"), \
     .help = "Makes it a point of interest"}, \
    {"discoverable", BOOLEAN, .help = "Hides the point from players until it is discovered"}, \
    {"discovered", BOOLEAN}, \
    {"stairway", INTEGER, .min = 1, .max = 1e6, \
     .help = "Where several join two nodes, its stairs lead to those with the same number"}, \
    {"pose", MW_OPTION_LIST, .items = &(const MwOption){.type = MW_OPTION_INT, .min = -100, .max = 100}, \
     .help = "How a picture sets the building whose door this is: degrees clockwise, then hundredths of a cell east and south"}, \
    {"span", INTEGER, .min = 1, .max = 64, .help = "Its art covers a square, right and down"}
#define MARKER_FIELDS \
    {"kind", CHOICES("character", "creature", "handout")}, \
    {"name"}, \
    {"at", OBJECT_OF(FIELDS(PLACE_FIELDS)), .help = "A character without it is with the party"}, \
    {"hidden", BOOLEAN, .help = "Keeps it from players. A new handout is hidden"}, \
    {"text", .help = "What players may read"}, \
    {"note", .help = "For the GM alone"}, \
    {"count", INTEGER, .min = 1, .max = 1e6, .help = "How many creatures it stands for"}, \
    {"disposition", .help = "Such as hostile or friendly"}, \
    {"data", MW_OPTION_ANY, .help = "Any value, for the GM alone"}
#define CLOCK_FIELDS \
    {"day", INTEGER, .min = 1, .max = 1e9}, \
    {"watch", INTEGER, .max = 5, .help = "Dawn, Morning, Midday, Afternoon, Dusk, Night"}, \
    {"minutes", INTEGER, .max = 239, .help = "Within the watch"}
#define CAMPAIGN_FIELDS {"name"}, {"splitParty", BOOLEAN, .help = "Whether characters move alone"}
/* clang-format on */
