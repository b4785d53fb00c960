/* The shape that a building must have, and where its door must be, as docs/buildings.md describes.
 * It may change between releases. */
#pragma once

#include <mapwright/grid.h>

G_BEGIN_DECLS

/* The fewest cells of a map, from wall to wall, for a cell of a footprint. */
#define MW_FOOTPRINT_PITCH 4
#define MW_MAX_FOOTPRINT_SIDE 32

typedef struct MwFootprint MwFootprint;

typedef struct {
    /* Of `#` and `.`, ending in NULL; or NULL for a rectangle of `columns` by `rows` cells. */
    const char *const *shape;
    int columns, rows;
    /* The way that the front door faces, and its cell in reading order, or -1 for any. */
    MwDirection side;
    int at;
    gboolean allows_back_door;
} MwFootprintRequest;

/* Returns a new footprint, or NULL with an error that says what is wrong with the shape or door. */
MwFootprint *mw_footprint_new(const MwFootprintRequest *request, GError **error);
void mw_footprint_free(MwFootprint *footprint);

/* Stores the smallest width and height that hold it. */
void mw_footprint_least_size(const MwFootprint *footprint, int *size);

/* Changes the width and height that suit a building with its front to the south into those that
 * give it as much floor in this footprint. */
void mw_footprint_suit_size(const MwFootprint *footprint, int *size);

/* Returns the largest rectangle, walls included, that lies under the roof and has the floor cell
 * `at`, on a map of that size. For a cell that is not under the roof, it is the whole map. */
MwRect mw_footprint_block_at(const MwFootprint *footprint, int width, int height, MwPoint at);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwFootprint, mw_footprint_free)

G_END_DECLS
