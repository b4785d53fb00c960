/* Shrinks a stream of rows by a whole factor. */
#pragma once

#include <mapwright/codec.h>

typedef struct {
    /* The size of what comes in. */
    int width, height;
    int factor;
    /* Whether squares are counted from the far edge, so that the short one comes first. */
    gboolean from_right, from_bottom;
    MwRowFunc take;
    gpointer data;
    /* Private. */
    guint32 *sums;
    MwColor *row;
    int rows_summed;
} MwBoxFilter;

/* An MwRowFunc, whose data is the filter. */
gboolean mw_box_filter_take(int y, const MwColor *row, gpointer data, GError **error);

void mw_box_filter_clear(MwBoxFilter *filter);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwBoxFilter, mw_box_filter_clear)
