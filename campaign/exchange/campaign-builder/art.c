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

/* Returns the built-in tile of which `id` is the burned or ruined twin, or NULL. */
static const MwCatalogTile *
find_intact(const char *id)
{
    return id && (g_str_has_prefix(id, "burned-") || g_str_has_prefix(id, "ruined-"))
               ? find_shared(strchr(id, '-') + 1)
               : NULL;
}

/* A name that would pass for one of our tiles or for SHEET:ID, or is too long, gets another. */
static void
make_custom(Builder *builder, BuilderArt *art, const char *name, const MwCatalogTile *intact)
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
    if (intact) {
        art->glyph = mw_catalog_find("ruins")->glyph;
        art->image = builder_draw_twin(builder, art->name, intact);
    } else if (g_str_has_prefix(name, ASSET)) {
        art->image = builder_read_picture(
            builder, art->name, mw_json_peek_string(builder->assets, name + strlen(ASSET)));
    } else {
        art->image = builder_read_picture(builder, art->name, is_url ? name : NULL);
    }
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
    make_custom(builder, art, id && !mw_catalog_find(id) ? id : name, find_intact(id));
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
