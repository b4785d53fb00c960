/* The one way in and out for JSON. json-glib holds the trees, but neither parses nor writes them:
 * its parser is unbounded and lenient, and its writer can emit invalid JSON. */
#pragma once

#include <json-glib/json-glib.h>
#include <mapwright/grid.h>

G_BEGIN_DECLS

#define MW_JSON_MAX_DEPTH 64
/* The sites of the largest town take 2,600,000. */
#define MW_JSON_MAX_VALUES 3000000
/* An object takes some 300 bytes, so these are counted apart. */
#define MW_JSON_MAX_OBJECTS 1000000

/* Parses a protocol message strictly. Returns a new tree, or NULL with MW_ERROR_PARSE or _LIMIT. */
JsonNode *mw_json_parse(const char *text, gsize length, GError **error);

/* The same, and sets how many `values` it holds. */
JsonNode *mw_json_parse_counting(const char *text, gsize length, guint *values, GError **error);

/* Parses what Mapwright itself wrote, which may hold any number of values. Returns a new object, or
 * NULL. */
JsonObject *mw_json_parse_own(const char *text, gsize length, GError **error);

/* A value that is streamed instead of stored. `text` is not terminated. */
typedef struct {
    enum {
        MW_JSON_NULL,
        MW_JSON_BOOLEAN,
        MW_JSON_NUMBER,
        MW_JSON_STRING,
    } type;
    const char *text;
    gsize length;
} MwJsonScalar;

/* Lets a map reader take its cells one at a time, so that they never become nodes. */
typedef struct {
    /* Offered each container. `keys[0..depth)` lead to it, with NULL for an array item. Returns a
     * new node to stand in its place, and so claims its contents, or NULL to have it stored. */
    JsonNode *(*claim)(const char *const *keys, guint depth, gboolean is_object, gpointer user);
    /* Takes one value of the claimed container. `key` is NULL in an array. */
    gboolean (*take)(const char *key, const MwJsonScalar *value, gpointer user, GError **error);
} MwJsonStream;

/* Parses a user's file, which must hold an object; a byte order mark and comments are allowed,
 * and two values for one key are not. `stream` may be NULL. Returns a new object, or NULL with an
 * error that gives line, column and cause. */
JsonObject *mw_json_parse_file(GBytes *bytes, const MwJsonStream *stream, gpointer user,
                               GError **error);

/* Likewise for a file that may hold any value. Returns a new tree, or NULL. */
JsonNode *mw_json_parse_any_file(GBytes *bytes, GError **error);

/* Returns whether `bytes` start as a JSON object, with one of the member names in `keys` (which
 * ends in NULL) at its top level. Nothing is stored, and a fault after that name goes unnoticed.
 * An object that is damaged before it counts as having it, so that a reader names the fault. */
gboolean mw_json_has_key(GBytes *bytes, const char *const *keys);

/* Returns whether a file opens with a brace, whatever follows. */
gboolean mw_json_starts_as_object(GBytes *bytes);

/* Append compact JSON to `out`. */
void mw_json_append(GString *out, JsonNode *node);
void mw_json_append_object(GString *out, JsonObject *object);
void mw_json_append_members(GString *out, JsonObject *object);
void mw_json_append_string(GString *out, const char *text);

/* Returns the node as a new string of compact JSON. */
char *mw_json_text(JsonNode *node);
char *mw_json_object_text(JsonObject *object);

/* Returns the new bytes of a file for people to edit, with what fits on a line kept on one. */
GBytes *mw_json_pretty(JsonObject *object);

/* Returns the node as a new string cut short for an error message. */
char *mw_json_excerpt(JsonNode *node);

/* Each returns a new node. The last two take over the reference they are given. */
JsonNode *mw_json_string(const char *text);
JsonNode *mw_json_int(gint64 value);
JsonNode *mw_json_bool(gboolean value);
JsonNode *mw_json_take_object(JsonObject *object);
JsonNode *mw_json_take_array(JsonArray *array);

/* Return a new container, which the parent owns, added under `name` or at the end. */
JsonObject *mw_json_add_object(JsonObject *parent, const char *name);
JsonArray *mw_json_add_array(JsonObject *parent, const char *name);
JsonObject *mw_json_push_object(JsonArray *parent);

/* Set the `x` and `y` of `object`; the second also its `width` and `height`. They return it. */
JsonObject *mw_json_set_point(JsonObject *object, MwPoint at);
JsonObject *mw_json_set_rect(JsonObject *object, MwRect rect);

/* Sets member `name` of `into` to that of `from` (which may be NULL), if it has one. */
void mw_json_copy_member(JsonObject *into, JsonObject *from, const char *name);

/* Returns a new object that shares the members of `object`, which may be NULL. */
JsonObject *mw_json_clone(JsonObject *object);

/* Sets every member of `from` (which may be NULL) in `into`; objects in both are merged in turn. */
void mw_json_merge(JsonObject *into, JsonObject *from);

/* Read a value as people type it: 3, 3.0 and "3" are all three; true, 1 and "true" are all true.
 * Each returns FALSE if the node is something else. */
gboolean mw_json_to_number(JsonNode *node, double *out);
gboolean mw_json_to_int(JsonNode *node, gint64 *out);
gboolean mw_json_to_bool(JsonNode *node, gboolean *out);
gboolean mw_json_scalar_to_int(const MwJsonScalar *value, gint64 *out);

/* Returns the string that the node holds, or NULL if it is NULL or holds something else. */
const char *mw_json_to_string(JsonNode *node);

/* Returns the member that `object` holds; NULL if it is absent or null, or `object` is NULL. */
JsonNode *mw_json_member(JsonObject *object, const char *name);

/* Return the member that `object` holds; NULL or `fallback` if it is absent or of another type. */
const char *mw_json_peek_string(JsonObject *object, const char *name);
JsonObject *mw_json_peek_object(JsonObject *object, const char *name);
JsonArray *mw_json_peek_array(JsonObject *object, const char *name);
gint64 mw_json_peek_int(JsonObject *object, const char *name, gint64 fallback);
double mw_json_peek_number(JsonObject *object, const char *name, double fallback);
gboolean mw_json_peek_bool(JsonObject *object, const char *name, gboolean fallback);

/* Returns the length of `array`, which may be NULL. */
guint mw_json_length(JsonArray *array);

/* Sets MW_ERROR_INVALID_INPUT to `NAME is VALUE; expected WHAT`. `node` may be NULL. */
void mw_json_set_mismatch(GError **error, const char *name, JsonNode *node, const char *expected);
#define mw_json_mismatch(...) (mw_json_set_mismatch(__VA_ARGS__), FALSE)

/* Takes the members that a reader understands out of an object, so that the rest can be carried.
 * The first wrong one sets `*error`; later calls then change nothing, and one check at the end
 * does. An absent or null member leaves `*out` as it is. */
typedef struct {
    JsonObject *object;
    GError **error;
    gboolean failed;
} MwFields;

void mw_fields_int(MwFields *fields, const char *name, int min, int max, int *out);
void mw_fields_number(MwFields *fields, const char *name, double *out);
void mw_fields_bool(MwFields *fields, const char *name, gboolean *out);
/* These free the old `*out` and store a string or reference that the caller owns. */
void mw_fields_string(MwFields *fields, const char *name, char **out);
void mw_fields_object(MwFields *fields, const char *name, JsonObject **out);
void mw_fields_array(MwFields *fields, const char *name, JsonArray **out);
/* Like mw_fields_array(), for an array of nothing but objects. */
void mw_fields_objects(MwFields *fields, const char *name, JsonArray **out);

G_END_DECLS
