/* Gives each place a hex of its own, and each hex its link. */
#include "hexing.h"

#include <mapwright/error.h>
#include <mapwright/json.h>

#include <math.h>

/* How many hexes a place may move. What follows is in hexes too. */
#define FARTHEST 3
#define COST_RAISING 0.9
#define COST_OTHER_ISLAND 3
#define COST_INLAND 0.8
/* More linked cells than this are a territory, even if a marker stands on them. */
#define LARGEST_SITE 16

/* The order in which places choose. What players may not know comes after all that they do, so
 * their map has each place in the same hex as the GM's. */
typedef enum {
    ORDER_NONE,
    ORDER_CAPITAL,
    ORDER_CHIEF,
    ORDER_USUAL,
    ORDER_SECRET,
    /* A tile that is no place, and stays only if its hex is free. */
    ORDER_ORNAMENT,
} Order;

typedef struct {
    gsize cells;
    guint markers;
    MwPoint first;
    gboolean has_hex;
} Target;

typedef struct {
    Hexing *hexing;
    /* The Order of each cell that needs a hex; and the number of each linked cell's target. */
    MwGrid *orders, *target_at;
    GArray *targets;
} Placing;

static Target *
target_of(const Placing *placing, MwPoint cell)
{
    MwCell number = mw_grid_get(placing->target_at, cell.x, cell.y);

    return number ? &g_array_index(placing->targets, Target, number) : NULL;
}

static gboolean
is_territory(const Target *target)
{
    return target && target->cells > (target->markers ? LARGEST_SITE : 1);
}

static void
read_links(Placing *placing)
{
    Hexing *hexing = placing->hexing;
    const GPtrArray *links = hexing->source->links;
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);

    g_ptr_array_add(hexing->targets, NULL);
    for (guint i = 0; i < links->len; i++) {
        const MwLink *link = links->pdata[i];

        if (!g_hash_table_contains(numbers, link->target)) {
            g_hash_table_insert(numbers, link->target, GUINT_TO_POINTER(hexing->targets->len));
            g_ptr_array_add(hexing->targets, link->target);
        }
        mw_grid_fill(placing->target_at, mw_rect_intersect(mw_link_area(link), hexing->extent),
                     GPOINTER_TO_UINT(g_hash_table_lookup(numbers, link->target)));
    }
    g_array_set_size(placing->targets, hexing->targets->len);

    g_auto(MwGridIter) it = mw_grid_iter(placing->target_at);

    while (mw_grid_next(&it)) {
        Target *target = &g_array_index(placing->targets, Target, it.cell);

        if (!target->cells++)
            target->first = (MwPoint){it.x, it.y};
        target->markers += mw_grid_get(hexing->markers, it.x, it.y) != 0;
    }
}

static void
claim(Placing *placing, MwPoint at, Order order)
{
    Order before = mw_grid_get(placing->orders, at.x, at.y);

    if (mw_rect_contains(placing->hexing->extent, at) &&
        (!before || before == ORDER_ORNAMENT || order != ORDER_USUAL))
        mw_grid_set(placing->orders, at.x, at.y, order);
}

static void
claim_markers(Placing *placing)
{
    g_auto(MwGridIter) it = mw_grid_iter(placing->hexing->markers);

    while (mw_grid_next(&it)) {
        const MwCatalogTile *tile =
            mw_catalog_find(mw_map_tile(placing->hexing->source, it.cell)->name);
        gboolean is_place =
            g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), "places") == 0;
        gboolean is_chief =
            g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "rank")), "chief") == 0;

        claim(placing, (MwPoint){it.x, it.y},
              is_chief   ? ORDER_CHIEF
              : is_place ? ORDER_USUAL
                         : ORDER_ORNAMENT);
    }
}

static void
find_places(Placing *placing)
{
    const MwMap *source = placing->hexing->source;
    g_autoptr(GList) noted = source->cell_notes ? json_object_get_members(source->cell_notes) : 0;
    MwPoint at;

    claim_markers(placing);
    for (guint i = 1; i < placing->targets->len; i++) {
        const Target *target = &g_array_index(placing->targets, Target, i);

        if (target->cells && !target->markers && !is_territory(target))
            claim(placing, target->first, ORDER_USUAL);
    }
    for (guint i = 0; i < source->features->len; i++) {
        JsonObject *feature = source->features->pdata[i];

        if (mw_feature_kind(feature) == MW_FEATURE_PLACE && mw_feature_cell(feature, &at))
            claim(placing, at,
                  mw_json_peek_bool(feature, "capital", FALSE) ? ORDER_CAPITAL : ORDER_USUAL);
    }
    for (const GList *name = noted; name; name = name->next)
        if (mw_json_member(mw_json_peek_object(source->cell_notes, name->data), "poi") &&
            mw_cell_parse(name->data, &at))
            claim(placing, at, ORDER_USUAL);
}

/* Players see a secret place's marker, if it has one. */
static void
put_off_secrets(Placing *placing)
{
    const Hexing *hexing = placing->hexing;
    MwPoint at;

    for (guint i = 0; i < hexing->source->features->len; i++) {
        JsonObject *feature = hexing->source->features->pdata[i];

        if (mw_feature_kind(feature) == MW_FEATURE_PLACE && mw_feature_cell(feature, &at) &&
            mw_json_peek_bool(feature, "secret", FALSE) &&
            !mw_grid_get(hexing->markers, at.x, at.y))
            claim(placing, at, ORDER_SECRET);
    }
}

static gboolean
is_by_water(const Hexing *hexing, MwPoint cell)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (ground_at(hexing, cell_at(hexing, mw_point_step(cell, side, 1))->ground)->is_water)
            return TRUE;
    return FALSE;
}

static double
cost_of_hex(const Hexing *hexing, MwPoint cell, MwPoint at)
{
    const Hex *hex = hex_at(hexing, at);
    const Cell *own = cell_at(hexing, cell);
    MwVertex middle = mw_hexing_middle(hexing, at);
    MwVertex gap = {middle.x - cell.x - 0.5, middle.y - cell.y - 0.5};
    double cost = sqrt(gap.x * gap.x + gap.y * gap.y) / hexing->size;
    gboolean is_coastal = FALSE;

    if (hex->has_place)
        return INFINITY;
    for (int side = 0; side < MW_MAX_SIDES; side++)
        is_coastal |= hex_is_water(hexing, hex_beside(hexing, at, side));
    if (is_by_water(hexing, cell) && !is_coastal)
        cost += COST_INLAND;
    if (!own->ground || (hex->ground && hex->cell->body == own->body))
        return cost;
    return cost + (hex_is_land(hexing, at) || hex->is_kept ? COST_OTHER_ISLAND : COST_RAISING);
}

static void
settle(Placing *placing, MwPoint cell, MwPoint at)
{
    Hexing *hexing = placing->hexing;
    Hex *hex = hex_at(hexing, at);
    const Cell *own = cell_at(hexing, cell);
    Target *target = target_of(placing, cell);

    if (own->ground && !hex_is_land(hexing, at))
        hex_become(hex, own);
    hex->has_place = hex->is_kept = TRUE;
    hex->marker = mw_grid_get(hexing->markers, cell.x, cell.y);
    hex->target = mw_grid_get(placing->target_at, cell.x, cell.y);
    if (target)
        target->has_hex = TRUE;
    mw_grid_set(hexing->placed, cell.x, cell.y, (MwCell)hex_index(hexing, at) + 1);
}

/* A marker that fills several cells of one site is one place. */
static gboolean
joins_neighbour(Placing *placing, MwPoint cell)
{
    const Hexing *hexing = placing->hexing;
    const Target *target = target_of(placing, cell);

    for (MwDirection side = MW_NORTH; target && !is_territory(target) && side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(cell, side, 1);
        MwCell placed = mw_grid_get(hexing->placed, next.x, next.y);

        if (placed && target_of(placing, next) == target) {
            mw_grid_set(hexing->placed, cell.x, cell.y, placed);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
put_place(Placing *placing, MwPoint cell, Order order)
{
    Hexing *hexing = placing->hexing;
    MwPoint best = hex_of_cell(hexing, cell);
    MwRect near =
        mw_rect_intersect(hexing->bounds, mw_rect_grow((MwRect){best.x, best.y, 1, 1}, FARTHEST));
    const Target *target = target_of(placing, cell);
    double least = INFINITY;

    if (joins_neighbour(placing, cell))
        return TRUE;
    if (order == ORDER_ORNAMENT && (!target || is_territory(target))) {
        if (!hex_at(hexing, best)->has_place)
            hex_at(hexing, best)->marker = mw_grid_get(hexing->markers, cell.x, cell.y);
        return TRUE;
    }
    MW_FOR_CELLS (at, near) {
        double cost = cost_of_hex(hexing, cell, at);

        if (cost < least) {
            least = cost;
            best = at;
        }
    }
    if (least < INFINITY)
        settle(placing, cell, best);
    return least < INFINITY;
}

/* A hex goes with the cell that it stands for, or in the water with the one at its middle. */
static void
link_territories(Placing *placing)
{
    Hexing *hexing = placing->hexing;

    MW_FOR_CELLS (at, hexing->bounds) {
        Hex *hex = hex_at(hexing, at);

        if (!hex->ground || hex->target)
            continue;

        int index = (int)(hex->cell - hexing->cells);
        MwVertex middle = mw_hexing_middle(hexing, at);
        MwPoint cell = {hexing->extent.x + index % hexing->extent.width,
                        hexing->extent.y + index / hexing->extent.width};
        MwPoint under = {(int)floor(middle.x), (int)floor(middle.y)};

        if (hex_is_water(hexing, at) || cell_at(hexing, under)->body == hex->cell->body)
            cell = under;
        if (is_territory(target_of(placing, cell))) {
            hex->target = mw_grid_get(placing->target_at, cell.x, cell.y);
            target_of(placing, cell)->has_hex = TRUE;
        }
    }
}

static gboolean
refuse_crowding(GError **error, MwPoint cell)
{
    return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                   "no hex is left for the place at %d,%d; choose a smaller hex size", cell.x,
                   cell.y);
}

gboolean
mw_hexing_put_places(Hexing *hexing, GError **error)
{
    g_autoptr(MwGrid) orders = mw_grid_new();
    g_autoptr(MwGrid) target_at = mw_grid_new();
    g_autoptr(GArray) targets = g_array_new(FALSE, TRUE, sizeof(Target));
    Placing placing = {hexing, orders, target_at, targets};

    read_links(&placing);
    find_places(&placing);
    put_off_secrets(&placing);
    for (Order order = ORDER_CAPITAL; order <= ORDER_ORNAMENT; order++) {
        g_auto(MwGridIter) it = mw_grid_iter(orders);

        while (mw_grid_next(&it))
            if (it.cell == order && !put_place(&placing, (MwPoint){it.x, it.y}, order))
                return refuse_crowding(error, (MwPoint){it.x, it.y});
    }
    link_territories(&placing);
    /* No link is lost, however small its territory. */
    for (guint i = 1; i < targets->len; i++) {
        const Target *target = &g_array_index(targets, Target, i);

        if (target->cells && !target->has_hex && !put_place(&placing, target->first, ORDER_USUAL))
            return refuse_crowding(error, target->first);
    }
    return TRUE;
}
