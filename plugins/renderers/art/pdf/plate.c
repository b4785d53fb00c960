#include "plate.h"

#include "pen.h"

#include <mapwright/codec.h>
#include <mapwright/hex-art.h>
#include <mapwright/ink.h>
#include <mapwright/picture.h>

/* The scene's pixels to a point. Its finest lines and smallest type then still print. */
#define PIXELS_TO_A_POINT 2
/* Each hex holds a symbol and a number, which need finer lines. */
#define HEX_PIXELS_TO_A_POINT 3
/* Past these, the tiles are one bitmap: in vectors they would take minutes to write and to view. */
#define MOST_VECTOR_CELLS (1 << 17)
#define MOST_SPRITES 30000
#define BITMAP_PIXELS (1 << 23)
#define MOST_TILED_PIXELS (1 << 25)

struct Plate {
    Canvas *canvas;
    const MwMap *map;
    MapPicture *opened;
    PagePen *pen;
    double cell;
    gboolean is_mat;
    /* All of the tiles, for a map whose tiles are a bitmap; and what the pen has made of that. */
    MwImage *bitmap;
    MwRectF bitmap_box;
    cairo_surface_t *surface;
};

void
plate_free(Plate *plate)
{
    g_clear_pointer(&plate->pen, page_pen_free);
    g_clear_pointer(&plate->opened, map_picture_free);
    g_clear_pointer(&plate->bitmap, mw_image_unref);
    cairo_surface_destroy(plate->surface);
    g_free(plate);
}

/* Returns whether it has objects, offsets or the like, which a scene leaves out. */
static gboolean
needs_tiled_picture(const MwMap *map)
{
    for (guint i = 0; (!map->orientation || map_is_projected(map)) && mw_map_has_own_art(map) &&
                      i < map->layers->len;
         i++)
        if (map_picture_loses(map, map->layers->pdata[i]))
            return TRUE;
    return FALSE;
}

/* Has another renderer draw just the tiles. */
static gboolean
render_bitmap(Plate *plate, gboolean as_in_tiled, gboolean key, GError **error)
{
    static const char *const passed[] = {"style", "atlas", "blend", "night", "skin"};
    static const char *const left_out[] = {"regions", "points", "names", "grid"};
    MwJob *job = plate->canvas->job;
    MwRect all = map_picture_squares(plate->map);
    double most =
        sqrt((as_in_tiled ? MOST_TILED_PIXELS : BITMAP_PIXELS) / ((double)all.width * all.height));
    /* A whole multiple of the tiles' size keeps pixel art sharp. */
    double sharp = plate->map->tile_width * ceil(3 * plate->cell / plate->map->tile_width);
    double scale = MIN(MIN(sharp, most), (double)G_MAXINT16 / MAX(all.width, all.height));
    g_autoptr(JsonObject) options = json_object_new();

    json_object_set_double_member(options, "scale", scale >= 1 ? MIN(floor(scale), 1024) : scale);
    json_object_set_int_member(options, "padding", 0);
    if (as_in_tiled) {
        json_object_set_boolean_member(options, "crop", TRUE);
        json_object_set_boolean_member(options, "shapes", key);
    } else {
        for (guint i = 0; i < G_N_ELEMENTS(passed); i++)
            mw_json_copy_member(options, mw_job_options(job), passed[i]);
        for (guint i = 0; i < G_N_ELEMENTS(left_out); i++)
            json_object_set_boolean_member(options, left_out[i], FALSE);
        json_object_set_boolean_member(options, "key", key);
    }

    g_autoptr(GBytes) png =
        mw_job_render(job, as_in_tiled ? "tile-png" : "art-png", plate->map, options, error);

    plate->bitmap = png ? mw_image_new_from_bytes(png, error) : NULL;
    plate->bitmap_box = as_in_tiled ? map_picture_box(plate->map, map_picture_extent(plate->map))
                                    : map_picture_frame(plate->map);
    plate->opened->layers &= ~MW_DRAW_BIT(MW_DRAW_TILES);
    return plate->bitmap != NULL;
}

/* Returns whether the map is too large to be drawn in vectors. */
static gboolean
is_too_large(const Plate *plate)
{
    MwRect all = map_picture_extent(plate->map);
    gboolean is_drawn_whole = mw_job_bool(plate->canvas->job, "atlas") &&
                              map_is_overland(plate->map) && !plate->map->tilesets->len &&
                              !map_is_projected(plate->map);
    gsize tiles = 0;

    for (guint i = 0; i < plate->map->layers->len; i++)
        tiles += mw_grid_count(((const MwLayer *)plate->map->layers->pdata[i])->cells);
    return tiles && ((gint64)all.width * all.height > MOST_VECTOR_CELLS ||
                     (tiles > MOST_SPRITES && !mw_scene_is_hex_map(plate->opened->scene) &&
                      !is_drawn_whole && !plate->canvas->ink));
}

static gboolean
wants_grid(const Canvas *canvas, const PlateSubject *subject, const MwScene *scene)
{
    gboolean is_floor_plan = mw_scene_has_floors(scene) && !mw_map_shows_picture(subject->map);

    return mw_json_peek_bool(mw_job_options(canvas->job), "grid", subject->is_mat || is_floor_plan);
}

Plate *
plate_new(Canvas *canvas, const PlateSubject *subject, double cell, GError **error)
{
    g_autoptr(Plate) plate = g_new0(Plate, 1);
    double scale = ceil(cell * (subject->has_margin ? HEX_PIXELS_TO_A_POINT : PIXELS_TO_A_POINT));
    /* Hatching reaches beyond the map. */
    int margin = (int)scale * MW_INK_MARGIN;
    MapPictureSettings settings = {
        scale, {margin, margin}, subject->key, subject->rooms, subject->has_margin};

    *plate =
        (Plate){canvas, subject->map, map_picture_open(canvas->job, subject->map, &settings, error),
                .cell = cell, .is_mat = subject->is_mat};
    if (!plate->opened)
        return NULL;

    MapPicture *opened = plate->opened;
    gboolean as_in_tiled = needs_tiled_picture(subject->map) && !opened->picture.is_grey;

    plate->pen = page_pen_new(canvas, &opened->picture);
    opened->layers &= ~MW_DRAW_BIT(MW_DRAW_COORDINATES);
    if (subject->has_numbers)
        opened->layers |= MW_DRAW_BIT(MW_DRAW_COORDINATES);
    if (subject->without_names)
        opened->layers &= ~MW_DRAW_BIT(MW_DRAW_NAMES);
    if (wants_grid(canvas, subject, opened->scene))
        opened->layers |= MW_DRAW_BIT(MW_DRAW_GRID);
    if (!as_in_tiled)
        map_picture_warn_of_losses(canvas->job, subject->map);
    if (as_in_tiled || (!subject->is_mat && !subject->is_part && is_too_large(plate)))
        return render_bitmap(plate, as_in_tiled, subject->key, error) ? g_steal_pointer(&plate)
                                                                      : NULL;
    return canvas->ink || picture_find_undercoats(&opened->picture, error) ? g_steal_pointer(&plate)
                                                                           : NULL;
}

static MwRectF
pixels_of(const Plate *plate, MwRectF cells)
{
    MwRect all = map_picture_squares(plate->map);
    double scale = plate->opened->picture.scale;

    return (MwRectF){(cells.x - all.x + MW_INK_MARGIN) * scale,
                     (cells.y - all.y + MW_INK_MARGIN) * scale, cells.width * scale,
                     cells.height * scale};
}

gboolean
plate_draw(Plate *plate, MwRectF cells, MwPointF at, GError **error)
{
    Canvas *canvas = plate->canvas;
    const Picture *picture = &plate->opened->picture;
    MwRectF box = pixels_of(plate, cells);
    MwRectF all = pixels_of(plate, map_picture_frame(plate->map));
    MwRect area = {(int)floor(box.x), (int)floor(box.y), (int)ceil(box.width) + 1,
                   (int)ceil(box.height) + 1};
    g_autoptr(MwDisplayList) list = picture->list(area, !plate->bitmap, picture->user);

    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, at.x, at.y);
    cairo_scale(canvas->cairo, plate->cell / picture->scale, plate->cell / picture->scale);
    cairo_translate(canvas->cairo, -box.x, -box.y);
    cairo_rectangle(canvas->cairo, box.x, box.y, box.width, box.height);
    cairo_clip(canvas->cairo);
    if (!canvas->ink && !plate->bitmap && !mw_map_has_effects(plate->map) &&
        (!map_is_projected(plate->map) || plate->map->stage))
        canvas_fill(canvas, all, picture->backdrop);

    gboolean done =
        (!plate->bitmap || page_draw_picture(canvas, plate->bitmap, &plate->surface,
                                             pixels_of(plate, plate->bitmap_box), 1, error)) &&
        page_pen_play(plate->pen, list, error);

    /* A second coat, since a picture's grid is lost among painted planks. */
    if (done && plate->is_mat && !canvas->ink) {
        g_autoptr(MwDisplayList) grid = mw_scene_list(
            plate->opened->scene, area, plate->opened->layers & MW_DRAW_BIT(MW_DRAW_GRID));

        done = page_pen_play(plate->pen, grid, error);
    }
    cairo_restore(canvas->cairo);
    return done;
}
