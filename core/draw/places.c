/* Lists the places that get an outline or a name. */
#include "scene.h"

/* A town's roof and door lie over the tile that says what the building is. */
static const char *
tile_at(const MwMap *map, MwPoint at)
{
    const MwLayer *top = mw_map_subject_layer(map, at);
    const char *name = top ? mw_map_tile(map, mw_grid_get(top->cells, at.x, at.y))->name : NULL;

    for (guint i = 0; name && g_str_has_prefix(name, "town-") && i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        const char *under = mw_map_tile(map, mw_grid_get(layer->cells, at.x, at.y))->name;
        const char *group = mw_json_to_string(mw_catalog_fact(mw_catalog_find(under), "group"));

        if (g_strcmp0(group, "places") == 0 && mw_layer_is_shown(layer))
            return under;
    }
    return name;
}

static Rank
rank_of(const char *name)
{
    static const char *const ranks[] = {
        [RANK_CHIEF] = "chief", [RANK_LESSER] = "lesser", [RANK_HOME] = "home"};
    const char *stated = mw_json_to_string(mw_catalog_fact(mw_catalog_find(name), "rank"));

    for (Rank rank = RANK_CHIEF; stated && rank <= RANK_HOME; rank++)
        if (g_strcmp0(ranks[rank], stated) == 0)
            return rank;
    return RANK_USUAL;
}

static void
add_place(const MwScene *scene, GArray *places, MwPoint at, MwRect cells, gboolean is_point)
{
    const Group *group = scene_group_at(scene, at);
    const Target *target = group ? scene_target(scene, group) : NULL;
    const char *tile = tile_at(scene->map, at);
    Place place = {cells, is_point, rank_of(tile), at, tile};

    if (target && target->site && !target->territory)
        place.title = target->site->title;
    g_array_append_val(places, place);
}

static void
add_points(const MwScene *scene, GArray *places, const GArray *spans)
{
    const GArray *points = scene->points;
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
                add_place(scene, places, at, mw_rect_union(cells, group->bounds), TRUE);
        } else if (mw_rect_contains(scene->extent, at)) {
            add_place(scene, places, at, cells, TRUE);
        }
    }
}

GArray *
mw_places_find(const MwScene *scene, const GArray *spans)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));

    add_points(scene, places, spans);
    /* A lone linked cell has a name too, unless it is a staircase, which speaks for itself. */
    for (guint i = 0; i < scene->groups->len; i++) {
        const Group *group = scene->groups->pdata[i];
        const Target *target = scene_target(scene, group);

        if (!group->has_point && !target->territory && target->site &&
            target->site->way == MW_WAY_IN)
            add_place(scene, places, (MwPoint){group->bounds.x, group->bounds.y}, group->bounds,
                      FALSE);
    }
    return places;
}
