/* Which pixels of a picture players may have: those that are made from nothing but what they have
 * seen. A point is seen if the cell that owns it is revealed; see core/rules/cell-owners.h. */
#pragma once

#include <mapwright/picture.h>

/* What becomes of a point that no cell owns, such as one inside a thick wall, if every cell around
 * it is revealed. */
typedef enum {
    MW_GAPS_HIDDEN,
    /* It is shown, unless its cell is at the edge of the map. */
    MW_GAPS_INSIDE,
    MW_GAPS_SHOWN,
} MwGaps;

typedef struct {
    MwRect bounds;
    const MwGrid *revealed;
    /* Of JsonObject; only the lines among them count. */
    const GPtrArray *features;
    MwGaps gaps;
} MwSeenGround;

/* How many cells beyond a pixel the fog and the lines have a say in it. */
#define MW_SEEN_REACH 1

typedef struct MwSeenPixels MwSeenPixels;

/* Returns a new mask for what a scaler makes of a picture. Nothing outside `area` is seen. It
 * borrows the scaler. */
MwSeenPixels *mw_seen_pixels_new(const MwSeenGround *ground, MwRect area, const MwPicture *picture,
                                 const MwScaler *scaler, int width);
void mw_seen_pixels_free(MwSeenPixels *seen);

/* Returns whether any cell under row `y` shows anything. */
gboolean mw_seen_pixels_any(MwSeenPixels *seen, int y);

/* Clears those of the pixels of row `y` that players may not have. */
void mw_seen_pixels_clear(MwSeenPixels *seen, int y, MwColor *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwSeenPixels, mw_seen_pixels_free)
