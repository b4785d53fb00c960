/* Lays out names so that they stay on the map and clear of each other, and numbers the cells. */
#include "scene.h"

#include <string.h>

#define SERIF "DejaVu Serif, WenQuanYi Micro Hei, serif"
#define SANS "DejaVu Sans, WenQuanYi Micro Hei, sans-serif"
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

static const Font region_font = {SERIF, 0.14, {255, 249, 230, 255}, {38, 30, 28, 200}};
static const Font place_font = {SERIF, 0, {255, 252, 242, 255}, {38, 30, 28, 225}};
static const Font number_font = {SANS, 0, {186, 180, 170, 255}};

/* A name on one line or two. */
typedef struct {
    Text lines[2];
    int count;
    double width, height;
} Label;

typedef struct {
    Scene *scene;
    /* The map's pixels, and those of each name so far. */
    MwRect map;
    GArray *taken;
    /* The cells of places, which no name may hide. */
    MwGrid *marked;
} Board;

static void
label_clear(Label *label)
{
    g_free(label->lines[0].words);
    g_free(label->lines[1].words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Label, label_clear)

/* A name that is wider than `room` is broken at the space nearest to its middle. */
static Label
label_new(const Scene *scene, const char *title, const Font *font, double size, double room)
{
    Label label = {{{text_tidy(title), font, size}, {NULL, font, size}}, .count = 1};
    char *words = label.lines[0].words;
    char *middle = words + strlen(words) / 2;
    char *gap = NULL;

    label.width = text_width(scene->layout, &label.lines[0]);
    for (char *at = strchr(words, ' '); at && label.width > room; at = strchr(at + 1, ' '))
        if (!gap || ABS(at - middle) < ABS(gap - middle))
            gap = at;
    if (gap) {
        *gap = '\0';
        label.lines[label.count++].words = g_strdup(gap + 1);
        label.width = fmax(text_width(scene->layout, &label.lines[0]),
                           text_width(scene->layout, &label.lines[1]));
    }
    label.width += size * 2 * HALO_WIDTH;
    label.height = size * LINE_HEIGHT * label.count;
    return label;
}

/* Returns the label's pixels with its middle at `middle`, or as near as keeps it on the map. */
static MwRect
frame_at(const Board *board, const Label *label, Spot middle)
{
    MwRect map = board->map;
    int width = (int)ceil(label->width);
    int height = (int)ceil(label->height);

    return (MwRect){
        MAX(map.x, MIN((int)lround(middle.x - width / 2.0), map.x + map.width - width)),
        MAX(map.y, MIN((int)lround(middle.y - height / 2.0), map.y + map.height - height)), width,
        height};
}

static MwPoint
cell_under(const Scene *scene, double x, double y)
{
    return (MwPoint){scene->extent.x + (int)floor((x - scene->origin.x) / scene->scale),
                     scene->extent.y + (int)floor((y - scene->origin.y) / scene->scale)};
}

/* Of all places, the frame may cover the one at `own`. */
static gboolean
is_clear(const Board *board, MwRect frame, MwRect own)
{
    /* Art leaves the rim of its cells empty, so a name may reach into that. */
    double rim = MIN(board->scene->scale * 0.2, frame.height / 2.0 - 1);
    MwPoint first = cell_under(board->scene, frame.x + rim, frame.y + rim);
    MwPoint last =
        cell_under(board->scene, frame.x + frame.width - rim, frame.y + frame.height - rim);
    MwRect cells = {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};

    if (frame.width > board->map.width || frame.height > board->map.height)
        return FALSE;
    for (guint i = 0; i < board->taken->len; i++)
        if (mw_rect_intersect(mw_rect_grow(frame, 1), g_array_index(board->taken, MwRect, i)).width)
            return FALSE;
    MW_FOR_CELLS (at, cells)
        if (mw_grid_get(board->marked, at.x, at.y) && !mw_rect_contains(own, at))
            return FALSE;
    return TRUE;
}

static void
put_label(Board *board, Label *label, MwRect frame)
{
    g_array_append_val(board->taken, frame);
    for (int i = 0; i < label->count; i++) {
        Text text = label->lines[i];

        text.words = g_strdup(text.words);
        text.at = (Spot){frame.x + frame.width / 2.0,
                         round(frame.y + text.size * (i * LINE_HEIGHT + 0.94))};
        g_array_append_val(board->scene->texts, text);
    }
}

/* A spot is the worse the farther it is from the middle, and the more of the name lies outside. */
static double
judge_spot(const Scene *scene, const Group *group, MwRect frame)
{
    MwPoint middle = scene_corner(scene, group->middle.x, group->middle.y);
    MwRect samples = {0, 0, 7, 3};
    double cost =
        hypot(frame.x + frame.width / 2.0 - middle.x, frame.y + frame.height / 2.0 - middle.y) /
        (sqrt((double)group->count) * scene->scale);

    MW_FOR_CELLS (at, samples)
        cost += 0.25 *
                (scene_group_at(scene, cell_under(scene, frame.x + frame.width * at.x / 6.0,
                                                  frame.y + frame.height * at.y / 2.0)) != group);
    return cost;
}

/* Returns the best clear frame whose cost is under `*least`, which it lowers; or an empty one. */
static MwRect
find_frame(const Board *board, const Group *group, const Label *label, double *least)
{
    const Scene *scene = board->scene;
    MwRect area = scene_pixels(scene, box_of(group->bounds));
    MwRect spots = {0, 0, SPOTS + 1, SPOTS + 1};
    MwRect best = {0};

    MW_FOR_CELLS (at, spots) {
        Spot middle = {area.x + (double)area.width * at.x / SPOTS,
                       area.y + (double)area.height * at.y / SPOTS};
        MwRect frame = frame_at(board, label, middle);
        double cost = judge_spot(scene, group, frame);

        if (cost < *least && is_clear(board, frame, (MwRect){0})) {
            best = frame;
            *least = cost;
        }
    }
    return best;
}

/* Smaller letters are taken only if they fit much better. */
static void
name_territory(Board *board, const Target *target)
{
    const Scene *scene = board->scene;
    const Group *group = target->territory;
    g_autofree char *title = g_utf8_strup(target->site->title, -1);
    double across = sqrt((double)group->count) * scene->scale;
    double largest = MAX(board->map.width, board->map.height) / 56.0;
    double full = MAX(MIN(across / 11, largest), SMALLEST_SIZE + 3);
    g_auto(Label) best = {0};
    MwRect frame = {0};
    double least = G_MAXDOUBLE;

    for (int step = 0; step < 3; step++, least -= 0.6) {
        double size = MAX(round(full * (1 - 0.17 * step)), SMALLEST_SIZE);
        g_auto(Label) label = label_new(scene, title, &region_font, size, across * 0.9);
        MwRect found = find_frame(board, group, &label, &least);

        if (found.width) {
            Label loser = best;

            best = label;
            label = loser;
            frame = found;
        }
    }
    if (frame.width)
        put_label(board, &best, frame);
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
try_label(Board *board, const Place *place, Label *label)
{
    const Scene *scene = board->scene;
    MwRect area = scene_pixels(scene, box_of(place->cells));
    double tuck = scene->scale * 0.08;
    Spot middle = {area.x + area.width / 2.0, area.y + area.height / 2.0};
    Spot away = {(area.width + label->width) / 2 - tuck, (area.height + label->height) / 2 - tuck};
    gboolean on_foot = is_large(place) && label->height < area.height * 0.45;
    const Spot spots[] = {{0, away.y}, {0, -away.y}, {away.x, 0}, {-away.x, 0}};
    const Spot feet[] = {{0, away.y - label->lines[0].size * 0.6},
                         {0, away.y - label->height + 2 * tuck}};

    for (guint i = 0; i < (on_foot ? G_N_ELEMENTS(feet) : G_N_ELEMENTS(spots)); i++) {
        Spot spot = on_foot ? feet[i] : spots[i];
        MwRect frame = frame_at(board, label, (Spot){middle.x + spot.x, middle.y + spot.y});

        if (is_clear(board, frame, on_foot ? place->cells : (MwRect){0})) {
            put_label(board, label, frame);
            return TRUE;
        }
    }
    return FALSE;
}

static void
name_place(Board *board, const Place *place)
{
    const Scene *scene = board->scene;
    double size =
        round(CLAMP(scene->scale * (is_large(place) ? 0.25 : 0.29), SMALLEST_SIZE + 1, 40));
    double room = is_large(place) ? place->cells.width * scene->scale : size * 9;

    for (int tight = FALSE; tight <= TRUE; tight++) {
        g_auto(Label) label =
            label_new(scene, place->title, &place_font,
                      tight ? MAX(round(size * 0.85), SMALLEST_SIZE) : size, tight ? 0 : room);

        if (try_label(board, place, &label))
            return;
    }
}

/* A rank of places is named only if the picture has room for all of it, since naming the first few
 * would leave the names in a heap at the top. */
static void
name_places(Board *board, guint room)
{
    const GArray *places = board->scene->places;

    for (Rank rank = RANK_CHIEF; rank <= RANK_HOME; rank++) {
        g_autoptr(GPtrArray) members = g_ptr_array_new();

        for (guint i = 0; i < places->len; i++) {
            Place *place = &g_array_index(places, Place, i);

            if (place->title && *place->title && place->rank == rank)
                g_ptr_array_add(members, place);
        }
        if (board->taken->len + members->len > room)
            return;
        for (guint i = 0; i < members->len; i++)
            name_place(board, members->pdata[i]);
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
place_names(Scene *scene)
{
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(MwRect));
    g_autoptr(MwGrid) marked = mw_grid_new();
    g_autoptr(GPtrArray) territories = g_ptr_array_new();
    Board board = {scene, scene_pixels(scene, box_of(scene->extent)), taken, marked};
    guint room = CLAMP(board.map.width * board.map.height / (ROOM_FOR_A_NAME * ROOM_FOR_A_NAME), 4,
                       MAX_NAMES);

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
            target->territory->count * scene->scale * scene->scale >= SMALLEST_NAMED)
            name_territory(&board, target);
    }
    name_places(&board, room);
}

/* Along the top and the left: every cell's number, or every 2nd, 5th, 10th and so on. */
static void
number_cells(Scene *scene)
{
    const double size = 12;
    MwRect all = scene->extent;
    int widest = MAX(MAX(ABS(all.x), ABS(all.x + all.width)), 10);
    int step = 1;

    for (int i = 0; step * scene->scale < (floor(log10(widest)) + 1.8) * size * 0.7; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    for (int down = FALSE; down <= TRUE; down++) {
        int first = down ? all.y : all.x;

        for (int i = first; i < first + (down ? all.height : all.width); i++) {
            if (i % step)
                continue;

            MwPoint middle = scene_corner(scene, down ? all.x : i + 0.5, down ? i + 0.5 : all.y);
            Text text = {g_strdup_printf("%d", i), &number_font, size};

            text.at =
                down ? (Spot){middle.x - 5 - text_width(scene->layout, &text) / 2, middle.y + 4}
                     : (Spot){middle.x, middle.y - 8};
            g_array_append_val(scene->texts, text);
        }
    }
}

void
labels_place(Scene *scene)
{
    if (mw_job_bool(scene->job, "names"))
        place_names(scene);
    if (mw_job_bool(scene->job, "coordinates"))
        number_cells(scene);
}
