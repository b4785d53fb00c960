/* A level's rooms, doors, traps and treasure, as features of its map. */
#include "plan.h"

#include <mapwright/recorder.h>

static gboolean
is_crossable(MwPoint at, gpointer user)
{
    return tile_is_walkable(mw_grid_get(((const Level *)user)->tiles, at.x, at.y));
}

/* A room that goes by its id, such as "guard-post", is keyed as "Guard post". */
static const char *
name_in_key(const Room *room, GStringChunk *names)
{
    if (room->name != room->id)
        return room->name;
    if (g_regex_match_simple("^room(-[0-9]+)?$", room->id, 0, 0))
        return room->preset->name;

    char *name = g_strdelimit(g_string_chunk_insert(names, room->id), "-_", ' ');

    *name = g_ascii_toupper(*name);
    return name;
}

static void
record_room(MwRecorder *recorder, const Room *room, GStringChunk *names)
{
    guint handle =
        mw_recorder_add_room(recorder, &(MwRoomFields){room->preset->kind, name_in_key(room, names),
                                                       room->text, room->note, room->lit});

    MW_FOR_CELLS (at, stamp_inside(room->stamp))
        if (tile_is_inside(stamp_tile(room->stamp, at)) &&
            !tile_is_door(stamp_tile(room->stamp, at)))
            mw_recorder_add_floor(recorder, handle, room_to_level(room, at));
}

void
level_record(const Plan *plan, const Level *level, int *number)
{
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(MwRecorder) recorder =
        mw_recorder_new(level->map, mw_grid_bounds(level->tiles), level->floor);
    g_auto(MwGridIter) it = mw_grid_iter(level->tiles);

    for (guint i = 0; i < level->rooms->len; i++)
        if (!room_at(level->rooms, i)->is_via)
            record_room(recorder, room_at(level->rooms, i), names);
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (tile_is_door(it.cell))
            mw_recorder_add_door(recorder, at, it.cell == TILE_DOOR_OPEN);
        else if (it.cell == TILE_TREASURE)
            mw_recorder_add_find(recorder, MW_FEATURE_TREASURE, at, NULL);
        else if (it.cell == TILE_TRAP)
            mw_recorder_add_find(recorder, MW_FEATURE_TRAP, at, NULL);
    }

    guint left_out = mw_recorder_finish(recorder, room_to_level(level->gate, level->way_in),
                                        is_crossable, (gpointer)level, number);

    if (left_out)
        mw_job_warn(plan->job, "level %d has too many features; the farthest %u are only tiles",
                    level->number, left_out);
}
