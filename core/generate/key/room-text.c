#include "room-text.h"

#include "core/generate/words/english.h"

#include <string.h>

#define FEET_TO_A_CELL 5
#define MOST_LISTED 3
#define NUMEROUS 6
#define TRIES 8
/* Past this many sentences some must come twice, and trying again only costs time. */
#define MOST_SENTENCES 3000

typedef enum {
    /* Doors and openings, told of together. */
    WAY_MIXED,
    WAY_DOUBLE_DOOR,
    WAY_DOOR,
    WAY_PORTCULLIS,
    WAY_ARCH,
    WAY_OPENING,
    WAY_WINDOW,
    WAY_KINDS,
} WayKind;

typedef struct {
    int count;
    /* A bit for each MwDirection. */
    guint sides;
} Ways;

/* Where props are: the list that says so, and the walls or the part of the room that it names. */
typedef struct {
    const char *list;
    guint walls;
    const char *part;
} Place;

static int
count_sides(guint sides)
{
    return __builtin_popcount(sides);
}

/* Sets `name` to "north, east and west". */
static void
set_sides(MwStory *story, const char *name, guint sides)
{
    static const MwDirection order[] = {MW_NORTH, MW_SOUTH, MW_EAST, MW_WEST};
    GString *out = g_string_truncate(story->scratch, 0);

    for (guint i = 0, done = 0; i < G_N_ELEMENTS(order); i++) {
        if (sides & 1U << order[i]) {
            mw_append_separator(out, done++, count_sides(sides));
            g_string_append(out, mw_side_names[order[i]]);
        }
    }
    mw_grammar_set(story->grammar, name, mw_grammar_keep(story->grammar, out->str, -1));
}

/* The door in the border may lie some way from its room. */
static gboolean
is_down_a_corridor(const MwFloorPlan *plan, const MwPlanRoom *room, const MwPlanDoor *door)
{
    return mw_plan_room_at(plan, mw_point_step(door->at, mw_door_side(door, room), -1)) != room;
}

static void
count_ways(const MwFloorPlan *plan, const MwPlanRoom *room, Ways *ways)
{
    for (guint i = 0; i < room->doors->len; i++) {
        const MwPlanDoor *door = room->doors->pdata[i];
        WayKind kind = WAY_DOOR;

        if (door->kind == MW_DOOR_SECRET || mw_door_has_leaf(plan, room, door, -1))
            continue;
        if (door->kind == MW_DOOR_WINDOW)
            kind = WAY_WINDOW;
        else if (door->kind == MW_DOOR_PORTCULLIS)
            kind = WAY_PORTCULLIS;
        else if (door->kind == MW_DOOR_ARCH || is_down_a_corridor(plan, room, door))
            kind = room->shape == MW_SHAPE_CAVERN ? WAY_OPENING : WAY_ARCH;
        else if (mw_plan_cell(plan, door->at)->marks & MW_MARK_NATURAL && !door->locked)
            kind = WAY_OPENING;
        else if (mw_door_has_leaf(plan, room, door, 1))
            kind = WAY_DOUBLE_DOOR;
        ways[kind].count++;
        ways[kind].sides |= 1U << mw_door_side(door, room);
    }
}

static void
mix_ways(Ways *ways)
{
    static const WayKind plain[] = {WAY_DOOR, WAY_ARCH, WAY_OPENING};

    if (!ways[WAY_DOOR].count || !(ways[WAY_ARCH].count + ways[WAY_OPENING].count))
        return;
    for (guint i = 0; i < G_N_ELEMENTS(plain); i++) {
        ways[WAY_MIXED].count += ways[plain[i]].count;
        ways[WAY_MIXED].sides |= ways[plain[i]].sides;
        ways[plain[i]] = (Ways){0};
    }
}

static const char *
way_phrase(MwStory *story, const Ways *ways, WayKind kind, const char *list)
{
    static const char *const nouns[WAY_KINDS] = {"way.mixed",      "way.double-door", "way.door",
                                                 "way.portcullis", "way.arch",        "way.opening",
                                                 "way.window"};
    MwGrammar *grammar = story->grammar;
    guint mark = mw_grammar_mark(grammar);

    mw_story_set_count(story, ways[kind].count);
    /* "Doors to the north and east" are two. */
    if (ways[kind].count == count_sides(ways[kind].sides))
        mw_grammar_set(grammar, "count", "");
    set_sides(story, "sides", ways[kind].sides);
    mw_grammar_flag(grammar, "mixed", kind == WAY_MIXED);
    mw_grammar_flag(grammar, "window", kind == WAY_WINDOW);
    mw_grammar_flag(grammar, "one-side", count_sides(ways[kind].sides) == 1);
    mw_grammar_flag(grammar, "all-sides", count_sides(ways[kind].sides) == 4);
    mw_grammar_set(grammar, "it", mw_grammar_phrase(grammar, nouns[kind]));

    const char *phrase = mw_grammar_phrase(grammar, list);

    mw_grammar_forget(grammar, mark);
    return phrase;
}

/* Sets `name` to a phrase for each kind of way out, from `first` and then from `others`. */
static void
set_ways(MwStory *story, const Ways *ways, const char *name, const char *first, const char *others)
{
    g_autoptr(GString) out = g_string_new(NULL);
    guint kinds = 0;

    for (WayKind kind = 0; kind < WAY_KINDS; kind++)
        kinds += ways[kind].count > 0;
    for (guint kind = 0, done = 0; kind < WAY_KINDS; kind++) {
        if (!ways[kind].count)
            continue;
        if (done + 1 == kinds && strstr(out->str, " and "))
            g_string_append_c(out, ',');
        mw_append_separator(out, done, kinds);
        g_string_append(out, way_phrase(story, ways, kind, done++ ? others : first));
    }
    if (kinds)
        mw_grammar_set(story->grammar, name, mw_grammar_keep(story->grammar, out->str, -1));
}

/* Returns whether a group stands in just two lines of three or more. */
static gboolean
is_in_two_rows(const MwPlanRoom *room, const MwPropGroup *group)
{
    /* On the north, east, south and west edges of its bounds. */
    int on_edge[4] = {0};

    for (guint i = 0; i < room->props->len && group->count >= 6; i++) {
        const MwPlanProp *placed = &g_array_index(room->props, MwPlanProp, i);
        MwRect cells = placed->cells;

        if (strcmp(placed->prop->noun, group->noun) != 0)
            continue;
        on_edge[MW_NORTH] += cells.y == group->bounds.y;
        on_edge[MW_WEST] += cells.x == group->bounds.x;
        on_edge[MW_SOUTH] += cells.y + cells.height == group->bounds.y + group->bounds.height;
        on_edge[MW_EAST] += cells.x + cells.width == group->bounds.x + group->bounds.width;
    }
    return (2 * on_edge[MW_NORTH] == group->count && 2 * on_edge[MW_SOUTH] == group->count) ||
           (2 * on_edge[MW_WEST] == group->count && 2 * on_edge[MW_EAST] == group->count);
}

static Place
locate(const MwPlanRoom *room, const MwPropGroup *group)
{
    MwRect box = room->box;
    MwRect bounds = group->bounds;
    /* Twice the way from the middle of the room to that of the group. */
    int east = 2 * (bounds.x - box.x) + bounds.width - box.width;
    int south = 2 * (bounds.y - box.y) + bounds.height - box.height;
    gboolean built = room->shape != MW_SHAPE_CAVERN;
    guint touched = group->all_touch;

    if (group->some_stand_free && is_in_two_rows(room, group))
        return (Place){"where.rows"};
    if (room->shape == MW_SHAPE_RECTANGLE && count_sides(touched) == 2 && east && south)
        return (Place){"where.corner",
                       .part = mw_bearing_name(CLAMP(east, -1, 1), CLAMP(south, -1, 1))};
    /* A carpet that runs from wall to wall lies along neither. */
    if (built && touched && (!group->joined || count_sides(touched) % 2)) {
        guint walls =
            group->joined ? touched & ~(touched << 2 | touched >> 2) : touched & group->backs;

        walls = walls ? walls : touched;
        return (Place){group->count > 2 ? "where.along" : "where.wall", walls & -walls};
    }
    if (built && !group->some_stand_free && !group->joined)
        return (Place){count_sides(group->backs) == 2 ? "where.two-walls" : "where.walls",
                       group->backs};
    /* A group lies to one side only if all of it is in that half. */
    east = ABS(east) >= MAX(bounds.width, 2) ? east : 0;
    south = ABS(south) >= MAX(bounds.height, 2) ? south : 0;
    if (east || south)
        return (Place){"where.part", .part = mw_bearing_name(east, south)};
    if (group->count == 1
            ? bounds.width < box.width && bounds.height < box.height
            : 2 * bounds.width <= box.width + 1 && 2 * bounds.height <= box.height + 1)
        return (Place){"where.middle"};
    return (Place){group->count == 1 ? "where.across" : "where.spread"};
}

/* Returns a place as it is told after `before`, which it may not repeat. */
static Place
following(Place place, Place before)
{
    if (place.walls && place.walls == before.walls)
        return (Place){count_sides(place.walls) == 1 ? "where.same-wall" : "where.same-walls"};
    if (strcmp(place.list, before.list) == 0 && place.part == before.part &&
        (place.part || strcmp(place.list, "where.middle") == 0))
        return (Place){"where.near"};
    return place;
}

/* Returns a clause that puts a group in its `place`, or with NULL just its name and number. */
static const char *
group_phrase(MwStory *story, const MwPropGroup *group, const Place *place)
{
    MwGrammar *grammar = story->grammar;
    guint mark = mw_grammar_mark(grammar);

    mw_story_set_count(story, group->count);
    mw_grammar_flag(grammar, "numerous", group->count >= NUMEROUS);
    mw_grammar_flag(grammar, "joined", group->joined);
    if (group->joined)
        mw_grammar_set(grammar, "count", "");
    mw_append_plural(g_string_truncate(story->scratch, 0), group->noun);
    mw_grammar_set(grammar, "it",
                   grammar->many ? mw_grammar_keep(grammar, story->scratch->str, -1) : group->noun);
    mw_grammar_adopt(grammar, group->words);
    if (place) {
        set_sides(story, "wall", place->walls);
        mw_grammar_set(grammar, "part", place->part);
        mw_grammar_set(grammar, "where", mw_grammar_phrase(grammar, place->list));
    }

    const char *phrase = mw_grammar_phrase(grammar, place ? "clause" : "listed");

    mw_grammar_forget(grammar, mark);
    return phrase;
}

/* Returns whether each of `seats` is beside one of `tables`. */
static gboolean
is_seating(const MwFloorPlan *plan, const MwPlanRoom *room, const MwPropGroup *seats,
           const MwPropGroup *tables)
{
    static const char *const nouns[] = {"chair", "stool", "bench", "armchair", NULL};
    gboolean beside = g_strv_contains(nouns, seats->noun) &&
                      (g_str_has_suffix(tables->noun, "table") ||
                       strcmp(tables->noun, "desk") == 0 || strcmp(tables->noun, "counter") == 0);

    for (guint i = 0; i < room->props->len && beside; i++) {
        const MwPlanProp *placed = &g_array_index(room->props, MwPlanProp, i);

        beside = strcmp(placed->prop->noun, seats->noun) != 0;
        for (MwDirection side = MW_NORTH; side <= MW_WEST && !beside; side++) {
            MwPoint at = mw_point_step((MwPoint){placed->cells.x, placed->cells.y}, side, 1);

            beside = mw_plan_room_at(plan, at) &&
                     !g_strcmp0(mw_plan_tile_noun(mw_plan_cell(plan, at)->prop), tables->noun);
        }
    }
    return beside;
}

/* Lists a few of `groups`, and all that are needed. Litter is left out but for the
 * odd piece. */
static void
set_rest(MwStory *story, const MwPropGroup **groups, guint count)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    guint most = mw_rng_range(&story->rng, 1, MOST_LISTED);
    guint listed = 0;

    for (guint i = 0; i < count; i++) {
        gboolean minor = mw_words_has_member(groups[i]->words, "minor");

        if (groups[i]->needed || (minor ? !i && most == 1 : listed < MAX(most, 2)))
            groups[listed++] = groups[i];
    }
    for (guint i = 0; i < listed; i++) {
        mw_append_separator(rest, i, listed);
        g_string_append(rest, group_phrase(story, groups[i], NULL));
    }
    if (listed)
        mw_grammar_set(story->grammar, "rest", mw_grammar_keep(story->grammar, rest->str, -1));
}

/* The two most striking groups get a clause each, with their seats, and the next are listed. The
 * first may `lead`, and then tells of the room too. */
static void
set_props(MwStory *story, const MwPlanRoom *room, const MwRoomSurvey *survey)
{
    MwGrammar *grammar = story->grammar;
    const MwPropGroup *groups[MW_MOST_PROP_GROUPS];
    guint count = survey->group_count;
    gboolean lead = count && mw_rng_chance(&story->rng, 2, 5);

    mw_grammar_flag(grammar, "lead", lead);
    for (guint i = 0; i < count; i++)
        groups[i] = &survey->groups[i];
    for (guint i = 0; i < MIN(count, 2); i++) {
        guint mark = mw_grammar_mark(grammar);
        guint seats = i + 1;

        while (seats < count && !is_seating(story->plan, room, groups[seats], groups[i]))
            seats++;
        if (seats < count) {
            mw_grammar_set(grammar, "seating", group_phrase(story, groups[seats], NULL));
            for (count--; seats < count; seats++)
                groups[seats] = groups[seats + 1];
        }
        mw_grammar_flag(grammar, "foremost", i == 0);
        mw_grammar_flag(grammar, "leading", i == 0 && lead);

        Place place = locate(room, groups[i]);

        if (i)
            place = following(place, locate(room, groups[0]));

        const char *clause = group_phrase(story, groups[i], &place);

        mw_grammar_forget(grammar, mark);
        mw_grammar_set(grammar, i ? "second" : "first", clause);
    }
    if (count > 2)
        set_rest(story, groups + 2, count - 2);
}

static void
set_floor(MwStory *story, const MwPlanRoom *room, const MwRoomSurvey *survey)
{
    const char *family = room->floor       ? room->floor
                         : survey->natural ? "interior-cave-floor"
                                           : story->plan->floor;
    const MwWordList *list = mw_grammar_list_for(story->grammar, "floor", family);

    mw_grammar_set(story->grammar, "floor",
                   mw_grammar_phrase(story->grammar, list ? list->name : "floor.any"));
}

/* What belongs to the kind of room goes before what belongs to the setting, and that before what
 * could be anywhere. */
static void
set_mood(MwStory *story)
{
    MwGrammar *grammar = story->grammar;
    const char *list = "ambience";

    if (mw_rng_chance(&story->rng, 3, 5) && mw_grammar_has_unused(grammar, "sense"))
        list = "sense";
    else if (mw_rng_chance(&story->rng, 3, 4) && mw_grammar_has_unused(grammar, "detail"))
        list = "detail";
    grammar->many = FALSE;
    mw_grammar_set(grammar, "mood", mw_grammar_phrase(grammar, list));
}

/* Returns whether all the sentences are new; and adds them to `said` if `add`. */
static gboolean
check_sentences(const char *text, GHashTable *said, gboolean add)
{
    guint hash = 0;

    for (; *text; text++) {
        hash = *text == ' ' ? hash : hash * 33 + (guchar)*text;
        if (*text != '.')
            continue;
        if (add)
            g_hash_table_add(said, GUINT_TO_POINTER(hash));
        else if (g_hash_table_contains(said, GUINT_TO_POINTER(hash)))
            return FALSE;
        hash = 0;
    }
    return TRUE;
}

const char *
mw_room_text(MwStory *story, const MwPlanRoom *room, const MwRoomSurvey *survey, GHashTable *said)
{
    MwGrammar *grammar = story->grammar;
    guint start = mw_grammar_mark(grammar);
    Ways ways[WAY_KINDS] = {0};
    const char *text = NULL;

    count_ways(story->plan, room, ways);
    if (mw_rng_chance(&story->rng, 1, 2))
        mix_ways(ways);
    mw_story_set_number(story, "length", FEET_TO_A_CELL * MAX(room->box.width, room->box.height));
    mw_story_set_number(story, "width", FEET_TO_A_CELL * MIN(room->box.width, room->box.height));
    set_floor(story, room, survey);
    mw_grammar_fix(grammar, "room");
    mw_grammar_flag(grammar, "windows", ways[WAY_WINDOW].count);
    set_mood(story);

    guint mark = mw_grammar_mark(grammar);

    for (int tries = g_hash_table_size(said) < MOST_SENTENCES ? TRIES : 1; tries > 0; tries--) {
        mw_grammar_forget(grammar, mark);
        if (text)
            set_mood(story);
        mw_grammar_flag(grammar, "measured", mw_rng_chance(&story->rng, 1, 3));
        if (mw_rng_chance(&story->rng, 1, 2))
            set_ways(story, ways, "exits", "exit", "exit");
        else
            set_ways(story, ways, "ways", "first-way", "next-way");
        set_props(story, room, survey);
        text = mw_grammar_sentence(grammar, "text");
        if (check_sentences(text, said, FALSE))
            break;
    }
    check_sentences(text, said, TRUE);
    mw_grammar_forget(grammar, start);
    return text;
}
