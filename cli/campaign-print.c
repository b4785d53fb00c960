#include "cli.h"

#define MOST_FAR_CREATURES 20

const char *
text_of(JsonObject *object, const char *name)
{
    const char *text = mw_json_peek_string(object, name);

    return text ? text : "";
}

long long
number_of(JsonObject *object, const char *name)
{
    return mw_json_peek_int(object, name, 0);
}

void
print_each(JsonObject *result, const char *name, void (*print)(JsonObject *item))
{
    JsonArray *list = mw_json_peek_array(result, name);

    for (guint i = 0; i < mw_json_length(list); i++)
        print(json_array_get_object_element(list, i));
}

/* Prints the members of an object, each as JSON after its name. */
static void
print_members(JsonObject *result, const char *name, const char *prefix)
{
    JsonObject *object = mw_json_peek_object(result, name);
    g_autoptr(GList) keys = object ? json_object_get_members(object) : NULL;

    for (GList *key = keys; key; key = key->next) {
        g_autofree char *value = mw_json_text(json_object_get_member(object, key->data));

        print_line(stdout, "%s%s %s", prefix, (const char *)key->data, value);
    }
}

void
print_campaign_id(JsonObject *result)
{
    print_line(stdout, "%s", text_of(result, "campaign"));
}

/* Returns a new text for a member that holds seconds since 1970. */
static char *
format_time(JsonObject *object, const char *name)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(number_of(object, name));

    return time ? g_date_time_format(time, "%F %T") : g_strdup("");
}

static void
print_listed(JsonObject *campaign)
{
    const char *event = mw_json_member(campaign, "deleted") ? "deleted" : "changed";
    g_autofree char *time = format_time(campaign, event);
    long long maps = number_of(campaign, "maps");
    g_autofree char *first =
        g_strdup_printf(" (%s%s)", text_of(campaign, "firstMap"), maps > 1 ? " and more" : "");

    if (mw_json_member(campaign, "problem"))
        print_line(stdout, "%-20s %s", text_of(campaign, "campaign"), text_of(campaign, "problem"));
    else
        print_line(stdout, "%-20s %s, at revision %lld: %lld map%s%s, %s %s",
                   text_of(campaign, "campaign"), text_of(campaign, "name"),
                   number_of(campaign, "revision"), maps, maps == 1 ? "" : "s", maps ? first : "",
                   event, time);
}

void
print_campaigns(JsonObject *result)
{
    print_each(result, "campaigns", print_listed);
}

static void
print_heading(JsonObject *node, int depth)
{
    JsonObject *lock = mw_json_peek_object(node, "lock");

    print_line(stdout, "%s  %*s%s (%lldx%lld %s%s%s%s)", text_of(node, "id"), 2 * depth, "",
               text_of(node, "name"), number_of(node, "width"), number_of(node, "height"),
               text_of(node, "kind"), mw_json_member(node, "environ") ? ", " : "",
               text_of(node, "environ"),
               lock && !mw_json_peek_bool(lock, "open", FALSE) ? ", locked" : "");
}

static void
print_marker(JsonObject *marker)
{
    JsonObject *at = mw_json_peek_object(marker, "at");
    g_autofree char *place = at ? g_strdup_printf(" at %lld,%lld in %s", number_of(at, "x"),
                                                  number_of(at, "y"), text_of(at, "node"))
                                : g_strdup("");

    print_line(stdout, "%s  %s %s%s%s", text_of(marker, "id"), text_of(marker, "kind"),
               text_of(marker, "name"), place,
               mw_json_peek_bool(marker, "hidden", FALSE) ? ", hidden" : "");
}

static gboolean
lurks_elsewhere(JsonObject *marker, const char *node)
{
    JsonObject *at = mw_json_peek_object(marker, "at");

    return g_str_equal(text_of(marker, "kind"), "creature") &&
           mw_json_peek_bool(marker, "hidden", FALSE) && at &&
           !g_str_equal(text_of(at, "node"), node);
}

/* A generated world has a thousand creatures. `node` is the party's. */
static void
print_markers(JsonArray *markers, const char *node)
{
    guint far = 0;

    for (guint i = 0; i < mw_json_length(markers); i++)
        far += lurks_elsewhere(json_array_get_object_element(markers, i), node);
    for (guint i = 0; i < mw_json_length(markers); i++) {
        JsonObject *marker = json_array_get_object_element(markers, i);

        if (far <= MOST_FAR_CREATURES || !lurks_elsewhere(marker, node))
            print_marker(marker);
    }
    if (far > MOST_FAR_CREATURES)
        print_line(stdout, "%u more creatures are hidden on other maps; --json lists them", far);
}

void
print_campaign(JsonObject *result)
{
    static const char *const watches[] = {"Dawn",      "Morning", "Midday",
                                          "Afternoon", "Dusk",    "Night"};
    JsonObject *clock = mw_json_peek_object(result, "clock");
    JsonObject *party = mw_json_peek_object(result, "party");
    JsonArray *nodes = mw_json_peek_array(result, "nodes");
    g_autoptr(GHashTable) depths = g_hash_table_new(g_str_hash, g_str_equal);

    print_line(stdout, "%s, at revision %lld: day %lld, %s", text_of(result, "name"),
               number_of(result, "revision"), number_of(clock, "day"),
               watches[number_of(clock, "watch") % G_N_ELEMENTS(watches)]);
    if (party)
        print_line(stdout, "The party is at %lld,%lld in %s", number_of(party, "x"),
                   number_of(party, "y"), text_of(party, "node"));
    for (guint i = 0; i < mw_json_length(nodes); i++) {
        JsonObject *node = json_array_get_object_element(nodes, i);
        int depth = GPOINTER_TO_INT(g_hash_table_lookup(depths, text_of(node, "parent")));

        g_hash_table_insert(depths, (gpointer)text_of(node, "id"), GINT_TO_POINTER(depth + 1));
        print_heading(node, depth);
    }
    print_markers(mw_json_peek_array(result, "markers"), text_of(party, "node"));
}

static void
print_layer(JsonObject *layer)
{
    print_line(stdout, "layer %s: %s%s%s", text_of(layer, "id"), text_of(layer, "name"),
               mw_json_peek_bool(layer, "visible", TRUE) ? "" : ", hidden",
               mw_json_peek_bool(layer, "locked", FALSE) ? ", locked" : "");
}

/* `mapwright features` gives the whole key. */
static void
print_feature(JsonObject *feature)
{
    g_autoptr(JsonObject) fields = mw_json_clone(feature);

    json_object_remove_member(fields, "id");
    json_object_remove_member(fields, "kind");

    g_autofree char *text = mw_json_object_text(fields);

    print_line(stdout, "%s %s %s", text_of(feature, "kind"), text_of(feature, "id"), text);
}

void
print_node(JsonObject *result)
{
    JsonArray *targets = mw_json_peek_array(mw_json_peek_object(result, "links"), "palette");

    print_heading(result, 0);
    print_text("story: ", text_of(result, "story"));
    print_each(result, "layers", print_layer);
    for (guint i = 0; i < mw_json_length(targets); i++) {
        const char *id = json_array_get_string_element(targets, i);
        JsonObject *site = mw_json_peek_object(mw_json_peek_object(result, "sites"), id);

        if (site)
            print_line(stdout, "leads to %s: %s, a %s with no map yet", id, text_of(site, "title"),
                       text_of(site, "archetype"));
        else
            print_line(stdout, "leads to %s", id);
    }
    print_members(result, "cells", "cell ");
    print_each(result, "features", print_feature);
}

void
print_change(JsonObject *result)
{
    g_autoptr(GString) line = g_string_new(NULL);
    JsonArray *ids = mw_json_peek_array(result, "ids");

    for (guint i = 0; i < mw_json_length(ids); i++)
        g_string_append_printf(line, "%s%s", i ? ", " : ": made ",
                               json_array_get_string_element(ids, i));
    if (mw_json_member(result, "node"))
        g_string_append_printf(line, ": made %s \"%s\"", text_of(result, "node"),
                               text_of(result, "name"));
    if (number_of(result, "count") > 1)
        g_string_append_printf(line, " and %lld more", number_of(result, "count") - 1);
    if (mw_json_member(result, "seed"))
        g_string_append_printf(line, ", from seed %lld", number_of(result, "seed"));
    if (mw_json_member(result, "target"))
        g_string_append_printf(line, ": took back revision %lld (%s)", number_of(result, "target"),
                               text_of(result, "label"));
    if (number_of(result, "kept"))
        g_string_append_printf(line, ", but for %lld changed since", number_of(result, "kept"));
    print_summary(stdout, result);
    print_line(stdout, "revision %lld%s", number_of(result, "revision"), line->str);
}

static void
print_dated(JsonObject *item, const char *what)
{
    g_autofree char *date = format_time(item, "time");

    print_line(stdout, "%6lld  %s  %s", number_of(item, "revision"), date, what);
}

static void
print_entry(JsonObject *entry)
{
    gboolean reverts = mw_json_member(entry, "target") != NULL;
    g_autofree char *what = g_strdup_printf(
        "%-12s %s%s%s%s%s", text_of(entry, "client"), reverts ? text_of(entry, "action") : "",
        reverts ? " " : "", text_of(entry, "label"),
        mw_json_peek_bool(entry, "player", FALSE) ? " (a player's)" : "",
        mw_json_peek_bool(entry, "undone", FALSE) ? " (taken back)" : "");

    print_dated(entry, what);
}

void
print_history(JsonObject *result)
{
    print_each(result, "entries", print_entry);
}

static void
print_checkpoint(JsonObject *checkpoint)
{
    print_dated(checkpoint, text_of(checkpoint, "name"));
}

void
print_checkpoints(JsonObject *result)
{
    print_each(result, "checkpoints", print_checkpoint);
}

static void
print_subscriber(JsonObject *who)
{
    print_line(stdout, "%-9s %s%s%s%s%s", text_of(who, "role"),
               mw_json_member(who, "client") ? text_of(who, "client") : "(unnamed)",
               mw_json_member(who, "character") ? " as " : "", text_of(who, "character"),
               mw_json_member(who, "node") ? " in " : "", text_of(who, "node"));
}

void
print_presence(JsonObject *result)
{
    print_each(result, "clients", print_subscriber);
}

void
print_data(JsonObject *result)
{
    print_members(result, "entries", "");
}

void
print_export(JsonObject *result)
{
    print_line(stdout, "wrote %s, at revision %lld", text_of(result, "path"),
               number_of(result, "revision"));
}

static void
print_warning(JsonObject *warning)
{
    print_line(stdout, "%s (%s): %s", text_of(warning, "name"), text_of(warning, "node"),
               text_of(warning, "message"));
}

void
print_unfinished(JsonObject *result)
{
    print_each(result, "warnings", print_warning);
}
