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

static const MwWangTile *
solid_tiles(const Terrain *terrain, guint *count)
{
    return mw_wang_tiles(terrain->set, mw_wang_id_all(terrain->color) & terrain->set->slots, count);
}

int
mw_terrain_plain_tile(const Terrain *terrain)
{
    guint count;
    const MwWangTile *tiles = solid_tiles(terrain, &count);
    int usual = count ? tiles[0].tile : -1;

    for (guint i = 0; i < count; i++)
        if (probability_of(terrain->tileset, tiles[i].tile) >
            probability_of(terrain->tileset, usual))
            usual = tiles[i].tile;
    return usual;
}

/* An artist makes a tile rare if it has something on it. */
static void
find_props(Terrain *terrain)
{
    guint count;
    const MwWangTile *tiles = solid_tiles(terrain, &count);
    int usual = terrain->plain = mw_terrain_plain_tile(terrain);

    terrain->plants = g_array_new(FALSE, FALSE, sizeof(int));
    terrain->rocks = g_array_new(FALSE, FALSE, sizeof(int));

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

/* Returns the terrain that a cell's tile of ground is all of, with its props found; or NULL. */
static const Terrain *
solid_terrain(Skinning *skinning, MwPoint at)
{
    const Coat *ground = skinning->coats->pdata[0];
    MwWangId slots = ground->terrain->set->slots;
    MwWangId id = ground->ids[skin_index(skinning, at)];
    int color = mw_wang_id_color(id, slots & MW_WANG_CORNERS ? 1 : 0);
    Terrain *terrain = id == (mw_wang_id_all(color) & slots) ? ground->terrains[color] : NULL;

    if (terrain && !terrain->plants)
        find_props(terrain);
    return terrain;
}

static void
set_ground(Skinning *skinning, MwPoint at, const Terrain *terrain, int tile)
{
    const Coat *ground = skinning->coats->pdata[0];

    mw_grid_set(ground->layer->cells, at.x, at.y,
                mw_map_art_cell(skinning->map, mw_skin_tileset(skinning, terrain->tileset), tile));
}

gboolean
mw_skin_strew_own(Skinning *skinning, MwPoint at, const char *what)
{
    const Terrain *terrain = what ? solid_terrain(skinning, at) : NULL;
    const GArray *tiles = !terrain                    ? NULL
                          : g_str_equal(what, "rock") ? terrain->rocks
                                                      : terrain->plants;

    if (!tiles || !tiles->len)
        return FALSE;
    set_ground(skinning, at, terrain,
               g_array_index(tiles, int, draw_lot(skinning, at, 1, tiles->len)));
    return TRUE;
}

/* A cactus that chance has put under a pond or a tent would peep out. */
static void
clear_prop(Skinning *skinning, MwPoint at)
{
    const Terrain *terrain = solid_terrain(skinning, at);
    const Coat *ground = skinning->coats->pdata[0];

    if (!terrain || terrain->plants->len + terrain->rocks->len == 0)
        return;

    int tile = mw_map_tile(skinning->map, mw_grid_get(ground->layer->cells, at.x, at.y))->art;

    if (2 * probability_of(terrain->tileset, tile) <
        probability_of(terrain->tileset, terrain->plain))
        set_ground(skinning, at, terrain, terrain->plain);
}

/* `name` is that of a figure or of a built-in tile. */
static MwCell
lay_prop(Skinning *skinning, const char *name, MwPoint at)
{
    const MwTerrainSkin *skin = skinning->skin;
    const Standing *standing = g_hash_table_lookup(skinning->standing, name);
    MwImage *picture =
        standing ? NULL : mw_figure_draw(skin->palette, name, skin->width, skin->height);

    if (!standing && !picture)
        picture = mw_skin_redraw(skin->palette, mw_catalog_find(name), skin->width, skin->height);
    if (!standing) {
        mw_skin_note(skin->redrawn,
                     mw_map_tile(skinning->source, skin_cell(skinning, at.x, at.y)->land));
        standing = mw_standing_add(skinning, name, picture, NULL);
    }
    return mw_standing_lay(skinning, standing, at);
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
        if (cell->flags & CELL_FILLED &&
            (!is_bare || skinning->indoors ||
             skinning->matches[cell->kinds[ROLE_LAND]].reason == MATCH_DRAWN))
            clear_prop(skinning, at);
        if (!is_bare || draw_lot(skinning, at, 0, 100) >= strewing->percent ||
            mw_skin_strew_own(skinning, at, strewing->own) || !strewing->art)
            continue;
        clear_prop(skinning, at);

        const GArray *own = g_strcmp0(strewing->own, "rock") ? base->plants : base->rocks;
        guint choice = draw_lot(skinning, at, 1, json_array_get_length(strewing->art));

        /* Ours would look odd among the skin's. */
        if (!(strewing->own && own && own->len))
            mw_skin_put(
                skinning, &layer, "scenery", at,
                lay_prop(skinning, json_array_get_string_element(strewing->art, choice), at));
    }
}
