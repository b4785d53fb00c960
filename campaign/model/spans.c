/* Which art covers a cell from above and to the left of it. */
#include "node.h"

#include <mapwright/text.h>

/* A cell of the grid holds the span, and how far it lies from the art's own cell, from ZERO. */
#define ZERO 128
#define BITS 8
#define MASK ((1 << BITS) - 1)

MwRect
mw_span_area(const MwNode *node, MwPoint at, int span)
{
    MwRect bounds = node->bounds;
    int side = MIN(span, MIN(bounds.width, bounds.height));

    /* As it is drawn: moved back from the node's far edges. */
    return (MwRect){MIN(at.x, bounds.x + bounds.width - side),
                    MIN(at.y, bounds.y + bounds.height - side), side, side};
}

static MwGrid *
find_spans(const MwNode *node)
{
    g_autoptr(GPtrArray) notes = mw_campaign_list(node->campaign, MW_TABLE_CELLS, node->id);
    MwGrid *spans = mw_grid_new();
    MwPoint corner;

    for (guint i = 0; i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];
        int span = (int)mw_json_peek_int(slot->record, "span", 1);
        MwRect square = span > 1 && mw_cell_parse(slot->key.name, &corner)
                            ? mw_span_area(node, corner, span)
                            : (MwRect){0};

        MW_FOR_CELLS (at, square)
            mw_grid_set(spans, at.x, at.y,
                        span << 2 * BITS | (ZERO + at.x - corner.x) << BITS |
                            (ZERO + at.y - corner.y));
    }
    return spans;
}

MwRect
mw_node_span_at(const MwNode *node, MwPoint at, MwPoint *anchor)
{
    MwGrid *spans = g_hash_table_lookup(node->campaign->spans, node->id);

    if (!spans) {
        spans = find_spans(node);
        g_hash_table_insert(node->campaign->spans, g_strdup(node->id), spans);
    }

    int cell = (int)mw_grid_get(spans, at.x, at.y);

    *anchor = (MwPoint){at.x + ZERO - (cell >> BITS & MASK), at.y + ZERO - (cell & MASK)};
    return cell ? mw_span_area(node, *anchor, cell >> 2 * BITS) : (MwRect){0};
}
