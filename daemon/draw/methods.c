/* The methods for clients that draw a campaign's maps themselves. */
#include "daemon/campaigns/method-fields.h"
#include "daemon/campaigns/requests.h"

/* clang-format off */
const Method draw_methods[] = {
    {"node.art", "Give the art of a node's own tilesets: all of it, or what players have seen",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN, NODE, VIEW),
     FIELDS(REVISION, {"tileWidth", INTEGER, REQUIRED}, {"tileHeight", INTEGER, REQUIRED},
            {"sheet", REQUIRED, .help = "A PNG in base64"},
            {"tiles", MW_OPTION_OBJECT, REQUIRED,
             .help = "{x, y, width, height, offsetX, offsetY} by name and by SHEET:ID"},
            WARNINGS),
     handle_nodes_out, work_extract_art},

    {0},
};
/* clang-format on */
