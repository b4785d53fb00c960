/* The key of a place as Markdown: its story, and then floor by floor its rooms, places and notes.
 */
#include "key.h"

#include <mapwright/job-maps.h>

#include <string.h>

static void
floor_free(gpointer data)
{
    Floor *floor = data;

    mw_room_key_free(floor->key);
    g_free(floor->label);
    g_free(floor);
}

static const char *
title_of(const MwMap *map)
{
    return map->title && *map->title ? map->title : map->name;
}

/* A generated floor is titled like "The Pale Vault (level 2)". Returns a new string. */
static char *
label_floor(const MwMap *map, gboolean is_first)
{
    static const char *const underground[] = {"dungeon", "cave", "cellar", NULL};
    const char *title = title_of(map);
    const char *open = g_str_has_suffix(title, ")") ? g_strrstr(title, " (") : NULL;
    gboolean is_built = map->environ && !g_strv_contains(underground, map->environ);

    if (!open)
        return g_strdup(!is_first ? title : is_built ? "Ground floor" : "Level 1");

    char *label = g_strndup(open + 2, strlen(open) - 3);

    *label = g_ascii_toupper(*label);
    return label;
}

/* Takes the job's other maps that stairs join to the first, the nearest first. */
static gboolean
gather_floors(MwJob *job, const MwMap *first, GPtrArray *floors, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) maps = g_ptr_array_new();

    g_ptr_array_add(maps, (gpointer)first);
    g_hash_table_add(names, first->name);
    for (guint i = 0; i < maps->len; i++) {
        const MwMap *map = maps->pdata[i];
        Floor floor = {mw_room_key_new(map, error)};

        if (!floor.key)
            return FALSE;
        floor.label = label_floor(map, i == 0);
        g_ptr_array_add(floors, g_memdup2(&floor, sizeof floor));
        if (!mw_room_key_trace_ways(floor.key, error))
            return FALSE;
        for (guint j = 0; j < map->links->len; j++) {
            const MwLink *link = map->links->pdata[j];
            const MwMap *next =
                mw_map_link_way(map, link) != MW_WAY_IN && g_hash_table_add(names, link->target)
                    ? mw_job_take_map(job, link->target)
                    : NULL;

            if (next)
                g_ptr_array_add(maps, (gpointer)next);
        }
    }
    return TRUE;
}

/* Returns a new table of the sites by name, but for those that a place or a label is named for. */
static GHashTable *
unlisted_sites(const MwMap *map)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *sites = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < map->features->len; i++) {
        const char *name = text_field(map->features->pdata[i], "name");

        if (name && mw_feature_is_name(map->features->pdata[i]))
            g_hash_table_add(listed, (gpointer)name);
    }
    for (guint i = 0; i < map->sites->len; i++) {
        MwSite *site = map->sites->pdata[i];

        if (!site->title || !g_hash_table_contains(listed, site->title))
            g_hash_table_insert(sites, site->name, site);
    }
    return sites;
}

static void
write_sites(GString *out, const MwRoomKey *key, int level)
{
    const MwMap *map = key->map;
    g_autoptr(GHashTable) sites = unlisted_sites(map);
    guint count = 0;

    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        const MwSite *site = g_hash_table_lookup(sites, link->target);

        if (!site || mw_map_link_way(map, link) != MW_WAY_IN)
            continue;

        const char *kind = mw_json_peek_string(site->options, "environ");
        g_autoptr(GString) line = g_string_new(site->title ? site->title : site->name);

        if (site->archetype)
            g_string_append_printf(line, " (%s)", kind ? kind : site->archetype);
        g_string_append_printf(line, ", at %d,%d.", link->at.x, link->at.y);
        if (!count++) {
            markdown_heading(out, level, key->sections->len ? "Other places" : "Places");
            markdown_gap(out);
        }
        markdown_item(out, NULL, line->str);
        g_hash_table_remove(sites, link->target);
    }
}

static void
write_cell_notes(GString *out, const MwMap *map, int level)
{
    g_autoptr(GList) cells = map->cell_notes ? json_object_get_members(map->cell_notes) : NULL;
    guint count = 0;

    for (const GList *cell = cells; cell; cell = cell->next) {
        const char *note = text_field(mw_json_peek_object(map->cell_notes, cell->data), "note");

        if (note && !count++) {
            markdown_heading(out, level, "Notes");
            markdown_gap(out);
        }
        if (note)
            markdown_item(out, cell->data, note);
    }
}

static gboolean
key_render(MwJob *job, const MwMap *first, MwSink *sink, GError **error)
{
    g_autoptr(GPtrArray) floors = g_ptr_array_new_with_free_func(floor_free);
    g_autoptr(GString) out = g_string_new(NULL);

    if (!gather_floors(job, first, floors, error))
        return FALSE;
    markdown_heading(out, 1, title_of(first));
    markdown_paragraphs(out, "", first->story);
    for (guint i = 0; i < floors->len; i++) {
        const Floor *floor = floors->pdata[i];
        const MwMap *map = floor->key->map;
        int level = floors->len > 1 ? 3 : 2;

        if (floors->len > 1)
            markdown_heading(out, 2, floor->label);
        if (g_strcmp0(map->story, first->story) != 0)
            markdown_paragraphs(out, "", map->story);
        write_rooms(&(Document){out, floors, floor}, level);
        write_names(&(Document){out, floors, floor}, level);
        write_sites(out, floor->key, level);
        write_cell_notes(out, map, level);
    }
    mw_sink_write(sink, out->str, out->len - g_str_has_suffix(out->str, "\n\n"));
    return TRUE;
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "key",
    .version = 1,
    .summary = "The story and the numbered rooms or places, as a GM's key in Markdown",
    .extensions = (const char *const[]){"md", NULL},
    .render = key_render,
    .flags = MW_PLUGIN_BINDS_MAPS,
};

MW_MODULE(&plugin);
