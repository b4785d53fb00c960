/* Free walls, and doors that are lines, as on a picture. Lengths are in cells. */
#include "ink/symbols.h"

#define DARK ((MwColor){53, 38, 46, 255})
#define STONE ((MwColor){143, 138, 146, 255})
#define WOOD ((MwColor){186, 128, 76, 255})
#define IRON ((MwColor){163, 171, 184, 255})
#define GLASS ((MwColor){159, 214, 234, 255})
#define GOLD ((MwColor){237, 184, 62, 255})
#define VIOLET ((MwColor){125, 88, 171, 255})
#define CREAM ((MwColor){255, 246, 220, 255})

#define OUTLINE 0.028
#define WALL_WIDTH 0.09
#define LEAF_WIDTH 0.15
#define BAR_SPACING 0.2
#define MAX_BARS 200
/* A wider door has two leaves, and no leaf swings out farther. */
#define LONGEST_LEAF 1.3
/* In radians. */
#define SWING 1.3
/* A door this near to a wall lies along it. */
#define TOLERANCE 0.05

typedef struct {
    MwVertex from, to;
} Segment;

/* A stretch of a segment, in shares of its length. */
typedef struct {
    double start, end;
} Gap;

static MwPointF
pixel_of(const MwScene *scene, MwVertex at)
{
    return mw_cell_point(scene, (MwPointF){at.x, at.y});
}

static double
length_of(Segment line)
{
    return hypot(line.to.x - line.from.x, line.to.y - line.from.y);
}

static MwVertex
along(Segment line, double share)
{
    return (MwVertex){line.from.x + (line.to.x - line.from.x) * share,
                      line.from.y + (line.to.y - line.from.y) * share};
}

static void
trace_box(const MwScene *scene, GArray *path, MwVertex middle, MwPointF size, double radius)
{
    double scale = mw_cell_pitch(scene);
    MwPointF at = pixel_of(scene, middle);
    MwPointF corner = {at.x - size.x * scale / 2, at.y - size.y * scale / 2};

    mw_path_box(path, (MwRectF){corner.x, corner.y, size.x * scale, size.y * scale},
                radius * scale);
}

static void
trace_line(const MwScene *scene, GArray *path, Segment line)
{
    mw_path_move(path, pixel_of(scene, line.from));
    mw_path_line(path, pixel_of(scene, line.to));
    /* Closed, it has joins in the place of ends, and those are round. */
    mw_path_close(path);
}

/* Strokes a path in a colour, with an outline. */
static void
add_cord(const MwScene *scene, const Area *area, GArray *path, MwColor color, double width)
{
    double scale = mw_cell_pitch(scene);

    mw_display_list_add_path(area->list, MW_DRAW_LINES,
                             &(MwPathItem){path, {0}, DARK, (width + 2 * OUTLINE) * scale});
    mw_display_list_add_path(area->list, MW_DRAW_LINES,
                             &(MwPathItem){path, {0}, color, width * scale});
}

static void
add_line(const MwScene *scene, const Area *area, Segment line, MwColor color, double width)
{
    g_autoptr(GArray) path = mw_path_new();

    trace_line(scene, path, line);
    add_cord(scene, area, path, color, width);
}

static void
add_box(const MwScene *scene, const Area *area, MwVertex middle, MwPointF size, double radius,
        MwColor color)
{
    g_autoptr(GArray) path = mw_path_new();

    trace_box(scene, path, middle, size, radius);
    mw_display_list_add_path(area->list, MW_DRAW_LINES,
                             &(MwPathItem){path, color, DARK, OUTLINE * scene->options.scale});
}

static Segment
ends_of(JsonObject *door)
{
    g_autoptr(GArray) points = mw_feature_points(door);

    return (Segment){g_array_index(points, MwVertex, 0),
                     g_array_index(points, MwVertex, points->len - 1)};
}

/* Returns how far along a wall a point lies, as a share; or NAN if it is off the wall's line. */
static double
share_at(Segment wall, MwVertex at)
{
    double length = length_of(wall);
    MwPointF way = {(wall.to.x - wall.from.x) / length, (wall.to.y - wall.from.y) / length};
    MwPointF off = {at.x - wall.from.x, at.y - wall.from.y};

    return fabs(off.x * way.y - off.y * way.x) <= TOLERANCE
               ? (off.x * way.x + off.y * way.y) / length
               : NAN;
}

static int
compare_gaps(gconstpointer a, gconstpointer b)
{
    double lead = ((const Gap *)a)->start - ((const Gap *)b)->start;

    return (lead > 0) - (lead < 0);
}

/* Traces what is left of a wall where `doors`, of Segment, lie along it. */
static void
trace_wall(const MwScene *scene, GArray *path, Segment wall, const GArray *doors)
{
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    double done = 0;

    for (guint i = 0; i < doors->len; i++) {
        double one = share_at(wall, g_array_index(doors, Segment, i).from);
        double other = share_at(wall, g_array_index(doors, Segment, i).to);
        Gap gap = {MIN(one, other), MAX(one, other)};

        if (!isnan(one + other) && gap.start < 1)
            g_array_append_val(gaps, gap);
    }
    g_array_append_val(gaps, ((Gap){1, 1}));
    g_array_sort(gaps, compare_gaps);
    for (guint i = 0; i < gaps->len; i++) {
        Gap gap = g_array_index(gaps, Gap, i);

        if (gap.start > done)
            trace_line(scene, path, (Segment){along(wall, done), along(wall, gap.start)});
        done = MAX(done, gap.end);
    }
}

static void
add_leaf(const MwScene *scene, const Area *area, Segment shut, double swing)
{
    double length = swing != 0 ? MIN(length_of(shut), LONGEST_LEAF) : length_of(shut);
    double angle = atan2(shut.to.y - shut.from.y, shut.to.x - shut.from.x) + swing;
    MwVertex tip = {shut.from.x + cos(angle) * length, shut.from.y + sin(angle) * length};
    Segment leaf = {shut.from, tip};

    /* Its round end stays within its length. */
    leaf.to = along(leaf, MAX(0, 1 - LEAF_WIDTH / 2 / length));
    add_line(scene, area, leaf, WOOD, swing != 0 ? LEAF_WIDTH * 0.7 : LEAF_WIDTH);
}

static void
add_leaves(const MwScene *scene, const Area *area, Segment door, gboolean open)
{
    gboolean paired = length_of(door) > LONGEST_LEAF;

    add_leaf(scene, area, (Segment){door.from, along(door, paired ? 0.5 : 1)}, open ? SWING : 0);
    if (paired)
        add_leaf(scene, area, (Segment){door.to, along(door, 0.5)}, open ? -SWING : 0);
}

/* A raised portcullis leaves its sockets. */
static void
add_bars(const MwScene *scene, const Area *area, Segment door, gboolean open)
{
    int count = (int)CLAMP(round(length_of(door) / BAR_SPACING), 2, MAX_BARS);
    double side = open ? 0.04 : 0.12;

    if (!open)
        add_line(scene, area, door, IRON, 0.035);
    for (int i = 1; i < count; i++)
        add_box(scene, area, along(door, (double)i / count), (MwPointF){side, side}, side / 2,
                open ? DARK : IRON);
}

static void
add_lock(const MwScene *scene, const Area *area, MwVertex at)
{
    g_autoptr(GArray) shackle = mw_path_new();

    trace_box(scene, shackle, (MwVertex){at.x, at.y - 0.08}, (MwPointF){0.2, 0.3}, 0.1);
    add_cord(scene, area, shackle, IRON, 0.045);
    add_box(scene, area, (MwVertex){at.x, at.y + 0.07}, (MwPointF){0.36, 0.28}, 0.05, GOLD);
    add_box(scene, area, (MwVertex){at.x, at.y + 0.07}, (MwPointF){0.04, 0.1}, 0.02, DARK);
}

static void
add_secret_mark(const MwScene *scene, const Area *area, MwVertex at)
{
    MwText letter = {(char *)"S",
                     {SANS, .color = CREAM},
                     scene->options.scale * 0.3,
                     pixel_of(scene, (MwVertex){at.x, at.y + 0.11})};

    add_box(scene, area, at, (MwPointF){0.4, 0.4}, 0.2, VIOLET);
    mw_display_list_add_text(area->list, MW_DRAW_LINES, &letter);
}

static void
add_ink_door(const MwScene *scene, const Area *area, JsonObject *feature)
{
    Segment ends = ends_of(feature);
    double length = length_of(ends);
    InkDoor door = mw_ink_door_of_line(feature);
    MwPointF from = pixel_of(scene, ends.from), to = pixel_of(scene, ends.to);
    double pixels = hypot(to.x - from.x, to.y - from.y);

    if (length > 0)
        mw_ink_door_add(&(InkFrame){area->list,
                                    MW_DRAW_LINES,
                                    scene->projected ? pixels / length : scene->options.scale,
                                    pixel_of(scene, along(ends, 0.5)),
                                    {(to.x - from.x) / pixels, (to.y - from.y) / pixels}},
                        door);
}

static void
add_door(const MwScene *scene, const Area *area, JsonObject *feature)
{
    gboolean open = mw_feature_says(feature, "state", "open");
    gboolean locked = mw_feature_says(feature, "state", "locked");
    Segment door = ends_of(feature);
    MwVertex middle = along(door, 0.5);

    if (length_of(door) == 0)
        return;
    if (mw_feature_says(feature, "type", "window"))
        add_line(scene, area, door, GLASS, WALL_WIDTH);
    else if (mw_feature_says(feature, "type", "portcullis"))
        add_bars(scene, area, door, open);
    else
        add_leaves(scene, area, door, open);
    add_box(scene, area, door.from, (MwPointF){0.2, 0.2}, 0.04, STONE);
    add_box(scene, area, door.to, (MwPointF){0.2, 0.2}, 0.04, STONE);
    if (locked)
        add_lock(scene, area, middle);
    if (mw_json_peek_bool(feature, "secret", FALSE))
        add_secret_mark(scene, area, (MwVertex){middle.x + 0.3 * locked, middle.y - 0.3 * locked});
}

void
mw_feature_lines_add(const MwScene *scene, const Area *area)
{
    const GPtrArray *lines = scene->stage->lines;
    MwRect reach = mw_rect_grow(area->cells, MW_FEATURE_REACH - 1);
    g_autoptr(GPtrArray) walls = g_ptr_array_new();
    g_autoptr(GPtrArray) doors = g_ptr_array_new();
    g_autoptr(GArray) gaps = g_array_new(FALSE, FALSE, sizeof(Segment));
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < lines->len; i++)
        if (mw_rect_intersect(reach, mw_feature_bounds(lines->pdata[i])).width)
            g_ptr_array_add(mw_feature_kind(lines->pdata[i]) == MW_FEATURE_DOOR ? doors : walls,
                            lines->pdata[i]);
    for (guint i = 0; i < doors->len; i++) {
        Segment ends = ends_of(doors->pdata[i]);

        g_array_append_val(gaps, ends);
    }
    for (guint i = 0; i < walls->len; i++) {
        g_autoptr(GArray) points = mw_feature_points(walls->pdata[i]);
        const MwVertex *at = (const MwVertex *)points->data;

        for (guint j = 1; j < points->len; j++)
            trace_wall(scene, path, (Segment){at[j - 1], at[j]}, gaps);
    }
    if (scene->options.ink)
        mw_display_list_add_path(
            area->list, MW_DRAW_LINES,
            &(MwPathItem){path, {0}, INK_BLACK, ink_width(scene->options.scale, INK_WALL)});
    else
        add_cord(scene, area, path, STONE, WALL_WIDTH);
    for (guint i = 0; i < doors->len; i++)
        (scene->options.ink ? add_ink_door : add_door)(scene, area, doors->pdata[i]);
}
