/* Plane geometry in cells, with y pointing south. It uses no trigonometry from libm, so every
 * machine gets the same values. Angles are in turns, clockwise from east. */
#pragma once

#include <mapwright/feature.h>
#include <mapwright/rng.h>

#include <math.h>

typedef MwVertex Vec;

/* Returns a + b * times. */
static inline Vec
vec_add(Vec a, Vec b, double times)
{
    return (Vec){a.x + b.x * times, a.y + b.y * times};
}

static inline Vec
vec_sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec
vec_scale(Vec a, double times)
{
    return (Vec){a.x * times, a.y * times};
}

static inline Vec
vec_mix(Vec a, Vec b, double share)
{
    return vec_add(a, vec_sub(b, a), share);
}

static inline double
vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive when b is clockwise of a. */
static inline double
vec_cross(Vec a, Vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double
vec_length(Vec a)
{
    return sqrt(vec_dot(a, a));
}

static inline double
vec_distance(Vec a, Vec b)
{
    return vec_length(vec_sub(a, b));
}

/* Returns east for a vector of no length. */
static inline Vec
vec_unit(Vec a)
{
    double length = vec_length(a);

    return length > 1e-9 ? vec_scale(a, 1 / length) : (Vec){1, 0};
}

/* Returns it turned a quarter clockwise. */
static inline Vec
vec_right(Vec a)
{
    return (Vec){-a.y, a.x};
}

/* Returns it turned as far as the unit vector `by` is from east. */
static inline Vec
vec_turn(Vec a, Vec by)
{
    return (Vec){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

static inline Vec
vec_of_side(MwDirection side)
{
    return (Vec){(side == MW_EAST) - (side == MW_WEST), (side == MW_SOUTH) - (side == MW_NORTH)};
}

/* Returns the side that it points to most. */
static inline MwDirection
vec_side(Vec a)
{
    if (fabs(a.x) > fabs(a.y))
        return a.x > 0 ? MW_EAST : MW_WEST;
    return a.y > 0 ? MW_SOUTH : MW_NORTH;
}

static inline Vec
vec_of_cell(MwPoint at)
{
    return (Vec){at.x + 0.5, at.y + 0.5};
}

static inline int
round_down(double value)
{
    return (int)value - (value < (int)value);
}

static inline MwPoint
vec_cell(Vec a)
{
    return (MwPoint){round_down(a.x), round_down(a.y)};
}

static inline gboolean
is_same_cell(MwPoint a, MwPoint b)
{
    return a.x == b.x && a.y == b.y;
}

/* Returns the side of `from` on which its neighbour `to` lies. */
static inline MwDirection
side_toward(MwPoint from, MwPoint to)
{
    if (to.x != from.x)
        return to.x > from.x ? MW_EAST : MW_WEST;
    return to.y > from.y ? MW_SOUTH : MW_NORTH;
}

#define VEC_AT(array, index) g_array_index(array, Vec, index)
#define CELL_AT(array, index) g_array_index(array, MwPoint, index)

double random_between(MwRng *rng, double least, double most);

double sine(double turns);
Vec vec_of_angle(double turns);

/* Returns the whole degrees, from -45 to 45, whose tangent is nearest to `slope`. */
int degrees_of_slope(double slope);

/* The sum of two sine waves, which makes a line wind. */
typedef struct {
    double height, length, phases[2];
} Ripple;

Ripple ripple_new(MwRng *rng, double height, double length);
double ripple_at(const Ripple *ripple, double along);

/* Returns a new array of Vec along a cubic Bezier curve, which winds but for its ends. */
GArray *curve_new(const Vec controls[4], const Ripple *ripple);

/* Draws each inner point toward its neighbours, that many times. */
void line_smooth(GArray *line, int passes);

/* Returns a new array of the points that lie `step` apart along a line. */
GArray *line_resample(const GArray *line, double step);

/* Returns a new array of the cells (MwPoint) that a line passes through, each beside the last. It
 * is kept within `bounds`. */
GArray *line_trace(const Vec *points, guint count, MwRect bounds);

/* Takes the short loops and spurs out of an array of cells. */
void path_erase_loops(GArray *path);

/* Returns whether the polygon, which is convex and clockwise, holds a point by `margin`. */
gboolean polygon_holds(const Vec *corners, int count, Vec at, double margin);

/* A turned rectangle. */
typedef struct {
    Vec middle, axis, half;
} Box;

/* Returns whether they overlap by more than `slack`. */
gboolean boxes_overlap(const Box *a, const Box *b, double slack);

/* Returns the square of the distance to it; 0 within. */
static inline double
box_distance_squared(const Box *box, Vec to)
{
    Vec off = vec_sub(to, box->middle);
    double along = fabs(vec_dot(box->axis, off)) - box->half.x;
    double across = fabs(vec_cross(box->axis, off)) - box->half.y;

    return (along > 0 ? along * along : 0) + (across > 0 ? across * across : 0);
}

/* Returns the cells that it touches when grown by `margin`. */
MwRect box_cells(const Box *box, double margin);
