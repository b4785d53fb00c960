/* A map as a picture, by the options of a job. */
#pragma once

#include "pens.h"

/* Returns whether a picture holds the map in its own shape. It puts any other on square cells. */
gboolean map_picture_suits(const MwMap *map);

gboolean map_picture_write(MwJob *job, const MwMap *map, PictureWriter write, MwSink *sink,
                           GError **error);
