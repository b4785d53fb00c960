/* Finds the things on a sheet from its pixels.
 *
 * Blobs of ink that share a tile are one thing, so two tiles belong together just when ink crosses
 * the seam between them. The flood therefore runs on a grid twice as fine as the tiles, whose odd
 * cells are the seams. Gutters are not looked at, so a sheet reads the same with and without. */
#include "stages.h"

#define MOST_ALPHA_OF_NOTHING 10
#define BACKGROUND_DISTANCE 30
#define SMOOTH_DISTANCE 20

typedef struct {
    const MwTileset *tileset;
    const MwColor *background;
    int rows;
    /* For each tile, the number of its find; 0 until it has one. */
    int *owners;
    int current;
    MwGrid *crossed;
} Search;

/* What two facing lines of pixels are like. */
typedef struct {
    gboolean crossed, smooth;
} Seam;

static double
square(double value)
{
    return value * value;
}

gboolean
detect_is_ink(MwColor pixel, const MwColor *back)
{
    return pixel.a > MOST_ALPHA_OF_NOTHING &&
           (!back ||
            square(pixel.r - back->r) + square(pixel.g - back->g) + square(pixel.b - back->b) >
                square(BACKGROUND_DISTANCE));
}

static gboolean
has_ink(const Search *search, MwPoint tile)
{
    MwRect area = grid_area(search->tileset, tile);

    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (detect_is_ink(grid_pixel(search->tileset, x, y), search->background))
                return TRUE;
    return FALSE;
}

/* Looks at the east or the south side of a tile. */
static Seam
inspect_seam(const Search *search, MwPoint tile, MwDirection side)
{
    MwRect near = grid_area(search->tileset, tile);
    MwRect far = grid_area(search->tileset, mw_point_step(tile, side, 1));
    gboolean east = side == MW_EAST;
    const MwPoint starts[2] = {
        {near.x + (east ? near.width - 1 : 0), near.y + (east ? 0 : near.height - 1)},
        {far.x, far.y},
    };
    double sums[2][3] = {0};
    int counts[2] = {0};
    Seam seam = {0};

    for (int along = 0; along < (east ? near.height : near.width); along++) {
        int inked = 0;

        for (int line = 0; line < 2; line++) {
            MwPoint at = mw_point_step(starts[line], east ? MW_SOUTH : MW_EAST, along);
            MwColor pixel = grid_pixel(search->tileset, at.x, at.y);

            if (!detect_is_ink(pixel, search->background))
                continue;
            sums[line][0] += pixel.r;
            sums[line][1] += pixel.g;
            sums[line][2] += pixel.b;
            counts[line]++;
            inked++;
        }
        seam.crossed |= inked == 2;
    }
    if (counts[0] == 0 || counts[1] == 0)
        return seam;

    double distance = 0;

    for (int channel = 0; channel < 3; channel++)
        distance += square(sums[0][channel] / counts[0] - sums[1][channel] / counts[1]);
    seam.smooth = distance <= square(SMOOTH_DISTANCE);
    return seam;
}

static gboolean
take(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Search *search = user;
    int columns = search->tileset->columns;
    MwPoint tile = {at.x / 2, at.y / 2};

    if (!mw_rect_contains((MwRect){0, 0, 2 * columns - 1, 2 * search->rows - 1}, at) ||
        (at.x % 2 && at.y % 2) || mw_grid_get(search->crossed, at.x, at.y))
        return FALSE;
    if (at.x % 2 == 0 && at.y % 2 == 0)
        search->owners[tile.y * columns + tile.x] = search->current;
    else if (!inspect_seam(search, tile, at.x % 2 ? MW_EAST : MW_SOUTH).crossed)
        return FALSE;
    mw_grid_set(search->crossed, at.x, at.y, 1);
    return TRUE;
}

static gboolean
joins_roughly(const Search *search, MwPoint tile, MwDirection side)
{
    int columns = search->tileset->columns;
    MwPoint next = mw_point_step(tile, side, 1);

    return next.x < columns && next.y < search->rows &&
           search->owners[next.y * columns + next.x] == search->owners[tile.y * columns + tile.x] &&
           !inspect_seam(search, tile, side).smooth;
}

static void
find_clear(gpointer data)
{
    g_array_unref(((Find *)data)->tiles);
}

GArray *
detect_elements(const MwTileset *tileset, const MwColor *background)
{
    g_autofree int *owners = g_new0(int, tileset->tile_count);
    g_autoptr(MwGrid) crossed = mw_grid_new();
    Search search = {tileset, background, tileset->tile_count / tileset->columns,
                     owners,  0,          crossed};
    GArray *finds = g_array_new(FALSE, FALSE, sizeof(Find));

    g_array_set_clear_func(finds, find_clear);
    for (int i = 0; i < tileset->tile_count; i++) {
        MwPoint tile = {i % tileset->columns, i / tileset->columns};

        if (!owners[i] && has_ink(&search, tile)) {
            Find fresh = {g_array_new(FALSE, FALSE, sizeof(MwPoint))};

            search.current++;
            g_array_append_val(finds, fresh);
            mw_flood((MwPoint){2 * tile.x, 2 * tile.y}, take, &search, NULL);
        }
        if (!owners[i])
            continue;

        Find *find = &g_array_index(finds, Find, owners[i] - 1);

        g_array_append_val(find->tiles, tile);
        find->is_cluster = find->is_cluster || joins_roughly(&search, tile, MW_EAST) ||
                           joins_roughly(&search, tile, MW_SOUTH);
    }
    return finds;
}
