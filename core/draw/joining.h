/* Gives walls, doors, roads, rivers and shores the pieces that meet their neighbours. */
#pragma once

#include "core/map/pieces.h"

typedef struct {
    MwPiece piece;
    MwMeaning meaning;
    MwNetwork joins;
    /* The layer that it lies on. For a new tile, the one that would suit it, or -1. */
    int layer;
} MwStackTile;

/* A map as the rule sees it. A stack is an array of MwStackTile, bottom first. */
typedef struct {
    MwRect bounds;
    /* Appends a cell's tiles. */
    void (*read)(MwPoint at, GArray *stack, gpointer user);
    void (*write)(MwPoint at, const GArray *stack, gpointer user);
    gpointer user;
} MwStacks;

/* Fits the pieces on and around the filled cells of `changed`. If those were `drawn` with a family,
 * they join every neighbour of their kind; a way is laid on them here, over what they hold.
 *
 * Other pieces change only if they disagree with a changed cell, so two roads that run side by
 * side stay apart. */
void mw_join(const MwStacks *map, const MwGrid *changed, const MwFamily *drawn);
