/* Lays each river from its farthest source down to its mouth, and then its tributaries. A stream
 * ends at the first water or river that it meets, so none is broken and none has a loop. */
#include "hexing.h"

/* The edge of the map is as likely a mouth as a lake of this many cells. */
#define EDGE_WORTH 30

/* A river with its tributaries. */
typedef struct {
    MwPoint mouth;
    /* The water that it flows into, if any, and how large that is. */
    MwPoint sea;
    guint worth;
    gboolean ends_in_water;
} Basin;

typedef struct {
    Hexing *hexing;
    /* For each cell that a flood has reached, 1 + the MwDirection that it flows in; or MOUTH. */
    MwGrid *flow;
    /* The cells in the order of that flood. */
    GArray *cells;
    /* The hexes of the stream that is being laid. */
    GArray *stream;
} Rivers;

#define MOUTH 5

static gboolean
take_river(MwPoint at, int distance, gpointer user)
{
    Rivers *rivers = user;
    MwCell flow = distance ? 0 : MOUTH;

    for (MwDirection side = MW_NORTH; side <= MW_WEST && !flow; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (mw_grid_get(rivers->flow, next.x, next.y) &&
            mw_hexing_leads(rivers->hexing, MW_NETWORK_RIVER, at, side))
            flow = side + 1;
    }
    if (!flow || mw_grid_get(rivers->flow, at.x, at.y))
        return FALSE;
    mw_grid_set(rivers->flow, at.x, at.y, flow);
    g_array_append_val(rivers->cells, at);
    return TRUE;
}

/* Returns the basin that would have its mouth at a cell. */
static Basin
basin_at(const Hexing *hexing, MwPoint at)
{
    Basin best = {at};

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);
        const Cell *cell = cell_at(hexing, next);
        gboolean is_water = ground_at(hexing, cell->ground)->is_water;
        guint worth = is_water       ? g_array_index(hexing->body_sizes, guint, cell->body)
                      : cell->ground ? 0
                                     : EDGE_WORTH;

        if (cell_at(hexing, at)->arms[MW_NETWORK_RIVER] >> side & 1 && worth > best.worth)
            best = (Basin){at, next, worth, is_water};
    }
    return best;
}

static int
compare_worth(gconstpointer a, gconstpointer b)
{
    guint p = ((const Basin *)a)->worth;
    guint q = ((const Basin *)b)->worth;

    return (p < q) - (p > q);
}

/* Returns a new array of Basin, those of the sea first. */
static GArray *
find_basins(Rivers *rivers)
{
    const Hexing *hexing = rivers->hexing;
    g_autoptr(MwGrid) seen = rivers->flow = mw_grid_new();
    GArray *basins = g_array_new(FALSE, FALSE, sizeof(Basin));

    MW_FOR_CELLS (at, hexing->extent) {
        if (!cell_at(hexing, at)->arms[MW_NETWORK_RIVER] || mw_grid_get(seen, at.x, at.y))
            continue;

        Basin best = {at};

        g_array_set_size(rivers->cells, 0);
        mw_flood(at, take_river, rivers, NULL);
        for (guint i = 0; i < rivers->cells->len; i++) {
            Basin basin = basin_at(hexing, g_array_index(rivers->cells, MwPoint, i));

            best = basin.worth > best.worth ? basin : best;
        }
        if (rivers->cells->len > 1)
            g_array_append_val(basins, best);
    }
    g_array_sort(basins, compare_worth);
    return basins;
}

static gboolean
is_wet(const Hexing *hexing, MwPoint at)
{
    return hex_is_water(hexing, at) ||
           (!hex_is_empty(hexing, at) && hex_at(hexing, at)->arms[MW_NETWORK_RIVER]);
}

static gboolean
is_goal(MwPoint at, gpointer user)
{
    return is_wet(((const Rivers *)user)->hexing, at);
}

static int
cost_of_step(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Rivers *rivers = user;

    for (guint i = 0; i < rivers->stream->len; i++)
        if (same_point(g_array_index(rivers->stream, MwPoint, i), to))
            return 0;
    return !hex_is_empty(rivers->hexing, to);
}

/* Carries the stream on to the nearest water or river. Returns FALSE if it is shut in. */
static gboolean
carry_on(Rivers *rivers)
{
    GArray *stream = rivers->stream;
    MwRouteQuery query = {g_array_index(stream, MwPoint, stream->len - 1), .cost = cost_of_step,
                          .is_goal = is_goal, .user = rivers};
    g_autoptr(GArray) route = mw_router_find(rivers->hexing->router, &query);

    if (route)
        g_array_append_vals(stream, &g_array_index(route, MwPoint, 1), route->len - 1);
    return route != NULL;
}

/* One hex of river is only a stub, unless it joins two waters. */
static void
finish_stream(Rivers *rivers)
{
    GArray *stream = rivers->stream;

    for (guint i = 1; i < stream->len && stream->len > 2; i++)
        mw_hexing_join(rivers->hexing, MW_NETWORK_RIVER, g_array_index(stream, MwPoint, i - 1),
                       g_array_index(stream, MwPoint, i));
    g_array_set_size(stream, 0);
}

/* `cells` run from a source to the mouth, or to a cell of a stream that has been laid. */
static void
lay_stream(Rivers *rivers, const Basin *basin, const GArray *cells, gboolean is_main)
{
    Hexing *hexing = rivers->hexing;
    GArray *stream = rivers->stream;
    g_autoptr(GArray) line = mw_hexing_trace(hexing, cells);
    guint sea = basin->ends_in_water ? cell_at(hexing, basin->sea)->body : 0;

    for (guint i = 0; i < line->len; i++) {
        const MwPoint *at = &g_array_index(line, MwPoint, i);
        gboolean ends = hex_is_empty(hexing, *at) || is_wet(hexing, *at);

        if (ends && !stream->len)
            continue;
        /* It may come out of a lake, or from beyond the map. */
        if (!stream->len && i && !hex_is_land(hexing, at[-1]) &&
            (hex_is_empty(hexing, at[-1]) || hex_at(hexing, at[-1])->cell->body != sea))
            g_array_append_val(stream, at[-1]);
        g_array_append_val(stream, *at);
        if (ends)
            finish_stream(rivers);
    }
    if (stream->len && (basin->ends_in_water || !is_main) && !carry_on(rivers))
        g_array_set_size(stream, 0);
    finish_stream(rivers);
}

static void
lead_off(Hexing *hexing, MwPoint cell)
{
    MwPoint hex = mw_hexing_hex_at(hexing, cell_middle(cell));

    for (int side = -1; side < MW_MAX_SIDES; side++) {
        MwPoint at = side < 0 ? hex : hex_beside(hexing, hex, side);

        if (hex_is_land(hexing, at) && is_wet(hexing, at)) {
            mw_hexing_lead_off(hexing, MW_NETWORK_RIVER, cell, at);
            return;
        }
    }
}

static void
lay_basin(Rivers *rivers, const Basin *basin)
{
    g_autoptr(MwGrid) flow = rivers->flow = mw_grid_new();
    g_autoptr(MwGrid) laid = mw_grid_new();
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    g_array_set_size(rivers->cells, 0);
    mw_flood(basin->mouth, take_river, rivers, NULL);
    for (guint i = rivers->cells->len; i-- > 0;) {
        MwPoint at = g_array_index(rivers->cells, MwPoint, i);
        Basin source = basin_at(rivers->hexing, at);
        gboolean is_main = i + 1 == rivers->cells->len;

        if (mw_grid_get(laid, at.x, at.y))
            continue;
        g_array_append_vals(g_array_set_size(cells, 0), &source.sea, source.ends_in_water ? 1 : 0);
        g_array_append_val(cells, at);
        while (!mw_grid_get(laid, at.x, at.y) && mw_grid_get(flow, at.x, at.y) != MOUTH) {
            mw_grid_set(laid, at.x, at.y, 1);
            at = mw_point_step(at, mw_grid_get(flow, at.x, at.y) - 1, 1);
            g_array_append_val(cells, at);
        }
        mw_grid_set(laid, at.x, at.y, 1);
        g_array_append_vals(cells, &basin->sea, is_main && basin->ends_in_water ? 1 : 0);
        lay_stream(rivers, basin, cells, is_main);
    }
    for (guint i = 0; i < rivers->cells->len; i++)
        lead_off(rivers->hexing, g_array_index(rivers->cells, MwPoint, i));
}

void
mw_hexing_lay_rivers(Hexing *hexing)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_autoptr(GArray) stream = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    Rivers rivers = {hexing, NULL, cells, stream};
    g_autoptr(GArray) basins = find_basins(&rivers);

    for (guint i = 0; i < basins->len; i++)
        lay_basin(&rivers, &g_array_index(basins, Basin, i));
}
