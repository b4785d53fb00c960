/* The places that no road leads to. */
#include "wilds.h"

#define SMALLEST_WITH_DUNGEON 14
#define CELLS_OF_SIDE_PER_LANDMARK 7.0
#define SIDE_PER_DUNGEON 60
#define MOST_USUAL_DUNGEONS 4
#define NEARBY 2
#define GUESSES 24
/* Of the 24 cells around a lighthouse. */
#define LEAST_OPEN_WATER 9

/* In hundredths. */
enum {
    ON_GRASS = 300,
    PER_STEP = 50,
    LUCK = 50
};

typedef struct {
    const char *tile;
    /* What must be near it, or 0; and the class of its ground, or 0 for any. */
    guint8 near;
    Biome ground;
} Landmark;

static const Landmark landmarks[] = {
    {"ruins"},
    {"cave-entrance", NEAR_HEIGHTS},
    {"mine", NEAR_HEIGHTS},
    {"camp", NEAR_FOREST},
    {"standing-stones", NEAR_HEIGHTS},
    {"watchtower", NEAR_ROAD},
    {"graveyard"},
    {"oasis", .ground = DESERT},
    {"lighthouse", NEAR_WATER},
};

static gboolean
is_free(const Cell *cell)
{
    return is_open(cell) && !cell->crowded && !cell->road;
}

/* Returns a new field of the steps from each cell to the nearest place. */
static int *
measure_distances(const Land *land, const GArray *places)
{
    int *steps = g_new0(int, land_area(land));
    int width = land->bounds.width;

    for (gsize i = 0; i < land_area(land); i++)
        steps[i] = width + land->bounds.height;
    for (guint i = 0; i < places->len; i++)
        steps[land_index(land, g_array_index(places, Place, i).at)] = 0;
    /* Down from the top left, and then up from the bottom right. */
    for (int way = 1; way >= -1; way -= 2) {
        int *step = way > 0 ? steps : steps + land_area(land) - 1;

        MW_FOR_CELLS (at, land->bounds) {
            int behind = MIN(at.x ? step[-way] : *step, at.y ? step[-way * width] : *step);

            *step = MIN(*step, behind + 1);
            step += at.x + 1 < width || at.y + 1 < land->bounds.height ? way : 0;
        }
    }
    return steps;
}

void
wilds_hide_dungeons(Country *country)
{
    Land *land = country->land;
    GArray *places = country->places;
    int usual = land->side >= SMALLEST_WITH_DUNGEON;

    if (country->has_parent)
        usual = MAX(usual, round_off((double)country->side / SIDE_PER_DUNGEON));
    for (int n = wilds_count(land, "dungeons", MIN(usual, MOST_USUAL_DUNGEONS)); n > 0; n--) {
        g_autofree int *steps = measure_distances(land, places);
        MwRect inland = mw_rect_grow(land->bounds, -NEARBY);
        MwPoint best = {0};
        int highest = -1;

        MW_FOR_CELLS (at, inland) {
            const Cell *cell = land_at(land, at);
            int score =
                PER_STEP * steps[land_index(land, at)] + (class_of(cell) == GRASS ? ON_GRASS : 0);

            if (score + LUCK <= highest || !is_free(cell) || cell->shore ||
                is_near_blank(land, at, NEARBY))
                continue;
            score += mw_rng_range(&land->rng, 0, LUCK);
            if (score > highest) {
                highest = score;
                best = at;
            }
        }
        if (highest < 0)
            return;
        places_add(land, places, best, "dungeon");
    }
}

static gboolean
faces_open_water(const Land *land, MwPoint at)
{
    MwRect window = land_window(land, at, NEARBY);
    int count = 0;

    MW_FOR_CELLS (near, window)
        count += is_water(land_at(land, near));
    return count >= LEAST_OPEN_WATER;
}

static gboolean
suits(const Land *land, const guint8 *near, const Landmark *kind, gsize index)
{
    const Cell *cell = &land->cells[index];

    if ((near[index] & kind->near) != kind->near || !is_free(cell) ||
        (kind->ground && class_of(cell) != kind->ground))
        return FALSE;

    MwPoint at = land_point(land, index);

    return land_margin(land, at) > 0 && !is_near_blank(land, at, 1) &&
           (kind->near == NEAR_WATER ? cell->shore && faces_open_water(land, at) : !cell->shore);
}

/* Guesses, and then looks at every cell from the last guess on. */
static gboolean
place_landmark(Land *land, const guint8 *near, const Landmark *kind, GArray *places)
{
    gsize area = land_area(land);
    gsize index = 0;

    for (gsize i = 0; i < GUESSES + area; i++) {
        if (i < GUESSES)
            index = mw_rng_range(&land->rng, 0, (int)area - 1);
        else if (++index == area)
            index = 0;
        if (suits(land, near, kind, index)) {
            places_add(land, places, land_point(land, index), kind->tile);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
suits_asked(const Land *land, const char *kind, MwPoint at, gboolean leniently, gconstpointer near)
{
    const Landmark anywhere = {kind};
    const Landmark *rules = &anywhere;

    for (guint i = 0; i < G_N_ELEMENTS(landmarks); i++)
        if (g_str_equal(landmarks[i].tile, kind) && (!leniently || landmarks[i].near == NEAR_WATER))
            rules = &landmarks[i];
    return suits(land, near, rules, land_index(land, at));
}

void
wilds_add_asked_landmarks(Land *land, GArray *places)
{
    if (!mw_json_member(mw_job_options(land->job), "places"))
        return;

    g_autofree guint8 *near = land_survey(land, NEARBY);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < land_area(land); i++)
        g_array_append_val(order, i);
    mw_rng_shuffle(&land->rng, order);
    wilds_add_asked(land, places, FALSE, order, suits_asked, near);
}

/* Each kind that can stand anywhere does so once before any does twice. */
void
wilds_scatter_landmarks(Country *country)
{
    Land *land = country->land;
    int count = wilds_count(land, "landmarks",
                            MAX(1, round_off(country->side / CELLS_OF_SIDE_PER_LANDMARK)));
    g_autofree guint8 *near = land_survey(land, NEARBY);
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(Landmark));

    g_array_append_vals(kinds, landmarks, G_N_ELEMENTS(landmarks));
    while (count && kinds->len) {
        mw_rng_shuffle(&land->rng, kinds);
        for (guint i = kinds->len; count && i-- > 0;) {
            if (place_landmark(land, near, &g_array_index(kinds, Landmark, i), country->places))
                count--;
            else
                g_array_remove_index(kinds, i);
        }
    }
}
