#include "plan.h"

static void
room_free(gpointer data)
{
    Room *room = data;

    g_free(room->id);
    g_free(room->stamp);
    g_free(room);
}

static void
link_free(gpointer data)
{
    Link *link = data;

    g_clear_pointer(&link->route, g_array_unref);
    g_free(link);
}

static void
level_free(gpointer data)
{
    Level *level = data;

    g_ptr_array_unref(level->rooms);
    g_ptr_array_unref(level->links);
    g_ptr_array_unref(level->added);
    g_clear_pointer(&level->tiles, mw_grid_free);
    g_free(level->floor);
    g_free(level);
}

Plan *
plan_new(MwJob *job, guint64 seed)
{
    Plan *plan = g_new0(Plan, 1);

    tiles_read_traits();
    plan->job = job;
    plan->rng = mw_rng(seed, "plan");
    plan->presets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, preset_free);
    plan->rooms = g_ptr_array_new_with_free_func(room_free);
    plan->links = g_ptr_array_new_with_free_func(link_free);
    plan->levels = g_ptr_array_new_with_free_func(level_free);
    plan->way_in = TILE_DOOR;
    return plan;
}

void
plan_free(Plan *plan)
{
    g_ptr_array_unref(plan->levels);
    g_ptr_array_unref(plan->links);
    g_ptr_array_unref(plan->rooms);
    g_hash_table_unref(plan->presets);
    g_free(plan);
}

Room *
plan_add_room(Plan *plan, const char *id, const Preset *preset)
{
    Room *room = g_new(Room, 1);

    *room = (Room){g_strdup(id), preset->name, preset, .side = SIDE_ANY};
    g_ptr_array_add(plan->rooms, room);
    return room;
}

Level *
plan_add_level(Plan *plan)
{
    Level *level = g_new(Level, 1);

    *level = (Level){(int)plan->levels->len + 1, g_ptr_array_new(), g_ptr_array_new(),
                     g_ptr_array_new_with_free_func(link_free)};
    g_ptr_array_add(plan->levels, level);
    return level;
}

Link *
link_add(GPtrArray *owner, Room *from, Room *to, Tile door)
{
    Link *link = g_new(Link, 1);

    *link = (Link){{from, to}, door};
    g_ptr_array_add(owner, link);
    return link;
}

Tile
plan_usual_door(const Plan *plan)
{
    return constraint_rules_out(plan->constraints[TILE_DOOR]) ? TILE_FLOOR : TILE_DOOR;
}

int
room_count_links(const Room *room, const GPtrArray *links)
{
    int count = 0;

    for (guint i = 0; i < links->len; i++)
        count += link_beyond(link_at(links, i), room) != NULL;
    return count;
}

int
level_count_doors(const Plan *plan, const Level *level, const Room *room)
{
    return room_count_links(room, level->links) +
           (room == level->gate && level_has_outer_door(plan, level));
}

guint *
level_group_rooms(const Level *level, const Room *skip)
{
    guint *groups = g_new(guint, level->rooms->len);

    for (guint i = 0; i < level->rooms->len; i++)
        groups[i] = i;
    for (guint i = 0; i < level->links->len; i++) {
        const Link *link = link_at(level->links, i);
        guint root = mw_find_root(groups, link->ends[0]->index);

        if (!link_touches(link, skip))
            groups[root] = mw_find_root(groups, link->ends[1]->index);
    }
    return groups;
}

MwRect
level_extent(const Level *level)
{
    MwPoint least = {G_MAXINT, G_MAXINT};
    MwPoint most = {G_MININT, G_MININT};

    /* Spelt out, since mw_rect_union() is a call and arranging does this at every move. */
    for (guint i = 0; i < level->rooms->len; i++) {
        MwRect box = room_at(level->rooms, i)->box;

        least = (MwPoint){MIN(least.x, box.x), MIN(least.y, box.y)};
        most = (MwPoint){MAX(most.x, box.x + box.width), MAX(most.y, box.y + box.height)};
    }
    return (MwRect){least.x, least.y, most.x - least.x, most.y - least.y};
}
