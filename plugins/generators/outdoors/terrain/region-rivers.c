/* The rivers of a guided map. Where one passes from a cell of the parent to the next follows from
 * those two cells alone, so neighbouring regions agree on it. */
#include "guide.h"

#define CELLS_PER_STREAM 190.0
/* Of a stream that joins another, in cells. */
#define LEAST_BASIN 90

static guint
luck_at(const Guide *guide, MwPoint at, int kind, guint count)
{
    return mw_variant_at((guide->origin.x + at.x) * 16 + kind,
                         guide->origin.y + at.y + (int)(guide->seed % 0x1000000), count);
}

/* Returns how far a river's crossing of a side lies from the middle of it, from -1 to 1. */
static int
crossing_offset(const Guide *guide, MwPoint at, MwDirection side)
{
    MwPoint next = mw_point_step(at, side, 1);
    const Cell *here = guide_at(guide, at);
    const Cell *there = guide_at(guide, next);
    gboolean leaves = here->blank != there->blank || !land_holds(guide->box, next);
    guint before = ARM(side % 2 ? MW_NORTH : MW_WEST);
    guint after = ARM(side % 2 ? MW_SOUTH : MW_EAST);
    guint arms = here->river | there->river;

    /* A bridge needs a straight river. Without a rim, a neighbour can only expect the middle. */
    if (here->road || there->road || is_water(here) || is_water(there) ||
        (leaves && !guide->has_rim))
        return 0;

    MwPoint first = side == MW_NORTH || side == MW_WEST ? next : at;
    int offset = (int)luck_at(guide, first, side % 2, 3) - 1;

    /* It keeps off the inside of a bend, which would make that a sharp one. */
    return arms & (offset < 0 ? before : after) ? 0 : offset;
}

/* Returns the cell of a block from which its river crosses a side. */
static MwPoint
find_crossing(const Land *land, const Guide *guide, MwPoint at, MwDirection side)
{
    MwRect block = guide_block(land, at);
    MwPoint cell = guide_middle(land, at);
    int offset = crossing_offset(guide, at, side);

    if (side % 2) {
        cell.x = side == MW_WEST ? block.x : block.x + block.width - 1;
        cell.y += offset * (block.height / 3);
    } else {
        cell.x += offset * (block.width / 3);
        cell.y = side == MW_NORTH ? block.y : block.y + block.height - 1;
    }
    return cell;
}

/* Returns a side that leads toward `to`, each axis as often as it has steps left. */
static MwDirection
side_toward(MwPoint from, MwPoint to, guint luck)
{
    guint across = abs(to.x - from.x);

    if (luck % (across + abs(to.y - from.y)) < across)
        return to.x > from.x ? MW_EAST : MW_WEST;
    return to.y > from.y ? MW_SOUTH : MW_NORTH;
}

/* Each arm runs in from its crossing until it meets the others. */
static void
lay_block(Land *land, const Guide *guide, MwPoint parent)
{
    guint arms = guide_at(guide, parent)->river;
    MwPoint hub = guide_middle(land, parent);
    int steps = 0;

    if (arms & (arms - 1)) {
        MwDirection first = __builtin_ctz(arms);

        hub = find_crossing(land, guide, parent, first);
        land_at(land, hub)->river |= ARM(first);
        arms &= arms - 1;
    }
    for (; arms; arms &= arms - 1) {
        MwDirection side = __builtin_ctz(arms);
        MwPoint at = find_crossing(land, guide, parent, side);
        gboolean met = land_at(land, at)->river;

        land_at(land, at)->river |= ARM(side);
        while (!met && mw_steps_between(at, hub)) {
            side = side_toward(at, hub, luck_at(guide, parent, 3 + steps++ % 13, 5040));
            met = land_at(land, mw_point_step(at, side, 1))->river;
            river_extend(land, at, side);
            at = mw_point_step(at, side, 1);
        }
    }
}

/* On a map smaller than its guide, several cells of the parent share one. */
static void
lay_shrunken(Land *land, MwPoint parent)
{
    MwPoint at = guide_middle(land, parent);

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(parent, side, 1);
        gint64 steps =
            land_holds(land->guide, next) ? mw_steps_between(at, guide_middle(land, next)) : 1;

        for (int i = 0; i < steps && land_at(land->guide, parent)->river & ARM(side); i++)
            land_at(land, mw_point_step(at, side, i))->river |=
                ARM(side) | (i ? ARM(OPPOSITE(side)) : 0);
    }
}

void
region_lay_rivers(Land *land, const Guide *guide)
{
    MwRect box = guide->box->bounds;
    gboolean shrunken = land->bounds.width < box.width || land->bounds.height < box.height;

    MW_FOR_CELLS (at, box) {
        if (guide_at(guide, at)->river && shrunken)
            lay_shrunken(land, at);
        else if (guide_at(guide, at)->river)
            lay_block(land, guide, at);
    }
}

void
region_lay_mouths(Land *land)
{
    MW_FOR_CELLS (mouth, land->bounds) {
        for (guint arms = land_at(land, mouth)->river; arms; arms &= arms - 1) {
            MwDirection side = __builtin_ctz(arms);
            gboolean goes_on = TRUE;

            for (MwPoint at = mouth; goes_on; at = mw_point_step(at, side, 1)) {
                const Cell *next = land_find(land, mw_point_step(at, side, 1));

                goes_on = next && !is_water(next) && !next->river;
                river_extend(land, at, side);
            }
        }
    }
}

/* Returns new heights that rise with the distance from water, and more under hills and mountains.
 */
static float *
guess_heights(const Land *land)
{
    gssize width = land->bounds.width;
    gssize area = (gssize)land_area(land);
    MwRng rng = mw_rng(mw_job_seed(land->job), "streams");
    g_autofree float *noise = mw_noise_new(&rng, (int)width, land->bounds.height, 6, 2);
    float *heights = g_new0(float, area);

    for (gssize row = 0; row < area; row += width) {
        float before = (float)land->side;

        for (gssize i = row; i < row + width; i++) {
            before = 1 + (row ? MIN(before, heights[i - width]) : before);
            heights[i] = before = is_water(&land->cells[i]) || land->cells[i].river ? 0 : before;
        }
    }
    for (gssize row = area - width; row >= 0; row -= width) {
        float after = (float)land->side;

        for (gssize i = row + width - 1; i >= row; i--) {
            after = 1 + (i + width < area ? MIN(after, heights[i + width]) : after);
            heights[i] = after = MIN(heights[i], after);
        }
    }
    for (gssize i = 0; i < area; i++) {
        Biome biome = land->cells[i].biome;

        heights[i] = 0.3F * heights[i] + 4 * noise[i] +
                     (biome > HILLS      ? 0.0F
                      : biome > MOUNTAIN ? 1.5F
                                         : 6);
    }
    return heights;
}

void
region_add_streams(Land *land)
{
    double rivers = mw_job_number(land->job, "rivers");
    g_autofree float *ground = guess_heights(land);
    gsize dry = 0;

    for (gsize i = 0; i < land_area(land); i++)
        dry += !land->cells[i].blank && !is_water(&land->cells[i]);
    /* The parent's roads keep their way clear. */
    MW_FOR_CELLS (parent, land->guide->bounds) {
        MwRect block = land_at(land->guide, parent)->road ? guide_block(land, parent) : (MwRect){0};

        MW_FOR_CELLS (at, block)
            land_at(land, at)->taken = TRUE;
    }
    rivers_trace(land, ground, NULL, round_off(rivers * (double)dry / CELLS_PER_STREAM),
                 LEAST_BASIN / (float)MAX(rivers, 0.1));
    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].taken = FALSE;
}
