#pragma once

#include "core/host/host.h"

/* Returns a new image of the cells that node.art's `picture` asks for, or NULL. */
MwImage *picture_part_draw(MwRequestContext *context, JsonObject *params, GError **error);
