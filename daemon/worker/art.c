/* Art for clients that draw maps themselves: the catalog's, and that of a node's own tilesets. */
#include "campaign/exchange/pictures.h"
#include "campaign/ops/terrain-sets.h"
#include "core/map/pieces.h"
#include "core/map/resource.h"
#include "operations.h"
#include "picture-part.h"

#include <mapwright/art.h>
#include <mapwright/codec.h>

#define ATLAS_WIDTH 2048
#define JPEG_QUALITY 90

static gboolean
add_sheet(JsonObject *result, GBytes *png, GError **error)
{
    g_autoptr(JsonObject) file = json_object_new();

    if (!mw_inline_file(file, png, g_bytes_get_size(png), error))
        return FALSE;
    json_object_set_string_member(result, "sheet", mw_json_peek_string(file, "data"));
    return TRUE;
}

static void
describe_tile(JsonObject *entry, const MwCatalogTile *tile)
{
    const MwGround *ground = mw_art_ground(tile);
    const MwFamily *family = mw_family_of((MwPiece){tile->name}, NULL);
    const char *group = mw_json_to_string(mw_catalog_fact(tile, "group"));

    json_object_set_string_member(entry, "name", tile->name);
    json_object_set_int_member(entry, "id", tile->id);
    json_object_set_string_member(entry, "meaning", mw_meaning_name(tile->meaning));
    json_object_set_string_member(entry, "glyph", tile->glyph);
    json_object_set_string_member(entry, "gemap", tile->gemap);
    json_object_set_object_member(entry, "traits", mw_traits_to_json(&tile->traits));
    if (group)
        json_object_set_string_member(entry, "group", group);
    if (mw_catalog_flag(tile, "shore"))
        json_object_set_boolean_member(entry, "shore", TRUE);
    if (mw_catalog_flag(tile, "gap"))
        json_object_set_boolean_member(entry, "gap", TRUE);
    if (family)
        json_object_set_string_member(entry, "family", family->name);
    if (mw_catalog_fact(tile, "size")) {
        JsonObject *prop = mw_json_add_object(entry, "prop");
        JsonArray *size = json_node_get_array(mw_catalog_fact(tile, "size"));

        json_object_set_string_member(prop, "name", tile->family);
        json_object_set_int_member(prop, "width", json_array_get_int_element(size, 0));
        json_object_set_int_member(prop, "height", json_array_get_int_element(size, 1));
    }
    if (mw_catalog_flag(tile, "litter"))
        json_object_set_boolean_member(entry, "litter", TRUE);
    if (mw_catalog_flag(tile, "covering"))
        json_object_set_boolean_member(entry, "covering", TRUE);
    if (!ground)
        return;

    JsonObject *about = mw_json_add_object(entry, "ground");
    g_autofree char *color =
        g_strdup_printf("#%02x%02x%02x", ground->color.r, ground->color.g, ground->color.b);

    json_object_set_string_member(about, "color", color);
    json_object_set_int_member(about, "rank", ground->rank);
    json_object_set_boolean_member(about, "sea", ground->sea);
}

static void
describe_families(JsonObject *families)
{
    for (guint i = 0; i < mw_families()->len; i++) {
        const MwFamily *family = &g_array_index(mw_families(), MwFamily, i);
        JsonArray *pieces = family->ground ? NULL : mw_json_add_array(families, family->name);

        for (guint arms = 0; pieces && arms < G_N_ELEMENTS(family->pieces); arms++) {
            JsonObject *piece = mw_json_push_object(pieces);

            json_object_set_string_member(piece, "tile", family->pieces[arms].name);
            json_object_set_int_member(piece, "flips",
                                       family->pieces[arms].flips >> MW_FLIPS_SHIFT);
        }
    }
}

static void
describe_meanings(JsonObject *meanings)
{
    for (MwMeaning meaning = MW_MEANING_NONE; meaning <= MW_MEANING_SHALLOWS; meaning++)
        json_object_set_object_member(meanings, mw_meaning_name(meaning),
                                      mw_traits_to_json(mw_meaning_traits(meaning)));
}

gboolean
art_of_catalog(MwRequestContext *context G_GNUC_UNUSED, JsonObject *params, JsonObject *result,
               GError **error)
{
    const MwTileset *tileset = mw_art_tileset((int)mw_json_peek_int(params, "zoom", 1));
    g_autoptr(GPtrArray) names = mw_catalog_names();
    JsonArray *tiles = mw_json_add_array(result, "tiles");

    for (guint i = 0; i < names->len; i++)
        describe_tile(mw_json_push_object(tiles), mw_catalog_find(names->pdata[i]));
    describe_meanings(mw_json_add_object(result, "meanings"));
    describe_families(mw_json_add_object(result, "families"));
    json_object_set_object_member(result, "themes", mw_resource_json("catalog/themes.json"));
    json_object_set_int_member(result, "side", tileset->tile_width);
    json_object_set_int_member(result, "columns", tileset->columns);
    return add_sheet(result, tileset->image->bytes, error);
}

/* Tiles are laid in rows as they come. Players must not get a whole sheet, which may be a picture
 * of the map itself. */
typedef struct {
    MwJob job;
    const MwMap *map;
    JsonObject *tiles;
    /* Of MwBlit. */
    GArray *blits;
    /* The size of a cell, in pixels. */
    MwPoint cell;
    MwPoint next;
    int width, height;
} Atlas;

static gboolean
place_tile(Atlas *atlas, guint sheet, int id, GError **error)
{
    MwTileset *tileset = atlas->map->tilesets->pdata[sheet];
    MwImage *image = mw_tileset_image(tileset, id);
    g_autofree char *name = g_strdup_printf("%u:%d", sheet, id);
    MwBlit blit = {.replace = TRUE};

    if (image && !mw_job_decode(&atlas->job, image, error))
        return FALSE;
    if (!image || mw_json_member(atlas->tiles, name) || !mw_tileset_locate(tileset, id, &blit))
        return TRUE;

    JsonObject *settings = mw_json_peek_object(tileset->carried, "tiled");
    gboolean fills_cell = g_strcmp0(mw_json_peek_string(settings, "tilerendersize"), "grid") == 0;
    MwPoint size = fills_cell ? atlas->cell : (MwPoint){blit.from.width, blit.from.height};

    if (atlas->next.x + size.x > ATLAS_WIDTH)
        atlas->next = (MwPoint){0, atlas->height};
    blit.to = (MwRect){atlas->next.x, atlas->next.y, size.x, size.y};
    atlas->next.x += blit.to.width;
    atlas->width = MAX(atlas->width, atlas->next.x);
    atlas->height = MAX(atlas->height, blit.to.y + blit.to.height);
    g_array_append_val(atlas->blits, blit);

    JsonObject *entry = mw_json_add_object(atlas->tiles, name);

    mw_json_set_point(entry, (MwPoint){blit.to.x, blit.to.y});
    json_object_set_int_member(entry, "width", blit.to.width);
    json_object_set_int_member(entry, "height", blit.to.height);
    json_object_set_int_member(entry, "offsetX", tileset->offset.x);
    json_object_set_int_member(entry, "offsetY", tileset->offset.y);
    return atlas->blits->len <= G_MAXUINT16 ||
           mw_fail(error, MW_ERROR_LIMIT, "the node has over %d tiles", G_MAXUINT16);
}

static gboolean
place_tileset(Atlas *atlas, guint sheet, GError **error)
{
    MwTileset *tileset = atlas->map->tilesets->pdata[sheet];
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);
    gboolean done = !tileset->image || mw_job_decode(&atlas->job, tileset->image, error);

    for (int id = 0; done && tileset->image && mw_tileset_locate(tileset, id, &(MwBlit){0}); id++)
        done = place_tile(atlas, sheet, id, error);
    for (guint i = 0; done && i < infos->len; i++)
        done = place_tile(atlas, sheet, ((const MwTileInfo *)infos->pdata[i])->id, error);
    return done;
}

/* A tile's art is its own, or else that of a tile of its name. */
static gboolean
place_used_tiles(Atlas *atlas, GError **error)
{
    g_autoptr(MwSkin) skin = mw_skin_new(atlas->map, NULL);

    for (guint i = 1; i < atlas->map->palette->len; i++) {
        const MwTile *tile = atlas->map->palette->pdata[i];
        MwArt art = tile->tileset ? (MwArt){tile->tileset, tile->art} : mw_skin_find(skin, tile);
        guint sheet;

        if (g_ptr_array_find(atlas->map->tilesets, art.tileset, &sheet) &&
            !place_tile(atlas, sheet, art.id, error))
            return FALSE;
    }
    return TRUE;
}

/* A sheet that an export has added, of glyphs or the built-in art. Pictures pass over it too. */
static gboolean
is_stand_in(MwJob *job, const MwTileset *tileset)
{
    return g_strcmp0(tileset->name, MW_GLYPH_TILESET) == 0 ||
           mw_job_is_built_in_sheet(job, tileset, 1) || mw_job_is_built_in_sheet(job, tileset, 2);
}

/* A built-in tile on a stand-in is left to the catalog's art. */
static void
add_names(Atlas *atlas, const MwCampaign *campaign, const char *node)
{
    JsonObject *tiles = atlas->tiles;
    g_autoptr(GPtrArray) named = mw_campaign_list(campaign, MW_TABLE_TILES, node);
    g_autofree gboolean *stand_ins = g_new(gboolean, atlas->map->tilesets->len);

    for (guint i = 0; i < atlas->map->tilesets->len; i++)
        stand_ins[i] = is_stand_in(&atlas->job, atlas->map->tilesets->pdata[i]);
    for (guint i = 0; i < named->len; i++) {
        const MwSlot *slot = named->pdata[i];
        const char *art = mw_json_peek_string(slot->record, "art");
        JsonObject *entry = art ? mw_json_peek_object(tiles, art) : NULL;
        guint64 sheet = entry ? g_ascii_strtoull(art, NULL, 10) : 0;

        if (entry && !(mw_catalog_find(slot->key.name) && sheet < atlas->map->tilesets->len &&
                       stand_ins[sheet]))
            json_object_set_object_member(tiles, slot->key.name, json_object_ref(entry));
    }
}

static gboolean
add_image(JsonObject *result, const MwImage *sheet, MwPoint cell, gboolean lossy, GError **error)
{
    g_autoptr(MwSink) sink = mw_sink_new(-1);

    if (!(lossy ? mw_image_write_jpeg(sheet, JPEG_QUALITY, sink, error)
                : mw_image_write_png(sheet, sink, error)))
        return FALSE;
    json_object_set_int_member(result, "tileWidth", cell.x);
    json_object_set_int_member(result, "tileHeight", cell.y);

    g_autoptr(GBytes) png = mw_sink_steal(sink);

    return add_sheet(result, png, error);
}

static gboolean
add_picture(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    JsonObject *wanted = mw_json_peek_object(params, "picture");
    int side = (int)mw_json_peek_int(wanted, "scale", MW_ART_SIDE);
    g_autoptr(MwImage) part = picture_part_draw(context, params, error);

    mw_json_copy_member(result, params, "revision");
    mw_json_add_object(result, "tiles");
    return part &&
           add_image(result, part, (MwPoint){side, side},
                     mw_json_peek_bool(wanted, "lossy", FALSE) && mw_image_is_opaque(part), error);
}

gboolean
art_of_node(MwRequestContext *context, JsonObject *params, JsonObject *result, GError **error)
{
    if (mw_json_member(params, "picture"))
        return add_picture(context, params, result, error);

    g_autoptr(MwBundle) bundle = nodes_unpack(context, params, result, error);

    if (!bundle)
        return FALSE;

    g_autoptr(GArray) blits = g_array_new(FALSE, FALSE, sizeof(MwBlit));
    Atlas atlas = {
        {.context = context}, context->maps->pdata[0], mw_json_add_object(result, "tiles"), blits};
    guint whole = mw_json_peek_bool(params, "unusedToo", FALSE) ? atlas.map->tilesets->len : 0;
    const MwNode *node = mw_campaign_node(
        bundle->campaign, json_array_get_string_element(mw_json_peek_array(params, "nodes"), 0));
    gboolean done = TRUE;

    mw_map_restore_cell_size(context->maps->pdata[0], bundle);
    atlas.cell = (MwPoint){atlas.map->tile_width, atlas.map->tile_height};
    for (guint i = 0; done && i < whole; i++)
        done = place_tileset(&atlas, i, error);

    g_autoptr(MwImage) sheet = done && place_used_tiles(&atlas, error)
                                   ? mw_image_new(MAX(atlas.width, 1), MAX(atlas.height, 1), error)
                                   : NULL;

    for (guint i = 0; sheet && i < blits->len; i++)
        mw_image_blit(sheet, &g_array_index(blits, MwBlit, i));
    mw_json_copy_member(result, params, "offsets");
    add_names(&atlas, bundle->campaign, node->id);
    if (whole)
        json_object_set_array_member(result, "terrains", mw_list_terrains(atlas.map->tilesets));
    return sheet && add_image(result, sheet, atlas.cell, FALSE, error);
}
