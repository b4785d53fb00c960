/* Finds a size, and tries layouts until one holds everything. */
#include "layout.h"

#include <math.h>

/* A size gets up to this many layouts, while they stay within that many cells in all. If it cannot
 * grow, a few more are packed tight. With many elements, luck evens out and two will do. */
#define MAX_TRIES 40
#define CELLS_TO_TRY 250000
#define TIGHT_TRIES 4
#define MANY_INSTANCES 100
#define MAX_GROWTHS 16
/* If this many growths at the bottom have not helped, the map is too narrow. */
#define GROWTHS_BEFORE_WIDENING 6

void
layout_free(Layout *layout)
{
    g_free(layout->sites);
    g_free(layout->unedited);
    g_array_unref(layout->instances);
    g_ptr_array_unref(layout->searches);
    g_clear_pointer(&layout->roads, region_free);
    g_free(layout);
}

/* Reldens' estimate: a square with the area of every element and its free space. */
static double
estimate_side(const Recipe *recipe)
{
    JsonObject *options = recipe->options;
    double area = 0;
    double side = 1;

    for (guint i = 0; i < recipe->elements->len; i++) {
        const Element *element = recipe->elements->pdata[i];
        double free = (option_number(options, "freeSpaceTilesQuantity") *
                           option_number(options, "freeTilesMultiplier") +
                       element->gap * option_number(options, "freeSpaceMultiplier")) *
                      option_number(options, "mapSizeFreeSpaceSidesMultiplier");

        if (element->spot && !option_flag(element->spot->options, "isElement"))
            free = 0;
        area += (element->box.width + free) * (element->box.height + free) * element->quantity;
        if (element->quantity)
            side = MAX(side, MAX(element->box.width, element->box.height) + free);
    }
    return ceil(MAX(side, sqrt(area))) + 2 * option_int(options, "minimumDistanceFromBorders") +
           option_flag(options, "blockMapBorder");
}

/* Rows can be added later, but the width must hold the widest thing from the start. */
static int
least_width(const Recipe *recipe)
{
    JsonObject *options = recipe->options;
    int margin = MAX(option_int(options, "minimumDistanceFromBorders"),
                     option_flag(options, "blockMapBorder"));
    int width =
        2 + MAX(option_int(options, "mainPathSize"), option_int(options, "entryPositionSize"));

    for (guint i = 0; i < recipe->elements->len; i++) {
        const Element *element = recipe->elements->pdata[i];

        if (element->quantity)
            width = MAX(width, element->box.width + 2 * margin);
    }
    return width;
}

static int
compare_searches(gconstpointer a, gconstpointer b)
{
    return compare_sizes((*(PlaceSearch *const *)a)->element, (*(PlaceSearch *const *)b)->element);
}

static Layout *
make_empty(const Recipe *recipe, MwRect area, int number)
{
    Layout *layout = g_new0(Layout, 1);
    g_autofree char *stream = g_strdup_printf("layout %d", number);

    layout->recipe = recipe;
    layout->options = recipe->options;
    layout->rng = layout->first_rng = mw_rng(recipe->seed, stream);
    layout->area = area;
    layout->sites = g_new0(Site, (gsize)area.width * area.height);
    layout->instances = g_array_new(FALSE, FALSE, sizeof(Instance));
    layout->searches = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < recipe->elements->len; i++) {
        Instance instance = {.element = recipe->elements->pdata[i],
                             .search = g_new0(PlaceSearch, 1)};

        instance.search->element = instance.element;
        instance.search->pending = instance.element->quantity;
        g_ptr_array_add(layout->searches, instance.search);
        for (; instance.number < instance.element->quantity; instance.number++)
            g_array_append_val(layout->instances, instance);
    }
    g_ptr_array_sort(layout->searches, compare_searches);
    return layout;
}

/* Returns a new description of what went wrong, or NULL. */
static char *
lay_out(Layout *layout)
{
    if (!layout_lay_edges(layout))
        return g_strdup("the edges have no room for the main path or the entry gap");
    for (; layout->phase <= PHASE_ZONES; layout->phase++) {
        const Instance *homeless = layout_place(layout);

        if (homeless)
            return g_strdup_printf("no place is left for \"%s\"", homeless->element->name);
        if (layout->phase != PHASE_BUILDINGS)
            continue;

        const char *cut_off = layout_lay_streets(layout);

        layout->cut_off = cut_off != NULL;
        if (cut_off)
            return g_strdup_printf("no path can reach \"%s\"", cut_off);
        layout_shape_roads(layout);
    }
    return NULL;
}

/* By a tenth, or by what those need whose turn had come. */
static MwRect
grow(const Layout *layout, gboolean wider)
{
    MwRect area = layout->area;
    gint64 left = 0;

    for (guint i = 0; i < layout->searches->len; i++) {
        const PlaceSearch *search = layout->searches->pdata[i];
        const Element *element = search->element;

        if (phase_of(element) == layout->phase)
            left += (gint64)search->pending * (element->box.width + element->gap) *
                    (element->box.height + element->gap);
    }
    if (wider || area.height == MAX_SIDE)
        area.width = MIN(MAX_SIDE, area.width + area.width / 10 + 1);
    area.height = (int)MIN(MAX_SIDE, area.height + MAX(area.height / 10, left / area.width) + 1);
    return area;
}

static int
count_tries(const Layout *layout)
{
    int affordable = CELLS_TO_TRY / (layout->area.width * layout->area.height);
    int tries = layout->instances->len > MANY_INSTANCES ? 2 : CLAMP(affordable, 2, MAX_TRIES);

    return tries + (layout->recipe->fixed ? TIGHT_TRIES : 0);
}

static Layout *
try_layouts(const Recipe *recipe, MwRect area, GError **error)
{
    int tries = 0;
    int growths = 0;
    gboolean in_order = option_is(recipe->options, "placeElementsOrder", "inOrder");
    gboolean outwards = option_flag(recipe->options, "placeElementsCloserToBorders");

    for (int number = 0;; number++) {
        g_autoptr(Layout) layout = make_empty(recipe, area, number);

        layout->outwards = outwards;
        layout->tight = in_order || (recipe->fixed && tries >= count_tries(layout) - TIGHT_TRIES);

        g_autofree char *fault = lay_out(layout);

        if (!fault)
            return g_steal_pointer(&layout);
        if (++tries < count_tries(layout))
            continue;
        tries = 0;
        /* More rows would not move what stands in the way. */
        if ((in_order || outwards) && layout->cut_off && growths) {
            mw_job_warn(recipe->job, "%s was laid out at random: in the order asked for, %s",
                        recipe->name, fault);
            in_order = outwards = FALSE;
            continue;
        }
        if (recipe->fixed || ++growths > MAX_GROWTHS || MIN(area.width, area.height) == MAX_SIDE)
            return mw_fail_null(
                error, MW_ERROR_INVALID_INPUT, "in %dx%d cells, %s%s", area.width, area.height,
                fault,
                recipe->fixed ? "; ask for a larger size, or for none to have one worked out" : "");
        area = grow(layout, growths > GROWTHS_BEFORE_WIDENING);
    }
}

Layout *
layout_new(const Recipe *recipe, GError **error)
{
    double side = MAX(estimate_side(recipe), least_width(recipe));

    if (recipe->size.width)
        return try_layouts(recipe, recipe->size, error);
    if (side > MAX_SIDE)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "the elements need a map of %.0f cells a side; the most is %d", side,
                            MAX_SIDE);

    int height = MIN((int)side + recipe->has_wall * FACE_ROWS, MAX_SIDE);

    return try_layouts(recipe, (MwRect){0, 0, (int)side, height}, error);
}
