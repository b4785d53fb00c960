/* Has a renderer draw the map with nothing on it that is for the GM. */
#include "uvtt.h"

#include <mapwright/art.h>

static gboolean
shows_tile_without_art(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (layer->visible && mw_grid_next(&it))
            if (!mw_map_tile(map, it.cell)->tileset)
                return TRUE;
    }
    return FALSE;
}

/* Its walls and water are drawn better from their neighbours than from the sheet. */
static gboolean
is_exported_interior(MwJob *job, const MwMap *map)
{
    if (map->setting != MW_SETTING_INDOOR)
        return FALSE;
    for (guint i = 0; i < map->tilesets->len; i++)
        if (!mw_job_is_built_in_sheet(job, map->tilesets->pdata[i], 1) &&
            !mw_job_is_built_in_sheet(job, map->tilesets->pdata[i], 2))
            return FALSE;
    return TRUE;
}

static const char *
choose_renderer(MwJob *job, const MwMap *map)
{
    if (mw_job_string(job, "renderer"))
        return mw_job_string(job, "renderer");
    if (mw_job_string(job, "skin"))
        return "art-png";
    if (mw_map_has_effects(map) && mw_map_has_own_art(map))
        return "tile-png";
    if (map->tile_width != map->tile_height)
        return "tile-png";
    return shows_tile_without_art(map) || is_exported_interior(job, map) ? "art-png" : "tile-png";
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

GBytes *
uvtt_draw(MwJob *job, const MwMap *map, const UvttPlan *plan, int scale, GError **error)
{
    static const char *const marks[] = {"grid", "coordinates", "names", "regions", "points", "key"};
    const char *renderer = choose_renderer(job, map);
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

    g_autoptr(GBytes) bytes = mw_job_render(job, renderer, map, options, error);

    if (!bytes || !own_art || map->tile_width == map->tile_height)
        return g_steal_pointer(&bytes);
    return stretch(bytes, (gint64)plan->extent.width * scale, (gint64)plan->extent.height * scale,
                   error);
}
