#include <mapwright/error.h>
#include <mapwright/image.h>

#include <string.h>

gboolean
mw_color_parse(const char *text, MwColor *out)
{
    guint64 value;
    gsize digits;

    if (!text)
        return FALSE;
    text += *text == '#';
    digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return FALSE;
    value = g_ascii_strtoull(text, NULL, 16);
    *out = (MwColor){value >> 16, value >> 8, value, digits == 8 ? value >> 24 : 255};
    return TRUE;
}

gboolean
mw_image_check_size(gint64 width, gint64 height, gint64 max_pixels, GError **error)
{
    if (width > 0 && height > 0 && width <= MW_IMAGE_MAX_SIDE && height <= MW_IMAGE_MAX_SIDE &&
        width * height <= max_pixels)
        return TRUE;
    return mw_fail(error, MW_ERROR_LIMIT,
                   "a picture of %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT " pixels is outside the "
                   "limit of 1 to %d a side and %" G_GINT64_FORMAT " million in all",
                   width, height, MW_IMAGE_MAX_SIDE, max_pixels / 1000000);
}

MwImage *
mw_image_new_for_path(const char *path)
{
    MwImage *image = g_atomic_rc_box_new0(MwImage);

    image->path = g_strdup(path);
    return image;
}

MwImage *
mw_image_new(gint64 width, gint64 height, GError **error)
{
    if (!mw_image_check_size(width, height, MW_IMAGE_MAX_PIXELS, error))
        return NULL;

    MwImage *image = mw_image_new_for_path(NULL);

    image->width = (int)width;
    image->height = (int)height;
    image->pixels = g_new0(MwColor, width * height);
    return image;
}

MwImage *
mw_image_ref(MwImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void
image_clear(gpointer data)
{
    MwImage *image = data;

    if (image->lender)
        mw_image_unref(image->lender);
    else
        g_free(image->pixels);
    g_free(image->path);
    g_bytes_unref(image->bytes);
}

void
mw_image_unref(MwImage *image)
{
    g_atomic_rc_box_release_full(image, image_clear);
}
