/* The campaign methods of the method table. Those of one connection begin in the order sent. */
#include "campaign/model/fields.h"
#include "method-fields.h"
#include "requests.h"

/* clang-format off */
#define REVERT_PARAMS(which) \
    FIELDS(CAMPAIGN, {"revision", INTEGER, .min = 1, .max = MAX_REVISION, .help = (which)}, \
           {"force", BOOLEAN, .help = "Even if others' later work must go with it"}, \
           {"own", BOOLEAN, .help = "Only this client's changes, and not players' moves"}, CHANGE)
#define REVERT_RESULT \
    FIELDS(REVISION, {"target", INTEGER, REQUIRED, .help = "The revision that was taken back"}, \
           {"label", REQUIRED}, \
           {"kept", INTEGER, REQUIRED, .help = "Cells and fields left as others changed them"})
#define PLACEMENT \
    {"name", .help = "By default the map's own"}, \
    {"parent", .help = "The node to put it below; by default it is a root"}, \
    {"at", OBJECT_OF(FIELDS(AREA_FIELDS)), .help = "Cells of the parent to link to it"}, \
    {"node", .help = "A node to replace. It keeps its id, name and parent, and if a map is read, " \
                     "its notes, fog and all below it"}
#define DESTINATION PLACEMENT, CHANGE, JOB
#define SKIN \
    {"skin", MW_OPTION_PATH, .help = "A Tiled tileset whose terrains the maps are laid with"}, \
    {"match", MW_OPTION_OBJECT, .help = "The skin's terrain for each kind of ground that it names"}
#define INSERTED \
    REVISION, {"node", REQUIRED, .help = "The id of the top node"}, {"name", REQUIRED}, \
    {"count", INTEGER, REQUIRED, .help = "How many nodes were made"}, WARNINGS
#define LOSSES \
    OBJECT_OF(FIELDS({"cells", INTEGER, REQUIRED, .help = "Painted since it was generated"}, \
                     {"notes", INTEGER, REQUIRED}, {"links", INTEGER, REQUIRED}, \
                     {"explored", INTEGER, REQUIRED}, {"maps", INTEGER, REQUIRED}, \
                     {"phrases", LIST_OF(.type = MW_OPTION_STRING), REQUIRED, \
                      .help = "Those that are not 0, in words"}))
#define TRANSFER {"transfer", REQUIRED, .help = "The id of a file that travels in pieces"}
#define SIZE {"size", INTEGER, REQUIRED, .max = MAX_REVISION, .help = "In bytes"}
#define OFFSET {"offset", INTEGER, REQUIRED, .max = MAX_REVISION}
#define BYTES {"data", REQUIRED, .help = "In base64"}
#define NODE_RECORD \
    {"id", REQUIRED}, {"name", REQUIRED}, {"parent", MW_OPTION_ANY, .help = "An id, or null"}, \
    NODE_FIELDS, POINT_FIELDS, {"width", INTEGER, REQUIRED}, {"height", INTEGER, REQUIRED}
#define PLANE \
    OBJECT_OF(FIELDS({"palette", MW_OPTION_LIST, REQUIRED}, {"rows", MW_OPTION_LIST, REQUIRED})), \
    REQUIRED
#define ENTRY \
    {"time", INTEGER, .help = "In seconds since 1970"}, {"client"}, {"label"}, {"key"}, \
    {"action", CHOICES("create", "edit", "undo", "redo")}, \
    {"target", INTEGER, .help = "The revision that an undo or redo took back"}, \
    {"player", BOOLEAN, .help = "A player's move, or the undo or redo of one"}
#define PRESENCE \
    FIELDS(CAMPAIGN, {"clients", OBJECTS({"id", INTEGER, REQUIRED}, \
                                         {"role", REQUIRED, .choices = role_names}, \
                                         {"client"}, {"character"}, {"node"})})

const Method campaign_methods[] = {
    {"campaign.create", "Start an empty campaign",
     ROLE_GM, FIELDS({"name", REQUIRED}), FIELDS(CAMPAIGN), handle_background, work_create},

    {"campaign.list", "List the campaigns",
     ROLE_GM, FIELDS({"deleted", BOOLEAN, .help = "The deleted ones instead, the latest first"}),
     FIELDS({"campaigns", OBJECTS(CAMPAIGN, {"name"}, {"revision", INTEGER}, {"maps", INTEGER},
                                  {"firstMap", .help = "The name of the first top node"},
                                  {"changed", INTEGER, .help = "In seconds since 1970"},
                                  {"deleted", INTEGER, .help = "In seconds since 1970"},
                                  {"problem", .help = "Why its file cannot be read"})}),
     handle_background, work_list},

    {"campaign.get", "Describe a campaign, but for its nodes' cells, as this role may know it",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN, VIEW),
     FIELDS(CAMPAIGN, REVISION, CAMPAIGN_FIELDS,
            {"party", MW_OPTION_ANY, .help = "{node, x, y}; null while there is no node"},
            {"clock", OBJECT_OF(FIELDS(CLOCK_FIELDS)), REQUIRED},
            {"nodes", OBJECTS(NODE_RECORD), .help = "Each before those below it"},
            {"markers", OBJECTS({"id", REQUIRED}, MARKER_FIELDS)},
            {"namespaces", LIST_OF(.type = MW_OPTION_STRING), REQUIRED, .help = "For data.get"},
            OWN_CHARACTER),
     handle_read, work_get},

    {"campaign.apply", "Make a batch of edits, all or none, and answer once it is on the disk",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"ops", MW_OPTION_LIST, REQUIRED, .help = "Objects, as x-ops describes them"},
            CHANGE),
     FIELDS(REVISION, {"ids", LIST_OF(.type = MW_OPTION_STRING),
                       .help = "Of the nodes, layers and markers that it made"},
            {"warnings", LIST_OF(.type = MW_OPTION_STRING), .help = "Of texts that were merged"}),
     handle_edit, work_apply},

    {"campaign.subscribe", "Be sent campaign.changed for every change from now on",
     ROLE_SPECTATOR,
     FIELDS(CAMPAIGN,
            {"since", INTEGER, .max = MAX_REVISION, .help = "Begin after this revision instead"},
            {"snapshot", BOOLEAN, .help = "Begin with the whole campaign instead"},
            {"presence", BOOLEAN, .help = "Be sent presence.changed too"}),
     FIELDS(REVISION, OWN_CHARACTER), handle_subscribe, work_subscribe},

    {"campaign.unsubscribe", "End this connection's subscription",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN), FIELDS(REVISION), handle_unsubscribe},

    {"campaign.undo", "Take back a change, but for what others have changed since",
     ROLE_GM, REVERT_PARAMS("Anybody's change; by default the latest of this client's and players'"),
     REVERT_RESULT, handle_edit, work_undo},

    {"campaign.redo", "Take back an undo",
     ROLE_GM, REVERT_PARAMS("Anybody's undo; by default the latest of this client's, or of a move"),
     REVERT_RESULT, handle_edit, work_redo},

    {"campaign.history", "List changes, the latest first",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"limit", INTEGER, .fallback = "50", .min = 1, .max = 10000},
            {"before", INTEGER, .max = MAX_REVISION, .help = "Only revisions below this"}),
     FIELDS(REVISION, {"oldest", INTEGER, REQUIRED, .help = "The first that the log still has"},
            {"entries", OBJECTS(REVISION, ENTRY, {"undone", BOOLEAN, REQUIRED})},
            {"undo", MW_OPTION_OBJECT, .help = "The entry that this client's undo would take back"}),
     handle_read, work_history},

    {"campaign.export", "Copy a campaign, with its images, history and checkpoints, to one file",
     ROLE_GM, FIELDS(CAMPAIGN, {"path", MW_OPTION_PATH, REQUIRED}, CWD),
     FIELDS(REVISION, {"path", MW_OPTION_PATH, REQUIRED}), handle_export, work_export,
     .local = TRUE},

    {"campaign.import", "Add a backup, or a Campaign Builder export, as a new campaign",
     ROLE_GM,
     FIELDS({"path", MW_OPTION_PATH, REQUIRED},
            {"name", .help = "For a Campaign Builder export; by default the file's"}, JOB),
     FIELDS(CAMPAIGN, {"warnings", LIST_OF(.type = MW_OPTION_STRING)}), handle_import, work_import},

    {"campaign.delete", "Take a campaign out of service. campaign.undelete brings it back",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"ifUnused", BOOLEAN,
                       .help = "Only if it is empty and was never changed; no file is then kept"}),
     NULL, handle_delete, work_delete},

    {"campaign.undelete", "Bring a deleted campaign back, under a new id if its own has been taken",
     ROLE_GM, FIELDS({"campaign", REQUIRED, .help = "As campaign.list gives it among the deleted"}),
     FIELDS(CAMPAIGN), handle_background, work_undelete},

    {"backup.create", "Make a backup of a campaign, to be fetched with transfer.read",
     ROLE_GM, FIELDS(CAMPAIGN), FIELDS(TRANSFER, SIZE, REVISION),
     handle_backup_create, work_make_backup},

    {"backup.restore", "Check a backup that has been sent, and add it as a new campaign, once",
     ROLE_GM, FIELDS(TRANSFER), FIELDS(CAMPAIGN), handle_backup_restore, work_restore_backup},

    {"transfer.begin", "Begin to send a file in pieces, as a backup or as one of a job's files",
     ROLE_GM, FIELDS(SIZE, {"name", .fallback = "the file", .help = "What errors call it"}),
     FIELDS(TRANSFER), handle_transfer_begin},

    {"transfer.write", "Send the next piece of a file",
     ROLE_GM, FIELDS(TRANSFER, OFFSET, BYTES), NULL, handle_transfer_piece, work_write_piece},

    {"transfer.read", "Read up to " G_STRINGIFY(TRANSFER_PIECE_MEGABYTES) " MiB of a file",
     ROLE_GM, FIELDS(TRANSFER, OFFSET), FIELDS(BYTES), handle_transfer_piece, work_read_piece},

    {"transfer.discard", "End a transfer, and remove its file",
     ROLE_GM, FIELDS(TRANSFER), NULL, handle_transfer_discard},

    {"checkpoint.create", "Keep the campaign as it is under a name",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"name", REQUIRED}, {"force", BOOLEAN, .help = "Replace one of that name"}),
     FIELDS(REVISION), handle_write, work_add_checkpoint},

    {"checkpoint.list", "List the checkpoints",
     ROLE_GM, FIELDS(CAMPAIGN),
     FIELDS(REVISION, {"checkpoints", OBJECTS({"name", REQUIRED}, REVISION, {"time", INTEGER})}),
     handle_read, work_list_checkpoints},

    {"checkpoint.restore", "Bring the campaign back to a checkpoint, as a change that can be undone",
     ROLE_GM, FIELDS(CAMPAIGN, {"name", REQUIRED}, CHANGE), FIELDS(REVISION),
     handle_edit, work_restore_checkpoint},

    {"checkpoint.delete", "Delete a checkpoint",
     ROLE_GM, FIELDS(CAMPAIGN, {"name", REQUIRED}), FIELDS(REVISION),
     handle_write, work_remove_checkpoint},

    {"node.generate", "Generate maps as nodes. A campaign's first node also gets the party",
     ROLE_GM, FIELDS(CAMPAIGN, RECIPE, SKIN, HEXES, DESTINATION),
     FIELDS(INSERTED, GENERATED,
            {"replaced", LOSSES, .help = "What went with the node; campaign.undo brings it back"}),
     handle_generate, work_insert_nodes},

    {"node.edits", "Say how a node was made, and what generating it anew would remove",
     ROLE_GM, FIELDS(CAMPAIGN, NODE),
     FIELDS(REVISION, {"losses", LOSSES, REQUIRED},
            {"recipe", MW_OPTION_OBJECT, REQUIRED,
             .help = "The archetype, size, depth, options and optionsFile, as far as it has them"}),
     handle_read, work_get_node_edits},

    {"node.preview", "Write or draw what node.generate would make, and change nothing",
     ROLE_GM, FIELDS(CAMPAIGN, RECIPE, PLACEMENT, OUTPUTS, JOB), FIELDS(GENERATED, WRITTEN),
     handle_generate},

    {"node.expand", "Generate the map that a site of a node would have had",
     ROLE_GM,
     FIELDS(CAMPAIGN, NODE,
            {"site", REQUIRED, .help = "Its id, its title, or one of its cells as X,Y"},
            DEPTH, OPTIONS, SKIN, CHANGE, JOB),
     FIELDS(INSERTED, GENERATED), handle_generate, work_insert_nodes},

    {"node.import", "Read a map as a node, with its images and the maps beside it that it leads to",
     ROLE_GM, FIELDS(CAMPAIGN, INPUT, SKIN, DESTINATION), FIELDS(INSERTED), handle_nodes_in, work_insert_nodes},

    {"node.get", "Describe a node and its cells, as this role may know them",
     ROLE_SPECTATOR,
     FIELDS(CAMPAIGN, NODE, {"area", OBJECT_OF(FIELDS(AREA_FIELDS)), .help = "Only these cells"},
            {"blocked", BOOLEAN, .help = "For the GM: also give what cannot be walked on"}, VIEW),
     FIELDS(REVISION, NODE_RECORD,
            {"collisions", .help = "For the GM: how a game's map marks what blocks"},
            {"blocked", MW_OPTION_OBJECT, .help = "If asked for: the cells that cannot be entered"},
            {"fences", LIST_OF(.type = MW_OPTION_ANY),
             .help = "With it: the two ends of each fence between cells"},
            {"layers", OBJECTS({"id", REQUIRED}, {"name", REQUIRED}, LAYER_FIELDS, LAYER_COLLISIONS,
                               {"paint", PLANE}),
             .help = "From the bottom"},
            {"tiles", MW_OPTION_OBJECT, REQUIRED, .help = "The node's own, by name"},
            {"cells", MW_OPTION_OBJECT, REQUIRED, .help = "Notes and the like, by X,Y"},
            {"sites", MW_OPTION_OBJECT, REQUIRED, .help = "Those without a map yet, by id"},
            {"entries", MW_OPTION_OBJECT, REQUIRED, .help = "By traveller"},
            {"remembered", MW_OPTION_OBJECT, REQUIRED,
             .help = "For the GM: doors that the party last saw open or found locked, by place"},
            {"links", PLANE}, {"revealed", PLANE},
            {"sight", PLANE, .help = "The cells that a traveller sees now"},
            {"rules", OBJECT_OF(FIELDS(RULES)), REQUIRED, .help = "How it is played"},
            {"frontier", PLANE, .help = "In an interior, the hidden cells beside open ones"}),
     handle_read, work_get_node},

    {"node.export", "Write or draw a node in any format",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"node", .help = "Its id or name; without it, all nodes"},
            {"depth", INTEGER, .max = MW_MAX_NESTING,
             .help = "Levels of the nodes below it to write too"},
            {"fog", BOOLEAN, .help = "With the players' view, false gives them what they have not explored too"},
            {"preview", BOOLEAN, .help = "The files will not be kept, so none can come back edited"},
            OUTPUTS, JOB),
     FIELDS(REVISION, WRITTEN), handle_nodes_out, work_extract},

    {"node.render", "Draw a node in play, with fog, tokens and exits, as this role may know it",
     ROLE_SPECTATOR,
     FIELDS(CAMPAIGN, {"node", .help = "By default the traveller's"}, CHARACTER, VIEW,
            {"format", CHOICES("png", "svg", "text"), .fallback = "png"},
            {"scale", MW_OPTION_NUMBER, .min = 1, .max = 128, .help = "Pixels to a cell"},
            {"style", CHOICES("painted", "ink")},
            {"grid", BOOLEAN}, {"coordinates", BOOLEAN}, {"color", BOOLEAN, .help = "Of text"}),
     FIELDS(REVISION, WRITTEN), handle_nodes_out, work_stage},

    {"campaign.warnings", "List the nodes that nothing leads to, or that have no way out",
     ROLE_GM, FIELDS(CAMPAIGN),
     FIELDS(REVISION, {"warnings", OBJECTS(NODE, {"name", REQUIRED}, {"message", REQUIRED},
                                           {"kind", REQUIRED,
                                            CHOICES("unlinked", "stranded", "sealed")})}),
     handle_read, work_get_warnings},

    {"data.get", "Read the values that data.set has put in a namespace",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN, {"namespace", REQUIRED}),
     FIELDS(REVISION, {"entries", MW_OPTION_OBJECT, REQUIRED, .help = "{value, shared} by key"}),
     handle_read, work_get_data},

    {"asset.get", "Read an image or a tileset that a node names",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"id", REQUIRED}, {"offset", INTEGER, .max = MAX_REVISION, .help = "The first byte"},
            {"length", INTEGER, .min = 1, .max = MAX_REVISION, .help = "At most this many bytes"}),
     FIELDS(REVISION, BYTES, SIZE), handle_read, work_get_asset},

    {"presence.set", "Say which node this subscriber is looking at",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN, {"node", .help = "Without it, none"}), FIELDS(REVISION),
     handle_presence_set, work_find_node},

    {"presence.list", "List a campaign's subscribers",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN), PRESENCE, handle_presence_list},

    {"campaign.ping", "Point at a cell, for all subscribers who know its node",
     ROLE_PLAYER, FIELDS(CAMPAIGN, NODE, POINT_FIELDS), FIELDS(REVISION), handle_ping, work_ping},

    {0},
};

const Method campaign_notifications[] = {
    {"campaign.changed", "One change, or a snapshot",
     .params = FIELDS(CAMPAIGN, REVISION, ENTRY,
                      CUES, NOTICES,
                      {"snapshot", BOOLEAN, .help = "Forget all that came before"},
                      {"more", BOOLEAN, .help = "The revision goes on in the next notification"},
                      {"changes", OBJECTS({"path", LIST_OF(.type = MW_OPTION_STRING), REQUIRED},
                                          {"value", MW_OPTION_ANY}, {"palette", MW_OPTION_LIST},
                                          {"rows", MW_OPTION_LIST})})},
    {"campaign.closed", "The subscription has ended",
     .params = FIELDS(CAMPAIGN, {"reason", REQUIRED})},
    {"presence.changed", "A subscriber has come, gone or moved", .params = PRESENCE},
    {"campaign.pinged", "Somebody has pointed at a cell",
     .params = FIELDS(CAMPAIGN, PLACE_FIELDS, {"role", REQUIRED, .choices = role_names},
                      {"client"}, {"character"})},
    {"character.changed", "This player's own character is hidden and has changed, or no longer is",
     .params = FIELDS(CAMPAIGN, {"character", MW_OPTION_ANY, REQUIRED,
                                 .help = "As in campaign.get, or null"})},
    {0},
};
/* clang-format on */
