/* Chooses how large the hexes are, and lays them over the source's cells. */
#include "hexing.h"

#include <mapwright/error.h>

#include <math.h>
#include <string.h>

/* Unless asked, a map is about this many hexes a side, and a hex from one to so many cells. */
#define USUAL_SIDE 42
#define WIDEST_USUAL 3
#define MOST_HEXES (1 << 21)
/* A line that comes back to itself within this many hexes is cut short. */
#define LONGEST_LOOP 12

/* Returns a size in cells. It is a round length if a cell is `count` of some unit. */
static double
usual_size(MwRect extent, double count)
{
    static const double lengths[] = {1, 1.5, 2, 3, 4, 5, 6, 8};
    static const double leagues[] = {12, 18, 24, 30, 36, 48, 60, 72};
    double wanted = CLAMP(sqrt((double)extent.width * extent.height) / USUAL_SIDE, 1, WIDEST_USUAL);
    double least = 0.97 * wanted * count;

    if (least > 8 && least <= 72 && fmod(count, 5) != 0)
        for (guint i = 0; i < G_N_ELEMENTS(leagues); i++)
            if (leagues[i] >= least)
                return leagues[i] / count;
    for (int power = -2;; power++)
        for (guint i = 0; i < G_N_ELEMENTS(lengths); i++)
            if (lengths[i] * pow(10, power) >= least)
                return lengths[i] * pow(10, power) / count;
}

static gboolean
is_in_cells(const char *size, double *count)
{
    char *rest;

    *count = g_ascii_strtod(size, &rest);

    g_autofree char *unit = g_strstrip(g_ascii_strdown(rest, -1));

    return g_strv_contains((const char *const[]){"", "cell", "cells", NULL}, unit);
}

/* Sets the size, and the map's scale. */
static gboolean
choose_size(Hexing *hexing, const char *asked, MwMap *map, GError **error)
{
    const char *scale = mw_map_cell_feet(hexing->source) > 0 ? hexing->source->scale : NULL;
    char *unit = NULL;
    double count = scale ? g_ascii_strtod(scale, &unit) : 1;
    gboolean in_cells = !asked || is_in_cells(asked, &hexing->size);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (!asked)
        hexing->size = usual_size(hexing->extent, count);
    if (in_cells ? !(hexing->size > 0 && isfinite(hexing->size)) : !mw_scale_parse(asked, NULL))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "the hex size is \"%.40s\"; expected a length such as 6mi or 10km, or a "
                       "number of cells",
                       asked);
    if (!in_cells && !scale)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "the map has no scale, so give the hex size as a number of cells");
    if (!in_cells) {
        hexing->size = mw_scale_parse(asked, NULL) / mw_map_cell_feet(hexing->source);
        count = g_ascii_strtod(asked, &unit) / hexing->size;
    }
    if (scale)
        map->scale = g_strdup_printf(
            "%s %s", g_ascii_formatd(digits, sizeof digits, "%.6g", count * hexing->size),
            unit + strspn(unit, " "));
    return !scale || mw_scale_parse(map->scale, error) > 0 || mw_fail_in(error, "a hex's ");
}

/* Returns the pixels from one column to the next, and from row to row. */
static MwVertex
pitch_of(const MwProjection *projection)
{
    MwVertex first = mw_projection_middle(projection, (MwPoint){0, 0});
    MwVertex third = mw_projection_middle(projection, (MwPoint){2, 2});

    return (MwVertex){(third.x - first.x) / 2, (third.y - first.y) / 2};
}

/* Returns the pixel of the point 0,0 of the plane of lines, midway between the staggered rows. */
static MwVertex
plane_origin(const MwProjection *projection)
{
    MwVertex first = mw_projection_middle(projection, (MwPoint){0, 0});
    MwVertex second = mw_projection_middle(projection, (MwPoint){1, 1});
    MwVertex pitch = pitch_of(projection);

    return (MwVertex){(first.x + second.x) / 2 - pitch.x, (first.y + second.y) / 2 - pitch.y};
}

gboolean
mw_hexing_lay_out(Hexing *hexing, const MwHexOptions *options, MwMap *map, GError **error)
{
    MwRect extent = hexing->extent;

    if (!choose_size(hexing, options->size, map, error))
        return FALSE;
    hexing->projection = mw_hex_projection(options->pointy);

    MwVertex pitch = pitch_of(&hexing->projection);
    MwVertex origin = plane_origin(&hexing->projection);
    double zoom = hexing->zoom = fmax(pitch.x, pitch.y) / hexing->size;
    double columns = fmax(1, round(extent.width * zoom / pitch.x));
    double rows = fmax(1, round(extent.height * zoom / pitch.y));

    if (columns * rows > MOST_HEXES)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "that makes %.6gx%.6g hexes, and the most is %d; choose a larger hex size",
                       columns, rows, MOST_HEXES);
    hexing->bounds = (MwRect){0, 0, map->width = (int)columns, map->height = (int)rows};
    hexing->shift =
        (MwVertex){origin.x + columns * pitch.x / 2 - (extent.x + extent.width / 2.0) * zoom,
                   origin.y + rows * pitch.y / 2 - (extent.y + extent.height / 2.0) * zoom};
    mw_map_set_projection(map, &hexing->projection);
    return TRUE;
}

static MwVertex
pixel_of(const Hexing *hexing, MwVertex point)
{
    return (MwVertex){hexing->shift.x + point.x * hexing->zoom,
                      hexing->shift.y + point.y * hexing->zoom};
}

MwPoint
mw_hexing_hex_at(const Hexing *hexing, MwVertex point)
{
    return mw_rect_clamp(hexing->bounds,
                         mw_projection_cell_at(&hexing->projection, pixel_of(hexing, point)));
}

MwVertex
mw_hexing_middle(const Hexing *hexing, MwPoint hex)
{
    MwVertex pixel = mw_projection_middle(&hexing->projection, hex);

    return (MwVertex){(pixel.x - hexing->shift.x) / hexing->zoom,
                      (pixel.y - hexing->shift.y) / hexing->zoom};
}

MwVertex
mw_hexing_line_point(const Hexing *hexing, MwVertex point)
{
    MwVertex pixel = pixel_of(hexing, point);
    MwVertex pitch = pitch_of(&hexing->projection);
    MwVertex origin = plane_origin(&hexing->projection);

    return (MwVertex){round(100 * (pixel.x - origin.x) / pitch.x) / 100 + 0.0,
                      round(100 * (pixel.y - origin.y) / pitch.y) / 100 + 0.0};
}

/* Adds a hex, after dropping those that it makes a detour of. */
static void
extend(const Hexing *hexing, GArray *line, MwPoint hex)
{
    for (guint i = line->len > LONGEST_LOOP ? line->len - LONGEST_LOOP : 0; i < line->len; i++) {
        gint64 steps =
            mw_projection_steps(&hexing->projection, g_array_index(line, MwPoint, i), hex);

        if (steps <= 1) {
            g_array_set_size(line, i + (guint)steps);
            break;
        }
    }
    g_array_append_val(line, hex);
}

/* Returns the middle of a line's cell, drawn towards those before and after it. */
static MwVertex
smooth_point(const GArray *cells, guint i)
{
    const MwPoint *at = &g_array_index(cells, MwPoint, i);

    if (i == 0 || i + 1 == cells->len)
        return cell_middle(*at);
    return (MwVertex){(at[-1].x + 2.0 * at->x + at[1].x) / 4 + 0.5,
                      (at[-1].y + 2.0 * at->y + at[1].y) / 4 + 0.5};
}

GArray *
mw_hexing_trace(const Hexing *hexing, const GArray *cells)
{
    GArray *line = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    int parts = (int)ceil(4 / hexing->size);

    for (guint i = 0; i < cells->len; i++) {
        MwVertex from = smooth_point(cells, i ? i - 1 : 0);
        MwVertex to = smooth_point(cells, i);

        for (int j = 1; j <= parts; j++)
            extend(hexing, line,
                   mw_hexing_hex_at(hexing, (MwVertex){from.x + (to.x - from.x) * j / parts,
                                                       from.y + (to.y - from.y) * j / parts}));
    }
    return line;
}
