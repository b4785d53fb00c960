/* Finds which way rivers run and how much they carry. Tiles do not say, so each river with its
 * tributaries is taken as a tree whose root is the likeliest mouth. */
#include "page.h"

/* So many cells round an end say how likely it is to be the mouth. */
#define SURROUNDINGS 4
/* In cells of river: what flows in from a lake, and from beyond the map. */
#define FROM_LAKE 10
#define FROM_BEYOND 22
#define MOST_FLOW 4095

typedef struct {
    MwPoint at;
    guint arms;
    /* The place in the list of the reach that it flows into, and the arm that leads there. */
    guint below, down;
    /* What it carries; and its largest inflow, with that one's arm. */
    guint flow, most, up;
} Reach;

typedef struct {
    const MwScene *scene;
    Atlas *atlas;
    /* Of Reach: one river with its tributaries. */
    GArray *reaches;
} System;

static Reach *
reach_at(const System *system, guint index)
{
    return &g_array_index(system->reaches, Reach, index);
}

static AtlasCell
cell_at(const System *system, MwPoint at)
{
    return mw_atlas_cell_read(system->scene, system->atlas, at);
}

/* Lists the cells that are joined to `root`, each after the one that it flows into. They are left
 * in the grid `flow` as `mark`. */
static void
gather(const System *system, MwPoint root, guint down, MwCell mark)
{
    MwGrid *seen = system->atlas->flow;

    g_array_set_size(system->reaches, 0);
    g_array_append_vals(system->reaches, &(Reach){root, cell_at(system, root).river, 0, down}, 1);
    mw_grid_set(seen, root.x, root.y, mark);
    for (guint i = 0; i < system->reaches->len; i++) {
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            Reach next = {mw_point_step(reach_at(system, i)->at, side, 1), 0, i,
                          1U << opposite_of(side)};

            if (!(reach_at(system, i)->arms & 1U << side) ||
                mw_grid_get(seen, next.at.x, next.at.y) == mark)
                continue;
            next.arms = cell_at(system, next.at).river;
            if (!(next.arms & next.down))
                continue;
            mw_grid_set(seen, next.at.x, next.at.y, mark);
            g_array_append_val(system->reaches, next);
        }
    }
}

/* Returns what would flow in by an arm that leads to water or to nothing; for any other, 0. */
static guint
inflow_by(const System *system, const Reach *reach, MwDirection side)
{
    if (!(reach->arms & 1U << side))
        return 0;

    AtlasCell beyond = cell_at(system, mw_point_step(reach->at, side, 1));

    if (terrain_is_water(&system->atlas->legend->terrains[beyond.terrain]))
        return FROM_LAKE;
    return beyond.terrain || beyond.river ? 0 : FROM_BEYOND;
}

/* Returns more for a place that has much water round it, and little high ground. */
static double
lowness_at(const System *system, MwPoint at)
{
    double lowness = 0;

    MW_FOR_CELLS (each, mw_rect_grow((MwRect){at.x, at.y, 1, 1}, SURROUNDINGS)) {
        guint number = cell_at(system, each).terrain;
        const AtlasTerrain *terrain = &system->atlas->legend->terrains[number];

        if (terrain_is_water(terrain))
            lowness += terrain->kind == TERRAIN_DEEP_WATER ? 1.5 : 1;
        else
            lowness += number ? -terrain->height : 0.7;
    }
    return lowness;
}

/* Returns the reach that is the mouth, with its `down`. */
static Reach
find_mouth(const System *system)
{
    Reach mouth = *reach_at(system, 0);
    double best = -INFINITY;

    for (guint i = 0; i < system->reaches->len; i++) {
        Reach reach = *reach_at(system, i);

        reach.down = 0;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (inflow_by(system, &reach, side))
                reach.down = 1U << side;
        if (!reach.down && __builtin_popcount(reach.arms) > 1)
            continue;

        double score = lowness_at(system, reach.at) + (reach.down ? 1000 : 0);

        if (score > best) {
            best = score;
            mouth = reach;
        }
    }
    return mouth;
}

static void
pour(Reach *reach, guint flow, guint arm)
{
    reach->flow = MIN(MOST_FLOW, reach->flow + flow);
    if (flow > reach->most) {
        reach->most = flow;
        reach->up = arm;
    }
}

static void
add_system(const System *system, MwPoint start)
{
    MwRect bounds = {0};

    gather(system, start, 0, 1);

    Reach mouth = find_mouth(system);

    gather(system, mouth.at, mouth.down, 2);
    for (guint i = system->reaches->len; i-- > 0;) {
        Reach *reach = reach_at(system, i);

        reach->flow++;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (reach->down != 1U << side)
                pour(reach, inflow_by(system, reach, side), 1U << side);
        if (i)
            pour(reach_at(system, reach->below), reach->flow,
                 (reach->down << 2 | reach->down >> 2) & 15);
        mw_grid_set(system->atlas->flow, reach->at.x, reach->at.y,
                    reach->flow << 4 | reach->down | reach->up);
        bounds = mw_rect_union(bounds, (MwRect){reach->at.x, reach->at.y, 1, 1});
    }
    system->atlas->river_span = MAX(system->atlas->river_span, MAX(bounds.width, bounds.height));
}

static int
compare_points(gconstpointer a, gconstpointer b)
{
    const MwPoint *p = a;
    const MwPoint *q = b;

    return p->y != q->y ? p->y - q->y : p->x - q->x;
}

void
mw_atlas_flow_find(const MwScene *scene, Atlas *atlas)
{
    g_autoptr(GArray) reaches = g_array_new(FALSE, FALSE, sizeof(Reach));
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    System system = {scene, atlas, reaches};

    for (guint i = 0; i < scene->own_layers; i++) {
        g_auto(MwGridIter) it = mw_grid_iter(scene_layer(scene, i)->source->cells);

        while (mw_grid_next(&it))
            if (atlas->tiles[MW_CELL_INDEX(it.cell)].river)
                g_array_append_vals(starts, &(MwPoint){it.x, it.y}, 1);
    }
    /* So that it does not matter which layers hold a river. */
    g_array_sort(starts, compare_points);
    atlas->flow = mw_grid_new();
    for (guint i = 0; i < starts->len; i++) {
        MwPoint at = g_array_index(starts, MwPoint, i);

        if (!mw_grid_get(atlas->flow, at.x, at.y) && cell_at(&system, at).river)
            add_system(&system, at);
    }
}
