/* The table of ops. Checking, rpc.discover and the command line's help all read it. */
#include "campaign/model/fields.h"
#include "invariants.h"
#include "ops.h"

#include <mapwright/text.h>

/* clang-format off */
#define NODE {"node", REQUIRED, .help = "Its id, or a name that only it has"}
#define LAYER {"layer", .help = "One layer, by id or name; by default the cell's whole stack"}
#define JOIN \
    {"join", BOOLEAN, .help = "Fit the walls, doors, roads, rivers and shores here and around"}
#define BRUSH \
    {"tile", REQUIRED, \
     .help = "A built-in tile, one of the node's, or SHEET:ID; or a family that picks its own " \
             "pieces, such as interior-wall, interior-door, road, river, town-wall or sea"}, \
    LAYER, JOIN, \
    {"overlay", BOOLEAN, .help = "Lay it over what is there"}, \
    {"flips", INTEGER, .max = 15, .help = "8 for across, 4 for down, 2 for the diagonal, added"}
#define SOME_AREA \
    {"x", COORDINATE, .help = "Without x and y, the whole node"}, {"y", COORDINATE}, \
    {"width", SIDE, .help = "By default 1"}, {"height", SIDE, .help = "By default 1"}
#define FOG_SHAPE \
    SOME_AREA, {"radius", INTEGER, .max = 1000, .help = "A disc around x, y instead"}, \
    {"room", BOOLEAN, .help = "The room at x, y instead, with its walls and doors"}
#define INDEX {"index", INTEGER, .max = 1e6, .help = "Its place among its siblings; 0 is the bottom"}
#define BASE(name) {name, .help = "What you started from. If it has changed since, both are kept"}
#define FEATURE_PARAMS \
    NODE, {"id", .help = "By default a new one is made"}, BASE("baseText"), BASE("baseNote")
#define FEATURE_FIELDS \
    {"kind", .help = "room, door, key, treasure, trap, creature, light, wall, place, label, or your own"}, \
    {"x", COORDINATE}, {"y", COORDINATE}, \
    {"rects", LIST_OF(LIST_OF(INTEGER)), .help = "A room's floor, as [x, y, w, h] lists"}, \
    {"points", LIST_OF(LIST_OF(.type = MW_OPTION_NUMBER)), .help = "A wall's or label's line, as [x, y] lists"}, \
    {"name"}, {"note", .help = "For the GM alone"}, {"number", INTEGER, .help = "Of a room"}, \
    {"type", .help = "Of a room, such as crypt; of a door: door, portcullis or window"}, \
    {"text", .help = "What one sees on entering a room"}, {"lit", BOOLEAN}, \
    {"state", .help = "Of a door: open, closed or locked"}, {"secret", BOOLEAN}, \
    {"key", .help = "The id of a door's key"}, {"found", BOOLEAN}, {"count", INTEGER}, \
    {"radius", MW_OPTION_NUMBER, .help = "Of a light, in cells"}, {"color", .help = "#RRGGBB"}, \
    {"keeper", .help = "Of a place"}, {"rumours", LIST_OF(.type = MW_OPTION_STRING)}
#define PIXELS MW_OPTION_NUMBER, .max = MW_IMAGE_MAX_SIDE
#define DATA_KEY {"namespace", REQUIRED, .help = "Your tool's name"}, {"key", REQUIRED}

const MwOp mw_ops[] = {
    {"paint", "Put a tile on a cell",
     FIELDS(NODE, POINT_FIELDS, BRUSH, {"span", INTEGER, .min = 1, .max = 64}), mw_op_paint},
    {"erase", "Take the tiles off a cell or a rectangle",
     FIELDS(NODE, AREA_FIELDS, LAYER, JOIN), mw_op_erase},
    {"rect", "Paint a rectangle",
     FIELDS(NODE, AREA_FIELDS, BRUSH, {"outline", BOOLEAN, .help = "Only its edge"}), mw_op_rect},
    {"fill", "Paint a cell, and all that are joined to it and show the same tile",
     FIELDS(NODE, POINT_FIELDS, BRUSH), mw_op_fill},
    {"terrain", "Paint a terrain of the node's tilesets, and fit the tiles around it",
     FIELDS(NODE, {"terrain", REQUIRED, .help = "A Wang colour, as NAME or SET/NAME; SET/ erases"},
            {"x", COORDINATE}, {"y", COORDINATE}, {"width", SIDE}, {"height", SIDE},
            {"cells", LIST_OF(LIST_OF(COORDINATE)), .help = "A stroke instead, as [x, y] lists"},
            {"fill", BOOLEAN, .help = "Replace the whole patch at x, y"},
            {"narrow", BOOLEAN, .help = "Only each cell's top left corner"},
            {"layer", .help = "By default the one that has the set's tiles"}),
     mw_op_terrain},
    {"room", "Draw a floor with walls along the rectangle's edge",
     FIELDS(NODE, POINT_FIELDS, {"width", SIDE, REQUIRED}, {"height", SIDE, REQUIRED},
            {"floor", .fallback = "interior-floor-1", .help = "A tile; its variants are mixed"},
            {"wall", .fallback = "interior-wall", .help = "A tile or a family"},
            {"merge", BOOLEAN, .fallback = "true", .help = "Open it to the rooms that it touches"}),
     mw_op_room},
    {"stamp", "Paint a pattern",
     FIELDS(NODE, POINT_FIELDS, LAYER,
            {"rows", LIST_OF(LIST_OF(.type = MW_OPTION_ANY)), REQUIRED,
             .help = "Rows of tiles, or of stacks of them from the bottom; null leaves a cell"}),
     mw_op_stamp},
    {"copy", "Stamp the tiles and features of a rectangle of this node or another",
     FIELDS(NODE, POINT_FIELDS, {"from", OBJECT_OF(FIELDS(NODE, AREA_FIELDS)), REQUIRED}),
     mw_op_copy},
    {"link", "Make cells lead to another node",
     FIELDS(NODE, AREA_FIELDS, {"to", REQUIRED, .help = "The node that they lead to"}), mw_op_link},
    {"unlink", "Make cells lead nowhere",
     FIELDS(NODE, SOME_AREA, {"to", .help = "Only those that lead to this node"}), mw_op_unlink},
    {"reveal", "Show cells to the players", FIELDS(NODE, FOG_SHAPE), mw_op_reveal},
    {"hide", "Take cells back from the players", FIELDS(NODE, FOG_SHAPE), mw_op_hide},
    {"note", "Write the GM's note on a cell",
     FIELDS(NODE, POINT_FIELDS, {"text", REQUIRED, .help = "Empty to remove it"}, BASE("baseText")),
     mw_op_note},
    {"cell", "Set what is known of a cell",
     FIELDS(NODE, POINT_FIELDS, CELL_FIELDS, BASE("baseNote")), mw_op_cell},
    {"tile.define", "Add a tile to a node, or change one there",
     FIELDS(NODE, {"name", REQUIRED}, TILE_FIELDS), mw_op_tile_define},
    {"feature.set", "Add or change a room, door, key, treasure, trap, creature, light or wall",
     FIELDS(FEATURE_PARAMS, FEATURE_FIELDS), mw_op_feature_set, FIELDS(FEATURE_PARAMS)},
    {"feature.show", "Give players a room's text, as a handout",
     FIELDS(NODE, {"id", REQUIRED}, {"name", .help = "The handout's; by default the node's"}),
     mw_op_feature_show},
    {"feature.remove", "Remove a feature", FIELDS(NODE, {"id", REQUIRED}), mw_op_feature_remove},

    {"layer.add", "Add a layer of tiles, on top unless index says otherwise",
     FIELDS(NODE, {"name", REQUIRED}, {"id", .help = "By default one is made"}, INDEX,
            LAYER_FIELDS),
     mw_op_layer_add},
    {"layer.update", "Change or move a layer",
     FIELDS(NODE, {"layer", REQUIRED}, {"name"}, INDEX, LAYER_FIELDS), mw_op_layer_update},
    {"layer.remove", "Remove a layer and its tiles",
     FIELDS(NODE, {"layer", REQUIRED}), mw_op_layer_remove},

    {"node.create", "Add an empty node",
     FIELDS({"name", REQUIRED}, {"width", SIDE, REQUIRED}, {"height", SIDE, REQUIRED},
            {"id", .help = "By default one is made"}, {"parent"}, NODE_FIELDS, PROJECTION_FIELD),
     mw_op_node_create},
    {"node.rename", "Rename a node", FIELDS(NODE, {"name", REQUIRED}), mw_op_node_rename},
    {"node.update", "Change a node's kind, environ, scale, light, story, lock or start",
     FIELDS(NODE, NODE_FIELDS, BASE("baseStory")), mw_op_node_update},
    {"node.move", "Give a node another parent, and drop its links with the old one",
     FIELDS(NODE, {"parent", .help = "Without it, the node becomes a root"}), mw_op_node_move},
    {"node.delete", "Delete a node and all below it", FIELDS(NODE), mw_op_node_delete},
    {"resize", "Change a node's bounds. Cells keep their coordinates, and those outside go",
     FIELDS(NODE, {"width", SIDE, REQUIRED}, {"height", SIDE, REQUIRED},
            {"x", COORDINATE, .help = "The first column; by default as it was"}, {"y", COORDINATE}),
     mw_op_resize},
    {"grid.align", "Lay another grid over a node's picture. All that is in it stays on its pixels",
     FIELDS(NODE, {"cellWidth", PIXELS, .min = 1, REQUIRED, .help = "The picture's pixels to a cell"},
            {"cellHeight", PIXELS, .min = 1, .help = "By default the width"},
            {"offsetX", PIXELS, .min = -MW_IMAGE_MAX_SIDE, .help = "A pixel at which a grid line lies; by default 0"},
            {"offsetY", PIXELS, .min = -MW_IMAGE_MAX_SIDE},
            {"layer", .help = "The image layer; by default the lowest"}),
     mw_op_grid_align},

    {"campaign.update", "Change the campaign's name or settings",
     FIELDS(CAMPAIGN_FIELDS), mw_op_campaign_update},
    {"party.place", "Put the party on a cell", FIELDS(NODE, POINT_FIELDS), mw_op_party_place},
    {"marker.set", "Add or change a character, creature or handout",
     FIELDS({"id", .help = "By default a new one is made"}, MARKER_FIELDS, BASE("baseText"),
            BASE("baseNote")),
     mw_op_marker_set},
    {"marker.remove", "Remove a marker", FIELDS({"id", REQUIRED}), mw_op_marker_remove},
    {"entry.set", "Record the cell of its parent through which a traveller entered a node",
     FIELDS(NODE, POINT_FIELDS, {"traveller", .fallback = "party", .help = "Or a marker's id"}),
     mw_op_entry_set},
    {"clock.set", "Set the time", FIELDS(CLOCK_FIELDS), mw_op_clock_set},
    {"data.set", "Keep a value of your own",
     FIELDS(DATA_KEY, {"value", MW_OPTION_ANY}, {"shared", BOOLEAN, .help = "Players get it too"}),
     mw_op_data_set},
    {"data.remove", "Remove a value of your own", FIELDS(DATA_KEY), mw_op_data_remove},
    {0},
};
/* clang-format on */

static const MwOp *
find_op(JsonObject *given, GError **error)
{
    const char *name = mw_json_peek_string(given, "op");

    for (const MwOp *op = mw_ops; name && op->name; op++)
        if (g_str_equal(op->name, name))
            return op;
    if (!name)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS,
                            "expected an object with an \"op\", such as paint");

    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (const MwOp *op = mw_ops; op->name; op++)
        g_ptr_array_add(names, (gpointer)op->name);

    g_autofree char *hint = mw_text_suggest(name, names);

    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "there is no op \"%.80s\"%s", name, hint);
}

static JsonObject *
check_params(const MwOp *op, JsonObject *given, GError **error)
{
    if (!op->own_params)
        return mw_options_check(op->params, given, &(MwOptionRules){0}, error);

    g_autoptr(JsonObject) own = json_object_new();

    for (const MwOption *param = op->own_params; param->name; param++) {
        mw_json_copy_member(own, given, param->name);
        json_object_remove_member(given, param->name);
    }
    return mw_options_check(op->own_params, own, &(MwOptionRules){0}, error);
}

static gboolean
run_op(MwEdit *edit, JsonNode *item, GError **error)
{
    JsonObject *whole = JSON_NODE_HOLDS_OBJECT(item) ? json_node_get_object(item) : NULL;
    const MwOp *op = find_op(whole, error);
    g_autoptr(JsonObject) given = mw_json_clone(whole);

    json_object_remove_member(given, "op");

    g_autoptr(JsonObject) checked = op ? check_params(op, given, error) : NULL;
    const char *node = mw_json_peek_string(checked, "node");

    edit->op = checked;
    edit->given = given;
    edit->node = node ? mw_campaign_find_node(edit->campaign, node, error) : NULL;

    gboolean done = checked && (!node || edit->node) &&
                    mw_check_name("name", mw_json_peek_string(checked, "name"), error) &&
                    mw_check_name("id", mw_json_peek_string(checked, "id"), error) &&
                    op->run(edit, error);

    edit->op = edit->given = NULL;
    return done;
}

gboolean
mw_campaign_apply(MwCampaign *campaign, JsonArray *ops, const MwTilesetSource *tilesets,
                  JsonArray *ids, JsonArray *warnings, GError **error)
{
    g_autoptr(MwGrid) chunks = mw_grid_new();
    MwEdit edit = {.campaign = campaign,
                   .ids = ids,
                   .warnings = warnings,
                   .chunks = chunks,
                   .tilesets = tilesets};

    if (mw_json_length(ops) > MW_MAX_OPS)
        return mw_fail(error, MW_ERROR_LIMIT, "a batch holds up to %d ops", MW_MAX_OPS);
    for (guint i = 0; i < mw_json_length(ops); i++) {
        if (!run_op(&edit, json_array_get_element(ops, i), error))
            return mw_fail_in(error, "ops[%u]: ", i);
        mw_campaign_restore_invariants(campaign);
    }
    return mw_campaign_finish_change(campaign, warnings, error);
}
