/* Reads data/art/atlas.json and symbols.json. */
#include "legend.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

static AtlasTerrain
read_terrain(const char *name, JsonObject *entry, GHashTable *symbols)
{
    static const char *const kinds[] = {"",      "fields", "water",       "deep-water", "hills",
                                        "mesas", "peaks",  "snowy-peaks", "volcanoes"};
    AtlasTerrain terrain = {g_intern_string(name), TERRAIN_VOLCANOES,
                            mw_color_or_none(mw_json_peek_string(entry, "wash")),
                            mw_color_or_none(mw_json_peek_string(entry, "face")),
                            mw_json_peek_number(entry, "height", 0)};

    while (terrain.kind && g_strcmp0(kinds[terrain.kind], mw_json_peek_string(entry, "kind")) != 0)
        terrain.kind--;
    mw_strewn_read(terrain.strewn, mw_json_peek_array(entry, "strewn"), symbols);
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

    legend.symbols = mw_symbols_read("art/symbols.json");
    for (AtlasColor i = 0; i < COLORS; i++)
        legend.colors[i] =
            mw_color_or_none(mw_json_peek_string(mw_json_peek_object(source, "colors"), colors[i]));
    for (guint i = 0; i < CROPS; i++)
        legend.crops[i] =
            mw_color_or_none(json_array_get_string_element(mw_json_peek_array(source, "crops"), i));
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
