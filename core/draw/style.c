/* Chooses how a map of land is drawn, from its scale and from the tiles that it uses. */
#include "scene.h"

#include <mapwright/json.h>

/* A cell of a town is this many feet wide. */
#define LEAST_TOWN_FEET 11
#define MOST_TOWN_FEET 50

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

/* Returns how many feet a scale such as "20 ft" or "12 mi" is; or 0. */
static double
feet_of(const char *scale)
{
    static const struct {
        const char *start;
        double feet;
    } units[] = {{"f", 1}, {"y", 3}, {"mi", 5280}, {"m", 3.28}, {"k", 3281}, {"l", 15840}};
    char *unit = NULL;
    double count = scale ? g_ascii_strtod(scale, &unit) : 0;

    while (unit && *unit == ' ')
        unit++;
    for (guint i = 0; unit && i < G_N_ELEMENTS(units); i++)
        if (g_str_has_prefix(unit, units[i].start))
            return count * units[i].feet;
    return 0;
}

Style
mw_style_choose(const MwScene *scene)
{
    Census census = take_census(scene);
    double feet = feet_of(scene->map->scale);

    if (scene->interior_reach)
        return STYLE_TILES;
    if (census.roofs || (census.land && feet >= LEAST_TOWN_FEET && feet <= MOST_TOWN_FEET))
        return STYLE_TOWN;
    /* A town of icons has no scale. */
    if (!census.land || census.skinned || (census.streets && feet <= MOST_TOWN_FEET))
        return STYLE_TILES;
    return STYLE_ATLAS;
}
