/* Plain text as CommonMark, wrapped so that it reads well unrendered too. */
#include "markdown.h"

#include <string.h>

#define WIDTH 88

/* Returns whether the character at `at` in a word could be taken for markup. */
static gboolean
is_markup(const char *word, const char *at, gboolean begins_line)
{
    if (strchr("\\`*_[]<>#|~$", *at) || (*at == '&' && at[1]))
        return TRUE;
    if (!begins_line)
        return FALSE;
    if (at == word)
        return strchr("-+=:", *at) != NULL;
    return strchr(".)", *at) && !at[1] && strspn(word, G_CSET_DIGITS) == (gsize)(at - word);
}

static void
append_word(GString *out, const char *word, gboolean begins_line)
{
    for (const char *at = word; *at; at++) {
        if (is_markup(word, at, begins_line))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

/* Ends the line that has been begun. Further lines begin with `margin`; with NULL there are none.
 */
static void
append_words(GString *out, const char *text, const char *margin, gboolean begins_line)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n", -1);
    gsize start = out->len;
    gboolean first = TRUE;

    while (start && out->str[start - 1] != '\n')
        start--;
    for (char **raw = words; *raw; raw++) {
        g_autofree char *word = mw_text_printable(*raw);

        if (!*word)
            continue;
        if (!first && margin && out->len - start + strlen(word) >= WIDTH) {
            start = g_string_append_c(out, '\n')->len;
            g_string_append(out, margin);
            begins_line = TRUE;
        } else if (!first) {
            g_string_append_c(out, ' ');
        }
        append_word(out, word, begins_line);
        first = begins_line = FALSE;
    }
    g_string_append_c(out, '\n');
}

void
markdown_gap(GString *out)
{
    if (out->len > 1 && out->str[out->len - 2] != '\n')
        g_string_append_c(out, '\n');
}

void
markdown_heading(GString *out, int level, const char *text)
{
    markdown_gap(out);
    g_string_append_printf(out, "%.*s ", level, "######");
    append_words(out, text, NULL, FALSE);
}

void
markdown_paragraphs(GString *out, const char *margin, const char *text)
{
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);
    gboolean first = TRUE;

    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line))
            continue;
        if (first || !*margin)
            markdown_gap(out);
        else
            g_string_append(out, ">\n");
        append_words(g_string_append(out, margin), *line, margin, TRUE);
        first = FALSE;
    }
}

void
markdown_item(GString *out, const char *label, const char *text)
{
    g_string_append(out, "- ");
    if (label) {
        gsize first = g_string_append(out, "**")->len;
        g_autofree char *words = mw_text_printable(label);

        append_word(out, g_strstrip(words), FALSE);
        out->str[first] = g_ascii_toupper(out->str[first]);
        g_string_append(out, ":** ");
    }
    append_words(out, text, "  ", !label);
}
