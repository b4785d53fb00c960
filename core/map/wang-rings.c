/* Where colours meet that are three or more transitions apart, those between are laid in rings
 * around the heavier one. A local search would not see that far. */
#include "wang-field.h"

#define FAR 3

gboolean
mw_wang_field_is_heavier(const WangField *field, int a, int b)
{
    if (field->rules[a].weight != field->rules[b].weight)
        return field->rules[a].weight > field->rules[b].weight;
    return b == field->set->base || (a != field->set->base && a > b);
}

static gboolean
has_color(const WangField *field, const WangCell *cell, int color)
{
    WANG_FOR_SLOTS (slot, field->set->slots)
        if (mw_wang_id_color(cell->id, slot) == color)
            return TRUE;
    return FALSE;
}

/* Moves a cell's points toward `color`, until none is more than `radius` transitions from it. */
static void
pull_toward(const WangField *field, WangCell *cell, int color, int radius)
{
    const WangIndex *index = field->set->index;
    guint row = wang_pair(field->set, color, 0);

    WANG_FOR_SLOTS (slot, field->set->slots) {
        int own = mw_wang_id_color(cell->id, slot);

        if (index->distances[row + own] <= radius)
            continue;
        while (index->distances[row + own] > radius)
            own = index->steps[row + own];
        mw_wang_field_wish(field, cell, slot, own, cell->firmness >> 2 * slot & 3);
    }
}

/* Spreads breadth first from the cells of `seams` that have the colour. */
static void
lay_rings(const WangField *field, const GPtrArray *seams, int color, int farthest)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    guint next = 0;

    for (guint i = 0; i < seams->len; i++)
        if (has_color(field, seams->pdata[i], color)) {
            ((WangCell *)seams->pdata[i])->chosen = TRUE;
            g_ptr_array_add(queue, seams->pdata[i]);
        }
    for (int radius = 1; radius < farthest; radius++)
        for (guint end = queue->len; next < end; next++) {
            pull_toward(field, queue->pdata[next], color, radius);
            for (int slot = 0; slot < MW_WANG_SLOTS;
                 slot += 1 + (field->set->slots == MW_WANG_EDGES)) {
                WangCell *cell = wang_beyond(field, queue->pdata[next], slot);

                if (cell->in_use && !cell->chosen) {
                    cell->chosen = TRUE;
                    g_ptr_array_add(queue, cell);
                }
            }
        }
    for (guint i = 0; i < queue->len; i++)
        ((WangCell *)queue->pdata[i])->chosen = FALSE;
}

static int
compare_weights(gconstpointer first, gconstpointer second, gpointer field)
{
    int a = *(const guint8 *)first, b = *(const guint8 *)second;

    return a == b ? 0 : mw_wang_field_is_heavier(field, a, b) ? -1 : 1;
}

void
mw_wang_field_lay_rings(WangField *field)
{
    const MwWangSet *set = field->set;
    g_autoptr(GPtrArray) seams = g_ptr_array_new();
    g_autoptr(GByteArray) colors = g_byte_array_new();
    gboolean listed[MW_WANG_COLORS] = {0};

    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);

        if (!cell->in_use || *wang_bucket(set->index, cell->id))
            continue;
        g_ptr_array_add(seams, cell);
        WANG_FOR_SLOTS (slot, set->slots) {
            guint8 color = (guint8)mw_wang_id_color(cell->id, slot);

            WANG_FOR_SLOTS (other, set->slots)
                if (!listed[color] &&
                    mw_wang_distance(set, mw_wang_id_color(cell->id, other), color) >= FAR) {
                    listed[color] = TRUE;
                    g_byte_array_append(colors, &color, 1);
                }
        }
    }
    g_byte_array_sort_with_data(colors, compare_weights, field);
    for (guint i = 0; i < colors->len; i++) {
        int farthest = 0;

        for (int other = 0; other <= set->color_count; other++)
            farthest = MAX(farthest, mw_wang_distance(set, other, colors->data[i]));
        lay_rings(field, seams, colors->data[i], farthest);
    }
}
