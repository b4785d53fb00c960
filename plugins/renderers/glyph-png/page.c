#include "glyphs.h"

#define USUAL_SCALE 24
#define USUAL_LIMIT 4096
#define PADDING_UNIT 24
#define GLYPH_SHARE 0.75
#define SMALLEST_GLYPH 4

const MwOption page_options[] = {
    SCALE_OPTION,
    PADDING_OPTION,
    MW_THEME_OPTION,
    {"glyphs", MW_OPTION_OBJECT, .items = &(const MwOption){.type = MW_OPTION_STRING},
     .help = "Other glyphs, by the name of the tile: glyphs.wall=墙"},
    {"whole", MW_OPTION_BOOL, .fallback = "false",
     .help = "Show the map's stated size, and not just the box around its tiles"},
    {0},
};

/* Returns a new object with the job's scale and padding, or else the file's own; or NULL. */
static JsonObject *
settle_sizes(MwJob *job, const MwMap *map, GError **error)
{
    JsonObject *carried = mw_json_peek_object(map->carried, "gemap");
    g_autoptr(JsonObject) sizes = json_object_new();

    /* A file's scale of 0 asks for the fit. */
    if (mw_json_peek_number(carried, "scale", 1) != 0)
        mw_json_copy_member(sizes, carried, "scale");
    mw_json_copy_member(sizes, carried, "padding");
    mw_json_copy_member(sizes, mw_job_options(job), "scale");
    mw_json_copy_member(sizes, mw_job_options(job), "padding");

    JsonObject *checked = mw_options_check(page_options, sizes, &(MwOptionRules){0}, error);

    if (!checked)
        g_prefix_error(error, "the map's own ");
    return checked;
}

/* Rounding errors must not add a pixel. */
static gint64
pixels_for(int cells, double scale, double margin)
{
    return MAX(1, (gint64)ceil(cells * scale + 2 * margin - 1e-6));
}

static void
lay_out(Page *page, JsonObject *sizes)
{
    double margin = mw_json_peek_number(sizes, "padding", 1) * PADDING_UNIT;
    double fit = (USUAL_LIMIT - 2 * margin) / MAX(page->extent.width, page->extent.height);

    page->scale = mw_json_peek_number(sizes, "scale", MIN(USUAL_SCALE, fit));
    page->width = pixels_for(page->extent.width, page->scale, margin);
    page->height = pixels_for(page->extent.height, page->scale, margin);
    page->left = MAX(0, (double)page->width - page->extent.width * page->scale) / 2;
    page->top = MAX(0, (double)page->height - page->extent.height * page->scale) / 2;
    page->font_size = (int)round(GLYPH_SHARE * page->scale);
}

static const char *
choose_glyph(MwJob *job, const MwMap *map, const MwTile *tile)
{
    JsonObject *glyphs = mw_json_peek_object(mw_job_options(job), "glyphs");
    const char *glyph = mw_json_peek_string(glyphs, tile->name);

    if (!glyph && mw_tile_gemap(tile))
        glyph = mw_json_peek_string(glyphs, mw_tile_gemap(tile));
    /* A map with a theme came from a .gemap, and looks as GlyphWeave draws that file. */
    if (!glyph && map->theme && !tile->glyph && mw_tile_gemap(tile))
        glyph = mw_catalog_find(mw_tile_gemap(tile))->glyph;
    return glyph ? glyph : mw_tile_glyph(tile);
}

static void
look_clear(gpointer look)
{
    g_free(((Look *)look)->glyph);
}

static void
choose_looks(Page *page, MwJob *job, const MwMap *map, const MwTheme *theme)
{
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    g_array_set_clear_func(page->looks, look_clear);
    for (guint i = 1; i < page->flat->palette->len; i++) {
        const MwTile *tile = mw_map_tile(page->flat, i);
        const char *glyph = page->font_size < SMALLEST_GLYPH ? "" : choose_glyph(job, map, tile);
        MwTileColors colors = mw_tile_colors(tile, theme);
        g_autofree char *key = g_strdup_printf("%06x%06x%s", color_bits(colors.foreground),
                                               color_bits(colors.background), glyph);

        if (!g_hash_table_contains(places, key)) {
            Look look = {colors, g_strdup(glyph)};

            g_hash_table_insert(places, g_strdup(key), GUINT_TO_POINTER(page->looks->len));
            g_array_append_val(page->looks, look);
        }
        page->look_of[i] = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
    }
}

static void
warn_of_gaps(MwJob *job, const MwMap *flat, const MwTheme *theme)
{
    g_autoptr(GPtrArray) gaps = g_ptr_array_new();

    for (guint i = 1; i < flat->palette->len; i++) {
        const MwTile *tile = mw_map_tile(flat, i);
        const char *name = mw_tile_gemap(tile);

        if (name && !mw_theme_has(theme, name) && !mw_theme_has(theme, tile->name) &&
            !g_ptr_array_find_with_equal_func(gaps, name, g_str_equal, NULL))
            g_ptr_array_add(gaps, (gpointer)name);
    }

    g_autofree char *list = mw_text_join(gaps);

    if (gaps->len)
        mw_job_warn(job,
                    "the theme has no colours for %s; \"base\": \"" MW_DEFAULT_THEME
                    "\" in it would lend them",
                    list);
}

/* A hidden collision layer is a part of the map, though not of the picture. */
static MwRect
whole_extent(const MwMap *map)
{
    MwRect extent = {0, 0, map->width, map->height};

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (mw_layer_counts_for_rules(layer))
            extent = mw_rect_union(extent, mw_grid_bounds(layer->cells));
    }
    return extent;
}

Page *
page_new(MwJob *job, const MwMap *map, GError **error)
{
    const MwTheme *theme = mw_job_theme(job, map, error);
    g_autoptr(JsonObject) sizes = theme ? settle_sizes(job, map, error) : NULL;

    if (!sizes)
        return NULL;

    Page *page = g_new0(Page, 1);

    page->flat = mw_map_flatten(map, MW_FLATTEN_LOOKS);
    page->cells = ((const MwLayer *)page->flat->layers->pdata[0])->cells;
    page->extent = mw_job_bool(job, "whole") ? whole_extent(map) : mw_grid_bounds(page->cells);
    if (!page->extent.width)
        page->extent = (MwRect){0, 0, 1, 1};
    page->looks = g_array_new(FALSE, FALSE, sizeof(Look));
    page->look_of = g_new0(guint, page->flat->palette->len);
    lay_out(page, sizes);
    choose_looks(page, job, map, theme);
    warn_of_gaps(job, page->flat, theme);
    return page;
}

void
page_free(Page *page)
{
    mw_map_free(page->flat);
    g_array_unref(page->looks);
    g_free(page->look_of);
    g_free(page);
}
