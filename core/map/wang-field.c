#include "wang-field.h"

/* On a staggered map, the cell beyond a corner is two rows or columns away. */
#define MARGIN 2
#define ALL_CORNERS 0xaa

void
mw_wang_field_init(WangField *field, const MwWangSet *set, MwProjection projection, MwRect area)
{
    static const MwPoint steps[MW_WANG_SLOTS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                 {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    MwRect whole = mw_rect_grow(area, MARGIN);

    *field = (WangField){
        .set = set,
        .area = area,
        .cells = g_new0(WangCell, (gsize)whole.width * whole.height),
        .stride = whole.width,
    };
    projection = wang_projection(projection);
    for (int odd = 0; odd < 2; odd++) {
        MwPoint from = mw_projection_to_axial(&projection, (MwPoint){odd, odd});

        for (int slot = 0; slot < MW_WANG_SLOTS; slot++) {
            MwPoint to = mw_projection_from_axial(
                &projection, (MwPoint){from.x + steps[slot].x, from.y + steps[slot].y});

            field->offsets[odd][slot] = (to.y - odd) * field->stride + to.x - odd;
        }
    }
    if (mw_projection_is_staggered(&projection))
        MW_FOR_CELLS (at, area)
            mw_wang_field_cell(field, at)->odd = (projection.stagger_columns ? at.x : at.y) & 1;
}

void
mw_wang_field_clear(WangField *field)
{
    g_clear_pointer(&field->cells, g_free);
}

WangCell *
mw_wang_field_cell(const WangField *field, MwPoint at)
{
    return field->cells + (gsize)(at.y - field->area.y + MARGIN) * field->stride +
           (at.x - field->area.x + MARGIN);
}

void
mw_wang_field_prefer_ground(WangField *field, const gsize counts[MW_WANG_COLORS])
{
    for (int color = 0; color <= field->set->color_count; color++)
        if (field->set->colors[color].solid && counts[color] > counts[field->ground] &&
            mw_wang_distance(field->set, color, field->ground) >= 0)
            field->ground = color;
}

void
mw_wang_field_set(const WangField *field, WangCell *cell, int slot, int color)
{
    WangShare shares[4];

    for (int i = wang_shares(field, cell, slot, shares); i-- > 0;)
        shares[i].cell->id = wang_id_with(shares[i].cell->id, shares[i].slot, color);
}

void
mw_wang_field_wish(const WangField *field, WangCell *cell, int slot, int color, int firmness)
{
    WangShare shares[4];

    for (int i = wang_shares(field, cell, slot, shares); i-- > 0;) {
        WangCell *each = shares[i].cell;
        int shift = 2 * shares[i].slot;

        each->id = wang_id_with(each->id, shares[i].slot, color);
        each->wish = wang_id_with(each->wish, shares[i].slot, color);
        each->firmness = (guint16)((each->firmness & ~(3 << shift)) | firmness << shift);
    }
}

guint
mw_wang_field_gaps(const WangField *field, const WangCell *cell)
{
    int keep = field->rules[cell->color].keep;
    MwWangId slots = field->set->colors[cell->color].slots;
    guint shown = 0;

    if (!keep)
        return 0;
    WANG_FOR_SLOTS (slot, slots)
        shown |= (guint)(field->rules[mw_wang_id_color(cell->id, slot)].keep == keep) << slot;
    if (slots & MW_WANG_EDGES)
        return cell->joins & ~shown;
    /* A side is joined if either of its corners is. */
    return shown ? cell->joins & ~(shown << 1 | shown >> 1 | shown >> 7)
                 : cell->joins | ALL_CORNERS;
}
