/* Sorts a map's places by district or realm, and its labels by type. */
#include "room-key-names.h"

#include <mapwright/json.h>

static const char *
text_of(JsonObject *feature, const char *field)
{
    const char *text = mw_json_peek_string(feature, field);

    return text && *text ? text : NULL;
}

static const char *
home_of(JsonObject *place)
{
    return text_of(place, "district") ? text_of(place, "district") : text_of(place, "realm");
}

/* Returns the place of a feature's type in `types`, or their number. */
static int
rank_type(JsonObject *feature, const char *const *types)
{
    int rank = 0;

    while (types[rank] && !mw_feature_says(feature, "type", types[rank]))
        rank++;
    return rank;
}

static int
compare_types(JsonObject *a, JsonObject *b, const char *const *types)
{
    int order = rank_type(a, types) - rank_type(b, types);

    if (!order)
        order = g_strcmp0(text_of(a, "type"), text_of(b, "type"));
    return order ? order : g_strcmp0(text_of(a, "name"), text_of(b, "name"));
}

static int
compare_places(gconstpointer a, gconstpointer b)
{
    static const char *const types[] = {"city", "port", "settlement", "village", "castle", NULL};
    JsonObject *first = *(JsonObject *const *)a;
    JsonObject *second = *(JsonObject *const *)b;
    gint64 numbers =
        mw_json_peek_int(first, "number", G_MAXINT) - mw_json_peek_int(second, "number", G_MAXINT);
    int order =
        mw_json_peek_bool(second, "capital", FALSE) - mw_json_peek_bool(first, "capital", FALSE);

    if (numbers)
        return numbers < 0 ? -1 : 1;
    return order ? order : compare_types(first, second, types);
}

static int
compare_labels(gconstpointer a, gconstpointer b)
{
    static const char *const types[] = {"realm", "district", "sea",    "bay", "lake",
                                        "river", "range",    "forest", NULL};

    return compare_types(*(JsonObject *const *)a, *(JsonObject *const *)b, types);
}

static void
section_free(gpointer data)
{
    MwKeySection *section = data;

    g_ptr_array_unref(section->places);
    g_free(section);
}

static int
compare_sections(gconstpointer a, gconstpointer b)
{
    return !(*(MwKeySection *const *)a)->name - !(*(MwKeySection *const *)b)->name;
}

void
mw_room_key_sort_names(MwRoomKey *key)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);

    key->sections = g_ptr_array_new_with_free_func(section_free);
    key->labels = g_ptr_array_new();
    for (guint i = 0; i < key->features->len; i++) {
        JsonObject *feature = key->features->pdata[i];

        if (mw_feature_is_name(feature))
            g_ptr_array_add(mw_feature_kind(feature) == MW_FEATURE_PLACE ? places : key->labels,
                            feature);
    }
    g_ptr_array_sort(places, compare_places);
    g_ptr_array_sort(key->labels, compare_labels);
    for (guint i = 0; i < places->len; i++) {
        const char *name = home_of(places->pdata[i]);
        MwKeySection *section = g_hash_table_lookup(by_name, name ? name : "");

        if (!section) {
            section = g_new(MwKeySection, 1);
            *section = (MwKeySection){name, .places = g_ptr_array_new()};
            g_hash_table_insert(by_name, (gpointer)(name ? name : ""), section);
            g_ptr_array_add(key->sections, section);
        }
        g_ptr_array_add(section->places, places->pdata[i]);
    }
    /* The sort is stable. */
    g_ptr_array_sort(key->sections, compare_sections);
    for (guint i = 0; i < key->labels->len; i++) {
        const char *name = text_of(key->labels->pdata[i], "name");
        MwKeySection *section = name ? g_hash_table_lookup(by_name, name) : NULL;

        if (section && !section->label)
            section->label = key->labels->pdata[i];
    }
}

char *
mw_key_name_type(JsonObject *feature)
{
    static const char *const words[][2] = {
        {"settlement", "town"}, {"cave-entrance", "cave"}, {"range", "mountain range"}};
    const char *type = text_of(feature, "type");

    if (mw_json_peek_bool(feature, "capital", FALSE))
        return g_strdup("capital");
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_strcmp0(type, words[i][0]) == 0)
            return g_strdup(words[i][1]);
    return g_strdelimit(g_strdup(type ? type : text_of(feature, "kind")), "-", ' ');
}
