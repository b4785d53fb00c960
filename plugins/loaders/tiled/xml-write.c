/* The tree as XML, with each layer's cells put in. */
#include "xml.h"

#include <string.h>

typedef struct {
    const Writer *writer;
    MwSink *sink;
    int depth;
    /* The last start tag still lacks its ">", since the element may stay empty. */
    gboolean in_tag;
} Output;

static void write_element(Output *out, const char *name, JsonObject *object, gboolean known);

/* Line ends and tabs are spelt as numbers, since a parser turns them into spaces in an attribute.
 */
static void
write_text(Output *out, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *buffer = mw_sink_buffer(out->sink);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        const char *entity = c == '&'   ? "&amp;"
                             : c == '<' ? "&lt;"
                             : c == '>' ? "&gt;"
                             : c == '"' ? "&quot;"
                                        : NULL;

        if (entity) {
            g_string_append(buffer, entity);
        } else if (c == '\n' || c == '\r' || c == '\t') {
            g_string_append_printf(buffer, "&#%u;", c);
        } else if (c < ' ' || c == 0xfffe || c == 0xffff) {
            mw_job_warn(out->writer->job, "XML cannot hold the character U+%04X; it became U+FFFD",
                        c);
            g_string_append_unichar(buffer, 0xfffd);
        } else {
            g_string_append_unichar(buffer, c);
        }
    }
}

static void
finish_tag(Output *out, const char *ending)
{
    if (out->in_tag)
        mw_sink_puts(out->sink, ending);
    out->in_tag = FALSE;
}

static void
open_tag(Output *out, const char *name)
{
    finish_tag(out, ">\n");
    mw_sink_printf(out->sink, "%*s<%s", out->depth++, "", name);
    out->in_tag = TRUE;
}

/* White space before the end tag would be part of any text that the element holds. */
static void
close_tag(Output *out, const char *name, gboolean after_text)
{
    out->depth--;
    if (!out->in_tag)
        mw_sink_printf(out->sink, "%*s</%s>\n", after_text ? 0 : out->depth, "", name);
    finish_tag(out, "/>\n");
}

static void
write_attribute(Output *out, const char *name, const char *text)
{
    mw_sink_printf(out->sink, " %s=\"", name);
    write_text(out, text);
    mw_sink_puts(out->sink, "\"");
}

static void
write_block(Output *out, const MwGrid *cells, const MwPoint *chunk)
{
    finish_tag(out, ">\n");
    tiled_write_cells(out->writer, cells, chunk, TRUE, out->sink);
    mw_sink_puts(out->sink, "\n");
}

static void
write_data(Output *out, const MwGrid *cells)
{
    const Writer *writer = out->writer;

    open_tag(out, "data");
    write_attribute(out, "encoding", writer->base64 ? "base64" : "csv");
    if (writer->compression)
        write_attribute(out, "compression", writer->compression);
    if (writer->infinite) {
        g_autoptr(MwGrid) chunks = tiled_find_chunks(cells);
        g_auto(MwGridIter) it = mw_grid_iter(chunks);

        while (mw_grid_next(&it)) {
            MwPoint at = {it.x * TILED_CHUNK, it.y * TILED_CHUNK};

            open_tag(out, "chunk");
            mw_sink_printf(out->sink, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", at.x, at.y,
                           TILED_CHUNK, TILED_CHUNK);
            write_block(out, cells, &at);
            close_tag(out, "chunk", TRUE);
        }
    } else {
        write_block(out, cells, NULL);
    }
    close_tag(out, "data", !writer->infinite);
}

static void
write_image(Output *out, JsonObject *owner)
{
    open_tag(out, "image");
    for (guint i = 0; xml_image_members[i][0]; i++) {
        const char *name = xml_image_members[i][0];
        JsonNode *value = mw_json_member(owner, xml_image_members[i][1]);
        g_autofree char *text = value ? xml_spell_attribute(name, value) : NULL;

        if (text)
            write_attribute(out, name, text + (*text == '#' && g_str_equal(name, "trans")));
    }
    close_tag(out, "image", FALSE);
}

static void
write_item(Output *out, const Rule *rule, JsonObject *item)
{
    g_autoptr(JsonObject) spelt = rule->form == FORM_PROPERTY ? xml_spell_property(item) : NULL;
    const char *name = rule->name;

    for (int kind = 0; !name && xml_layer_names[kind]; kind++)
        if (g_strcmp0(mw_json_peek_string(item, "type"), tiled_layer_types[kind]) == 0)
            name = xml_layer_names[kind];
    if (name)
        write_element(out, name, spelt ? spelt : item, TRUE);
}

static void write_children(Output *out, const char *name, JsonObject *object);

static void
write_by_rule(Output *out, const Rule *rule, JsonObject *owner)
{
    JsonArray *list = mw_json_peek_array(owner, rule->key);
    const char *text = mw_json_peek_string(owner, rule->key);

    if (rule->form == FORM_SINGLE && mw_json_peek_object(owner, rule->key)) {
        write_element(out, rule->name, mw_json_peek_object(owner, rule->key), TRUE);
    } else if (rule->form == FORM_WRAPPER && mw_json_length(list)) {
        open_tag(out, rule->name);
        write_children(out, rule->name, owner);
        close_tag(out, rule->name, FALSE);
    } else if (rule->form == FORM_FLAG && mw_json_peek_bool(owner, rule->key, FALSE)) {
        open_tag(out, rule->name);
        close_tag(out, rule->name, FALSE);
    } else if (rule->form == FORM_POINTS && list) {
        g_autofree char *points = xml_spell_attribute("points", mw_json_member(owner, rule->key));

        open_tag(out, rule->name);
        write_attribute(out, "points", points);
        close_tag(out, rule->name, FALSE);
    } else if (rule->form == FORM_IMAGE && text && *text) {
        write_image(out, owner);
    } else if (rule->form == FORM_DATA && tiled_cells_of(out->writer, owner)) {
        write_data(out, tiled_cells_of(out->writer, owner));
    } else if (rule->form == FORM_LIST || rule->form == FORM_LAYER || rule->form == FORM_PROPERTY) {
        for (guint i = 0; i < mw_json_length(list); i++)
            if (JSON_NODE_HOLDS_OBJECT(json_array_get_element(list, i)))
                write_item(out, rule, json_array_get_object_element(list, i));
    }
}

static void
write_children(Output *out, const char *name, JsonObject *object)
{
    for (const Rule *rule = xml_rules; rule->key; rule++)
        if (xml_rule_applies(rule, name))
            write_by_rule(out, rule, object);
}

/* Returns whether one of Tiled's elements has `member` in its name or in a child. */
static gboolean
is_written_elsewhere(const Output *out, const char *name, const char *member)
{
    if (g_str_equal(member, "type"))
        return out->depth == 1 || g_strv_contains(xml_layer_names, name);
    for (const Rule *rule = xml_rules; rule->key; rule++) {
        if (!xml_rule_applies(rule, name))
            continue;
        if (g_str_equal(rule->key, member))
            return TRUE;
        for (guint i = 0; rule->form == FORM_IMAGE && xml_image_members[i][0]; i++)
            if (g_str_equal(xml_image_members[i][1], member))
                return TRUE;
    }
    return FALSE;
}

/* Tiled gives an object its position even at 0,0, and readers count on that. */
static gboolean
is_default(const char *name, const char *member, const char *text)
{
    gboolean is_layer = g_strv_contains(xml_layer_names, name);

    if (is_layer && g_str_equal(member, "opacity"))
        return g_str_equal(text, "1");
    if (is_layer ? g_str_equal(member, "name")
                 : !g_str_equal(name, "object") || strlen(member) == 1)
        return FALSE;
    for (guint i = 0; xml_defaults[i][0]; i++)
        if (g_str_equal(xml_defaults[i][0], member))
            return g_str_equal(xml_defaults[i][1], text);
    return FALSE;
}

static gboolean
holds_objects(JsonNode *value)
{
    JsonArray *list = JSON_NODE_HOLDS_ARRAY(value) ? json_node_get_array(value) : NULL;

    for (guint i = 0; i < mw_json_length(list); i++)
        if (!JSON_NODE_HOLDS_OBJECT(json_array_get_element(list, i)))
            return FALSE;
    return list || JSON_NODE_HOLDS_OBJECT(value);
}

/* Writes a member that Tiled does not define, and that is an object or a list of them. */
static void
write_unknown(Output *out, const char *name, JsonNode *value)
{
    if (JSON_NODE_HOLDS_OBJECT(value))
        write_element(out, name, json_node_get_object(value), FALSE);
    else
        for (guint i = 0; i < json_array_get_length(json_node_get_array(value)); i++)
            write_unknown(out, name, json_array_get_element(json_node_get_array(value), i));
}

/* `known` says whether Tiled defines the element. */
static void
write_element(Output *out, const char *name, JsonObject *object, gboolean known)
{
    const char *text_key = known && g_str_equal(name, "text") ? "text" : XML_TEXT_KEY;
    const char *content = mw_json_peek_string(object, text_key);
    g_autoptr(GList) members = json_object_get_members(object);
    g_autoptr(GPtrArray) unknown = g_ptr_array_new();

    open_tag(out, name);
    for (GList *each = members; each; each = each->next) {
        const char *member = each->data;
        JsonNode *value = mw_json_member(object, member);

        if (!value || (content && g_str_equal(member, text_key)) ||
            (known && is_written_elsewhere(out, name, member)))
            continue;

        g_autofree char *text = xml_spell_attribute(member, value);

        if (!xml_is_name(member) ||
            (!text && (!holds_objects(value) || (known && xml_find_rule(name, member)))))
            mw_job_warn(out->writer->job, "XML has no place for the field \"%s\" of <%s>", member,
                        name);
        else if (!text)
            g_ptr_array_add(unknown, each->data);
        else if (!known || !is_default(name, member, text))
            write_attribute(out, member, text);
    }
    if (content) {
        finish_tag(out, ">");
        write_text(out, content);
    }
    if (known)
        write_children(out, name, object);
    for (guint i = 0; i < unknown->len; i++)
        write_unknown(out, unknown->pdata[i], mw_json_member(object, unknown->pdata[i]));
    close_tag(out, name, content != NULL);
}

static void
write_xml(const Writer *writer, JsonObject *root, const char *type, MwSink *sink)
{
    mw_sink_puts(sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write_element(&(Output){writer, sink}, type, root, TRUE);
}

const Syntax tiled_xml_syntax = {write_xml, "tsx", "tx"};
