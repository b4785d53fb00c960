/* From codes and things to tiles. */
#include "level.h"

#define MOST_VARIANTS 3

static const char *const thing_tiles[THINGS] = {
    [THING_RUBBLE] = "rubble",
    [THING_POOL] = "pool",
    [THING_BARREL] = "barrel",
    [THING_CHEST] = "chest",
    [THING_ALTAR] = "altar",
    [THING_THRONE] = "throne",
    [THING_HEARTH] = "hearth",
    [THING_PILLAR] = "pillar",
    [THING_BED] = "bed",
    [THING_TABLE] = "table",
    [THING_BOOKSHELF] = "bookshelf",
    [THING_SHELF] = "shelf",
    [THING_COUNTER] = "counter",
    [THING_TILL] = "counter-till",
    [THING_COUNTER_END] = "counter-end-e",
    [THING_STAIRS_UP] = "stairs-up",
    [THING_STAIRS_DOWN] = "stairs-down",
    [THING_TRAPDOOR] = "trapdoor",
};

typedef struct {
    const Level *level;
    /* The cells that have been looked up. */
    MwCell stone[MOST_VARIANTS], boards[MOST_VARIANTS], walls[16], doors[2], things[THINGS];
} Drawing;

static MwCell
look_up(const Drawing *drawing, MwCell *known, const char *family, const char *piece)
{
    if (!*known) {
        g_autofree char *name = g_strconcat("interior-", family, piece, NULL);

        *known = mw_map_named_cell(drawing->level->map, name);
    }
    return *known;
}

static gboolean
is_masonry(MwPoint at, gpointer user)
{
    Code code = level_at(((const Drawing *)user)->level, at);

    return code == CODE_WALL || code == CODE_DOOR;
}

static MwCell
ground_cell(Drawing *drawing, MwPoint at, Code code)
{
    static const char *const numbers[MOST_VARIANTS] = {"1", "2", "3"};
    gboolean rough = drawing->level->rough;

    if (code > CODE_DOOR) {
        guint variant = mw_variant_at(at.x, at.y, rough ? 2 : MOST_VARIANTS);

        if (code == CODE_BOARDS)
            return look_up(drawing, &drawing->boards[variant], "boards-", numbers[variant]);
        return look_up(drawing, &drawing->stone[variant], rough ? "cave-floor-" : "floor-",
                       numbers[variant]);
    }
    if (code == CODE_WALL && rough)
        return look_up(drawing, &drawing->walls[0], "cave-wall", NULL);

    guint arms = mw_autotile_arms(at, is_masonry, drawing);
    gboolean across = (arms & 1U << MW_EAST) != 0;

    if (code == CODE_WALL)
        return look_up(drawing, &drawing->walls[arms], "wall-", mw_autotile_connector(arms));
    return look_up(drawing, &drawing->doors[across], rough ? "cave-mouth-" : "door-",
                   across ? "h" : "v");
}

void
level_draw(const Level *level, const char *kind)
{
    MwMap *map = level->map;
    MwGrid *ground = mw_map_add_layer(map, MW_LAYER_TILES, "ground")->cells;
    MwGrid *furnishings = mw_map_add_layer(map, MW_LAYER_TILES, "furnishings")->cells;
    g_autofree MwCell *row = g_new(MwCell, level->width);
    Drawing drawing = {level};

    map->width = level->width;
    map->height = level->height;
    map->setting = MW_SETTING_INDOOR;
    mw_set_string(&map->environ, kind);
    map->has_start = TRUE;
    map->start = level->way_in;
    for (MwPoint at = {0}; at.y < level->height; at.y++) {
        for (at.x = 0; at.x < level->width; at.x++) {
            Code code = level->codes[level_index(level, at)];
            Thing thing = level_thing(level, at);

            row[at.x] = code == CODE_VOID ? 0 : ground_cell(&drawing, at, code);
            if (thing_tiles[thing])
                mw_grid_set(furnishings, at.x, at.y,
                            look_up(&drawing, &drawing.things[thing], thing_tiles[thing], NULL));
        }
        mw_grid_write_row(ground, 0, at.y, level->width, row);
    }
}
