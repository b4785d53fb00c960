/* What has been done to a node since it was generated, as far as the log tells. */
#pragma once

#include "daemon/store/store.h"

typedef struct {
    /* Whether the log has its generation. If not, all that it holds is counted. */
    gboolean traced;
    gboolean resized;
    /* Whether its story has been written or changed, and how many of its features. */
    gboolean story;
    gint64 features;
    /* Cells whose tiles differ, notes, cells that were linked to other maps than those below it,
     * and cells that were revealed. */
    gint64 cells, notes, links, explored;
} NodeEdits;

NodeEdits node_edits_find(Store *store, const MwNode *node);
