/* Falls of rubble, and what lies and hangs in corridors. */
#include "furnish.h"

#define TRIES 24
/* The cells between two things that hang in a corridor. */
#define HANGING_GAP 2

typedef struct {
    MwFloorPlan *plan;
    const MwSettingData *setting;
    const MwDressing *dressing;
    MwRng rng;
    /* Of MwPoint: all floor, and that of corridors. */
    const GArray *floor, *corridors;
    const MwProp *rubble;
} Litter;

static const MwProp *
draw_prop(Litter *litter, const MwChoice *choice)
{
    const MwPiece *piece = choice->groups[mw_rng_next(&litter->rng) % choice->count]->pieces;

    return piece->props[mw_rng_next(&litter->rng) % piece->count];
}

static gboolean
drop(Litter *litter, const MwProp *prop, MwPoint at, MwDirection back)
{
    if ((prop == litter->rubble && litter->dressing->rubble == 0) ||
        (mw_tile_is_water(prop->pieces[0]) && litter->dressing->pools == 0) ||
        !mw_plan_fits(litter->plan, prop, at, back) || mw_plan_cell(litter->plan, at)->covering)
        return FALSE;
    mw_plan_put_prop(litter->plan, prop, at, back);
    return TRUE;
}

/* Returns how many cells a short random walk from `at` strews. With `prop`, it strews only that. */
static int
strew(Litter *litter, const MwChoice *choice, const MwProp *prop, MwPoint at, int size)
{
    guint32 room = mw_plan_cell(litter->plan, at)->room;
    int strewn = 0;

    for (int steps = 0; steps < 3 * size && strewn < size; steps++) {
        MwDirection side = mw_rng_next(&litter->rng) % 4;
        MwPoint next = mw_point_step(at, side, 1);

        strewn += drop(litter, prop && !strewn ? prop : draw_prop(litter, choice), at, side);
        if (mw_plan_is_floor(litter->plan, next) && mw_plan_cell(litter->plan, next)->room == room)
            at = next;
    }
    return strewn;
}

static gboolean
has_wall(const MwFloorPlan *plan, MwPoint at, MwDirection side)
{
    return mw_plan_use(plan, mw_point_step(at, side, 1)) == MW_USE_WALL;
}

/* A room that is lived in is swept, and a small one has no floor to spare. */
static gboolean
invites_rubble(const MwFloorPlan *plan, MwPoint at)
{
    const MwPlanRoom *room = mw_plan_room_at(plan, at);

    return (!room || (!room->lit && room->box.width * room->box.height > 16)) &&
           (has_wall(plan, at, MW_NORTH) || has_wall(plan, at, MW_EAST) ||
            has_wall(plan, at, MW_SOUTH) || has_wall(plan, at, MW_WEST));
}

/* A stated share is all rubble. The setting's is falls of rubble amid its other litter. */
static void
strew_rubble(Litter *litter)
{
    int stated = litter->dressing->rubble;
    int left = mw_draw_share(
        &litter->rng, (gint64)litter->floor->len * (stated < 0 ? litter->setting->rubble : stated),
        100);
    MwPiece piece = {&litter->rubble, 1};
    const MwGroup *group = &(MwGroup){1, 1, &piece, 1};
    const MwChoice only = {&group, 1};

    for (int misses = 0;
         litter->floor->len && left > 0 && misses < (stated < 0 ? TRIES : 4 * TRIES);) {
        MwPoint at = mw_draw_cell(&litter->rng, litter->floor);
        int size = mw_rng_range(&litter->rng, 2, 6);
        int strewn = 0;

        if (misses >= TRIES || invites_rubble(litter->plan, at))
            strewn = strew(litter, stated < 0 ? &litter->setting->litter : &only, litter->rubble,
                           at, MIN(size, left));
        left -= strewn;
        misses = strewn ? misses / TRIES * TRIES : misses + 1;
    }
}

static gboolean
is_crowded(const MwFloorPlan *plan, MwPoint at)
{
    const MwRect around = mw_rect_intersect(mw_rect_grow((MwRect){at.x, at.y, 1, 1}, HANGING_GAP),
                                            mw_plan_area(plan));

    MW_FOR_CELLS (near, around)
        if (mw_plan_cell(plan, near)->prop &&
            mw_plan_cell(plan, near)->room == mw_plan_cell(plan, at)->room)
            return TRUE;
    return FALSE;
}

static int
dress_corridor(Litter *litter, const MwArrangement *arrangement, int left)
{
    MwPoint at = mw_draw_cell(&litter->rng, litter->corridors);
    guint first = mw_rng_next(&litter->rng) % 4;

    if (arrangement->at == MW_AT_PATCH)
        return strew(litter, &arrangement->put, NULL, at, MIN(left, 3));
    if (is_crowded(litter->plan, at))
        return 0;
    for (guint i = 0; i < 4; i++) {
        MwDirection back = (first + i) % 4;

        if (has_wall(litter->plan, at, back) &&
            (arrangement->at == MW_AT_WALL || has_wall(litter->plan, at, (back + 3) % 4)))
            return drop(litter, draw_prop(litter, &arrangement->put), at, back);
    }
    return 0;
}

static void
dress_corridors(Litter *litter)
{
    const MwArrangements *list = &litter->setting->corridors;

    for (guint i = 0; i < list->count && litter->corridors->len; i++) {
        int left = mw_draw_share(&litter->rng, litter->corridors->len, list->items[i].per);

        if (!mw_rng_chance(&litter->rng, list->items[i].chance, 100))
            continue;
        for (int tries = 6 * left; left > 0 && tries > 0; tries--)
            left -= dress_corridor(litter, &list->items[i], left);
    }
}

void
mw_plan_strew_litter(MwFloorPlan *plan, const GArray *floor, const MwDressing *dressing)
{
    g_autoptr(GArray) corridors = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    Litter litter = {
        plan,      mw_setting_data(plan->setting), dressing, mw_rng(plan->seed, "litter"), floor,
        corridors, mw_prop_find("rubble")};

    for (guint i = 0; i < floor->len; i++) {
        MwPoint at = g_array_index(floor, MwPoint, i);
        const MwPlanRoom *room = mw_plan_room_at(plan, at);

        if (!room || room->role == MW_ROLE_PASSAGE)
            g_array_append_val(corridors, at);
    }
    strew_rubble(&litter);
    dress_corridors(&litter);
}
