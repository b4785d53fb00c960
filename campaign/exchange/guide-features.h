/* The places and names that a map made for some cells takes over from its parent. */
#pragma once

#include "campaign/model/sites.h"

/* Adds `guideFeatures` to `place`, which has its `guide`. `before` is the options that the block's
 * old map was made with, or NULL if the block is new. */
void mw_block_add_guide_features(const MwBlock *block, JsonObject *before, JsonObject *place);
