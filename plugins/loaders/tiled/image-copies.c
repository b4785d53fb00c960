/* Tiled cannot scale an image layer, ignores EXIF orientation, and reads WebP only if Qt has that
 * plugin. Such a picture is written as a copy that Tiled shows rightly. A property of its layer
 * leads to the original, which is read back in the copy's place while both are as they were. */
#include "tiled.h"

#include <mapwright/codec.h>

#include <math.h>
#include <string.h>

#define ORIGINAL "mapwrightOriginal"
/* Bounds on a scale that is read, far from any that is written. */
#define MIN_SCALE 1e-3
#define MAX_SCALE 1e3

static gboolean
is_scaled(const MwLayer *layer)
{
    return layer->image_scale_x != 1 || layer->image_scale_y != 1;
}

static gboolean
tiled_shows(const MwImageInfo *info)
{
    return info->orientation == 1 && info->format != MW_IMAGE_WEBP;
}

/* Returns a new text that changes if either file does. */
static char *
fingerprint(GBytes *original, GBytes *copy)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);

    g_checksum_update(sum, g_bytes_get_data(original, NULL), (gssize)g_bytes_get_size(original));
    g_checksum_update(sum, g_bytes_get_data(copy, NULL), (gssize)g_bytes_get_size(copy));
    return g_strdup(g_checksum_get_string(sum));
}

/* Returns a new reference to an image, or NULL. */
static MwImage *
make_copy(const MwLayer *layer, const MwImageInfo *info, GError **error)
{
    MwImage *original = layer->image;
    double width = fmin(fmax(round(info->width * layer->image_scale_x), 1), G_MAXINT);
    double height = fmin(fmax(round(info->height * layer->image_scale_y), 1), G_MAXINT);
    MwImageFormat format =
        info->format == MW_IMAGE_PNG || info->has_alpha ? MW_IMAGE_PNG : MW_IMAGE_JPEG;
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    g_autofree char *stem = original->path ? mw_text_stem(original->path) : NULL;
    g_autofree char *name =
        stem ? g_strconcat(stem, "-tiled.", mw_image_format_extension(format), NULL) : NULL;

    /* A pixel more or less is not worth a copy. */
    if (tiled_shows(info) && fabs(width - info->width) <= 1 && fabs(height - info->height) <= 1)
        return mw_image_ref(original);
    if (!mw_image_write_resized(original->bytes, (int)width, (int)height, format, sink, error))
        return NULL;

    MwImage *copy = mw_image_new_for_path(name);

    copy->bytes = mw_sink_steal(sink);
    return copy;
}

static gboolean
refer_to_original(Writer *writer, const MwLayer *layer, const MwImage *copy, GPtrArray *properties,
                  GError **error)
{
    const char *name = mw_job_attach(writer->job, layer->image, error);

    if (!name)
        return FALSE;

    g_autoptr(JsonObject) record = json_object_new();
    g_autofree char *sum = fingerprint(layer->image->bytes, copy->bytes);

    json_object_set_string_member(record, "image", name);
    json_object_set_double_member(record, "scaleX", layer->image_scale_x);
    json_object_set_double_member(record, "scaleY", layer->image_scale_y);
    json_object_set_string_member(record, "md5", sum);

    g_autofree char *text = mw_json_object_text(record);

    mw_properties_add(properties, ORIGINAL, NULL, mw_json_string(text));
    return TRUE;
}

gboolean
tiled_write_layer_image(Writer *writer, const MwLayer *layer, JsonObject *entry,
                        GPtrArray *properties, GError **error)
{
    MwImage *image = layer->image;
    MwImageInfo info;

    if (is_scaled(layer) && !image->bytes && image->pixels && !mw_image_encode(image, error))
        return FALSE;
    /* A layer with an id comes from Tiled, whose user has seen it as it is. */
    if (!image->bytes || (layer->id && !is_scaled(layer)) ||
        !mw_image_probe(image->bytes, &info, NULL) || (!is_scaled(layer) && tiled_shows(&info)))
        return tiled_write_image(writer, entry, image, error);

    g_autoptr(MwImage) copy = make_copy(layer, &info, error);

    return (copy || mw_fail_in(error, "layer \"%s\": ", layer->name)) &&
           tiled_write_image(writer, entry, copy, error) &&
           (mw_job_is_for_players(writer->job) ||
            refer_to_original(writer, layer, copy, properties, error));
}

/* Returns whether its bytes are in hand. */
static gboolean
fetch(Reader *reader, MwImage *image)
{
    if (!image->bytes && mw_job_finds(reader->job, image->path))
        image->bytes = mw_job_read(reader->job, image->path, NULL);
    return image->bytes != NULL;
}

static gboolean
is_scale(double scale)
{
    return scale >= MIN_SCALE && scale <= MAX_SCALE;
}

static gboolean
restore_original(Reader *reader, MwLayer *layer, const char *text)
{
    g_autoptr(GBytes) json = g_bytes_new_static(text, strlen(text));
    g_autoptr(JsonObject) record = mw_json_parse_file(json, NULL, NULL, NULL);
    const char *name = mw_json_peek_string(record, "image");
    g_autoptr(MwImage) original = name ? tiled_find_image(reader, name) : NULL;
    double scale_x = mw_json_peek_number(record, "scaleX", 0);
    double scale_y = mw_json_peek_number(record, "scaleY", 0);

    if (!original || !is_scale(scale_x) || !is_scale(scale_y) || !fetch(reader, original) ||
        !fetch(reader, layer->image))
        return FALSE;

    g_autofree char *sum = fingerprint(original->bytes, layer->image->bytes);

    if (g_strcmp0(sum, mw_json_peek_string(record, "md5")) != 0)
        return FALSE;
    mw_image_unref(layer->image);
    layer->image = g_steal_pointer(&original);
    layer->image_scale_x = scale_x;
    layer->image_scale_y = scale_y;
    layer->id = 0;
    return TRUE;
}

/* What was drawn over it in Tiled will no longer lie on it. */
static void
warn_if_turned(Reader *reader, const MwLayer *layer)
{
    MwImage *image = layer->image;
    MwImageInfo info;

    if (image->path && mw_image_format_of_name(image->path) == MW_IMAGE_JPEG &&
        fetch(reader, image) && mw_image_probe(image->bytes, &info, NULL) && info.orientation != 1)
        mw_job_warn(reader->job,
                    "layer \"%s\": %s is turned upright by its EXIF tag, which Tiled ignores; save "
                    "it again upright to see the same in both",
                    layer->name, image->path);
}

void
tiled_read_layer_image(Reader *reader, MwLayer *layer, JsonObject *entry)
{
    const char *text = mw_json_to_string(mw_properties_get(layer->properties, ORIGINAL));

    if (text && restore_original(reader, layer, text)) {
        json_object_remove_member(entry, "imagewidth");
        json_object_remove_member(entry, "imageheight");
    } else {
        warn_if_turned(reader, layer);
    }
    mw_properties_remove(layer->properties, ORIGINAL);
}
