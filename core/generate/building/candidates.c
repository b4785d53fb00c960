/* The ways in which a building may be planned, and the floors that each gives. Without a footprint
 * they are its layouts. In one, the body follows a layout and the wings are suites, or all is a
 * free plan. */
#include "areas.h"
#include "brief.h"

/* Handicaps: for a plain layout, at most by the luck of the seed, for each cell that a layout is
 * stretched, and for a free plan of a trade that needs no layout. */
#define PLAIN 220
#define STRETCHED 8
#define FREE 30
#define SMALLEST_MAIN 18
/* Faults, for each tenth by which the main room is too small, too large or too long. */
#define BAD_MAIN 12

static const Layout free_layout = {.solid = TRUE};

static void
add_candidate(GArray *ranked, Candidate candidate)
{
    guint place = ranked->len;

    while (place && g_array_index(ranked, Candidate, place - 1).handicap > candidate.handicap)
        place--;
    g_array_insert_val(ranked, place, candidate);
}

/* Returns what the layout is stretched over, with its walls. */
static MwRect
frame_of(const Draft *draft, const Massing *massing)
{
    return massing ? mw_rect_grow(draft_block(draft, massing->blocks[0]), 1)
                   : (MwRect){0, 0, draft->width, draft->height};
}

static void
rank_layouts(GArray *ranked, const Layout *layouts, guint count, const Massing *massing,
             const Draft *draft, guint allowed, MwRng *rng)
{
    for (const Layout *layout = layouts; layout < layouts + count; layout++) {
        int stretch = mw_outline_stretch(layout, frame_of(draft, massing), draft);
        Candidate candidate = {layout, massing,
                               layout->plain * PLAIN + mw_rng_range(rng, 0, LAYOUT_LUCK) +
                                   stretch * STRETCHED};
        Outline outline = {layout, frame_of(draft, massing)};

        if (stretch < 0 || (!layout->plain && !(allowed & ALLOW_OWN)) ||
            (!layout->solid && !(allowed & ALLOW_GAPS)))
            continue;
        /* One whose entrance cannot come to the door would only waste attempts. */
        if (massing && draft->footprint->exact && mw_outline_fit(&outline, draft, rng) &&
            !mw_outline_meet_door(&outline, draft))
            continue;
        add_candidate(ranked, candidate);
    }
}

static gboolean
is_castle(const Draft *draft)
{
    return area_rules(draft->programme, 'G')->count > 0;
}

/* A nave lies in the deepest body, and no layout could give it transepts. */
static const Massing *
find_church(const Draft *draft)
{
    const MwFootprint *footprint = draft->footprint;
    const Massing *deepest = footprint->massings;

    if (!footprint->plots || !area_rules(draft->programme, 'N')->count)
        return NULL;
    for (int i = 1; i < footprint->massing_count; i++)
        if (footprint->massings[i].blocks[0].height > deepest->blocks[0].height)
            deepest = &footprint->massings[i];
    return deepest;
}

GArray *
mw_rank_candidates(const MwProgramme *programme, const Draft *draft, guint allowed, MwRng *rng)
{
    const MwFootprint *footprint = draft->footprint;
    const FilledLayouts *filled = programme->filled;
    GArray *ranked = g_array_new(FALSE, FALSE, sizeof(Candidate));

    if (!footprint) {
        rank_layouts(ranked, (const Layout *)programme->layouts->data, programme->layouts->len,
                     NULL, draft, allowed, rng);
    } else if (find_church(draft)) {
        add_candidate(ranked, (Candidate){&free_layout, find_church(draft)});
    } else {
        for (int i = 0; i < footprint->massing_count; i++) {
            const Massing *massing = &footprint->massings[i];
            /* Wings are better served by a plan that knows of them. */
            int handicap = filled->special && !(is_castle(draft) && massing->count > 1) ? PLAIN
                           : massing->count > 1                                         ? 0
                                                : FREE + mw_rng_range(rng, 0, FREE);

            add_candidate(ranked, (Candidate){&free_layout, massing, handicap});
            rank_layouts(ranked, filled->layouts, filled->count, massing, draft, allowed, rng);
        }
    }
    return ranked;
}

static int
size_main_room(const FilledLayouts *filled, const Massing *massing, const Draft *draft)
{
    gint64 floor = 0;

    for (int i = 0; i < massing->count; i++)
        floor += rect_area(draft_block(draft, massing->blocks[i]));
    return MAX((int)MIN(floor * filled->main_share / 100, filled->main_cells), SMALLEST_MAIN);
}

gboolean
mw_candidate_fit(Outline *outline, const MwProgramme *programme, Candidate candidate,
                 const Draft *draft, MwRng *rng)
{
    const Massing *massing = candidate.massing;

    *outline = (Outline){candidate.layout, frame_of(draft, massing), .massing = massing};
    if (massing) {
        outline->main_cells = size_main_room(programme->filled, massing, draft);
        outline->special = programme->filled->special;
        outline->rng = (MwRng){mw_rng_next(rng)};
    }
    if (!candidate.layout || candidate.layout == &free_layout)
        return TRUE;
    return mw_outline_fit(outline, draft, rng) &&
           (!massing || !draft->footprint->exact || mw_outline_meet_door(outline, draft));
}

/* A layout that is made to fit may leave the main room a strip. */
static void
judge_main_room(const Outline *outline, Draft *draft)
{
    const RoomRule *rule = area_rules(draft->programme, 'M')->rules[0];

    for (guint32 id = 1; id <= draft->rooms->len; id++) {
        const DraftRoom *room = draft_room(draft, id);
        int shorter = MAX(MIN(room->box.width, room->box.height), 1);
        int tenths = 10 * room->cells / outline->main_cells;

        if (room->fixed && room->rule == rule) {
            draft->faults += (gint64)BAD_MAIN * (3 * MAX(0, 8 - tenths) + MAX(0, tenths - 14) +
                                                 MAX(0, 10 * room->cells / shorter / shorter - 22));
            return;
        }
    }
}

static void
paint_courts(Draft *draft, FloorKind kind)
{
    const RuleList *rules = area_rules(draft->programme, kind == FLOOR_GROUND ? 'Y' : 'O');

    for (int i = 0; i < draft->footprint->courts && kind != FLOOR_CELLAR && rules->count; i++)
        mw_draft_paint_plots(draft, FIRST_COURT + i, rules->rules[0]);
}

static gboolean
divide_by_layout(Outline outline, FloorKind kind, Draft *draft)
{
    Layout cellar;

    if (kind == FLOOR_CELLAR) {
        cellar = mw_layout_dig_cellar(outline.layout, mw_rng_chance(&draft->rng, 1, 2));
        outline.layout = &cellar;
    }
    return mw_outline_divide(&outline, kind != FLOOR_GROUND, draft);
}

gboolean
mw_candidate_divide(const Outline *outline, FloorKind kind, Draft *draft)
{
    const Layout *layout = outline->layout;

    if (!outline->massing && layout)
        return divide_by_layout(*outline, kind, draft);
    if (!outline->massing)
        return mw_draft_divide_round(draft, outline->frame, kind == FLOOR_GROUND);

    g_autoptr(GArray) areas = layout == &free_layout
                                  ? mw_free_plan(outline, draft, kind, outline->rng)
                                  : mw_areas_new(draft, outline->massing, 1);

    paint_courts(draft, kind);
    if (!layout ? !mw_draft_divide_round(draft, outline->frame, kind == FLOOR_GROUND)
                : layout != &free_layout && !divide_by_layout(*outline, kind, draft))
        return FALSE;
    if (kind != FLOOR_CELLAR || layout == &free_layout)
        mw_areas_draft(areas, draft);
    if (kind == FLOOR_GROUND && layout && (!layout->special || is_castle(draft)))
        judge_main_room(outline, draft);
    return TRUE;
}

void
mw_draft_leave_undivided(Draft *draft)
{
    const RoomRule *rule = area_rules(draft->programme, 'M')->rules[0];

    if (draft->footprint && draft->footprint->plots)
        mw_draft_paint_plots(draft, PLOT_BUILT, rule);
    else
        mw_draft_paint(draft, mw_draft_add_fixed(draft, 'M'),
                       (MwRect){1, 1, draft->width - 2, draft->height - 2});
}
