#include <mapwright/error.h>
#include <mapwright/image.h>

#include <png.h>
#include <string.h>

typedef struct {
    const guint8 *next;
    gsize left;
} Cursor;

/* The error pointer is a `char **` that gets a new copy of the message. */
static void
on_error(png_structp png, png_const_charp message)
{
    *(char **)png_get_error_ptr(png) = g_strdup(message);
    png_longjmp(png, 1);
}

static void
on_warning(png_structp png G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED)
{
}

static void
read_bytes(png_structp png, png_bytep out, size_t count)
{
    Cursor *cursor = png_get_io_ptr(png);

    if (count > cursor->left)
        png_error(png, "the file ends too early");
    memcpy(out, cursor->next, count);
    cursor->next += count;
    cursor->left -= count;
}

/* Gamma is left alone, as Tiled and game engines leave it. */
static gboolean
read_pixels(png_structp png, png_infop info, MwImage *image, GError **error)
{
    /* Skips all that does not make the pixels. Text and profiles can inflate to gigabytes. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!mw_image_check_size(png_get_image_width(png, info), png_get_image_height(png, info),
                             MW_IMAGE_MAX_PIXELS, error))
        return FALSE;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);

    int passes = png_set_interlace_handling(png);

    png_read_update_info(png, info);
    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    image->pixels = g_new(MwColor, (gsize)image->width * image->height);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)(image->pixels + (gsize)y * image->width), NULL);
    return TRUE;
}

static gboolean
read_guarded(png_structp png, png_infop info, MwImage *image, GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "the PNG is damaged: %s",
                       *(char **)png_get_error_ptr(png));
    return read_pixels(png, info, image, error);
}

gboolean
mw_image_decode(MwImage *image, GError **error)
{
    g_autofree char *fault = NULL;
    Cursor cursor;

    cursor.next = g_bytes_get_data(image->bytes, &cursor.left);
    if (cursor.left < 8 || png_sig_cmp(cursor.next, 0, 8) != 0)
        return mw_fail(error, MW_ERROR_UNSUPPORTED, "not a PNG picture; save it as PNG");

    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &fault, on_error, on_warning);
    png_infop info = png_create_info_struct(png);

    png_set_read_fn(png, &cursor, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);

    gboolean done = read_guarded(png, info, image, error);

    png_destroy_read_struct(&png, &info, NULL);
    if (!done)
        g_clear_pointer(&image->pixels, g_free);
    return done;
}

MwImage *
mw_image_new_from_png(GBytes *bytes, GError **error)
{
    g_autoptr(MwImage) image = mw_image_new_for_path(NULL);

    image->bytes = g_bytes_ref(bytes);
    return mw_image_decode(image, error) ? g_steal_pointer(&image) : NULL;
}
