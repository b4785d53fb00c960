/* A picture as a map. */
#include <mapwright/codec.h>
#include <mapwright/error.h>

#include <math.h>

/* Less of a cell than this, at an edge of the picture, makes no row or column. */
#define SLIVER 0.1
#define SMALLEST_CELL 1
#define MAX_CELLS_A_SIDE 4096

typedef struct {
    int cells, tile;
    double offset, scale;
} Axis;

static Axis
lay_axis(int pixels, double cell, double line)
{
    /* The picture begins so many cells into the first one. */
    double lead = ceil(line / cell - SLIVER) - line / cell;
    int tile = (int)lround(cell);

    return (Axis){MAX(1, (int)ceil(lead + pixels / cell - SLIVER)), tile,
                  round(lead * tile * 1e6) / 1e6 + 0.0, tile / cell};
}

static gboolean
is_cell(double pixels)
{
    return pixels >= SMALLEST_CELL && pixels <= MW_IMAGE_MAX_SIDE;
}

MwLayer *
mw_map_set_picture(MwMap *map, GBytes *bytes, const char *path, const MwPictureGrid *grid,
                   GError **error)
{
    MwImageInfo info;

    if (!is_cell(grid->cell_width) || !is_cell(grid->cell_height) || !isfinite(grid->offset_x) ||
        !isfinite(grid->offset_y))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                            "a cell would be %gx%g pixels; expected %d to %d", grid->cell_width,
                            grid->cell_height, SMALLEST_CELL, MW_IMAGE_MAX_SIDE);
    if (!mw_image_verify(bytes, &info, error))
        return NULL;

    Axis across = lay_axis(info.width, grid->cell_width, grid->offset_x);
    Axis down = lay_axis(info.height, grid->cell_height, grid->offset_y);

    if (MAX(across.cells, down.cells) > MAX_CELLS_A_SIDE)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "the picture would have %dx%d cells, and the limit is %d a side",
                            across.cells, down.cells, MAX_CELLS_A_SIDE);

    g_autofree char *name =
        g_strconcat(map->name, ".", mw_image_format_extension(info.format), NULL);
    MwLayer *layer = mw_map_add_layer(map, MW_LAYER_IMAGE, "Picture");

    layer->image = mw_image_new_for_path(path ? path : name);
    layer->image->bytes = g_bytes_ref(bytes);
    layer->image->width = info.width;
    layer->image->height = info.height;
    layer->offset_x = across.offset;
    layer->offset_y = down.offset;
    layer->image_scale_x = across.scale;
    layer->image_scale_y = down.scale;
    map->width = across.cells;
    map->height = down.cells;
    map->tile_width = across.tile;
    map->tile_height = down.tile;
    mw_set_string(&map->scale, "5 ft");
    map->has_lit = map->lit = TRUE;
    return layer;
}
