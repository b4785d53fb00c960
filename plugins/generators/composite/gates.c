/* Where streets and players meet a stamp. */
#include "kit.h"

#define APRON_DEPTH 2

static int
distance_to(MwRect box, MwPoint cell, MwDirection side)
{
    const int distances[] = {
        [MW_NORTH] = cell.y,
        [MW_EAST] = box.width - 1 - cell.x,
        [MW_SOUTH] = box.height - 1 - cell.y,
        [MW_WEST] = cell.x,
    };

    return distances[side];
}

Gate
gate_new(MwRect box, MwPoint cell, MwDirection side, int reach, int depth)
{
    MwPoint outside = mw_point_step(cell, side, distance_to(box, cell, side) + 1);
    MwPoint a = mw_point_step(outside, (side + 1) % 4, reach);
    MwPoint b = mw_point_step(mw_point_step(outside, side, depth - 1), (side + 1) % 4, -reach);

    return (Gate){cell, side, rect_span(a, b)};
}

static Gate
face_outwards(const Stamp *stamp, MwPoint cell)
{
    MwDirection nearest = MW_SOUTH;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (distance_to(stamp->box, cell, side) < distance_to(stamp->box, cell, nearest))
            nearest = side;
    return gate_new(stamp->box, cell, nearest, 1, APRON_DEPTH);
}

static gboolean
blocks_paths(const Stamp *stamp, MwPoint cell)
{
    MwPoint at = point_in(stamp->box, cell);

    for (guint i = 0; i < stamp->parts->len; i++) {
        const Part *part = &g_array_index(stamp->parts, Part, i);

        if (part->blocks_paths && mw_grid_get(part->source->cells, at.x, at.y))
            return TRUE;
    }
    return FALSE;
}

#define UNVISITED 1
#define VISITED 2

typedef struct {
    const Stamp *stamp;
    /* The path cells, each UNVISITED or VISITED. */
    MwGrid *cells;
    Gate best;
    int distance;
    /* Whether a street could come up to it. */
    gboolean is_open;
} Patch;

static gboolean
visit_patch(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Patch *patch = user;
    MwCell state = mw_grid_get(patch->cells, at.x, at.y);

    patch->is_open |= !state && !blocks_paths(patch->stamp, at);
    if (state != UNVISITED)
        return FALSE;
    mw_grid_set(patch->cells, at.x, at.y, VISITED);

    Gate gate = face_outwards(patch->stamp, at);
    int to_edge = distance_to(patch->stamp->box, at, gate.side);

    if (to_edge < patch->distance) {
        patch->best = gate;
        patch->distance = to_edge;
    }
    return TRUE;
}

/* A mark in the midst of walls, as on the upper half of a door, is met at the foot of the wall. */
static Gate
lead_out(const Patch *patch)
{
    MwPoint below = patch->best.cell;

    while (mw_grid_get(patch->cells, below.x, below.y) || blocks_paths(patch->stamp, below))
        below.y++;
    return gate_new(patch->stamp->box, mw_point_step(below, MW_NORTH, 1), MW_SOUTH, 1, APRON_DEPTH);
}

/* Each patch of path cells gets one gate, at its cell nearest to the outside. */
static void
find_gates(Stamp *stamp)
{
    g_autoptr(MwGrid) cells = mw_grid_new();

    for (guint i = 0; i < stamp->parts->len; i++) {
        const Part *part = &g_array_index(stamp->parts, Part, i);
        g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

        while (part->is_path && mw_grid_next(&it))
            mw_grid_set(cells, it.x - stamp->box.x, it.y - stamp->box.y, UNVISITED);
    }

    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it)) {
        Patch patch = {.stamp = stamp, .cells = cells, .distance = G_MAXINT};

        if (!mw_flood((MwPoint){it.x, it.y}, visit_patch, &patch, NULL))
            continue;

        Gate gate = patch.is_open ? patch.best : lead_out(&patch);

        g_array_append_val(stamp->gates, gate);
    }
}

gboolean
part_first_cell(const Stamp *stamp, const Part *part, MwPoint *at)
{
    g_auto(MwGridIter) it = mw_grid_iter(part->source->cells);

    if (!mw_grid_next(&it))
        return FALSE;
    *at = (MwPoint){it.x - stamp->box.x, it.y - stamp->box.y};
    return TRUE;
}

/* A player who arrived on a door would be sent straight back. */
static gboolean
can_stand(const Stamp *stamp, MwPoint cell)
{
    MwPoint at = point_in(stamp->box, cell);

    for (guint i = 0; i < stamp->parts->len; i++) {
        const Part *part = &g_array_index(stamp->parts, Part, i);

        if ((part->is_door || part->source->meaning == MW_MEANING_WALL) &&
            mw_grid_get(part->source->cells, at.x, at.y))
            return FALSE;
    }
    return TRUE;
}

/* The return point; failing that the path, and failing that the first free cell below the door. */
static void
find_arrival(Stamp *stamp)
{
    MwPoint cell = {0};
    int best = 0;

    for (guint i = 0; i < stamp->parts->len; i++) {
        const Part *part = &g_array_index(stamp->parts, Part, i);
        int rank = part->is_return ? 3 : part->is_path ? 2 : part->is_door;

        stamp->has_door |= part->is_door && mw_grid_count(part->source->cells);
        if (rank <= best || !part_first_cell(stamp, part, &cell))
            continue;
        best = rank;
        if (part->is_return)
            stamp->facing =
                mw_json_to_string(mw_properties_get(part->source->properties, "position"));
    }
    while (!can_stand(stamp, cell))
        cell.y++;
    stamp->arrival = cell;
}

void
stamp_survey(Stamp *stamp)
{
    find_gates(stamp);
    find_arrival(stamp);
}
