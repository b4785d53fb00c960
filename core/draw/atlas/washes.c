/* The colours of the land. A pen has only flat fills, so a wash is laid in several thin coats, each
 * a little smaller than the last. */
#include "page.h"

#define COATS 6
#define MARGIN 1

/* Returns a canvas on which contours are polygons, unless their corners would show. */
static Interior
soft_canvas(const Page *page)
{
    return (Interior){page->canvas.scene, page->canvas.area, .detailed = page->detail >= 56};
}

static Field *
new_lattice(const Page *page)
{
    return mw_field_new(page_near(page, MARGIN), page->detail < 10   ? 1
                                                 : page->detail < 20 ? 2
                                                 : page->detail < 48 ? 3
                                                                     : 5);
}

/* Returns a new array that says for each sample where the cells are looked at. */
static MwPointF *
find_sources(const Field *lattice)
{
    MwPointF *sources = g_new0(MwPointF, field_size(lattice));

    MW_FOR_CELLS (sample, field_samples(lattice))
        sources[field_index(lattice, sample)] =
            warp(warp(field_place(lattice, sample), 1.9, 0.45, 102), 0.6, 0.36, 104);
    return sources;
}

/* A wash is as opaque as its share of those so far, so that in the end each has its share of all.
 * Water has no share, and so the land keeps its colour up to the coast. */
static void
add_wash(const Page *page, guint terrain, const MwPointF *sources, Field *so_far,
         const Field *grain)
{
    float values[MOST_TERRAINS] = {0};
    Interior canvas = soft_canvas(page);
    gboolean blend = canvas.scene->options.blend;
    int coats = !blend ? 1 : page->detail < 10 ? COATS / 2 : COATS;

    values[terrain] = 1;

    g_autofree Field *cover = mw_page_spread(page, values, blend);
    g_autofree Field *share = new_lattice(page);
    g_autofree Field *coat = new_lattice(page);

    for (gsize i = 0; i < field_size(share); i++) {
        float own = (float)mw_field_at(cover, sources[i]);

        so_far->values[i] += own;
        share->values[i] = own / (so_far->values[i] + 0.004F);
    }
    for (int i = 0; terrain > 1 && i < coats; i++) {
        /* Coats stray to either side by turns, so their edges do not run side by side. */
        for (gsize j = 0; j < field_size(share); j++) {
            float own = share->values[j];

            coat->values[j] = own + (i % 2 ? 1 : -1) * own * (1 - own) * grain->values[j];
        }
        mw_field_fill(&canvas, coat, 0.1 + 0.8 * (i + 0.5) / coats,
                      with_alpha(page->legend->terrains[terrain].wash, 255 / (coats - i)));
    }
}

/* Darkens the slopes of high ground that face away from the light, and brightens the others. */
static void
add_hillshade(const Page *page, const MwPointF *sources)
{
    const MwPointF step = {0.6, 0.6};
    Interior canvas = soft_canvas(page);
    g_autofree Field *dark = new_lattice(page);
    g_autofree Field *bright = new_lattice(page);

    for (gsize i = 0; i < field_size(dark); i++) {
        dark->values[i] = (float)(mw_field_at(page->height, point_add(sources[i], step, -1)) -
                                  mw_field_at(page->height, point_add(sources[i], step, 1)));
        bright->values[i] = -dark->values[i];
    }
    for (int i = 0; i < 4; i++) {
        mw_field_fill(&canvas, dark, 0.05 + 0.08 * i, page_color(page, COLOR_SHADE, 7));
        mw_field_fill(&canvas, bright, 0.05 + 0.08 * i, page_color(page, COLOR_LIGHT, 12));
    }
}

void
mw_washes_add(const Page *page)
{
    g_autofree Field *so_far = new_lattice(page);
    g_autofree MwPointF *sources = find_sources(so_far);
    g_autofree Field *grain = new_lattice(page);
    g_autoptr(GArray) path = mw_path_new();

    mw_field_add_noise(grain, 0.8, 0.6, 101);
    mw_path_box(path, mw_rectf(mw_rect_grow(page->canvas.area->pixels, 1)), 0);
    mw_brush_fill(&page->canvas, path, page->legend->terrains[1].wash);
    for (guint i = 1; i < page->legend->terrain_count; i++)
        if (page->terrains & 1U << i && page->legend->terrains[i].wash.a)
            add_wash(page, i, sources, so_far, grain);
    add_hillshade(page, sources);
}

void
mw_mottling_add(const Page *page)
{
    Interior canvas = soft_canvas(page);
    g_autofree Field *dark = new_lattice(page);
    g_autofree Field *bright = new_lattice(page);

    mw_field_add_noise(dark, 7, 0.5, 106);
    mw_field_add_noise(dark, 2.6, 0.35, 107);
    if (dark->density > 1)
        mw_field_add_noise(dark, 0.9, 0.3, 108);
    if (dark->density > 2)
        mw_field_add_noise(dark, 0.41, 0.24, 109);
    mw_field_add(bright, dark, -1);
    for (int i = 0; i < 3; i++) {
        mw_field_fill(&canvas, dark, 0.08 + 0.18 * i, page_color(page, COLOR_STAIN, 6));
        mw_field_fill(&canvas, bright, 0.08 + 0.18 * i, page_color(page, COLOR_LIGHT, 11));
    }
}
