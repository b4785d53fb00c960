/* Keeps the line work of a painted stage: its outlines become black, its opaque paint becomes paper
 * that hides what lies under it, and its shadows and washes are left out. */
#include "land.h"

/* No channel of an outline's colour is lighter than the first, and its alpha is at least the
 * second. */
#define LIGHTEST_OUTLINE 60
#define FAINTEST_OUTLINE 195

typedef struct {
    MwPen pen;
    MwDisplayList *target;
} Tracer;

static MwColor
traced(MwColor color)
{
    if (color.a >= FAINTEST_OUTLINE && MAX(color.r, MAX(color.g, color.b)) <= LIGHTEST_OUTLINE)
        return INK_BLACK;
    if (memcmp(&color, &INK_GREY, sizeof color) == 0 ||
        memcmp(&color, &INK_PALE, sizeof color) == 0)
        return color;
    return color.a == 255 ? INK_WHITE : (MwColor){0};
}

static void
trace_path(MwPen *pen, const MwPathItem *item)
{
    MwPathItem own = {item->path, traced(item->fill), traced(item->stroke),
                      MAX(item->width, INK_THINNEST)};

    if (own.fill.a || own.stroke.a)
        mw_display_list_add_path(((Tracer *)pen)->target, pen->layer, &own);
}

static void
keep_image(MwPen *pen, const MwImageItem *image)
{
    mw_display_list_add_image(((Tracer *)pen)->target, pen->layer, image);
}

static void
keep_text(MwPen *pen, const MwText *text)
{
    mw_display_list_add_text(((Tracer *)pen)->target, pen->layer, text);
}

const Interior *
mw_line_work_begin(LineWork *work, const Interior *canvas)
{
    *work = (LineWork){*canvas, *canvas->area, canvas->area->list};
    work->area.list = mw_display_list_new(canvas->area->pixels);
    work->canvas.area = &work->area;
    return &work->canvas;
}

void
mw_line_work_end(LineWork *work)
{
    Tracer tracer = {{keep_image, trace_path, keep_text}, work->target};

    mw_display_list_play(work->area.list, &tracer.pen);
    mw_display_list_free(work->area.list);
}
