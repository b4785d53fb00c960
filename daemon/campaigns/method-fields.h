/* The parameters and results that methods on campaigns share. */
#pragma once

#include "daemon/rpc/method-fields.h"

/* clang-format off */
#define CAMPAIGN {"campaign", REQUIRED, .help = "Its id"}
#define NODE {"node", REQUIRED, .help = "Its id, or a name that only it has"}
#define REVISION {"revision", INTEGER, REQUIRED}
#define VIEW {"view", CHOICES("gm", "players"), .help = "With players, the GM gets what they would"}
/* clang-format on */
