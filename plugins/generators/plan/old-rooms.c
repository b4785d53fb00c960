/* The tiles and rooms of the map that is extended. */
#include "extend.h"

#include <mapwright/rooms.h>

const MwTile *
map_take_tile(const MwMap *map, MwPoint at, gboolean erase)
{
    const MwTile *top = NULL;

    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        MwCell cell = mw_layer_counts_for_rules(layer) ? mw_grid_get(layer->cells, at.x, at.y) : 0;

        if (cell)
            top = mw_map_tile(map, cell);
        if (cell && erase)
            mw_grid_set(layer->cells, at.x, at.y, 0);
    }
    return top;
}

static gboolean
is_called(JsonObject *room, const char *word)
{
    g_autofree char *number =
        g_strdup_printf("%" G_GINT64_FORMAT, mw_json_peek_int(room, "number", 0));
    const char *name = mw_json_peek_string(room, "name");
    g_autofree char *folded = name ? g_utf8_casefold(name, -1) : NULL;
    g_autofree char *wanted = g_utf8_casefold(word, -1);

    return (mw_json_member(room, "number") && g_str_equal(number, word)) ||
           g_strcmp0(folded, wanted) == 0;
}

JsonObject *
extension_find_room(const Extension *extension, const char *word, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    JsonObject *found = NULL;
    guint count = 0;

    for (guint i = 0; i < extension->rooms->len; i++) {
        JsonObject *room = extension->rooms->pdata[i];

        if (g_str_equal(mw_feature_id(room), word))
            return room;
        if (is_called(room, word) && count++ == 0)
            found = room;
        if (mw_json_member(room, "name"))
            g_ptr_array_add(names, (gpointer)mw_json_peek_string(room, "name"));
    }
    if (count == 1)
        return found;
    if (count > 1)
        return mw_fail_null(
            error, MW_ERROR_INVALID_PARAMS,
            "at is \"%s\", and %u rooms are called that; give one's number or id, such as %s", word,
            count, mw_feature_id(found));

    g_autofree char *hint = mw_text_suggest(word, names);

    return mw_fail_null(
        error, MW_ERROR_INVALID_PARAMS,
        "at is \"%s\"; expected a cell, as in 12,7, or a room's id, number or name%s", word, hint);
}

gint64
room_distance(const GArray *rects, MwPoint at)
{
    gint64 least = G_MAXINT64;

    for (guint i = 0; i < rects->len; i++)
        least =
            MIN(least, mw_steps_between(at, mw_rect_clamp(g_array_index(rects, MwRect, i), at)));
    return least;
}

gboolean
extension_is_lit(const Extension *extension)
{
    gint64 least = G_MAXINT64;
    gboolean lit = FALSE;

    for (guint i = 0; i < extension->rooms->len; i++) {
        g_autoptr(GArray) rects = mw_feature_rects(extension->rooms->pdata[i]);
        gint64 distance = room_distance(rects, extension->joint.at);

        if (distance < least) {
            least = distance;
            lit = mw_json_peek_bool(extension->rooms->pdata[i], "lit", FALSE);
        }
    }
    return lit;
}

gboolean
extension_keep_rooms(const Extension *extension, int *number, GError **error)
{
    for (guint i = 0; i < extension->rooms->len; i++) {
        JsonObject *room = extension->rooms->pdata[i];

        *number = MAX(*number, mw_json_peek_int(room, "number", 0));
        if (mw_map_find_feature(extension->map, mw_feature_id(room)))
            continue;
        json_object_remove_member(room, MW_INFERRED);
        if (!mw_map_put_feature(extension->map, room, error))
            return FALSE;
    }
    return TRUE;
}
