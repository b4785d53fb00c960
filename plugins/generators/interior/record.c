/* A level's rooms, doors and treasure, as features of its map. */
#include "level.h"

static const struct {
    const char *type, *name;
} role_names[ROLES] = {
    [ROLE_EMPTY] = {"empty-room", "Empty room"},
    [ROLE_BEDROOM] = {"bedroom", "Bedroom"},
    [ROLE_GUEST_ROOM] = {"bedroom", "Guest room"},
    [ROLE_DINING] = {"dining-hall", "Dining room"},
    [ROLE_LIBRARY] = {"library", "Library"},
    [ROLE_STOREROOM] = {"storeroom", "Storeroom"},
    [ROLE_CHAPEL] = {"altar-room", "Chapel"},
    [ROLE_KITCHEN] = {"kitchen", "Kitchen"},
    [ROLE_PANTRY] = {"storeroom", "Pantry"},
    [ROLE_STOCKROOM] = {"storeroom", "Stockroom"},
    [ROLE_THRONE_ROOM] = {"throne-room", "Throne room"},
    [ROLE_PARLOUR] = {"parlour", "Parlour"},
    [ROLE_NAVE] = {"altar-room", "Nave"},
    [ROLE_STUDY] = {"library", "Study hall"},
    [ROLE_MESS] = {"dining-hall", "Mess hall"},
    [ROLE_MEETING_HALL] = {"meeting-hall", "Meeting hall"},
    [ROLE_DEPOT] = {"storeroom", "Loading floor"},
    [ROLE_COMMON_ROOM] = {"tavern", "Common room"},
    [ROLE_TAPROOM] = {"tavern", "Taproom"},
    [ROLE_SALES_FLOOR] = {"shop", "Sales floor"},
    [ROLE_CORRIDOR] = {"corridor", "Corridor"},
    [ROLE_ENTRANCE] = {"entrance-hall", "Entrance hall"},
    [ROLE_CHAMBER] = {"room", "Chamber"},
    [ROLE_ROUND_CHAMBER] = {"room", "Round chamber"},
    [ROLE_PILLARED_HALL] = {"pillared-hall", "Pillared hall"},
    [ROLE_STAIR_ROOM] = {"stairs-set", "Stair room"},
    [ROLE_TREASURE_ROOM] = {"vault", "Treasure room"},
};

static void
record_rooms(const Level *level, MwRecorder *recorder)
{
    for (guint i = 0; i < level->rooms->len; i++) {
        const Room *room = level_room(level, i);
        guint handle = mw_recorder_add_room(recorder, &(MwRoomFields){role_names[room->role].type,
                                                                      role_names[room->role].name,
                                                                      .lit = level->lit});

        MW_FOR_CELLS (at, room->floor)
            if (level_at(level, at) >= CODE_ROOM)
                mw_recorder_add_floor(recorder, handle, at);
    }
}

/* Furniture always leaves a way round, so only walls decide which room comes first. */
static gboolean
is_crossable(MwPoint at, gpointer user)
{
    const Level *level = user;

    return level->codes[level_index(level, at)] >= CODE_DOOR;
}

void
level_record(Level *level)
{
    const MwApproach *approach = mw_job_approach(level->job);
    const MwRect area = level_area(level);
    g_autofree char *floor = mw_floor_name(approach->way, approach->level, mw_job_seed(level->job));
    g_autoptr(MwRecorder) recorder = mw_recorder_new(level->map, area, floor);
    int number = 0;

    if (level->rough)
        level_record_chambers(level, recorder);
    else
        record_rooms(level, recorder);
    /* A cave's only door is its mouth. */
    MW_FOR_CELLS (at, area)
        if (level->codes[level_index(level, at)] == CODE_DOOR)
            mw_recorder_add_door(recorder, at, level->rough);
    if (level->has_treasure)
        mw_recorder_add_find(recorder, MW_FEATURE_TREASURE, level->treasure, "Chest");

    guint left_out = mw_recorder_finish(recorder, level->way_in, is_crossable, level, &number);

    if (left_out)
        mw_job_warn(level->job,
                    "the map is too large to key whole: the %d rooms nearest to the way in are "
                    "recorded, and %u farther rooms and doors are only tiles",
                    number, left_out);
}
