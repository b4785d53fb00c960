/* What a layout has taken: carving rooms, digging corridors, and whether there is space for them.
 */
#include <mapwright/layout.h>

/* A room's own wall, and that of whatever lies next to it. */
#define RIM_MARGIN 2

MwLayout *
mw_layout_new(MwFloorPlan *plan, MwRng *rng)
{
    MwLayout *layout = g_new(MwLayout, 1);

    *layout = (MwLayout){plan, rng, g_malloc0_n(plan->width, plan->height), RIM_MARGIN};
    return layout;
}

void
mw_layout_free(MwLayout *layout)
{
    g_free(layout->taken);
    g_free(layout);
}

static guint8 *
taken_at(const MwLayout *layout, MwPoint at)
{
    return &layout->taken[(gsize)at.y * layout->plan->width + at.x];
}

static gboolean
is_inside(const MwLayout *layout, MwRect box)
{
    return box.x > 0 && box.y > 0 && box.x + box.width < layout->plan->width &&
           box.y + box.height < layout->plan->height;
}

/* Returns the MwTaken of an area's cells, joined as bits. */
static guint
taken_in(const MwLayout *layout, MwRect area)
{
    guint found = 0;

    for (int y = area.y; y < area.y + area.height && !(found & MW_TAKEN_FLOOR); y++) {
        const guint8 *row = taken_at(layout, (MwPoint){area.x, y});

        for (int x = 0; x < area.width; x++)
            found |= row[x];
    }
    return found;
}

gboolean
mw_layout_room_is_free(const MwLayout *layout, const MwPlanRoom *room)
{
    if (!is_inside(layout, room->box))
        return FALSE;

    const MwRect walled = mw_rect_grow(room->box, 1);

    /* Most places that are taken show it at a corner or in the middle. */
    for (int i = 0; i < 4; i++)
        if (*taken_at(layout, (MwPoint){walled.x + i % 2 * (walled.width - 1),
                                        walled.y + i / 2 * (walled.height - 1)}))
            return FALSE;
    if (*taken_at(layout, mw_rect_middle(walled)) || taken_in(layout, walled))
        return FALSE;

    int margin = room->shape == MW_SHAPE_CAVERN ? layout->cavern_margin : RIM_MARGIN;
    MwRect around = mw_rect_intersect(mw_rect_grow(room->box, margin), mw_plan_area(layout->plan));

    return !(mw_shape_has_rim(room->shape) && taken_in(layout, around) & MW_TAKEN_FLOOR);
}

gboolean
mw_layout_takes_door(const MwLayout *layout, const MwPlanRoom *room, MwDirection side, MwPoint at)
{
    MwPoint inner = mw_point_step(at, side, -1);
    int length = mw_rect_side_length(room->box, side);
    int offset = side % 2 ? at.y - room->box.y : at.x - room->box.x;
    gboolean curved = room->shape == MW_SHAPE_ROUND || room->shape == MW_SHAPE_OCTAGON ||
                      (room->shape == MW_SHAPE_APSE && side == room->heading);

    if (!mw_rect_contains(room->box, inner) || mw_rect_contains(room->box, at) ||
        (room->placed && mw_plan_cell(layout->plan, inner)->marks & MW_MARK_BLOCKED))
        return FALSE;
    if (layout->takes_door)
        return layout->takes_door(room, side, at, layout->user);
    if (room->shape == MW_SHAPE_CAVERN)
        return length < 4 || (offset > 0 && offset < length - 1);
    if (curved)
        return offset == length / 2;
    return mw_room_covers(room, inner) &&
           (room->shape != MW_SHAPE_APSE || side == mw_opposite(room->heading) ||
            mw_room_covers(room, mw_point_step(inner, room->heading, 2)));
}

/* A doorway lies in a room's own rim, so there only floor counts. */
static gboolean
cell_is_free(const MwLayout *layout, MwPoint at, MwDirection heading, gboolean is_doorway)
{
    MwRect across = heading % 2 ? (MwRect){at.x, at.y - 1, 1, 3} : (MwRect){at.x - 1, at.y, 3, 1};

    return is_inside(layout, (MwRect){at.x, at.y, 1, 1}) &&
           !(taken_in(layout, across) & (is_doorway ? MW_TAKEN_FLOOR : ~0U));
}

gboolean
mw_layout_corridor_is_free(const MwLayout *layout, const MwCorridor *corridor)
{
    int last = corridor->lengths[0] + corridor->lengths[1] - 1;
    MwPoint at = corridor->start;

    for (int i = 0; i <= last; i++) {
        MwDirection heading = corridor->headings[i >= corridor->lengths[0]];

        at = i ? mw_point_step(at, heading, 1) : at;
        if (!cell_is_free(layout, at, heading, i == 0 || i == last))
            return FALSE;
        if (i == corridor->lengths[0] - 1 && i < last &&
            taken_in(layout, (MwRect){at.x - 1, at.y - 1, 3, 3}) & MW_TAKEN_FLOOR)
            return FALSE;
    }
    return TRUE;
}

void
mw_layout_carve(MwLayout *layout, MwPlanRoom *room)
{
    const MwRect walled = mw_rect_grow(room->box, 1);

    mw_plan_carve(layout->plan, room);
    MW_FOR_CELLS (at, walled) {
        if (mw_plan_cell(layout->plan, at)->use != MW_USE_VOID)
            *taken_at(layout, at) = MW_TAKEN_FLOOR;
        else if (mw_shape_has_rim(room->shape))
            *taken_at(layout, at) = MW_TAKEN_RIM;
    }
}

/* A cavern is opened anywhere along its box, so its floor may have to reach out. */
static void
reach_cavern(MwLayout *layout, const MwPlanRoom *room, MwPoint door, MwDirection inward)
{
    MwPoint at = mw_point_step(door, inward, 1);

    for (; mw_rect_contains(room->box, at) && !mw_plan_cell(layout->plan, at)->room;
         at = mw_point_step(at, inward, 1)) {
        *mw_plan_cell(layout->plan, at) =
            (MwPlanCell){MW_USE_ROOM, MW_MARK_NATURAL, .room = room->index + 1};
        *taken_at(layout, at) = MW_TAKEN_FLOOR;
    }
}

void
mw_layout_dig(MwLayout *layout, MwPlanLink *link, const MwCorridor *corridor)
{
    int length = corridor->lengths[0] + corridor->lengths[1];
    g_autoptr(GArray) path = g_array_sized_new(FALSE, FALSE, sizeof(MwPoint), length);
    gboolean natural = link && (link->ends[0]->shape == MW_SHAPE_CAVERN ||
                                link->ends[1]->shape == MW_SHAPE_CAVERN);
    MwPoint at = corridor->start;

    for (int i = 0; i < length; i++) {
        at = i ? mw_point_step(at, corridor->headings[i >= corridor->lengths[0]], 1) : at;
        *mw_plan_cell(layout->plan, at) =
            (MwPlanCell){MW_USE_CORRIDOR, natural ? MW_MARK_NATURAL : 0};
        *taken_at(layout, at) = MW_TAKEN_FLOOR;
        g_array_append_val(path, at);
    }
    if (natural) {
        reach_cavern(layout, link->ends[0], corridor->start, mw_opposite(corridor->headings[0]));
        reach_cavern(layout, link->ends[1], at, corridor->headings[corridor->lengths[1] > 0]);
    }
    if (link)
        link->path = g_steal_pointer(&path);
}

void
mw_layout_settle(MwLayout *layout, MwPlanLink *link, const MwSpot *spot)
{
    MwPlanRoom *room = link->ends[1];

    room->box = spot->box;
    room->heading = spot->corridor.headings[0];
    mw_layout_carve(layout, room);
    mw_layout_dig(layout, link, &spot->corridor);
}

static void
fill_in(MwLayout *layout, MwPoint at)
{
    *mw_plan_cell(layout->plan, at) = (MwPlanCell){0};
    *taken_at(layout, at) = MW_TAKEN_NOT;
}

void
mw_layout_undo(MwLayout *layout)
{
    MwFloorPlan *plan = layout->plan;
    MwPlanLink *link = plan->links->pdata[plan->links->len - 1];
    const MwRect walled = mw_rect_grow(link->ends[1]->box, 1);

    MW_FOR_CELLS (at, walled)
        fill_in(layout, at);
    for (guint i = 0; i < link->path->len; i++)
        fill_in(layout, g_array_index(link->path, MwPoint, i));
    g_ptr_array_remove(link->ends[0]->links, link);
    g_ptr_array_set_size(plan->links, (int)plan->links->len - 1);
    g_ptr_array_set_size(plan->rooms, (int)plan->rooms->len - 1);
}
