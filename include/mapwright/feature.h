/* What a map knows beyond its tiles: rooms, doors, keys, treasure, traps, creatures, lights, free
 * walls, named places and labels. A feature is a JSON object, the same in every file and message;
 * docs/features.md gives its fields. A plugin may add kinds and fields. */
#pragma once

#include <mapwright/grid.h>
#include <mapwright/option.h>

G_BEGIN_DECLS

/* Of one map. */
#define MW_MAX_FEATURES 100000
#define MW_MAX_ROOM_CELLS (1 << 26)
/* Of one feature: its compact JSON, its id or kind, and its rects or points. */
#define MW_MAX_FEATURE_BYTES 65536
#define MW_MAX_FEATURE_NAME 64
#define MW_MAX_FEATURE_PARTS 2000

typedef enum {
    /* A plugin's own. */
    MW_FEATURE_OTHER,
    MW_FEATURE_ROOM,
    MW_FEATURE_DOOR,
    MW_FEATURE_KEY,
    MW_FEATURE_TREASURE,
    MW_FEATURE_TRAP,
    MW_FEATURE_CREATURE,
    MW_FEATURE_LIGHT,
    MW_FEATURE_WALL,
    MW_FEATURE_PLACE,
    MW_FEATURE_LABEL,
} MwFeatureKind;

/* The schema. */

MwFeatureKind mw_feature_kind(JsonObject *feature);

/* Returns the static name of a kind; NULL for MW_FEATURE_OTHER, and past the last. */
const char *mw_feature_kind_name(MwFeatureKind kind);

/* Returns the static table of a kind's own fields, besides its id, kind, place and note. */
const MwOption *mw_feature_fields(MwFeatureKind kind);

/* Returns whether players may know that field of a feature that they know of. */
gboolean mw_feature_field_is_public(MwFeatureKind kind, const char *field);

/* Sets those fields of `into` from `source`, which may be NULL. Its place is not among them. */
void mw_feature_copy_public_fields(JsonObject *into, MwFeatureKind kind, JsonObject *source);

/* Returns whether a field holds that text. `feature` may be NULL. */
gboolean mw_feature_says(JsonObject *feature, const char *field, const char *text);

/* Returns whether it is a wall or a door that has `points`, and so takes no cell. */
gboolean mw_feature_is_line(JsonObject *feature);

/* Returns whether it is a place or a label. `feature` may be NULL. */
gboolean mw_feature_is_name(JsonObject *feature);

/* Returns a new copy in which the known fields have their declared types and nulls are left out; or
 * NULL, with an error that names the feature. Nothing is filled in, and nested values are shared.
 */
JsonObject *mw_feature_check(JsonObject *feature, GError **error);

/* For g_ptr_array_sort(): orders rooms by number, with those that have none last. */
int mw_feature_compare_numbers(gconstpointer a, gconstpointer b);

/* Places. These take features that would pass mw_feature_check(). */

/* Returns the feature's id, which it owns. */
const char *mw_feature_id(JsonObject *feature);

/* Returns whether it has an `x` and a `y`, and if so stores them. */
gboolean mw_feature_cell(JsonObject *feature, MwPoint *at);

/* Returns a new array of the MwRect in its `rects`, which is empty if it has none. */
GArray *mw_feature_rects(JsonObject *feature);
void mw_feature_add_rect(JsonObject *feature, MwRect rect);

/* Sets `rects` to cover just the filled cells of `floor`, without overlap. Returns FALSE, and
 * changes nothing, if that takes none or more than MW_MAX_FEATURE_PARTS. */
gboolean mw_feature_set_floor(JsonObject *feature, const MwGrid *floor);

/* A place in cells, where whole numbers are the grid's lines. */
typedef struct {
    double x, y;
} MwVertex;

/* Returns a new array of the MwVertex in its `points`, which is empty if it has none. */
GArray *mw_feature_points(JsonObject *feature);
void mw_feature_add_point(JsonObject *feature, MwVertex point);

/* Returns the smallest rectangle of cells that holds it; an empty one if it has no place. */
MwRect mw_feature_bounds(JsonObject *feature);

/* Returns a new copy that lies `by` further on. */
JsonObject *mw_feature_moved(JsonObject *feature, MwPoint by);

/* Returns a new copy with what lies in `area`, or NULL if nothing does. Rects are cut to it. A line
 * that touches it stays whole, and so does a feature that has no place. */
JsonObject *mw_feature_cropped(JsonObject *feature, MwRect area);

G_END_DECLS
