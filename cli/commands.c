/* The table of commands. */
#include "cli.h"

#include <string.h>

#define HEXES "hex hex-size hex-top "
#define WRITING                                                                                    \
    "scale style paper layout data-folder theme padding skin match " HEXES                         \
    "view overwrite engine painted"
#define READING "from read z collisions grid cell offset "
#define CHANGE "as key if-revision label"
#define KIT_CHANGE "as key if-revision"
#define TRIP "character answer preview role " CHANGE
#define DESTINATION "name parent at replace " CHANGE

const Command commands[] = {
    {"generate", "ARCHETYPE [-o OUT...]",
     "Make a map; without -o, a picture, key and map file here", 1, 1,
     "output seed seeds size depth options set format " WRITING, command_generate, "generator"},
    {"describe", "TEXT [-o OUT...]", "Make a map from a description, in English or Chinese", 1,
     G_MAXUINT, "output plan seed size depth options set format " WRITING, command_describe,
     "generator", "describe"},
    {"expand", "IN SITE -o OUT...", "Make the map of a generated map's site, by its name or X,Y", 2,
     2, READING "output depth options set format " WRITING, command_expand},
    {"convert", "IN OUT", "Write a map in another format", 1, 2,
     READING "output format set " WRITING, command_convert, "loader"},
    {"render", "IN -o OUT...", "Draw a map as a picture or as text", 1, 1,
     READING "output format set campaign " WRITING, command_render, "renderer"},
    {"optimize", "IN -o OUT...", "Pack the tiles that a map uses into one sheet", 1, 1,
     READING "output format factor extrude optimizer options set view overwrite", command_optimize,
     "optimizer"},
    {"validate", "IN", "Check that a map is sound", 1, 1, READING "setting", command_validate,
     NULL},
    {"repair", "IN -o OUT...", "Fix what validate finds, and list the changes", 1, 1,
     READING "output format set " WRITING, command_repair, "optimizer", "repair"},
    {"extend", "IN [TEXT] -o OUT...", "Add the rooms of a description or a plan to a map", 1, 2,
     READING "output room-seed options set format " WRITING, command_extend, "optimizer", "extend"},
    {"explain", "IN", "Give a map's rooms, connections and features in words", 1, 1, READING "set",
     command_explain, "renderer", "explain"},
    {"features", "IN [--from FILE -o OUT...]",
     "List a map's rooms, doors, keys and the rest, or put them in", 1, 1,
     "features-file in-format read z collisions grid cell offset output format view overwrite "
     "of-campaign " CHANGE,
     command_features},
    {"tileset detect", "SHEET... -o FOLDER", "Find the elements on sheets, as an editor state", 1,
     G_MAXUINT, "folder tile-size margin spacing background map-name add-to overwrite",
     command_tileset_detect},
    {"tileset build", "STATE -o FOLDER", "Make a composite and its config from an editor state", 1,
     1, "folder options set overwrite", command_tileset_build, "generator", "composite"},
    {"tileset merge", "STATE [SHEET]... -o FOLDER", "Make one sheet of several in an editor state",
     1, G_MAXUINT, "folder tile-size sheet-name overwrite", command_tileset_merge},
    {"kit list", "", "List the kits: the work of the editor's Tileset mode", 0, 0, "deleted",
     command_kit_list},
    {"kit show", "KIT", "Show a kit's sheets, seed, size and hand edits", 1, 1, "",
     command_kit_show},
    {"kit create", "NAME", "Start an empty kit, and print its id", 1, 1, "key", command_kit_create},
    {"kit import", "FILE", "Add a kit's ZIP or an editor state, and print its id", 1, 1,
     "kit-name options set key", command_kit_import, "generator", "composite"},
    {"kit export", "KIT FILE", "Write all of a kit as one ZIP", 2, 2, "", command_kit_export},
    {"kit generate", "KIT -o OUT...", "Make a kit's map", 1, 1, "output format " WRITING,
     command_kit_generate},
    {"kit set", "KIT KEY=VALUE...", "Set seed, size.width, size.height or options.NAME", 2,
     G_MAXUINT, KIT_CHANGE, command_kit_set},
    {"kit apply", "KIT FILE", "Make the changes in a JSON list, all or none", 2, 2,
     "force " KIT_CHANGE, command_kit_apply},
    {"kit rename", "KIT NAME", "Give a kit another name", 2, 2, KIT_CHANGE, command_kit_rename},
    {"kit undo", "KIT", "Take back your latest change", 1, 1, "revision " KIT_CHANGE,
     command_kit_undo},
    {"kit redo", "KIT", "Take back your latest undo", 1, 1, "revision " KIT_CHANGE,
     command_kit_redo},
    {"kit delete", "KIT", "Set a kit aside", 1, 1, "", command_kit_delete},
    {"kit undelete", "KIT", "Bring a deleted kit back", 1, 1, "", command_kit_undelete},
    {"campaign create", "NAME", "Start a campaign, and print its id", 1, 1, "",
     command_campaign_create},
    {"campaign list", "", "List the campaigns", 0, 0, "deleted", command_campaign_list},
    {"campaign show", "ID [NODE]", "Show the tree of nodes, or one node", 1, 2, "role",
     command_campaign_show},
    {"campaign generate", "ID ARCHETYPE", "Generate maps as nodes", 2, 2,
     "seed size depth options set skin match " HEXES DESTINATION, command_campaign_generate,
     "generator"},
    {"campaign scene", "ID [NODE X,Y]", "Make the battle map of a cell, by default the party's", 1,
     3, "seed size options set skin match name enter " CHANGE, command_campaign_scene, "generator",
     "scene"},
    {"campaign preview", "ID ARCHETYPE -o OUT...", "Write or draw what generate would add", 2, 2,
     "output seed size depth options set format name parent at replace " WRITING,
     command_campaign_preview, "generator"},
    {"campaign expand", "ID NODE SITE", "Generate the map of a site, by its name or X,Y", 3, 3,
     "depth options set skin match " CHANGE, command_campaign_expand},
    {"campaign add", "ID IN", "Read a map as a node", 2, 2,
     READING "name parent at revise skin match " CHANGE, command_campaign_add},
    {"campaign write", "ID [NODE] -o OUT...", "Write or draw a node, or all, in any format", 1, 2,
     "output format depth set no-fog " WRITING, command_campaign_write},
    {"campaign paint", "ID NODE X,Y[,W,H] TILE", "Paint a cell or a rectangle", 4, 4,
     "layer overlay join " CHANGE, command_campaign_paint},
    {"campaign room", "ID NODE X,Y,W,H", "Draw a room, which merges with those that it touches", 3,
     3, "set " CHANGE, command_campaign_room},
    {"campaign note", "ID NODE X,Y TEXT", "Write the GM's note on a cell", 4, 4, CHANGE,
     command_campaign_note},
    {"campaign edit", "ID OP [KEY=VALUE]...", "Make any one edit", 2, G_MAXUINT, CHANGE,
     command_campaign_edit, "op"},
    {"campaign apply", "ID FILE", "Make the edits in a JSON list, all or none", 2, 2, CHANGE,
     command_campaign_apply, "op"},
    {"campaign undo", "ID", "Take back your latest change, or a player's move", 1, 1,
     "revision own force " CHANGE, command_campaign_undo},
    {"campaign redo", "ID", "Take back the latest undo", 1, 1, "revision own force " CHANGE,
     command_campaign_redo},
    {"campaign history", "ID", "List the latest changes", 1, 1, "limit", command_campaign_history},
    {"campaign checkpoint", "ID [NAME]", "Keep the campaign as it is, or list checkpoints", 1, 2,
     "force delete", command_campaign_checkpoint},
    {"campaign restore", "ID NAME", "Go back to a checkpoint", 2, 2, CHANGE,
     command_campaign_restore},
    {"campaign data", "ID NAMESPACE", "Print a tool's values", 2, 2, "role", command_campaign_data},
    {"campaign who", "ID", "List who is connected", 1, 1, "role", command_campaign_who},
    {"campaign ping", "ID NODE X,Y", "Point at a cell, for all who know its map", 3, 3, "as",
     command_campaign_ping},
    {"campaign export", "ID FILE", "Back a campaign up to one file", 2, 2, "",
     command_campaign_export},
    {"campaign import", "FILE", "Add a backup or a Campaign Builder export", 1, 1, "name",
     command_campaign_import},
    {"campaign delete", "ID", "Take a campaign out of service", 1, 1, "", command_campaign_delete},
    {"campaign undelete", "ID", "Bring a deleted campaign back, and print its id", 1, 1, "",
     command_campaign_undelete},
    {"campaign warnings", "ID", "List the nodes that lack a way in or out", 1, 1, "",
     command_campaign_warnings},
    {"party show", "ID", "Draw the party's map as the players know it", 1, 1, "character view role",
     command_party_show},
    {"party move", "ID X,Y", "Walk to a cell, and through its link or exit", 2, 2, "stay " TRIP,
     command_party_move},
    {"party exits", "ID", "List the ways out", 1, 1, "character view role", command_party_exits},
    {"party leave", "ID [EXIT]", "Take a way out", 1, 2, TRIP, command_party_leave},
    {"party teleport", "ID NODE [X,Y]", "Put the party anywhere", 2, 3, TRIP,
     command_party_teleport},
    {"party split", "ID on|off", "Let characters move alone, or end that", 2, 2, "answer " CHANGE,
     command_party_split},
    {"party regroup", "ID", "Bring everyone to the party or a character", 1, 1, "character " CHANGE,
     command_party_regroup},
    {"watch", "ID", "Print each change of a campaign as a line of JSON", 1, 1,
     "since snapshot role as", command_watch},
    {"web", "[CAMPAIGN]", "Serve the editor, and print the GM's address", 0, 1, NULL, command_web},
    {"access create", "ROLE [CAMPAIGN [CHARACTER]]", "Make a token for a browser", 1, 3, "whose",
     command_access_create},
    {"access invite", "CAMPAIGN [CHARACTER]", "Show a player's or spectator's link as a QR code", 1,
     2, "whose address code-file", command_access_invite},
    {"access list", "[CAMPAIGN]", "List the tokens", 0, 1, "", command_access_list},
    {"access revoke", "TOKEN", "End a token, and close its tabs", 1, 1, "", command_access_revoke},
    {"plugins list", "", "List the plugins in service", 0, 0, "", command_plugins_list, NULL},
    {"plugins load", "FILE", "Put a plugin file into service", 1, 1, "", command_plugins_load,
     NULL},
    {"plugins unload", "ID", "Take a plugin out of service", 1, 1, "", command_plugins_unload,
     NULL},
    {"call", "METHOD [JSON]", "Call a method of the protocol and print its result", 1, 2, "as role",
     command_call, NULL},
    {"mcp", "", "Serve an assistant over the Model Context Protocol", 0, 0, "", command_mcp},
    {"serve", "", "Run the daemon in the foreground", 0, 0, NULL, command_serve, NULL},
    {"status", "", "Say what the daemon is doing", 0, 0, "", command_status, NULL},
    {"stop", "", "Stop the daemon", 0, 0, "", command_stop, NULL},
    {0},
};

const Command *
commands_find(char **words, guint *taken, GError **error)
{
    g_autofree char *two = g_strconcat(words[0], " ", words[1], NULL);
    g_autofree char *group = g_strconcat(words[0], " ", NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) members = g_ptr_array_new();

    for (const Command *command = commands; command->name; command++) {
        *taken = strchr(command->name, ' ') ? 2 : 1;
        if (g_str_equal(command->name, *taken == 2 ? two : words[0]))
            return command;
        if (g_str_has_prefix(command->name, group))
            g_ptr_array_add(members, (gpointer)(command->name + strlen(group)));
        g_ptr_array_add(names, (gpointer)command->name);
    }

    g_autofree char *choices = mw_text_join(members);
    g_autofree char *hint = mw_text_suggest(words[0], names);

    if (members->len)
        return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "%s needs one of: %s", words[0],
                            choices);
    return mw_fail_null(error, MW_ERROR_INVALID_PARAMS, "there is no command \"%s\"%s", words[0],
                        hint);
}
