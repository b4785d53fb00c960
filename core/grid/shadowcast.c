/* Symmetric shadowcasting, after Albert Ford (https://www.albertford.com/shadowcasting/). Slopes
 * are fractions of whole numbers, so that no rounding decides what is seen.
 *
 * A staggered map is cast in its axial coordinates. A hex map has six sectors, each of which is
 * like half a quadrant; a ray there goes from hex to hex by their sides, so it passes no wall. */
#include <mapwright/sight.h>

/* Columns for each row of depth. `run` is positive. */
typedef struct {
    int rise, run;
} Slope;

/* A part of the plane, in which rows lie at a depth from the eye and have numbered columns. */
typedef struct {
    const MwSightMap *map;
    /* In axial coordinates. */
    MwPoint eye, outward, across;
    int last_depth, first_column, last_column;
    /* The array is longer than the cells that it holds so far. */
    GArray *seen;
    guint count;
    gboolean staggered;
} Quadrant;

/* Returns the column that a slope meets at a depth. Where it passes between two, it takes the one
 * `outward` from the axis, or the other. libtcod breaks these ties in the same way. */
static int
column_at(Slope slope, int depth, gboolean outward)
{
    int column = (2 * ABS(slope.rise) * depth + slope.run - !outward) / (2 * slope.run);

    return slope.rise < 0 ? -column : column;
}

/* The slope to the middle of the edge between a cell and the one before it. */
static Slope
slope_before(int depth, int column)
{
    return (Slope){2 * column - 1, 2 * depth};
}

static MwPoint
locate(const Quadrant *quadrant, int depth, int column)
{
    return (MwPoint){quadrant->eye.x + depth * quadrant->outward.x + column * quadrant->across.x,
                     quadrant->eye.y + depth * quadrant->outward.y + column * quadrant->across.y};
}

static gboolean
is_opaque(const MwSightMap *map, const guint8 *cell, MwPoint at)
{
    if (G_UNLIKELY(!(*cell & MW_SIGHT_KNOWN)))
        map->fill(at, map->user);
    return (*cell & MW_SIGHT_OPAQUE) != 0;
}

/* The edge of a staggered map is jagged, and no ray may slip round a wall that ends there. */
static gboolean
is_opaque_or_outside(const MwSightMap *map, MwPoint axial)
{
    MwPoint at = mw_projection_from_axial(&map->projection, axial);

    return !mw_rect_contains(map->area, at) || is_opaque(map, mw_sight_cell(map, at), at);
}

G_NO_INLINE static int
measure_staggered_run(const Quadrant *quadrant, MwPoint at, int most, gboolean *opaque)
{
    MwPoint across = quadrant->across;
    int length = 1;

    *opaque = is_opaque_or_outside(quadrant->map, at);
    while (length < most &&
           is_opaque_or_outside(quadrant->map, (MwPoint){at.x + length * across.x,
                                                         at.y + length * across.y}) == *opaque)
        length++;
    return length;
}

/* Returns how many cells from `at`, up to `most`, are as opaque as it is. */
static int
measure_run(const Quadrant *quadrant, MwPoint at, int most, gboolean *opaque)
{
    if (quadrant->staggered)
        return measure_staggered_run(quadrant, at, most, opaque);

    const MwSightMap *map = quadrant->map;
    MwPoint across = quadrant->across;
    gssize stride = across.x + (gssize)across.y * map->area.width;
    const guint8 *cell = mw_sight_cell(map, at);
    int length = 1;

    *opaque = is_opaque(map, cell, at);
    while (length < most &&
           is_opaque(map, cell + length * stride,
                     (MwPoint){at.x + length * across.x, at.y + length * across.y}) == *opaque)
        length++;
    return length;
}

static void
see_columns(Quadrant *quadrant, int depth, int first, int last)
{
    int count = MAX(0, last - first + 1);

    if (quadrant->count + count > quadrant->seen->len)
        g_array_set_size(quadrant->seen, 2 * (quadrant->count + count));

    MwPoint *out = &g_array_index(quadrant->seen, MwPoint, quadrant->count);
    MwPoint at = locate(quadrant, depth, first);
    MwPoint across = quadrant->across;

    for (int i = 0; i < count; i++)
        out[i] = (MwPoint){at.x + i * across.x, at.y + i * across.y};
    quadrant->count += count;
}

/* A wall is seen if the sector touches it, and floor if the sector holds its middle. */
static void
scan(Quadrant *quadrant, int depth, Slope low, Slope high)
{
    if (depth > quadrant->last_depth)
        return;

    int first = MAX(column_at(low, depth, TRUE), quadrant->first_column);
    int last = MIN(column_at(high, depth, FALSE), quadrant->last_column);
    gboolean opaque;

    for (int start = first, end; start <= last; start = end + 1) {
        end = start - 1 +
              measure_run(quadrant, locate(quadrant, depth, start), last - start + 1, &opaque);
        if (opaque) {
            see_columns(quadrant, depth, start, end);
            continue;
        }
        see_columns(quadrant, depth, start + (start * low.run < depth * low.rise),
                    end - (end * high.run > depth * high.rise));
        scan(quadrant, depth + 1, start == first ? low : slope_before(depth, start),
             end == last ? high : slope_before(depth, end + 1));
    }
}

static void
cast_staggered(const MwSightMap *map, MwPoint from, int radius, GArray *seen)
{
    const MwProjection *projection = &map->projection;
    gboolean hex = projection->kind == MW_PROJECTION_HEX;
    guint first = seen->len, kept = first;

    MW_FOR_SIDES (side, projection) {
        Quadrant sector = {
            map,
            mw_projection_to_axial(projection, from),
            mw_projection_axial_step(projection, side),
            mw_projection_axial_step(projection, mw_projection_turn(projection, side, hex ? 2 : 1)),
            radius,
            -radius,
            radius,
            seen,
            seen->len,
            .staggered = TRUE};

        scan(&sector, 1, (Slope){hex ? 0 : -1, 1}, (Slope){1, 1});
        g_array_set_size(seen, sector.count);
    }
    for (guint i = first; i < seen->len; i++) {
        MwPoint at = mw_projection_from_axial(projection, g_array_index(seen, MwPoint, i));

        if (mw_rect_contains(map->area, at))
            g_array_index(seen, MwPoint, kept++) = at;
    }
    g_array_set_size(seen, kept);
}

static void
cast_square(const MwSightMap *map, MwPoint from, int radius, GArray *seen)
{
    MwRect area = map->area;
    /* To each side of the area, by MwDirection. */
    const int room[] = {from.y - area.y, area.x + area.width - 1 - from.x,
                        area.y + area.height - 1 - from.y, from.x - area.x};

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        static const MwDirection rising[] = {MW_WEST, MW_SOUTH, MW_EAST, MW_NORTH};
        Quadrant quadrant = {map,
                             from,
                             mw_point_step((MwPoint){0}, side, 1),
                             mw_point_step((MwPoint){0}, rising[side], 1),
                             MIN(radius, room[side]),
                             -room[(rising[side] + 2) % 4],
                             room[rising[side]],
                             seen,
                             seen->len};

        scan(&quadrant, 1, (Slope){-1, 1}, (Slope){1, 1});
        g_array_set_size(seen, quadrant.count);
    }
}

void
mw_shadowcast(const MwSightMap *map, MwPoint from, int radius, GArray *seen)
{
    if (!mw_rect_contains(map->area, from))
        return;
    is_opaque(map, mw_sight_cell(map, from), from);
    g_array_append_val(seen, from);
    (mw_projection_is_staggered(&map->projection) ? cast_staggered : cast_square)(
        map, from, MIN(radius, MW_MAX_SIGHT_RADIUS), seen);
}
