/* A room's ways out, in words. Each is said twice: in full, and in brief. */
#include "key-text.h"

#define MOST_DESTINATIONS 8

/* Appends "room 4 (Crypt)" or the like; in brief, "4". */
static void
say_room(const MwKeyText *out, GString *line, const MwKeyRoom *room, gboolean in_brief)
{
    const char *name = text_field(room->feature, "name");
    MwRect box = mw_feature_bounds(room->feature);

    if (mw_json_member(room->feature, "number"))
        g_string_append_printf(line, "%s%d", in_brief ? "" : "room ",
                               (int)mw_json_peek_int(room->feature, "number", 0));
    else
        say_cell(out, line, "the room at", box.x, box.y);
    if (name && !in_brief)
        g_string_append_printf(line, " (%s)", name);
}

void
mw_key_say_door(GString *line, JsonObject *door)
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

static void
say_lock(const MwKeyText *out, GString *line, JsonObject *door, gboolean in_brief)
{
    const char *id = mw_feature_is_locked(door) ? text_field(door, "key") : NULL;

    for (guint i = 0; id && i < out->keys->len; i++) {
        const MwChapterFloor *floor = out->chapter->floors->pdata[i];
        JsonObject *key = mw_map_find_feature(floor->map, id);
        MwPoint at;

        if (!key || !mw_feature_cell(key, &at))
            continue;

        const MwKeyRoom *room = mw_room_key_at(out->keys->pdata[i], at);

        g_string_append(line, in_brief ? " (key " : " Key: ");
        if (text_field(key, "name") && !in_brief)
            g_string_append_printf(line, "%s, ", text_field(key, "name"));
        if (room->feature)
            say_room(out, g_string_append(line, "in "), room, in_brief);
        else
            say_cell(out, line, "at", at.x, at.y);
        if (floor != out->floor)
            g_string_append_printf(line, ", %s", floor->label);
        g_string_append_c(line, in_brief ? ')' : '.');
        return;
    }
    if (id)
        g_string_append(line, in_brief ? " (key on another map)" : " Its key is on another map.");
}

void
mw_key_say_lock(const MwKeyText *out, GString *line, JsonObject *door)
{
    say_lock(out, line, door, FALSE);
}

static void
say_destinations(const MwKeyText *out, GString *line, const MwKeyWay *way, gboolean in_brief)
{
    const GPtrArray *ways = way->passage->ways;
    g_autoptr(GPtrArray) said = g_ptr_array_new();
    const char *further = in_brief ? " and " : ", and to ";

    if (way->passage->leads_outside)
        g_string_append(line, " to the outside");
    for (guint i = 0; i < ways->len; i++) {
        const MwKeyWay *end = ways->pdata[i];

        if (end->room == way->room || g_ptr_array_find(said, end->room, NULL))
            continue;
        if (said->len == MOST_DESTINATIONS) {
            g_string_append(g_string_append(line, further), "others");
            break;
        }
        g_string_append(line, said->len || way->passage->leads_outside ? further : " to ");
        g_ptr_array_add(said, (gpointer)end->room);
        if (end->door != way->door &&
            (mw_feature_is_secret(end->door) || mw_feature_is_locked(end->door))) {
            mw_key_say_door(g_string_append(line, "the "), end->door);
            g_string_append(line, " of ");
        }
        say_room(out, line, end->room, in_brief);
    }
    if (!said->len && !way->passage->leads_outside)
        g_string_append(line, " to a dead end");
}

static void
write_stairs(const MwKeyText *out, const MwKeyWay *way)
{
    const char *noun = mw_json_to_string(mw_catalog_fact(mw_tile_in_catalog(way->stairs), "noun"));
    const GPtrArray *sites = out->floor->map->sites;
    const char *title = NULL;

    for (guint i = 0; way->link && i < out->chapter->floors->len && !title; i++) {
        const MwChapterFloor *floor = out->chapter->floors->pdata[i];

        if (g_str_equal(floor->map->name, way->link->target))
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

    char *brief = g_strdup(line->str);

    add_block(out, MW_KEY_WAY, up ? "up" : "down", g_string_append_c(line, '.')->str)->brief =
        brief;
}

/* Returns a new string. */
static char *
say_way(const MwKeyText *out, const MwKeyWay *way, gboolean in_brief)
{
    GString *line = g_string_new(NULL);
    /* One cell is the gap in a wall. */
    gboolean is_long = way->passage->length > 1 && !way->passage->leads_outside;

    if (way->door) {
        mw_key_say_door(line, way->door);
        g_string_append(line, is_long && !in_brief ? ", then a passage" : "");
    } else {
        g_string_append(line, is_long ? "passage" : "opening");
    }
    say_destinations(out, line, way, in_brief);
    say_lock(out, g_string_append(line, in_brief ? "" : "."), way->door, in_brief);
    return g_string_free(line, FALSE);
}

void
mw_key_write_ways(const MwKeyText *out, const MwKeyRoom *room)
{
    for (guint i = 0; i < room->ways->len; i++) {
        const MwKeyWay *way = room->ways->pdata[i];

        if (way->stairs) {
            write_stairs(out, way);
            continue;
        }

        g_autofree char *full = say_way(out, way, FALSE);

        add_block(out, MW_KEY_WAY, mw_projection_side_name(&out->key->projection, way->side), full)
            ->brief = say_way(out, way, TRUE);
    }
}
