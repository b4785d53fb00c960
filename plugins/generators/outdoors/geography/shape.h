/* Sets of cells, and the lines along which their names are written. */
#pragma once

#include <mapwright/feature.h>

#define MOST_BASELINE_POINTS 12

typedef struct {
    MwRect box;
    /* For each cell of the box, whether it belongs. */
    guint8 *inside;
    guint cells;
} Shape;

typedef struct {
    /* 0, or from 2. */
    int count;
    MwVertex points[MOST_BASELINE_POINTS];
} Baseline;

/* Returns a new shape without cells, which may get those of `box`. */
Shape shape_new(MwRect box);

/* Returns a new shape of the cells in `box` that have `label`, on a map of that width. */
Shape shape_of_label(const guint *labels, int width, guint label, MwRect box);
void shape_clear(Shape *shape);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shape, shape_clear)

static inline gsize
shape_index(const Shape *shape, MwPoint at)
{
    return (gsize)(at.y - shape->box.y) * shape->box.width + at.x - shape->box.x;
}

static inline gboolean
shape_holds(const Shape *shape, MwPoint at)
{
    return mw_rect_contains(shape->box, at) && shape->inside[shape_index(shape, at)];
}

/* Adds a cell of its box that it does not have. */
static inline void
shape_add(Shape *shape, MwPoint at)
{
    shape->inside[shape_index(shape, at)] = TRUE;
    shape->cells++;
}

/* Returns whether it has a cell in `window`. */
gboolean shape_meets(const Shape *shape, MwRect window);

/* Returns new depths for the cells of the box: how far each is from outside, in half cells. */
guint16 *shape_depths(const Shape *shape);

/* Returns a line or a gentle arc inside the shape and along it, from west to east. */
Baseline shape_baseline(const Shape *shape);

/* Returns a line through cells that follow each other, or through the middle ones of many. */
Baseline course_baseline(const MwPoint *cells, guint count);

static inline MwPoint
baseline_cell(const Baseline *baseline, int index)
{
    return (MwPoint){(int)baseline->points[index].x, (int)baseline->points[index].y};
}

/* Sets a feature's `points`, counted from `origin` and divided by `stride`. */
void baseline_write(const Baseline *baseline, MwPoint origin, int stride, JsonObject *feature);
