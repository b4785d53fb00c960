/* Guided terrain: the land of a block of a parent map, at a larger scale.
 *
 * A guide is rows of words, one for each cell of the block's bounding box. A word is the cell's
 * tiles joined by "+", after a "-" if it lies outside the block. */
#include "land.h"

#include <string.h>

/* In parent cells. */
#define WARP 0.7F
#define ROUGHNESS 0.26F
#define PATCHINESS 0.24F
#define DETAIL_SIZE 5
#define NONE (-1.0F)

static const Lines lines = {.deep = 0.15F, .sea = 0.32F, .hill = 0.6F, .mountain = 0.8F};

/* Elevation, moisture and temperature that give each biome back. A biome with NONE takes the
 * climate of the land beside it. */
typedef float Climate[3];

static const Climate climates[BIOMES] = {
    [DEEP_WATER] = {0.02F, NONE, NONE}, [WATER] = {0.2F, NONE, NONE},
    [VOLCANIC] = {0.92F, NONE, 0.95F},  [SNOW_MOUNTAIN] = {0.92F, NONE, 0.15F},
    [MOUNTAIN] = {0.92F, NONE, NONE},   [SNOW_HILLS] = {0.7F, NONE, 0.14F},
    [BADLANDS] = {0.7F, NONE, 0.85F},   [HILLS] = {0.7F, NONE, NONE},
    [GLACIER] = {0.47F, 0.35F, 0},      [TAIGA] = {0.47F, 0.58F, 0.18F},
    [SNOW] = {0.47F, 0.33F, 0.17F},     [SWAMP] = {0.38F, 0.95F, 0.5F},
    [DESERT] = {0.47F, 0.2F, 0.85F},    [JUNGLE] = {0.49F, 0.72F, 0.82F},
    [SAVANNA] = {0.47F, 0.5F, 0.8F},    [FOREST] = {0.49F, 0.66F, 0.48F},
    [GRASS] = {0.47F, 0.46F, 0.48F},    [FARMLAND] = {0.47F, 0.46F, 0.48F},
    [PLAZA] = {0.47F, 0.46F, 0.48F},
};

MwPoint
guide_size(MwRect box)
{
    int stride = mw_guide_stride(box);
    MwPoint cells = {(box.width - 1) / stride + 1, (box.height - 1) / stride + 1};
    int factor = mw_guided_factor(cells.x, cells.y);

    return (MwPoint){factor * cells.x, factor * cells.y};
}

void
guide_describe(const Land *land, MwRect box, const guint *labels, guint label, JsonObject *options)
{
    int stride = mw_guide_stride(box);
    JsonArray *rows = mw_json_add_array(options, "guide");
    char row[MW_LONGEST_GUIDE * sizeof " -snow-mountain+river-corner-ne+road-corner-ne"];

    for (MwPoint at = {0, box.y}; at.y < box.y + box.height; at.y += stride) {
        char *end = row;

        for (at.x = box.x; at.x < box.x + box.width; at.x += stride) {
            const Cell *cell = land_at(land, at);

            end = stpcpy(end, labels[land_index(land, at)] == label ? " " : " -");
            end = stpcpy(end, biomes[cell->biome].name);
            if (cell->river && stride == 1)
                end = stpcpy(stpcpy(end, "+river-"), mw_autotile_path(cell->river));
            if (cell->road && stride == 1)
                end = stpcpy(stpcpy(end, "+road-"), mw_autotile_path(cell->road));
        }
        json_array_add_string_element(rows, row + 1);
    }
}

static void
read_tile(Cell *cell, const char *name)
{
    gsize length = strlen(name);

    if (length > 2 && g_ascii_isdigit(name[length - 1]))
        length -= 2;
    for (Biome biome = 0; biome < BIOMES; biome++)
        if (strncmp(name, biomes[biome].name, length) == 0 && !biomes[biome].name[length])
            cell->biome = biome;
    for (guint arms = 1; arms < 16 && g_str_has_prefix(name, "road-"); arms++)
        if (g_str_equal(name + strlen("road-"), mw_autotile_path(arms)))
            cell->road = arms;
    if (!g_str_has_prefix(name, "river-"))
        return;
    for (guint arms = 1; arms < 16; arms++)
        if (g_str_equal(name + strlen("river-"), mw_autotile_path(arms)))
            cell->river = arms;
    /* A bridge or a ford is named for its road. */
    if (!cell->river) {
        cell->river = g_str_has_suffix(name, "-h") ? NORTH_SOUTH : EAST_WEST;
        cell->road = cell->river ^ (NORTH_SOUTH | EAST_WEST);
    }
}

/* Returns how many words the row has. A tile that is no biome or river counts as grass. */
static int
read_row(const char *text, GArray *cells)
{
    g_autofree char *row = g_strdup(text);
    char *words = NULL;
    int count = 0;

    for (char *word = strtok_r(row, " ", &words); word; word = strtok_r(NULL, " ", &words)) {
        Cell cell = {GRASS, .blank = *word == '-'};
        char *tiles = NULL;

        for (char *name = strtok_r(word + cell.blank, "+", &tiles); name;
             name = strtok_r(NULL, "+", &tiles))
            read_tile(&cell, name);
        g_array_append_val(cells, cell);
        count++;
    }
    return count;
}

static gboolean
read_guide(Land *guide, JsonArray *rows, GError **error)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    int *width = &guide->bounds.width;

    for (guint y = 0; y < json_array_get_length(rows); y++) {
        int count = read_row(json_array_get_string_element(rows, y), cells);

        if (count == 0 || (y && count != *width))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "guide[%u] has %d cells; expected %d", y,
                           count, MAX(*width, 1));
        *width = count;
    }
    guide->bounds.height = (int)json_array_get_length(rows);
    guide->cells = g_array_steal(cells, NULL);
    return TRUE;
}

static gboolean
keep_water(MwPoint at, int distance, gpointer guide)
{
    Cell *cell = land_find(guide, at);

    if (distance && !(is_water(cell) && cell->blank))
        return FALSE;
    cell->blank = FALSE;
    return TRUE;
}

/* A coast keeps its sea, but a lake in a neighbour's land goes with that. */
static void
keep_joined_water(Land *guide)
{
    g_autoptr(GArray) block = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    MW_FOR_CELLS (at, guide->bounds)
        if (!land_at(guide, at)->blank)
            g_array_append_val(block, at);
    mw_flood_from((MwPoint *)block->data, block->len, keep_water, guide, NULL);
}

/* Gives the guide's land the biomes of the job's own profile. */
static void
change_climate(const Land *land, Land *guide)
{
    g_auto(Land) own = {land->job, .bounds = guide->bounds, .rng = land->rng};

    own.cells = g_new0(Cell, land_area(guide));
    climate_shape(&own, FALSE);
    for (gsize i = 0; i < land_area(guide); i++)
        if (!is_water(&guide->cells[i]))
            guide->cells[i].biome = own.cells[i].biome;
}

/* Blends the four parent cells around a point. A part that none of them gives stays as it is. */
static void
blend(const Land *guide, float x, float y, Climate out)
{
    Climate sums = {0};
    Climate weights = {0};

    for (int i = 0; i < 4; i++) {
        MwPoint at = {MIN((int)x + i % 2, guide->bounds.width - 1),
                      MIN((int)y + i / 2, guide->bounds.height - 1)};
        float across = i % 2 ? x - (float)(int)x : 1 - (x - (float)(int)x);
        float down = i / 2 ? y - (float)(int)y : 1 - (y - (float)(int)y);
        const float *climate = climates[land_at(guide, at)->biome];

        for (int part = 0; part < 3; part++) {
            sums[part] += climate[part] == NONE ? 0 : across * down * climate[part];
            weights[part] += climate[part] == NONE ? 0 : across * down;
        }
    }
    for (int part = 0; part < 3; part++)
        if (weights[part] > 0)
            out[part] = sums[part] / weights[part];
}

/* Returns where a cell of `count` lies among `parents`, moved by `noise`. */
static float
project(int cell, int count, int parents, float noise)
{
    float place =
        ((float)cell + 0.5F) * (float)parents / (float)count - 0.5F + WARP * (noise - 0.5F);

    return CLAMP(place, 0, (float)(parents - 1));
}

static int
band_of(Biome biome)
{
    return (biome > WATER) + (biome > MOUNTAIN) + (biome > HILLS);
}

static void
shape(Land *land, const Land *guide)
{
    MwRng rng = mw_rng(mw_job_seed(land->job), "guide");
    int width = land->bounds.width;
    int height = land->bounds.height;
    g_autofree float *warp_x = mw_noise_new(&rng, width, height, DETAIL_SIZE, 1);
    g_autofree float *warp_y = mw_noise_new(&rng, width, height, DETAIL_SIZE, 1);
    g_autofree float *damp = mw_noise_new(&rng, width, height, DETAIL_SIZE, 2);
    float wetness = (float)mw_job_number(land->job, "wetness");
    float warmth = (float)mw_job_number(land->job, "warmth");

    land->elevation = mw_noise_new(&rng, width, height, DETAIL_SIZE, 2);
    land->hill_line = lines.hill;
    MW_FOR_CELLS (at, land->bounds) {
        gsize i = land_index(land, at);
        Cell *cell = &land->cells[i];
        float x = project(at.x, width, guide->bounds.width, warp_x[i]);
        float y = project(at.y, height, guide->bounds.height, warp_y[i]);
        const Cell *nearest = land_at(guide, (MwPoint){round_off(x), round_off(y)});
        Climate climate = {0, wetness, warmth};

        blend(guide, x, y, climate);

        float level = climate[0] + ROUGHNESS * (land->elevation[i] - 0.5F);

        /* The bed of a guided river, which is marked as taken, is neither sea nor mountain. */
        land->elevation[i] = cell->taken ? CLAMP(level, lines.sea, lines.mountain - 0.01F) : level;
        cell->biome = climate_classify(&lines, land->elevation[i],
                                       climate[1] + PATCHINESS * (damp[i] - 0.5F), climate[2]);
        if (cell->biome > WATER && cell->biome <= HILLS &&
            band_of(cell->biome) == band_of(nearest->biome))
            cell->biome = nearest->biome;
        cell->blank = nearest->blank;
        cell->taken = FALSE;
    }
}

static MwPoint
point_of(const Land *land, const Land *guide, MwPoint parent)
{
    return (MwPoint){(2 * parent.x + 1) * land->bounds.width / (2 * guide->bounds.width),
                     (2 * parent.y + 1) * land->bounds.height / (2 * guide->bounds.height)};
}

/* Follows one arm of a parent's river: to the point of the next river cell, or else on to water,
 * another river or the edge. Before the land has its shape, it only marks the bed. */
static void
follow_arm(Land *land, const Land *guide, MwPoint parent, MwDirection side, gboolean shaped)
{
    MwPoint next = mw_point_step(parent, side, 1);
    const Cell *beyond = land_find(guide, next);
    MwPoint at = point_of(land, guide, parent);
    int steps = beyond && beyond->river ? mw_steps_between(at, point_of(land, guide, next)) : -1;

    if (!shaped) {
        land_at(land, at)->taken = TRUE;
        for (; steps-- && !is_water(beyond) && land_holds(land, at);
             at = mw_point_step(at, side, 1))
            land_at(land, at)->taken = TRUE;
        return;
    }
    for (gboolean ends = FALSE; steps-- && !ends;) {
        const Cell *cell = land_find(land, mw_point_step(at, side, 1));

        ends = !cell || (steps < 0 && (is_water(cell) || cell->river));
        river_extend(land, at, side);
        at = mw_point_step(at, side, 1);
    }
}

static void
follow_rivers(Land *land, const Land *guide, gboolean shaped)
{
    MW_FOR_CELLS (at, guide->bounds)
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (land_at(guide, at)->river & ARM(side))
                follow_arm(land, guide, at, side, shaped);
}

static gboolean
is_blank(const Cell *cell)
{
    return cell->blank;
}

static gboolean
is_painted(const Cell *cell)
{
    return !cell->blank;
}

/* Leaves one painted area, without holes. With none, the whole map is painted. */
static void
tidy_outline(Land *land)
{
    g_auto(Areas) painted = land_areas(land, is_painted);

    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].blank = painted.labels[i] != painted.largest;

    g_auto(Areas) blanks = land_areas(land, is_blank);
    g_autofree gboolean *outside = g_new0(gboolean, blanks.sizes->len);

    MW_FOR_CELLS (at, land->bounds)
        outside[blanks.labels[land_index(land, at)]] |= land_margin(land, at) == 0;
    for (gsize i = 0; i < land_area(land); i++)
        land->cells[i].blank = land->cells[i].blank && outside[blanks.labels[i]];
}

gboolean
guide_follow(Land *land, JsonArray *rows, GError **error)
{
    Land *guide = land->guide = g_new0(Land, 1);

    if (!read_guide(guide, rows, error))
        return FALSE;
    if (!mw_job_bool(land->job, "guideBiomes"))
        change_climate(land, guide);
    keep_joined_water(guide);
    follow_rivers(land, guide, FALSE);
    shape(land, guide);
    follow_rivers(land, guide, TRUE);
    coast_smooth(land);
    tidy_outline(land);
    g_free(land->map->scale);
    land->map->scale = g_strdup_printf("%.3g mi", 12.0 * guide->bounds.width / land->bounds.width);
    return TRUE;
}
