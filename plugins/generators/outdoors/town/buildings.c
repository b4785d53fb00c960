/* A town's buildings, each on a block of two by two cells, and the fields around them. */
#include "town.h"

#include <math.h>

#define SPAN 2
#define CASTLE_SPAN 4
#define FEWEST_BUILDINGS 3
#define CELLS_OF_SIDE_PER_FARM 10
#define FIELD_SIZE 6
/* Lines in the noise: fields lie above the one, and copses below the other. */
#define FIELD_LINE 0.6F
#define COPSE_LINE 0.2F
/* Ranks lie under it, and each step down in preference adds it. */
#define TIER 4096

typedef struct {
    Town *town;
    Land *land;
    /* The indices of the blocks' top left cells, best first, and the first that may be free. */
    GArray *blocks;
    guint next;
    /* For each block, how many cells of street it fronts. */
    guint8 *frontage;
    /* By kind, once there is one: what its inside is generated with. */
    JsonObject *options[KINDS];
    /* By kind: how many are asked for, or ANY_NUMBER; and how many stand. */
    int asked[KINDS], built[KINDS];
} Builder;

static void
builder_clear(Builder *builder)
{
    g_array_unref(builder->blocks);
    g_free(builder->frontage);
    for (int kind = 0; kind < KINDS; kind++)
        g_clear_pointer(&builder->options[kind], json_object_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, builder_clear)

static gboolean
is_vacant(const Cell *cell)
{
    return is_open(cell) && !cell->joined && !cell->shore;
}

static gboolean
block_is_vacant(const Land *land, gsize index)
{
    const Cell *top = &land->cells[index];
    const Cell *bottom = top + land->bounds.width;

    return is_vacant(top) && is_vacant(top + 1) && is_vacant(bottom) && is_vacant(bottom + 1);
}

static gboolean
is_street(const Cell *cell)
{
    return cell->joined;
}

static gboolean
is_river(const Cell *cell)
{
    return cell->river;
}

static gboolean
is_field(const Cell *cell)
{
    return cell->biome == FARMLAND;
}

/* Returns, for each block, how many of the eight cells along its sides are such. */
static guint8 *
count_beside(const Land *land, gboolean (*is_such)(const Cell *cell))
{
    static const MwPoint beside[] = {{0, -1}, {1, -1}, {2, 0},  {2, 1},
                                     {1, 2},  {0, 2},  {-1, 1}, {-1, 0}};
    guint8 *counts = g_malloc0(land_area(land));

    for (gsize i = 0, area = land_area(land); i < area; i++) {
        if (!is_such(&land->cells[i]) || land->cells[i].wall)
            continue;

        MwPoint at = land_point(land, i);

        for (guint j = 0; j < G_N_ELEMENTS(beside); j++) {
            MwPoint block = {at.x - beside[j].x, at.y - beside[j].y};

            if (land_holds(land, block))
                counts[land_index(land, block)]++;
        }
    }
    return counts;
}

static gboolean
block_is_in(MwRect rect, MwPoint block)
{
    return mw_rect_contains((MwRect){rect.x, rect.y, rect.width - 1, rect.height - 1}, block);
}

/* Returns how far out a block is, in hundredths of the way to the edge of the core. */
static int
remoteness(const Town *town, MwPoint block)
{
    int across = 100 * abs(2 * (block.x - town->crossroads.x) + 1) / town->core.width;
    int down = 100 * abs(2 * (block.y - town->crossroads.y) + 1) / town->core.height;

    return MAX(across, down);
}

/* The core's street fronts, the rest of the core, and then the outskirts; each from the middle. */
static GArray *
rank_blocks(Town *town, const guint8 *frontage)
{
    Land *land = town->land;
    MwRect corners = {0, 0, land->bounds.width - 1, land->bounds.height - 1};
    g_autofree guint16 *ranks = g_new0(guint16, land_area(land));

    /* Whether a block is vacant is asked when its turn comes. */
    MW_FOR_CELLS (at, corners) {
        double x = at.x + 0.5 - town->crossroads.x;
        double y = at.y + 0.5 - town->crossroads.y;
        int tier = !block_is_in(town->core, at) ? 2 : frontage[land_index(land, at)] ? 0 : 1;

        ranks[land_index(land, at)] = 1 + tier * MIN(TIER, 3 * (corners.width + corners.height)) +
                                      round_off(2 * sqrt(x * x + y * y));
    }
    return land_rank(land, ranks);
}

static gboolean
is_wanted(const Builder *builder, int kind)
{
    return builder->built[kind] != builder->asked[kind];
}

static void
build(Builder *builder, MwPoint at, int kind)
{
    Land *land = builder->land;

    builder->built[kind]++;
    if (kind == HOUSE && remoteness(builder->town, at) > 70 &&
        builder->asked[COTTAGE] == ANY_NUMBER &&
        (builder->asked[HOUSE] == ANY_NUMBER ||
         mw_json_member(mw_job_options(land->job), "houses")))
        kind = COTTAGE;

    const Building *building = &buildings[kind];

    land_mark(land, at, SPAN, building->tile, kind == GRAVEYARD ? LANDMARK : SETTLEMENT);
    if (!building->environ)
        return;
    if (!builder->options[kind]) {
        builder->options[kind] = json_object_new();
        json_object_set_string_member(builder->options[kind], "environ", building->environ);
    }

    MwSitePlan plan = {"building", building->width, building->height, builder->options[kind],
                       .label = building->tile};

    mw_map_link_area(land->map, (MwRect){at.x, at.y, SPAN, SPAN},
                     mw_job_add_site(land->job, land->map, &plan));
}

/* Returns whether one was wanted, and a block was left. */
static gboolean
build_next(Builder *builder, int kind)
{
    for (; is_wanted(builder, kind) && builder->next < builder->blocks->len; builder->next++) {
        guint index = g_array_index(builder->blocks, guint, builder->next);
        MwPoint at = land_point(builder->land, index);

        if (block_is_vacant(builder->land, index)) {
            build(builder, at, kind);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_outlying(const Town *town, MwPoint block)
{
    return !mw_rect_intersect(town->core, (MwRect){block.x, block.y, SPAN, SPAN}).width;
}

/* Builds on the vacant block with the highest score, if any has one. Takes over `scores`. */
static void
build_best(Builder *builder, int kind, guint8 *scores)
{
    const guint *blocks = (const guint *)builder->blocks->data;
    guint best = 0;
    int highest = 0;

    for (guint i = builder->next; i < builder->blocks->len; i++) {
        if (scores[blocks[i]] > highest && block_is_vacant(builder->land, blocks[i]) &&
            (kind != WINDMILL ||
             is_outlying(builder->town, land_point(builder->land, blocks[i])))) {
            highest = scores[blocks[i]];
            best = blocks[i];
        }
    }
    if (highest && is_wanted(builder, kind))
        build(builder, land_point(builder->land, best), kind);
    g_free(scores);
}

/* Along the river, and by a street if it can be. */
static void
build_watermill(Builder *builder)
{
    guint8 *scores = count_beside(builder->land, is_river);

    for (gsize i = 0, area = land_area(builder->land); i < area; i++)
        scores[i] = scores[i] < SPAN ? 0 : 1 + (builder->frontage[i] > 0);
    build_best(builder, WATERMILL, scores);
}

/* On the best block at the edge of the core. */
static void
build_graveyard(Builder *builder)
{
    guint8 *scores = g_malloc0(land_area(builder->land));
    MwRect blocks = builder->town->core;

    blocks.width--;
    blocks.height--;

    MwRect inner = mw_rect_grow(blocks, -1);
    MwRect reach = mw_rect_intersect(mw_rect_grow(blocks, 1), builder->land->bounds);

    MW_FOR_CELLS (at, reach)
        scores[land_index(builder->land, at)] =
            mw_rect_contains(blocks, at) && !mw_rect_contains(inner, at) ? 2 : 1;
    build_best(builder, GRAVEYARD, scores);
}

/* Among the most fields, or if there are none, anywhere outside the core. */
static void
build_windmill(Builder *builder)
{
    guint8 *scores = count_beside(builder->land, is_field);

    for (gsize i = 0, area = land_area(builder->land); i < area; i++)
        scores[i]++;
    build_best(builder, WINDMILL, scores);
}

/* Each kind appears once before any does twice. */
static void
build_extras(Builder *builder, int count)
{
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(int));

    for (int kind = EXTRAS; kind < HOUSE; kind++)
        g_array_append_val(kinds, kind);
    for (int i = 0; i < count; i++) {
        if (i % kinds->len == 0)
            mw_rng_shuffle(&builder->land->rng, kinds);
        build_next(builder, g_array_index(kinds, int, i % kinds->len));
    }
}

/* Returns how well a castle would stand there: in the core, by a street and far from the plaza; or
 * 0 if it cannot. */
static int
rate_castle_site(const Builder *builder, MwPoint at)
{
    const Land *land = builder->land;
    int frontage = 0;

    for (int i = 0; i < 4; i++) {
        MwPoint block = {at.x + i % 2 * SPAN, at.y + i / 2 * SPAN};

        if (!block_is_vacant(land, land_index(land, block)))
            return 0;
        frontage += builder->frontage[land_index(land, block)];
    }

    MwRect inside =
        mw_rect_intersect(builder->town->core, (MwRect){at.x, at.y, CASTLE_SPAN, CASTLE_SPAN});
    int out = remoteness(builder->town, (MwPoint){at.x + 1, at.y + 1});

    if (inside.width * inside.height == CASTLE_SPAN * CASTLE_SPAN)
        return (frontage ? 3 : 2) * TIER + out;
    return (frontage ? TIER : 0) + MAX(1, TIER - out);
}

static gboolean
build_castle(Builder *builder)
{
    Land *land = builder->land;
    MwRect corners = {0, 0, land->bounds.width - CASTLE_SPAN + 1,
                      land->bounds.height - CASTLE_SPAN + 1};
    MwPoint best = {0};
    int highest = 0;

    MW_FOR_CELLS (at, corners) {
        int rating = rate_castle_site(builder, at);

        best = rating > highest ? at : best;
        highest = MAX(highest, rating);
    }
    if (!highest)
        return FALSE;
    land_mark(land, best, CASTLE_SPAN, "castle", LANDMARK);
    mw_map_link_area(
        land->map, (MwRect){best.x, best.y, CASTLE_SPAN, CASTLE_SPAN},
        mw_job_add_site(land->job, land->map, &(MwSitePlan){"castle", .label = "castle"}));
    return TRUE;
}

/* Those that have a place of their own get the next best once that is taken. */
static void
build_asked(Builder *builder, int first, int end)
{
    for (int kind = first; kind < end; kind++) {
        while (builder->built[kind] < builder->asked[kind]) {
            int before = builder->built[kind];

            if (kind == WATERMILL)
                build_watermill(builder);
            else if (kind == WINDMILL)
                build_windmill(builder);
            else if (kind == GRAVEYARD)
                build_graveyard(builder);
            if (builder->built[kind] == before && (kind == WATERMILL || !build_next(builder, kind)))
                break;
        }
    }
}

static void
build_main_set(Builder *builder)
{
    Land *land = builder->land;
    int side = builder->town->shorter_side;
    int left = MAX(FEWEST_BUILDINGS,
                   round_off((double)land_area(land) / mw_job_int(land->job, "cellsPerBuilding")));

    /* A few houses do not have a whole town's trades. */
    if (builder->asked[HOUSE] != ANY_NUMBER)
        left = MIN(left, builder->asked[HOUSE] / 2);
    build_asked(builder, WATERMILL, WATERMILL + 1);
    build_asked(builder, CORE, HOUSE);
    for (int kind = CORE; kind < WELL && left; kind++, left--)
        build_next(builder, kind);
    left -= left && build_next(builder, mw_rng_chance(&land->rng, 1, 2) ? WELL : FOUNTAIN);
    for (int kind = MARKET; kind < EXTRAS && left && side >= LARGE_TOWN; kind++, left--)
        build_next(builder, kind);
    /* Before the rest, which would take every block by the river and the edge of the core. */
    if (side >= MEDIUM_TOWN)
        build_watermill(builder);
    if (side >= MEDIUM_TOWN && land_chance(land, "graveyardChance"))
        build_graveyard(builder);

    int extras = round_off(left * mw_job_number(land->job, "extraShare"));

    build_asked(builder, HOUSE, FARM);
    build_extras(builder, extras);
    for (left -= extras; left > 0; left--)
        build_next(builder, HOUSE);
}

static void
sow_outskirts(Town *town)
{
    Land *land = town->land;
    g_autofree float *noise =
        mw_noise_new(&land->rng, land->bounds.width, land->bounds.height, FIELD_SIZE, 2);

    MW_FOR_CELLS (at, land->bounds) {
        Cell *cell = land_at(land, at);
        float value = noise[land_index(land, at)];

        if (mw_rect_contains(town_ring(town), at) || !is_vacant(cell))
            continue;
        if (value > FIELD_LINE && class_of(cell) == GRASS)
            cell->biome = FARMLAND;
        else if (value < COPSE_LINE && (cell->biome == GRASS || cell->biome == SNOW))
            cell->biome = cell->biome == GRASS ? FOREST : TAIGA;
    }
}

/* The outskirts come last among the blocks, and each farm takes the next free one from a guess. */
static void
build_farms(Builder *builder, gint64 count)
{
    Land *land = builder->land;
    const guint *blocks = (const guint *)builder->blocks->data;
    const MwRect core = mw_rect_intersect(builder->town->core, land->bounds);
    guint first = (core.width - 1) * (core.height - 1);
    guint total = builder->blocks->len - first;

    for (guint tried = 0; count > 0 && tried < total; count--) {
        guint guess = mw_rng_range(&land->rng, 1, (int)total);

        for (tried = 0; tried < total; tried++) {
            guint index = blocks[first + (guess + tried) % total];

            if (block_is_vacant(land, index) &&
                is_outlying(builder->town, land_point(land, index))) {
                build(builder, land_point(land, index), FARM);
                break;
            }
        }
    }
}

static gboolean
check_counts(const Builder *builder, GError **error)
{
    for (int kind = 0; kind < KINDS; kind++)
        if (builder->built[kind] < builder->asked[kind])
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "%s: only %d of %d find room; %s",
                           buildings[kind].tile, builder->built[kind], builder->asked[kind],
                           kind == WATERMILL ? "they need a river" : "try a larger size");
    return TRUE;
}

gboolean
town_place_buildings(Town *town, GError **error)
{
    MwJob *job = town->land->job;
    guint8 *frontage = count_beside(town->land, is_street);
    g_auto(Builder) builder = {town, town->land, rank_blocks(town, frontage), 0, frontage};
    gint64 farms =
        mw_json_peek_int(mw_job_options(job), "farms", town->land->side / CELLS_OF_SIDE_PER_FARM);

    if (!town_read_counts(job, builder.asked, error))
        return FALSE;
    if (mw_job_bool(job, "castle") && !build_castle(&builder))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "the castle finds no room; try a larger size");
    build_main_set(&builder);
    build_farms(&builder, builder.asked[FARM] == ANY_NUMBER ? farms : builder.asked[FARM]);
    sow_outskirts(town);
    if (farms)
        build_windmill(&builder);
    build_asked(&builder, WINDMILL, KINDS);
    return check_counts(&builder, error);
}
