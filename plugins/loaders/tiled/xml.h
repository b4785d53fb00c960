/* How Tiled's XML corresponds to the tree of its JSON. */
#pragma once

#include "tiled.h"

/* Where the text of an element that Tiled does not define is carried. */
#define XML_TEXT_KEY "#text"

/* xml-schema.c */

typedef enum {
    /* The member is an object. */
    FORM_SINGLE,
    /* The member is a list, with an object for each such element. */
    FORM_LIST,
    /* Likewise, and the object's `type` says which of the four layer elements it is. */
    FORM_LAYER,
    /* Likewise, and the value is spelt as xml-values.c says. */
    FORM_PROPERTY,
    /* It only holds the elements of its parent's list. */
    FORM_WRAPPER,
    /* The member is true. */
    FORM_FLAG,
    /* The member is the list in its `points`. */
    FORM_POINTS,
    /* Its attributes are members of its parent, under the names in xml_image_members. */
    FORM_IMAGE,
    /* Its attributes are members of its parent, and what it holds is their `data`. */
    FORM_DATA,
} Form;

typedef struct {
    /* A NULL parent is any element but a wrapper. A layer has no one name. */
    const char *parent, *name;
    Form form;
    /* The parent's member. */
    const char *key;
} Rule;

/* In the order in which elements are written. It ends with a NULL key. */
extern const Rule xml_rules[];

/* The element for each MwLayerKind. It ends in NULL. */
extern const char *const xml_layer_names[];

/* Pairs of an attribute and a member. It ends in NULLs. */
extern const char *const xml_image_members[][2];

/* Pairs of an attribute of objects and layers, and what it is when left out. It ends in NULLs. */
extern const char *const xml_defaults[][2];

gboolean xml_rule_applies(const Rule *rule, const char *parent);

/* Returns the rule for element `name` inside `parent`, or NULL. */
const Rule *xml_find_rule(const char *parent, const char *name);

/* xml-values.c */

/* Returns a new node for an attribute of one of Tiled's own elements, or NULL. */
JsonNode *xml_read_attribute(const char *name, const char *text, GError **error);

/* Returns the new text of an attribute, or NULL if the value cannot be one. */
char *xml_spell_attribute(const char *name, JsonNode *value);

/* Gives a property or list item its `type` and `value`, from what its element held. */
void xml_read_property(JsonObject *property, const char *text);

/* Returns a new object with the attributes and the `properties` or `items` of its element. */
JsonObject *xml_spell_property(JsonObject *property);

/* xml-parse.c: libxml2, which is given no way to reach another file. */

typedef struct {
    /* Each returns FALSE to stop, with or without an error. `attributes` holds a name and a value
     * in turn, and ends in NULL. */
    gboolean (*open)(gpointer user, const char *name, char **attributes, GError **error);
    gboolean (*text)(gpointer user, const char *text, gsize length, GError **error);
    gboolean (*close)(gpointer user, GError **error);
} XmlHandlers;

/* An error gives the line. */
gboolean xml_parse(GBytes *bytes, const XmlHandlers *handlers, gpointer user, GError **error);

gboolean xml_is_name(const char *name);
