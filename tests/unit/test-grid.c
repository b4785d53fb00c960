#include "unit.h"

#define SIDE 70
#define LOW (-35)

START_TEST(a_grid_acts_as_an_array)
{
    static MwCell model[SIDE][SIDE];
    g_autoptr(MwGrid) grid = mw_grid_new();
    MwRng rng = mw_rng(_i, "grid");
    MwRect bounds = {0};
    MwCell row[SIDE];
    gsize count = 0;

    memset(model, 0, sizeof model);
    for (int i = 0; i < 30 * _i; i++) {
        int x = mw_rng_range(&rng, 0, SIDE - 1);
        int y = mw_rng_range(&rng, 0, SIDE - 1);

        model[y][x] = mw_rng_range(&rng, 0, 2);
        mw_grid_set(grid, LOW + x, LOW + y, model[y][x]);
    }

    g_auto(MwGridIter) it = mw_grid_iter(grid);

    for (int y = 0; y < SIDE; y++) {
        mw_grid_read_row(grid, LOW, LOW + y, SIDE, row);
        ck_assert_mem_eq(row, model[y], sizeof row);
        for (int x = 0; x < SIDE; x++) {
            if (!model[y][x])
                continue;
            count++;
            bounds = mw_rect_union(bounds, (MwRect){LOW + x, LOW + y, 1, 1});
            ck_assert(mw_grid_next(&it));
            ck_assert(it.x == LOW + x && it.y == LOW + y && it.cell == model[y][x]);
        }
    }

    MwRect found = mw_grid_bounds(grid);

    ck_assert(!mw_grid_next(&it));
    ck_assert_uint_eq(mw_grid_count(grid), count);
    ck_assert_mem_eq(&found, &bounds, sizeof bounds);
}
END_TEST

START_TEST(the_farthest_cells_fit_in_one_grid)
{
    g_autoptr(MwGrid) grid = mw_grid_new();

    mw_grid_set(grid, -MW_MAX_COORDINATE, -MW_MAX_COORDINATE, 1);
    mw_grid_set(grid, MW_MAX_COORDINATE, MW_MAX_COORDINATE, 2);
    ck_assert_int_eq(mw_grid_bounds(grid).width, 2000000001);
    ck_assert_uint_eq(mw_grid_get(grid, MW_MAX_COORDINATE, MW_MAX_COORDINATE), 2);
    ck_assert_uint_eq(mw_grid_get(grid, 0, 0), 0);
}
END_TEST

/* The region is the neighbours of 0,0 whose bits are set, in reading order. */
static gboolean
in_pattern(MwPoint at, gpointer pattern)
{
    return (*(const int *)pattern >> ((at.y + 1) * 3 + at.x + 1) & 1) != 0;
}

START_TEST(a_corner_is_wet_if_a_neighbour_that_shares_it_is)
{
    for (int pattern = 0; pattern < 512; pattern++) {
        guint wet = (pattern & 0013 ? MW_CORNER_NW : 0) | (pattern & 0046 ? MW_CORNER_NE : 0) |
                    (pattern & 0310 ? MW_CORNER_SW : 0) | (pattern & 0640 ? MW_CORNER_SE : 0);

        if (!(pattern & 0020))
            ck_assert_uint_eq(mw_autotile_corners((MwPoint){0}, in_pattern, &pattern), wet);
    }
}
END_TEST

START_TEST(a_connector_is_named_after_its_arms)
{
    ck_assert_str_eq(mw_autotile_connector(1 << MW_EAST), "h");
    ck_assert_str_eq(mw_autotile_connector(1 << MW_NORTH | 1 << MW_SOUTH), "v");
    ck_assert_str_eq(mw_autotile_connector(1 << MW_NORTH | 1 << MW_EAST), "corner-ne");
    ck_assert_str_eq(mw_autotile_connector(15 & ~(1 << MW_NORTH)), "tee-s");
    ck_assert_str_eq(mw_autotile_connector(15), "cross");
}
END_TEST

void
add_grid_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_grid_acts_as_an_array, 0, 20);
    tcase_add_test(tests, the_farthest_cells_fit_in_one_grid);
    tcase_add_test(tests, a_corner_is_wet_if_a_neighbour_that_shares_it_is);
    tcase_add_test(tests, a_connector_is_named_after_its_arms);
}
