/* Puts keys, treasure, creatures and traps in a floor plan. Each find gets its name, and a note of
 * all that needs no room numbers. */
#include "room-survey.h"
#include "stock-places.h"

#include "core/generate/contents/thing.h"

#include <string.h>

#define USUAL_DANGER 50
#define ROOMS_TO_A_STRANGER 12
#define UNREACHED G_MAXUINT

typedef struct {
    MwStory *story;
    MwFloorPlan *plan;
    MwGrammar *grammar;
    int danger;
    /* By room: the links from the entrance, and a bit for each MwFeatureKind that it has. */
    guint *depths, *kinds;
    guint deepest;
    /* Where the prize, the keeper and the keeper's kin are; each may be NULL. */
    const MwPlanRoom *prize_room, *keeper_room, *kin_room;
    /* Rooms to pass before the next with somebody to talk to, and how many there have been. The
     * first is whoever the story's hook is about. */
    int until_stranger, strangers;
    /* By MwFeatureKind: how far the next is overdue, in hundredths. */
    int owed[MW_FEATURE_WALL];
} Stocking;

static gboolean
is_keyed(const MwPlanRoom *room)
{
    return room->placed && room->role != MW_ROLE_PASSAGE;
}

/* `percent` is the chance at the usual danger. */
static gboolean
by_danger(const Stocking *stocking, int percent)
{
    return mw_rng_chance(&stocking->story->rng, percent * stocking->danger, 100 * USUAL_DANGER);
}

/* Likewise, but what is owed is carried on, so that no dungeon is all traps or has no creatures. */
static gboolean
is_due(Stocking *stocking, MwFeatureKind kind, int percent)
{
    int *owed = &stocking->owed[kind];

    *owed = MIN(*owed + percent * stocking->danger / USUAL_DANGER, 200);
    if (mw_rng_range(&stocking->story->rng, 1, 100) > *owed)
        return FALSE;
    *owed -= 100;
    return TRUE;
}

static void
measure_depths(Stocking *stocking)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();

    memset(stocking->depths, 0xff, stocking->plan->rooms->len * sizeof(guint));
    if (stocking->plan->entrance) {
        stocking->depths[stocking->plan->entrance->index] = 0;
        g_ptr_array_add(queue, stocking->plan->entrance);
    }
    for (guint i = 0; i < queue->len; i++) {
        const MwPlanRoom *room = queue->pdata[i];

        for (guint j = 0; j < room->links->len; j++) {
            const MwPlanLink *link = room->links->pdata[j];
            MwPlanRoom *beyond = mw_link_beyond(link, room);

            if (stocking->depths[beyond->index] != UNREACHED || link->short_cut ||
                mw_link_is_secret(link))
                continue;
            stocking->deepest = stocking->depths[beyond->index] = stocking->depths[room->index] + 1;
            g_ptr_array_add(queue, beyond);
        }
    }
}

/* Returns about 0 at the way in, 50 at the end of the first level and more below, at the usual
 * danger. */
static int
threat_in(const Stocking *stocking, const MwPlanRoom *room)
{
    guint depth = MIN(stocking->depths[room->index], stocking->deepest);

    return (int)(50 * depth / MAX(stocking->deepest, 1)) +
           20 * (MIN(stocking->plan->level, 6) - 1) + stocking->danger - USUAL_DANGER;
}

static MwPlanFind *
add_find(const Stocking *stocking, MwFeatureKind kind, MwPoint at, const char *list)
{
    MwPlanFind *find = mw_plan_add_find(stocking->plan, kind, at);

    mw_story_describe(stocking->story, find, list);
    return find;
}

/* One of several alike is told by its part of the room. */
static void
set_holder(const Stocking *stocking, MwPoint at, const MwProp *holder)
{
    const MwPlanRoom *room = mw_plan_room_at(stocking->plan, at);
    int east = 2 * (at.x - room->box.x) + 1 - room->box.width;
    int south = 2 * (at.y - room->box.y) + 1 - room->box.height;
    int alike = 0;

    for (guint i = 0; i < room->props->len; i++)
        alike += strcmp(g_array_index(room->props, MwPlanProp, i).prop->noun, holder->noun) == 0;
    if (east || south)
        mw_grammar_set(stocking->grammar, "part", mw_bearing_name(east, south));
    mw_grammar_set(stocking->grammar, "held", NULL);
    mw_grammar_flag(stocking->grammar, "only", alike == 1);
    mw_grammar_set(stocking->grammar, "it", holder->noun);
    mw_grammar_adopt(stocking->grammar, mw_story_prop_words(stocking->story, holder->noun));
}

/* Names a thing that is in or on `holder`, or with NULL on the floor. */
static void
describe_held(const Stocking *stocking, MwPlanFind *find, const MwProp *holder, const char *list)
{
    MwGrammar *grammar = stocking->grammar;
    guint mark = mw_grammar_mark(grammar);

    if (holder)
        set_holder(stocking, find->at, holder);
    grammar->many = FALSE;
    mw_story_describe(stocking->story, find, list);
    mw_grammar_forget(grammar, mark);
}

static MwPlanFind *
add_held(const Stocking *stocking, MwFeatureKind kind, MwPoint at, const MwProp *holder,
         const char *list)
{
    MwPlanFind *find = mw_plan_add_find(stocking->plan, kind, at);

    describe_held(stocking, find, holder, list);
    return find;
}

static void
add_keys(const Stocking *stocking)
{
    for (guint i = 0, locked = 0; i < stocking->plan->links->len; i++) {
        MwPlanLink *link = stocking->plan->links->pdata[i];
        guint mark = mw_grammar_mark(stocking->grammar);
        guint index = locked;
        MwPoint at;

        locked += link->key_room != NULL;
        if (!link->key_room || link->key)
            continue;

        const MwProp *holder = mw_find_holder(stocking->story, link->key_room, NULL, &at);

        mw_story_set_key(stocking->story, index);
        mw_grammar_set(stocking->grammar, "tiny", NULL);
        mw_grammar_flag(stocking->grammar, "natural", link->key_room->shape == MW_SHAPE_CAVERN);
        link->key = add_held(stocking, MW_FEATURE_KEY,
                             holder ? at : mw_any_free_cell(stocking->story, link->key_room),
                             holder, "key-find");
        mw_grammar_forget(stocking->grammar, mark);
    }
}

static void
add_trap(const Stocking *stocking, MwPoint at, const char *list)
{
    const MwFloorPlan *plan = stocking->plan;

    if (mw_plan_use(plan, at) > MW_USE_DOOR && mw_clutter_at(plan, at) <= 1 &&
        mw_steps_between(at, plan->start) > 2 &&
        !mw_contents_settle(plan, mw_plan_room_at(plan, at), MW_FEATURE_TRAP))
        add_find(stocking, MW_FEATURE_TRAP, at, list);
}

static void
trap_treasure(const Stocking *stocking, const MwPlanRoom *room, MwPoint treasure)
{
    guint count = stocking->plan->finds->len;

    for (MwDirection side = MW_NORTH; side <= MW_WEST && stocking->plan->finds->len == count;
         side++)
        if (mw_is_open_floor(stocking->plan, room, mw_point_step(treasure, side, 1)))
            add_trap(stocking, mw_point_step(treasure, side, 1), "treasure-trap");
}

static void
trap_door(const Stocking *stocking, const MwPlanRoom *room)
{
    if (!room->doors->len)
        return;

    const MwPlanDoor *door =
        room->doors->pdata[mw_rng_range(&stocking->story->rng, 0, (int)room->doors->len - 1)];

    if (door->kind != MW_DOOR_SECRET && door->kind != MW_DOOR_WINDOW)
        add_trap(stocking, mw_point_step(door->at, mw_door_side(door, room), -1),
                 door->kind == MW_DOOR_CLOSED && room->shape != MW_SHAPE_CAVERN ? "door-trap"
                                                                                : "floor-trap");
}

static void
trap_corridors(Stocking *stocking)
{
    for (guint i = 0; i < stocking->plan->links->len; i++) {
        const MwPlanLink *link = stocking->plan->links->pdata[i];

        if (!link->path || link->path->len < 3 ||
            !(is_keyed(link->ends[0]) || is_keyed(link->ends[1])) ||
            !is_due(stocking, MW_FEATURE_TRAP, 10))
            continue;

        MwPoint at = g_array_index(link->path, MwPoint, link->path->len / 2);
        guint mark = mw_grammar_mark(stocking->grammar);

        mw_grammar_flag(stocking->grammar, "natural",
                        mw_plan_cell(stocking->plan, at)->marks & MW_MARK_NATURAL);
        if (mw_plan_use(stocking->plan, at) == MW_USE_CORRIDOR)
            add_trap(stocking, at, "floor-trap");
        mw_grammar_forget(stocking->grammar, mark);
    }
}

/* Treasure that is `shown` gets a chest if nothing else suits. Returns its cell. */
static MwPoint
add_treasure(const Stocking *stocking, const MwPlanRoom *room, const char *list, gboolean shown)
{
    static const char *const grand[] = {"hoard",      "great tomb",  "chest", "treasure pile",
                                        "high altar", "sarcophagus", "altar", NULL};
    const MwProp *chest = mw_prop_find("chest");
    MwPoint at;

    if (mw_contents_settle(stocking->plan, room, MW_FEATURE_TREASURE))
        return mw_rect_middle(room->box);

    const MwProp *holder = mw_find_holder(stocking->story, room, grand, &at);

    shown &= !mw_contents_counts(room->contents, chest) &&
             !mw_contents_counts(stocking->plan->contents, chest);
    if (!holder)
        holder = shown ? mw_put_chest(stocking->story, room, &at)
                       : mw_find_holder(stocking->story, room, NULL, &at);
    return add_held(stocking, MW_FEATURE_TREASURE,
                    holder ? at : mw_any_free_cell(stocking->story, room), holder, list)
        ->at;
}

static void
add_creatures(const Stocking *stocking, MwPoint at, const char *list, int count)
{
    guint mark = mw_grammar_mark(stocking->grammar);

    if (mw_contents_settle(stocking->plan, mw_plan_room_at(stocking->plan, at),
                           MW_FEATURE_CREATURE))
        return;
    mw_story_set_count(stocking->story, count);
    add_find(stocking, MW_FEATURE_CREATURE, at, list)->count = count;
    mw_grammar_forget(stocking->grammar, mark);
    stocking->grammar->many = FALSE;
}

/* Rivals keep near the way in, and the leader's followers and worse things further on. */
static void
add_encounter(const Stocking *stocking, const MwPlanRoom *room, const MwRoomSurvey *survey)
{
    MwRng *rng = &stocking->story->rng;
    int threat = threat_in(stocking, room);
    int roll = mw_rng_range(rng, 0, 99);
    int drawn = mw_rng_range(rng, 1, 3);
    int band = CLAMP(drawn + threat / 22, 1, MAX(survey->cells / 5, 1));
    MwPoint at = mw_any_free_cell(stocking->story, room);

    if (mw_rng_chance(rng, 1, 4) && mw_grammar_has_unused(stocking->grammar, "denizen"))
        add_creatures(stocking, at, "denizen", 1);
    else if (roll < 25 - threat / 3)
        add_creatures(stocking, at, "vermin", band + 2);
    else if (roll < 50 - threat / 2 && mw_grammar_list(stocking->grammar, "rival"))
        add_creatures(stocking, at, "rival-band", band + 1);
    else if (roll >= 100 - threat / 3 && survey->cells > 16 &&
             mw_grammar_has_unused(stocking->grammar, "brute"))
        add_creatures(stocking, at, "brute", 1);
    else
        add_creatures(stocking, at, "band", band);
}

static void
stock_goal(const Stocking *stocking, const MwPlanRoom *room, const MwRoomSurvey *survey)
{
    guint kinds = stocking->kinds[room->index];
    gboolean last = room == stocking->prize_room;
    MwPoint at = mw_rect_middle(room->box);
    int guards = MIN(threat_in(stocking, room) / 20, survey->cells / 8);

    if (last && !(kinds & 1U << MW_FEATURE_TREASURE))
        at = add_treasure(stocking, room, "prize-find", TRUE);
    if (!stocking->danger || kinds & 1U << MW_FEATURE_CREATURE)
        return;
    if (last && by_danger(stocking, 35))
        trap_treasure(stocking, room, at);
    add_creatures(stocking, mw_free_cell(stocking->plan, room, at),
                  last                         ? "guardian"
                  : stocking->plan->level == 1 ? "deputy-find"
                                               : "brute",
                  1);
    if (guards > 0)
        add_creatures(stocking, mw_free_cell(stocking->plan, room, at), "guards", guards);
}

static void
stock_dungeon_room(Stocking *stocking, const MwPlanRoom *room, const MwRoomSurvey *survey)
{
    gboolean secret = room->role == MW_ROLE_SECRET;
    gboolean has_chest = FALSE;
    gboolean occupied = FALSE;

    if (room == stocking->plan->goal) {
        stock_goal(stocking, room, survey);
        return;
    }
    if (room->note || stocking->kinds[room->index] || room == stocking->plan->entrance)
        return;
    for (guint i = 0; i < survey->group_count; i++)
        has_chest |= strcmp(survey->groups[i].noun, "chest") == 0 ||
                     strcmp(survey->groups[i].noun, "hoard") == 0;
    if (!secret && stocking->danger && --stocking->until_stranger < 0) {
        gboolean sought = stocking->plan->level == 1 && stocking->plan->goal &&
                          mw_grammar_has_unused(stocking->grammar, "sought") &&
                          !stocking->strangers;

        stocking->strangers++;
        stocking->until_stranger = ROOMS_TO_A_STRANGER;
        add_creatures(stocking, mw_any_free_cell(stocking->story, room),
                      sought ? "sought" : "stranger", 1);
        return;
    }
    if (!secret && is_due(stocking, MW_FEATURE_CREATURE,
                          room->role == MW_ROLE_CELL      ? 18
                          : room->role == MW_ROLE_CHAMBER ? 38
                                                          : 50)) {
        add_encounter(stocking, room, survey);
        occupied = TRUE;
    }
    if (secret || is_due(stocking, MW_FEATURE_TREASURE, has_chest ? 70 : occupied ? 35 : 12)) {
        gboolean fitting = mw_rng_chance(&stocking->story->rng, 2, 3) &&
                           mw_grammar_has_unused(stocking->grammar, "loot");
        MwPoint at = add_treasure(stocking, room,
                                  secret    ? "cache-find"
                                  : fitting ? "loot-find"
                                            : "treasure-find",
                                  secret);

        if (!occupied && is_due(stocking, MW_FEATURE_TRAP, 30))
            trap_treasure(stocking, room, at);
    } else if (!occupied && is_due(stocking, MW_FEATURE_TRAP, 14)) {
        trap_door(stocking, room);
    }
}

/* Any danger at all brings the whole household. Only a strongroom may have a trap. */
static void
stock_home_room(const Stocking *stocking, const MwPlanRoom *room)
{
    MwRng *rng = &stocking->story->rng;
    MwGrammar *grammar = stocking->grammar;
    guint kinds = stocking->kinds[room->index];
    int visitors = mw_rng_range(rng, 2, 4);
    gboolean strong = room == stocking->plan->goal || room->role == MW_ROLE_SECRET;

    if ((kinds && !room->contents && !stocking->plan->contents) || (room->note && !strong))
        return;
    if (kinds & 1U << MW_FEATURE_TREASURE) {
        /* It has what was asked for. */
    } else if (strong || room == stocking->prize_room) {
        MwPoint at = add_treasure(
            stocking, room, room == stocking->prize_room ? "prize-find" : "treasure-find", strong);

        if (strong && by_danger(stocking, 60))
            trap_treasure(stocking, room, at);
    } else if (stocking->danger && mw_rng_chance(rng, 1, 4) &&
               mw_grammar_has_unused(grammar, "loot")) {
        add_treasure(stocking, room, "loot-find", FALSE);
    }
    if (!stocking->danger || strong)
        return;
    if (room == stocking->keeper_room)
        add_creatures(stocking, mw_any_free_cell(stocking->story, room), "keeper-find", 1);
    if (room == stocking->kin_room)
        add_creatures(stocking, mw_any_free_cell(stocking->story, room), "kin-find", 1);
    else if (room == stocking->keeper_room && mw_grammar_has_unused(grammar, "visitors"))
        add_creatures(stocking, mw_any_free_cell(stocking->story, room), "visitors", visitors);
    else if (mw_rng_chance(rng, 1, 2) && mw_grammar_has_unused(grammar, "occupant"))
        add_creatures(stocking, mw_any_free_cell(stocking->story, room), "occupant", 1);
}

static gint64
area_of(const MwPlanRoom *room)
{
    return room ? (gint64)room->box.width * room->box.height : 0;
}

/* On the floor by which a building is entered, the keeper is in the largest room and their kin in
 * the next, and what they hide is in the farthest that has furniture. */
static void
place_household(Stocking *stocking)
{
    const MwPlanRoom *farthest = NULL;

    for (guint i = 0; i < stocking->plan->rooms->len; i++) {
        const MwPlanRoom *room = mw_plan_room(stocking->plan, i);

        if (!is_keyed(room) || room->role == MW_ROLE_SECRET || room->role == MW_ROLE_GALLERY ||
            room == stocking->plan->goal)
            continue;
        if (area_of(room) > area_of(stocking->keeper_room)) {
            stocking->kin_room = stocking->keeper_room;
            stocking->keeper_room = room;
        } else if (area_of(room) > area_of(stocking->kin_room)) {
            stocking->kin_room = room;
        }
        if (!farthest ||
            (room->props->len > 1 && stocking->depths[i] >= stocking->depths[farthest->index]))
            farthest = room;
    }
    if (stocking->plan->keeper && stocking->plan->main_room &&
        stocking->plan->main_room != stocking->keeper_room) {
        stocking->kin_room = stocking->keeper_room;
        stocking->keeper_room = stocking->plan->main_room;
    }
    stocking->kin_room = stocking->kin_room ? stocking->kin_room : stocking->keeper_room;
    stocking->prize_room = stocking->plan->goal ? stocking->plan->goal : farthest;
}

/* A room that the front end has stocked gets no more. */
static void
count_finds(const Stocking *stocking)
{
    for (guint i = 0; i < stocking->plan->finds->len; i++) {
        const MwPlanFind *find = stocking->plan->finds->pdata[i];

        if (find->room && find->kind != MW_FEATURE_LIGHT && find->kind != MW_FEATURE_KEY)
            stocking->kinds[find->room->index] |= 1U << find->kind;
    }
}

/* Of the treasure that was asked for, one is what the story is about: in the prize's room, if it
 * has any. */
static void
name_prize(const Stocking *stocking)
{
    MwPlanFind *prize = NULL;

    for (guint i = 0; i < stocking->plan->finds->len && stocking->prize_room; i++) {
        MwPlanFind *find = stocking->plan->finds->pdata[i];

        if (find->kind == MW_FEATURE_TREASURE && !find->name && find->room &&
            (find->room == stocking->prize_room
                 ? find->room->contents || stocking->plan->contents
                 : !prize && mw_contents_settle(stocking->plan, NULL, MW_FEATURE_TREASURE)))
            prize = find;
    }
    if (!prize)
        return;

    const MwCatalogTile *holder = mw_plan_tile_entry(mw_plan_cell(stocking->plan, prize->at)->prop);

    describe_held(stocking, prize, holder ? mw_prop_of_tile(holder) : NULL, "prize-find");
}

/* Says what the creatures that were asked for are doing. */
static void
note_named(const Stocking *stocking)
{
    MwFloorPlan *plan = stocking->plan;

    for (guint i = 0; i < plan->finds->len && !stocking->story->home; i++) {
        MwPlanFind *find = plan->finds->pdata[i];
        gboolean leads = find->room == plan->goal && g_strcmp0(find->name, plan->leader) == 0;

        if (find->kind != MW_FEATURE_CREATURE || find->note ||
            !(leads || g_strcmp0(find->name, plan->follower) == 0))
            continue;
        stocking->grammar->many = find->count > 1;
        find->note = mw_plan_keep(
            plan, mw_grammar_sentence(stocking->grammar, leads ? "leader-note" : "member-note"));
    }
    stocking->grammar->many = FALSE;
}

void
mw_plan_stock(MwFloorPlan *plan, int danger)
{
    g_autoptr(MwStory) story = mw_story_new(plan, "stock");
    g_autofree guint *depths = g_new(guint, plan->rooms->len + 1);
    g_autofree guint *kinds = g_new0(guint, plan->rooms->len + 1);
    Stocking stocking = {story,
                         plan,
                         story->grammar,
                         danger,
                         depths,
                         kinds,
                         .prize_room = plan->levels_beyond ? NULL : plan->goal,
                         .until_stranger = mw_rng_range(
                             &story->rng, 0, (int)MIN(plan->rooms->len / 4, ROOMS_TO_A_STRANGER))};

    measure_depths(&stocking);
    count_finds(&stocking);
    if (story->home && !story->annex)
        place_household(&stocking);
    name_prize(&stocking);
    note_named(&stocking);
    for (guint i = 0; i < plan->rooms->len && (danger || plan->goal); i++) {
        const MwPlanRoom *room = mw_plan_room(plan, i);
        guint mark = mw_grammar_mark(story->grammar);
        MwRoomSurvey survey;

        if (!is_keyed(room))
            continue;
        mw_room_survey(story, room, &survey);
        if (story->home)
            stock_home_room(&stocking, room);
        else
            stock_dungeon_room(&stocking, room, &survey);
        mw_grammar_forget(story->grammar, mark);
    }
    add_keys(&stocking);
    if (!story->home)
        trap_corridors(&stocking);
}
