/* From the kinds of cells to the colours of their corners and edges.
 *
 * Walls and liquids take only the points that they have on all sides, so their edge tiles lie in
 * their own cells, as in a map made by hand. A road or a stream that is one cell wide has no such
 * corner. It takes the north-west corner of each cell, and so lies half a cell off. */
#include "skinning.h"

/* How a cell lies on a coat. */
typedef struct {
    guint8 color, role, kind;
    gboolean is_water : 1, is_void : 1, is_secret : 1;
} Paint;

typedef struct {
    const Skinning *skinning;
    const Coat *coat;
    int width, height;
    gboolean has_edges;
    Paint *paints;
    /* Two to a cell each way, and one more: corners are at even places. */
    guint8 *points;
} Points;

static const Paint *
paint_at(const Points *points, int x, int y)
{
    return &points->paints[(gsize)CLAMP(y, 0, points->height - 1) * points->width +
                           CLAMP(x, 0, points->width - 1)];
}

static guint8 *
point_at(const Points *points, int x, int y)
{
    return &points->points[(gsize)y * (2 * points->width + 1) + x];
}

static Paint
paint_of(const Coat *coat, const SkinCell *cell)
{
    Paint paint = {coat->background, .is_void = !(cell->flags & CELL_FILLED),
                   .is_secret = (cell->flags & CELL_SECRET) != 0};

    for (int role = 0; role < ROLE_COUNT; role++) {
        int kind = cell->kinds[role];

        if (!kind || coat->colors[kind] < 0)
            continue;
        paint.color = coat->colors[kind];
        paint.role = role;
        paint.kind = kind;
        paint.is_water = mw_skin_kind(kind)->is_water;
    }
    return paint;
}

/* Returns the wall that has a point on all sides, or NULL. Where a known wall meets a secret room,
 * the room counts as rock, so that the wall's tile does not tell of it. */
static const Paint *
find_wall(const Paint *const *around, gboolean indoors)
{
    const Paint *wall = NULL;
    gboolean is_known = FALSE;

    for (int i = 0; i < 4; i++) {
        if (around[i]->role == ROLE_WALL && !(wall && is_known))
            wall = around[i];
        is_known |= around[i]->role == ROLE_WALL && !around[i]->is_secret;
    }
    for (int i = 0; i < 4; i++)
        if (around[i]->role != ROLE_WALL && !(around[i]->is_void && indoors) &&
            !(around[i]->is_secret && is_known))
            return NULL;
    return wall;
}

/* The commonest land around a point, and of two the background. */
static int
vote(const Points *points, const Paint *const *around)
{
    int best = points->coat->background;
    int most = 0;
    int way = -1;

    for (int i = 0; i < 4; i++) {
        int votes = around[i]->color == points->coat->background;

        if (around[i]->role == ROLE_WAY)
            way = around[i]->color;
        if (around[i]->role != ROLE_LAND || around[i]->is_void)
            continue;
        for (int j = 0; j < 4; j++)
            votes += 2 * (around[j]->color == around[i]->color && around[j]->role == ROLE_LAND &&
                          !around[j]->is_void);
        if (votes > most) {
            best = around[i]->color;
            most = votes;
        }
    }
    return !most && way >= 0 ? way : best;
}

static int
color_point(const Points *points, int x, int y)
{
    int left = (x + 1) / 2 - 1;
    int top = (y + 1) / 2 - 1;
    const Paint *around[] = {paint_at(points, left, top), paint_at(points, x / 2, top),
                             paint_at(points, left, y / 2), paint_at(points, x / 2, y / 2)};
    const Paint *wall = find_wall(around, points->skinning->indoors);
    const Paint *shallowest = around[0];
    gboolean alike = TRUE;
    gboolean wet = TRUE;

    for (int i = 0; i < 4; i++) {
        alike &= around[i]->color == around[0]->color;
        wet &= around[i]->is_water;
        shallowest = around[i]->kind < shallowest->kind ? around[i] : shallowest;
    }
    if (wall)
        return wall->color;
    if (alike || wet)
        return shallowest->color;
    return points->has_edges ? points->coat->background : vote(points, around);
}

static guint8 *
corner_at(const Points *points, int x, int y)
{
    return point_at(points, 2 * x, 2 * y);
}

/* A patch of land that is one corner large would be a speck. */
static void
remove_specks(const Points *points)
{
    for (int y = 0; y <= points->height; y++) {
        for (int x = 0; x <= points->width; x++) {
            guint8 *corner = corner_at(points, x, y);
            const SkinKind *kind = points->coat->kinds[*corner];

            if (kind && kind->role == ROLE_LAND &&
                !(x && *corner_at(points, x - 1, y) == *corner) &&
                !(y && *corner_at(points, x, y - 1) == *corner) &&
                !(x < points->width && *corner_at(points, x + 1, y) == *corner) &&
                !(y < points->height && *corner_at(points, x, y + 1) == *corner))
                *corner = points->coat->background;
        }
    }
}

static gboolean
has_role(const Points *points, int x, int y, SkinRole role)
{
    return paint_at(points, x, y)->role == role;
}

/* Returns whether the four cells round a corner all have a role. */
static gboolean
is_inner(const Points *points, int x, int y, SkinRole role)
{
    return has_role(points, x - 1, y - 1, role) && has_role(points, x, y - 1, role) &&
           has_role(points, x - 1, y, role) && has_role(points, x, y, role);
}

static void
take_corner(const Points *points, int x, int y, const Paint *paint)
{
    const SkinKind *there = points->coat->kinds[*corner_at(points, x, y)];

    if (!there || there->role < ROLE_LIQUID)
        *corner_at(points, x, y) = paint->color;
}

/* Joins a cell to the next one to the east or the south, unless a corner between them does. */
static void
join(const Points *points, MwPoint at, MwPoint step, SkinRole role)
{
    MwPoint next = {at.x + step.x, at.y + step.y};
    const Paint *paint = paint_at(points, at.x, at.y);
    gboolean leaves = next.x == points->width || next.y == points->height;

    if (!has_role(points, next.x, next.y, role) || is_inner(points, next.x, next.y, role) ||
        is_inner(points, at.x + 1, at.y + 1, role) ||
        (leaves && !has_role(points, at.x - step.x, at.y - step.y, role)))
        return;
    take_corner(points, at.x, at.y, paint);
    take_corner(points, next.x, next.y, paint_at(points, next.x, next.y));
    /* It meets a wider part, whose nearest corner may lie aslant. */
    if (!leaves && is_inner(points, next.x + 1, next.y + 1, role))
        take_corner(points, next.x + step.x, next.y + step.y, paint);
}

/* A cell with only two opposite corners would break a road or a river. */
static void
close_diagonals(const Points *points, SkinRole role)
{
    MwRect all = {0, 0, points->width, points->height};

    MW_FOR_CELLS (at, all) {
        const Paint *paint = paint_at(points, at.x, at.y);
        guint own = 0;

        for (int i = 0; i < 4 && paint->role == role; i++)
            own |= (guint)(*corner_at(points, at.x + i % 2, at.y + i / 2) == paint->color) << i;
        if (own == 6 || own == 9)
            take_corner(points, at.x + (own == 9), at.y, paint);
    }
}

static void
widen_thin(const Points *points, SkinRole role)
{
    MwRect all = {0, 0, points->width, points->height};

    MW_FOR_CELLS (at, all) {
        const SkinCell *cell = &points->skinning->cells[(gsize)at.y * all.width + at.x];
        MwRect corners = {at.x, at.y, 2, 2};
        gboolean has_corner = FALSE;

        if (!has_role(points, at.x, at.y, role))
            continue;
        MW_FOR_CELLS (corner, corners) {
            has_corner |= is_inner(points, corner.x, corner.y, role);
            if (role == ROLE_WAY && cell->flags & CELL_YARD)
                take_corner(points, corner.x, corner.y, paint_at(points, at.x, at.y));
        }
        if (!has_corner)
            take_corner(points, at.x, at.y, paint_at(points, at.x, at.y));
        join(points, at, (MwPoint){1, 0}, role);
        join(points, at, (MwPoint){0, 1}, role);
    }
    close_diagonals(points, role);
}

/* The set may lack the tiles to show all of a way, and the rest is then drawn. */
static void
note_ways(const Points *points)
{
    static const MwPoint corners[] = {{1, 0}, {1, 1}, {0, 1}, {0, 0}};
    MwRect all = {0, 0, points->width, points->height};

    MW_FOR_CELLS (at, all) {
        SkinCell *cell = &points->skinning->cells[(gsize)at.y * all.width + at.x];

        for (int i = 0; i < 4; i++) {
            const SkinKind *kind =
                points->coat->kinds[*corner_at(points, at.x + corners[i].x, at.y + corners[i].y)];

            if (kind && kind->role == ROLE_WAY) {
                cell->way_corners |= 1 << i;
                cell->corner_way =
                    cell->corner_way ? MIN(cell->corner_way, kind->number) : kind->number;
            }
        }
    }
}

/* Returns whether the set has a tile in which a colour and a liquid both meet the background. */
static gboolean
can_meet(const Coat *coat, int color, int liquid)
{
    const MwWangSet *set = coat->terrain->set;
    MwWangId id =
        (MwWangId)color << 8 | (MwWangId)liquid << 24 | mw_wang_id_all(coat->background) << 32;

    return mw_wang_distance(set, coat->background, liquid) != 1 ||
           mw_wang_has(set, id & set->slots);
}

/* Without such tiles, a road that touched a river would spread along all of its bank. */
static void
clear_banks(const Points *points)
{
    const Coat *coat = points->coat;
    MwRect all = {0, 0, points->width, points->height};

    MW_FOR_CELLS (at, all) {
        int liquid = -1;

        for (int i = 0; i < 4; i++) {
            int color = *corner_at(points, at.x + i % 2, at.y + i / 2);

            liquid = coat->kinds[color] && coat->kinds[color]->role == ROLE_LIQUID ? color : liquid;
        }
        for (int i = 0; i < 4 && liquid >= 0; i++) {
            guint8 *corner = corner_at(points, at.x + i % 2, at.y + i / 2);

            if (*corner != coat->background && coat->kinds[*corner] &&
                coat->kinds[*corner]->role <= ROLE_WAY && !can_meet(coat, *corner, liquid))
                *corner = coat->background;
        }
    }
}

/* Where a higher coat's tiles are opaque, their edges must meet plain ground. */
static void
clear_covered(const Points *points)
{
    MwRect all = {0, 0, points->width, points->height};

    MW_FOR_CELLS (at, all) {
        MwRect own = {2 * at.x, 2 * at.y, 3, 3};

        if (!(points->skinning->cells[(gsize)at.y * all.width + at.x].flags & CELL_COVERED))
            continue;
        MW_FOR_CELLS (point, own) {
            const SkinKind *kind = points->coat->kinds[*point_at(points, point.x, point.y)];

            if (kind && kind->role <= ROLE_WAY)
                *point_at(points, point.x, point.y) = points->coat->background;
        }
    }
}

MwWangId *
mw_skin_wish(const Skinning *skinning, const Coat *coat)
{
    static const MwPoint slots[MW_WANG_SLOTS] = {{1, 0}, {2, 0}, {2, 1}, {2, 2},
                                                 {1, 2}, {0, 2}, {0, 1}, {0, 0}};
    MwRect all = {0, 0, skinning->area.width, skinning->area.height};
    MwWangId used = coat->terrain->set->slots;
    gsize count = (gsize)all.width * all.height;
    g_autofree Paint *paints = g_new0(Paint, count);
    g_autofree guint8 *colors = g_malloc0((gsize)(2 * all.width + 1) * (2 * all.height + 1));
    Points points = {skinning, coat,  all.width, all.height, (used & MW_WANG_EDGES) != 0,
                     paints,   colors};
    MwWangId *ids = g_new0(MwWangId, count);
    int step = points.has_edges ? 1 : 2;

    for (gsize i = 0; i < count; i++)
        paints[i] = paint_of(coat, &skinning->cells[i]);
    for (int y = 0; y <= 2 * all.height; y += step)
        for (int x = 0; x <= 2 * all.width; x += step)
            *point_at(&points, x, y) = color_point(&points, x, y);
    if (!points.has_edges) {
        remove_specks(&points);
        widen_thin(&points, ROLE_WAY);
        note_ways(&points);
        widen_thin(&points, ROLE_LIQUID);
        clear_banks(&points);
    }
    clear_covered(&points);
    MW_FOR_CELLS (at, all) {
        MwWangId id = 0;

        for (int slot = 0; slot < MW_WANG_SLOTS; slot++)
            id |= (MwWangId)*point_at(&points, 2 * at.x + slots[slot].x, 2 * at.y + slots[slot].y)
                  << 8 * slot;
        ids[(gsize)at.y * all.width + at.x] = id & used;
    }
    return ids;
}
