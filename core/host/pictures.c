/* Readies a map's image layers for a scene. */
#include <mapwright/codec.h>
#include <mapwright/picture.h>

#include <math.h>

struct MwLaidMap {
    /* It has its own lists of layers and tiles, and borrows all else. */
    MwMap map;
    /* Holds the layers, tiles and tilesets that stand for pictures. */
    MwMap *own;
};

gboolean
mw_job_measure_picture(MwJob *job, MwPicture *picture, GError **error)
{
    MwImage *image = picture->image;
    MwImageInfo info = {.width = image->width, .height = image->height};

    if (!image->pixels && !image->bytes && !(image->bytes = mw_job_read(job, image->path, error)))
        return FALSE;
    if (!image->pixels && !mw_image_probe(image->bytes, &info, error))
        return mw_fail_in(error, "%s: ", image->path ? image->path : "a picture");
    picture->width = image->width = info.width;
    picture->height = image->height = info.height;
    return TRUE;
}

MwImage *
mw_job_flatten_picture(MwJob *job, MwPicture *picture, MwRect cells, GError **error)
{
    cells = mw_picture_cells(picture, cells);
    if (!cells.width || !(picture->repeats_across || picture->repeats_down || picture->has_key))
        return mw_image_ref(picture->image);

    g_autoptr(MwImage) flat =
        mw_job_decode(job, picture->image, error)
            ? mw_image_new(MAX(1, llround(cells.width * picture->cell.x)),
                           MAX(1, llround(cells.height * picture->cell.y)), error)
            : NULL;

    if (!flat)
        return NULL;

    g_autoptr(MwScaler) scaler =
        mw_picture_scaler_new(picture, mw_rectf(cells), flat->width, flat->height);

    for (int y = 0; y < flat->height; y++)
        if (!mw_scaler_row(scaler, y, flat->pixels + (gsize)y * flat->width, error))
            return NULL;
    *picture = (MwPicture){flat,
                           flat->width,
                           flat->height,
                           {cells.x, cells.y},
                           {(double)flat->width / cells.width, (double)flat->height / cells.height},
                           picture->opacity};
    return g_steal_pointer(&flat);
}

/* Returns a layer, which `laid` owns, to stand for an image layer; or NULL. */
static MwLayer *
lay_picture(MwJob *job, MwLaidMap *laid, const MwLayer *source, MwRect extent, GError **error)
{
    MwPicture picture = mw_layer_picture(&laid->map, source);
    g_autofree char *name = g_strdup_printf(MW_PICTURE_TILE "%u", laid->own->layers->len);
    MwLayer *layer = mw_map_add_layer(laid->own, MW_LAYER_IMAGE, source->name);

    if (!mw_job_measure_picture(job, &picture, error) ||
        !(layer->image = mw_job_flatten_picture(job, &picture, extent, error)))
        return NULL;

    MwTileset *tileset = mw_tileset_new(name, picture.width, picture.height);
    MwCell cell = mw_map_named_cell(laid->own, name);

    g_ptr_array_add(laid->own->tilesets, tileset);
    mw_tileset_set_sheet(tileset, layer->image);
    mw_map_set_art(laid->own, cell, tileset, 0);
    layer->opacity = picture.opacity;
    mw_layer_place_picture(&laid->map, layer, &picture);
    mw_grid_fill(layer->cells, mw_picture_cells(&picture, extent), laid->map.palette->len);
    g_ptr_array_add(laid->map.palette, mw_map_tile(laid->own, cell));
    return layer;
}

MwLaidMap *
mw_job_lay_pictures(MwJob *job, const MwMap *map, GError **error)
{
    g_autoptr(MwLaidMap) laid = g_new(MwLaidMap, 1);

    *laid = (MwLaidMap){*map, mw_map_new("")};
    laid->map.layers = g_ptr_array_new();
    laid->map.palette = g_ptr_array_new();
    g_ptr_array_extend(laid->map.palette, map->palette, NULL, NULL);
    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];

        if (mw_layer_is_picture(layer) &&
            !(layer = lay_picture(job, laid, layer, mw_map_extent(map), error)))
            return NULL;
        g_ptr_array_add(laid->map.layers, layer);
    }
    return g_steal_pointer(&laid);
}

const MwMap *
mw_laid_map_get(const MwLaidMap *laid)
{
    return &laid->map;
}

void
mw_laid_map_free(MwLaidMap *laid)
{
    g_ptr_array_unref(laid->map.layers);
    g_ptr_array_unref(laid->map.palette);
    mw_map_free(laid->own);
    g_free(laid);
}
