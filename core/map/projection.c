#include <mapwright/json.h>
#include <mapwright/projection.h>

#include <math.h>

/* Tiled's words, by MwProjectionKind. */
static const char *const orientations[] = {NULL, "isometric", "staggered", "hexagonal"};

static MwProjectionKind
find_kind(const char *orientation)
{
    for (guint kind = 1; kind < G_N_ELEMENTS(orientations); kind++)
        if (g_strcmp0(orientation, orientations[kind]) == 0)
            return kind;
    return MW_PROJECTION_SQUARE;
}

MwProjection
mw_map_projection(const MwMap *map)
{
    JsonObject *header = mw_json_peek_object(map->carried, "tiled");
    MwProjection projection = {find_kind(map->orientation), map->tile_width, map->tile_height};

    if (!mw_projection_is_staggered(&projection))
        return projection;
    projection.stagger_columns = g_strcmp0(mw_json_peek_string(header, "staggeraxis"), "x") == 0;
    projection.stagger_even = g_strcmp0(mw_json_peek_string(header, "staggerindex"), "even") == 0;
    if (projection.kind == MW_PROJECTION_HEX)
        projection.hex_side =
            (int)CLAMP(mw_json_peek_number(header, "hexsidelength", 0), 0, MW_MAX_TILE_SIDE);
    return projection;
}

static JsonObject *
ensure_object(JsonObject *parent, const char *name)
{
    if (!mw_json_peek_object(parent, name))
        json_object_set_object_member(parent, name, json_object_new());
    return mw_json_peek_object(parent, name);
}

void
mw_map_set_projection(MwMap *map, const MwProjection *projection)
{
    mw_set_string(&map->orientation, orientations[projection->kind]);
    map->tile_width = projection->tile_width;
    map->tile_height = projection->tile_height;
    if (!mw_projection_is_staggered(projection))
        return;
    if (!map->carried)
        map->carried = json_object_new();

    JsonObject *header = ensure_object(map->carried, "tiled");

    json_object_set_string_member(header, "staggeraxis", projection->stagger_columns ? "x" : "y");
    json_object_set_string_member(header, "staggerindex",
                                  projection->stagger_even ? "even" : "odd");
    if (projection->kind == MW_PROJECTION_HEX)
        json_object_set_int_member(header, "hexsidelength", projection->hex_side);
}

JsonObject *
mw_projection_to_json(const MwProjection *projection)
{
    if (projection->kind == MW_PROJECTION_SQUARE)
        return NULL;

    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "kind", orientations[projection->kind]);
    json_object_set_int_member(object, "tileWidth", projection->tile_width);
    json_object_set_int_member(object, "tileHeight", projection->tile_height);
    if (!mw_projection_is_staggered(projection))
        return object;
    json_object_set_string_member(object, "staggerAxis", projection->stagger_columns ? "x" : "y");
    json_object_set_string_member(object, "staggerIndex",
                                  projection->stagger_even ? "even" : "odd");
    if (projection->kind == MW_PROJECTION_HEX)
        json_object_set_int_member(object, "hexSide", projection->hex_side);
    return object;
}

MwProjection
mw_projection_from_json(JsonObject *object)
{
    MwProjection projection = {find_kind(mw_json_peek_string(object, "kind"))};
    gboolean hex = projection.kind == MW_PROJECTION_HEX;

    if (projection.kind == MW_PROJECTION_SQUARE)
        return projection;
    if (mw_projection_is_staggered(&projection)) {
        projection.stagger_columns =
            g_strcmp0(mw_json_peek_string(object, "staggerAxis"), "x") == 0;
        projection.stagger_even =
            g_strcmp0(mw_json_peek_string(object, "staggerIndex"), "even") == 0;
    }

    gboolean columns = projection.stagger_columns;
    MwPoint usual = !hex ? (MwPoint){64, 32} : columns ? (MwPoint){64, 56} : (MwPoint){56, 64};

    projection.tile_width = (int)mw_json_peek_int(object, "tileWidth", usual.x);
    projection.tile_height = (int)mw_json_peek_int(object, "tileHeight", usual.y);
    if (hex)
        projection.hex_side = (int)mw_json_peek_int(
            object, "hexSide", (columns ? projection.tile_width : projection.tile_height) / 2);
    return projection;
}

/* The measures of staggered rows. For staggered columns, x and y are swapped. */
typedef struct {
    /* A cell's size, which Tiled rounds down to even numbers. */
    int width, height;
    /* The height of its pointed end, and the distance from row to row. */
    int point, pitch;
} Rows;

static Rows
rows_of(const MwProjection *projection)
{
    gboolean swap = projection->stagger_columns;
    int width = MAX((swap ? projection->tile_height : projection->tile_width) & ~1, 2);
    int height = MAX((swap ? projection->tile_width : projection->tile_height) & ~1, 2);
    int point = (height - projection->hex_side) / 2;

    return (Rows){width, height, point, MAX(point + projection->hex_side, 1)};
}

static MwVertex
swap_for_columns(const MwProjection *projection, MwVertex at)
{
    return projection->stagger_columns ? (MwVertex){at.y, at.x} : at;
}

MwVertex
mw_projection_origin(const MwProjection *projection, MwPoint cell)
{
    double x = cell.x, y = cell.y;

    if (projection->kind == MW_PROJECTION_SQUARE)
        return (MwVertex){x * projection->tile_width, y * projection->tile_height};
    if (projection->kind == MW_PROJECTION_ISOMETRIC)
        return (MwVertex){(x - y - 1) * projection->tile_width / 2,
                          (x + y) * projection->tile_height / 2};

    Rows rows = rows_of(projection);
    MwVertex at = swap_for_columns(projection, (MwVertex){x, y});

    return swap_for_columns(
        projection,
        (MwVertex){(at.x + mw_projection_shift(projection, (int)at.y) / 2.0) * rows.width,
                   at.y * rows.pitch});
}

static MwVertex
cell_size(const MwProjection *projection)
{
    if (!mw_projection_is_staggered(projection))
        return (MwVertex){projection->tile_width, projection->tile_height};

    Rows rows = rows_of(projection);

    return swap_for_columns(projection, (MwVertex){rows.width, rows.height});
}

MwVertex
mw_projection_middle(const MwProjection *projection, MwPoint cell)
{
    MwVertex origin = mw_projection_origin(projection, cell), size = cell_size(projection);

    return (MwVertex){origin.x + size.x / 2, origin.y + size.y / 2};
}

int
mw_projection_outline(const MwProjection *projection, MwPoint cell, MwVertex corners[MW_MAX_SIDES])
{
    MwVertex origin = mw_projection_origin(projection, cell), size = cell_size(projection);
    double w = size.x, h = size.y, p = rows_of(projection).point;
    const MwVertex square[] = {{0, 0}, {w, 0}, {w, h}, {0, h}};
    const MwVertex diamond[] = {{w / 2, 0}, {w, h / 2}, {w / 2, h}, {0, h / 2}};
    const MwVertex pointed[] = {{0, p}, {w / 2, 0}, {w, p}, {w, h - p}, {w / 2, h}, {0, h - p}};
    const MwVertex flat[] = {{p, 0}, {w - p, 0}, {w, h / 2}, {w - p, h}, {p, h}, {0, h / 2}};
    const MwVertex *hex = projection->stagger_columns ? flat : pointed;
    const MwVertex *shapes[] = {square, diamond, diamond, hex};
    const MwVertex *shape = shapes[projection->kind];
    int count = mw_projection_sides(projection);

    for (int i = 0; i < count; i++)
        corners[i] = (MwVertex){origin.x + shape[i].x, origin.y + shape[i].y};
    return count;
}

static int
floor_to_cell(double cells)
{
    return (int)fmax(fmin(floor(cells), MW_MAX_COORDINATE), -MW_MAX_COORDINATE);
}

MwPoint
mw_projection_cell_at(const MwProjection *projection, MwVertex pixel)
{
    double x = pixel.x / projection->tile_width, y = pixel.y / projection->tile_height;

    if (projection->kind == MW_PROJECTION_SQUARE)
        return (MwPoint){floor_to_cell(x), floor_to_cell(y)};
    if (projection->kind == MW_PROJECTION_ISOMETRIC)
        return (MwPoint){floor_to_cell(y + x), floor_to_cell(y - x)};

    Rows rows = rows_of(projection);
    MwVertex at = swap_for_columns(projection, pixel);
    int row = floor_to_cell(at.y / rows.pitch);
    double along = at.x / rows.width - mw_projection_shift(projection, row) / 2.0;

    /* Beside the pointed end of a cell lies the row above. */
    if (at.y - (double)row * rows.pitch < rows.point * fabs(2 * (along - floor(along)) - 1))
        along = at.x / rows.width - mw_projection_shift(projection, --row) / 2.0;
    return projection->stagger_columns ? (MwPoint){row, floor_to_cell(along)}
                                       : (MwPoint){floor_to_cell(along), row};
}

MwVertex
mw_projection_line_middle(const MwProjection *projection, MwPoint cell)
{
    MwVertex middle = swap_for_columns(projection, (MwVertex){cell.x + 0.5, cell.y + 0.5});

    if (mw_projection_is_staggered(projection))
        middle.x += mw_projection_shift(projection, (int)floor(middle.y)) ? 0.25 : -0.25;
    return swap_for_columns(projection, middle);
}

MwVertex
mw_projection_line_to_axial(const MwProjection *projection, MwVertex point)
{
    if (!mw_projection_is_staggered(projection))
        return point;

    /* In half cells from the middle of 0,0, as mw_projection_to_axial() counts them. */
    MwVertex first = mw_projection_line_middle(projection, (MwPoint){0});
    double x = (point.x - first.x) * (projection->stagger_columns ? 1 : 2);
    double y = (point.y - first.y) * (projection->stagger_columns ? 2 : 1);

    if (projection->kind == MW_PROJECTION_STAGGERED)
        return (MwVertex){(x + y + 1) / 2, (y - x + 1) / 2};
    return projection->stagger_columns ? (MwVertex){x + 0.5, (y - x + 1) / 2}
                                       : (MwVertex){(x - y + 1) / 2, y + 0.5};
}

MwVertex
mw_projection_line_to_pixel(const MwProjection *projection, MwVertex point)
{
    if (projection->kind == MW_PROJECTION_SQUARE)
        return (MwVertex){point.x * projection->tile_width, point.y * projection->tile_height};
    if (projection->kind == MW_PROJECTION_ISOMETRIC)
        return (MwVertex){(point.x - point.y) * projection->tile_width / 2,
                          (point.x + point.y) * projection->tile_height / 2};

    Rows rows = rows_of(projection);
    MwVertex at = swap_for_columns(projection, point);

    return swap_for_columns(projection, (MwVertex){(at.x + 0.25) * rows.width,
                                                   (at.y - 0.5) * rows.pitch + rows.height / 2.0});
}
