/* Custom properties, as Tiled has them: an ordered list, in which a name may repeat. */
#pragma once

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

typedef struct {
    char *name;
    /* "string", "int", "float", "bool", "color", "file", "object", "class" or "list". */
    char *type;
    JsonNode *value;
    /* The name of a user-defined type, or NULL. */
    char *custom_type;
} MwProperty;

/* Returns a new empty list of MwProperty. */
GPtrArray *mw_properties_new(void);

/* Returns the static name of the type that a value suggests. */
const char *mw_property_type_of(JsonNode *value);

/* Appends a property, and takes over `value`. A NULL `type` is told from the value. Returns the
 * property, which the list owns. */
MwProperty *mw_properties_add(GPtrArray *properties, const char *name, const char *type,
                              JsonNode *value);

/* Appends a copy of each property of `from`. */
void mw_properties_copy(GPtrArray *properties, const GPtrArray *from);

/* Returns the value, which the list owns, of the last property called `name`; NULL if none. */
JsonNode *mw_properties_get(const GPtrArray *properties, const char *name);

/* Removes every property called `name`. */
void mw_properties_remove(GPtrArray *properties, const char *name);

G_END_DECLS
