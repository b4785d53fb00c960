#include "unit.h"

#include <mapwright/sight.h>

#define SIDE 4
#define CELLS (SIDE * SIDE)

/* Returns a bit for each cell that is seen. The map lies off the origin. */
static int
see(int walls, int eye, int radius)
{
    guint8 cells[CELLS];
    MwSightMap map = {{-2, 7, SIDE, SIDE}, cells};
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    int bits = 0;

    for (int i = 0; i < CELLS; i++)
        cells[i] = MW_SIGHT_KNOWN | (walls >> i & 1 ? MW_SIGHT_OPAQUE : 0);
    mw_shadowcast(&map, (MwPoint){map.area.x + eye % SIDE, map.area.y + eye / SIDE}, radius, seen);
    for (guint i = 0; i < seen->len; i++)
        bits |= 1 << (mw_sight_cell(&map, g_array_index(seen, MwPoint, i)) - cells);
    return bits;
}

START_TEST(on_every_tiny_map_floor_sees_what_sees_it)
{
    int faults = 0;

    for (int walls = 0; walls < 1 << CELLS; walls++) {
        int seen[CELLS];

        for (int eye = 0; eye < CELLS; eye++)
            seen[eye] = walls >> eye & 1 ? 0 : see(walls, eye, SIDE) & ~walls;
        for (int i = 0; i < CELLS * CELLS; i++)
            faults += (seen[i / CELLS] >> i % CELLS & 1) != (seen[i % CELLS] >> i / CELLS & 1);
    }
    ck_assert_int_eq(faults, 0);
}

START_TEST(a_wall_is_seen_and_what_lies_behind_it_is_not)
{
    ck_assert_int_eq(see(0, 0, SIDE), 0xffff);
    ck_assert_int_eq(see(0, 0, 1), 0x0033);
    ck_assert_int_eq(see(0x4444, 4, SIDE), 0x7777);
}

void
add_shadowcast_tests(TCase *tests)
{
    tcase_add_test(tests, on_every_tiny_map_floor_sees_what_sees_it);
    tcase_add_test(tests, a_wall_is_seen_and_what_lies_behind_it_is_not);
}
