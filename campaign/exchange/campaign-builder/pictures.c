/* The art of a node's own tiles. */
#include "builder.h"

#include <mapwright/art.h>
#include <mapwright/codec.h>

#include <string.h>

/* What is left of a twin's colour and of its brightness, in hundredths. */
#define TWIN_COLOR 25
#define BURNED_LIGHT 45
#define RUINED_LIGHT 80

/* Returns a new image with the size of `model`, and no pixels: the bundle needs only its bytes. */
static MwImage *
new_file(const char *name, const MwImage *model, GBytes *bytes)
{
    g_autofree char *stem = mw_text_file_name(name);
    g_autofree char *file = g_strconcat(g_strdelimit(stem, ":", '-'), ".",
                                        mw_image_format_extension(mw_image_format(bytes)), NULL);
    MwImage *image = mw_image_new_for_path(file);

    image->bytes = g_bytes_ref(bytes);
    image->width = model->width;
    image->height = model->height;
    return image;
}

MwImage *
builder_read_picture(Builder *builder, const char *name, const char *url)
{
    const char *mark = url && g_str_has_prefix(url, "data:") ? strstr(url, ";base64,") : NULL;
    gsize length = 0;
    guchar *data = mark ? g_base64_decode(strchr(mark, ',') + 1, &length) : NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(MwImage) decoded = length ? mw_image_new_from_bytes(bytes, &error) : NULL;
    const char *fault = url ? "it is not a data URL of a picture" : "the file does not hold one";

    if (decoded && MAX(decoded->width, decoded->height) <= MW_MAX_TILE_SIDE)
        return new_file(name, decoded, bytes);
    if (decoded)
        fault = "it is over " G_STRINGIFY(MW_MAX_TILE_SIDE) " pixels on a side";
    builder_warn(builder, "tile \"%s\" has no picture: %s", name, error ? error->message : fault);
    return NULL;
}

static guint8
fade(int value, int grey, int light)
{
    return (value * TWIN_COLOR + grey * (100 - TWIN_COLOR)) * light / 10000;
}

MwImage *
builder_draw_twin(Builder *builder, const char *name, const MwCatalogTile *intact)
{
    int side = 2 * MW_ART_SIDE;
    int light = g_str_has_prefix(name, "burned-") ? BURNED_LIGHT : RUINED_LIGHT;
    g_autoptr(MwSink) sink = mw_sink_new(-1);
    g_autoptr(MwImage) image = mw_job_scale_art(&(MwJob){.context = builder->context},
                                                mw_art_built_in(intact, side), side, side, NULL);

    for (int i = 0; image && i < side * side; i++) {
        MwColor was = image->pixels[i];
        int grey = (was.r + 2 * was.g + was.b) / 4;

        image->pixels[i] = (MwColor){fade(was.r, grey, light), fade(was.g, grey, light),
                                     fade(was.b, grey, light), was.a};
    }
    if (!image || !mw_image_write_png(image, sink, NULL))
        return NULL;

    g_autoptr(GBytes) bytes = mw_sink_steal(sink);

    return new_file(name, image, bytes);
}

/* Returns a new image collection, whose pictures are each drawn to fill a cell. */
static MwTileset *
new_collection(void)
{
    MwTileset *tileset = mw_tileset_new("custom", 1, 1);
    g_autoptr(JsonObject) settings = json_object_new();

    json_object_set_string_member(settings, "tilerendersize", "grid");
    mw_carry(&tileset->carried, "tiled", settings);
    return tileset;
}

static void
add_picture(MwTileset *tileset, const BuilderArt *art, JsonObject *record)
{
    g_autofree char *place = g_strdup_printf("0:%d", tileset->tile_count);
    MwTileInfo *info = mw_tileset_info(tileset, tileset->tile_count++);

    info->image = mw_image_ref(art->image);
    mw_properties_add(info->properties, "name", NULL, mw_json_string(art->name));
    tileset->tile_width = MAX(tileset->tile_width, art->image->width);
    tileset->tile_height = MAX(tileset->tile_height, art->image->height);
    json_object_set_string_member(record, "art", place);
}

static gboolean
store_tileset(Builder *builder, const char *id, const MwTileset *tileset, GError **error)
{
    JsonObject *record = mw_campaign_get(builder->campaign, MW_KEY(NODES, id, ""));
    g_autoptr(GHashTable) images = g_hash_table_new(g_str_hash, g_str_equal);
    MwDetails details = {.context = builder->context, .bundle = builder->bundle, .images = images};
    g_autoptr(GPtrArray) tilesets = g_ptr_array_new();
    /* Exported, it has cells as large as the built-in art, like a node with no tileset. */
    g_autofree char *text = g_strdup_printf("{\"width\":%d,\"tileWidth\":%d,\"tileHeight\":%d}",
                                            mw_record_rect(record).width, MW_ART_SIDE, MW_ART_SIDE);
    g_autoptr(GBytes) rest = g_bytes_new(text, strlen(text));

    json_object_set_string_member(record, "details", mw_bundle_add_asset(builder->bundle, rest));
    g_ptr_array_add(tilesets, (gpointer)tileset);
    mw_details_store_art(&details, tilesets, record);
    if (details.error)
        g_propagate_error(error, details.error);
    return !details.error;
}

gboolean
builder_define_tiles(Builder *builder, const char *id, const GPtrArray *arts, JsonObject *rest,
                     GError **error)
{
    g_autoptr(MwTileset) tileset = new_collection();
    g_autoptr(JsonObject) renamed = json_object_new();

    for (guint i = 0; i < arts->len; i++) {
        const BuilderArt *art = arts->pdata[i];
        JsonObject *record = json_object_new();

        if (art->image)
            add_picture(tileset, art, record);
        if (art->glyph)
            json_object_set_string_member(record, "glyph", art->glyph);
        if (art->original)
            json_object_set_string_member(renamed, art->name, art->original);
        mw_campaign_put(builder->campaign, MW_KEY(TILES, id, art->name), record);
    }
    if (json_object_get_size(renamed))
        json_object_set_object_member(rest, "$art", json_object_ref(renamed));
    return !tileset->tile_count || store_tileset(builder, id, tileset, error);
}
