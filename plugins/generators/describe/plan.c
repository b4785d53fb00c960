/* Writes a reading's rooms and links as a plan. */
#include "reading.h"

#include <string.h>

#define LONGEST_ROOM_SIDE 200
#define PLAN_VERSION 1
#define USUAL_LOOPS 3
#define MOST_LOOPS 20

static gboolean
is_taken(const Reading *reading, const char *id)
{
    for (guint i = 0; i < reading->every->rooms->len; i++)
        if (g_str_equal(mw_json_peek_string(reading->every->rooms->pdata[i], "id"), id))
            return TRUE;
    return FALSE;
}

static void
write_id(const Reading *reading, JsonObject *room, const char *kind)
{
    g_autofree char *id = g_strdup(kind);

    for (int number = 2; is_taken(reading, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s-%d", kind, number);
    }
    json_object_set_string_member(room, "id", id);
}

/* A room is called what the user called it: "Flooded shrine". */
static void
write_name(const Reading *reading, const Group *group, JsonObject *room)
{
    const Token *noun = group->phrase && group->kind ? group->phrase->head : NULL;

    if (group->title) {
        json_object_set_string_member(room, "name", token_words(reading, group->title));
    } else if (noun) {
        Token span = *noun;

        for (const Token *token = noun - 1;
             token >= group->phrase->first && !noun->plural &&
             (ONE(token->class) & (ONE(W_TRAIT) | ONE(W_MOOD) | STRANGE));
             token--)
            span.start = MIN(span.start, token->start);

        g_autofree char *name = g_strdup(noun->plural ? noun->lemma : token_words(reading, &span));

        *name = g_ascii_toupper(*name);
        json_object_set_string_member(room, "name", name);
    }
}

static gboolean
write_size(const Reading *reading, const Token *size, JsonObject *room, GError **error)
{
    if (size->class == W_SIZE) {
        json_object_set_string_member(room, "size", size->value);
        return TRUE;
    }
    if (MAX(size->low, size->high) > LONGEST_ROOM_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT, "\"%s\" is too large for a room",
                       token_words(reading, size));

    g_autofree char *sides = g_strdup_printf("%dx%d", (int)size->low, (int)size->high);

    json_object_set_string_member(room, "size", sides);
    return TRUE;
}

static gboolean
write_group(Reading *reading, Group *group, JsonArray *rooms, GError **error)
{
    const char *kind = group->kind ? group->kind : rooms_plain(reading);
    const Token *size = group->size ? group->size : reading->every->size;

    if (group->existing)
        return TRUE;
    for (int i = 0; i < group->count; i++) {
        JsonObject *room = mw_json_push_object(rooms);

        write_id(reading, room, kind);
        json_object_set_string_member(room, "kind", kind);
        write_name(reading, group, room);
        if (size && !write_size(reading, size, room, error))
            return FALSE;
        if (group->side && !reading->extending)
            json_object_set_string_member(room, "side", group->side);
        g_ptr_array_add(group->rooms, room);
        g_ptr_array_add(reading->every->rooms, room);
    }
    return TRUE;
}

/* A phrase may have been split, as "three cells" is by "one of them flooded". */
static void
note_group(const Group *group)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();

    if (!group->phrase || group->rooms->len == 0)
        return;
    for (guint i = 0; i < group->rooms->len; i++)
        g_ptr_array_add(ids, (gpointer)mw_json_peek_string(group->rooms->pdata[i], "id"));

    g_autofree char *list = mw_text_join(ids);
    g_autofree char *text = g_strdup_printf("%s %s%s", ids->len > 1 ? "rooms" : "room", list,
                                            group->phrase->meaning->len ? "; " : "");

    g_string_prepend(group->phrase->meaning, text);
    if (group->phrase->head)
        group->phrase->head->used = TRUE;
}

static gboolean
is_led_to(const Reading *reading, const Group *group)
{
    for (guint i = 0; i < reading->links->len; i++) {
        const Link *link = reading->links->pdata[i];

        if (g_str_equal(link->kind, "behind")
                ? link->from == group
                : link->to == group &&
                      (g_str_equal(link->kind, "leads") || g_str_equal(link->kind, "before")))
            return TRUE;
    }
    return FALSE;
}

static int
rate_as_entrance(const Reading *reading, const Group *group)
{
    if (group->entrance)
        return 6;
    if (group->farthest || group->level > 1 || group->level == LAST_LEVEL)
        return 1;
    if (g_strcmp0(group->kind, "entrance-hall") == 0)
        return 5;
    return is_led_to(reading, group) ? 2 : 3 + group_suits_entrance(group);
}

/* Marks the entrance, which it stores, and the farthest room. */
static gboolean
write_ends(Reading *reading, Group **entrance, GError **error)
{
    const Group *farthest = NULL;

    for (guint i = 0; i < reading->groups->len; i++) {
        Group *group = reading->groups->pdata[i];

        if (group->rooms->len == 0)
            continue;
        if (!*entrance || rate_as_entrance(reading, group) > rate_as_entrance(reading, *entrance))
            *entrance = group;
        if (group->farthest && farthest && farthest->phrase != group->phrase)
            note(reading->unmet, "\"%s\": only one room can be the farthest",
                 phrase_words(reading, farthest->phrase));
        if (group->farthest)
            farthest = group;
    }
    if (!*entrance)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "the text names no room to add. Try \"add a vault to the east\"");
    if (farthest && farthest->entrance)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "\"%s\" cannot be both the entrance and farthest from it",
                       phrase_words(reading, farthest->phrase));
    if (!reading->extending)
        json_object_set_boolean_member((*entrance)->rooms->pdata[0], "entrance", TRUE);
    if (farthest && (reading->every->rooms->len > 1 || reading->extending))
        json_object_set_boolean_member(farthest->rooms->pdata[farthest->rooms->len - 1], "farthest",
                                       TRUE);
    return TRUE;
}

static void
join(Reading *reading, const char *from, const char *to)
{
    JsonArray *connections = mw_json_peek_array(reading->plan, "connections");

    for (guint i = 0; i < mw_json_length(connections); i++) {
        JsonObject *earlier = json_array_get_object_element(connections, i);
        const char *one = mw_json_peek_string(earlier, "from");
        const char *other = mw_json_peek_string(earlier, "to");

        if ((g_str_equal(one, from) && g_str_equal(other, to)) ||
            (g_str_equal(one, to) && g_str_equal(other, from)))
            return;
    }

    JsonObject *connection = mw_json_push_object(
        connections ? connections : mw_json_add_array(reading->plan, "connections"));

    json_object_set_string_member(connection, "from", from);
    json_object_set_string_member(connection, "to", to);
    json_object_set_string_member(reading->plan, "connect", "auto");
}

static gboolean
is_hint(const char *kind)
{
    return !g_str_equal(kind, "leads") && !g_str_equal(kind, "joins") &&
           !g_str_equal(kind, "behind") && !g_str_equal(kind, "before");
}

/* Returns FALSE if the room has that hint already. */
static gboolean
relate(Reading *reading, const char *kind, JsonObject *from, JsonObject *to)
{
    g_autofree char *hint = g_strconcat(kind, g_str_equal(kind, "near") ? "" : "Of", NULL);

    if (!is_hint(kind)) {
        join(reading, mw_json_peek_string(from, "id"), mw_json_peek_string(to, "id"));
        return TRUE;
    }
    /* North-east is north and east. */
    if (strlen(kind) > strlen("north")) {
        gboolean both = relate(reading, *kind == 'n' ? "north" : "south", from, to);

        return relate(reading, kind + strlen("north"), from, to) && both;
    }
    if (mw_json_member(from, hint) ||
        mw_json_peek_int(from, "level", 1) != mw_json_peek_int(to, "level", 1))
        return FALSE;
    json_object_set_string_member(from, hint, mw_json_peek_string(to, "id"));
    return TRUE;
}

static void
write_link(Reading *reading, const Link *link)
{
    const GPtrArray *from = link->from->rooms;
    const GPtrArray *to = link->to->rooms;
    gboolean chain = link->from == link->to;
    gboolean kept = from->len && to->len;

    /* "Two rooms joined" make a chain, and a hint is to the first of several. */
    for (guint i = 0; i < from->len; i++)
        for (guint k = 0; k < (is_hint(link->kind) && !chain ? MIN(to->len, 1) : to->len); k++)
            if (from->pdata[i] != to->pdata[k] &&
                (chain ? k + 1 == i
                       : from->len == 1 || to->len == 1 || k == i % to->len || is_hint(link->kind)))
                kept = relate(reading, link->kind, from->pdata[i], to->pdata[k]) && kept;
    if (kept)
        phrase_means(link->phrase, link->phrase->head, "%s %s%s %s",
                     group_label(reading, link->from), link->kind,
                     g_str_equal(link->kind, "leads")                          ? " to"
                     : is_hint(link->kind) && !g_str_equal(link->kind, "near") ? " of"
                                                                               : "",
                     group_label(reading, link->to));
}

/* Returns whether connections lead from room `id` to `goal` without passing a room in `seen`. */
static gboolean
reaches(JsonArray *connections, const char *id, const char *goal, GHashTable *seen)
{
    if (g_str_equal(id, goal))
        return TRUE;
    if (!g_hash_table_add(seen, (gpointer)id))
        return FALSE;
    for (guint i = 0; i < mw_json_length(connections); i++) {
        JsonObject *connection = json_array_get_object_element(connections, i);
        const char *from = mw_json_peek_string(connection, "from");
        const char *to = mw_json_peek_string(connection, "to");

        if ((g_str_equal(from, id) && reaches(connections, to, goal, seen)) ||
            (g_str_equal(to, id) && reaches(connections, from, goal, seen)))
            return TRUE;
    }
    return FALSE;
}

/* What is behind a room is reached through it, so the room in front gets the way from the entrance.
 */
static void
join_fronts(Reading *reading, const Group *entrance)
{
    for (guint i = 0; i < reading->links->len; i++) {
        const Link *link = reading->links->pdata[i];
        const Group *front = g_str_equal(link->kind, "behind") ? link->to : link->from;
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

        if (is_hint(link->kind) || g_str_equal(link->kind, "joins") || is_led_to(reading, front) ||
            front->rooms->len == 0 || mw_json_peek_int(front->rooms->pdata[0], "level", 1) != 1)
            continue;

        const char *id = mw_json_peek_string(front->rooms->pdata[0], "id");
        const char *way_in = mw_json_peek_string(entrance->rooms->pdata[0], "id");

        if (!reaches(mw_json_peek_array(reading->plan, "connections"), id, way_in, seen))
            join(reading, way_in, id);
    }
}

static int
level_of_id(const Reading *reading, const char *id)
{
    for (guint i = 0; i < reading->every->rooms->len; i++)
        if (g_str_equal(mw_json_peek_string(reading->every->rooms->pdata[i], "id"), id))
            return (int)mw_json_peek_int(reading->every->rooms->pdata[i], "level", 1);
    return 0;
}

/* Takes the last connection that the text lists, or else one from the way in, through traps. */
static void
write_trap_corridor(Reading *reading, const Group *entrance)
{
    const char *way_in = mw_json_peek_string(entrance->rooms->pdata[0], "id");
    JsonObject *chosen = NULL;

    for (guint i = 0;
         i < reading->every->rooms->len && !mw_json_member(reading->plan, "connections"); i++) {
        JsonObject *room = reading->every->rooms->pdata[i];

        if (room != entrance->rooms->pdata[0] && mw_json_peek_int(room, "level", 1) == 1 &&
            (!mw_json_member(room, "farthest") || reading->every->rooms->len == 2))
            join(reading, way_in, mw_json_peek_string(room, "id"));
    }

    JsonArray *connections = mw_json_peek_array(reading->plan, "connections");

    for (guint i = 0; i < mw_json_length(connections); i++) {
        JsonObject *connection = json_array_get_object_element(connections, i);

        if (level_of_id(reading, mw_json_peek_string(connection, "from")) ==
            level_of_id(reading, mw_json_peek_string(connection, "to")))
            chosen = connection;
    }
    if (!chosen) {
        note(reading->unmet, "\"%s\": no corridor joins two rooms",
             phrase_words(reading, reading->trap_corridor));
        return;
    }
    json_object_set_string_member(chosen, "via", "trap-corridor");
    g_string_truncate(reading->trap_corridor->meaning, 0);
    phrase_means(reading->trap_corridor, NULL, "a trap-corridor from %s to %s",
                 mw_json_peek_string(chosen, "from"), mw_json_peek_string(chosen, "to"));
}

static void
write_loops(Reading *reading)
{
    Phrase *phrase = reading->loops;
    const char *caveat = mw_json_peek_string(reading->place, "caveat");
    int loops = (int)mw_json_peek_int(reading->place, "loops", 0);

    if (caveat)
        note(reading->unmet, "\"%s\": %s", token_words(reading, reading->subject->head), caveat);
    if (phrase && phrase->negation) {
        loops = 0;
        phrase_means(phrase, phrase->negation, "no loops");
        phrase->head->used = TRUE;
    } else if (phrase) {
        loops = phrase->count && phrase->count->class == W_NUMBER
                    ? MIN(reading_draw(reading, phrase->count), MOST_LOOPS)
                    : USUAL_LOOPS;
        phrase_means(phrase, phrase->head, "loops: up to %d", loops);
        if (phrase->count)
            phrase->count->used = TRUE;
    }
    if (loops || phrase)
        json_object_set_int_member(reading->plan, "loops", loops);
}

static gboolean
is_lived_in(const Reading *reading)
{
    const char *archetype = mw_json_peek_string(reading->place, "archetype");

    return archetype && list_has(mw_json_peek_array(meaning(NULL, NULL), "lit"), archetype);
}

gboolean
plan_write(Reading *reading, GError **error)
{
    Group *entrance = NULL;

    json_object_set_int_member(reading->plan, "version", PLAN_VERSION);
    if (!bind_phrases(reading, error) || !reading_check(reading, error) ||
        !levels_count(reading, error))
        return FALSE;
    if (reading->title && !reading->extending)
        json_object_set_string_member(reading->plan, "title", token_words(reading, reading->title));
    if (is_lived_in(reading) && !reading->extending)
        json_object_set_boolean_member(reading->plan, "lit", TRUE);
    if (!rooms_settle(reading, error))
        return FALSE;

    JsonArray *rooms = mw_json_add_array(reading->plan, "rooms");

    for (guint i = 0; i < reading->groups->len; i++)
        if (!write_group(reading, reading->groups->pdata[i], rooms, error))
            return FALSE;
    for (guint i = reading->groups->len; i-- > 0;)
        note_group(reading->groups->pdata[i]);
    if (!write_ends(reading, &entrance, error) || !levels_assign(reading, error))
        return FALSE;
    for (guint i = 0; i < reading->links->len; i++)
        write_link(reading, reading->links->pdata[i]);
    if (!reading->extending)
        join_fronts(reading, entrance);
    if (reading->trap_corridor)
        write_trap_corridor(reading, entrance);
    write_loops(reading);
    if (!constraints_write(reading, error))
        return FALSE;
    if (reading->theme && !reading->extending)
        json_object_set_string_member(reading->plan, "theme", reading->theme);
    return TRUE;
}
