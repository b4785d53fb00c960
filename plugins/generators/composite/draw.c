#include "draw.h"

static void
draw_ground(Drawing *drawing)
{
    MwLayer *layer = canvas_add_layer(&drawing->canvas, "ground");

    if (option_flag(drawing->options, "removeGroundLayer"))
        return;
    MW_FOR_CELLS (at, drawing->layout->area)
        canvas_put(&drawing->canvas, layer, at, drawing->ground);
}

/* Exactly the share asked for, of the cells where a decoration would be seen whole. An edit moves
 * none of them, and takes away those that it covers. */
static void
draw_variations(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    MwRect area = mw_rect_grow(layout->area, -option_flag(drawing->options, "blockMapBorder"));
    MwLayer *layer = canvas_add_layer(&drawing->canvas, "ground-variations");
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    double percent = option_number(drawing->options, "variableTilesPercentage");
    const Site *sites = layout->unedited ? layout->unedited : layout->sites;
    guint covered = MARK_VERGE | MARK_OWN_PATH | MARK_SOLID | MARK_SPOT | MARK_FRAME;

    if (percent == 0)
        return;
    MW_FOR_CELLS (at, area)
        if (!(sites[(gsize)at.y * layout->area.width + at.x].marks & covered))
            g_array_append_val(cells, at);
    draw_scattered(drawing, layer, cells, drawing->kit->variations, percent);
    for (guint i = 0; layout->unedited && i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if (layout_marks(layout, at) & covered)
            mw_grid_set(layer->cells, at.x, at.y, 0);
    }
}

/* So that the map, taken as a composite, asks for what it holds. */
static void
renew_properties(GPtrArray *properties)
{
    for (guint i = properties->len; i-- > 0;) {
        MwProperty *property = properties->pdata[i];

        if (is_link_property(property)) {
            g_ptr_array_remove_index(properties, i);
        } else if (g_str_equal(property->name, "quantity")) {
            json_node_unref(property->value);
            property->value = mw_json_int(1);
            mw_set_string(&property->type, "int");
        }
    }
}

/* Instance 0 of house-01 has the layer house-010-collisions. */
static void
draw_stamp(Drawing *drawing, const Instance *instance)
{
    const Stamp *stamp = instance->element->stamp;
    MwPoint shift = {instance->box.x - stamp->box.x, instance->box.y - stamp->box.y};

    for (guint i = 0; i < stamp->parts->len; i++) {
        const Part *part = &g_array_index(stamp->parts, Part, i);
        g_autofree char *name =
            g_strdup_printf("%s%d%s", stamp->name, instance->number, part->suffix);
        MwLayer *layer = canvas_copy_layer(&drawing->canvas, name, part->source, shift,
                                           part->is_path ? drawing->road : 0);

        renew_properties(layer->properties);
        if (layer->meaning == MW_MEANING_WALL || !(part->is_path || part->is_return))
            report_layer(drawing, instance, layer);
        if (part->is_door)
            link_door(drawing, instance, part, layer);
    }
}

/* An empty path layer stays if it carries return points. */
static void
drop_empty_layers(const Drawing *drawing)
{
    GPtrArray *layers = drawing->canvas.map->layers;

    for (guint i = layers->len; i-- > 0;) {
        const MwLayer *layer = layers->pdata[i];

        if (!mw_grid_count(layer->cells) && !(layer == drawing->path && layer->properties->len))
            g_ptr_array_remove_index(layers, i);
    }
}

static void
write_header(const Drawing *drawing)
{
    static const char *const members[][2] = {{"mapType", "type"},
                                             {"mapVersion", "version"},
                                             {"mapCompressionLevel", "compressionlevel"}};
    g_autoptr(JsonObject) header = json_object_new();
    MwMap *map = drawing->canvas.map;
    gboolean indoors =
        drawing->recipe->is_interior && option_flag(drawing->options, "blockMapBorder");

    for (guint i = 0; i < G_N_ELEMENTS(members); i++)
        if (mw_json_member(drawing->options, members[i][0]))
            json_object_set_member(header, members[i][1],
                                   json_node_copy(mw_json_member(drawing->options, members[i][0])));
    mw_carry(&map->carried, "tiled", header);
    mw_set_string(&map->background, option_text(drawing->options, "mapBackgroundColor"));
    map->setting = indoors ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
}

void
layout_draw(const Layout *layout, MwMap *map, JsonArray *report)
{
    g_autoptr(GHashTable) shown =
        report ? g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref) : NULL;
    Drawing drawing = {
        .layout = layout,
        .recipe = layout->recipe,
        .kit = layout->recipe->kit,
        .options = layout->options,
        .looks = mw_rng(layout->recipe->seed, "looks"),
        .shown = shown,
    };

    canvas_init(&drawing.canvas, drawing.kit, map, layout->area);
    drawing.ground = draw_one_of(&drawing, drawing.kit->grounds);
    drawing.road = drawing.kit->path_tile;
    if (drawing.road && option_flag(drawing.options, "applyGroundAsPathTilePostProcess"))
        drawing.road = drawing.ground;
    write_header(&drawing);
    draw_spots(&drawing, UNDER_GROUND);
    draw_ground(&drawing);
    draw_frame(&drawing);
    draw_variations(&drawing);
    draw_roads(&drawing);
    link_openings(&drawing);
    for (guint i = 0; i < layout->instances->len; i++)
        if (layout_instance(layout, i)->element->stamp)
            draw_stamp(&drawing, layout_instance(layout, i));
    draw_spots(&drawing, AMONG_ELEMENTS);
    draw_spots(&drawing, AT_DEPTH);
    draw_terrain_sets(&drawing);
    if (report)
        report_elements(&drawing, report);
    drop_empty_layers(&drawing);
    fuse_layers(&drawing);
    canvas_clear(&drawing.canvas);
}
