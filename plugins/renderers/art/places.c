/* Gathers linked cells into groups, and lists the places that get an outline or a name. */
#include "scene.h"

typedef struct {
    Scene *scene;
    /* For each linked cell, its target's place in the scene's list, plus one. */
    const MwGrid *target_at;
    Group *group;
} Flood;

/* Returns a new grid for `Flood.target_at`. */
static MwGrid *
find_targets(Scene *scene)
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
            Target target = {g_hash_table_lookup(sites, link->target)};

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
    group->middle = (Spot){group->middle.x + at.x + 0.5, group->middle.y + at.y + 0.5};
    return TRUE;
}

static void
find_groups(Scene *scene)
{
    g_autoptr(MwGrid) target_at = find_targets(scene);
    g_auto(MwGridIter) it = mw_grid_iter(target_at);

    while (mw_grid_next(&it)) {
        if (scene_group_at(scene, (MwPoint){it.x, it.y}))
            continue;

        Group *group = g_new0(Group, 1);

        group->target = it.cell - 1;
        g_ptr_array_add(scene->groups, group);
        group->count =
            mw_flood((MwPoint){it.x, it.y}, take_cell, &(Flood){scene, target_at, group}, NULL);
        group->middle = (Spot){group->middle.x / group->count, group->middle.y / group->count};
    }
}

gboolean
group_is_landmark(const Group *group)
{
    return group->has_point && group->count == (gsize)group->bounds.width * group->bounds.height;
}

/* A wide door is no territory, and neither is the way back to the parent map. */
static void
find_territories(Scene *scene)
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

static Rank
rank_at(const MwMap *map, MwPoint at)
{
    static const char *const tiles[][8] = {
        [RANK_CHIEF] = {"city", "castle", "port", "settlement", "town-hall", "inn", "temple"},
        [RANK_LESSER] = {"farm", "warehouse", "stables", "well"},
        [RANK_HOME] = {"house", "cottage"},
    };
    const MwLayer *layer = mw_map_subject_layer(map, at);
    const char *name = layer ? mw_map_tile(map, mw_grid_get(layer->cells, at.x, at.y))->name : NULL;

    for (Rank rank = RANK_CHIEF; name && rank <= RANK_HOME; rank++)
        if (g_strv_contains(tiles[rank], name))
            return rank;
    return RANK_USUAL;
}

static void
add_place(Scene *scene, MwPoint at, MwRect cells, gboolean outlined)
{
    const Group *group = scene_group_at(scene, at);
    const Target *target = group ? scene_target(scene, group) : NULL;
    Place place = {cells, outlined, rank_at(scene->map, at)};

    if (place.rank == RANK_HOME && !mw_job_bool(scene->job, "homes"))
        place.outlined = FALSE;
    else if (target && target->site && !target->territory)
        place.title = target->site->title;
    g_array_append_val(scene->places, place);
}

static void
add_points(Scene *scene, const GArray *points, const GArray *spans)
{
    g_autoptr(MwGrid) span_at = mw_grid_new();
    g_autoptr(GHashTable) landmarks = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < spans->len; i++) {
        MwPoint at = g_array_index(spans, MwSpan, i).at;

        mw_grid_set(span_at, at.x, at.y, i + 1);
    }
    for (guint i = 0; i < points->len; i++) {
        MwPoint at = g_array_index(points, MwNotedCell, i).at;
        Group *group = scene_group_at(scene, at);
        MwCell span = mw_grid_get(span_at, at.x, at.y);
        MwRect cells =
            span ? g_array_index(spans, MwSpan, span - 1).area : (MwRect){at.x, at.y, 1, 1};

        if (group && group_is_landmark(group)) {
            if (g_hash_table_add(landmarks, group))
                add_place(scene, at, mw_rect_union(cells, group->bounds), TRUE);
        } else if (mw_rect_contains(scene->extent, at)) {
            add_place(scene, at, cells, TRUE);
        }
    }
}

void
places_find(Scene *scene, const GArray *spans)
{
    g_autoptr(GArray) points = mw_map_noted_cells(scene->map, "poi");

    find_groups(scene);
    for (guint i = 0; i < points->len; i++) {
        Group *group = scene_group_at(scene, g_array_index(points, MwNotedCell, i).at);

        if (group)
            group->has_point = TRUE;
    }
    find_territories(scene);
    add_points(scene, points, spans);
    /* A lone linked cell has a name too, unless it is a staircase, which speaks for itself. */
    for (guint i = 0; i < scene->groups->len; i++) {
        const Group *group = scene->groups->pdata[i];
        const Target *target = scene_target(scene, group);

        if (!group->has_point && !target->territory && target->site &&
            target->site->way == MW_WAY_IN)
            add_place(scene, (MwPoint){group->bounds.x, group->bounds.y}, group->bounds, FALSE);
    }
}
