/* What a job gives besides its rooms: aids for the author, and a file for Reldens' importer. */
#include "series.h"

typedef const char *(*Describe)(guint marks);

static const char *
describe_for_paths(guint marks)
{
    if (marks & MARK_ROAD)
        return "bridge";
    return marks & (MARK_BODY | MARK_FRAME) ? "wall" : "floor";
}

static const char *
describe_for_spots(guint marks)
{
    if (!(marks & (MARK_SPOT | MARK_ZONE)))
        return "grass";
    return marks & MARK_WALL ? "wall" : "floor";
}

static gboolean
add_diagram(Series *series, const Layout *layout, const char *suffix, Describe describe,
            GError **error)
{
    g_autofree char *name = g_strconcat(layout->recipe->name, suffix, NULL);
    MwMap *map = series_add_map(series, name, error);

    if (!map)
        return FALSE;

    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_TILES, suffix + 1);

    map->width = layout->area.width;
    map->height = layout->area.height;
    MW_FOR_CELLS (at, layout->area)
        mw_grid_set(layer->cells, at.x, at.y,
                    mw_map_named_cell(map, describe(layout_marks(layout, at))));
    return TRUE;
}

gboolean
extras_add_for_map(Series *series, const Layout *layout, GError **error)
{
    return (!option_flag(layout->options, "debugPathsGrid") ||
            add_diagram(series, layout, "-paths-grid", describe_for_paths, error)) &&
           (!option_flag(layout->options, "shouldDebugAdjacentSpots") ||
            add_diagram(series, layout, "-spots", describe_for_spots, error));
}

/* Adds a map of the part `box` of some of the kit's layers. */
static gboolean
add_excerpt(Series *series, const Kit *kit, const char *name, MwRect box, const GPtrArray *layers,
            GError **error)
{
    MwMap *map = series_add_map(series, name, error);

    if (!map)
        return FALSE;

    g_auto(Canvas) canvas;

    canvas_init(&canvas, kit, map, box);
    for (guint i = 0; i < layers->len; i++) {
        const MwLayer *layer = layers->pdata[i];

        if (mw_grid_count(layer->cells))
            canvas_copy_layer(&canvas, layer->name, layer, (MwPoint){-box.x, -box.y}, 0)->visible =
                mw_layer_is_shown(layer);
    }
    return TRUE;
}

static gboolean
add_cropped_elements(Series *series, const Kit *kit, GError **error)
{
    for (guint i = 0; i < kit->stamps->len; i++) {
        const Stamp *stamp = kit->stamps->pdata[i];
        g_autoptr(GPtrArray) layers = g_ptr_array_new();

        for (guint j = 0; j < stamp->parts->len; j++)
            g_ptr_array_add(layers, (gpointer)g_array_index(stamp->parts, Part, j).source);
        if (stamp->box.width && !add_excerpt(series, kit, stamp->name, stamp->box, layers, error))
            return FALSE;
    }
    return TRUE;
}

static void
add_import_file(const Series *series, JsonObject *options)
{
    const char *name = option_text(options, "importFile");
    gboolean extrude = option_flag(options, "automaticallyExtrudeMaps");

    if (!name && !extrude && !mw_json_member(options, "roomData"))
        return;

    g_autoptr(JsonObject) file = json_object_new();
    JsonObject *maps = mw_json_add_object(file, "maps");

    /* The importer looks a link's target up among these keys, and takes titles from the maps. */
    for (guint i = 0; i < series->rooms->len; i++) {
        const MwMap *map = series->rooms->pdata[i];

        json_object_set_string_member(maps, map->name, map->name);
    }
    json_object_set_boolean_member(file, "importAssociationsForChangePoints",
                                   series->rooms->len > 1);
    json_object_set_int_member(file, "automaticallyExtrudeMaps", extrude);
    mw_json_copy_member(file, options, "roomData");

    g_autofree char *text = mw_json_object_text(file);

    mw_job_add_file(series->job, name ? name : "import.json", text);
}

gboolean
extras_add_for_job(Series *series, GError **error)
{
    JsonObject *options = mw_job_options(series->job);
    const Kit *kit = kit_find(series->kits, series->job, options, error);

    if (!kit)
        return FALSE;

    g_autofree char *stem = mw_text_stem(kit->path);
    g_autofree char *packed = g_strconcat("optimized-", stem, NULL);

    add_import_file(series, options);
    return (!option_flag(options, "writeCroppedElementsFiles") ||
            add_cropped_elements(series, kit, error)) &&
           (option_flag(options, "removeOptimizedMapFilesAfterGeneration") ||
            add_excerpt(series, kit, packed, mw_map_extent(kit->map), kit->map->layers, error));
}
