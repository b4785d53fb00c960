/* A map as a virtual tabletop takes it: one picture, with the walls, doors and lights on it. */
#pragma once

#include "geometry.h"

/* Foundry refuses a smaller grid. */
#define VTT_SMALLEST_SCALE 20

/* picture.c */

typedef struct {
    GBytes *bytes;
    /* Pixels to a cell. A picture that is the map's own may have a few more or fewer. */
    int scale;
    /* The cells that it covers: the extent, but for a cropped picture that is the map's own. */
    MwVertex origin, size;
    /* It is drawn in ink; it shows the map's light and darkness already. */
    gboolean is_ink, is_lit;
} VttPicture;

/* What a format can do. */
typedef struct {
    /* Only the GM sees that a door is secret or locked. */
    gboolean has_secrets;
    /* It darkens the picture itself. */
    gboolean has_darkness;
    /* It stretches a picture to the grid. */
    gboolean stretches;
    /* Its picture may begin within a cell. */
    gboolean crops;
} VttFormat;

/* Returns the static id of the renderer that draws the map. */
const char *vtt_choose_renderer(MwJob *job, const MwMap *map);

/* Fills in the picture of just the cells of `extent`, with nothing on it that is for the GM. */
gboolean vtt_draw(MwJob *job, const MwMap *map, MwRect extent, const VttFormat *format,
                  VttPicture *picture, GError **error);

/* tabletop.c */

typedef struct {
    MwRect extent;
    VttGeometry geometry;
    VttPicture picture;
    gboolean is_dark;
    /* What the map keeps of the Universal VTT file that it came from, or NULL. It is borrowed. */
    JsonObject *rest;
} VttTabletop;

/* Returns a new one of a disguised map, or NULL. */
VttTabletop *vtt_tabletop_new(MwJob *job, const MwMap *map, const VttFormat *format,
                              GError **error);
void vtt_tabletop_free(VttTabletop *tabletop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VttTabletop, vtt_tabletop_free)
