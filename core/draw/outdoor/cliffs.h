/* The shapes of cliffs, crags and chasms, which both styles draw. */
#pragma once

#include "terrain.h"

#define TERRACES 3
#define CRAG_FACE 0.72

typedef struct {
    const Terrain *terrain;
    const Interior *interior;
    /* The distance into the line of cliffs and slopes, and into the slopes alone; and the two parts
     * of the way downhill. */
    Field *rock, *slopes, *east, *south;
} Cliffs;

/* The part of a face that lies between two ribs. */
typedef struct {
    Rib one, next;
    gboolean is_fall;
} Facet;

/* cliff-shape.c */

Cliffs mw_cliffs_measure(const Terrain *terrain);
void mw_cliffs_clear(Cliffs *cliffs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cliffs, mw_cliffs_clear)

/* Returns a unit vector. */
MwPointF mw_cliffs_downhill(const Cliffs *cliffs, MwPointF at);

/* Returns how much of its height a cliff has, from 0 at a slope to 1. */
double mw_cliffs_height(const Cliffs *cliffs, MwPointF at);

/* Returns a new array of the Facet near the area. */
GArray *mw_cliffs_facets(const Cliffs *cliffs);

/* crag-shape.c */

/* Returns a new field, on the lattice of rock, of the distance into the cells of some kinds. */
Field *mw_rock_measure(const Terrain *terrain, guint bits);

/* Returns a new field that is above 0 on one of a crag's terraces, of which the first is all of it.
 */
Field *mw_crag_terrace(const Field *rock, int terrace);

/* Returns a new array of Facet: the face that rises or drops inwards from a field's outline. */
GArray *mw_rock_ring(const Interior *interior, const Field *field, gboolean rises);
