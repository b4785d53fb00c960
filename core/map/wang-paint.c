/* The terrain brush. It works in a window around the stroke, and in a larger one if the changes
 * reach that one's rim. */
#include "wang-field.h"

#define FIRST_MARGIN 6
/* How far apart two cells that share a point can be. */
#define REACH 2

enum {
    GUESSED,
    FOUND,
    PAINTED
};

/* What the brush knows of a cell besides. */
typedef struct {
    MwWangId before;
    /* Whether its tile is of the set. */
    gboolean known;
    /* What the stroke holds for it. */
    MwCell covered;
} Note;

typedef struct {
    WangField field;
    /* In step with the field's cells. */
    Note *notes;
    int color;
} Stroke;

static void
stroke_clear(Stroke *stroke)
{
    mw_wang_field_clear(&stroke->field);
    g_free(stroke->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stroke, stroke_clear)

static Note *
note_of(const Stroke *stroke, const WangCell *cell)
{
    return &stroke->notes[cell - stroke->field.cells];
}

static int
first_color(const MwWangSet *set, MwWangId id)
{
    return mw_wang_id_color(id, set->slots != MW_WANG_EDGES);
}

static void
read_window(const Stroke *stroke, const MwWangLayer *layer, const MwGrid *cells)
{
    const WangField *field = &stroke->field;

    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);
        Note *note = note_of(stroke, cell);

        note->covered = mw_grid_get(cells, at.x, at.y);
        /* Tiles that no transition leads to are left alone, as are those of other sets. */
        note->known =

            mw_wang_tile_id(field->set, layer->read(at, layer->user), &note->before) &&
            mw_wang_has(field->set, note->before) &&
            mw_wang_distance(field->set, first_color(field->set, note->before), field->ground) >= 0;
        cell->in_use = note->known;
        cell->id = cell->wish = note->known ? note->before : field->set->colors[field->ground].fill;
        cell->firmness = note->known ? 0x5555 * FOUND : GUESSED;
    }
}

static gboolean
has_color(const Stroke *stroke, const WangCell *cell)
{
    const Note *note = note_of(stroke, cell);
    gboolean found = note->covered != 0;

    WANG_FOR_SLOTS (slot, stroke->field.set->slots)
        found |= note->known && mw_wang_id_color(note->before, slot) == stroke->color;
    return found;
}

/* A road or a blob stays within the stroke, but for where it meets more of itself. */
static gboolean
reaches(const Stroke *stroke, WangCell *cell, int slot)
{
    const WangField *field = &stroke->field;
    WangShare shares[4];
    gboolean all = TRUE;

    if (field->set->colors[stroke->color].slots == MW_WANG_CORNERS ||
        stroke->color == field->ground ||
        mw_wang_spreads_into(field->set, stroke->color, mw_wang_id_color(cell->id, slot)))
        return TRUE;
    for (int i = wang_shares(field, cell, slot, shares); i-- > 1;)
        all &= has_color(stroke, shares[i].cell);
    return all;
}

/* Takes a cell without a tile of the set into use, with the colours that its neighbours show. */
static void
adopt(const Stroke *stroke, WangCell *cell)
{
    WangShare shares[4];

    cell->in_use = TRUE;
    WANG_FOR_SLOTS (slot, stroke->field.set->slots)
        for (int i = wang_shares(&stroke->field, cell, slot, shares); i-- > 1;)
            if (note_of(stroke, shares[i].cell)->known &&
                (cell->firmness >> 2 * slot & 3) == GUESSED)
                mw_wang_field_wish(&stroke->field, cell, slot,
                                   mw_wang_id_color(shares[i].cell->id, shares[i].slot), FOUND);
}

/* Returns a bit for each slot that is painted in a cell that the stroke covers. */
static guint
slots_to_paint(const Stroke *stroke, WangCell *cell)
{
    MwWangId slots = stroke->field.set->colors[stroke->color].slots;
    guint reached = 0;

    if (!(note_of(stroke, cell)->covered & MW_WANG_WHOLE_CELL))
        return note_of(stroke, cell)->covered;
    WANG_FOR_SLOTS (slot, slots)
        reached |= (guint)reaches(stroke, cell, slot) << slot;
    /* A lone cell would not show. A road becomes a stub to the right, and a blob grows. */
    return reached ? reached : slots == MW_WANG_EDGES ? 1U << 2 : 0xff;
}

static void
paint_cell(const Stroke *stroke, WangCell *cell)
{
    const MwWangColor *color = &stroke->field.set->colors[stroke->color];
    guint painted = slots_to_paint(stroke, cell);

    WANG_FOR_SLOTS (slot, color->slots)
        if (painted >> slot & 1)
            mw_wang_field_wish(&stroke->field, cell, slot, stroke->color, PAINTED);
}

static gboolean
is_painted(const WangCell *cell)
{
    return (cell->firmness & 0x5555 * PAINTED) != 0;
}

static gboolean
has_changed(const Stroke *stroke, const WangCell *cell)
{
    const Note *note = note_of(stroke, cell);

    return cell->in_use && (!note->known || cell->id != note->before);
}

/* Says whether the stroke or what is around it gives way first. */
static void
weigh_stroke(WangField *field, const MwGrid *cells, int color)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);
    gboolean yields = mw_grid_next(&it) && it.cell & MW_WANG_YIELDS;

    for (int other = 0; other < MW_WANG_COLORS; other++)
        field->rules[other].weight = (other == color) != yields;
    field->firmness[GUESSED] = 1;
    field->firmness[FOUND] = yields ? 1024 : 4;
    field->firmness[PAINTED] = yields ? 4 : 1024;
}

/* Returns FALSE, and writes nothing, if the window is too small. */
static gboolean
paint_in(const MwWangSet *set, const MwWangLayer *layer, const MwGrid *cells, int color,
         MwRect window)
{
    g_auto(Stroke) stroke = {.color = color};
    WangField *field = &stroke.field;
    gsize counts[MW_WANG_COLORS] = {0};

    mw_wang_field_init(field, set, layer->projection, window);
    stroke.notes = g_new0(Note, (gsize)field->stride * (window.height + 2 * REACH));
    field->ground = mw_wang_ground_of(set, color);
    weigh_stroke(field, cells, color);
    read_window(&stroke, layer, cells);
    MW_FOR_CELLS (at, window)
        if (note_of(&stroke, mw_wang_field_cell(field, at))->covered)
            paint_cell(&stroke, mw_wang_field_cell(field, at));
    MW_FOR_CELLS (at, window) {
        WangCell *cell = mw_wang_field_cell(field, at);

        if (!cell->in_use && is_painted(cell))
            adopt(&stroke, cell);
    }
    /* A stroke that cannot be fitted must give way to what was there, and not flood the map. */
    MW_FOR_CELLS (at, window) {
        const Note *note = note_of(&stroke, mw_wang_field_cell(field, at));

        counts[first_color(set, note->before)] += note->known;
    }
    mw_wang_field_prefer_ground(field, counts);
    mw_wang_field_solve(field);
    MW_FOR_CELLS (at, window) {
        if (!has_changed(&stroke, mw_wang_field_cell(field, at)))
            continue;

        MwRect near = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, REACH);
        MwRect all = mw_rect_union(window, mw_rect_intersect(near, layer->bounds));

        if (all.width > window.width || all.height > window.height)
            return FALSE;
    }
    MW_FOR_CELLS (at, window)
        if (has_changed(&stroke, mw_wang_field_cell(field, at)))
            layer->write(at, mw_wang_pick(set, mw_wang_field_cell(field, at)->id, 0, at),
                         layer->user);
    return TRUE;
}

gint64
mw_wang_paint(const MwWangSet *set, const MwWangLayer *layer, const MwGrid *stroke, int color)
{
    MwRect area = mw_rect_intersect(mw_grid_bounds(stroke), layer->bounds);
    gint64 seen = 0;

    if (!area.width || mw_wang_ground_of(set, color) < 0)
        return 0;
    for (int margin = FIRST_MARGIN;; margin *= 2) {
        MwRect window = mw_rect_intersect(mw_rect_grow(area, margin), layer->bounds);

        seen += (gint64)window.width * window.height;
        if (seen > layer->limit || paint_in(set, layer, stroke, color, window))
            return seen;
    }
}
