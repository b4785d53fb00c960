/* A town's places by district, a land's by realm, and the names that are written on the map. */
#include "key.h"

/* Appends "Secret cave, at 3,4." or the like. */
static void
say_what(GString *line, JsonObject *feature)
{
    g_autofree char *type = mw_key_name_type(feature);
    MwRect box = mw_feature_bounds(feature);
    gsize first = line->len;

    g_string_append_printf(line, "%s%s, %s %d,%d.",
                           mw_json_peek_bool(feature, "secret", FALSE) ? "secret " : "", type,
                           mw_feature_kind(feature) == MW_FEATURE_PLACE ? "at" : "around",
                           box.x + box.width / 2, box.y + box.height / 2);
    line->str[first] = g_ascii_toupper(line->str[first]);
}

static const char *
name_of(JsonObject *feature)
{
    return text_field(feature, "name") ? text_field(feature, "name") : "Unnamed";
}

static void
write_short_entry(GString *out, JsonObject *feature)
{
    static const char *const fields[] = {"text", "note"};
    g_autofree char *name = mw_text_printable(name_of(feature));
    g_autoptr(GString) line = g_string_new(NULL);

    say_what(line, feature);
    for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
        if (text_field(feature, fields[i]))
            g_string_append_printf(line, " %s", text_field(feature, fields[i]));
    markdown_item(out, g_strstrip(name), line->str);
}

static void
write_full_entry(GString *out, JsonObject *place, int level)
{
    JsonArray *rumours = mw_json_peek_array(place, "rumours");
    const char *keeper = text_field(place, "keeper");
    const char *trait = text_field(place, "trait");
    g_autoptr(GString) line = g_string_new(NULL);

    if (mw_json_member(place, "number"))
        g_string_printf(line, "%d. ", (int)mw_json_peek_int(place, "number", 0));
    markdown_heading(out, level, g_string_append(line, name_of(place))->str);
    say_what(g_string_truncate(line, 0), place);
    markdown_paragraphs(out, "", line->str);
    markdown_paragraphs(out, "> ", text_field(place, "text"));
    markdown_paragraphs(out, "", text_field(place, "note"));
    markdown_gap(out);
    g_string_printf(line, "%s%s%s", keeper ? keeper : "", keeper && trait ? ". " : "",
                    trait ? trait : "");
    if (line->len)
        markdown_item(out, "keeper", line->str);
    for (guint i = 0; i < mw_json_length(rumours); i++)
        markdown_item(out, "rumour", json_array_get_string_element(rumours, i));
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
write_section(GString *out, const MwKeySection *section, const char *title, int level)
{
    gboolean has_headings = needs_headings(section);

    markdown_heading(out, level, title);
    markdown_paragraphs(out, "", text_field(section->label, "text"));
    markdown_paragraphs(out, "", text_field(section->label, "note"));
    markdown_gap(out);
    for (guint i = 0; i < section->places->len; i++) {
        if (has_headings)
            write_full_entry(out, section->places->pdata[i], level + 1);
        else
            write_short_entry(out, section->places->pdata[i]);
    }
}

void
write_names(const Document *document, int level)
{
    const MwRoomKey *key = document->floor->key;
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    const char *rest = key->sections->len > 1 ? "Elsewhere" : "Places";
    guint count = 0;

    for (guint i = 0; i < key->sections->len; i++) {
        const MwKeySection *section = key->sections->pdata[i];

        write_section(document->out, section, section->name ? section->name : rest, level);
        g_hash_table_add(written, section->label);
    }
    for (guint i = 0; i < key->labels->len; i++) {
        if (g_hash_table_contains(written, key->labels->pdata[i]))
            continue;
        if (!count++) {
            markdown_heading(document->out, level, "Names on the map");
            markdown_gap(document->out);
        }
        write_short_entry(document->out, key->labels->pdata[i]);
    }
}
