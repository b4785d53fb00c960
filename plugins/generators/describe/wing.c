/* Where the rooms that a text adds go: on a side of the old map, or by one of its rooms. */
#include "reading.h"

static gboolean
names_kind(const char *name, const char *kind)
{
    g_autoptr(GArray) tokens = tokens_read(name, NULL, NULL);

    for (guint i = 0; tokens && i < tokens->len; i++)
        if (kinds_match(token_kind(token_at(tokens, i)), kind))
            return TRUE;
    return FALSE;
}

/* Returns the new "X,Y" of the first cell note that names such a room, or NULL. */
static char *
find_old_room(const MwMap *map, const char *kind)
{
    JsonObject *cells = map->cell_notes;
    g_autoptr(GList) keys = cells ? json_object_get_members(cells) : NULL;

    for (GList *key = keys; key; key = key->next) {
        const char *name = mw_json_peek_string(mw_json_peek_object(cells, key->data), "note");

        if (name && names_kind(name, kind))
            return g_strdup(key->data);
    }
    return NULL;
}

static void
build_by(Reading *reading, const MwMap *map, const Link *link)
{
    const Group *old = link->to->existing ? link->to : link->from;
    g_autofree char *cell = find_old_room(map, old->kind);
    const char *words = phrase_words(reading, old->phrase);

    old->phrase->head->used = link->phrase->head->used = TRUE;
    if (!cell) {
        note(reading->unmet, "\"%s\": no note on the map names such a room", words);
    } else if (mw_json_member(reading->plan, "at")) {
        note(reading->unmet, "\"%s\": the new rooms form one wing, in one place", words);
    } else {
        json_object_set_string_member(reading->plan, "at", cell);
        if (old == link->to && is_compass_point(link->kind))
            json_object_set_string_member(reading->plan, "side", link->kind);
        phrase_means(old->phrase, NULL, "the old room at %s", cell);
        phrase_means(link->phrase, NULL, "as near to it as there is space%s%s",
                     mw_json_member(reading->plan, "side") ? ", building " : "",
                     mw_json_member(reading->plan, "side") ? link->kind : "");
    }
}

void
wing_place(Reading *reading, const MwMap *map)
{
    for (guint i = 0; i < reading->links->len; i++) {
        const Link *link = reading->links->pdata[i];

        if (link->from->existing != link->to->existing)
            build_by(reading, map, link);
    }
    for (guint i = 0; i < reading->groups->len; i++) {
        const Group *group = reading->groups->pdata[i];
        const char *side = mw_json_peek_string(reading->plan, "side");

        if (!group->side || g_strcmp0(group->side, side) == 0)
            continue;
        if (!side && is_compass_point(group->side))
            json_object_set_string_member(reading->plan, "side", group->side);
        else
            note(reading->unmet,
                 "\"%s\" in the %s: the new rooms form one wing, on one of the four sides",
                 phrase_words(reading, group->phrase), group->side);
    }
}
