/* Works out the sides by which rivers and roads leave a hex. */
#include "pieces.h"

#include <mapwright/hexes.h>
#include <mapwright/json.h>
#include <mapwright/stage.h>

#define ARMS 63U
/* A piece for hexes; one for square cells; and what the end of one of those reaches out to. */
#define FIXED 64U
#define LOOSE 128U
#define ATTRACTS 256U
/* On hexes, Tiled's other two bits turn a tile. */
#define TURN_60 MW_CELL_FLIP_DIAGONAL
#define TURN_120 0x10000000U

typedef struct {
    guint16 of[MW_HEX_NETWORKS];
} Parts;

struct MwHexWays {
    const MwMap *map;
    MwProjection projection;
    /* For each palette entry. */
    Parts *parts;
    guint count;
};

static Parts
describe(const MwProjection *projection, const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    const MwFamily *family = known ? mw_family_of((MwPiece){known->name}, NULL) : NULL;
    const char *group = mw_json_to_string(mw_catalog_fact(known, "group"));
    guint arms;
    MwNetwork network = mw_hex_piece_parse(projection, tile->name, &arms);
    Parts parts = {0};

    if (network != MW_NETWORK_NONE)
        parts.of[network] = (guint16)(FIXED | arms);
    if (family && family->network < MW_HEX_NETWORKS) {
        parts.of[family->network] = LOOSE;
        if (family->crosses < MW_HEX_NETWORKS)
            parts.of[family->crosses] = LOOSE;
    }
    if (g_strcmp0(group, "places") == 0)
        parts.of[MW_NETWORK_ROAD] = ATTRACTS;
    if (known && mw_tile_is_land(known) && known->traits.joins == MW_NETWORK_RIVER)
        parts.of[MW_NETWORK_RIVER] = ATTRACTS;
    return parts;
}

MwHexWays *
mw_hex_ways_new(const MwMap *map)
{
    MwHexWays ways = {map, mw_map_projection(map), g_new0(Parts, map->palette->len),
                      map->palette->len};

    for (MwCell cell = 1; cell < ways.count; cell++)
        ways.parts[cell] = describe(&ways.projection, mw_map_tile(map, cell));
    return g_memdup2(&ways, sizeof ways);
}

void
mw_hex_ways_free(MwHexWays *ways)
{
    g_free(ways->parts);
    g_free(ways);
}

static guint
part_of(const MwHexWays *ways, MwNetwork network, MwCell cell)
{
    return MW_CELL_INDEX(cell) < ways->count ? ways->parts[MW_CELL_INDEX(cell)].of[network] : 0;
}

guint
mw_hex_ways_of_tile(const MwHexWays *ways, MwCell cell)
{
    guint networks = 0;

    for (MwNetwork network = 0; network < MW_HEX_NETWORKS; network++)
        if (part_of(ways, network, cell) & (FIXED | LOOSE))
            networks |= 1U << network;
    return networks;
}

/* Tiled flips a tile, and then turns it. */
static guint
turn_arms(const MwProjection *projection, guint arms, MwCell cell)
{
    int mirror = projection->stagger_columns ? 6 : 7;
    guint turned = 0;

    for (int side = 0; side < MW_MAX_SIDES; side++) {
        int to = cell & MW_CELL_FLIP_X ? (mirror - side) % 6 : side;

        to = cell & MW_CELL_FLIP_Y ? (mirror + 3 - to) % 6 : to;
        to += (cell & TURN_60 ? 1 : 0) + (cell & TURN_120 ? 2 : 0);
        turned |= (arms >> side & 1) << to % 6;
    }
    return turned;
}

static guint
part_at(const MwHexWays *ways, MwNetwork network, MwPoint at)
{
    const MwMap *map = ways->map;
    guint all = 0;

    if (map->stage && map->stage->known && !mw_grid_get(map->stage->known, at.x, at.y))
        return 0;
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        MwCell cell = mw_grid_get(layer->cells, at.x, at.y);
        guint part = part_of(ways, network, cell);

        if (part && mw_layer_is_shown(layer))
            all |= (part & ~ARMS) | turn_arms(&ways->projection, part & ARMS, cell);
    }
    return all;
}

/* Of three hexes that all touch, two are joined only through the third. A loose end goes on to one
 * neighbour: a piece for hexes if there is one, and by choice straight ahead. */
static guint
loose_arms(const MwHexWays *ways, MwNetwork network, MwPoint at)
{
    static const int turns[] = {3, 2, 4, 1, 5, 0};
    guint around[MW_MAX_SIDES];
    guint arms = 0;

    for (int side = 0; side < MW_MAX_SIDES; side++)
        around[side] = part_at(ways, network, mw_projection_neighbour(&ways->projection, at, side));
    for (int side = 0; side < MW_MAX_SIDES; side++) {
        gboolean has_third = (around[(side + 1) % 6] | around[(side + 5) % 6]) & LOOSE;

        if (around[side] & LOOSE ? side % 3 != 2 || !has_third : around[side] >> (side + 3) % 6 & 1)
            arms |= 1U << side;
    }
    for (guint wanted = FIXED; wanted <= ATTRACTS; wanted *= ATTRACTS / FIXED) {
        int from = MAX(g_bit_nth_lsf(arms, -1), 0);

        for (guint i = 0; i < G_N_ELEMENTS(turns) && !(arms & (arms - 1)); i++) {
            int side = (from + turns[i]) % 6;

            if (around[side] & wanted && !(arms & 1U << side)) {
                arms |= 1U << side;
                break;
            }
        }
    }
    return arms;
}

guint
mw_hex_ways_arms(const MwHexWays *ways, MwNetwork network, MwPoint at)
{
    guint part = part_at(ways, network, at);
    guint arms = part & ARMS;

    if (part & LOOSE)
        return arms | loose_arms(ways, network, at);
    /* A river ends at the shore, and a road goes on into a town. */
    if (!(part & (network == MW_NETWORK_ROAD ? FIXED | ATTRACTS : FIXED)))
        return 0;
    for (int side = 0; side < MW_MAX_SIDES; side++) {
        MwPoint next = mw_projection_neighbour(&ways->projection, at, side);

        if (part_at(ways, network, next) & LOOSE &&
            loose_arms(ways, network, next) >> (side + 3) % 6 & 1)
            arms |= 1U << side;
    }
    return arms;
}
