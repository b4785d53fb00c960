#include "pack.h"

typedef struct {
    MwJob *job;
    int factor;
    /* The enlarged MwImage for each old one. */
    GHashTable *images;
} Scaling;

static void
scale_member(JsonObject *object, const char *name, int factor)
{
    if (mw_json_member(object, name))
        json_object_set_double_member(object, name, mw_json_peek_number(object, name, 0) * factor);
}

static gboolean
scale_image(const Scaling *scaling, MwImage **field, GError **error)
{
    MwImage *old = *field;
    MwImage *large = g_hash_table_lookup(scaling->images, old);

    if (!old)
        return TRUE;
    if (!large) {
        if (!mw_job_decode(scaling->job, old, error) ||
            !(large = mw_image_new((gint64)old->width * scaling->factor,
                                   (gint64)old->height * scaling->factor, error)))
            return FALSE;
        mw_image_blit(large, &(MwBlit){.source = old,
                                       .from = {0, 0, old->width, old->height},
                                       .to = {0, 0, large->width, large->height},
                                       .replace = TRUE});
        g_hash_table_insert(scaling->images, mw_image_ref(old), large);
    }
    mw_image_unref(old);
    *field = mw_image_ref(large);
    return TRUE;
}

static void
scale_object(MwObject *object, int factor)
{
    enum {
        USUAL_TEXT_SIZE = 16
    };
    JsonObject *text = mw_json_peek_object(mw_json_peek_object(object->carried, "tiled"), "text");

    object->x *= factor;
    object->y *= factor;
    object->width *= factor;
    object->height *= factor;
    for (guint i = 0; object->points && i < object->points->len; i++)
        g_array_index(object->points, double, i) *= factor;
    if (text && !mw_json_member(text, "pixelsize"))
        json_object_set_int_member(text, "pixelsize", USUAL_TEXT_SIZE);
    scale_member(text, "pixelsize", factor);
}

static gboolean
scale_layer(const Scaling *scaling, MwLayer *layer, GError **error)
{
    layer->offset_x *= scaling->factor;
    layer->offset_y *= scaling->factor;
    scale_member(mw_json_peek_object(layer->carried, "tiled"), "imagewidth", scaling->factor);
    scale_member(mw_json_peek_object(layer->carried, "tiled"), "imageheight", scaling->factor);
    for (guint i = 0; i < layer->objects->len; i++)
        scale_object(layer->objects->pdata[i], scaling->factor);
    return scale_image(scaling, &layer->image, error);
}

static gboolean
scale_tileset(const Scaling *scaling, MwTileset *tileset, GError **error)
{
    JsonObject *grid = mw_json_peek_object(mw_json_peek_object(tileset->carried, "tiled"), "grid");
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);
    int factor = scaling->factor;

    tileset->offset = (MwPoint){tileset->offset.x * factor, tileset->offset.y * factor};
    scale_member(grid, "width", factor);
    scale_member(grid, "height", factor);
    if (!tileset->image) {
        tileset->tile_width *= factor;
        tileset->tile_height *= factor;
    }
    for (guint i = 0; i < infos->len; i++) {
        MwTileInfo *info = infos->pdata[i];
        MwRect part = info->part;

        info->part =
            (MwRect){part.x * factor, part.y * factor, part.width * factor, part.height * factor};
        if (!scale_image(scaling, &info->image, error) ||
            (info->shapes && !scale_layer(scaling, info->shapes, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean
pack_scale(MwJob *job, MwMap *map, int factor, GError **error)
{
    static const char *const lengths[] = {"hexsidelength", "parallaxoriginx", "parallaxoriginy",
                                          "skewx", "skewy"};
    g_autoptr(GHashTable) images = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)mw_image_unref,
                                                         (GDestroyNotify)mw_image_unref);
    const Scaling scaling = {job, factor, images};

    map->tile_width *= factor;
    map->tile_height *= factor;
    for (guint i = 0; i < G_N_ELEMENTS(lengths); i++)
        scale_member(mw_json_peek_object(map->carried, "tiled"), lengths[i], factor);
    for (guint i = 0; i < map->layers->len; i++)
        if (!scale_layer(&scaling, map->layers->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < map->tilesets->len; i++)
        if (!scale_tileset(&scaling, map->tilesets->pdata[i], error))
            return FALSE;
    return TRUE;
}
