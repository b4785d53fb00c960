/* Maps on paper: an adventure or a booklet with their keys, the maps alone, or battle mats. */
#include "renderer.h"

#include "document.h"
#include "mat.h"

static gboolean
draw_document(Canvas *canvas, const MwBook *book, gboolean with_keys, GError **error)
{
    g_autoptr(Document) document = document_new(canvas, book, with_keys, error);

    if (!document)
        return FALSE;
    document_fit(document);
    return document_draw(document, error);
}

static gboolean
pdf_render(MwJob *job, const MwMap *first, MwSink *sink, GError **error)
{
    const char *layout = mw_job_string(job, "layout");
    g_autoptr(MwBook) book = mw_job_take_book(job, first);
    g_autoptr(Canvas) canvas = canvas_new(job);
    gboolean drawn = g_str_equal(layout, "mat")
                         ? mats_draw(canvas, book, error)
                         : draw_document(canvas, book, g_str_equal(layout, "adventure"), error);

    return drawn && canvas_finish(canvas, sink, error);
}

#define CHOICES(...)                                                                               \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const MwOption options[] = {
    MW_STYLE_OPTION,
    {"layout", MW_OPTION_STRING, .fallback = "adventure", CHOICES("adventure", "map", "mat"),
     .help = "The map with its key, the map alone, or a battle mat at one inch to a cell"},
    {"paper", MW_OPTION_STRING, .fallback = "a4",
     CHOICES("a4", "letter", "a3", "a5", "legal", "tabloid"), .help = "The size of the pages"},
    {"orientation", MW_OPTION_STRING, .fallback = "auto", CHOICES("auto", "portrait", "landscape"),
     .help = "Which way up the pages are; by default, whichever suits the map"},
    {"key", MW_OPTION_BOOL,
     .help = "Mark room numbers, locks, secret doors, traps, keys and treasure for the GM; by "
             "default, everywhere but on a mat"},
    {"grid", MW_OPTION_BOOL,
     .help = "Draw lines between the cells; by default on a mat, a floor plan or a battle map"},
    {"coordinates", MW_OPTION_BOOL,
     .help = "Number the rows and columns; by default, if the key names any cell"},
    MAP_PICTURE_OPTIONS,
    {"preview", MW_OPTION_INT, .min = 1, .max = G_MAXINT,
     .help = "Write this page as a PNG, in place of the PDF"},
    {"previewWidth", MW_OPTION_INT, .fallback = "900", .min = 100, .max = 4000,
     .help = "Pixels across a preview"},
    {0},
};

const MwPlugin pdf_plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "pdf",
    .version = 1,
    .summary = "Pages to print: the map with its key, a booklet of many maps, or a battle mat",
    .options = options,
    .extensions = (const char *const[]){"pdf", NULL},
    .render = pdf_render,
    .flags = MW_PLUGIN_BINDS_MAPS,
};
