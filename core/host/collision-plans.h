/* A game's own art cannot be turned into ink or glyphs, so those outputs get a plan of its floor
 * and walls. */
#pragma once

#include "host.h"

/* Puts a plan in the place of each of the context's maps that is only art with collisions. Returns
 * the maps that it had, which mw_context_restore_maps() takes over. */
GPtrArray *mw_context_draft_plans(MwRequestContext *context, const MwOutputs *outputs);
void mw_context_restore_maps(MwRequestContext *context, GPtrArray *maps);
