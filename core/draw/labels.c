/* Lays out names so that they stay on the map and clear of each other. */
#include "scene.h"

#include <string.h>

#define SERIF "DejaVu Serif, WenQuanYi Micro Hei, serif"
#define LINE_HEIGHT 1.2
#define SMALLEST_SIZE 10.0
/* The picture has at most one name for a square of this many pixels a side. */
#define ROOM_FOR_A_NAME 72
#define MAX_NAMES 2000
/* How many spots, along each side of a territory, its name may try. */
#define SPOTS 24
/* Past the largest few, a territory is named only if it covers this many pixels. */
#define LARGEST_FEW 12
#define SMALLEST_NAMED (64 * 64)

static const MwFont region_font = {
    SERIF, 0.14, {255, 249, 230, 255}, {38, 30, 28, 200}, MW_HALO_WIDTH};
static const MwFont place_font = {SERIF, 0, {255, 252, 242, 255}, {38, 30, 28, 225}, MW_HALO_WIDTH};

/* A name on one line or two. */
typedef struct {
    MwText lines[2];
    int count;
    double width, height;
} Label;

typedef struct {
    MwScene *scene;
    /* The map's pixels, and those of each name so far. */
    MwRect map;
    GArray *taken;
    /* The cells of places, which no name may hide. */
    MwGrid *marked;
    /* Whether the next name must keep off the cells that the options ask it to. */
    gboolean keeps_clear;
} LabelLayout;

static void
label_clear(Label *label)
{
    g_free(label->lines[0].words);
    g_free(label->lines[1].words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Label, label_clear)

/* A name that is wider than `room` is broken at the space nearest to its middle. */
static Label
label_new(const MwScene *scene, const char *title, const MwFont *font, double size, double room)
{
    Label label = {{{mw_text_one_line(title), *font, size}, {NULL, *font, size}}, .count = 1};
    char *words = label.lines[0].words;
    char *middle = words + strlen(words) / 2;
    char *gap = NULL;

    label.width = scene_text_width(scene, &label.lines[0]);
    for (char *at = strchr(words, ' '); at && label.width > room; at = strchr(at + 1, ' '))
        if (!gap || ABS(at - middle) < ABS(gap - middle))
            gap = at;
    if (gap) {
        *gap = '\0';
        label.lines[label.count++].words = g_strdup(gap + 1);
        label.width = fmax(scene_text_width(scene, &label.lines[0]),
                           scene_text_width(scene, &label.lines[1]));
    }
    label.width += size * 2 * MW_HALO_WIDTH;
    label.height = size * LINE_HEIGHT * label.count;
    return label;
}

/* Returns the label's pixels with its middle at `middle`, or as near as keeps it on the map. */
static MwRect
frame_at(const LabelLayout *layout, const Label *label, MwPointF middle)
{
    MwRect map = layout->map;
    int width = (int)ceil(label->width);
    int height = (int)ceil(label->height);

    return (MwRect){
        MAX(map.x, MIN((int)lround(middle.x - width / 2.0), map.x + map.width - width)),
        MAX(map.y, MIN((int)lround(middle.y - height / 2.0), map.y + map.height - height)), width,
        height};
}

static MwPoint
cell_under(const MwScene *scene, double x, double y)
{
    return (MwPoint){
        scene->extent.x + (int)floor((x - scene->options.origin.x) / scene->options.scale),
        scene->extent.y + (int)floor((y - scene->options.origin.y) / scene->options.scale)};
}

/* Of all places, the frame may cover the one at `own`. */
static gboolean
is_clear(const LabelLayout *layout, MwRect frame, MwRect own)
{
    /* Art leaves the rim of its cells empty, so a name may reach into that. */
    double rim = MIN(layout->scene->options.scale * 0.2, frame.height / 2.0 - 1);
    MwPoint first = cell_under(layout->scene, frame.x + rim, frame.y + rim);
    MwPoint last =
        cell_under(layout->scene, frame.x + frame.width - rim, frame.y + frame.height - rim);
    MwRect cells = {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};

    if (frame.width > layout->map.width || frame.height > layout->map.height)
        return FALSE;
    for (guint i = 0; i < layout->taken->len; i++)
        if (mw_rect_intersect(mw_rect_grow(frame, 1), g_array_index(layout->taken, MwRect, i))
                .width)
            return FALSE;
    for (guint i = 0; layout->keeps_clear && i < layout->scene->names_keep_clear->len; i++)
        if (mw_rect_contains(cells, g_array_index(layout->scene->names_keep_clear, MwPoint, i)))
            return FALSE;
    MW_FOR_CELLS (at, cells)
        if (mw_grid_get(layout->marked, at.x, at.y) && !mw_rect_contains(own, at))
            return FALSE;
    return TRUE;
}

static void
put_label(LabelLayout *layout, Label *label, MwRect frame)
{
    g_array_append_val(layout->taken, frame);
    for (int i = 0; i < label->count; i++) {
        MwText text = label->lines[i];

        text.words = g_strdup(text.words);
        text.at = (MwPointF){frame.x + frame.width / 2.0,
                             round(frame.y + text.size * (i * LINE_HEIGHT + 0.94))};
        g_array_append_val(layout->scene->names, text);
    }
}

/* A spot is the worse the farther it is from the middle, and the more of the name lies outside.
 * Judging stops once the cost is over `bound`. */
static double
judge_spot(const MwScene *scene, const Group *group, MwRect frame, double bound)
{
    MwPoint middle = scene_corner(scene, group->middle.x, group->middle.y);
    MwRect samples = {0, 0, 7, 3};
    double cost =
        hypot(frame.x + frame.width / 2.0 - middle.x, frame.y + frame.height / 2.0 - middle.y) /
        (sqrt((double)group->count) * scene->options.scale);

    MW_FOR_CELLS (at, samples) {
        if (cost > bound)
            break;
        cost += 0.25 *
                (scene_group_at(scene, cell_under(scene, frame.x + frame.width * at.x / 6.0,
                                                  frame.y + frame.height * at.y / 2.0)) != group);
    }
    return cost;
}

/* Returns the best clear frame whose cost is under `*least`, which it lowers; or an empty one. */
static MwRect
find_frame(const LabelLayout *layout, const Group *group, const Label *label, double *least)
{
    const MwScene *scene = layout->scene;
    MwRect area = scene_pixels(scene, mw_rectf(group->bounds));
    MwRect spots = {0, 0, SPOTS + 1, SPOTS + 1};
    MwRect best = {0};
    /* The spot at the centre is often good, and no worse one can win. */
    MwRect central =
        frame_at(layout, label, (MwPointF){area.x + area.width / 2.0, area.y + area.height / 2.0});
    double bound = is_clear(layout, central, (MwRect){0})
                       ? judge_spot(scene, group, central, G_MAXDOUBLE)
                       : G_MAXDOUBLE;

    MW_FOR_CELLS (at, spots) {
        MwPointF middle = {area.x + (double)area.width * at.x / SPOTS,
                           area.y + (double)area.height * at.y / SPOTS};
        MwRect frame = frame_at(layout, label, middle);
        double cost = judge_spot(scene, group, frame, MIN(bound, *least));

        if (cost < *least && cost <= bound && is_clear(layout, frame, (MwRect){0})) {
            best = frame;
            *least = cost;
        }
    }
    return best;
}

static double
limit_size(const MwScene *scene, double size, double share)
{
    return scene->options.largest_name > 0 ? MIN(size, scene->options.largest_name * share) : size;
}

/* Smaller letters are taken only if they fit much better. */
static gboolean
name_territory(LabelLayout *layout, const Target *target)
{
    const MwScene *scene = layout->scene;
    const Group *group = target->territory;
    g_autofree char *title = g_utf8_strup(target->site->title, -1);
    double across = sqrt((double)group->count) * scene->options.scale;
    double largest = MAX(layout->map.width, layout->map.height) / 56.0;
    double full = MAX(limit_size(scene, MIN(across / 11, largest), 1), SMALLEST_SIZE + 3);
    g_auto(Label) best = {0};
    MwRect frame = {0};
    double least = G_MAXDOUBLE;

    for (int step = 0; step < 3; step++, least -= 0.6) {
        double size = MAX(round(full * (1 - 0.17 * step)), SMALLEST_SIZE);
        g_auto(Label) label = label_new(scene, title, &region_font, size, across * 0.9);
        MwRect found = find_frame(layout, group, &label, &least);

        if (found.width) {
            Label loser = best;

            best = label;
            label = loser;
            frame = found;
        }
    }
    if (frame.width)
        put_label(layout, &best, frame);
    return frame.width > 0;
}

static gboolean
is_large(const Place *place)
{
    return place->cells.width > 1 && place->cells.height > 1;
}

/* Buildings stand wall to wall, where a name beside one could be another's. So a large place has
 * its name across its own foot. A small one has it below if there is room, or else above or to a
 * side. */
static gboolean
try_label(LabelLayout *layout, const Place *place, Label *label)
{
    const MwScene *scene = layout->scene;
    MwRect area = scene_pixels(scene, mw_rectf(place->cells));
    double tuck = scene->options.scale * 0.08;
    MwPointF middle = {area.x + area.width / 2.0, area.y + area.height / 2.0};
    MwPointF away = {(area.width + label->width) / 2 - tuck,
                     (area.height + label->height) / 2 - tuck};
    gboolean on_foot = is_large(place) && label->height < area.height * 0.45;
    const MwPointF spots[] = {{0, away.y}, {0, -away.y}, {away.x, 0}, {-away.x, 0}};
    const MwPointF feet[] = {{0, away.y - label->lines[0].size * 0.6},
                             {0, away.y - label->height + 2 * tuck}};

    for (guint i = 0; i < (on_foot ? G_N_ELEMENTS(feet) : G_N_ELEMENTS(spots)); i++) {
        MwPointF spot = on_foot ? feet[i] : spots[i];
        MwRect frame = frame_at(layout, label, (MwPointF){middle.x + spot.x, middle.y + spot.y});

        if (is_clear(layout, frame, on_foot ? place->cells : (MwRect){0})) {
            put_label(layout, label, frame);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
name_place(LabelLayout *layout, const Place *place)
{
    const MwScene *scene = layout->scene;
    double usual = limit_size(scene, scene->options.scale * (is_large(place) ? 0.25 : 0.29), 0.7);
    double size = round(CLAMP(usual, SMALLEST_SIZE + 1, 40));
    double room = is_large(place) ? place->cells.width * scene->options.scale : size * 9;

    for (int tight = FALSE; tight <= TRUE; tight++) {
        g_auto(Label) label =
            label_new(scene, place->title, &place_font,
                      tight ? MAX(round(size * 0.85), SMALLEST_SIZE) : size, tight ? 0 : room);

        if (try_label(layout, place, &label))
            return TRUE;
    }
    return FALSE;
}

/* Names the territory of a target, or else a place. */
static void
add_name(LabelLayout *layout, const Target *target, const Place *place)
{
    for (int clear = layout->scene->names_keep_clear->len > 0; clear >= FALSE; clear--) {
        layout->keeps_clear = clear;
        if (place ? name_place(layout, place) : target && name_territory(layout, target))
            return;
    }
}

/* A rank of places is named only if the picture has room for all of it, since naming the first few
 * would leave the names in a heap at the top. */
static void
name_places(LabelLayout *layout, guint room)
{
    const GArray *places = layout->scene->places;
    Rank last = layout->scene->options.name_homes ? RANK_HOME : RANK_LESSER;

    for (Rank rank = RANK_CHIEF; rank <= last; rank++) {
        g_autoptr(GPtrArray) members = g_ptr_array_new();

        for (guint i = 0; i < places->len; i++) {
            Place *place = &g_array_index(places, Place, i);

            if (place->title && *place->title && place->rank == rank)
                g_ptr_array_add(members, place);
        }
        if (layout->taken->len + members->len > room)
            return;
        for (guint i = 0; i < members->len; i++)
            add_name(layout, NULL, members->pdata[i]);
    }
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
    gsize p = (*(const Target *const *)a)->territory->count;
    gsize q = (*(const Target *const *)b)->territory->count;

    return (p < q) - (p > q);
}

static void
place_names(MwScene *scene)
{
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(MwRect));
    g_autoptr(MwGrid) marked = mw_grid_new();
    g_autoptr(GPtrArray) territories = g_ptr_array_new();
    LabelLayout layout = {scene, scene_pixels(scene, mw_rectf(scene->extent)), taken, marked};
    guint room = (guint)CLAMP((gint64)layout.map.width * layout.map.height /
                                  (ROOM_FOR_A_NAME * ROOM_FOR_A_NAME),
                              4, MAX_NAMES);

    for (guint i = 0; i < scene->places->len; i++)
        mw_grid_fill(marked, g_array_index(scene->places, Place, i).cells, 1);
    for (guint i = 0; i < scene->targets->len; i++) {
        Target *target = &g_array_index(scene->targets, Target, i);

        if (target->territory && target->site && target->site->title && *target->site->title)
            g_ptr_array_add(territories, target);
    }
    g_ptr_array_sort(territories, compare_sizes);
    for (guint i = 0; i < MIN(territories->len, room); i++) {
        const Target *target = territories->pdata[i];

        if (i < LARGEST_FEW ||
            target->territory->count * scene->options.scale * scene->options.scale >=
                SMALLEST_NAMED)
            add_name(&layout, target, NULL);
    }
    name_places(&layout, room);
}

static void
text_clear(gpointer text)
{
    g_free(((MwText *)text)->words);
}

static gboolean
are_names_current(const MwScene *scene)
{
    const MwSceneOptions *now = &scene->options;
    const MwSceneOptions *then = &scene->names_options;
    const GArray *clear = scene->names_keep_clear;

    return scene->names && now->scale == then->scale &&
           mw_steps_between(now->origin, then->origin) == 0 &&
           now->name_homes == then->name_homes && now->largest_name == then->largest_name &&
           now->measure == then->measure &&
           clear->len == (now->keep_clear ? now->keep_clear->len : 0) &&
           (!clear->len ||
            memcmp(clear->data, now->keep_clear->data, clear->len * sizeof(MwPoint)) == 0);
}

void
mw_labels_add(MwScene *scene, const Area *area)
{
    if (!are_names_current(scene)) {
        const GArray *clear = scene->options.keep_clear;

        g_clear_pointer(&scene->names, g_array_unref);
        scene->names = g_array_new(FALSE, FALSE, sizeof(MwText));
        g_array_set_clear_func(scene->names, text_clear);
        scene->names_options = scene->options;
        g_array_set_size(scene->names_keep_clear, 0);
        if (clear)
            g_array_append_vals(scene->names_keep_clear, clear->data, clear->len);
        place_names(scene);
    }
    for (guint i = 0; i < scene->names->len; i++)
        mw_display_list_add_text(area->list, MW_DRAW_NAMES,
                                 &g_array_index(scene->names, MwText, i));
}
