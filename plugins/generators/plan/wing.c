/* Finds the place for a wing, and the corridor to it. */
#include "extend.h"

#define USUAL_DISTANCE 4
#define TURN_COST 3
/* Places that a wing fits but no corridor reaches, after which a joint is given up. */
#define MOST_MISSES 3

/* Many joints are tried with a short corridor, before a few with a long one. */
static const struct {
    int reach;
    guint joints;
} passes[] = {{8, 400}, {72, 24}};

typedef struct {
    const Extension *extension;
    /* The level of the wing, and its outer door on the old map. */
    const Level *level;
    MwPoint door;
    /* The corner of the router's cells. */
    MwPoint origin;
} Trial;

static gboolean
is_free(const Extension *extension, MwPoint at, gboolean digs)
{
    return old_at(extension, at) == OLD_VOID || (digs && old_at(extension, at) == OLD_WALL);
}

/* A wing may share an old wall, but not stop an old door. */
static gboolean
takes_wall(const Extension *extension, MwPoint at)
{
    if (old_at(extension, at) != OLD_VOID)
        return old_at(extension, at) == OLD_WALL;
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (old_at(extension, mw_point_step(at, side, 1)) == OLD_DOOR)
            return FALSE;
    return TRUE;
}

static gboolean
wing_fits(const Trial *trial)
{
    const Extension *extension = trial->extension;
    const MwFloorPlan *floor = trial->level->graph.plan;

    MW_FOR_CELLS (own, mw_plan_area(floor)) {
        MwPoint at = add_points(own, extension->offset, 1);
        MwCellUse use = mw_plan_cell(floor, own)->use;

        if (use == MW_USE_WALL ? !takes_wall(extension, at)
                               : use && !is_free(extension, at, extension->rooms_dig))
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_door(MwPoint to, gpointer user)
{
    const Trial *trial = user;

    return mw_steps_between(add_points(to, trial->origin, 1), trial->door) == 0;
}

static int
cost_of_digging(MwPoint to, MwDirection heading, gpointer user)
{
    const Trial *trial = user;
    const Extension *extension = trial->extension;
    const Joint *joint = &extension->joint;
    MwPoint at = add_points(to, trial->origin, 1);
    MwPoint own = add_points(at, extension->offset, -1);
    gboolean is_first = mw_steps_between(at, joint->at) == 1;

    if (is_door(to, user))
        return heading == (trial->level->graph.facing + 2) % 4;
    if (mw_plan_use(trial->level->graph.plan, own) ||
        !is_free(extension, at, extension->corridor_digs) || mw_steps_between(at, joint->at) == 0 ||
        (is_first && heading != joint->side))
        return 0;
    MW_FOR_CELLS (near, cells_around(at)) {
        OldCell old = old_at(extension, near);
        gboolean is_joint = mw_steps_between(near, joint->at) == 0 ||
                            (is_first && joint->kind != JOINT_WALL && old != OLD_PORCH);

        if (old > OLD_WALL && !is_joint)
            return 0;
    }
    return old_at(extension, at) == OLD_WALL ? 2 : 1;
}

static int
steps_to_door(MwPoint at, gpointer user)
{
    const Trial *trial = user;

    return (int)mw_steps_between(add_points(at, trial->origin, 1), trial->door);
}

static gboolean
dig_corridor(Extension *extension, Trial *trial, MwRouter *router)
{
    GArray *route =
        mw_router_find(router, &(MwRouteQuery){add_points(extension->joint.at, trial->origin, -1),
                                               extension->joint.side, cost_of_digging, is_door,
                                               steps_to_door, TURN_COST, trial});

    for (guint i = 0; route && i < route->len; i++)
        g_array_index(route, MwPoint, i) =
            add_points(g_array_index(route, MwPoint, i), trial->origin, 1);
    extension->corridor = route;
    return route != NULL;
}

/* Moves the wing's door out from the joint, by rings round its usual place. */
static gboolean
try_joint(Extension *extension, int reach, MwRouter *router)
{
    const Joint *joint = &extension->joint;
    const Level *level = plan_level(extension->wing, 1);
    Trial trial = {extension, level, .origin = {joint->at.x - 2 * reach, joint->at.y - 2 * reach}};
    int misses = 0;

    for (int ring = 0; ring <= reach; ring++) {
        for (int turn = 0; turn <= 2 * ring && misses < MOST_MISSES; turn++) {
            int aside = turn % 2 ? (turn + 1) / 2 : -turn / 2;

            trial.door = mw_point_step(joint->at, joint->side, USUAL_DISTANCE + ring - ABS(aside));
            trial.door = mw_point_step(trial.door, (joint->side + 1) % 4, aside);
            extension->offset = add_points(trial.door, level->graph.plan->start, -1);
            if (!wing_fits(&trial))
                continue;
            if (dig_corridor(extension, &trial, router))
                return TRUE;
            misses++;
        }
    }
    return FALSE;
}

/* Where the old map is built of the interiors' tiles, so is the wing. */
static gboolean
is_interior(const Extension *extension)
{
    const char *name = map_take_tile(extension->map, extension->joint.at, FALSE)->name;

    return name && g_str_has_prefix(name, "interior-");
}

static gboolean
choose_wing(Extension *extension, GError **error)
{
    MwDirection side = extension->joint.side;
    gboolean is_built = extension->wings[side] != NULL;

    if (!is_built) {
        extension->wings[side] =
            plan_new(extension->job, mw_json_peek_int(mw_job_options(extension->job), "seed", 0));
        extension->wings[side]->is_wing = TRUE;
        extension->wings[side]->palette = palette_get(is_interior(extension));
        extension->wings[side]->facing = (side + 2) % 4;
    }
    extension->wing = extension->wings[side];
    return is_built || plan_build(extension->wing, error);
}

gboolean
extension_place_wing(Extension *extension, GError **error)
{
    for (guint round = 0; round < JOINT_KINDS * G_N_ELEMENTS(passes); round++) {
        int reach = passes[round % G_N_ELEMENTS(passes)].reach;
        guint left = passes[round % G_N_ELEMENTS(passes)].joints;
        g_autoptr(MwRouter) router = mw_router_new(4 * reach + 1, 4 * reach + 1);

        for (guint i = 0; i < extension->joints->len && left > 0; i++) {
            extension->joint = g_array_index(extension->joints, Joint, i);
            if (extension->joint.kind != round / G_N_ELEMENTS(passes))
                continue;
            if (!choose_wing(extension, error))
                return FALSE;
            if (try_joint(extension, reach, router))
                return TRUE;
            left--;
        }
    }

    MwPoint best = g_array_index(extension->joints, Joint, 0).at;
    MwRect size = mw_plan_area(plan_level(extension->wing, 1)->graph.plan);

    return mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "the new rooms take %dx%d cells, and no such space can be reached from %d,%d%s",
                   size.width, size.height, best.x, best.y,
                   extension->joints->len > 1 ? " or the like" : "");
}
