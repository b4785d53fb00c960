/* Reads what stands on each cell of the window. */
#include "town.h"

#include <mapwright/json.h>

/* What a palette entry needs besides its role. */
typedef struct {
    guint8 land, arms;
} Facts;

static Role
role_of(const MwCatalogTile *tile)
{
    static const struct {
        const char *family;
        Role role;
    } roles[] = {
        {"plaza", ROLE_PLAZA},
        {"water", ROLE_WATER},
        {"deep-water", ROLE_DEEP_WATER},
        {"deepWater", ROLE_DEEP_WATER},
        {"town-wheat", ROLE_WHEAT},
        {"town-greens", ROLE_GREENS},
        {"town-fallow", ROLE_FALLOW},
        {"farmland", ROLE_FARMLAND},
        {"town-garden", ROLE_GARDEN},
        {"town-court-garden", ROLE_GARDEN},
        {"town-orchard", ROLE_ORCHARD},
        {"town-pasture", ROLE_PASTURE},
        {"town-graves", ROLE_GRAVES},
        {"coast", ROLE_SHORE},
        {"road", ROLE_ROAD},
        {"town-street", ROLE_STREET},
        {"town-bridge", ROLE_BRIDGE},
        {"river-bridge", ROLE_RIVER_BRIDGE},
        {"river-ford", ROLE_FORD},
        {"town-gate", ROLE_GATE},
        {"dock-quay", ROLE_QUAY},
        {"town-water-gate", ROLE_WATER_GATE},
        {"river", ROLE_RIVER},
        {"town-wall", ROLE_WALL},
        {"town-hedge", ROLE_HEDGE},
        {"dock-pier", ROLE_PIER},
        {"town-door", ROLE_DOOR},
        {"town-tower", ROLE_TOWER},
        {"town-tree", ROLE_TREE},
        {"town-boat", ROLE_BOAT},
        {"well", ROLE_WELL},
        {"fountain", ROLE_FOUNTAIN},
        {"market", ROLE_MARKET},
        {"graveyard", ROLE_GRAVEYARD},
        {"town-cart", ROLE_PROP},
        {"town-haystack", ROLE_PROP},
        {"town-statue", ROLE_PROP},
    };

    for (guint i = 0; i < G_N_ELEMENTS(roles); i++)
        if (g_str_equal(roles[i].family, tile->family))
            return roles[i].role;
    if (mw_catalog_flag(tile, "roof"))
        return ROLE_ROOF;
    if (g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), "places") == 0)
        return ROLE_KIND;
    return mw_town_land_of(tile) >= 0 ? ROLE_LAND : ROLE_NONE;
}

/* A quay or a pier has one arm, by the last letter of its name. */
static guint
arms_of(const MwCatalogTile *tile, Role role)
{
    char last = tile->name[strlen(tile->name) - 1];

    if (role == ROLE_QUAY || role == ROLE_PIER)
        return last == 'e' || last == 'h' ? 2 : last == 's' ? 4 : last == 'w' ? 8 : 1;
    return role >= ROLE_ROAD && role <= ROLE_ROOF ? mw_catalog_arms(tile) : 0;
}

/* Sets `roles`, and returns a new array for the palette. */
static Facts *
read_palette(Town *town)
{
    const MwScene *scene = town->scene;
    guint count = scene->map->palette->len;
    Facts *facts = g_new0(Facts, count);

    town->roles = g_new0(guint8, count);
    for (MwCell cell = 1; cell < count; cell++) {
        const MwCatalogTile *tile =
            scene->sprites[cell].used ? scene->sprites[cell].built_in : NULL;

        if (!tile)
            continue;
        town->roles[cell] = (guint8)role_of(tile);
        facts[cell] = (Facts){(guint8)MAX(0, mw_town_land_of(tile)),
                              (guint8)arms_of(tile, town->roles[cell])};
    }
    return facts;
}

static guint8
flip_arms(guint arms, MwCell cell)
{
    guint8 flipped = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (arms & 1U << side)
            flipped |= 1U << flip_side(side, cell);
    return flipped;
}

static void
note_piece(TownCell *cell, Role role, guint8 arms)
{
    guint8 across = arms ^ 15;

    if (role <= ROLE_QUAY) {
        cell->way = (guint8)role;
        cell->road_arms = role == ROLE_GATE   ? across
                          : role == ROLE_QUAY ? (arms << 2 | arms >> 2) & 15
                                              : arms;
    }
    if (role == ROLE_RIVER || role == ROLE_RIVER_BRIDGE || role == ROLE_FORD ||
        (role == ROLE_WATER_GATE && !is_wet(cell))) {
        cell->has_river = TRUE;
        cell->river_arms = role == ROLE_RIVER ? arms : across;
    }
    if (role == ROLE_WALL || role == ROLE_GATE || role == ROLE_WATER_GATE) {
        cell->wall = (guint8)role;
        cell->wall_arms = arms;
    }
    if (role == ROLE_PIER || role == ROLE_QUAY) {
        cell->has_pier = TRUE;
        cell->pier_side = (guint8)g_bit_nth_lsf(arms, -1);
    }
    if (role == ROLE_HEDGE) {
        cell->has_hedge = TRUE;
        cell->hedge_arms = arms;
    }
}

static void
note_tile(TownCell *cell, guint layer, MwCell tile, Role role, Facts facts)
{
    if (role < ROLE_SHORE) {
        *cell = (TownCell){(guint8)role, .land = facts.land, .has_tiles = TRUE,
                           .turned = (tile & MW_CELL_FLIP_DIAGONAL) != 0,
                           .buried_layers = (guint16)(layer + 1)};
    } else if (role >= ROLE_TOWER) {
        cell->thing = (guint8)role;
        cell->thing_tile = tile;
    } else if (role == ROLE_KIND) {
        cell->kind_tile = MW_CELL_INDEX(tile);
    } else if (role == ROLE_DOOR) {
        cell->has_door = TRUE;
        cell->door_side = (guint8)flip_side(MW_SOUTH, tile);
    } else if (role == ROLE_ROOF) {
        cell->roof_tile = MW_CELL_INDEX(tile);
        cell->roof_arms = flip_arms(facts.arms, tile);
    } else if (role != ROLE_SHORE) {
        note_piece(cell, role, flip_arms(facts.arms, tile));
    }
    if (role > ROLE_SHORE && role != ROLE_KIND && role != ROLE_DOOR)
        cell->low_layers = (guint16)layer;
}

static void
read_layer(Town *town, guint index, const Facts *facts)
{
    const TileLayer *layer = scene_layer(town->scene, index);
    MwRect cells = mw_rect_intersect(town->window, town->scene->extent);
    g_autofree MwCell *row = g_new(MwCell, cells.width);
    g_autofree MwCell *covered = g_new(MwCell, cells.width);

    for (int y = cells.y; y < cells.y + cells.height; y++) {
        TownCell *cell = &town->cells[town_index(town, (MwPoint){cells.x, y})];

        mw_grid_read_row(layer->source->cells, cells.x, y, cells.width, row);
        mw_grid_read_row(layer->covered, cells.x, y, cells.width, covered);
        for (int i = 0; i < cells.width; i++, cell++) {
            MwCell entry = MW_CELL_INDEX(row[i]);

            cell->has_tiles |= entry != 0;
            if (town->roles[entry] && !covered[i] && layer->opacity == 1)
                note_tile(cell, index, row[i], town->roles[entry], facts[entry]);
        }
    }
}

/* An empty cell takes a neighbour's ground, so that no shore follows the edge of the fog. Under
 * fog, a roof goes on for a cell where its piece says that it does. */
static void
fill_empty_cell(const Town *town, MwPoint at, TownCell *cell)
{
    const MwGrid *known = town->scene->stage ? town->scene->stage->known : NULL;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        const TownCell *next = town_beside(town, at, side);

        if (!next->has_tiles)
            continue;
        if (!cell->ground)
            *cell = (TownCell){next->ground, .land = next->land, .turned = next->turned,
                               .roof_arms = cell->roof_arms, .roof_tile = cell->roof_tile};
        if (known && !cell->roof_tile && next->roof_arms & 1U << opposite_of(side) &&
            !mw_grid_get(known, at.x, at.y)) {
            cell->roof_tile = next->roof_tile;
            cell->roof_arms = 1U << side;
        }
    }
}

/* Ground runs on beyond the map's edge, and so do the roads and rivers that leave by it. */
static void
fill_outer_cell(const Town *town, MwPoint at, TownCell *cell)
{
    MwRect map = town->scene->extent;
    MwPoint edge = {CLAMP(at.x, map.x, map.x + map.width - 1),
                    CLAMP(at.y, map.y, map.y + map.height - 1)};
    const TownCell *own = town_cell(town, edge);
    MwDirection out = at.x == edge.x ? (at.y < edge.y ? MW_NORTH : MW_SOUTH)
                                     : (at.x < edge.x ? MW_WEST : MW_EAST);
    guint8 straight = 1U << out | 1U << opposite_of(out);

    if (own->ground >= ROLE_WHEAT && mw_steps_between(at, edge) > 1)
        return;
    *cell = (TownCell){own->ground, .land = own->land, .turned = own->turned, .has_tiles = TRUE};
    if (at.x != edge.x && at.y != edge.y)
        return;
    if (own->road_arms & 1U << out) {
        cell->way = own->way == ROLE_STREET ? ROLE_STREET : ROLE_ROAD;
        cell->road_arms = straight;
    }
    if (own->river_arms & 1U << out) {
        cell->has_river = TRUE;
        cell->river_arms = straight;
    }
}

void
mw_town_survey(Town *town)
{
    g_autofree Facts *facts = read_palette(town);
    MwRect map = town->scene->extent;

    town->cells = g_new0(TownCell, (gsize)town->window.width * town->window.height);
    for (guint i = 0; i < town->scene->own_layers; i++)
        read_layer(town, i, facts);

    MwRect inside = mw_rect_intersect(town->window, map);

    MW_FOR_CELLS (at, inside)
        if (!town_cell(town, at)->has_tiles)
            fill_empty_cell(town, at, &town->cells[town_index(town, at)]);
    MW_FOR_CELLS (at, town->window)
        if (!mw_rect_contains(map, at))
            fill_outer_cell(town, at, &town->cells[town_index(town, at)]);
}
