/* The shapes that must stop a player. They follow the rules
 * of validation, so all that a sound map lets a party reach can be reached in the game. */
#include "engine.h"

/* A door that is drawn over a free wall makes a gap in it, if it is within so many cells of it. */
#define DOOR_TOLERANCE 0.1
/* Each segment of a wall is compared with each of these. */
#define MAX_CUTTING_DOORS 2000

static const EngineThing collision = {"collision"};

static gboolean
borders_open(const EngineLayer *layer, MwPoint at)
{
    for (int side = 0; side < mw_projection_sides(&layer->grid); side++)
        if (mw_walk_is_open(layer->walk, mw_projection_neighbour(&layer->grid, at, side)))
            return TRUE;
    return FALSE;
}

/* A stretch of a wall's segment, in shares of its length. */
typedef struct {
    double from, to;
} Gap;

static int
compare_gaps(gconstpointer a, gconstpointer b)
{
    return (((const Gap *)a)->from > ((const Gap *)b)->from) -
           (((const Gap *)a)->from < ((const Gap *)b)->from);
}

/* Returns whether a point lies on the line through a segment, and stores how far along. */
static gboolean
find_along(const MwVertex *ends, MwVertex point, double *share)
{
    MwVertex run = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
    MwVertex off = {point.x - ends[0].x, point.y - ends[0].y};
    double square = run.x * run.x + run.y * run.y;
    double across = off.x * run.y - off.y * run.x;

    *share = square > 0 ? CLAMP((off.x * run.x + off.y * run.y) / square, 0, 1) : 0;
    return across * across <= DOOR_TOLERANCE * DOOR_TOLERANCE * square;
}

/* Adds what is left of a segment beside the doors along it. `doors` has two MwVertex for each. */
static void
add_segment(EngineLayer *layer, const MwVertex *ends, const GArray *doors)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    double done = 0;

    for (guint i = 0; i + 1 < doors->len; i += 2) {
        Gap gap;

        if (find_along(ends, g_array_index(doors, MwVertex, i), &gap.from) &&
            find_along(ends, g_array_index(doors, MwVertex, i + 1), &gap.to) && gap.from != gap.to)
            g_array_append_vals(gaps, &(Gap){MIN(gap.from, gap.to), MAX(gap.from, gap.to)}, 1);
    }
    g_array_sort(gaps, compare_gaps);
    g_array_append_vals(gaps, &(Gap){1, 1}, 1);
    for (guint i = 0; i < gaps->len; i++) {
        Gap gap = g_array_index(gaps, Gap, i);
        MwVertex run = {ends[1].x - ends[0].x, ends[1].y - ends[0].y};
        MwVertex part[] = {{ends[0].x + done * run.x, ends[0].y + done * run.y},
                           {ends[0].x + gap.from * run.x, ends[0].y + gap.from * run.y}};

        if (gap.from > done)
            engine_add_line(layer, collision, part, 2);
        done = MAX(done, gap.to);
    }
}

static void
add_free_walls(EngineLayer *layer)
{
    const GPtrArray *features = layer->walk->map->features;
    g_autoptr(GArray) doors = g_array_new(FALSE, FALSE, sizeof(MwVertex));

    for (int walls = FALSE; walls <= TRUE; walls++)
        for (guint i = 0; i < features->len && !engine_layer_is_full(layer); i++) {
            JsonObject *feature = features->pdata[i];

            if (!mw_feature_is_line(feature) || mw_feature_stops_walking(feature) != walls)
                continue;

            g_autoptr(GArray) points = mw_feature_points(feature);

            for (guint j = 0; j + 1 < points->len; j++)
                if (walls)
                    add_segment(layer, &g_array_index(points, MwVertex, j), doors);
                else if (doors->len < 2 * MAX_CUTTING_DOORS)
                    g_array_append_vals(doors, &g_array_index(points, MwVertex, j), 2);
        }
}

void
engine_add_collisions(EngineLayer *layer)
{
    g_autoptr(MwGrid) blocked = mw_grid_new();
    /* Outlines do not merge, so those that nobody can touch are left out. */
    gboolean all = !mw_projection_is_staggered(&layer->grid);

    MW_FOR_CELLS (at, layer->walk->extent)
        if (!mw_walk_is_open(layer->walk, at) && (all || borders_open(layer, at)))
            mw_grid_set(blocked, at.x, at.y, 1);
    engine_add_cells(layer, collision, blocked);
    add_free_walls(layer);
}
