/* A map that is ready to be drawn on pages at one size. */
#pragma once

#include "../map-picture.h"
#include "canvas.h"

typedef struct {
    const MwMap *map;
    /* Of JsonObject: the rooms to number if the map records none; or NULL. */
    const GPtrArray *rooms;
    /* Whether it has the GM's marks. */
    gboolean key;
    /* A mat has a grid whatever it shows, and a darker one. */
    gboolean is_mat;
    /* Only a part of it is drawn, so it is never too large for vectors. */
    gboolean is_part;
    gboolean without_names;
    /* A projected map numbers its own rows and columns, since no ruler can. */
    gboolean has_numbers;
    /* It is drawn with the margin of map_picture_sheet(). */
    gboolean has_margin;
} PlateSubject;

typedef struct Plate Plate;

/* Returns a new plate with `cell` points to a cell, or NULL. */
Plate *plate_new(Canvas *canvas, const PlateSubject *subject, double cell, GError **error);
void plate_free(Plate *plate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plate, plate_free)

/* Draws some cells, with their corner at `at`. */
gboolean plate_draw(Plate *plate, MwRectF cells, MwPointF at, GError **error);

/* Returns whether it is of a town or a land, which has names, and a scale and legend of its own. */
gboolean map_is_overland(const MwMap *map);

/* What of a map is worth the paper: not the void, and not the depths of solid rock. */
typedef struct {
    MwRect bounds;
    /* A byte for each cell of the bounds, row by row; NULL if all are worth it. */
    guint8 *cells;
} Substance;

Substance map_substance(const MwMap *map);

static inline void
substance_clear(Substance *substance)
{
    g_free(substance->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Substance, substance_clear)
