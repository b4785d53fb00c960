/* Measures the picture of a map, and has a pen play the lists of its scene. */
#include "map-picture.h"

#include <mapwright/draw.h>

#define PADDING_UNIT 24
/* Room for four digits. */
#define GUTTER 40
/* The default scale aims at the first side, but keeps a cell legible up to the second. */
#define USUAL_SIDE 2048
#define LARGEST_USUAL_SIDE 4096
#define LEGIBLE_SCALE 32
#define LEGIBLE_OVERLAND_SCALE 24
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
map_picture_suits(const MwMap *map)
{
    return !map->orientation && map->tile_width == map->tile_height &&
           check_extent(mw_map_extent(map), NULL);
}

static double
usual_scale(const MwMap *map, MwRect extent, double margins)
{
    int cells = MAX(extent.width, extent.height);
    int legible = mw_map_cell_feet(map) >= FEET_TO_A_MILE ? LEGIBLE_OVERLAND_SCALE : LEGIBLE_SCALE;
    double scale = CLAMP(USUAL_SIDE / cells, legible, MW_ART_SIDE);

    if (map->tilesets->len)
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

    picture->scale = mw_job_number(picture->job, "scale");
    if (picture->scale == 0)
        picture->scale = usual_scale(map, extent, before + padding);

    gint64 width = MAX(1, llround(extent.width * picture->scale)) + before + padding;
    gint64 height = MAX(1, llround(extent.height * picture->scale)) + before + padding;

    *origin = (MwPoint){before, before};
    picture->width = (int)width;
    picture->height = (int)height;
    return mw_image_check_size(width, height, MW_PICTURE_MAX_PIXELS, error);
}

static void
warn_of_losses(MwJob *job, const MwMap *map)
{
    if (map->orientation)
        mw_job_warn(job, "the map is %s, and is drawn on a square grid, as in the editor",
                    map->orientation);
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (mw_layer_has_effects(layer))
            mw_job_warn(job,
                        "layer \"%s\" has objects, an image, an offset, a tint or a blend mode, "
                        "which only a picture as in Tiled shows",
                        layer->name);
    }
}

typedef struct {
    MwScene *scene;
    guint layers;
} ListSource;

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
    const ListSource *source = user;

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

gboolean
map_picture_write(MwJob *job, const MwMap *map, PictureWriter write, MwSink *sink, GError **error)
{
    MwRect extent = mw_map_extent(map);
    gboolean ink = g_str_equal(mw_job_string(job, "style"), "ink");
    Picture picture = {job, .backdrop = ink ? MW_INK_BACKDROP : MW_BACKDROP, .list = list_area};
    MwPoint origin;

    if (!extent.width)
        extent = (MwRect){0, 0, 1, 1};
    if (!check_extent(extent, error) || !measure(&picture, map, extent, &origin, error))
        return FALSE;

    g_autoptr(MwSkin) skin = mw_job_skin(job, map, error);
    g_autoptr(MwPicturedMap) pictured = mw_pictured_map_new(map, mw_job_bool(job, "key"));
    const MwMap *shown = mw_pictured_map_get(pictured);
    g_auto(MwStagedMap) staged = mw_map_staged(shown);

    g_ptr_array_add(staged.layers, shown->stage->leaves);

    g_autofree MwSprite *sprites = skin ? mw_job_sprites(job, &staged, skin, error) : NULL;

    if (!sprites)
        return FALSE;
    warn_of_losses(job, map);

    g_autoptr(PangoLayout) layout = text_layout_new();
    g_autoptr(MwScene) scene = mw_scene_new(shown, extent, sprites, FALSE);
    g_autoptr(GArray) keep_clear = cells_of_tokens(map);
    ListSource source = {scene, wanted_layers(job)};

    mw_scene_set_options(
        scene, &(MwSceneOptions){
                   picture.scale, origin, .blend = mw_job_bool(job, "blend"),
                   .outline_homes = mw_job_bool(job, "homes"),
                   .name_homes = mw_job_bool(job, "homes"), .keep_clear = keep_clear,
                   .measure = measure_text, .user = layout, .night = wanted_night(job, map),
                   .plain = !mw_job_bool(job, "atlas"), .furniture = mw_job_bool(job, "furniture"),
                   .without_key = !mw_job_bool(job, "key"), .ink = ink});
    picture.sprites = sprites;
    picture.sprite_count = shown->palette->len;
    picture.layout = layout;
    picture.user = &source;
    return write(&picture, sink, error);
}
