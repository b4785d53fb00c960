#include "layout.h"

#define RANDOM_TRIES 200
#define CENTER_RINGS 4
/* A door this near to the row of another is moved into line with it, to share its street. */
#define SNAP 5

static MwRect
move(MwRect rect, MwRect box)
{
    return (MwRect){rect.x + box.x, rect.y + box.y, rect.width, rect.height};
}

static gboolean
lies_within(MwRect inner, MwRect outer)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

static gboolean
apron_is_free(const Layout *layout, MwRect apron)
{
    if (!lies_within(apron, layout->open) || layout_any(layout, apron, MARK_BODY))
        return FALSE;
    for (MwPoint at = {0, apron.y}; at.y < apron.y + apron.height; at.y++)
        for (at.x = apron.x; at.x < apron.x + apron.width; at.x++)
            if (layout_site(layout, at)->bans)
                return FALSE;
    return TRUE;
}

static guint
count_gates(const Layout *layout, const Element *element)
{
    return layout->kit->path && mw_job_bool(layout->job, "generateElementsPath")
               ? element->gates->len
               : 0;
}

/* Between two elements lies the wider of the gaps that they ask for. */
static gboolean
fits(const Layout *layout, const Element *element, MwRect box)
{
    const guint taken = MARK_BODY | MARK_GAP | MARK_APRON | MARK_ROAD | MARK_VERGE;
    MwPoint last = {box.x + box.width - 1, box.y + box.height - 1};

    if (!lies_within(box, layout->usable) || layout_site(layout, last)->marks & taken ||
        layout_any(layout, box, taken) ||
        layout_any(layout, mw_rect_grow(box, element->gap),
                   MARK_BODY | (element->paths_in_gap ? 0 : MARK_ROAD | MARK_APRON)))
        return FALSE;
    for (guint i = 0; i < count_gates(layout, element); i++)
        if (!apron_is_free(layout, move(g_array_index(element->gates, Gate, i).apron, box)))
            return FALSE;
    return TRUE;
}

void
layout_ban_paths(Layout *layout, const Instance *instance, int change)
{
    MwRect gap =
        mw_rect_intersect(mw_rect_grow(instance->box, instance->element->gap), layout->area);

    for (MwPoint at = {0, gap.y}; !instance->element->paths_in_gap && at.y < gap.y + gap.height;
         at.y++)
        for (at.x = gap.x; at.x < gap.x + gap.width; at.x++)
            if (!mw_rect_contains(instance->box, at))
                layout_site(layout, at)->bans += change;
}

static gboolean
try_at(Layout *layout, Instance *instance, int x, int y)
{
    const Element *element = instance->element;
    MwRect box = {x, y, element->box.width, element->box.height};

    if (!fits(layout, element, box))
        return FALSE;
    instance->box = box;
    layout_mark(layout, box, MARK_BODY);
    layout_mark(layout, mw_rect_grow(box, 1), MARK_WALLSIDE);
    layout_mark(layout, mw_rect_grow(box, element->gap), MARK_GAP);
    layout_ban_paths(layout, instance, 1);
    for (guint i = 0; i < count_gates(layout, element); i++)
        layout_mark(layout, move(g_array_index(element->gates, Gate, i).apron, box), MARK_APRON);
    for (guint i = 0; i < element->parts->len; i++) {
        const Part *part = &g_array_index(element->parts, Part, i);
        guint marks = part->is_path ? MARK_OWN_PATH : MARK_ART;
        g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

        while (mw_grid_next(&it))
            layout_site(layout, (MwPoint){x + it.x - element->box.x, y + it.y - element->box.y})
                ->marks |= marks | (part->blocks_paths ? MARK_SOLID : 0);
    }
    return TRUE;
}

/* Returns the row for an element's top that puts its first gate level with a placed one's. */
static int
snap_row(const Layout *layout, const Element *element, int y)
{
    int best = y + SNAP + 1;

    for (guint i = 0; element->gates->len && i < layout->instances->len; i++) {
        const Instance *other = layout_instance(layout, i);

        if (!other->box.width || !other->element->gates->len)
            continue;

        int level = other->box.y + g_array_index(other->element->gates, Gate, 0).apron.y -
                    g_array_index(element->gates, Gate, 0).apron.y;

        if (ABS(level - y) < ABS(best - y))
            best = level;
    }
    return ABS(best - y) <= SNAP ? best : y;
}

/* Fails only if the element fits nowhere. */
static gboolean
place_anywhere(Layout *layout, Instance *instance)
{
    MwRect usable = layout->usable;
    int columns = usable.width - instance->element->box.width + 1;
    int rows = usable.height - instance->element->box.height + 1;
    gboolean random = g_str_equal(mw_job_string(layout->job, "placeElementsOrder"), "random");

    if (columns <= 0 || rows <= 0)
        return FALSE;
    for (int i = 0; random && i < RANDOM_TRIES; i++) {
        int x = usable.x + mw_rng_range(&layout->rng, 0, columns - 1);
        int y = usable.y + mw_rng_range(&layout->rng, 0, rows - 1);

        if (fits(layout, instance->element,
                 (MwRect){x, y, instance->element->box.width, instance->element->box.height}))
            return try_at(layout, instance, x, snap_row(layout, instance->element, y)) ||
                   try_at(layout, instance, x, y);
    }

    int count = columns * rows;
    int start = random ? mw_rng_range(&layout->rng, 0, count - 1) : 0;

    for (int i = start; i < start + count; i++)
        if (try_at(layout, instance, usable.x + i % count % columns,
                   usable.y + i % count / columns))
            return TRUE;
    return FALSE;
}

static gboolean
place_at_center(Layout *layout, Instance *instance)
{
    static const MwPoint around[] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const Element *element = instance->element;
    int x = (layout->area.width - element->box.width) / 2;
    int y = (layout->area.height - element->box.height) / 2;

    if (try_at(layout, instance, x, y))
        return TRUE;
    for (int ring = 1; ring <= CENTER_RINGS; ring++) {
        for (guint i = 0; i < G_N_ELEMENTS(around); i++) {
            int left = x + ring * around[i].x * (element->box.width + 2 * element->gap);
            int top = y + ring * around[i].y * (element->box.height + 2 * element->gap);

            if (try_at(layout, instance, left, snap_row(layout, element, top)) ||
                try_at(layout, instance, left, top))
                return TRUE;
        }
    }
    return place_anywhere(layout, instance);
}

static int
compare_turns(gconstpointer a, gconstpointer b, gpointer job)
{
    const Element *p = (*(Instance *const *)a)->element;
    const Element *q = (*(Instance *const *)b)->element;

    if (p->centered || q->centered)
        return p->centered && q->centered ? p->centered - q->centered : !p->centered - !q->centered;
    if (!mw_job_bool(job, "orderElementsBySize"))
        return 0;

    gint64 difference = (gint64)q->box.width * q->box.height - (gint64)p->box.width * p->box.height;

    return (difference > 0) - (difference < 0);
}

static const Instance *
place_all(Layout *layout, gboolean buildings)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    for (guint i = 0; i < layout->instances->len; i++) {
        const Element *element = layout_instance(layout, i)->element;

        if ((element->centered || count_gates(layout, element)) == buildings)
            g_ptr_array_add(queue, layout_instance(layout, i));
    }
    g_ptr_array_sort_with_data(queue, compare_turns, layout->job);
    for (guint i = 0; i < queue->len; i++) {
        Instance *instance = queue->pdata[i];

        mw_job_progress(layout->job, (double)i / queue->len, "placing");
        if (!(instance->element->centered ? place_at_center : place_anywhere)(layout, instance))
            return instance;
    }
    return NULL;
}

const Instance *
layout_place_buildings(Layout *layout)
{
    return place_all(layout, TRUE);
}

const Instance *
layout_place_scenery(Layout *layout)
{
    return place_all(layout, FALSE);
}
