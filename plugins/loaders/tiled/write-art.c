/* Gives named tiles their art, in a view of the map that the rest of the writer takes for the map.
 */
#include "tiled.h"

#include <math.h>

/* How a tile lies over the cells: its side, and how far it is moved left and up to stay on the map.
 */
typedef struct {
    int span;
    MwPoint shift;
} Fit;

/* A sheet that is made for the tiles that no tileset has in the right size. */
typedef struct {
    MwTileset *tileset;
    /* Of MwArt, by tile id. */
    GArray *sources;
} MadeSheet;

typedef struct {
    MwJob *job;
    const MwMap *map;
    ArtView *art_view;
    /* Whether tiles without other art get the built-in, and not glyphs. */
    gboolean built_in;
    /* Of MadeSheet. */
    GArray *made;
} ViewBuilder;

static void
made_sheet_clear(gpointer sheet)
{
    g_array_unref(((MadeSheet *)sheet)->sources);
}

static void
layer_copy_free(gpointer layer)
{
    mw_grid_free(((MwLayer *)layer)->cells);
    g_free(layer);
}

void
tiled_art_view_free(ArtView *art_view)
{
    g_ptr_array_unref(art_view->map.palette);
    g_ptr_array_unref(art_view->map.tilesets);
    g_ptr_array_unref(art_view->map.layers);
    g_ptr_array_unref(art_view->own_tilesets);
    g_ptr_array_unref(art_view->own_layers);
    mw_skin_free(art_view->skin);
    g_free(art_view);
}

void
tiled_name_tile(MwTileInfo *info, const MwTile *tile)
{
    const char *const texts[][2] = {
        {"name", tile->name},
        {"meaning", tile->meaning ? mw_meaning_name(tile->meaning) : NULL},
        {"glyph", tile->glyph},
    };

    for (guint i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i][1])
            mw_properties_add(info->properties, texts[i][0], NULL, mw_json_string(texts[i][1]));
    for (const MwOption *trait = mw_trait_fields; trait->name; trait++)
        if (mw_json_member(tile->traits, trait->name))
            mw_properties_add(info->properties, trait->name, NULL,
                              json_object_dup_member(tile->traits, trait->name));
}

static const char *
art_property(MwArt art, const char *name)
{
    const MwTileInfo *info = mw_tileset_find_info(art.tileset, art.id);

    return info ? mw_json_to_string(mw_properties_get(info->properties, name)) : NULL;
}

static gboolean
states_traits(MwArt art, JsonObject *traits)
{
    const MwTileInfo *info = mw_tileset_find_info(art.tileset, art.id);

    for (const MwOption *trait = mw_trait_fields; trait->name; trait++) {
        JsonNode *wanted = mw_json_member(traits, trait->name);
        JsonNode *stated = wanted && info ? mw_properties_get(info->properties, trait->name) : NULL;

        if (wanted && !(stated && json_node_equal(stated, wanted)))
            return FALSE;
    }
    return TRUE;
}

/* Returns whether the art's properties would be read back as this tile. A custom tile that has no
 * meaning or glyph may gain the skin's. */
static gboolean
stands_for(MwArt art, const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    MwMeaning meaning = mw_meaning_parse(art_property(art, "meaning"));

    if (!meaning && known)
        meaning = known->meaning;
    return (meaning == tile->meaning || (!known && !tile->meaning)) &&
           states_traits(art, tile->traits) &&
           (!tile->glyph || g_strcmp0(tile->glyph, art_property(art, "glyph")) == 0);
}

/* Returns a tileset that has nothing but the size and offset for a fit. */
static MwTileset
shape_for(const MwMap *map, Fit fit)
{
    return (MwTileset){
        .tile_width = fit.span * map->tile_width,
        .tile_height = fit.span * map->tile_height,
        .offset = {-fit.shift.x * map->tile_width, (fit.span - 1 - fit.shift.y) * map->tile_height},
    };
}

static gboolean
has_shape(const MwTileset *tileset, const MwTileset *shape)
{
    return tileset->tile_width == shape->tile_width && tileset->tile_height == shape->tile_height &&
           tileset->offset.x == shape->offset.x && tileset->offset.y == shape->offset.y;
}

static MadeSheet *
find_made_sheet(ViewBuilder *builder, const MwTileset *shape, int span)
{
    for (guint i = 0; i < builder->made->len; i++)
        if (has_shape(g_array_index(builder->made, MadeSheet, i).tileset, shape))
            return &g_array_index(builder->made, MadeSheet, i);

    g_autofree char *name = g_strdup_printf("scaled-%dx", span);
    MadeSheet sheet = {mw_tileset_new(name, shape->tile_width, shape->tile_height),
                       g_array_new(FALSE, FALSE, sizeof(MwArt))};

    sheet.tileset->offset = shape->offset;
    g_ptr_array_add(builder->art_view->own_tilesets, sheet.tileset);
    g_array_append_val(builder->made, sheet);
    return &g_array_index(builder->made, MadeSheet, builder->made->len - 1);
}

static MwArt
add_to_made_sheet(ViewBuilder *builder, const MwTile *tile, MwArt source, Fit fit)
{
    MwTileset shape = shape_for(&builder->art_view->map, fit);
    MadeSheet *sheet = find_made_sheet(builder, &shape, fit.span);
    MwArt art = {sheet->tileset, (int)sheet->sources->len};
    MwTile named = *tile;

    if (!named.meaning && !mw_catalog_find(tile->name))
        named.meaning = mw_meaning_parse(art_property(source, "meaning"));
    g_array_append_val(sheet->sources, source);
    tiled_name_tile(mw_tileset_info(sheet->tileset, art.id), &named);
    return art;
}

/* Returns the tile with the art that it has in a fit; as it is, if there is none but a glyph. */
static MwTile
assign_art(ViewBuilder *builder, const MwTile *tile, Fit fit)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    MwTileset shape = shape_for(&builder->art_view->map, fit);
    MwArt art = mw_skin_find(builder->art_view->skin, tile);
    gboolean own = art.tileset == tile->tileset;
    MwTile with_art = *tile;

    if (!art.tileset && !tile->tileset && known && builder->built_in)
        art = mw_art_built_in(known, shape.tile_width);
    else if (!art.tileset || !tile->name ||
             (own && (fit.span == 1 || has_shape(art.tileset, &shape))))
        return with_art;
    if (!art.tileset->image || !has_shape(art.tileset, &shape) || !stands_for(art, tile))
        art = add_to_made_sheet(builder, tile, art, fit);
    with_art.tileset = (MwTileset *)art.tileset;
    with_art.art = art.id;
    if (!g_ptr_array_find(builder->art_view->map.tilesets, art.tileset, NULL))
        g_ptr_array_add(builder->art_view->map.tilesets, with_art.tileset);
    return with_art;
}

static gboolean
has_image_layer(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (((const MwLayer *)map->layers->pdata[i])->image)
            return TRUE;
    return FALSE;
}

/* A map without tilesets or images takes the tile size of a skin that has all of its tiles, and
 * otherwise that of the built-in art. */
static void
choose_art(ViewBuilder *builder, const gboolean *used)
{
    MwMap *view = &builder->art_view->map;
    const MwTileset *skin = NULL;
    gboolean lacking = FALSE;

    for (MwCell cell = 1; cell < builder->map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(builder->map, cell);
        MwArt art = used[cell] ? mw_skin_find(builder->art_view->skin, tile) : (MwArt){0};

        skin = skin ? skin : art.tileset;
        if (used[cell] && !art.tileset) {
            lacking = lacking || mw_catalog_find(tile->name);
            builder->built_in = builder->built_in || mw_tile_needs_art(tile);
        }
    }
    builder->built_in = builder->built_in || mw_job_string(builder->job, "skin");
    if (view->tilesets->len || has_image_layer(view) || !builder->built_in)
        return;
    view->tile_width = skin && !lacking ? skin->tile_width : MW_ART_SIDE;
    view->tile_height = skin && !lacking ? skin->tile_height : MW_ART_SIDE;
}

/* Returns the view's own copy of a layer's cells. */
static MwGrid *
editable_cells(ViewBuilder *builder, const MwLayer *layer)
{
    GPtrArray *layers = builder->art_view->map.layers;
    guint index = 0;

    g_ptr_array_find(builder->map->layers, layer, &index);
    if (layers->pdata[index] == layer) {
        MwLayer *copy = g_memdup2(layer, sizeof *layer);
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        copy->cells = mw_grid_new();
        while (mw_grid_next(&it))
            mw_grid_set(copy->cells, it.x, it.y, it.cell);
        layers->pdata[index] = copy;
        g_ptr_array_add(builder->art_view->own_layers, copy);
    }
    return ((MwLayer *)layers->pdata[index])->cells;
}

static gboolean
hides_other_cells(const MwSpan *span)
{
    int filled = 0;

    MW_FOR_CELLS (at, span->area)
        filled += mw_grid_get(span->layer->cells, at.x, at.y) != 0;
    return filled > 1;
}

/* A spanning tile stays in its cell, and takes its art from a tileset of larger tiles. */
static void
assign_span_art(ViewBuilder *builder)
{
    MwMap *view = &builder->art_view->map;
    g_autoptr(GArray) spans = mw_map_spans(builder->map);
    /* The view's cell for each tile and fit. */
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < spans->len; i++) {
        const MwSpan *span = &g_array_index(spans, MwSpan, i);
        MwCell cell = mw_grid_get(span->layer->cells, span->at.x, span->at.y);
        Fit fit = {span->area.width, {span->at.x - span->area.x, span->at.y - span->area.y}};
        g_autofree char *key =
            g_strdup_printf("%u %d %d %d", MW_CELL_INDEX(cell), fit.span, fit.shift.x, fit.shift.y);
        MwCell large = GPOINTER_TO_UINT(g_hash_table_lookup(known, key));

        if (!large) {
            MwTile tile = assign_art(builder, mw_map_tile(builder->map, cell), fit);

            if (tile.tileset == mw_map_tile(builder->map, cell)->tileset)
                continue;
            large = view->palette->len;
            g_ptr_array_add(view->palette, g_memdup2(&tile, sizeof tile));
            g_hash_table_insert(known, g_steal_pointer(&key), GUINT_TO_POINTER(large));
        }
        mw_grid_set(editable_cells(builder, span->layer), span->at.x, span->at.y,
                    large | (cell & MW_CELL_FLAGS));
        /* Tiled must then come to it after the cells that it covers. */
        if (!view->render_order && hides_other_cells(span))
            view->render_order = "left-up";
    }
}

static gboolean
draw_made_sheet(MwJob *job, const MadeSheet *sheet, GError **error)
{
    int count = (int)sheet->sources->len;
    int columns = (int)ceil(sqrt(count));
    MwRect tile = {0, 0, sheet->tileset->tile_width, sheet->tileset->tile_height};
    g_autoptr(MwImage) image =
        mw_image_new((gint64)columns * tile.width,
                     (gint64)((count + columns - 1) / columns) * tile.height, error);

    for (int i = 0; image && i < count; i++) {
        g_autoptr(MwImage) scaled = mw_job_scale_art(job, g_array_index(sheet->sources, MwArt, i),
                                                     tile.width, tile.height, error);
        MwRect to = {i % columns * tile.width, i / columns * tile.height, tile.width, tile.height};

        if (!scaled)
            return FALSE;
        mw_image_blit(image, &(MwBlit){scaled, tile, to, .replace = TRUE});
    }
    if (image)
        mw_tileset_set_sheet(sheet->tileset, image);
    return image != NULL;
}

static GPtrArray *
borrow_all(GPtrArray *items)
{
    GPtrArray *copy = g_ptr_array_new();

    g_ptr_array_extend(copy, items, NULL, NULL);
    return copy;
}

ArtView *
tiled_art_view_new(MwJob *job, const MwMap *map, GError **error)
{
    MwSkin *skin = mw_job_skin(job, map, error);

    if (!skin)
        return NULL;

    g_autoptr(ArtView) art_view = g_new(ArtView, 1);
    g_autoptr(GArray) made = g_array_new(FALSE, FALSE, sizeof(MadeSheet));
    g_autofree gboolean *used = mw_map_used_tiles(map);
    ViewBuilder builder = {job, map, art_view, .made = made};

    *art_view =
        (ArtView){*map, skin, g_ptr_array_new_with_free_func((GDestroyNotify)mw_tileset_free),
                  g_ptr_array_new_with_free_func(layer_copy_free)};
    art_view->map.palette = g_ptr_array_new_with_free_func(g_free);
    art_view->map.tilesets = borrow_all(map->tilesets);
    art_view->map.layers = borrow_all(map->layers);
    g_array_set_clear_func(made, made_sheet_clear);
    choose_art(&builder, used);
    for (MwCell cell = 0; cell < map->palette->len; cell++) {
        const MwTile *plain = mw_map_tile(map, cell);
        MwTile tile = used[cell] ? assign_art(&builder, plain, (Fit){.span = 1}) : *plain;

        g_ptr_array_add(art_view->map.palette, g_memdup2(&tile, sizeof tile));
    }
    assign_span_art(&builder);
    for (guint i = 0; i < made->len; i++)
        if (!draw_made_sheet(job, &g_array_index(made, MadeSheet, i), error))
            return NULL;
    return g_steal_pointer(&art_view);
}
