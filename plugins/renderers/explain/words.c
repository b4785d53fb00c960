/* Reads the report out. It looks at nothing else, so the two always agree. */
#include "phrases.h"

static void
say_ways(GString *out, JsonObject *room)
{
    JsonObject *way;
    int rest = number(room, "wayCount") - (int)length_of(room, "ways");

    g_string_append(out, length_of(room, "ways") ? "   Ways: " : "   It has no door");
    for (guint index = 0; (way = item_of(room, "ways", index)); index++) {
        g_string_append_printf(out, "%s%s ", index ? "; " : "", mw_json_peek_string(way, "side"));
        say_door(out, mw_json_peek_object(way, "door"), mw_json_peek_string(way, "through"));
        say_point(out, " at ", way);
        if (number(way, "corridor"))
            g_string_append_printf(out, ", by corridor C%d", number(way, "corridor"));
        g_string_append(out, " to ");
        say_ends(out, way);
    }
    if (rest)
        g_string_append_printf(out, "; and %d more", rest);
    g_string_append(out, ".\n");
}

static void
say_room(GString *out, JsonObject *room, gboolean has_entrance)
{
    const char *name = mw_json_peek_string(room, "name");
    const char *kind = mw_json_peek_string(room, "kind");
    const char *shape = mw_json_peek_string(room, "shape");

    g_string_append_printf(out, "%d. ", number(room, "number"));
    if (name && g_str_equal(kind, "room"))
        g_string_append_printf(out, "\"%s\"", name);
    else if (name && g_ascii_strcasecmp(name, kind) != 0)
        g_string_append_printf(out, "\"%s\", %s%s %s,", name,
                               mw_json_member(room, "type") ? "" : "by its looks ",
                               nouns_article(kind), kind);
    else
        g_string_append_printf(out, "%c%s", g_ascii_toupper(*kind), kind + 1);
    say_place(out, room);
    g_string_append_printf(out, ": %dx%d", number(room, "width"), number(room, "height"));
    say_point(out, " from ", room);
    if (!g_str_equal(shape, "rectangular"))
        g_string_append_printf(out, ", %s", shape);
    if (has_entrance && !json_object_has_member(room, "steps"))
        g_string_append(out, ", cut off from the entrance");
    g_string_append(out, ".\n");
    say_text(out, "   On entering: ", room, "text");
    say_text(out, "   Note: ", room, "note");
    say_features(out, "   Holds: ", room);
    say_contents(out, "   Also here: ", room);
    say_ways(out, room);
}

static void
say_rooms(GString *out, JsonObject *report)
{
    JsonObject *kinds = mw_json_peek_object(report, "kinds");
    g_autoptr(GList) names = json_object_get_members(kinds);
    JsonObject *room;

    if (number(report, "roomCount"))
        g_string_append(out, "\nRooms\n");
    for (guint index = 0; (room = item_of(report, "rooms", index)); index++)
        say_room(out, room, json_object_has_member(report, "entrance"));
    if (number(report, "roomCount") == (int)length_of(report, "rooms"))
        return;
    say_rest(out, report, "rooms", "roomCount");
    for (const GList *name = names; name; name = name->next)
        g_string_append_printf(out, "%s%s %d%s",
                               name->prev ? ", " : "All rooms by kind: ", (const char *)name->data,
                               number(kinds, name->data), name->next ? "" : ".\n");
}

static void
say_corridors(GString *out, JsonObject *report)
{
    JsonObject *corridor;

    if (number(report, "corridorCount"))
        g_string_append(out, "\nCorridors\n");
    for (guint index = 0; (corridor = item_of(report, "corridors", index)); index++) {
        g_string_append_printf(out, "C%d. ", number(corridor, "number"));
        say_count(out, number(corridor, "cells") - number(corridor, "doors"), "cell");
        say_place(out, corridor);
        if (length_of(corridor, "to") + mw_json_peek_bool(corridor, "outside", FALSE) > 1)
            g_string_append(out, ", between ");
        else
            g_string_append(out, ", a dead end that leads to ");
        say_ends(out, corridor);
        g_string_append(out, ".\n");
        say_features(out, "   Holds: ", corridor);
        say_contents(out, "   Also here: ", corridor);
    }
    say_rest(out, report, "corridors", "corridorCount");
}

static void
say_loops(GString *out, JsonObject *report)
{
    JsonArray *loops = mw_json_peek_array(report, "loops");
    int count = number(report, "loopCount");

    if (!count) {
        if (number(report, "roomCount") > 2 && !json_object_has_member(report, "terrain"))
            g_string_append(out, "There are no loops through rooms.\n");
        return;
    }
    g_string_append(out, count == 1 ? "There is " : "There are ");
    say_count(out, count, "loop");
    for (guint i = 0; i < mw_json_length(loops); i++) {
        if (i == 0)
            g_string_append(out, (int)mw_json_length(loops) < count ? ", such as" : ":");
        g_string_append(out, i ? "; rooms " : " rooms ");
        say_list(out, json_array_get_array_element(loops, i));
    }
    g_string_append(out, ".\n");
}

static void
say_entrance(GString *out, JsonObject *report)
{
    JsonObject *entrance = mw_json_peek_object(report, "entrance");
    JsonObject *farthest = mw_json_peek_object(report, "farthest");
    const char *side = mw_json_peek_string(entrance, "side");

    if (!entrance) {
        if (!json_object_has_member(report, "terrain"))
            g_string_append(out, "It has no outer door and no stairs.\n");
        return;
    }
    g_string_append_printf(out, "The way in %s the %s%s%s",
                           mw_json_peek_bool(entrance, "stated", FALSE) ? "is" : "seems to be",
                           side ? side : "", side ? " " : "",
                           mw_json_peek_string(entrance, "tile"));
    say_spot(out, entrance);
    g_string_append(out, ".");
    if (number(farthest, "room") > 1)
        g_string_append_printf(out, " Room %d lies farthest from it, at %d steps.",
                               number(farthest, "room"), number(farthest, "steps"));
    if (number(report, "cutOffCount")) {
        g_string_append(out, " ");
        say_count(out, number(report, "cutOffCount"), "room");
        g_string_append(out, " cannot be reached.");
    }
    g_string_append(out, "\n");
}

static void
say_cells(GString *out, MwProjection projection)
{
    gboolean isometric = projection.kind == MW_PROJECTION_ISOMETRIC;

    g_string_append_printf(out, ". Cells are x,y, with north at the %s.",
                           isometric ? "upper right, since the map is isometric" : "top");
    if (mw_projection_is_staggered(&projection))
        g_string_append_printf(
            out, " They are %s neighbours, and %s %s lie half a cell further %s.",
            projection.kind == MW_PROJECTION_HEX ? "hexes with six" : "diamonds with four",
            projection.stagger_even ? "even" : "odd",
            projection.stagger_columns ? "columns" : "rows",
            projection.stagger_columns ? "south" : "east");
    g_string_append_c(out, '\n');
}

static void
say_overview(GString *out, JsonObject *report)
{
    const char *kind = mw_json_peek_string(report, "environ");

    g_string_append_printf(out, "%s: an %s map", mw_json_peek_string(report, "title"),
                           mw_json_peek_string(report, "setting"));
    if (kind)
        g_string_append_printf(out, " (%s)", kind);
    g_string_append_printf(out, " of %dx%d cells", number(report, "width"),
                           number(report, "height"));
    if (number(report, "x") || number(report, "y"))
        say_point(out, " from ", report);
    if (number(report, "roomCount") || number(report, "corridorCount")) {
        g_string_append(out, ", with ");
        say_count(out, number(report, "roomCount"), "room");
    }
    if (number(report, "corridorCount")) {
        g_string_append(out, " and ");
        say_count(out, number(report, "corridorCount"), "corridor");
    }
    say_cells(out, mw_projection_from_json(mw_json_peek_object(report, "projection")));
}

static void
say_collisions(GString *out, JsonObject *collisions)
{
    if (!collisions)
        return;
    g_string_append_printf(
        out, "Collisions are read from %s: ", mw_json_peek_string(collisions, "text"));
    say_count(out, number(collisions, "blockedCount"), "blocked cell");
    if (number(collisions, "fenceCount")) {
        g_string_append(out, " and ");
        say_count(out, number(collisions, "fenceCount"), "fence");
    }
    g_string_append(out, ".\n");
}

static void
say_terrain(GString *out, JsonObject *report)
{
    JsonObject *terrain;

    if (length_of(report, "terrain"))
        g_string_append(out, "\nTerrain\n");
    for (guint index = 0; (terrain = item_of(report, "terrain", index)); index++) {
        g_string_append_printf(out, "- %s: ", mw_json_peek_string(terrain, "name"));
        if (number(terrain, "percent") > 1)
            g_string_append_printf(out, "%d%%,", number(terrain, "percent"));
        else
            say_count(out, number(terrain, "cells"), "cell");
        say_place(out, terrain);
        if (length_of(terrain, "edges"))
            g_string_append(out, ", leaving to the ");
        say_list(out, mw_json_peek_array(terrain, "edges"));
        g_string_append(out, ".\n");
    }
    say_features(out, "In the open: ", report);
    say_contents(out, "Also in the open: ", report);
}

static void
say_doors(GString *out, JsonObject *report)
{
    JsonObject *door;

    if (number(report, "doorCount"))
        g_string_append(out, "\nLocked and secret doors\n");
    for (guint index = 0; (door = item_of(report, "doors", index)); index++) {
        JsonObject *key = mw_json_peek_object(door, "key");
        const char *name = mw_json_peek_string(key, mw_json_member(key, "name") ? "name" : "id");

        g_string_append(out, "- A ");
        say_door(out, door, "door");
        say_spot(out, door);
        if (name)
            g_string_append_printf(out, ". Its key, \"%s\", is", name);
        if (mw_json_member(key, "x"))
            say_spot(out, key);
        else if (name)
            g_string_append(out, " not on this map");
        g_string_append(out, ".\n");
    }
    say_rest(out, report, "doors", "doorCount");
}

static void
say_links(GString *out, JsonObject *report)
{
    JsonObject *link;

    if (number(report, "linkCount"))
        g_string_append(out, "\nPlaces that it leads to\n");
    for (guint index = 0; (link = item_of(report, "links", index)); index++) {
        const char *title = mw_json_peek_string(link, "title");
        const char *archetype = mw_json_peek_string(link, "archetype");

        g_string_append_printf(out, "- %s", title ? title : mw_json_peek_string(link, "target"));
        if (archetype && !number(link, "room"))
            g_string_append_printf(out, " (%s)", archetype);
        if (number(link, "width") > 2 || number(link, "height") > 2) {
            g_string_append_printf(out, ": %dx%d", number(link, "width"), number(link, "height"));
            say_point(out, " from ", link);
            say_place(out, link);
        } else {
            g_string_append_printf(out, ": the %s", mw_json_peek_string(link, "tile"));
            say_spot(out, link);
        }
        g_string_append(out, ".\n");
    }
    say_rest(out, report, "links", "linkCount");
}

static void
say_notes(GString *out, JsonObject *report)
{
    JsonObject *note;

    if (number(report, "noteCount"))
        g_string_append(out, "\nNotes\n");
    for (guint index = 0; (note = item_of(report, "notes", index)); index++) {
        g_string_append_printf(out, "- \"%s\"", mw_json_peek_string(note, "text"));
        say_spot(out, note);
        g_string_append(out, ".\n");
    }
    say_rest(out, report, "notes", "noteCount");
}

void
words_write(JsonObject *report, GString *out)
{
    say_overview(out, report);
    say_collisions(out, mw_json_peek_object(report, "collisions"));
    say_text(out, "", report, "story");
    say_entrance(out, report);
    say_loops(out, report);
    say_terrain(out, report);
    say_rooms(out, report);
    say_corridors(out, report);
    say_doors(out, report);
    say_links(out, report);
    say_notes(out, report);
}
