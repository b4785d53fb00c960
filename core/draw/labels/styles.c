/* Reads data/lettering.json. */
#include "labels.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    JsonObject *source;
    Inks inks;
    /* A NameStyle for each entry of the tables, by its JsonObject. */
    GHashTable *styles;
} Lettering;

/* Returns the place of a member's value among some names; 0 if it is absent. */
static int
choice_of(JsonObject *entry, const char *member, const char *const *names)
{
    int place = (int)g_strv_length((char **)names) - 1;

    while (place > 0 && g_strcmp0(names[place], mw_json_peek_string(entry, member)) != 0)
        place--;
    return place;
}

static MwColor
ink_named(JsonObject *source, const char *name)
{
    MwColor color = {0};

    mw_color_parse(mw_json_peek_string(mw_json_peek_object(source, "inks"), name ? name : "ink"),
                   &color);
    return color;
}

static NameStyle *
read_style(JsonObject *source, JsonObject *entry)
{
    static const char *const faces[] = {MW_LETTERING_ROMAN, MW_LETTERING_ITALIC, MW_LETTERING_BOLD};
    const char *halo = mw_json_peek_string(entry, "halo");
    double spacing = mw_json_peek_number(entry, "spacing", 0.02);
    NameStyle style = {
        (int)mw_json_peek_int(entry, "order", 0),
        choice_of(entry, "set", NAMES("beside", "across", "along")),
        {faces[choice_of(entry, "face", NAMES("roman", "italic", "bold"))], spacing,
         ink_named(source, mw_json_peek_string(entry, "ink")),
         ink_named(source, halo ? halo : "halo"), mw_json_peek_number(entry, "haloWidth", 0.4)},
        mw_json_peek_bool(entry, "capitals", FALSE),
        mw_json_peek_number(entry, "size", 1),
        mw_json_peek_number(entry, "spread", spacing),
        choice_of(entry, "on", NAMES("either", "land", "water")),
        mw_json_peek_number(entry, "strays", 1),
        mw_json_peek_number(entry, "arch", 0) * G_PI / 180,
        mw_json_peek_number(entry, "overline", 0),
        mw_json_peek_bool(entry, "onLine", FALSE),
        mw_json_peek_bool(entry, "prominent", FALSE),
    };

    return g_memdup2(&style, sizeof style);
}

static gpointer
load_lettering(gpointer unused G_GNUC_UNUSED)
{
    static const char *const tables[] = {"country", "town", "labels"};
    static Lettering lettering;
    JsonObject *source = mw_resource_json("lettering.json");

    lettering = (Lettering){source,
                            {ink_named(source, "ink"), ink_named(source, "paper"),
                             ink_named(source, "accent"), ink_named(source, "shadow"),
                             ink_named(source, "veil"), ink_named(source, "light"),
                             ink_named(source, "lightHalo")},
                            g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GList) entries = json_object_get_values(mw_json_peek_object(source, tables[i]));

        for (GList *each = entries; each; each = each->next)
            if (JSON_NODE_HOLDS_OBJECT(each->data))
                g_hash_table_insert(lettering.styles, json_node_get_object(each->data),
                                    read_style(source, json_node_get_object(each->data)));
    }
    return &lettering;
}

static const Lettering *
lettering(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_lettering, NULL);
}

const NameStyle *
mw_name_style(const char *table, const char *type)
{
    JsonObject *entries = mw_json_peek_object(lettering()->source, table);
    const char *key = type && mw_json_member(entries, type) ? type : "other";
    const char *like = mw_json_peek_string(entries, key);

    return g_hash_table_lookup(lettering()->styles,
                               mw_json_peek_object(entries, like ? like : key));
}

const Inks *
mw_lettering_inks(gboolean black_and_white)
{
    static const Inks plain = {.ink = {.a = 255},
                               .paper = {255, 255, 255, 255},
                               .accent = {.a = 255},
                               .veil = {255, 255, 255, 255}};

    return black_and_white ? &plain : &lettering()->inks;
}

double
mw_tile_clutter(const MwCatalogTile *tile)
{
    JsonObject *clutter = mw_json_peek_object(lettering()->source, "clutter");
    const char *group =
        mw_catalog_flag(tile, "roof") ? "roofs" : mw_json_to_string(mw_catalog_fact(tile, "group"));

    return mw_json_peek_number(clutter, tile->family,
                               group ? mw_json_peek_number(clutter, group, 0) : 0);
}
