#include "caption.h"

#include "pen.h"
#include "type.h"

#include <mapwright/ink.h>
#include <mapwright/projection.h>

#define TYPE_SIZE 7
#define ROW 12.0
#define SPACE_ABOVE 3
#define SYMBOL_HEIGHT 9.0
#define SPACE_AFTER_SYMBOL 2.5
#define SPACE_BETWEEN 8
#define LONGEST_BAR 56
/* A symbol is drawn in pixels, as on a map. */
#define SYMBOL_PIXELS 24

typedef struct {
    const char *name;
    /* The painted tile, or else the symbol in ink. */
    const MwCatalogTile *tile;
    MwInkSymbol symbol;
    double width;
} Entry;

struct Caption {
    /* Such as "1 square = 5 ft", or NULL. */
    char *scale;
    double scale_width;
    GArray *entries;
};

static double
symbol_width(const Entry *entry)
{
    return SYMBOL_HEIGHT * (entry->tile ? 1 : 1.5);
}

static void
add_entry(Caption *caption, Canvas *canvas, Entry entry)
{
    entry.width = symbol_width(&entry) + SPACE_AFTER_SYMBOL +
                  label_width(canvas, &(Label){entry.name, FACE_ROMAN, TYPE_SIZE});
    g_array_append_val(caption->entries, entry);
}

static void
add_painted_entries(Caption *caption, Canvas *canvas, const Picture *picture)
{
    static const char *const marks[][2] = {
        {"play-locked", "Locked"}, {"play-secret", "Secret door"}, {"trap", "Trap"},
        {"play-key", "Key"},       {"treasure", "Treasure"},       {"play-unfound", "Hidden"},
    };

    for (guint i = 0; i < G_N_ELEMENTS(marks); i++) {
        const MwCatalogTile *tile = mw_catalog_find(marks[i][0]);
        gboolean is_used = FALSE;

        for (guint j = 0; j < picture->sprite_count; j++)
            is_used |= picture->sprites[j].built_in == tile;
        if (is_used)
            add_entry(caption, canvas, (Entry){marks[i][1], tile});
    }
}

Caption *
caption_new(Canvas *canvas, const PlateSubject *subject, gboolean with_legend, GError **error)
{
    const MwMap *map = subject->map;
    gboolean has_own = map_is_overland(map) && mw_job_bool(canvas->job, "names") &&
                       mw_job_bool(canvas->job, "furniture") && mw_job_bool(canvas->job, "atlas");
    g_autoptr(MapPicture) opened = NULL;

    if (with_legend && !map_is_overland(map)) {
        opened = map_picture_open(canvas->job, map,
                                  &(MapPictureSettings){SYMBOL_PIXELS, .key = subject->key}, error);
        if (!opened)
            return NULL;
    }

    Caption *caption = g_new0(Caption, 1);
    guint symbols = opened && canvas->ink ? mw_scene_symbols(opened->scene) : 0;

    caption->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (mw_map_cell_feet(map) > 0 && !has_own) {
        caption->scale = g_strdup_printf(
            "1 %s = %.20s", mw_map_projection(map).kind == MW_PROJECTION_HEX ? "hex" : "square",
            map->scale);
        caption->scale_width = label_width(canvas, &(Label){caption->scale, FACE_ROMAN, TYPE_SIZE});
    }
    for (MwInkSymbol symbol = 0; symbol < MW_INK_SYMBOLS; symbol++)
        if (symbols & 1U << symbol)
            add_entry(caption, canvas, (Entry){mw_ink_symbol_name(symbol), .symbol = symbol});
    if (opened && !canvas->ink)
        add_painted_entries(caption, canvas, &opened->picture);
    return caption;
}

void
caption_free(Caption *caption)
{
    g_free(caption->scale);
    g_array_unref(caption->entries);
    g_free(caption);
}

static int
bar_cells(double cell)
{
    return CLAMP((int)(LONGEST_BAR / cell), 1, 4);
}

/* A row of cells, black and white by turns. */
static void
draw_scale(const Caption *caption, Canvas *canvas, MwPointF at, double cell)
{
    const double line = 0.6;
    MwRectF bar = {at.x, at.y + ROW / 2 - 1.5, bar_cells(cell) * cell, 3};

    canvas_fill(canvas, bar, BLACK);
    for (int i = 1; i < bar_cells(cell); i += 2)
        canvas_fill(canvas, (MwRectF){bar.x + i * cell, bar.y + line, cell - line, 3 - 2 * line},
                    WHITE);
    label_draw(canvas, &(Label){caption->scale, FACE_ROMAN, TYPE_SIZE, .anchor = MW_ANCHOR_START},
               (MwPointF){at.x + bar.width + 2 * SPACE_AFTER_SYMBOL, at.y + ROW / 2 + 2.2});
}

static void
draw_ink_symbol(Canvas *canvas, MwInkSymbol symbol, MwPointF at)
{
    MwRect box = {0, 0, SYMBOL_PIXELS * 3 / 2, SYMBOL_PIXELS};
    g_autoptr(MwDisplayList) list = mw_display_list_new(mw_rect_grow(box, SYMBOL_PIXELS));
    g_autoptr(PangoLayout) layout = text_layout_new();
    Picture picture = {canvas->job, .layout = layout};
    g_autoptr(PagePen) pen = page_pen_new(canvas, &picture);

    mw_ink_symbol_add(list, symbol, mw_rectf(box));
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, at.x, at.y);
    cairo_scale(canvas->cairo, SYMBOL_HEIGHT / SYMBOL_PIXELS, SYMBOL_HEIGHT / SYMBOL_PIXELS);
    page_pen_play(pen, list, NULL);
    cairo_restore(canvas->cairo);
}

static void
draw_entry(const Entry *entry, Canvas *canvas, MwPointF at)
{
    MwPointF corner = {at.x, at.y + (ROW - SYMBOL_HEIGHT) / 2};

    if (entry->tile)
        page_draw_built_in(
            canvas, entry->tile,
            (MwRectF){corner.x - 1, corner.y - 1, SYMBOL_HEIGHT + 2, SYMBOL_HEIGHT + 2});
    else
        draw_ink_symbol(canvas, entry->symbol, corner);
    label_draw(canvas, &(Label){entry->name, FACE_ROMAN, TYPE_SIZE, .anchor = MW_ANCHOR_START},
               (MwPointF){at.x + symbol_width(entry) + SPACE_AFTER_SYMBOL, at.y + ROW / 2 + 2.2});
}

/* Returns the height, and draws too if there is a canvas. */
static double
set_in_rows(const Caption *caption, Canvas *canvas, MwPointF at, double width, double cell)
{
    MwPointF next = {0, SPACE_ABOVE};

    if (!caption->scale && !caption->entries->len)
        return 0;
    if (caption->scale && canvas)
        draw_scale(caption, canvas, (MwPointF){at.x, at.y + next.y}, cell);
    if (caption->scale)
        next.x = bar_cells(cell) * cell + 2 * SPACE_AFTER_SYMBOL + caption->scale_width +
                 2 * SPACE_BETWEEN;
    for (guint i = 0; i < caption->entries->len; i++) {
        const Entry *entry = &g_array_index(caption->entries, Entry, i);

        if (next.x + entry->width > width)
            next = (MwPointF){0, next.y + ROW};
        if (canvas)
            draw_entry(entry, canvas, (MwPointF){at.x + next.x, at.y + next.y});
        next.x += entry->width + SPACE_BETWEEN;
    }
    return next.y + ROW;
}

double
caption_height(const Caption *caption, double width, double cell)
{
    return set_in_rows(caption, NULL, (MwPointF){0}, width, cell);
}

void
caption_draw(const Caption *caption, Canvas *canvas, MwPointF at, double width, double cell)
{
    set_in_rows(caption, canvas, at, width, cell);
}
