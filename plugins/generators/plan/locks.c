/* Locked doors and their keys, which may lie on another level. */
#include "plan.h"

static void
reach_rooms(GHashTable *reached, Room *from, Room *to, const Link *link)
{
    if (link && link->key_room && !g_hash_table_contains(reached, link->key_room))
        return;
    if (g_hash_table_contains(reached, from) || g_hash_table_contains(reached, to)) {
        g_hash_table_add(reached, from);
        g_hash_table_add(reached, to);
    }
}

static void
open_links(const Plan *plan, GHashTable *reached)
{
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *link = link_at(plan->links, i);

        reach_rooms(reached, link->ends[0], link->ends[1], link);
    }
    for (guint i = 0; i < plan->levels->len; i++) {
        const Level *level = plan->levels->pdata[i];

        for (guint j = level->links->len; j < level->graph.plan->links->len; j++) {
            const MwPlanLink *added = level->graph.plan->links->pdata[j];

            reach_rooms(reached, added->ends[0]->user, added->ends[1]->user, NULL);
        }
    }
}

gboolean
plan_check_locks(const Plan *plan, GError **error)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    guint before = 0;

    g_hash_table_add(reached, plan->entrance);
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *link = link_at(plan->links, i);

        while (link->key_room && before < g_hash_table_size(reached)) {
            before = g_hash_table_size(reached);
            open_links(plan, reached);
        }
        if (link->key_room && !g_hash_table_contains(reached, link->key_room))
            return mw_fail(error, MW_ERROR_FAILED,
                           "the key in \"%s\" cannot be reached before the door that it opens, "
                           "from \"%s\" to \"%s\"",
                           link->key_room->id, link->ends[0]->id, link_goal(link)->id);
    }
    return TRUE;
}

static MwPlanFind *
add_key(const Plan *plan, const Link *link)
{
    MwFloorPlan *floor = room_floor(plan, link->key_room);
    MwPlanFind *key = mw_plan_add_find(floor, MW_FEATURE_KEY, room_middle(plan, link->key_room));
    g_autofree char *name = g_strdup_printf("%s key", link_goal(link)->made->name);

    key->name = mw_plan_keep(floor, name);
    return key;
}

/* A floor plan knows only of the keys that lie on it. */
void
plan_add_keys(const Plan *plan)
{
    for (guint i = 0; i < plan->links->len; i++) {
        Link *link = link_at(plan->links, i);

        if (!link->key_room)
            continue;
        if (link->key_room->level != link->ends[0]->level) {
            link->far_key = add_key(plan, link);
            continue;
        }
        link->made->key_room = link->key_room->made;
        link->made->key = plan->setting ? NULL : add_key(plan, link);
        for (guint j = 0; j < room_floor(plan, link->key_room)->doors->len; j++) {
            MwPlanDoor *door = room_floor(plan, link->key_room)->doors->pdata[j];

            door->locked |= door->link == link->made && door->kind != MW_DOOR_ARCH;
        }
    }
}

static void
lock_doors(const Plan *plan, const Link *link, JsonObject *key)
{
    const GPtrArray *doors = room_floor(plan, link->ends[0])->doors;

    for (guint i = 0; i < doors->len && link->made && key; i++) {
        const MwPlanDoor *door = doors->pdata[i];

        if (door->link == link->made && door->feature) {
            json_object_set_string_member(door->feature, "state", "locked");
            json_object_set_string_member(door->feature, "key", mw_feature_id(key));
        }
    }
}

void
plan_lock_doors(const Plan *plan)
{
    for (guint i = 0; i < plan->links->len; i++) {
        const Link *link = link_at(plan->links, i);

        for (const Link *part = link; part && link->key_room; part = part->onward)
            lock_doors(plan, part, (link->far_key ? link->far_key : link->made->key)->feature);
    }
}
