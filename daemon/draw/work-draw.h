#pragma once

#include "daemon/campaigns/campaign-thread.h"

#define MAX_DRAWN_AREAS 64
#define MAX_KEPT_CLEAR 1000

/* Gives the display lists of some `areas` of the `node`. */
gboolean work_draw(Task *task, GError **error);
gboolean work_extract_art(Task *task, GError **error);
