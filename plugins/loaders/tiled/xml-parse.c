/* libxml2's SAX parser. It has no handler that loads a DTD or an entity, and a file that declares
 * an entity is refused, so nothing outside the file is read and nothing in it can multiply. */
#include "xml.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

/* libxml2 compares each attribute of a tag with every other. */
#define MAX_ATTRIBUTES 10000

typedef struct {
    const XmlHandlers *handlers;
    gpointer user;
    xmlParserCtxtPtr parser;
    const char *unread;
    gsize left;
    /* The equals signs that were read since the last tag or text. */
    guint signs;
    gboolean stopped;
    GError *error;
} Parse;

static void
stop_unless(Parse *parse, gboolean going)
{
    parse->signs = 0;
    if (going)
        return;
    parse->stopped = TRUE;
    g_prefix_error(&parse->error, "line %d: ", xmlSAX2GetLineNumber(parse->parser));
    xmlStopParser(parse->parser);
}

static char *
full_name(const xmlChar *prefix, const xmlChar *name)
{
    return prefix ? g_strconcat((const char *)prefix, ":", name, NULL)
                  : g_strdup((const char *)name);
}

static void
on_open(void *context, const xmlChar *local_name, const xmlChar *prefix,
        const xmlChar *uri G_GNUC_UNUSED, int namespace_count G_GNUC_UNUSED,
        const xmlChar **namespaces G_GNUC_UNUSED, int count, int defaulted G_GNUC_UNUSED,
        const xmlChar **fields)
{
    Parse *parse = context;
    g_autofree char *name = full_name(prefix, local_name);
    g_auto(GStrv) attributes = g_new0(char *, 2 * count + 1);

    /* Each has a name, a prefix, a namespace, and the start and end of its value. */
    for (int i = 0; i < count; i++, fields += 5) {
        attributes[2 * i] = full_name(fields[1], fields[0]);
        attributes[2 * i + 1] = g_strndup((const char *)fields[3], fields[4] - fields[3]);
    }
    if (!parse->stopped)
        stop_unless(parse, parse->handlers->open(parse->user, name, attributes, &parse->error));
}

static void
on_close(void *context, const xmlChar *name G_GNUC_UNUSED, const xmlChar *prefix G_GNUC_UNUSED,
         const xmlChar *uri G_GNUC_UNUSED)
{
    Parse *parse = context;

    if (!parse->stopped)
        stop_unless(parse, parse->handlers->close(parse->user, &parse->error));
}

/* Stopping frees the input, which libxml2 goes on reading after text. So the input is cut off
 * instead, and the rest of what has been read is ignored. */
static void
on_text(void *context, const xmlChar *text, int length)
{
    Parse *parse = context;

    parse->signs = 0;
    if (parse->stopped ||
        parse->handlers->text(parse->user, (const char *)text, length, &parse->error))
        return;
    parse->stopped = TRUE;
    g_prefix_error(&parse->error, "line %d: ", xmlSAX2GetLineNumber(parse->parser));
}

static void
on_entity(void *context, const xmlChar *name, int type G_GNUC_UNUSED,
          const xmlChar *public_id G_GNUC_UNUSED, const xmlChar *system_id G_GNUC_UNUSED,
          xmlChar *content G_GNUC_UNUSED)
{
    Parse *parse = context;

    if (!parse->stopped)
        stop_unless(parse, mw_fail(&parse->error, MW_ERROR_UNSUPPORTED,
                                   "the file declares the entity \"%s\", and XML entities are not "
                                   "read; put its text in its place",
                                   (const char *)name));
}

static void
on_error(void *context, xmlErrorPtr fault)
{
    Parse *parse = context;

    if (parse->stopped || fault->level < XML_ERR_ERROR)
        return;

    g_autofree char *message = g_utf8_make_valid(fault->message ? fault->message : "", -1);

    parse->stopped = TRUE;
    mw_error_set(&parse->error, MW_ERROR_INVALID_INPUT, "line %d: not valid XML: %s",
                 MAX(fault->line, 1), g_strchomp(g_strdelimit(message, "\n", ' ')));
}

static int
read_more(void *context, char *out, int room)
{
    Parse *parse = context;
    gsize length = parse->stopped ? 0 : MIN(parse->left, (gsize)room);

    for (gsize i = 0; i < length; i++)
        parse->signs += parse->unread[i] == '=';
    if (parse->signs > MAX_ATTRIBUTES && !parse->stopped) {
        parse->stopped = TRUE;
        mw_error_set(&parse->error, MW_ERROR_LIMIT,
                     "line %d: a tag or comment has more than %d attributes",
                     xmlSAX2GetLineNumber(parse->parser), MAX_ATTRIBUTES);
    }
    memcpy(out, parse->unread, length);
    parse->unread += length;
    parse->left -= length;
    return (int)length;
}

gboolean
xml_parse(GBytes *bytes, const XmlHandlers *handlers, gpointer user, GError **error)
{
    xmlSAXHandler sax = {
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_open,
        .endElementNs = on_close,
        .characters = on_text,
        .ignorableWhitespace = on_text,
        .cdataBlock = on_text,
        .entityDecl = on_entity,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    Parse parse = {.handlers = handlers, .user = user};

    parse.unread = g_bytes_get_data(bytes, &parse.left);
    if (parse.left == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT, "the file is empty");
    xmlInitParser();
    /* Faults of the encoding come this way, and would otherwise be printed. */
    xmlSetStructuredErrorFunc(&parse, sax.serror);
    parse.parser =
        xmlCreateIOParserCtxt(&sax, &parse, read_more, NULL, &parse, XML_CHAR_ENCODING_NONE);
    /* NOENT has "&amp;" in an attribute decoded. HUGE allows an embedded image of any size. */
    xmlCtxtUseOptions(parse.parser, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE);
    xmlParseDocument(parse.parser);
    xmlFreeDoc(parse.parser->myDoc);
    xmlFreeParserCtxt(parse.parser);
    xmlSetStructuredErrorFunc(NULL, NULL);
    if (parse.error)
        g_propagate_error(error, parse.error);
    return !parse.stopped;
}

gboolean
xml_is_name(const char *name)
{
    return g_utf8_validate(name, -1, NULL) && xmlValidateNCName((const xmlChar *)name, 0) == 0 &&
           !g_str_equal(name, "xmlns");
}
