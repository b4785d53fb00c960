/* A guide as it has been read, and the stages that make a region of it. */
#pragma once

#include "terrain.h"

typedef struct {
    /* The guide's own cells, which the guided land owns. */
    const Land *box;
    /* Those with a rim of one cell round them, and whether that is the parent's own. */
    Cell *cells;
    gboolean has_rim;
    /* All detail follows from this seed and from where a cell lies in the parent. */
    guint64 seed;
    MwPoint origin;
} Guide;

static inline void
guide_clear(Guide *guide)
{
    g_free(guide->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guide, guide_clear)

/* Returns a cell of the guide or of its rim. */
static inline const Cell *
guide_at(const Guide *guide, MwPoint at)
{
    return &guide->cells[(gsize)(at.y + 1) * (guide->box->bounds.width + 2) + at.x + 1];
}

/* Returns the cells of a guided map that show a cell of its guide. */
static inline MwRect
guide_block(const Land *land, MwPoint at)
{
    MwRect from = land->guide->bounds;
    gint64 width = land->bounds.width;
    gint64 height = land->bounds.height;
    MwPoint ends[2];

    for (int i = 0; i < 2; i++)
        ends[i] = (MwPoint){(int)((2 * width * (at.x + i) + from.width - 1) / from.width / 2),
                            (int)((2 * height * (at.y + i) + from.height - 1) / from.height / 2)};
    return (MwRect){ends[0].x, ends[0].y, ends[1].x - ends[0].x, ends[1].y - ends[0].y};
}

/* guide.c: reads the rows and the job's frame, and gives the land its `guide`. */
gboolean guide_read(Guide *guide, Land *land, JsonArray *rows, GError **error);

/* region-outline.c: leaves one painted area, with no holes but the guide's. */
void region_tidy_outline(Land *land);

/* region-rivers.c */

/* Lays the guide's rivers on a land that has no water yet, each as far as its own cells reach. */
void region_lay_rivers(Land *land, const Guide *guide);

/* Leads them on to the water, once the coast is where it will stay. */
void region_lay_mouths(Land *land);

/* Adds lesser streams, none of which leaves the block. */
void region_add_streams(Land *land);
