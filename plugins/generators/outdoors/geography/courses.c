/* Rivers, told apart: at each fork the longer branch keeps the name, and the other is a tributary.
 */
#include "geography.h"

#define NO_REACH G_MAXUINT

/* One river cell. Each comes after the one that it flows into. */
typedef struct {
    MwPoint at;
    guint below, above;
    /* The cells from here to the farthest source. */
    guint length;
} Reach;

/* What a river ends in. Those that reach the sea are traced first, since one that leaves a lake
 * touches water at both ends. */
typedef enum {
    INLAND,
    IN_LAKE,
    AT_EDGE,
    IN_SEA,
} Outlet;

static Outlet
find_outlet(const Land *land, const Patches *water, MwPoint at)
{
    Outlet best = INLAND;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        const Cell *cell = land_find(land, next);
        Outlet outlet = !cell || cell->blank ? AT_EDGE : INLAND;

        if (!outlet && is_water(cell))
            outlet =
                patch_at(water, land_index(land, next))->type == LANDFORM_SEA ? IN_SEA : IN_LAKE;
        if (land_at(land, at)->river & ARM(side))
            best = MAX(best, outlet);
    }
    return best;
}

static void
climb(const Land *land, MwPoint mouth, guint8 *seen, GArray *reaches)
{
    guint next = reaches->len;

    seen[land_index(land, mouth)] = TRUE;
    g_array_append_vals(reaches, &(Reach){mouth, NO_REACH, NO_REACH, 1}, 1);
    for (; next < reaches->len; next++) {
        MwPoint from = g_array_index(reaches, Reach, next).at;

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint at = mw_point_step(from, side, 1);
            const Cell *cell = land_at(land, from)->river & ARM(side) ? land_find(land, at) : NULL;

            if (!cell || !cell->river || cell->blank || seen[land_index(land, at)])
                continue;
            seen[land_index(land, at)] = TRUE;
            g_array_append_vals(reaches, &(Reach){at, next, NO_REACH, 1}, 1);
        }
    }
}

static GArray *
trace_reaches(const Land *land, const Patches *water)
{
    GArray *reaches = g_array_new(FALSE, FALSE, sizeof(Reach));
    g_autoptr(GArray) mouths = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_autofree guint8 *seen = g_malloc0(land_area(land));

    MW_FOR_CELLS (at, land->bounds)
        if (land_at(land, at)->river && !land_at(land, at)->blank && find_outlet(land, water, at))
            g_array_append_val(mouths, at);
    for (Outlet outlet = IN_SEA; outlet > INLAND; outlet--) {
        for (guint i = 0; i < mouths->len; i++) {
            MwPoint at = g_array_index(mouths, MwPoint, i);

            if (!seen[land_index(land, at)] && find_outlet(land, water, at) == outlet)
                climb(land, at, seen, reaches);
        }
    }

    Reach *all = (Reach *)reaches->data;

    for (guint i = reaches->len; i-- > 0;) {
        if (all[i].below != NO_REACH && all[i].length >= all[all[i].below].length) {
            all[all[i].below].length = all[i].length + 1;
            all[all[i].below].above = i;
        }
    }
    return reaches;
}

/* Returns the new course of the river that ends in `end`. */
static GArray *
list_course(const Reach *all, const Reach *end)
{
    GArray *course = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(MwPoint)), end->length);

    for (const Reach *reach = end; reach; reach = reach->length > 1 ? &all[reach->above] : NULL)
        g_array_index(course, MwPoint, reach->length - 1) = reach->at;
    return course;
}

static Shape
shape_of_course(const GArray *course)
{
    const MwPoint *cells = (const MwPoint *)course->data;
    MwRect box = {0};

    for (guint i = 0; i < course->len; i++)
        box = mw_rect_union(box, (MwRect){cells[i].x, cells[i].y, 1, 1});

    Shape shape = shape_new(box);

    for (guint i = 0; i < course->len; i++)
        shape_add(&shape, cells[i]);
    return shape;
}

/* Returns the parent's river that has at least half of its points on the shape, or NULL. */
static Landform *
find_claimant(const Geography *geography, const Shape *shape)
{
    for (guint i = 0; i < geography->inherited; i++) {
        Landform *river = geography_at(geography, i);
        int count = 0;

        for (int k = 0; river->type == LANDFORM_RIVER && k < river->baseline.count; k++)
            count += shape_holds(shape, baseline_cell(&river->baseline, k));
        if (count > 1 && 2 * count >= river->baseline.count)
            return river;
    }
    return NULL;
}

/* Whether the parent map shows most of it as a river too, and so may have a name for it. */
static gboolean
is_parents(const Land *land, const GArray *course)
{
    guint count = 0;

    for (guint i = 0; i < course->len; i++) {
        MwPoint at = g_array_index(course, MwPoint, i);

        count +=
            land_at(land->guide, mw_rect_project(land->bounds, land->guide->bounds, at))->river > 0;
    }
    return 2 * count > course->len;
}

static gboolean
is_maps_own(const Geography *geography, const Patches *water, const GArray *course)
{
    const MwPoint *cells = (const MwPoint *)course->data;

    return !geography->part_of_parent || !is_parents(geography->land, course) ||
           (find_outlet(geography->land, water, cells[0]) == INLAND &&
            find_outlet(geography->land, water, cells[course->len - 1]) != AT_EDGE);
}

static int
compare_lengths(gconstpointer a, gconstpointer b)
{
    return (int)(*(const Reach *const *)b)->length - (int)(*(const Reach *const *)a)->length;
}

void
geography_add_rivers(Geography *geography, const Patches *water)
{
    g_autoptr(GArray) reaches = trace_reaches(geography->land, water);
    g_autoptr(GPtrArray) ends = g_ptr_array_new();
    Reach *all = (Reach *)reaches->data;
    guint least = geography_least(geography, LANDFORM_RIVER);
    guint room = geography_most(geography, LANDFORM_RIVER);

    for (guint i = 0; i < reaches->len; i++)
        if ((all[i].below == NO_REACH || all[all[i].below].above != i) && all[i].length >= least)
            g_ptr_array_add(ends, &all[i]);
    g_ptr_array_sort(ends, compare_lengths);
    for (guint i = 0; room && i < ends->len; i++) {
        g_autoptr(GArray) course = list_course(all, ends->pdata[i]);
        Shape shape = shape_of_course(course);
        Landform *river = find_claimant(geography, &shape);

        if (river && !river->shape.inside) {
            river->shape = shape;
        } else if (!river && is_maps_own(geography, water, course)) {
            river = geography_add(geography, LANDFORM_RIVER, shape);
            river->baseline = course_baseline((MwPoint *)course->data, course->len);
            river->course = g_steal_pointer(&course);
            room--;
        } else {
            shape_clear(&shape);
        }
    }
}
