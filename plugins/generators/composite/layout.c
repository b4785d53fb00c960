/* Finds a size, and tries layouts until one holds everything. */
#include "layout.h"

#include <math.h>

#define MAX_SIDE 4096
/* Layouts tried at one size. A size that was asked for cannot grow, so it gets more. */
#define TRIES 6
#define TRIES_AT_FIXED_SIZE 40
#define MAX_GROWTHS 12

void
layout_free(Layout *layout)
{
    g_free(layout->sites);
    g_array_unref(layout->instances);
    g_free(layout);
}

void
layout_mark(Layout *layout, MwRect rect, guint marks)
{
    rect = mw_rect_intersect(rect, layout->area);
    for (MwPoint at = {0, rect.y}; at.y < rect.y + rect.height; at.y++)
        for (at.x = rect.x; at.x < rect.x + rect.width; at.x++)
            layout_site(layout, at)->marks |= marks;
}

gboolean
layout_any(const Layout *layout, MwRect rect, guint marks)
{
    rect = mw_rect_intersect(rect, layout->area);
    for (MwPoint at = {0, rect.y}; at.y < rect.y + rect.height; at.y++)
        for (at.x = rect.x; at.x < rect.x + rect.width; at.x++)
            if (layout_site(layout, at)->marks & marks)
                return TRUE;
    return FALSE;
}

/* Reldens' estimate: a square with the area of every element and its free space. */
static double
estimate_side(MwJob *job, const Kit *kit)
{
    double area = 0;
    double side = MAX(1, mw_job_int(job, "mainPathSize") + 2);

    for (guint i = 0; i < kit->elements->len; i++) {
        const Element *element = kit->elements->pdata[i];
        double free = (mw_job_number(job, "freeSpaceTilesQuantity") *
                           mw_job_number(job, "freeTilesMultiplier") +
                       element->gap * mw_job_number(job, "freeSpaceMultiplier")) *
                      mw_job_number(job, "mapSizeFreeSpaceSidesMultiplier");

        area += (element->box.width + free) * (element->box.height + free) * element->quantity;
        if (element->quantity)
            side = MAX(side, MAX(element->box.width, element->box.height) + free);
    }
    return ceil(MAX(side, sqrt(area))) + 2 * mw_job_int(job, "minimumDistanceFromBorders") +
           mw_job_bool(job, "blockMapBorder");
}

static gboolean
find_asked_size(MwJob *job, MwRect *area)
{
    JsonObject *size = mw_json_peek_object(mw_job_options(job), "mapSize");

    area->width = (int)mw_json_peek_int(size, "mapWidth", 0);
    area->height = (int)mw_json_peek_int(size, "mapHeight", 0);
    return mw_job_size(job, &area->width, &area->height) || (area->width && area->height);
}

static Layout *
make_empty(MwJob *job, const Kit *kit, MwRect area, int number)
{
    Layout *layout = g_new0(Layout, 1);
    g_autofree char *stream = g_strdup_printf("layout %d", number);
    int frame = mw_job_bool(job, "blockMapBorder") && !mw_job_bool(job, "isBorderWalkable");

    layout->job = job;
    layout->kit = kit;
    layout->rng = mw_rng(mw_job_seed(job), stream);
    layout->area = area;
    layout->open = mw_rect_grow(area, -frame);
    layout->usable = mw_rect_grow(area, -MAX(frame, mw_job_int(job, "minimumDistanceFromBorders")));
    layout->sites = g_new0(Site, (gsize)area.width * area.height);
    layout->instances = g_array_new(FALSE, FALSE, sizeof(Instance));
    for (guint i = 0; i < kit->elements->len; i++) {
        Instance instance = {.element = kit->elements->pdata[i]};

        for (; instance.number < instance.element->quantity; instance.number++)
            g_array_append_val(layout->instances, instance);
    }
    return layout;
}

/* Returns a new description of what went wrong, or NULL. */
static char *
lay_out(Layout *layout)
{
    if (!layout_lay_entrance(layout))
        return g_strdup("the main path is longer than the edge");

    const Instance *homeless = layout_place_buildings(layout);
    const Instance *cut_off = homeless ? NULL : layout_lay_streets(layout);

    if (cut_off)
        return g_strdup_printf("no path can reach \"%s\"", cut_off->element->name);
    /* After the streets, so that they need not wind round every bush. */
    if (!homeless)
        homeless = layout_place_scenery(layout);
    return homeless ? g_strdup_printf("no place is left for \"%s\"", homeless->element->name)
                    : NULL;
}

Layout *
layout_new(MwJob *job, const Kit *kit, GError **error)
{
    MwRect area = {0};
    gboolean fixed = find_asked_size(job, &area);
    double side = estimate_side(job, kit);
    g_autofree char *fault = NULL;

    for (int number = 0; number < (fixed ? TRIES_AT_FIXED_SIZE : TRIES * MAX_GROWTHS); number++) {
        if (number && number % TRIES == 0)
            side = ceil(side * 1.1);
        if (!fixed && side > MAX_SIDE)
            return mw_fail_null(error, MW_ERROR_LIMIT,
                                "the elements need a map of %.0f cells a side; the most is %d",
                                side, MAX_SIDE);
        if (!fixed)
            area.width = area.height = (int)side;

        g_autoptr(Layout) layout = make_empty(job, kit, area, number);

        g_free(fault);
        fault = lay_out(layout);
        if (!fault)
            return g_steal_pointer(&layout);
    }
    return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "in %dx%d cells, %s%s", area.width,
                        area.height, fault,
                        fixed ? "; ask for a larger size, or for none to have one worked out" : "");
}
