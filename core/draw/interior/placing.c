/* Walls are thinner than their cells, so what stands against them or in them is moved to suit. */
#include "interior.h"

MwPointF
mw_furniture_shift(const Interior *interior, MwPoint at, MwCell cell)
{
    const TileLook *look = &interior->scene->looks[MW_CELL_INDEX(cell)];
    MwDirection back = flip_side(MW_NORTH, cell);
    MwDirection along = flip_side(MW_EAST, cell);
    MwPoint first =
        mw_point_step(mw_point_step(at, back, look->piece.y + 1), along, -look->piece.x);
    gboolean touches = FALSE;
    Pose pose;

    if (look->size.x == 1 && look->size.y == 1 && mw_pose_find(interior->scene->map, at, &pose))
        return pose.shift;
    if (look->size.x == 1 && look->size.y == 1 &&
        interior_cell(interior, first)->kind == CELL_WALL) {
        double gap = interior_cell(interior, at)->gaps[back] / 100.0;

        /* Only a torch or the like is narrow enough to follow a wall that slants away. */
        return point_add((MwPointF){0}, side_vector(back), look->hangs ? gap : MIN(0, gap));
    }
    /* Players may not have seen all of the wall. */
    for (int i = 0; i < look->size.x; i++) {
        const InteriorCell *behind = interior_cell(interior, mw_point_step(first, along, i));

        if (behind->kind != CELL_VOID &&
            (behind->kind != CELL_PARTITION || behind->arms & 1U << opposite_of(back)))
            return (MwPointF){0};
        touches |= behind->kind == CELL_PARTITION;
    }
    return point_add((MwPointF){0}, side_vector(back), touches ? (1 - PARTITION) / 2 : 0);
}

MwPointF
mw_fitting_shift(const Interior *interior, MwPoint at)
{
    CellKind kind = interior_cell(interior, at)->kind;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        CellKind behind = interior_beside(interior, at, opposite_of(side))->kind;
        CellKind before = interior_beside(interior, at, side)->kind;

        if (before > CELL_WALL && before < CELL_OUTDOORS &&
            (kind == CELL_WALL ? behind <= CELL_WALL
                               : kind >= CELL_HOUSE_WALL && behind == CELL_OUTDOORS))
            return point_add((MwPointF){0}, side_vector(side),
                             (1 - BAND) / 2 -
                                 interior_beside(interior, at, side)->gaps[opposite_of(side)] /
                                     100.0);
    }
    return (MwPointF){0};
}

void
mw_counter_ends_add(const Interior *interior)
{
    MwRect near = interior_near(interior, 1);

    MW_FOR_CELLS (at, near) {
        MwCell cell = interior_cell(interior, at)->furniture;

        if (!cell || !g_str_equal(interior->scene->sprites[MW_CELL_INDEX(cell)].built_in->name,
                                  "interior-counter"))
            continue;
        for (MwDirection side = flip_side(MW_EAST, cell) % 2; side <= MW_WEST; side += 2)
            if (interior_beside(interior, at, side)->kind == CELL_PARTITION)
                mw_brush_tile(interior, cell, at,
                              point_add((MwPointF){0}, side_vector(side), (1 - PARTITION) / 2));
    }
}
