#include "unit.h"

/* The values that SplitMix64's reference code gives for a state of 1234567. */
START_TEST(the_numbers_are_splitmix64)
{
    MwRng rng = {1234567};

    ck_assert_uint_eq(mw_rng_next(&rng), G_GUINT64_CONSTANT(6457827717110365317));
    ck_assert_uint_eq(mw_rng_next(&rng), G_GUINT64_CONSTANT(3203168211198807973));
    ck_assert_uint_eq(mw_rng_next(&rng), G_GUINT64_CONSTANT(9817491932198370423));
}
END_TEST

START_TEST(first_draws_of_neighbouring_seeds_fill_a_range_evenly)
{
    int counts[4] = {0};

    for (guint64 seed = 0; seed < 4000; seed++) {
        MwRng rng = mw_rng(seed, "layout");

        counts[mw_rng_range(&rng, -1, 2) + 1]++;
    }
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
        ck_assert(counts[i] > 900 && counts[i] < 1100);
}
END_TEST

START_TEST(streams_of_one_seed_differ)
{
    MwRng layout = mw_rng(7, "layout");
    MwRng looks = mw_rng(7, "looks");

    ck_assert_uint_ne(mw_rng_next(&layout), mw_rng_next(&looks));
}
END_TEST

void
add_rng_tests(TCase *tests)
{
    tcase_add_test(tests, the_numbers_are_splitmix64);
    tcase_add_test(tests, first_draws_of_neighbouring_seeds_fill_a_range_evenly);
    tcase_add_test(tests, streams_of_one_seed_differ);
}
