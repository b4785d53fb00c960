/* A map as the rules that pick pieces see it. */
#pragma once

#include "core/map/pieces.h"

typedef struct {
    MwPiece piece;
    MwMeaning meaning;
    MwNetwork joins;
    /* The layer that it lies on. For a new tile, the one that would suit it, or -1. */
    int layer;
} MwStackTile;

/* A stack is an array of MwStackTile, bottom first. */
typedef struct {
    MwRect bounds;
    /* Appends a cell's tiles. */
    void (*read)(MwPoint at, GArray *stack, gpointer user);
    void (*write)(MwPoint at, const GArray *stack, gpointer user);
    gpointer user;
    MwProjection projection;
} MwStacks;
