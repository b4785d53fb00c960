/* Draws what stands on the land, from the back. To keep a list short, the symbols of a row share a
 * path for each coat of one colour. */
#include "../ink/ink.h"
#include "symbols.h"

#include <string.h>

/* No line of a painted symbol is thinner, in pixels. */
#define THINNEST 0.65

typedef struct {
    /* Its place among the coats of its symbols. */
    guint depth;
    MwPathItem item;
} Batch;

static int
compare_numbers(double a, double b)
{
    return (a > b) - (a < b);
}

static int
compare_figures(gconstpointer a, gconstpointer b)
{
    const Figure *p = a;
    const Figure *q = b;

    if (p->order != q->order)
        return compare_numbers(p->order, q->order);
    return p->foot.y != q->foot.y ? compare_numbers(p->foot.y, q->foot.y)
                                  : compare_numbers(p->foot.x, q->foot.x);
}

/* The order does not depend on which symbols an area has. */
static int
compare_batches(gconstpointer a, gconstpointer b)
{
    const Batch *p = a;
    const Batch *q = b;
    int order = compare_numbers(p->depth, q->depth);

    if (!order)
        order = memcmp(&p->item.fill, &q->item.fill, sizeof(MwColor));
    if (!order)
        order = memcmp(&p->item.stroke, &q->item.stroke, sizeof(MwColor));
    return order ? order : compare_numbers(p->item.width, q->item.width);
}

static GArray *
path_for(GArray *batches, Batch wanted)
{
    for (guint i = 0; i < batches->len; i++)
        if (compare_batches(&g_array_index(batches, Batch, i), &wanted) == 0)
            return g_array_index(batches, Batch, i).item.path;
    wanted.item.path = mw_path_new();
    g_array_append_val(batches, wanted);
    return wanted.item.path;
}

static void
flush(const Interior *canvas, GArray *batches)
{
    g_array_sort(batches, compare_batches);
    for (guint i = 0; i < batches->len; i++) {
        const MwPathItem *item = &g_array_index(batches, Batch, i).item;

        mw_display_list_add_path(canvas->area->list, MW_DRAW_TILES, item);
        g_array_unref(item->path);
    }
    g_array_set_size(batches, 0);
}

static gboolean
is_marker(const Figure *figure)
{
    return isinf(figure->order);
}

static void
add_symbol(const Interior *canvas, double detail, const Figure *figure, GArray *batches)
{
    const GPtrArray *variants = figure->symbol->variants;
    const GArray *coats = variants->pdata[(guint)(chance(figure->seed, 250) * variants->len)];
    double scale = canvas->scene->options.scale;
    double enlarged = is_marker(figure) ? figure->size : 1;
    MwPointF foot = mw_brush_pixel(canvas, figure->foot);

    for (guint i = 0; i < coats->len; i++) {
        const SymbolCoat *coat = &g_array_index(coats, SymbolCoat, i);
        Batch batch = {i, coat->item};

        if (detail * enlarged < coat->least || detail * enlarged >= coat->below)
            continue;
        batch.item.width = MAX(canvas->scene->options.ink ? INK_THINNEST : THINNEST,
                               batch.item.width * scale * enlarged);

        GArray *path = path_for(batches, batch);
        guint first = path->len;

        g_array_append_vals(path, coat->item.path->data, coat->item.path->len);
        for (guint j = first; j < path->len; j++) {
            MwPathStep *step = &g_array_index(path, MwPathStep, j);

            for (int k = 0; k < mw_step_points(step); k++)
                step->points[k] = point_add(foot, step->points[k], figure->size * scale);
        }
    }
}

void
mw_figures_add(const Interior *canvas, double detail, GArray *figures,
               void (*add_relief)(gconstpointer user, const Figure *figure), gconstpointer user)
{
    g_autoptr(GArray) batches = g_array_new(FALSE, FALSE, sizeof(Batch));

    g_array_sort(figures, compare_figures);
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = &g_array_index(figures, Figure, i);

        if (i && (figure[-1].order != figure->order || is_marker(figure)))
            flush(canvas, batches);
        if (figure->symbol)
            add_symbol(canvas, detail, figure, batches);
        else
            add_relief(user, figure);
    }
    flush(canvas, batches);
}
