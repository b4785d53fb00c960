/* Builds the tree of the JSON format from XML. */
#include "xml.h"

#include <string.h>

/* An element can be two levels of JSON. */
#define MAX_DEPTH (MW_JSON_MAX_DEPTH / 2)
#define MAX_ELEMENTS (MW_JSON_MAX_OBJECTS / 2)
#define MAX_CELL_TEXT 40
#define SPACE " \t\r\n"

static const char *const roots[] = {"map", "tileset", "template", NULL};

/* One that is open. */
typedef struct {
    char *name;
    /* NULL for the root, and for one that Tiled does not define. */
    const Rule *rule;
    gboolean known;
    JsonObject *object;
    GString *text;
    /* What a <data> or a <chunk> holds, unless that is base64. */
    Gids *gids;
    gboolean csv;
} Element;

typedef struct {
    Reader *reader;
    Element open[MAX_DEPTH];
    guint depth, values, elements;
    /* A <tile> among cells is open. There may be millions, so they are not elements. */
    gboolean in_cell;
    JsonObject *root;
} Builder;

static void
element_clear(Element *element)
{
    g_free(element->name);
    json_object_unref(element->object);
    g_string_free(element->text, TRUE);
    g_clear_pointer(&element->gids, gids_free);
}

static gboolean
is(const Element *element, const char *name)
{
    return element->known && g_str_equal(element->name, name);
}

static gboolean
is_blank(const GString *text)
{
    return !text->str[strspn(text->str, SPACE)];
}

static gboolean
append_cell(Gids *gids, const char *text, gsize length, GError **error)
{
    return gids_append_written(gids, &(MwJsonScalar){MW_JSON_NUMBER, text, length}, error);
}

static gboolean
open_cell(Builder *builder, Gids *gids, char **attributes, GError **error)
{
    const char *gid = "0";

    for (; *attributes; attributes += 2)
        if (g_str_equal(attributes[0], "gid"))
            gid = attributes[1];
    builder->in_cell = TRUE;
    return append_cell(gids, gid, strlen(gid), error);
}

/* `data` is the element itself, or the one around a chunk. */
static gboolean
expect_cells(Element *element, const Element *data, GError **error)
{
    const char *encoding = mw_json_peek_string(data->object, "encoding");

    element->csv = g_strcmp0(encoding, "csv") == 0;
    if (element->csv || !encoding || !*encoding)
        element->gids = gids_new();
    return element->gids || g_strcmp0(encoding, "base64") == 0 ||
           mw_json_mismatch(error, "encoding", mw_json_member(data->object, "encoding"),
                            "csv or base64");
}

static gboolean
read_attributes(Builder *builder, Element *element, char **attributes, GError **error)
{
    for (; *attributes; attributes += 2, builder->values++) {
        JsonNode *value = element->known ? xml_read_attribute(attributes[0], attributes[1], error)
                                         : mw_json_string(attributes[1]);

        if (!value)
            return mw_fail_in(error, "<%s>: ", element->name);
        json_object_set_member(element->object, attributes[0], value);
    }
    return ++builder->values <= MW_JSON_MAX_VALUES ||
           mw_fail(error, MW_ERROR_LIMIT, "more than %d values", MW_JSON_MAX_VALUES);
}

static gboolean
open_element(gpointer user, const char *name, char **attributes, GError **error)
{
    Builder *builder = user;
    Element *parent = builder->depth ? &builder->open[builder->depth - 1] : NULL;

    if (builder->in_cell)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "<%s> stands inside a cell", name);
    if (parent && parent->gids && g_str_equal(name, "tile"))
        return open_cell(builder, parent->gids, attributes, error);
    if (!parent && !g_strv_contains(roots, name))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "it starts with <%s>, so it is not a file of Tiled's", name);
    if (builder->depth == MAX_DEPTH)
        return mw_fail(error, MW_ERROR_LIMIT, "nested more than %d levels deep", MAX_DEPTH);
    if (++builder->elements > MAX_ELEMENTS)
        return mw_fail(error, MW_ERROR_LIMIT, "more than %d elements", MAX_ELEMENTS);

    const Rule *rule = parent && parent->known ? xml_find_rule(parent->name, name) : NULL;
    gboolean wraps = rule && rule->form == FORM_WRAPPER;
    Element *element = &builder->open[builder->depth++];

    *element = (Element){
        .name = g_strdup(name),
        .rule = rule,
        .known = rule || !parent,
        .object = wraps ? json_object_ref(parent->object) : json_object_new(),
        .text = g_string_new(NULL),
    };
    if (!wraps && !read_attributes(builder, element, attributes, error))
        return FALSE;
    if (!parent)
        return TRUE;
    if (is(element, "chunk"))
        return expect_cells(element, parent, error);
    return !is(element, "data") || !is(parent, "layer") || expect_cells(element, element, error);
}

/* Takes the cell whose text is the element's unfinished one followed by `length` bytes. */
static gboolean
end_csv_cell(Element *element, const char *text, gsize length, GError **error)
{
    GString *begun = element->text;

    if (begun->len) {
        g_string_append_len(begun, text, (gssize)length);
        text = begun->str;
        length = begun->len;
    }

    gboolean done = !length || append_cell(element->gids, text, length, error);

    if (begun->len)
        g_string_truncate(begun, 0);
    return done;
}

/* Text comes in pieces, which may end inside a number. */
static gboolean
read_csv(Element *element, const char *text, gsize length, GError **error)
{
    const char *end = text + length;

    for (const char *at = text; at < end; at++) {
        if (*at != ',' && (guchar)*at > ' ')
            continue;
        if (at - text == 1 && *text == '0' && !element->text->len)
            gids_append(element->gids, 0);
        else if (!end_csv_cell(element, text, at - text, error))
            return FALSE;
        text = at + 1;
    }
    g_string_append_len(element->text, text, end - text);
    return element->text->len <= MAX_CELL_TEXT || end_csv_cell(element, "", 0, error);
}

static gboolean
take_text(gpointer user, const char *text, gsize length, GError **error)
{
    Builder *builder = user;
    Element *element = builder->depth ? &builder->open[builder->depth - 1] : NULL;

    if (element && element->csv)
        return read_csv(element, text, length, error);
    if (element && !element->gids)
        g_string_append_len(element->text, text, (gssize)length);
    return TRUE;
}

static gboolean
finish_cells(Builder *builder, Element *element, GError **error)
{
    if (element->csv && !end_csv_cell(element, "", 0, error))
        return FALSE;
    if (element->gids && element->gids->count)
        json_object_set_member(element->object, "data",
                               tiled_hold_cells(builder->reader, g_steal_pointer(&element->gids)));
    else if (!is_blank(element->text))
        json_object_set_string_member(element->object, "data", element->text->str);
    return TRUE;
}

/* Tiled's JSON spells out what its XML leaves out, and game engines count on that. */
static void
finish_object(JsonObject *object)
{
    tiled_rename_class(object);
    for (guint i = 0; xml_defaults[i][0] && !mw_json_member(object, "template"); i++)
        if (!mw_json_member(object, xml_defaults[i][0]))
            json_object_set_member(
                object, xml_defaults[i][0],
                xml_read_attribute(xml_defaults[i][0], xml_defaults[i][1], NULL));
}

static void
finish_layer(const Element *element)
{
    JsonObject *layer = element->object;

    for (int kind = 0; xml_layer_names[kind]; kind++)
        if (is(element, xml_layer_names[kind]))
            json_object_set_string_member(layer, "type", tiled_layer_types[kind]);
    if (is(element, "layer") && !mw_json_member(layer, "data") && !mw_json_member(layer, "chunks"))
        mw_json_add_array(layer, "chunks");
    /* Before Tiled 0.15, the offset of an image. */
    if (is(element, "imagelayer") && !mw_json_member(layer, "offsetx") &&
        !mw_json_member(layer, "offsety")) {
        json_object_set_double_member(layer, "offsetx", mw_json_peek_number(layer, "x", 0));
        json_object_set_double_member(layer, "offsety", mw_json_peek_number(layer, "y", 0));
        json_object_remove_member(layer, "x");
        json_object_remove_member(layer, "y");
    }
}

static void
fold_image(JsonObject *image, JsonObject *owner)
{
    const char *data = mw_json_peek_string(image, "data");
    const char *key = mw_json_peek_string(image, "trans");
    g_autofree char *uri = data ? g_strconcat("data:;base64,", data, NULL) : NULL;
    g_autofree char *color = key && *key && *key != '#' ? g_strconcat("#", key, NULL) : NULL;

    if (uri)
        json_object_set_string_member(image, "source", uri);
    if (color)
        json_object_set_string_member(image, "trans", color);
    for (guint i = 0; xml_image_members[i][0]; i++)
        if (mw_json_member(image, xml_image_members[i][0]))
            json_object_set_member(owner, xml_image_members[i][1],
                                   json_object_dup_member(image, xml_image_members[i][0]));
}

static void
fold_data(JsonObject *data, JsonObject *owner)
{
    static const char *const members[] = {"compression", "data", "chunks"};

    /* The very node, since it may stand for cells. */
    for (guint i = 0; i < G_N_ELEMENTS(members); i++)
        if (mw_json_member(data, members[i]))
            json_object_set_member(owner, members[i],
                                   json_node_ref(mw_json_member(data, members[i])));
}

static void
append_to(JsonObject *owner, const char *key, JsonObject *item)
{
    JsonArray *list = mw_json_peek_array(owner, key);

    json_array_add_object_element(list ? list : mw_json_add_array(owner, key),
                                  json_object_ref(item));
}

static gboolean
is_taken(const Element *parent, const char *name)
{
    JsonNode *member = mw_json_member(parent->object, name);

    for (const Rule *rule = xml_rules; parent->known && rule->key; rule++)
        if (g_str_equal(rule->key, name) && xml_rule_applies(rule, parent->name))
            return TRUE;
    return member && JSON_NODE_HOLDS_VALUE(member);
}

/* An element that Tiled does not define is carried as an object, and several as a list. */
static void
fold_unknown(Builder *builder, const Element *element, const Element *parent)
{
    JsonObject *earlier = mw_json_peek_object(parent->object, element->name);
    gboolean has_place = !parent->rule || parent->rule->form == FORM_SINGLE ||
                         parent->rule->form == FORM_LIST || parent->rule->form == FORM_LAYER;

    if (!has_place || is_taken(parent, element->name)) {
        mw_job_warn(builder->reader->job, "<%s> does not belong in <%s>, and was left out",
                    element->name, parent->name);
        return;
    }
    if (!is_blank(element->text))
        json_object_set_string_member(element->object, XML_TEXT_KEY, element->text->str);
    if (earlier) {
        g_autoptr(JsonObject) first = json_object_ref(earlier);

        append_to(parent->object, element->name, first);
    }
    if (mw_json_member(parent->object, element->name))
        append_to(parent->object, element->name, element->object);
    else
        json_object_set_object_member(parent->object, element->name,
                                      json_object_ref(element->object));
}

static gboolean
fold(Builder *builder, Element *element, JsonObject *owner, GError **error)
{
    const Rule *rule = element->rule;

    if ((is(element, "data") || is(element, "chunk")) && !finish_cells(builder, element, error))
        return FALSE;
    if (is(element, "object"))
        finish_object(element->object);
    if (is(element, "text"))
        json_object_set_string_member(element->object, "text", element->text->str);
    if (rule->form == FORM_LAYER)
        finish_layer(element);
    if (rule->form == FORM_PROPERTY)
        xml_read_property(element->object, element->text->str);
    switch (rule->form) {
    case FORM_SINGLE:
        json_object_set_object_member(owner, rule->key, json_object_ref(element->object));
        return TRUE;
    case FORM_FLAG:
        json_object_set_boolean_member(owner, rule->key, TRUE);
        return TRUE;
    case FORM_POINTS:
        if (!mw_json_member(element->object, "points"))
            return mw_fail(error, MW_ERROR_INVALID_INPUT, "<%s> has no points", element->name);
        json_object_set_member(owner, rule->key, json_object_dup_member(element->object, "points"));
        return TRUE;
    case FORM_IMAGE:
        fold_image(element->object, owner);
        return TRUE;
    case FORM_DATA:
        fold_data(element->object, owner);
        return TRUE;
    case FORM_WRAPPER:
        return TRUE;
    default:
        append_to(owner, rule->key, element->object);
        return TRUE;
    }
}

static gboolean
close_element(gpointer user, GError **error)
{
    Builder *builder = user;
    gboolean done = TRUE;

    if (builder->in_cell) {
        builder->in_cell = FALSE;
        return TRUE;
    }

    Element *element = &builder->open[--builder->depth];

    if (builder->depth == 0) {
        builder->root = json_object_ref(element->object);
        json_object_set_string_member(builder->root, "type", element->name);
        if (is(element, "map") && !mw_json_member(builder->root, "layers"))
            mw_json_add_array(builder->root, "layers");
    } else if (element->rule) {
        done = fold(builder, element, element[-1].object, error);
    } else {
        fold_unknown(builder, element, element - 1);
    }
    element_clear(element);
    return done;
}

JsonObject *
tiled_parse_xml(Reader *reader, GBytes *bytes, GError **error)
{
    static const XmlHandlers handlers = {open_element, take_text, close_element};
    Builder builder = {.reader = reader};

    if (!xml_parse(bytes, &handlers, &builder, error))
        g_clear_pointer(&builder.root, json_object_unref);
    while (builder.depth)
        element_clear(&builder.open[--builder.depth]);
    return builder.root;
}

static gboolean
check_root(gpointer user, const char *name, char **attributes G_GNUC_UNUSED,
           GError **error G_GNUC_UNUSED)
{
    *(gboolean *)user = g_strv_contains(roots, name);
    return FALSE;
}

gboolean
tiled_is_xml(GBytes *bytes)
{
    /* It stops at the first element, before there can be text or an end tag. */
    static const XmlHandlers handlers = {.open = check_root};
    gboolean found = FALSE;

    xml_parse(bytes, &handlers, &found, NULL);
    return found;
}
