/* Shapes that are measured in a frame of their own. They gather in the town's path until that is
 * filled, inked or stroked. All closed ones run clockwise, so that overlaps fill once. */
#pragma once

#include "town.h"

/* An origin and two axes, of which `y` is a right turn from `x`. */
typedef struct {
    MwPointF at, x, y;
} Frame;

/* `way` is a unit vector. */
static inline Frame
frame_along(MwPointF at, MwPointF way)
{
    return (Frame){at, way, {-way.y, way.x}};
}

/* `angle` is in radians, clockwise. */
static inline Frame
frame_at_angle(MwPointF at, double angle)
{
    return frame_along(at, (MwPointF){cos(angle), sin(angle)});
}

static inline MwPointF
frame_point(Frame frame, double x, double y)
{
    return point_add(point_add(frame.at, frame.x, x), frame.y, y);
}

static inline Frame
frame_moved(Frame frame, double x, double y)
{
    return (Frame){frame_point(frame, x, y), frame.x, frame.y};
}

/* Turns it clockwise. */
static inline Frame
frame_turned(Frame frame, guint quarters)
{
    while (quarters--)
        frame = frame_along(frame.at, frame.y);
    return frame;
}

/* Returns a frame whose `y` points to a side. */
static inline Frame
frame_facing(Frame frame, MwDirection side)
{
    return frame_turned(frame, opposite_of(side));
}

static inline double
point_distance(MwPointF a, MwPointF b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Returns a frame in the middle of a line, with `x` along it. */
static inline Frame
frame_between(MwPointF from, MwPointF to)
{
    return frame_along(point_between(from, to, 0.5), point_unit(point_add(to, from, -1)));
}

/* Returns a place moved as the shadow of something that high is. */
static inline MwPointF
cast(MwPointF at, double height)
{
    return point_add(at, SUNLIGHT, height);
}

void mw_sketch_polygon(const Town *town, const MwPointF *corners, guint count);

/* Adds a box round the frame's origin, by half of each side. */
void mw_sketch_box(const Town *town, Frame frame, double half_x, double half_y);

void mw_sketch_line(const Town *town, MwPointF from, MwPointF to);
void mw_sketch_disc(const Town *town, MwPointF middle, double radius);

/* Adds a pier that stands in a stream along `y`, and is pointed beyond `half_y`. */
void mw_sketch_cutwater(const Town *town, Frame frame, double half_y);

/* Adds a ring of rounded lobes, as of leaves. */
void mw_sketch_puff(const Town *town, MwPointF middle, double radius, guint lobes, MwPoint seed);

/* Each adds the ground that such a shape covers or shades, if it is that high. */
void mw_sketch_box_shadow(const Town *town, Frame frame, double half_x, double half_y,
                          double height);
void mw_sketch_disc_shadow(const Town *town, MwPointF middle, double radius, double height);

void mw_sketch_fill(const Town *town, MwColor color);
void mw_sketch_stroke(const Town *town, MwColor color, double width);

/* Fills it on whole pixels, which halves its length as text. It is for marks that may be rough. */
void mw_sketch_dab(const Town *town, MwColor color);

/* Fills it, and gives it a fine outline. */
void mw_sketch_ink(const Town *town, MwColor color);

/* Raises a field to the distance into a band along a line. */
void mw_field_add_band(Field *field, MwPointF from, MwPointF to, double half_width);
