/* Generate and test, for all floors at once. Each floor of an outline has a seed of its own, and
 * the seed of one that fails is drawn again. Without a size, sizes are tried from small to large.
 */
#include "brief.h"

#define MOST_CELLS (1 << 20)
/* The cells that the attempts at one size may take together, while one has worked and until. */
#define CELL_BUDGET 120000
#define DESPERATE_BUDGET 1500000
#define MOST_OUTLINES 16
#define OUTLINES_BEFORE_GIVING_UP 60
/* Sizes are steps from the usual one, each of this percentage. */
#define STEP 11
#define SMALLEST_STEP (-2)
#define LARGEST_STEP 30
/* After the first size that works, so many more are tried. */
#define FURTHER_SIZES 2
/* Faults: for each step from the usual size, and for each cell that the main room lacks. */
#define UNUSUAL_SIZE 30
#define CRAMPED 8

typedef struct {
    int width, height;
    /* Without a layout, each floor is round, or one room. */
    Candidate candidate;
    MwRng outline;
    guint64 seeds[MW_MOST_STOREYS];
    gint64 faults;
} Attempt;

typedef struct {
    const Brief *brief;
    Draft floors[MW_MOST_STOREYS];
    /* The stairs that lead to each floor, on the floor that they leave from. */
    MwStairwell leading[MW_MOST_STOREYS];
    gboolean round_towers;
    MwRng rng;
    Attempt best;
    /* How often each demand was what failed. */
    int unmet[MW_MOST_ROOM_REQUESTS];
} Search;

static int
floor_before(const Brief *brief, int floor)
{
    return is_cellar(brief, floor) ? 0 : floor - 1;
}

static gboolean
note_unmet(Search *search, const Demand *demand)
{
    if (demand)
        search->unmet[demand - search->brief->demands]++;
    return demand != NULL;
}

static gboolean
divide_floor(Search *search, const Attempt *attempt, const Outline *outline, int floor)
{
    const Brief *brief = search->brief;
    Draft *draft = &search->floors[floor];

    mw_draft_reset(draft, (MwRng){attempt->seeds[floor]});
    if (outline->layout || brief->programme->round)
        return mw_candidate_divide(outline,
                                   is_cellar(brief, floor) ? FLOOR_CELLAR
                                   : floor                 ? FLOOR_UPPER
                                                           : FLOOR_GROUND,
                                   draft);
    mw_draft_leave_undivided(draft);
    return TRUE;
}

static gboolean
judge_floor(Search *search, const Attempt *attempt, int floor)
{
    const Brief *brief = search->brief;
    Draft *draft = &search->floors[floor];
    gboolean sound = FALSE;

    if (!mw_draft_connect(draft, !floor) || (attempt->candidate.layout && !mw_draft_judge(draft)) ||
        note_unmet(search, mw_draft_check_claims(draft, brief, floor, &sound)))
        return FALSE;
    for (guint32 id = 1; id <= draft->rooms->len && !floor; id++)
        if (draft_room(draft, id)->rule == area_rules(draft->programme, 'M')->rules[0])
            draft->faults +=
                CRAMPED * (gint64)MAX(0, brief->main_cells - draft_room(draft, id)->cells);
    return sound;
}

/* Drafts every floor, and sets the attempt's faults. Returns a floor that does not work, or -1. */
static int
draft_floors(Search *search, Attempt *attempt, const Outline *outline)
{
    const Brief *brief = search->brief;

    for (int floor = 0; floor < brief->floor_count; floor++) {
        Draft *draft = &search->floors[floor];

        if (!divide_floor(search, attempt, outline, floor) ||
            note_unmet(search, mw_draft_claim_rooms(draft, brief, floor)) ||
            (floor && !mw_draft_stack_floors(&search->floors[floor_before(brief, floor)], draft,
                                             is_cellar(brief, floor), &search->leading[floor])))
            return floor;
    }
    attempt->faults = 0;
    for (int floor = 0; floor < brief->floor_count; floor++) {
        if (!judge_floor(search, attempt, floor))
            return floor;
        /* The ground floor and the first above it matter most. */
        attempt->faults +=
            search->floors[floor].faults / (floor < 2 && !is_cellar(brief, floor) ? 1 : 3);
    }
    return -1;
}

static gboolean
fit_outline(const Search *search, const Attempt *attempt, Outline *outline)
{
    MwRng rng = attempt->outline;

    if (!mw_candidate_fit(outline, search->brief->programme, attempt->candidate, &search->floors[0],
                          &rng))
        return FALSE;
    outline->round = search->round_towers;
    return TRUE;
}

/* Climbs from random seeds. Returns how many floors it drafted, and sets `worked` if any did. */
static int
try_outline(Search *search, Candidate candidate, int handicap, gboolean *worked)
{
    int count = search->brief->floor_count;
    const int *usual = search->brief->programme->size;
    Attempt attempt = {
        search->floors[0].width, search->floors[0].height, candidate, {mw_rng_next(&search->rng)}};
    Attempt kept = {.faults = G_MAXINT64};
    Outline outline;
    int drafted = 1;

    for (int floor = 0; floor < count; floor++)
        attempt.seeds[floor] = mw_rng_next(&search->rng);
    for (int step = 0; step < 2 + 3 * count && fit_outline(search, &attempt, &outline); step++) {
        int floor = draft_floors(search, &attempt, &outline);

        drafted += floor < 0 ? count : floor + 1;
        if (floor < 0 && attempt.faults < kept.faults)
            kept = attempt;
        if (kept.width) {
            attempt = kept;
            floor = step % count;
        } else if (floor && mw_rng_chance(&search->rng, 1, 5)) {
            floor = floor_before(search->brief, floor);
        }
        attempt.seeds[floor] = mw_rng_next(&search->rng);
    }
    *worked |= kept.width > 0;
    if (!kept.width)
        return drafted;
    /* A larger building has more faults only for having more rooms. */
    kept.faults = handicap + kept.faults * usual[0] * usual[1] / ((gint64)kept.width * kept.height);
    if (kept.faults < search->best.faults)
        search->best = kept;
    return drafted;
}

static void
search_clear(Search *search)
{
    for (int floor = 0; floor < MW_MOST_STOREYS && search->floors[floor].cells; floor++)
        mw_draft_clear(&search->floors[floor]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void
set_size(Search *search, int width, int height)
{
    const Brief *brief = search->brief;
    MwRng rng = mw_rng(brief->request->building.story_seed, "programme");

    search_clear(search);
    for (int floor = 0; floor < brief->floor_count; floor++) {
        Draft *draft = &search->floors[floor];

        mw_draft_init(draft, &brief->floors[floor], brief->request->building.footprint, width,
                      height,
                      brief->programme->planned ? 2 : MAX(2, brief->request->building.least_room));
        mw_draft_choose_rooms(draft, &rng);
    }
}

/* Returns whether anything worked. Only the `last` size is worth a long search. */
static gboolean
try_size(Search *search, int width, int height, int handicap, gboolean last)
{
    const MwProgramme *programme = search->brief->programme;
    gboolean planned =
        !programme->planned || MIN(width, height) >= search->brief->request->building.least_plan;
    const MwFootprint *footprint = search->brief->request->building.footprint;
    const Candidate tower = {.massing = footprint ? footprint->massings : NULL};
    gboolean worked = FALSE;
    gint64 cells = 0;

    set_size(search, width, height);

    g_autoptr(GArray) ranked = mw_rank_candidates(
        programme, &search->floors[0], (planned ? ALLOW_OWN : 0) | ALLOW_GAPS, &search->rng);

    for (int i = 0;
         (ranked->len || programme->round) &&
         (worked || !last ? i < MOST_OUTLINES && cells < CELL_BUDGET
                          : i < OUTLINES_BEFORE_GIVING_UP && (i < 4 || cells < DESPERATE_BUDGET));
         i++) {
        Candidate candidate =
            programme->round ? tower : g_array_index(ranked, Candidate, i % ranked->len);

        if (handicap + candidate.handicap < search->best.faults)
            cells += (gint64)width * height *
                     try_outline(search, candidate, handicap + candidate.handicap, &worked);
        if (worked && programme->round)
            break;
    }
    if (!worked && last && !programme->round)
        try_outline(search, (Candidate){0}, handicap, &worked);
    return worked;
}

static void
try_sizes(Search *search)
{
    const Brief *brief = search->brief;
    const MwProgramme *programme = brief->programme;
    const MwFootprint *footprint = brief->request->building.footprint;
    int further = brief->demand_count || brief->main_cells ? FURTHER_SIZES : 0;
    int first = brief->request->try_number ? brief->request->try_number * brief->request->try_number
                : brief->may_shrink && !programme->round ? SMALLEST_STEP
                                                         : 0;

    for (int step = first; step <= MAX(LARGEST_STEP, first) && (further >= 0 || step <= 0);
         step += 1 + MAX(step, 0) / 6) {
        int width = (programme->size[0] * (100 + STEP * step) + 50) / 100;
        int height = (programme->size[1] * (100 + STEP * step) + 50) / 100 + 3 * brief->has_annex;

        /* A circle of an odd width has a middle. */
        if (programme->round)
            width = height = programme->size[0] + 2 * step;
        if (footprint) {
            int size[] = {width, height};

            mw_footprint_suit_size(footprint, size);
            width = size[footprint->back % 2];
            height = size[1 - footprint->back % 2];
        }
        try_size(search, width, height, (programme->round ? 10 : 1) * UNUSUAL_SIZE * ABS(step),
                 FALSE);
        further -= search->best.width > 0;
    }
}

static void
refuse(const Search *search, GError **error)
{
    const Brief *brief = search->brief;
    const MwBuildingRequest *request = &brief->request->building;
    g_autofree char *size = request->width
                                ? g_strdup_printf("%dx%d cells; ask for a larger size, or for none",
                                                  request->width, request->height)
                                : g_strdup("a building of this kind");
    guint worst = 0;

    for (guint i = 1; i < brief->demand_count; i++)
        worst = search->unmet[i] > search->unmet[worst] ? i : worst;
    if (!brief->demand_count) {
        mw_error_set(error, MW_ERROR_INVALID_INPUT, "the stairs of %d floors do not fit in %s",
                     brief->floor_count, size);
        return;
    }

    const MwRoomRequest *room = brief->demands[worst].request;

    mw_error_set(error, MW_ERROR_INVALID_INPUT, "rooms[%u]: there is no place for %d %s%s in %s",
                 worst, room->count < 0 ? 1 : room->count, room->kind,
                 room->behind ? " and what it is behind" : "", size);
}

static void
name_requested_rooms(MwStoreys *storeys, const MwStorey *storey, const Draft *draft)
{
    for (guint32 id = 1; id <= draft->rooms->len; id++) {
        const Demand *demand = draft_room(draft, id)->demand;
        MwRequestedRoom requested = {demand ? demand->request : NULL, storey,
                                     mw_plan_room(storey->plan, id - 1)};

        if (!demand)
            continue;
        requested.room->name = demand->request->name ? demand->request->name : requested.room->name;
        requested.room->contents = demand->request->contents;
        g_array_append_val(storeys->requested, requested);
    }
}

static gboolean
add_storey(MwStoreys *storeys, Search *search, int floor, GError **error)
{
    const Brief *brief = search->brief;
    Draft *draft = &search->floors[floor];
    MwBuildingRequest request = brief->request->building;
    MwStorey *storey = &storeys->storeys[floor];
    MwStairwells *stairs = &storey->stairs;

    request.seed = (request.seed + floor + (guint64)MW_MOST_STOREYS * brief->request->try_number) &
                   MW_MAX_SEED;
    request.by_stairs |= floor > 0;
    draft->buried = is_cellar(brief, floor);
    if (!(storey->plan = mw_draft_to_plan(draft, brief->programme->setting, &request, error)))
        return FALSE;
    storeys->count++;
    storey->level = level_of(brief, floor);
    storey->plan->level = floor + 1;
    storey->plan->levels_beyond = brief->floor_count - 1 - floor;
    if (floor + 1 < brief->levels)
        stairs->up = search->leading[floor + 1];
    if (request.by_stairs) {
        stairs->back = floor ? draft->stairs : mw_draft_take_stairwell(draft, storey->plan, FALSE);
        storey->plan->start = stairs->back.at;
        storey->plan->entrance = mw_plan_room_at(storey->plan, stairs->back.at);
    }
    if (!floor)
        stairs->down = brief->floor_count > brief->levels
                           ? search->leading[brief->levels]
                           : mw_draft_take_stairwell(draft, storey->plan, TRUE);
    stairs->up.spiral |= brief->programme->round;
    stairs->down.spiral |= brief->programme->round;
    stairs->back.spiral |= brief->programme->round;
    mw_draft_turn_plan(draft, storey->plan, stairs);
    name_requested_rooms(storeys, storey, draft);
    return TRUE;
}

MwStoreys *
mw_storeys_lay_out(const MwPlanSetting *setting, const MwStoreysRequest *request, GError **error)
{
    const MwBuildingRequest *building = &request->building;
    const MwRect area = face_south(building, (MwRect){0, 0, building->width, building->height});
    g_autoptr(MwStoreys) storeys = g_new0(MwStoreys, 1);

    storeys->requested = g_array_new(FALSE, FALSE, sizeof(MwRequestedRoom));
    storeys->programme = mw_programme_read(setting, error);

    g_autofree Brief *brief =
        storeys->programme ? mw_brief_new(storeys->programme, request, error) : NULL;
    g_auto(Search) search = {brief,
                             .rng = mw_rng(building->story_seed + request->try_number, "storeys"),
                             .best.faults = G_MAXINT64};
    Outline outline;

    if (!brief)
        return NULL;
    if ((gint64)building->width * building->height * brief->floor_count > MOST_CELLS)
        return mw_fail_null(error, MW_ERROR_LIMIT, "%d floors of %dx%d have over %d cells together",
                            brief->floor_count, building->width, building->height, MOST_CELLS);
    search.round_towers = mw_rng_chance(&search.rng, ROUND_TOWERS, 100);
    if (building->width)
        try_size(&search, area.width, area.height, 0, TRUE);
    else
        try_sizes(&search);
    if (!search.best.width) {
        refuse(&search, error);
        return NULL;
    }
    set_size(&search, search.best.width, search.best.height);
    fit_outline(&search, &search.best, &outline);
    draft_floors(&search, &search.best, &outline);
    for (int floor = 0; floor < brief->floor_count; floor++)
        if (!add_storey(storeys, &search, floor, error))
            return NULL;
    return g_steal_pointer(&storeys);
}

void
mw_storeys_free(MwStoreys *storeys)
{
    for (guint i = 0; i < storeys->count; i++)
        mw_floor_plan_free(storeys->storeys[i].plan);
    g_array_unref(storeys->requested);
    g_clear_pointer(&storeys->programme, mw_programme_unref);
    g_free(storeys);
}
