/* Renderers that play one display list with each pen. It has every kind of item, and
 * tests/web/display-list.test.js knows where they lie. */
#include "plugins/renderers/art/pens.h"

#include <mapwright/draw.h>

#define WIDTH 400
#define HEIGHT 300
#define SERIF "DejaVu Serif"

enum {
    LAVA = 1,
    CASTLE,
    GLYPH,
    SPRITES,
};

static const MwColor red = {255, 0, 0, 255};
static const MwColor green = {0, 255, 0, 255};
static const MwColor blue = {0, 0, 255, 255};
static const MwColor white = {255, 255, 255, 255};

static MwDisplayList *
make_list(MwRect area, gboolean with_undercoat G_GNUC_UNUSED, gpointer user G_GNUC_UNUSED)
{
    MwDisplayList *list = mw_display_list_new(area);
    g_autoptr(GArray) arch = mw_path_new();
    g_autoptr(GArray) wave = mw_path_new();
    const MwImageItem images[] = {
        {LAVA, {10, 50, 120, 20}, 30, 1},
        {CASTLE | MW_CELL_FLIP_X, {150, 15, 120, 80}, -110, 1},
        {CASTLE | MW_CELL_FLIP_DIAGONAL, {290, 10, 96, 64}, 0, 0.5},
        {GLYPH, {330.5, 80.5, 48, 48}, 90, 1},
    };
    const MwText texts[] = {
        {"Start", {SERIF, 0.1, white, blue, 0.4}, 24, {100, 240}, MW_ANCHOR_START},
        {"<End>", {SERIF, 0, green}, 20, {100, 280}, MW_ANCHOR_END},
        {"Turned", {SERIF, 0, red, white, MW_HALO_WIDTH}, 28, {340, 220}, MW_ANCHOR_MIDDLE, -90},
    };

    /* The names come first, to show that layers decide what is on top. */
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        mw_display_list_add_text(list, MW_DRAW_NAMES, &texts[i]);
    for (guint i = 0; i < G_N_ELEMENTS(images); i++)
        mw_display_list_add_image(list, MW_DRAW_TILES, &images[i]);
    mw_path_move(arch, (MwPointF){20, 200});
    mw_path_curve(arch, (MwPointF){20, 120}, (MwPointF){120, 120}, (MwPointF){120, 200});
    mw_path_close(arch);
    mw_display_list_add_path(list, MW_DRAW_REGIONS, &(MwPathItem){arch, green, red, 8});
    mw_path_move(wave, (MwPointF){160, 140});
    mw_path_curve(wave, (MwPointF){160, 220}, (MwPointF){260, 220}, (MwPointF){260, 140});
    mw_display_list_add_path(list, MW_DRAW_REGIONS, &(MwPathItem){wave, {0}, blue, 10});
    return list;
}

static gboolean
json_write_picture(const Picture *picture, MwSink *sink, GError **error G_GNUC_UNUSED)
{
    g_autoptr(MwDisplayList) list = make_list((MwRect){0, 0, WIDTH, HEIGHT}, FALSE, NULL);
    GString *out = g_string_append_c(mw_sink_buffer(sink), '{');

    mw_display_list_append_json(out, list, picture->sprites, NULL);
    mw_sink_puts(sink, "}");
    return TRUE;
}

static gboolean
render(MwJob *job, const MwMap *map, MwSink *sink, GError **error)
{
    const char *pen = mw_job_string(job, "pen");
    static char *const names[] = {[LAVA] = "lava", "castle", "sign"};
    MwSprite sprites[SPRITES] = {0};
    g_autoptr(PangoLayout) layout = text_layout_new();
    Picture picture = {job, WIDTH, HEIGHT, {0, 0, 0, 255}, 64, sprites, SPRITES, layout, make_list};
    PictureWriter write = g_str_equal(pen, "png")   ? png_write_picture
                          : g_str_equal(pen, "svg") ? svg_write_picture
                                                    : json_write_picture;

    for (int i = LAVA; i < SPRITES; i++)
        sprites[i] = mw_sprite_of_tile(map, &(MwTile){names[i], .glyph = "F"}, (MwArt){0}, FALSE);
    return write(&picture, sink, error);
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "sample-list",
    .version = 1,
    .summary = "One display list, whatever the map",
    .options = (const MwOption[]){{"pen", .fallback = "png", .help = "png, svg or json"}, {0}},
    .extensions = (const char *const[]){"sample", NULL},
    .render = render,
};

MW_MODULE(&plugin);
