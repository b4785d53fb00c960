/* The outlines of a town's buildings as they are posed, and the line of its walls. */
#include "../wall-anchors.h"
#include "buildings.h"

/* An outline lies this far inside the footprint, so that the rim of the roof is in sight. */
#define INSET 0.2
#define ROUND_SIDES 12

static void
add_side(MwDrawnWalls *walls, const Building *building, MwPointF from, MwPointF to,
         gboolean is_door)
{
    MwBuildingSide side = {building_point(building, from), building_point(building, to), is_door};

    g_array_append_val(walls->sides, side);
}

static gboolean
touches_neighbour(const Town *town, Edge edge)
{
    const TownCell *next = town_beside(town, edge.cell, edge.side);

    return next->roof_tile || next->wall;
}

/* Returns how far inside the footprint the straight side lies that an edge is of. Houses that stand
 * wall to wall leave no chink between them. */
static double
inset_of(const Town *town, const GArray *loop, guint index)
{
    MwDirection side = edge_at(loop, index).side;

    for (guint back = 0; back < 2; back++)
        for (guint at = index + loop->len; edge_at(loop, at).side == side; back ? at-- : at++)
            if (touches_neighbour(town, edge_at(loop, at)))
                return 0;
    return INSET;
}

static MwPointF
inset_start(const Town *town, const GArray *loop, guint index)
{
    Edge edge = edge_at(loop, index);
    Edge before = edge_at(loop, index + loop->len - 1);
    MwPointF at =
        point_add(mw_edge_start(edge), side_vector(edge.side), -inset_of(town, loop, index));

    return before.side == edge.side ? at
                                    : point_add(at, side_vector(before.side),
                                                -inset_of(town, loop, index + loop->len - 1));
}

static gboolean
has_door_on(const Building *building, Edge edge)
{
    return building->has_door &&
           point_distance(building->door.at, building_point(building, edge_middle(edge))) < 0.01;
}

static void
add_footprint(const Town *town, const Building *building, MwDrawnWalls *walls)
{
    g_autoptr(GPtrArray) loops = mw_patch_contours(&building->patch);

    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];

        for (guint j = 0; j < loop->len; j++)
            add_side(walls, building, inset_start(town, loop, j), inset_start(town, loop, j + 1),
                     has_door_on(building, edge_at(loop, j)));
    }
}

/* The first side faces the door. */
static void
add_circle(const Building *building, MwDrawnWalls *walls)
{
    MwPointF middle = building->frame.at;
    double radius = building->patch.box.width / 2.0 - INSET / 2;
    double first = atan2(building->door.at.y - middle.y, building->door.at.x - middle.x);
    MwPointF corners[ROUND_SIDES];

    for (guint i = 0; i < ROUND_SIDES; i++)
        corners[i] = frame_point(frame_at_angle(middle, first + 2 * G_PI * (i - 0.5) / ROUND_SIDES),
                                 radius, 0);
    for (guint i = 0; i < ROUND_SIDES; i++)
        g_array_append_vals(walls->sides,
                            &(MwBuildingSide){corners[i], corners[(i + 1) % ROUND_SIDES],
                                              i == 0 && building->has_door},
                            1);
}

static void
add_building(const Town *town, const Building *building, MwDrawnWalls *walls)
{
    MwRect box = building->patch.box;

    if (building->form == FORM_ROUND && box.width == box.height)
        add_circle(building, walls);
    else
        add_footprint(town, building, walls);
    MW_FOR_CELLS (at, box)
        if (patch_has(&building->patch, at))
            mw_grid_set(walls->roofed, at.x, at.y, 1);
}

void
mw_town_find_outlines(const MwScene *scene, const Area *area, MwDrawnWalls *walls)
{
    Interior canvas = {scene, area};
    Town town = {scene, &canvas, mw_rect_grow(area->cells, TOWN_REACH),
                 .climate = town_land(scene->climate)};

    mw_town_survey(&town);

    g_autoptr(GArray) buildings = mw_buildings_find(&town);
    g_autoptr(GArray) runs = mw_town_wall_runs(&town);

    for (guint i = 0; i < buildings->len; i++)
        add_building(&town, &g_array_index(buildings, Building, i), walls);
    MW_FOR_CELLS (at, area->cells) {
        if (town_cell(&town, at)->wall) {
            Frame frame = mw_town_gate_frame(&town, runs, at);

            drawn_walls_anchor(walls, at, (MwWallAnchor){frame.at, frame.x});
        }
    }
    g_free(town.cells);
    g_free(town.roles);
}
