/* Cuts paths to a box, since a display list has no clipping. Curves become short lines. */
#pragma once

#include <mapwright/display-list.h>

/* Returns a new path that fills what `path` fills within the box. */
GArray *mw_path_clip_area(const GArray *path, MwRectF box);

/* Returns a new path of the stretches of `path` that lie within the box. */
GArray *mw_path_clip_line(const GArray *path, MwRectF box);
