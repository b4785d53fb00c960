/* Each room's entry: its text, its note, and whatever in it the note leaves out. */
#include "key-text.h"

#include <string.h>

/* `note` is case-folded. */
static gboolean
mentions(const char *note, const char *words)
{
    g_autofree char *folded = g_utf8_casefold(words, -1);

    return strstr(note, folded) != NULL;
}

/* Doors are among the ways out, and lights and windows show on the picture. */
static gboolean
needs_item(JsonObject *feature, const MwKeyRoom *room, const char *room_note)
{
    const char *name = text_field(feature, "name");
    const char *note = text_field(feature, "note");

    if (note && !mw_room_note_repeats(room->feature, feature))
        return TRUE;
    if (mw_feature_kind(feature) == MW_FEATURE_DOOR)
        return !room->feature && (mw_feature_is_locked(feature) || mw_feature_is_secret(feature));
    if (mw_feature_kind(feature) == MW_FEATURE_LIGHT)
        return FALSE;
    return !note && (!name || !mentions(room_note, name));
}

static void
write_item(const MwKeyText *out, JsonObject *feature)
{
    const char *name = text_field(feature, "name");
    const char *note = text_field(feature, "note");
    MwFeatureKind kind = mw_feature_kind(feature);
    MwRect box = mw_feature_bounds(feature);
    g_autoptr(GString) label = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(name);
    g_autofree char *kind_name = mw_text_printable(mw_json_peek_string(feature, "kind"));

    if (kind == MW_FEATURE_DOOR)
        mw_key_say_door(label, feature);
    else
        g_string_append(label, kind_name);
    if (kind == MW_FEATURE_CREATURE && mw_json_peek_int(feature, "count", 1) > 1)
        g_string_append_printf(line, " (%d)", (int)mw_json_peek_int(feature, "count", 1));
    if (box.width)
        say_cell(out, line, line->len ? ", at" : "at", box.x, box.y);
    if (kind != MW_FEATURE_OTHER && mw_json_peek_bool(feature, "found", FALSE))
        g_string_append(line, ", found");
    g_string_append(line, line->len ? "." : "");
    mw_key_say_lock(out, line, feature);
    if (note)
        g_string_append_printf(line, " %s", note);
    add_block(out, MW_KEY_ITEM, label->str, line->str);
}

/* Returns a new array of the features that get a line of their own. */
static GPtrArray *
choose_items(const MwKeyRoom *room, const char *note)
{
    GPtrArray *items = g_ptr_array_new();

    for (guint i = 0; i < room->contents->len; i++)
        if (needs_item(room->contents->pdata[i], room, note))
            g_ptr_array_add(items, room->contents->pdata[i]);
    return items;
}

static void
write_items(const MwKeyText *out, const GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++)
        write_item(out, items->pdata[i]);
}

/* In the unit of a scale such as "5 ft", or else in cells. */
static void
write_size(const MwKeyText *out, JsonObject *room)
{
    const char *scale = out->floor->map->scale;
    MwRect box = mw_feature_bounds(room);
    char *unit = NULL;
    gint64 step = scale ? g_ascii_strtoll(scale, &unit, 10) : 0;
    gboolean has_unit = step > 0 && step <= G_MAXINT16 && *unit == ' ';
    g_autoptr(GString) line = g_string_new(NULL);

    step = has_unit ? step : 1;
    g_string_printf(line, "%" G_GINT64_FORMAT " by %" G_GINT64_FORMAT "%s", box.width * step,
                    box.height * step, has_unit ? unit : " cells");
    if (mw_json_member(room, "lit"))
        g_string_append(line, mw_json_peek_bool(room, "lit", FALSE) ? ", lit" : ", dark");
    add_block(out, MW_KEY_FACTS, NULL, g_string_append_c(line, '.')->str);
}

static void
write_room(const MwKeyText *out, const MwKeyRoom *room)
{
    const char *name = text_field(room->feature, "name");
    const char *note = text_field(room->feature, "note");
    g_autofree char *folded = g_utf8_casefold(note ? note : "", -1);
    g_autoptr(GPtrArray) items = choose_items(room, folded);
    g_autoptr(GString) heading = g_string_new(NULL);
    int number = (int)mw_json_peek_int(room->feature, "number", 0);
    MwRect box = mw_feature_bounds(room->feature);

    if (number)
        g_string_printf(heading, "%d. %s", number, name ? name : "Room");
    else
        say_cell(out, g_string_append(heading, name ? name : "Room"), " at", box.x, box.y);
    add_block(out, MW_KEY_ENTRY, NULL, heading->str);
    g_ptr_array_add(out->floor->rooms, json_object_ref(room->feature));
    write_size(out, room->feature);
    add_block(out, MW_KEY_READ_ALOUD, NULL, text_field(room->feature, "text"));
    add_block(out, MW_KEY_NOTE, NULL, note);
    write_items(out, items);
    mw_key_write_ways(out, room);
}

/* A generator notes a corridor's trap in the room that the corridor leaves. */
static gboolean
is_in_a_note(const GPtrArray *rooms, JsonObject *feature)
{
    const char *name = text_field(feature, "name");

    if (mw_feature_kind(feature) != MW_FEATURE_TRAP || !name || !text_field(feature, "note"))
        return FALSE;
    for (guint i = 1; i < rooms->len; i++) {
        JsonObject *room = ((const MwKeyRoom *)rooms->pdata[i])->feature;
        const char *note = text_field(room, "note");

        if (note && strstr(note, name) && mw_room_note_repeats(room, feature))
            return TRUE;
    }
    return FALSE;
}

void
mw_key_write_rooms(const MwKeyText *out)
{
    const GPtrArray *rooms = out->key->rooms;
    g_autoptr(GPtrArray) items = choose_items(rooms->pdata[0], "");

    for (guint i = items->len; i-- > 0;)
        if (is_in_a_note(rooms, items->pdata[i]))
            g_ptr_array_remove_index(items, i);
    for (guint i = 1; i < rooms->len; i++)
        write_room(out, rooms->pdata[i]);
    if (items->len)
        add_block(out, MW_KEY_SECTION, NULL, rooms->len > 1 ? "Outside the rooms" : "On the map");
    write_items(out, items);
}
