/* The floors of the place that a request's map is one of: the levels of its file, and the files
 * beside it that stairs lead to. */
#pragma once

#include "operations.h"

#include <mapwright/validate.h>

typedef struct {
    /* What links call it, if it has a file of its own; otherwise NULL, and it is level `z`. */
    char *file;
    int z;
    /* Whether it was read along with the map that was asked for. */
    gboolean was_asked;
} FloorSource;

typedef struct {
    /* Of MwFloor and of FloorSource. The first is the input's map. */
    GArray *floors, *sources;
} Floors;

/* Fills in what is all zeroes. It must be cleared even if this fails. */
gboolean floors_gather(Floors *floors, const Input *input, GError **error);
void floors_clear(Floors *floors);

/* If some outputs put many maps into one file, adds the input's other floors to the context's maps,
 * and has the rest of the outputs take the first alone. */
gboolean floors_bring_along(Input *input, const MwOutputs *outputs, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Floors, floors_clear)
