#include "unit.h"

#include <mapwright/json.h>
#include <mapwright/wang.h>

#define SIDE 20
#define CELLS (SIDE * SIDE)

enum {
    SAND = 1,
    BRICK,
    COBBLE,
    DIRT
};

/* Bits for the corner combinations that a pair of colours has. */
#define COMPLETE 0xffffU
#define NO_DIAGONALS (COMPLETE & ~(1U << 5 | 1U << 10))
#define NO_INNER_CORNERS (NO_DIAGONALS & ~(1U << 7 | 1U << 11 | 1U << 13 | 1U << 14))

static const MwProjection projections[] = {
    {0},
    {.kind = MW_PROJECTION_STAGGERED},
    {.kind = MW_PROJECTION_STAGGERED, .stagger_columns = TRUE, .stagger_even = TRUE},
};

static MwTileset *
new_tileset(void)
{
    MwTileset *tileset = mw_tileset_new("test", 16, 16);

    mw_tileset_add_terrain(tileset, "set");
    return tileset;
}

static void
add_tile(MwTileset *tileset, MwWangId id)
{
    MwTerrain *terrain = tileset->terrains->pdata[0];
    MwTerrainTile tile = {.tile = (int)terrain->tiles->len};

    for (int slot = 0; slot < MW_WANG_SLOTS; slot++)
        tile.colors[slot] = (guint8)mw_wang_id_color(id, slot);
    g_array_append_val(terrain->tiles, tile);
}

static void
add_pair(MwTileset *tileset, int inside, int outside, guint combinations)
{
    for (guint corners = 0; corners < 16; corners++)
        if (combinations >> corners & 1)
            add_tile(tileset, mw_wang_id_from_corners(corners, inside, outside));
}

/* The 47 tiles, in which a corner is inside only if both of its edges are. */
static void
add_blob(MwTileset *tileset, int inside, int outside)
{
    for (guint bits = 0; bits < 256; bits++) {
        MwWangId id = 0;

        for (int slot = 0; slot < MW_WANG_SLOTS; slot++)
            id |= (MwWangId)(bits >> slot & 1 ? inside : outside) << 8 * slot;
        if (!(bits & 0xaa & ~(bits << 1 & (bits >> 1 | bits << 7))))
            add_tile(tileset, id);
    }
}

static void
carry(JsonObject **carried, const char *json)
{
    g_autoptr(JsonNode) node = mw_json_parse(json, strlen(json), NULL);

    mw_carry(carried, "tiled", json_node_get_object(node));
}

static MwWangSet *
set_of(const MwTileset *tileset)
{
    return mw_wang_set_new(tileset, tileset->terrains->pdata[0]);
}

typedef enum {
    DESERT,
    CHAIN,
    MANY,
    BOXES,
    OVERLAY,
    ROADS,
    BLOBS,
    RAGGED,
    KINDS
} Kind;

static MwTileset *
tileset_of(Kind kind, MwRng *rng)
{
    MwTileset *tileset = new_tileset();

    for (int color = 2; color <= (kind == MANY ? 254 : kind == CHAIN ? 6 : DIRT); color++) {
        if (kind == BLOBS)
            add_blob(tileset, color, SAND);
        else if (kind == ROADS)
            for (guint arms = 0; arms < 16; arms++)
                add_tile(tileset, mw_wang_id_from_corners(arms, color, SAND) >> 8);
        else if (kind == RAGGED)
            add_pair(tileset, color, color - 1, (guint)mw_rng_next(rng) | 1);
        else if (kind == CHAIN || kind == MANY)
            add_pair(tileset, color, kind == CHAIN ? color - 1 : (color + 6) / 8, COMPLETE);
        else
            add_pair(tileset, color, kind != OVERLAY,
                     kind == BOXES ? NO_INNER_CORNERS : NO_DIAGONALS);
    }
    return tileset;
}

/* Rectangles of any size, down to single cells. */
static void
scatter(guint8 *colors, int count, MwRng *rng)
{
    memset(colors, SAND, CELLS);
    for (int i = 0; i < 25; i++) {
        int color = mw_rng_range(rng, 1, count);
        MwRect box = {0};

        box.x = mw_rng_range(rng, 0, SIDE - 1);
        box.y = mw_rng_range(rng, 0, SIDE - 1);
        box.width = mw_rng_range(rng, 1, MIN(7, SIDE - box.x));
        box.height = mw_rng_range(rng, 1, MIN(7, SIDE - box.y));
        MW_FOR_CELLS (at, box)
            colors[at.y * SIDE + at.x] = (guint8)color;
    }
}

/* Goes by the tiles alone, and by the projection's own neighbours. */
static void
assert_agreement(const MwWangSet *set, const MwProjection *projection, const MwWangTile *tiles)
{
    MwRect area = {0, 0, SIDE, SIDE};
    int faults = 0;

    MW_FOR_CELLS (at, area) {
        MwWangId own, other;

        faults += !mw_wang_tile_id(set, tiles[at.y * SIDE + at.x], &own);
        for (int side = 0; side < 4; side++) {
            MwPoint next = mw_projection_neighbour(projection, at, side);

            if (!mw_rect_contains(area, next))
                continue;
            mw_wang_tile_id(set, tiles[next.y * SIDE + next.x], &other);
            for (int i = -1; i <= 1; i++)
                faults += mw_wang_id_color(own, (2 * side + 8 + i) % 8) !=
                          mw_wang_id_color(other, (2 * side + 12 - i) % 8);
        }
    }
    ck_assert_int_eq(faults, 0);
}

static MwWangTile
read_tile(MwPoint cell, gpointer user)
{
    return ((MwWangTile *)user)[cell.y * SIDE + cell.x];
}

static void
write_tile(MwPoint cell, MwWangTile tile, gpointer user)
{
    ((MwWangTile *)user)[cell.y * SIDE + cell.x] = tile;
}

static void
paint(const MwWangSet *set, const MwProjection *projection, MwWangTile *tiles, MwRect box,
      int color)
{
    MwWangLayer layer = {*projection, {0, 0, SIDE, SIDE}, read_tile, write_tile, tiles, G_MAXINT};
    g_autoptr(MwGrid) cells = mw_grid_new();

    mw_grid_fill(cells, box, MW_WANG_WHOLE_CELL);
    mw_wang_paint(set, &layer, cells, color);
}

START_TEST(neighbours_agree_after_any_fill_and_any_stroke)
{
    MwRng rng = mw_rng(_i, "wang");
    g_autoptr(MwTileset) tileset = tileset_of(_i, &rng);
    g_autoptr(MwWangSet) set = set_of(tileset);
    guint8 colors[CELLS];
    MwWangTile tiles[CELLS];

    for (guint seed = 0; seed < (g_getenv("MAPWRIGHT_SWEEP") ? 300 : 3); seed++) {
        MwWangWish wish = {projections[seed % 3], {0, 0, SIDE, SIDE}, colors, .seed = seed};

        scatter(colors, set->color_count, &rng);
        for (int color = 0; color <= set->color_count; color++) {
            wish.rules[color].weight = (guint8)mw_rng_range(&rng, 0, 9);
            wish.rules[color].keep = (guint8)mw_rng_range(&rng, 0, 2);
        }
        ck_assert_int_ge(mw_wang_fill(set, &wish, tiles, NULL), 0);
        assert_agreement(set, &wish.projection, tiles);
        for (int i = 1; i < 4; i++)
            paint(set, &wish.projection, tiles, (MwRect){5 * i, (int)seed % SIDE, i, 4 - i},
                  mw_rng_range(&rng, 1, set->color_count));
        assert_agreement(set, &wish.projection, tiles);
    }
}
END_TEST

static int
count_corners(MwWangId id, int color)
{
    int count = 0;

    for (int slot = 1; slot < MW_WANG_SLOTS; slot += 2)
        count += mw_wang_id_color(id, slot) == color;
    return count;
}

START_TEST(colours_without_a_transition_are_parted_by_one_line_of_another)
{
    g_autoptr(MwTileset) tileset = tileset_of(DESERT, NULL);
    g_autoptr(MwWangSet) set = set_of(tileset);
    guint8 colors[CELLS];
    MwWangWish wish = {.area = {0, 0, SIDE, SIDE}, .colors = colors};
    MwWangTile tiles[CELLS];
    MwWangId ids[CELLS];

    ck_assert_int_eq(set->base, SAND);
    ck_assert_int_eq(mw_wang_distance(set, BRICK, DIRT), 2);
    for (int i = 0; i < CELLS; i++)
        colors[i] = i % SIDE < 10 ? BRICK : DIRT;
    mw_wang_fill(set, &wish, tiles, ids);
    for (int i = 0; i < CELLS; i++)
        ck_assert_int_eq(count_corners(ids[i], colors[i]), i % SIDE == 9 || i % SIDE == 10 ? 2 : 4);
}
END_TEST

START_TEST(distant_colours_get_rings_and_the_rest_stays)
{
    g_autoptr(MwTileset) tileset = tileset_of(CHAIN, NULL);
    g_autoptr(MwWangSet) set = set_of(tileset);
    guint8 colors[CELLS];
    MwWangWish wish = {.area = {0, 0, SIDE, SIDE}, .colors = colors};
    MwWangTile tiles[CELLS];
    MwWangId id;

    memset(colors, SAND, CELLS);
    colors[10 * SIDE + 10] = _i ? SAND : 6;
    mw_wang_fill(set, &wish, tiles, NULL);
    if (_i)
        paint(set, &wish.projection, tiles, (MwRect){10, 10, 1, 1}, 6);
    MW_FOR_CELLS (at, wish.area) {
        int away = MAX(MAX(10 - at.x, at.x - 11), MAX(10 - at.y, at.y - 11));

        mw_wang_tile_id(set, tiles[at.y * SIDE + at.x], &id);
        ck_assert_int_eq(mw_wang_id_color(id, 7), MAX(6 - away, SAND));
    }
}
END_TEST

START_TEST(the_lighter_of_two_wished_corners_gives_way)
{
    g_autoptr(MwTileset) tileset = tileset_of(DESERT, NULL);
    g_autoptr(MwWangSet) set = set_of(tileset);
    const MwWangId points[] = {mw_wang_id_from_corners(3, DIRT, BRICK), mw_wang_id_all(DIRT)};
    MwWangWish wish = {.area = {0, 0, 2, 1}, .points = points};
    MwWangTile tiles[2];
    MwWangId ids[2];

    wish.rules[_i ? DIRT : BRICK].weight = 9;
    mw_wang_fill(set, &wish, tiles, ids);
    ck_assert(ids[0] == mw_wang_id_from_corners(3, _i ? DIRT : SAND, _i ? SAND : BRICK));
}
END_TEST

START_TEST(thin_walls_stay_shut_and_thin_paths_open)
{
    g_autoptr(MwTileset) tileset = tileset_of(DESERT, NULL);
    g_autoptr(MwWangSet) set = set_of(tileset);
    guint8 colors[CELLS];
    MwWangWish wish = {.area = {0, 0, SIDE, SIDE}, .colors = colors};
    MwWangTile tiles[CELLS];
    MwWangId ids[CELLS];

    wish.rules[SAND] = (MwWangRule){1, 1};
    wish.rules[COBBLE] = (MwWangRule){2, 1};
    wish.rules[BRICK] = (MwWangRule){_i ? 8 : 0, 2};
    for (int i = 0; i < CELLS; i++)
        colors[i] = (guint8)("11121123211222122333"[i % SIDE] - '0');
    ck_assert_int_eq(mw_wang_fill(set, &wish, tiles, ids), 0);
    for (int i = 0; i < CELLS; i++)
        ck_assert_int_ne(count_corners(ids[i], BRICK), colors[i] == BRICK ? 0 : 4);
}
END_TEST

START_TEST(a_complete_set_keeps_every_cell_of_noise)
{
    g_autoptr(MwTileset) tileset = new_tileset();
    MwRng rng = mw_rng(_i, "noise");
    guint8 colors[CELLS];
    MwWangWish wish = {projections[_i], {0, 0, SIDE, SIDE}, colors, {{0}, {1, 1}, {2, 2}}, 0};
    MwWangTile tiles[CELLS];

    add_pair(tileset, BRICK, SAND, COMPLETE);
    for (int i = 0; i < CELLS; i++)
        colors[i] = (guint8)mw_rng_range(&rng, SAND, BRICK);

    g_autoptr(MwWangSet) set = set_of(tileset);

    ck_assert_int_eq(mw_wang_fill(set, &wish, tiles, NULL), 0);
}
END_TEST

START_TEST(a_road_or_a_blob_stays_in_its_own_cells)
{
    g_autoptr(MwTileset) tileset = tileset_of(_i ? ROADS : BLOBS, NULL);
    g_autoptr(MwWangSet) set = set_of(tileset);
    guint8 colors[CELLS];
    MwWangWish wish = {.area = {0, 0, SIDE, SIDE}, .colors = colors};
    MwWangTile tiles[CELLS];
    MwWangId ids[CELLS], painted;

    for (int i = 0; i < CELLS; i++)
        colors[i] = i % SIDE == 4 ? DIRT : SAND;
    mw_wang_fill(set, &wish, tiles, ids);
    ck_assert(ids[5 * SIDE + 4] == (0x0101010401010104 & set->slots));
    ck_assert(ids[5 * SIDE + 5] == set->colors[SAND].fill);
    paint(set, &wish.projection, tiles, (MwRect){5, 5, 3, 1}, DIRT);
    mw_wang_tile_id(set, tiles[5 * SIDE + 4], &painted);
    ck_assert(painted == (0x0101010401040104 & set->slots));
    mw_wang_tile_id(set, tiles[6 * SIDE + 6], &painted);
    ck_assert(painted == set->colors[SAND].fill);
}
END_TEST

START_TEST(a_mixed_set_may_have_ground_at_corners_and_roads_on_edges)
{
    g_autoptr(MwTileset) tileset = new_tileset();
    guint8 colors[CELLS];
    MwWangWish wish = {.area = {0, 0, SIDE, SIDE}, .colors = colors};
    MwWangTile tiles[CELLS];
    MwWangId id, sand = mw_wang_id_from_corners(15, SAND, 0);

    add_pair(tileset, BRICK, SAND, COMPLETE);
    for (guint arms = 1; arms < 16; arms++)
        add_tile(tileset, sand | mw_wang_id_from_corners(arms, COBBLE, 0) >> 8);

    g_autoptr(MwWangSet) set = set_of(tileset);

    for (int i = 0; i < CELLS; i++)
        colors[i] = i % SIDE == 4 ? COBBLE : i % SIDE > 15 ? BRICK : SAND;
    mw_wang_fill(set, &wish, tiles, NULL);
    paint(set, &wish.projection, tiles, (MwRect){5, 5, 3, 1}, COBBLE);
    paint(set, &wish.projection, tiles, (MwRect){10, 10, 1, 1}, BRICK);
    assert_agreement(set, &wish.projection, tiles);
    mw_wang_tile_id(set, tiles[5 * SIDE + 4], &id);
    ck_assert(id == (sand | mw_wang_id_from_corners(7, COBBLE, 0) >> 8));
    mw_wang_tile_id(set, tiles[10 * SIDE + 10], &id);
    ck_assert(id == mw_wang_id_from_corners(15, BRICK, 0));
}
END_TEST

START_TEST(flips_fill_the_gaps_that_the_tileset_allows)
{
    static const struct {
        const char *json;
        guint corners, fills;
    } cases[] = {
        {"{}", 1, 1},
        {"{\"transformations\": {\"hflip\": true}}", 1 | 8, 2},
        {"{\"transformations\": {\"vflip\": true}}", 1 | 2, 2},
        {"{\"transformations\": {\"rotate\": true}}", 15, 4},
        {"{\"transformations\": {\"rotate\": true, \"hflip\": true}}", 15, 8},
        {"{\"transformations\": {\"rotate\": true, \"preferuntransformed\": true}}", 15, 1},
    };
    g_autoptr(MwTileset) tileset = new_tileset();
    guint seen = 0;

    carry(&tileset->carried, cases[_i].json);
    add_pair(tileset, BRICK, SAND, 1U << 0 | 1U << 1);

    g_autoptr(MwWangSet) set = set_of(tileset);

    for (guint corner = 1; corner < 16; corner *= 2)
        ck_assert_int_eq(mw_wang_has(set, mw_wang_id_from_corners(corner, BRICK, SAND)),
                         (cases[_i].corners & corner) != 0);
    for (int x = 0; x < 100; x++)
        seen |= 1U << (mw_wang_pick(set, mw_wang_id_all(SAND), 0, (MwPoint){x, 0}).flips >> 29);
    ck_assert_uint_eq(__builtin_popcount(seen), cases[_i].fills);
    /* Tiled turns a tile clockwise by these two flips. */
    ck_assert(mw_wang_id_flip(0x0807060504030201, MW_CELL_FLIP_DIAGONAL | MW_CELL_FLIP_X) ==
              0x0605040302010807);
}
END_TEST

START_TEST(tiles_are_picked_by_their_probabilities)
{
    g_autoptr(MwTileset) tileset = new_tileset();
    int counts[3] = {0};

    for (int i = 0; i < 3; i++)
        add_tile(tileset, mw_wang_id_all(SAND));
    carry(&mw_tileset_info(tileset, 0)->carried, "{\"probability\": 0}");
    carry(&mw_tileset_info(tileset, 2)->carried, "{\"probability\": 0.25}");

    g_autoptr(MwWangSet) set = set_of(tileset);

    for (int i = 0; i < 5000; i++)
        counts[mw_wang_pick(set, mw_wang_id_all(SAND), 1, (MwPoint){i % 70, i / 70}).tile]++;
    ck_assert_int_eq(counts[0], 0);
    ck_assert_int_lt(ABS(counts[2] - 1000), 100);
    ck_assert_int_eq(set->colors[SAND].icon, 1);
}
END_TEST

START_TEST(the_likelier_colour_goes_between)
{
    g_autoptr(MwTileset) tileset = new_tileset();
    MwWangWish wish = {.area = {0, 0, 2, 1}, .colors = (const guint8[]){3, 4}};
    MwWangTile tiles[2];
    MwWangId ids[2];

    carry(&((MwTerrain *)tileset->terrains->pdata[0])->carried,
          _i ? "{\"colors\": [{\"probability\": 0.1}]}"
             : "{\"colors\": [{}, {\"probability\": 0.1}]}");
    for (int i = 0; i < 4; i++)
        add_pair(tileset, 3 + i / 2, 1 + i % 2, COMPLETE);

    g_autoptr(MwWangSet) set = set_of(tileset);

    mw_wang_fill(set, &wish, tiles, ids);
    ck_assert_int_eq(count_corners(ids[0], 1 + _i), 2);
}
END_TEST

void
add_wang_tests(TCase *tests)
{
    tcase_add_loop_test(tests, neighbours_agree_after_any_fill_and_any_stroke, 0, KINDS);
    tcase_add_test(tests, colours_without_a_transition_are_parted_by_one_line_of_another);
    tcase_add_loop_test(tests, distant_colours_get_rings_and_the_rest_stays, 0, 2);
    tcase_add_loop_test(tests, the_lighter_of_two_wished_corners_gives_way, 0, 2);
    tcase_add_loop_test(tests, thin_walls_stay_shut_and_thin_paths_open, 0, 2);
    tcase_add_loop_test(tests, a_complete_set_keeps_every_cell_of_noise, 0, 3);
    tcase_add_loop_test(tests, a_road_or_a_blob_stays_in_its_own_cells, 0, 2);
    tcase_add_test(tests, a_mixed_set_may_have_ground_at_corners_and_roads_on_edges);
    tcase_add_loop_test(tests, flips_fill_the_gaps_that_the_tileset_allows, 0, 6);
    tcase_add_test(tests, tiles_are_picked_by_their_probabilities);
    tcase_add_loop_test(tests, the_likelier_colour_goes_between, 0, 2);
}
