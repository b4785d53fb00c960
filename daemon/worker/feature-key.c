/* A map's key in words: each room with what lies in it, the places and labels, the rest, then the
 * locks. */
#include "features.h"

#include <string.h>

#define WIDTH 100

typedef struct {
    const MwRoomKey *sorted;
    JsonArray *lines;
    gboolean has_inferred;
} Key;

static void
add_line(const Key *key, const char *text)
{
    json_array_add_string_element(key->lines, text);
}

/* Returns the length of as many of a line's words as fit, which is at least one. */
static gsize
fit_words(const char *text, gsize room)
{
    gsize length = strnlen(text, room + 1);

    if (length <= room)
        return length;
    while (--length)
        if (text[length] == ' ')
            return length;
    return 1 + strcspn(text + 1, " ");
}

/* Adds a user's text, which may be NULL. Its further lines stand under the first. */
static void
add_text(const Key *key, const char *lead, const char *text)
{
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", text ? text : "", 0, 0);
    int indent = (int)strlen(lead);

    for (guint i = 0; lines[i]; i++) {
        const char *rest = lines[i];

        do {
            gsize length = fit_words(rest, WIDTH - indent);
            g_autofree char *line = g_strdup_printf("%*s%.*s", indent, lead, (int)length, rest);

            add_line(key, g_strchomp(line));
            rest += length + strspn(rest + length, " ");
            lead = "";
        } while (*rest);
    }
}

static void
say_room_name(GString *line, const char *lead, const MwKeyRoom *entry)
{
    JsonObject *room = entry->feature;

    if (mw_json_member(room, "number"))
        g_string_append_printf(line, "%sroom %d", lead, (int)mw_json_peek_int(room, "number", 0));
    else if (room)
        g_string_append_printf(line, "%s%s", lead, mw_feature_id(room));
}

static void
say_member(GString *line, const char *before, JsonObject *feature, const char *name,
           const char *after)
{
    JsonNode *value = mw_json_member(feature, name);

    if (!value || g_strcmp0(mw_json_to_string(value), "") == 0)
        return;
    g_string_append(line, before);
    if (mw_json_to_string(value))
        g_string_append(line, mw_json_to_string(value));
    else
        mw_json_append(line, value);
    g_string_append(line, after);
}

/* Ends a feature's line with any fields of a plugin's own, and its id. */
static void
end_line(Key *key, GString *line, JsonObject *feature)
{
    static const char *const said[] = {"id", "kind",  "name",   "note",      "x",
                                       "y",  "rects", "points", MW_INFERRED, NULL};
    g_autoptr(GList) names = json_object_get_members(feature);
    gboolean inferred = feature_is_inferred(key->sorted->map, feature);

    for (const GList *name = names; name; name = name->next) {
        g_autofree char *lead = g_strdup_printf(", %s: ", (const char *)name->data);

        if (!g_strv_contains(said, name->data) &&
            !mw_options_find(mw_feature_fields(mw_feature_kind(feature)), name->data))
            say_member(line, lead, feature, name->data, "");
    }
    g_string_append_printf(line, "  [%s]%s", mw_feature_id(feature), inferred ? "*" : "");
    key->has_inferred |= inferred;
    add_line(key, line->str);
}

/* Says "Secret door at 3,4" or the like. */
static void
say_thing(GString *line, JsonObject *feature)
{
    const char *type =
        mw_feature_kind(feature) == MW_FEATURE_DOOR ? mw_json_peek_string(feature, "type") : NULL;
    MwRect box = mw_feature_bounds(feature);
    gsize first = line->len;

    g_string_append(line, mw_feature_is_secret(feature) ? "secret " : "");
    g_string_append(line, type ? type : mw_json_peek_string(feature, "kind"));
    line->str[first] = g_ascii_toupper(line->str[first]);
    say_member(line, " \"", feature, "name", "\"");
    if (mw_feature_kind(feature) == MW_FEATURE_CREATURE &&
        mw_json_peek_int(feature, "count", 1) > 1)
        say_member(line, " x", feature, "count", "");
    if (box.width)
        g_string_append_printf(line, " at %d,%d", box.x, box.y);
}

/* `room` is the one that it is listed under. */
static void
write_thing(Key *key, JsonObject *feature, const MwKeyRoom *room)
{
    g_autoptr(GString) line = g_string_new("   - ");
    MwFeatureKind kind = mw_feature_kind(feature);
    MwKeyRoom *sides[2];
    int wall;

    say_thing(line, feature);
    if (kind == MW_FEATURE_DOOR) {
        mw_room_key_sides(key->sorted, feature, sides);
        if (mw_room_key_wall(key->sorted, feature, room, &wall))
            g_string_append_printf(line, ", %s",
                                   mw_projection_side_name(&key->sorted->projection, wall));
        say_room_name(line, " to ", sides[sides[0] == room]);
        say_member(line, ", ", feature, "state", "");
        say_member(line, " (key: ", feature, "key", ")");
    } else if (kind == MW_FEATURE_LIGHT) {
        say_member(line, ", radius ", feature, "radius", "");
        say_member(line, ", ", feature, "color", "");
    } else if (kind != MW_FEATURE_OTHER && mw_json_peek_bool(feature, "found", FALSE)) {
        g_string_append(line, ", found");
    }
    end_line(key, line, feature);
    if (!mw_room_note_repeats(room->feature, feature))
        add_text(key, "     Note: ", mw_json_peek_string(feature, "note"));
}

static gboolean
is_plain_window(JsonObject *feature)
{
    return mw_feature_kind(feature) == MW_FEATURE_DOOR &&
           mw_feature_says(feature, "type", "window") && !mw_json_member(feature, "note") &&
           !mw_feature_is_secret(feature) && !mw_feature_is_locked(feature);
}

static void
write_contents(Key *key, const MwKeyRoom *room)
{
    const GPtrArray *contents = room->contents;
    g_autoptr(GString) windows = g_string_new(NULL);
    guint count = 0;

    for (int doors = 0; doors < 2; doors++)
        for (guint i = 0; i < contents->len; i++)
            if ((mw_feature_kind(contents->pdata[i]) == MW_FEATURE_DOOR) == doors &&
                !is_plain_window(contents->pdata[i]))
                write_thing(key, contents->pdata[i], room);
    for (guint i = 0; i < contents->len; i++) {
        MwRect box = mw_feature_bounds(contents->pdata[i]);

        if (is_plain_window(contents->pdata[i]))
            g_string_append_printf(windows, "%s%d,%d", count++ ? "; " : "", box.x, box.y);
    }
    if (count)
        add_text(key, count > 1 ? "   - Windows at " : "   - Window at ", windows->str);
}

static void
write_room(Key *key, const MwKeyRoom *entry)
{
    JsonObject *room = entry->feature;
    const char *name = mw_json_peek_string(room, "name");
    const char *type = mw_json_peek_string(room, "type");
    g_autofree char *kind = g_strdelimit(g_strdup(type && *type ? type : "room"), "-", ' ');
    g_autoptr(GString) line = g_string_new(NULL);
    MwRect box = mw_feature_bounds(room);

    say_member(line, "", room, "number", ". ");
    g_string_append(line, name && *name ? name : "Room");
    if (!g_str_equal(kind, "room") && (!name || g_ascii_strcasecmp(name, kind) != 0))
        g_string_append_printf(line, " (%s)", kind);
    g_string_append_printf(line, ": %dx%d from %d,%d", box.width, box.height, box.x, box.y);
    if (mw_json_member(room, "lit"))
        g_string_append(line, mw_json_peek_bool(room, "lit", FALSE) ? ", lit" : ", dark");
    add_line(key, "");
    end_line(key, line, room);
    add_text(key, "   ", mw_json_peek_string(room, "text"));
    add_text(key, "   Note: ", mw_json_peek_string(room, "note"));
    write_contents(key, entry);
}

/* A place or a label. */
static void
write_name(Key *key, JsonObject *feature)
{
    JsonArray *rumours = mw_json_peek_array(feature, "rumours");
    const char *name = mw_json_peek_string(feature, "name");
    gboolean is_place = mw_feature_kind(feature) == MW_FEATURE_PLACE;
    g_autofree char *type = mw_key_name_type(feature);
    g_autoptr(GString) line = g_string_new(mw_json_member(feature, "number") ? "" : "   - ");
    const char *margin = line->len ? "     " : "   ";
    g_autofree char *rumour_lead = g_strconcat(margin, "Rumour: ", NULL);
    g_autofree char *keeper_lead = g_strconcat(margin, "Keeper: ", NULL);
    g_autofree char *note_lead = g_strconcat(margin, "Note: ", NULL);
    MwRect box = mw_feature_bounds(feature);

    say_member(line, "", feature, "number", ". ");
    g_string_append_printf(line, "%s (%s%s) %s %d,%d", name && *name ? name : "Unnamed",
                           mw_json_peek_bool(feature, "secret", FALSE) ? "secret " : "", type,
                           is_place ? "at" : "around", box.x + box.width / 2,
                           box.y + box.height / 2);
    end_line(key, line, feature);
    add_text(key, margin, mw_json_peek_string(feature, "text"));
    say_member(g_string_truncate(line, 0), "", feature, "keeper", "");
    say_member(line, line->len ? ". " : "", feature, "trait", "");
    add_text(key, keeper_lead, is_place ? line->str : NULL);
    for (guint i = 0; is_place && i < mw_json_length(rumours); i++)
        add_text(key, rumour_lead, json_array_get_string_element(rumours, i));
    add_text(key, note_lead, mw_json_peek_string(feature, "note"));
}

static void
write_names(Key *key, const char *title, const GPtrArray *features)
{
    if (features->len) {
        add_line(key, "");
        add_text(key, "", title);
    }
    for (guint i = 0; i < features->len; i++)
        write_name(key, features->pdata[i]);
}

static void
write_lock(Key *key, JsonObject *door)
{
    const char *id = mw_json_peek_string(door, "key");
    JsonObject *opener = mw_map_find_feature(key->sorted->map, id);
    g_autoptr(GString) line = g_string_new("   - ");
    MwKeyRoom *sides[2];
    MwPoint at;

    mw_room_key_sides(key->sorted, door, sides);
    say_thing(line, door);
    say_room_name(line, sides[1]->feature ? ", between " : ", by ", sides[0]);
    say_room_name(line, " and ", sides[1]);
    if (opener && mw_feature_cell(opener, &at)) {
        g_string_append(line, ": its key");
        say_member(line, ", \"", opener, "name", "\",");
        g_string_append_printf(line, " is at %d,%d", at.x, at.y);
        say_room_name(line, " in ", mw_room_key_at(key->sorted, at));
    } else if (id) {
        g_string_append_printf(line, ": its key, %s, is not on this map", id);
    } else {
        g_string_append(line, ": it has no key");
    }
    end_line(key, line, door);
}

static void
write_rest(Key *key, const GPtrArray *features)
{
    g_autofree char *walls = g_strdup_printf("   - %u free wall%s", key->sorted->plain_walls,
                                             key->sorted->plain_walls == 1 ? "" : "s");
    const MwKeyRoom *outside = key->sorted->rooms->pdata[0];
    guint locks = 0;

    if (outside->contents->len || key->sorted->plain_walls)
        add_text(key, "", key->sorted->rooms->len > 1 ? "\nOutside the rooms" : "\nOn the map");
    write_contents(key, outside);
    if (key->sorted->plain_walls)
        add_line(key, walls);
    for (guint i = 0; i < features->len; i++) {
        if (!mw_feature_is_locked(features->pdata[i]))
            continue;
        if (!locks++)
            add_text(key, "", "\nLocks");
        write_lock(key, features->pdata[i]);
    }
    if (key->has_inferred)
        add_text(key, "", "\n* Not recorded in the map, but inferred from its tiles.");
    if (!features->len)
        add_line(key, "It has no rooms, doors or other features.");
}

void
features_write_key(const MwRoomKey *sorted, JsonArray *lines)
{
    const MwMap *map = sorted->map;
    g_autoptr(GString) start = g_string_new(NULL);
    Key key = {sorted, lines};

    add_line(&key, map->title ? map->title : map->name);
    add_text(&key, "", map->story);
    if (map->has_start) {
        g_string_printf(start, "The party starts at %d,%d", map->start.x, map->start.y);
        say_room_name(start, " in ", mw_room_key_at(sorted, map->start));
        add_line(&key, g_string_append_c(start, '.')->str);
    }
    for (guint i = 1; i < sorted->rooms->len; i++)
        write_room(&key, sorted->rooms->pdata[i]);
    for (guint i = 0; i < sorted->sections->len; i++) {
        const MwKeySection *section = sorted->sections->pdata[i];

        write_names(&key,
                    section->name ? section->name
                    : i           ? "Elsewhere"
                                  : "Places",
                    section->places);
    }
    write_names(&key, "Names on the map", sorted->labels);
    write_rest(&key, sorted->features);
}
