/* The ways to change a campaign. Each leaves its change open, for the caller to keep or roll back.
 */
#pragma once

#include "edit.h"

/* table.c */

typedef struct {
    const char *name;
    const char *summary;
    const MwOption *params;
    gboolean (*run)(MwEdit *edit, GError **error);
    /* If it takes any fields, and checks them itself: the part of `params` that is not those. */
    const MwOption *own_params;
} MwOp;

/* Ends with an entry whose name is NULL. */
extern const MwOp mw_ops[];

/* Runs a list of op objects. Adds the id of each node, layer and marker that they make to `ids`,
 * and what the user should know to `warnings`. */
gboolean mw_campaign_apply(MwCampaign *campaign, JsonArray *ops, const MwTilesetSource *tilesets,
                           JsonArray *ids, JsonArray *warnings, GError **error);

/* paint.c */

gboolean mw_op_paint(MwEdit *edit, GError **error);
gboolean mw_op_erase(MwEdit *edit, GError **error);
gboolean mw_op_rect(MwEdit *edit, GError **error);
gboolean mw_op_fill(MwEdit *edit, GError **error);
gboolean mw_op_stamp(MwEdit *edit, GError **error);

/* terrain.c */

gboolean mw_op_terrain(MwEdit *edit, GError **error);

/* copy.c */

gboolean mw_op_copy(MwEdit *edit, GError **error);

/* room.c */

gboolean mw_op_room(MwEdit *edit, GError **error);

/* align.c */

gboolean mw_op_grid_align(MwEdit *edit, GError **error);

/* cells.c */

gboolean mw_op_link(MwEdit *edit, GError **error);
gboolean mw_op_unlink(MwEdit *edit, GError **error);
gboolean mw_op_reveal(MwEdit *edit, GError **error);
gboolean mw_op_hide(MwEdit *edit, GError **error);
gboolean mw_op_note(MwEdit *edit, GError **error);
gboolean mw_op_cell(MwEdit *edit, GError **error);
gboolean mw_op_tile_define(MwEdit *edit, GError **error);

void mw_plane_fill(MwSlot *plane, MwRect area, MwCell cell);

/* A span of 1 is none. */
void mw_node_set_span(MwNode *node, MwPoint at, int span);

/* features.c */

gboolean mw_op_feature_set(MwEdit *edit, GError **error);
gboolean mw_op_feature_show(MwEdit *edit, GError **error);
gboolean mw_op_feature_remove(MwEdit *edit, GError **error);

/* Gives a feature a new id, which it also lists in the batch's result. */
void mw_edit_name_feature(MwEdit *edit, JsonObject *feature);

/* Checks a feature, and puts it in the op's node unless that would pass a limit. */
gboolean mw_edit_put_feature(MwEdit *edit, JsonObject *feature, GError **error);

/* room-features.c */

/* A room that has just been drawn. */
typedef struct {
    /* With its walls. */
    MwRect outer;
    /* Its own floor, and that of the rooms it has been opened to, or NULL if it does not merge. */
    const MwGrid *floor, *joined;
} MwDrawnRoom;

/* Records it as a feature. Rooms that it merges with or covers become one with it, and others lose
 * the cells that it takes. */
gboolean mw_edit_record_room(MwEdit *edit, const MwDrawnRoom *drawn, GError **error);

/* layers.c */

gboolean mw_op_layer_add(MwEdit *edit, GError **error);
gboolean mw_op_layer_update(MwEdit *edit, GError **error);
gboolean mw_op_layer_remove(MwEdit *edit, GError **error);

/* Returns the layer, which the node owns, with that id or else that name; or NULL. */
const MwNodeLayer *mw_node_find_layer(const MwNode *node, const char *word, GError **error);

/* Adds a layer on top, and returns its plane. Takes over `record`. A NULL `id` has one made. */
MwSlot *mw_node_add_layer(MwNode *node, const char *id, JsonObject *record);
MwSlot *mw_node_add_plain_layer(MwNode *node);

/* nodes.c */

gboolean mw_op_node_create(MwEdit *edit, GError **error);
gboolean mw_op_node_rename(MwEdit *edit, GError **error);
gboolean mw_op_node_update(MwEdit *edit, GError **error);
gboolean mw_op_node_move(MwEdit *edit, GError **error);
gboolean mw_op_node_delete(MwEdit *edit, GError **error);
gboolean mw_op_resize(MwEdit *edit, GError **error);

/* Finds the parent that `word` names, with room for `levels` more below it; NULL for none. */
gboolean mw_campaign_find_parent(MwCampaign *campaign, const char *word, int levels,
                                 MwNode **parent, GError **error);

/* Removes the records of all nodes below one. The rest goes with the invariants. */
void mw_campaign_remove_descendants(MwCampaign *campaign, const char *id);

/* play.c */

/* Fills an empty campaign with what a new one has. */
gboolean mw_campaign_begin(MwCampaign *campaign, const char *name, GError **error);

gboolean mw_op_campaign_update(MwEdit *edit, GError **error);
gboolean mw_op_party_place(MwEdit *edit, GError **error);
gboolean mw_op_marker_set(MwEdit *edit, GError **error);
gboolean mw_op_marker_remove(MwEdit *edit, GError **error);
gboolean mw_op_entry_set(MwEdit *edit, GError **error);
gboolean mw_op_clock_set(MwEdit *edit, GError **error);
gboolean mw_op_data_set(MwEdit *edit, GError **error);
gboolean mw_op_data_remove(MwEdit *edit, GError **error);
