/* Light sources. Each lights what could be seen from it within its radius, worked out only once
 * somebody looks that way. */
#include "free-walls.h"
#include "line-of-sight.h"

#include <math.h>

/* Of a light feature that states none: a torch. */
#define USUAL_RADIUS 4

typedef struct {
    MwPoint at;
    int radius;
    gboolean has_shone;
} Lamp;

struct MwLamps {
    MwNode *node;
    GArray *all;
    MwGrid *lit;
};

static void
add_lamp(MwLamps *lamps, MwPoint at, double radius)
{
    Lamp lamp = {at, (int)MIN(round(radius), MW_FARTHEST_LIGHT)};

    if (radius > 0)
        g_array_append_val(lamps->all, lamp);
}

/* A tile's light counts only if nothing with a meaning covers it. */
static void
add_lamps_of_layer(MwLamps *lamps, const MwNodeLayer *layer, MwRect area)
{
    g_autoptr(GArray) cell_runs = mw_find_cell_runs(layer->paint->cells, area);

    for (guint i = 0; i < cell_runs->len; i++) {
        MwCellRun run = g_array_index(cell_runs, MwCellRun, i);

        if (!mw_node_tile_traits(lamps->node, layer, run.after)->light_radius)
            continue;
        for (; run.length > 0; run.length--, run.at.x++)
            add_lamp(lamps, run.at, mw_node_bare_traits(lamps->node, run.at).light_radius);
    }
}

static void
add_lamps(MwLamps *lamps, MwRect area)
{
    MwNode *node = lamps->node;
    g_autoptr(GPtrArray) features = mw_feature_index_find(node->features, area);

    for (guint i = 0; i < node->layers->len; i++)
        if (mw_node_layer(node, i)->shown)
            add_lamps_of_layer(lamps, mw_node_layer(node, i), area);
    for (guint i = 0; i < features->len; i++) {
        JsonObject *feature = features->pdata[i];

        if (mw_feature_kind(feature) == MW_FEATURE_LIGHT)
            add_lamp(lamps, mw_record_point(feature),
                     json_object_get_double_member_with_default(feature, "radius", USUAL_RADIUS));
    }
}

MwLamps *
mw_lamps_new(MwNode *node)
{
    MwLamps *lamps = g_new(MwLamps, 1);

    *lamps = (MwLamps){node, g_array_new(FALSE, FALSE, sizeof(Lamp)), mw_grid_new()};
    add_lamps(lamps, node->bounds);
    return lamps;
}

void
mw_lamps_free(MwLamps *lamps)
{
    g_array_unref(lamps->all);
    mw_grid_free(lamps->lit);
    g_free(lamps);
}

void
mw_lamps_follow(MwLamps *lamps, MwRect area)
{
    guint kept = 0;

    for (guint i = 0; i < lamps->all->len; i++) {
        Lamp lamp = g_array_index(lamps->all, Lamp, i);

        if (!mw_rect_contains(area, lamp.at))
            g_array_index(lamps->all, Lamp, kept++) = (Lamp){lamp.at, lamp.radius};
    }
    g_array_set_size(lamps->all, kept);
    mw_grid_free(lamps->lit);
    lamps->lit = mw_grid_new();
    add_lamps(lamps, area);
}

gboolean
mw_lamps_are_none(const MwLamps *lamps)
{
    return lamps->all->len == 0;
}

static void
shine(MwLamps *lamps, const MwSightMap *map, Lamp *lamp)
{
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    mw_shadowcast(map, lamp->at, lamp->radius, cells);
    mw_free_walls_hide(lamps->node, lamp->at, cells);
    for (guint i = 0; i < cells->len; i++) {
        MwPoint at = g_array_index(cells, MwPoint, i);

        if (mw_within_radius(map, lamp->at, at, lamp->radius))
            mw_grid_set(lamps->lit, at.x, at.y, 1);
    }
    lamp->has_shone = TRUE;
}

const MwGrid *
mw_lamps_shine(MwLamps *lamps, const MwSightMap *map, MwRect area)
{
    for (guint i = 0; i < lamps->all->len; i++) {
        Lamp *lamp = &g_array_index(lamps->all, Lamp, i);

        if (!lamp->has_shone &&
            mw_rect_contains(mw_projection_reach(&map->projection, area, lamp->radius), lamp->at))
            shine(lamps, map, lamp);
    }
    return lamps->lit;
}
