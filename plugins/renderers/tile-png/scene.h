/* A map laid out in pixels as Tiled lays it out, ready to be drawn a band at a time. */
#pragma once

#include <cairo.h>
#include <mapwright/projected.h>
#include <math.h>

/* The art of a palette entry. */
typedef struct {
    /* Its source is NULL if there is nothing to draw. */
    MwBlit blit;
    const MwTileset *tileset;
    /* The tile's own size, and its size in a cell. */
    MwPoint size, cell_size;
    gboolean keeps_aspect;
    /* On a projected map: the box round those of its pixels that are not clear, from its corner. */
    MwRect inked;
    /* The built-in art at the size of a cell, for a tile with none of its own; or NULL. */
    MwImage *built_in;
    /* Where that lies on a projected map, from the bottom left corner of its cell's box. */
    MwRectF fitted;
} Sprite;

/* A tile that is drawn over a square of cells. */
typedef struct {
    MwBlit blit;
    MwRect area;
    /* The built-in art at that size, or NULL. */
    MwImage *built_in;
} Span;

/* A visible layer, with what its groups add to it. */
typedef struct {
    const MwLayer *layer;
    double offset_x, offset_y;
    double opacity;
    /* With the opacity in it. */
    MwColor tint;
    cairo_operator_t blend;
    MwRect bounds;
    /* How far Tiled moves the cells of an isometric map whose x + y is even, and odd. */
    MwPointF nudges[2];
    /* Of Figure, in the order in which they are drawn; NULL for a layer without objects. */
    GArray *figures;
    /* Of Span, and the cells whose own tiles those replace; NULL for a layer without any. */
    GArray *spans;
    MwGrid *spanned;
    /* The pixels of an image layer, perhaps shrunk, and its size in the map's pixels; or NULL. */
    MwImage *image;
    double image_width, image_height;
} Plane;

/* A visible object, and the pixels of the picture that it may touch. */
typedef struct {
    const MwObject *object;
    MwRect area;
} Figure;

typedef struct {
    const MwMap *map;
    MwProjection projection;
    double zoom;
    /* The picture's corner, in the map's own pixels, and its size in the picture's. */
    double left, top;
    gint64 width, height;
    /* For each palette entry. */
    Sprite *sprites;
    /* Of Plane, bottom first. */
    GArray *planes;
    /* How many of the map's pixels a tile can reach beyond its cell. */
    double reach;
} Scene;

/* One layer on its way into the rows of the picture from `top` down. */
typedef struct {
    const Scene *scene;
    const Plane *plane;
    MwImage *band;
    int top;
} Pen;

/* In the map's own pixels, before the layer's offset. */
typedef struct {
    double x, y, width, height;
} Box;

static inline JsonObject *
tiled_part(JsonObject *carried)
{
    return mw_json_peek_object(carried, "tiled");
}

static inline double
or_else(double value, double fallback)
{
    return isnan(value) || value == 0 ? fallback : value;
}

/* Tiled measures an infinite map, and any layer, in chunks of this many cells a side. */
#define CHUNK 16

static inline MwRect
whole_chunks(MwRect cells)
{
    MwPoint from = {cells.x & -CHUNK, cells.y & -CHUNK};

    return (MwRect){from.x, from.y, ((cells.x + cells.width + CHUNK - 1) & -CHUNK) - from.x,
                    ((cells.y + cells.height + CHUNK - 1) & -CHUNK) - from.y};
}

/* scene.c */

/* Returns a new scene with its images decoded, or NULL. */
Scene *scene_new(MwJob *job, const MwMap *map, GError **error);
void scene_free(Scene *scene);

/* draw.c: draws the rows of the picture from `top` down over `band`. */

void scene_draw(const Scene *scene, MwImage *band, int top);

/* projected.c */

/* Returns where the 0,0 of mw_projection_origin() lies among the map's own pixels. */
MwPointF scene_plane_origin(const Scene *scene);

/* Returns what takes lengths along an isometric map's axes to its pixels, and leaves any other's.
 */
cairo_matrix_t scene_slant(const Scene *scene);

/* Returns the box round some cells, on a map of any projection. */
Box scene_cells_box(const Scene *scene, MwRect cells);

void plane_find_nudges(const Scene *scene, Plane *plane);
void projected_cells_draw(const Pen *pen);

/* blend.c */

/* Returns the blend mode of a layer, or else of the nearest group around it that has one. */
cairo_operator_t blend_find(MwJob *job, const MwLayer *layer);

/* Blends an image of the band's size onto it. */
void blend_onto(MwImage *band, const MwImage *layer, cairo_operator_t blend);

MwColor color_from_cairo(guint32 word);

/* paint.c */

/* Returns what takes a layer's own pixels to the picture's. */
cairo_matrix_t plane_matrix(const Scene *scene, const Plane *plane);

/* Returns the pixels of the picture that a box may touch. */
MwRect box_area(const Scene *scene, const cairo_matrix_t *matrix, Box box);

/* Returns where the picture of a tile goes that is to fill `box`. */
Box sprite_place(const Sprite *sprite, MwCell cell, Box box);

void paint(const Pen *pen, MwBlit blit, Box box);

/* Paints `area` of the picture with a box that `matrix` may turn, and that may repeat. */
void paint_pattern(const Pen *pen, MwBlit blit, Box box, cairo_matrix_t matrix, MwRect area,
                   gboolean repeat_x, gboolean repeat_y);

/* Returns the part of `area` that is in the pen's band. */
MwRect pen_clip(const Pen *pen, MwRect area);

/* objects.c */

/* Returns a new array of Figure. */
GArray *objects_lay_out(MwJob *job, const Scene *scene, const Plane *plane);
void objects_draw(const Pen *pen);

/* shapes.c: objects without a tile. `matrix` takes an object's own pixels to the picture's. */

/* Returns a box around all that is drawn of a shape, in the picture's pixels. */
Box shape_measure(const Scene *scene, const Plane *plane, const MwObject *object,
                  const cairo_matrix_t *matrix);
void shape_draw(const Pen *pen, const MwObject *object, const cairo_matrix_t *matrix, MwRect area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
