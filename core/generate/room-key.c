/* Writes the key of a floor plan that has been recorded: each room's text, and the GM's notes. */
#include "english.h"
#include "room-text.h"

#include <mapwright/json.h>

#include <string.h>

/* A feature may not pass 64 KiB. */
#define LONGEST_NOTE 12000
#define LONGEST_PASSAGE 8
#define WALKS_FOR_A_CLUE 6

/* The parts of a room's note, in their order. */
typedef enum {
    PART_CREATURES,
    PART_TRAPS,
    PART_THINGS,
    PART_DOORS,
    PART_CLUES,
    PARTS,
} NotePart;

typedef struct {
    MwStory *story;
    MwFloorPlan *plan;
    MwGrammar *grammar;
    /* By room; NULL for a part that is empty. */
    GString *(*notes)[PARTS];
} Key;

/* What is said of a door: on its feature, in its room, and at the far end of its corridor. */
typedef struct {
    const char *note, *line, *far_line;
} DoorLists;

static const DoorLists lock_lists = {"lock-note", "lock-line", "far-lock-line"};
static const DoorLists secret_lists = {"secret-note", "secret-line", "far-secret-line"};
static const DoorLists locked_secret_lists = {"locked-secret-note", "secret-line",
                                              "far-secret-line"};

static void
add_line(const Key *key, const MwPlanRoom *room, NotePart part, const char *line)
{
    GString **note = &key->notes[room->index][part];

    if (!*line)
        return;
    if (!*note)
        *note = g_string_new(line);
    else if ((*note)->len < LONGEST_NOTE / PARTS)
        g_string_append(g_string_append_c(*note, '\n'), line);
}

static void
say(const Key *key, const MwPlanRoom *room, NotePart part, const char *list)
{
    if (room && room->feature)
        add_line(key, room, part, mw_grammar_sentence(key->grammar, list));
}

static void
set_if_absent(JsonObject *feature, const char *name, const char *text)
{
    if (feature && *text && !json_object_has_member(feature, name))
        json_object_set_string_member(feature, name, text);
}

/* Sets `name` to "room 7", or "a passage". */
static void
set_room(const Key *key, const char *name, const MwPlanRoom *room)
{
    g_string_printf(key->story->scratch, "room %d", room ? room->number : 0);
    mw_grammar_set(key->grammar, name,
                   room && room->number
                       ? mw_grammar_keep(key->grammar, key->story->scratch->str, -1)
                       : "a passage");
}

/* Returns the room that a link leads to, through passages that do not branch. */
static const MwPlanRoom *
room_beyond(const MwPlanLink *link, const MwPlanRoom *room)
{
    room = mw_link_beyond(link, room);
    for (int i = 0; i < LONGEST_PASSAGE && !room->feature && room->links->len == 2; i++) {
        link = room->links->pdata[room->links->pdata[0] == link];
        room = mw_link_beyond(link, room);
    }
    return room;
}

/* Returns the room on the far side of a door's cell, if the wall is shared; or NULL. */
static const MwPlanRoom *
sharing_room(const MwFloorPlan *plan, const MwPlanDoor *door)
{
    const MwPlanRoom *room = mw_plan_room_at(plan, mw_point_step(door->at, door->side, 1));

    return room == door->room ? NULL : room;
}

static void
set_door(const Key *key, const MwPlanDoor *door, const MwPlanRoom *room)
{
    const MwPlanRoom *beyond = room == door->room ? sharing_room(key->plan, door) : door->room;

    mw_grammar_set(key->grammar, "door", door->kind == MW_DOOR_PORTCULLIS ? "portcullis" : "door");
    mw_grammar_set(key->grammar, "side", mw_side_names[mw_door_side(door, room)]);
    set_room(key, "beyond", door->link ? room_beyond(door->link, room) : beyond);
    set_room(key, "place", room);
}

/* Returns a room near `subject` that needs no key or secret door to reach from it, by choice an
 * earlier one that has no clue yet; or else any other; or NULL. */
static const MwPlanRoom *
clue_room(const Key *key, const MwPlanRoom *subject)
{
    const MwPlanRoom *best = NULL;
    int least = G_MAXINT;

    for (int walk = 0; walk < WALKS_FOR_A_CLUE; walk++) {
        const MwPlanRoom *room = subject;

        for (int step = 0; step < 3 && room->links->len; step++) {
            const MwPlanLink *link =
                room->links->pdata[mw_rng_range(&key->story->rng, 0, (int)room->links->len - 1)];

            if (link->key_room || link->key || mw_link_is_secret(link))
                continue;
            room = mw_link_beyond(link, room);

            int cost = room->number +
                       (key->notes[room->index][PART_CLUES] || room->note || room == key->plan->goal
                            ? G_MAXINT / 2
                            : 0);

            if (room != subject && room->feature && cost < least) {
                best = room;
                least = cost;
            }
        }
    }
    if (!best && key->plan->entrance != subject)
        return key->plan->entrance;
    for (guint i = 0; !best && i < subject->links->len; i++) {
        const MwPlanRoom *beyond = room_beyond(subject->links->pdata[i], subject);

        if (beyond->feature && beyond->role != MW_ROLE_SECRET)
            best = beyond;
    }
    return best;
}

static void
add_clue(const Key *key, const MwPlanRoom *subject, const char *list)
{
    const MwPlanRoom *room = subject && subject->feature ? clue_room(key, subject) : NULL;

    if (!room)
        return;

    MwPoint from = mw_rect_middle(room->box);
    MwPoint to = mw_rect_middle(subject->box);
    g_autofree char *name = g_utf8_strdown(subject->name ? subject->name : "room", -1);

    set_room(key, "target", subject);
    mw_grammar_set(
        key->grammar, "target-name",
        mw_grammar_keep(key->grammar, g_str_has_prefix(name, "the ") ? name + 4 : name, -1));
    mw_grammar_set(key->grammar, "bearing", mw_bearing_name(to.x - from.x, to.y - from.y));
    say(key, room, PART_CLUES, list);
}

/* Notes a door on its feature, and in the rooms on both its sides. If it is `alone` on its link,
 * the room at the far end is told of it too. */
static void
note_door(const Key *key, const MwPlanDoor *door, gboolean alone, const DoorLists *lists)
{
    const MwPlanRoom *other = sharing_room(key->plan, door);
    guint mark = mw_grammar_mark(key->grammar);

    set_door(key, door, door->room);
    set_if_absent(door->feature, "note", mw_grammar_sentence(key->grammar, lists->note));
    if (!mw_door_has_leaf(key->plan, door->room, door, -1)) {
        say(key, door->room, PART_DOORS, lists->line);
        if (other) {
            set_door(key, door, other);
            say(key, other, PART_DOORS, lists->line);
        } else if (door->link && (alone || !door->room->feature)) {
            mw_grammar_flag(key->grammar, "in-passage", !door->room->feature);
            say(key, room_beyond(door->link, door->room), PART_DOORS, lists->far_line);
        }
    }
    mw_grammar_forget(key->grammar, mark);
}

static gboolean
is_on_floor(const Key *key, const MwPlanFind *find)
{
    return mw_plan_room_at(key->plan, find->at) == find->room;
}

/* Sets what is said of a link's key. One that the front end named has no `metal` or `emblem`. */
static void
set_key(const Key *key, const MwPlanLink *link, guint index)
{
    guint mark = mw_grammar_mark(key->grammar);
    const char *name = link->key->name ? link->key->name : "key";

    mw_story_set_key(key->story, index);

    const char *made = mw_grammar_phrase(key->grammar, "key-name");

    if (g_ascii_strcasecmp(made, name) == 0)
        name = made;
    else
        mw_grammar_forget(key->grammar, mark);
    mw_grammar_set(key->grammar, "key",
                   g_ascii_strncasecmp(name, "the ", 4) == 0 ? name + 4 : name);
    mw_grammar_set(key->grammar, "note", link->key->note ? link->key->note : "");
    if (is_on_floor(key, link->key))
        set_room(key, "key-room", link->key->room);
    else
        mw_grammar_set(key->grammar, "key-room", "another level");
    mw_grammar_fix(key->grammar, "lock");
}

static void
note_key(const Key *key, const MwPlanLink *link, const MwPlanDoor *door)
{
    const MwPlanRoom *near = door->room;
    const MwPlanRoom *other = sharing_room(key->plan, door);

    if (other && other->number && (other->number < near->number || !near->number))
        near = other;
    set_door(key, door, near);
    mw_grammar_flag(key->grammar, "in-passage", !near->number);
    if (link->key->feature && link->key_room)
        json_object_set_string_member(link->key->feature, "note",
                                      mw_grammar_sentence(key->grammar, "key-note"));
    say(key, link->key->room, PART_THINGS, "key-line");
    add_clue(key, link->key->room, "key-clue-line");
}

/* The clue is to the side that a party comes to first. */
static void
hint_at_secret(const Key *key, const MwPlanDoor *door)
{
    const MwPlanRoom *room = door->room;
    const MwPlanRoom *other = sharing_room(key->plan, door);

    if (other && other->feature && (!room->feature || other->number < room->number))
        room = other;
    if (room->feature && room->role != MW_ROLE_SECRET) {
        set_door(key, door, room);
        add_clue(key, room, "secret-clue-line");
    } else if (door->link) {
        add_clue(key, room_beyond(door->link, room), "far-secret-clue-line");
    }
}

static int
first_number(const MwPlanDoor *door)
{
    return door->room->number && door->room->role != MW_ROLE_SECRET ? door->room->number : G_MAXINT;
}

/* `doors` are the locked and secret ones of a link, or one that has no link. */
static void
note_doors(const Key *key, const MwPlanLink *link, const GSList *doors, guint index)
{
    guint mark = mw_grammar_mark(key->grammar);
    const MwPlanDoor *lock = NULL;
    const MwPlanDoor *secret = NULL;
    gboolean alone = TRUE;

    for (const GSList *each = doors; each; each = each->next)
        alone &= ((const MwPlanDoor *)each->data)->room == ((const MwPlanDoor *)doors->data)->room;
    key->grammar->many = FALSE;
    if (link && link->key)
        set_key(key, link, index);
    for (; doors; doors = doors->next) {
        const MwPlanDoor *door = doors->data;

        if (door->kind == MW_DOOR_SECRET) {
            mw_grammar_flag(key->grammar, "natural", door->room->shape == MW_SHAPE_CAVERN);
            if (!secret)
                mw_grammar_adopt(key->grammar, mw_grammar_list(key->grammar, "secret"));
            if (!secret || first_number(door) < first_number(secret))
                secret = door;
            note_door(key, door, alone, door->locked ? &locked_secret_lists : &secret_lists);
        }
        if (door->locked) {
            lock = !lock || first_number(door) < first_number(lock) ? door : lock;
            note_door(key, door, alone, &lock_lists);
        }
    }
    if (lock && link && link->key && is_on_floor(key, link->key))
        note_key(key, link, lock);
    if (secret)
        hint_at_secret(key, secret);
    mw_grammar_forget(key->grammar, mark);
}

static void
note_links(const Key *key)
{
    g_autoptr(GHashTable) by_link = g_hash_table_new(NULL, NULL);

    for (guint i = key->plan->doors->len; i-- > 0;) {
        MwPlanDoor *door = key->plan->doors->pdata[i];

        if (!door->feature || !(door->locked || door->kind == MW_DOOR_SECRET))
            continue;
        if (door->link)
            g_hash_table_insert(by_link, door->link,
                                g_slist_prepend(g_hash_table_lookup(by_link, door->link), door));
        else
            note_doors(key, NULL, &(GSList){door}, 0);
    }
    for (guint i = 0, locked = 0; i < key->plan->links->len; i++) {
        const MwPlanLink *link = key->plan->links->pdata[i];
        g_autoptr(GSList) doors = g_hash_table_lookup(by_link, link);

        if (doors)
            note_doors(key, link, doors, locked);
        locked += link->key_room != NULL;
    }
}

static void
note_find(const Key *key, const MwPlanRoom *room, const MwPlanFind *find, NotePart part,
          const char *list)
{
    mw_grammar_set(key->grammar, "name",
                   find->name ? find->name : mw_feature_kind_name(find->kind));
    if (find->note)
        mw_grammar_set(key->grammar, "note", find->note);
    mw_story_set_count(key->story, find->count);
    say(key, room, part, list);
}

/* Says which door or treasure a trap lies before, or else in which part of its room. */
static const char *
locate_trap(const Key *key, const MwPlanFind *trap, const MwPlanFind *before)
{
    const MwPlanRoom *room = trap->room;
    MwPoint middle = mw_rect_middle(room->box);

    if (before && before->kind == MW_FEATURE_TREASURE &&
        mw_steps_between(before->at, trap->at) == 1)
        return "trap-line.treasure";
    for (guint i = 0; i < room->doors->len; i++) {
        const MwPlanDoor *door = room->doors->pdata[i];

        if (door->kind != MW_DOOR_WINDOW && mw_steps_between(door->at, trap->at) == 1) {
            set_door(key, door, room);
            return "trap-line.door";
        }
    }
    mw_grammar_set(key->grammar, "part",
                   mw_bearing_name(trap->at.x - middle.x, trap->at.y - middle.y));
    return "trap-line.room";
}

static MwDirection
side_of_link(const MwPlanLink *link, const MwPlanRoom *room)
{
    for (guint i = 0; i < room->doors->len; i++)
        if (((const MwPlanDoor *)room->doors->pdata[i])->link == link)
            return mw_door_side(room->doors->pdata[i], room);
    return room->heading;
}

/* A trap in a corridor is noted in the earlier of the rooms at its ends. */
static void
note_corridor_traps(const Key *key, GHashTable *by_cell)
{
    for (guint i = 0; i < key->plan->links->len && g_hash_table_size(by_cell); i++) {
        const MwPlanLink *link = key->plan->links->pdata[i];
        const MwPlanRoom *room =
            link->ends[!link->ends[0]->number ||
                       (link->ends[1]->number && link->ends[1]->number < link->ends[0]->number)];

        for (guint j = 0; link->path && j < link->path->len; j++) {
            const MwPlanCell *cell = mw_plan_cell(key->plan, g_array_index(link->path, MwPoint, j));
            const MwPlanFind *trap = g_hash_table_lookup(by_cell, cell);
            guint mark = mw_grammar_mark(key->grammar);

            if (!trap)
                continue;
            mw_grammar_set(key->grammar, "side", mw_side_names[side_of_link(link, room)]);
            note_find(key, room, trap, PART_TRAPS, "trap-line.corridor");
            g_hash_table_remove(by_cell, cell);
            mw_grammar_forget(key->grammar, mark);
        }
    }
}

static void
note_finds(const Key *key)
{
    g_autoptr(GHashTable) corridor_traps = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < key->plan->finds->len; i++) {
        MwPlanFind *find = key->plan->finds->pdata[i];
        guint mark = mw_grammar_mark(key->grammar);

        if (!find->feature)
            continue;
        if (find->kind == MW_FEATURE_TRAP && !find->room)
            g_hash_table_insert(corridor_traps, mw_plan_cell(key->plan, find->at), find);
        else if (find->kind == MW_FEATURE_TRAP)
            note_find(key, find->room, find, PART_TRAPS,
                      locate_trap(key, find, i ? key->plan->finds->pdata[i - 1] : NULL));
        else if (find->kind == MW_FEATURE_TREASURE)
            note_find(key, find->room, find, PART_THINGS, "treasure-line");
        else if (find->kind == MW_FEATURE_CREATURE)
            note_find(key, find->room, find, PART_CREATURES, "creature-line");
        mw_grammar_forget(key->grammar, mark);
    }
    note_corridor_traps(key, corridor_traps);
}

/* Some of the rooms where nothing waits have an oddity, or a piece of the story. */
static void
add_colour(const Key *key, const MwPlanRoom *room)
{
    GString *const *parts = key->notes[room->index];
    int roll = mw_rng_range(&key->story->rng, 0, 99);

    key->grammar->many = FALSE;
    if (!key->plan->goal && !key->story->home)
        return;
    if (room == key->plan->entrance && !key->story->annex)
        say(key, room, PART_CLUES, "arrival");
    else if (room == key->plan->goal && !key->plan->levels_beyond && !parts[PART_CREATURES])
        say(key, room, PART_CREATURES, "unguarded");
    else if (parts[PART_CREATURES] || parts[PART_TRAPS] || parts[PART_CLUES])
        return;
    else if (roll < 25 && mw_grammar_has_unused(key->grammar, "oddity"))
        say(key, room, PART_CLUES, "oddity");
    else if (roll < 45 && mw_grammar_has_unused(key->grammar, "lore"))
        say(key, room, PART_CLUES, "lore-line");
}

static void
write_room(const Key *key, const MwPlanRoom *room, GHashTable *said)
{
    guint mark = mw_grammar_mark(key->grammar);
    MwRoomSurvey survey;

    mw_room_survey(key->story, room, &survey);
    if (!room->text)
        set_if_absent(room->feature, "text", mw_room_text(key->story, room, &survey, said));
    add_colour(key, room);
    mw_grammar_forget(key->grammar, mark);

    GString *note = g_string_truncate(key->story->scratch, 0);

    for (NotePart part = 0; part < PARTS; part++) {
        const GString *lines = key->notes[room->index][part];

        if (lines)
            g_string_append(g_string_append(note, note->len ? "\n" : ""), lines->str);
    }
    set_if_absent(room->feature, "note", note->str);
}

void
mw_plan_write_key(MwFloorPlan *plan, MwMap *map)
{
    g_autoptr(MwStory) story = mw_story_new(plan, "key");
    g_autoptr(GHashTable) said = g_hash_table_new(NULL, NULL);
    Key key = {story, plan, story->grammar, g_malloc0_n(plan->rooms->len, sizeof *key.notes)};

    if (!map->title && *story->title)
        map->title = g_strdup(story->title);
    if (!map->story && *story->text)
        map->story = g_strdup(story->text);
    note_finds(&key);
    note_links(&key);
    for (guint i = 0; i < plan->rooms->len; i++) {
        if (mw_plan_room(plan, i)->feature)
            write_room(&key, mw_plan_room(plan, i), said);
        for (NotePart part = 0; part < PARTS; part++)
            if (key.notes[i][part])
                g_string_free(key.notes[i][part], TRUE);
    }
    g_free(key.notes);
}
