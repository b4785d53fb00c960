#pragma once

#include "server.h"

/* Ends with an entry whose name is NULL. */
extern const Method invitation_methods[];
