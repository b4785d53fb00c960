/* A map's features as Tiled's object layers. docs/formats.md describes them for people. */
#pragma once

#include "tiled.h"

/* The value of the TILED_NOTES property that marks our group, and the layer of plugins' kinds. The
 * other layers have their kind there. */
#define TILED_ANY_FEATURES "features"
/* In our notes: `firstLayer`, `firstObject` and `lastObject`, the ids that features were given.
 * They tell those from the layers and objects that the map had of its own. */
#define TILED_FEATURE_IDS "featureIds"

/* Properties of an object that are no fields. This one leads from a rect to the rest of a room. */
#define TILED_PART_OF "partOf"
/* True for a plugin's feature that lies nowhere. */
#define TILED_NO_PLACE "noPlace"
/* A polyline's points as JSON, where Tiled would round them. */
#define TILED_EXACT_POINTS "exactPoints"

/* feature-kinds.c */

typedef struct {
    MwFeatureKind kind;
    const char *name, *color;
} FeatureLayer;

/* Bottom first. */
#define TILED_FEATURE_LAYERS 9
extern const FeatureLayer tiled_feature_layers[TILED_FEATURE_LAYERS];

/* Returns the kind that a class or a layer's name stands for, in any letter case and in the
 * singular or the plural; or MW_FEATURE_OTHER. `name` may be NULL. */
MwFeatureKind tiled_kind_named(const char *name);

/* Returns the kind whose layer and shapes a feature takes. Places and labels go with plugins'
 * kinds, since games give those words to layers and classes of their own. */
MwFeatureKind tiled_kind_of(JsonObject *feature);

/* feature-projection.c */

/* An object's pixels are `origin + cells * pitch`. */
typedef struct {
    MwVertex origin, pitch;
    gboolean isometric;
    int tile_width, tile_height;
} Projection;

/* `header` has the members of the map that the model only carries. */
Projection tiled_projection(const MwMap *map, JsonObject *header);

MwVertex tiled_to_pixels(const Projection *projection, MwVertex cells);

/* Rounds to a thousandth of a cell. */
MwVertex tiled_to_cells(const Projection *projection, MwVertex pixels);

/* Returns a layer's offset, which is on the screen, in the pixels of objects. */
MwVertex tiled_layer_offset(const Projection *projection, const MwLayer *layer);

/* feature-fields.c */

/* Adds a property to an object's entry. It takes over `value`. */
void tiled_add_property(JsonObject *entry, const char *name, const char *type, JsonNode *value);

/* Returns the value, which the entry owns, of its property of that name in any case; or NULL. */
JsonNode *tiled_find_property(JsonObject *entry, const char *name);

/* Likewise for the property that holds a feature's id. */
JsonNode *tiled_find_id(JsonObject *entry);

/* Gives an object's entry the class, name and properties for the members of `fields`. */
void tiled_write_fields(JsonObject *entry, JsonObject *fields);

/* Sets the fields that an object's entry gives in a feature that has its kind. `references` gets
 * those that are Tiled's ids of other objects. */
gboolean tiled_read_fields(JsonObject *entry, JsonObject *feature, JsonObject *references,
                           GError **error);

/* feature-shapes.c */

typedef struct {
    Projection projection;
    /* That of the object's layer. */
    MwVertex offset;
    /* How many cells have been tested against polygons. */
    gint64 tested;
} ShapeReader;

/* Gives a feature the place of an object. A rect is added to those that it has. */
gboolean tiled_read_place(ShapeReader *reader, const MwObject *object, JsonObject *feature,
                          GError **error);

/* find-features.c */

/* An object that stands for a feature, or for one more rect of it. */
typedef struct FeatureObject FeatureObject;

struct FeatureObject {
    MwObject *object;
    MwLayer *layer;
    /* What the object carries. */
    JsonObject *entry;
    /* Tiled's id, or G_MAXINT64. */
    gint64 id;
    MwVertex offset;
    char *kind;
    /* The object that has the fields; NULL if this is it. */
    FeatureObject *whole;
    JsonObject *feature, *references;
};

/* Returns a new array of FeatureObject, in the order of the map. `ids` may be NULL. */
GPtrArray *tiled_find_features(const MwMap *map, const Projection *projection, JsonObject *ids);

/* Takes those objects out of the map, with the layers and groups that held nothing else. */
void tiled_remove_features(MwMap *map, const GPtrArray *found);

/* read-features.c */

/* Frees the ids from `first` on, which objects that were taken out had, so that writing again gives
 * the same file. It does nothing for 0. */
void tiled_release_object_ids(JsonObject *header, gint64 first);

/* Turns the objects that stand for features into the map's features. */
gboolean tiled_read_features(MwMap *map, JsonObject *header, JsonObject *ids, GError **error);

/* write-objects.c */

/* Return a new entry, which the list or `parent` owns. The object is a rectangle, in pixels. The
 * layer is a hidden group or an empty object layer, with the next id of `header`. */
JsonObject *tiled_add_object(JsonArray *objects, gint64 id, const char *type, MwVertex at,
                             MwVertex size);
JsonObject *tiled_add_layer(JsonObject *header, JsonObject *parent, MwLayerKind kind,
                            const char *name);

/* Returns a number as Tiled rounds it on saving. */
double tiled_as_saved(double value);

/* Returns whether the game that the map is for can bear object layers that it does not know. */
gboolean tiled_allows_object_layers(const MwMap *map);

/* write-features.c */

/* Moves the `features` of our notes to layers on top of those in `header`. */
void tiled_write_features(const Writer *writer, JsonObject *header, JsonObject *notes);
