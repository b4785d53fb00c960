#include "room-notes.h"

/* A feature may not pass 64 KiB. */
#define LONGEST_NOTE 12000

static void
add_line(const MwKeyWriter *key, const MwPlanRoom *room, MwNotePart part, const char *line)
{
    GString **note = &key->notes[room->index][part];

    if (!*line)
        return;
    if (!*note)
        *note = g_string_new(line);
    else if ((*note)->len < LONGEST_NOTE / MW_NOTE_PARTS)
        g_string_append(g_string_append_c(*note, '\n'), line);
}

void
mw_notes_add(const MwKeyWriter *key, const MwPlanRoom *room, MwNotePart part, const char *list)
{
    if (room && room->feature)
        add_line(key, room, part, mw_grammar_sentence(key->grammar, list));
}

void
mw_set_if_absent(JsonObject *feature, const char *name, const char *text)
{
    if (feature && text && *text && !json_object_has_member(feature, name))
        json_object_set_string_member(feature, name, text);
}
