/* What hangs in each doorway, which doors are locked, and where their keys lie. */
#include "dungeon.h"

/* What a room that leads nowhere else is worth as a key's place, in links from the lock. */
#define DEAD_END 2

static gboolean
is_locked_in(const MwPlanRoom *room)
{
    return room->links->len == 1 && room->index && room_way_in(room)->key_room;
}

/* Returns the room of `zone`, or failing that of an earlier one, that lies farthest from a lock and
 * holds no key yet; or NULL. */
static MwPlanRoom *
find_key_room(const Dungeon *dungeon, const MwPlanLink *lock, MwPlanRoom *from)
{
    const MwFloorPlan *plan = dungeon->plan;
    g_autofree int *depths = g_new0(int, plan->rooms->len);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    MwPlanRoom *best = NULL;
    int most = G_MININT;

    g_ptr_array_add(queue, from);
    depths[from->index] = 1;
    for (guint next = 0; next < queue->len; next++) {
        MwPlanRoom *room = queue->pdata[next];
        int all = (int)plan->rooms->len;
        int worth = depths[room->index] + (room->links->len == 1) * DEAD_END -
                    all * ((room->zone < from->zone) + (room->user != NULL) + 2 * !room->index);

        if (room != from && room != plan->goal && room->role != MW_ROLE_PASSAGE &&
            !is_locked_in(room) && worth > most) {
            best = room;
            most = worth;
        }
        for (guint i = 0; i < room->links->len; i++) {
            const MwPlanLink *link = room->links->pdata[i];
            MwPlanRoom *other = mw_link_beyond(link, room);

            if (link == lock || link->short_cut || mw_link_is_secret(link) ||
                other->zone > from->zone || depths[other->index])
                continue;
            depths[other->index] = depths[room->index] + 1;
            g_ptr_array_add(queue, other);
        }
    }
    return best;
}

/* Locks a link, if there is a place for its key on the side of `from`. A room's `user` is the lock
 * whose key it has. */
static void
lock(Dungeon *dungeon, MwPlanLink *link, MwPlanRoom *from)
{
    link->key_room = find_key_room(dungeon, link, from);
    if (!link->key_room)
        return;
    link->key_room->user = link;
    link->doors[0] = MW_DOOR_ARCH;
    link->doors[1] = MW_DOOR_CLOSED;
    dungeon->locks++;
}

/* After the gates, a short cut may be locked, with its key on the far side; and then dead ends. */
static void
add_locks(Dungeon *dungeon)
{
    const MwFloorPlan *plan = dungeon->plan;
    int wanted = dungeon->brief->locks;

    for (guint i = 0; i < dungeon->gates->len; i++) {
        MwPlanLink *gate = dungeon->gates->pdata[i];

        lock(dungeon, gate, gate->ends[0]);
    }
    for (guint i = 0; i < plan->links->len && dungeon->locks < wanted; i++) {
        MwPlanLink *link = plan->links->pdata[i];
        MwPlanRoom *deeper = link->ends[link->ends[1]->zone > link->ends[0]->zone];

        if (link->short_cut && link->ends[0]->zone != link->ends[1]->zone &&
            mw_rng_chance(&dungeon->rng, 1, 2))
            lock(dungeon, link, deeper);
    }
    for (guint i = plan->rooms->len; i-- > 1 && dungeon->locks < wanted;) {
        MwPlanRoom *room = mw_plan_room(plan, i);
        MwPlanLink *link = room_way_in(room);

        if (room->links->len == 1 && room->role != MW_ROLE_SECRET && !room->user && !link->key_room)
            lock(dungeon, link, link->ends[0]);
    }
}

static MwDoorKind
draw_door(Dungeon *dungeon, const MwPlanRoom *room)
{
    const Brief *brief = dungeon->brief;

    if (room->role == MW_ROLE_PASSAGE || room->shape == MW_SHAPE_CAVERN ||
        !mw_rng_chance(&dungeon->rng, brief->doors, 100))
        return MW_DOOR_ARCH;
    return mw_rng_chance(&dungeon->rng, brief->setting->portcullises, 100) ? MW_DOOR_PORTCULLIS
                                                                           : MW_DOOR_CLOSED;
}

/* A short corridor gets one door, unless every doorway is to have its own. Twins get the same. */
void
dungeon_choose_doors(Dungeon *dungeon)
{
    const MwFloorPlan *plan = dungeon->plan;

    for (guint i = 0; i < plan->links->len; i++) {
        MwPlanLink *link = plan->links->pdata[i];
        const MwPlanRoom *room = link->ends[1];

        if (mw_link_is_secret(link))
            continue;
        if (room->twin && link == room_way_in(room)) {
            link->doors[0] = room_way_in(room->twin)->doors[0];
            link->doors[1] = room_way_in(room->twin)->doors[1];
            continue;
        }
        link->doors[1] = draw_door(dungeon, room);
        if (link->path->len > 4 || dungeon->brief->doors == 100 || room->role == MW_ROLE_PASSAGE ||
            room->shape == MW_SHAPE_CAVERN)
            link->doors[0] = draw_door(dungeon, link->ends[0]);
    }
    add_locks(dungeon);
}
