/* Cuts art that spans cells into tiles of the map's size, since many engines know no other. The
 * spanning tile's own cell gets a piece that stands for it, and a made layer just above the rest.
 */
#include "art-view.h"

#include <mapwright/projection.h>

typedef struct {
    MwJob *job;
    ArtView *view;
    /* NULL until it is needed. */
    MwTileset *tileset;
    /* The MwImage of each of its tiles. */
    GPtrArray *pieces;
    /* By the texts that name them: each tile's MwImage in each span, and the cell of each piece. */
    GHashTable *wholes, *cells;
    /* The made layer over each of the map's. */
    GHashTable *layers;
} Cutter;

/* Returns the art to enlarge. The built-in has a sharper version than the sheet's. */
static MwArt
sharpest_art(MwJob *job, const MwTile *tile, int side)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);

    return known && mw_job_is_built_in_sheet(job, tile->tileset, 1)
               ? mw_art_on_strip(known, side)
               : (MwArt){tile->tileset, tile->art};
}

/* Returns the tile's picture at the size of the span, which the cutter owns; or NULL. */
static const MwImage *
enlarge(Cutter *cutter, MwCell cell, int span)
{
    const MwMap *map = &cutter->view->map;
    g_autofree char *key = g_strdup_printf("%u %d", MW_CELL_INDEX(cell), span);
    const MwTile *tile = mw_map_tile(map, cell);
    MwImage *whole = g_hash_table_lookup(cutter->wholes, key);
    g_autoptr(GError) fault = NULL;

    if (whole || g_str_equal(tile->tileset->name, MW_GLYPH_TILESET))
        return whole;
    whole = mw_job_scale_art(cutter->job, sharpest_art(cutter->job, tile, span * map->tile_width),
                             span * map->tile_width, span * map->tile_height, &fault);
    if (whole)
        g_hash_table_insert(cutter->wholes, g_steal_pointer(&key), whole);
    else
        mw_job_warn(cutter->job, "%s, so a tile that spans cells is drawn in one", fault->message);
    return whole;
}

/* Returns the place in the unflipped art that shows at `at` of a flipped span. */
static MwPoint
unflip(MwPoint at, int span, MwCell flips)
{
    MwPoint plain = {flips & MW_CELL_FLIP_X ? span - 1 - at.x : at.x,
                     flips & MW_CELL_FLIP_Y ? span - 1 - at.y : at.y};

    return flips & MW_CELL_FLIP_DIAGONAL ? (MwPoint){plain.y, plain.x} : plain;
}

/* Returns the cell for one piece of the tile of `cell`, or 0. */
static MwCell
find_piece(Cutter *cutter, MwCell cell, const MwImage *whole, MwPoint part, gboolean stands_in,
           GError **error)
{
    ArtView *view = cutter->view;
    g_autofree char *key = g_strdup_printf("%u %d %d %d %d", MW_CELL_INDEX(cell), whole->width,
                                           part.x, part.y, stands_in);
    MwCell piece = GPOINTER_TO_UINT(g_hash_table_lookup(cutter->cells, key));
    MwRect to = {0, 0, view->map.tile_width, view->map.tile_height};
    MwRect from = {part.x * to.width, part.y * to.height, to.width, to.height};
    int id = (int)cutter->pieces->len;

    if (piece)
        return piece;

    if ((gint64)id * to.width * to.height >= MW_IMAGE_MAX_PIXELS)
        return mw_fail(error, MW_ERROR_LIMIT, "the tiles that span cells have over %d pixels",
                       MW_IMAGE_MAX_PIXELS);

    MwImage *image = mw_image_new(to.width, to.height, error);

    if (!image)
        return 0;
    mw_image_blit(image, &(MwBlit){whole, from, to, .replace = TRUE});
    g_ptr_array_add(cutter->pieces, image);
    if (!cutter->tileset) {
        cutter->tileset = tiled_view_add_tileset(view, "pieces");
        tiled_mark_made(cutter->tileset->properties, TILED_MADE_WHOLE);
    }
    piece = stands_in ? tiled_view_add_stand_in(view, cell, cutter->tileset, id)
                      : tiled_view_add_tile(view, (MwTile){.tileset = cutter->tileset, .art = id});
    g_hash_table_insert(cutter->cells, g_steal_pointer(&key), GUINT_TO_POINTER(piece));
    return piece;
}

static MwLayer *
layer_over(Cutter *cutter, MwLayer *layer)
{
    g_autofree char *name = g_strconcat(layer->name, " pieces", NULL);

    if (!g_hash_table_contains(cutter->layers, layer))
        g_hash_table_insert(cutter->layers, layer, tiled_view_add_layer(cutter->view, name, layer));
    return g_hash_table_lookup(cutter->layers, layer);
}

static gboolean
cut_span(Cutter *cutter, const MwSpan *span, GError **error)
{
    MwCell cell = mw_grid_get(span->layer->cells, span->at.x, span->at.y);
    const MwImage *whole = enlarge(cutter, cell, span->area.width);

    if (!whole)
        return TRUE;

    MwLayer *layer = tiled_view_edit_layer(cutter->view, span->layer);
    MwLayer *over = layer_over(cutter, layer);

    MW_FOR_CELLS (at, span->area) {
        gboolean own = at.x == span->at.x && at.y == span->at.y;
        MwPoint part =
            unflip((MwPoint){at.x - span->area.x, at.y - span->area.y}, span->area.width, cell);
        MwCell piece = find_piece(cutter, cell, whole, part, own, error);

        if (!piece)
            return FALSE;
        mw_grid_set(over->cells, at.x, at.y, 0);
        mw_grid_set((own ? layer : over)->cells, at.x, at.y, piece | (cell & MW_CELL_FLAGS));
    }
    return TRUE;
}

gboolean
tiled_cut_spans(MwJob *job, const MwMap *map, ArtView *view, GError **error)
{
    g_autoptr(GArray) spans = mw_map_spans(map);
    g_autoptr(GPtrArray) pieces = g_ptr_array_new_with_free_func((GDestroyNotify)mw_image_unref);
    g_autoptr(GHashTable) wholes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_image_unref);
    g_autoptr(GHashTable) cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) layers = g_hash_table_new(NULL, NULL);
    Cutter cutter = {job, view, NULL, pieces, wholes, cells, layers};

    /* Only squares make up a larger one. */
    if (mw_map_projection(map).kind != MW_PROJECTION_SQUARE)
        return TRUE;
    for (guint i = 0; i < spans->len; i++)
        if (!cut_span(&cutter, &g_array_index(spans, MwSpan, i), error))
            return FALSE;
    return !cutter.tileset || tiled_draw_sheet(cutter.tileset, pieces, error);
}
