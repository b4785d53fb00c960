#include "spread.h"

typedef struct {
    const Land *land;
    guint *labels;
    const guint8 *open;
    /* For each cell, one more than its steps from a label; 0 until it is reached. */
    int *reached;
} Spread;

static gboolean
take(MwPoint at, int distance, gpointer user)
{
    Spread *spread = user;
    const Land *land = spread->land;

    if (!land_holds(land, at))
        return FALSE;

    gsize i = land_index(land, at);

    if (distance && (spread->labels[i] || (spread->open && !spread->open[i])))
        return FALSE;
    spread->reached[i] = distance + 1;
    for (MwDirection side = MW_NORTH; side <= MW_WEST && !spread->labels[i]; side++) {
        MwPoint from = mw_point_step(at, side, 1);

        if (land_holds(land, from) && spread->reached[land_index(land, from)] == distance)
            spread->labels[i] = spread->labels[land_index(land, from)];
    }
    return TRUE;
}

void
labels_spread(const Land *land, guint *labels, const guint8 *open)
{
    g_autofree int *reached = g_new0(int, land_area(land));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gsize width = land->bounds.width;

    /* A cell amid labelled ones has nowhere to spread to. */
    MW_FOR_CELLS (at, land->bounds) {
        const guint *label = labels + land_index(land, at);

        if (*label && (land_margin(land, at) == 0 || !label[-1] || !label[1] || !*(label - width) ||
                       !label[width]))
            g_array_append_val(starts, at);
    }
    mw_flood_from((MwPoint *)starts->data, starts->len, take,
                  &(Spread){land, labels, open, reached}, NULL);
}
