/* Generate and test: both floors of a building are drafted several times, and the pair with the
 * fewest faults is kept. It all follows from the story seed, so the job that makes the upper floor
 * comes to the same walls and stairs as the one that made the ground floor. */
#include "draft.h"

/* The cells that all attempts may take together, and the bounds on their number. */
#define CELL_BUDGET 6000
#define FEWEST_TRIES 10
#define MOST_TRIES 18
/* A larger building takes the first attempt that works. */
#define LARGEST_SEARCHED 10000
#define TRIES_BEFORE_GIVING_UP 80
#define MOST_CANDIDATES 3

typedef struct {
    const MwProgramme *programme;
    const MwBuildingRequest *request;
    Draft floors[2];
    /* Which floors are drafted. */
    gboolean ground, upper;
    /* The programme's own layouts may be used. */
    gboolean planned;
    /* Left to each attempt, square towers would win, since more rooms touch them. */
    gboolean round;
    /* Where the stairs of an upper floor that is drafted alone must be; or 0,0. */
    MwPoint landing;
} Search;

/* With a NULL layout, each floor is one room. */
typedef struct {
    Candidate candidate;
    MwRng rng;
    int number;
} Attempt;

static gboolean
divide_floors(Search *search, Attempt attempt, gint64 too_many)
{
    Outline outline;

    if (!mw_candidate_fit(&outline, search->programme, attempt.candidate, &search->floors[0],
                          &attempt.rng))
        return FALSE;
    outline.round = search->round;
    for (int upper = !search->ground; upper <= search->upper; upper++) {
        Draft *draft = &search->floors[upper];

        mw_draft_reset(draft, (MwRng){mw_rng_next(&attempt.rng)});
        if (!outline.layout)
            mw_draft_leave_undivided(draft);
        else if (!mw_candidate_divide(&outline, upper ? FLOOR_UPPER : FLOOR_GROUND, draft))
            return FALSE;
        if ((too_many -= mw_draft_count_missing(draft)) <= 0)
            return FALSE;
    }
    return TRUE;
}

/* Drafts an attempt, and returns its faults; or -1 if it does not work, or is sure to have
 * `too_many`. */
static gint64
draft_floors(Search *search, Attempt attempt, gint64 too_many, gboolean upper_by_door)
{
    Draft *floors = search->floors;
    gint64 faults = 0;

    if (!divide_floors(search, attempt, too_many) ||
        (search->ground && search->upper && !mw_draft_join_floors(&floors[0], &floors[1])) ||
        (search->landing.x && !mw_draft_put_stairs(&floors[1], search->landing)))
        return -1;
    if (upper_by_door && floors[1].stairs.at.x) {
        *draft_cell(&floors[1], floors[1].stairs.at) &= ~DRAFT_STAIRS;
        floors[1].stairs.at = (MwPoint){0};
    }
    for (int upper = !search->ground; upper <= search->upper; upper++) {
        if (!mw_draft_connect(&floors[upper], !upper || !floors[1].stairs.at.x) ||
            (attempt.candidate.layout && !mw_draft_judge(&floors[upper])))
            return -1;
        faults += floors[upper].faults;
    }
    return faults;
}

/* Leaves the best attempt drafted. The first few layouts take turns; the others get theirs only if
 * none of those works. */
static Attempt
find_best(Search *search)
{
    const MwBuildingRequest *request = search->request;
    MwRng rng = mw_rng(request->story_seed, "building");
    g_autoptr(GArray) ranked = mw_rank_candidates(
        search->programme, &search->floors[0],
        (search->planned ? ALLOW_OWN : 0) | (search->landing.x ? 0 : ALLOW_GAPS), &rng);
    int area = request->width * request->height;
    int known = search->ground ? request->attempt : 0;
    int tries =
        known || area > LARGEST_SEARCHED ? 1 : CLAMP(CELL_BUDGET / area, FEWEST_TRIES, MOST_TRIES);
    const Candidate *candidates = (const Candidate *)ranked->data;
    guint favourites = MIN(ranked->len, MOST_CANDIDATES);
    Attempt best = {.rng = rng};
    gint64 fewest = G_MAXINT64;
    gboolean drafted = FALSE;

    while (favourites > 1 &&
           candidates[favourites - 1].handicap > candidates[0].handicap + LAYOUT_LUCK)
        favourites--;
    for (int i = 0; ranked->len && i < (best.candidate.layout ? tries : TRIES_BEFORE_GIVING_UP);
         i++) {
        const Candidate *candidate = &candidates[i % (i < MOST_TRIES ? favourites : ranked->len)];
        Attempt attempt = {*candidate, {mw_rng_next(&rng)}, i + 1};

        if (attempt.number < known || candidate->handicap >= fewest)
            continue;

        gint64 faults = draft_floors(search, attempt, fewest - candidate->handicap, FALSE);

        drafted = faults >= 0 && faults + candidate->handicap < fewest;
        if (drafted) {
            fewest = faults + candidate->handicap;
            best = attempt;
        }
    }
    if (!drafted)
        draft_floors(search, best, G_MAXINT64, FALSE);
    return best;
}

static void
search_init(Search *search, const MwProgramme *programme, const MwBuildingRequest *request)
{
    const MwRect area = face_south(request, (MwRect){0, 0, request->width, request->height});
    int side = MIN(request->width, request->height);
    gboolean planned = !programme->planned || side >= request->least_plan;
    MwRng rng = mw_rng(request->story_seed, "programme");

    *search = (Search){programme, request, .planned = planned,
                       .round = mw_rng_chance(&rng, ROUND_TOWERS, 100)};
    search->upper = planned && programme->upper_from && side >= programme->upper_from;
    search->ground = !request->upper || (search->upper && !request->alone);
    search->upper |= request->upper;
    for (int upper = 0; upper < 2; upper++) {
        mw_draft_init(&search->floors[upper], &programme->floors[upper], request->footprint,
                      area.width, area.height,
                      programme->planned && planned ? 2 : MAX(2, request->least_room));
        mw_draft_choose_rooms(&search->floors[upper], &rng);
    }
}

static void
search_clear(Search *search)
{
    mw_draft_clear(&search->floors[0]);
    mw_draft_clear(&search->floors[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void
draft_upper_floor(Search *search)
{
    const MwBuildingRequest *request = search->request;
    const MwRect cell = face_south(request, (MwRect){request->landing.x, request->landing.y, 1, 1});
    MwPoint landing = request->landing.x ? (MwPoint){cell.x, cell.y} : request->landing;

    if (search->ground) {
        Attempt best = find_best(search);

        if (request->by_stairs
                ? !landing.x || !mw_steps_between(landing, search->floors[1].stairs.at)
                : draft_floors(search, best, G_MAXINT64, TRUE) >= 0)
            return;
    }
    search->ground = FALSE;
    if (request->by_stairs)
        search->landing = landing.x ? landing : (MwPoint){1, 1};
    find_best(search);
}

MwFloorPlan *
mw_building_lay_out(const MwProgramme *programme, const MwBuildingRequest *request,
                    MwStairwells *stairs, GError **error)
{
    g_auto(Search) search;

    search_init(&search, programme, request);
    *stairs = (MwStairwells){0};
    if (request->upper)
        draft_upper_floor(&search);
    else
        stairs->attempt = find_best(&search).number;

    Draft *draft = &search.floors[request->upper];
    MwFloorPlan *plan = mw_draft_to_plan(draft, programme->setting, request, error);

    if (!plan)
        return NULL;
    *(request->upper ? &stairs->back : &stairs->up) = draft->stairs;
    if (!request->upper && request->by_stairs)
        stairs->back = mw_draft_take_stairwell(draft, plan, FALSE);
    if (!request->upper)
        stairs->down = mw_draft_take_stairwell(draft, plan, TRUE);
    if (request->by_stairs) {
        plan->start = stairs->back.at;
        plan->entrance = mw_plan_room_at(plan, plan->start);
    }
    mw_draft_turn_plan(draft, plan, stairs);
    return plan;
}
