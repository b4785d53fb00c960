/* The numbers of hexes, and the names of the pieces of their rivers and roads. */
#include "pieces.h"

#include <mapwright/hexes.h>

#include <string.h>

/* Whole even numbers that are within 0.1% of a regular hexagon's. */
#define SIDE 52
#define ACROSS_SIDES 90

static const char *const stems[MW_HEX_NETWORKS] = {"hex-river", "hex-road"};

MwProjection
mw_hex_projection(gboolean pointy)
{
    return (MwProjection){MW_PROJECTION_HEX,
                          pointy ? ACROSS_SIDES : 2 * SIDE,
                          pointy ? 2 * SIDE : ACROSS_SIDES,
                          !pointy,
                          FALSE,
                          SIDE};
}

char *
mw_hex_number(MwRect extent, MwPoint cell)
{
    int last = MAX(extent.x + extent.width, extent.y + extent.height);
    int digits = last > 999 ? 4 : last > 99 ? 3 : 2;

    if (cell.x < -1 || cell.y < -1 || last > 9999)
        return g_strdup_printf("%d.%d", cell.x + 1, cell.y + 1);
    return g_strdup_printf("%0*d%0*d", digits, cell.x + 1, digits, cell.y + 1);
}

gboolean
mw_map_has_hex_land(const MwMap *map)
{
    if (mw_map_projection(map).kind != MW_PROJECTION_HEX || map->setting == MW_SETTING_INDOOR)
        return FALSE;

    g_autofree gboolean *used = mw_map_used_tiles(map);

    for (MwCell cell = 1; cell < map->palette->len; cell++)
        if (used[cell] && mw_tile_is_land(mw_catalog_find(mw_map_tile(map, cell)->name)))
            return TRUE;
    return FALSE;
}

static const char *
side_letters(const MwProjection *projection, int side)
{
    static const char *const flat[] = {"n", "ne", "se", "s", "sw", "nw"};
    static const char *const pointy[] = {"nw", "ne", "e", "se", "sw", "w"};

    return (projection->stagger_columns ? flat : pointy)[side];
}

char *
mw_hex_piece_name(const MwProjection *projection, MwNetwork network, guint arms)
{
    GString *name = g_string_new(stems[network]);

    for (int side = 0; side < MW_MAX_SIDES; side++)
        if (arms & 1U << side)
            g_string_append_printf(name, "-%s", side_letters(projection, side));
    return g_string_free(name, FALSE);
}

MwNetwork
mw_hex_piece_parse(const MwProjection *projection, const char *name, guint *arms)
{
    for (MwNetwork network = 0; name && network < MW_HEX_NETWORKS; network++) {
        if (!g_str_has_prefix(name, stems[network]))
            continue;

        g_auto(GStrv) words = g_strsplit(name + strlen(stems[network]), "-", MW_MAX_SIDES + 2);

        *arms = 0;
        for (int side = 0; side < MW_MAX_SIDES; side++)
            if (g_strv_contains((const char *const *)words, side_letters(projection, side)))
                *arms |= 1U << side;

        g_autofree char *proper = mw_hex_piece_name(projection, network, *arms);

        if (g_str_equal(name, proper))
            return network;
    }
    return MW_NETWORK_NONE;
}

MwMeaning
mw_hex_piece_meaning(MwNetwork network)
{
    return network == MW_NETWORK_RIVER ? MW_MEANING_SHALLOWS : MW_MEANING_GROUND;
}
