/* Measures the picture of a map, and has a pen play the lists of its scene. */
#include "map-picture.h"

#include <mapwright/hex-art.h>
#include <mapwright/ink.h>
#include <mapwright/projected.h>

#define PADDING_UNIT 24
/* Room for four digits. */
#define GUTTER 40
/* The default scale aims at the first side, but keeps a cell legible up to the second. */
#define USUAL_SIDE 2048
#define LARGEST_USUAL_SIDE 4096
#define LEGIBLE_SCALE 32
#define LEGIBLE_OVERLAND_SCALE 24
/* From side to side. */
#define HEX_SCALE 66
#define FEET_TO_A_MILE 5280
/* Drawing visits every cell of the extent, filled or not. */
#define MAX_CELLS (1 << 25)

static gboolean
check_extent(MwRect extent, GError **error)
{
    return (gint64)extent.width * extent.height <= MAX_CELLS ||
           mw_fail(error, MW_ERROR_LIMIT, "it spreads over %dx%d cells; art is drawn on up to %d",
                   extent.width, extent.height, MAX_CELLS);
}

gboolean
map_is_projected(const MwMap *map)
{
    return mw_map_projection(map).kind != MW_PROJECTION_SQUARE;
}

/* In squares, each a tile wide. */
static MwRectF
frame_of(const MwMap *map, MwRect extent)
{
    MwProjection projection = mw_map_projection(map);

    return map_is_projected(map) ? mw_projection_frame(&projection, extent) : mw_rectf(extent);
}

MwRectF
map_picture_frame(const MwMap *map)
{
    MwRectF frame = frame_of(map, map_picture_extent(map));

    return map_is_projected(map) ? (MwRectF){0, 0, frame.width, frame.height} : frame;
}

MwRect
map_picture_squares(const MwMap *map)
{
    MwRectF frame = map_picture_frame(map);

    return (MwRect){(int)frame.x, (int)frame.y, (int)fmin(ceil(frame.width), G_MAXINT),
                    (int)fmin(ceil(frame.height), G_MAXINT)};
}

MwRectF
map_picture_sheet(MwJob *job, const MwMap *map)
{
    MwRectF frame = frame_of(map, map_picture_extent(map));

    frame.x = frame.y = 0;
    return mw_job_bool(job, "names") && mw_job_bool(job, "furniture") &&
                   mw_job_bool(job, "atlas") && !mw_job_string(job, "skin") &&
                   mw_map_has_hex_land(map)
               ? mw_hex_sheet(frame)
               : (MwRectF){0};
}

MwRectF
map_picture_box(const MwMap *map, MwRect cells)
{
    MwProjection projection = mw_map_projection(map);

    if (!map_is_projected(map))
        return mw_rectf(cells);

    MwRectF frame = frame_of(map, map_picture_extent(map));
    MwRectF box = mw_projection_bounds(&projection, cells);
    double side = map->tile_width;

    return (MwRectF){box.x / side - frame.x, box.y / side - frame.y, box.width / side,
                     box.height / side};
}

gboolean
map_picture_suits(const MwMap *map)
{
    return (map_is_projected(map) || (!map->orientation && map->tile_width == map->tile_height)) &&
           check_extent(mw_map_extent(map), NULL);
}

gboolean
map_picture_loses(const MwMap *map, const MwLayer *layer)
{
    MwLayer rest = *layer;

    /* An image is drawn wherever it lies, as are the tiles of a projected map. */
    if (layer->image || map_is_projected(map)) {
        rest.image = NULL;
        rest.offset_x = rest.offset_y = 0;
    }
    return mw_layer_has_effects(&rest);
}

static double
usual_scale(const MwMap *map, MwRectF frame, double margins)
{
    double cells = MAX(frame.width, frame.height);
    int legible = mw_map_cell_feet(map) >= FEET_TO_A_MILE ? LEGIBLE_OVERLAND_SCALE : LEGIBLE_SCALE;
    double scale = CLAMP(floor(USUAL_SIDE / cells), legible, MW_ART_SIDE);

    if (mw_map_has_hex_land(map))
        scale = (double)HEX_SCALE * map->tile_width / MIN(map->tile_width, map->tile_height);
    else if (map->tilesets->len || mw_map_shows_picture(map))
        scale = map->tile_width;
    scale = MIN(scale, (LARGEST_USUAL_SIDE - margins) / cells);
    return scale >= 1 ? floor(scale) : scale;
}

/* Sets the picture's size and scale, and where the extent begins. */
static gboolean
measure(Picture *picture, const MwMap *map, MwRect extent, MwPoint *origin, GError **error)
{
    int padding = (int)lround(mw_job_number(picture->job, "padding") * PADDING_UNIT);
    int before = padding + (mw_job_bool(picture->job, "coordinates") ? GUTTER : 0);
    MwRectF sheet = map_picture_sheet(picture->job, map);
    MwRectF frame = sheet.width > 0 ? sheet : frame_of(map, extent);

    picture->scale = mw_job_number(picture->job, "scale");
    if (picture->scale == 0)
        picture->scale = usual_scale(map, frame, before + padding);

    gint64 width = MAX(1, llround(frame.width * picture->scale)) + before + padding;
    gint64 height = MAX(1, llround(frame.height * picture->scale)) + before + padding;

    *origin = (MwPoint){before - (int)floor(sheet.x * picture->scale + 0.5),
                        before - (int)floor(sheet.y * picture->scale + 0.5)};
    picture->width = (int)width;
    picture->height = (int)height;
    return mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error);
}

void
map_picture_warn_of_losses(MwJob *job, const MwMap *map)
{
    if (map->orientation && !map_is_projected(map))
        mw_job_warn(job, "the map is %s, and is drawn on a square grid, as in the editor",
                    map->orientation);
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (map_picture_loses(map, layer))
            mw_job_warn(job,
                        "layer \"%s\" has objects, an offset, a tint or a blend mode, "
                        "which only a picture as in Tiled shows",
                        layer->name);
    }
}

/* The options that turn layers on have their names. */
static guint
wanted_layers(MwJob *job)
{
    guint layers = MW_DRAW_BIT(MW_DRAW_TILES);

    for (MwDrawLayer layer = MW_DRAW_GRID; layer < MW_DRAW_LAYERS; layer++)
        if (mw_json_peek_bool(mw_job_options(job), mw_draw_layer_names[layer], FALSE))
            layers |= MW_DRAW_BIT(layer);
    return layers;
}

static MwNight
wanted_night(MwJob *job, const MwMap *map)
{
    if (!mw_job_bool(job, "night"))
        return MW_NIGHT_NONE;
    return map->stage && map->stage->pictured ? MW_NIGHT_FAINT : MW_NIGHT_FULL;
}

static MwDisplayList *
list_area(MwRect area, gboolean with_undercoat, gpointer user)
{
    const MapPicture *source = user;

    return mw_scene_list(source->scene, area,
                         source->layers | (with_undercoat ? MW_DRAW_BIT(MW_DRAW_UNDERCOAT) : 0));
}

static double
measure_text(const MwText *text, gpointer layout)
{
    return text_width(layout, text);
}

/* Returns a new array of the cells that tokens and their names lie on. */
static GArray *
cells_of_tokens(const MwMap *map)
{
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    for (guint i = 0; map->stage && i < map->stage->names->len; i++) {
        const MwTokenName *token = &g_array_index(map->stage->names, MwTokenName, i);
        MwPoint both[] = {token->at, mw_point_step(token->at, MW_SOUTH, 1)};

        g_array_append_vals(cells, both, token->name ? 2 : 1);
    }
    return cells;
}

MwRect
map_picture_extent(const MwMap *map)
{
    MwRect extent = mw_map_extent(map);

    return extent.width ? extent : (MwRect){0, 0, 1, 1};
}

void
map_picture_free(MapPicture *opened)
{
    g_clear_pointer(&opened->scene, mw_scene_free);
    g_clear_pointer(&opened->keep_clear, g_array_unref);
    g_clear_object(&opened->picture.layout);
    g_free(opened->picture.sprites);
    g_clear_pointer(&opened->pictured, mw_pictured_map_free);
    g_clear_pointer(&opened->laid, mw_laid_map_free);
    g_clear_pointer(&opened->skin, mw_skin_free);
    g_free(opened);
}

MapPicture *
map_picture_open(MwJob *job, const MwMap *map, const MapPictureSettings *settings, GError **error)
{
    g_autoptr(MapPicture) opened = g_new0(MapPicture, 1);
    Picture *picture = &opened->picture;
    MwRect extent = map_picture_extent(map);
    gboolean ink = g_str_equal(mw_job_string(job, "style"), "ink");

    if (!check_extent(extent, error) || !(opened->skin = mw_job_skin(job, map, error)) ||
        !(opened->laid = mw_job_lay_pictures(job, map, error)))
        return NULL;
    opened->pictured = mw_pictured_map_new(mw_laid_map_get(opened->laid), settings->key);

    const MwMap *shown = mw_pictured_map_get(opened->pictured);
    g_auto(MwStagedMap) staged = mw_map_staged(shown);

    g_ptr_array_add(staged.layers, shown->stage->leaves);
    if (settings->key && settings->rooms && !shown->stage->rooms->len)
        for (guint i = 0; i < settings->rooms->len; i++)
            g_ptr_array_add(shown->stage->rooms, json_object_ref(settings->rooms->pdata[i]));
    *picture = (Picture){job,
                         .backdrop = ink ? MW_INK_BACKDROP : MW_BACKDROP,
                         .scale = settings->scale,
                         .sprites = mw_job_sprites(job, &staged, opened->skin, error),
                         .sprite_count = shown->palette->len,
                         .layout = text_layout_new(),
                         .list = list_area,
                         .user = opened};
    if (!picture->sprites)
        return NULL;
    opened->scene = mw_scene_new(shown, extent, picture->sprites, FALSE);
    opened->keep_clear = cells_of_tokens(map);
    opened->layers = wanted_layers(job);
    opened->options = (MwSceneOptions){settings->scale,
                                       settings->origin,
                                       .blend = mw_job_bool(job, "blend"),
                                       .outline_homes = mw_job_bool(job, "homes"),
                                       .name_homes = mw_job_bool(job, "homes"),
                                       .keep_clear = opened->keep_clear,
                                       .measure = measure_text,
                                       .user = picture->layout,
                                       .night = wanted_night(job, map),
                                       .plain = !mw_job_bool(job, "atlas"),
                                       .furniture = mw_job_bool(job, "furniture"),
                                       .without_key = !settings->key,
                                       .ink = ink,
                                       .hex_margin = settings->has_margin,
                                       .without_hex_numbers = !mw_job_bool(job, "numbers")};
    mw_scene_set_options(opened->scene, &opened->options);
    if (ink && (mw_scene_has_floors(opened->scene) || map_is_projected(map)) &&
        !mw_json_member(mw_job_options(job), "grid"))
        opened->layers |= MW_DRAW_BIT(MW_DRAW_GRID);
    picture->is_grey = ink && !mw_scene_keeps_art(opened->scene);
    if (ink && !picture->is_grey)
        mw_job_warn(
            job,
            "ink leaves pictures as they are, and tiles with no name or meaning that it draws");
    return g_steal_pointer(&opened);
}

/* Makes room for the hatching round a floor plan. */
static gboolean
add_ink_margin(MapPicture *opened, const MwMap *map, GError **error)
{
    MwSceneOptions *options = &opened->options;

    if (!measure(&opened->picture, map, mw_rect_grow(map_picture_extent(map), MW_INK_MARGIN),
                 &options->origin, error))
        return FALSE;
    options->scale = opened->picture.scale;
    options->origin.x += (int)lround(MW_INK_MARGIN * options->scale);
    options->origin.y = options->origin.x;
    mw_scene_set_options(opened->scene, options);
    return TRUE;
}

gboolean
map_picture_write(MwJob *job, const MwMap *map, PictureWriter write, MwSink *sink, GError **error)
{
    MwRect extent = map_picture_extent(map);
    MapPictureSettings settings = {.key = mw_job_bool(job, "key"),
                                   .has_margin = map_picture_sheet(job, map).width > 0};
    Picture size = {job};

    if (!check_extent(extent, error) || !measure(&size, map, extent, &settings.origin, error))
        return FALSE;
    settings.scale = size.scale;

    g_autoptr(MapPicture) opened = map_picture_open(job, map, &settings, error);

    if (!opened)
        return FALSE;
    map_picture_warn_of_losses(job, map);
    opened->picture.width = size.width;
    opened->picture.height = size.height;
    if (opened->options.ink && mw_scene_has_floors(opened->scene) &&
        !mw_json_member(mw_job_options(job), "padding") && !add_ink_margin(opened, map, error))
        return FALSE;
    return write(&opened->picture, sink, error);
}
