/* Whose turn it is to be placed, and who makes way when one finds no room. */
#include "layout.h"

Phase
phase_of(const Element *element)
{
    if (element->is_zone)
        return PHASE_ZONES;
    return element->is_pinned || element->centered || element->gates->len || element->spot
               ? PHASE_BUILDINGS
               : PHASE_SCENERY;
}

static int
compare_turns(gconstpointer a, gconstpointer b, gpointer by_size)
{
    const Element *p = (*(Instance *const *)a)->element;
    const Element *q = (*(Instance *const *)b)->element;

    if (p->is_pinned || q->is_pinned)
        return q->is_pinned - p->is_pinned;
    if (p->centered || q->centered)
        return p->centered && q->centered ? p->centered - q->centered : !p->centered - !q->centered;
    return by_size ? compare_sizes(p, q) : 0;
}

/* Returns a new array of the phase's Instance *. */
static GArray *
line_up(Layout *layout, Phase phase)
{
    GArray *queue = g_array_new(FALSE, FALSE, sizeof(Instance *));
    gboolean shuffled = option_flag(layout->options, "randomizeQuantities");
    gboolean by_size = !shuffled && option_flag(layout->options, "orderElementsBySize");
    int earlier = 0;

    for (guint i = 0; i < layout->instances->len; i++) {
        Instance *instance = layout_instance(layout, i);

        earlier += phase_of(instance->element) < phase;
        if (phase_of(instance->element) == phase)
            g_array_append_val(queue, instance);
    }
    if (shuffled)
        mw_rng_shuffle(&layout->rng, queue);
    g_array_sort_with_data(queue, compare_turns, GINT_TO_POINTER(by_size));
    for (guint i = 0; shuffled && i < queue->len; i++)
        g_array_index(queue, Instance *, i)->number = earlier + (int)i;
    return queue;
}

/* Lifts those from `first` on that are placed, and that no link or rank holds in place. */
static void
make_way(Layout *layout, const GArray *queue, guint first)
{
    g_autoptr(GPtrArray) movers = g_ptr_array_new();

    for (guint i = first; i < queue->len; i++) {
        Instance *instance = g_array_index(queue, Instance *, i);

        if (instance->box.width && !instance->element->doorstep.width &&
            !instance->element->centered)
            g_ptr_array_add(movers, instance);
    }
    layout_lift(layout, movers);
}

const Instance *
layout_place(Layout *layout)
{
    g_autoptr(GArray) queue = line_up(layout, layout->phase);
    gboolean may_move = option_is(layout->options, "placeRejectResolver", "moveElements");
    gboolean was_tight = layout->tight;
    guint reach = 1;

    for (guint i = 0; i < queue->len;) {
        Instance *instance = g_array_index(queue, Instance *, i);

        mw_job_progress(layout->recipe->job, (double)i / queue->len, "placing");
        if (instance->box.width || layout_find_place(layout, instance)) {
            i++;
            continue;
        }
        /* Ever more of the latest are lifted, and packed tight after the one that was left out. */
        do {
            if (!may_move)
                return instance;
            i -= MIN(i, reach);
            may_move = i > 0;
            reach *= 2;
            make_way(layout, queue, i);
            layout->tight = TRUE;
        } while (!layout_find_place(layout, instance));
    }
    layout->tight = was_tight;
    return NULL;
}
