/* Gathers linked cells into groups, and finds those that are territories. */
#include "scene.h"

#include <mapwright/search.h>

typedef struct {
    MwScene *scene;
    /* For each linked cell, its target's place in the scene's list, plus one. */
    const MwGrid *target_at;
    Group *group;
} Flood;

/* Returns a new grid for `Flood.target_at`. */
static MwGrid *
find_targets(MwScene *scene)
{
    const MwMap *map = scene->map;
    g_autoptr(GHashTable) sites = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    MwGrid *target_at = mw_grid_new();

    for (guint i = 0; i < map->sites->len; i++)
        g_hash_table_insert(sites, ((MwSite *)map->sites->pdata[i])->name, map->sites->pdata[i]);
    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];

        if (!g_hash_table_contains(numbers, link->target)) {
            Target target = {link->target, g_hash_table_lookup(sites, link->target)};

            g_array_append_val(scene->targets, target);
            g_hash_table_insert(numbers, link->target, GUINT_TO_POINTER(scene->targets->len));
        }
        mw_grid_fill(target_at, mw_rect_intersect(mw_link_area(link), scene->extent),
                     GPOINTER_TO_UINT(g_hash_table_lookup(numbers, link->target)));
    }
    return target_at;
}

static gboolean
take_cell(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    Flood *flood = user;
    Group *group = flood->group;

    if (mw_grid_get(flood->target_at, at.x, at.y) != group->target + 1 ||
        scene_group_at(flood->scene, at))
        return FALSE;
    mw_grid_set(flood->scene->group_at, at.x, at.y, flood->scene->groups->len);
    group->bounds = mw_rect_union(group->bounds, (MwRect){at.x, at.y, 1, 1});
    group->middle = (MwPointF){group->middle.x + at.x + 0.5, group->middle.y + at.y + 0.5};
    return TRUE;
}

static gboolean
has_roof(const MwMap *map, MwPoint at)
{
    for (guint i = 0; i < map->layers->len; i++) {
        MwCell cell = mw_grid_get(((const MwLayer *)map->layers->pdata[i])->cells, at.x, at.y);

        if (cell && mw_catalog_flag(mw_catalog_find(mw_map_tile(map, cell)->name), "roof"))
            return TRUE;
    }
    return FALSE;
}

static void
find_groups(MwScene *scene)
{
    g_autoptr(MwGrid) target_at = find_targets(scene);
    g_auto(MwGridIter) it = mw_grid_iter(target_at);

    while (mw_grid_next(&it)) {
        if (scene_group_at(scene, (MwPoint){it.x, it.y}))
            continue;

        Group *group = g_new0(Group, 1);

        group->number = scene->groups->len;
        group->target = it.cell - 1;
        group->is_building = has_roof(scene->map, (MwPoint){it.x, it.y});
        g_ptr_array_add(scene->groups, group);
        group->count = mw_projection_flood(&scene->projection, (MwPoint){it.x, it.y}, take_cell,
                                           &(Flood){scene, target_at, group});
        group->middle = (MwPointF){group->middle.x / group->count, group->middle.y / group->count};
    }
}

/* A wide door is no territory, and neither is the way back to the parent map. */
static void
find_territories(MwScene *scene)
{
    for (guint i = 0; i < scene->groups->len; i++) {
        const Group *group = scene->groups->pdata[i];
        Target *target = scene_target(scene, group);
        gboolean broad = group->bounds.width > 1 && group->bounds.height > 1;

        if (group->count > (target->territory ? target->territory->count : 1) &&
            (target->site || broad) && !group_is_landmark(group))
            target->territory = group;
    }
}

void
mw_groups_find(MwScene *scene)
{
    find_groups(scene);
    for (guint i = 0; i < scene->points->len; i++) {
        Group *group = scene_group_at(scene, g_array_index(scene->points, MwNotedCell, i).at);

        if (group)
            group->has_point = TRUE;
    }
    find_territories(scene);
}
