#include "paragraphs.h"

#include <string.h>

#define STORY_SIZE 1.06
#define HEADING_SIZE 1.14
#define SMALL_SIZE 0.93
/* The mean width of a character of English, in ems. */
#define ROMAN_WIDTH 0.415
#define ITALIC_WIDTH 0.385
#define BOLD_WIDTH 0.47
/* A note's first words are in bold if they end within this many bytes, at a colon or a stop. */
#define LONGEST_LABEL 52
#define LONGEST_LEAD_IN 36
#define DEEPEST_CONTENTS 4

static void
paragraph_clear(gpointer paragraph)
{
    words_clear(&((Paragraph *)paragraph)->words);
}

GArray *
paragraphs_new(void)
{
    GArray *paragraphs = g_array_new(FALSE, FALSE, sizeof(Paragraph));

    g_array_set_clear_func(paragraphs, paragraph_clear);
    return paragraphs;
}

typedef struct {
    GArray *paragraphs;
    const Canvas *canvas;
} Setter;

static Paragraph *
last_paragraph(const Setter *setter)
{
    return &g_array_index(setter->paragraphs, Paragraph, setter->paragraphs->len - 1);
}

static void
begin(const Setter *setter, ParagraphStyle style, const MwChapter *leads_to)
{
    Paragraph paragraph = {style, .leads_to = leads_to};

    g_array_append_val(setter->paragraphs, paragraph);
}

static void
add_part(const Setter *setter, guint face, double size, const char *text, gssize length)
{
    Paragraph *paragraph = last_paragraph(setter);
    gsize start = paragraph->words.text ? paragraph->words.text->len : 0;
    double usual = face & FACE_BOLD ? BOLD_WIDTH : face & FACE_ITALIC ? ITALIC_WIDTH : ROMAN_WIDTH;

    words_add(&paragraph->words, setter->canvas, face, size, text, length);
    for (const char *at = paragraph->words.text->str + start; *at; at = g_utf8_next_char(at))
        paragraph->length += size * (g_unichar_iswide(g_utf8_get_char(at)) ? 1 : usual);
}

static void
add(const Setter *setter, guint face, double size, const char *text)
{
    add_part(setter, face, size, text, -1);
}

/* Returns the length of "Clue:" or "Locked door, east." at the start of a note, or 0. */
static gssize
lead_in_length(const char *note)
{
    gsize length = strcspn(note, ":.");
    gsize longest = note[length] == ':' ? LONGEST_LABEL : LONGEST_LEAD_IN;

    return length <= longest && note[length] && note[length + 1] == ' ' ? (gssize)length + 1 : 0;
}

static void
add_lines(const Setter *setter, ParagraphStyle style, const char *text)
{
    g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);

    for (char **line = lines; *line; line++) {
        if (!*g_strstrip(*line))
            continue;

        gssize lead_in = style == STYLE_NOTE ? lead_in_length(*line) : 0;

        begin(setter, style, NULL);
        if (lead_in)
            add_part(setter, FACE_BOLD, 1, *line, lead_in);
        add(setter, style == STYLE_READ_ALOUD ? FACE_ITALIC : FACE_ROMAN,
            style == STYLE_STORY ? STORY_SIZE : 1, *line + lead_in);
    }
}

void
paragraphs_add_story(GArray *paragraphs, const Canvas *canvas, const char *text)
{
    add_lines(&(Setter){paragraphs, canvas}, STYLE_STORY, text);
}

/* They follow an entry's heading without their full stop, and go to the next line as a whole. */
static void
add_facts(const Setter *setter, const char *facts)
{
    Words *words = &last_paragraph(setter)->words;
    gsize start = words->text->len + 2;

    add(setter, FACE_ROMAN, 1, "  ");
    add_part(setter, FACE_ITALIC | FACE_QUIET, SMALL_SIZE, facts, (gssize)strlen(facts) - 1);
    for (gsize at = start; at + 1 < words->text->len; at++)
        if (words->text->str[at] == ' ' && g_ascii_isalnum(words->text->str[at + 1]))
            words_join_at(words, at);
}

static void
add_item(const Setter *setter, const MwKeyBlock *item)
{
    begin(setter, STYLE_ITEM, item->leads_to);
    if (item->label) {
        g_autofree char *label = g_strconcat(item->label, ": ", NULL);

        *label = g_ascii_toupper(*label);
        add(setter, FACE_BOLD, 1, label);
    }
    add(setter, FACE_ROMAN, 1, item->text);
}

/* A room's ways run on in one paragraph: "Ways out: N door to 2; Down stairs." */
static void
add_way(const Setter *setter, const MwKeyBlock *way, gboolean is_first, gboolean is_last)
{
    gboolean is_side = g_strv_contains(mw_side_names, way->label);
    g_autofree char *label =
        g_strdup_printf("%c%s ", g_ascii_toupper(*way->label), is_side ? "" : way->label + 1);
    g_autofree char *rest = g_strconcat(way->brief, is_last ? "." : "; ", NULL);

    if (is_first) {
        begin(setter, STYLE_WAYS, NULL);
        add(setter, FACE_ITALIC | FACE_QUIET, SMALL_SIZE, "Ways out: ");
    }
    add(setter, FACE_BOLD | FACE_QUIET, SMALL_SIZE, label);

    Words *words = &last_paragraph(setter)->words;
    gsize start = words->text->len;

    add(setter, FACE_QUIET, SMALL_SIZE, rest);
    /* Neither "N" nor a room's number is left alone at the end or the start of a line. */
    for (gsize at = start - 1; at + 1 < words->text->len; at++)
        if (words->text->str[at] == ' ' && (at < start ? g_ascii_isalnum(words->text->str[at + 1])
                                                       : g_ascii_isdigit(words->text->str[at + 1])))
            words_join_at(words, at);
}

static gboolean
is_way(const GPtrArray *blocks, guint index)
{
    return index < blocks->len && ((const MwKeyBlock *)blocks->pdata[index])->kind == MW_KEY_WAY;
}

void
paragraphs_add_key(GArray *paragraphs, const Canvas *canvas, const GPtrArray *blocks)
{
    const Setter *setter = &(Setter){paragraphs, canvas};

    for (guint i = 0; i < blocks->len; i++) {
        const MwKeyBlock *block = blocks->pdata[i];

        switch (block->kind) {
        case MW_KEY_SECTION:
            begin(setter, STYLE_SECTION, block->leads_to);
            add(setter, FACE_BOLD | FACE_SMALL_CAPITALS | FACE_ACCENT, HEADING_SIZE, block->text);
            break;
        case MW_KEY_ENTRY:
            begin(setter, STYLE_ENTRY, block->leads_to);
            add(setter, FACE_BOLD | FACE_ACCENT, HEADING_SIZE, block->text);
            break;
        case MW_KEY_FACTS:
            add_facts(setter, block->text);
            break;
        case MW_KEY_STORY:
            add_lines(setter, STYLE_STORY, block->text);
            break;
        case MW_KEY_READ_ALOUD:
            add_lines(setter, STYLE_READ_ALOUD, block->text);
            break;
        case MW_KEY_NOTE:
            add_lines(setter, STYLE_NOTE, block->text);
            break;
        case MW_KEY_ITEM:
            add_item(setter, block);
            break;
        case MW_KEY_WAY:
            add_way(setter, block, !is_way(blocks, i - 1), !is_way(blocks, i + 1));
        }
    }
}

void
paragraphs_add_contents(GArray *paragraphs, const Canvas *canvas, const MwBook *book)
{
    const Setter *setter = &(Setter){paragraphs, canvas};

    begin(setter, STYLE_SECTION, NULL);
    add(setter, FACE_BOLD | FACE_SMALL_CAPITALS | FACE_ACCENT, HEADING_SIZE, "Contents");
    for (guint i = 0; i < book->chapters->len; i++) {
        const MwChapter *chapter = book->chapters->pdata[i];
        gboolean holds_others =
            i + 1 < book->chapters->len &&
            ((const MwChapter *)book->chapters->pdata[i + 1])->depth > chapter->depth;

        begin(setter, STYLE_CONTENTS, chapter);
        last_paragraph(setter)->depth = MIN(chapter->depth, DEEPEST_CONTENTS);
        add(setter, !chapter->parent || holds_others ? FACE_BOLD : FACE_ROMAN, 1, chapter->title);
    }
}
