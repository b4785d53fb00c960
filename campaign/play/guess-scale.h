/* What a node that states no `scale` or `lit` is taken to have. */
#pragma once

#include "campaign/model/node.h"

/* Returns a static scale. */
const char *mw_node_guess_scale(const MwNode *node);

/* Returns whether an interior is a place that people keep lit. */
gboolean mw_node_guess_lit(const MwNode *node);
