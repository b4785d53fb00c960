/* Turns the colours wished for cells into colours of corners and edges, and those into tiles. */
#include "wang-field.h"

#include <string.h>

#define NORTH_WEST 7

/* Chooses the field's ground, such that the most cells can be joined to it. */
static void
choose_ground(WangField *field, const gsize *counts)
{
    const MwWangSet *set = field->set;
    gsize joined[MW_WANG_COLORS] = {0};

    field->ground = set->base;
    for (int color = 0; color <= set->color_count; color++) {
        int ground = counts[color] ? mw_wang_ground_of(set, color) : -1;

        if (ground >= 0 && (joined[ground] += counts[color]) > joined[field->ground])
            field->ground = ground;
    }
    mw_wang_field_prefer_ground(field, counts);
}

/* Gives each cell its colour, or the ground for one that cannot be joined to that. Returns how many
 * cells that were to be kept are lost so. */
static int
color_cells(WangField *field, const guint8 *colors)
{
    gsize counts[MW_WANG_COLORS] = {0}, next = 0;
    guint8 usable[MW_WANG_COLORS];
    int lost = 0;

    for (gsize i = 0; i < (gsize)field->area.width * field->area.height; i++)
        counts[colors[i]]++;
    choose_ground(field, counts);
    for (int color = 0; color < MW_WANG_COLORS; color++) {
        int keep = field->rules[color].keep;

        usable[color] =
            (guint8)(mw_wang_distance(field->set, color, field->ground) < 0 ? field->ground
                                                                            : color);
        if (keep && keep != field->rules[usable[color]].keep)
            lost += (int)counts[color];
    }
    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);

        cell->in_use = TRUE;
        cell->color = usable[colors[next++]];
    }
    return lost;
}

/* Returns whether a point between cells of two colours goes to `a`. */
static gboolean
takes_point(const WangField *field, int a, int b)
{
    const MwWangSet *set = field->set;

    if (set->slots == MW_WANG_CORNERS)
        return mw_wang_field_is_heavier(field, a, b);
    if (mw_wang_spreads_into(set, a, b) || mw_wang_spreads_into(set, b, a))
        return mw_wang_spreads_into(set, a, b);
    /* A road sends no arm into the field beside it. */
    return mw_wang_field_is_heavier(field, a, b) !=
           (((set->colors[a].slots | set->colors[b].slots) & MW_WANG_EDGES) != 0);
}

/* A point is as firm as the cells are many that wish for its colour. */
static void
wish_point(const WangField *field, WangCell *cell, int slot, int owner)
{
    WangShare shares[4];
    int count = wang_shares(field, cell, slot, shares), against = 0;

    for (int i = 0; i < count; i++)
        against += shares[i].cell->in_use && shares[i].cell->color != owner;
    mw_wang_field_wish(field, cell, slot, mw_wang_id_color(field->set->colors[owner].fill, slot),
                       WANG_FIRMNESSES - 1 - against * 4 / count);
}

static void
wish_points(const WangField *field, WangCell *cell)
{
    int keep = field->rules[cell->color].keep;
    WangShare shares[4];

    for (int side = 0; side < MW_WANG_SLOTS; side += 2) {
        const WangCell *other = wang_beyond(field, cell, side);

        if (keep && other->in_use && field->rules[other->color].keep == keep)
            cell->joins |= 1U << side;
    }
    WANG_FOR_SLOTS (slot, field->set->slots) {
        int owner = cell->color;
        gboolean is_first = TRUE;

        for (int i = wang_shares(field, cell, slot, shares); is_first && i-- > 1;) {
            const WangCell *other = shares[i].cell;

            is_first = !other->in_use || other > cell;
            if (other->in_use && other->color != owner && takes_point(field, other->color, owner))
                owner = other->color;
        }
        if (is_first)
            wish_point(field, cell, slot, owner);
    }
}

static gboolean
lacks_corners(const WangField *field, const WangCell *cell)
{
    return cell->in_use && field->set->colors[cell->color].slots == MW_WANG_CORNERS &&
           mw_wang_field_gaps(field, cell);
}

/* Gives a corner to `cell`, unless another cell cannot spare it. */
static void
claim_corner(const WangField *field, WangCell *cell, int slot)
{
    WangShare shares[4];
    int count = wang_shares(field, cell, slot, shares), old = mw_wang_id_color(cell->id, slot);
    guint gaps[4];
    gboolean harms = FALSE;

    if (field->rules[old].keep == field->rules[cell->color].keep)
        return;
    for (int i = 1; i < count; i++)
        gaps[i] = mw_wang_field_gaps(field, shares[i].cell);
    mw_wang_field_set(field, cell, slot, cell->color);
    for (int i = 1; i < count; i++)
        harms |= shares[i].cell->in_use && mw_wang_field_gaps(field, shares[i].cell) & ~gaps[i];
    mw_wang_field_set(field, cell, slot, old);
    if (!harms)
        wish_point(field, cell, slot, cell->color);
}

/* Gives a cell its top left corner, and queues those that share it. */
static void
take_own_corner(const WangField *field, WangCell *cell, GPtrArray *queue)
{
    WangShare shares[4];

    if (mw_wang_id_color(cell->id, NORTH_WEST) ==
        mw_wang_id_color(field->set->colors[cell->color].fill, NORTH_WEST))
        return;
    wish_point(field, cell, NORTH_WEST, cell->color);
    for (int i = wang_shares(field, cell, NORTH_WEST, shares); i-- > 0;)
        g_ptr_array_add(queue, shares[i].cell);
}

/* A thin wall or passage of a light colour has no corners. It takes those that can be spared. Where
 * that is not enough, each cell takes its top left corner: that always keeps every cell, as it is
 * the wished picture moved by half a cell. */
static void
keep_thin_cells(const WangField *field)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GByteArray) wanted = g_byte_array_new();

    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);

        if (!lacks_corners(field, cell))
            continue;

        guint gaps = mw_wang_field_gaps(field, cell);
        guint8 corners = (guint8)(gaps | gaps << 1 | gaps >> 1 | gaps << 7);

        g_ptr_array_add(queue, cell);
        g_byte_array_append(wanted, &corners, 1);
    }
    for (int slot = NORTH_WEST; slot > 0; slot -= 2)
        for (guint i = 0; i < queue->len; i++)
            if (wanted->data[i] >> slot & 1)
                claim_corner(field, queue->pdata[i], slot);
    for (guint i = 0; i < queue->len; i++) {
        WangCell *cell = queue->pdata[i];

        if (!lacks_corners(field, cell))
            continue;
        take_own_corner(field, cell, queue);
        for (int side = 2; side <= 4; side += 2)
            if (mw_wang_field_gaps(field, cell) >> side & 1)
                take_own_corner(field, wang_beyond(field, cell, side), queue);
    }
}

static int
wish_by_cells(WangField *field, const guint8 *colors)
{
    int lost = color_cells(field, colors);

    MW_FOR_CELLS (at, field->area)
        wish_points(field, mw_wang_field_cell(field, at));
    keep_thin_cells(field);
    return lost;
}

static void
wish_by_points(WangField *field, const MwWangId *points)
{
    const MwWangSet *set = field->set;
    gsize counts[MW_WANG_COLORS] = {0};

    for (int color = 0; color < MW_WANG_COLORS; color++)
        field->rules[color].keep = 0;
    for (gsize i = 0; i < (gsize)field->area.width * field->area.height; i++)
        WANG_FOR_SLOTS (slot, set->slots)
            counts[mw_wang_id_color(points[i], slot)]++;
    choose_ground(field, counts);
    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);

        cell->in_use = TRUE;
        WANG_FOR_SLOTS (slot, set->slots) {
            int color = mw_wang_id_color(*points, slot);

            if (mw_wang_distance(set, color, field->ground) < 0)
                color = mw_wang_id_color(set->colors[field->ground].fill, slot);
            if (color != mw_wang_id_color(cell->id, slot))
                mw_wang_field_wish(field, cell, slot, color, 0);
        }
        points++;
    }
}

int
mw_wang_fill(const MwWangSet *set, const MwWangWish *wish, MwWangTile *tiles, MwWangId *ids)
{
    g_auto(WangField) field = {0};
    gsize next = 0;
    int lost = 0;

    if (set->base < 0)
        return -1;
    mw_wang_field_init(&field, set, wish->projection, wish->area);
    memcpy(field.rules, wish->rules, sizeof field.rules);
    for (int i = 0; i < WANG_FIRMNESSES; i++)
        field.firmness[i] = i + 1;
    if (wish->points)
        wish_by_points(&field, wish->points);
    else
        lost = wish_by_cells(&field, wish->colors);
    mw_wang_field_solve(&field);
    MW_FOR_CELLS (at, wish->area) {
        const WangCell *cell = mw_wang_field_cell(&field, at);

        lost += cell->lost;
        if (ids)
            ids[next] = cell->id;
        tiles[next++] = mw_wang_pick(set, cell->id, wish->seed, at);
    }
    return lost;
}
