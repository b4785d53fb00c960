/* Reads from the catalog how each tile of the palette is drawn indoors. */
#include "../outdoor/outdoor.h"

#include <mapwright/json.h>

#include <string.h>

static Look
look_of(const MwScene *scene, const MwCatalogTile *tile)
{
    static const char *const names[] = {
        "",    "wall",     "round-wall", "slant-wall", "cave-wall", "window", "partition", "door",
        "gap", "shallows", "water",      "deep-water", "lava",      "chasm",  "bridge"};
    const char *name = mw_json_to_string(mw_catalog_fact(tile, "look"));
    Look look = LOOK_BRIDGE;

    while (look && g_strcmp0(names[look], name) != 0)
        look--;
    /* Out of doors, the glyph maps' water and lava stay painted tiles. */
    if (look >= LOOK_SHALLOWS && scene->map->setting == MW_SETTING_OPEN_AIR &&
        !scene->options.ink && g_str_equal(tile->name, tile->gemap))
        return LOOK_NONE;
    return look;
}

static OutdoorPart
part_of(const MwCatalogTile *known, const MwTile *tile)
{
    static const char *const names[] = {
        [PART_TERRAIN] = "terrain", [PART_DECK] = "deck", [PART_CROWN] = "crown"};
    const char *name = mw_json_to_string(mw_catalog_fact(known, "look"));

    if (!g_str_has_prefix(known->name, "outdoor-"))
        return PART_NONE;
    for (OutdoorPart part = PART_TERRAIN; part <= PART_CROWN; part++)
        if (g_strcmp0(names[part], name) == 0 && tile->meaning == known->meaning)
            return part;
    return PART_PROP;
}

/* A seat belongs to its table, and a counter or a track to its other pieces. */
static gboolean
keeps_its_place(const MwCatalogTile *tile)
{
    static const char *const kinds[] = {"chair", "stool", "counter", "rail", "pillar", "cart"};

    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strstr(tile->family, kinds[i]))
            return TRUE;
    return !g_str_has_prefix(tile->name, "interior-") ||
           (tile->meaning != MW_MEANING_FEATURE && tile->meaning != MW_MEANING_OBSTACLE &&
            !mw_meaning_is_stairs(tile->meaning));
}

static void
measure_furniture(TileLook *look, const MwCatalogTile *tile)
{
    JsonNode *size = mw_catalog_fact(tile, "size");
    int piece = size ? tile->name[strlen(tile->name) - 1] - 'a' : 0;

    look->size = (MwPoint){1, 1};
    if (size)
        look->size = (MwPoint){(int)json_array_get_int_element(json_node_get_array(size), 0),
                               (int)json_array_get_int_element(json_node_get_array(size), 1)};
    look->hangs = tile->traits.walkable && tile->meaning == MW_MEANING_FEATURE;
    look->piece = (MwPoint){piece % look->size.x, piece / look->size.x};
}

static TileLook
describe(const MwScene *scene, const MwCatalogTile *known, const MwTile *tile)
{
    MwTraits traits = mw_tile_traits(tile);
    TileLook look = {.covering =
                         mw_catalog_flag(known, "covering") || mw_catalog_flag(known, "overlay"),
                     .litter = mw_catalog_flag(known, "litter"),
                     .natural = mw_catalog_flag(known, "natural"),
                     .part = part_of(known, tile)};

    /* A tile that has been given another meaning is no longer that wall or that water. */
    if (tile->meaning == known->meaning)
        look.look = look_of(scene, known);
    if (!look.look && !look.covering && !keeps_its_place(known))
        measure_furniture(&look, known);
    if (!look.look && look.part != PART_TERRAIN) {
        look.light_radius = traits.light_radius;
        look.light = traits.light_color;
    }
    return look;
}

void
mw_looks_find(MwScene *scene)
{
    const GPtrArray *palette = scene->map->palette;
    guint found = 0;

    scene->has_doors = scene->has_outdoors = scene->has_terrain = FALSE;
    g_free(scene->looks);
    scene->looks = g_new0(TileLook, palette->len);
    for (MwCell cell = 1; cell < palette->len; cell++) {
        if (scene->sprites[cell].used && scene->sprites[cell].built_in)
            scene->looks[cell] =
                describe(scene, scene->sprites[cell].built_in, palette->pdata[cell]);
        found |= 1U << scene->looks[cell].look;
        scene->has_outdoors |= scene->looks[cell].part >= PART_TERRAIN;
        scene->has_terrain |= scene->looks[cell].part == PART_TERRAIN;
        scene->has_doors |=
            scene->sprites[cell].used && mw_map_tile(scene->map, cell)->meaning == MW_MEANING_DOOR;
        if (mw_catalog_flag(scene->sprites[cell].built_in, "covering"))
            found |= 1U << LOOK_WALL;
    }
    scene->has_windows = found & 1U << LOOK_WINDOW && !scene->has_terrain;
    scene->interior_reach = 0;
    /* Windows change all the void, which a client learns from a new margin. */
    if (found & ((1U << (LOOK_GAP + 1)) - (1U << LOOK_WALL)))
        scene->interior_reach = INTERIOR_REACH + scene->has_windows +
                                (found & 1U << LOOK_ROUND_WALL ? ARC_REACH + ARC_GAP : 0);
    /* So does the stone change all cliffs, and a bog all water. */
    if (scene->has_outdoors)
        scene->interior_reach = MAX(scene->interior_reach, OUTDOOR_REACH) + mw_climate_find(scene);
}
