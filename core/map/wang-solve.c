/* Finds colours that the set has tiles for, as near to the wished ones as it can.
 *
 * Each cell without a tile is repaired by a small branch and bound search, which may change other
 * cells as long as they end with a tile. If that finds nothing, the best single move is forced, and
 * the cells that it breaks are queued. Where that has gone on too long, a cell may only move its
 * points toward the ground colour, for good. The ground has a tile, so the work ends, after a
 * bounded number of moves for each cell. */
#include "wang-field.h"

#include <string.h>

#define MAX_DEPTH 6
#define MAX_NODES 10
#define MAX_OPTIONS 10
#define MAX_FORCED 3
#define MAX_GENERATION 8
#define MAX_PALETTE 12
/* A cell and those around it. */
#define BLOCK 9

/* A point that is not as wished costs STEP times its weight and firmness, times at least five. */
#define STEP 4
#define COST_MISSING 8
#define COST_HELD (G_GINT64_CONSTANT(1) << 24)
#define COST_LOST (G_GINT64_CONSTANT(1) << 28)

typedef struct {
    WangCell *cell;
    MwWangId id;
    gint64 cost;
    /* With a guess at what the cells that it breaks will cost. */
    gint64 outlook;
} Move;

/* The cheapest moves for one cell. */
typedef struct {
    Move moves[MAX_OPTIONS];
    int count;
    WangCell *cell;
    MwWangId locked;
    gboolean sinking;
} Options;

typedef struct {
    guint8 colors[MAX_PALETTE];
    int count;
} Palette;

typedef struct {
    WangField *field;
    Move path[MAX_DEPTH], best[MAX_DEPTH];
    int best_length, nodes;
    gint64 best_cost;
    /* The first move with the best outlook; its cell is NULL if there is none. */
    Move opening;
} Search;

static WangCell *
block_cell(const WangField *field, WangCell *middle, int i)
{
    return i < MW_WANG_SLOTS ? wang_beyond(field, middle, i) : middle;
}

static gint64
point_cost(const WangField *field, const WangCell *cell, int slot, int color)
{
    int wish = mw_wang_id_color(cell->wish, slot);

    if (color == wish)
        return 0;

    int distance = field->set->index->distances[wang_pair(field->set, wish, color)];
    double probability = field->set->colors[color].probability;

    return (gint64)STEP * MAX(field->rules[wish].weight, 1) *
               field->firmness[cell->firmness >> 2 * slot & 3] * (4 + CLAMP(distance, 1, 16)) +
           (probability < 1) + (probability <= 0);
}

static gboolean
sinks(const WangField *field, int slot, int from, int to)
{
    const MwWangSet *set = field->set;
    int ground = mw_wang_id_color(set->colors[field->ground].fill, slot);

    return from != ground && (to == ground || mw_wang_distance(set, to, field->ground) <
                                                  mw_wang_distance(set, from, field->ground));
}

static void
consider(const WangField *field, Options *options, MwWangId id)
{
    WangCell *cell = options->cell;
    gint64 cost = 0;

    if ((id ^ cell->id) & options->locked)
        return;
    WANG_FOR_SLOTS (slot, field->set->slots) {
        int from = mw_wang_id_color(cell->id, slot), to = mw_wang_id_color(id, slot);

        if (from == to)
            continue;
        if (options->sinking && !sinks(field, slot, from, to))
            return;
        cost += point_cost(field, cell, slot, to) - point_cost(field, cell, slot, from) +
                (cell->held >> slot & 1) * COST_HELD;
    }

    int at = options->count;

    options->count = MIN(at + 1, MAX_OPTIONS);
    for (; at > 0 && options->moves[at - 1].cost > cost; at--)
        if (at < MAX_OPTIONS)
            options->moves[at] = options->moves[at - 1];
    if (at < MAX_OPTIONS)
        options->moves[at] = (Move){cell, id, cost, cost};
}

static void
add_color(Palette *palette, int color)
{
    if (palette->count < MAX_PALETTE && !memchr(palette->colors, color, (gsize)palette->count))
        palette->colors[palette->count++] = (guint8)color;
}

/* The colours that are worth trying in a cell: its own, and the next on the ways between them. */
static Palette
palette_of(const WangField *field, const WangCell *cell)
{
    const MwWangSet *set = field->set;
    Palette palette = {0};

    WANG_FOR_SLOTS (slot, set->slots)
        add_color(&palette, mw_wang_id_color(cell->id, slot));
    for (int own = palette.count, i = 0; i < own; i++)
        for (int j = 0; j < own; j++) {
            int goal = i == j ? field->ground : palette.colors[j];

            add_color(&palette, set->index->steps[wang_pair(set, goal, palette.colors[i])]);
        }
    WANG_FOR_SLOTS (slot, set->slots)
        add_color(&palette, mw_wang_id_color(cell->wish, slot));
    return palette;
}

static void
list_options(const WangField *field, WangCell *cell, gboolean sinking, Options *options)
{
    const WangIndex *index = field->set->index;
    Palette palette = palette_of(field, cell);

    options->count = 0;
    options->cell = cell;
    options->locked = 0;
    options->sinking = sinking;
    for (int slot = 0; slot < MW_WANG_SLOTS && !sinking; slot++) {
        if (cell->sunk >> slot & 1 || wang_beyond(field, cell, slot)->chosen)
            options->locked |= wang_slot_mask(slot);
        if (slot % 2 == 0 && wang_beyond(field, cell, slot)->chosen)
            options->locked |= wang_slot_mask(slot + 1) | wang_slot_mask((slot + 7) % 8);
    }
    for (int i = 0; i < palette.count; i++)
        for (int j = 0; j < palette.count; j++) {
            guint pair = wang_pair(field->set, palette.colors[i], palette.colors[j]);

            for (guint k = index->pairs[pair]; k < index->pairs[pair + 1]; k++)
                consider(field, options, index->patterns[k].id);
        }
    if (sinking)
        consider(field, options, field->set->colors[field->ground].fill);
}

static void
judge(const WangField *field, WangCell *cell)
{
    cell->missing = !*wang_bucket(field->set->index, cell->id);
    cell->lost = mw_wang_field_gaps(field, cell) != 0;
}

/* Makes a move, and saves the cells as they were. Returns what it costs beyond its points. */
static gint64
make_move(const WangField *field, const Move *move, WangCell saved[BLOCK])
{
    gint64 cost = 0;

    for (int i = 0; i < BLOCK; i++)
        saved[i] = *block_cell(field, move->cell, i);
    WANG_FOR_SLOTS (slot, field->set->slots)
        if ((move->id ^ move->cell->id) & wang_slot_mask(slot))
            mw_wang_field_set(field, move->cell, slot, mw_wang_id_color(move->id, slot));
    for (int i = 0; i < BLOCK; i++) {
        WangCell *cell = block_cell(field, move->cell, i);

        if (!cell->in_use || cell->id == saved[i].id)
            continue;
        judge(field, cell);
        cost += (cell->lost - saved[i].lost) * COST_LOST +
                (gint64)(cell->missing - saved[i].missing) * COST_MISSING;
    }
    return cost;
}

static void
undo_move(const WangField *field, const Move *move, const WangCell saved[BLOCK])
{
    for (int i = 0; i < BLOCK; i++)
        *block_cell(field, move->cell, i) = saved[i];
}

/* Returns the first cell that the path has left without a tile, or NULL; and counts them. */
static WangCell *
find_broken(const Search *search, int length, int *count)
{
    WangCell *first = NULL;

    *count = 0;
    for (int step = 0; step < length; step++)
        for (int slot = 0; slot < MW_WANG_SLOTS; slot++) {
            WangCell *cell = wang_beyond(search->field, search->path[step].cell, slot);

            if (cell->missing && !cell->pending) {
                first = first ? first : cell;
                ++*count;
            }
        }
    return first;
}

/* Tries each option alone. Notes those that finish the repair, and leaves the others in `options`,
 * the most promising first. */
static void
try_options(Search *search, Options *options, int depth, gint64 spent)
{
    int open = 0, broken;
    WangCell saved[BLOCK];

    for (int i = 0; i < options->count && spent + options->moves[i].cost < search->best_cost; i++) {
        Move move = search->path[depth] = options->moves[i];

        move.cost += make_move(search->field, &move, saved);
        find_broken(search, depth + 1, &broken);
        undo_move(search->field, &move, saved);
        move.outlook = move.cost + broken * (MAX(options->moves[i].cost, 0) / 4 + COST_MISSING);
        if (broken) {
            int at = open++;

            for (; at > 0 && options->moves[at - 1].outlook > move.outlook; at--)
                options->moves[at] = options->moves[at - 1];
            options->moves[at] = move;
        } else if (spent + move.cost < search->best_cost) {
            search->best_cost = spent + move.cost;
            search->best_length = depth + 1;
            memcpy(search->best, search->path, sizeof search->best);
        }
    }
    options->count = open;
}

static void
explore(Search *search, WangCell *cell, int depth, gint64 spent)
{
    Options options;
    WangCell saved[BLOCK];
    int broken;

    search->nodes++;
    list_options(search->field, cell, FALSE, &options);
    try_options(search, &options, depth, spent);
    if (depth == 0 && options.count)
        search->opening = options.moves[0];
    for (int i = 0; i < options.count && depth + 1 < MAX_DEPTH && search->nodes < MAX_NODES; i++) {
        const Move *move = &options.moves[i];

        if (spent + move->outlook >= search->best_cost)
            break;
        search->path[depth] = *move;
        make_move(search->field, move, saved);
        cell->chosen = TRUE;
        explore(search, find_broken(search, depth + 1, &broken), depth + 1, spent + move->cost);
        undo_move(search->field, move, saved);
    }
}

/* Queues the cells around a move that it has broken. */
static void
settle(const WangField *field, WangCell *middle, GPtrArray *queue)
{
    for (int i = 0; i < BLOCK; i++) {
        WangCell *cell = block_cell(field, middle, i);

        if (cell->missing && !cell->pending) {
            cell->generation = (guint8)MIN(middle->generation + 1, MAX_GENERATION);
            g_ptr_array_add(queue, cell);
        }
        cell->pending = cell->missing;
    }
}

static void
force(const WangField *field, Move move, gboolean sinking, GPtrArray *queue)
{
    WangCell saved[BLOCK];
    WangShare shares[4];

    WANG_FOR_SLOTS (slot, field->set->slots) {
        if (!((move.id ^ move.cell->id) & wang_slot_mask(slot)))
            continue;
        for (int i = wang_shares(field, move.cell, slot, shares); i-- > 0;) {
            shares[i].cell->held |= 1U << shares[i].slot;
            shares[i].cell->sunk |= (guint)sinking << shares[i].slot;
        }
    }
    make_move(field, &move, saved);
    settle(field, move.cell, queue);
}

static void
repair(WangField *field, WangCell *cell, GPtrArray *queue)
{
    Search search = {.field = field, .best_cost = G_MAXINT64};
    WangCell saved[BLOCK];
    Options options;

    explore(&search, cell, 0, 0);
    if (search.best_length) {
        for (int i = 0; i < search.best_length; i++)
            make_move(field, &search.best[i], saved);
        for (int i = 0; i < search.best_length; i++)
            settle(field, search.best[i].cell, queue);
    } else if (search.opening.cell && cell->times_forced < MAX_FORCED &&
               cell->generation < MAX_GENERATION) {
        cell->times_forced++;
        force(field, search.opening, FALSE, queue);
    } else {
        list_options(field, cell, TRUE, &options);
        force(field, options.moves[0], TRUE, queue);
    }
}

/* Puts back each wished point that later repairs have made room for. */
static void
restore_wishes(const WangField *field, WangCell *cell)
{
    WangCell saved[BLOCK];

    WANG_FOR_SLOTS (slot, field->set->slots) {
        int wish = mw_wang_id_color(cell->wish, slot);
        Move move = {.cell = cell, .id = wang_id_with(cell->id, slot, wish)};

        if (move.id == cell->id || !*wang_bucket(field->set->index, move.id))
            continue;

        gboolean is_worse = make_move(field, &move, saved) > 0;

        for (int i = 0; i < BLOCK; i++)
            is_worse |= block_cell(field, cell, i)->missing;
        if (is_worse)
            undo_move(field, &move, saved);
    }
}

void
mw_wang_field_solve(WangField *field)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    mw_wang_field_lay_rings(field);
    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);

        if (cell->in_use)
            judge(field, cell);
        cell->pending = cell->missing;
        if (cell->missing)
            g_ptr_array_add(queue, cell);
    }
    for (guint i = 0; i < queue->len; i++)
        if (((WangCell *)queue->pdata[i])->missing)
            repair(field, queue->pdata[i], queue);
    MW_FOR_CELLS (at, field->area) {
        WangCell *cell = mw_wang_field_cell(field, at);

        if (cell->in_use && cell->id != cell->wish)
            restore_wishes(field, cell);
    }
}
