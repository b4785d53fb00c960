/* Cuts the composite's layers into elements. */
#include "kit.h"

#include <string.h>

#define MAX_INSTANCES 20000
#define MAX_GAP 1000
#define APRON_DEPTH 2

static const char *const special_layers[] = {"ground",  "path",        "ground-variations",
                                             "borders", "tileset-ref", NULL};
static const char *const known_suffixes[] = {
    "-collisions-over-player", "-collisions", "-over-player", "-below-player", "-path", "-base",
};

void
element_free(Element *element)
{
    g_free(element->name);
    g_array_unref(element->parts);
    g_array_unref(element->gates);
    g_free(element);
}

static gboolean
holds_element(const MwLayer *layer)
{
    return layer->kind == MW_LAYER_TILES && mw_layer_is_shown(layer) &&
           !g_strv_contains(special_layers, layer->name) && !strstr(layer->name, "spot-layer-");
}

/* Returns the length of the first two parts of a name; 0 if it has fewer than three. */
static gsize
measure_two_parts(const char *name)
{
    const char *first = strchr(name, '-');
    const char *second = first ? strchr(first + 1, '-') : NULL;

    return second ? second - name : 0;
}

/* Returns the length of the element's name where a known suffix or the stairs' names settle it. */
static gsize
measure_known(const char *name)
{
    if (g_str_has_prefix(name, "stairs-up-") || g_str_has_prefix(name, "stairs-down-"))
        return measure_two_parts(name);
    for (guint i = 0; measure_two_parts(name) && i < G_N_ELEMENTS(known_suffixes); i++)
        if (g_str_has_suffix(name, known_suffixes[i]))
            return MAX(strlen(name) - strlen(known_suffixes[i]), measure_two_parts(name));
    return 0;
}

/* A layer such as house-clean-005-change-points joins the element that its sisters name. */
static gsize
measure_name(const char *name, GHashTable *known)
{
    g_autofree char *start = g_strdup(name);

    if (measure_known(name))
        return measure_known(name);
    for (char *dash; (dash = strrchr(start, '-'));) {
        *dash = '\0';
        if (g_hash_table_contains(known, start))
            return dash - start;
    }
    return measure_two_parts(name);
}

static void
add_part(Element *element, const MwLayer *layer, JsonArray *blockers)
{
    Part part = {.source = layer, .suffix = layer->name + strlen(element->name)};

    part.is_path = strstr(part.suffix, "path") && !strstr(part.suffix, "pathfinder");
    part.is_door = strstr(part.suffix, "change-points") != NULL;
    part.is_return = strstr(part.suffix, "return-point") != NULL;
    part.blocks_paths = layer->meaning == MW_MEANING_WALL;
    for (guint i = 0; i < mw_json_length(blockers); i++)
        part.blocks_paths |=
            strstr(layer->name, json_array_get_string_element(blockers, i)) != NULL;
    element->box = mw_rect_union(element->box, mw_grid_bounds(layer->cells));
    g_array_append_val(element->parts, part);
}

static void
group_layers(Kit *kit, MwJob *job)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const GPtrArray *layers = kit->map->layers;

    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];

        if (holds_element(layer) && measure_known(layer->name))
            g_hash_table_add(known, g_strndup(layer->name, measure_known(layer->name)));
    }
    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];
        g_autofree char *name = g_strndup(layer->name, measure_name(layer->name, known));
        Element *element = g_hash_table_lookup(by_name, name);

        if (holds_element(layer) && !*name)
            mw_job_warn(job,
                        "layer \"%s\" was left out: an element's layer is named in three parts, "
                        "as in tree-01-collisions",
                        layer->name);
        if (!holds_element(layer) || !*name)
            continue;
        if (!element) {
            element = g_new0(Element, 1);
            element->name = g_steal_pointer(&name);
            element->parts = g_array_new(FALSE, FALSE, sizeof(Part));
            element->gates = g_array_new(FALSE, FALSE, sizeof(Gate));
            g_hash_table_insert(by_name, element->name, element);
            g_ptr_array_add(kit->elements, element);
        }
        add_part(element, layer,
                 mw_json_peek_array(mw_job_options(job), "collisionLayersForPaths"));
    }
}

/* Each figure of an element is a layer property, and an option by element that overrides it. */
static const char *const figures[][2] = {
    {"quantity", "elementsQuantity"},
    {"freeSpaceAround", "elementsFreeSpaceAround"},
    {"allowPathsInFreeSpace", "elementsAllowPathsInFreeSpace"},
    {"mapCentered", "mapCenteredElements"},
};

static gboolean
take_figures(Element *element, JsonObject *values, GError **error)
{
    MwFields fields = {.object = values, .error = error};

    mw_fields_int(&fields, figures[0][0], 0, MAX_INSTANCES, &element->quantity);
    mw_fields_int(&fields, figures[1][0], 0, MAX_GAP, &element->gap);
    mw_fields_bool(&fields, figures[2][0], &element->paths_in_gap);
    mw_fields_int(&fields, figures[3][0], 0, G_MAXINT, &element->centered);
    return !fields.failed;
}

static void
copy_figure(JsonObject *values, const char *name, JsonNode *value)
{
    if (value)
        json_object_set_member(values, name, json_node_copy(value));
}

static gboolean
read_figures(Element *element, MwJob *job, GError **error)
{
    g_autoptr(JsonObject) values = json_object_new();
    int path_size = mw_job_int(job, "pathSize");

    element->gap =
        MAX(mw_job_int(job, "minimumElementsFreeSpaceAround"), path_size > 1 ? path_size : 0);
    element->paths_in_gap = mw_job_bool(job, "defaultElementsAllowPathsInFreeSpace");
    for (guint i = 0; i < element->parts->len; i++) {
        const MwLayer *layer = g_array_index(element->parts, Part, i).source;

        for (guint j = 0; j < G_N_ELEMENTS(figures); j++)
            copy_figure(values, figures[j][0], mw_properties_get(layer->properties, figures[j][0]));
        if (!take_figures(element, values, error))
            return mw_fail_in(error, "layer \"%s\": ", layer->name);
    }
    for (guint j = 0; j < G_N_ELEMENTS(figures); j++)
        copy_figure(
            values, figures[j][0],
            mw_json_member(mw_json_peek_object(mw_job_options(job), figures[j][1]), element->name));
    return take_figures(element, values, error) || mw_fail_in(error, "\"%s\": ", element->name);
}

static void
warn_of_strangers(const Kit *kit, MwJob *job)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < kit->elements->len; i++)
        g_ptr_array_add(names, ((Element *)kit->elements->pdata[i])->name);
    for (guint i = 0; i < G_N_ELEMENTS(figures); i++) {
        JsonObject *table = mw_json_peek_object(mw_job_options(job), figures[i][1]);
        g_autoptr(GList) keys = table ? json_object_get_members(table) : NULL;

        for (GList *key = keys; key; key = key->next) {
            g_autofree char *hint = mw_text_suggest(key->data, names);

            if (!g_ptr_array_find_with_equal_func(names, key->data, g_str_equal, NULL))
                mw_job_warn(job, "%s: there is no element \"%s\"%s", figures[i][1],
                            (const char *)key->data, hint);
        }
    }
}

/* Returns how far the cell is from that side of the element. */
static int
face_outwards(const Element *element, Gate *gate)
{
    const int distances[] = {
        [MW_NORTH] = gate->cell.y,
        [MW_EAST] = element->box.width - 1 - gate->cell.x,
        [MW_SOUTH] = element->box.height - 1 - gate->cell.y,
        [MW_WEST] = gate->cell.x,
    };

    gate->side = MW_SOUTH;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (distances[side] < distances[gate->side])
            gate->side = side;

    MwPoint outside = mw_point_step(gate->cell, gate->side, distances[gate->side] + 1);
    MwPoint a = mw_point_step(outside, (gate->side + 1) % 4, 1);
    MwPoint b = mw_point_step(mw_point_step(outside, gate->side, APRON_DEPTH - 1),
                              (gate->side + 1) % 4, -1);

    gate->apron = mw_rect_union((MwRect){a.x, a.y, 1, 1}, (MwRect){b.x, b.y, 1, 1});
    return distances[gate->side];
}

typedef struct {
    const Element *element;
    MwGrid *unvisited;
    Gate best;
    int distance;
} Patch;

static gboolean
visit_patch(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Patch *patch = user;
    Gate gate = {.cell = at};

    if (!mw_grid_get(patch->unvisited, at.x, at.y))
        return FALSE;
    mw_grid_set(patch->unvisited, at.x, at.y, 0);

    int to_edge = face_outwards(patch->element, &gate);

    if (to_edge < patch->distance) {
        patch->best = gate;
        patch->distance = to_edge;
    }
    return TRUE;
}

/* Each patch of path cells gets one gate, at its cell nearest to the outside. */
static void
find_gates(Element *element)
{
    g_autoptr(MwGrid) cells = mw_grid_new();

    for (guint i = 0; i < element->parts->len; i++) {
        const Part *part = &g_array_index(element->parts, Part, i);
        g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

        while (part->is_path && mw_grid_next(&it))
            mw_grid_set(cells, it.x - element->box.x, it.y - element->box.y, 1);
    }
    while (mw_grid_count(cells)) {
        Patch patch = {.element = element, .unvisited = cells, .distance = G_MAXINT};
        g_auto(MwGridIter) it = mw_grid_iter(cells);

        mw_grid_next(&it);
        mw_flood((MwPoint){it.x, it.y}, visit_patch, &patch, NULL);
        g_array_append_val(element->gates, patch.best);
    }
}

gboolean
kit_read_elements(Kit *kit, MwJob *job, GError **error)
{
    gint64 total = 0;

    group_layers(kit, job);
    warn_of_strangers(kit, job);
    for (guint i = 0; i < kit->elements->len; i++) {
        Element *element = kit->elements->pdata[i];

        if (!read_figures(element, job, error))
            return FALSE;
        if (element->quantity && !element->box.width) {
            mw_job_warn(job, "element \"%s\" has no tiles and was left out", element->name);
            element->quantity = 0;
        }
        find_gates(element);
        total += element->quantity;
    }
    if (total == 0)
        mw_job_warn(job,
                    "no element was placed; give a layer of each an int property \"quantity\"");
    return total <= MAX_INSTANCES ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "the quantities add up to %" G_GINT64_FORMAT "; the most is %d", total,
                   MAX_INSTANCES);
}
