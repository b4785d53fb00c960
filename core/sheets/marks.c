/* Tells the generator what tiles are for: by properties, terrain sets and animations. */
#include "stages.h"

#include <mapwright/autotile.h>

#define NE MW_CORNER_NE
#define SE MW_CORNER_SE
#define SW MW_CORNER_SW
#define NW MW_CORNER_NW

/* The corners of a ring's tile that the region touches. A concave piece has all but the corner that
 * it is named after, which is the only one of the opposite piece. */
static const guint wet_corners[PLACES] = {
    SE, SE | SW, SW, NE | SE, MW_CORNER_ALL, NW | SW, NE, NE | NW, NW,
};
static const Place corner_places[] = {TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT};

/* The map's wall is picked as it looks. The generator names a wall's first row "middle" and its
 * second "top", mirrors the columns, and ends the second row with concave pieces. */
static const struct {
    Place slot;
    gboolean concave;
} wall_slots[PLACES] = {
    [TOP_LEFT] = {RIGHT},           [TOP] = {CENTER},    [TOP_RIGHT] = {LEFT},
    [LEFT] = {TOP_RIGHT, TRUE},     [CENTER] = {TOP},    [RIGHT] = {TOP_LEFT, TRUE},
    [BOTTOM_LEFT] = {BOTTOM_RIGHT}, [BOTTOM] = {BOTTOM}, [BOTTOM_RIGHT] = {BOTTOM_LEFT},
};

typedef struct {
    Group *group;
    /* Of Tile: each that is marked, once. */
    GArray *marked;
    GHashTable *seen;
} Marker;

static MwTileset *
remember(Marker *marker, Tile tile)
{
    MwTileset *tileset = group_tileset(marker->group, tile);

    if (g_hash_table_add(marker->seen, GINT_TO_POINTER(group_gid(marker->group, tile))))
        g_array_append_val(marker->marked, tile);
    return tileset;
}

static void
add_property(Marker *marker, Tile tile, const char *name, const char *value)
{
    if (!tile.sheet)
        return;

    GPtrArray *properties = mw_tileset_info(remember(marker, tile), tile_id(tile))->properties;

    for (guint i = 0; i < properties->len; i++) {
        const MwProperty *property = properties->pdata[i];

        if (g_str_equal(property->name, name) &&
            g_str_equal(mw_json_to_string(property->value), value))
            return;
    }
    mw_properties_add(properties, name, NULL, mw_json_string(value));
}

static void
add_key(Marker *marker, Tile tile, const char *prefix, const char *kind, const char *place)
{
    g_autofree char *key = g_strconcat(prefix, kind, place, NULL);

    add_property(marker, tile, "key", key);
}

/* The first tile of a terrain set stands for it. */
static void
add_to_terrain(Marker *marker, const char *name, Tile tile, Place place, gboolean concave)
{
    if (!tile.sheet)
        return;

    guint wet = concave ? MW_CORNER_ALL ^ wet_corners[BOTTOM_RIGHT - place] : wet_corners[place];
    int id = tile_id(tile);

    mw_terrain_add_tile(mw_tileset_terrain(remember(marker, tile), name, id), id, wet);
}

/* Returns the places in turn, starting with the centre. */
static Place
from_center(guint turn)
{
    return turn == 0 ? CENTER : turn <= CENTER ? turn - 1 : turn;
}

static void
mark_map(Marker *marker)
{
    const Picks *picks = &marker->group->picks;

    add_property(marker, picks_get(picks, PICK_GROUND, 0), "key", "groundTile");
    for (guint i = 0; i < picks->of[PICK_GROUNDS]->len; i++)
        add_property(marker, picks_get(picks, PICK_GROUNDS, i), "key", "groundTile");
    add_property(marker, picks_get(picks, PICK_PATH, 0), "key", "pathTile");
    for (Place place = 0; place < PLACES; place++) {
        Tile border = picks_get(picks, PICK_BORDER_CORNERS, place);

        if (!border.sheet)
            border = picks_get(picks, PICK_BORDER_SIDES, place);
        if (!border.sheet && place % 2)
            border = picks_get(picks, PICK_BORDER, 0);
        add_key(marker, picks_get(picks, PICK_RING, place), "", "", ring_names[place]);
        add_key(marker, picks_get(picks, PICK_RING_CORNERS, place), "", "corner-",
                ring_names[place]);
        add_key(marker, border, "border-", "", side_names[place]);
        add_key(marker, picks_get(picks, PICK_BORDER_INNER_CORNERS, place), "border-",
                "inner-corner-", side_names[place]);
        add_to_terrain(marker, "map-border-inner-walls", picks_get(picks, PICK_BORDER_WALLS, place),
                       wall_slots[place].slot, wall_slots[place].concave);
    }
}

static void
mark_walls(Marker *marker, const Spot *spot, const char *suffix, Pick walls, Pick corners)
{
    g_autofree char *name = g_strconcat(spot->item.key, suffix, NULL);

    for (guint turn = 0; turn < PLACES; turn++) {
        Place place = from_center(turn);

        add_to_terrain(marker, name, picks_get(&spot->picks, walls, place), place, FALSE);
        add_to_terrain(marker, name, picks_get(&spot->picks, corners, place), place, TRUE);
    }
}

static void
mark_spot(Marker *marker, const Spot *spot)
{
    const char *key = spot->item.key;
    Tile fill = spot_fill(spot);

    add_property(marker, fill, "groundSpots", key);
    for (guint turn = 0; turn < PLACES; turn++) {
        Place place = from_center(turn);

        add_key(marker, place == CENTER ? fill : spot_ring(spot, place), key, "-",
                ring_names[place]);
        add_to_terrain(marker, key, spot_ring(spot, place), place, FALSE);
    }
    for (guint i = 0; i < G_N_ELEMENTS(corner_places); i++) {
        Place place = corner_places[i];
        Tile corner = picks_get(&spot->picks, PICK_RING_CORNERS, place);

        /* Reldens reads no key of a spot that has no corners, so the fill stands in for them. */
        add_key(marker, picks_has(&spot->picks, PICK_RING_CORNERS) ? corner : fill, key, "-corner-",
                ring_names[place]);
        add_to_terrain(marker, key, corner, place, TRUE);
    }
    mark_walls(marker, spot, "-inner-walls", PICK_INNER_WALLS, PICK_INNER_WALL_CORNERS);
    mark_walls(marker, spot, "-outer-walls", PICK_OUTER_WALLS, PICK_OUTER_WALL_CORNERS);
}

GArray *
group_mark_picks(Group *group)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Marker marker = {group, g_array_new(FALSE, FALSE, sizeof(Tile)), seen};

    mark_map(&marker);
    for (guint i = 0; i < group->spots->len; i++)
        mark_spot(&marker, group->spots->pdata[i]);
    return marker.marked;
}

static void
animate(Group *group, const Animation *animation, guint used)
{
    g_autoptr(GArray) frames = animation_frames(animation);
    const char *name = mw_json_peek_string(animation->raw, "name");
    MwTileset *tileset = group_tileset(group, animation->base);
    int id = tile_id(animation->base);
    gboolean is_used = mw_map_art_cell(group->map, tileset, id) < used;

    if (!is_used || frames->len == 0) {
        session_warn(group->session, animation->base.sheet, "animation \"%s\" is left out: %s",
                     name ? name : "",
                     is_used ? "it has no frames" : "no element, role or spot uses its first tile");
        return;
    }

    GArray *played = mw_tileset_info(tileset, id)->frames;

    if (played->len)
        session_warn(group->session, animation->base.sheet,
                     "animation \"%s\" replaces an earlier one with the same first tile",
                     name ? name : "");
    g_array_set_size(played, 0);
    for (guint i = 0; i < frames->len; i++) {
        const Frame *frame = &g_array_index(frames, Frame, i);

        g_array_append_vals(played, &(MwFrame){tile_id(frame->tile), frame->milliseconds}, 1);
    }
}

void
group_mark_animations(Group *group)
{
    /* So far, the palette holds just what the layers use. */
    guint used = group->map->palette->len;

    for (guint i = 0; i < group->sheets->len; i++) {
        const Sheet *sheet = group->sheets->pdata[i];

        if (mw_json_peek_bool(sheet->values, "skipTileAnimations", FALSE))
            continue;
        for (guint j = 0; j < sheet->animations->len; j++)
            if (((const Animation *)sheet->animations->pdata[j])->base.sheet)
                animate(group, sheet->animations->pdata[j], used);
    }
}
