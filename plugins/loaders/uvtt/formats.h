/* The entry points of the two formats. */
#pragma once

#include <mapwright/plugin.h>

gboolean uvtt_recognise(GBytes *bytes);
gboolean uvtt_read(MwJob *job, GBytes *bytes, MwMap *map, GError **error);
gboolean uvtt_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error);

/* Returns whether a map with that `ambient_light`, which may be NULL, is dark. */
gboolean uvtt_is_dark(const char *ambient);

gboolean foundry_write(MwJob *job, const MwMap *map, MwSink *sink, GError **error);
