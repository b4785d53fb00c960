/* From carved floor to tiles: walls, doors, stairs and furnishings. */
#include "level.h"

#define FLOOR_VARIANTS 3
#define SMALLEST_HALL 7
#define FLOORS_PER_RUBBLE 40

static gboolean
is_floor(MwPoint at, gpointer level)
{
    return level_at(level, at) >= CODE_CORRIDOR;
}

static gboolean
is_masonry(MwPoint at, gpointer level)
{
    return level_at(level, at) == CODE_WALL || level_at(level, at) == CODE_DOOR;
}

void
level_wrap_walls(Level *level)
{
    for (int y = 1; y < level->height - 1; y++) {
        for (int x = 1; x < level->width - 1; x++) {
            for (int i = 0; i < 9 && is_floor((MwPoint){x, y}, level); i++) {
                MwPoint beside = {x - 1 + i % 3, y - 1 + i / 3};

                if (level_at(level, beside) == CODE_VOID)
                    level_put(level, beside, CODE_WALL);
            }
        }
    }
}

/* A corridor cell that leaves a room between two walls. */
static gboolean
is_doorway(Level *level, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (level_at(level, mw_point_step(at, side, 1)) == CODE_ROOM &&
            is_floor(mw_point_step(at, side, -1), level) &&
            level_at(level, mw_point_step(at, (side + 1) % 4, 1)) == CODE_WALL &&
            level_at(level, mw_point_step(at, (side + 1) % 4, -1)) == CODE_WALL)
            return TRUE;
    return FALSE;
}

void
level_hang_doors(Level *level, int percent)
{
    for (MwPoint at = {0}; percent && at.y < level->height; at.y++)
        for (at.x = 0; at.x < level->width; at.x++)
            if (level_at(level, at) == CODE_CORRIDOR && is_doorway(level, at) &&
                mw_rng_chance(&level->looks, percent, 100))
                level_put(level, at, CODE_DOOR);
}

typedef struct {
    Level *level;
    MwMap *map;
    MwGrid *ground, *furnishings;
    /* Of the current walk. */
    MwGrid *visited;
    MwPoint farthest;
} Drawing;

static void
draw_ground(Drawing *drawing)
{
    Level *level = drawing->level;
    /* Names are looked up once each. */
    MwCell floors[FLOOR_VARIANTS] = {0};
    MwCell walls[16] = {0};

    for (MwPoint at = {0}; at.y < level->height; at.y++) {
        for (at.x = 0; at.x < level->width; at.x++) {
            Code code = level_at(level, at);

            if (code == CODE_VOID)
                continue;

            guint arms = code <= CODE_DOOR ? mw_autotile_arms(at, is_masonry, level) : 0;
            guint variant = mw_variant_at(at.x, at.y, FLOOR_VARIANTS);
            MwCell door = 0;
            MwCell *cell = code == CODE_WALL ? &walls[arms] : &floors[variant];
            char name[32];

            if (code == CODE_DOOR)
                cell = &door;
            if (!*cell) {
                if (code == CODE_WALL)
                    g_snprintf(name, sizeof name, "interior-wall-%s", mw_autotile_connector(arms));
                else if (code == CODE_DOOR)
                    g_snprintf(name, sizeof name, "interior-door-%s",
                               arms & 1U << MW_EAST ? "h" : "v");
                else
                    g_snprintf(name, sizeof name, "interior-floor-%u", variant + 1);
                *cell = mw_map_named_cell(drawing->map, name);
            }
            mw_grid_set(drawing->ground, at.x, at.y, *cell);
        }
    }
}

static MwMeaning
meaning_at(const Drawing *drawing, const MwGrid *cells, MwPoint at)
{
    return mw_map_tile(drawing->map, mw_grid_get(cells, at.x, at.y))->meaning;
}

static gboolean
is_bare_floor(const Drawing *drawing, MwPoint at)
{
    return meaning_at(drawing, drawing->ground, at) == MW_MEANING_FLOOR &&
           !mw_grid_get(drawing->furnishings, at.x, at.y);
}

static gboolean
walk_onto(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Drawing *drawing = user;

    if (level_at(drawing->level, at) < CODE_DOOR || mw_grid_get(drawing->visited, at.x, at.y) ||
        meaning_at(drawing, drawing->furnishings, at) == MW_MEANING_OBSTACLE)
        return FALSE;
    mw_grid_set(drawing->visited, at.x, at.y, 1);
    if (is_bare_floor(drawing, at))
        drawing->farthest = at;
    return TRUE;
}

/* No other cell's shortest way leads through this one, so whatever stands on it blocks nothing. */
static MwPoint
find_farthest(Drawing *drawing)
{
    g_autoptr(MwGrid) visited = mw_grid_new();

    drawing->visited = visited;
    mw_flood(drawing->level->way_in, walk_onto, drawing, NULL);
    drawing->visited = NULL;
    return drawing->farthest;
}

static void
put(Drawing *drawing, MwGrid *cells, MwPoint at, const char *name)
{
    mw_grid_set(cells, at.x, at.y, mw_map_named_cell(drawing->map, name));
}

/* With bare floor all round it, a pillar cuts nothing off and stands beside no door or stairs. */
static void
try_pillar(Drawing *drawing, MwPoint at)
{
    for (int i = 0; i < 9; i++)
        if (!is_bare_floor(drawing, (MwPoint){at.x - 1 + i % 3, at.y - 1 + i / 3}))
            return;
    put(drawing, drawing->furnishings, at, "interior-pillar");
}

static void
raise_pillars(Drawing *drawing)
{
    for (guint i = 0; i < drawing->level->rooms->len; i++) {
        const Room *room = level_room(drawing->level, i);
        MwRect floor = room->floor;

        if (room->round || MIN(floor.width, floor.height) < SMALLEST_HALL ||
            !mw_rng_chance(&drawing->level->looks, 1, 2))
            continue;
        /* In from both ends, so that the rows are symmetrical. */
        for (int left = 1, right = floor.width - 2; left <= right && left + 1 != right;
             left += 2, right -= 2) {
            for (int corner = 0; corner < 4; corner++)
                try_pillar(drawing, (MwPoint){floor.x + (corner % 2 ? right : left),
                                              floor.y + (corner / 2 ? floor.height - 2 : 1)});
        }
    }
}

static void
scatter_rubble(Drawing *drawing)
{
    g_auto(MwGridIter) it = mw_grid_iter(drawing->ground);

    while (mw_grid_next(&it))
        if (is_bare_floor(drawing, (MwPoint){it.x, it.y}) &&
            mw_rng_chance(&drawing->level->looks, 1, FLOORS_PER_RUBBLE))
            put(drawing, drawing->furnishings, (MwPoint){it.x, it.y}, "interior-rubble");
}

static void
put_stairs(Drawing *drawing, MwPoint at, const char *name, const char *target)
{
    put(drawing, drawing->ground, at, name);
    mw_map_add_link(drawing->map, at, target);
}

void
level_draw(Level *level, MwMap *map, const char *above, const char *below)
{
    Drawing drawing = {.level = level, .map = map};

    map->width = level->width;
    map->height = level->height;
    map->setting = MW_SETTING_INDOOR;
    mw_set_string(&map->environ, "dungeon");
    map->has_start = TRUE;
    map->start = level->way_in;
    drawing.ground = mw_map_add_layer(map, MW_LAYER_TILES, "ground")->cells;
    drawing.furnishings = mw_map_add_layer(map, MW_LAYER_TILES, "furnishings")->cells;
    draw_ground(&drawing);
    if (above)
        put_stairs(&drawing, level->way_in, "interior-stairs-up", above);
    if (below)
        put_stairs(&drawing, find_farthest(&drawing), "interior-stairs-down", below);
    raise_pillars(&drawing);
    if (!below)
        put(&drawing, drawing.furnishings, find_farthest(&drawing), "interior-chest");
    scatter_rubble(&drawing);
}
