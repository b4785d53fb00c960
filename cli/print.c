#include "cli.h"

#include <string.h>

void
print_line(FILE *stream, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);

    g_autofree char *printable = mw_text_printable(text);

    fprintf(stream, "%s\n", printable);
}

void
print_text(const char *lead, const char *text)
{
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", text, 0, 0);

    for (guint i = 0; lines[i]; i++)
        print_line(stdout, "%*s%s", (int)strlen(lead), i ? "" : lead, lines[i]);
}

void
print_json(JsonObject *object)
{
    g_autoptr(GString) text = g_string_new(NULL);

    mw_json_append_object(text, object);
    /* JSON lets some controls stand raw, and spells them as this does. */
    print_line(stdout, "%s", text->str);
}

void
print_warnings(JsonObject *result)
{
    JsonArray *warnings = mw_json_peek_array(result, "warnings");

    for (guint i = 0; i < mw_json_length(warnings); i++)
        print_line(stderr, "mapwright: warning: %s", json_array_get_string_element(warnings, i));
}

void
print_summary(FILE *stream, JsonObject *result)
{
    JsonArray *lines = mw_json_peek_array(result, "summary");

    for (guint i = 0; i < mw_json_length(lines); i++)
        print_line(stream, "%s", json_array_get_string_element(lines, i));
}
