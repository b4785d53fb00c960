/* GlyphWeave's own blocks are its tiles' slugs, so the catalog is the only list of them. */
#include "voxels.h"

#include <string.h>

#define OWN "glyphweave:"
#define LEGACY "legacy:"
#define LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_.-"

gboolean
gemap_is_block_name(const char *name)
{
    const char *colon = name + strspn(name, LETTERS);

    return colon > name && *colon == ':' && !colon[1 + strspn(colon + 1, LETTERS "/")] &&
           gemap_path_is_plain(colon + 1);
}

/* Returns a new string: `prefix`, then the words of `tile` in lower case between hyphens. */
static char *
slug(const char *prefix, const char *tile)
{
    GString *out = g_string_new(prefix);
    gsize start = out->len;

    for (char before = '\0'; *tile; before = *tile++) {
        if (!g_ascii_isalnum(*tile))
            continue;
        if (out->len > start &&
            (!g_ascii_isalnum(before) || (g_ascii_isupper(*tile) && !g_ascii_isupper(before))))
            g_string_append_c(out, '-');
        g_string_append_c(out, g_ascii_tolower(*tile));
    }
    return g_string_free(out, FALSE);
}

const char *
gemap_tile_of_block(const char *block)
{
    if (!g_str_has_prefix(block, OWN))
        return block;

    g_autoptr(GString) name = g_string_new(NULL);

    for (const char *at = block + strlen(OWN); *at; at++)
        if (*at != '-')
            g_string_append_c(name, at[-1] == '-' ? g_ascii_toupper(*at) : *at);

    const MwCatalogTile *known = mw_catalog_find(name->str);
    g_autofree char *back = known ? slug(OWN, known->gemap) : NULL;

    return known && g_str_equal(back, block) ? known->name : block;
}

static char *
plain_block(const char *tile, gboolean keep)
{
    const MwCatalogTile *known = mw_catalog_find(tile);

    if (known)
        return slug(OWN, known->gemap);
    if (keep && gemap_is_block_name(tile) && !g_str_equal(tile, GEMAP_AIR))
        return g_strdup(tile);
    return slug(LEGACY, tile);
}

GStrv
gemap_name_blocks(const MwMap *plain, gboolean keep)
{
    GStrv blocks = g_new0(char *, plain->palette->len + 1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    blocks[0] = g_strdup(GEMAP_AIR);
    for (guint i = 1; i < plain->palette->len; i++) {
        blocks[i] = plain_block(mw_map_tile(plain, i)->name, keep);
        if (!g_hash_table_add(seen, g_strdup(blocks[i])) && g_str_has_prefix(blocks[i], LEGACY))
            g_hash_table_add(shared, g_strdup(blocks[i]));
    }
    for (guint i = 1; i < plain->palette->len; i++) {
        const char *tile = mw_map_tile(plain, i)->name;
        gboolean empty = g_str_equal(blocks[i], LEGACY);

        if (!empty &&
            (!g_hash_table_contains(shared, blocks[i]) || (keep && g_str_equal(blocks[i], tile))))
            continue;

        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, tile, -1);
        g_autofree char *stem = blocks[i];

        blocks[i] = g_strdup_printf("%s%s-%.8s", stem, empty ? "unknown" : "", digest);
    }
    return blocks;
}
