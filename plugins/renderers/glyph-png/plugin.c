#include "glyphs.h"

static gboolean
png_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_autoptr(Page) page = page_new(job, map, error);

    return page && page_write_png(job, page, sink, error);
}

static gboolean
svg_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    g_autoptr(Page) page = page_new(job, map, error);

    if (page)
        page_write_svg(page, sink);
    return page != NULL;
}

/* The service knows a theme by its id or from the map, and has no default for an unknown one. */
static gboolean
check_theme(MwJob *job, const MwMap *map, GError **error)
{
    JsonNode *own = mw_json_member(mw_json_peek_object(map->carried, "gemap"), "theme");
    const char *id = mw_job_string(job, "theme");

    if (!id)
        id = own ? mw_json_to_string(own) : map->theme;
    return !id || mw_theme_find(id, error);
}

static gboolean
service_render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    JsonNode *format = mw_json_member(mw_job_options(job), "format");

    if (!format)
        format = mw_json_member(mw_json_peek_object(map->carried, "gemap"), "format");

    const char *name = format ? mw_json_to_string(format) : "png";
    gboolean svg = g_strcmp0(name, "svg") == 0;

    if (!svg && g_strcmp0(name, "png") != 0)
        return mw_json_mismatch(error, "the map's own format", format, "png or svg");
    return check_theme(job, map, error) && (svg ? svg_render : png_render)(job, map, sink, error);
}

static const MwPlugin png_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "glyph-png",
    .version = 2,
    .summary = "A picture of coloured glyphs",
    .options = page_options,
    .extensions = (const char *const[]){"png", NULL},
    .render = png_render,
    .flags = MW_PLUGIN_GLYPHS_ONLY,
};

static const MwPlugin svg_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "glyph-svg",
    .version = 1,
    .summary = "A picture of coloured glyphs, in vectors and text",
    .options = page_options,
    .extensions = (const char *const[]){"svg", NULL},
    .render = svg_render,
    .flags = MW_PLUGIN_GLYPHS_ONLY,
};

static const MwOption service_options[] = {
    {"format", .choices = (const char *const[]){"png", "svg", NULL},
     .help = "By default the file's own, or png"},
    SCALE_OPTION,
    PADDING_OPTION,
    {"theme", .help = "ansi-16, cogmind or fortress-pixel; by default the map's own, or ansi-16"},
    {0},
};

static const MwPlugin service_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "glyphweave",
    .version = 1,
    .summary = "glyph-png or glyph-svg, with the parameters of GlyphWeave's render API",
    .options = service_options,
    .extensions = (const char *const[]){NULL},
    .render = service_render,
    .flags = MW_PLUGIN_GLYPHS_ONLY,
};

MW_MODULE(&png_plugin, &svg_plugin, &service_plugin);
