#include "canvas.h"

#include "../pens.h"
#include "surfaces.h"

#include <cairo-pdf.h>
#include <string.h>

#define MILLIMETRE (INCH / 25.4)
/* About a dot at 600 dpi, and at 300. A thick book is smaller and quicker with the second. */
#define FINE_GRAIN 0.125
#define COARSE_GRAIN 0.25
#define MOST_FINE_PAGES 60
#define PAINTED_ACCENT ((MwColor){122, 32, 24, 255})

Canvas *
canvas_new(MwJob *job)
{
    Canvas *canvas = g_new(Canvas, 1);
    g_autoptr(PangoLayout) layout = text_layout_new();
    gboolean ink = g_str_equal(mw_job_string(job, "style"), "ink");

    *canvas = (Canvas){
        job,
        ink,
        ink ? BLACK : PAINTED_ACCENT,
        g_object_ref(pango_layout_get_context(layout)),
        .page = -1,
        .preview = mw_job_int(job, "preview") - 1,
        .bytes = g_string_new(NULL),
        .built_in = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy)};
    return canvas;
}

void
canvas_free(Canvas *canvas)
{
    g_clear_pointer(&canvas->cairo, cairo_destroy);
    g_clear_pointer(&canvas->surface, cairo_surface_destroy);
    g_hash_table_unref(canvas->built_in);
    g_string_free(canvas->bytes, TRUE);
    g_object_unref(canvas->context);
    g_free(canvas);
}

int
canvas_papers(const Canvas *canvas, Paper papers[2])
{
    static const struct {
        const char *name;
        Paper paper;
    } known[] = {
        {"a4", {210 * MILLIMETRE, 297 * MILLIMETRE}}, {"a3", {297 * MILLIMETRE, 420 * MILLIMETRE}},
        {"a5", {148 * MILLIMETRE, 210 * MILLIMETRE}}, {"letter", {8.5 * INCH, 11 * INCH}},
        {"legal", {8.5 * INCH, 14 * INCH}},           {"tabloid", {11 * INCH, 17 * INCH}},
    };
    const char *orientation = mw_job_string(canvas->job, "orientation");
    Paper upright = known[0].paper;
    int count = 0;

    for (guint i = 0; i < G_N_ELEMENTS(known); i++)
        if (g_str_equal(known[i].name, mw_job_string(canvas->job, "paper")))
            upright = known[i].paper;
    if (!g_str_equal(orientation, "landscape"))
        papers[count++] = upright;
    if (!g_str_equal(orientation, "portrait"))
        papers[count++] = (Paper){upright.height, upright.width};
    return count;
}

static cairo_status_t
keep_bytes(void *bytes, const unsigned char *data, unsigned int length)
{
    g_string_append_len(bytes, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

void
canvas_begin(Canvas *canvas, const char *title, int pages)
{
    g_autofree char *line = mw_text_one_line(title);

    canvas->pages = pages;
    canvas->grain = pages > MOST_FINE_PAGES ? COARSE_GRAIN : FINE_GRAIN;
    canvas->preview = MIN(canvas->preview, pages - 1);
    json_object_set_int_member(mw_job_report(canvas->job), "pages", pages);
    if (canvas->preview >= 0)
        return;
    canvas->surface = cairo_pdf_surface_create_for_stream(keep_bytes, canvas->bytes, 1, 1);
    cairo_pdf_surface_restrict_to_version(
        canvas->surface, canvas->at_actual_size ? CAIRO_PDF_VERSION_1_4 : CAIRO_PDF_VERSION_1_5);
    cairo_pdf_surface_set_metadata(canvas->surface, CAIRO_PDF_METADATA_TITLE, line);
    cairo_pdf_surface_set_metadata(canvas->surface, CAIRO_PDF_METADATA_CREATOR, "Mapwright");
    /* In place of today's, so that the same map gives the same bytes. */
    cairo_pdf_surface_set_metadata(canvas->surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
}

static void
end_page(Canvas *canvas)
{
    if (!canvas->cairo)
        return;
    cairo_show_page(canvas->cairo);
    if (!canvas->status)
        canvas->status = cairo_status(canvas->cairo);
    g_clear_pointer(&canvas->cairo, cairo_destroy);
}

void
canvas_add_page(Canvas *canvas, Paper paper)
{
    end_page(canvas);
    canvas->page++;
    canvas->paper = paper;
    mw_job_progress(canvas->job, (double)canvas->page / canvas->pages, "drawing");
    if (canvas->preview < 0) {
        cairo_pdf_surface_set_size(canvas->surface, paper.width, paper.height);
        canvas->cairo = cairo_create(canvas->surface);
    } else if (canvas->page == canvas->preview) {
        int width = mw_job_int(canvas->job, "previewWidth");
        double zoom = width / paper.width;

        canvas->surface =
            cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, (int)lround(paper.height * zoom));
        canvas->cairo = cairo_create(canvas->surface);
        set_color(canvas->cairo, WHITE);
        cairo_paint(canvas->cairo);
        cairo_scale(canvas->cairo, zoom, zoom);
    }
    if (canvas->cairo)
        cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
}

/* Cairo has no call for this. In PDF 1.4 it writes the catalog as plain text, after all other
 * objects, so adding to that moves only the table of their offsets. */
static void
ask_for_actual_size(GString *pdf)
{
    static const char catalog[] = "/Type /Catalog\n";
    static const char wish[] = "   /ViewerPreferences << /PrintScaling /None >>\n";
    gsize at = pdf->len - strlen(catalog);

    while (at && memcmp(pdf->str + at, catalog, strlen(catalog)) != 0)
        at--;
    g_string_insert(pdf, (gssize)(at + strlen(catalog)), wish);

    const char *offset = g_strrstr(pdf->str + at, "startxref\n") + strlen("startxref\n");
    guint64 table = g_ascii_strtoull(offset, NULL, 10) + strlen(wish);

    g_string_truncate(pdf, offset - pdf->str);
    g_string_append_printf(pdf, "%" G_GUINT64_FORMAT "\n%%%%EOF\n", table);
}

gboolean
canvas_finish(Canvas *canvas, MwSink *sink, GError **error)
{
    end_page(canvas);
    if (canvas->preview < 0)
        cairo_surface_finish(canvas->surface);
    if (!canvas->status)
        canvas->status = cairo_surface_status(canvas->surface);
    if (canvas->status)
        return mw_fail(error, MW_ERROR_FAILED, "cannot draw: %s",
                       cairo_status_to_string(canvas->status));
    if (canvas->lacks_glyphs)
        mw_job_warn(canvas->job, "no installed font has some of the text's characters, which are "
                                 "printed as boxes");
    if (canvas->preview >= 0)
        return surface_write_png(canvas->surface, sink, error);
    if (canvas->at_actual_size)
        ask_for_actual_size(canvas->bytes);
    mw_sink_write(sink, canvas->bytes->str, canvas->bytes->len);
    return TRUE;
}

/* Attributes hold whole numbers alone, so no locale and no user's text can change them. */
static void
add_tag(Canvas *canvas, const char *tag, const char *attributes)
{
    if (canvas->preview >= 0)
        return;
    cairo_tag_begin(canvas->cairo, tag, attributes);
    cairo_tag_end(canvas->cairo, tag);
}

void
canvas_add_anchor(Canvas *canvas, guint anchor, double y)
{
    g_autofree char *attributes = g_strdup_printf("name='map-%u' x=0 y=%d", anchor, (int)y);

    add_tag(canvas, CAIRO_TAG_DEST, attributes);
}

void
canvas_add_link(Canvas *canvas, guint anchor, MwRectF box)
{
    g_autofree char *attributes =
        g_strdup_printf("dest='map-%u' rect=[%d %d %d %d]", anchor, (int)lround(box.x),
                        (int)lround(box.y), (int)ceil(box.width), (int)ceil(box.height));

    add_tag(canvas, CAIRO_TAG_LINK, attributes);
}

int
canvas_add_bookmark(Canvas *canvas, int parent, const char *title, double y)
{
    g_autofree char *line = mw_text_one_line(title);
    g_autofree char *place = g_strdup_printf("page=%d pos=[0 %d]", canvas->page + 1, (int)y);

    if (canvas->preview >= 0)
        return 0;
    return cairo_pdf_surface_add_outline(canvas->surface, parent, line, place,
                                         parent ? 0 : CAIRO_PDF_OUTLINE_FLAG_OPEN);
}

void
canvas_fill(Canvas *canvas, MwRectF box, MwColor color)
{
    if (!canvas->cairo)
        return;
    set_color(canvas->cairo, color);
    cairo_rectangle(canvas->cairo, box.x, box.y, box.width, box.height);
    cairo_fill(canvas->cairo);
}
