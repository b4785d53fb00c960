/* What stands on the ground and blocks sight: pillars, trees, shelves and a town's buildings. */
#include "plan.h"

/* For a tile that has no outline in the catalog: a square that leaves its art's rim in sight. */
#define USUAL_RADIUS 30

typedef struct {
    /* VTT_WALLS, which is 0, where no obstacle stands. */
    VttBarrier barrier;
    int radius, cut;
} Shape;

void
vtt_add_outline(GArray *segments, MwVertex middle, int radius, int cut)
{
    const int near = radius - cut;
    const MwPoint corners[] = {{-near, -radius}, {near, -radius}, {radius, -near},
                               {radius, near},   {near, radius},  {-near, radius},
                               {-radius, near},  {-radius, -near}};

    for (guint i = 0; i < G_N_ELEMENTS(corners); i++) {
        MwPoint a = corners[i];
        MwPoint b = corners[(i + 1) % G_N_ELEMENTS(corners)];

        vtt_add_segment(segments, (MwVertex){middle.x + a.x / 100.0, middle.y + a.y / 100.0},
                        (MwVertex){middle.x + b.x / 100.0, middle.y + b.y / 100.0});
    }
}

static gboolean
is_obstacle(const VttPlan *plan, MwPoint at)
{
    return vtt_kind(plan, at) == CELL_OPEN && vtt_traits(plan, at)->blocks_sight;
}

/* The end of a row that runs out into the room does not. */
static gboolean
lines_a_wall(const VttPlan *plan, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (vtt_kind(plan, mw_point_step(at, side, 1)) == CELL_WALL &&
            !is_obstacle(plan, mw_point_step(at, side, -1)))
            return TRUE;
    return FALSE;
}

static Shape
shape_at(const VttPlan *plan, MwPoint at)
{
    if (!is_obstacle(plan, at))
        return (Shape){0};

    const MwCatalogTile *known = mw_tile_in_catalog(vtt_tile(plan, at));
    JsonNode *fact = mw_catalog_fact(known, "outline");
    JsonArray *outline = fact ? json_node_get_array(fact) : NULL;

    /* A built-in shelf is drawn flat against its wall, where it hides nothing. */
    if (plan->drawn && known && g_str_has_suffix(known->name, "shelf") && lines_a_wall(plan, at))
        return (Shape){0};
    return (Shape){mw_traits_passable(vtt_traits(plan, at)) ? VTT_THICKETS : VTT_OBSTACLES,
                   outline ? (int)json_array_get_int_element(outline, 0) : USUAL_RADIUS,
                   outline ? (int)json_array_get_int_element(outline, 1) : 0};
}

static gboolean
is_like(const VttPlan *plan, MwPoint at, Shape shape)
{
    Shape other = shape_at(plan, at);

    return other.barrier == shape.barrier && other.radius == shape.radius && !other.cut;
}

/* Returns the place that lies so far from a cell's middle towards a side, and to the right of it.
 */
static MwVertex
towards(MwPoint at, MwDirection side, double ahead, double right)
{
    MwPoint way = mw_point_step((MwPoint){0}, side, 1);

    return (MwVertex){at.x + 0.5 + way.x * ahead - way.y * right,
                      at.y + 0.5 + way.y * ahead + way.x * right};
}

/* Square things that touch, such as a row of shelves, have one outline with no chinks in it. */
static void
add_block(const VttPlan *plan, MwPoint at, Shape shape, GArray *segments)
{
    double half = shape.radius / 100.0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (!is_like(plan, next, shape)) {
            vtt_add_segment(segments, towards(at, side, half, -half),
                            towards(at, side, half, half));
            continue;
        }
        for (int hand = -1; hand <= 1; hand += 2)
            if (!is_like(plan, mw_point_step(at, (side + 1) % 4, hand), shape) ||
                !is_like(plan, mw_point_step(next, (side + 1) % 4, hand), shape))
                vtt_add_segment(segments, towards(at, side, half, hand * half),
                                towards(at, side, 0.5, hand * half));
    }
}

static void
add_buildings(const VttPlan *plan, VttGeometry *geometry)
{
    for (guint i = 0; plan->drawn && i < plan->drawn->sides->len; i++) {
        const MwBuildingSide *side = &g_array_index(plan->drawn->sides, MwBuildingSide, i);
        VttSegment ends = {vtt_place(plan, side->from.x, side->from.y),
                           vtt_place(plan, side->to.x, side->to.y)};

        if (side->is_door)
            g_array_append_vals(geometry->portals, &(VttPortal){ends, .barrier = VTT_BUILDINGS}, 1);
        else
            g_array_append_val(geometry->segments[VTT_BUILDINGS], ends);
    }
}

void
vtt_add_obstacles(const VttPlan *plan, VttGeometry *geometry)
{
    MwRect cells = vtt_cells(plan);

    MW_FOR_CELLS (at, cells) {
        Shape shape = shape_at(plan, at);

        if (shape.cut)
            vtt_add_outline(geometry->segments[shape.barrier], vtt_anchor(plan, at), shape.radius,
                            shape.cut);
        else if (shape.barrier)
            add_block(plan, at, shape, geometry->segments[shape.barrier]);
    }
    add_buildings(plan, geometry);
}
