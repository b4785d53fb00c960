/* A secret door as the wall that would stand there, and a trap as the floor. The cells round it
 * vote for their own tiles, and the nearer ones count for more. */
#include "campaign/model/doors.h"
#include "seen.h"

#include <mapwright/search.h>
#include <mapwright/walking.h>

typedef struct {
    /* Of MwSeenTile. */
    GArray *tiles;
    int votes;
} Candidate;

typedef struct {
    MwNode *node;
    MwPoint at;
    /* Of Candidate, in the order of their first votes. */
    GArray *candidates;
    /* Of MwSeenTile: the voter's. */
    GArray *stack;
    /* The floor that has been asked. */
    MwGrid *polled;
} Ballot;

static void
candidate_clear(gpointer data)
{
    g_array_unref(((Candidate *)data)->tiles);
}

static gboolean
is_same_stack(const GArray *a, const GArray *b)
{
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        MwPiece p = mw_stack_tile(a, i)->piece;
        MwPiece q = mw_stack_tile(b, i)->piece;

        if (p.flips != q.flips || !g_str_equal(p.name, q.name))
            return FALSE;
    }
    return a->len == b->len;
}

static void
add_votes(const Ballot *ballot, int votes)
{
    for (guint i = 0; i < ballot->candidates->len; i++) {
        Candidate *candidate = &g_array_index(ballot->candidates, Candidate, i);

        if (is_same_stack(candidate->tiles, ballot->stack)) {
            candidate->votes += votes;
            return;
        }
    }
    g_array_append_vals(ballot->candidates, &(Candidate){g_array_copy(ballot->stack), votes}, 1);
}

/* Generators and brushes choose a tile's variant by its place. A voter that has the variant of its
 * own place also votes for that of the ballot's place, so that the pattern is kept where there is
 * one, and a floor of one variant stays so. */
static void
vote(const Ballot *ballot, MwPoint voter)
{
    int nearness = 2 * MW_DISGUISE_REACH + 1 -
                   (int)mw_projection_steps(&ballot->node->projection, voter, ballot->at);
    int votes = nearness * nearness;
    gboolean varied = FALSE;

    add_votes(ballot, votes);
    for (guint i = 0; i < ballot->stack->len; i++) {
        MwPiece *piece = &mw_stack_tile(ballot->stack, i)->piece;
        const char *here = mw_tile_variant_at(piece->name, ballot->at);

        if (!g_str_equal(here, piece->name) &&
            g_str_equal(mw_tile_variant_at(piece->name, voter), piece->name)) {
            piece->name = here;
            varied = TRUE;
        }
    }
    if (varied)
        add_votes(ballot, votes);
}

/* Returns the height at which the lowest hidden tile was, or -1. */
static int
remove_hidden(GArray *stack)
{
    int lowest = -1;

    for (guint i = stack->len; i-- > 0;) {
        if (mw_stack_tile(stack, i)->traits->hidden_until_found) {
            g_array_remove_index(stack, i);
            lowest = (int)i;
        }
    }
    return lowest;
}

/* A wall votes without what hangs on it. All the pieces of a family count as one, since the piece
 * is chosen afterwards. Returns whether the cell is a wall. */
static gboolean
vote_as_wall(const Ballot *ballot, MwPoint voter)
{
    mw_stack_read(ballot->node, voter, ballot->stack);
    remove_hidden(ballot->stack);

    int height = mw_stack_find(ballot->stack, MW_MEANING_WALL);
    MwSeenTile *wall = height < 0 ? NULL : mw_stack_tile(ballot->stack, height);

    if (!wall || !wall->traits->blocks_sight || mw_stack_find(ballot->stack, MW_MEANING_DOOR) >= 0)
        return FALSE;

    const MwFamily *family = mw_family_of(wall->piece, NULL);

    if (family && family->network == MW_NETWORK_WALL)
        wall->piece = family->pieces[0];
    g_array_set_size(ballot->stack, height + 1);
    vote(ballot, voter);
    return TRUE;
}

static gboolean
is_masonry(MwNode *node, MwPoint at)
{
    MwMeaning meaning = mw_node_meaning(node, at);

    return meaning == MW_MEANING_WALL || meaning == MW_MEANING_DOOR;
}

/* A floor votes without what lies on it. On a picture, a cell without a tile is floor too. */
static void
vote_as_floor(const Ballot *ballot, MwPoint voter)
{
    mw_stack_read(ballot->node, voter, ballot->stack);
    if (ballot->stack->len == 0 && mw_node_is_picture(ballot->node))
        vote(ballot, voter);
    if (remove_hidden(ballot->stack) == 0 || ballot->stack->len == 0)
        return;

    const MwSeenTile *lowest = mw_stack_tile(ballot->stack, 0);

    if (lowest->meaning > MW_MEANING_GROUND || !lowest->traits->walkable)
        return;
    g_array_set_size(ballot->stack, 1);
    vote(ballot, voter);
}

/* For a flood. The floor beyond a wall or a door is another room's, and has no say. */
static gboolean
poll_floor(MwPoint voter, int distance, gpointer user)
{
    const Ballot *ballot = user;

    if (distance > MW_DISGUISE_REACH || mw_grid_get(ballot->polled, voter.x, voter.y) ||
        (distance && is_masonry(ballot->node, voter)))
        return FALSE;
    mw_grid_set(ballot->polled, voter.x, voter.y, 1);
    if (distance)
        vote_as_floor(ballot, voter);
    return TRUE;
}

/* A partition ends at a thick wall, whose cells might outvote a short one. So a partition that runs
 * into the door decides alone. Returns whether there is one. */
static gboolean
poll_partitions(const Ballot *ballot)
{
    MW_FOR_SIDES (side, &ballot->node->projection) {
        MwPoint voter = mw_projection_neighbour(&ballot->node->projection, ballot->at, side);

        mw_stack_read(ballot->node, voter, ballot->stack);

        int height = mw_stack_find(ballot->stack, MW_MEANING_WALL);

        if (height >= 0 &&
            is_masonry(ballot->node,
                       mw_projection_step(&ballot->node->projection, ballot->at, side, -1)) &&
            mw_family_of(mw_stack_tile(ballot->stack, height)->piece, NULL) ==
                mw_family_find("interior-partition"))
            vote_as_wall(ballot, voter);
    }
    return ballot->candidates->len > 0;
}

/* A tileset has other tiles for a wall that runs another way, so the one that the door is in has
 * the first say. */
static void
poll_walls(const Ballot *ballot)
{
    if (poll_partitions(ballot))
        return;
    MW_FOR_SIDES (side, &ballot->node->projection) {
        if (!is_masonry(ballot->node,
                        mw_projection_step(&ballot->node->projection, ballot->at, side, -1)))
            continue;
        for (int steps = 1; steps <= MW_DISGUISE_REACH; steps++) {
            MwPoint voter = mw_projection_step(&ballot->node->projection, ballot->at, side, steps);

            if (!vote_as_wall(ballot, voter) && !is_masonry(ballot->node, voter))
                break;
        }
    }
    if (ballot->candidates->len)
        return;

    MwRect square = mw_rect_grow((MwRect){ballot->at.x, ballot->at.y, 1, 1}, MW_DISGUISE_REACH);

    MW_FOR_CELLS (voter, square)
        vote_as_wall(ballot, voter);
}

static gboolean
has_tile_beside(const MwNode *node, MwPoint at)
{
    MW_FOR_SIDES (side, &node->projection)
        if (mw_node_has_tile(node, mw_projection_neighbour(&node->projection, at, side)))
            return TRUE;
    return FALSE;
}

/* Puts the wall or the floor that belongs on a cell under its stack. If none is near, the usual
 * one goes on `layer`. */
static void
underlay(GArray *stack, MwNode *node, MwPoint at, MwMeaning meaning, guint layer)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(MwSeenTile));
    g_autoptr(MwGrid) polled = mw_grid_new();
    Ballot ballot = {node, at, candidates, scratch, polled};
    const Candidate *best = NULL;
    MwSeenTile usual = {{mw_meaning_tile(meaning)}, meaning, mw_meaning_traits(meaning), layer};

    g_array_set_clear_func(candidates, candidate_clear);
    if (meaning == MW_MEANING_WALL)
        poll_walls(&ballot);
    else
        mw_projection_flood(&node->projection, at, poll_floor, &ballot);
    for (guint i = 0; i < candidates->len; i++)
        if (!best || g_array_index(candidates, Candidate, i).votes > best->votes)
            best = &g_array_index(candidates, Candidate, i);
    if (best)
        g_array_prepend_vals(stack, best->tiles->data, best->tiles->len);
    else if (meaning == MW_MEANING_WALL || has_tile_beside(node, at))
        g_array_prepend_val(stack, usual);
}

static gboolean
is_found(const MwNode *node, MwPoint at)
{
    return mw_grid_get(node->features->found_traps, at.x, at.y) != 0;
}

gboolean
mw_stack_is_secret_door(const GArray *stack, const MwNode *node, MwPoint at)
{
    JsonObject *feature = mw_node_feature_at(node, at, MW_FEATURE_DOOR);
    int door = mw_stack_find(stack, MW_MEANING_DOOR);

    if (feature)
        return mw_feature_is_secret(feature);
    return door >= 0 && mw_stack_tile(stack, door)->traits->hidden_until_found &&
           !is_found(node, at);
}

static gboolean
is_trap(const MwSeenTile *tile)
{
    return tile->traits->hidden_until_found && tile->meaning != MW_MEANING_DOOR;
}

static gboolean
is_point_marker(const MwSeenTile *tile)
{
    return tile->meaning == MW_MEANING_FEATURE;
}

static MwDisguise
hide_tiles(GArray *stack, MwNode *node, MwPoint at, gboolean (*hides)(const MwSeenTile *tile))
{
    guint lowest = 0;

    while (lowest < stack->len && !hides(mw_stack_tile(stack, lowest)))
        lowest++;
    if (lowest == stack->len)
        return MW_DISGUISE_NONE;

    guint layer = mw_stack_tile(stack, lowest)->layer;
    gboolean on_top = hides(mw_stack_tile(stack, mw_stack_subject(stack)));

    for (guint i = stack->len; i-- > 0;)
        if (hides(mw_stack_tile(stack, i)))
            g_array_remove_index(stack, i);
    if (lowest == 0)
        underlay(stack, node, at, MW_MEANING_FLOOR, layer);
    return on_top ? MW_DISGUISE_FLOOR : MW_DISGUISE_BENEATH;
}

/* What stands before the door, such as a shelf, stays; and so does a wall that it was painted on.
 */
static void
hide_door(GArray *stack, MwNode *node, MwPoint at)
{
    /* In a tileset that names no doors, it is any tile that means nothing. */
    MwMeaning door = mw_stack_find(stack, MW_MEANING_DOOR) < 0 ? MW_MEANING_NONE : MW_MEANING_DOOR;
    guint lowest = stack->len;
    guint layer = stack->len ? mw_stack_tile(stack, 0)->layer : 0;

    for (guint i = stack->len; i-- > 0;) {
        if (mw_stack_tile(stack, i)->meaning == door) {
            g_array_remove_index(stack, i);
            lowest = i;
        }
    }
    if (mw_stack_find(stack, MW_MEANING_WALL) >= 0)
        return;
    g_array_remove_range(stack, 0, door ? lowest : stack->len);
    underlay(stack, node, at, MW_MEANING_WALL, layer);
}

MwDisguise
mw_stack_disguise(GArray *stack, MwNode *node, MwPoint at, gboolean undiscovered)
{
    gboolean secret = mw_stack_is_secret_door(stack, node, at);
    MwDisguise disguise =
        is_found(node, at) ? MW_DISGUISE_NONE : hide_tiles(stack, node, at, is_trap);

    if (undiscovered) {
        hide_tiles(stack, node, at, is_point_marker);
        disguise = MW_DISGUISE_FLOOR;
    }
    if (!secret)
        return disguise;
    hide_door(stack, node, at);
    return MW_DISGUISE_WALL;
}
