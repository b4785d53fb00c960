/* The methods for clients that draw a campaign's maps themselves. */
#include "campaign/model/fields.h"
#include "daemon/campaigns/method-fields.h"
#include "daemon/campaigns/requests.h"
#include "work-draw.h"

/* clang-format off */
const Method draw_methods[] = {
    {"node.art", "Give the art of a node's own tilesets: all of it, or what players have seen",
     ROLE_SPECTATOR,
     FIELDS(CAMPAIGN, NODE, VIEW,
            {"picture", OBJECT_OF(FIELDS({"name", REQUIRED}, AREA_FIELDS,
                 {"scale", MW_OPTION_INT, .fallback = "64", .min = 1, .max = 256,
                  .help = "Pixels to a cell"},
                 {"lossy", BOOLEAN, .help = "If they are all opaque, a JPEG will do"})),
             .help = "Give these cells of a sprite's picture as the sheet instead"}),
     FIELDS(REVISION, {"tileWidth", INTEGER, REQUIRED}, {"tileHeight", INTEGER, REQUIRED},
            {"sheet", REQUIRED, .help = "A PNG, or if it may be lossy a JPEG, in base64"},
            {"tiles", MW_OPTION_OBJECT, REQUIRED,
             .help = "{x, y, width, height, offsetX, offsetY} by name and by SHEET:ID"},
            {"terrains", LIST_OF(.type = MW_OPTION_OBJECT),
             .help = "For GMs: {id, name, set, type, icon} of each that the terrain op can paint"},
            WARNINGS),
     handle_nodes_out, work_extract_art},

    {"node.draw", "Give the display lists of some areas of a node, as this role may know it",
     ROLE_SPECTATOR,
     FIELDS(CAMPAIGN, NODE, VIEW,
            {"areas", LIST_OF(OBJECT_OF(FIELDS(AREA_FIELDS,
                 {"tag", .help = "That of the list which the client has for it"}))), REQUIRED,
             .help = "Up to " G_STRINGIFY(MAX_DRAWN_AREAS) ", in cells"},
            {"scale", MW_OPTION_NUMBER, .fallback = "64", .min = 0.25, .max = 1024,
             .help = "Pixels to a cell"},
            {"layers", LIST_OF(CHOICES("tiles", "grid", "regions", "points", "names")),
             .help = "By default all but the grid"},
            {"style", CHOICES("painted", "ink"), .help = "By default painted; ink needs a white backdrop"},
            {"theme", .help = "Draw glyphs in this built-in theme"},
            {"highlight", .help = "The id of a node or site whose cells are tinted, with regions"},
            {"keepClear", LIST_OF(OBJECT_OF(FIELDS(POINT_FIELDS))),
             .help = "Cells that a name keeps off, if it has another place"}),
     FIELDS(REVISION,
            {"margin", INTEGER, REQUIRED, .help = "How many cells away a changed tile may show"},
            {"lists", LIST_OF(OBJECT_OF(FIELDS({"tag", REQUIRED}, {"x", INTEGER}, {"y", INTEGER},
                 {"width", INTEGER}, {"height", INTEGER}, {"layers", MW_OPTION_OBJECT},
                 {"sprites", MW_OPTION_LIST}))), REQUIRED,
             .help = "One for each area; only its tag if the client has it"}),
     handle_read, work_draw},

    {0},
};
/* clang-format on */
