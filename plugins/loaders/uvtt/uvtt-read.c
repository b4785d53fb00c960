/* Reads Universal VTT as a picture map. */
#include "uvtt-read.h"

#include "formats.h"

#include <mapwright/codec.h>

#include <math.h>

/* Of 255: an ambient light that is dimmer leaves the map dark. */
#define DIMMEST_DAY 128
#define LONGEST_SIDE 4096

typedef struct {
    MwVertex origin;
    /* In cells; and pixels to one. Each is 0 if the file leaves it out. */
    MwVertex size;
    double scale;
} Resolution;

gboolean
uvtt_recognise(GBytes *bytes)
{
    return mw_json_has_key(bytes,
                           (const char *const[]){"resolution", "line_of_sight", "portals", NULL});
}

/* A colour that is wholly transparent says nothing. */
gboolean
uvtt_is_dark(const char *ambient)
{
    MwColor color;

    return mw_color_parse(ambient, &color) && color.a &&
           299 * color.r + 587 * color.g + 114 * color.b < 1000 * DIMMEST_DAY;
}

static gboolean
read_resolution(JsonObject *file, Resolution *resolution, GError **error)
{
    JsonObject *stated = mw_json_peek_object(file, "resolution");
    JsonNode *origin = mw_json_member(stated, "map_origin");
    JsonNode *size = mw_json_member(stated, "map_size");
    JsonNode *scale = mw_json_member(stated, "pixels_per_grid");

    if (!size && !scale)
        return mw_json_mismatch(error, "resolution", mw_json_member(file, "resolution"),
                                "an object with map_size and pixels_per_grid");
    if ((origin && !uvtt_read_vertex(origin, "map_origin", &resolution->origin, error)) ||
        (size && !uvtt_read_vertex(size, "map_size", &resolution->size, error)))
        return FALSE;
    if (size && (MIN(resolution->size.x, resolution->size.y) <= 0 ||
                 MAX(resolution->size.x, resolution->size.y) > LONGEST_SIDE))
        return mw_json_mismatch(error, "map_size", size,
                                "from 1 to " G_STRINGIFY(LONGEST_SIDE) " squares each way");
    if (scale && (!mw_json_to_number(scale, &resolution->scale) || resolution->scale < 1 ||
                  resolution->scale > MW_IMAGE_MAX_SIDE))
        return mw_json_mismatch(error, "pixels_per_grid", scale, "a number of pixels");
    return TRUE;
}

/* As in Foundry, the picture is stretched over `map_size`, whatever its own size. Whole coordinates
 * stay the grid's lines, so after a crop the first cells may be partly covered. */
static gboolean
read_picture(MwMap *map, GBytes *picture, Resolution resolution, JsonObject *rest, MwVertex *shift,
             GError **error)
{
    MwImageInfo info;

    if (!mw_image_probe(picture, &info, error))
        return FALSE;

    MwVertex origin = resolution.origin;
    MwPictureGrid grid = {resolution.size.x ? info.width / resolution.size.x : resolution.scale,
                          resolution.size.y ? info.height / resolution.size.y : resolution.scale};

    grid.offset_x = (ceil(origin.x) - origin.x) * grid.cell_width;
    grid.offset_y = (ceil(origin.y) - origin.y) * grid.cell_height;

    const MwLayer *layer = mw_map_set_picture(map, picture, NULL, &grid, error);

    if (!layer)
        return FALSE;
    *shift = (MwVertex){round(layer->offset_x / map->tile_width - origin.x),
                        round(layer->offset_y / map->tile_height - origin.y)};
    /* Otherwise the writer could not give the picture back as it is. */
    if (layer->offset_x != 0 || layer->offset_y != 0 ||
        info.width != map->width * map->tile_width ||
        info.height != map->height * map->tile_width ||
        (resolution.scale && resolution.scale != map->tile_width))
        json_object_set_int_member(rest, "pixels_per_grid",
                                   resolution.scale ? lround(resolution.scale) : map->tile_width);
    return TRUE;
}

static gboolean
read_bare_grid(MwJob *job, MwMap *map, Resolution resolution, MwVertex *shift, GError **error)
{
    if (!resolution.size.x)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "it has neither an image nor a map_size");
    mw_job_warn(job, "the file has no image, so the map has only its walls, doors and lights");
    *shift = (MwVertex){-floor(resolution.origin.x), -floor(resolution.origin.y)};
    map->width = MAX(1, (int)ceil(resolution.origin.x + shift->x + resolution.size.x));
    map->height = MAX(1, (int)ceil(resolution.origin.y + shift->y + resolution.size.y));
    mw_set_string(&map->scale, "5 ft");
    return TRUE;
}

/* The environment is kept if it says more than the writer would. */
static void
read_environment(JsonObject *file, MwMap *map)
{
    JsonObject *environment = mw_json_peek_object(file, "environment");
    g_autoptr(JsonObject) unusual = mw_json_clone(environment);
    const char *ambient = mw_json_peek_string(environment, "ambient_light");

    map->has_lit = TRUE;
    map->lit = !uvtt_is_dark(ambient);
    if (!ambient || g_ascii_strcasecmp(ambient, "ffffffff") == 0)
        json_object_remove_member(unusual, "ambient_light");
    if (!mw_json_peek_bool(environment, "baked_lighting", FALSE))
        json_object_remove_member(unusual, "baked_lighting");
    if (json_object_get_size(unusual) == 0)
        json_object_remove_member(file, "environment");
}

gboolean
uvtt_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    g_autoptr(GBytes) picture = NULL;
    g_autoptr(JsonObject) file = uvtt_parse(bytes, &picture, error);
    Resolution resolution = {0};
    MwVertex shift;

    if (!file || !read_resolution(file, &resolution, error))
        return FALSE;
    json_object_remove_member(file, "format");
    json_object_remove_member(file, "resolution");
    json_object_remove_member(file, "pixels_per_grid");
    if (picture && !read_picture(map, picture, resolution, file, &shift, error))
        return mw_fail_in(error, "image: ");
    if ((!picture && !read_bare_grid(job, map, resolution, &shift, error)) ||
        !uvtt_read_features(job, file, shift, map, error))
        return FALSE;
    read_environment(file, map);
    mw_carry(&map->carried, UVTT_FAMILY, file);
    return TRUE;
}
