/* Blank cells are bare parchment, into which the colours fade. */
#include "page.h"

#define FADE_STEPS 4

static gboolean
is_blank(gconstpointer page, MwPoint at)
{
    return !page_cell(page, at)->is_drawn;
}

static gboolean
has_blanks(const Page *page)
{
    MW_FOR_CELLS (at, page_near(page, 2))
        if (is_blank(page, at))
            return TRUE;
    return FALSE;
}

/* Returns a new field of the distance into the blank cells, or NULL if none shows. */
static Field *
measure_blanks(const Page *page)
{
    Shape shape = {page->window, is_blank, NULL, page, 0.12, 1};

    return has_blanks(page) ? mw_field_of_shape(&shape, page_near(page, 1), 2) : NULL;
}

static GArray *
outline_of(const Page *page, const Field *blank)
{
    g_autoptr(GPtrArray) loops = mw_field_contours(blank, 0.05);
    GArray *path = mw_path_new();

    for (guint i = 0; i < loops->len; i++)
        mw_brush_curve(&page->canvas, path, loops->pdata[i], 0);
    return path;
}

GArray *
mw_blanks_trace(const Page *page)
{
    g_autofree Field *blank = measure_blanks(page);

    return blank ? outline_of(page, blank) : mw_path_new();
}

void
mw_parchment_add(const Page *page)
{
    g_autofree Field *blank = measure_blanks(page);

    if (!blank)
        return;

    g_autoptr(GArray) path = outline_of(page, blank);

    for (int i = FADE_STEPS; i > 0; i--)
        mw_field_fill(&page->canvas, blank, -0.1 * i, page_color(page, COLOR_PARCHMENT, 30));
    mw_display_list_add_path(page->canvas.area->list, MW_DRAW_TILES,
                             &(MwPathItem){path, page_color(page, COLOR_PARCHMENT, 255),
                                           page_color(page, COLOR_STAIN, 130),
                                           MAX(0.8, 0.025 * page->canvas.scene->options.scale)});
}
