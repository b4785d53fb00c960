/* Measures the picture, and runs the stages that lay it out. */
#include "scene.h"

#define PADDING_UNIT 24
/* The default scale aims at the first side, but keeps a cell legible up to the second. */
#define USUAL_SIDE 2048
#define LARGEST_USUAL_SIDE 4096
#define LEGIBLE_SCALE 32
/* Drawing visits every cell of the extent, filled or not. */
#define MAX_CELLS (1 << 25)

static gboolean
check_extent(const MwMap *map, GError **error)
{
    MwRect extent = mw_map_extent(map);

    return (gint64)extent.width * extent.height <= MAX_CELLS ||
           mw_fail(error, MW_ERROR_LIMIT, "it spreads over %dx%d cells; art is drawn on up to %d",
                   extent.width, extent.height, MAX_CELLS);
}

gboolean
scene_suits(const MwMap *map)
{
    return !map->orientation && map->tile_width == map->tile_height && check_extent(map, NULL);
}

static double
usual_scale(const Scene *scene, double margins)
{
    int cells = MAX(scene->extent.width, scene->extent.height);
    double scale = CLAMP(USUAL_SIDE / cells, LEGIBLE_SCALE, MW_ART_SIDE);

    if (scene->map->tilesets->len)
        scale = scene->map->tile_width;
    scale = MIN(scale, (LARGEST_USUAL_SIDE - margins) / cells);
    return scale >= 1 ? floor(scale) : scale;
}

static gboolean
measure(Scene *scene, GError **error)
{
    /* Room for four digits. */
    const int gutter = 40;
    int padding = (int)lround(mw_job_number(scene->job, "padding") * PADDING_UNIT);
    int before = padding + (mw_job_bool(scene->job, "coordinates") ? gutter : 0);

    scene->extent = mw_map_extent(scene->map);
    if (!scene->extent.width)
        scene->extent = (MwRect){0, 0, 1, 1};
    scene->scale = mw_job_number(scene->job, "scale");
    if (scene->scale == 0)
        scene->scale = usual_scale(scene, before + padding);

    gint64 width = MAX(1, llround(scene->extent.width * scene->scale)) + before + padding;
    gint64 height = MAX(1, llround(scene->extent.height * scene->scale)) + before + padding;

    scene->origin = (MwPoint){before, before};
    scene->width = (int)width;
    scene->height = (int)height;
    return mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error);
}

static void
find_planes(Scene *scene)
{
    for (guint i = 0; i < scene->map->layers->len; i++) {
        const MwLayer *layer = scene->map->layers->pdata[i];

        if (mw_layer_has_effects(layer))
            mw_job_warn(scene->job,
                        "layer \"%s\" has objects, an image, an offset, a tint or a blend mode, "
                        "which only a picture as in Tiled shows",
                        layer->name);
        if (!mw_layer_is_shown(layer) || !mw_grid_count(layer->cells))
            continue;

        Plane plane = {layer, 1, g_array_new(FALSE, FALSE, sizeof(Block)), mw_grid_new()};

        for (; layer; layer = layer->parent)
            plane.opacity *= CLAMP(layer->opacity, 0, 1);
        g_array_append_val(scene->planes, plane);
    }
}

static void
plane_clear(gpointer plane)
{
    g_array_unref(((Plane *)plane)->blocks);
    mw_grid_free(((Plane *)plane)->covered);
}

static void
group_free(gpointer data)
{
    Group *group = data;

    g_clear_pointer(&group->edge, g_array_unref);
    g_clear_pointer(&group->rim, g_array_unref);
    g_clear_pointer(&group->glow, g_array_unref);
    g_free(group);
}

static void
text_clear(gpointer text)
{
    g_free(((Text *)text)->words);
}

Scene *
scene_new(MwJob *job, const MwMap *map, GError **error)
{
    g_autoptr(Scene) scene = g_new(Scene, 1);

    *scene = (Scene){
        .job = job,
        .map = map,
        .sprites = g_new0(Sprite, map->palette->len),
        .planes = g_array_new(FALSE, FALSE, sizeof(Plane)),
        .groups = g_ptr_array_new_with_free_func(group_free),
        .group_at = mw_grid_new(),
        .targets = g_array_new(FALSE, FALSE, sizeof(Target)),
        .places = g_array_new(FALSE, FALSE, sizeof(Place)),
        .texts = g_array_new(FALSE, FALSE, sizeof(Text)),
        .layout = text_layout_new(),
    };
    g_array_set_clear_func(scene->planes, plane_clear);
    g_array_set_clear_func(scene->texts, text_clear);
    if (!check_extent(map, error) || !measure(scene, error) || !sprites_find(scene, error))
        return NULL;
    if (map->orientation)
        mw_job_warn(job, "the map is %s, and is drawn on a square grid, as in the editor",
                    map->orientation);

    g_autoptr(GArray) spans = mw_map_spans(map);

    find_planes(scene);
    places_find(scene, spans);
    blocks_find(scene, spans);
    if (mw_job_bool(job, "regions"))
        outlines_trace(scene);
    labels_place(scene);
    return g_steal_pointer(&scene);
}

void
scene_free(Scene *scene)
{
    g_clear_pointer(&scene->skin, mw_skin_free);
    g_free(scene->sprites);
    g_array_unref(scene->planes);
    g_ptr_array_unref(scene->groups);
    mw_grid_free(scene->group_at);
    g_array_unref(scene->targets);
    g_array_unref(scene->places);
    g_array_unref(scene->texts);
    g_object_unref(scene->layout);
    g_free(scene);
}
