/* Rivers: the streams with the most flow, their tributaries, and the outlets of lakes. Each cell of
 * a river has one way out, so each river is a tree. */
#include "terrain.h"

#define SHORTEST 3
/* In cells that drain through it. A river rises sooner in the hills than on the plain. */
#define SPRING_BASIN 2
#define LOWLAND_SPRING_BASIN 4
#define NO_SPRING G_MAXUINT

/* A course from a spring down to where it ends in water or a larger stream. */
typedef struct {
    guint spring, end;
    guint32 flow;
} Stream;

/* Returns the side through which a river ends at this cell, because it has met water or another
 * river or the edge; or -1. */
static int
find_end(const Land *land, MwPoint at, int behind)
{
    int drain = land->drain[land_index(land, at)];

    for (int turn = 0; turn < 4; turn++) {
        int side = (drain + turn) % 4;
        const Cell *cell = land_find(land, mw_point_step(at, side, 1));

        if (side == behind || (cell && (cell->blank || cell->taken)))
            continue;
        if (cell ? cell->river || (is_water(cell) && !turn) : !turn)
            return side;
    }
    return -1;
}

/* Lays a river down from a cell, if it is long enough. Returns whether it was. */
static gboolean
lay_river(Land *land, MwPoint spring, int shortest)
{
    MwPoint at = spring;
    int length = 1;
    int end;

    if (land_at(land, at)->river)
        return FALSE;
    for (int behind = -1; (end = find_end(land, at, behind)) < 0; length++) {
        behind = OPPOSITE(land->drain[land_index(land, at)]);
        at = mw_point_step(at, behind, -1);
    }
    if (length < shortest)
        return FALSE;
    for (at = spring; length > 0; length--) {
        MwDirection side = length > 1 ? land->drain[land_index(land, at)] : end;

        river_extend(land, at, side);
        at = mw_point_step(at, side, 1);
    }
    return TRUE;
}

/* Returns the cell that another drains into; NULL off the map. */
static const Cell *
cell_below(const Land *land, guint cell)
{
    return land_find(land, mw_point_step(land_point(land, cell), land->drain[cell], 1));
}

/* The lowest lake comes first, so that no outlet meets a river that feeds its own lake. */
static void
lay_outlets(Land *land, const GArray *order)
{
    for (guint n = 0; n < order->len; n++) {
        guint cell = g_array_index(order, guint, n);

        if (land->drain[cell] == DRAIN_END || !is_water(&land->cells[cell]) ||
            is_water(cell_below(land, cell)))
            continue;

        MwPoint at = land_point(land, cell);

        lay_river(land, mw_point_step(at, land->drain[cell], 1), 1);
        river_extend(land, at, land->drain[cell]);
    }
}

static gboolean
can_rise(const Land *land, guint cell)
{
    Biome biome = land->cells[cell].biome;

    return biome > MOUNTAIN &&
           (biome <= HILLS || land->flow[cell] >= LOWLAND_SPRING_BASIN * USUAL_RAIN) &&
           land_margin(land, land_point(land, cell)) > 0;
}

static int
compare_flows(gconstpointer a, gconstpointer b)
{
    const Stream *first = a;
    const Stream *second = b;

    return (first->flow < second->flow) - (first->flow > second->flow);
}

/* Returns the streams with at least `least` flow, the largest first. Where two meet, the larger
 * goes on and the other ends. */
static GArray *
find_streams(const Land *land, const GArray *order, guint32 least)
{
    GArray *streams = g_array_new(FALSE, FALSE, sizeof(Stream));
    /* For each cell, the largest stream that has come into it. */
    g_autofree Stream *largest = g_new0(Stream, land_area(land));

    for (guint n = order->len; n-- > 0;) {
        guint cell = g_array_index(order, guint, n);

        if (land->flow[cell] < SPRING_BASIN * USUAL_RAIN || land->drain[cell] == DRAIN_END ||
            is_water(&land->cells[cell]))
            continue;

        Stream stream = {largest[cell].flow ? largest[cell].spring : NO_SPRING, cell,
                         land->flow[cell]};
        const Cell *below = cell_below(land, cell);

        if (stream.spring == NO_SPRING && can_rise(land, cell))
            stream.spring = cell;
        if (below && !is_water(below) && !below->river &&
            stream.flow > largest[below - land->cells].flow) {
            Stream lesser = largest[below - land->cells];

            largest[below - land->cells] = stream;
            stream = lesser;
        }
        if (stream.flow >= least && stream.spring != NO_SPRING && !land->cells[stream.end].river)
            g_array_append_val(streams, stream);
    }
    g_array_sort(streams, compare_flows);
    return streams;
}

void
rivers_trace(Land *land, const float *ground, const float *moisture, int count, float basin)
{
    g_autoptr(GArray) order = drainage_route(land, ground, moisture);

    if (count == 0)
        return;
    lay_outlets(land, order);

    g_autoptr(GArray) streams = find_streams(land, order, (SHORTEST + 1) * USUAL_RAIN);

    for (guint i = 0; i < streams->len; i++) {
        Stream stream = g_array_index(streams, Stream, i);
        const Cell *below = cell_below(land, stream.end);
        MwPoint spring = land_point(land, stream.spring);

        if (below && below->river && (float)stream.flow >= basin * USUAL_RAIN)
            lay_river(land, spring, SHORTEST);
        else if (count > 0 && (!below || is_water(below) || below->river))
            count -= lay_river(land, spring, SHORTEST);
    }
    rivers_cut_valleys(land);
}

void
rivers_cut_valleys(Land *land)
{
    for (gsize i = 0, area = land_area(land); i < area; i++) {
        Cell *cell = &land->cells[i];

        if (cell->river && class_of(cell) == MOUNTAIN)
            cell->biome = cell->biome == VOLCANIC ? BADLANDS : HILLS;
    }
}
