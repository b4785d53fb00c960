/* One op of a batch as it runs, and the helpers and limits that all ops share. */
#pragma once

#include "campaign/model/node.h"

#define MW_MAX_OPS 100000
#define MW_MAX_EDITED_CELLS (1 << 25)
/* Memory goes by squares of this side, and a thin strip fills little of each. */
#define MW_EDIT_CHUNK 16
#define MW_MAX_EDITED_CHUNKS (1 << 18)

/* Where ops get a node's tilesets, which its record lists by their assets. */
typedef struct {
    /* Returns a new tileset, whose images may be missing; or NULL. */
    MwTileset *(*read)(const char *asset, gpointer user, GError **error);
    gpointer user;
} MwTilesetSource;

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
    /* How many ids it has made for features. */
    guint feature_ids;
    /* May be NULL if no node has tilesets. */
    const MwTilesetSource *tilesets;
} MwEdit;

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

/* Returns a new text for a field that is `current`, and that somebody who started from `base` wants
 * to be `wanted`: both, and a warning about `subject`, if two have changed it. Returns NULL if
 * `wanted` will do. The texts may be NULL. */
char *mw_merge_text(const char *current, const char *base, const char *wanted, const char *field,
                    const char *subject, JsonArray *warnings);

/* If the op's `base_field` is no longer the `field` of the record at `key`, has the op set both
 * that text and its own, and warns about `subject`. */
void mw_edit_merge_text(MwEdit *edit, MwKey key, const char *field, const char *base_field,
                        const char *subject);
