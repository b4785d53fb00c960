/* Reads data/art/hex.json and hex-symbols.json. */
#include "../ink/land/land.h"
#include "core/map/resource.h"
#include "page.h"

#include <mapwright/json.h>

static gpointer
load_symbols(gpointer unused G_GNUC_UNUSED)
{
    return mw_symbols_read("art/hex-symbols.json");
}

const Symbol *
mw_hex_symbol(const HexLook *look, const char *name)
{
    static GOnce once = G_ONCE_INIT;
    g_autofree char *own_name = g_strconcat(look->ink ? "ink-" : "", name, NULL);
    const Symbol *own = g_hash_table_lookup(g_once(&once, load_symbols, NULL), own_name);

    if (own)
        return own;
    return look->ink ? mw_ink_land_symbol(name)
                     : g_hash_table_lookup(mw_atlas_legend()->symbols, name);
}

static HexFigure
read_figure(const HexLook *look, JsonArray *entry)
{
    if (!entry)
        return (HexFigure){0};
    return (HexFigure){
        mw_hex_symbol(look, json_array_get_string_element(entry, 0)),
        {json_array_get_double_element(entry, 1), json_array_get_double_element(entry, 2)},
        json_array_get_double_element(entry, 3)};
}

static HexTerrain
read_terrain(const HexLook *look, const AtlasTerrain *kind, JsonObject *entry)
{
    JsonArray *figures = mw_json_peek_array(entry, "figures");
    HexTerrain terrain = {g_intern_string(mw_json_peek_string(entry, "title")),
                          mw_color_or_none(mw_json_peek_string(entry, "color")),
                          terrain_is_water(kind), .share = mw_json_peek_number(entry, "share", 1),
                          .small = read_figure(look, mw_json_peek_array(entry, "small"))};

    g_assert(entry && mw_json_length(figures) <= MOST_FIGURES);
    for (guint i = 0; i < mw_json_length(figures); i++)
        terrain.figures[i] = read_figure(look, json_array_get_array_element(figures, i));
    /* With no colour to tell deep water by, each hex of it has its wave. */
    if (look->ink) {
        terrain.color = terrain.is_water ? INK_PALE : INK_WHITE;
        terrain.share = 1;
    }
    return terrain;
}

static MwColor
ink_color(HexColor color)
{
    switch (color) {
    case HEX_BLANK:
    case HEX_VERGE:
        return INK_WHITE;
    case HEX_SHELF:
    case HEX_RIVER:
        return INK_GREY;
    case HEX_GRID:
    case HEX_SEA_GRID:
        return (MwColor){0, 0, 0, color == HEX_GRID ? 130 : 80};
    case HEX_NUMBER:
    case HEX_SEA_NUMBER:
        return (MwColor){0, 0, 0, color == HEX_NUMBER ? 220 : 150};
    default:
        return INK_BLACK;
    }
}

static gpointer
load_look(gpointer ink)
{
    static const char *const colors[HEX_COLORS] = {"blank",     "grid",  "seaGrid", "number",
                                                   "seaNumber", "coast", "shelf",   "river",
                                                   "bank",      "road",  "verge",   "border"};
    const Legend *atlas = mw_atlas_legend();
    g_autoptr(JsonObject) source = mw_resource_json("art/hex.json");
    JsonObject *terrains = mw_json_peek_object(source, "terrains");
    JsonObject *stated = mw_json_peek_object(source, "colors");
    HexLook *look = g_new0(HexLook, 1);

    look->ink = ink != NULL;
    look->places = json_object_ref(mw_json_peek_object(source, "places"));
    for (HexColor i = 0; i < HEX_COLORS; i++)
        look->colors[i] =
            ink ? ink_color(i) : mw_color_or_none(mw_json_peek_string(stated, colors[i]));
    for (guint i = 1; i < atlas->terrain_count; i++)
        look->terrains[i] = read_terrain(look, &atlas->terrains[i],
                                         mw_json_peek_object(terrains, atlas->terrains[i].name));
    return look;
}

const HexLook *
mw_hex_look(gboolean ink)
{
    static GOnce once[] = {G_ONCE_INIT, G_ONCE_INIT};

    return g_once(&once[ink != 0], load_look, GINT_TO_POINTER(ink != 0));
}
