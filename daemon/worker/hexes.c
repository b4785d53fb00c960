/* The request's `hex`, `hexSize` and `hexTop`. */
#include "operations.h"

#include <mapwright/hexes.h>

static gboolean
replace_map(MwRequestContext *context, guint index, const MwHexOptions *options, Players *players,
            GError **error)
{
    MwMap *old = context->maps->pdata[index];
    guint lost = 0;
    MwMap *map = mw_map_to_hexes(old, options, &lost, error);

    if (!map)
        return mw_fail_in(error, "%s: ", old->name);
    if (lost)
        mw_context_warn(context, "%s: its hex map lacks %u rooms, walls or doors", map->name, lost);
    if (players && players->layers) {
        g_hash_table_remove(players->layers, old);
        g_hash_table_insert(players->layers, map, g_ptr_array_ref(map->layers));
    }
    context->maps->pdata[index] = map;
    mw_map_free(old);
    return TRUE;
}

gboolean
hexes_take_maps(MwRequestContext *context, JsonObject *params, Players *players, GError **error)
{
    MwHexOptions options = {mw_json_peek_string(params, "hexSize"),
                            g_strcmp0(mw_json_peek_string(params, "hexTop"), "pointy") == 0};
    const MwMap *first = context->maps->pdata[0];
    gboolean is_done = mw_map_projection(first).kind == MW_PROJECTION_HEX;

    if (is_done && (options.size || mw_json_member(params, "hexTop")))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "%s is a hex map already; for other hexes, start from its square map",
                       first->name);
    for (guint i = is_done ? 1 : 0; i < context->maps->len; i++) {
        if (i && !mw_map_check_overland(context->maps->pdata[i], NULL))
            continue;
        if (!replace_map(context, i, &options, players, error))
            return FALSE;
        /* A region's hexes are smaller than its world's. */
        options.size = NULL;
    }
    /* The square map cannot be had back from its hexes. */
    for (guint i = 0; i < context->inputs->len && !is_done; i++)
        g_array_index(context->inputs, MwInputFile, i).is_subject = FALSE;
    return TRUE;
}
