/* What kind of map an output needs. */
#pragma once

#include "host.h"

/* Returns the style that is asked of an output, or NULL. */
const char *mw_output_style(const MwOutputs *outputs, JsonObject *output);

/* Returns whether it shows tiles' art. Words, glyphs and ink go by the tiles' names. */
gboolean mw_output_shows_art(MwRequestContext *context, const MwOutputs *outputs,
                             JsonObject *output);

/* Returns whether it needs a plan of floor and walls in the place of a game's own art. */
gboolean mw_output_wants_plans(MwRequestContext *context, const MwOutputs *outputs,
                               JsonObject *output);

/* Returns whether nothing but glyphs could be written to an output. */
gboolean mw_output_is_glyphs(MwRequestContext *context, const MwOutputs *outputs,
                             JsonObject *output);
