/* Chooses how a map of land is drawn, from its scale and from the tiles that it uses. */
#include "scene.h"

#include <mapwright/hexes.h>
#include <mapwright/json.h>

/* A cell of a town is this many feet wide. */
#define LEAST_TOWN_FEET 11
#define MOST_TOWN_FEET 50
/* A town of icons has no scale, or one that a campaign has guessed, which is under this. */
#define MOST_ICON_TOWN_FEET 1000

typedef struct {
    /* Built-in land; land that has other art; roofs; and what only a town has. */
    gboolean land, skinned, roofs, streets;
} Census;

static gboolean
is_of(const MwCatalogTile *tile, const char *const *families)
{
    return g_strv_contains(families, tile->family);
}

static Census
take_census(const MwScene *scene)
{
    static const char *const roofs[] = {"town-thatch",  "town-tile", "town-slate",
                                        "town-shingle", "town-flat", NULL};
    static const char *const streets[] = {"plaza", "town-wall", "house", "cottage", "well", NULL};
    Census census = {0};

    for (MwCell cell = 1; cell < scene->map->palette->len; cell++) {
        const MwSprite *sprite = &scene->sprites[cell];
        const MwCatalogTile *tile = sprite->used ? mw_catalog_find(sprite->name) : NULL;

        if (!tile)
            continue;

        /* The glyph maps' `grass` and `water` are of those families too. */
        gboolean is_land =
            g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), "land") == 0;

        census.land |= is_land && sprite->built_in;
        census.skinned |= is_land && !sprite->built_in;
        census.roofs |= is_of(tile, roofs) && sprite->built_in;
        census.streets |= is_of(tile, streets);
    }
    return census;
}

Style
mw_style_choose(const MwScene *scene)
{
    Census census = take_census(scene);
    double feet = mw_map_cell_feet(scene->map);

    if (scene->projection.kind == MW_PROJECTION_HEX && !census.skinned &&
        mw_map_has_hex_land(scene->map))
        return STYLE_HEXES;
    if (scene->interior_reach || scene->projected)
        return STYLE_TILES;
    if (census.roofs || (census.land && feet >= LEAST_TOWN_FEET && feet <= MOST_TOWN_FEET))
        return STYLE_TOWN;
    if (!census.land || census.skinned)
        return STYLE_TILES;
    /* In ink, a town of icons has the ground, streets and walls of a plan. */
    if (census.streets && feet <= MOST_ICON_TOWN_FEET)
        return scene->options.ink ? STYLE_TOWN : STYLE_TILES;
    return STYLE_ATLAS;
}
