/* The outline of a peak, volcano, hill or mesa, seen from the side. */
#pragma once

#include "page.h"

#define PEAK_STEPS 7

typedef struct {
    double width, height;
    /* From the top down, and measured from the figure's foot. A hill has no ridge. */
    MwPointF left[PEAK_STEPS], right[PEAK_STEPS], ridge[PEAK_STEPS];
    gboolean has_crater;
} PeakShape;

PeakShape mw_peak_shape(const Figure *figure);

/* Returns a number from -1 to 1. */
static inline double
peak_luck(const Figure *figure, guint question)
{
    return 2 * chance(figure->seed, 150 + question) - 1;
}
