/* Reads data/art/atlas.json and symbols.json. */
#include "legend.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

#include <math.h>

/* A cell's side in the units of symbols.json. */
#define UNITS 100

static MwColor
color_of(const char *text)
{
    MwColor color = {0};

    if (text)
        mw_color_parse(text, &color);
    return color;
}

static MwPointF
read_point(char **text)
{
    double x = g_ascii_strtod(*text, text);
    double y = g_ascii_strtod(*text, text);

    return (MwPointF){x / UNITS, y / UNITS};
}

static MwPointF
towards_control(MwPointF end, MwPointF control)
{
    return (MwPointF){(end.x + 2 * control.x) / 3, (end.y + 2 * control.y) / 3};
}

/* Returns a new path, and widens `box` to hold it. The data has the commands M, L, Q and Z. */
static GArray *
read_path(const char *data, MwRectF *box)
{
    GArray *path = mw_path_new();
    MwPointF at = {0};

    for (char *text = (char *)data; *text;) {
        char verb = *text++;
        MwPointF from = at;
        MwPointF control = verb == 'Q' ? read_point(&text) : at;

        at = verb == 'Z' ? at : read_point(&text);
        if (verb == 'Q')
            mw_path_curve(path, towards_control(from, control), towards_control(at, control), at);
        else
            g_array_append_vals(path, &(MwPathStep){verb, {at}}, 1);
        box->width = MAX(box->x + box->width, at.x) - MIN(box->x, at.x);
        box->height = MAX(box->y + box->height, at.y) - MIN(box->y, at.y);
        box->x = MIN(box->x, at.x);
        box->y = MIN(box->y, at.y);
    }
    return path;
}

static Symbol *
read_symbol(JsonArray *variants)
{
    Symbol *symbol = g_new0(Symbol, 1);

    symbol->variants = g_ptr_array_new();
    for (guint i = 0; i < mw_json_length(variants); i++) {
        JsonArray *entries = json_array_get_array_element(variants, i);
        GArray *coats = g_array_new(FALSE, FALSE, sizeof(SymbolCoat));

        for (guint j = 0; j < mw_json_length(entries); j++) {
            JsonObject *entry = json_array_get_object_element(entries, j);
            SymbolCoat coat = {{read_path(mw_json_peek_string(entry, "d"), &symbol->box),
                                color_of(mw_json_peek_string(entry, "fill")),
                                color_of(mw_json_peek_string(entry, "stroke")),
                                mw_json_peek_number(entry, "width", 0) / UNITS},
                               mw_json_peek_number(entry, "least", 0),
                               mw_json_peek_number(entry, "below", INFINITY)};

            g_array_append_val(coats, coat);
        }
        g_ptr_array_add(symbol->variants, coats);
    }
    return symbol;
}

static GHashTable *
read_symbols(void)
{
    g_autoptr(JsonObject) source = mw_resource_json("art/symbols.json");
    g_autoptr(GList) names = json_object_get_members(source);
    GHashTable *symbols = g_hash_table_new(g_str_hash, g_str_equal);

    for (GList *name = names; name; name = name->next)
        g_hash_table_insert(symbols, g_strdup(name->data),
                            read_symbol(mw_json_peek_array(source, name->data)));
    return symbols;
}

static AtlasTerrain
read_terrain(const char *name, JsonObject *entry, GHashTable *symbols)
{
    static const char *const kinds[] = {"",      "fields", "water",       "deep-water", "hills",
                                        "mesas", "peaks",  "snowy-peaks", "volcanoes"};
    JsonArray *strewn = mw_json_peek_array(entry, "strewn");
    AtlasTerrain terrain = {
        g_intern_string(name), TERRAIN_VOLCANOES, color_of(mw_json_peek_string(entry, "wash")),
        color_of(mw_json_peek_string(entry, "face")), mw_json_peek_number(entry, "height", 0)};

    while (terrain.kind && g_strcmp0(kinds[terrain.kind], mw_json_peek_string(entry, "kind")) != 0)
        terrain.kind--;
    g_assert(mw_json_length(strewn) <= MOST_STREWN);
    for (guint i = 0; i < mw_json_length(strewn); i++) {
        JsonObject *each = json_array_get_object_element(strewn, i);

        terrain.strewn[i] =
            (Strewn){g_hash_table_lookup(symbols, mw_json_peek_string(each, "symbol")),
                     mw_json_peek_number(each, "share", 0), mw_json_peek_number(each, "size", 1),
                     mw_json_peek_number(each, "least", 0)};
        g_assert(terrain.strewn[i].symbol);
    }
    return terrain;
}

static gpointer
load_legend(gpointer unused G_GNUC_UNUSED)
{
    static const char *const colors[COLORS] = {
        "parchment", "ink",   "coast", "beach", "shelf", "sea",  "deep",  "river", "road",
        "verge",     "shade", "light", "stain", "snow",  "lava", "hedge", "border"};
    static Legend legend = {.terrain_count = 1};
    g_autoptr(JsonObject) source = mw_resource_json("art/atlas.json");
    JsonObject *terrains = mw_json_peek_object(source, "terrains");
    g_autoptr(GList) names = json_object_get_members(terrains);

    legend.symbols = read_symbols();
    for (AtlasColor i = 0; i < COLORS; i++)
        legend.colors[i] =
            color_of(mw_json_peek_string(mw_json_peek_object(source, "colors"), colors[i]));
    for (guint i = 0; i < CROPS; i++)
        legend.crops[i] =
            color_of(json_array_get_string_element(mw_json_peek_array(source, "crops"), i));
    g_assert(g_list_length(names) < MOST_TERRAINS);
    for (GList *name = names; name; name = name->next)
        legend.terrains[legend.terrain_count++] =
            read_terrain(name->data, mw_json_peek_object(terrains, name->data), legend.symbols);
    return &legend;
}

const Legend *
mw_atlas_legend(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_legend, NULL);
}
