/* Traces the edges of territories, and gives those that touch different hues. */
#include "scene.h"

#define HIGHLIGHT_ALPHA 80
/* Of highlighted cells that are no territory. */
#define HIGHLIGHT ((MwColor){95, 240, 255, 255})

/* A colourist's pigments, which show on any ground. */
static const MwColor hues[] = {
    {214, 68, 62, 255},  {236, 176, 28, 255}, {172, 84, 196, 255}, {24, 140, 96, 255},
    {232, 118, 40, 255}, {226, 92, 160, 255}, {88, 76, 190, 255},  {142, 40, 84, 255},
};

/* Walks the edge from the north side of `start`, and notes in `walked` the north sides it passes.
 */
static void
trace_loop(const MwScene *scene, Group *group, MwPoint start, MwGrid *walked)
{
    g_autoptr(GArray) turns = g_array_new(FALSE, FALSE, sizeof(Turn));
    MwPoint at = start;
    MwDirection heading = MW_EAST;

    do {
        MwDirection left = (heading + 3) % 4;
        MwPoint ahead = mw_point_step(at, heading, 1);
        /* The corner of `at` that lies ahead on the left. */
        Turn turn = {{at.x + (heading == MW_EAST || heading == MW_SOUTH),
                      at.y + (heading == MW_SOUTH || heading == MW_WEST)},
                     heading};

        if (heading == MW_EAST)
            mw_grid_set(walked, at.x, at.y, 1);
        if (scene_group_at(scene, ahead) != group) {
            heading = right_of(heading);
        } else if (scene_group_at(scene, mw_point_step(ahead, left, 1)) == group) {
            at = mw_point_step(ahead, left, 1);
            heading = left;
        } else {
            at = ahead;
        }
        turn.after = heading;
        if (turn.after != turn.before)
            g_array_append_val(turns, turn);
    } while (at.x != start.x || at.y != start.y || heading != MW_EAST);
    g_ptr_array_add(group->loops, g_steal_pointer(&turns));
}

static gboolean
is_tinted(const MwScene *scene, const Group *group)
{
    return group && scene_target(scene, group)->territory && !group_is_landmark(group);
}

/* Who touches whom: for each target, a set of the others' numbers. */
static void
note_neighbour(const MwScene *scene, GPtrArray *touching, const Group *group, MwPoint at)
{
    const Group *other = scene_group_at(scene, at);

    if (other == group || !is_tinted(scene, other))
        return;
    g_hash_table_add(touching->pdata[group->target], GUINT_TO_POINTER(other->target));
    g_hash_table_add(touching->pdata[other->target], GUINT_TO_POINTER(group->target));
}

/* Returns a new array of the targets' numbers, in which each touches fewer of those after it than
 * there are hues. That can always be done if every territory is in one piece. */
static GArray *
degeneracy_order(const GPtrArray *touching)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree gboolean *ordered = g_new0(gboolean, touching->len);
    g_autofree guint *lost = g_new0(guint, touching->len);

    for (guint few = G_N_ELEMENTS(hues) - 1, before = 0; order->len < touching->len;
         few += order->len == before ? few : 0) {
        before = order->len;
        for (guint i = 0; i < touching->len; i++) {
            if (ordered[i] || g_hash_table_size(touching->pdata[i]) - lost[i] > few)
                continue;

            g_autoptr(GList) others = g_hash_table_get_keys(touching->pdata[i]);

            for (GList *other = others; other; other = other->next)
                lost[GPOINTER_TO_UINT(other->data)]++;
            ordered[i] = TRUE;
            g_array_append_val(order, i);
        }
    }
    return order;
}

/* Each takes the least used hue that no neighbour has, so that a map shows many. */
static void
choose_hues(MwScene *scene, const GPtrArray *touching)
{
    g_autoptr(GArray) order = degeneracy_order(touching);
    /* For each target, its hue's place plus one. */
    g_autofree guint *chosen = g_new0(guint, touching->len);
    guint uses[G_N_ELEMENTS(hues)] = {0};

    for (guint i = order->len; i-- > 0;) {
        guint number = g_array_index(order, guint, i);
        Target *target = &g_array_index(scene->targets, Target, number);
        g_autoptr(GList) others = g_hash_table_get_keys(touching->pdata[number]);
        guint clashes[G_N_ELEMENTS(hues) + 1] = {0};
        guint best = 0;

        for (GList *other = others; other; other = other->next)
            clashes[chosen[GPOINTER_TO_UINT(other->data)]]++;
        for (guint hue = 1; hue < G_N_ELEMENTS(hues); hue++)
            if (clashes[hue + 1] != clashes[best + 1] ? clashes[hue + 1] < clashes[best + 1]
                                                      : uses[hue] < uses[best])
                best = hue;
        chosen[number] = best + 1;
        uses[best] += target->territory != NULL;
        target->hue = hues[best];
    }
}

void
mw_outlines_trace(MwScene *scene)
{
    g_autoptr(GPtrArray) touching =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(MwGrid) walked = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(scene->group_at);

    while (touching->len < scene->targets->len)
        g_ptr_array_add(touching, g_hash_table_new(NULL, NULL));
    while (mw_grid_next(&it)) {
        Group *group = scene->groups->pdata[it.cell - 1];
        MwPoint above = {it.x, it.y - 1};

        if (!is_tinted(scene, group))
            continue;
        if (!group->loops)
            group->loops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
        for (int side = 0; side < mw_projection_sides(&scene->projection) / 2; side++)
            note_neighbour(
                scene, touching, group,
                mw_projection_neighbour(&scene->projection, (MwPoint){it.x, it.y}, side));
        if (!scene->projected && scene_group_at(scene, above) != group &&
            !mw_grid_get(walked, it.x, it.y))
            trace_loop(scene, group, (MwPoint){it.x, it.y}, walked);
    }
    choose_hues(scene, touching);
}

MwColor
mw_highlight_color(const MwScene *scene, const Group *group)
{
    return with_alpha(group->loops ? scene_target(scene, group)->hue : HIGHLIGHT, HIGHLIGHT_ALPHA);
}
