/* What each cell is taken by, and whether an element may go somewhere. */
#include "layout.h"

/* A way round an element counts if it keeps within this many cells of it. */
#define DETOUR 16

void
layout_mark(Layout *layout, MwRect rect, guint marks)
{
    rect = mw_rect_intersect(rect, layout->area);
    MW_FOR_CELLS (at, rect)
        layout_site(layout, at)->marks |= marks;
}

void
layout_unmark(Layout *layout, MwRect rect, guint marks)
{
    rect = mw_rect_intersect(rect, layout->area);
    MW_FOR_CELLS (at, rect)
        layout_site(layout, at)->marks &= ~marks;
}

gboolean
layout_any(Layout *layout, MwRect rect, guint marks)
{
    rect = mw_rect_intersect(rect, layout->area);
    /* Backwards, for the blocker that a sweep will take longest to pass. */
    for (MwPoint at = {0, rect.y + rect.height - 1}; at.y >= rect.y; at.y--) {
        for (at.x = rect.x + rect.width - 1; at.x >= rect.x; at.x--) {
            if (layout_site(layout, at)->marks & marks) {
                layout->blocker = at;
                return TRUE;
            }
        }
    }
    return FALSE;
}

static gboolean
blockers(const Layout *layout, MwRect rect, guint marks)
{
    return mw_rect_contains(rect, layout->blocker) && layout_marks(layout, layout->blocker) & marks;
}

static gboolean
lies_within(MwRect inner, MwRect outer)
{
    return inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width <= outer.x + outer.width &&
           inner.y + inner.height <= outer.y + outer.height;
}

static gboolean
is_free(Layout *layout, MwRect rect)
{
    return lies_within(rect, layout->open) && !layout_any(layout, rect, MARK_BODY | MARK_FRAME);
}

static gboolean
aprons_are_free(Layout *layout, const Element *element, MwRect box)
{
    for (guint i = 0; i < element->gates->len; i++) {
        MwRect apron = rect_in(box, g_array_index(element->gates, Gate, i).apron);

        if (!lies_within(apron, layout->inset) || !is_free(layout, apron))
            return FALSE;
        MW_FOR_CELLS (at, apron)
            if (layout_site(layout, at)->bans)
                return FALSE;
    }
    return !element->doorstep.width || is_free(layout, rect_in(box, element->doorstep));
}

MwRect
layout_room(const Layout *layout, const Element *element)
{
    return element->centered || element->is_zone ? layout->open : layout->usable;
}

/* Between two elements lies the wider of the gaps that they ask for. */
gboolean
layout_fits(Layout *layout, const Element *element, MwRect box)
{
    guint ways = MARK_ROAD | MARK_APRON | MARK_KEPT;
    guint under = MARK_BODY | MARK_GAP | MARK_DOORSTEP | MARK_VERGE | ways;
    guint near = MARK_BODY | (element->paths_in_gap ? 0 : ways);
    MwRect around = mw_rect_grow(box, element->gap);

    if (!lies_within(box, layout_room(layout, element)))
        return FALSE;
    if (element->is_zone)
        return !blockers(layout, box, MARK_ZONE) && !layout_any(layout, box, MARK_ZONE);
    return !blockers(layout, box, under) && !blockers(layout, around, near) &&
           !layout_any(layout, box, under) && !layout_any(layout, around, near) &&
           aprons_are_free(layout, element, box);
}

static guint
own_marks(const Element *element, MwRect box, MwPoint at)
{
    return element->marks[(gsize)(at.y - box.y) * box.width + at.x - box.x];
}

typedef struct {
    const Layout *layout;
    const Element *element;
    MwRect box, window;
    guint8 *seen;
    /* How many open cells on either side of the box's outline are yet to be reached. */
    int wanted;
} Probe;

static gboolean
is_open(const Probe *probe, MwPoint at)
{
    return mw_rect_contains(probe->window, at) &&
           !(layout_site(probe->layout, at)->marks & (MARK_WALL | MARK_FRAME)) &&
           !(mw_rect_contains(probe->box, at) &&
             own_marks(probe->element, probe->box, at) & MARK_WALL);
}

static gboolean
is_on_outline(MwRect box, MwPoint at)
{
    return mw_rect_contains(mw_rect_grow(box, 1), at) &&
           !mw_rect_contains(mw_rect_grow(box, -1), at);
}

static gboolean
probe_cell(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Probe *probe = user;

    if (!probe->wanted || !is_open(probe, at))
        return FALSE;

    MwRect window = probe->window;
    guint8 *seen = &probe->seen[(gsize)(at.y - window.y) * window.width + at.x - window.x];

    if (*seen)
        return FALSE;
    *seen = TRUE;
    probe->wanted -= is_on_outline(probe->box, at);
    return TRUE;
}

gboolean
layout_would_seal(Layout *layout, const Element *element, MwRect box)
{
    MwRect around = mw_rect_grow(box, 1);
    Probe probe = {layout, element, box, mw_rect_intersect(mw_rect_grow(box, DETOUR), layout->area),
                   .wanted = 0};
    MwPoint start = {0};

    if (element->is_zone ||
        (lies_within(around, layout->area) && !layout_any(layout, around, MARK_WALL | MARK_FRAME)))
        return FALSE;
    MW_FOR_CELLS (at, around) {
        if (is_on_outline(box, at) && is_open(&probe, at)) {
            probe.wanted++;
            start = at;
        }
    }

    g_autofree guint8 *seen = g_new0(guint8, (gsize)probe.window.width * probe.window.height);

    probe.seen = seen;
    mw_flood(start, probe_cell, &probe, NULL);
    return probe.wanted > 0;
}

void
layout_ban_paths(Layout *layout, const Instance *instance, int change)
{
    MwRect gap =
        mw_rect_intersect(mw_rect_grow(instance->box, instance->element->gap), layout->area);

    if (instance->element->paths_in_gap)
        return;
    MW_FOR_CELLS (at, gap)
        if (!mw_rect_contains(instance->box, at))
            layout_site(layout, at)->bans += change;
}

/* The marks that lie outside a box, where those of several elements may overlap. */
static void
mark_surroundings(Layout *layout, const Instance *instance)
{
    const Element *element = instance->element;

    layout_mark(layout, mw_rect_grow(instance->box, element->gap), MARK_GAP);
    layout_mark(layout, rect_in(instance->box, element->doorstep), MARK_DOORSTEP);
    for (guint i = 0; i < element->gates->len; i++)
        layout_mark(layout, rect_in(instance->box, g_array_index(element->gates, Gate, i).apron),
                    MARK_APRON);
}

void
layout_put(Layout *layout, Instance *instance, MwRect box)
{
    instance->box = box;
    instance->search->pending--;
    MW_FOR_CELLS (at, box)
        layout_site(layout, at)->marks |= own_marks(instance->element, box, at);
    layout_ban_paths(layout, instance, 1);
    if (!instance->element->is_zone)
        mark_surroundings(layout, instance);
}

void
layout_lift(Layout *layout, GPtrArray *instances)
{
    for (guint i = 0; i < instances->len; i++) {
        Instance *instance = instances->pdata[i];

        layout_ban_paths(layout, instance, -1);
        MW_FOR_CELLS (at, instance->box)
            layout_site(layout, at)->marks &= ~own_marks(instance->element, instance->box, at);
        instance->box = (MwRect){0};
        instance->search->pending++;
    }
    layout_unmark(layout, layout->area, MARK_GAP | MARK_DOORSTEP | MARK_APRON);
    for (guint i = 0; i < layout->instances->len; i++)
        if (layout_instance(layout, i)->box.width && !layout_instance(layout, i)->element->is_zone)
            mark_surroundings(layout, layout_instance(layout, i));
    for (guint i = 0; i < layout->searches->len; i++) {
        PlaceSearch *search = layout->searches->pdata[i];

        *search = (PlaceSearch){search->element, search->pending, .swept = 0};
    }
    layout->satisfied = 0;
}
