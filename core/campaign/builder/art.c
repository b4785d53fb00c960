/* From Campaign Builder's art names to our tiles. */
#include "builder.h"

#include <string.h>

#define BUILT_IN_FOLDER "assets/tiles/"
#define ASSET "asset:"

/* Its counts decide which variant a bare name means, whatever our catalog has. */
static const struct {
    const char *name;
    int variants;
} families[] = {
    {"deep-water", 3},    {"water", 3},          {"volcanic", 3},
    {"snow-mountain", 5}, {"mountain", 5},       {"snow-hills", 3},
    {"badlands", 5},      {"hills", 3},          {"glacier", 3},
    {"taiga", 4},         {"snow", 3},           {"swamp", 3},
    {"desert", 3},        {"jungle", 3},         {"savanna", 3},
    {"forest", 3},        {"grass", 3},          {"farmland", 3},
    {"plaza", 5},         {"interior-floor", 3}, {"interior-cave-floor", 2},
};

void
builder_art_free(BuilderArt *art)
{
    g_free(art->name);
    g_free(art->original);
    g_clear_pointer(&art->image, mw_image_unref);
    g_free(art);
}

/* Returns a new string: the id in a bare name or a built-in path. NULL for any other name. */
static char *
find_id(const char *name, gboolean literal)
{
    if (!literal)
        return g_strdup(name);
    if (!g_str_has_prefix(name, BUILT_IN_FOLDER) || !g_str_has_suffix(name, ".svg"))
        return NULL;

    const char *folder = name + strlen(BUILT_IN_FOLDER);
    const char *file = strchr(folder, '/');

    if (!file || strchr(file + 1, '/'))
        return NULL;
    /* A GM's own wall or door is plain art, even beside the built-in folders. */
    if ((g_str_has_prefix(file, "/interior-wall-") || g_str_has_prefix(file, "/interior-door-")) &&
        !g_str_has_prefix(folder, "interior/"))
        return NULL;
    return mw_text_stem(file + 1);
}

/* Of the glyph tiles, it has only the fountain. */
static const MwCatalogTile *
find_shared(const char *id)
{
    const MwCatalogTile *tile = mw_catalog_find(id);

    return tile && (!g_str_equal(tile->name, tile->gemap) || g_str_equal(id, "fountain")) ? tile
                                                                                          : NULL;
}

static gboolean
match_built_in(BuilderArt *art, const char *id, gboolean literal)
{
    const MwCatalogTile *tile = find_shared(id);

    for (guint i = 0; i < G_N_ELEMENTS(families); i++) {
        const char *tail =
            g_str_has_prefix(id, families[i].name) ? id + strlen(families[i].name) : NULL;

        if (tail && !*tail && !literal)
            art->variants = families[i].variants;
        if (tail && (*tail ? tile && *tail == '-' && g_ascii_isdigit(tail[1]) : !literal))
            art->ground = families[i].name;
    }
    if (!tile && !art->ground)
        return FALSE;
    art->name = g_strdup(id);
    art->opaque =
        art->ground || (g_str_has_prefix(id, "interior-") &&
                        (tile->meaning == MW_MEANING_WALL || tile->meaning == MW_MEANING_DOOR));
    return TRUE;
}

static gboolean
is_twin(const char *id)
{
    return id && (g_str_has_prefix(id, "burned-") || g_str_has_prefix(id, "ruined-")) &&
           find_shared(strchr(id, '-') + 1);
}

/* Returns a new image that has only its bytes and its size, or NULL. */
static MwImage *
read_picture(Builder *builder, const char *name, const char *url)
{
    const char *comma = url && g_str_has_prefix(url, "data:") ? strstr(url, ";base64,") : NULL;
    gsize length = 0;
    guchar *data = comma ? g_base64_decode(strchr(comma, ',') + 1, &length) : NULL;
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, length);
    g_autoptr(GError) error = NULL;
    g_autoptr(MwImage) decoded = length ? mw_image_new_from_png(bytes, &error) : NULL;

    if (!decoded || MAX(decoded->width, decoded->height) > MW_MAX_TILE_SIDE) {
        builder_warn(builder, "tile \"%s\" has no picture: %s", name,
                     decoded ? "it is over " G_STRINGIFY(MW_MAX_TILE_SIDE) " pixels on a side"
                     : error ? error->message
                     : url   ? "it is not a PNG"
                             : "the file does not hold one");
        return NULL;
    }

    g_autofree char *stem = mw_text_file_name(name);
    g_autofree char *file = g_strconcat(g_strdelimit(stem, ":", '-'), ".png", NULL);
    MwImage *image = mw_image_new_for_path(file);

    image->bytes = g_steal_pointer(&bytes);
    image->width = decoded->width;
    image->height = decoded->height;
    return image;
}

/* A name that would pass for one of our tiles or for SHEET:ID, or is too long, gets another. */
static void
make_custom(Builder *builder, BuilderArt *art, const char *name)
{
    gboolean is_url = g_str_has_prefix(name, "data:");

    art->custom = TRUE;
    if (is_url || mw_catalog_find(name) || !name[strspn(name, "0123456789:")] ||
        !mw_check_name("name", name, NULL)) {
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);

        art->name = g_strdup_printf("custom-%.12s", mw_catalog_find(name) ? name : sum);
        art->original = g_strdup(name);
    } else {
        art->name = g_strdup(name);
    }
    if (is_url)
        art->image = read_picture(builder, art->name, name);
    else if (g_str_has_prefix(name, ASSET))
        art->image = read_picture(builder, art->name,
                                  mw_json_peek_string(builder->assets, name + strlen(ASSET)));
    else if (!art->stand_in)
        read_picture(builder, art->name, NULL);
}

static const BuilderArt *
find_art(Builder *builder, const char *given)
{
    BuilderArt *art = g_hash_table_lookup(builder->arts, given);

    if (art)
        return art;

    const char *name = given + (*given == '=');
    gboolean literal = name != given || strpbrk(name, "/:");
    g_autofree char *id = find_id(name, literal);

    art = g_new0(BuilderArt, 1);
    g_hash_table_insert(builder->arts, g_strdup(given), art);
    if (id && match_built_in(art, id, literal))
        return art;
    if (is_twin(id))
        art->stand_in = "ruins";
    make_custom(builder, art, id && (art->stand_in || !mw_catalog_find(id)) ? id : name);
    return art;
}

const BuilderArt *
builder_art(Builder *builder, JsonNode *name)
{
    gint64 index;

    if (name && !mw_json_to_string(name) && mw_json_to_int(name, &index))
        name = index >= 0 && index < mw_json_length(builder->strings)
                   ? json_array_get_element(builder->strings, index)
                   : NULL;

    const char *text = mw_json_to_string(name);

    return text && *text ? find_art(builder, text) : NULL;
}

const BuilderArt *
builder_ground(Builder *builder, const char *family)
{
    return find_art(builder, family);
}

/* MurmurHash3's finaliser over the position. */
static guint32
hash_position(MwPoint at)
{
    guint32 hash = ((guint32)at.x * 0x9e3779b1U) ^ (((guint32)at.y + 0x632be5abU) * 0x85ebca77U);

    hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
    hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
    return hash ^ (hash >> 16);
}

MwCell
builder_art_cell(Builder *builder, const BuilderArt *art, MwPoint at)
{
    char variant[32];

    if (!art->variants)
        return mw_campaign_symbol(builder->campaign, art->name);
    g_snprintf(variant, sizeof variant, "%s-%u", art->name, 1 + hash_position(at) % art->variants);
    return mw_campaign_symbol(builder->campaign, variant);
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
    MwDetails details = {.run = builder->run, .parcel = builder->parcel, .images = images};
    g_autoptr(GPtrArray) tilesets = g_ptr_array_new();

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
        if (art->stand_in)
            json_object_set_string_member(record, "glyph", mw_catalog_find(art->stand_in)->glyph);
        if (art->original)
            json_object_set_string_member(renamed, art->name, art->original);
        mw_campaign_put(builder->campaign, MW_KEY(TILES, id, art->name), record);
    }
    if (json_object_get_size(renamed))
        json_object_set_object_member(rest, "$art", json_object_ref(renamed));
    return !tileset->tile_count || store_tileset(builder, id, tileset, error);
}
