/* Strews the land with what tells its kinds apart: the skin's own plants and rocks where it has
 * them, and else redrawn trees and peaks. */
#include "pixels.h"
#include "skinning.h"

#include <mapwright/rng.h>

#define MAX_VARIANTS 64

static double
probability_of(const MwTileset *tileset, int id)
{
    const MwTileInfo *info = mw_tileset_find_info(tileset, id);

    return mw_json_peek_number(mw_json_peek_object(info ? info->carried : NULL, "tiled"),
                               "probability", 1);
}

/* An artist makes a tile rare if it has something on it. */
static void
find_props(Terrain *terrain)
{
    guint count;
    const MwWangTile *tiles =
        mw_wang_tiles(terrain->set, mw_wang_id_all(terrain->color) & terrain->set->slots, &count);
    int usual = count ? tiles[0].tile : -1;

    terrain->plants = g_array_new(FALSE, FALSE, sizeof(int));
    terrain->rocks = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < count; i++)
        if (probability_of(terrain->tileset, tiles[i].tile) > probability_of(terrain->tileset, usual))
            usual = tiles[i].tile;

    g_autoptr(MwImage) plain = mw_art_cut((MwArt){terrain->tileset, usual});

    for (guint i = 0; plain && i < MIN(count, MAX_VARIANTS) && !tiles[i].flips; i++) {
        double probability = probability_of(terrain->tileset, tiles[i].tile);
        gboolean is_rare =
            probability > 0 && 2 * probability < probability_of(terrain->tileset, usual);
        g_autoptr(MwImage) tile =
            is_rare ? mw_art_cut((MwArt){terrain->tileset, tiles[i].tile}) : NULL;
        const char *prop = tile ? mw_art_guess_prop(tile, plain) : NULL;

        if (prop)
            g_array_append_val(g_str_equal(prop, "rock") ? terrain->rocks : terrain->plants,
                               tiles[i].tile);
    }
}

static guint
draw_lot(const Skinning *skinning, MwPoint at, int purpose, guint count)
{
    return mw_variant_at(at.x + (int)(skinning->seed % 9973), at.y + 7919 * purpose, count);
}

/* Returns the ground's tiles that show `what`, if a cell's tile is all of one terrain; or NULL. */
static const GArray *
find_own(Skinning *skinning, MwPoint at, const char *what)
{
    const Coat *ground = skinning->coats->pdata[0];
    MwWangId id = ground->ids[skin_index(skinning, at)];
    int color = mw_wang_main_color(ground->terrain->set, id);
    Terrain *terrain = ground->kinds[color] && color
                           ? skinning->matches[ground->kinds[color]->number].terrain
                           : NULL;

    if (!what || !terrain || id != (mw_wang_id_all(color) & terrain->set->slots))
        return NULL;
    if (!terrain->plants)
        find_props(terrain);

    const GArray *tiles = g_str_equal(what, "rock") ? terrain->rocks : terrain->plants;

    return tiles->len ? tiles : NULL;
}

gboolean
mw_skin_strew_own(Skinning *skinning, MwPoint at, const char *what)
{
    const Coat *ground = skinning->coats->pdata[0];
    const GArray *tiles = find_own(skinning, at, what);

    if (tiles)
        mw_grid_set(ground->layer->cells, at.x, at.y,
                    mw_map_art_cell(skinning->map, mw_skin_tileset(skinning, ground->terrain->tileset),
                                    g_array_index(tiles, int, draw_lot(skinning, at, 1, tiles->len))));
    return tiles != NULL;
}

static MwCell
make_prop(Skinning *skinning, const char *name)
{
    const MwTerrainSkin *skin = skinning->skin;
    g_autofree char *key = g_strconcat("strewn ", name, NULL);
    MwCell cell = mw_made_find(skinning, key);

    if (cell)
        return cell;
    mw_skin_note(skin->redrawn, &(MwTile){.name = (char *)name});
    return mw_made_add(skinning, key,
                       mw_skin_redraw(skin->palette, mw_catalog_find(name), skin->width, skin->height),
                       POSE_UPRIGHT, NULL);
}

/* What is strewn on one tile of land. */
typedef struct {
    gboolean is_known;
    const char *own;
    JsonArray *art;
    guint percent;
} Strewing;

static Strewing
find_strewing(const Skinning *skinning, const SkinCell *cell)
{
    const MwCatalogTile *tile = mw_catalog_find(mw_map_tile(skinning->source, cell->land)->name);
    const Match *match = &skinning->matches[cell->kinds[ROLE_LAND]];
    /* A kind needs nothing more if it has a terrain of its own, or is most of the map. */
    gboolean is_plain = match->reason < MATCH_STAND_IN || match->kind == skinning->base;
    JsonObject *entry = mw_skin_strewn(tile, is_plain ? NULL : match->kind);

    return (Strewing){TRUE, mw_json_peek_string(entry, "own"), mw_json_peek_array(entry, "art"),
                      (guint)mw_json_peek_int(entry, "percent", 0)};
}

void
mw_skin_strew(Skinning *skinning)
{
    g_autofree Strewing *known = g_new0(Strewing, skinning->source->palette->len);
    const Terrain *base = skinning->matches[skinning->base->number].terrain;
    MwLayer *layer = NULL;

    MW_FOR_CELLS (at, skinning->area) {
        const SkinCell *cell = skin_cell(skinning, at.x, at.y);
        Strewing *strewing = &known[MW_CELL_INDEX(cell->land)];
        gboolean is_bare = cell->land && !(cell->flags & CELL_TAKEN) && !(cell->shown >> ROLE_WAY);

        for (int role = ROLE_WAY; role < ROLE_COUNT; role++)
            is_bare &= !cell->kinds[role];
        if (is_bare && !strewing->is_known)
            *strewing = find_strewing(skinning, cell);
        if (!is_bare || draw_lot(skinning, at, 0, 100) >= strewing->percent ||
            mw_skin_strew_own(skinning, at, strewing->own) || !strewing->art)
            continue;

        const GArray *own = g_strcmp0(strewing->own, "rock") ? base->plants : base->rocks;
        guint choice = draw_lot(skinning, at, 1, json_array_get_length(strewing->art));

        /* Ours would look odd among the skin's. */
        if (!(strewing->own && own && own->len))
            mw_skin_put(skinning, &layer, "scenery", at,
                        make_prop(skinning, json_array_get_string_element(strewing->art, choice)));
    }
}
