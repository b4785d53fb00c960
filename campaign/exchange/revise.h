/* A node's map is exchanged for a new version, as after editing it in Tiled. Its tiles and layers
 * are the file's; all that play and preparation have added stays. */
#pragma once

#include "insert-nodes.h"

typedef struct {
    /* At any time it may be out of date. */
    MwNode *node;
    const MwImport *import;
    /* The id of the file's map in the import's nodes. */
    const char *source_id;
    /* Of the old map: the meaning of each cell with stairs, and the top tile of each with a span.
     */
    MwGrid *stairs, *spanned;
    /* Of MwSlot: the party and the markers that had firm ground under them. */
    GPtrArray *standing;
    /* The values that cells' notes and links have had and lost; NULL until needed. */
    GHashTable *former;
} MwRevision;

/* revise.c */

/* Notes what it needs of the old map, and removes that. */
MwRevision *mw_revision_begin(MwNode *node, const MwImport *import, const char *source_id);

/* Once the new layers are in: adds the file's notes, and moves whoever now stands in a wall. */
void mw_revision_merge(MwRevision *revision);
void mw_revision_free(MwRevision *revision);

/* Returns whether a cell's `field` once had the value, given as JSON text or for "link" as an id.
 * The file then has it from before a change in the campaign, and that change stands. */
gboolean mw_revision_is_stale(MwRevision *revision, MwPoint at, const char *field,
                              const char *value);

/* Returns a new grid of the meaning of each of a node's cells that has stairs. */
MwGrid *mw_node_find_stairs(MwNode *node);

/* revise-features.c */

/* Makes the changes that the file has made to the features and the story. */
void mw_revision_merge_features(const MwRevision *revision);

/* revise-links.c */

/* Takes over the links that are new in the file, and has the others follow their stairs. `ids` has
 * the id in the campaign of each of the import's nodes. */
void mw_revision_link(MwRevision *revision, GHashTable *ids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwRevision, mw_revision_free)
