/* An area whose colours are being worked out. A corner or an edge is a "point": each of the cells
 * that share it holds its colour, and they are changed together. */
#pragma once

#include "wang-index.h"

#define WANG_FIRMNESSES 4

typedef struct {
    MwWangId id, wish;
    /* Two bits for each slot: an index into the field's `firmness`. */
    guint16 firmness;
    /* The colour wished for the whole cell, if the cell is to be kept. */
    guint8 color;
    /* These have a bit for each slot. The sides that must stay joined to their neighbours: */
    guint8 joins;
    /* Points that were forced, and should stay; and those that may only move toward the ground. */
    guint8 held, sunk;
    /* A cell that is not in use can hold any colours. */
    guint8 in_use : 1;
    /* Whether it is in an odd row or column of a staggered map. */
    guint8 odd : 1;
    /* Whether the set lacks its colours: now, and before the search that is under way. */
    guint8 missing : 1, pending : 1;
    guint8 lost : 1;
    /* Whether that search has chosen its colours. */
    guint8 chosen : 1;
    guint8 times_forced : 2;
    /* How many forced moves in a row have led to its being broken. */
    guint8 generation;
} WangCell;

typedef struct {
    const MwWangSet *set;
    MwRect area;
    /* The area with a margin of cells that are not in use. */
    WangCell *cells;
    int stride;
    /* From a cell to the one beyond each of its slots, by its `odd`. */
    int offsets[2][MW_WANG_SLOTS];
    MwWangRule rules[MW_WANG_COLORS];
    int firmness[WANG_FIRMNESSES];
    /* A solid colour that all in the field lead to, and the commonest such. It is the last resort.
     */
    int ground;
} WangField;

/* One of the cells that share a point, and which of its slots that is. */
typedef struct {
    WangCell *cell;
    int slot;
} WangShare;

void mw_wang_field_init(WangField *field, const MwWangSet *set, MwProjection projection,
                        MwRect area);
void mw_wang_field_clear(WangField *field);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WangField, mw_wang_field_clear)

WangCell *mw_wang_field_cell(const WangField *field, MwPoint at);

static inline WangCell *
wang_beyond(const WangField *field, const WangCell *cell, int slot)
{
    return (WangCell *)cell + field->offsets[cell->odd][slot % MW_WANG_SLOTS];
}

/* Stores the cells that share a point, `cell` first, and returns how many they are. */
static inline int
wang_shares(const WangField *field, WangCell *cell, int slot, WangShare shares[4])
{
    shares[0] = (WangShare){cell, slot};
    shares[1] = (WangShare){wang_beyond(field, cell, slot), (slot + 4) % 8};
    if (slot % 2 == 0)
        return 2;
    shares[2] = (WangShare){wang_beyond(field, cell, slot + 7), (slot + 2) % 8};
    shares[3] = (WangShare){wang_beyond(field, cell, slot + 1), (slot + 6) % 8};
    return 4;
}

/* Replaces the ground by the commonest solid colour that can be joined to it. */
void mw_wang_field_prefer_ground(WangField *field, const gsize counts[MW_WANG_COLORS]);

/* Sets a point's colour. */
void mw_wang_field_set(const WangField *field, WangCell *cell, int slot, int color);

/* Sets a point's colour, and makes that the wish for it. */
void mw_wang_field_wish(const WangField *field, WangCell *cell, int slot, int color, int firmness);

/* Returns a bit for each slot where a cell that is to be kept lacks its colour: the sides that are
 * cut off from their neighbours, or every corner if it does not show at all. */
guint mw_wang_field_gaps(const WangField *field, const WangCell *cell);

/* Returns whether colour `a` comes before `b`. Of two that weigh the same, the base comes last. */
gboolean mw_wang_field_is_heavier(const WangField *field, int a, int b);

/* Puts the colours between those that are many transitions apart. */
void mw_wang_field_lay_rings(WangField *field);

/* Changes the colours until the set has a tile for every cell in use. */
void mw_wang_field_solve(WangField *field);
