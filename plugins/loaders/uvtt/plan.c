#include "uvtt.h"

#include <string.h>

#define MAX_CELLS (1 << 24)

static UvttKind
kind_of(const MwTile *tile)
{
    gboolean is_gate = mw_catalog_find(tile->name) && g_str_has_prefix(tile->name, "town-") &&
                       strstr(tile->name, "-gate-");

    if (tile->meaning == MW_MEANING_WALL)
        return UVTT_WALL;
    return tile->meaning == MW_MEANING_DOOR || is_gate ? UVTT_DOOR : UVTT_OPEN;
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
    g_autofree UvttKind *kinds = g_new(UvttKind, flat->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwLayer *)flat->layers->pdata[0])->cells);

    *plan = (UvttPlan){extent, .kinds = g_malloc(cells)};
    memset(plan->kinds, has_backdrop(map) ? UVTT_OPEN : UVTT_VOID, cells);
    for (guint i = 0; i < flat->palette->len; i++)
        kinds[i] = kind_of(mw_map_tile(flat, i));
    while (mw_grid_next(&it))
        plan->kinds[(gsize)(it.y - extent.y) * extent.width + (it.x - extent.x)] = kinds[it.cell];
    warn_of_missing_walls(job, flat);
    plan->flat = g_steal_pointer(&flat);
    return plan;
}

void
uvtt_plan_free(UvttPlan *plan)
{
    mw_map_free(plan->flat);
    g_free(plan->kinds);
    g_free(plan);
}

const MwTile *
uvtt_tile(const UvttPlan *plan, MwPoint at)
{
    const MwLayer *layer = plan->flat->layers->pdata[0];

    return mw_map_tile(plan->flat,
                       mw_grid_get(layer->cells, plan->extent.x + at.x, plan->extent.y + at.y));
}
