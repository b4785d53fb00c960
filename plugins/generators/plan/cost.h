/* What is wrong with an arrangement of boxes, as one number to bring down. */
#pragma once

#include "plan.h"

typedef struct {
    Plan *plan;
    Level *level;
    /* What a cell of overlap, or of a missed hint, costs. It rises as the search cools. */
    int strictness;
    /* Whether all the links are there yet. */
    gboolean joined;
    /* The links between each two rooms, row after row, or 0 if there is no way; NULL to ignore. */
    guint8 *hops;
    /* The level's links, nearest to the gate first, or NULL. */
    GPtrArray *outward;
} Layout;

/* Return the part of the cost that moving one room changes, and the part that any move may. */
int layout_cost_of_room(const Layout *layout, const Room *room);
int layout_cost_of_whole(const Layout *layout);

/* Returns what a straight corridor between two rooms would cost, with all that it cuts through. */
int level_cost_of_way(const Level *level, const Room *a, const Room *b);

/* Estimates the walk from the gate to the middle of each room, over `links`. It is exact after
 * enough `rounds`, and after one if the links are a tree and listed outward. */
void level_estimate_walks(const Level *level, const GPtrArray *links, int rounds, int *walks);

/* Returns by how much `walk` falls short of making the level's far room the farthest. */
int level_miss_farthest(const Level *level, const int *walks, int walk);
