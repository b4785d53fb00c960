/* What can be done with text without fonts. */
#include <mapwright/display-list.h>

#define MAX_LETTERS 80

char *
mw_text_one_line(const char *words)
{
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    GString *tidy = g_string_new("");
    const char *at = g_strstrip(valid);

    for (int count = 0; *at && count < MAX_LETTERS; at = g_utf8_next_char(at), count++) {
        gunichar c = g_utf8_get_char(at);

        if (!g_unichar_isspace(c) && !g_unichar_iscntrl(c) && c != 0xfffe && c != 0xffff)
            g_string_append_unichar(tidy, c);
        else if (!g_str_has_suffix(tidy->str, " "))
            g_string_append_c(tidy, ' ');
    }
    return g_string_free(g_string_append(tidy, *at ? "…" : ""), FALSE);
}

/* The advances of DejaVu Serif Bold from the space to the tilde, in hundredths of the size. Few
 * fonts are wider, so names that are placed by them stay apart in others too. */
static const guint8 advances[] = {
    35, 44,  52, 84, 70, 95, 90, 31,  47, 47, 52, 84, 35, 42,  35, 37, 70, 70,  70,
    70, 70,  70, 70, 70, 70, 70, 37,  37, 84, 84, 84, 59, 100, 78, 85, 80, 87,  76,
    71, 85,  94, 47, 47, 87, 70, 111, 91, 87, 75, 87, 83, 72,  74, 87, 78, 112, 78,
    71, 73,  47, 37, 47, 84, 50, 50,  65, 70, 61, 70, 64, 43,  70, 73, 38, 36,  69,
    38, 106, 73, 67, 70, 70, 53, 56,  46, 73, 58, 86, 60, 58,  57, 64, 36, 64,  84,
};

static int
advance_of(gunichar letter)
{
    gunichar base = letter;

    /* An accent adds no width. */
    g_unichar_fully_decompose(letter, FALSE, &base, 1);
    if (base >= ' ' && base <= '~')
        return advances[base - ' '];
    if (g_unichar_iszerowidth(letter))
        return 0;
    return g_unichar_iswide(letter) ? 100 : g_unichar_islower(letter) ? 72 : 90;
}

double
mw_text_estimate_width(const MwText *text)
{
    double width = 0;

    for (const char *at = text->words; *at; at = g_utf8_next_char(at))
        width += advance_of(g_utf8_get_char(at)) / 100.0 + text->font.spacing;
    return width * text->size;
}
