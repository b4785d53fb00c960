/* A room's ways out, in words. */
#include "key.h"

#define MOST_DESTINATIONS 8

/* Appends "room 4 (Crypt)" or the like. */
static void
say_room(GString *line, const MwKeyRoom *room)
{
    const char *name = text_field(room->feature, "name");
    MwRect box = mw_feature_bounds(room->feature);

    if (mw_json_member(room->feature, "number"))
        g_string_append_printf(line, "room %d", (int)mw_json_peek_int(room->feature, "number", 0));
    else
        g_string_append_printf(line, "the room at %d,%d", box.x, box.y);
    if (name)
        g_string_append_printf(line, " (%s)", name);
}

void
say_door(GString *line, JsonObject *door)
{
    const char *type = text_field(door, "type");

    if (mw_feature_is_locked(door))
        g_string_append(line, "locked ");
    if (mw_feature_is_secret(door))
        g_string_append(line, "secret ");
    else if (mw_feature_says(door, "state", "open"))
        g_string_append(line, "open ");
    g_string_append(line, type ? type : "door");
}

void
say_lock(const Document *document, GString *line, JsonObject *door)
{
    const char *id = mw_feature_is_locked(door) ? text_field(door, "key") : NULL;

    for (guint i = 0; id && i < document->floors->len; i++) {
        const Floor *floor = document->floors->pdata[i];
        JsonObject *key = mw_map_find_feature(floor->key->map, id);
        MwPoint at;

        if (!key || !mw_feature_cell(key, &at))
            continue;
        g_string_append(line, " Key: ");
        if (text_field(key, "name"))
            g_string_append_printf(line, "%s, ", text_field(key, "name"));
        if (mw_room_key_at(floor->key, at)->feature)
            say_room(g_string_append(line, "in "), mw_room_key_at(floor->key, at));
        else
            g_string_append_printf(line, "at %d,%d", at.x, at.y);
        if (floor != document->floor)
            g_string_append_printf(line, ", %s", floor->label);
        g_string_append_c(line, '.');
        return;
    }
    if (id)
        g_string_append(line, " Its key is on another map.");
}

static void
say_destinations(GString *line, const MwKeyWay *way)
{
    const GPtrArray *ways = way->passage->ways;
    g_autoptr(GPtrArray) said = g_ptr_array_new();

    if (way->passage->leads_outside)
        g_string_append(line, " to the outside");
    for (guint i = 0; i < ways->len; i++) {
        const MwKeyWay *end = ways->pdata[i];

        if (end->room == way->room || g_ptr_array_find(said, end->room, NULL))
            continue;
        if (said->len == MOST_DESTINATIONS) {
            g_string_append(line, ", and to others");
            break;
        }
        g_string_append(line, said->len || way->passage->leads_outside ? ", and to " : " to ");
        g_ptr_array_add(said, (gpointer)end->room);
        if (end->door != way->door &&
            (mw_feature_is_secret(end->door) || mw_feature_is_locked(end->door))) {
            say_door(g_string_append(line, "the "), end->door);
            g_string_append(line, " of ");
        }
        say_room(line, end->room);
    }
    if (!said->len && !way->passage->leads_outside)
        g_string_append(line, " to a dead end");
}

static void
write_stairs(const Document *document, const MwKeyWay *way)
{
    const char *noun = mw_json_to_string(mw_catalog_fact(mw_tile_in_catalog(way->stairs), "noun"));
    const GPtrArray *sites = document->floor->key->map->sites;
    const char *title = NULL;

    for (guint i = 0; way->link && i < document->floors->len && !title; i++) {
        const Floor *floor = document->floors->pdata[i];

        if (g_str_equal(floor->key->map->name, way->link->target))
            title = floor->label;
    }
    for (guint i = 0; way->link && i < sites->len && !title; i++)
        if (g_str_equal(((const MwSite *)sites->pdata[i])->name, way->link->target))
            title = ((const MwSite *)sites->pdata[i])->title;

    gboolean up = way->stairs->meaning == MW_MEANING_STAIRS_UP;
    g_autoptr(GString) line = g_string_new(noun ? noun : "stairs");

    if (!g_string_replace(line, " up", "", 1))
        g_string_replace(line, " down", "", 1);
    if (title)
        g_string_append_printf(line, " to %s", title);
    markdown_item(document->out, up ? "up" : "down", g_string_append_c(line, '.')->str);
}

void
write_ways(const Document *document, const MwKeyRoom *room)
{
    if (room->ways->len) {
        markdown_paragraphs(document->out, "", "Ways out:");
        markdown_gap(document->out);
    }
    for (guint i = 0; i < room->ways->len; i++) {
        const MwKeyWay *way = room->ways->pdata[i];
        g_autoptr(GString) line = g_string_new(NULL);

        if (way->stairs) {
            write_stairs(document, way);
            continue;
        }

        /* One cell is the gap in a wall. */
        gboolean is_long = way->passage->length > 1 && !way->passage->leads_outside;

        if (way->door) {
            say_door(line, way->door);
            g_string_append(line, is_long ? ", then a passage" : "");
        } else {
            g_string_append(line, is_long ? "passage" : "opening");
        }
        say_destinations(line, way);
        say_lock(document, g_string_append_c(line, '.'), way->door);
        markdown_item(document->out, mw_side_names[way->side], line->str);
    }
}
