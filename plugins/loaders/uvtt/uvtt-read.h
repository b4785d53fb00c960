/* What the stages of reading Universal VTT share. */
#pragma once

#include "geometry.h"

/* uvtt-parse.c */

/* Returns the file's object, new and without `image`; or NULL. `*picture` gets the new bytes of
 * that, or NULL if the file has none. */
JsonObject *uvtt_parse(GBytes *bytes, GBytes **picture, GError **error);

/* uvtt-features.c */

/* Takes the walls, portals and lights out of `file`, and gives them to a map that has its size.
 * `shift` leads from the file's coordinates to the map's. The portals and lights that lie outside
 * the map are put back, as `portals_outside` and `lights_outside`. */
gboolean uvtt_read_features(MwJob *job, JsonObject *file, MwVertex shift, MwMap *map,
                            GError **error);

/* Reads {"x", "y"}. `node` may be NULL, and `name` is for the error. */
gboolean uvtt_read_vertex(JsonNode *node, const char *name, MwVertex *at, GError **error);
