#include "core/draw/joining.h"
#include "unit.h"

#include <mapwright/autotile.h>

#define MOST_TILES 6

/* Three cells by three. */
typedef struct {
    MwPiece tiles[3][3][MOST_TILES];
} Patch;

static const MwPoint MIDDLE = {1, 1};
/* The sides, and then the corner that follows each clockwise. */
static const MwPoint AROUND[8] = {{1, 0}, {2, 1}, {1, 2}, {0, 1}, {2, 0}, {2, 2}, {0, 2}, {0, 0}};

static void
read_stack(MwPoint at, GArray *stack, gpointer user)
{
    const MwPiece *pieces = ((Patch *)user)->tiles[at.y][at.x];

    for (int i = 0; pieces[i].name; i++) {
        MwStackTile tile = {pieces[i], mw_catalog_find(pieces[i].name)->meaning,
                            mw_catalog_find(pieces[i].name)->traits.joins, i};

        g_array_append_val(stack, tile);
    }
}

static void
write_stack(MwPoint at, const GArray *stack, gpointer user)
{
    ck_assert_uint_lt(stack->len, MOST_TILES);
    for (guint i = 0; i < MOST_TILES; i++)
        ((Patch *)user)->tiles[at.y][at.x][i] =
            i < stack->len ? g_array_index(stack, MwStackTile, i).piece : (MwPiece){0};
}

/* Has `tile` on the cells of AROUND whose bit is set, `middle` between them, and joins that. */
static Patch
join_middle(guint around, const char *tile, const char *middle, const char *family)
{
    g_autoptr(MwGrid) changed = mw_grid_new();
    Patch patch = {0};

    for (guint i = 0; i < 8; i++)
        patch.tiles[AROUND[i].y][AROUND[i].x][0].name = around >> i & 1 ? tile : "grass-1";
    patch.tiles[1][1][0].name = middle;
    mw_grid_set(changed, MIDDLE.x, MIDDLE.y, 1);
    mw_join(&(MwStacks){{0, 0, 3, 3}, read_stack, write_stack, &patch}, changed,
            family ? mw_family_find(family) : NULL);
    return patch;
}

START_TEST(a_wall_runs_to_exactly_the_walls_beside_it)
{
    for (guint around = 0; around < 256; around++) {
        Patch patch = join_middle(around, "wall", "interior-wall-h", "interior-wall");
        guint arms = 16;

        ck_assert_ptr_eq(mw_family_of(patch.tiles[1][1][0], &arms),
                         mw_family_find("interior-wall"));
        ck_assert_uint_eq(arms, around & 15);
    }
}
END_TEST

START_TEST(a_door_lies_along_its_wall)
{
    static const char *const families[] = {"interior-door", "interior-cave-mouth", "door"};

    for (guint i = 0; i < G_N_ELEMENTS(families); i++)
        for (guint walls = 1; walls < 16; walls++) {
            const char *piece = mw_family_find(families[i])->pieces[0].name;
            Patch patch = join_middle(walls, "wall", piece, families[i]);
            guint arms = 0;

            mw_family_of(patch.tiles[1][1][0], &arms);
            ck_assert(arms == MW_ARMS_ACROSS || arms == MW_ARMS_DOWN);
            ck_assert_int_ge(__builtin_popcount(walls & arms), __builtin_popcount(walls & ~arms));
        }
}
END_TEST

/* The sides, and above them the corners, that a piece of shore draws as sea. */
static guint
sea_of(const char *name)
{
    static const char letters[] = "nesw";
    guint sides = 0;

    for (const char *letter = strrchr(name, '-') + 1; *letter && !strstr(name, "islet"); letter++)
        sides |= 1U << (strchr(letters, *letter) - letters);

    guint before = (sides >> 1 | sides << 3) & 15, after = (sides << 1 | sides >> 3) & 15;

    if (strstr(name, "inner"))
        return (sides & before) << 4;
    return strstr(name, "islet") ? 15 : strstr(name, "cape") ? sides | before | after : sides;
}

START_TEST(a_shore_draws_the_sea_where_it_is_and_nowhere_else)
{
    for (guint sea = 0; sea < 256; sea++) {
        Patch patch = join_middle(sea, "water-1", "grass-1", NULL);
        guint sides = sea & 15, drawn = 0;
        guint lone_corners = sea >> 4 & ~(sides | sides >> 1 | sides << 3);

        for (const MwPiece *piece = patch.tiles[1][1] + 1; piece->name; piece++) {
            ck_assert_uint_eq(drawn & sea_of(piece->name), 0);
            drawn |= sea_of(piece->name);
        }
        ck_assert_uint_eq(drawn, sides | lone_corners << 4);
    }
}
END_TEST

START_TEST(a_turned_piece_has_its_arms_turned)
{
    guint arms = 0;

    /* A quarter turn to the right. */
    mw_family_of((MwPiece){"road-corner-ne", MW_CELL_FLIP_X | MW_CELL_FLIP_DIAGONAL}, &arms);
    ck_assert_str_eq(mw_autotile_path(arms), "corner-se");
    mw_family_of((MwPiece){"road-tee-n", MW_CELL_FLIP_Y}, &arms);
    ck_assert_str_eq(mw_autotile_path(arms), "tee-s");
}
END_TEST

void
add_joining_tests(TCase *tests)
{
    tcase_add_test(tests, a_wall_runs_to_exactly_the_walls_beside_it);
    tcase_add_test(tests, a_door_lies_along_its_wall);
    tcase_add_test(tests, a_shore_draws_the_sea_where_it_is_and_nowhere_else);
    tcase_add_test(tests, a_turned_piece_has_its_arms_turned);
}
