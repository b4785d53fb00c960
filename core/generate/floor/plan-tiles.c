/* From a floor plan's cells to the tiles of a map. */
#include <mapwright/autotile.h>
#include <mapwright/room-maker.h>

#define MOST_VARIANTS 16
#define ARMS 16

/* The tiles FAMILY-1 and on. */
typedef struct {
    const char *family;
    guint count;
    const MwCatalogTile *tiles[MOST_VARIANTS];
} Floor;

typedef struct {
    const MwFloorPlan *plan;
    MwMap *map;
    /* What has been looked up: the map's cells by tile, floors, and pieces of thick and thin wall.
     */
    MwCell cells[MW_PLAN_TILE_ID + 1];
    GArray *floors;
    const MwCatalogTile *walls[2][ARMS], *cave_wall;
    /* Some room has curved or slanting walls. */
    gboolean has_shapes;
} Drawing;

static const MwCatalogTile *
find_piece(const char *family, const char *piece)
{
    g_autofree char *name = g_strconcat(family, "-", piece, NULL);

    return mw_catalog_find(name);
}

static const MwCatalogTile *
floor_tile(const Drawing *drawing, const char *family, MwPoint at)
{
    guint i = 0;

    while (i < drawing->floors->len && g_array_index(drawing->floors, Floor, i).family != family)
        i++;
    if (i == drawing->floors->len) {
        Floor floor = {family};
        char number[4];

        do
            g_snprintf(number, sizeof number, "%u", floor.count + 1);
        while ((floor.tiles[floor.count] = find_piece(family, number)) &&
               ++floor.count < MOST_VARIANTS);
        if (!floor.count)
            floor.tiles[floor.count++] = mw_catalog_find(family);
        g_array_append_val(drawing->floors, floor);
    }

    const Floor *floor = &g_array_index(drawing->floors, Floor, i);

    return floor->tiles[mw_variant_at(at.x, at.y, floor->count)];
}

static gboolean
is_masonry(MwPoint at, gpointer user)
{
    MwCellUse use = mw_plan_use(user, at);

    return use > MW_USE_VOID && use <= MW_USE_DOOR;
}

/* Returns whether a wall goes round a tower that a thin wall divides into those two rooms. */
static gboolean
is_ring(const MwFloorPlan *plan, MwPoint at, const MwPlanRoom *one, const MwPlanRoom *other)
{
    if (one->shape != MW_SHAPE_ROUND || other->shape != MW_SHAPE_ROUND ||
        mw_plan_cell(plan, at)->marks & MW_MARK_PARTITION)
        return FALSE;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (mw_plan_use(plan, mw_point_step(at, side, 1)) &&
            mw_plan_cell(plan, mw_point_step(at, side, 1))->marks & MW_MARK_PARTITION)
            return TRUE;
    return FALSE;
}

/* Returns the curved or slanting wall that a cell is, or NULL. Doors and corridors make no
 * difference, so that a secret one does not show. */
static const char *
shaped_wall(const MwFloorPlan *plan, MwPoint at)
{
    const MwRect around = {at.x - 1, at.y - 1, 3, 3};
    const MwPlanRoom *room = NULL;

    MW_FOR_CELLS (near, around) {
        const MwPlanRoom *other = mw_plan_room_at(plan, near);

        /* Only a room of the open air has no blueprint and a ground of its own. */
        if (!other || other->role == MW_ROLE_PASSAGE ||
            (!other->blueprint && mw_plan_cell(plan, near)->ground))
            continue;
        if (room && other != room && !is_ring(plan, at, room, other))
            return NULL;
        room = other;
    }
    if (room && room->shape == MW_SHAPE_OCTAGON)
        return "interior-slant-wall";
    if (room && room->shape == MW_SHAPE_APSE) {
        MwPoint middle = mw_rect_middle(room->box);

        if (mw_steps_between(mw_point_step(middle, room->heading, 1), at) <
            mw_steps_between(middle, at))
            return "interior-round-wall";
    }
    return room && room->shape == MW_SHAPE_ROUND ? "interior-round-wall" : NULL;
}

static const MwCatalogTile *
wall_tile(Drawing *drawing, MwPoint at, const MwPlanCell *cell)
{
    if (cell->marks & MW_MARK_NATURAL)
        return drawing->cave_wall;

    const char *shaped = drawing->has_shapes ? shaped_wall(drawing->plan, at) : NULL;

    if (shaped)
        return mw_catalog_find(shaped);

    gboolean thin = (cell->marks & MW_MARK_PARTITION) != 0;
    guint arms = mw_autotile_arms(at, is_masonry, (gpointer)drawing->plan);
    const MwCatalogTile **known = &drawing->walls[thin][arms];

    if (!*known)
        *known = find_piece(thin ? "interior-partition" : "interior-wall",
                            arms ? mw_autotile_path(arms) : "post");
    return *known;
}

/* An arch has the floor of a room beside it. */
static const char *
floor_family(const MwFloorPlan *plan, MwPoint at, const MwPlanCell *cell)
{
    const MwPlanRoom *room = cell->room ? mw_plan_room(plan, cell->room - 1) : NULL;

    if (room && room->floor)
        return room->floor;
    if (cell->marks & MW_MARK_NATURAL)
        return "interior-cave-floor";
    for (MwDirection side = MW_NORTH; side <= MW_WEST && cell->marks & MW_MARK_PARTITION; side++)
        if ((room = mw_plan_room_at(plan, mw_point_step(at, side, 1))) && room->floor)
            return room->floor;
    return plan->floor;
}

static const MwCatalogTile *
ground_tile(Drawing *drawing, MwPoint at, const MwPlanCell *cell)
{
    const MwFloorPlan *plan = drawing->plan;

    if (cell->use > MW_USE_DOOR)
        return floor_tile(drawing, floor_family(plan, at, cell), at);
    if (cell->use == MW_USE_WALL)
        return wall_tile(drawing, at, cell);

    gboolean upright = mw_plan_use(plan, mw_point_step(at, MW_EAST, 1)) > MW_USE_DOOR ||
                       mw_plan_use(plan, mw_point_step(at, MW_WEST, 1)) > MW_USE_DOOR;

    return find_piece(cell->use == MW_USE_WINDOW      ? "interior-window"
                      : cell->marks & MW_MARK_NATURAL ? "interior-cave-mouth"
                                                      : "interior-door",
                      upright ? "v" : "h");
}

static MwCell
map_cell(Drawing *drawing, MwPlanTile tile)
{
    MwCell *known = &drawing->cells[tile & MW_PLAN_TILE_ID];

    if (tile && !*known)
        *known = mw_map_named_cell(drawing->map, mw_plan_tile_entry(tile)->name);
    return *known | (MwCell)(tile & ~MW_PLAN_TILE_ID) << 16;
}

static gboolean
has_shapes(const MwFloorPlan *plan)
{
    for (guint i = 0; i < plan->rooms->len; i++) {
        MwRoomShape shape = mw_plan_room(plan, i)->shape;

        if (shape == MW_SHAPE_ROUND || shape == MW_SHAPE_OCTAGON || shape == MW_SHAPE_APSE)
            return TRUE;
    }
    return FALSE;
}

static gboolean
has_coverings(const MwFloorPlan *plan)
{
    for (gsize i = 0; i < (gsize)plan->width * plan->height; i++)
        if (plan->cells[i].covering)
            return TRUE;
    return FALSE;
}

void
mw_plan_draw(const MwFloorPlan *plan, MwMap *map)
{
    MwGrid *ground = mw_map_add_layer(map, MW_LAYER_TILES, "ground")->cells;
    MwGrid *coverings =
        has_coverings(plan) ? mw_map_add_layer(map, MW_LAYER_TILES, "coverings")->cells : NULL;
    MwGrid *furnishings = mw_map_add_layer(map, MW_LAYER_TILES, "furnishings")->cells;
    g_autofree MwCell *row = g_new(MwCell, plan->width);
    g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(Floor));
    Drawing drawing = {plan, map, .floors = floors,
                       .cave_wall = mw_catalog_find("interior-cave-wall"),
                       .has_shapes = has_shapes(plan)};

    map->width = plan->width;
    map->height = plan->height;
    map->setting = MW_SETTING_INDOOR;
    mw_set_string(&map->scale, "5 ft");
    map->has_start = TRUE;
    map->start = plan->start;
    for (MwPoint at = {0}; at.y < plan->height; at.y++) {
        for (at.x = 0; at.x < plan->width; at.x++) {
            const MwPlanCell *cell = mw_plan_cell(plan, at);
            MwPlanTile tile = cell->ground;

            if (!tile && cell->use != MW_USE_VOID)
                tile = mw_plan_tile(ground_tile(&drawing, at, cell), MW_NORTH);
            row[at.x] = map_cell(&drawing, tile);
            if (cell->covering)
                mw_grid_set(coverings, at.x, at.y, map_cell(&drawing, cell->covering));
            if (cell->prop)
                mw_grid_set(furnishings, at.x, at.y, map_cell(&drawing, cell->prop));
        }
        mw_grid_write_row(ground, 0, at.y, plan->width, row);
    }
}
