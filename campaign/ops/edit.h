/* The ways to change a campaign. Each leaves its change open, for the caller to keep or roll back.
 */
#pragma once

#include "campaign/model/node.h"

/* table.c */

#define MW_MAX_OPS 100000
#define MW_MAX_EDITED_CELLS (1 << 25)
/* Memory goes by squares of this side, and a thin strip fills little of each. */
#define MW_EDIT_CHUNK 16
#define MW_MAX_EDITED_CHUNKS (1 << 18)

/* One op of a batch. */
typedef struct {
    MwCampaign *campaign;
    /* Checked, and as it was sent, where a null asks to remove a field. */
    JsonObject *op, *given;
    /* What its `node` names, or NULL. */
    MwNode *node;
    /* The batch's count of cells, and its list of the ids of what it has made. */
    gint64 cells;
    JsonArray *ids, *warnings;
    /* For each chunk that its rectangles reach, a mark of the last node to do so; or NULL. */
    MwGrid *chunks;
    int chunk_count;
} MwEdit;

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
gboolean mw_campaign_apply(MwCampaign *campaign, JsonArray *ops, JsonArray *ids,
                           JsonArray *warnings, GError **error);

/* Fills an empty campaign with what a new one has. */
gboolean mw_campaign_begin(MwCampaign *campaign, const char *name, GError **error);

/* Fails unless `text`, which may be NULL, will do as a name or an id. */
gboolean mw_check_name(const char *field, const char *text, GError **error);

/* Fails once the batch has covered too many cells. */
gboolean mw_edit_spend(MwEdit *edit, gint64 cells, GError **error);
gboolean mw_edit_spend_area(MwEdit *edit, MwRect area, GError **error);

/* Reads the op's rectangle, which must lie in its node, and spends its cells. */
gboolean mw_edit_area(MwEdit *edit, MwRect *area, GError **error);

/* Returns a new record: the one at `key`, with what the op says of `fields`. */
JsonObject *mw_edit_patch(const MwEdit *edit, MwKey key, const MwOption *fields);

/* Like mw_campaign_put(), for a record of the user's, which may be too large. */
gboolean mw_edit_put(MwEdit *edit, MwKey key, JsonObject *record, GError **error);

/* merge-text.c */

/* If the op's `base_field` is no longer the `field` of the record at `key`, has the op set both
 * that text and its own, and warns about `subject`. */
void mw_edit_merge_text(MwEdit *edit, MwKey key, const char *field, const char *base_field,
                        const char *subject);

/* paint.c */

gboolean mw_op_paint(MwEdit *edit, GError **error);
gboolean mw_op_erase(MwEdit *edit, GError **error);
gboolean mw_op_rect(MwEdit *edit, GError **error);
gboolean mw_op_fill(MwEdit *edit, GError **error);
gboolean mw_op_stamp(MwEdit *edit, GError **error);
gboolean mw_op_copy(MwEdit *edit, GError **error);

/* room.c */

gboolean mw_op_room(MwEdit *edit, GError **error);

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
gboolean mw_op_feature_remove(MwEdit *edit, GError **error);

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

/* Removes the records of all nodes below one. Mending does the rest. */
void mw_campaign_remove_descendants(MwCampaign *campaign, const char *id);

/* play.c */

gboolean mw_op_campaign_update(MwEdit *edit, GError **error);
gboolean mw_op_party_place(MwEdit *edit, GError **error);
gboolean mw_op_marker_set(MwEdit *edit, GError **error);
gboolean mw_op_marker_remove(MwEdit *edit, GError **error);
gboolean mw_op_entry_set(MwEdit *edit, GError **error);
gboolean mw_op_clock_set(MwEdit *edit, GError **error);
gboolean mw_op_data_set(MwEdit *edit, GError **error);
gboolean mw_op_data_remove(MwEdit *edit, GError **error);

/* insert-nodes.c */

typedef void (*MwDeltaFunc)(const MwDelta *delta, gpointer user);

/* Nodes from mw_bundle_pack() on their way in. */
typedef struct {
    const MwCampaign *nodes;
    /* The rest is set only if they revise the `node`, rather than take its place. The first calls
     * `func` for each edit in the campaign's `history`. */
    void (*replay)(gpointer history, MwDeltaFunc func, gpointer user);
    gpointer history;
    JsonArray *warnings;
} MwImport;

/* Adds them where the `parent`, `at`, `node`, `site` and `name` of `params` say. Returns the top
 * node, which the campaign owns, or NULL. */
MwNode *mw_campaign_insert_nodes(MwCampaign *campaign, const MwImport *import, JsonObject *params,
                                 GError **error);

/* revert.c */

/* The cells and fields that others have written since a change. */
typedef GTree MwClaims;

MwClaims *mw_claims_new(void);
void mw_claims_add(MwClaims *claims, const MwDelta *delta);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwClaims, g_tree_unref)

/* Takes back `delta`, but for what is claimed or has changed since, which it counts in `kept`.
 * Unless `force`, fails with MW_ERROR_CONFLICT if something claimed would go with it. */
gboolean mw_campaign_revert(MwCampaign *campaign, const MwDelta *delta, MwClaims *claims,
                            gboolean force, gint64 *kept, GError **error);

/* Writes what it takes to make `campaign` the same as `model`. */
void mw_campaign_become(MwCampaign *campaign, MwCampaign *model);
