/* Finds what each cell is to a line of sight. */
#include "plan.h"

#include <mapwright/collisions.h>
#include <mapwright/picture.h>
#include <mapwright/tabletop.h>

#include <string.h>

#define MAX_CELLS (1 << 24)

/* A wall that can be seen through is a window. */
static CellKind
kind_of(const MwTile *tile, const MwTraits *traits)
{
    const MwCatalogTile *known = mw_tile_in_catalog(tile);

    if (tile->meaning == MW_MEANING_WALL)
        return traits->blocks_sight ? CELL_WALL : CELL_DOOR;
    if (mw_catalog_flag(known, "roof"))
        return CELL_WALL;
    return tile->meaning == MW_MEANING_DOOR || mw_catalog_flag(known, "gate") ? CELL_DOOR
                                                                              : CELL_OPEN;
}

/* A gate is drawn shut, though it stops nobody. */
static VttFitting
fitting_of_tile(const MwTile *tile, const MwTraits *traits)
{
    if (tile->meaning == MW_MEANING_WALL)
        return (VttFitting){VTT_WINDOW};
    if (mw_catalog_flag(mw_tile_in_catalog(tile), "gap"))
        return (VttFitting){VTT_GAP};
    return (VttFitting){VTT_DOOR, tile->meaning == MW_MEANING_DOOR && !traits->blocks_sight
                                      ? VTT_OPEN
                                      : VTT_CLOSED};
}

VttFitting
vtt_fitting_of(const VttPlan *plan, JsonObject *door, VttState usual)
{
    gboolean secret = mw_feature_is_secret(door);
    VttLeaf leaf = mw_feature_says(door, "type", "window")       ? VTT_WINDOW
                   : mw_feature_says(door, "type", "portcullis") ? VTT_PORTCULLIS
                                                                 : VTT_DOOR;
    VttState state = mw_json_member(door, "state") || leaf != VTT_DOOR ? VTT_CLOSED : usual;

    if (mw_feature_says(door, "state", "open"))
        state = VTT_OPEN;
    if (mw_feature_is_locked(door) && plan->with_secrets)
        state = VTT_LOCKED;
    /* A secret door looks like a wall, so nobody may see through it. */
    return (VttFitting){secret ? VTT_DOOR : leaf, state, secret};
}

static guint8 *
kind_at(VttPlan *plan, MwPoint at)
{
    return &plan->kinds[(gsize)at.y * plan->extent.width + at.x];
}

static MwPoint
in_plan(const VttPlan *plan, int x, int y)
{
    return (MwPoint){x - plan->extent.x, y - plan->extent.y};
}

static void
fit(VttPlan *plan, MwPoint at, VttFitting fitting)
{
    *kind_at(plan, at) = fitting.secret && !plan->with_secrets ? CELL_WALL : CELL_DOOR;
    g_array_append_val(plan->fittings, fitting);
    mw_grid_set(plan->fitting_at, at.x, at.y, plan->fittings->len);
}

static const MwGrid *
cells_of(const MwMap *flat)
{
    return ((const MwLayer *)flat->layers->pdata[0])->cells;
}

static void
apply_tiles(VttPlan *plan)
{
    const MwMap *flat = plan->flat;
    g_autofree CellKind *kinds = g_new(CellKind, flat->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(cells_of(flat));

    for (guint i = 0; i < flat->palette->len; i++)
        kinds[i] = kind_of(mw_map_tile(flat, i), &plan->traits[i]);
    while (mw_grid_next(&it)) {
        MwPoint at = in_plan(plan, it.x, it.y);

        *kind_at(plan, at) = kinds[it.cell];
        if (kinds[it.cell] == CELL_DOOR)
            fit(plan, at, fitting_of_tile(mw_map_tile(flat, it.cell), &plan->traits[it.cell]));
    }
}

/* A door tile can be secret without a feature. Its disguise then gives it away. */
static void
apply_hidden_doors(VttPlan *plan, const MwMap *truth)
{
    g_autoptr(MwMap) flat = mw_map_flatten(truth, MW_FLATTEN_MEANINGS);
    g_auto(MwGridIter) it = mw_grid_iter(cells_of(flat));

    while (mw_grid_next(&it)) {
        MwPoint at = in_plan(plan, it.x, it.y);

        if (mw_map_tile(flat, it.cell)->meaning == MW_MEANING_DOOR &&
            vtt_kind(plan, at) == CELL_WALL)
            fit(plan, at, (VttFitting){.secret = TRUE});
    }
}

/* Returns whether any feature is a wall. */
static gboolean
apply_features(VttPlan *plan)
{
    gboolean has_walls = FALSE;

    for (guint i = 0; i < plan->features->len; i++) {
        JsonObject *feature = plan->features->pdata[i];
        MwPoint at;

        has_walls |= mw_feature_kind(feature) == MW_FEATURE_WALL;
        if (mw_feature_kind(feature) != MW_FEATURE_DOOR || mw_feature_is_line(feature) ||
            !mw_feature_cell(feature, &at) || !mw_rect_contains(plan->extent, at))
            continue;
        at = in_plan(plan, at.x, at.y);
        fit(plan, at,
            vtt_fitting_of(plan, feature,
                           fitting_of_tile(vtt_tile(plan, at), vtt_traits(plan, at)).state));
    }
    return has_walls;
}

static void
warn_of_missing_walls(MwJob *job, const MwMap *flat)
{
    gboolean meaningful = FALSE;

    for (guint i = 1; i < flat->palette->len; i++)
        meaningful |= mw_map_tile(flat, i)->meaning != MW_MEANING_NONE;
    if (!meaningful && mw_grid_count(cells_of(flat)))
        mw_job_warn(job, "no tile has a meaning, so there are no walls; give tiles or a layer a "
                         "\"meaning\" property, or name what blocks with --collisions");
}

VttPlan *
vtt_plan_new(MwJob *job, const MwMap *map, gboolean with_secrets, GError **error)
{
    g_autoptr(MwMap) flat = mw_map_flatten(map, MW_FLATTEN_MEANINGS);
    const MwMap *truth = mw_job_undisguised_map(job);
    MwRect extent = mw_map_extent(flat);
    gsize cells = (gsize)extent.width * extent.height;

    if (map->orientation)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "the map is %s, and this format is written only for square cells",
                            map->orientation);
    if (!mw_collisions_check_report(mw_flat_collisions(flat), error))
        return NULL;
    if (!cells)
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "the map has no cells");
    if (cells > MAX_CELLS)
        return mw_fail_null(error, MW_ERROR_LIMIT,
                            "the map spans %dx%d cells; this format is written for at most %d",
                            extent.width, extent.height, MAX_CELLS);

    VttPlan *plan = g_new(VttPlan, 1);

    *plan = (VttPlan){extent,
                      .traits = mw_map_palette_traits(flat),
                      .kinds = g_malloc(cells),
                      .fittings = g_array_new(FALSE, FALSE, sizeof(VttFitting)),
                      .fitting_at = mw_grid_new(),
                      .features = g_ptr_array_new(),
                      .with_secrets = with_secrets && !mw_job_is_for_players(job)};
    g_ptr_array_extend(plan->features, truth->features, NULL, NULL);
    g_ptr_array_extend(plan->features, flat->features, NULL, NULL);
    plan->flat = g_steal_pointer(&flat);
    /* Over a picture, the tiles may mark nothing but the walls. */
    memset(plan->kinds, mw_map_shows_picture(map) ? CELL_OPEN : CELL_VOID, cells);
    apply_tiles(plan);
    if (plan->with_secrets)
        apply_hidden_doors(plan, truth);
    if (!apply_features(plan))
        warn_of_missing_walls(job, plan->flat);
    return plan;
}

void
vtt_plan_follow(VttPlan *plan, const MwDrawnWalls *drawn)
{
    g_auto(MwGridIter) it = mw_grid_iter(drawn->roofed);

    plan->drawn = drawn;
    while (mw_grid_next(&it))
        if (mw_rect_contains(plan->extent, (MwPoint){it.x, it.y}))
            *kind_at(plan, in_plan(plan, it.x, it.y)) = CELL_ROOFED;
}

void
vtt_plan_free(VttPlan *plan)
{
    mw_map_free(plan->flat);
    g_free(plan->traits);
    g_ptr_array_unref(plan->features);
    g_free(plan->kinds);
    g_array_unref(plan->fittings);
    mw_grid_free(plan->fitting_at);
    g_free(plan);
}

static MwCell
cell_at(const VttPlan *plan, MwPoint at)
{
    return mw_grid_get(cells_of(plan->flat), plan->extent.x + at.x, plan->extent.y + at.y);
}

const MwTile *
vtt_tile(const VttPlan *plan, MwPoint at)
{
    return mw_map_tile(plan->flat, cell_at(plan, at));
}

const MwTraits *
vtt_traits(const VttPlan *plan, MwPoint at)
{
    return &plan->traits[cell_at(plan, at)];
}

const MwWallAnchor *
vtt_find_anchor(const VttPlan *plan, MwPoint at)
{
    MwCell place = plan->drawn ? mw_grid_get(plan->drawn->anchor_at, plan->extent.x + at.x,
                                             plan->extent.y + at.y)
                               : 0;

    return place ? &g_array_index(plan->drawn->anchors, MwWallAnchor, place - 1) : NULL;
}

MwVertex
vtt_anchor(const VttPlan *plan, MwPoint at)
{
    const MwWallAnchor *anchor = vtt_find_anchor(plan, at);

    return anchor ? vtt_place(plan, anchor->at.x, anchor->at.y)
                  : (MwVertex){at.x + 0.5, at.y + 0.5};
}
