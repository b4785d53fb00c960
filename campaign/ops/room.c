/* The room op: floor and walls in one go, merged with the rooms that it touches. */
#include "brush.h"

#define LEAST_SIDE 3
/* Floor that is larger than this, or has as many cells on the map's edge, is open, not a room. */
#define MOST_ROOM_CELLS 65536
#define OPEN_EDGE_CELLS 8

typedef enum {
    OUTSIDE,
    WALL,
    DOOR,
    INDOORS
} Kind;
typedef enum {
    UNSEEN,
    IN_ROOM,
    IN_THE_OPEN
} Verdict;

typedef struct {
    MwNode *node;
    /* With its walls, and without. */
    MwRect outer, inner;
    /* A Verdict for the indoor cells that have been looked at. */
    MwGrid *verdicts;
    /* The flood that is under way. */
    MwGrid *region;
    int region_cells, edge_cells;
} Room;

static Kind
kind_at(const Room *room, MwPoint at)
{
    MwNode *node = room->node;
    MwMeaning top = mw_rect_contains(node->bounds, at) ? mw_node_meaning(node, at) : 0;
    gboolean indoors = top && !mw_node_is_outdoors(node);

    if (top == MW_MEANING_DOOR)
        return DOOR;
    if (top == MW_MEANING_WALL || (top && mw_node_traits(node, at).joins == MW_NETWORK_WALL))
        return WALL;
    for (guint i = 0; top && i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;
        MwMeaning meaning = cell ? mw_node_tile_meaning(node, cell) : MW_MEANING_NONE;

        if (meaning == MW_MEANING_FLOOR || meaning == MW_MEANING_GROUND)
            indoors = meaning == MW_MEANING_FLOOR;
    }
    return indoors ? INDOORS : OUTSIDE;
}

static gboolean
is_open(const Room *room)
{
    return room->region_cells > MOST_ROOM_CELLS || room->edge_cells >= OPEN_EDGE_CELLS;
}

static gboolean
take_indoor_cell(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Room *room = user;

    if (is_open(room) || mw_grid_get(room->region, at.x, at.y) || kind_at(room, at) != INDOORS)
        return FALSE;
    /* An earlier flood stopped short of here only if it had found open floor. */
    if (mw_grid_get(room->verdicts, at.x, at.y)) {
        room->edge_cells = OPEN_EDGE_CELLS;
        return FALSE;
    }
    mw_grid_set(room->region, at.x, at.y, 1);
    room->region_cells++;
    room->edge_cells += !mw_rect_contains(mw_rect_grow(room->node->bounds, -1), at);
    return TRUE;
}

static gboolean
is_in_old_room(Room *room, MwPoint at)
{
    if (!mw_grid_get(room->verdicts, at.x, at.y) && kind_at(room, at) == INDOORS) {
        g_autoptr(MwGrid) region = mw_grid_new();

        room->region = region;
        room->region_cells = room->edge_cells = 0;
        mw_projection_flood(&room->node->projection, at, take_indoor_cell, room);
        room->region = NULL;

        g_auto(MwGridIter) it = mw_grid_iter(region);

        while (mw_grid_next(&it))
            mw_grid_set(room->verdicts, it.x, it.y, is_open(room) ? IN_THE_OPEN : IN_ROOM);
    }
    return mw_grid_get(room->verdicts, at.x, at.y) == IN_ROOM;
}

/* A room that is drawn within another would vanish in a merge. */
static gboolean
lies_in_old_room(Room *room)
{
    MW_FOR_CELLS (at, room->inner)
        if (!is_in_old_room(room, at))
            return FALSE;
    return TRUE;
}

static gboolean
is_masonry(const Room *room, MwPoint at)
{
    Kind kind = kind_at(room, at);

    return kind == WALL || kind == DOOR;
}

/* If an old room lies beyond a cell of the outline, or beyond a wall next to that, adds the cells
 * up to it to `floors`. */
static void
break_through(Room *room, MwPoint at, MwGrid *floors)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (!mw_rect_contains(room->inner, mw_point_step(at, side, -1)))
            continue;
        if (is_masonry(room, next) && is_in_old_room(room, mw_point_step(at, side, 2)))
            mw_grid_set(floors, next.x, next.y, 1);
        else if (!is_in_old_room(room, next))
            continue;
        mw_grid_set(floors, at.x, at.y, 1);
    }
}

/* Decides every cell before any is painted. Cells in neither grid stay as they are. */
static void
plan_room(Room *room, gboolean merge, MwGrid *floors, MwGrid *walls)
{
    mw_grid_fill(floors, room->inner, 1);
    MW_FOR_CELLS (at, room->outer) {
        if (mw_rect_contains(room->inner, at) || (merge && is_in_old_room(room, at)))
            continue;
        if (merge)
            break_through(room, at, floors);
        if (!mw_grid_get(floors, at.x, at.y) && kind_at(room, at) != DOOR)
            mw_grid_set(walls, at.x, at.y, 1);
    }
}

/* Furniture and stairs stay where they are, and only the floor under them is replaced. */
static void
lay_floor(const Room *room, const MwBrush *brush, MwPoint at)
{
    MwNode *node = room->node;

    if (kind_at(room, at) != INDOORS) {
        mw_brush_paint(brush, at);
        return;
    }
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = mw_layer_in_stack(layer) ? mw_plane_get(layer->paint, at) : 0;

        if (cell && mw_node_tile_meaning(node, cell) == MW_MEANING_FLOOR) {
            mw_plane_set(layer->paint, at, brush->cell);
            return;
        }
    }
}

typedef struct {
    const Room *room;
    const MwGrid *floors, *walls;
    MwGrid *seen, *own, *joined;
} FloorFill;

/* Sorts the floor that can now be reached into what lies in the rectangle, and what beyond it. */
static gboolean
take_floor_cell(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const FloorFill *fill = user;
    gboolean paved = mw_grid_get(fill->floors, at.x, at.y) != 0;

    if (mw_grid_get(fill->seen, at.x, at.y) || mw_grid_get(fill->walls, at.x, at.y) ||
        !(paved || mw_grid_get(fill->room->verdicts, at.x, at.y) == IN_ROOM))
        return FALSE;
    mw_grid_set(fill->seen, at.x, at.y, 1);
    mw_grid_set(paved || mw_rect_contains(fill->room->outer, at) ? fill->own : fill->joined, at.x,
                at.y, 1);
    return TRUE;
}

static gboolean
record_room(const Room *room, MwEdit *edit, gboolean merge, const MwGrid *floors,
            const MwGrid *walls, GError **error)
{
    g_autoptr(MwGrid) seen = mw_grid_new();
    g_autoptr(MwGrid) own = mw_grid_new();
    g_autoptr(MwGrid) joined = mw_grid_new();

    if (!merge)
        return mw_edit_record_room(edit, &(MwDrawnRoom){room->outer, floors}, error);
    mw_projection_flood(&room->node->projection, (MwPoint){room->inner.x, room->inner.y},
                        take_floor_cell, &(FloorFill){room, floors, walls, seen, own, joined});
    return mw_edit_record_room(edit, &(MwDrawnRoom){room->outer, own, joined}, error);
}

static gboolean
draw_room(Room *room, MwEdit *edit, GError **error)
{
    const char *floor = mw_json_peek_string(edit->op, "floor");
    g_auto(MwBrush) paving = {.node = room->node, .changed = mw_grid_new()};
    g_auto(MwBrush) building = {.node = room->node};
    g_autoptr(MwGrid) floors = mw_grid_new();
    g_autoptr(MwGrid) walls = mw_grid_new();

    if (!mw_node_find_tile(room->node, floor, error) ||
        !mw_brush_choose(&building, mw_json_peek_string(edit->op, "wall"), TRUE, error))
        return FALSE;

    gboolean merge = mw_json_peek_bool(edit->op, "merge", TRUE) && !lies_in_old_room(room);

    plan_room(room, merge, floors, walls);
    mw_brush_gather_spans(&paving);
    mw_brush_gather_spans(&building);

    g_auto(MwGridIter) in = mw_grid_iter(floors);
    g_auto(MwGridIter) on = mw_grid_iter(walls);

    while (mw_grid_next(&in)) {
        MwPoint at = {in.x, in.y};

        paving.cell = mw_campaign_symbol(edit->campaign, mw_tile_variant_at(floor, at));
        lay_floor(room, &paving, at);
    }
    /* A town wall lets the ground show beside it. */
    building.overlay = mw_brush_draws_way(&building);
    while (mw_grid_next(&on))
        mw_brush_paint(&building, (MwPoint){on.x, on.y});
    return mw_brush_join(&building, edit, error) && mw_brush_join(&paving, edit, error) &&
           record_room(room, edit, merge, floors, walls, error);
}

/* The diamonds of one staggered row touch only at their corners, so it takes two rows to stop
 * sight, and two to walk along. */
static gboolean
thicken_walls(Room *room, GError **error)
{
    gboolean columns = room->node->projection.stagger_columns;
    int *length = columns ? &room->inner.width : &room->inner.height;

    *(columns ? &room->inner.x : &room->inner.y) += 1;
    *length -= 2;
    return *length >= 2 || mw_fail(error, MW_ERROR_INVALID_PARAMS,
                                   "a room is at least %d staggered %s, with its walls",
                                   2 * LEAST_SIDE, columns ? "columns wide" : "rows high");
}

gboolean
mw_op_room(MwEdit *edit, GError **error)
{
    g_autoptr(MwGrid) verdicts = mw_grid_new();
    Room room = {.node = edit->node, .verdicts = verdicts};

    if (!mw_edit_area(edit, &room.outer, error))
        return FALSE;
    if (MIN(room.outer.width, room.outer.height) < LEAST_SIDE)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "a room is at least %d cells each way, with its walls", LEAST_SIDE);
    room.inner = mw_rect_grow(room.outer, -1);
    if (edit->node->projection.kind == MW_PROJECTION_STAGGERED && !thicken_walls(&room, error))
        return FALSE;
    return draw_room(&room, edit, error) &&
           mw_edit_spend(edit, (gint64)mw_grid_count(verdicts), error);
}
