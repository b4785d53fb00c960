#include "phrases.h"

/* Returns what goes before an item of a list. */
static const char *
separator(guint index, guint count)
{
    if (index == 0)
        return "";
    return index + 1 == count ? " and " : ", ";
}

void
say_count(GString *out, int count, const char *noun)
{
    g_string_append_printf(out, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

void
say_point(GString *out, const char *lead, JsonObject *point)
{
    g_string_append_printf(out, "%s%d,%d", lead, number(point, "x"), number(point, "y"));
}

void
say_spot(GString *out, JsonObject *spot)
{
    say_point(out, " at ", spot);
    if (number(spot, "room"))
        g_string_append_printf(out, " in room %d", number(spot, "room"));
    if (number(spot, "corridor"))
        g_string_append_printf(out, " in corridor C%d", number(spot, "corridor"));
}

void
say_place(GString *out, JsonObject *entry)
{
    const char *place = mw_json_peek_string(entry, "place");

    g_string_append_printf(out, g_str_equal(place, "throughout") ? " %s" : " in the %s", place);
}

void
say_list(GString *out, JsonArray *items)
{
    for (guint i = 0; i < mw_json_length(items); i++) {
        JsonNode *item = json_array_get_element(items, i);

        g_string_append(out, separator(i, mw_json_length(items)));
        if (mw_json_to_string(item))
            g_string_append(out, mw_json_to_string(item));
        else
            mw_json_append(out, item);
    }
}

void
say_rest(GString *out, JsonObject *report, const char *list, const char *total)
{
    int rest = number(report, total) - (int)length_of(report, list);

    if (rest > 0)
        g_string_append_printf(out, "And %d more, past the limit.\n", rest);
}

void
say_features(GString *out, const char *lead, JsonObject *owner)
{
    JsonObject *feature;

    for (guint index = 0; (feature = item_of(owner, "features", index)); index++) {
        g_autofree char *phrase = nouns_phrase(feature);

        g_string_append_printf(out, "%s%s", index ? "; " : lead, phrase);
        for (guint i = 0; number(feature, "count") <= MOST_SPOTS && item_of(feature, "at", i); i++)
            say_point(out, i ? " / " : " at ", item_of(feature, "at", i));
    }
    if (length_of(owner, "features"))
        g_string_append(out, ".\n");
}

void
say_text(GString *out, const char *lead, JsonObject *owner, const char *name)
{
    if (mw_json_peek_string(owner, name))
        g_string_append_printf(out, "%s%s\n", lead, mw_json_peek_string(owner, name));
}

void
say_contents(GString *out, const char *lead, JsonObject *owner)
{
    int rest = number(owner, "contentCount") - (int)length_of(owner, "contents");
    JsonObject *thing;

    for (guint index = 0; (thing = item_of(owner, "contents", index)); index++) {
        g_string_append_printf(out, "%s%s", index ? "; " : lead,
                               mw_json_peek_string(thing, "kind"));
        if (mw_json_peek_string(thing, "name"))
            g_string_append_printf(out, " \"%s\"", mw_json_peek_string(thing, "name"));
        if (number(thing, "count") > 1)
            g_string_append_printf(out, " x%d", number(thing, "count"));
        say_point(out, " at ", thing);
    }
    if (rest)
        g_string_append_printf(out, "; and %d more", rest);
    if (length_of(owner, "contents"))
        g_string_append(out, ".\n");
}

/* Says "secret locked door" or the like. Without a recorded door it says `plain`. */
void
say_door(GString *out, JsonObject *door, const char *plain)
{
    const char *type = mw_json_peek_string(door, "type");

    if (mw_json_peek_bool(door, "secret", FALSE))
        g_string_append(out, "secret ");
    if (g_strcmp0(mw_json_peek_string(door, "state"), "locked") == 0)
        g_string_append(out, "locked ");
    g_string_append(out, type ? type : plain);
}

void
say_ends(GString *out, JsonObject *entry)
{
    guint rooms = length_of(entry, "to");

    if (rooms)
        g_string_append(out, rooms == 1 ? "room " : "rooms ");
    say_list(out, mw_json_peek_array(entry, "to"));
    if (mw_json_peek_bool(entry, "more", FALSE))
        g_string_append(out, " among others");
    if (mw_json_peek_bool(entry, "outside", FALSE))
        g_string_append(out, rooms ? " and the outside" : "the outside");
    else if (!rooms)
        g_string_append(out, "no other room");
}
