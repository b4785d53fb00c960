/* Tries layouts until one meets every constraint. Each try has more effort and more room than the
 * last, and the limits count tries, not seconds, so that a seed fails or succeeds on every machine.
 */
#include "plan.h"

#define MOST_TRIES 96
#define TRIES_PER_SLACK 4
#define MOST_SLACK 8
#define MOST_FURNISHINGS 12
/* Effort times rooms squared, which is about what a try costs. */
#define WORK_LIMIT 500000

typedef struct {
    int tries;
    gint64 work;
} Budget;

static void
drop_added_links(Level *level)
{
    g_ptr_array_set_size(level->links, (int)(level->links->len - level->added->len));
    g_ptr_array_set_size(level->added, 0);
}

static gboolean
try_level(Plan *plan, Level *level, Budget *budget, GError **error)
{
    int slack = MIN(budget->tries / TRIES_PER_SLACK, MOST_SLACK);
    int effort = 1 + MIN(budget->tries / 2, 3);
    /* They are only the most to add, so they give way. */
    int loops = MIN(plan->loops, (int)level->rooms->len);
    guint size = level->rooms->len + level->links->len / 2;

    budget->tries++;
    budget->work += (gint64)effort * size * size;
    drop_added_links(level);
    if (!level_size(plan, level, slack, error))
        return FALSE;
    level_scatter(plan, level, effort);
    if (plan->joins_rest && !level_join(plan, level, loops - loops * slack / MOST_SLACK, error))
        return FALSE;
    level_settle(plan, level, effort);
    if (!level_check_boxes(level, error))
        return FALSE;
    level_turn_rooms(plan, level);
    if (!level_route(plan, level, slack, error) || !level_open_rooms(plan, level, error))
        return FALSE;
    level_compose(plan, level);
    return level_check_tiles(level, slack < MOST_SLACK, error) && level_descend(plan, level, error);
}

/* Only MW_ERROR_FAILED is bad luck, which another try may avoid. */
static gboolean
lay_out_level(Plan *plan, Level *level, Budget *budget, GError **error)
{
    for (;;) {
        g_autoptr(GError) cause = NULL;

        if (try_level(plan, level, budget, &cause))
            return TRUE;
        if (cause->code != MW_ERROR_FAILED) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        if (budget->tries < MOST_TRIES && budget->work < WORK_LIMIT)
            continue;
        if (plan->bound.width)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "the plan does not fit in %dx%d, where %s; give a larger size, or none",
                           plan->bound.width, plan->bound.height, cause->message);
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s, in any of %d layouts", cause->message,
                       budget->tries);
    }
}

/* Pools and pillars lengthen walks, so the hints are checked again. */
static gboolean
finish_levels(Plan *plan, const Budget *budgets, GError **error)
{
    if (!plan_check_locks(plan, error) || !plan_furnish(plan, error))
        return FALSE;
    for (guint i = 0; i < plan->levels->len; i++) {
        level_compose(plan, plan->levels->pdata[i]);
        if (!level_check_tiles(plan->levels->pdata[i],
                               budgets[i].tries <= MOST_SLACK * TRIES_PER_SLACK, error))
            return FALSE;
    }
    return TRUE;
}

gboolean
plan_build(Plan *plan, GError **error)
{
    Budget budgets[MOST_LEVELS] = {0};

    if (!plan_read(plan, error) || !plan_stack_levels(plan, error) || !plan_check(plan, error))
        return FALSE;
    /* Without doors the way in is still a doorway, as floor may not lie open to the void. */
    if (plan->way_in == TILE_DOOR && plan_usual_door(plan) == TILE_FLOOR)
        plan->way_in = plan->is_wing ? TILE_FLOOR : TILE_DOOR_OPEN;
    /* That side chose where the wing is joined. */
    if (plan->is_wing && !mw_job_string(plan->job, "side") &&
        room_at(plan->rooms, 0)->side <= SIDE_CENTER)
        room_at(plan->rooms, 0)->side = SIDE_ANY;
    for (int round = 1;; round++) {
        g_autoptr(GError) cause = NULL;

        for (guint i = 0; i < plan->levels->len; i++)
            if (!lay_out_level(plan, plan->levels->pdata[i], &budgets[i], error))
                return FALSE;
        if (finish_levels(plan, budgets, &cause))
            return TRUE;
        if (round == MOST_FURNISHINGS)
            return mw_fail(error, MW_ERROR_INVALID_PARAMS, "%s", cause->message);
    }
}
