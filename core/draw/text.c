/* What can be done with text without fonts. */
#include <mapwright/display-list.h>

#include <string.h>

#define MAX_LETTERS 80
#define SOFT_COATS 3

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

MwFace
mw_font_face(const MwFont *font)
{
    static const struct {
        const char *ending;
        int weight;
        gboolean italic;
    } styles[] = {{", regular", 400},  {", regular italic", 400, TRUE},
                  {", semibold", 600}, {", semibold italic", 600, TRUE},
                  {", bold", 700},     {", bold italic", 700, TRUE}};
    const char *family = font->family ? font->family : "";
    const char *last = strrchr(family, ',');
    MwFace face = {(int)strlen(family), 700, FALSE,
                   font->halo.a && font->halo.a < 128 ? SOFT_COATS : 1};

    for (guint i = 0; last && i < G_N_ELEMENTS(styles); i++)
        if (g_str_equal(last, styles[i].ending))
            face =
                (MwFace){(int)(last - family), styles[i].weight, styles[i].italic, face.halo_coats};
    return face;
}

/* The advances of DejaVu Serif Bold from the space to the tilde, in hundredths of the size. Few
 * fonts are wider, so names that are placed by them stay apart in others too. */
static const guint8 dejavu[] = {
    35, 44,  52, 84, 70, 95, 90, 31,  47, 47, 52, 84, 35, 42,  35, 37, 70, 70,  70,
    70, 70,  70, 70, 70, 70, 70, 37,  37, 84, 84, 84, 59, 100, 78, 85, 80, 87,  76,
    71, 85,  94, 47, 47, 87, 70, 111, 91, 87, 75, 87, 83, 72,  74, 87, 78, 112, 78,
    71, 73,  47, 37, 47, 84, 50, 50,  65, 70, 61, 70, 64, 43,  70, 73, 38, 36,  69,
    38, 106, 73, 67, 70, 70, 53, 56,  46, 73, 58, 86, 60, 58,  57, 64, 36, 64,  84,
};

/* The same for the faces of Linux Libertine. */
static const guint8 bold[] = {
    25, 27, 38, 51, 51, 64, 73, 22,  32, 32, 43, 54, 24, 36, 24, 32, 51, 51, 51, 51, 51, 51, 51, 51,
    51, 51, 26, 26, 51, 55, 51, 43,  99, 74, 65, 71, 73, 61, 54, 73, 82, 37, 37, 74, 58, 90, 74, 73,
    61, 73, 72, 50, 65, 73, 70, 103, 72, 62, 62, 40, 31, 40, 52, 49, 39, 51, 54, 46, 56, 49, 39, 52,
    62, 32, 31, 61, 32, 90, 62, 55,  58, 57, 43, 43, 36, 60, 53, 78, 56, 56, 45, 31, 22, 31, 47,
};
static const guint8 roman[] = {
    25, 24, 37, 46, 44, 64, 73, 22,  32, 32, 43, 54, 24, 36, 24, 32, 49, 49, 49, 49, 49, 49, 49, 49,
    49, 49, 22, 22, 51, 55, 51, 43,  99, 70, 62, 67, 72, 56, 51, 73, 72, 32, 38, 66, 54, 85, 71, 73,
    55, 73, 61, 48, 60, 68, 64, 100, 71, 62, 62, 38, 31, 38, 52, 49, 39, 48, 50, 44, 53, 46, 34, 51,
    55, 29, 29, 52, 29, 80, 56, 52,  52, 52, 40, 40, 33, 55, 53, 78, 52, 53, 43, 31, 22, 31, 47,
};
static const guint8 italic[] = {
    25, 25, 36, 46, 44, 66, 73, 23, 34,  35, 46, 55, 24, 37, 24, 32, 47, 47, 47, 47, 47, 47, 47, 47,
    47, 47, 24, 24, 51, 55, 51, 43, 104, 72, 59, 64, 69, 54, 49, 70, 75, 34, 45, 69, 58, 84, 74, 73,
    52, 73, 58, 45, 57, 68, 61, 96, 68,  59, 60, 38, 32, 38, 54, 51, 39, 54, 52, 44, 56, 47, 37, 48,
    60, 33, 35, 57, 33, 85, 61, 51, 54,  57, 44, 42, 37, 56, 48, 70, 52, 51, 46, 31, 22, 31, 45,
};

static const guint8 *
advances_of(const char *family)
{
    if (g_strcmp0(family, MW_LETTERING_ROMAN) == 0)
        return roman;
    if (g_strcmp0(family, MW_LETTERING_ITALIC) == 0)
        return italic;
    return g_strcmp0(family, MW_LETTERING_BOLD) == 0 ? bold : dejavu;
}

/* A letter beyond the tables counts as one of the wider of its kind. */
static int
advance_of(const guint8 *advances, gunichar letter)
{
    gunichar base = letter;

    /* An accent adds no width. */
    g_unichar_fully_decompose(letter, FALSE, &base, 1);
    if (base >= ' ' && base <= '~')
        return advances[base - ' '];
    if (g_unichar_iszerowidth(letter))
        return 0;
    if (g_unichar_iswide(letter))
        return 100;
    return g_unichar_islower(letter) ? advances['n' - ' '] + 4 : advances['H' - ' '] + 6;
}

double
mw_text_estimate_width(const MwText *text)
{
    const guint8 *advances = advances_of(text->font.family);
    double width = 0;

    for (const char *at = text->words; *at; at = g_utf8_next_char(at))
        width += advance_of(advances, g_utf8_get_char(at)) / 100.0 + text->font.spacing;
    return width * text->size;
}
