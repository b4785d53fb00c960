/* The words of a chapter's key, as blocks. */
#pragma once

#include <mapwright/book.h>
#include <mapwright/hexes.h>
#include <mapwright/room-key.h>

typedef struct {
    const MwChapter *chapter;
    /* The MwRoomKey of each of its floors. */
    const GPtrArray *keys;
    /* The floor that is being written, and its key. */
    MwChapterFloor *floor;
    const MwRoomKey *key;
    /* Whether its cells go by hex numbers, and its extent. */
    gboolean has_hexes;
    MwRect extent;
} MwKeyText;

/* Returns a field that holds some text, or NULL. */
static inline const char *
text_field(JsonObject *feature, const char *name)
{
    const char *text = mw_json_peek_string(feature, name);

    return text && *text ? text : NULL;
}

/* Returns a new block, which the floor owns; or NULL if `text` is. `label` may be NULL. */
static inline MwKeyBlock *
add_block(const MwKeyText *out, MwKeyBlockKind kind, const char *label, const char *text)
{
    if (!text)
        return NULL;

    MwKeyBlock *block = g_new(MwKeyBlock, 1);

    *block = (MwKeyBlock){kind, g_strdup(text), g_strdup(label)};
    g_ptr_array_add(out->floor->blocks, block);
    return block;
}

/* Returns the new number that a picture has on a hex, or NULL if the map has none. */
static inline char *
hex_number(const MwKeyText *out, MwPoint at)
{
    return out->has_hexes ? mw_hex_number(out->extent, at) : NULL;
}

/* Appends "12,7" or "hex 1308" after some words. */
static inline void
say_cell(const MwKeyText *out, GString *line, const char *words, int x, int y)
{
    g_autofree char *hex = hex_number(out, (MwPoint){x, y});

    if (hex)
        g_string_append_printf(line, "%s hex %s", words, hex);
    else
        g_string_append_printf(line, "%s %d,%d", words, x, y);
    out->floor->cites_cells = TRUE;
}

/* places.c */

/* Writes the floor's places and labels, and then its other sites. */
void mw_key_write_places(const MwKeyText *out);

/* rooms.c */

/* Writes the floor's rooms, and what lies in none. */
void mw_key_write_rooms(const MwKeyText *out);

/* ways.c */

/* Appends "locked secret door" or the like. */
void mw_key_say_door(GString *line, JsonObject *door);

/* Appends a sentence on where the key of a locked door is. */
void mw_key_say_lock(const MwKeyText *out, GString *line, JsonObject *door);

void mw_key_write_ways(const MwKeyText *out, const MwKeyRoom *room);
