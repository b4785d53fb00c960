/* The key of a place, with all of its floors, as Markdown. */
#pragma once

#include <mapwright/plugin.h>
#include <mapwright/room-key.h>

typedef struct {
    MwRoomKey *key;
    /* Such as "Level 2". */
    char *label;
} Floor;

typedef struct {
    GString *out;
    /* Of Floor, and the one that is being written. */
    GPtrArray *floors;
    const Floor *floor;
} Document;

/* markdown.c. All text is plain, and is escaped here. A text may be NULL. */

void markdown_heading(GString *out, int level, const char *text);

/* Makes a paragraph of each line. `margin` is "", or "> " for a quotation. */
void markdown_paragraphs(GString *out, const char *margin, const char *text);

/* Adds an item to a list. `label` is in bold, and may be NULL. */
void markdown_item(GString *out, const char *label, const char *text);

/* Leaves an empty line, unless there is one. */
void markdown_gap(GString *out);

/* places.c */

/* Writes the present floor's places and labels. */
void write_names(const Document *document, int level);

/* rooms.c */

/* Writes the present floor's rooms, and what lies in none. */
void write_rooms(const Document *document, int level);

/* ways.c */

/* Appends "locked secret door" or the like. */
void say_door(GString *line, JsonObject *door);

/* Appends a sentence on where the key of a locked door is. */
void say_lock(const Document *document, GString *line, JsonObject *door);

void write_ways(const Document *document, const MwKeyRoom *room);

/* Returns a field that holds some text, or NULL. */
static inline const char *
text_field(JsonObject *feature, const char *name)
{
    const char *text = mw_json_peek_string(feature, name);

    return text && *text ? text : NULL;
}
