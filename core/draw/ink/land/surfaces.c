/* Reads data/art/ink-land.json and ink-symbols.json. */
#include "land.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

typedef struct {
    JsonObject *source;
    /* Of Symbol, by name; and of Surface, by its JsonObject. */
    GHashTable *symbols, *surfaces;
} InkLand;

static void
read_surface(JsonObject *table G_GNUC_UNUSED, const char *name, JsonNode *node, gpointer user)
{
    InkLand *land = user;
    JsonObject *entry = json_node_get_object(node);
    const char *border = mw_json_peek_string(entry, "edge");
    Surface surface = {mw_json_peek_number(entry, "spacing", 0),
                       .paint = mw_paint_read(name, entry),
                       .furrowed = mw_json_peek_bool(entry, "furrowed", FALSE),
                       .tinted = mw_json_peek_bool(entry, "tinted", FALSE)};

    if (border)
        surface.border = g_str_equal(border, "kerb") ? BORDER_KERB : BORDER_VERGE;
    mw_strewn_read(surface.strewn, mw_json_peek_array(entry, "strewn"), land->symbols);
    g_hash_table_insert(land->surfaces, entry, g_memdup2(&surface, sizeof surface));
}

static gpointer
load_land(gpointer unused G_GNUC_UNUSED)
{
    static const char *const tables[] = {"atlas", "town", "grounds", "yards"};
    static InkLand land;

    land = (InkLand){mw_resource_json("art/ink-land.json"), mw_symbols_read("art/ink-symbols.json"),
                     g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        json_object_foreach_member(mw_json_peek_object(land.source, tables[i]), read_surface,
                                   &land);
    return &land;
}

static const InkLand *
ink_land(void)
{
    static GOnce once = G_ONCE_INIT;

    return g_once(&once, load_land, NULL);
}

const Surface *
mw_ink_surface(const char *table, const char *name)
{
    return g_hash_table_lookup(
        ink_land()->surfaces,
        mw_json_peek_object(mw_json_peek_object(ink_land()->source, table), name));
}

const Symbol *
mw_ink_land_symbol(const char *name)
{
    return name ? g_hash_table_lookup(ink_land()->symbols, name) : NULL;
}

const Symbol *
mw_ink_scatter_symbol(const MwCatalogTile *tile)
{
    return mw_ink_land_symbol(
        mw_json_peek_string(mw_json_peek_object(ink_land()->source, "scatter"), tile->family));
}

CrownShape
mw_ink_crown_shape(const MwCatalogTile *tree)
{
    static const char *const names[] = {"leaves", "needles", "fronds", "boughs", "cap"};
    const char *name =
        mw_json_peek_string(mw_json_peek_object(ink_land()->source, "crowns"), tree->family);
    CrownShape shape = CROWN_CAP;

    while (shape && g_strcmp0(names[shape], name) != 0)
        shape--;
    return shape;
}
