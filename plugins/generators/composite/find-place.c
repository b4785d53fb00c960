/* Finds a place for one instance: one that leaves a place for each element still to come. */
#include "layout.h"

#define RANDOM_TRIES 200
#define CENTER_RINGS 4
/* A door this near to the row of another is moved into line with it, to share its street. */
#define SNAP 5
/* How many of the largest elements to come are looked out for. */
#define WATCHED 16

/* Returns where the element's top left cell may lie. */
static MwRect
places_of(const Layout *layout, const Element *element)
{
    MwRect room = layout_room(layout, element);

    return (MwRect){room.x, room.y, MAX(0, room.width - element->box.width + 1),
                    MAX(0, room.height - element->box.height + 1)};
}

static MwRect
box_at(const Element *element, MwPoint at)
{
    return (MwRect){at.x, at.y, element->box.width, element->box.height};
}

/* Counts the places line by line, from one side of the map. */
static MwPoint
nth_place(MwRect places, MwDirection side, int n)
{
    if (side == MW_SOUTH || side == MW_EAST)
        n = places.width * places.height - 1 - n;
    return point_in(places, side % 2 ? (MwPoint){n / places.height, n % places.height}
                                     : (MwPoint){n % places.width, n / places.width});
}

/* Finds the free place that is nearest to one side of the map. */
static gboolean
find_outermost(Layout *layout, PlaceSearch *search, MwDirection side, MwRect *box)
{
    MwRect places = places_of(layout, search->element);

    if (!places.width || !places.height)
        return FALSE;
    for (int *n = &search->taken[side]; *n < places.width * places.height; ++*n) {
        *box = box_at(search->element, nth_place(places, side, *n));
        if (layout_fits(layout, search->element, *box))
            return TRUE;
    }
    return FALSE;
}

/* A box that meets the outermost place on all four sides meets every place between them. */
static gboolean
takes_last_place(Layout *layout, PlaceSearch *search, const Element *element, MwRect box)
{
    MwRect claim = mw_rect_grow(box, MAX(element->gap, search->element->gap));
    MwRect place;

    if (search->element->is_zone != element->is_zone)
        return FALSE;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (!find_outermost(layout, search, side, &place) || !mw_rect_intersect(place, claim).width)
            return FALSE;
    return TRUE;
}

static gboolean
shuts_out_another(Layout *layout, const Instance *instance, MwRect box)
{
    const GPtrArray *searches = layout->searches;
    int watched = 0;

    while (!((const PlaceSearch *)searches->pdata[layout->satisfied])->pending)
        layout->satisfied++;
    for (guint i = layout->satisfied; i < searches->len && watched < WATCHED; i++) {
        PlaceSearch *search = searches->pdata[i];

        if (search->pending <= (search == instance->search))
            continue;
        if (takes_last_place(layout, search, instance->element, box))
            return TRUE;
        watched++;
    }
    return FALSE;
}

static gboolean
try_at(Layout *layout, Instance *instance, MwPoint at)
{
    MwRect box = box_at(instance->element, at);

    if (!layout_fits(layout, instance->element, box) || shuts_out_another(layout, instance, box) ||
        layout_would_seal(layout, instance->element, box))
        return FALSE;
    layout_put(layout, instance, box);
    return TRUE;
}

/* Tries first the row that puts its first gate level with a placed one's. */
static gboolean
try_in_line(Layout *layout, Instance *instance, MwPoint at)
{
    const GArray *gates = instance->element->gates;
    int best = at.y + SNAP + 1;

    for (guint i = 0; gates->len && i < layout->instances->len; i++) {
        const Instance *other = layout_instance(layout, i);

        if (!other->box.width || !other->element->gates->len)
            continue;

        int level = other->box.y + g_array_index(other->element->gates, Gate, 0).apron.y -
                    g_array_index(gates, Gate, 0).apron.y;

        if (ABS(level - at.y) < ABS(best - at.y))
            best = level;
    }
    return (ABS(best - at.y) <= SNAP && try_at(layout, instance, (MwPoint){at.x, best})) ||
           try_at(layout, instance, at);
}

static gboolean
try_at_random(Layout *layout, Instance *instance, MwRect places)
{
    for (int i = 0; i < RANDOM_TRIES; i++) {
        int x = mw_rng_range(&layout->rng, 0, places.width - 1);
        MwPoint at =
            point_in(places, (MwPoint){x, mw_rng_range(&layout->rng, 0, places.height - 1)});

        if (layout_fits(layout, instance->element, box_at(instance->element, at)) &&
            try_in_line(layout, instance, at))
            return TRUE;
    }
    return FALSE;
}

/* The corners, then the thirds of each side; and the same again one cell further in. */
static gboolean
try_near_borders(Layout *layout, Instance *instance, MwRect places)
{
    static const MwPoint thirds[] = {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {1, 0}, {2, 0},
                                     {3, 1}, {3, 2}, {2, 3}, {1, 3}, {0, 2}, {0, 1}};
    int turn = mw_rng_range(&layout->rng, 0, 7);

    for (; places.width > 0 && places.height > 0; places = mw_rect_grow(places, -1)) {
        for (int i = 0; i < (int)G_N_ELEMENTS(thirds); i++) {
            MwPoint third = thirds[i < 4 ? (i + turn) % 4 : 4 + (i + turn) % 8];
            MwPoint at = {third.x * (places.width - 1) / 3, third.y * (places.height - 1) / 3};

            if (try_at(layout, instance, point_in(places, at)))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
try_everywhere(Layout *layout, Instance *instance, MwRect places)
{
    PlaceSearch *search = instance->search;
    int count = places.width * places.height;

    if (!search->swept && !layout->tight)
        search->start = mw_rng_range(&layout->rng, 0, count - 1);
    for (; search->swept < count; search->swept++)
        if (try_at(layout, instance,
                   nth_place(places, MW_NORTH, (search->start + search->swept) % count)))
            return TRUE;
    return FALSE;
}

gboolean
layout_find_place_near(Layout *layout, Instance *instance, MwPoint target)
{
    for (int reach = 0; reach < layout->area.width + layout->area.height; reach++) {
        for (int dy = -reach; dy <= reach; dy++) {
            int dx = reach - ABS(dy);

            if (try_at(layout, instance, (MwPoint){target.x + dx, target.y + dy}) ||
                (dx && try_at(layout, instance, (MwPoint){target.x - dx, target.y + dy})))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
try_at_center(Layout *layout, Instance *instance)
{
    static const MwPoint around[] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                     {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const Element *element = instance->element;
    MwRect step = mw_rect_grow(element->box, element->gap);
    MwPoint center = {(layout->area.width - element->box.width) / 2,
                      (layout->area.height - element->box.height) / 2};

    if (try_at(layout, instance, center))
        return TRUE;
    for (int ring = 1; ring <= CENTER_RINGS; ring++)
        for (guint i = 0; i < G_N_ELEMENTS(around); i++)
            if (try_in_line(layout, instance,
                            (MwPoint){center.x + ring * around[i].x * step.width,
                                      center.y + ring * around[i].y * step.height}))
                return TRUE;
    return FALSE;
}

gboolean
layout_find_place(Layout *layout, Instance *instance)
{
    const Element *element = instance->element;
    MwRect places = places_of(layout, element);

    if (!places.width || !places.height)
        return FALSE;
    if (element->is_pinned)
        return layout_find_place_near(layout, instance, layout->recipe->pin);
    return (element->centered && try_at_center(layout, instance)) ||
           (!layout->tight && layout->outwards && try_near_borders(layout, instance, places)) ||
           (!layout->tight && try_at_random(layout, instance, places)) ||
           try_everywhere(layout, instance, places);
}
