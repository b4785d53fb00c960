/* A town's places by district, a land's by realm, the names on the map, and other sites. */
#include "key-text.h"

typedef struct {
    const MwKeyText *out;
    /* The MwChapter of each site that the book has, by the site's title. */
    GHashTable *chapters;
} Gazetteer;

/* Appends "Secret cave, at 3,4." or the like. */
static void
say_what(const MwKeyText *out, GString *line, JsonObject *feature)
{
    g_autofree char *type = mw_key_name_type(feature);
    MwRect box = mw_feature_bounds(feature);
    gsize first = line->len;

    g_string_append_printf(line, "%s%s",
                           mw_json_peek_bool(feature, "secret", FALSE) ? "secret " : "", type);
    say_cell(out, line, mw_feature_kind(feature) == MW_FEATURE_PLACE ? ", at" : ", around",
             box.x + box.width / 2, box.y + box.height / 2);
    g_string_append_c(line, '.');
    line->str[first] = g_ascii_toupper(line->str[first]);
}

static const char *
name_of(JsonObject *feature)
{
    return text_field(feature, "name") ? text_field(feature, "name") : "Unnamed";
}

static void
write_short_entry(const Gazetteer *gazetteer, JsonObject *feature)
{
    static const char *const fields[] = {"text", "note"};
    g_autoptr(GString) line = g_string_new(NULL);

    say_what(gazetteer->out, line, feature);
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        if (text_field(feature, fields[i]))
            g_string_append_printf(line, " %s", text_field(feature, fields[i]));
    add_block(gazetteer->out, MW_KEY_ITEM, name_of(feature), line->str)->leads_to =
        g_hash_table_lookup(gazetteer->chapters, name_of(feature));
}

static void
write_full_entry(const Gazetteer *gazetteer, JsonObject *place)
{
    const MwKeyText *out = gazetteer->out;
    JsonArray *rumours = mw_json_peek_array(place, "rumours");
    const char *keeper = text_field(place, "keeper");
    const char *trait = text_field(place, "trait");
    g_autoptr(GString) line = g_string_new(NULL);

    if (mw_json_member(place, "number"))
        g_string_printf(line, "%d. ", (int)mw_json_peek_int(place, "number", 0));
    add_block(out, MW_KEY_ENTRY, NULL, g_string_append(line, name_of(place))->str)->leads_to =
        g_hash_table_lookup(gazetteer->chapters, name_of(place));
    say_what(out, g_string_truncate(line, 0), place);
    add_block(out, MW_KEY_FACTS, NULL, line->str);
    add_block(out, MW_KEY_READ_ALOUD, NULL, text_field(place, "text"));
    add_block(out, MW_KEY_NOTE, NULL, text_field(place, "note"));
    g_string_printf(line, "%s%s%s", keeper ? keeper : "", keeper && trait ? ". " : "",
                    trait ? trait : "");
    if (line->len)
        add_block(out, MW_KEY_ITEM, "keeper", line->str);
    for (guint i = 0; i < mw_json_length(rumours); i++)
        add_block(out, MW_KEY_ITEM, "rumour", json_array_get_string_element(rumours, i));
}

/* A gazetteer has a line for each place, and a town's key a heading. */
static gboolean
needs_headings(const MwKeySection *section)
{
    static const char *const fields[] = {"number", "keeper", "trait", "rumours"};

    for (guint i = 0; i < section->places->len; i++)
        for (guint j = 0; j < G_N_ELEMENTS(fields); j++)
            if (mw_json_member(section->places->pdata[i], fields[j]))
                return TRUE;
    return FALSE;
}

static void
write_section(const Gazetteer *gazetteer, const MwKeySection *section, const char *title)
{
    gboolean has_headings = needs_headings(section);

    add_block(gazetteer->out, MW_KEY_SECTION, NULL, title)->leads_to =
        g_hash_table_lookup(gazetteer->chapters, title);
    add_block(gazetteer->out, MW_KEY_NOTE, NULL, text_field(section->label, "text"));
    add_block(gazetteer->out, MW_KEY_NOTE, NULL, text_field(section->label, "note"));
    for (guint i = 0; i < section->places->len; i++)
        (has_headings ? write_full_entry : write_short_entry)(gazetteer, section->places->pdata[i]);
}

static void
write_names(const Gazetteer *gazetteer)
{
    const MwRoomKey *key = gazetteer->out->key;
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    const char *rest = key->sections->len > 1 ? "Elsewhere" : "Places";
    guint count = 0;

    for (guint i = 0; i < key->sections->len; i++) {
        const MwKeySection *section = key->sections->pdata[i];

        write_section(gazetteer, section, section->name ? section->name : rest);
        g_hash_table_add(written, section->label);
    }
    for (guint i = 0; i < key->labels->len; i++) {
        if (g_hash_table_contains(written, key->labels->pdata[i]))
            continue;
        if (!count++)
            add_block(gazetteer->out, MW_KEY_SECTION, NULL, "Names on the map");
        write_short_entry(gazetteer, key->labels->pdata[i]);
    }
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
write_sites(const MwKeyText *out)
{
    const MwMap *map = out->floor->map;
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
        say_cell(out, line, ", at", link->at.x, link->at.y);
        if (!count++)
            add_block(out, MW_KEY_SECTION, NULL,
                      out->key->sections->len ? "Other places" : "Places");
        add_block(out, MW_KEY_ITEM, NULL, g_string_append_c(line, '.')->str)->leads_to =
            g_hash_table_lookup(out->floor->sub_maps, link->target);
        g_hash_table_remove(sites, link->target);
    }
}

void
mw_key_write_places(const MwKeyText *out)
{
    const GPtrArray *sites = out->floor->map->sites;
    g_autoptr(GHashTable) chapters = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < sites->len; i++) {
        const MwSite *site = sites->pdata[i];
        MwChapter *chapter = g_hash_table_lookup(out->floor->sub_maps, site->name);

        if (chapter && site->title)
            g_hash_table_insert(chapters, site->title, chapter);
    }
    write_names(&(Gazetteer){out, chapters});
    write_sites(out);
}
