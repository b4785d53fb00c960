/* Moves and removes elements of a finished layout, and disturbs the rest as little as it can. */
#include "layout.h"

#include <string.h>

/* What a street pays, as crowding, for each step that would drive scenery from its place. */
#define SCENERY_CROWDING 2

static gboolean
find_instance(const Layout *layout, JsonObject *edit, guint *index, GError **error)
{
    for (*index = 0; *index < layout->instances->len; ++*index) {
        const Instance *instance = layout_instance(layout, *index);

        if (option_is(edit, "element", instance->element->name) &&
            instance_number(instance) == option_int(edit, "number"))
            return TRUE;
    }
    return mw_fail(error, MW_ERROR_NOT_FOUND, "it is not on the map");
}

static gboolean
put_near(Layout *layout, Instance *instance, MwRect target, GError **error)
{
    return layout_find_place_near(layout, instance, (MwPoint){target.x, target.y}) ||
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
rebuild(Layout *layout, const Instance *mover, MwRect target, GError **error)
{
    g_autofree MwRect *wishes = g_new(MwRect, layout->instances->len);
    g_autoptr(GPtrArray) placed = g_ptr_array_new();

    for (guint i = 0; i < layout->instances->len; i++) {
        Instance *instance = layout_instance(layout, i);

        wishes[i] = instance == mover ? target : instance->box;
        if (instance != mover)
            g_ptr_array_add(placed, instance);
    }
    layout_lift(layout, placed);
    memset(layout->sites, 0, sizeof(Site) * layout->area.width * layout->area.height);
    /* try_edit() frees the old ones, or puts them back. */
    layout->roads = NULL;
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
    MwPoint to = {option_int(edit, "x"), option_int(edit, "y")};

    if (!mw_rect_contains(layout->area, to))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "%d,%d lies outside the map of %dx%d cells",
                       to.x, to.y, layout->area.width, layout->area.height);
    if (option_flag(edit, "remove") && layout->recipe->is_interior &&
        (g_str_equal(element->name, STAIRS_UP) || g_str_equal(element->name, STAIRS_DOWN)))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "it leads to another floor, and can only be moved");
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
    MwRect target = rect_in((MwRect){option_int(edit, "x"), option_int(edit, "y")}, element->box);
    g_autoptr(GPtrArray) lifted = g_ptr_array_new();
    int grounds = count_grounds(layout);

    if (!check_edit(layout, element, edit, error))
        return FALSE;
    g_ptr_array_add(lifted, instance);
    layout_lift(layout, lifted);
    if (option_flag(edit, "remove")) {
        instance->search->pending--;
        g_array_remove_index(layout->instances, index);
        instance = NULL;
    }
    /* The streets owe nothing to scenery. */
    if (phase_of(element) == PHASE_SCENERY ? instance && !put_near(layout, instance, target, error)
                                           : !rebuild(layout, instance, target, error))
        return FALSE;
    return count_grounds(layout) <= grounds ||
           mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "it would leave ground behind that nobody can reach; first take away "
                   "something beside it");
}

/* Leaves the layout as it was if the edit fails. */
static gboolean
try_edit(Layout *layout, JsonObject *edit, GError **error)
{
    Layout other = *layout;

    layout->sites = g_memdup2(other.sites, sizeof(Site) * other.area.width * other.area.height);
    layout->instances = g_array_copy(other.instances);

    gboolean done = apply_edit(layout, edit, error);

    if (!done) {
        Layout failed = *layout;

        *layout = other;
        other = failed;
        for (guint i = 0; i < layout->searches->len; i++)
            ((PlaceSearch *)layout->searches->pdata[i])->pending = 0;
    }
    g_free(other.sites);
    g_array_unref(other.instances);
    if (other.roads != layout->roads)
        g_clear_pointer(&other.roads, region_free);
    return done;
}

gboolean
edits_check(MwJob *job, GError **error)
{
    JsonArray *edits = mw_json_peek_array(mw_job_options(job), "edits");

    for (guint i = 0; i < mw_json_length(edits); i++) {
        JsonObject *edit = json_array_get_object_element(edits, i);
        int given = (mw_json_member(edit, "x") != NULL) + (mw_json_member(edit, "y") != NULL);

        if (given != (option_flag(edit, "remove") ? 0 : 2))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "edits[%u]: give either x and y, or remove", i);
    }
    return TRUE;
}

void
edits_skip(MwJob *job, guint index, const char *reason)
{
    JsonObject *edit =
        json_array_get_object_element(mw_json_peek_array(mw_job_options(job), "edits"), index);
    JsonArray *list = mw_json_peek_array(mw_job_report(job), "skippedEdits");
    JsonObject *entry =
        mw_json_push_object(list ? list : mw_json_add_array(mw_job_report(job), "skippedEdits"));

    json_object_set_int_member(entry, "index", index);
    json_object_set_string_member(entry, "reason", reason);
    mw_job_warn(job, "the edit that %s \"%s\" #%d was skipped: %s",
                option_flag(edit, "remove") ? "removes" : "moves",
                mw_json_peek_string(edit, "element"), option_int(edit, "number"), reason);
}

void
layout_edit(Layout *layout, gboolean is_first)
{
    MwJob *job = layout->recipe->job;
    JsonArray *edits = mw_json_peek_array(mw_job_options(job), "edits");

    for (guint i = 0; i < mw_json_length(edits); i++) {
        JsonObject *edit = json_array_get_object_element(edits, i);
        g_autoptr(GError) error = NULL;

        if (option_text(edit, "map") ? !option_is(edit, "map", layout->recipe->name) : !is_first)
            continue;
        if (!layout->unedited)
            layout->unedited =
                g_memdup2(layout->sites, sizeof(Site) * layout->area.width * layout->area.height);
        mw_job_progress(job, (double)i / mw_json_length(edits), "editing");
        if (!try_edit(layout, edit, &error))
            edits_skip(job, i, error->message);
    }
}
