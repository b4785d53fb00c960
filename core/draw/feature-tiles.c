/* Chooses the tiles that show doors as they stand, and traps, keys and treasure. It reads only the
 * map and features that it is given, so for players it can show nothing that they do not know. */
#include <mapwright/draw.h>
#include <mapwright/projection.h>

/* Each of those before KEY is followed by its half, the west one of a pair. */
typedef enum {
    DOORWAY = 0,
    DOOR = 2,
    DOOR_OPEN = 4,
    PORTCULLIS = 6,
    PORTCULLIS_OPEN = 8,
    WINDOW = 10,
    KEY = 12,
    TRAP,
    TREASURE,
    LOCKED,
    SECRET,
    UNFOUND,
    /* Of three in a row. */
    DOOR_WING,
    DOOR_MIDDLE,
    PORTCULLIS_MIDDLE,
    PORTCULLIS_OPEN_MIDDLE,
    DOORWAY_MIDDLE,
} Piece;

/* clang-format off */
const char *const mw_feature_tile_names[] = {
    "play-doorway", "play-doorway-half",
    "play-door", "play-door-half",
    "play-door-open", "play-door-open-half",
    "play-portcullis", "play-portcullis-half",
    "play-portcullis-open", "play-portcullis-open-half",
    "play-window", "play-window-half",
    "play-key", "trap", "treasure", "play-locked", "play-secret", "play-unfound",
    "play-door-wing", "play-door-middle", "play-portcullis-middle", "play-portcullis-open-middle",
    "play-doorway-middle", NULL,
};
/* clang-format on */

typedef struct {
    const MwMap *map;
    MwStage *stage;
    const MwCell *cells;
    const GPtrArray *features;
    /* For each cell with a door feature, its place among those, plus one. */
    MwGrid *doors;
    /* The cells that have a found trap. */
    MwGrid *found;
} Dresser;

/* The tile that gives a cell its meaning; or its topmost, if none has one. */
typedef struct {
    MwCell cell;
    MwMeaning meaning;
} Top;

typedef struct {
    /* DOORWAY if the cell has no door to draw. */
    Piece piece;
    /* It lies north to south. */
    gboolean upright;
    JsonObject *feature;
    Top top;
    /* NULL for a tile that is drawn in other art than the built-in. */
    const MwCatalogTile *built_in;
} Door;

/* Doors are drawn along two axes: on a staggered map its diagonals, and otherwise x and y. */
static MwPoint
step(const MwMap *map, MwPoint at, MwDirection side, int steps)
{
    MwProjection grid = map->orientation ? mw_map_projection(map) : (MwProjection){0};

    if (grid.kind != MW_PROJECTION_STAGGERED)
        return mw_point_step(at, side, steps);
    return mw_projection_from_axial(&grid,
                                    mw_point_step(mw_projection_to_axial(&grid, at), side, steps));
}

static Top
top_at(const MwMap *map, MwPoint at)
{
    Top top = {0};

    for (guint i = map->layers->len; i-- > 0 && !top.meaning;) {
        const MwLayer *layer = map->layers->pdata[i];
        MwCell cell = mw_grid_get(layer->cells, at.x, at.y);
        MwMeaning meaning = cell ? mw_map_cell_meaning(map, layer, cell) : MW_MEANING_NONE;

        if (cell && (meaning || !top.cell) && mw_layer_is_shown(layer))
            top = (Top){cell, meaning};
    }
    return top;
}

static void
put(const Dresser *dresser, MwStageLayer layer, MwPoint at, MwCell cell)
{
    mw_grid_set(dresser->stage->layers[layer]->cells, at.x, at.y, cell);
}

/* Returns 2 for a wall, 1 for a door, -2 for an open cell and 0 for an empty one. */
static int
solidity(const MwMap *map, MwPoint at)
{
    Top top = top_at(map, at);

    if (top.meaning == MW_MEANING_DOOR)
        return 1;
    return top.meaning == MW_MEANING_WALL ? 2 : top.cell ? -2 : 0;
}

static gboolean
is_upright(const MwMap *map, MwPoint at, const Door *door)
{
    const char *name =
        door->built_in && door->top.meaning != MW_MEANING_WALL ? door->built_in->name : "";
    gboolean turned = (door->top.cell & MW_CELL_FLIP_DIAGONAL) != 0;
    int lead = 0;

    if (g_str_has_suffix(name, "-h") || g_str_has_suffix(name, "-v"))
        return g_str_has_suffix(name, "-v") != turned;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        lead += solidity(map, step(map, at, side, 1)) * (side % 2 ? -1 : 1);
    return lead ? lead > 0 : turned;
}

static Piece
piece_of(const MwMap *map, const Door *door)
{
    JsonObject *feature = door->feature;
    gboolean is_door_tile = door->top.meaning == MW_MEANING_DOOR;
    gboolean open =
        mw_json_member(feature, "state")
            ? mw_feature_says(feature, "state", "open")
            : is_door_tile && !mw_tile_traits(mw_map_tile(map, door->top.cell)).blocks_sight;

    if (mw_feature_says(feature, "type", "window") || (!feature && !is_door_tile))
        return WINDOW;
    /* On any tile, it is down until it is said to be raised. */
    if (mw_feature_says(feature, "type", "portcullis"))
        return mw_feature_says(feature, "state", "open") ? PORTCULLIS_OPEN : PORTCULLIS;
    /* A cave's mouth has no leaf, and a gate has its own. */
    if (mw_catalog_flag(door->built_in, "gap") || mw_catalog_flag(door->built_in, "gate"))
        return DOORWAY;
    return open ? DOOR_OPEN : DOOR;
}

static gboolean
is_window_tile(const MwTile *tile)
{
    return tile->meaning == MW_MEANING_WALL &&
           g_strcmp0(mw_json_to_string(mw_catalog_fact(mw_catalog_find(tile->name), "look")),
                     "window") == 0;
}

static Door
door_at(const Dresser *dresser, MwPoint at)
{
    MwCell number = mw_grid_get(dresser->doors, at.x, at.y);
    Door door = {DOORWAY, .feature = number ? dresser->features->pdata[number - 1] : NULL,
                 .top = top_at(dresser->map, at)};
    const MwTile *tile = mw_map_tile(dresser->map, door.top.cell);

    if (!door.feature && door.top.meaning != MW_MEANING_DOOR && !is_window_tile(tile))
        return door;
    door.built_in = tile->tileset ? NULL : mw_catalog_find(tile->name);
    door.piece = piece_of(dresser->map, &door);
    door.upright = is_upright(dresser->map, at, &door);
    return door;
}

/* Returns whether the cell that lies `steps` along a door's wall has one of the same kind. */
static gboolean
has_twin(const Dresser *dresser, MwPoint at, const Door *door, int steps)
{
    Door other =
        door_at(dresser, step(dresser->map, at, door->upright ? MW_SOUTH : MW_EAST, steps));

    /* That makes the open and the closed piece of a kind alike. */
    return other.piece != DOORWAY && other.upright == door->upright &&
           (other.piece + 2) / 4 == (door->piece + 2) / 4;
}

/* Returns 1 or -1, the way to the other half of a double door; or 0. */
static int
find_other_half(const Dresser *dresser, MwPoint at, const Door *door)
{
    int way = has_twin(dresser, at, door, 1) - has_twin(dresser, at, door, -1);

    return way && !has_twin(dresser, at, door, 2 * way) ? way : 0;
}

/* Returns whether the cell that lies `steps` along a door's wall has one that stands alike. */
static gboolean
has_like(const Dresser *dresser, MwPoint at, const Door *door, int steps)
{
    Door other =
        door_at(dresser, step(dresser->map, at, door->upright ? MW_SOUTH : MW_EAST, steps));

    return other.piece == door->piece && other.upright == door->upright &&
           other.top.meaning == MW_MEANING_DOOR &&
           MW_CELL_INDEX(other.top.cell) == MW_CELL_INDEX(door->top.cell) &&
           !mw_json_peek_bool(other.feature, "secret", FALSE);
}

/* Exactly three built-in doors that stand alike are one great door. Returns whether this is of one,
 * and stores the way to its middle: 1, 0 or -1. */
static gboolean
find_great_door(const Dresser *dresser, MwPoint at, const Door *door, int *way)
{
    if (door->piece == WINDOW ||
        !mw_catalog_fact(mw_catalog_find(mw_map_tile(dresser->map, door->top.cell)->name), "look"))
        return FALSE;
    *way = has_twin(dresser, at, door, 1) - has_twin(dresser, at, door, -1);
    for (int steps = -2; steps <= 2; steps++)
        if (ABS(steps) == 2 ? has_twin(dresser, at, door, *way + steps)
                            : !has_like(dresser, at, door, *way + steps))
            return FALSE;
    return TRUE;
}

/* Returns the tile of one cell of a great door. An open one has nothing in its middle. */
static MwCell
great_door_tile(const Dresser *dresser, Piece piece, int way)
{
    if (piece == DOOR)
        return dresser->cells[way ? DOOR_WING : DOOR_MIDDLE];
    if (way)
        return dresser->cells[piece + 1];
    return piece == DOOR_OPEN
               ? 0
               : dresser->cells[piece == PORTCULLIS ? PORTCULLIS_MIDDLE : PORTCULLIS_OPEN_MIDDLE];
}

/* Returns the floor on either side of a door, or 0. */
static MwCell
floor_beside(const MwMap *map, MwPoint at, const Door *door)
{
    for (int way = 1; way >= -1; way -= 2) {
        Top top = top_at(map, step(map, at, door->upright ? MW_EAST : MW_SOUTH, way));

        if (top.meaning == MW_MEANING_FLOOR || top.meaning == MW_MEANING_GROUND)
            return top.cell;
    }
    return 0;
}

/* Returns whether the map's own tile already shows the door as it stands. */
static gboolean
is_drawn(const MwMap *map, const Door *door, gboolean in_run)
{
    if (door->piece == WINDOW && is_window_tile(mw_map_tile(map, door->top.cell)))
        return TRUE;
    if (door->top.meaning != MW_MEANING_DOOR)
        return FALSE;
    if (!door->built_in)
        return door->piece == DOOR || (door->piece == DOOR_OPEN && !door->feature);

    gboolean upright = g_str_has_suffix(door->built_in->name, "-v") !=
                       ((door->top.cell & MW_CELL_FLIP_DIAGONAL) != 0);

    return !in_run && upright == door->upright &&
           door->piece == (door->built_in->traits.blocks_sight ? DOOR : DOOR_OPEN);
}

static void
show_fitting(const Dresser *dresser, MwPoint at, const Door *door)
{
    int to_middle = 0;
    gboolean great = find_great_door(dresser, at, door, &to_middle);
    int way = great ? to_middle : find_other_half(dresser, at, door);
    MwCell mirror = door->upright ? MW_CELL_FLIP_Y : MW_CELL_FLIP_X;
    MwCell flips = (door->upright ? MW_CELL_FLIP_DIAGONAL : 0) | (way < 0 ? mirror : 0);
    gboolean filled =
        door->top.meaning == MW_MEANING_WALL ||
        (door->top.meaning == MW_MEANING_DOOR && !mw_catalog_flag(door->built_in, "gap"));
    MwCell floor = door->built_in ? 0 : floor_beside(dresser->map, at, door);
    MwCell tile =
        great ? great_door_tile(dresser, door->piece, way) : dresser->cells[door->piece + !!way];
    MwCell fitting = tile ? tile | flips : 0;

    if (is_drawn(dresser->map, door, way || great)) {
        mw_grid_set(dresser->stage->leaves->cells, at.x, at.y, fitting);
        return;
    }
    if (filled)
        put(dresser, MW_STAGE_DOORWAYS, at,
            floor ? floor
                  : dresser->cells[great && !way ? DOORWAY_MIDDLE : DOORWAY + !!way] | flips);
    put(dresser, MW_STAGE_FITTINGS, at, fitting);
}

static void
show_door(const Dresser *dresser, MwPoint at)
{
    Door door = door_at(dresser, at);

    if (door.piece != DOORWAY)
        show_fitting(dresser, at, &door);
    if (mw_feature_says(door.feature, "state", "locked"))
        put(dresser, MW_STAGE_LOCKS, at, dresser->cells[LOCKED]);
    if (mw_json_peek_bool(door.feature, "secret", FALSE))
        put(dresser, MW_STAGE_SECRETS, at, dresser->cells[SECRET]);
}

/* Players have only what has been found. A chest needs no pile of coins on it, but a key shows on
 * whatever holds it. */
static void
show_thing(const Dresser *dresser, JsonObject *feature, MwPoint at, Piece piece)
{
    MwMeaning meaning = top_at(dresser->map, at).meaning;
    gboolean has_tile = piece != KEY && meaning != MW_MEANING_NONE && meaning != MW_MEANING_FLOOR &&
                        meaning != MW_MEANING_GROUND;
    gboolean found = dresser->stage->known || mw_json_peek_bool(feature, "found", FALSE);

    if (!has_tile)
        put(dresser, MW_STAGE_FITTINGS, at, dresser->cells[piece]);
    if (found && piece == TRAP)
        mw_grid_set(dresser->found, at.x, at.y, 1);
    if (!found && (piece == TRAP || !has_tile))
        put(dresser, MW_STAGE_SECRETS, at, dresser->cells[UNFOUND]);
}

static void
take_feature(const Dresser *dresser, guint index)
{
    JsonObject *feature = dresser->features->pdata[index];
    MwFeatureKind kind = mw_feature_kind(feature);
    MwPoint at;

    if (mw_feature_is_line(feature))
        g_ptr_array_add(dresser->stage->lines, json_object_ref(feature));
    else if (!mw_feature_cell(feature, &at))
        return;
    else if (kind == MW_FEATURE_DOOR && !mw_grid_get(dresser->doors, at.x, at.y))
        mw_grid_set(dresser->doors, at.x, at.y, index + 1);
    else if (kind == MW_FEATURE_KEY)
        show_thing(dresser, feature, at, KEY);
    else if (kind == MW_FEATURE_TRAP || kind == MW_FEATURE_TREASURE)
        show_thing(dresser, feature, at, kind == MW_FEATURE_TRAP ? TRAP : TREASURE);
}

/* What a palette entry is that needs no feature to be shown. */
typedef struct {
    gboolean hidden, window;
} Unrecorded;

static void
show_tiles(const Dresser *dresser, const MwLayer *layer, MwRect area, const Unrecorded *tiles)
{
    g_autofree MwCell *row = g_new(MwCell, area.width);

    for (int y = area.y; y < area.y + area.height; y++) {
        mw_grid_read_row(layer->cells, area.x, y, area.width, row);
        for (int i = 0; i < area.width; i++) {
            MwPoint at = {area.x + i, y};

            if (!row[i])
                continue;
            if (mw_map_cell_meaning(dresser->map, layer, row[i]) == MW_MEANING_DOOR ||
                tiles[MW_CELL_INDEX(row[i])].window)
                show_door(dresser, at);
            if (tiles[MW_CELL_INDEX(row[i])].hidden && !mw_grid_get(dresser->found, at.x, at.y))
                put(dresser, MW_STAGE_SECRETS, at, dresser->cells[UNFOUND]);
        }
    }
}

void
mw_stage_show_features(const MwMap *map, const GArray *areas, const GPtrArray *features,
                       const MwCell *cells)
{
    g_autoptr(MwGrid) doors = mw_grid_new();
    g_autoptr(MwGrid) found = mw_grid_new();
    g_autofree Unrecorded *tiles = g_new0(Unrecorded, map->palette->len);
    Dresser dresser = {map, map->stage, cells, features, doors, found};

    g_ptr_array_set_size(map->stage->lines, 0);
    for (int i = 0; i <= MW_STAGE_LAYERS; i++) {
        MwLayer *layer = i < MW_STAGE_LAYERS ? map->stage->layers[i] : map->stage->leaves;

        mw_grid_free(layer->cells);
        layer->cells = mw_grid_new();
    }
    for (guint i = 1; i < map->palette->len; i++)
        tiles[i] = (Unrecorded){!map->stage->known &&
                                    mw_tile_traits(map->palette->pdata[i]).hidden_until_found,
                                is_window_tile(map->palette->pdata[i])};
    for (guint i = 0; i < features->len; i++)
        take_feature(&dresser, i);

    g_auto(MwGridIter) it = mw_grid_iter(doors);

    while (mw_grid_next(&it))
        show_door(&dresser, (MwPoint){it.x, it.y});
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        for (guint j = 0; j < areas->len && mw_layer_is_shown(layer); j++)
            show_tiles(&dresser, layer, g_array_index(areas, MwRect, j), tiles);
    }
}
