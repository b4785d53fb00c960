/* Finds what kinds of ground each cell of a map has. */
#include "skinning.h"

#include <mapwright/walking.h>

const SkinKind *
mw_skin_ground_of(const Skinning *skinning, const MwLayer *layer, MwCell cell)
{
    const MwTile *tile = mw_map_tile(skinning->source, cell);

    return mw_skin_kind_of_tile(layer->meaning && layer->meaning != tile->meaning
                                    ? &(MwTile){.meaning = layer->meaning}
                                    : tile);
}

/* What one entry of the palette does to a cell. */
typedef struct {
    gboolean is_known;
    const SkinKind *kind;
    guint8 flags;
    gboolean is_land;
} Effect;

static Effect
effect_of(const Skinning *skinning, const MwLayer *layer, MwCell cell)
{
    const MwTile *tile = mw_map_tile(skinning->source, cell);
    const MwCatalogTile *known = mw_catalog_find(tile->name);
    Effect effect = {TRUE, mw_skin_ground_of(skinning, layer, cell), CELL_FILLED};

    effect.is_land = effect.kind ? effect.kind->role == ROLE_LAND : !!mw_skin_strewn(known, NULL);
    if (mw_map_cell_meaning(skinning->source, layer, cell) == MW_MEANING_DOOR)
        effect.flags |= CELL_DOOR;
    if (mw_skin_lists("crossings", known))
        effect.flags |= CELL_CROSSING;
    if (g_strcmp0(mw_json_to_string(mw_catalog_fact(known, "group")), "places") == 0)
        effect.flags |= CELL_YARD;
    if (!effect.kind && !effect.is_land && !mw_catalog_flag(known, "shore") &&
        !mw_skin_lists("leftOut", known))
        effect.flags |= CELL_TAKEN;
    return effect;
}

static void
take_effect(SkinCell *cell, const Effect *effect, MwCell tile)
{
    cell->flags |= effect->flags;
    cell->land = effect->is_land ? tile : cell->land;
    if (!effect->kind)
        return;
    for (int role = effect->kind->role; role < ROLE_COUNT; role++)
        cell->kinds[role] = 0;
    cell->kinds[effect->kind->role] = effect->kind->number;
}

static void
survey_layer(Skinning *skinning, const MwLayer *layer)
{
    g_autofree Effect *effects = g_new0(Effect, skinning->source->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    while (mw_grid_next(&it)) {
        Effect *effect = &effects[MW_CELL_INDEX(it.cell)];

        if (!effect->is_known)
            *effect = effect_of(skinning, layer, it.cell);
        take_effect(skin_cell(skinning, it.x, it.y), effect, it.cell);
    }
}

/* Returns the kind in a role of a cell beside one, or 0. */
static int
kind_beside(const Skinning *skinning, MwPoint at, SkinRole role)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (skin_cell(skinning, next.x, next.y)->kinds[role])
            return skin_cell(skinning, next.x, next.y)->kinds[role];
    }
    return 0;
}

/* A road goes on under its bridges and into its places, and water under its planks. */
static void
continue_ways(Skinning *skinning)
{
    MW_FOR_CELLS (at, skinning->area) {
        SkinCell *cell = skin_cell(skinning, at.x, at.y);

        if (cell->flags & (CELL_CROSSING | CELL_YARD) && !cell->kinds[ROLE_WAY])
            cell->kinds[ROLE_WAY] = kind_beside(skinning, at, ROLE_WAY);
        if (cell->kinds[ROLE_DECK] && !cell->kinds[ROLE_LIQUID] &&
            (cell->flags & CELL_CROSSING || !(cell->kinds[ROLE_LAND] || cell->kinds[ROLE_WAY])))
            cell->kinds[ROLE_LIQUID] = kind_beside(skinning, at, ROLE_LIQUID);
    }
}

/* A secret door is a wall, on which the door is laid as a thing. */
static void
mark_secrets(Skinning *skinning, const MwGrid *secret)
{
    for (guint i = 0; i < skinning->source->features->len; i++) {
        JsonObject *feature = skinning->source->features->pdata[i];
        MwPoint at;

        if (mw_feature_is_secret(feature) && mw_feature_cell(feature, &at) &&
            mw_rect_contains(skinning->area, at))
            skin_cell(skinning, at.x, at.y)->kinds[ROLE_WALL] =
                kind_beside(skinning, at, ROLE_WALL);
    }
    MW_FOR_CELLS (at, skinning->area)
        if (secret && mw_grid_get(secret, at.x, at.y))
            skin_cell(skinning, at.x, at.y)->flags |= CELL_SECRET;
}

void
mw_skin_survey(Skinning *skinning, const MwGrid *secret)
{
    gsize count = (gsize)skinning->area.width * skinning->area.height;

    skinning->cells = g_new0(SkinCell, count);
    for (guint i = 0; i < skinning->source->layers->len; i++)
        if (mw_layer_is_shown(skinning->source->layers->pdata[i]))
            survey_layer(skinning, skinning->source->layers->pdata[i]);
    continue_ways(skinning);
    mark_secrets(skinning, secret);
    for (gsize i = 0; i < count; i++)
        for (int role = 0; role < ROLE_COUNT; role++)
            skinning->counts[skinning->cells[i].kinds[role]]++;
    skinning->counts[0] = 0;
}
