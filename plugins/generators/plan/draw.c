/* From stamps and routes to tiles, and from those to a map. */
#include "plan.h"

void
tiles_wall_in(MwGrid *tiles, MwPoint at)
{
    MW_FOR_CELLS (near, cells_around(at))
        if (!mw_grid_get(tiles, near.x, near.y))
            mw_grid_set(tiles, near.x, near.y, TILE_WALL);
}

/* A passage gets only the walls that its floor needs, since its arms may have been filled. */
static void
compose_room(MwGrid *tiles, const Room *room)
{
    MW_FOR_CELLS (own, stamp_area(room->stamp)) {
        MwPoint at = room_to_level(room, own);
        Tile tile = stamp_tile(room->stamp, own);

        if (tile_is_inside(tile) ||
            (tile && !room->preset->passage && !mw_grid_get(tiles, at.x, at.y)))
            mw_grid_set(tiles, at.x, at.y, tile);
        if (room->preset->passage && tile_is_inside(tile) &&
            mw_rect_contains(stamp_inside(room->stamp), own))
            tiles_wall_in(tiles, at);
    }
}

/* A door hangs at each end that is a room, unless the two would touch. */
static void
compose_link(MwGrid *tiles, const Link *link)
{
    gboolean hangs[] = {!link->ends[0]->preset->passage, !link->ends[1]->preset->passage};

    if (!hangs[0] && !hangs[1])
        hangs[link->ends[0]->is_via] = TRUE;
    if (link->route->len < 3 && hangs[0])
        hangs[1] = FALSE;
    for (guint i = 0; i < link->route->len; i++) {
        MwPoint at = g_array_index(link->route, MwPoint, i);

        mw_grid_set(tiles, at.x, at.y, TILE_FLOOR);
        tiles_wall_in(tiles, at);
    }
    for (int end = 0; end < 2; end++)
        if (hangs[end])
            mw_grid_set(tiles, link_door(link, end).x, link_door(link, end).y, link->door);
}

void
level_compose(const Plan *plan, Level *level)
{
    MwPoint way_in = room_to_level(level->gate, level->way_in);

    g_clear_pointer(&level->tiles, mw_grid_free);
    level->tiles = mw_grid_new();
    for (guint i = 0; i < level->rooms->len; i++)
        compose_room(level->tiles, room_at(level->rooms, i));
    for (guint i = 0; i < level->links->len; i++)
        compose_link(level->tiles, link_at(level->links, i));
    if (level_has_outer_door(plan, level))
        mw_grid_set(level->tiles, way_in.x, way_in.y, plan->way_in);
}

void
level_shift(Level *level, MwPoint by)
{
    for (guint i = 0; i < level->rooms->len; i++) {
        room_at(level->rooms, i)->box.x += by.x;
        room_at(level->rooms, i)->box.y += by.y;
    }
    for (guint i = 0; i < level->links->len; i++) {
        GArray *route = link_at(level->links, i)->route;

        for (guint j = 0; route && j < route->len; j++) {
            g_array_index(route, MwPoint, j).x += by.x;
            g_array_index(route, MwPoint, j).y += by.y;
        }
    }
}

void
level_move(Level *level, MwPoint by)
{
    g_autoptr(MwGrid) old = level->tiles;
    g_auto(MwGridIter) it = mw_grid_iter(old);

    level_shift(level, by);
    level->tiles = mw_grid_new();
    while (mw_grid_next(&it))
        mw_grid_set(level->tiles, it.x + by.x, it.y + by.y, it.cell);
}

void
map_draw_tile(MwMap *map, MwLayer *ground, MwLayer *things, MwPoint at, Tile tile)
{
    gboolean on_floor = tile_info[tile].on_floor;

    if (on_floor)
        map_draw_tile(map, ground, things, at, TILE_FLOOR);
    mw_grid_set((on_floor ? things : ground)->cells, at.x, at.y,
                mw_map_named_cell(map, tile_info[tile].name));
}

gboolean
room_find_middle(const Room *room, guint32 tiles, MwPoint *at)
{
    MwPoint middle = box_middle(stamp_area(room->stamp));
    gint64 least = G_MAXINT;

    MW_FOR_CELLS (own, stamp_inside(room->stamp)) {
        if (tiles >> stamp_tile(room->stamp, own) & 1 && mw_steps_between(own, middle) < least) {
            least = mw_steps_between(own, middle);
            *at = room_to_level(room, own);
        }
    }
    return least < G_MAXINT;
}

/* The name is a note on the walkable cell nearest to the middle. */
void
level_name_rooms(const Level *level)
{
    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = room_at(level->rooms, i);
        MwPoint at;

        if (!room->is_via && room_find_middle(room, walkable_tiles, &at))
            json_object_set_string_member(mw_map_cell_notes(level->map, at), "note", room->name);
    }
}
