/* Has a renderer draw the map with nothing on it that is for the GM. */
#include "uvtt.h"

static const char *
choose_renderer(MwJob *job, const MwMap *map)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);

    if (mw_job_string(job, "renderer"))
        return mw_job_string(job, "renderer");
    for (MwCell cell = 1; cell < map->palette->len; cell++)
        if (used[cell] && !mw_map_tile(map, cell)->tileset)
            return "art-png";
    return mw_job_string(job, "skin") ? "art-png" : "tile-png";
}

/* Returns the new bytes of the picture, stretched so that its cells are square; or NULL. */
static GBytes *
stretch(GBytes *bytes, gint64 width, gint64 height, GError **error)
{
    g_autoptr(MwImage) drawn = mw_image_new_from_png(bytes, error);
    g_autoptr(MwImage) square = drawn ? mw_image_new(width, height, error) : NULL;
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!square)
        return NULL;
    mw_image_blit(square, &(MwBlit){drawn,
                                    {0, 0, drawn->width, drawn->height},
                                    {0, 0, square->width, square->height},
                                    .replace = TRUE});
    return mw_image_write_png(square, sink, error) ? mw_sink_steal(sink) : NULL;
}

static GPtrArray *
list_shown_layers(const MwMap *map)
{
    GPtrArray *layers = g_ptr_array_new();

    for (guint i = 0; i < map->layers->len; i++)
        if (mw_layer_is_shown(map->layers->pdata[i]))
            g_ptr_array_add(layers, map->layers->pdata[i]);
    return layers;
}

GBytes *
uvtt_draw(MwJob *job, const MwMap *map, const UvttPlan *plan, int scale, GError **error)
{
    static const char *const marks[] = {"grid", "coordinates", "names", "regions", "points"};
    g_autoptr(GPtrArray) layers = list_shown_layers(map);
    /* A hidden layer may reach further than the plan does, and must not widen the picture. */
    MwMap shown = *map;

    shown.layers = layers;

    const char *renderer = choose_renderer(job, &shown);
    gboolean own_art = g_str_equal(renderer, "tile-png");
    g_autoptr(JsonObject) options = json_object_new();

    json_object_set_int_member(options, "scale", scale);
    json_object_set_int_member(options, "padding", 0);
    if (own_art) {
        json_object_set_boolean_member(options, "shapes", FALSE);
        json_object_set_boolean_member(options, "crop", TRUE);
    } else if (g_str_equal(renderer, "art-png")) {
        for (guint i = 0; i < G_N_ELEMENTS(marks); i++)
            json_object_set_boolean_member(options, marks[i], FALSE);
        mw_json_copy_member(options, mw_job_options(job), "skin");
    } else {
        json_object_set_boolean_member(options, "whole", TRUE);
    }

    g_autoptr(GBytes) bytes = mw_job_render(job, renderer, &shown, options, error);

    if (!bytes || !own_art || map->tile_width == map->tile_height)
        return g_steal_pointer(&bytes);
    return stretch(bytes, (gint64)plan->extent.width * scale, (gint64)plan->extent.height * scale,
                   error);
}
