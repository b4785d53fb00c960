/* The rules of play: fog, walks, time and exits. Each is a function of a campaign and nothing else.
 * Those that change it leave the change open, like an op. docs/play.md states them. */
#pragma once

#include "campaign/model/sites.h"

#include <mapwright/text.h>

#define MW_PARTY "party"

typedef struct {
    MwNode *node;
    MwPoint at;
} MwPlace;

/* The party, or one character while it is split. */
typedef struct {
    /* MW_PARTY or a marker's id. */
    const char *id;
    MwPlace place;
} MwTraveller;

/* travellers.c */

gboolean mw_campaign_is_split(const MwCampaign *campaign);

/* Finds the party, for NULL; or the character with that id or name, who may stand with it. */
gboolean mw_traveller_find(MwCampaign *campaign, const char *word, MwTraveller *traveller,
                           GError **error);

/* Returns a new array of the MwTraveller that stand apart, after the party. */
GArray *mw_campaign_travellers(MwCampaign *campaign);

/* Return a character's record and name, which the campaign owns; NULL for the party. */
JsonObject *mw_traveller_marker(const MwTraveller *traveller);

static inline const char *
mw_traveller_name(const MwTraveller *traveller)
{
    return mw_json_peek_string(mw_traveller_marker(traveller), "name");
}

/* A character whom players are not shown sees nothing for them. */
static inline gboolean
mw_traveller_is_hidden(const MwTraveller *traveller)
{
    return mw_json_peek_bool(mw_traveller_marker(traveller), "hidden", FALSE);
}

/* Moves it. Characters who stand apart stay where they are. */
void mw_traveller_put(MwTraveller *traveller, MwPlace place);

/* Read and set the cell of the parent through which it came into its node. NULL is none. */
gboolean mw_traveller_entry(const MwTraveller *traveller, MwPoint *through);
void mw_traveller_set_entry(const MwTraveller *traveller, const MwPoint *through);

/* Puts every character back with the party. */
void mw_campaign_recall_characters(MwCampaign *campaign);

/* fog.c */

static inline void
mw_fog_set_cell(MwNode *node, MwPoint at, gboolean revealed)
{
    if (mw_rect_contains(node->bounds, at) && !mw_plane_get(node->revealed, at) != !revealed)
        mw_plane_set(node->revealed, at, revealed);
}

/* Sets a disc of cells to revealed, or hidden. */
void mw_fog_set_disc(MwNode *node, MwPoint middle, int radius, gboolean revealed);

/* Likewise for the room at a cell, or those that a door joins, with their walls and doors. A room
 * of more than `limit` open cells is left, and the result is then FALSE. */
gboolean mw_fog_set_room(MwNode *node, MwPoint at, gsize limit, gboolean revealed);

/* Reveals what is seen from a cell, and discovers the point on it. */
void mw_fog_pass(MwPlace place);

/* Likewise, and reveals in each node above the cells that lead down to it. */
void mw_fog_arrive(MwPlace place);

/* Returns a new grid of the hidden cells of an interior that lie beside a revealed open one. */
MwGrid *mw_fog_frontier(MwNode *node);

/* buildings.c */

/* Reveals a cell that has come into sight; outdoors, with the whole building that it is part of. */
void mw_fog_reveal_seen(MwNode *node, MwPoint at);

/* sight.c */

/* Returns how far one sees in a node at the campaign's time; with line of sight, in the dark. */
int mw_node_sight(const MwNode *node);

/* Reveals what is seen from a cell, and remembers the doors in it. */
void mw_look_from(MwPlace eye);

/* Brings every node's `sight` plane up to date, and changes nothing else. */
void mw_campaign_find_sight(MwCampaign *campaign);

/* Ends a change: brings sight up to date, and reveals and remembers what has come into it. */
void mw_campaign_look(MwCampaign *campaign);

/* path.c */

/* Returns the cheapest walk as a new array of MwPoint with both ends, or NULL. With `seen`, the
 * node as players know it, the walk keeps to what that shows. It goes through a door that
 * is known not to open only if there is no other way. */
GArray *mw_find_walk(MwNode *node, MwNode *seen, MwPoint from, MwPoint to);

/* Returns the cell nearest to `near` to stand on, by preference dry and with no link, and never
 * with the link `avoided` (or 0) if there is another. */
MwPoint mw_find_landing(MwNode *node, MwPoint near, MwCell avoided);

/* scale.c */

/* Returns how wide a node's cells are, as stated or guessed: as text that lasts as long as its
 * record, and in feet. */
const char *mw_node_scale(const MwNode *node);
double mw_node_feet(const MwNode *node);

/* Returns the seconds that a step takes in a node: whole minutes, or less than half of one. */
int mw_node_step_seconds(const MwNode *node);

/* Returns the minutes that so many steps take. A minute that is begun counts. */
gint64 mw_node_walk_minutes(const MwNode *node, gint64 steps);

/* Returns whether walls stop sight in a node. Otherwise sight is a disc. */
gboolean mw_node_has_line_of_sight(const MwNode *node);

/* Returns whether a node is lit at the campaign's time, outside the rooms that say otherwise. */
gboolean mw_node_is_lit(const MwNode *node);

/* clock.c */

/* Returns the minutes from now to the next start of Night. */
int mw_clock_until_night(const MwCampaign *campaign);
void mw_clock_advance(MwCampaign *campaign, gint64 minutes);

/* block-scale.c */

#define MW_LONGEST_SEARCHED_SIDE 4096

/* Returns the cell on a side of a rectangle that is in line with another. */
MwPoint mw_rect_side_cell(MwRect rect, MwPoint in_line, MwDirection side);

/* Returns the cell of its block that matches the traveller's. */
MwPoint mw_block_locate(const MwBlock *block, MwPlace place);

/* Returns the cell just beyond a side of the block, in line with a place in the block's node. */
MwPoint mw_block_beyond(const MwBlock *block, MwPlace place, MwDirection side);

/* exits.c */

typedef enum {
    MW_EXIT_EDGE,
    MW_EXIT_TILE,
    MW_EXIT_FALLBACK,
} MwExitKind;

typedef struct {
    MwExitKind kind;
    /* The side of an edge, or the way that a door faces. */
    MwDirection side;
    /* A tile's cell; for an edge, the last cell on the traveller's way to it. */
    MwPoint at;
    /* Of a tile: stairs up or down, or else a door. */
    MwMeaning via;
    gboolean in_reach;
    /* Of an edge: the parent's cell beyond it, and whether that leads into another region. */
    MwPoint beyond;
    gboolean crosses;
} MwExit;

/* Returns a new array of the ways out of the traveller's node; none for a root. A `blind` search is
 * for the players' view, in which a hidden cell may hold anything. */
GArray *mw_find_exits(const MwTraveller *traveller, gboolean blind);

/* Returns a new array of just the tile exits of a node, in reading order. */
GArray *mw_find_tile_exits(MwNode *node, gboolean blind);

/* Returns whether a cell is a tile exit, and if so fills that in. */
gboolean mw_exit_at(MwNode *node, MwPoint at, gboolean blind, MwExit *exit);

/* Returns the sides, as bits, on which the parent has ground beside the block. */
guint mw_block_open_sides(const MwBlock *block, gboolean blind);

/* Returns the block that the traveller came in by, or else all that lead to its node. */
MwBlock mw_traveller_block(const MwTraveller *traveller);

/* Returns what a node's stairs back to its parent mean; none if no stairs lead to it. */
MwMeaning mw_node_stairs_back(const MwNode *node);

/* Returns a new name: a side, X,Y, or "fallback". */
char *mw_exit_name(const MwExit *exit);

/* Returns new words for it, such as "The north edge". */
char *mw_exit_label(const MwExit *exit);

/* landing.c */

/* Return where one arrives in `target` from a cell that links to it, having come from `before`; and
 * in the parent, by an exit. */
MwPlace mw_land_inside(MwPlace link, MwPoint before, MwNode *target);
MwPlace mw_land_outside(const MwTraveller *traveller, const MwExit *exit);

/* travel.c */

typedef struct {
    MwTraveller traveller;
    /* The request, and the campaign as players know it if one of them makes it. */
    JsonObject *params;
    MwCampaign *seen;

    /* What comes of it. Unless `questions` is empty and `site` NULL, it has not been made. */
    GArray *path;
    gint64 minutes;
    JsonArray *questions;
    /* Why the walk ended early, and what the GM is told of it. Each may be NULL. */
    const char *stopped;
    JsonArray *notices;
    /* Where its walk ended, before any link or exit was taken. */
    MwPlace walked_to;
    /* A site that must be generated first. */
    const MwSlot *site;
} MwTrip;

/* Each takes the parameters of the method party.NAME. */
gboolean mw_trip_move(MwTrip *trip, GError **error);
gboolean mw_trip_leave(MwTrip *trip, GError **error);
gboolean mw_trip_teleport(MwTrip *trip, GError **error);

void mw_trip_clear(MwTrip *trip);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwTrip, mw_trip_clear)

/* split.c: likewise. */

gboolean mw_trip_split(MwTrip *trip, GError **error);
gboolean mw_trip_regroup(MwTrip *trip, GError **error);

/* notices.c */

/* Tells the GM that the traveller has done a `deed`, such as "steps on a trap". `feature` may be
 * NULL. */
void mw_trip_notice(MwTrip *trip, const char *kind, MwPlace place, JsonObject *feature,
                    const char *deed);

/* Tells of the room, trap and treasure on a cell, and takes a key that lies there. `from` is the
 * cell before it, or NULL. */
void mw_trip_meet(MwTrip *trip, MwPlace place, const MwPoint *from);

/* Returns whether a cell has a trap, or another hidden tile, that has not been found. */
gboolean mw_trap_waits_at(MwNode *node, MwPoint at);

/* Returns a new array of the unfound keys and treasure that can be reached from a cell. */
GPtrArray *mw_finds_within_reach(MwNode *node, MwPoint at);

/* questions.c */

/* Returns the answer that the request gives to a question, which it owns. If it gives none, adds
 * the question and returns NULL. `choices` are answers and their labels in turn, ending in NULL. */
const char *mw_trip_ask(MwTrip *trip, const char *id, const char *const *choices,
                        const char *format, ...) G_GNUC_PRINTF(4, 5);

/* warnings.c */

/* Returns a new list of {node, name, kind, message}, for each node that is not finished. */
JsonArray *mw_campaign_warnings(MwCampaign *campaign);

/* to-json.c: each returns new JSON, as the methods describe it. */

JsonObject *mw_traveller_to_json(const MwTraveller *traveller);
JsonArray *mw_exits_to_json(const MwTraveller *traveller, gboolean blind);

JsonObject *mw_trip_to_json(const MwTrip *trip, gboolean moved);

/* Returns the new text of the members `cues` and `notices`, each after a comma. */
char *mw_trip_news_for_gm(const MwTrip *trip);

/* Adds the members that say how a node is played. */
void mw_json_add_rules(JsonObject *told, const MwNode *node);

/* The hidden handouts that lie where a traveller stands, or at `passed` unless that is NULL. */
JsonArray *mw_cues_to_json(MwCampaign *campaign, const MwPlace *passed);

/* What to draw on a node besides its tiles: a list of {tile, x, y}, and of a marker its name. */
JsonArray *mw_tokens_to_json(MwNode *node, gboolean blind);

/* overlays.c */

/* Lays the node's fog and the `tokens` of `stage` on its map. Unless the stage is `blind`, the fog
 * is see-through, and is left out for a picture that cannot blend. */
gboolean mw_stage_node(MwMap *map, MwNode *node, JsonObject *stage, gboolean can_blend,
                       GError **error);
