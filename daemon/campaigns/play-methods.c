/* The methods of play in the method table. */
#include "campaign/model/fields.h"
#include "method-fields.h"
#include "requests.h"

/* clang-format off */
#define TRIP \
    CHARACTER, {"preview", BOOLEAN, .help = "Say what would come of it, and change nothing"}, \
    {"answers", OBJECT_OF(FIELDS({"force", CHOICES("go")}, {"fogged", CHOICES("go")}, \
                                 {"night", CHOICES("go", "stop")}, {"lock", CHOICES("open", "stay")}, \
                                 {"door", CHOICES("open", "stay")}, {"exit"}, {"regroup"})), \
     .help = "By the id of the question; they may be given before it is asked"}, \
    CHANGE
#define TRIP_RESULT \
    FIELDS(REVISION, {"moved", BOOLEAN, REQUIRED, .help = "Whether it made a revision"}, \
           PLACE_FIELDS, {"name", REQUIRED}, {"minutes", INTEGER, REQUIRED}, \
           {"path", OBJECTS(POINT_FIELDS), .help = "The walk, with both ends"}, \
           {"questions", LIST_OF(OBJECT_OF(FIELDS({"id", REQUIRED}, {"text", REQUIRED}, \
                {"choices", OBJECTS({"answer", REQUIRED}, {"label", REQUIRED})}))), \
            .help = "Nothing was done; repeat the call with answers"}, \
           {"site", .help = "A site that the move would generate"}, \
           {"stopped", CHOICES("locked", "interrupted"), .help = "Why the walk ended early"}, \
           CUES, NOTICES)

const Method play_methods[] = {
    {"party.get", "Say where the party or a character stands, and what time it is",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN, CHARACTER, VIEW),
     FIELDS(REVISION, {"traveller", REQUIRED}, PLACE_FIELDS, {"name", REQUIRED},
            {"clock", OBJECT_OF(FIELDS(CLOCK_FIELDS)), REQUIRED}, {"splitParty", BOOLEAN, REQUIRED},
            {"sight", INTEGER, REQUIRED, .help = "In cells; with lineOfSight, in the dark"}, RULES,
            {"explored", INTEGER, REQUIRED, .help = "The node's revealed cells"},
            {"apart", OBJECTS({"id", REQUIRED}, {"name"}, PLACE_FIELDS)},
            {"miniMap", OBJECT_OF(FIELDS(PLACE_FIELDS, {"block", OBJECT_OF(FIELDS(AREA_FIELDS))})),
             .help = "The matching place in the parent"},
            CUES, OWN_CHARACTER),
     handle_read, work_get_party},

    {"party.exits", "List the ways out of a traveller's node",
     ROLE_SPECTATOR, FIELDS(CAMPAIGN, CHARACTER, VIEW),
     FIELDS(REVISION,
            {"exits", OBJECTS({"exit", REQUIRED, .help = "For party.leave"}, {"label", REQUIRED},
                              {"kind", REQUIRED, CHOICES("edge", "tile", "fallback")},
                              {"via", CHOICES("door", "stairs-up", "stairs-down")},
                              {"inReach", BOOLEAN, REQUIRED}, {"x", COORDINATE}, {"y", COORDINATE},
                              {"to"}, {"name"}, {"crosses", BOOLEAN})}),
     handle_read, work_get_exits},

    {"party.move", "Walk to a cell, and on through its link or exit",
     ROLE_PLAYER,
     FIELDS(CAMPAIGN, POINT_FIELDS, {"enter", BOOLEAN, .help = "If false, stay on the cell"}, TRIP),
     TRIP_RESULT, handle_trip, work_move},

    {"party.leave", "Take a way out",
     ROLE_PLAYER, FIELDS(CAMPAIGN, {"exit", .help = "A side, X,Y or fallback"}, TRIP),
     TRIP_RESULT, handle_trip, work_leave},

    {"party.teleport", "Put the party or a character anywhere, at once",
     ROLE_GM,
     FIELDS(CAMPAIGN, {"node", .help = "By default the same"},
            {"x", COORDINATE, .help = "Without x and y, the node's start"}, {"y", COORDINATE}, TRIP),
     TRIP_RESULT, handle_trip, work_teleport},

    {"party.split", "Let characters move alone, or gather them and end that",
     ROLE_GM, FIELDS(CAMPAIGN, {"split", BOOLEAN, .fallback = "true"}, TRIP),
     TRIP_RESULT, handle_trip, work_split},

    {"party.regroup", "Bring everyone to a character, or to the party's marker",
     ROLE_GM, FIELDS(CAMPAIGN, TRIP), TRIP_RESULT, handle_trip, work_regroup},

    {0},
};
/* clang-format on */
