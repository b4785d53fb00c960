/* The picture: the map's own file if that will do, and else what a renderer draws. */
#include "tabletop.h"

#include <mapwright/art.h>
#include <mapwright/codec.h>
#include <mapwright/draw.h>
#include <mapwright/tabletop.h>
#include <mapwright/walking.h>

#include <math.h>

#define USUAL_SCALE 64
/* What the graphics cards of nearly all players can show as one texture, and those of most. */
#define USUAL_SIDE 8192
#define LARGEST_TEXTURE 16384
/* In cells: lengths that differ by less are the same. */
#define EXACT 1e-3
#define JPEG_QUALITY 90

static gboolean
shows_tile_without_art(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        while (layer->visible && mw_grid_next(&it))
            if (!mw_map_tile(map, it.cell)->tileset)
                return TRUE;
    }
    return FALSE;
}

/* Its walls, water and roofs are drawn better from their neighbours than from the sheet. */
static gboolean
has_only_built_in_art(MwJob *job, const MwMap *map)
{
    for (guint i = 0; i < map->tilesets->len; i++)
        if (!mw_job_is_built_in_sheet(job, map->tilesets->pdata[i], 1) &&
            !mw_job_is_built_in_sheet(job, map->tilesets->pdata[i], 2))
            return FALSE;
    return TRUE;
}

static gboolean
wants_ink(MwJob *job)
{
    return g_str_equal(mw_job_string(job, "style"), "ink");
}

/* Returns the one layer that shows anything, if that is an image as its file has it; or NULL. */
static const MwLayer *
find_lone_picture(const MwMap *map, gboolean with_tiles)
{
    const MwLayer *found = NULL;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (!mw_layer_is_shown(layer))
            continue;
        if (layer->image ? found != NULL
                         : !with_tiles && (mw_grid_count(layer->cells) || layer->objects->len))
            return NULL;
        found = layer->image ? layer : found;
    }
    if (!found || found->parent || found->opacity != 1)
        return NULL;

    JsonObject *settings = mw_json_peek_object(found->carried, "tiled");
    MwColor tint = found->tint;

    return (tint.r & tint.g & tint.b & tint.a) != 255 ||
                   mw_json_member(settings, "transparentcolor") ||
                   mw_json_peek_bool(settings, "repeatx", FALSE) ||
                   mw_json_peek_bool(settings, "repeaty", FALSE)
               ? NULL
               : found;
}

/* Returns whether it is a picture with nothing over it but built-in tiles on their cells. */
static gboolean
is_picture_map(const MwMap *map)
{
    const MwLayer *picture = find_lone_picture(map, TRUE);

    for (guint i = 0; i < map->layers->len; i++)
        if (map->layers->pdata[i] != picture && mw_layer_has_effects(map->layers->pdata[i]))
            return FALSE;
    return picture && !map->tilesets->len && map->width && map->tile_width == map->tile_height;
}

const char *
vtt_choose_renderer(MwJob *job, const MwMap *map)
{
    if (mw_job_string(job, "renderer"))
        return mw_job_string(job, "renderer");
    if (mw_job_string(job, "skin") || is_picture_map(map))
        return "art-png";
    if ((mw_map_has_effects(map) && mw_map_has_own_art(map)) || map->tile_width != map->tile_height)
        return "tile-png";
    return wants_ink(job) || shows_tile_without_art(map) || has_only_built_in_art(job, map)
               ? "art-png"
               : "tile-png";
}

/* Returns whether a stretch of cells is all of `count`, but for less than `spare` at either end. */
static gboolean
covers(double from, double length, int count, double spare)
{
    return fabs(from) < spare && fabs(from + length - count) < spare;
}

/* Returns a new reference to the bytes of an image's file, or NULL. */
static GBytes *
read_picture(MwJob *job, const MwImage *image)
{
    if (image->bytes)
        return g_bytes_ref(image->bytes);
    return image->path ? mw_job_read(job, image->path, NULL) : NULL;
}

/* Takes the file of a picture map, if the format can lay it on the grid as it is. */
static gboolean
take_own_picture(MwJob *job, const MwMap *map, MwRect extent, const VttFormat *format,
                 VttPicture *picture)
{
    /* The disguise may have taken a trap off the picture. */
    const MwMap *truth = mw_job_undisguised_map(job);
    const MwLayer *layer = find_lone_picture(map, FALSE) ? find_lone_picture(truth, TRUE) : NULL;

    if (!layer || mw_job_string(job, "renderer"))
        return FALSE;

    g_autoptr(GBytes) bytes = read_picture(job, layer->image);
    /* A Universal VTT file that was cropped, or whose picture had another size, goes back so. */
    JsonObject *rest = mw_json_peek_object(truth->carried, UVTT_FAMILY);
    int stated =
        format->crops ? (int)CLAMP(mw_json_peek_int(rest, "pixels_per_grid", 0), 0, 4096) : 0;
    MwImageInfo info;

    /* Not every tabletop turns a picture as its EXIF says, or knows CMYK. */
    if (!bytes || !mw_image_probe(bytes, &info, NULL) || info.orientation != 1 ||
        info.color_channels == 4)
        return FALSE;

    VttPicture own = {.scale = stated ? stated : MAX(truth->tile_width, VTT_SMALLEST_SCALE),
                      .origin = {layer->offset_x / truth->tile_width - extent.x,
                                 layer->offset_y / truth->tile_height - extent.y},
                      .size = {info.width * layer->image_scale_x / truth->tile_width,
                               info.height * layer->image_scale_y / truth->tile_height},
                      .is_lit = mw_json_peek_bool(mw_json_peek_object(rest, "environment"),
                                                  "baked_lighting", FALSE)};
    double spare = stated ? 1 : EXACT;

    if (mw_job_int(job, "scale") && mw_job_int(job, "scale") != own.scale)
        return FALSE;
    if (own.scale < VTT_SMALLEST_SCALE || !covers(own.origin.x, own.size.x, extent.width, spare) ||
        !covers(own.origin.y, own.size.y, extent.height, spare))
        return FALSE;
    if (!stated && !format->stretches &&
        (info.width != (gint64)extent.width * own.scale ||
         info.height != (gint64)extent.height * own.scale))
        return FALSE;
    if (!stated) {
        own.origin = (MwVertex){0};
        own.size = (MwVertex){extent.width, extent.height};
    }
    own.bytes = g_steal_pointer(&bytes);
    *picture = own;
    return TRUE;
}

static int
choose_scale(MwJob *job, const MwMap *map, MwRect extent)
{
    int asked = mw_job_int(job, "scale");
    int side = MAX(extent.width, extent.height);

    if (asked && asked < VTT_SMALLEST_SCALE)
        mw_job_warn(job, "the scale was raised from %d to %d pixels, the least that Foundry takes",
                    asked, VTT_SMALLEST_SCALE);
    if (asked)
        return MAX(asked, VTT_SMALLEST_SCALE);
    /* A picture keeps its detail. */
    if (find_lone_picture(map, TRUE))
        return MAX(VTT_SMALLEST_SCALE, MIN(map->tile_width, LARGEST_TEXTURE / side));
    return CLAMP(USUAL_SIDE / side, VTT_SMALLEST_SCALE, USUAL_SCALE);
}

/* Returns the new bytes of the picture, stretched so that its cells are square; or NULL. */
static GBytes *
stretch(GBytes *bytes, gint64 width, gint64 height, GError **error)
{
    g_autoptr(MwImage) drawn = mw_image_new_from_bytes(bytes, error);
    g_autoptr(MwImage) square = drawn ? mw_image_new(width, height, error) : NULL;
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!square)
        return NULL;
    mw_image_blit(square, &(MwBlit){drawn,
                                    {0, 0, drawn->width, drawn->height},
                                    {0, 0, square->width, square->height},
                                    .replace = TRUE});
    return mw_image_write_png(square, sink, error) ? mw_sink_steal(sink) : NULL;
}

static gboolean
write_jpeg_row(int y G_GNUC_UNUSED, const MwColor *row, gpointer writer, GError **error)
{
    return mw_jpeg_writer_rows(writer, row, 1, error);
}

/* Returns the new bytes of the picture as a JPEG, or NULL. */
static GBytes *
to_jpeg(GBytes *bytes, MwRect pixels, GError **error)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    g_autoptr(MwJpegWriter) writer =
        mw_jpeg_writer_new(sink, pixels.width, pixels.height, JPEG_QUALITY, MW_BACKDROP, error);

    return writer && mw_image_decode_rows(bytes, pixels, 1, write_jpeg_row, writer, error)
               ? mw_sink_steal(sink)
               : NULL;
}

/* As a PNG, such a picture would be ten times as much for each player to fetch. */
static gboolean
is_photographic(MwJob *job)
{
    const MwLayer *layer = find_lone_picture(mw_job_undisguised_map(job), TRUE);
    g_autoptr(GBytes) bytes = layer ? read_picture(job, layer->image) : NULL;
    MwImageInfo info;

    return bytes && mw_image_probe(bytes, &info, NULL) && info.format != MW_IMAGE_PNG &&
           !info.has_alpha;
}

/* Free walls and doors are drawn only with the key, which finds nothing else to mark on a disguised
 * map but the locks that players have tried. A picture has its own walls. */
static gboolean
needs_key(const MwMap *map)
{
    gboolean has_lines = FALSE;

    for (guint i = 0; i < map->features->len; i++) {
        if (mw_feature_is_locked(map->features->pdata[i]))
            return FALSE;
        has_lines |= mw_feature_is_line(map->features->pdata[i]);
    }
    return has_lines && !mw_map_has_effects(map);
}

/* Returns a new object with the renderer's options. */
static JsonObject *
options_for(MwJob *job, const MwMap *map, const char *renderer, const VttFormat *format, int scale)
{
    static const char *const marks[] = {"grid", "coordinates", "names", "regions", "points"};
    JsonObject *options = json_object_new();

    json_object_set_int_member(options, "scale", scale);
    json_object_set_int_member(options, "padding", 0);
    if (g_str_equal(renderer, "tile-png")) {
        json_object_set_boolean_member(options, "shapes", FALSE);
        json_object_set_boolean_member(options, "crop", TRUE);
    } else if (g_str_equal(renderer, "art-png")) {
        for (guint i = 0; i < G_N_ELEMENTS(marks); i++)
            json_object_set_boolean_member(options, marks[i], FALSE);
        json_object_set_boolean_member(options, "key", needs_key(map));
        json_object_set_boolean_member(options, "night", !format->has_darkness);
        mw_json_copy_member(options, mw_job_options(job), "skin");
        mw_json_copy_member(options, mw_job_options(job), "style");
    } else {
        json_object_set_boolean_member(options, "whole", TRUE);
    }
    return options;
}

static gboolean
render(MwJob *job, const MwMap *map, MwRect extent, const VttFormat *format, VttPicture *picture,
       GError **error)
{
    const char *renderer = vtt_choose_renderer(job, map);
    gboolean is_art = g_str_equal(renderer, "art-png");
    int scale = choose_scale(job, map, extent);
    gint64 width = (gint64)extent.width * scale;
    gint64 height = (gint64)extent.height * scale;

    if (!mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error))
        return mw_fail_in(error, "%dx%d cells at %d pixels%s: ", extent.width, extent.height, scale,
                          scale == VTT_SMALLEST_SCALE ? ", the least that Foundry takes" : "");
    if (wants_ink(job) && !is_art)
        mw_job_warn(job, "the picture is not in ink, since %s draws it", renderer);

    g_autoptr(JsonObject) options = options_for(job, map, renderer, format, scale);
    g_autoptr(GBytes) bytes = mw_job_render(job, renderer, map, options, error);

    *picture =
        (VttPicture){.scale = scale,
                     .size = {extent.width, extent.height},
                     .is_ink = is_art && wants_ink(job),
                     .is_lit = is_art && !format->has_darkness && !wants_ink(job) &&
                               map->setting == MW_SETTING_OPEN_AIR && map->has_lit && !map->lit};
    if (bytes && g_str_equal(renderer, "tile-png") && map->tile_width != map->tile_height)
        picture->bytes = stretch(bytes, width, height, error);
    else if (bytes && is_photographic(job) && MAX(width, height) <= LARGEST_TEXTURE &&
             width * height <= MW_IMAGE_MAX_PIXELS)
        picture->bytes = to_jpeg(bytes, (MwRect){0, 0, (int)width, (int)height}, error);
    else
        picture->bytes = g_steal_pointer(&bytes);
    return picture->bytes != NULL;
}

gboolean
vtt_draw(MwJob *job, const MwMap *map, MwRect extent, const VttFormat *format, VttPicture *picture,
         GError **error)
{
    if (!take_own_picture(job, map, extent, format, picture) &&
        !render(job, map, extent, format, picture, error))
        return FALSE;

    double side = MAX(picture->size.x, picture->size.y) * picture->scale;

    if (side > LARGEST_TEXTURE)
        mw_job_warn(
            job, "the picture is %.0f pixels across, and few graphics cards show more than %d; %s",
            side, LARGEST_TEXTURE,
            picture->scale > VTT_SMALLEST_SCALE ? "choose a smaller --scale"
                                                : "export a smaller map");
    return TRUE;
}
