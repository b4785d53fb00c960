/* Moves and removes elements of a finished layout, and disturbs the rest as little as it can. */
#include "layout.h"

#include <string.h>

/* What a street pays, as crowding, for each step that would drive scenery from its place. */
#define SCENERY_CROWDING 2

static int
number_of(const Instance *instance)
{
    return instance->element->spot ? instance->element->number : instance->number;
}

static gboolean
find_instance(const Layout *layout, JsonObject *edit, guint *index, GError **error)
{
    const char *name = mw_json_peek_string(edit, "element");
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (*index = 0; *index < layout->instances->len; ++*index) {
        const Instance *instance = layout_instance(layout, *index);

        if (g_str_equal(instance->element->name, name) &&
            number_of(instance) == option_int(edit, "number"))
            return TRUE;
        if (!g_str_equal(instance->element->name, name))
            g_ptr_array_add(names, (gpointer)instance->element->name);
    }

    g_autofree char *hint =
        names->len == layout->instances->len ? mw_text_suggest(name, names) : g_strdup("");

    return mw_fail(error, MW_ERROR_INVALID_PARAMS, "the map has no \"%s\" with the number %d%s",
                   name, option_int(edit, "number"), hint);
}

static gboolean
put_near(Layout *layout, Instance *instance, MwRect wish, GError **error)
{
    return layout_seek_near(layout, instance, (MwPoint){wish.x, wish.y}) ||
           mw_fail(error, MW_ERROR_INVALID_INPUT, "no place would be left for \"%s\"",
                   instance->element->name);
}

/* `wishes` has the box of each instance. All that can stay are put back before any other. */
static gboolean
refill_phase(Layout *layout, const MwRect *wishes, const Instance *mover, GError **error)
{
    for (guint i = 0; i < layout->instances->len; i++) {
        Instance *instance = layout_instance(layout, i);
        const Element *element = instance->element;

        /* Buildings come first, to the map on which they have stood together. */
        if (phase_of(element) == layout->phase && instance != mover &&
            (layout->phase == PHASE_BUILDINGS || (layout_fits(layout, element, wishes[i]) &&
                                                  !layout_would_seal(layout, element, wishes[i]))))
            layout_put(layout, instance, wishes[i]);
    }
    for (guint i = 0; i < layout->instances->len; i++) {
        Instance *instance = layout_instance(layout, i);

        if (phase_of(instance->element) == layout->phase && !instance->box.width &&
            !put_near(layout, instance, wishes[i], error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
relay_streets(Layout *layout, const MwRect *wishes, GError **error)
{
    for (guint i = 0; i < layout->instances->len; i++) {
        MwRect near = mw_rect_intersect(mw_rect_grow(wishes[i], 1), layout->area);

        if (phase_of(layout_instance(layout, i)->element) == PHASE_SCENERY)
            MW_FOR_CELLS (at, near)
                layout_site(layout, at)->crowding = SCENERY_CROWDING;
    }

    const char *cut_off = layout_lay_streets(layout);

    if (cut_off)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "no path could reach \"%s\"", cut_off);
    layout_shape_roads(layout);
    return TRUE;
}

/* Lays the map out again from its edges, with everything where it was. `mover` may be NULL. */
static gboolean
rebuild(Layout *layout, const Instance *mover, MwRect wish, GError **error)
{
    g_autofree MwRect *wishes = g_new(MwRect, layout->instances->len);
    g_autoptr(GPtrArray) placed = g_ptr_array_new();

    for (guint i = 0; i < layout->instances->len; i++) {
        Instance *instance = layout_instance(layout, i);

        wishes[i] = instance == mover ? wish : instance->box;
        if (instance != mover)
            g_ptr_array_add(placed, instance);
    }
    layout_lift(layout, placed);
    memset(layout->sites, 0, sizeof(Site) * layout->area.width * layout->area.height);
    g_clear_pointer(&layout->roads, region_free);
    layout->rng = layout->first_rng;
    layout_lay_edges(layout);
    for (layout->phase = PHASE_BUILDINGS; layout->phase <= PHASE_ZONES; layout->phase++)
        if (!refill_phase(layout, wishes, mover, error) ||
            (layout->phase == PHASE_BUILDINGS && !relay_streets(layout, wishes, error)))
            return FALSE;
    return TRUE;
}

typedef struct {
    const Layout *layout;
    guint8 *seen;
} Survey;

static gboolean
take_open_cell(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const Survey *survey = user;
    MwRect area = survey->layout->area;

    if (!mw_rect_contains(area, at) || survey->seen[(gsize)at.y * area.width + at.x] ||
        layout_marks(survey->layout, at) & (MARK_WALL | MARK_FRAME))
        return FALSE;
    survey->seen[(gsize)at.y * area.width + at.x] = TRUE;
    return TRUE;
}

/* Counts the stretches of open ground between which nobody can walk. */
static int
count_grounds(const Layout *layout)
{
    g_autofree guint8 *seen = g_new0(guint8, (gsize)layout->area.width * layout->area.height);
    Survey survey = {layout, seen};
    int count = 0;

    MW_FOR_CELLS (at, layout->area)
        if (!seen[(gsize)at.y * layout->area.width + at.x] &&
            !(layout_marks(layout, at) & (MARK_BODY | MARK_WALL | MARK_FRAME)))
            count += mw_flood(at, take_open_cell, &survey, NULL) > 0;
    return count;
}

static gboolean
check_edit(const Layout *layout, const Element *element, JsonObject *edit, GError **error)
{
    gboolean removes = option_flag(edit, "remove");
    int given = (mw_json_member(edit, "x") != NULL) + (mw_json_member(edit, "y") != NULL);
    MwPoint to = {option_int(edit, "x"), option_int(edit, "y")};

    if (given != (removes ? 0 : 2))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "give either x and y, or remove");
    if (!mw_rect_contains(layout->area, to))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%d,%d lies outside the map of %dx%d cells",
                       to.x, to.y, layout->area.width, layout->area.height);
    if (removes && layout->recipe->is_interior &&
        (g_str_equal(element->name, STAIRS_UP) || g_str_equal(element->name, STAIRS_DOWN)))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "\"%s\" leads to another floor, and can only be moved", element->name);
    return TRUE;
}

static gboolean
apply_edit(Layout *layout, JsonObject *edit, GError **error)
{
    guint index;

    if (!find_instance(layout, edit, &index, error))
        return FALSE;

    Instance *instance = layout_instance(layout, index);
    const Element *element = instance->element;
    MwRect wish = rect_in((MwRect){option_int(edit, "x"), option_int(edit, "y")}, element->box);
    g_autoptr(GPtrArray) lifted = g_ptr_array_new();
    int grounds = count_grounds(layout);

    if (!check_edit(layout, element, edit, error))
        return FALSE;
    g_ptr_array_add(lifted, instance);
    layout_lift(layout, lifted);
    if (option_flag(edit, "remove")) {
        instance->seeker->pending--;
        g_array_remove_index(layout->instances, index);
        instance = NULL;
    }
    /* The streets owe nothing to scenery. */
    if (phase_of(element) == PHASE_SCENERY ? instance && !put_near(layout, instance, wish, error)
                                           : !rebuild(layout, instance, wish, error))
        return FALSE;
    return count_grounds(layout) <= grounds ||
           mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "\"%s\" would leave ground behind that nobody can reach; first take away "
                   "something beside it",
                   element->name);
}

gboolean
layout_edit(Layout *layout, gboolean is_first, GError **error)
{
    JsonArray *edits = mw_json_peek_array(mw_job_options(layout->recipe->job), "edits");

    for (guint i = 0; i < mw_json_length(edits); i++) {
        JsonObject *edit = json_array_get_object_element(edits, i);

        if (option_text(edit, "map") ? !option_is(edit, "map", layout->recipe->name) : !is_first)
            continue;
        if (!layout->unedited)
            layout->unedited =
                g_memdup2(layout->sites, sizeof(Site) * layout->area.width * layout->area.height);
        mw_job_progress(layout->recipe->job, (double)i / mw_json_length(edits), "editing");
        if (!apply_edit(layout, edit, error))
            return mw_fail_in(error, "edits[%u]: ", i);
    }
    return TRUE;
}

void
layout_report(const Layout *layout, JsonArray *list)
{
    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "map", layout->recipe->name);
        json_object_set_string_member(entry, "element", instance->element->name);
        json_object_set_int_member(entry, "number", number_of(instance));
        mw_json_set_rect(entry, instance->box);
    }
}
