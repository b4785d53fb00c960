/* The picture of an image layer, laid on a map's cells, and drawn at any size without being held
 * whole. docs/pictures.md explains it. */
#pragma once

#include <mapwright/draw.h>

G_BEGIN_DECLS

typedef struct {
    /* Borrowed, and NULL where only its place matters. Its bytes may be all that it has. */
    MwImage *image;
    /* In its own pixels; 0 while that is not known. */
    int width, height;
    /* Where its corner lies, in cells; and its pixels to a cell. */
    MwPointF corner, cell;
    double opacity;
    gboolean repeats_across, repeats_down, has_key;
    /* The colour that counts as transparent. */
    MwColor key;
} MwPicture;

/* Returns whether the layer is a shown one with an image. */
gboolean mw_layer_is_picture(const MwLayer *layer);

/* Returns whether any of its layers is. */
gboolean mw_map_shows_picture(const MwMap *map);

/* Returns the picture of an image layer, with the offsets and opacity of its groups. */
MwPicture mw_layer_picture(const MwMap *map, const MwLayer *layer);

/* Sets the offset and the image scale that put a layer's image where `picture` lies. */
void mw_layer_place_picture(const MwMap *map, MwLayer *layer, const MwPicture *picture);

/* Returns what one copy of the picture covers, in cells. */
MwRectF mw_picture_box(const MwPicture *picture);

/* Returns the cells of `within` that the picture lies on. */
MwRect mw_picture_cells(const MwPicture *picture, MwRect within);

/* The first returns a new object with its size and place. The second reads one, which may be NULL.
 */
JsonObject *mw_picture_write(const MwPicture *picture);
gboolean mw_picture_read(MwPicture *picture, JsonObject *object);

/* Scaling. */

/* Returns `count` pixels of row `y` from column `x`, which last until the next call; or NULL. */
typedef const MwColor *(*MwRowSource)(gpointer source, int y, int x, int count, GError **error);

/* Draws a picture row by row. Each pixel is the mean of those that it covers. */
typedef struct MwScaler MwScaler;

/* Returns the largest power of two by which the picture may be shrunk before it is drawn at `scale`
 * pixels to a cell. */
int mw_picture_shrink(const MwPicture *picture, double scale);

/* Returns a new scaler that draws some `cells` on `width` by `height` pixels. `read` gives the
 * picture's rows, after `shrink`. The picture's opacity and key are not its concern. */
MwScaler *mw_scaler_new(const MwPicture *picture, MwRectF cells, int width, int height, int shrink,
                        MwRowSource read, gpointer source);
void mw_scaler_free(MwScaler *scaler);

/* Stores row `y`, which is transparent where the picture is not. */
gboolean mw_scaler_row(MwScaler *scaler, int y, MwColor *row, GError **error);

/* A stretch of the picture's own pixels, up to but without `to`. It runs on through repeats. */
typedef struct {
    double from, to;
} MwReach;

/* Return all that a column or a row is made from. */
MwReach mw_scaler_reach_across(const MwScaler *scaler, int x);
MwReach mw_scaler_reach_down(const MwScaler *scaler, int y);

/* The rows of a picture's image, with its key made transparent. A file is decoded as they are read,
 * so going back begins it again. */
typedef struct MwPictureRows MwPictureRows;

/* `shrink` must be 1 if the image has pixels, or the picture a key. */
MwPictureRows *mw_picture_rows_new(const MwPicture *picture, int shrink);
void mw_picture_rows_free(MwPictureRows *rows);

/* An MwRowSource, whose data is the rows. */
const MwColor *mw_picture_rows_read(gpointer data, int y, int x, int count, GError **error);

/* Like mw_scaler_new(), for a scaler that reads the picture's image, fastest from the top down. */
MwScaler *mw_picture_scaler_new(const MwPicture *picture, MwRectF cells, int width, int height);

/* Returns a new image of all of another, which has a size, at this one; or NULL. */
MwImage *mw_picture_scaled(MwImage *image, int width, int height, GError **error);

/* Returns whether every pixel of a decoded image is. */
gboolean mw_image_is_opaque(const MwImage *image);

/* In jobs and display lists. */

/* Reads the picture's file, unless that has been done, and gives it and its image their size. */
gboolean mw_job_measure_picture(MwJob *job, MwPicture *picture, GError **error);

/* Makes a picture that repeats or has a key a plain one of some cells. Returns a new reference to
 * the image that it then has, or NULL. */
MwImage *mw_job_flatten_picture(MwJob *job, MwPicture *picture, MwRect cells, GError **error);

/* A map whose pictures a scene can draw: the cells of each hold a tile named MW_PICTURE_TILE. */
typedef struct MwLaidMap MwLaidMap;

/* Returns a new one, which borrows from `map`; or NULL. */
MwLaidMap *mw_job_lay_pictures(MwJob *job, const MwMap *map, GError **error);
void mw_laid_map_free(MwLaidMap *laid);

/* Returns the map, which it owns. */
const MwMap *mw_laid_map_get(const MwLaidMap *laid);

/* Returns whether a sprite is the whole image of such a layer, `art.tileset->image`. That has a
 * size, but may be far too large to decode. */
gboolean mw_sprite_is_picture(const MwSprite *sprite);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwScaler, mw_scaler_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwPictureRows, mw_picture_rows_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwLaidMap, mw_laid_map_free)

G_END_DECLS
