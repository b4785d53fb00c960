/* Each room's entry: its text, its note, and whatever in it the note leaves out. */
#include "key.h"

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
write_item(const Document *document, JsonObject *feature)
{
    const char *name = text_field(feature, "name");
    const char *note = text_field(feature, "note");
    MwFeatureKind kind = mw_feature_kind(feature);
    MwRect box = mw_feature_bounds(feature);
    g_autoptr(GString) label = g_string_new(NULL);
    g_autoptr(GString) line = g_string_new(name);
    g_autofree char *kind_name = mw_text_printable(mw_json_peek_string(feature, "kind"));

    if (kind == MW_FEATURE_DOOR)
        say_door(label, feature);
    else
        g_string_append(label, kind_name);
    if (kind == MW_FEATURE_CREATURE && mw_json_peek_int(feature, "count", 1) > 1)
        g_string_append_printf(line, " (%d)", (int)mw_json_peek_int(feature, "count", 1));
    if (box.width)
        g_string_append_printf(line, "%sat %d,%d", line->len ? ", " : "", box.x, box.y);
    if (kind != MW_FEATURE_OTHER && mw_json_peek_bool(feature, "found", FALSE))
        g_string_append(line, ", found");
    g_string_append(line, line->len ? "." : "");
    say_lock(document, line, feature);
    if (note)
        g_string_append_printf(line, " %s", note);
    markdown_item(document->out, label->str, line->str);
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
write_items(const Document *document, const GPtrArray *items)
{
    markdown_gap(document->out);
    for (guint i = 0; i < items->len; i++)
        write_item(document, items->pdata[i]);
}

/* In the unit of a scale such as "5 ft", or else in cells. */
static void
write_size(const Document *document, JsonObject *room)
{
    const char *scale = document->floor->key->map->scale;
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
    markdown_paragraphs(document->out, "", g_string_append_c(line, '.')->str);
}

static void
write_room(const Document *document, const MwKeyRoom *room, int level)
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
        g_string_printf(heading, "%s at %d,%d", name ? name : "Room", box.x, box.y);
    markdown_heading(document->out, level, heading->str);
    write_size(document, room->feature);
    markdown_paragraphs(document->out, "> ", text_field(room->feature, "text"));
    markdown_paragraphs(document->out, "", note);
    write_items(document, items);
    write_ways(document, room);
}

void
write_rooms(const Document *document, int level)
{
    const GPtrArray *rooms = document->floor->key->rooms;
    g_autoptr(GPtrArray) items = choose_items(rooms->pdata[0], "");

    for (guint i = 1; i < rooms->len; i++)
        write_room(document, rooms->pdata[i], level);
    if (items->len)
        markdown_heading(document->out, level, rooms->len > 1 ? "Outside the rooms" : "On the map");
    write_items(document, items);
}
