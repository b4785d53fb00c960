#include "unit.h"

static MwImage *
make_noise(int side, int shades)
{
    MwImage *image = mw_image_new(side, side, NULL);
    MwRng rng = mw_rng(side, "noise");

    for (int i = 0; i < side * side; i++)
        image->pixels[i] = (MwColor){mw_rng_range(&rng, 0, shades), mw_rng_range(&rng, 0, shades),
                                     7, mw_rng_range(&rng, 254, 255)};
    return image;
}

static GBytes *
encode(const MwImage *image)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    ck_assert(mw_image_write_png(image, sink, NULL));
    return mw_sink_steal(sink);
}

/* With few colours it is written with a palette. */
START_TEST(a_png_keeps_every_pixel)
{
    g_autoptr(MwImage) image = make_noise(40, _i ? 255 : 3);
    g_autoptr(GBytes) png = encode(image);
    g_autoptr(MwImage) back = mw_image_new_from_png(png, NULL);

    ck_assert_mem_eq(back->pixels, image->pixels, sizeof(MwColor) * 40 * 40);
}
END_TEST

START_TEST(a_png_cut_short_is_refused)
{
    g_autoptr(MwImage) image = make_noise(8, 255);
    g_autoptr(GBytes) png = encode(image);

    for (gsize length = 0; length < g_bytes_get_size(png) - 24; length += 7) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(png, 0, length);
        g_autoptr(GError) error = NULL;

        ck_assert_ptr_null(mw_image_new_from_png(part, &error));
        ck_assert_ptr_nonnull(error);
    }
}
END_TEST

/* As Tiled documents the bits: the diagonal flip comes first. */
START_TEST(flips_move_pixels_as_in_tiled)
{
    static const char *const expected[] = {"abcd", "acbd", "cdab", "bdac",
                                           "badc", "cadb", "dcba", "dbca"};
    g_autoptr(MwImage) source = mw_image_new(2, 2, NULL);
    g_autoptr(MwImage) target = mw_image_new(2, 2, NULL);
    const MwRect all = {0, 0, 2, 2};

    for (int i = 0; i < 4; i++)
        source->pixels[i] = (MwColor){'a' + i, 0, 0, 255};
    mw_image_blit(target, &(MwBlit){source, all, all, .flips = (MwCell)_i << 29});
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(target->pixels[i].r, expected[_i][i]);
}
END_TEST

static MwImage *
mottled(MwRng *rng, gboolean opaque)
{
    MwImage *image = mw_image_new(61, 40, NULL);
    int sort = 0;

    for (int i = 0; i < image->width * image->height; i++) {
        if (mw_rng_range(rng, 0, 30) == 0)
            sort = mw_rng_range(rng, 0, 2);

        int alpha = mw_rng_range(rng, 0, 255);

        alpha = opaque || sort == 0 ? 255 : sort == 1 ? 0 : alpha;
        image->pixels[i] = (MwColor){mw_rng_range(rng, 0, 255), i % 256, i * 7 % 256, alpha};
    }
    return image;
}

/* A white tint changes nothing, but takes the pixels one at a time. */
START_TEST(blocks_blend_as_single_pixels_do)
{
    MwRng rng = mw_rng(_i, "blend");
    MwRng twin = rng;
    g_autoptr(MwImage) fast = mottled(&twin, _i % 2);
    g_autoptr(MwImage) slow = mottled(&rng, _i % 2);
    g_autoptr(MwImage) source = mottled(&rng, FALSE);
    MwBlit blit = {
        source, {-2, 0, 66, 40}, {-3, 1, _i & 2 ? 66 : 90, 40}, .replace = (_i & 4) != 0};

    mw_image_blit(fast, &blit);
    blit.tint = &(MwColor){255, 255, 255, 255};
    mw_image_blit(slow, &blit);
    ck_assert_mem_eq(fast->pixels, slow->pixels, sizeof(MwColor) * fast->width * fast->height);
}

START_TEST(a_blit_stays_inside_both_images)
{
    g_autoptr(MwImage) source = mw_image_new(2, 2, NULL);
    g_autoptr(MwImage) target = mw_image_new(3, 3, NULL);

    memset(source->pixels, 255, sizeof(MwColor) * 4);
    mw_image_blit(target, &(MwBlit){source, {0, 0, 9, 9}, .to = {-1, -1, 9, 9}});
    for (int i = 0; i < 9; i++)
        ck_assert_int_eq(target->pixels[i].a, i == 0 ? 255 : 0);
}
END_TEST

void
add_image_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_png_keeps_every_pixel, 0, 2);
    tcase_add_test(tests, a_png_cut_short_is_refused);
    tcase_add_loop_test(tests, flips_move_pixels_as_in_tiled, 0, 8);
    tcase_add_loop_test(tests, blocks_blend_as_single_pixels_do, 0, 8);
    tcase_add_test(tests, a_blit_stays_inside_both_images);
}
