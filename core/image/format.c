/* Knows a picture's format by its first bytes. */
#include "codecs.h"

#include <mapwright/text.h>

#include <string.h>

static gboolean
has_at(GBytes *bytes, gsize offset, const char *mark, gsize length)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);

    return size >= offset + length && memcmp(data + offset, mark, length) == 0;
}

#define HAS_AT(bytes, offset, mark) has_at(bytes, offset, mark, sizeof(mark) - 1)

MwImageFormat
mw_image_format(GBytes *bytes)
{
    if (HAS_AT(bytes, 0, "\x89PNG"))
        return MW_IMAGE_PNG;
    if (HAS_AT(bytes, 0, "\xff\xd8\xff"))
        return MW_IMAGE_JPEG;
    return HAS_AT(bytes, 0, "RIFF") && HAS_AT(bytes, 8, "WEBP") ? MW_IMAGE_WEBP : MW_IMAGE_UNKNOWN;
}

const char *
mw_image_format_extension(MwImageFormat format)
{
    return (const char *const[]){NULL, "png", "jpg", "webp"}[format];
}

MwImageFormat
mw_image_format_of_name(const char *path)
{
    const char *extension = mw_text_extension(path);

    for (MwImageFormat format = MW_IMAGE_PNG; format <= MW_IMAGE_WEBP; format++)
        if (g_ascii_strcasecmp(extension, mw_image_format_extension(format)) == 0)
            return format;
    return g_ascii_strcasecmp(extension, "jpeg") == 0 ? MW_IMAGE_JPEG : MW_IMAGE_UNKNOWN;
}

const char *
mw_image_format_media_type(MwImageFormat format)
{
    return (const char *const[]){NULL, "image/png", "image/jpeg", "image/webp"}[format];
}

const char *
mw_image_unread_format(GBytes *bytes)
{
    if (HAS_AT(bytes, 0, "GIF87a") || HAS_AT(bytes, 0, "GIF89a"))
        return "GIF";
    if (HAS_AT(bytes, 4, "ftypavi"))
        return "AVIF";
    if (HAS_AT(bytes, 4, "ftyphe") || HAS_AT(bytes, 4, "ftypmif1") || HAS_AT(bytes, 4, "ftypmsf1"))
        return "HEIC";
    if (HAS_AT(bytes, 0, "II*\0") || HAS_AT(bytes, 0, "MM\0*"))
        return "TIFF";
    if (HAS_AT(bytes, 0, "BM") && HAS_AT(bytes, 15, "\0\0\0"))
        return "BMP";
    if (HAS_AT(bytes, 0, "%PDF-"))
        return "PDF";
    if (HAS_AT(bytes, 0, "8BPS\0"))
        return "Photoshop";
    if (HAS_AT(bytes, 0, "\xff\x0a") || HAS_AT(bytes, 3, "\x0cJXL "))
        return "JPEG XL";
    return HAS_AT(bytes, 3, "\x0cjP  ") ? "JPEG 2000" : NULL;
}

gboolean
mw_image_refuse_format(GBytes *bytes, GError **error)
{
    const char *name = mw_image_unread_format(bytes);

    if (name)
        return mw_fail(error, MW_ERROR_UNSUPPORTED,
                       "%s files are not read; save the picture as PNG, JPEG or WebP", name);
    return mw_fail(error, MW_ERROR_UNSUPPORTED, "%s",
                   g_bytes_get_size(bytes) ? "not a PNG, JPEG or WebP picture"
                                           : "the file is empty; expected a PNG, JPEG or WebP");
}
