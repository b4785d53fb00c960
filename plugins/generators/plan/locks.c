/* Locked and secret doors, and the keys. They change no tile. */
#include "plan.h"

static void
open_links(const GPtrArray *links, GHashTable *reached)
{
    for (guint i = 0; i < links->len; i++) {
        const Link *link = link_at(links, i);

        for (int end = 0; end < 2; end++)
            if (g_hash_table_contains(reached, link->ends[end]) &&
                (!link->key_room || g_hash_table_contains(reached, link->key_room)))
                g_hash_table_add(reached, link->ends[!end]);
    }
}

gboolean
plan_check_locks(const Plan *plan, GError **error)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);

    g_hash_table_add(reached, plan->entrance);
    for (guint before = 0; before < g_hash_table_size(reached);) {
        before = g_hash_table_size(reached);
        open_links(plan->links, reached);
        for (guint i = 0; i < plan->levels->len; i++)
            open_links(((const Level *)plan->levels->pdata[i])->added, reached);
    }
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *link = link_at(plan->links, i);

        if (link->key_room && !g_hash_table_contains(reached, link->key_room))
            return mw_fail(error, MW_ERROR_FAILED,
                           "the key in \"%s\" cannot be reached before the door that it opens, "
                           "from \"%s\" to \"%s\"",
                           link->key_room->id, link->ends[0]->id, link_goal(link)->id);
    }
    return TRUE;
}

/* Returns its id, which the map owns. */
static const char *
add_key(const Plan *plan, const Link *link)
{
    const Level *level = plan_level(plan, link->key_room->level);
    JsonObject *key = mw_map_add_feature(level->map, "key", level->floor);
    g_autofree char *name = g_strdup_printf("%s key", link_goal(link)->name);
    MwPoint at = box_middle(link->key_room->box);

    if (!room_find_middle(link->key_room, 1U << TILE_FLOOR, &at))
        room_find_middle(link->key_room, walkable_tiles, &at);
    json_object_set_string_member(mw_json_set_point(key, at), "name", name);
    return mw_feature_id(key);
}

static void
fit_doors(const Plan *plan, const Link *link, const char *key)
{
    const GPtrArray *features = plan_level(plan, link->ends[0]->level)->map->features;
    MwPoint at;

    for (guint i = 0; i < features->len && !link_is_stairs(link); i++) {
        JsonObject *door = features->pdata[i];

        if (mw_feature_kind(door) != MW_FEATURE_DOOR || !mw_feature_cell(door, &at) ||
            (mw_steps_between(at, link_door(link, 0)) && mw_steps_between(at, link_door(link, 1))))
            continue;
        if (link->secret)
            json_object_set_boolean_member(door, "secret", TRUE);
        if (key) {
            json_object_set_string_member(door, "state", "locked");
            json_object_set_string_member(door, "key", key);
        }
    }
}

void
plan_record_locks(const Plan *plan)
{
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *link = link_at(plan->links, i);

        if (link->is_onward || !(link->key_room || link->secret))
            continue;

        const char *key = link->key_room ? add_key(plan, link) : NULL;

        for (const Link *part = link; part; part = part->onward)
            fit_doors(plan, part, key);
    }
}
