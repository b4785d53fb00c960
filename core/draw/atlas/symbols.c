/* Reads symbols, and what is strewn with them. */
#include "symbols.h"

#include "core/map/resource.h"

#include <mapwright/json.h>

/* A cell's side in the units of symbols.json. */
#define UNITS 100

MwColor
mw_color_or_none(const char *text)
{
    MwColor color = {0};

    if (text)
        mw_color_parse(text, &color);
    return color;
}

static MwPointF
read_point(char **text)
{
    double x = g_ascii_strtod(*text, text);
    double y = g_ascii_strtod(*text, text);

    return (MwPointF){x / UNITS, y / UNITS};
}

static MwPointF
towards_control(MwPointF end, MwPointF control)
{
    return (MwPointF){(end.x + 2 * control.x) / 3, (end.y + 2 * control.y) / 3};
}

/* Returns a new path, and widens `box` to hold it. The data has the commands M, L, Q and Z. */
static GArray *
read_path(const char *data, MwRectF *box)
{
    GArray *path = mw_path_new();
    MwPointF at = {0};

    for (char *text = (char *)data; *text;) {
        char verb = *text++;
        MwPointF from = at;
        MwPointF control = verb == 'Q' ? read_point(&text) : at;

        at = verb == 'Z' ? at : read_point(&text);
        if (verb == 'Q')
            mw_path_curve(path, towards_control(from, control), towards_control(at, control), at);
        else
            g_array_append_vals(path, &(MwPathStep){verb, {at}}, 1);
        box->width = MAX(box->x + box->width, at.x) - MIN(box->x, at.x);
        box->height = MAX(box->y + box->height, at.y) - MIN(box->y, at.y);
        box->x = MIN(box->x, at.x);
        box->y = MIN(box->y, at.y);
    }
    return path;
}

static Symbol *
read_symbol(const char *name, JsonArray *variants)
{
    Symbol *symbol = g_new0(Symbol, 1);

    symbol->name = g_intern_string(name);
    symbol->variants = g_ptr_array_new();
    for (guint i = 0; i < mw_json_length(variants); i++) {
        JsonArray *entries = json_array_get_array_element(variants, i);
        GArray *coats = g_array_new(FALSE, FALSE, sizeof(SymbolCoat));

        for (guint j = 0; j < mw_json_length(entries); j++) {
            JsonObject *entry = json_array_get_object_element(entries, j);
            SymbolCoat coat = {{read_path(mw_json_peek_string(entry, "d"), &symbol->box),
                                mw_color_or_none(mw_json_peek_string(entry, "fill")),
                                mw_color_or_none(mw_json_peek_string(entry, "stroke")),
                                mw_json_peek_number(entry, "width", 0) / UNITS},
                               mw_json_peek_number(entry, "least", 0),
                               mw_json_peek_number(entry, "below", INFINITY)};

            g_array_append_val(coats, coat);
        }
        g_ptr_array_add(symbol->variants, coats);
    }
    return symbol;
}

GHashTable *
mw_symbols_read(const char *resource)
{
    g_autoptr(JsonObject) source = mw_resource_json(resource);
    g_autoptr(GList) names = json_object_get_members(source);
    GHashTable *symbols = g_hash_table_new(g_str_hash, g_str_equal);

    for (GList *name = names; name; name = name->next)
        g_hash_table_insert(symbols, g_strdup(name->data),
                            read_symbol(name->data, mw_json_peek_array(source, name->data)));
    return symbols;
}

void
mw_strewn_read(Strewn *strewn, JsonArray *entries, GHashTable *symbols)
{
    g_assert(mw_json_length(entries) <= MOST_STREWN);
    for (guint i = 0; i < mw_json_length(entries); i++) {
        JsonObject *each = json_array_get_object_element(entries, i);

        strewn[i] =
            (Strewn){g_hash_table_lookup(symbols, mw_json_peek_string(each, "symbol")),
                     mw_json_peek_number(each, "share", 0), mw_json_peek_number(each, "size", 1),
                     mw_json_peek_number(each, "least", 0)};
        g_assert(strewn[i].symbol);
    }
}

const Strewn *
mw_strewn_pick(const Strewn *strewn, double luck, double scale)
{
    for (const Strewn *each = strewn; each < strewn + MOST_STREWN; each++) {
        luck -= each->share;
        if (luck < 0)
            return scale >= each->least ? each : NULL;
    }
    return NULL;
}
