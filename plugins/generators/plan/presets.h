/* The kinds of room that are drawn in glyphs. */
#pragma once

#include "tiles.h"

typedef enum {
    RESIZE_SCALE,
    RESIZE_REPEAT,
    RESIZE_LENGTH,
    RESIZE_NONE,
} Resize;

typedef struct {
    char *kind, *name;
    MwStamp *stamp;
    Resize resize;
    /* It may be made larger than it is drawn, to hold its doors and features. */
    gboolean grows;
    gboolean is_built_in;
} Preset;

/* presets.c */

extern const MwOption preset_fields[];
void preset_free(gpointer data);
/* Adds the presets of the job's options to `known`. */
gboolean presets_read(MwJob *job, GHashTable *known, GError **error);
/* Returns the preset of a kind, which `known` owns; or NULL, with MW_ERROR_NOT_FOUND if there is
 * none. */
const Preset *presets_find(MwJob *job, GHashTable *known, const char *kind, GError **error);

/* drawing.c: returns a new stamp of a preset's checked fields, or NULL. */
MwStamp *stamp_parse(JsonObject *preset, GError **error);
