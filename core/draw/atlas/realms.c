/* The borders of territories: a line of dashes and dots, with a band of colour on each side. Two
 * neighbours smooth their border alike, since it is held wherever a third meets them. */
#include "page.h"

#define PASSES 4
#define BANDS 5

/* A cell's side on the edge of a territory, and the corner at which it begins. */
typedef struct {
    MwPointF at, next;
    const Group *beyond;
    gboolean is_on_land, is_held;
} Post;

/* Returns where a border passes a corner. The coast cuts off a corner that has water in only one of
 * its cells, so there the border goes on to meet it. */
static MwPointF
corner_place(const MwScene *scene, MwPoint corner)
{
    MwPointF place = {corner.x, corner.y};
    MwPointF shore = place;
    int count = 0;

    MW_FOR_CELLS (at, ((MwRect){corner.x - 1, corner.y - 1, 2, 2})) {
        if (atlas_is_land(scene, at))
            continue;
        shore = point_between(place, cell_middle(at), 0.7);
        count++;
    }
    return count == 1 ? shore : place;
}

static Post *
post_at(const GArray *posts, guint index)
{
    return &g_array_index(posts, Post, index % posts->len);
}

/* Returns a new array of Post. Only those within `near` are looked at. */
static GArray *
find_posts(const MwScene *scene, const GArray *turns, MwRect near)
{
    GArray *posts = g_array_new(FALSE, FALSE, sizeof(Post));

    for (guint i = 0; i < turns->len; i++) {
        const Turn *turn = &g_array_index(turns, Turn, i);
        MwPoint end = g_array_index(turns, Turn, (i + 1) % turns->len).at;

        for (MwPoint at = turn->at; at.x != end.x || at.y != end.y;
             at = mw_point_step(at, turn->after, 1)) {
            Post post = {{at.x, at.y}};
            MwPointF middle = point_add(post.at, side_vector(turn->after), 0.5);
            MwPoint inside = cell_of(point_add(middle, side_vector(right_of(turn->after)), 0.5));
            MwPoint outside = mw_point_step(inside, right_of(turn->after), -1);

            if (mw_rect_contains(near, inside)) {
                post.at = corner_place(scene, at);
                post.beyond = scene_group_at(scene, outside);
                post.is_on_land = atlas_is_land(scene, inside) && atlas_is_land(scene, outside);
            }
            if (post.beyond && !post.beyond->loops)
                post.beyond = NULL;
            g_array_append_val(posts, post);
        }
    }
    return posts;
}

static void
smooth(const GArray *posts)
{
    for (guint i = 0; i < posts->len; i++) {
        Post *post = post_at(posts, i + 1);
        const Post *before = post_at(posts, i);

        post->is_held = !post->is_on_land || !before->is_on_land || post->beyond != before->beyond;
    }
    for (int pass = 0; pass < PASSES; pass++) {
        for (guint i = 0; i < posts->len; i++) {
            Post *post = post_at(posts, i + 1);
            MwPointF mean = point_between(post_at(posts, i)->at, post_at(posts, i + 2)->at, 0.5);

            post->next = point_between(post->at, mean, post->is_held ? 0 : 0.5);
        }
        for (guint i = 0; i < posts->len; i++)
            post_at(posts, i)->at = post_at(posts, i)->next;
    }
    for (guint i = 0; i < posts->len; i++)
        if (!post_at(posts, i)->is_held)
            post_at(posts, i)->at = warp(post_at(posts, i)->at, 1.8, 0.24, 260);
}

/* Returns the point of a post, on the step that begins at the post `step`. */
static LinePoint
point_at(const GArray *posts, guint index, guint step)
{
    const Post *post = post_at(posts, index);
    MwPointF way =
        point_add(post_at(posts, index + 1)->at, post_at(posts, index + posts->len - 1)->at, -1);

    if (post->is_held)
        return (LinePoint){post->at,
                           point_add(post_at(posts, step + 1)->at, post_at(posts, step)->at, -1)};
    return (LinePoint){post->at, point_add((MwPointF){0}, way, 0.5)};
}

/* Returns the unit vector into the territory. At the coast a band narrows to a point. */
static MwPointF
inwards(const GArray *posts, guint index)
{
    const Post *before = post_at(posts, index + posts->len - 1);
    MwPointF normal = left_normal(post_at(posts, index + 1)->at, before->at);

    return point_add((MwPointF){0}, normal,
                     before->is_on_land && post_at(posts, index)->is_on_land ? 1 : 0.3);
}

static void
add_bands(const Interior *canvas, const BorderStep *border, const GArray *step, GPtrArray *paths)
{
    enum {
        PARTS = 3
    };
    MwPointF corners[2 * (PARTS + 1)] = {0};
    int parts = canvas->scene->options.scale < 16 ? 1 : PARTS;
    double width = CLAMP(4.6 / sqrt(canvas->scene->options.scale), 0.5, 1.5);

    for (int band = 0; band < BANDS; band++) {
        for (int i = 0; i <= parts; i++) {
            double share = (double)i / parts;

            corners[i] = mw_line_at(step, share).at;
            corners[2 * parts + 1 - i] =
                point_add(corners[i], point_between(border->inwards[0], border->inwards[1], share),
                          width * (band + 1) / BANDS);
        }
        mw_brush_polygon(canvas, paths->pdata[band], corners, 2 * (parts + 1));
    }
}

/* A dash lies across each post, and a dot between them. */
static void
add_dashes(const Interior *canvas, const GArray *step, GArray *path)
{
    if (canvas->scene->options.scale < 12) {
        line_add(canvas, path, step);
        return;
    }
    mw_line_add_part(canvas, path, step, 0, 0.28);
    mw_line_add_part(canvas, path, step, 0.455, 0.545);
    mw_line_add_part(canvas, path, step, 0.72, 1);
}

GArray *
mw_realm_trace(const MwScene *scene, const Group *group, const Area *area)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(BorderStep));

    for (guint i = 0; i < group->loops->len; i++) {
        g_autoptr(GArray) posts =
            find_posts(scene, group->loops->pdata[i], mw_rect_grow(area->cells, PASSES + 7));

        smooth(posts);
        for (guint j = 0; j < posts->len; j++) {
            const Post *post = post_at(posts, j);

            if (!post->is_on_land || !interior_is_near(&(Interior){scene, area}, post->at, 3))
                continue;

            BorderStep step = {{point_at(posts, j, j), point_at(posts, j + 1, j)},
                               {inwards(posts, j), inwards(posts, j + 1)},
                               !post->beyond || post->beyond->number < group->number};

            g_array_append_val(steps, step);
        }
    }
    return steps;
}

void
mw_atlas_realm_add(const MwScene *scene, const Group *group, const Area *area)
{
    Interior canvas = {scene, area};
    /* The bands, and then the line. */
    g_autoptr(GPtrArray) paths = mw_brush_paths(BANDS + 1);
    g_autoptr(GArray) steps = mw_realm_trace(scene, group, area);
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(LinePoint));

    for (guint i = 0; i < steps->len; i++) {
        const BorderStep *step = &g_array_index(steps, BorderStep, i);

        g_array_append_vals(g_array_set_size(line, 0), step->ends, 2);
        add_bands(&canvas, step, line, paths);
        if (step->has_line)
            add_dashes(&canvas, line, paths->pdata[BANDS]);
    }
    for (int i = 0; i < BANDS; i++)
        mw_display_list_add_path(
            area->list, MW_DRAW_REGIONS,
            &(MwPathItem){paths->pdata[i],
                          with_alpha(scene_target(scene, group)->hue, 27 - 3 * i)});
    mw_display_list_add_path(
        area->list, MW_DRAW_REGIONS,
        &(MwPathItem){paths->pdata[BANDS],
                      {0},
                      with_alpha(scene->atlas->legend->colors[COLOR_BORDER], 220),
                      CLAMP(0.045 * scene->options.scale + 0.7, 0.8, 4.5)});
}
