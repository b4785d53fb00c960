#include "uvtt.h"

#include <string.h>

#define MAX_CELLS (1 << 24)

static gboolean
is_gate(const MwTile *tile)
{
    return mw_catalog_flag(mw_tile_in_catalog(tile), "gate");
}

/* The format's only way to show a wall that can be seen through is as a window. */
static UvttKind
kind_of(const MwTile *tile, const MwTraits *traits)
{
    if (tile->meaning == MW_MEANING_WALL)
        return traits->blocks_sight ? UVTT_WALL : UVTT_DOOR;
    return tile->meaning == MW_MEANING_DOOR || is_gate(tile) ? UVTT_DOOR : UVTT_OPEN;
}

/* Returns what a door's cell has in `openings`. Nothing opens or shuts the mouth of a cave. */
static MwCell
opening_of(const MwTile *tile)
{
    if (tile->meaning == MW_MEANING_WALL)
        return UVTT_WINDOW;
    return mw_catalog_flag(mw_tile_in_catalog(tile), "gap") ? UVTT_NO_LEAF : 0;
}

static guint8 *
kind_at(UvttPlan *plan, MwPoint at)
{
    return &plan->kinds[(gsize)at.y * plan->extent.width + at.x];
}

static void
apply_tiles(UvttPlan *plan)
{
    const MwMap *flat = plan->flat;
    g_autofree UvttKind *kinds = g_new(UvttKind, flat->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)flat->layers->pdata[0])->cells);

    for (guint i = 0; i < flat->palette->len; i++)
        kinds[i] = kind_of(mw_map_tile(flat, i), &plan->traits[i]);
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x - plan->extent.x, it.y - plan->extent.y};

        *kind_at(plan, at) = kinds[it.cell];
        if (kinds[it.cell] == UVTT_DOOR)
            mw_grid_set(plan->openings, at.x, at.y, opening_of(mw_map_tile(flat, it.cell)));
    }
}

/* Returns whether any feature is a wall. */
static gboolean
apply_features(UvttPlan *plan)
{
    gboolean has_walls = FALSE;

    for (guint i = 0; i < plan->features->len; i++) {
        JsonObject *feature = plan->features->pdata[i];
        MwPoint at;

        has_walls |= mw_feature_kind(feature) == MW_FEATURE_WALL;
        if (mw_feature_kind(feature) != MW_FEATURE_DOOR || mw_json_member(feature, "points") ||
            !uvtt_locate(plan, feature, &at))
            continue;

        *kind_at(plan, at) = UVTT_DOOR;
        mw_grid_set(plan->openings, at.x, at.y, uvtt_door_is_window(feature) ? UVTT_WINDOW : 0);
    }
    return has_walls;
}

/* Over a backdrop, the tiles may mark nothing but the walls. */
static gboolean
has_backdrop(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];

        if (layer->image && mw_layer_is_shown(layer))
            return TRUE;
    }
    return FALSE;
}

static void
warn_of_missing_walls(MwJob *job, const MwMap *flat)
{
    gboolean meaningful = FALSE;

    for (guint i = 1; i < flat->palette->len; i++)
        meaningful |= mw_map_tile(flat, i)->meaning != MW_MEANING_NONE;
    if (!meaningful)
        mw_job_warn(job, "no tile has a meaning, so there are no walls; give tiles or a layer a "
                         "\"meaning\" property, or put \"collisions\" in a layer's name");
}

UvttPlan *
uvtt_plan_new(MwJob *job, const MwMap *map, GError **error)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    MwRect extent = mw_map_extent(flat);
    gsize cells = (gsize)extent.width * extent.height;

    if (map->orientation)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "the map is %s, and Universal VTT has only square cells",
                            map->orientation);
    if (!cells)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "the map has no cells");
    if (cells > MAX_CELLS)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "the map spans %dx%d cells; Universal VTT is written for at most %d",
                            extent.width, extent.height, MAX_CELLS);

    UvttPlan *plan = g_new(UvttPlan, 1);

    *plan = (UvttPlan){extent, .traits = mw_map_palette_traits(flat), .kinds = g_malloc(cells),
                       .openings = mw_grid_new(), .features = map->features};
    plan->flat = g_steal_pointer(&flat);
    memset(plan->kinds, has_backdrop(map) ? UVTT_OPEN : UVTT_VOID, cells);
    apply_tiles(plan);
    if (!apply_features(plan))
        warn_of_missing_walls(job, plan->flat);
    return plan;
}

void
uvtt_plan_free(UvttPlan *plan)
{
    mw_map_free(plan->flat);
    g_free(plan->traits);
    g_free(plan->kinds);
    mw_grid_free(plan->openings);
    g_free(plan);
}

static MwCell
cell_at(const UvttPlan *plan, MwPoint at)
{
    const MwLayer *layer = plan->flat->layers->pdata[0];

    return mw_grid_get(layer->cells, plan->extent.x + at.x, plan->extent.y + at.y);
}

const MwTile *
uvtt_tile(const UvttPlan *plan, MwPoint at)
{
    return mw_map_tile(plan->flat, cell_at(plan, at));
}

const MwTraits *
uvtt_traits(const UvttPlan *plan, MwPoint at)
{
    return &plan->traits[cell_at(plan, at)];
}

gboolean
uvtt_locate(const UvttPlan *plan, JsonObject *feature, MwPoint *at)
{
    if (!mw_feature_cell(feature, at) || !mw_rect_contains(plan->extent, *at))
        return FALSE;
    *at = (MwPoint){at->x - plan->extent.x, at->y - plan->extent.y};
    return TRUE;
}

gboolean
uvtt_door_is_window(JsonObject *door)
{
    return mw_feature_says(door, "type", "window");
}
