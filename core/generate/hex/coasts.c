/* Restores what a vote loses: small islands and lakes, straits, and necks of land and of shallows.
 */
#include "hexing.h"

/* The least share of a hex that an island or a lake must have to be given one. */
#define LEAST_ISLAND 0.2
#define LEAST_LAKE 0.5
/* A bay that more hexes of land than this have cut off stays a lake. */
#define LONGEST_CHANNEL 2
#define COST_CHANGE 40
#define COST_UNLIKELY 200

static guint
body_of(const Hexing *hexing, MwPoint at)
{
    return hex_is_empty(hexing, at) ? 0 : hex_at(hexing, at)->cell->body;
}

/* Returns a new array of how many hexes each body has. */
static guint *
count_hexes(const Hexing *hexing)
{
    guint *counts = g_new0(guint, hexing->body_sizes->len);

    MW_FOR_CELLS (at, hexing->bounds)
        counts[body_of(hexing, at)]++;
    return counts;
}

static gboolean
may_change(const Hexing *hexing, const guint *counts, MwPoint at)
{
    return !hex_is_empty(hexing, at) && !hex_at(hexing, at)->is_kept &&
           counts[body_of(hexing, at)] > 1;
}

static void
change(Hexing *hexing, guint *counts, MwPoint at, const Cell *cell)
{
    counts[body_of(hexing, at)]--;
    counts[cell->body]++;
    hex_become(hex_at(hexing, at), cell);
}

static void
keep_small_bodies(Hexing *hexing, guint *counts)
{
    double area = 0.866 * hexing->size * hexing->size;

    MW_FOR_CELLS (at, hexing->extent) {
        const Cell *cell = cell_at(hexing, at);

        if (!cell->body || counts[cell->body])
            continue;

        gboolean is_lake = ground_at(hexing, cell->ground)->is_water;
        MwPoint hex = hex_of_cell(hexing, at);

        if (g_array_index(hexing->body_sizes, guint, cell->body) >=
                area * (is_lake ? LEAST_LAKE : LEAST_ISLAND) &&
            may_change(hexing, counts, hex) && hex_is_water(hexing, hex) != is_lake) {
            change(hexing, counts, hex, cell);
            hex_at(hexing, hex)->is_kept = TRUE;
        }
    }
}

/* Where two islands touch, the hex that had less land sinks. */
static void
open_straits(Hexing *hexing, guint *counts)
{
    MW_FOR_CELLS (at, hexing->bounds) {
        for (int side = 0; side < MW_MAX_SIDES && hex_is_land(hexing, at); side++) {
            MwPoint next = hex_beside(hexing, at, side);

            if (!hex_is_land(hexing, next) || body_of(hexing, next) == body_of(hexing, at))
                continue;

            const Hex *own = hex_at(hexing, at);
            const Hex *other = hex_at(hexing, next);
            const Cell *water = own->other ? own->other : other->other;

            if (water && ground_at(hexing, water->ground)->is_water &&
                may_change(hexing, counts, at) &&
                (own->land <= other->land || !may_change(hexing, counts, next)))
                change(hexing, counts, at, water);
        }
    }
}

typedef enum {
    JOIN_WATER,
    JOIN_LAND,
    JOIN_SHALLOWS,
} Element;

/* Hexes that touch, and whose cells were of one body or one reach. */
typedef struct {
    MwPoint first;
    guint label;
} Piece;

typedef struct {
    Hexing *hexing;
    Element element;
    /* Of Piece, after an unused one; each hex's place there; and sets for mw_find_root(). */
    GArray *pieces;
    guint *piece_at, *sets;
    guint current;
} Joining;

static guint
label_at(const Joining *joining, MwPoint at)
{
    const Hexing *hexing = joining->hexing;

    if (hex_is_empty(hexing, at))
        return 0;
    if (joining->element == JOIN_SHALLOWS)
        return hex_at(hexing, at)->cell->reach;
    return hex_is_land(hexing, at) == (joining->element == JOIN_LAND) ? body_of(hexing, at) : 0;
}

static const Piece *
current_piece(const Joining *joining)
{
    return &g_array_index(joining->pieces, Piece, joining->current);
}

static gboolean
take_piece(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Joining *joining = user;

    if (label_at(joining, at) != current_piece(joining)->label ||
        joining->piece_at[hex_index(joining->hexing, at)])
        return FALSE;
    joining->piece_at[hex_index(joining->hexing, at)] = joining->current;
    return TRUE;
}

static gboolean
needs_change(const Joining *joining, MwPoint at)
{
    const Hexing *hexing = joining->hexing;

    if (joining->element == JOIN_SHALLOWS)
        return !ground_at(hexing, hex_at(hexing, at)->ground)->is_walkable;
    return !label_at(joining, at);
}

static int
cost_of_step(MwPoint to, MwDirection heading G_GNUC_UNUSED, gpointer user)
{
    const Joining *joining = user;
    const Hex *hex = hex_at(joining->hexing, to);
    double unlike = joining->element == JOIN_WATER ? hex->land : 1 - hex->land;

    /* Only a way that can be walked may cross what the source left empty. */
    if (!hex->ground)
        return joining->element == JOIN_SHALLOWS ? 2 * COST_UNLIKELY : 0;
    if (!needs_change(joining, to))
        return 1;
    return hex->is_kept ? 0 : COST_CHANGE + (int)(COST_UNLIKELY * unlike * unlike);
}

static gboolean
is_other_piece(MwPoint at, gpointer user)
{
    Joining *joining = user;
    guint piece = joining->piece_at[hex_index(joining->hexing, at)];

    return piece &&
           g_array_index(joining->pieces, Piece, piece).label == current_piece(joining)->label &&
           mw_find_root(joining->sets, piece) != mw_find_root(joining->sets, joining->current);
}

static void
open_route(const Joining *joining, const GArray *route)
{
    Hexing *hexing = joining->hexing;
    const Cell *like = hex_at(hexing, g_array_index(route, MwPoint, 0))->cell;
    guint changes = 0;

    for (guint i = 0; i < route->len; i++)
        changes += needs_change(joining, g_array_index(route, MwPoint, i));
    if (joining->element == JOIN_WATER && changes > LONGEST_CHANNEL)
        return;
    for (guint i = 0; i < route->len; i++) {
        MwPoint at = g_array_index(route, MwPoint, i);
        Hex *hex = hex_at(hexing, at);

        if (!needs_change(joining, at)) {
            like = hex->cell;
        } else if (joining->element != JOIN_SHALLOWS) {
            hex_become(hex, hex->other && hex->other->body == like->body ? hex->other : like);
        } else if (hex->ground) {
            hex->ground = mw_hexing_built_in_ground(hexing, mw_catalog_find("water-1"));
        } else {
            hex_become(hex, like);
        }
    }
}

/* Joins the pieces that were one in the source, each by the route that changes the least. */
static void
rejoin(Hexing *hexing, Element element)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, TRUE, sizeof(Piece));
    g_autofree guint *piece_at = g_new0(guint, (gsize)hexing->bounds.width * hexing->bounds.height);
    /* For each label, how many pieces it is in. */
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Joining joining = {hexing, element, g_array_set_size(pieces, 1), piece_at};

    MW_FOR_CELLS (at, hexing->bounds) {
        Piece piece = {at, label_at(&joining, at)};
        gpointer key = GUINT_TO_POINTER(piece.label);

        if (!piece.label || piece_at[hex_index(hexing, at)])
            continue;
        joining.current = pieces->len;
        g_array_append_val(pieces, piece);
        mw_projection_flood(&hexing->projection, at, take_piece, &joining);
        g_hash_table_insert(
            counts, key, GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1));
    }

    g_autofree guint *sets = joining.sets = g_new(guint, pieces->len);

    for (guint i = 0; i < pieces->len; i++)
        sets[i] = i;
    for (joining.current = pieces->len - 1; joining.current > 0; joining.current--) {
        gpointer key = GUINT_TO_POINTER(current_piece(&joining)->label);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
        MwRouteQuery query = {current_piece(&joining)->first, .cost = cost_of_step,
                              .is_goal = is_other_piece, .user = &joining};
        g_autoptr(GArray) route = count > 1 ? mw_router_find(hexing->router, &query) : NULL;

        if (!route)
            continue;

        guint met = piece_at[hex_index(hexing, g_array_index(route, MwPoint, route->len - 1))];

        open_route(&joining, route);
        sets[mw_find_root(sets, met)] = mw_find_root(sets, joining.current);
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(count - 1));
    }
}

void
mw_hexing_shape_coasts(Hexing *hexing)
{
    g_autofree guint *counts = count_hexes(hexing);

    keep_small_bodies(hexing, counts);
    open_straits(hexing, counts);
    rejoin(hexing, JOIN_WATER);
    rejoin(hexing, JOIN_LAND);
}

void
mw_hexing_join_shallows(Hexing *hexing)
{
    rejoin(hexing, JOIN_SHALLOWS);
}
