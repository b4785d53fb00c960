/* The layer properties from which Reldens' importer links rooms. */
#include "draw.h"

static void
add(MwLayer *layer, const char *prefix, const char *target, JsonNode *value)
{
    g_autofree char *name = g_strconcat(prefix, target, NULL);

    mw_properties_add(layer->properties, name, NULL, value);
}

gboolean
is_link_property(const MwProperty *property)
{
    return g_str_has_prefix(property->name, "change-point-for-") ||
           g_str_has_prefix(property->name, "return-point-");
}

static JsonNode *
index_of(const Drawing *drawing, MwPoint at)
{
    return mw_json_int((gint64)at.y * drawing->layout->area.width + at.x);
}

static void
add_change_point(Drawing *drawing, MwLayer *layer, const char *target, MwPoint at, gboolean is_made)
{
    add(layer, "change-point-for-", target, index_of(drawing, at));
    if (is_made)
        mw_map_add_link(drawing->canvas.map, at, target);
}

static void
add_arrival(MwLayer *layer, const char *from, MwPoint at, const char *facing)
{
    add(layer, "return-point-x-", from, mw_json_int(at.x));
    add(layer, "return-point-y-", from, mw_json_int(at.y));
    add(layer, "return-point-position-", from, mw_json_string(facing ? facing : "down"));
}

static void
add_return_point(const Drawing *drawing, MwLayer *layer, const char *from, MwPoint at,
                 const char *facing)
{
    add(layer, "return-point-for-", from, index_of(drawing, at));
    add_arrival(layer, from, at, facing);
}

/* The importer strips "default-" before it looks for it, so this is what really counts. */
static void
make_default(Drawing *drawing, MwLayer *layer, const char *from, MwPoint at)
{
    MwMap *map = drawing->canvas.map;

    if (map->has_start)
        return;
    add(layer, "return-point-isDefault-", from, mw_json_bool(TRUE));
    map->has_start = TRUE;
    map->start = at;
}

char *
door_name(const Part *door)
{
    const char *given =
        mw_json_to_string(mw_properties_get(door->source->properties, "subMapName"));
    GString *name = g_string_new(given && *given ? given : door->source->name);

    if (!given || !*given)
        g_string_replace(name, "-change-points", "", 1);
    return g_string_free(name, FALSE);
}

char *
door_target(const Recipe *recipe, const Instance *instance, const Part *door)
{
    const char *element = instance->element->name;
    const char *composites =
        mw_json_to_string(mw_properties_get(door->source->properties, "compositeFileNames"));
    g_autofree char *name = door_name(door);

    if (recipe->is_interior && g_str_equal(element, STAIRS_UP))
        return g_strdup(recipe->above);
    if (recipe->is_interior && g_str_equal(element, STAIRS_DOWN))
        return g_strdup(recipe->below);
    if (recipe->has_interiors && !(composites && *composites))
        return NULL;
    return g_strdup_printf("%s-%s-n%d", recipe->name, name, instance->number);
}

void
link_door(Drawing *drawing, const Instance *instance, const Part *door, MwLayer *layer)
{
    const Stamp *stamp = instance->element->stamp;
    g_autofree char *target = door_target(drawing->recipe, instance, door);
    MwPoint arrival = point_in(instance->box, stamp->arrival);
    MwPoint at;

    if (!part_first_cell(stamp, door, &at))
        return;
    if (!target) {
        mw_job_warn(drawing->recipe->job,
                    "the door on layer \"%s\" leads nowhere; give that layer the property "
                    "compositeFileNames",
                    door->source->name);
        return;
    }
    add_change_point(drawing, layer, target, point_in(instance->box, at),
                     drawing->recipe->has_interiors);
    add_return_point(drawing, drawing->path, target, arrival, stamp->facing);
    if (instance->element->is_pinned)
        make_default(drawing, drawing->path, target, arrival);
}

/* Returns the cell, just inside, where a player arrives. */
static MwPoint
link_opening(Drawing *drawing, const Opening *opening, MwLayer *layer, MwCell tile, int along)
{
    static const char *const inwards[] = {"down", "left", "up", "right"};
    MwPoint arrival = opening_cell(opening, along, 1);
    gboolean is_made = opening != &drawing->layout->gap || drawing->recipe->is_interior;

    for (int i = 0; i < opening->width; i++) {
        canvas_put(&drawing->canvas, layer, opening_cell(opening, i, 0), tile);
        add_change_point(drawing, layer, opening->target, opening_cell(opening, i, 0), is_made);
    }
    add_return_point(drawing, layer, opening->target, arrival, inwards[opening->edge]);
    return arrival;
}

/* On the main path's second cell, and never on the frame or a change point. */
static void
mark_spawn(Drawing *drawing)
{
    const Opening *entrance = &drawing->layout->entrance;
    const char *name = drawing->recipe->name;
    int row =
        MAX(entrance->depth, entrance->target || option_flag(drawing->options, "blockMapBorder"));
    MwPoint at = opening_cell(entrance, MIN(1, entrance->width - 1), row);

    add(drawing->path, "return-point-for-default-", name, index_of(drawing, at));
    add_arrival(drawing->path, name, at, NULL);
    make_default(drawing, drawing->path, name, at);
}

void
link_openings(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    const Opening *ends[] = {&layout->entrance, &layout->exit};
    MwLayer *back = canvas_add_layer(&drawing->canvas, "return-to-main-map-change-points");
    MwLayer *chain = canvas_add_layer(&drawing->canvas, "main-path-links-change-points");
    MwCell road = drawing->road ? drawing->road : drawing->ground;

    if (layout->gap.target) {
        MwCell tile = layout_marks(layout, layout->gap.first) & MARK_ROAD ? road : drawing->ground;

        make_default(drawing, back, layout->gap.target,
                     link_opening(drawing, &layout->gap, back, tile, 0));
    }
    if (layout->entrance.width)
        mark_spawn(drawing);
    for (guint i = 0; i < G_N_ELEMENTS(ends); i++)
        if (ends[i]->target)
            link_opening(drawing, ends[i], chain, road, ends[i]->width / 2);
}
