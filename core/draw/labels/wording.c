/* Measures a name letter by letter, on one line and on two. */
#include "labels.h"

#include <string.h>

/* Text is measured at this size, with a hair of spacing, which turns ligatures off. */
#define MEASURED_SIZE 100.0
#define HAIR 0.001

static double
width_of(const Sheet *sheet, const MwFont *font, const char *words)
{
    MwText text = {(char *)words, {font->family, HAIR}, MEASURED_SIZE};

    return scene_text_width(sheet->scene, &text) / MEASURED_SIZE;
}

/* Returns whether the letters keep their shapes and their order when they are set apart. */
static gboolean
has_separate_letters(const char *words)
{
    for (const char *at = words; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        GUnicodeScript script = g_unichar_get_script(letter);

        if (g_unichar_type(letter) == G_UNICODE_FORMAT ||
            (script != G_UNICODE_SCRIPT_COMMON && script != G_UNICODE_SCRIPT_INHERITED &&
             script != G_UNICODE_SCRIPT_LATIN && script != G_UNICODE_SCRIPT_GREEK &&
             script != G_UNICODE_SCRIPT_CYRILLIC && !g_unichar_iswide(letter)))
            return FALSE;
    }
    return TRUE;
}

/* An accent stays with its letter. */
static const char *
end_of_letter(const char *at)
{
    do
        at = g_utf8_next_char(at);
    while (*at && g_unichar_ismark(g_utf8_get_char(at)));
    return at;
}

/* Takes over `words`. Only a name that bends needs its letters measured. */
static void
phrase_init(Phrase *phrase, const Sheet *sheet, const NameStyle *style, char *words)
{
    gboolean apart = has_separate_letters(words);
    gboolean bends = style->manner != SET_BESIDE;
    const char *before = NULL;

    phrase->words = words;
    phrase->count = 0;
    phrase->width = bends ? 0 : width_of(sheet, &style->font, words);
    for (const char *at = words, *end; *at && phrase->count < MOST_LETTERS; before = at, at = end) {
        Letter *letter = &phrase->letters[phrase->count++];

        end = apart ? end_of_letter(at) : at + strlen(at);
        *letter = (Letter){bends ? g_strndup(at, end - at) : NULL};
        if (!bends)
            continue;
        letter->width = width_of(sheet, &style->font, letter->words);
        phrase->width += letter->width;
        if (before) {
            g_autofree char *pair = g_strndup(before, end - before);
            double kerning = width_of(sheet, &style->font, pair) - letter[-1].width - letter->width;

            letter[-1].kerning = CLAMP(kerning, -0.1, 0.05);
            phrase->width += letter[-1].kerning;
        }
    }
}

static void
phrase_clear(Phrase *phrase)
{
    for (int i = 0; i < phrase->count; i++)
        g_free(phrase->letters[i].words);
    g_free(phrase->words);
}

char *
mw_words_break(char *words)
{
    char *middle = words + strlen(words) / 2;
    char *gap = NULL;

    for (char *at = strchr(words, ' '); at; at = strchr(at + 1, ' '))
        if (at > words && at[1] && (!gap || ABS(at - middle) < ABS(gap - middle)))
            gap = at;
    if (!gap)
        return NULL;
    *gap = '\0';
    return g_strdup(gap + 1);
}

void
mw_wording_init(Wording *wording, const Sheet *sheet, const Name *name)
{
    g_autofree char *first = g_strdup(name->words);
    char *of = name->style->overline > 0 ? strstr(first, " OF ") : NULL;
    char *second = NULL;

    wording->has_overline = of && of[4];
    if (wording->has_overline) {
        second = g_strdup(of + 4);
        of[3] = '\0';
    } else if (name->style->manner != SET_ALONG) {
        second = mw_words_break(first);
    }
    phrase_init(&wording->whole, sheet, name->style, g_strdup(name->words));
    wording->can_break = second != NULL;
    if (second) {
        phrase_init(&wording->halves[0], sheet, name->style, g_steal_pointer(&first));
        phrase_init(&wording->halves[1], sheet, name->style, second);
    }
}

void
mw_wording_clear(Wording *wording)
{
    phrase_clear(&wording->whole);
    for (int i = 0; wording->can_break && i < 2; i++)
        phrase_clear(&wording->halves[i]);
}
