/* From cells to tiles. */
#include "land.h"

typedef enum {
    ROAD,
    RIVER,
    BRIDGE,
    FORD,
    WALL,
    GATE,
    WATER_GATE,
    WAYS,
} Way;

/* Each name is looked up once. */
typedef struct {
    MwCell grounds[BIOMES][MOST_VARIANTS];
    MwCell shores[16];
    MwCell ways[WAYS][16];
} Palette;

static MwCell
find_piece(Land *land, MwCell *known, const char *family, const char *piece)
{
    if (!*known) {
        g_autofree char *name = g_strconcat(family, "-", piece, NULL);

        *known = mw_map_named_cell(land->map, name);
    }
    return *known;
}

/* A piece for two things that cross draws both. */
static MwCell
find_way(Land *land, Palette *palette, const Cell *cell)
{
    static const char *const families[WAYS] = {
        "road", "river", "river-bridge", "river-ford", "town-wall", "town-gate", "town-water-gate",
    };
    guint arms = cell->wall ? cell->wall : cell->road ? cell->road : cell->river;
    Way way = cell->road ? ROAD : RIVER;

    if (cell->wall)
        way = cell->road ? GATE : cell->river ? WATER_GATE : WALL;
    else if (cell->road && cell->river)
        way = cell->remote ? FORD : BRIDGE;
    return find_piece(land, &palette->ways[way][arms], families[way],
                      way == WALL ? mw_autotile_connector(arms) : mw_autotile_path(arms));
}

void
land_draw(Land *land)
{
    static const char *const numbers[MOST_VARIANTS] = {"1", "2", "3", "4", "5"};
    Palette palette = {0};

    MW_FOR_CELLS (at, land->bounds) {
        const Cell *cell = land_at(land, at);
        const BiomeInfo *biome = &biomes[cell->biome];

        if (cell->blank)
            continue;

        guint variant = mw_variant_at(at.x, at.y, biome->variants);

        mw_grid_set(land->ground, at.x, at.y,
                    find_piece(land, &palette.grounds[cell->biome][variant], biome->name,
                               numbers[variant]));
        if (cell->shore)
            mw_grid_set(
                land->shores, at.x, at.y,
                find_piece(land, &palette.shores[cell->shore], "coast", coast_piece(cell->shore)));
        /* Streets open onto the cobbles. */
        if ((cell->road || cell->river || cell->wall) && cell->biome != PLAZA)
            mw_grid_set(land->ways, at.x, at.y, find_way(land, &palette, cell));
    }
}

void
land_mark(Land *land, MwPoint at, int span, const char *tile, const char *poi)
{
    JsonObject *notes = mw_map_cell_notes(land->map, at);
    MwRect square = {at.x, at.y, span, span};

    mw_grid_set(land->places, at.x, at.y, mw_map_named_cell(land->map, tile));
    json_object_set_string_member(notes, "poi", poi);
    if (span > 1)
        json_object_set_int_member(notes, "span", span);
    MW_FOR_CELLS (each, square)
        land_at(land, each)->taken = TRUE;
}
