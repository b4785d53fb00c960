/* What the stages share that draw built-in walls, floors and pools from their neighbours. They
 * measure in cells. All that they choose follows from the cells nearby and from hashes of places,
 * so the lists of two areas agree where they meet. docs/art.md describes the look. */
#pragma once

#include "../scene.h"

#define INK ((MwColor){36, 29, 36, 255})
/* How thick a band of masonry and a partition are. */
#define BAND 0.34
#define PARTITION 0.22
/* A round wall follows the cells within the first distance, across doorways up to the second. */
#define ARC_REACH 7
#define ARC_GAP 4
#define GLOW_REACH 4
/* How far from an area a cell may be that has a say in how the outdoors is drawn there. */
#define OUTDOOR_REACH 12

/* The catalog's fact `look`. */
typedef enum {
    LOOK_NONE,
    LOOK_WALL,
    LOOK_ROUND_WALL,
    LOOK_SLANT_WALL,
    LOOK_CAVE_WALL,
    LOOK_WINDOW,
    LOOK_PARTITION,
    LOOK_DOOR,
    LOOK_GAP,
    LOOK_SHALLOWS,
    LOOK_WATER,
    LOOK_DEEP_WATER,
    LOOK_LAVA,
    LOOK_CHASM,
    LOOK_BRIDGE,
} Look;

/* What a tile of outdoor battle maps is. The last three are values of the fact `look` too. */
typedef enum {
    PART_NONE,
    PART_PROP,
    PART_TERRAIN,
    PART_DECK,
    PART_CROWN,
} OutdoorPart;

/* What is known of a palette entry. */
struct TileLook {
    Look look;
    OutdoorPart part;
    /* It lies flat on a floor, as a rug or a road does; it is strewn on one; it is of a cave. */
    gboolean covering, litter, natural;
    /* For furniture that is moved up to a partition: its size, and this piece's place in it. */
    MwPoint size, piece;
    gboolean hangs;
    int light_radius;
    MwColor light;
};

typedef enum {
    CELL_VOID,
    CELL_WALL,
    /* The rest lie inside the outline. */
    CELL_FLOOR,
    CELL_PARTITION,
    CELL_DOOR,
    CELL_OUTDOORS,
    /* A wall or a door between a room and the open air. */
    CELL_HOUSE_WALL,
    CELL_HOUSE_DOOR,
} CellKind;

/* A cell's topmost tile of each part that a stage draws in its place; or 0. */
typedef struct {
    MwCell terrain, deck, crown;
    /* How many of the scene's layers the terrain hides, with its own. */
    guint16 buried_layers;
} OutdoorTiles;

typedef struct {
    /* Its own floor or ground, or one that it has `borrowed` from a neighbour; or 0. */
    MwCell floor;
    /* Its topmost tile that sheds light, and its topmost built-in furniture; or 0. */
    MwCell lamp, furniture;
    OutdoorTiles outdoor;
    /* How many of the scene's layers lie under the walls here. With `replaced`, the last of those
     * is not drawn as a tile. */
    guint16 low_layers;
    guint8 kind, look, pool;
    /* The sides on which a partition runs on. */
    guint8 arms;
    /* By side, how many hundredths of a cell beyond it a shaped wall stands. */
    gint8 gaps[4];
    guint8 replaced : 1, borrowed : 1, bridge : 1, littered : 1;
} InteriorCell;

/* A straight piece of an outline, from `at` to the next one's. The floor is on its right. */
typedef struct {
    MwPointF at;
    /* Leads from `at` to the line that runs one cell outside the outline. */
    MwPointF out;
    /* LOOK_NONE where no wall stands. */
    Look look;
    double depth;
    /* Its wall is inside a building, with no void beside it. */
    gboolean enclosed;
    /* For its random choices. */
    MwPoint seed;
} Stretch;

typedef struct {
    const MwScene *scene;
    const Area *area;
    /* The area's cells, and all that have a say in them. */
    MwRect window;
    InteriorCell *cells;
    /* Loops, each a GArray of Stretch: round all that is not rock, and round houses. */
    GPtrArray *outline, *houses;
    /* FALSE at a scale where single stones would not show. */
    gboolean detailed;
} Interior;

static inline gsize
interior_index(const Interior *interior, MwPoint at)
{
    MwRect window = interior->window;

    return (gsize)(at.y - window.y) * window.width + (at.x - window.x);
}

/* Beyond the window, all is void. */
static inline const InteriorCell *
interior_cell(const Interior *interior, MwPoint at)
{
    static const InteriorCell nothing;

    return mw_rect_contains(interior->window, at) ? &interior->cells[interior_index(interior, at)]
                                                  : &nothing;
}

static inline const InteriorCell *
interior_beside(const Interior *interior, MwPoint at, MwDirection side)
{
    return interior_cell(interior, mw_point_step(at, side, 1));
}

/* Returns the catalog's entry for a cell that is drawn in the built-in art; else NULL. */
static inline const MwCatalogTile *
interior_tile(const Interior *interior, MwCell cell)
{
    return interior->scene->sprites[MW_CELL_INDEX(cell)].built_in;
}

static inline gboolean
is_terrain(const Interior *interior, MwCell cell)
{
    return interior->scene->looks[MW_CELL_INDEX(cell)].part == PART_TERRAIN;
}

/* Returns the area's cells and `margin` more, as far as the window goes. */
static inline MwRect
interior_near(const Interior *interior, int margin)
{
    return mw_rect_intersect(interior->window, mw_rect_grow(interior->area->cells, margin));
}

static inline gboolean
interior_is_near(const Interior *interior, MwPointF at, int margin)
{
    return mw_rect_contains(mw_rect_grow(interior->area->cells, margin),
                            (MwPoint){(int)floor(at.x), (int)floor(at.y)});
}

static inline MwDirection
opposite_of(MwDirection side)
{
    return (side + 2) % 4;
}

/* Returns where a side of a tile's art ends up. */
static inline MwDirection
flip_side(MwDirection side, MwCell cell)
{
    if (cell & MW_CELL_FLIP_DIAGONAL)
        side = MW_WEST - side;
    return cell & (side % 2 ? MW_CELL_FLIP_X : MW_CELL_FLIP_Y) ? opposite_of(side) : side;
}

/* Returns the cell across the corner that follows a side clockwise. */
static inline MwPoint
across_corner(MwPoint at, MwDirection side)
{
    return mw_point_step(mw_point_step(at, side, 1), right_of(side), 1);
}

/* Returns the kinds of the eight cells round one, as bits. */
static inline guint
kinds_around(const Interior *interior, MwPoint at)
{
    guint kinds = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        kinds |= 1U << interior_beside(interior, at, side)->kind |
                 1U << interior_cell(interior, across_corner(at, side))->kind;
    return kinds;
}

/* Returns whether a cell is a wall that is solid masonry behind its face: one inside a building,
 * where no turf should show, or any on an outdoor battle map. */
static inline gboolean
is_enclosed(const Interior *interior, MwPoint at)
{
    if (interior->scene->has_terrain)
        return interior_cell(interior, at)->kind == CELL_WALL &&
               interior_cell(interior, at)->look != LOOK_CAVE_WALL;
    return interior->scene->has_windows && interior_cell(interior, at)->kind == CELL_WALL &&
           mw_rect_contains(mw_rect_grow(interior->scene->extent, -1), at) &&
           !(kinds_around(interior, at) & (1U << CELL_VOID | 1U << CELL_OUTDOORS));
}

static inline MwPointF
point_add(MwPointF at, MwPointF way, double times)
{
    return (MwPointF){at.x + way.x * times, at.y + way.y * times};
}

static inline MwPointF
point_between(MwPointF a, MwPointF b, double share)
{
    return (MwPointF){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static inline MwPointF
side_vector(MwDirection side)
{
    MwPoint step = mw_point_step((MwPoint){0}, side, 1);

    return (MwPointF){step.x, step.y};
}

static inline MwPointF
cell_middle(MwPoint at)
{
    return (MwPointF){at.x + 0.5, at.y + 0.5};
}

/* Returns the unit vector to the left of the way from `a` to `b`. */
static inline MwPointF
left_normal(MwPointF a, MwPointF b)
{
    double length = MAX(1e-9, sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)));

    return (MwPointF){(b.y - a.y) / length, (a.x - b.x) / length};
}

/* Returns a number from 0 to 1 that depends only on a place and on what is asked of it. */
static inline double
chance(MwPoint at, guint question)
{
    return mw_variant_at((int)((guint)at.x + question * 7919U),
                         (int)((guint)at.y + question * 104729U), 1024) /
           1024.0;
}

/* Value noise from 0 to 1, with one feature to a unit. Unlike a field of mw_noise_new(), it can be
 * asked for any one place. */
static inline double
value_noise(MwPointF at, guint question)
{
    MwPointF first = {floor(at.x), floor(at.y)};
    MwPointF share = point_add(at, first, -1);
    double sum = 0;

    for (int i = 0; i < 4; i++)
        sum += chance((MwPoint){(int)((gint64)first.x + i % 2), (int)((gint64)first.y + i / 2)},
                      question) *
               (i % 2 ? share.x : 1 - share.x) * (i / 2 ? share.y : 1 - share.y);
    return sum;
}

/* The same for a cell, with one feature to `period` cells. */
static inline double
smooth_chance(MwPoint at, double period, guint question)
{
    return value_noise((MwPointF){at.x / period, at.y / period}, question);
}

/* Returns a point up to `reach` across and down from `at`. It asks two questions. */
static inline MwPointF
jitter(MwPointF at, MwPoint seed, guint question, double reach)
{
    return point_add(at, (MwPointF){chance(seed, question) - 0.5, chance(seed, question + 1) - 0.5},
                     2 * reach);
}

static inline Stretch *
stretch_at(const GArray *loop, guint index)
{
    return &g_array_index(loop, Stretch, index % loop->len);
}

/* interior.c */

/* Returns an area's cells and outline, which mw_interior_clear() frees. */
Interior mw_interior_of(const MwScene *scene, const Area *area);
void mw_interior_clear(Interior *interior);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Interior, mw_interior_clear)

/* The tiles that no stage draws: those that lie under the walls, and those that stand over them. */
void mw_low_tiles_add(const Interior *interior);
void mw_high_tiles_add(const Interior *interior);

/* survey.c */

/* Fills in the cells of the window. */
void mw_interior_survey(Interior *interior);

/* contour.c */

/* The side of a cell that is inside, where the next cell is not. */
typedef struct {
    MwPoint cell;
    MwDirection side;
} Edge;

typedef gboolean (*InsideFunc)(const Interior *interior, MwPoint at, int what);

/* Returns a new array of the loops round the cells of `within` that are inside, each a GArray of
 * Edge. They run clockwise, and cells that touch only at a corner stay apart. */
GPtrArray *mw_contours_trace(const Interior *interior, MwRect within, InsideFunc inside, int what);

/* The same for a lattice of `marks`, row after row, each CONTOUR_INSIDE or 0. It changes them. */
#define CONTOUR_INSIDE 16
GPtrArray *mw_contours_follow(MwRect within, guint8 *marks);

/* Returns the corner at which an edge begins, and a point that no other edge has. */
MwPointF mw_edge_start(Edge edge);
MwPoint mw_edge_seed(Edge edge);

static inline Edge
edge_at(const GArray *loop, guint index)
{
    return g_array_index(loop, Edge, index % loop->len);
}

static inline MwPointF
edge_middle(Edge edge)
{
    return point_add(cell_middle(edge.cell), side_vector(edge.side), 0.5);
}

/* Returns a new loop of Stretch with the corners cut, as Chaikin does, and each new one up to
 * `rough` astray. */
GArray *mw_loop_cut_corners(const GArray *loop, double rough, guint question);

/* Sets the `out` of each Stretch of a loop. */
void mw_loop_find_normals(GArray *loop);

/* wall-outline.c and round-walls.c */

/* An edge of the outline while that is being shaped. */
typedef struct Face {
    Edge edge;
    Look look;
    MwPointF start, middle;
    /* Its neighbours in the loop; and along a round wall, which goes on beyond a doorway. */
    struct Face *before, *after, *arc_before, *arc_after;
} Face;

/* Sets `outline` and `houses`. */
void mw_interior_trace_walls(Interior *interior);

/* Moves the faces of round walls onto circles. `loops` holds arrays of Face. */
void mw_round_walls_fit(const Interior *interior, const GPtrArray *loops);

/* brush.c: paths in cells. Filling or stroking one empties it. */

MwPointF mw_brush_pixel(const Interior *interior, MwPointF at);
void mw_brush_polygon(const Interior *interior, GArray *path, const MwPointF *corners, guint count);
void mw_brush_line(const Interior *interior, GArray *path, MwPointF from, MwPointF to);

/* Adds a lump with six corners. */
void mw_brush_lump(const Interior *interior, GArray *path, MwPointF middle, double radius,
                   MwPoint seed);

/* Adds a loop of Stretch, moved outwards `by` so much. */
void mw_brush_loop(const Interior *interior, GArray *path, const GArray *loop, double by);

/* Adds the quadratic B-spline of the same points. */
void mw_brush_curve(const Interior *interior, GArray *path, const GArray *loop, double by);

void mw_brush_disc(const Interior *interior, GArray *path, MwPointF middle, double radius);

/* Draws a tile that is moved from its cell. */
void mw_brush_tile(const Interior *interior, MwCell cell, MwPoint at, MwPointF shift);

void mw_brush_fill(const Interior *interior, GArray *path, MwColor color);
void mw_brush_stroke(const Interior *interior, GArray *path, MwColor color, double width);

/* Covers what has been drawn beyond the map's edge, where a picture may have a margin. */
void mw_brush_cover_margin(const Interior *interior);

/* Returns a new array of so many empty paths. */
GPtrArray *mw_brush_paths(guint count);

MwColor mw_color_between(MwColor a, MwColor b, double share);

/* The stages, from the bottom. */

void mw_borrowed_floors_add(const Interior *interior);
void mw_floor_tones_add(const Interior *interior);
void mw_grit_add(const Interior *interior);
void mw_pools_add(const Interior *interior);
void mw_glow_add(const Interior *interior);
void mw_wall_shadows_add(const Interior *interior);
void mw_rock_add(const Interior *interior);
void mw_masonry_add(const Interior *interior);

/* Fills all that lies outside the outline. */
void mw_rock_fill(const Interior *interior, MwColor color);

/* Returns a new array of the shores of some `pools`, which are bits of Look. Each is a loop of
 * Stretch whose corners are still to be cut. */
GPtrArray *mw_pool_shores(const Interior *interior, int pools);

/* Returns whether those pools lie all round a point, as far as `reach`. */
gboolean mw_pool_surrounds(const Interior *interior, MwPointF at, double reach, int pools);

/* Adds a wave that is twice as wide as `length`. */
void mw_ripple_add(const Interior *interior, GArray *path, MwPointF at, double length);

/* Returns the sides, as bits, on which a cell's partition is drawn. */
guint mw_partition_arms(const InteriorCell *cell);

/* Returns how long an arm is: half a cell, or as far as a round wall that curves away from it. */
double mw_partition_arm_length(const Interior *interior, MwPoint at, MwDirection side);

/* Returns how far light goes along a unit vector before it meets a wall or a door, up to `radius`.
 */
double mw_light_ray(const Interior *interior, MwPointF from, MwPointF way, double radius);

/* Returns the colour of rock, or of the ground round a building. */
MwColor mw_void_color(const MwScene *scene);

/* placing.c: how far a piece of furniture, or what is fitted into a wall, is drawn from its cell.
 */

MwPointF mw_furniture_shift(const Interior *interior, MwPoint at, MwCell cell);
MwPointF mw_fitting_shift(const Interior *interior, MwPoint at);

/* Carries each straight counter that runs into a partition on to its face. */
void mw_counter_ends_add(const Interior *interior);
