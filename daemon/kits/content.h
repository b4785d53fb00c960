/* A kit's content: all that makes its map, as one JSON object. Nothing here touches the store. */
#pragma once

#include <mapwright/json.h>
#include <mapwright/option.h>

#define KIT_MAX_CONTENT_MEGABYTES 4
#define KIT_MAX_PICTURE_MEGABYTES 32

/* content.c */

extern const MwOption kit_content_fields[];

/* Gives a new kit's content the members that it lacks, but for its name. */
void kit_content_complete(JsonObject *content);

/* Fails unless the content is sound, and within the limits. */
gboolean kit_content_check(JsonObject *content, GError **error);

/* Fails if pictures of this many bytes are too much for one kit. */
gboolean kit_check_picture_bytes(gint64 bytes, GError **error);

/* Returns the list of its sheets, which the content owns; or NULL. */
JsonArray *kit_sheets(JsonObject *content);

/* Returns the file name, which the content owns, of the sheet at `index`; or NULL. */
const char *kit_sheet_filename(JsonObject *content, guint index);

/* ops.c */

/* Compares deeply. NULL, null and an empty list or object are all the same. */
gboolean kit_values_equal(JsonNode *a, JsonNode *b);

/* Applies one op, and puts the JSON of the op that takes it back before the others in `inverse`.
 * Unless `force`, fails with MW_ERROR_CONFLICT if what it would replace is not what it expects. */
gboolean kit_op_apply(JsonObject *content, JsonObject *op, gboolean force, GQueue *inverse,
                      GError **error);
