/* A map's features as people read and edit them. */
#pragma once

#include "operations.h"

#include <mapwright/room-key.h>
#include <mapwright/rooms.h>

/* feature-edit.c */

/* Changes the map as the request's `title`, `story`, `features`, `set` and `remove` say, and adds
 * the `ids` that it made to `result`. The map is of no use after a failure. */
gboolean features_edit(MwMap *map, JsonObject *params, JsonObject *result, GError **error);

static inline gboolean
feature_is_inferred(const MwMap *map, JsonObject *feature)
{
    return mw_json_peek_bool(feature, MW_INFERRED, FALSE) &&
           !mw_json_member(mw_map_find_feature(map, mw_feature_id(feature)), MW_INFERRED);
}

/* feature-key.c */

/* Adds the lines of a key for a GM to read. */
void features_write_key(const MwRoomKey *sorted, JsonArray *lines);
