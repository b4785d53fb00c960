/* The terrains that a node can be painted with: the colours of its tilesets' Wang sets. */
#pragma once

#include "edit.h"

#include <mapwright/wang.h>

typedef struct {
    /* Which of the node's tilesets it is of. */
    guint sheet;
    const MwWangSet *set;
    int color;
} MwNodeTerrain;

/* Finds the terrain that `name` stands for in the op's node: NAME, SET/NAME or the id that
 * mw_list_terrains() gives it. The set lasts while the node has the same tilesets. */
gboolean mw_edit_find_terrain(const MwEdit *edit, const char *name, MwNodeTerrain *terrain,
                              GError **error);

/* Returns a new list with the `id`, `name`, `set`, `type` and `icon` of each terrain. One without a
 * name and an icon erases an overlay. */
JsonArray *mw_list_terrains(const GPtrArray *tilesets);
