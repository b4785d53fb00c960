/* Says where each element lies. Its frame and what blocks are read from the layers as drawn. */
#include "draw.h"

void
report_layer(Drawing *drawing, const Instance *instance, const MwLayer *layer)
{
    if (!drawing->shown)
        return;
    if (!g_hash_table_contains(drawing->shown, instance))
        g_hash_table_insert(drawing->shown, (gpointer)instance, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(drawing->shown, instance), (gpointer)layer);
}

/* Appends a rectangle for each run of filled cells in a row. */
static void
list_runs(const MwGrid *cells, JsonArray *runs)
{
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it)) {
        MwRect run = {it.x, it.y, 1, 1};

        if (mw_grid_get(cells, it.x - 1, it.y))
            continue;
        while (mw_grid_get(cells, it.x + run.width, it.y))
            run.width++;
        mw_json_set_rect(mw_json_push_object(runs), run);
    }
}

/* `layers` may be NULL. */
static void
describe_shape(MwRect box, const GPtrArray *layers, JsonObject *entry)
{
    g_autoptr(MwGrid) blocked = mw_grid_new();
    MwRect frame = {0};

    for (guint i = 0; layers && i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        frame = mw_rect_union(frame, mw_grid_bounds(layer->cells));
        while (layer->meaning == MW_MEANING_WALL && mw_grid_next(&it))
            mw_grid_set(blocked, it.x - box.x, it.y - box.y, 1);
    }
    mw_json_set_rect(mw_json_add_object(entry, "frame"),
                     rect_in((MwRect){-box.x, -box.y}, frame.width ? frame : box));
    list_runs(blocked, mw_json_add_array(entry, "blocked"));
}

void
report_elements(const Drawing *drawing, JsonArray *list)
{
    for (guint i = 0; i < drawing->layout->instances->len; i++) {
        const Instance *instance = layout_instance(drawing->layout, i);
        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "map", drawing->recipe->name);
        json_object_set_string_member(entry, "element", instance->element->name);
        json_object_set_int_member(entry, "number", instance_number(instance));
        mw_json_set_rect(entry, instance->box);
        describe_shape(instance->box, g_hash_table_lookup(drawing->shown, instance), entry);
    }
}
