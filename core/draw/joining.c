#include "joining.h"
#include "roof-joining.h"

#include <mapwright/art.h>
#include <mapwright/autotile.h>

#define BIT(n) (1U << (n))
#define OPPOSITE(side) (((side) + 2) % 4)

/* What the rule needs to know of a cell. */
typedef struct {
    gboolean changed, sea, land;
    /* By network, as bits: those on the cell, those just drawn there, and those that may end by
     * running into it. */
    guint carries, drawn, outlet;
    guint arms[MW_NETWORK_NONE];
    int layers[MW_NETWORK_NONE], shore_layer;
    /* The bridge, ford or gate that it has, if any. */
    const MwFamily *crossing;
    /* The family of its rampart, if any: a town wall, or a fence or the like. */
    const MwFamily *rampart;
    /* That of its road, street or town bridge, if any. */
    const MwFamily *road;
} Cell;

typedef struct {
    const MwStacks *map;
    const MwGrid *changed;
    const MwFamily *drawn;
    /* The cell being fitted, with its stack; and its neighbours, by side and by the corner that
     * follows that side clockwise. */
    Cell here, sides[4], corners[4];
    GArray *stack, *scratch;
} Joiner;

static MwStackTile *
tile_at(GArray *stack, guint index)
{
    return &g_array_index(stack, MwStackTile, index);
}

static void
note_family(Cell *cell, const MwFamily *family, guint arms, int layer)
{
    const MwNetwork networks[] = {family->network, family->crosses};

    for (guint i = 0; i < 2 && networks[i] != MW_NETWORK_NONE; i++) {
        cell->carries |= BIT(networks[i]);
        cell->arms[networks[i]] |= i && arms ? 15 ^ arms : arms;
        cell->layers[networks[i]] = MAX(cell->layers[networks[i]], layer);
    }
    if (family->crosses != MW_NETWORK_NONE)
        cell->crossing = family;
    /* What is being drawn comes first. */
    if (family->network == MW_NETWORK_RAMPART && !cell->rampart)
        cell->rampart = family;
    /* The later family stays, so a lane that is drawn across a street leaves no gap in it. */
    if (family->network == MW_NETWORK_ROAD && family->crosses == MW_NETWORK_NONE &&
        (!cell->road || family > cell->road))
        cell->road = family;
}

static void
note_tile(Cell *cell, const MwStackTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->piece.name);
    MwMeaning meaning = tile->meaning;
    guint outlet = tile->joins < MW_WAYS ? BIT(tile->joins) : 0;
    guint arms;
    const MwFamily *family = mw_family_of(tile->piece, &arms);

    /* A house may be built against a town wall. */
    if (tile->joins == MW_NETWORK_WALL ||
        (tile->joins == MW_NETWORK_RAMPART && meaning == MW_MEANING_WALL))
        cell->carries |= BIT(MW_NETWORK_WALL);
    if (family) {
        note_family(cell, family, arms, tile->layer);
    } else if (mw_tile_is_shore(tile->piece.name)) {
        cell->shore_layer = tile->layer;
    } else if (tile->joins == MW_NETWORK_RIVER) {
        cell->land = FALSE;
        cell->sea = known && mw_art_ground(known);
        cell->outlet = outlet;
    } else if (meaning == MW_MEANING_GROUND) {
        cell->land = known != NULL;
        cell->sea = FALSE;
        cell->outlet = outlet;
    } else {
        cell->outlet |= outlet;
    }
    if (meaning == MW_MEANING_DOOR)
        cell->outlet |= BIT(MW_NETWORK_ROAD);
}

static Cell
read_cell(const Joiner *joiner, MwPoint at, GArray *stack)
{
    Cell cell = {.layers = {-1, -1, -1, -1}, .shore_layer = -1};

    if (!mw_rect_contains(joiner->map->bounds, at)) {
        cell.outlet = BIT(MW_NETWORK_ROAD) | BIT(MW_NETWORK_RIVER);
        return cell;
    }
    cell.changed = mw_grid_get(joiner->changed, at.x, at.y) != 0;
    if (cell.changed && joiner->drawn) {
        note_family(&cell, joiner->drawn, 0, -1);
        cell.drawn = cell.carries;
    }

    const MwFamily *chosen = cell.crossing;

    g_array_set_size(stack, 0);
    joiner->map->read(at, stack, joiner->map->user);
    for (guint i = 0; i < stack->len; i++)
        note_tile(&cell, tile_at(stack, i));
    if (chosen)
        cell.crossing = chosen;
    return cell;
}

/* A hedge and a wall do not join. */
static gboolean
stay_apart(const MwFamily *one, const MwFamily *other)
{
    return one && other && one != other && (one->separate || other->separate);
}

/* Returns the sides on which a network should run on from the cell. */
static guint
find_arms(const Joiner *joiner, MwNetwork network)
{
    const Cell *here = &joiner->here;
    guint arms = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const Cell *next = &joiner->sides[side];
        gboolean had = (here->arms[network] & BIT(side)) != 0;

        if (network == MW_NETWORK_RAMPART && stay_apart(here->rampart, next->rampart))
            continue;
        if (next->carries & BIT(network)
                ? had || network == MW_NETWORK_WALL || (here->drawn | next->drawn) & BIT(network)
                : had && next->outlet & BIT(network))
            arms |= BIT(side);
    }
    /* An end that faces the map's edge, the sea or a building runs on into it. */
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (arms == BIT(side) && joiner->sides[OPPOSITE(side)].outlet & BIT(network))
            arms |= BIT(OPPOSITE(side));
    return arms;
}

/* Returns whether the cell's piece of a network is to be chosen anew, given the arms it needs. */
static gboolean
needs_fitting(const Joiner *joiner, MwNetwork network, guint arms)
{
    guint touched = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        touched |= joiner->sides[side].changed ? BIT(side) : 0;
    return joiner->here.drawn & BIT(network) || (arms ^ joiner->here.arms[network]) & touched;
}

static gboolean
fit_wall(Joiner *joiner)
{
    guint arms = find_arms(joiner, MW_NETWORK_WALL);

    if (!needs_fitting(joiner, MW_NETWORK_WALL, arms))
        return FALSE;
    for (guint i = joiner->stack->len; i-- > 0;) {
        MwStackTile *tile = tile_at(joiner->stack, i);
        const MwFamily *family = mw_family_of(tile->piece, NULL);

        if (!family || family->network != MW_NETWORK_WALL)
            continue;
        /* A door that has lost its walls stays as it hung. */
        if (arms || tile->meaning != MW_MEANING_DOOR)
            tile->piece = family->pieces[arms];
        return TRUE;
    }
    return FALSE;
}

static gboolean
is_way(const MwStackTile *tile)
{
    const MwFamily *family = mw_family_of(tile->piece, NULL);

    return family && family->network < MW_WAYS;
}

static gboolean
is_shore(const MwStackTile *tile)
{
    return mw_tile_is_shore(tile->piece.name);
}

/* A building, a tower, a marker, or a tree or the like that leaves the cell's meaning to its
 * ground. */
static gboolean
stands_up(const MwStackTile *tile)
{
    return mw_roof_family(tile, NULL) || tile->joins == MW_NETWORK_RAMPART ||
           ((tile->meaning == MW_MEANING_FEATURE || (!tile->meaning && !is_shore(tile))) &&
            mw_catalog_find(tile->piece.name));
}

/* Takes some tiles out of the stack, and returns where their successors go: above the ground and
 * any shore, and under buildings. */
static guint
make_room(GArray *stack, gboolean (*goes)(const MwStackTile *tile))
{
    for (guint i = stack->len; i-- > 0;)
        if (goes(tile_at(stack, i)))
            g_array_remove_index(stack, i);

    guint index = stack->len;

    while (index && (is_way(tile_at(stack, index - 1)) || stands_up(tile_at(stack, index - 1))))
        index--;
    return index;
}

static void
insert_piece(Joiner *joiner, guint *index, MwPiece piece, int layer)
{
    const MwCatalogTile *known = mw_catalog_find(piece.name);
    MwStackTile tile = {piece, known->meaning, known->traits.joins, layer};

    g_array_insert_val(joiner->stack, *index, tile);
    ++*index;
}

/* A way keeps to its own layer, or else to its neighbour's. */
static int
choose_layer(const Joiner *joiner, MwNetwork network)
{
    int layer = joiner->here.layers[network];

    for (MwDirection side = MW_NORTH; side <= MW_WEST && layer < 0; side++)
        layer = joiner->sides[side].layers[network];
    return layer;
}

/* Returns the arms of a crossing's own network, or 0 unless the two ways go straight over each
 * other. */
static guint
cross(guint over, guint under)
{
    if (!(over & MW_ARMS_DOWN) && !(under & MW_ARMS_ACROSS))
        return MW_ARMS_ACROSS;
    return !(over & MW_ARMS_ACROSS) && !(under & MW_ARMS_DOWN) ? MW_ARMS_DOWN : 0;
}

/* Returns the family that draws a way on the cell, where it crosses no other. */
static const MwFamily *
plain_family(const Joiner *joiner, MwNetwork way)
{
    const MwFamily *own = way == MW_NETWORK_ROAD ? joiner->here.road : joiner->here.rampart;

    return own && own->network == way && own->crosses == MW_NETWORK_NONE
               ? own
               : mw_family_for(way, MW_NETWORK_NONE);
}

/* Returns the family that draws two of the ways as one piece, or NULL. */
static const MwFamily *
find_crossing(const Joiner *joiner, guint ways, const guint arms[MW_WAYS])
{
    const MwFamily *old = joiner->here.crossing;

    /* A fence has no gate of its own. */
    if (plain_family(joiner, MW_NETWORK_RAMPART) !=
        mw_family_for(MW_NETWORK_RAMPART, MW_NETWORK_NONE))
        ways &= ~BIT(MW_NETWORK_RAMPART);
    for (MwNetwork over = MW_WAYS - 1; over > 0; over--)
        for (MwNetwork under = 0; under < over; under++)
            if (ways & BIT(over) && ways & BIT(under) && cross(arms[over], arms[under]))
                return old && old->network == over && old->crosses == under
                           ? old
                           : mw_family_for(over, under);
    return NULL;
}

static gboolean
fit_ways(Joiner *joiner)
{
    /* A river that is drawn into the sea ends at the shore. */
    guint ways = joiner->here.carries & ~(joiner->here.sea ? BIT(MW_NETWORK_RIVER) : 0);
    guint arms[MW_WAYS];
    gboolean needed = FALSE;

    for (MwNetwork way = 0; way < MW_WAYS; way++) {
        arms[way] = find_arms(joiner, way);
        needed |= ways & BIT(way) && needs_fitting(joiner, way, arms[way]);
    }
    if (!needed)
        return FALSE;

    const MwFamily *crossing = find_crossing(joiner, ways, arms);
    guint index = make_room(joiner->stack, is_way);

    for (MwNetwork way = 0; way < MW_WAYS; way++) {
        MwPiece piece = plain_family(joiner, way)->pieces[arms[way]];

        if (crossing && way == crossing->network)
            piece = crossing->pieces[cross(arms[way], arms[crossing->crosses])];
        if (ways & BIT(way) && !(crossing && way == crossing->crosses))
            insert_piece(joiner, &index, piece, choose_layer(joiner, way));
    }
    return TRUE;
}

static void
insert_shore(Joiner *joiner, guint *index, const char *shape, const char *sides)
{
    g_autofree char *name = g_strconcat("coast-", shape, sides, NULL);

    insert_piece(joiner, index, (MwPiece){mw_catalog_find(name)->name}, joiner->here.shore_layer);
}

/* Land beside a sea that was painted without shores keeps none, until one of the two is redrawn. */
static gboolean
needs_shore(const Joiner *joiner)
{
    const Cell *here = &joiner->here;
    gboolean redrawn = here->changed;

    for (guint i = 0; here->land && i < 4; i++)
        redrawn |= (joiner->sides[i].sea && joiner->sides[i].changed) ||
                   (joiner->corners[i].sea && joiner->corners[i].changed);
    return here->land && (here->shore_layer >= 0 || (redrawn && !joiner->drawn));
}

/* A neck of land between two waters takes a piece for each. */
static gboolean
fit_shore(Joiner *joiner)
{
    static const char *const sides[] = {"n", "e", "s", "w"};
    static const char *const corners[] = {"ne", "se", "sw", "nw"};
    guint wet = 0, before = joiner->stack->len;

    if (!needs_shore(joiner))
        return FALSE;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        wet |= joiner->sides[side].sea ? BIT(side) : 0;

    guint index = make_room(joiner->stack, is_shore);
    guint bare = joiner->stack->len;

    if (wet == 15)
        insert_shore(joiner, &index, "islet", "");
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        guint pair = BIT(side) | BIT((side + 1) % 4);
        guint flanks = BIT((side + 1) % 4) | BIT((side + 3) % 4);

        if (wet == (BIT(side) | flanks))
            insert_shore(joiner, &index, "cape-", sides[side]);
        else if (wet == pair)
            insert_shore(joiner, &index, "corner-", corners[side]);
        else if (wet & BIT(side) && !(wet & flanks))
            insert_shore(joiner, &index, "", sides[side]);
        else if (!(wet & pair) && joiner->corners[side].sea)
            insert_shore(joiner, &index, "inner-", corners[side]);
    }
    return bare < MAX(before, joiner->stack->len);
}

static void
fit_cell(Joiner *joiner, MwPoint at)
{
    joiner->here = read_cell(joiner, at, joiner->stack);
    if (!joiner->here.carries && !joiner->here.land)
        return;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_arm_neighbour(&joiner->map->projection, at, side);

        joiner->sides[side] = read_cell(joiner, next, joiner->scratch);
        if (joiner->here.land)
            joiner->corners[side] =
                read_cell(joiner, mw_arm_neighbour(&joiner->map->projection, next, (side + 1) % 4),
                          joiner->scratch);
    }

    gboolean wall = fit_wall(joiner);
    gboolean shore = fit_shore(joiner);

    if (fit_ways(joiner) || wall || shore)
        joiner->map->write(at, joiner->stack, joiner->map->user);
}

static gboolean
is_unchanged(MwPoint at, gpointer changed)
{
    return !mw_grid_get(changed, at.x, at.y);
}

void
mw_join(const MwStacks *map, const MwGrid *changed, const MwFamily *drawn)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(MwStackTile));
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(MwStackTile));
    g_autoptr(MwGrid) near = mw_grid_new();
    Joiner joiner = {map, changed, drawn && !drawn->ground ? drawn : NULL, .stack = stack,
                     .scratch = scratch};
    g_auto(MwGridIter) each = mw_grid_iter(changed);

    /* Inside a patch of one plain tile there is nothing to join. */
    while (mw_grid_next(&each))
        if (joiner.drawn || map->projection.kind == MW_PROJECTION_STAGGERED ||
            mw_autotile_corners((MwPoint){each.x, each.y}, is_unchanged, (gpointer)changed))
            mw_grid_fill(near,
                         mw_rect_intersect(mw_projection_reach(&map->projection,
                                                               (MwRect){each.x, each.y, 1, 1}, 1),
                                           map->bounds),
                         1);

    g_auto(MwGridIter) it = mw_grid_iter(near);

    while (mw_grid_next(&it)) {
        fit_cell(&joiner, (MwPoint){it.x, it.y});
        mw_roof_fit(map, changed, drawn, (MwPoint){it.x, it.y}, stack, scratch);
    }
}
