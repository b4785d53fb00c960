/* A map's walls, doors and lights as a virtual tabletop takes them. All is measured in cells from
 * the top-left corner of the map's extent. */
#pragma once

#include <mapwright/plugin.h>

/* The name under which a map and its features keep what only Universal VTT has. */
#define UVTT_FAMILY "uvtt"
/* The `type` of a wall feature that is the outline of a pillar or the like. */
#define OBJECT_WALL "object"

typedef struct {
    MwVertex from, to;
} VttSegment;

typedef enum {
    VTT_WALLS,
    /* The outlines of a town's buildings. */
    VTT_BUILDINGS,
    /* The outlines of what blocks sight: solid things, and those that can be walked through. */
    VTT_OBSTACLES,
    VTT_THICKETS,
    VTT_BARRIERS,
} VttBarrier;

typedef enum {
    VTT_DOOR,
    VTT_PORTCULLIS,
    VTT_WINDOW,
    /* The mouth of a cave, which nothing opens or shuts. */
    VTT_GAP,
} VttLeaf;

typedef enum {
    VTT_CLOSED,
    VTT_OPEN,
    VTT_LOCKED,
} VttState;

/* What fills an opening. */
typedef struct {
    VttLeaf leaf;
    VttState state;
    gboolean secret;
} VttFitting;

typedef struct {
    VttSegment ends;
    VttFitting fitting;
    /* What it is set in: VTT_WALLS or VTT_BUILDINGS. */
    VttBarrier barrier;
    gboolean freestanding;
    /* The members of its Universal VTT entry that we do not model, or NULL. It is borrowed. */
    JsonObject *rest;
} VttPortal;

typedef struct {
    MwVertex at;
    double radius;
    MwColor color;
    /* As a portal's. */
    JsonObject *rest;
} VttLight;

typedef struct {
    /* Of VttSegment, in no order. They leave a gap for each portal. */
    GArray *segments[VTT_BARRIERS];
    /* Of VttPortal and of VttLight. */
    GArray *portals, *lights;
} VttGeometry;

static inline void
vtt_add_segment(GArray *segments, MwVertex from, MwVertex to)
{
    g_array_append_vals(segments, &(VttSegment){from, to}, 1);
}

static inline MwVertex
vtt_between(MwVertex a, MwVertex b, double share)
{
    return (MwVertex){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

/* chain.c */

/* Returns a new array of polylines, each a GArray of MwVertex, that covers the segments. No piece
 * is without length, straight runs are merged, and no line ends where another does. A loop ends on
 * its first point. The order of the segments makes no difference. */
GPtrArray *vtt_chain(const GArray *segments);
