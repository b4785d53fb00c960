/* The method table. Dispatch, permissions, the checking of parameters and rpc.discover all read it.
 */
#include "daemon/campaigns/method-fields.h"
#include "daemon/campaigns/requests.h"
#include "daemon/campaigns/work.h"
#include "method-fields.h"
#include "server.h"

#include <mapwright/traits.h>

static const MwOption plugin_fields[] = {
    {"id", .required = TRUE},
    {"kind", .required = TRUE, CHOICES("loader", "generator", "optimizer", "renderer")},
    {"version", INTEGER, .required = TRUE},
    {"summary", .required = TRUE},
    {"options", MW_OPTION_OBJECT, .required = TRUE, .help = "A JSON Schema"},
    {"path", MW_OPTION_PATH, .required = TRUE},
    {"bundled", BOOLEAN, .required = TRUE},
    {"extensions", LIST_OF(.type = MW_OPTION_STRING)},
    {"reads", BOOLEAN},
    {"writes", BOOLEAN},
    {"renders", BOOLEAN},
    {"binds", BOOLEAN, .help = "It puts many maps into one file"},
    {0},
};

static const MwOption problem_fields[] = {
    {"path", MW_OPTION_PATH, .required = TRUE},
    {"message", .required = TRUE},
    {0},
};

static const MwOption finding_fields[] = {
    {"rule", .required = TRUE},
    {"severity", .required = TRUE, CHOICES("error", "warning")},
    {"x", INTEGER, .required = TRUE},
    {"y", INTEGER, .required = TRUE},
    {"message", .required = TRUE},
    {"z", INTEGER, .help = "The level, for another floor of the same file"},
    {"map", .help = "The name of another floor that has a file of its own"},
    {"feature", .help = "The id of the feature that it is about"},
    {0},
};

static const MwOption job_count_fields[] = {
    {"running", INTEGER, .required = TRUE},
    {"queued", INTEGER, .required = TRUE},
    {0},
};

static const MwOption worker_fields[] = {
    {"pid", INTEGER, .required = TRUE},
    {"method", MW_OPTION_ANY, .help = "What it is running, or null"},
    {"plugin", MW_OPTION_ANY, .help = "The plugin at work, or null"},
    {0},
};

static const MwOption catalog_fields[] = {
    {"name", REQUIRED},
    {"id", INTEGER, REQUIRED, .help = "Its place on the sheet"},
    {"meaning", REQUIRED},
    {"glyph", REQUIRED},
    {"gemap", REQUIRED, .help = "The nearest .gemap tile"},
    {"traits", OBJECT_OF(mw_trait_fields), REQUIRED},
    {"group", .help = "Where a palette offers it; absent if it is not painted by hand"},
    {"overlay", BOOLEAN, .help = "Whether it is laid over the ground"},
    {"family", .help = "Of a piece of a wall, a road or the like"},
    {"shore", BOOLEAN, .help = "True for a piece of a shore"},
    {"gap", BOOLEAN, .help = "True for a doorway without a leaf"},
    {"prop", MW_OPTION_OBJECT,
     .help = "Of a piece of a large prop: {name, width, height}. Their ids run in reading order"},
    {"litter", BOOLEAN, .help = "True for what may lie anywhere on a floor"},
    {"covering", BOOLEAN, .help = "True for what lies on a floor and under furniture"},
    {"ground", MW_OPTION_OBJECT, .help = "Of an opaque ground: {color, rank, sea}"},
    {0},
};

static const MwOption setting_fields[] = {
    {"name", REQUIRED},
    {"building", BOOLEAN, REQUIRED, .help = "Whether it is for buildings, and not for dungeons"},
    {0},
};

static const MwOption picture_fields[] = {
    {"path", MW_OPTION_PATH, .help = "A PNG, JPEG or WebP file"},
    {"data", .help = "Its bytes in base64, instead of reading it"},
    {"name", .help = "Its filename in the state; by default the last part of path"},
    {0},
};

static const MwOption state_fields[] = {
    {"path", MW_OPTION_PATH, .help = "Its file. Without it, no sheet is looked for on the disk"},
    {"data", .help = "The file's bytes in base64, instead of reading it"},
    {"sheets", LIST_OF(OBJECT_OF(picture_fields)),
     .help = "Pictures that it names, if not on the disk"},
    {0},
};

static const MwOption sheet_fields[] = {
    {"filename", REQUIRED},
    {"tileWidth", INTEGER, REQUIRED},
    {"tileHeight", INTEGER, REQUIRED},
    {"columns", INTEGER, REQUIRED},
    {"rows", INTEGER, REQUIRED},
    {"elements", INTEGER, REQUIRED, .help = "How many it has, clusters included"},
    {"clusters", INTEGER, REQUIRED, .help = "How many of them may be several things"},
    {0},
};

static const MwOption session_file_fields[] = {
    {"name", REQUIRED, .help = "Its path from the folder"},
    {"path", MW_OPTION_PATH, .help = "Where it was written"},
    {"data", .help = "Its bytes in base64, if there was no folder"},
    {0},
};

/* clang-format off */
#define STATE {"state", OBJECT_OF(state_fields), REQUIRED, .help = "A session-editor-state.json"}
#define FOLDER {"folder", MW_OPTION_PATH, .help = "Where to write. Without it the bytes come back"}
#define SESSION_FILES \
    {"sheets", LIST_OF(OBJECT_OF(sheet_fields)), REQUIRED}, \
    {"files", LIST_OF(OBJECT_OF(session_file_fields)), REQUIRED}, \
    WARNINGS
#define FOLDERS \
    {"dataDir", MW_OPTION_PATH, .help = "Where its campaigns are. Only for a GM without a token"}, \
    {"pluginPath", .help = "The user's plugin folders, between colons. Likewise"}
#define TOKEN {"token", REQUIRED}
#define GRANT \
    {"role", REQUIRED, .choices = role_names}, \
    {"campaign", .help = "The one that a player or spectator may join"}, \
    {"character", .help = "The one that a player moves"}, \
    {"label", .help = "Whose it is"}
#define FEATURE_LIST LIST_OF(.type = MW_OPTION_OBJECT)
#define FEATURE_QUERY \
    {"kind", .help = "Only features of this kind"}, \
    {"text", BOOLEAN, .help = "Instead of the list, give a key for people to read, as summary"}
#define FEATURES_SHOWN \
    {"title"}, {"story"}, \
    {"features", FEATURE_LIST, \
     .help = "Those recorded, as stored; those that tiles imply, with inferred: true; and the start"}
/* The items of `set` are not declared as objects, which would lose their nulls. */
#define FEATURE_EDIT \
    {"set", LIST_OF(.type = MW_OPTION_ANY), \
     .help = "Features to add, or fields for the one with that id; null removes a field"}, \
    {"remove", LIST_OF(.type = MW_OPTION_STRING), .help = "The ids of features"}, \
    {"features", FEATURE_LIST, .help = "A list to replace all of them"}, \
    {"title"}, {"story", .help = "What a GM is told of the whole place"}
#define NEW_IDS {"ids", LIST_OF(.type = MW_OPTION_STRING), .help = "Of new features that had none"}
#define PLUGINS {"plugins", LIST_OF(OBJECT_OF(plugin_fields)), .required = TRUE}

const Method methods[] = {
    {"hello", "Learn the version, give a name, and optionally lower this connection's role for good",
     ROLE_SPECTATOR,
     FIELDS({"role", .choices = role_names, .help = "A connection starts as gm"},
            {"client", .help = "A lasting name, so that undo finds its changes on a later connection"},
            {"character", .help = "The character that a player plays"},
            {"token", .help = "Decides the role, campaign and character, and shuts off the disk"},
            {"guest", BOOLEAN, .help = "Give up everything until a later hello has a token"}),
     FIELDS({"protocol", INTEGER, .required = TRUE},
            {"version", .required = TRUE},
            {"role", .required = TRUE, .choices = role_names},
            {"campaign", .help = "The only one that its token opens"}, {"character"}, FOLDERS),
     handle_hello},

    {"access.create", "Make a token, with which a browser takes a role",
     ROLE_GM, FIELDS(GRANT), FIELDS(TOKEN, GRANT), handle_access_create},

    {"access.list", "List the tokens",
     ROLE_GM, FIELDS({"campaign", .help = "Only this one's"}),
     FIELDS({"tokens", LIST_OF(OBJECT_OF(FIELDS(TOKEN, GRANT))), REQUIRED}), handle_access_list},

    {"access.revoke", "End a token for good, and close the connections that gave it",
     ROLE_GM, FIELDS(TOKEN), NULL, handle_access_revoke},

    {"catalog.get", "Give the built-in tiles with their art, and the glyph themes",
     ROLE_SPECTATOR,
     FIELDS({"zoom", INTEGER, .fallback = "1", .min = 1, .max = 2, .help = "Times 64 pixels a tile"}),
     FIELDS({"tiles", LIST_OF(OBJECT_OF(catalog_fields)), REQUIRED},
            {"families", MW_OPTION_OBJECT, REQUIRED,
             .help = "For each, 16 {tile, flips} by open sides: 1 north, 2 east, 4 south, 8 west"},
            {"meanings", MW_OPTION_OBJECT, .help = "For each, the traits of a tile that states none"},
            {"themes", MW_OPTION_OBJECT, REQUIRED, .help = "Two colours for each .gemap tile"},
            {"side", INTEGER, REQUIRED, .help = "Of a tile, in pixels"},
            {"columns", INTEGER, REQUIRED},
            {"sheet", REQUIRED, .help = "A PNG in base64"}, WARNINGS),
     handle_in_worker},
    {"setting.list", "List the settings of dungeons and buildings, built in and the user's own",
     ROLE_GM, NULL,
     FIELDS({"settings", LIST_OF(OBJECT_OF(setting_fields)), REQUIRED}, WARNINGS), handle_in_worker},

    {"rpc.discover", "Describe every method, as an OpenRPC document",
     ROLE_SPECTATOR, NULL, NULL, handle_discover},

    {"daemon.status", "Say what the daemon is doing",
     ROLE_GM, NULL,
     FIELDS({"version", .required = TRUE},
            {"pid", INTEGER, .required = TRUE},
            {"socket", MW_OPTION_PATH, .required = TRUE}, FOLDERS,
            {"uptime", INTEGER, .required = TRUE, .help = "In seconds"},
            {"clients", INTEGER, .required = TRUE},
            {"jobs", OBJECT_OF(job_count_fields), .required = TRUE},
            {"workers", LIST_OF(OBJECT_OF(worker_fields)), .required = TRUE},
            {"plugins", LIST_OF(OBJECT_OF(FIELDS({"id", REQUIRED}, {"kind", REQUIRED},
                                                 {"version", INTEGER, REQUIRED},
                                                 {"bundled", BOOLEAN, REQUIRED}))), REQUIRED}),
     handle_status, .local = TRUE},

    {"daemon.stop", "Fail the jobs under way, close every connection and exit",
     ROLE_GM, NULL, NULL, handle_stop, .local = TRUE},

    {"job.cancel", "Stop a request of this connection, which then fails as cancelled",
     ROLE_SPECTATOR,
     FIELDS({"id", MW_OPTION_ANY, .required = TRUE, .help = "The id of the request"}),
     FIELDS({"found", BOOLEAN, .required = TRUE, .help = "Whether it was still open"}),
     handle_cancel},

    {"plugins.list", "List the plugins in service, and the files that were refused",
     ROLE_GM, NULL,
     FIELDS(PLUGINS, {"problems", LIST_OF(OBJECT_OF(problem_fields)), .required = TRUE}),
     handle_plugins_list},

    {"plugins.load", "Load a plugin file, ahead of those in the folders, until the daemon stops",
     ROLE_GM,
     FIELDS({"path", MW_OPTION_PATH, .required = TRUE, .help = "The shared object"}, CWD),
     FIELDS(PLUGINS),
     handle_plugins_load, .local = TRUE},

    {"plugins.unload", "Take a plugin out of service; one that it hid serves again",
     ROLE_GM,
     FIELDS({"id", .required = TRUE, .help = "The plugin's id"}),
     NULL,
     handle_plugins_unload, .local = TRUE},

    {"map.generate", "Generate maps and write them",
     ROLE_GM, FIELDS(RECIPE, OUTPUTS, JOB), FIELDS(GENERATED, WRITTEN), handle_in_worker},

    {"map.expand", "Generate the map that a site of a generated map would have had, and write it",
     ROLE_GM,
     FIELDS(INPUT, {"site", REQUIRED, .help = "Its name, its title, or one of its cells as X,Y"},
            DEPTH, OPTIONS, OUTPUTS, JOB),
     FIELDS(GENERATED, WRITTEN), handle_in_worker},

    {"map.convert", "Read a map and write it in other formats",
     ROLE_GM, FIELDS(INPUT, OUTPUTS, JOB), FIELDS(WRITTEN), handle_in_worker},

    {"map.render", "Read a map and draw it",
     ROLE_GM, FIELDS(INPUT, OUTPUTS, JOB), FIELDS(WRITTEN), handle_in_worker},

    {"map.optimize", "Read a map, run an optimizer on it and write it",
     ROLE_GM,
     FIELDS(INPUT,
            {"optimizer", .fallback = "pack", .help = "The id of an optimizer"},
            OPTIONS, OUTPUTS, JOB),
     FIELDS(WRITTEN),
     handle_in_worker},

    {"map.validate", "Check that a map is sound",
     ROLE_GM,
     FIELDS(INPUT,
            {"setting", CHOICES("indoor", "open-air"),
             .help = "By default what the map says or seems to be"},
            JOB),
     FIELDS({"valid", BOOLEAN, .required = TRUE, .help = "True if no finding is an error"},
            {"setting", .required = TRUE, CHOICES("indoor", "open-air")},
            {"collisions", MW_OPTION_OBJECT, .help = "How a game's map marks what blocks"},
            {"errorCount", INTEGER, .required = TRUE},
            {"warningCount", INTEGER, .required = TRUE},
            {"findings", LIST_OF(OBJECT_OF(finding_fields)), .required = TRUE},
            WARNINGS),
     handle_in_worker},

    {"map.features", "List a map's rooms, doors, keys, treasure, traps, creatures, lights and walls",
     ROLE_GM, FIELDS(INPUT, FEATURE_QUERY, JOB), FIELDS(FEATURES_SHOWN, WARNINGS), handle_in_worker},

    {"map.annotate", "Read a map, set or remove features, and write it",
     ROLE_GM, FIELDS(INPUT, FEATURE_EDIT, OUTPUTS, JOB), FIELDS(NEW_IDS, WRITTEN), handle_in_worker},

    {"node.features", "List the features of a campaign's node, with those that its tiles imply",
     ROLE_GM,
     FIELDS(CAMPAIGN, NODE, FEATURE_QUERY,
            {"edit", OBJECT_OF(FIELDS(FEATURE_EDIT)),
             .help = "Instead, give the ops for campaign.apply that make this edit"},
            JOB),
     FIELDS(REVISION, FEATURES_SHOWN, {"ops", LIST_OF(.type = MW_OPTION_OBJECT)}, NEW_IDS, WARNINGS),
     handle_nodes_out, work_extract},

    {"tileset.detect", "Find the elements on sheets, and write an editor state and annotated pictures",
     ROLE_GM,
     FIELDS({"sheets", LIST_OF(OBJECT_OF(picture_fields)), REQUIRED, .help = "The pictures"},
            {"tileSize", REQUIRED, .help = "N or WxH in pixels"},
            {"margin", INTEGER, .fallback = "0", .max = 4096, .help = "Pixels around the tiles"},
            {"spacing", INTEGER, .fallback = "0", .max = 4096, .help = "Pixels between tiles"},
            {"background", .help = "A colour, #RRGGBB, that counts as empty"},
            {"name", .help = "The map's name; by default each sheet's own"},
            {"state", OBJECT_OF(state_fields),
             .help = "A state to add the sheets to"},
            FOLDER, FORCE, JOB),
     FIELDS(SESSION_FILES),
     handle_in_worker},

    {"tileset.open", "Check an editor state, and write it in the usual spelling beside its sheets",
     ROLE_GM, FIELDS(STATE, FOLDER, FORCE, JOB), FIELDS(SESSION_FILES), handle_in_worker},

    {"tileset.build", "Make composites, generator configs and element files from an editor state",
     ROLE_GM,
     FIELDS(STATE,
            {"options", MW_OPTION_OBJECT, .help = "Generator options to put into each config"},
            {"optionsFile", MW_OPTION_PATH, .help = "A JSON file of them, which `options` overrides"},
            FOLDER, FORCE, JOB),
     FIELDS({"configs", LIST_OF(.type = MW_OPTION_STRING), REQUIRED,
             .help = "The config of all sheets; then, if their tile sizes differ, one for each"},
            SESSION_FILES),
     handle_in_worker},

    {"tileset.merge", "Make one sheet of several in an editor state",
     ROLE_GM,
     FIELDS(STATE,
            {"only", LIST_OF(.type = MW_OPTION_STRING),
             .help = "The filenames of the sheets to merge; by default all"},
            {"name", .fallback = "merged", .help = "The new sheet is NAME.png"},
            {"tileSize", .help = "N or WxH in pixels, to scale every tile to"},
            FOLDER, FORCE, JOB),
     FIELDS(SESSION_FILES),
     handle_in_worker},

    {0},
};

const Method notifications[] = {
    {"job.progress", "How far a request that asked for progress has come",
     .params = FIELDS({"id", MW_OPTION_ANY, .required = TRUE, .help = "The id of the request"},
                      {"stage", .required = TRUE},
                      {"fraction", MW_OPTION_NUMBER, .required = TRUE, .max = 1,
                       .help = "Of this stage"})},
    {0},
};
/* clang-format on */
