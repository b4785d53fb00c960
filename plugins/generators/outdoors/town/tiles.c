/* From the plan to tiles and cell notes. */
#include "town.h"

#include <string.h>

typedef enum {
    ROAD,
    STREET,
    BRIDGE,
    WALL,
    GATE,
    WATER_GATE,
    HEDGE,
    WAYS
} Way;

/* Each name is looked up once. */
typedef struct {
    MwMap *map;
    MwCell uses[USES], ornaments[ORNAMENTS], ways[WAYS][16], roofs[MATERIALS][16];
    MwCell kinds[MOST_KINDS], door;
} Palette;

/* Returns the tile "FAMILY-PIECE". */
static MwCell
find_tile(Palette *palette, MwCell *known, const char *family, const char *piece)
{
    if (!*known) {
        char name[64];

        stpcpy(stpcpy(stpcpy(name, family), "-"), piece);
        *known = mw_map_named_cell(palette->map, name);
    }
    return *known;
}

static MwCell
find_named(Palette *palette, MwCell *known, const char *name)
{
    return *known ? *known : (*known = mw_map_named_cell(palette->map, name));
}

/* A piece for two things that cross draws both. */
static MwCell
find_way(Palette *palette, const Plot *plot)
{
    static const char *const families[WAYS] = {"road",      "town-street", "town-bridge",
                                               "town-wall", "town-gate",   "town-water-gate",
                                               "town-hedge"};
    guint arms = plot->wall ? plot->wall : plot->street ? plot->street : plot->hedge;
    Way way = plot->is & IS_RIVER ? BRIDGE : plot->is & IS_PAVED ? STREET : ROAD;

    if (plot->wall)
        way = plot->street ? GATE : plot->is & IS_WATER ? WATER_GATE : WALL;
    else if (!plot->street)
        way = HEDGE;
    if (palette->ways[way][arms])
        return palette->ways[way][arms];
    return find_tile(palette, &palette->ways[way][arms], families[way],
                     way == WALL ? mw_autotile_connector(arms) : mw_autotile_path(arms));
}

/* The land's own tiles first, and then the town's in their place. */
static void
draw_plots(Town *town, Palette *palette)
{
    static const char *const ornaments[ORNAMENTS] = {NULL,        "town-tree",     "town-boat",
                                                     "town-cart", "town-haystack", "town-statue",
                                                     "market",    "town-tower"};
    Land *land = town->land;
    Biome wood = biome_named(town_countryside(mw_job_string(land->job, "ground"))->wood);
    int width = town->bounds.width;
    g_autofree MwCell *ground = g_new(MwCell, width);
    const Plot *plot = town->plots;

    for (gsize i = 0, area = land_area(land); i < area; i++)
        if (plot[i].use == USE_WOOD || plot[i].use == USE_PAVING)
            land->cells[i].biome = plot[i].use == USE_WOOD ? wood : PLAZA;
    land_draw(land);
    for (int y = 0; y < town->bounds.height; y++) {
        mw_grid_read_row(land->ground, 0, y, width, ground);
        for (int x = 0; x < width; x++, plot++) {
            MwCell turn = plot->is & IS_TURNED ? MW_CELL_FLIP_DIAGONAL : 0;

            if (plot->use >= USE_YARD)
                ground[x] =
                    find_tile(palette, &palette->uses[plot->use], "town", use_names[plot->use]) |
                    (plot->use >= USE_WHEAT ? turn : 0);
            if (plot->wall | plot->street | plot->hedge && !(plot->is & IS_SQUARE))
                mw_grid_set(land->ways, x, y, find_way(palette, plot));
            if (plot->ornament)
                mw_grid_set(land->places, x, y,
                            find_named(palette, &palette->ornaments[plot->ornament],
                                       ornaments[plot->ornament]) |
                                (plot->ornament == BOAT ? turn : 0));
        }
        mw_grid_write_row(land->ground, 0, y, width, ground);
    }
}

static void
draw_pier(const Town *town, Palette *palette, const Pier *pier)
{
    MwDirection sea = town->programme->sea;
    const char side[] = {SIDE_LETTERS[sea], '\0'};

    for (int i = 0; i <= pier->length; i++) {
        MwPoint at = mw_point_step(pier->quay, sea, i);
        gboolean is_end = i == 0 || i == pier->length;
        MwCell tile = 0;

        find_tile(palette, &tile,
                  !is_end ? "dock-pier"
                  : i     ? "dock-pier-head"
                          : "dock-quay",
                  is_end    ? side
                  : sea % 2 ? "h"
                            : "v");
        mw_grid_set(town->land->ways, at.x, at.y, tile);
    }
}

static void
write_notes(const Town *town, const Lot *lot)
{
    JsonObject *notes = mw_map_cell_notes(town->land->map, lot->door);
    int east = round_down(100 * (lot->middle.x - lot->box.x - lot->box.width / 2.0) + 0.5);
    int south = round_down(100 * (lot->middle.y - lot->box.y - lot->box.height / 2.0) + 0.5);

    json_object_set_string_member(
        notes, "poi",
        lot->kind == KIND_CASTLE || lot->kind == KIND_GRAVEYARD ? "landmark" : "settlement");
    if (!town_has_roof(town, lot) || !(lot->degrees || east || south))
        return;

    JsonArray *pose = mw_json_add_array(notes, "pose");

    json_array_add_int_element(pose, lot->degrees);
    json_array_add_int_element(pose, east);
    json_array_add_int_element(pose, south);
}

static void
draw_roof(Palette *palette, MwGrid *roofs, const Lot *lot, Material material)
{
    static const char *const families[MATERIALS] = {"town-thatch", "town-tile", "town-slate",
                                                    "town-shingle", "town-flat"};
    const Footprint *footprint = lot_footprint(lot);

    MW_FOR_CELLS (at, ((MwRect){0, 0, footprint->width, footprint->height})) {
        guint arms = 0;

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step(at, side, 1);

            arms |= footprint_has(footprint, next.x, next.y) ? ARM(side) : 0;
        }
        if (footprint_has(footprint, at.x, at.y))
            mw_grid_set(roofs, lot->box.x + at.x, lot->box.y + at.y,
                        find_tile(palette, &palette->roofs[material][arms], families[material],
                                  mw_autotile_path(arms)));
    }
}

/* A kind may have roofs of its own. Round a small town's square they are as in a market. */
static Material
choose_material(const Town *town, const Lot *lot)
{
    const Choices *own = &town->tables->kinds[lot->kind].roofs;
    int style = town_style_of(town, lot->district);

    if (style == STYLE_VILLAGE && town_remoteness(town, lot->middle) < town->dense)
        style = DISTRICT_CRAFTS;
    return town_choose(town, own->count ? own : &town->tables->styles[style].roofs);
}

void
town_draw(Town *town, const char *culture)
{
    static const MwCell door_flips[4] = {MW_CELL_FLIP_Y, MW_CELL_FLIP_DIAGONAL, 0,
                                         MW_CELL_FLIP_DIAGONAL | MW_CELL_FLIP_X};
    Land *land = town->land;
    const char *ground = mw_job_string(land->job, "ground");
    MwGrid *roofs = mw_map_add_layer(land->map, MW_LAYER_TILES, "roofs")->cells;
    MwGrid *doors = mw_map_add_layer(land->map, MW_LAYER_TILES, "doors")->cells;
    guint8 materials[MATERIALS] = {THATCH, TILE, SLATE, SHINGLE, FLAT};
    Palette palette = {land->map};

    if (!g_str_equal(culture, ground))
        town_swap_materials(culture, materials);
    town_swap_materials(ground, materials);
    draw_plots(town, &palette);
    for (guint i = 0; i < town->piers->len; i++)
        draw_pier(town, &palette, &g_array_index(town->piers, Pier, i));
    for (guint i = 0; i < town->lots->len; i++) {
        const Lot *lot = town_lot(town, i);

        if (lot->is_removed)
            continue;
        mw_grid_set(
            land->places, lot->door.x, lot->door.y,
            find_named(&palette, &palette.kinds[lot->kind], town->tables->kinds[lot->kind].tile));
        write_notes(town, lot);
        if (!town_has_roof(town, lot))
            continue;
        draw_roof(&palette, roofs, lot, materials[choose_material(town, lot)]);
        mw_grid_set(doors, lot->door.x, lot->door.y,
                    find_named(&palette, &palette.door, "town-door") | door_flips[lot->facing]);
    }
    land->map->start = town->start;
}
