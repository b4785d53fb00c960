/* A map's key in words: each room with what lies in it, then the rest, then the locks. */
#include "features.h"

#include <string.h>

typedef struct {
    const MwMap *map;
    JsonArray *lines;
    /* Of JsonObject, in the order of their numbers; and one more than each cell's index there. */
    GPtrArray *rooms;
    MwGrid *room_at;
    /* For each such index, a GPtrArray of the features in that room. Entry 0 has those in none. */
    GPtrArray *contents;
    guint plain_walls;
    gboolean has_inferred;
} Key;

static void
add_line(const Key *key, const char *text)
{
    json_array_add_string_element(key->lines, text);
}

/* Adds a user's text, which may be NULL. Its further lines stand under the first. */
static void
add_text(const Key *key, const char *lead, const char *text)
{
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", text ? text : "", 0, 0);

    for (guint i = 0; lines[i]; i++) {
        g_autofree char *line =
            g_strdup_printf("%*s%s", (int)strlen(lead), i ? "" : lead, lines[i]);

        add_line(key, g_strchomp(line));
    }
}

static guint
room_at(const Key *key, MwPoint at)
{
    return mw_grid_get(key->room_at, at.x, at.y);
}

/* Finds the rooms, or 0, on a door's two sides. */
static void
find_sides(const Key *key, JsonObject *door, guint *rooms)
{
    MwRect box = mw_feature_bounds(door);
    MwPoint at = {box.x + box.width / 2, box.y + box.height / 2};

    rooms[0] = room_at(key, at);
    rooms[1] = 0;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        guint room = room_at(key, mw_point_step(at, side, 1));

        if (room && room != rooms[0])
            rooms[rooms[0] != 0] = room;
    }
}

static void
say_room_name(const Key *key, GString *line, const char *lead, guint index)
{
    JsonObject *room = index ? key->rooms->pdata[index - 1] : NULL;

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
    gboolean inferred = feature_is_inferred(key->map, feature);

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

static void
say_wall(const Key *key, GString *line, JsonObject *door, guint room)
{
    MwPoint at;

    if (!room || !mw_feature_cell(door, &at) || room_at(key, at))
        return;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        if (room_at(key, mw_point_step(at, side, -1)) == room) {
            g_string_append_printf(line, ", %s", mw_side_names[side]);
            return;
        }
    }
}

/* `room` is the one that it is listed under. */
static void
write_thing(Key *key, JsonObject *feature, guint room)
{
    g_autoptr(GString) line = g_string_new("   - ");
    MwFeatureKind kind = mw_feature_kind(feature);
    guint sides[2];

    say_thing(line, feature);
    if (kind == MW_FEATURE_DOOR) {
        find_sides(key, feature, sides);
        say_wall(key, line, feature, room);
        say_room_name(key, line, " to ", sides[sides[0] == room]);
        say_member(line, ", ", feature, "state", "");
        say_member(line, " (key: ", feature, "key", ")");
    } else if (kind == MW_FEATURE_LIGHT) {
        say_member(line, ", radius ", feature, "radius", "");
        say_member(line, ", ", feature, "color", "");
    } else if (kind != MW_FEATURE_OTHER && mw_json_peek_bool(feature, "found", FALSE)) {
        g_string_append(line, ", found");
    }
    end_line(key, line, feature);
    add_text(key, "     Note: ", mw_json_peek_string(feature, "note"));
}

static void
write_contents(Key *key, guint room)
{
    const GPtrArray *contents = key->contents->pdata[room];

    for (int doors = 0; doors < 2; doors++)
        for (guint i = 0; i < contents->len; i++)
            if ((mw_feature_kind(contents->pdata[i]) == MW_FEATURE_DOOR) == doors)
                write_thing(key, contents->pdata[i], room);
}

static void
write_room(Key *key, guint index)
{
    JsonObject *room = key->rooms->pdata[index - 1];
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
    write_contents(key, index);
}

static void
write_lock(Key *key, JsonObject *door)
{
    const char *id = mw_json_peek_string(door, "key");
    JsonObject *opener = mw_map_find_feature(key->map, id);
    g_autoptr(GString) line = g_string_new("   - ");
    guint sides[2];
    MwPoint at;

    find_sides(key, door, sides);
    say_thing(line, door);
    say_room_name(key, line, sides[1] ? ", between " : ", by ", sides[0]);
    say_room_name(key, line, " and ", sides[1]);
    if (opener && mw_feature_cell(opener, &at)) {
        g_string_append(line, ": its key");
        say_member(line, ", \"", opener, "name", "\",");
        g_string_append_printf(line, " is at %d,%d", at.x, at.y);
        say_room_name(key, line, " in ", room_at(key, at));
    } else if (id) {
        g_string_append_printf(line, ": its key, %s, is not on this map", id);
    } else {
        g_string_append(line, ": it has no key");
    }
    end_line(key, line, door);
}

static void
index_rooms(Key *key, const GPtrArray *features)
{
    for (guint i = 0; i < features->len; i++)
        if (mw_feature_kind(features->pdata[i]) == MW_FEATURE_ROOM)
            g_ptr_array_add(key->rooms, features->pdata[i]);
    g_ptr_array_sort(key->rooms, mw_feature_compare_numbers);
    g_ptr_array_add(key->contents, g_ptr_array_new());
    for (guint i = 0; i < key->rooms->len; i++) {
        g_autoptr(GArray) rects = mw_feature_rects(key->rooms->pdata[i]);

        g_ptr_array_add(key->contents, g_ptr_array_new());
        for (guint j = 0; j < rects->len; j++)
            mw_grid_fill(key->room_at, g_array_index(rects, MwRect, j), i + 1);
    }
}

static void
place_feature(Key *key, JsonObject *feature)
{
    MwFeatureKind kind = mw_feature_kind(feature);
    guint rooms[2] = {0};
    MwPoint at;

    if (kind == MW_FEATURE_ROOM)
        return;
    if (kind == MW_FEATURE_WALL && !mw_json_member(feature, "note")) {
        key->plain_walls++;
        return;
    }
    if (kind == MW_FEATURE_DOOR)
        find_sides(key, feature, rooms);
    else if (mw_feature_cell(feature, &at))
        rooms[0] = room_at(key, at);
    g_ptr_array_add(key->contents->pdata[rooms[0]], feature);
    if (rooms[1])
        g_ptr_array_add(key->contents->pdata[rooms[1]], feature);
}

static void
write_rest(Key *key, const GPtrArray *features)
{
    g_autofree char *walls =
        g_strdup_printf("   - %u free wall%s", key->plain_walls, key->plain_walls == 1 ? "" : "s");
    guint locks = 0;

    if (((GPtrArray *)key->contents->pdata[0])->len || key->plain_walls)
        add_text(key, "", key->rooms->len ? "\nOutside the rooms" : "\nOn the map");
    write_contents(key, 0);
    if (key->plain_walls)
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
features_write_key(const MwMap *map, const GPtrArray *features, JsonArray *lines)
{
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    g_autoptr(MwGrid) cells = mw_grid_new();
    g_autoptr(GPtrArray) contents =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GString) start = g_string_new(NULL);
    Key key = {map, lines, rooms, cells, contents};

    index_rooms(&key, features);
    for (guint i = 0; i < features->len; i++)
        place_feature(&key, features->pdata[i]);
    add_line(&key, map->title ? map->title : map->name);
    add_text(&key, "", map->story);
    if (map->has_start) {
        g_string_printf(start, "The party starts at %d,%d", map->start.x, map->start.y);
        say_room_name(&key, start, " in ", room_at(&key, map->start));
        add_line(&key, g_string_append_c(start, '.')->str);
    }
    for (guint i = 1; i <= rooms->len; i++)
        write_room(&key, i);
    write_rest(&key, features);
}
