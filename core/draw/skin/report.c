/* Says which terrain each kind of ground got, and what became of the rest. */
#include "skinning.h"

#include <mapwright/text.h>

#include <string.h>

#define MAX_NAMED 8

void
mw_skin_note(GPtrArray *names, const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    const char *name = known ? known->family : tile->name;

    if (!name)
        return;
    if (known && (g_str_has_prefix(name, "outdoor-") || g_str_has_prefix(name, "interior-") ||
                  g_str_has_prefix(name, "town-")))
        name = strchr(name, '-') + 1;
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

static void
add_names(JsonObject *report, const char *member, const GPtrArray *names)
{
    JsonArray *list = mw_json_add_array(report, member);

    for (guint i = 0; i < names->len; i++)
        json_array_add_string_element(list, names->pdata[i]);
}

JsonObject *
mw_terrain_skin_report(const MwTerrainSkin *skin)
{
    static const char *const reasons[] = {"option", "name", "stand-in", "drawn"};
    JsonObject *report = json_object_new();
    JsonArray *terrains = mw_json_add_array(report, "terrains");
    JsonArray *matches = mw_json_add_array(report, "matches");

    for (guint i = 0; i < skin->terrains->len; i++)
        json_array_add_string_element(terrains, ((const Terrain *)skin->terrains->pdata[i])->label);
    for (guint i = 0; i < skin->matches->len; i++) {
        const Match *match = &g_array_index(skin->matches, Match, i);
        JsonObject *entry = mw_json_push_object(matches);

        json_object_set_string_member(entry, "kind", match->kind->name);
        if (match->terrain)
            json_object_set_string_member(entry, "terrain", match->terrain->label);
        json_object_set_string_member(entry, "by", reasons[match->reason]);
    }
    add_names(report, "redrawn", skin->redrawn);
    add_names(report, "leftOut", skin->left_out);
    return report;
}

/* Returns a new array of the kinds that have a terrain, or none, by one of two reasons. */
static GPtrArray *
kinds_of(const MwTerrainSkin *skin, const Terrain *terrain, gboolean stands_in)
{
    GPtrArray *names = g_ptr_array_new();

    for (guint i = 0; i < skin->matches->len; i++) {
        const Match *match = &g_array_index(skin->matches, Match, i);

        if (match->terrain == terrain && (match->reason == MATCH_STAND_IN) == stands_in)
            g_ptr_array_add(names, (gpointer)match->kind->name);
    }
    return names;
}

static void
append_names(GString *line, const char *lead, const GPtrArray *names)
{
    for (guint i = 0; i < MIN(names->len, MAX_NAMED); i++)
        g_string_append_printf(line, "%s%s", i ? ", " : lead, (const char *)names->pdata[i]);
    if (names->len > MAX_NAMED)
        g_string_append_printf(line, " and %u more", names->len - MAX_NAMED);
}

static void
add_line(GPtrArray *lines, const char *lead, const GPtrArray *names)
{
    g_autoptr(GString) line = g_string_new(NULL);

    append_names(line, lead, names);
    if (line->len)
        g_ptr_array_add(lines, g_strdup(line->str));
}

GPtrArray *
mw_terrain_skin_summary(const MwTerrainSkin *skin)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) unused = g_ptr_array_new();
    g_autoptr(GPtrArray) drawn = kinds_of(skin, NULL, FALSE);

    g_ptr_array_add(lines,
                    g_strdup("The skin's terrains (correct them with --match KIND=TERRAIN):"));
    for (guint i = 0; i < skin->terrains->len; i++) {
        Terrain *terrain = skin->terrains->pdata[i];
        g_autoptr(GPtrArray) own = kinds_of(skin, terrain, FALSE);
        g_autoptr(GPtrArray) others = kinds_of(skin, terrain, TRUE);
        g_autoptr(GString) line = g_string_new(NULL);

        g_string_printf(line, "  %s", terrain->label);
        append_names(line, " is ", own);
        append_names(line, own->len ? ", and stands in for " : " stands in for ", others);
        if (own->len || others->len)
            g_ptr_array_add(lines, g_strdup(line->str));
        else
            g_ptr_array_add(unused, terrain->label);
    }
    add_line(lines, "  not used: ", unused);
    add_line(lines, "  no terrain, so drawn to suit: ", drawn);
    add_line(lines, "  no tile, so redrawn to suit: ", skin->redrawn);
    add_line(lines, "  left out: ", skin->left_out);
    return lines;
}
