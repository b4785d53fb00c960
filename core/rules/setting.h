/* These take a map from mw_map_flatten(). */
#pragma once

#include <mapwright/map.h>

gboolean mw_flat_has_meanings(const MwMap *flat);
gboolean mw_flat_seems_open_air(const MwMap *flat);
