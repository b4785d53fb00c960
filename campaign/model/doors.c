#include "doors.h"

JsonObject *
mw_node_feature_at(const MwNode *node, MwPoint at, MwFeatureKind kind)
{
    const MwFeatureIndex *index = node->features;

    if (!index->count || (kind == MW_FEATURE_DOOR && !mw_grid_get(index->doors, at.x, at.y)))
        return NULL;

    g_autoptr(GPtrArray) near = mw_feature_index_find(index, (MwRect){at.x, at.y, 1, 1});
    MwPoint cell;

    for (guint i = 0; i < near->len; i++)
        if (mw_feature_kind(near->pdata[i]) == kind && mw_feature_cell(near->pdata[i], &cell) &&
            mw_points_equal(cell, at))
            return near->pdata[i];
    return NULL;
}

char *
mw_door_place_name(JsonObject *door, MwPoint at)
{
    JsonNode *points = mw_json_member(door, "points");

    if (points)
        return mw_json_text(points);
    if (door)
        mw_feature_cell(door, &at);
    return mw_cell_name(at);
}

const char *
mw_door_default_state(MwNode *node, JsonObject *door, MwPoint at)
{
    if (door && (!mw_feature_cell(door, &at) || mw_feature_says(door, "type", "portcullis")))
        return "closed";
    return mw_node_bare_meaning(node, at) == MW_MEANING_DOOR &&
                   !mw_node_bare_traits(node, at).blocks_sight
               ? "open"
               : "closed";
}

const char *
mw_door_state(MwNode *node, JsonObject *door, MwPoint at)
{
    const char *state = mw_json_peek_string(door, "state");

    return state ? state : mw_door_default_state(node, door, at);
}

const char *
mw_door_remembered_state(MwNode *node, JsonObject *door, MwPoint at)
{
    g_autofree char *name = mw_door_place_name(door, at);
    const char *state = mw_json_peek_string(
        mw_campaign_get(node->campaign, MW_KEY(REMEMBERED, node->id, name)), "state");

    return state ? state : mw_door_default_state(node, door, at);
}
