#include "doorways.h"
#include "campaign/model/features.h"

#include <mapwright/walking.h>

static gboolean
is_open(MwNode *node, JsonObject *door, MwPoint at)
{
    return g_str_equal(mw_door_state(node, door, at), "open");
}

gboolean
mw_node_find_door(MwNode *node, MwPoint at, JsonObject **door)
{
    *door = mw_node_feature_at(node, at, MW_FEATURE_DOOR);
    return *door || mw_node_bare_meaning(node, at) == MW_MEANING_DOOR;
}

gboolean
mw_door_is_secret(MwNode *node, JsonObject *door, MwPoint at)
{
    return door ? mw_feature_is_secret(door)
                : mw_node_bare_traits(node, at).hidden_until_found &&
                      !mw_grid_get(node->features->found_traps, at.x, at.y);
}

gboolean
mw_door_blocks_sight(MwNode *node, JsonObject *door, MwPoint at)
{
    return mw_door_is_secret(node, door, at) ||
           !(mw_feature_says(door, "type", "window") ||
             mw_feature_says(door, "type", "portcullis") || is_open(node, door, at));
}

gboolean
mw_door_is_wall_at(MwNode *node, MwPoint at)
{
    JsonObject *door;

    return mw_node_find_door(node, at, &door) &&
           (mw_door_is_secret(node, door, at) || mw_feature_stops_walking(door));
}

gboolean
mw_door_is_barred(MwNode *node, JsonObject *door, MwPoint at)
{
    return mw_feature_is_locked(door) ||
           (mw_feature_says(door, "type", "portcullis") && !is_open(node, door, at));
}

gboolean
mw_door_key_is_found(MwNode *node, JsonObject *door)
{
    const char *id = mw_json_peek_string(door, "key");
    const char *floor = id ? mw_campaign_find_feature_floor(node->campaign, node->id, id) : NULL;

    return mw_json_peek_bool(mw_campaign_get(node->campaign, MW_KEY(FEATURES, floor, id)), "found",
                             FALSE);
}

static JsonObject *
new_door(MwNode *node, MwPoint at)
{
    JsonObject *door = json_object_new();
    g_autofree char *id = NULL;

    for (int count = 1; !id || mw_campaign_find_feature_floor(node->campaign, node->id, id);
         count++) {
        g_free(id);
        id = g_strdup_printf("door-r%" G_GINT64_FORMAT "-%d-%d-%d", node->campaign->revision + 1,
                             at.x, at.y, count);
    }
    json_object_set_string_member(door, "id", id);
    json_object_set_string_member(door, "kind", "door");
    return mw_json_set_point(door, at);
}

static void
open_leaf(MwNode *node, JsonObject *door, MwPoint at)
{
    g_autoptr(JsonObject) opened = door ? mw_json_clone(door) : new_door(node, at);

    json_object_set_string_member(opened, "state", "open");
    json_object_remove_member(opened, "secret");
    mw_campaign_put_feature(node->campaign, node->id, opened);
}

/* Two doors in a row are one double door if the wall goes on beyond both. */
static gboolean
is_other_leaf(MwNode *node, JsonObject *door, MwPoint at, int side, JsonObject **other)
{
    MwPoint next = mw_projection_neighbour(&node->projection, at, side);

    return mw_node_find_door(node, next, other) && !mw_door_is_secret(node, *other, next) &&
           g_str_equal(mw_door_state(node, door, at), mw_door_state(node, *other, next)) &&
           mw_members_equal(door, *other, "key") &&
           mw_feature_says(door, "type", "portcullis") ==
               mw_feature_says(*other, "type", "portcullis") &&
           !mw_feature_says(*other, "type", "window") &&
           mw_node_bare_meaning(node, mw_projection_step(&node->projection, at, side, 2)) ==
               MW_MEANING_WALL &&
           mw_node_bare_meaning(node, mw_projection_step(&node->projection, at, side, -1)) ==
               MW_MEANING_WALL;
}

void
mw_door_open(MwNode *node, JsonObject *door, MwPoint at)
{
    JsonObject *other;

    if (is_open(node, door, at) && !mw_door_is_secret(node, door, at))
        return;
    for (int side = 0;
         side < mw_projection_sides(&node->projection) && !mw_json_member(door, "points"); side++)
        if (is_other_leaf(node, door, at, side, &other))
            open_leaf(node, other, mw_projection_neighbour(&node->projection, at, side));
    open_leaf(node, door, at);
}
