/* Settles how many of each element and spot a map gets, and what room each asks for. */
#include "recipe.h"

static void
element_free(Element *element)
{
    g_array_unref(element->gates);
    g_free(element->marks);
    g_clear_pointer(&element->floor, region_free);
    g_free(element);
}

void
recipe_clear(Recipe *recipe)
{
    g_clear_pointer(&recipe->elements, g_ptr_array_unref);
}

static Element *
add_element(Recipe *recipe, const char *name)
{
    Element *element = g_new0(Element, 1);
    int path_size = option_int(recipe->options, "pathSize");

    element->name = name;
    element->gates = g_array_new(FALSE, FALSE, sizeof(Gate));
    element->gap = MAX(option_int(recipe->options, "minimumElementsFreeSpaceAround"),
                       path_size > 1 ? path_size : 0);
    element->paths_in_gap = option_flag(recipe->options, "defaultElementsAllowPathsInFreeSpace");
    g_ptr_array_add(recipe->elements, element);
    return element;
}

static gboolean
take_figures(Element *element, JsonObject *values, GError **error)
{
    MwFields fields = {.object = values, .error = error};

    mw_fields_int(&fields, figure_names[0][0], 0, MAX_INSTANCES, &element->quantity);
    mw_fields_int(&fields, figure_names[1][0], 0, MAX_GAP, &element->gap);
    mw_fields_bool(&fields, figure_names[2][0], &element->paths_in_gap);
    mw_fields_int(&fields, figure_names[3][0], 0, G_MAXINT, &element->centered);
    return !fields.failed;
}

static void
copy_figure(JsonObject *values, const char *name, JsonNode *value)
{
    if (value)
        json_object_set_member(values, name, json_node_copy(value));
}

/* Each figure is a layer property, and an option by element that overrides it. */
static gboolean
read_figures(const Recipe *recipe, Element *element, GError **error)
{
    g_autoptr(JsonObject) values = json_object_new();
    const GArray *parts = element->stamp->parts;

    for (guint i = 0; i < parts->len; i++) {
        const MwLayer *layer = g_array_index(parts, Part, i).source;

        for (guint j = 0; j < FIGURES; j++)
            copy_figure(values, figure_names[j][0],
                        mw_properties_get(layer->properties, figure_names[j][0]));
        if (!take_figures(element, values, error))
            return mw_fail_in(error, "%s: layer \"%s\": ", recipe->kit->path, layer->name);
    }
    for (guint j = 0; j < FIGURES; j++)
        copy_figure(values, figure_names[j][0],
                    mw_json_member(mw_json_peek_object(recipe->options, figure_names[j][1]),
                                   element->name));
    return take_figures(element, values, error) || mw_fail_in(error, "\"%s\": ", element->name);
}

static gboolean
add_stamp(Recipe *recipe, const Stamp *stamp, GError **error)
{
    Element *element = add_element(recipe, stamp->name);

    element->stamp = stamp;
    element->box = (MwRect){0, 0, stamp->box.width, stamp->box.height};
    if (recipe->has_streets)
        g_array_append_vals(element->gates, stamp->gates->data, stamp->gates->len);
    if (!read_figures(recipe, element, error))
        return FALSE;
    element->is_pinned = g_strcmp0(element->name, recipe->pinned) == 0;
    if (element->quantity && !element->box.width) {
        mw_job_warn(recipe->job, "element \"%s\" has no tiles and was left out", element->name);
        element->quantity = 0;
    }
    return TRUE;
}

static gboolean
count_stairs(const Recipe *recipe, const char *name, const char *target, GError **error)
{
    for (guint i = 0; i < recipe->elements->len; i++) {
        Element *element = recipe->elements->pdata[i];

        if (g_str_equal(element->name, name) && element->stamp->has_door) {
            element->quantity = target != NULL;
            return TRUE;
        }
    }
    return !target || mw_fail(error, MW_ERROR_INVALID_INPUT,
                              "%s: its floors need stairs; add an element with a layer called "
                              "\"%s-change-points\"",
                              recipe->kit->path, name);
}

static void
warn_of_strangers(const Recipe *recipe)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < recipe->kit->stamps->len; i++)
        g_ptr_array_add(names, ((Stamp *)recipe->kit->stamps->pdata[i])->name);
    for (guint i = 0; i < FIGURES; i++) {
        JsonObject *table = mw_json_peek_object(recipe->options, figure_names[i][1]);
        g_autoptr(GList) keys = table ? json_object_get_members(table) : NULL;

        for (GList *key = keys; key; key = key->next) {
            if (g_ptr_array_find_with_equal_func(names, key->data, g_str_equal, NULL))
                continue;

            g_autofree char *hint = mw_text_suggest(key->data, names);

            mw_job_warn(recipe->job, "%s: there is no element \"%s\"%s", figure_names[i][1],
                        (const char *)key->data, hint);
        }
    }
}

static void
add_spot(Recipe *recipe, const Spot *spot, int number)
{
    Element *element = add_element(recipe, spot->name);
    JsonObject *options = spot->options;
    gboolean is_element = option_flag(options, "isElement");

    element->spot = spot;
    element->number = number;
    element->quantity = 1;
    element->centered = is_element ? option_int(options, "mapCentered") : 0;
    element->gap = is_element ? (int)mw_json_peek_int(options, "freeSpaceAround", element->gap) : 0;
    element->paths_in_gap =
        !is_element || mw_json_peek_bool(options, "allowPathsInFreeSpace", element->paths_in_gap);
    element->is_zone = !is_element && option_flag(options, "walkable") &&
                       !spot->surface.inner_key && !spot->surface.outer_key;
    element_grow(element, recipe);
}

/* Before any spot is grown. */
static gboolean
check_totals(const Recipe *recipe, GError **error)
{
    gint64 count = 0;
    gint64 area = 0;

    for (guint i = 0; i < recipe->elements->len; i++) {
        const Element *element = recipe->elements->pdata[i];

        if (element->quantity && MAX(element->box.width, element->box.height) > MAX_SIDE)
            return mw_fail(error, MW_ERROR_LIMIT, "element \"%s\" is over %d cells across",
                           element->name, MAX_SIDE);
        count += element->quantity;
        area += (gint64)element->quantity * element->box.width * element->box.height;
    }
    for (guint i = 0; i < recipe->kit->spots->len; i++) {
        const Spot *spot = recipe->kit->spots->pdata[i];
        gint64 quantity = option_int(spot->options, "quantity");
        int padding = spot->surface.outer_key
                          ? 2 * option_int(spot->options, "borderOuterWallsIncreaseLayerSize")
                          : 0;

        count += quantity;
        area += quantity * (option_int(spot->options, "width") + padding) *
                (option_int(spot->options, "height") + padding);
    }
    if (count == 0 && !recipe->is_interior)
        mw_job_warn(recipe->job, "no element was placed; give some a \"quantity\" above 0");
    if (area > (gint64)MAX_SIDE * MAX_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT, "the elements cover more than the largest map, %dx%d",
                       MAX_SIDE, MAX_SIDE);
    return count <= MAX_INSTANCES ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "the quantities add up to %" G_GINT64_FORMAT "; the most is %d", count,
                   MAX_INSTANCES);
}

static gboolean
check_tiles(Recipe *recipe, GError **error)
{
    const Kit *kit = recipe->kit;

    if (!kit->path_tile && option_int(recipe->options, "mainPathSize"))
        mw_job_warn(recipe->job, "no path was laid; give a tile the property \"key\" with the "
                                 "value \"pathTile\", or add a terrain set called \"path\"");
    if (!option_flag(recipe->options, "applyMapBorderInnerWalls"))
        return TRUE;
    if (!option_flag(recipe->options, "blockMapBorder")) {
        mw_job_warn(recipe->job, "applyMapBorderInnerWalls has no frame to hang its wall from; "
                                 "set blockMapBorder too");
        return TRUE;
    }
    recipe->has_wall = kit->border_wall.by_corners[WET] != 0;
    if (recipe->has_wall)
        return TRUE;
    /* An interior may only have inherited the target. */
    if (recipe->is_interior) {
        mw_job_warn(recipe->job, "%s: the frame has no wall; add a terrain set called \"%s\"",
                    kit->path, BORDER_WALL);
        return TRUE;
    }
    return mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "%s: applyMapBorderInnerWalls: the wall has no tiles; add a terrain set called "
                   "\"" BORDER_WALL "\"",
                   kit->path);
}

gboolean
recipe_complete(Recipe *recipe, GHashTable *kits, GError **error)
{
    const Kit *kit = recipe->kit = kit_find(kits, recipe->job, recipe->options, error);

    if (!kit || !check_tiles(recipe, error))
        return FALSE;
    recipe->elements = g_ptr_array_new_with_free_func((GDestroyNotify)element_free);
    recipe->has_streets = kit->path_tile && option_flag(recipe->options, "generateElementsPath");
    warn_of_strangers(recipe);
    for (guint i = 0; i < kit->stamps->len; i++)
        if (!add_stamp(recipe, kit->stamps->pdata[i], error))
            return FALSE;
    if (recipe->is_interior && (!count_stairs(recipe, STAIRS_UP, recipe->above, error) ||
                                !count_stairs(recipe, STAIRS_DOWN, recipe->below, error)))
        return FALSE;
    if (!check_totals(recipe, error))
        return FALSE;
    for (guint i = 0; i < kit->spots->len; i++) {
        const Spot *spot = kit->spots->pdata[i];

        for (int number = 0; number < option_int(spot->options, "quantity"); number++)
            add_spot(recipe, spot, number);
    }
    for (guint i = 0; i < recipe->elements->len; i++)
        if (((const Element *)recipe->elements->pdata[i])->quantity)
            element_trace(recipe->elements->pdata[i]);
    return TRUE;
}
