/* Gives named tiles their art, in a view of the map that the rest of the writer takes for the map.
 */
#include "art-view.h"

#include <mapwright/hex-art.h>

typedef struct {
    MwJob *job;
    const MwMap *map;
    ArtView *view;
    /* Whether tiles without other art get the built-in, and not glyphs. */
    gboolean built_in;
    /* The sheet for the tiles that no tileset has in the right size, or NULL; and their MwArt. */
    MwTileset *scaled;
    GArray *sources;
} ViewBuilder;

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

static gboolean
fits_cells(const MwTileset *tileset, const MwMap *map)
{
    return tileset->tile_width == map->tile_width && tileset->tile_height == map->tile_height &&
           !tileset->offset.x && !tileset->offset.y;
}

static MwArt
add_to_scaled_sheet(ViewBuilder *builder, const MwTile *tile, MwArt source)
{
    MwTile named = *tile;
    int id = (int)builder->sources->len;

    if (!builder->scaled)
        builder->scaled = tiled_view_add_tileset(builder->view, TILED_SCALED_TILESET);
    if (!named.meaning && !mw_catalog_find(tile->name))
        named.meaning = mw_meaning_parse(art_property(source, "meaning"));
    g_array_append_val(builder->sources, source);
    tiled_name_tile(mw_tileset_info(builder->scaled, id), &named);
    return (MwArt){builder->scaled, id};
}

/* Returns the tile with its art; as it is, if there is none but a glyph. */
static MwTile
assign_art(ViewBuilder *builder, const MwTile *tile)
{
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    MwMap *map = &builder->view->map;
    MwArt art = mw_skin_find(builder->view->skin, tile);
    MwProjection projection = mw_map_projection(map);
    MwTile with_art = *tile;

    if (!art.tileset && !tile->tileset)
        art = mw_hex_art(&projection, tile->name);
    if (!art.tileset && !tile->tileset && known && builder->built_in)
        art = mw_art_built_in(known, map->tile_width);
    else if (!art.tileset || !tile->name || art.tileset == tile->tileset)
        return with_art;
    if (!art.tileset->image || !fits_cells(art.tileset, map) || !stands_for(art, tile))
        art = add_to_scaled_sheet(builder, tile, art);
    with_art.tileset = (MwTileset *)art.tileset;
    with_art.art = art.id;
    if (!g_ptr_array_find(map->tilesets, art.tileset, NULL))
        g_ptr_array_add(map->tilesets, with_art.tileset);
    return with_art;
}

static MwCell
add_with_art(const MwTile *tile, gpointer builder)
{
    return tiled_view_add_tile(((ViewBuilder *)builder)->view, assign_art(builder, tile));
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
    MwMap *view = &builder->view->map;
    const MwTileset *skin = NULL;
    gboolean lacking = FALSE;

    for (MwCell cell = 1; cell < builder->map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(builder->map, cell);
        MwArt art = used[cell] ? mw_skin_find(builder->view->skin, tile) : (MwArt){0};

        skin = skin ? skin : art.tileset;
        if (used[cell] && !art.tileset) {
            lacking = lacking || mw_catalog_find(tile->name);
            builder->built_in = builder->built_in || mw_tile_needs_art(tile);
        }
    }
    builder->built_in = builder->built_in || mw_job_string(builder->job, "skin");
    if (view->tilesets->len || has_image_layer(view) || !builder->built_in ||
        mw_map_projection(view).kind == MW_PROJECTION_HEX)
        return;
    view->tile_width = skin && !lacking ? skin->tile_width : MW_ART_SIDE;
    view->tile_height = skin && !lacking ? skin->tile_height : MW_ART_SIDE;
}

static gboolean
draw_scaled_sheet(const ViewBuilder *builder, GError **error)
{
    g_autoptr(GPtrArray) tiles = g_ptr_array_new_with_free_func((GDestroyNotify)mw_image_unref);

    for (guint i = 0; i < builder->sources->len; i++) {
        MwImage *tile =
            mw_job_scale_art(builder->job, g_array_index(builder->sources, MwArt, i),
                             builder->scaled->tile_width, builder->scaled->tile_height, error);

        if (!tile)
            return FALSE;
        g_ptr_array_add(tiles, tile);
    }
    return tiled_draw_sheet(builder->scaled, tiles, error);
}

ArtView *
tiled_art_view_new(MwJob *job, const MwMap *map, GError **error)
{
    MwSkin *skin = mw_job_skin(job, map, error);

    if (!skin)
        return NULL;

    g_autoptr(ArtView) view = tiled_view_new(map, skin);
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(MwArt));
    g_autofree gboolean *used = mw_map_used_tiles(map);
    ViewBuilder builder = {job, map, view, .sources = sources};

    choose_art(&builder, used);
    for (MwCell cell = 0; cell < map->palette->len; cell++) {
        const MwTile *plain = mw_map_tile(map, cell);

        tiled_view_add_tile(view, used[cell] ? assign_art(&builder, plain) : *plain);
    }
    /* Before the palette outgrows `used`. */
    if (!tiled_add_glyphs(job, view, used, error))
        return NULL;
    tiled_fit_hex_ways(map, used, view, add_with_art, &builder);
    if (builder.scaled && !draw_scaled_sheet(&builder, error))
        return NULL;
    return g_steal_pointer(&view);
}
