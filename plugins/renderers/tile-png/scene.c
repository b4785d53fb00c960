#include "scene.h"

#include <mapwright/codec.h>

#define PADDING_UNIT 24
/* An image layer of more pixels is shrunk as it is decoded, as far as the picture allows. */
#define LARGE_IMAGE (1 << 24)

void
scene_free(Scene *scene)
{
    for (guint i = 0; i < scene->map->palette->len; i++)
        g_clear_pointer(&scene->sprites[i].built_in, mw_image_unref);
    g_free(scene->sprites);
    g_array_unref(scene->planes);
    g_free(scene);
}

/* Stores where a tile's pixels are; the source stays NULL if the tileset has no such tile. */
static gboolean
find_pixels(MwJob *job, const MwTileset *tileset, int id, MwBlit *blit, GError **error)
{
    MwImage *image = mw_tileset_image(tileset, id);

    if (image && !mw_job_decode(job, image, error))
        return mw_fail_in(error, "tileset \"%s\": ", tileset->name);
    if (!mw_tileset_locate(tileset, id, blit)) {
        mw_job_warn(job, "tileset \"%s\" has no tile %d, so it was left out", tileset->name, id);
        blit->source = NULL;
    }
    return TRUE;
}

static gboolean
has_setting(const MwTileset *tileset, const char *name, const char *value)
{
    return g_strcmp0(mw_json_peek_string(tiled_part(tileset->carried), name), value) == 0;
}

static const MwCatalogTile *
find_built_in(const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    return known ? known : mw_catalog_find(mw_tile_gemap(tile));
}

/* Returns a new image of the built-in art in the shape of a projected map's cell, or NULL. */
static MwImage *
fit_built_in(MwJob *job, const Scene *scene, const MwCatalogTile *known, MwRectF *box,
             GError **error)
{
    MwRectF cell = mw_projection_box(&scene->projection, (MwPoint){0});
    MwStance stance = mw_tile_stance(known);
    MwImageItem item = mw_projection_fit(&scene->projection,
                                         stance == MW_STANCE_LANDSCAPE ? MW_STANCE_FLAT : stance,
                                         (MwRectF){0, -cell.height, cell.width, cell.height});
    MwPoint size = {(int)CLAMP(round(item.box.width * scene->zoom), 1, MW_MAX_TILE_SIDE),
                    (int)CLAMP(round(item.box.height * scene->zoom), 1, MW_MAX_TILE_SIDE)};
    g_autoptr(MwImage) art =
        mw_job_scale_art(job, mw_art_on_strip(known, MAX(size.x, size.y)), size.x, size.y, error);

    *box = item.box;
    return art ? mw_image_fit(art, 0, item.fit, size, 1) : NULL;
}

/* For a tile that was added by name, as a repair or a campaign's edit adds one. */
static gboolean
load_built_in(MwJob *job, Scene *scene, const MwTile *tile, Sprite *sprite, GError **error)
{
    const MwCatalogTile *known = find_built_in(tile);
    MwPoint size = {scene->map->tile_width, scene->map->tile_height};
    MwRect pixels = {0, 0, (int)CLAMP(round(size.x * scene->zoom), 1, MW_MAX_TILE_SIDE),
                     (int)CLAMP(round(size.y * scene->zoom), 1, MW_MAX_TILE_SIDE)};

    if (!known) {
        mw_job_warn(job, "tile \"%s\" has no art and was left out", tile->name);
        return TRUE;
    }

    MwArt art = mw_art_on_strip(known, MAX(pixels.width, pixels.height));
    MwRectF fitted = {0};
    MwImage *image = scene->projection.kind
                         ? fit_built_in(job, scene, known, &fitted, error)
                         : mw_job_scale_art(job, art, pixels.width, pixels.height, error);

    if (image)
        pixels = (MwRect){0, 0, image->width, image->height};
    *sprite = (Sprite){{image, pixels}, art.tileset, size, size, .built_in = image, fitted};
    scene->reach = MAX(scene->reach, MAX(size.x, size.y));
    return image != NULL;
}

static MwRect
find_inked(const MwBlit *blit)
{
    const MwImage *image = blit->source;
    MwPoint least = {G_MAXINT, G_MAXINT}, most = {-1, -1};

    MW_FOR_CELLS (at, mw_rect_intersect(blit->from, (MwRect){0, 0, image->width, image->height})) {
        if (!image->pixels[(gsize)at.y * image->width + at.x].a)
            continue;
        least = (MwPoint){MIN(least.x, at.x), MIN(least.y, at.y)};
        most = (MwPoint){MAX(most.x, at.x), at.y};
    }
    return most.y < 0 ? (MwRect){0}
                      : (MwRect){least.x - blit->from.x, least.y - blit->from.y,
                                 most.x - least.x + 1, most.y - least.y + 1};
}

/* An animated tile shows its first frame, at the tile's own size. */
static gboolean
load_sprite(MwJob *job, Scene *scene, MwCell cell, GError **error)
{
    const MwMap *map = scene->map;
    const MwTile *tile = mw_map_tile(map, cell);
    const MwTileset *tileset = tile->tileset;
    Sprite *sprite = &scene->sprites[cell];

    if (!tileset)
        return load_built_in(job, scene, tile, sprite, error);
    if (!find_pixels(job, tileset, tile->art, &sprite->blit, error))
        return FALSE;
    if (!sprite->blit.source)
        return TRUE;

    const MwTileInfo *info = mw_tileset_find_info(tileset, tile->art);

    sprite->tileset = tileset;
    sprite->size = (MwPoint){sprite->blit.from.width, sprite->blit.from.height};
    sprite->cell_size = has_setting(tileset, "tilerendersize", "grid")
                            ? (MwPoint){map->tile_width, map->tile_height}
                            : sprite->size;
    sprite->keeps_aspect = has_setting(tileset, "fillmode", "preserve-aspect-fit");
    if (info && info->frames->len &&
        !find_pixels(job, tileset, g_array_index(info->frames, MwFrame, 0).tile, &sprite->blit,
                     error))
        return FALSE;

    MwRect from = sprite->blit.from;
    double side = MAX(sprite->cell_size.x, sprite->cell_size.y);
    double shift = hypot(tileset->offset.x, tileset->offset.y) / MIN(from.width, from.height);

    if (scene->projection.kind && sprite->blit.source)
        sprite->inked = find_inked(&sprite->blit);
    scene->reach = MAX(scene->reach, side * (1 + shift));
    return TRUE;
}

static void
plane_clear(gpointer data)
{
    Plane *plane = data;

    g_clear_pointer(&plane->figures, g_array_unref);
    g_clear_pointer(&plane->spans, g_array_unref);
    g_clear_pointer(&plane->spanned, mw_grid_free);
    g_clear_pointer(&plane->image, mw_image_unref);
}

static void
span_clear(gpointer span)
{
    g_clear_pointer(&((Span *)span)->built_in, mw_image_unref);
}

static gboolean
load_span(MwJob *job, const Scene *scene, Plane *plane, const MwSpan *source, GError **error)
{
    MwCell cell = mw_grid_get(source->layer->cells, source->at.x, source->at.y);
    const Sprite *sprite = &scene->sprites[MW_CELL_INDEX(cell)];
    Span span = {sprite->blit, source->area};
    MwPoint size = {span.area.width * scene->map->tile_width,
                    span.area.height * scene->map->tile_height};

    /* In an export, a spanning tile has its size already. */
    if (!span.blit.source || (sprite->cell_size.x == size.x && sprite->cell_size.y == size.y))
        return TRUE;
    if (sprite->built_in) {
        int side = (int)CLAMP(round(size.x * scene->zoom), 1, 2 * MW_ART_SIDE);
        MwArt art = mw_art_on_strip(find_built_in(mw_map_tile(scene->map, cell)), side);

        span.built_in = mw_job_scale_art(job, art, side, side, error);
        if (!span.built_in)
            return FALSE;
        span.blit = (MwBlit){span.built_in, {0, 0, side, side}};
    }
    if (!plane->spans) {
        plane->spans = g_array_new(FALSE, FALSE, sizeof(Span));
        plane->spanned = mw_grid_new();
        g_array_set_clear_func(plane->spans, span_clear);
    }
    span.blit.flips = cell & MW_CELL_FLAGS;
    g_array_append_val(plane->spans, span);
    mw_grid_fill(plane->spanned, span.area, 1);
    return TRUE;
}

static gboolean
load_image(MwJob *job, const Scene *scene, Plane *plane, GError **error)
{
    const MwLayer *layer = plane->layer;
    MwImage *image = layer->image;
    double shrink = 1 / (scene->zoom * MAX(layer->image_scale_x, layer->image_scale_y));
    MwImageInfo info = {.width = image->width, .height = image->height};

    if (!image->pixels && !image->bytes && !(image->bytes = mw_job_read(job, image->path, error)))
        return FALSE;
    if (!image->pixels && !mw_image_probe(image->bytes, &info, error))
        return FALSE;
    plane->image_width = info.width * layer->image_scale_x;
    plane->image_height = info.height * layer->image_scale_y;
    /* A colour key would not survive averaging. */
    if (!image->pixels && info.width * info.height > LARGE_IMAGE && shrink >= 2 &&
        !mw_json_member(tiled_part(layer->carried), "transparentcolor"))
        plane->image = mw_image_decode_region(image->bytes, (MwRect){0, 0, info.width, info.height},
                                              (int)MIN(shrink, MW_IMAGE_MAX_SHRINK), error);
    else if (mw_job_decode(job, image, error))
        plane->image = mw_image_ref(image);
    return plane->image != NULL;
}

static gboolean
load_plane(MwJob *job, const Scene *scene, Plane *plane, const GArray *spans, GError **error)
{
    const MwLayer *layer = plane->layer;

    plane_find_nudges(scene, plane);
    for (guint i = 0; i < spans->len && !scene->projection.kind; i++) {
        const MwSpan *span = &g_array_index(spans, MwSpan, i);

        if (span->layer == layer && !load_span(job, scene, plane, span, error))
            return FALSE;
    }
    plane->blend = blend_find(job, layer);
    if (layer->kind == MW_LAYER_OBJECTS)
        plane->figures = objects_lay_out(job, scene, plane);
    return !layer->image || load_image(job, scene, plane, error) ||
           mw_fail_in(error, "layer \"%s\": ", layer->name);
}

static Plane
make_plane(const MwLayer *layer)
{
    Plane plane = {.layer = layer, .opacity = 1, .bounds = mw_grid_bounds(layer->cells)};
    double tint[] = {255, 255, 255, 1};

    for (; layer; layer = layer->parent) {
        plane.offset_x += layer->offset_x;
        plane.offset_y += layer->offset_y;
        plane.opacity *= CLAMP(layer->opacity, 0, 1);
        tint[0] *= layer->tint.r / 255.0;
        tint[1] *= layer->tint.g / 255.0;
        tint[2] *= layer->tint.b / 255.0;
        tint[3] *= layer->tint.a / 255.0;
    }
    /* Qt takes opacity in 256ths, and rounds down twice. */
    plane.tint = (MwColor){lround(tint[0]), lround(tint[1]), lround(tint[2]),
                           (int)(tint[3] * plane.opacity * 256) * 255 / 256};
    return plane;
}

static MwRect
find_cells(const MwMap *map)
{
    MwRect extent = mw_map_extent(map);

    if (map->width)
        return (MwRect){0, 0, map->width, map->height};
    return extent.width ? whole_chunks(extent) : (MwRect){0, 0, 1, 1};
}

/* The picture grows by however far any layer is moved, hidden ones too. */
static void
measure(Scene *scene, double padding, gboolean crop)
{
    const MwMap *map = scene->map;
    MwRect cells = crop ? mw_map_extent(map) : find_cells(map);
    double least[2] = {0};
    double most[2] = {0};

    for (guint i = 0; i < map->layers->len; i++) {
        Plane plane = make_plane(map->layers->pdata[i]);

        if (plane.layer->kind == MW_LAYER_GROUP)
            continue;
        if (mw_layer_is_shown(plane.layer))
            g_array_append_val(scene->planes, plane);
        if (crop)
            continue;
        least[0] = MIN(least[0], floor(plane.offset_x));
        least[1] = MIN(least[1], floor(plane.offset_y));
        most[0] = MAX(most[0], ceil(plane.offset_x));
        most[1] = MAX(most[1], ceil(plane.offset_y));
    }

    Box box = cells.width ? scene_cells_box(scene, cells) : (Box){0};
    double width = box.width + most[0] - least[0];
    double height = box.height + most[1] - least[1];

    scene->left = box.x + least[0] - padding / scene->zoom;
    scene->top = box.y + least[1] - padding / scene->zoom;
    scene->width = (gint64)fmin(fmax(round(width * scene->zoom + 2 * padding), 1), 1e15);
    scene->height = (gint64)fmin(fmax(round(height * scene->zoom + 2 * padding), 1), 1e15);
}

Scene *
scene_new(MwJob *job, const MwMap *map, GError **error)
{
    g_autoptr(Scene) scene = g_new0(Scene, 1);
    g_autofree gboolean *used = mw_map_used_tiles(map);
    double scale = mw_job_number(job, "scale");

    scene->map = map;
    scene->projection = mw_map_projection(map);
    scene->zoom = scale > 0 ? scale / map->tile_width : 1;
    scene->sprites = g_new0(Sprite, map->palette->len);
    scene->planes = g_array_new(FALSE, FALSE, sizeof(Plane));
    g_array_set_clear_func(scene->planes, plane_clear);
    measure(scene, mw_job_number(job, "padding") * PADDING_UNIT, mw_job_bool(job, "crop"));
    if (!mw_image_check_size(scene->width, scene->height, MW_PICTURE_MAX_PIXELS, error))
        return NULL;
    for (MwCell cell = 1; cell < map->palette->len; cell++)
        if (used[cell] && !load_sprite(job, scene, cell, error))
            return NULL;

    g_autoptr(GArray) spans = mw_map_spans(map);

    for (guint i = 0; i < scene->planes->len; i++)
        if (!load_plane(job, scene, &g_array_index(scene->planes, Plane, i), spans, error))
            return NULL;
    return g_steal_pointer(&scene);
}
