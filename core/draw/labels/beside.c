/* Writes a place's name next to its symbol, in the best of the usual positions (Imhof, 1962). */
#include "labels.h"

/* A name that is wider than this many sizes is better on two lines. */
#define LONG_NAME 8.5
#define COST_BREAKING 0.3
#define COST_SHRINKING 0.55
#define SMALLER 0.86

/* Where the name lies from the symbol's middle: -1 or 1 is just clear of it. */
static const struct {
    double across, down, cost;
} positions[] = {
    {0, 1, 0},       {1, 0, 0.04},    {0, -1, 0.1},     {-1, 0, 0.12},
    {1, -0.7, 0.16}, {1, 0.7, 0.18},  {-1, -0.7, 0.22}, {-1, 0.7, 0.24},
    {0.5, 1, 0.2},   {-0.5, 1, 0.22}, {0.5, -1, 0.26},  {-0.5, -1, 0.28},
};

typedef struct {
    const Phrase *phrases;
    int count;
    double size, width, height;
} Block;

/* Two lines are flush on the symbol's side. */
static void
try_at(Choice *choice, const Sheet *sheet, const Name *name, const Block *block, MwPointF middle,
       int flush, double cost)
{
    Label label;

    label.size = block->size;
    label.spacing = name->style->font.spacing;
    label.count = 0;
    for (int i = 0; i < block->count; i++) {
        double spare = block->width - phrase_width(&block->phrases[i], label.size, label.spacing);

        mw_label_add_level(
            &label, &block->phrases[i],
            (MwPointF){middle.x - flush * spare / 2,
                       middle.y + (i - (block->count - 1) / 2.0) * LEADING * label.size});
    }
    mw_choice_consider(choice, sheet, name, &label, cost);
}

static void
try_block(Choice *choice, const Sheet *sheet, const Name *name, Block block, double cost)
{
    MwRectF symbol = name->symbol;
    MwPointF middle = box_middle(symbol);

    for (int i = 0; i < block.count; i++)
        block.width = fmax(block.width,
                           phrase_width(&block.phrases[i], block.size, name->style->font.spacing));
    block.height = block.size * LEADING * block.count;

    MwPointF clear = {(symbol.width + block.width) / 2 + block.size * 0.2,
                      (symbol.height + block.height) / 2};
    /* Under or over its symbol, a name may slide to stay on the map. */
    double least = sheet->inside.x + block.width / 2 + block.size * 0.3;
    double most = least + sheet->inside.width - block.width - block.size * 0.6;

    /* A large image has room on its foot, where no neighbour can be taken for it. */
    if (symbol.width > 1.5 * sheet->scene->options.scale && block.height < symbol.height * 0.45 &&
        sheet->is_town && !name->number && !name->baseline) {
        try_at(choice, sheet, name, &block, (MwPointF){middle.x, middle.y + clear.y}, 0,
               cost - 0.5);
        try_at(choice, sheet, name, &block, (MwPointF){middle.x, middle.y + clear.y - block.height},
               0, cost - 0.4);
    }
    if (symbol.width == 0)
        try_at(choice, sheet, name, &block, middle, 0, cost - 0.3);
    for (guint i = 0; i < G_N_ELEMENTS(positions); i++) {
        MwPointF at = {middle.x + positions[i].across * clear.x,
                       middle.y + positions[i].down * clear.y};

        if (positions[i].across == 0)
            at.x = fmax(least, fmin(at.x, most));
        try_at(choice, sheet, name, &block, at, (int)positions[i].across, cost + positions[i].cost);
    }
}

gboolean
mw_name_set_beside(Sheet *sheet, const Name *name)
{
    g_auto(Wording) wording;
    Choice choice = {.cost = INFINITY};

    mw_wording_init(&wording, sheet, name);
    for (int small = FALSE; small <= TRUE; small++) {
        double size = mw_sheet_type_size(sheet, name->style, small ? SMALLER : 1);
        double cost = small * COST_SHRINKING;
        gboolean is_long = wording.can_break && wording.whole.width > LONG_NAME;

        try_block(&choice, sheet, name, (Block){&wording.whole, 1, size},
                  cost + is_long * COST_BREAKING);
        if (wording.can_break)
            try_block(&choice, sheet, name, (Block){wording.halves, 2, size},
                      cost + !is_long * COST_BREAKING);
    }
    return mw_choice_write(&choice, sheet, name);
}
