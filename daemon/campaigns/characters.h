/* Which traveller a request is about. */
#pragma once

#include "campaign-thread.h"
#include "campaign/play/play.h"

/* The one that the request names, or else the connection's own character if there is such a one. */
gboolean task_find_watched(const Task *task, MwTraveller *traveller, GError **error);

/* A player moves only the character that the connection is bound to, as players know it. */
gboolean task_find_mover(const Task *task, MwTrip *trip, GError **error);
