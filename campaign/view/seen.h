/* What the files of the players' view share. Everything that a player learns is copied from the
 * campaign, `truth`, into `seen`, field by named field. */
#pragma once

#include "view.h"

#include "core/map/pieces.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* A disguise is chosen from the tiles within this many cells. */
#define MW_DISGUISE_REACH 3

struct MwView {
    MwCampaign *truth, *seen;
    /* MwSeenNode by id, for the nodes that players know. */
    GHashTable *nodes;
    /* The set of the ids of the markers that are not hidden. */
    GHashTable *open_markers;
};

/* What is kept of a node to follow its changes. Players get its visible layers pressed together,
 * since even the number and the names of the real ones could tell them something. */
typedef struct {
    MwView *view;
    char *id;
    /* In `truth`; NULL while it is being taken back from players. */
    MwNode *node;
    /* Of MwSlot: the planes of its stacks, from the bottom. */
    GPtrArray *levels;
    MwSlot *links, *revealed, *sight;
    /* How many cells show each tile, by its symbol in `seen`. */
    GHashTable *uses;
    /* The revealed cells that hide something. */
    MwGrid *disguised;
    /* The span of each cell that has one, and the largest that there has been. */
    MwGrid *spans;
    int largest_span;
    /* The cells under fog whose tile is shown, since its art covers a revealed one. */
    MwGrid *overhangs;
    /* The cells that have, or once had, a feature that is found. */
    MwGrid *finds;
    /* By a block's name, a GPtrArray: of the ids of the lines that are shown in it; and of the real
     * ones near it, unless those have changed. */
    GHashTable *lines, *line_sources;
    /* By a line's id, how many blocks show it. */
    GHashTable *line_uses;
    /* The blocks that are, or once were, at or beside a revealed cell. */
    MwGrid *known_blocks;
    /* Whether any cell has notes, in truth or as seen. */
    gboolean has_notes;
    /* Whether the tile records that are shown may be out of date. */
    gboolean tiles_changed;
    /* Of MwSeenTile: room to work on a cell and on its neighbours. */
    GArray *stack, *scratch;
} MwSeenNode;

/* Returns a new record with the named fields of `record`, or NULL if that is NULL. */
static inline JsonObject *
mw_record_pick(JsonObject *record, const char *const *names)
{
    JsonObject *picked = record ? json_object_new() : NULL;

    for (; record && *names; names++)
        mw_json_copy_member(picked, record, *names);
    return picked;
}

static inline gboolean
mw_view_knows(const MwView *view, const char *node)
{
    return mw_campaign_get(view->seen, MW_KEY(NODES, node, "")) != NULL;
}

static inline gboolean
mw_seen_is_revealed(const MwSeenNode *shown, MwPoint at)
{
    return shown->node && mw_plane_get(shown->node->revealed, at);
}

/* stacks.c */

typedef struct {
    MwPiece piece;
    /* As on its layer, except that no layer makes a door or a hidden tile anything else. */
    MwMeaning meaning;
    const MwTraits *traits;
    /* The index of its layer in the node. */
    guint layer;
} MwSeenTile;

static inline MwSeenTile *
mw_stack_tile(const GArray *stack, guint index)
{
    return &g_array_index(stack, MwSeenTile, index);
}

/* Fills `stack` with the tiles of a cell's visible layers, from the bottom. */
void mw_stack_read(MwNode *node, MwPoint at, GArray *stack);

/* Adds a tile for a cell's part of each of the node's pictures, at the height of its layer. */
void mw_stack_add_pictures(GArray *stack, const MwNode *node);

/* Returns the index of the topmost tile with that meaning, or -1. */
int mw_stack_find(const GArray *stack, MwMeaning meaning);

/* Returns the index of the tile that the cell's notes are about, or -1 if the stack is empty. */
int mw_stack_subject(const GArray *stack);

/* disguise.c */

typedef enum {
    MW_DISGUISE_NONE,
    /* A hidden tile is gone from under the one that the cell's notes are about. */
    MW_DISGUISE_BENEATH,
    /* That one is gone. */
    MW_DISGUISE_FLOOR,
    /* The cell is a secret door. */
    MW_DISGUISE_WALL,
} MwDisguise;

/* Returns whether a cell, of which `stack` has the real tiles, is a secret door. */
gboolean mw_stack_is_secret_door(const GArray *stack, const MwNode *node, MwPoint at);

/* Turns a cell's real tiles into those that would be there without its secrets, and without its
 * `feature` tiles if it is an undiscovered point. The choice does not
 * depend on the fog, since a disguise that changed as the party came nearer would be noticed. */
MwDisguise mw_stack_disguise(GArray *stack, MwNode *node, MwPoint at, gboolean undiscovered);

/* wall-pieces.c */

/* Chooses the piece of the wall in a revealed cell's stack, if it has one that comes in pieces, so
 * that it tells nothing of what is under fog. */
void mw_seen_join_wall(const MwSeenNode *shown, MwPoint at, GArray *stack);

/* seen-cells.c */

/* Shows a cell's tiles, notes, link, fog and features as they are now, or takes them back. */
void mw_seen_show_cell(MwSeenNode *shown, MwPoint at);
void mw_seen_show_sight(const MwSeenNode *shown, MwPoint at);

/* Brings the records of tiles and layers into line with the cells that are shown. */
void mw_seen_show_palette(MwSeenNode *shown);

/* seen-features.c */

/* Returns a new id from a kind and a text that players know, which may be too long for one. */
char *mw_seen_hashed_id(MwFeatureKind kind, const char *text);

/* Returns a new feature with the fields of `source` that players may know, without its place. */
JsonObject *mw_seen_feature_new(const char *id, MwFeatureKind kind, JsonObject *source);

/* Likewise for a door as the party remembers it. `door` is NULL for the tile at `at`. */
JsonObject *mw_seen_door_new(MwNode *node, const char *id, JsonObject *door, MwPoint at);

/* Shows the door and the finds on a cell. `stack` has its tiles as players see them. */
void mw_seen_show_features(const MwSeenNode *shown, MwPoint at, const GArray *stack,
                           MwDisguise disguise);

/* seen-names.c */

/* Shows the places and labels that touch `area`, or takes them back. */
void mw_seen_show_names(const MwSeenNode *shown, MwRect area);

/* seen-lines.c: walls and doors that have `points`. They are worked out a square block at a time.
 */

/* Marks the blocks whose lines may change when the cells of `area` are revealed or hidden. */
void mw_line_blocks_mark(MwGrid *blocks, MwRect area);

/* Marks the blocks in which a line that lies in `area`, which may be vast, could show, and
 * forgets their real lines. */
void mw_line_blocks_mark_near(MwGrid *blocks, const MwSeenNode *shown, MwRect area);

void mw_seen_show_lines(const MwSeenNode *shown, const MwGrid *blocks);

/* seen-node.c */

/* Returns a new node, of which nothing is shown yet. */
MwSeenNode *mw_seen_node_new(MwView *view, const char *id);
void mw_seen_node_free(MwSeenNode *shown);

/* Follows some MwChange within the node; for NULL, looks at all of it again. */
void mw_seen_node_follow(MwSeenNode *shown, const GPtrArray *changes);

/* seen-markers.c */

/* Notes which of the markers that a delta changes are hidden. */
void mw_view_note_markers(MwView *view, const MwDelta *delta);

/* Shows the markers that a delta changes, or brings into or out of sight. */
void mw_view_show_markers(const MwView *view, const MwDelta *delta);

/* Returns whether the party, or a character that is not hidden, is in a node. */
gboolean mw_view_is_occupied(const MwView *view, const char *node);
