/* Lanes, streets and squares. Each is a field of distances, so they merge where they meet. */
#include "sketch.h"

#define STREET_HALF_WIDTH 0.5
#define LANE_HALF_WIDTH 0.33
#define PATH_HALF_WIDTH 0.24
#define PASSES 6
/* Cobbles keep this far from a kerb. */
#define KERB 0.17

static guint
road_arms(gconstpointer town, MwPoint at)
{
    return town_cell(town, at)->road_arms;
}

/* A street runs on past the mouth of a lane, and otherwise a way runs straight past a turning. */
static guint
through_arms(gconstpointer town, MwPoint at)
{
    guint arms = road_arms(town, at);
    guint paved = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (arms & 1U << side && town_beside(town, at, side)->way > ROLE_ROAD)
            paved |= 1U << side;
    return __builtin_popcount(paved) == 2 ? paved : arms & (arms << 2 | arms >> 2);
}

static gboolean
is_fixed(gconstpointer town, MwPoint at)
{
    return town_cell(town, at)->way > ROLE_STREET;
}

static void
add_step(const Town *town, const GArray *line, guint index)
{
    Role from = town_cell(town, line_point(line, index)->cell)->way;
    Role to = town_cell(town, line_point(line, index + 1)->cell)->way;
    gboolean paved =
        (from == ROLE_STREET || to == ROLE_STREET) && from != ROLE_ROAD && to != ROLE_ROAD;

    for (int half = 0; half < 2; half++)
        mw_field_add_band(paved ? town->paved : town->lanes,
                          mw_line_at(line, index + half / 2.0).at,
                          mw_line_at(line, index + (half + 1) / 2.0).at,
                          paved ? STREET_HALF_WIDTH : LANE_HALF_WIDTH);
}

static void
add_network(const Town *town)
{
    g_autoptr(GPtrArray) lines = mw_lines_trace(
        &(Network){town->terrain.window, road_arms, through_arms, is_fixed, town, PASSES});
    MwRect near = town_near(town, 3);

    for (guint i = 0; i < lines->len; i++)
        for (guint j = 0; j + 1 < ((const GArray *)lines->pdata[i])->len; j++)
            add_step(town, lines->pdata[i], j);
    MW_FOR_CELLS (at, near) {
        const TownCell *cell = town_cell(town, at);

        if (cell->way && !cell->road_arms)
            mw_field_add_band(cell->way == ROLE_STREET ? town->paved : town->lanes, cell_middle(at),
                              cell_middle(at), STREET_HALF_WIDTH);
    }
}

/* A square runs on under the water beside it, so that the shore becomes its edge. */
static gboolean
is_square(gconstpointer town, MwPoint at)
{
    MwRect around = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, is_wet(town_cell(town, at)));

    MW_FOR_CELLS (next, around)
        if (town_cell(town, next)->ground == ROLE_PLAZA)
            return TRUE;
    return FALSE;
}

static Field *
find_squares(const Town *town)
{
    Field *squares =
        mw_terrain_shape(&town->terrain, (Shape){.holds = is_square, .user = town, .range = 1});

    for (gsize i = 0; i < field_size(squares); i++)
        squares->values[i] = MIN(squares->values[i] + 0.24F, 0.16F - town->shore->values[i]);
    return squares;
}

/* Staggered rows of stones, of which only some are picked out. */
static void
add_cobbles(const Town *town, guint question, MwColor color)
{
    int rows = town_has_room(town, 56) ? 7 : 5;
    double share = town_has_room(town, 56) ? 0.42 : 0.24;
    MwRect near = town_near(town, 1);

    MW_FOR_CELLS (cell, near) {
        if (mw_field_at(town->paved, cell_middle(cell)) < -0.5)
            continue;
        MW_FOR_CELLS (stone, ((MwRect){0, 0, rows, rows})) {
            MwPoint seed = part_seed(cell, stone.x, stone.y);
            double shift = ((guint)cell.y * rows + stone.y) % 2 / 2.0;
            double pick = chance(seed, 0);

            if ((question ? pick : 1 - pick) > share)
                continue;

            MwPointF at = jitter(
                (MwPointF){cell.x + (stone.x + shift) / rows, cell.y + (double)stone.y / rows},
                seed, 1, 0.1 / rows);

            if (mw_field_at(town->paved, at) < KERB)
                continue;
            if (town_has_room(town, 56))
                mw_brush_lump(town->canvas, town->path, at, 0.5 / rows, seed);
            else
                mw_sketch_box(town,
                              frame_along(at, point_unit((MwPointF){1, 0.5 * swing(seed, 3)})),
                              0.4 / rows, 0.32 / rows);
        }
    }
    mw_sketch_dab(town, color);
}

void
mw_town_ways_measure(Town *town, const GArray *doors)
{
    town->paved = find_squares(town);
    town->lanes = mw_field_new(town->paved->cells, town->paved->density);
    mw_field_lower(town->lanes, 1);
    add_network(town);
    for (guint i = 0; i < doors->len; i++) {
        Frame door = g_array_index(doors, Frame, i);
        MwPointF end = frame_point(door, 0, 0.45);

        /* A path from a door that opens on paving would only break the kerb. */
        if (town_cell(town, cell_of(end))->way != ROLE_STREET &&
            town_cell(town, cell_of(end))->ground != ROLE_PLAZA)
            mw_field_add_band(town->lanes, door.at, end, PATH_HALF_WIDTH);
    }
}

void
mw_town_ways_add(const Town *town)
{
    const Terrain *terrain = &town->terrain;
    const Paint *lane = mw_town_surface(town->climate->snowy ? "slush" : "lane");
    Tones cobbles = mw_town_tones("cobbles");

    /* In this order, a kerb has a gap at the mouth of each lane. */
    mw_coats_add(terrain, mw_town_surface("verge"), town->lanes, NULL);
    mw_coats_add(terrain, mw_town_surface("kerb"), town->paved, NULL);
    mw_coats_add(terrain, lane, town->lanes, NULL);
    mw_marks_add(terrain, lane, town->lanes, town->lanes);
    mw_coats_add(terrain, mw_town_surface("street"), town->paved, NULL);
    if (town_has_room(town, 20)) {
        add_cobbles(town, 0, with_alpha(cobbles.dark, 76));
        add_cobbles(town, 1, with_alpha(cobbles.light, 130));
    }
}
