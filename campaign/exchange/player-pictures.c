/* The pictures that players get. Each is a new file, made from the pixels that they have seen and
 * nothing else. */
#include "pictures.h"
#include "player-maps.h"

#include <mapwright/codec.h>

/* Where a bundle of the players' node has it. No other data goes into a bundle of nodes. */
#define ART_SOURCE_KEY MW_KEY(DATA, "art", "source")
/* A JPEG with more pixels than this stays a JPEG, whose hidden parts are dark. */
#define MOST_LOSSLESS_PIXELS (1 << 24)
#define JPEG_QUALITY 90
#define BAND_PIXELS (1 << 20)

/* A GM who reveals everything means the insides of walls too. */
static MwGaps
gaps_of(const MwNode *node)
{
    return mw_node_is_all_revealed(node) ? MW_GAPS_INSIDE : MW_GAPS_HIDDEN;
}

JsonObject *
mw_node_write_seen_ground(const MwNode *node, MwRect area)
{
    MwRect reach = mw_rect_grow(area, MW_SEEN_REACH);
    g_autoptr(GArray) runs = mw_find_cell_runs(node->revealed->cells, reach);
    g_autoptr(GPtrArray) features = mw_feature_index_find(node->features, mw_rect_grow(reach, 1));
    JsonObject *written = json_object_new();
    JsonArray *revealed = mw_json_add_array(written, "revealed");
    JsonArray *lines = mw_json_add_array(written, "lines");

    mw_json_set_rect(written, node->bounds);
    json_object_set_int_member(written, "gaps", gaps_of(node));
    for (guint i = 0; i < runs->len; i++) {
        const MwCellRun *run = &g_array_index(runs, MwCellRun, i);

        json_array_add_int_element(revealed, run->at.x);
        json_array_add_int_element(revealed, run->at.y);
        json_array_add_int_element(revealed, run->length);
    }
    for (guint i = 0; runs->len && i < features->len; i++) {
        JsonObject *line =
            mw_feature_is_line(features->pdata[i]) ? mw_json_push_object(lines) : NULL;

        if (line) {
            json_object_set_string_member(line, "kind", "wall");
            mw_json_copy_member(line, features->pdata[i], "points");
        }
    }
    return written;
}

void
mw_own_ground_read(MwOwnGround *own, JsonObject *written)
{
    JsonArray *runs = mw_json_peek_array(written, "revealed");
    JsonArray *lines = mw_json_peek_array(written, "lines");

    own->revealed = mw_grid_new();
    own->features = g_ptr_array_new();
    for (guint i = 0; i + 2 < mw_json_length(runs); i += 3)
        mw_grid_fill(own->revealed,
                     (MwRect){(int)json_array_get_int_element(runs, i),
                              (int)json_array_get_int_element(runs, i + 1),
                              (int)json_array_get_int_element(runs, i + 2), 1},
                     1);
    for (guint i = 0; i < mw_json_length(lines); i++)
        g_ptr_array_add(own->features, json_array_get_object_element(lines, i));
    own->ground = (MwSeenGround){mw_record_rect(written), own->revealed, own->features,
                                 (MwGaps)mw_json_peek_int(written, "gaps", MW_GAPS_HIDDEN)};
}

void
mw_own_ground_clear(MwOwnGround *own)
{
    g_clear_pointer(&own->revealed, mw_grid_free);
    g_clear_pointer(&own->features, g_ptr_array_unref);
}

/* One file, band by band. */
typedef struct {
    MwScaler *scaler;
    /* NULL if all is seen. */
    MwSeenPixels *seen;
    MwPngWriter *png;
    MwJpegWriter *jpeg;
} Copying;

static gboolean
copy_rows(const Copying *copying, int width, int height, GError **error)
{
    int rows = CLAMP(BAND_PIXELS / width, 1, height);
    g_autofree MwColor *band = g_new(MwColor, (gsize)width * rows);

    for (int y = 0; y < height; y++) {
        MwColor *row = band + (gsize)(y % rows) * width;
        int count = y % rows + 1;

        if ((!copying->seen || mw_seen_pixels_any(copying->seen, y)) &&
            !mw_scaler_row(copying->scaler, y, row, error))
            return FALSE;
        if (copying->seen)
            mw_seen_pixels_clear(copying->seen, y, row);
        if ((count == rows || y + 1 == height) &&
            !(copying->png ? mw_png_writer_rows(copying->png, band, count, error)
                           : mw_jpeg_writer_rows(copying->jpeg, band, count, error)))
            return FALSE;
    }
    return TRUE;
}

/* Returns a new image with the size of a picture that does not repeat, or NULL. Without a `ground`
 * it has all of its pixels. */
static MwImage *
copy_seen_pixels(const MwPicture *picture, const MwSeenGround *ground, GError **error)
{
    int width = picture->width;
    int height = picture->height;
    gboolean lossy = (gint64)width * height > MOST_LOSSLESS_PIXELS && !picture->has_key &&
                     picture->image->bytes &&
                     mw_image_format(picture->image->bytes) == MW_IMAGE_JPEG;
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    g_autoptr(MwScaler) scaler =
        mw_picture_scaler_new(picture, mw_picture_box(picture), width, height);
    g_autoptr(MwSeenPixels) seen =
        ground ? mw_seen_pixels_new(ground, mw_picture_cells(picture, ground->bounds), picture,
                                    scaler, width)
               : NULL;
    g_autoptr(MwPngWriter) png = lossy ? NULL : mw_png_writer_new(sink, width, height, NULL, error);
    g_autoptr(MwJpegWriter) jpeg =
        lossy ? mw_jpeg_writer_new(sink, width, height, JPEG_QUALITY, MW_BACKDROP, error) : NULL;

    if (!(png || jpeg) || !copy_rows(&(Copying){scaler, seen, png, jpeg}, width, height, error))
        return NULL;

    MwImage *image = mw_image_new_for_path(lossy ? "picture.jpg" : "picture.png");

    image->bytes = mw_sink_steal(sink);
    image->width = width;
    image->height = height;
    return image;
}

static void
warn_of_loss(MwRequestContext *context, const MwLayer *layer, const char *cause)
{
    mw_context_warn(context, "the picture of layer \"%s\" was left out: %s", layer->name, cause);
}

gboolean
mw_layer_copy_seen_image(MwRequestContext *context, const MwMap *map, const MwLayer *layer,
                         const MwNode *node, gboolean from_file, MwLayer *copy, GError **error)
{
    MwPicture picture = mw_layer_picture(map, layer);
    gboolean can_cut = !map->orientation && !picture.repeats_across && !picture.repeats_down;
    gboolean whole = mw_node_is_all_revealed(node) && (from_file || !can_cut);
    g_autoptr(GPtrArray) features =
        mw_feature_index_find(node->features, mw_rect_grow(node->bounds, 1));
    MwSeenGround ground = {node->bounds, node->revealed->cells, features,
                           from_file ? MW_GAPS_SHOWN : gaps_of(node)};
    g_autoptr(GError) cause = NULL;

    if (!whole && !can_cut) {
        warn_of_loss(context, layer,
                     "what players do not know can only be cut from one that lies once on square "
                     "cells");
        return TRUE;
    }
    if (!mw_job_measure_picture(&(MwJob){.context = context}, &picture, &cause)) {
        warn_of_loss(context, layer, cause->message);
        return TRUE;
    }
    /* The layer keeps these, and so does not need them in its pixels. */
    picture.repeats_across = picture.repeats_down = picture.has_key = FALSE;
    copy->image = copy_seen_pixels(&picture, whole ? NULL : &ground, error);
    return copy->image != NULL;
}

void
mw_delta_add_own_art(MwDelta *delta, const MwNode *truth, GHashTable *assets)
{
    JsonObject *entry = json_object_new();
    JsonObject *source = mw_node_art_source(truth);

    for (guint i = 0; i < delta->len; i++) {
        MwChange *change = delta->pdata[i];

        if (change->key.table != MW_TABLE_NODES || !g_str_equal(change->key.scope, truth->id))
            continue;

        g_autoptr(JsonObject) seen = change->after;

        change->after = mw_json_clone(seen);
        mw_json_copy_member(change->after, truth->record, "tilesets");
        mw_json_copy_member(change->after, truth->record, "images");
    }
    if (mw_json_length(mw_json_peek_array(source, "pictures")))
        json_object_set_object_member(source, "seen",
                                      mw_node_write_seen_ground(truth, truth->bounds));
    json_object_set_object_member(entry, "value", source);
    mw_delta_add(delta, ART_SOURCE_KEY)->after = entry;
    mw_record_gather_assets(truth->record, assets);
}

static JsonObject *
art_source_of(const MwBundle *bundle)
{
    return mw_json_peek_object(mw_campaign_get(bundle->campaign, ART_SOURCE_KEY), "value");
}

void
mw_map_restore_cell_size(MwMap *map, MwBundle *bundle)
{
    MwDetails details = {.bundle = bundle, .map = map};

    g_array_unref(mw_details_read_art(&details, art_source_of(bundle)));
    g_clear_error(&details.error);
}

/* Erases a tile, and returns a new image layer under the lowest layer that had it. */
static MwLayer *
replace_tile(MwMap *map, const char *name)
{
    MwCell tile = mw_map_named_cell(map, name);
    MwLayer *layer = mw_layer_new(MW_LAYER_IMAGE, name);
    guint lowest = map->layers->len;

    for (guint i = map->layers->len; i-- > 0;) {
        MwGrid *cells = ((MwLayer *)map->layers->pdata[i])->cells;
        g_auto(MwGridIter) it = mw_grid_iter(cells);

        while (mw_grid_next(&it)) {
            if (it.cell == tile) {
                mw_grid_set(cells, it.x, it.y, 0);
                lowest = i;
            }
        }
    }
    g_ptr_array_insert(map->layers, (int)lowest, layer);
    return layer;
}

/* An image that cannot be read leaves its cells blank, and the rest can still be played. */
static gboolean
restore_picture(const MwDetails *details, const MwNodePicture *stored, const MwSeenGround *ground,
                MwLayer *layer, GError **error)
{
    GBytes *bytes =
        stored->asset ? g_hash_table_lookup(details->bundle->assets, stored->asset) : NULL;
    g_autoptr(MwImage) file = mw_image_new_for_path(NULL);
    MwJob job = {.context = details->context};
    MwPicture picture = stored->picture;

    picture.image = file;
    file->bytes = bytes ? g_bytes_ref(bytes) : NULL;
    if (!bytes || !mw_job_measure_picture(&job, &picture, NULL))
        return TRUE;

    g_autoptr(MwImage) flat = mw_job_flatten_picture(&job, &picture, ground->bounds, error);

    layer->image = flat ? copy_seen_pixels(&picture, ground, error) : NULL;
    layer->opacity = picture.opacity;
    mw_layer_place_picture(details->map, layer, &picture);
    return layer->image != NULL;
}

gboolean
mw_map_restore_pictures(MwMap *map, MwBundle *bundle, MwRequestContext *context, GError **error)
{
    JsonObject *source = art_source_of(bundle);
    MwDetails details = {context, bundle, map};
    g_autoptr(GArray) pictures = mw_details_read_art(&details, source);
    g_auto(MwOwnGround) own = {0};

    mw_own_ground_read(&own, mw_json_peek_object(source, "seen"));
    for (guint i = 0; i < pictures->len && !details.error; i++) {
        g_autofree char *name = g_strdup_printf(MW_PICTURE_TILE "%u", i);

        restore_picture(&details, &g_array_index(pictures, MwNodePicture, i), &own.ground,
                        replace_tile(map, name), &details.error);
    }
    if (details.error)
        g_propagate_error(error, details.error);
    return details.error == NULL;
}
