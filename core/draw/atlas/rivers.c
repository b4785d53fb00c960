/* Rivers: ribbons that meander, and widen with their flow. */
#include "page.h"

#define WIDEST 0.2
/* Within this distance of the sea, a mouth widens. */
#define ESTUARY 0.9

typedef struct {
    MwPointF at;
    /* Half of the width. */
    double half;
} Sample;

static guint
river_arms(gconstpointer page, MwPoint at)
{
    return page_cell(page, at)->river;
}

static MwCell
flow_at(const Page *page, MwPoint at)
{
    return mw_grid_get(page->canvas.scene->atlas->flow, at.x, at.y);
}

static guint
main_stream(gconstpointer page, MwPoint at)
{
    return flow_at(page, at) & 15;
}

static double
half_width(const Page *page, const GArray *line, guint index)
{
    guint flow = flow_at(page, line_point(line, index)->cell) >> 4;

    /* An end may lie in the sea, or in a larger river. */
    if (index == 0 || index == line->len - 1) {
        guint next = flow_at(page, line_point(line, index ? index - 1 : 1)->cell) >> 4;

        flow = flow ? MIN(flow, next + 1) : next;
    }
    return flow <= 1 ? 0.006 : MIN(WIDEST, 0.018 + 0.018 * sqrt(flow));
}

static gboolean
is_in_water(const Page *page, const LinePoint *point)
{
    return terrain_is_water(page_terrain(page, point->cell));
}

static Sample
sample_at(const Page *page, const GArray *line, double place)
{
    guint index = (guint)MIN(place, line->len - 2);
    double share = place - index;
    const LinePoint *from = line_point(line, index);
    LinePoint point = mw_line_at(line, place);
    /* It swings left and right by turns, whichever way the line was traced. */
    double side = (from->cell.x ^ from->cell.y) & 1 ? 1 : -1;
    double swing = side * sin(share * G_PI) * (0.11 + 0.13 * soft_noise(point.at, 1.3, 120));
    Sample sample = {point_add(point.at, left_normal((MwPointF){0}, point.way), swing),
                     half_width(page, line, index) * (1 - share) +
                         half_width(page, line, index + 1) * share};
    double to_mouth = is_in_water(page, line_point(line, 0)) ? place : INFINITY;

    if (is_in_water(page, line_point(line, line->len - 1)))
        to_mouth = MIN(to_mouth, line->len - 1 - place);

    double flare = CLAMP(1 - (to_mouth - 0.4) / (2 * ESTUARY), 0, 1);

    sample.at = warp(sample.at, 0.45, 0.055, 121);
    sample.half = page_width(page, sample.half * (1 + 1.1 * flare * flare), 0.4);
    return sample;
}

/* Adds the ribbon along the samples from `first` up to `end`, less `inset` on each side. */
static void
add_ribbon(const Page *page, const GArray *samples, guint first, guint end, double inset,
           GArray *path)
{
    const Sample *all = (const Sample *)samples->data;

    for (guint step = 0; step < 2 * (end - first); step++) {
        gboolean is_back = step >= end - first;
        guint i = is_back ? 2 * end - first - 1 - step : first + step;
        MwPointF left = left_normal(all[i - (i > 0)].at, all[i + (i + 1 < samples->len)].at);
        double half = MAX(0, all[i].half - inset);

        mw_path_line(path, mw_brush_pixel(&page->canvas,
                                          point_add(all[i].at, left, is_back ? -half : half)));
    }
    if (end > first)
        mw_path_close(path);
}

static gboolean
is_offshore(const Page *page, const GArray *samples, guint index)
{
    return mw_field_at(page->coast, g_array_index(samples, Sample, index).at) < -0.1;
}

static void
add_river(Page *page, const GArray *line, double bank, GArray *banks, GArray *water)
{
    guint parts = (guint)CLAMP(page->detail / 4, 2, 12);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));

    for (guint i = 0; i <= (line->len - 1) * parts; i++) {
        Sample sample = sample_at(page, line, (double)i / parts);

        g_array_append_val(samples, sample);
    }
    for (guint i = 0; i <= (line->len - 1) * 3; i++) {
        Sample sample = sample_at(page, line, i / 3.0);

        mw_page_keep_clear(page, sample.at, sample.half);
    }

    guint first = 0;
    guint end = samples->len;

    /* Its water ends just beyond the coast's line, which it wipes out. */
    while (first < parts && is_offshore(page, samples, first + 1))
        first++;
    while (end > MAX(first + 2, samples->len - parts) && is_offshore(page, samples, end - 2))
        end--;
    add_ribbon(page, samples, first, end, 0, banks);
    add_ribbon(page, samples, first, end, bank, water);
}

void
mw_rivers_trace(Page *page, double bank, GArray *banks, GArray *water)
{
    g_autoptr(GPtrArray) lines = mw_page_trace(
        page, (Network){.arms = river_arms, .through = main_stream, .passes = 2, .wander = 0.1},
        0.34);

    for (guint i = 0; i < lines->len; i++)
        add_river(page, lines->pdata[i], bank, banks, water);
}
