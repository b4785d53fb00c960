/* Our own art is square, so on a map of diamonds each tile gives way to a copy that is laid on one.
 * Tiled would flip such a copy on the screen and not on the ground, so flips are drawn into it. */
#include "art-view.h"

#include <mapwright/projection.h>

#include <math.h>

/* The square is sampled this many times each way for a pixel. */
#define SAMPLES 2

/* Returns the pixel of `square` at a point of a box in shares, or the nearest to it. */
static MwColor
sample(const MwImage *square, double x, double y)
{
    int u = (int)floor((y + x - 0.5) * square->width);
    int v = (int)floor((y - x + 0.5) * square->height);

    return square
        ->pixels[CLAMP(v, 0, square->height - 1) * square->width + CLAMP(u, 0, square->width - 1)];
}

static MwColor
diamond_pixel(const MwImage *square, const MwImage *diamond, MwPoint at)
{
    guint r = 0, g = 0, b = 0, a = 0;

    MW_FOR_CELLS (each, ((MwRect){0, 0, SAMPLES, SAMPLES})) {
        MwColor color = sample(square, (at.x + (each.x + 0.5) / SAMPLES) / diamond->width,
                               (at.y + (each.y + 0.5) / SAMPLES) / diamond->height);

        r += color.r * color.a;
        g += color.g * color.a;
        b += color.b * color.a;
        a += color.a;
    }
    return a ? (MwColor){r / a, g / a, b / a, a / (SAMPLES * SAMPLES)} : (MwColor){0};
}

/* Returns a new image, or NULL. Its edge is hard, so that diamonds meet without a seam. */
static MwImage *
draw_diamond(MwJob *job, const MwMap *map, MwCell cell, GError **error)
{
    const MwTile *tile = mw_map_tile(map, cell);
    MwRect side = {0, 0, map->tile_width, map->tile_width};
    g_autoptr(MwImage) plain =
        mw_job_scale_art(job, (MwArt){tile->tileset, tile->art}, side.width, side.width, error);
    g_autoptr(MwImage) square = plain ? mw_image_new(side.width, side.width, error) : NULL;
    MwImage *diamond = square ? mw_image_new(map->tile_width, map->tile_height, error) : NULL;

    if (!diamond)
        return NULL;
    mw_image_blit(square, &(MwBlit){plain, side, side, cell & MW_CELL_FLAGS, .replace = TRUE});
    MW_FOR_CELLS (at, ((MwRect){0, 0, diamond->width, diamond->height}))
        if (fabs((at.x + 0.5) / diamond->width - 0.5) +
                fabs((at.y + 0.5) / diamond->height - 0.5) <=
            0.5)
            diamond->pixels[at.y * diamond->width + at.x] = diamond_pixel(square, diamond, at);
    return diamond;
}

/* Returns a new set of the tilesets whose art is ours. */
static GHashTable *
find_square_art(MwJob *job, const MwMap *map)
{
    GHashTable *ours = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < map->tilesets->len; i++) {
        MwTileset *tileset = map->tilesets->pdata[i];

        if (g_str_equal(tileset->name, MW_GLYPH_TILESET) ||
            g_str_equal(tileset->name, TILED_SCALED_TILESET) ||
            mw_job_is_built_in_sheet(job, tileset, 1))
            g_hash_table_add(ours, tileset);
    }
    return ours;
}

typedef struct {
    MwJob *job;
    ArtView *view;
    GHashTable *ours;
    MwTileset *tileset;
    /* The MwImage of each of its tiles, and the cell that takes each cell's place. */
    GPtrArray *images;
    GHashTable *cells;
} Slanting;

/* Returns the cell of the diamond for `cell`, or 0. */
static MwCell
find_diamond(Slanting *slanting, MwCell cell, GError **error)
{
    MwCell found = GPOINTER_TO_UINT(g_hash_table_lookup(slanting->cells, GUINT_TO_POINTER(cell)));
    MwImage *image = found ? NULL : draw_diamond(slanting->job, &slanting->view->map, cell, error);
    int id = (int)slanting->images->len;

    if (!image)
        return found;
    g_ptr_array_add(slanting->images, image);
    if (!slanting->tileset) {
        slanting->tileset = tiled_view_add_tileset(slanting->view, "diamonds");
        tiled_mark_made(slanting->tileset->properties, TILED_MADE_WHOLE);
    }
    found = tiled_view_add_stand_in(slanting->view, cell, slanting->tileset, id);
    if (cell & MW_CELL_FLAGS)
        mw_properties_add(mw_tileset_info(slanting->tileset, id)->properties, TILED_DRAWN_FLIPS,
                          NULL, mw_json_int(cell >> TILED_FLIPS_SHIFT));
    g_hash_table_insert(slanting->cells, GUINT_TO_POINTER(cell), GUINT_TO_POINTER(found));
    return found;
}

static gboolean
slant_layer(Slanting *slanting, const MwLayer *layer, GError **error)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (mw_grid_next(&it)) {
        if (!g_hash_table_contains(slanting->ours,
                                   mw_map_tile(&slanting->view->map, it.cell)->tileset))
            continue;

        MwCell diamond = find_diamond(slanting, it.cell, error);

        if (!diamond)
            return FALSE;
        mw_grid_set(tiled_view_edit_layer(slanting->view, layer)->cells, it.x, it.y, diamond);
    }
    return TRUE;
}

gboolean
tiled_lay_on_diamonds(MwJob *job, const MwMap *map, ArtView *view, GError **error)
{
    MwProjectionKind kind = mw_map_projection(map).kind;

    if (kind != MW_PROJECTION_ISOMETRIC && kind != MW_PROJECTION_STAGGERED)
        return TRUE;

    g_autoptr(GHashTable) ours = find_square_art(job, &view->map);
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)mw_image_unref);
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    Slanting slanting = {job, view, ours, NULL, images, cells};

    if (!g_hash_table_size(ours))
        return TRUE;
    /* The view may have taken the size of the squares. */
    view->map.tile_width = map->tile_width;
    view->map.tile_height = map->tile_height;
    for (guint i = 0; i < map->layers->len; i++)
        if (!slant_layer(&slanting, map->layers->pdata[i], error))
            return FALSE;
    return !slanting.tileset || tiled_draw_sheet(slanting.tileset, images, error);
}
