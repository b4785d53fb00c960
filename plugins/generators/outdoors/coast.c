/* Where land meets water. */
#include "land.h"

#include <string.h>

#define NECKS_IN_A_ROW 3

const char *
coast_piece(guint corners)
{
    static const char *const pieces[16] = {
        [MW_CORNER_NE] = "inner-ne",
        [MW_CORNER_SE] = "inner-se",
        [MW_CORNER_SW] = "inner-sw",
        [MW_CORNER_NW] = "inner-nw",
        [MW_CORNER_NW | MW_CORNER_NE] = "n",
        [MW_CORNER_NE | MW_CORNER_SE] = "e",
        [MW_CORNER_SE | MW_CORNER_SW] = "s",
        [MW_CORNER_SW | MW_CORNER_NW] = "w",
        [MW_CORNER_ALL & ~MW_CORNER_SW] = "corner-ne",
        [MW_CORNER_ALL & ~MW_CORNER_NW] = "corner-se",
        [MW_CORNER_ALL & ~MW_CORNER_NE] = "corner-sw",
        [MW_CORNER_ALL & ~MW_CORNER_SE] = "corner-nw",
    };

    return pieces[corners];
}

/* A cell's neighbours as bits: the sides, as in a set of arms, and above them the corners. */
static const MwPoint neighbours[8] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                      {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};

static guint
wet_corners(guint around)
{
    guint sides = around & 15;

    return (around >> 4 | sides | sides >> 1 | sides << 3) & 15;
}

/* A piece draws water along each side whose two corners are wet, so water must lie there. */
static gboolean
fits_a_piece(guint around)
{
    guint corners = wet_corners(around);

    return !corners ||
           (coast_piece(corners) && (around & 15) == (corners & (corners << 1 | corners >> 3)));
}

/* Which cells are water, and which of their neighbours, in planes with a margin of one cell. */
typedef struct {
    gssize stride;
    guint8 *wet, *around;
    /* The margin, which is never flooded; and the cells that are not to be moved for looks. */
    guint8 *outside, *fixed;
    gssize size;
} Sea;

static void
look_around(const Sea *sea)
{
    for (int bit = 0; bit < 8; bit++) {
        const guint8 *restrict wet = sea->wet + neighbours[bit].y * sea->stride + neighbours[bit].x;
        guint8 *restrict around = sea->around;
        guint8 mask = 1U << bit;
        gssize end = sea->size - sea->stride - 1;

        for (gssize i = sea->stride + 1; i < end; i++)
            around[i] |= wet[i] & mask;
    }
}

static gssize
offset_of(const Sea *sea, int neighbour)
{
    return neighbours[neighbour].y * sea->stride + neighbours[neighbour].x;
}

/* Floods a cell that no piece fits, and then each that this leaves without one. */
static void
flood_misfits(const Sea *sea, gssize first, GArray *doubtful)
{
    for (g_array_append_val(doubtful, first); doubtful->len;) {
        gssize i = g_array_index(doubtful, gssize, --doubtful->len);

        if (sea->wet[i] || sea->outside[i] || fits_a_piece(sea->around[i]))
            continue;
        sea->wet[i] = 0xff;
        for (int bit = 0; bit < 8; bit++) {
            gssize near = i - offset_of(sea, bit);

            sea->around[near] |= 1U << bit;
            if (!sea->wet[near] && !fits_a_piece(sea->around[near]))
                g_array_append_val(doubtful, near);
        }
    }
}

static Sea
sea_new(const Land *land, int margin)
{
    const MwRect bounds = land->bounds;
    gssize stride = bounds.width + 2;
    gssize size = stride * (bounds.height + 2);
    guint8 *planes = g_malloc0(4 * size);
    Sea sea = {stride, planes, planes + size, planes + 2 * size, planes + 3 * size, size};
    const Cell *cell = land->cells;

    memset(sea.outside, 1, 2 * size);
    for (int y = 0; y < bounds.height; y++) {
        gssize row = (y + 1) * stride + 1;

        memset(sea.outside + row, 0, bounds.width);
        if (y >= margin && y < bounds.height - margin && bounds.width > 2 * margin)
            memset(sea.fixed + row + margin, 0, bounds.width - 2 * margin);
        for (gssize i = row; i < row + bounds.width; i++, cell++) {
            sea.wet[i] = cell->biome <= WATER ? 0xff : 0;
            sea.fixed[i] |= cell->taken;
        }
    }
    look_around(&sea);
    return sea;
}

/* Floods what no piece fits, gives the land its water and shores, and frees the planes. Returns how
 * many cells are water. */
static gsize
sea_finish(const Sea *sea, Land *land)
{
    g_autoptr(GArray) doubtful = g_array_new(FALSE, FALSE, sizeof(gssize));
    const gssize end = sea->size - sea->stride;
    Cell *cell = land->cells;
    gsize water = 0;

    for (gssize i = sea->stride; i < end; i++)
        if (sea->around[i] & ~sea->wet[i] && !fits_a_piece(sea->around[i]))
            flood_misfits(sea, i, doubtful);
    for (gssize row = sea->stride + 1; row < end; row += sea->stride) {
        for (gssize i = row; i < row + sea->stride - 2; i++, cell++) {
            cell->shore = sea->around[i] & ~sea->wet[i] ? wet_corners(sea->around[i]) : 0;
            if (sea->wet[i]) {
                cell->biome = MIN(cell->biome, WATER);
                cell->river = 0;
                water++;
            } else if (is_water(cell)) {
                cell->biome = GRASS;
            }
        }
    }
    g_free(sea->wet);
    return water;
}

gsize
coast_smooth(Land *land)
{
    Sea sea = sea_new(land, 0);

    return sea_finish(&sea, land);
}

/* Turns land to water, or water to land. Returns how many more cells no piece then fits. */
static int
flip(const Sea *sea, gssize i)
{
    int worse = fits_a_piece(sea->around[i]) ? 0 : sea->wet[i] ? 1 : -1;

    sea->wet[i] ^= 0xff;
    for (int bit = 0; bit < 8; bit++) {
        gssize near = i - offset_of(sea, bit);
        gboolean fitted = fits_a_piece(sea->around[near]);

        sea->around[near] ^= 1U << bit;
        if (!sea->wet[near] && !sea->outside[near])
            worse += fitted - fits_a_piece(sea->around[near]);
    }
    return worse;
}

/* Widens a neck of land that no piece fits, since flooding it would cut off what lies beyond. That
 * may make another neck, which is widened in turn, `depth` times at most. */
static void
widen_neck(const Sea *sea, gssize i, int depth)
{
    gssize best = 0;
    int least = G_MAXINT;

    if (sea->wet[i] || sea->outside[i] || fits_a_piece(sea->around[i]))
        return;
    for (int bit = 0; bit < 8; bit++) {
        gssize near = i + offset_of(sea, bit);

        if (!sea->wet[near] || sea->fixed[near])
            continue;

        int worse = flip(sea, near);

        if (worse < least && fits_a_piece(sea->around[i])) {
            least = worse;
            best = near;
        }
        flip(sea, near);
    }
    if (best)
        flip(sea, best);
    for (int bit = 0; best && depth > 0 && bit <= 8; bit++)
        widen_neck(sea, best + (bit < 8 ? offset_of(sea, bit) : 0), depth - 1);
}

/* Flips two cells, unless that leaves a misfit. Returns whether it did. */
static gboolean
flip_pair(const Sea *sea, gssize a, gssize b)
{
    if (sea->fixed[a] || sea->fixed[b])
        return FALSE;

    int worse = flip(sea, a);

    if (worse + flip(sea, b) <= 0)
        return TRUE;
    flip(sea, a);
    flip(sea, b);
    return FALSE;
}

/* Puts a cove or a headland into the straight shore that begins at `first`, if it is too long. */
static void
break_shore(const Sea *sea, gssize first, MwDirection side, int longest)
{
    gssize along = side % 2 ? sea->stride : 1;
    gssize out = offset_of(sea, side);
    int length = 0;

    for (gssize i = first; !sea->wet[i] && !sea->outside[i] && sea->wet[i + out]; i += along)
        length++;
    for (int tries = 0; length > longest && tries < 2 * longest; tries++) {
        guint luck = mw_variant_at((int)first, tries / 2, 2 * (longest - 1));
        gssize i = first + along * (1 + luck / 2) + ((luck + tries) % 2 ? out : 0);

        /* A headland must not close a strait. */
        if (sea->wet[i] && !(sea->around[i] & sea->around[i + along] & ARM(side)))
            continue;
        if (flip_pair(sea, i, i + along))
            return;
    }
}

gsize
coast_shape(Land *land, int margin, int longest)
{
    Sea sea = sea_new(land, margin);

    /* Spits go first, or they would take the land at their foot with them. */
    for (gssize i = sea.stride; i < sea.size - sea.stride; i++)
        if (sea.around[i] & ~sea.wet[i] && !sea.outside[i] &&
            wet_corners(sea.around[i]) == MW_CORNER_ALL)
            flip(&sea, i);
    for (gssize i = sea.stride; i < sea.size - sea.stride; i++) {
        if (sea.wet[i] && !sea.around[i] && !sea.fixed[i])
            flip(&sea, i);
        else if (sea.around[i] & ~sea.wet[i])
            widen_neck(&sea, i, NECKS_IN_A_ROW);
    }
    for (gssize i = sea.stride + 1; i < sea.size - sea.stride - 1; i++) {
        for (guint sides = sea.around[i] & ~sea.wet[i] & 15; sides; sides &= sides - 1) {
            MwDirection side = __builtin_ctz(sides);
            gssize before = i - (side % 2 ? sea.stride : 1);

            if (sea.wet[before] || sea.outside[before] || !(sea.around[before] & ARM(side)))
                break_shore(&sea, i, side, longest);
        }
    }
    return sea_finish(&sea, land);
}
