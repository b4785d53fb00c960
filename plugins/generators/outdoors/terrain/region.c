/* A guided map: the land of a block of its parent, at a larger scale and with more detail.
 *
 * Each cell lies between the middles of four cells of the guide, and they vote on it by how near
 * they are. Noise sways the vote, but never so far that the middle of a guide's cell changes. */
#include "guide.h"

#include <mapwright/noise-window.h>

/* How far noise sways the vote on water, which needs a half; and the one between two grounds. */
#define COAST_SWAY 0.46F
#define GROUND_SWAY 0.8F
/* Beyond these, the noise makes a patch of another ground. */
#define SPARSE 0.27F
#define DENSE 0.72F
#define LEAST_MILES 0.0002
#define MOST_MILES 1000

/* The patches in a ground: glades and valleys, and copses and knolls. */
static const struct {
    Biome sparse, dense;
} patches[BIOMES] = {
    [VOLCANIC] = {BADLANDS, VOLCANIC},
    [SNOW_MOUNTAIN] = {MOUNTAIN, SNOW_MOUNTAIN},
    [MOUNTAIN] = {HILLS, MOUNTAIN},
    [SNOW_HILLS] = {SNOW, SNOW_HILLS},
    [BADLANDS] = {DESERT, BADLANDS},
    [HILLS] = {GRASS, HILLS},
    [GLACIER] = {SNOW, GLACIER},
    [TAIGA] = {TAIGA, TAIGA},
    [SNOW] = {SNOW, TAIGA},
    [SWAMP] = {SWAMP, FOREST},
    [DESERT] = {DESERT, DESERT},
    [JUNGLE] = {SAVANNA, JUNGLE},
    [SAVANNA] = {SAVANNA, GRASS},
    [FOREST] = {GRASS, FOREST},
    [GRASS] = {GRASS, FOREST},
};

/* Where a column or a row of the map lies in the guide: between `first` and the next. */
typedef struct {
    int first;
    float weight;
} Between;

/* The four cells of the guide round a cell of the map. */
typedef struct {
    const Cell *cells[4];
    float weights[4];
    /* The one that it lies in. */
    int own;
} Voters;

typedef struct {
    Land *land;
    const Guide *guide;
    Between *columns, *rows;
    float *coast, *sway[2], *patchiness;
    /* For each cell of the guide, whether the three to its south and east are like it. */
    guint8 *unanimous;
} Region;

static void
region_clear(Region *region)
{
    g_free(region->columns);
    g_free(region->rows);
    g_free(region->coast);
    g_free(region->sway[0]);
    g_free(region->sway[1]);
    g_free(region->patchiness);
    g_free(region->unanimous);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Region, region_clear)

static Between *
locate_cells(int count, int parents)
{
    Between *places = g_new(Between, count);

    for (int i = 0; i < count; i++) {
        /* In halves of a cell of the map, from the middle of the rim's cell. */
        gint64 place = (2 * (gint64)i + 1) * parents + count;
        gint64 whole = 2 * (gint64)count;

        places[i] = (Between){(int)(place / whole) - 1, (float)(place % whole) / (float)whole};
    }
    return places;
}

/* Returns new noise with features of `size` cells of the guide, the same in each of its regions. */
static float *
shared_noise(const Land *land, const Guide *guide, int stream, float size)
{
    MwRect box = guide->box->bounds;
    MwRect window = land->bounds;

    window.x = guide->origin.x * MIN(window.width / box.width, 64);
    window.y = guide->origin.y * MIN(window.height / box.height, 64);
    return mw_noise_new_window(guide->seed * 4 + stream, window,
                               size * (float)window.width / (float)box.width, 2);
}

static inline Voters
find_voters(const Region *region, MwPoint at)
{
    Between column = region->columns[at.x];
    Between row = region->rows[at.y];
    const Cell *above = guide_at(region->guide, (MwPoint){column.first, row.first});
    const Cell *below = guide_at(region->guide, (MwPoint){column.first, row.first + 1});
    float east = column.weight;
    float south = row.weight;

    return (Voters){
        {above, above + 1, below, below + 1},
        {(1 - east) * (1 - south), east * (1 - south), (1 - east) * south, east * south},
        (east >= 0.5F) + 2 * (south >= 0.5F),
    };
}

/* Returns one of a cell's voters if they are all alike, as most are; or NULL. */
static inline const Cell *
find_unanimous(const Region *region, MwPoint at)
{
    const Cell *first =
        guide_at(region->guide, (MwPoint){region->columns[at.x].first, region->rows[at.y].first});

    return region->unanimous[first - region->guide->cells] ? first : NULL;
}

static guint8 *
find_agreements(const Guide *guide)
{
    gsize width = guide->box->bounds.width + 2;
    gsize count = width * (guide->box->bounds.height + 1) - 1;
    guint8 *unanimous = g_malloc(count);

    for (gsize i = 0; i < count; i++) {
        const Cell *first = &guide->cells[i];

        unanimous[i] = TRUE;
        for (gsize n = 1; n < 4; n++) {
            const Cell *other = first + n % 2 + n / 2 * width;

            unanimous[i] &= other->biome == first->biome && other->blank == first->blank;
        }
    }
    return unanimous;
}

static gboolean
is_by_river(const Land *land, MwPoint at)
{
    MwRect window = land_window(land, at, 1);

    MW_FOR_CELLS (near, window)
        if (land_at(land, near)->river)
            return TRUE;
    return FALSE;
}

static void
shape_coast(const Region *region)
{
    Land *land = region->land;
    gsize i = 0;

    MW_FOR_CELLS (at, land->bounds) {
        const Cell *unanimous = find_unanimous(region, at);

        if (unanimous) {
            land->cells[i++].biome = is_water(unanimous) ? WATER : GRASS;
            continue;
        }

        Voters voters = find_voters(region, at);
        const Cell *own = voters.cells[voters.own];
        float sway = 2.4F * (region->coast[i] - 0.5F);
        float wet = CLAMP(sway, -COAST_SWAY, COAST_SWAY);

        for (int n = 0; n < 4; n++)
            wet += is_water(voters.cells[n]) ? voters.weights[n] : 0;
        /* A river keeps its banks. */
        if (wet > 0.5F && !is_water(own) && is_by_river(land, at))
            wet = 0;
        land->cells[i++].biome = wet > 0.5F ? WATER : GRASS;
    }
    /* The middle of a cell of water is never filled, so a river that heads for it ends there. */
    MW_FOR_CELLS (at, land->guide->bounds) {
        Cell *middle = land_at(land, guide_middle(land, at));

        middle->taken = is_water(land_at(land->guide, at));
        middle->biome = middle->taken ? WATER : GRASS;
    }
    coast_shape(land, 0, G_MAXINT16);
    MW_FOR_CELLS (at, land->guide->bounds)
        land_at(land, guide_middle(land, at))->taken = FALSE;
}

/* Returns the biome with the most votes of those that are as wet or dry as the cell. */
static Biome
vote_on_biome(const Region *region, const Voters *voters, gsize i)
{
    const Cell *cell = &region->land->cells[i];
    Biome best = cell->biome;
    float most = -1;

    for (int n = 0; n < 4; n++) {
        Biome biome = voters->cells[n]->biome;
        float sway = GROUND_SWAY * (region->sway[biome % 2][i] - 0.5F);
        float votes = biome / 2 % 2 ? sway : -sway;

        for (int m = 0; m < 4; m++)
            votes += voters->cells[m]->biome == biome ? voters->weights[m] : 0;
        if (votes > most && voters->weights[n] > 0 &&
            is_water(voters->cells[n]) == is_water(cell)) {
            most = votes;
            best = biome;
        }
    }
    return best;
}

/* A cell is painted if the nearest voter that is as wet or dry is, but that the block's corners are
 * rounded. Rivers cross the outline only where the parent's do. */
static gboolean
vote_on_blank(const Voters *voters, const Cell *cell)
{
    const Cell *nearest = voters->cells[voters->own];
    float most = 0;
    float others = 0;

    for (int n = 0; n < 4; n++) {
        if (voters->weights[n] > most && is_water(voters->cells[n]) == is_water(cell)) {
            most = voters->weights[n];
            nearest = voters->cells[n];
        }
    }
    for (int n = 0; n < 4; n++)
        if (voters->cells[n]->blank != nearest->blank &&
            is_water(voters->cells[n]) == is_water(cell))
            others += voters->weights[n];
    return nearest->blank ^ (others > 0.5F && !cell->river);
}

static void
cover_ground(const Region *region)
{
    Land *land = region->land;
    gsize i = 0;

    MW_FOR_CELLS (at, land->bounds) {
        const Cell *unanimous = find_unanimous(region, at);
        Cell *cell = &land->cells[i];
        float patch = region->patchiness[i];

        if (unanimous && is_water(unanimous) == is_water(cell)) {
            cell->blank = unanimous->blank;
            cell->biome = unanimous->biome;
        } else {
            Voters voters = find_voters(region, at);

            cell->blank = vote_on_blank(&voters, cell);
            cell->biome = vote_on_biome(region, &voters, i);
        }
        if (patches[cell->biome].sparse && (patch < SPARSE || patch > DENSE))
            cell->biome = patch < SPARSE ? patches[cell->biome].sparse : patches[cell->biome].dense;
        i++;
    }
}

static void
set_scale(Land *land)
{
    double parent = mw_json_peek_number(mw_job_options(land->job), "guideMiles", WORLD_MILES);
    double miles = parent * sqrt((double)land_area(land->guide) / (double)land_area(land));
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    miles = CLAMP(miles, LEAST_MILES, MOST_MILES);
    g_free(land->map->scale);
    land->map->scale = g_strconcat(
        g_ascii_formatd(number, sizeof number, miles < 100 ? "%.3g" : "%.0f", miles), " mi", NULL);
}

gboolean
guide_follow(Land *land, JsonArray *rows, GError **error)
{
    g_auto(Guide) guide = {0};

    if (!guide_read(&guide, land, rows, error))
        return FALSE;

    g_auto(Region) region = {
        land,
        &guide,
        locate_cells(land->bounds.width, guide.box->bounds.width),
        locate_cells(land->bounds.height, guide.box->bounds.height),
        shared_noise(land, &guide, 0, 1.2F),
        {shared_noise(land, &guide, 1, 1.2F), shared_noise(land, &guide, 2, 1.2F)},
        shared_noise(land, &guide, 3, 1.5F),
        find_agreements(&guide),
    };

    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].biome = GRASS;
    region_lay_rivers(land, &guide);
    shape_coast(&region);
    region_lay_mouths(land);
    cover_ground(&region);
    if (!mw_job_bool(land->job, "guideBiomes"))
        terrain_cover(land);
    region_tidy_outline(land);
    region_add_streams(land);
    rivers_cut_valleys(land);
    set_scale(land);
    return TRUE;
}
