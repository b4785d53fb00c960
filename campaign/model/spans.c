/* Which art covers a cell from above and to the left of it. */
#include "node.h"

#include <mapwright/text.h>

/* A cell of the grid holds the span, and how far it lies right of and below the art's own cell. */
#define BITS 8
#define MASK ((1 << BITS) - 1)

static MwGrid *
find_spans(const MwNode *node)
{
    g_autoptr(GPtrArray) notes = mw_campaign_list(node->campaign, MW_TABLE_CELLS, node->id);
    MwGrid *spans = mw_grid_new();
    MwPoint corner;

    for (guint i = 0; i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];
        int span = (int)mw_json_peek_int(slot->record, "span", 1);
        MwRect square = {0, 0, span > 1 && mw_cell_parse(slot->key.name, &corner) ? span : 0, span};

        MW_FOR_CELLS (off, square)
            mw_grid_set(spans, corner.x + off.x, corner.y + off.y,
                        span << 2 * BITS | off.x << BITS | off.y);
    }
    return spans;
}

MwRect
mw_node_span_at(const MwNode *node, MwPoint at)
{
    MwGrid *spans = g_hash_table_lookup(node->campaign->spans, node->id);

    if (!spans) {
        spans = find_spans(node);
        g_hash_table_insert(node->campaign->spans, g_strdup(node->id), spans);
    }

    int cell = (int)mw_grid_get(spans, at.x, at.y);

    return (MwRect){at.x - (cell >> BITS & MASK), at.y - (cell & MASK), cell >> 2 * BITS,
                    cell >> 2 * BITS};
}
