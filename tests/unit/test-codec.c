#include "unit.h"

#include <mapwright/codec.h>

#define WIDTH 75
#define HEIGHT 53

/* A JPEG of smooth colours with an EXIF orientation. */
static GBytes *
make_jpeg(int orientation)
{
    char exif[] = "\xff\xe1\0\x22"
                  "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
    g_autoptr(MwImage) image = mw_image_new(WIDTH, HEIGHT, NULL);
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    for (int i = 0; i < WIDTH * HEIGHT; i++)
        image->pixels[i] = (MwColor){i % WIDTH * 3, i / WIDTH * 4, 90, 255};
    ck_assert(mw_image_write_jpeg(image, 95, sink, NULL));
    *(char *)memchr(exif, '?', sizeof exif) = (char)orientation;
    g_string_insert_len(mw_sink_buffer(sink), 2, exif, sizeof exif - 1);
    return mw_sink_steal(sink);
}

static gboolean
expect_row(int y, const MwColor *row, gpointer data, GError **error G_GNUC_UNUSED)
{
    MwImage *image = data;

    ck_assert_mem_eq(row, image->pixels + (gsize)y * image->width, sizeof *row * image->width);
    image->height--;
    return TRUE;
}

static void
expect_mean(MwColor found, const MwImage *whole, MwRect square, int tolerance)
{
    int red = 0;
    int green = 0;

    MW_FOR_CELLS (at, square) {
        red += whole->pixels[at.y * whole->width + at.x].r;
        green += whole->pixels[at.y * whole->width + at.x].g;
    }
    ck_assert_int_le(ABS(found.r - red / (square.width * square.height)), tolerance);
    ck_assert_int_le(ABS(found.g - green / (square.width * square.height)), tolerance);
}

START_TEST(a_region_is_the_mean_of_the_upright_pixels)
{
    g_autoptr(GBytes) jpeg = make_jpeg(_i);
    g_autoptr(MwImage) whole = mw_image_new_from_bytes(jpeg, NULL);
    MwRng rng = mw_rng(_i, "regions");

    ck_assert_int_eq(whole->width, _i < 5 ? WIDTH : HEIGHT);
    for (int round = 0; round < 24; round++) {
        int step = round % 2 ? 8 : 1;
        int shrink = 1 + round / 2 % 4;
        MwRect region;

        region.x = mw_rng_range(&rng, 0, 30) / step * step;
        region.y = mw_rng_range(&rng, 0, 30) / step * step;
        region.width = mw_rng_range(&rng, step, whole->width - region.x) / step * step;
        region.height = whole->height - region.y;

        g_autoptr(MwImage) part = mw_image_decode_region(jpeg, region, shrink, NULL);
        MwRect all = {0, 0, part->width, part->height};

        MW_FOR_CELLS (at, all) {
            MwRect square = {region.x + at.x * shrink, region.y + at.y * shrink, shrink, shrink};

            expect_mean(part->pixels[at.y * part->width + at.x], whole,
                        mw_rect_intersect(square, region), shrink > 1 ? 5 : 0);
        }
        ck_assert(mw_image_decode_rows(jpeg, region, shrink, expect_row, part, NULL));
        ck_assert_int_eq(part->height, 0);
    }
    ck_assert_ptr_null(mw_image_decode_region(jpeg, (MwRect){1, 0, whole->width, 1}, 1, NULL));
}
END_TEST

START_TEST(a_transparent_pixel_lends_no_colour)
{
    g_autoptr(MwImage) image = mw_image_new(2, 2, NULL);
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    for (int i = 0; i < 4; i++)
        image->pixels[i] = i ? (MwColor){255, 0, 0, 0} : (MwColor){0, 200, 0, 255};
    ck_assert(mw_image_encode(image, NULL));

    g_autoptr(MwImage) small = mw_image_decode_resized(image->bytes, 1, 1, NULL);
    g_autoptr(MwImage) large = mw_image_decode_resized(image->bytes, 5, 7, NULL);

    ck_assert_mem_eq(small->pixels, (&(MwColor){0, 200, 0, 64}), sizeof(MwColor));
    for (int i = 0; i < 5 * 7; i++)
        ck_assert_int_eq(large->pixels[i].r, 0);
    ck_assert(mw_image_write_jpeg(image, 100, sink, NULL));

    g_autoptr(GBytes) jpeg = mw_sink_steal(sink);
    g_autoptr(MwImage) flat = mw_image_new_from_bytes(jpeg, NULL);

    ck_assert_int_ge(flat->pixels[3].g, 250);
}
END_TEST

void
add_codec_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_region_is_the_mean_of_the_upright_pixels, 1, 9);
    tcase_add_test(tests, a_transparent_pixel_lends_no_colour);
}
