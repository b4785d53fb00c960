/* Trades take the buildings of the rows that suit them, and the rest are homes. */
#include "town.h"

#define GUESSES 14
/* Homes farther out than this, or in these districts, are cottages unless they are large. */
#define COTTAGE_REMOTENESS 90
#define LARGEST_COTTAGE 6

static double
rate(const Town *town, int kind, const Lot *lot)
{
    const Choices *districts = &town->tables->kinds[kind].districts;
    int style = town_style_of(town, lot->district);
    double rating = 0;

    if (kind == KIND_FARM || kind == KIND_WINDMILL || kind == KIND_GRAVEYARD)
        return lot->rank - (kind == KIND_WINDMILL ? 10 * lot->shape->area : 0);
    for (int i = 0; i < districts->count; i++)
        rating += districts->items[i] == style ? 4 : 0;
    return rating + 0.4 * lot->shape->area - 0.03 * lot->rank -
           0.8 * town_street(town, lot->frontage.street)->rank;
}

static void
assign(Town *town, GPtrArray *vacant, int kind, int count)
{
    for (; town->built[kind] < count && vacant->len; town->built[kind]++) {
        guint best = 0;
        double highest = -G_MAXDOUBLE;

        for (int i = 0; i < GUESSES; i++) {
            guint guess = mw_rng_range(town->rng, 0, (int)vacant->len - 1);
            double rating = rate(town, kind, vacant->pdata[guess]);

            best = rating > highest ? guess : best;
            highest = MAX(highest, rating);
        }
        ((Lot *)g_ptr_array_steal_index_fast(vacant, best))->kind = kind;
    }
}

static gboolean
is_humble(const Town *town, const Lot *lot)
{
    int style = town_style_of(town, lot->district);

    return lot->shape->area <= LARGEST_COTTAGE &&
           (style == DISTRICT_POOR ||
            lot->rank > (style == STYLE_VILLAGE ? 60 : COTTAGE_REMOTENESS));
}

static int
compare_areas(gconstpointer a, gconstpointer b)
{
    return (*(Lot *const *)b)->shape->area - (*(Lot *const *)a)->shape->area;
}

/* If cottages or houses are counted apart, the houses are the larger. */
static void
assign_homes(Town *town, GPtrArray *vacant)
{
    const Programme *programme = town->programme;
    gboolean is_free = programme->counts_homes ||
                       (!programme->is_exact[KIND_HOUSE] && !programme->is_exact[KIND_COTTAGE]);
    int houses = programme->is_exact[KIND_HOUSE]
                     ? programme->wanted[KIND_HOUSE]
                     : (int)vacant->len - programme->wanted[KIND_COTTAGE];

    if (!is_free)
        g_ptr_array_sort(vacant, compare_areas);
    for (int i = 0; i < (int)vacant->len; i++) {
        Lot *lot = vacant->pdata[i];

        lot->kind = (is_free ? is_humble(town, lot) : i >= houses) ? KIND_COTTAGE : KIND_HOUSE;
        town->built[is_free ? KIND_HOUSE : lot->kind]++;
    }
}

void
town_assign_kinds(Town *town)
{
    const Programme *programme = town->programme;
    g_autoptr(GPtrArray) vacant = g_ptr_array_sized_new(town->lots->len);

    for (guint i = 0; i < town->lots->len; i++)
        if (town_lot(town, i)->kind == NO_KIND && !town_lot(town, i)->is_removed)
            g_ptr_array_add(vacant, town_lot(town, i));

    /* What was asked for by number comes first, and other trades leave room for it. */
    int homes = (programme->is_exact[KIND_HOUSE] ? programme->wanted[KIND_HOUSE] : 0) +
                (programme->is_exact[KIND_COTTAGE] ? programme->wanted[KIND_COTTAGE] : 0);

    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < town->tables->kind_count; i++) {
            int kind = town->tables->ranked[i];
            int wanted = programme->wanted[kind];

            if (kind == KIND_HOUSE || kind == KIND_COTTAGE || kind == KIND_WATERMILL)
                continue;
            if (!pass && programme->is_exact[kind])
                assign(town, vacant, kind, wanted);
            else if (pass && town->tables->kinds[kind].environ && kind != KIND_WINDMILL)
                assign(town, vacant, kind,
                       MIN(wanted, town->built[kind] + (int)vacant->len - homes));
        }
    }
    assign_homes(town, vacant);
}
