/* A picture as a map. */
#include <mapwright/codec.h>
#include <mapwright/error.h>

#include <math.h>

/* Less of a cell than this, at an edge of the picture, makes no row or column. */
#define SLIVER 0.1
#define MAX_CELLS_A_SIDE 4096

/* Returns the number of cells along one axis. */
static int
lay_out_axis(int pixels, double cell, double line, int tile_side, double *offset)
{
    double phase = fmod(line, cell) / cell;
    /* The picture begins so far into the first cell. */
    double lead = ceil(phase - SLIVER) - phase;

    *offset = round(lead * tile_side * 1e6) / 1e6 + 0.0;
    return MAX(1, (int)ceil(lead + pixels / cell - SLIVER));
}

static gboolean
is_cell(double pixels)
{
    return pixels >= 1 && pixels <= MW_IMAGE_MAX_SIDE;
}

gboolean
mw_picture_lay_out(int width, int height, const MwPictureGrid *grid, MwPictureLayout *layout,
                   GError **error)
{
    if (!is_cell(grid->cell_width) || !is_cell(grid->cell_height) || !isfinite(grid->offset_x) ||
        !isfinite(grid->offset_y))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "a cell would be %.4gx%.4g pixels; expected 1 to %d", grid->cell_width,
                       grid->cell_height, MW_IMAGE_MAX_SIDE);

    int side = (int)MIN(lround(grid->cell_width), MW_MAX_TILE_SIDE);

    layout->tile_side = side;
    layout->scale_x = side / grid->cell_width;
    layout->scale_y = side / grid->cell_height;
    layout->columns =
        lay_out_axis(width, grid->cell_width, grid->offset_x, side, &layout->offset_x);
    layout->rows = lay_out_axis(height, grid->cell_height, grid->offset_y, side, &layout->offset_y);
    return MAX(layout->columns, layout->rows) <= MAX_CELLS_A_SIDE ||
           mw_fail(error, MW_ERROR_LIMIT,
                   "the picture would have %dx%d cells, and the limit is %d a side",
                   layout->columns, layout->rows, MAX_CELLS_A_SIDE);
}

MwLayer *
mw_map_set_picture(MwMap *map, GBytes *bytes, const char *path, const MwPictureGrid *grid,
                   GError **error)
{
    MwImageInfo info;
    MwPictureLayout layout;

    if (!mw_image_verify(bytes, &info, error) ||
        !mw_picture_lay_out(info.width, info.height, grid, &layout, error))
        return NULL;

    g_autofree char *name =
        g_strconcat(map->name, ".", mw_image_format_extension(info.format), NULL);
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_IMAGE, "Picture");

    layer->image = mw_image_new_for_path(path ? path : name);
    layer->image->bytes = g_bytes_ref(bytes);
    layer->image->width = info.width;
    layer->image->height = info.height;
    layer->offset_x = layout.offset_x;
    layer->offset_y = layout.offset_y;
    layer->image_scale_x = layout.scale_x;
    layer->image_scale_y = layout.scale_y;
    map->width = layout.columns;
    map->height = layout.rows;
    map->tile_width = map->tile_height = layout.tile_side;
    mw_set_string(&map->scale, "5 ft");
    map->has_lit = map->lit = TRUE;
    return layer;
}
