/* Sorts a map's terrains into layers, and fills each with tiles that agree. */
#include "skinning.h"

static void
coat_free(gpointer data)
{
    g_free(((Coat *)data)->ids);
    g_free(data);
}

static Coat *
add_coat(Skinning *skinning, const Terrain *terrain, int background)
{
    Coat *coat = g_new0(Coat, 1);

    coat->terrain = terrain;
    coat->background = background;
    for (int i = 0; i < SKIN_MAX_KINDS; i++)
        coat->colors[i] = -1;
    for (guint i = 0; i < skinning->skin->terrains->len; i++) {
        Terrain *other = skinning->skin->terrains->pdata[i];

        if (other->set == terrain->set)
            coat->terrains[other->color] = other;
    }
    g_ptr_array_add(skinning->coats, coat);
    return coat;
}

static gboolean
meets(const Terrain *terrain, int color)
{
    return mw_wang_distance(terrain->set, terrain->color, color) == 1;
}

/* Returns the colour that lies round a terrain on a layer of its own: nothing, or else its set's
 * version of the base, or any ground that it meets. Returns -1 if it has no edge tiles. */
static int
find_background(const Skinning *skinning, const Terrain *terrain)
{
    const Terrain *base = skinning->matches[skinning->base->number].terrain;
    int best = -1;

    if (terrain->set->colors[0].solid && meets(terrain, 0))
        return 0;
    for (guint i = 0; i < skinning->skin->terrains->len; i++) {
        const Terrain *other = skinning->skin->terrains->pdata[i];

        if (other->set == terrain->set && other != terrain && meets(terrain, other->color) &&
            other->set->colors[other->color].solid &&
            !(other->kind && other->kind->role > ROLE_WAY) &&
            (best < 0 || other->kind == base->kind))
            best = other->color;
    }
    return best;
}

static gboolean
joins_ground(const Terrain *base, const Terrain *terrain)
{
    return terrain == base ||
           (terrain->set == base->set &&
            mw_wang_distance(base->set, base->color, terrain->color) > 0 &&
            (meets(terrain, base->color) || !(base->set->colors[0].solid && meets(terrain, 0))));
}

/* Returns the terrain that lies under the whole ground, if this is one: water that has no edge
 * tiles, since the land's own have the shore. */
static const Terrain *
place_kind(Skinning *skinning, const SkinKind *kind, const Terrain *under)
{
    const Terrain *terrain = skinning->matches[kind->number].terrain;
    Coat *coat = skinning->coats->pdata[0];
    int color = terrain->color;
    int background = find_background(skinning, terrain);

    if (background < 0 && kind->role == ROLE_LIQUID && (!under || under == terrain) &&
        terrain->set->colors[color].solid && coat->terrain->set->colors[0].solid &&
        meets(coat->terrain, 0)) {
        under = terrain;
        color = 0;
    } else if (!joins_ground(coat->terrain, terrain)) {
        coat = NULL;
        for (guint i = 1; i < skinning->coats->len; i++) {
            Coat *other = skinning->coats->pdata[i];

            if (other->terrain == terrain || (other->terrain->set == terrain->set &&
                                              background > 0 && other->background == background))
                coat = other;
        }
        coat = coat ? coat : add_coat(skinning, terrain, background);
    }
    coat->colors[kind->number] = color;
    if (!coat->kinds[color] || coat->kinds[color]->role < kind->role)
        coat->kinds[color] = kind;
    return under;
}

/* Indoors, the void round walls that are shut all round is solid rock. */
static void
fill_void(Skinning *skinning)
{
    int rock = 0;

    for (int i = 1; mw_skin_kind(i); i++)
        if (mw_skin_kind(i)->meaning == MW_MEANING_WALL && skinning->matches[i].terrain &&
            skinning->matches[i].terrain->set->slots & MW_WANG_CORNERS &&
            skinning->counts[i] > skinning->counts[rock])
            rock = i;
    if (!rock || !skinning->indoors)
        return;
    MW_FOR_CELLS (at, skinning->area) {
        const SkinCell *cell = skin_cell(skinning, at.x, at.y);

        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
            MwPoint next = mw_point_step(at, side, 1);

            if (cell->flags & CELL_FILLED && !cell->kinds[ROLE_WALL] &&
                !(skin_cell(skinning, next.x, next.y)->flags & CELL_FILLED))
                return;
        }
    }
    MW_FOR_CELLS (at, skinning->area) {
        SkinCell *cell = skin_cell(skinning, at.x, at.y);

        if (!(cell->flags & CELL_FILLED))
            *cell = (SkinCell){.kinds[ROLE_WALL] = rock, .flags = CELL_FILLED};
    }
}

static gboolean
is_on_coat(const Coat *coat, const SkinCell *cell)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        if (cell->kinds[role] && coat->colors[cell->kinds[role]] >= 0)
            return TRUE;
    return FALSE;
}

static void
fill_coat(Skinning *skinning, Coat *coat)
{
    static const guint8 weights[ROLE_COUNT] = {2, 8, 24, 24, 80, 240};
    const MwWangSet *set = coat->terrain->set;
    gsize count = (gsize)skinning->area.width * skinning->area.height;

    coat->ids = g_new0(MwWangId, count);
    if (coat->background < 0) {
        for (gsize i = 0; i < count && set->colors[coat->terrain->color].solid; i++)
            if (is_on_coat(coat, &skinning->cells[i]))
                coat->ids[i] = mw_wang_id_all(coat->terrain->color) & set->slots;
        return;
    }

    g_autofree MwWangId *points = mw_skin_wish(skinning, coat);
    g_autofree MwWangTile *tiles = g_new(MwWangTile, count);
    MwWangWish wish = {.area = skinning->area, .points = points, .seed = skinning->seed};

    for (int color = 0; color <= set->color_count; color++)
        wish.rules[color].weight =
            coat->kinds[color] && color != coat->background ? weights[coat->kinds[color]->role] : 1;
    mw_wang_fill(set, &wish, tiles, coat->ids);
}

/* Notes what a cell's tile shows. */
static void
read_tile(const Coat *coat, MwWangId id, SkinCell *cell)
{
    for (int slot = 0; slot < MW_WANG_SLOTS; slot++) {
        const SkinKind *kind = coat->kinds[mw_wang_id_color(id, slot)];

        if (!kind || !mw_wang_id_color(coat->terrain->set->slots, slot))
            continue;
        cell->shown |= 1 << kind->role;
        cell->way_corners_shown |= (kind->role == ROLE_WAY) << slot / 2;
        /* A set with edges draws thin walls itself. */
        if (kind->role == ROLE_WALL)
            cell->wall_corners |= coat->terrain->set->slots & MW_WANG_EDGES ? 15 : 1 << slot / 2;
    }
}

static void
read_coat(Skinning *skinning, Coat *coat, gboolean is_ground)
{
    MwWangId empty = mw_wang_id_all(MAX(0, coat->background)) & coat->terrain->set->slots;

    for (gsize i = 0; i < (gsize)skinning->area.width * skinning->area.height; i++) {
        if (!is_ground && coat->ids[i] == empty)
            coat->ids[i] = 0;
        else
            read_tile(coat, coat->ids[i], &skinning->cells[i]);
        if (coat->ids[i] && coat->background > 0 && !is_ground)
            skinning->cells[i].flags |= CELL_COVERED;
    }
}

/* `ids` is NULL for a layer that is all one terrain. */
static MwLayer *
lay_tiles(Skinning *skinning, const Terrain *terrain, const MwWangId *ids, const char *name)
{
    MwTileset *tileset = mw_skin_tileset(skinning, terrain->tileset);
    MwWangId solid = mw_wang_id_all(terrain->color) & terrain->set->slots;
    MwLayer *layer = NULL;

    MW_FOR_CELLS (at, skinning->area) {
        gsize i = skin_index(skinning, at);
        MwWangTile tile = mw_wang_pick(terrain->set, ids ? ids[i] : solid, skinning->seed, at);

        if (tile.tile >= 0 && skinning->cells[i].flags & CELL_FILLED)
            mw_skin_put(skinning, &layer, name, at,
                        mw_map_art_cell(skinning->map, tileset, tile.tile) | tile.flips);
    }
    return layer;
}

void
mw_skin_lay_terrains(Skinning *skinning)
{
    const Terrain *base = skinning->matches[skinning->base->number].terrain;
    const Terrain *under = NULL;

    skinning->coats = g_ptr_array_new_with_free_func(coat_free);
    add_coat(skinning, base, base->color)->kinds[base->color] = skinning->base;
    for (SkinRole role = ROLE_LAND; role < ROLE_COUNT; role++)
        for (const SkinKind *kind = mw_skin_kind(1); kind; kind = mw_skin_kind(kind->number + 1))
            if (kind->role == role && skinning->matches[kind->number].terrain)
                under = place_kind(skinning, kind, under);
    fill_void(skinning);
    for (guint i = skinning->coats->len; i-- > 0;) {
        fill_coat(skinning, skinning->coats->pdata[i]);
        read_coat(skinning, skinning->coats->pdata[i], i == 0);
    }
    mw_skin_give_meanings(skinning);
    if (under)
        lay_tiles(skinning, under, NULL, under->label);
    for (guint i = 0; i < skinning->coats->len; i++) {
        Coat *coat = skinning->coats->pdata[i];

        coat->layer =
            lay_tiles(skinning, coat->terrain, coat->ids, i ? coat->terrain->label : "ground");
    }
}
