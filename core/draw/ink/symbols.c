/* Draws the symbols of old-school maps. */
#include "symbols.h"

#define JAMB 0.17
#define JAMB_DEPTH 0.16
#define LEAF_DEPTH 0.34
#define LOCKED_DEPTH 0.42
#define BAR_SPACING 0.22
#define MOST_BARS 200
#define TREADS 5
/* In radians. */
#define SWING 1.15
#define BOLD 0.06

static MwPointF
place(const InkFrame *frame, double x, double y)
{
    MwPointF across = {-frame->along.y, frame->along.x};

    return point_add(point_add(frame->middle, frame->along, x * frame->scale), across,
                     y * frame->scale);
}

static void
trace_line(const InkFrame *frame, GArray *path, MwPointF from, MwPointF to)
{
    mw_path_move(path, place(frame, from.x, from.y));
    mw_path_line(path, place(frame, to.x, to.y));
}

static void
trace_polygon(const InkFrame *frame, GArray *path, const MwPointF *corners, guint count)
{
    for (guint i = 0; i < count; i++)
        (i ? mw_path_line : mw_path_move)(path, place(frame, corners[i].x, corners[i].y));
    mw_path_close(path);
}

/* The box lies evenly on both sides of the x axis. */
static void
trace_box(const InkFrame *frame, GArray *path, double from, double to, double depth)
{
    trace_polygon(
        frame, path,
        (MwPointF[]){{from, -depth / 2}, {to, -depth / 2}, {to, depth / 2}, {from, depth / 2}}, 4);
}

static void
trace_disc(const InkFrame *frame, GArray *path, MwPointF at, double radius)
{
    MwPointF middle = place(frame, at.x, at.y);
    double size = radius * frame->scale;

    mw_path_box(path, (MwRectF){middle.x - size, middle.y - size, 2 * size, 2 * size}, size);
}

/* `points` are a start, and three for each curve. */
static void
trace_curves(const InkFrame *frame, GArray *path, const MwPointF *points, guint count)
{
    mw_path_move(path, place(frame, points->x, points->y));
    for (const MwPointF *at = points + 1; at < points + count; at += 3)
        mw_path_curve(path, place(frame, at[0].x, at[0].y), place(frame, at[1].x, at[1].y),
                      place(frame, at[2].x, at[2].y));
}

/* Fills a path, outlines it in black unless `width` is 0, and empties it. */
static void
draw(const InkFrame *frame, GArray *path, MwColor fill, double width)
{
    mw_display_list_add_path(frame->list, frame->layer,
                             &(MwPathItem){path, fill, width > 0 ? INK_BLACK : (MwColor){0},
                                           ink_width(frame->scale, width)});
    g_array_set_size(path, 0);
}

static void
stroke(const InkFrame *frame, GArray *path, double width)
{
    draw(frame, path, (MwColor){0}, width);
}

/* Clears the paper round a path, and keeps that. */
static void
add_halo(const InkFrame *frame, GArray *path, double width)
{
    mw_display_list_add_path(frame->list, frame->layer,
                             &(MwPathItem){path, INK_WHITE, INK_WHITE, width * frame->scale});
}

/* Letters and locks are never turned. */
static InkFrame
level_frame(const InkFrame *frame, double x, double y)
{
    return (InkFrame){frame->list, frame->layer, frame->scale, place(frame, x, y), {1, 0}};
}

static void
add_padlock(InkFrame frame, GArray *path)
{
    static const MwPointF shackle[] = {{-0.1, 0}, {-0.13, -0.3}, {0.13, -0.3}, {0.1, 0}};
    static const MwPointF body[] = {{-0.17, -0.04}, {0.17, -0.04}, {0.17, 0.22}, {-0.17, 0.22}};

    trace_curves(&frame, path, shackle, G_N_ELEMENTS(shackle));
    trace_polygon(&frame, path, body, G_N_ELEMENTS(body));
    add_halo(&frame, path, 0.15);
    stroke(&frame, path, 0.05);
    trace_polygon(&frame, path, body, G_N_ELEMENTS(body));
    draw(&frame, path, INK_BLACK, 0);
    trace_disc(&frame, path, (MwPointF){0, 0.085}, 0.05);
    draw(&frame, path, INK_WHITE, 0);
}

/* The wall runs on, with an S across it. */
static void
add_secret_door(const InkFrame *frame, GArray *path, double half)
{
    static const MwPointF letter[] = {{0.19, -0.2},  {0.12, -0.36}, {-0.19, -0.35}, {-0.18, -0.16},
                                      {-0.17, 0.01}, {0.19, -0.03}, {0.19, 0.15},   {0.19, 0.35},
                                      {-0.14, 0.37}, {-0.21, 0.19}};
    InkFrame level = level_frame(frame, 0, 0);

    trace_box(frame, path, -half, half, JAMB_DEPTH);
    draw(frame, path, INK_BLACK, 0);
    trace_curves(&level, path, letter, G_N_ELEMENTS(letter));
    add_halo(&level, path, 0.2);
    stroke(&level, path, 0.095);
}

/* `side` is -1 or 1, the end of the opening that the leaf hangs at. */
static void
add_open_leaf(const InkFrame *frame, GArray *path, double side, double half, double length)
{
    MwPointF hinge = {side * half, 0};
    MwPointF way = {-side * cos(SWING), sin(SWING)};
    MwPointF thick = {-side * sin(SWING) * 0.13, -cos(SWING) * 0.13};
    MwPointF tip = point_add(hinge, way, length);
    MwPointF shut = {hinge.x - side * length, 0};
    double pull = 4.0 / 3 * tan(SWING / 4) * length;

    trace_curves(frame, path,
                 (MwPointF[]){shut, {shut.x, pull}, point_add(tip, thick, pull / 0.13), tip}, 4);
    stroke(frame, path, INK_DETAIL);
    trace_polygon(frame, path,
                  (MwPointF[]){hinge, tip, point_add(tip, thick, 1), point_add(hinge, thick, 1)},
                  4);
    draw(frame, path, INK_WHITE, INK_OUTLINE);
}

/* A locked door is black, with a keyhole. */
static void
add_locked_leaf(const InkFrame *frame, GArray *path, double half)
{
    InkFrame level = level_frame(frame, 0, 0);

    trace_box(frame, path, -half, half, LOCKED_DEPTH);
    draw(frame, path, INK_BLACK, BOLD);
    trace_disc(&level, path, (MwPointF){0, -0.065}, 0.105);
    trace_polygon(&level, path, (MwPointF[]){{0, -0.12}, {0.09, 0.17}, {-0.09, 0.17}}, 3);
    draw(frame, path, INK_WHITE, 0);
}

static void
add_leaves(const InkFrame *frame, GArray *path, InkDoor door, double half)
{
    gboolean paired = door.length > INK_LONGEST_LEAF;

    if (door.open) {
        add_open_leaf(frame, path, -1, half, paired ? MIN(half, INK_LONGEST_LEAF) : 2 * half);
        if (paired)
            add_open_leaf(frame, path, 1, half, MIN(half, INK_LONGEST_LEAF));
        return;
    }
    trace_box(frame, path, -half, half, LEAF_DEPTH);
    if (paired)
        trace_line(frame, path, (MwPointF){0, -LEAF_DEPTH / 2}, (MwPointF){0, LEAF_DEPTH / 2});
    draw(frame, path, INK_WHITE, BOLD);
}

/* A raised portcullis leaves its sockets. */
static void
add_bars(const InkFrame *frame, GArray *path, InkDoor door)
{
    int count = (int)CLAMP(round(door.length / BAR_SPACING) - 1, 2, MOST_BARS);

    for (int i = 0; i < count; i++)
        trace_disc(frame, path, (MwPointF){door.length * ((i + 0.75) / (count + 0.5) - 0.5), 0},
                   door.open ? 0.06 : 0.075);
    draw(frame, path, door.open ? INK_WHITE : INK_BLACK, door.open ? INK_DETAIL : 0);
}

/* The arch overhead is dashed. */
static void
add_arch(const InkFrame *frame, GArray *path, double half)
{
    int dashes = (int)CLAMP(round(half * 8), 2, MOST_BARS);
    double step = 2 * half / dashes;

    for (int i = 0; i < 2 * dashes; i++) {
        MwPointF from = {-half + step * (i % dashes + 0.2), i < dashes ? -0.12 : 0.12};

        trace_line(frame, path, from, (MwPointF){from.x + step * 0.6, from.y});
    }
    stroke(frame, path, INK_DETAIL * 1.3);
}

static void
add_window(const InkFrame *frame, GArray *path, InkDoor door)
{
    double half = MAX(door.length / 2 - 0.14, door.length / 4);

    trace_box(frame, path, -half, half, door.depth);
    draw(frame, path, INK_WHITE, INK_OUTLINE);
    trace_box(frame, path, -half, half, door.depth > BAND ? 0.14 : 0);
    stroke(frame, path, INK_OUTLINE * 0.8);
}

InkDoor
mw_ink_door_of_line(JsonObject *feature)
{
    g_autoptr(GArray) points = mw_feature_points(feature);
    MwVertex from = g_array_index(points, MwVertex, 0);
    MwVertex to = g_array_index(points, MwVertex, points->len - 1);
    MwInkSymbol kind =
        mw_feature_says(feature, "type", "portcullis") ? MW_INK_PORTCULLIS : MW_INK_DOOR;

    return (InkDoor){mw_feature_says(feature, "type", "window") ? MW_INK_WINDOW : kind,
                     hypot(to.x - from.x, to.y - from.y),
                     PARTITION,
                     .open = mw_feature_says(feature, "state", "open"),
                     .locked = mw_feature_says(feature, "state", "locked"),
                     .secret = mw_json_peek_bool(feature, "secret", FALSE)};
}

void
mw_ink_door_add(const InkFrame *frame, InkDoor door)
{
    g_autoptr(GArray) path = mw_path_new();
    double half = door.length / 2;
    double jamb = MIN(door.kind == MW_INK_PORTCULLIS ? 0.05 : JAMB, half / 2);
    double depth = door.kind == MW_INK_ARCHWAY ? LEAF_DEPTH : JAMB_DEPTH;

    /* A window in masonry needs no jambs. */
    if (door.kind != MW_INK_WINDOW || door.depth <= PARTITION) {
        trace_box(frame, path, -half, jamb - half, depth);
        trace_box(frame, path, half - jamb, half, depth);
        draw(frame, path, INK_BLACK, 0);
    }
    if (door.secret)
        add_secret_door(frame, path, half);
    else if (door.kind == MW_INK_WINDOW)
        add_window(frame, path, door);
    else if (door.kind == MW_INK_PORTCULLIS)
        add_bars(frame, path, door);
    else if (door.kind == MW_INK_ARCHWAY)
        add_arch(frame, path, half - jamb);
    else if (door.locked)
        add_locked_leaf(frame, path, half - jamb);
    else
        add_leaves(frame, path, door, half - jamb);
    if (door.locked && (door.secret || door.kind != MW_INK_DOOR))
        add_padlock(level_frame(frame, 0, door.secret ? 0.62 : 0.4), path);
}

/* Steps down grow narrower, into the dark. Steps up have an arrow. */
static void
add_stairs(const InkFrame *frame, GArray *path, gboolean down)
{
    static const MwPointF arrow[] = {{0.36, 0},      {0.02, 0.24},  {0.02, 0.08}, {-0.32, 0.08},
                                     {-0.32, -0.08}, {0.02, -0.08}, {0.02, -0.24}};
    const double half = 0.46;

    trace_box(frame, path, -half, half, 2 * half);
    draw(frame, path, INK_WHITE, INK_OUTLINE);
    for (int i = 0; i < TREADS; i++) {
        double x = 2 * half * ((i + 1.0) / (TREADS + 1) - 0.5);
        double reach = down ? 0.4 - 0.075 * i : half;

        trace_line(frame, path, (MwPointF){x, -reach}, (MwPointF){x, reach});
    }
    stroke(frame, path, down ? 0.07 : 0.035);
    if (down)
        return;
    trace_polygon(frame, path, arrow, G_N_ELEMENTS(arrow));
    add_halo(frame, path, 0.08);
    draw(frame, path, INK_BLACK, 0);
}

/* A T in a diamond, which no crate or table is. */
static void
add_trap(const InkFrame *frame, GArray *path)
{
    trace_polygon(frame, path, (MwPointF[]){{0, -0.47}, {0.47, 0}, {0, 0.47}, {-0.47, 0}}, 4);
    add_halo(frame, path, 0.12);
    draw(frame, path, INK_WHITE, INK_OUTLINE);
    trace_line(frame, path, (MwPointF){-0.19, -0.11}, (MwPointF){0.19, -0.11});
    trace_line(frame, path, (MwPointF){0, -0.11}, (MwPointF){0, 0.26});
    stroke(frame, path, 0.095);
}

static void
add_key(const InkFrame *frame, GArray *path)
{
    InkFrame slanted = *frame;

    slanted.along = (MwPointF){0.8, -0.6};
    trace_disc(&slanted, path, (MwPointF){-0.24, 0}, 0.13);
    trace_line(&slanted, path, (MwPointF){-0.11, 0}, (MwPointF){0.4, 0});
    trace_line(&slanted, path, (MwPointF){0.34, 0}, (MwPointF){0.34, 0.18});
    trace_line(&slanted, path, (MwPointF){0.19, 0}, (MwPointF){0.19, 0.15});
    add_halo(frame, path, 0.26);
    stroke(frame, path, 0.08);
}

/* A cut gem. */
static void
add_treasure(const InkFrame *frame, GArray *path)
{
    static const MwPointF gem[] = {
        {-0.18, -0.26}, {0.18, -0.26}, {0.33, -0.07}, {0, 0.31}, {-0.33, -0.07}};

    trace_polygon(frame, path, gem, G_N_ELEMENTS(gem));
    add_halo(frame, path, 0.16);
    draw(frame, path, INK_WHITE, BOLD);
    trace_line(frame, path, gem[2], gem[4]);
    trace_polygon(frame, path, (MwPointF[]){{0, -0.26}, {0.13, -0.07}, gem[3], {-0.13, -0.07}}, 4);
    stroke(frame, path, INK_DETAIL * 1.3);
}

void
mw_ink_mark_add(const InkFrame *frame, MwInkSymbol symbol)
{
    g_autoptr(GArray) path = mw_path_new();
    InkFrame level = level_frame(frame, 0, 0);

    if (symbol == MW_INK_TRAP)
        add_trap(&level, path);
    else if (symbol == MW_INK_KEY)
        add_key(&level, path);
    else if (symbol == MW_INK_TREASURE)
        add_treasure(&level, path);
    else
        add_stairs(frame, path, symbol == MW_INK_STAIRS_DOWN);
}
