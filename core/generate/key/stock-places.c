#include "stock-places.h"

#include <string.h>

gboolean
mw_is_open_floor(const MwFloorPlan *plan, const MwPlanRoom *room, MwPoint at)
{
    return mw_plan_room_at(plan, at) == room && !(mw_plan_cell(plan, at)->marks & MW_MARK_BLOCKED);
}

int
mw_clutter_at(const MwFloorPlan *plan, MwPoint at)
{
    const MwPlanCell *cell = mw_plan_cell(plan, at);

    return 8 * !!(cell->marks & MW_MARK_BLOCKED) +
           4 * (cell->marks & MW_MARK_STOCKED || !mw_steps_between(at, plan->start)) +
           2 * !!cell->prop + !!(cell->marks & MW_MARK_CLEAR);
}

MwPoint
mw_free_cell(const MwFloorPlan *plan, const MwPlanRoom *room, MwPoint near)
{
    MwPoint best = near;
    gint64 least = G_MAXINT64;

    MW_FOR_CELLS (at, room->box) {
        gint64 cost = ((gint64)mw_clutter_at(plan, at) << 32) + mw_steps_between(at, near);

        if (cost < least && mw_plan_room_at(plan, at) == room) {
            least = cost;
            best = at;
        }
    }
    return best;
}

MwPoint
mw_any_free_cell(MwStory *story, const MwPlanRoom *room)
{
    int x = mw_rng_range(&story->rng, 0, room->box.width - 1);
    int y = mw_rng_range(&story->rng, 0, room->box.height - 1);

    return mw_free_cell(story->plan, room, (MwPoint){room->box.x + x, room->box.y + y});
}

/* Finds a cell of a prop that holds nothing yet, and has open floor beside it. */
static gboolean
find_reach(const MwFloorPlan *plan, const MwPlanRoom *room, const MwPlanProp *placed, MwPoint *out)
{
    MW_FOR_CELLS (at, placed->cells)
        if (mw_plan_cell(plan, at)->marks & (MW_MARK_STOCKED | MW_MARK_STAIRS))
            return FALSE;
    MW_FOR_CELLS (at, placed->cells) {
        *out = at;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (mw_is_open_floor(plan, room, mw_point_step(at, side, 1)))
                return TRUE;
    }
    return FALSE;
}

const MwProp *
mw_find_holder(MwStory *story, const MwPlanRoom *room, const char *const *nouns, MwPoint *at)
{
    guint count = room->props->len;
    guint first = count ? mw_rng_range(&story->rng, 0, (int)count - 1) : 0;

    do {
        for (guint i = 0; i < count; i++) {
            const MwPlanProp *placed = &g_array_index(room->props, MwPlanProp, (first + i) % count);
            const char *noun = placed->prop->noun;

            if ((nouns ? strcmp(noun, *nouns) == 0
                       : mw_words_has_member(mw_story_prop_words(story, noun), "spot")) &&
                find_reach(story->plan, room, placed, at))
                return placed->prop;
        }
    } while (nouns && *++nouns);
    return NULL;
}

const MwProp *
mw_put_chest(MwStory *story, const MwPlanRoom *room, MwPoint *out)
{
    MwFloorPlan *plan = story->plan;
    const MwProp *chest =
        plan->setting ? mw_prop_find("chest") : mw_prop_of_tile(mw_catalog_find("treasure"));
    MwDirection back = plan->setting ? room->heading : MW_NORTH;
    MwPoint far = mw_rect_clamp(room->box, mw_point_step(mw_rect_middle(room->box), room->heading,
                                                         room->box.width + room->box.height));
    gint64 least = G_MAXINT64;

    *out = mw_free_cell(plan, room, far);
    MW_FOR_CELLS (at, room->box) {
        if (mw_steps_between(at, far) < least && mw_plan_room_at(plan, at) == room &&
            !mw_clutter_at(plan, at) && mw_plan_fits(plan, chest, at, back)) {
            least = mw_steps_between(at, far);
            *out = at;
        }
    }
    if (least == G_MAXINT64 && (chest->blocks || mw_clutter_at(plan, *out) > 1))
        return NULL;
    mw_plan_put_prop(plan, chest, *out, back);
    mw_grammar_set(story->grammar, chest->noun, NULL);
    return chest;
}
