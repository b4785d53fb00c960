/* A walk within one node: planned, cut short by what is in the way, and then taken. */
#pragma once

#include "play.h"

#define MW_CHOOSE(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    MwTrip *trip;
    MwNode *node;
    MwPoint to;
    gint64 steps;
    /* No way leads there, and the traveller gets there all the same. */
    gboolean forced;
    /* Whether to go on through a link or an exit at its end, and whether that takes a step more. */
    gboolean onward, steps_out;
    /* A door that stops it, which the campaign owns, or NULL. */
    JsonObject *tried;
} MwWalk;

/* Finds the way to `walk->to`, and puts it in the trip's path. If there is none, it is forced. */
void mw_walk_plan(MwWalk *walk);

/* Ends it at the first trap, or before the first door that does not open. The GM is asked. */
void mw_walk_meet_obstacles(MwWalk *walk);

/* Ends it after that many steps. A forced one has no way to stop along, so it is then not made. */
void mw_walk_cut_short(MwWalk *walk, gint64 steps);

/* Sets the trip's minutes, and asks whether to walk on into the night. */
void mw_walk_count_time(MwWalk *walk);

/* Opens its doors, reveals what is seen on the way, moves the traveller and passes the time. */
void mw_walk_take(const MwWalk *walk);

/* Has the traveller look round the cell that it has come to, from the cell `from` or from afar. */
void mw_trip_reach(MwTrip *trip, MwPlace place, const MwPoint *from);
