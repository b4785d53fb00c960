/* The parameters and results that methods on campaigns share. */
#pragma once

#include "daemon/rpc/method-fields.h"

#define MAX_REVISION 9007199254740991.0

/* clang-format off */
#define CAMPAIGN {"campaign", REQUIRED, .help = "Its id"}
#define NODE {"node", REQUIRED, .help = "Its id, or a name that only it has"}
#define REVISION {"revision", INTEGER, REQUIRED}
#define VIEW {"view", CHOICES("gm", "players"), .help = "With players, the GM gets what they would"}
#define CHANGE \
    KEY, \
    {"ifRevision", INTEGER, .max = MAX_REVISION, .help = "Fail unless this is the latest"}, \
    {"label", .help = "What to call it in the history"}
#define OBJECTS(...) LIST_OF(OBJECT_OF(FIELDS(__VA_ARGS__))), REQUIRED
#define CHARACTER {"character", .help = "An id or a name; by default a player's own, or the party"}
#define OWN_CHARACTER \
    {"character", MW_OPTION_OBJECT, \
     .help = "A player's own marker, if it is hidden; with its node as map, if that is unknown"}
#define CUES {"cues", LIST_OF(OBJECT_OF(FIELDS({"id", REQUIRED}, {"name"}))), \
              .help = "Hidden handouts where a traveller stands"}
#define NOTICES \
    {"notices", LIST_OF(OBJECT_OF(FIELDS( \
        {"kind", REQUIRED, CHOICES("room", "trap", "key", "treasure", "door")}, \
        {"message", REQUIRED}, {"traveller", REQUIRED}, PLACE_FIELDS, {"feature"}, {"name"}, \
        {"number", INTEGER}, {"text"}, {"note"}))), \
     .help = "For the GM: what a move has met"}
#define RULES \
    {"scale", REQUIRED, .help = "The node's own, or the one that was guessed"}, \
    {"feet", MW_OPTION_NUMBER, REQUIRED, .help = "To a cell"}, {"stepMinutes", INTEGER, REQUIRED}, \
    {"stepSeconds", INTEGER, REQUIRED, .help = "What each step of a longer walk adds"}, \
    {"lineOfSight", BOOLEAN, REQUIRED, .help = "Otherwise sight is a disc"}, \
    {"lit", BOOLEAN, REQUIRED}
/* clang-format on */
