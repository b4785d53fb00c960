#include "pen.h"

#include "print-path.h"
#include "surfaces.h"

#include <mapwright/picture.h>
#include <mapwright/shapes.h>

#define PRINTED_DPI 300
/* Viewers smooth each tile's edges on their own, which would show as hairlines. So a tile's shapes
 * are drawn a little too large for its square, and an opaque tile laps over its neighbours. */
#define BLEED 1.02
#define SHORE_BLEED 1.06
#define LAP 0.012
/* Viewers take text that is spaced or turned any further for single letters. */
#define MOST_SPACING 0.06
#define MOST_ANGLE 0.5
/* Cairo leaves out text that is any fainter. */
#define UNSEEN 0.005

struct PagePen {
    MwPen pen;
    Canvas *canvas;
    const Picture *picture;
    /* For each sprite that is not built in, its drawing once it has been used. */
    cairo_surface_t **sprites;
    GError *error;
};

/* Fills and strokes the path that has been traced. */
static void
paint_path(cairo_t *cairo, const MwPathItem *item)
{
    if (item->fill.a) {
        set_color(cairo, item->fill);
        cairo_fill_preserve(cairo);
    }
    if (item->stroke.a) {
        set_color(cairo, item->stroke);
        cairo_set_line_width(cairo, item->width);
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

static void
page_path(MwPen *pen, const MwPathItem *item)
{
    cairo_t *cairo = ((PagePen *)pen)->canvas->cairo;

    trace_for_print(cairo, item->path, ((PagePen *)pen)->canvas->grain);
    paint_path(cairo, item);
}

/* Leaves the letters' outlines as the path. */
static void
draw_halos(cairo_t *cairo, PangoLayout *layout, const MwText *texts, guint count)
{
    set_color(cairo, texts->font.halo);
    text_stroke_halos(layout, texts, count, cairo);
    set_color(cairo, texts->font.color);
}

/* Shows level text that can be selected, in the present colour. */
static void
show_text(cairo_t *cairo, PangoLayout *layout, const MwText *text)
{
    double start = text_shape(layout, text);

    cairo_save(cairo);
    cairo_translate(cairo, text->at.x, text->at.y);
    cairo_scale(cairo, text->size / SHAPED_SIZE, text->size / SHAPED_SIZE);
    cairo_move_to(cairo, start, 0);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_restore(cairo);
    cairo_new_path(cairo);
}

/* The letters are shapes. Unseen words lie on them, so that they can be found and copied. */
static void
page_curved_text(MwPen *pen, const MwText *whole, const MwText *letters, guint count)
{
    cairo_t *cairo = ((PagePen *)pen)->canvas->cairo;
    PangoLayout *layout = ((PagePen *)pen)->picture->layout;
    MwText words = *whole;

    if (whole->size <= 0)
        return;
    draw_halos(cairo, layout, letters, count);
    cairo_fill(cairo);
    words.font.spacing = 0;
    cairo_set_source_rgba(cairo, 0.5, 0.5, 0.5, UNSEEN);
    show_text(cairo, layout, &words);
}

static void
page_text(MwPen *pen, const MwText *text)
{
    cairo_t *cairo = ((PagePen *)pen)->canvas->cairo;
    PangoLayout *layout = ((PagePen *)pen)->picture->layout;

    if (text->size <= 0 || text->font.spacing > MOST_SPACING || fabs(text->angle) > MOST_ANGLE) {
        page_curved_text(pen, text, text, 1);
        return;
    }

    MwText level = *text;

    level.angle = 0;
    draw_halos(cairo, layout, &level, text->font.halo.a > 0);
    cairo_new_path(cairo);
    show_text(cairo, layout, &level);
}

/* Returns a new context on a new drawing of a tile's square, which a PDF holds once. */
static cairo_t *
begin_drawing(cairo_surface_t **drawing)
{
    *drawing = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA,
                                              &(cairo_rectangle_t){0, 0, MW_ART_SIDE, MW_ART_SIDE});

    cairo_t *cairo = cairo_create(*drawing);

    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    return cairo;
}

static void
draw_shape(const MwShape *shape, gpointer cairo)
{
    cairo_set_line_cap(cairo, shape->round_caps ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_dash(cairo, shape->dashes, shape->dash_count, 0);
    trace_path(cairo, shape->item.path);
    paint_path(cairo, &shape->item);
}

/* Returns a drawing that the canvas owns. */
static cairo_surface_t *
find_built_in(Canvas *canvas, const MwCatalogTile *tile)
{
    cairo_surface_t *drawing = g_hash_table_lookup(canvas->built_in, tile);

    if (drawing)
        return drawing;

    cairo_t *cairo = begin_drawing(&drawing);
    double bleed = mw_catalog_flag(tile, "shore") ? SHORE_BLEED : mw_art_ground(tile) ? 1 : BLEED;

    cairo_translate(cairo, MW_ART_SIDE * (1 - bleed) / 2, MW_ART_SIDE * (1 - bleed) / 2);
    cairo_scale(cairo, bleed, bleed);
    mw_shapes_play(tile, draw_shape, cairo);
    cairo_destroy(cairo);
    g_hash_table_insert(canvas->built_in, (gpointer)tile, drawing);
    return drawing;
}

/* A glyph is a picture of a tile, so it is no text to be selected. */
static cairo_surface_t *
draw_glyph(const Picture *picture, const MwSprite *sprite)
{
    cairo_surface_t *drawing;
    cairo_t *cairo = begin_drawing(&drawing);

    set_color(cairo, sprite->paper);
    cairo_paint(cairo);
    draw_halos(cairo, picture->layout, &sprite->glyph, 1);
    cairo_fill(cairo);
    cairo_destroy(cairo);
    return drawing;
}

/* Returns a surface that the pen or its canvas owns, or NULL once there is an error. */
static cairo_surface_t *
find_sprite(PagePen *pen, MwCell index)
{
    const MwSprite *sprite = &pen->picture->sprites[index];
    MwBlit whole;

    if (sprite->built_in)
        return find_built_in(pen->canvas, sprite->built_in);
    if (pen->sprites[index])
        return pen->sprites[index];
    if (!sprite->art.tileset)
        return pen->sprites[index] = draw_glyph(pen->picture, sprite);
    mw_tileset_locate(sprite->art.tileset, sprite->art.id, &whole);

    g_autoptr(MwImage) image = picture_scale_sprite(pen->picture, sprite, whole.from.width,
                                                    whole.from.height, &pen->error);

    return pen->sprites[index] = image ? surface_from_image(image) : NULL;
}

/* Slants or cuts the square of side 1 round the origin. */
static void
fit_square(cairo_t *cairo, MwFit fit)
{
    MwPointF corners[MW_FIT_CORNERS];
    int count = mw_fit_outline(fit, corners);

    if (fit.kind == MW_FIT_SLANT)
        cairo_transform(cairo, &(cairo_matrix_t){0.5, 0.5, -0.5, 0.5, 0, 0});
    for (int i = 0; i < count; i++)
        cairo_line_to(cairo, corners[i].x - 0.5, corners[i].y - 0.5);
    if (count)
        cairo_clip(cairo);
}

static void
paint_surface(const Canvas *canvas, cairo_surface_t *surface, const MwImageItem *item)
{
    cairo_t *cairo = canvas->cairo;
    gboolean is_bitmap = cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE;
    double width = is_bitmap ? cairo_image_surface_get_width(surface) : MW_ART_SIDE;
    double height = is_bitmap ? cairo_image_surface_get_height(surface) : MW_ART_SIDE;
    MwRectF box = item->box;

    if (box.width <= 0 || box.height <= 0)
        return;
    cairo_save(cairo);
    cairo_translate(cairo, box.x + box.width / 2, box.y + box.height / 2);
    cairo_rotate(cairo, item->angle * G_PI / 180);
    cairo_scale(cairo, box.width, box.height);
    fit_square(cairo, item->fit);
    cairo_scale(cairo, item->cell & MW_CELL_FLIP_X ? -1 : 1, item->cell & MW_CELL_FLIP_Y ? -1 : 1);
    if (item->cell & MW_CELL_FLIP_DIAGONAL)
        cairo_transform(cairo, &(cairo_matrix_t){0, 1, 1, 0, 0, 0});
    cairo_scale(cairo, 1 / width, 1 / height);
    cairo_set_source_surface(cairo, surface, -width / 2, -height / 2);
    /* Small tiles are pixel art, which blurring would spoil. */
    if (width < MW_ART_SIDE && canvas->preview < 0)
        cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(cairo, item->opacity);
    cairo_restore(cairo);
}

void
page_draw_built_in(Canvas *canvas, const MwCatalogTile *tile, MwRectF box)
{
    paint_surface(canvas, find_built_in(canvas, tile), &(MwImageItem){.box = box, .opacity = 1});
}

gboolean
page_draw_picture(Canvas *canvas, MwImage *picture, cairo_surface_t **surface, MwRectF box,
                  double opacity, GError **error)
{
    double across = box.width;
    double down = 0;

    cairo_user_to_device_distance(canvas->cairo, &across, &down);
    if (!*surface)
        *surface = canvas->preview < 0
                       ? surface_for_pdf(picture, across * PRINTED_DPI / INCH, error)
                       : surface_for_preview(picture, across, error);
    if (*surface)
        paint_surface(canvas, *surface, &(MwImageItem){.box = box, .opacity = opacity});
    return *surface != NULL;
}

static void
page_image(MwPen *base, const MwImageItem *item)
{
    PagePen *pen = (PagePen *)base;
    MwCell index = MW_CELL_INDEX(item->cell);
    const MwSprite *sprite = &pen->picture->sprites[index];
    MwImageItem placed = *item;

    if (pen->error)
        return;
    if (mw_sprite_is_picture(sprite)) {
        page_draw_picture(pen->canvas, mw_tileset_image(sprite->art.tileset, sprite->art.id),
                          &pen->sprites[index], item->box, item->opacity, &pen->error);
        return;
    }

    cairo_surface_t *surface = find_sprite(pen, index);

    if ((sprite->undercoat.a || sprite->paper.a) && item->opacity >= 1)
        placed.box =
            (MwRectF){item->box.x - item->box.width * LAP, item->box.y - item->box.height * LAP,
                      item->box.width * (1 + 2 * LAP), item->box.height * (1 + 2 * LAP)};
    if (surface)
        paint_surface(pen->canvas, surface, &placed);
}

PagePen *
page_pen_new(Canvas *canvas, const Picture *picture)
{
    PagePen pen = {{page_image, page_path, page_text, .curved_text = page_curved_text},
                   canvas,
                   picture,
                   g_new0(cairo_surface_t *, picture ? picture->sprite_count : 0)};

    return g_memdup2(&pen, sizeof pen);
}

void
page_pen_free(PagePen *pen)
{
    for (guint i = 0; pen->picture && i < pen->picture->sprite_count; i++)
        cairo_surface_destroy(pen->sprites[i]);
    g_free(pen->sprites);
    g_free(pen);
}

gboolean
page_pen_play(PagePen *pen, const MwDisplayList *list, GError **error)
{
    mw_display_list_play(list, &pen->pen);
    if (!pen->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&pen->error));
    return FALSE;
}
