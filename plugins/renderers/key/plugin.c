/* The key of a place, and of the places in it, as Markdown. */
#include "markdown.h"

#include <mapwright/book.h>

static void
write_blocks(GString *out, const GPtrArray *blocks, int level)
{
    MwKeyBlockKind last = MW_KEY_STORY;
    int entry_level = level;

    for (guint i = 0; i < blocks->len; i++) {
        const MwKeyBlock *block = blocks->pdata[i];

        switch (block->kind) {
        case MW_KEY_SECTION:
            markdown_heading(out, level, block->text);
            entry_level = level + 1;
            break;
        case MW_KEY_ENTRY:
            markdown_heading(out, entry_level, block->text);
            break;
        case MW_KEY_ITEM:
        case MW_KEY_WAY:
            if (block->kind != last && block->kind == MW_KEY_WAY)
                markdown_paragraphs(out, "", "Ways out:");
            if (block->kind != last)
                markdown_gap(out);
            markdown_item(out, block->label, block->text);
            break;
        default:
            markdown_paragraphs(out, block->kind == MW_KEY_READ_ALOUD ? "> " : "", block->text);
        }
        last = block->kind;
    }
}

static void
write_chapter(GString *out, const MwChapter *chapter, int level)
{
    gboolean has_floors = chapter->floors->len > 1;

    markdown_heading(out, level, chapter->title);
    if (chapter->parent) {
        g_autofree char *where = g_strdup_printf("In %s.", chapter->parent->title);

        markdown_paragraphs(out, "", where);
    }
    markdown_paragraphs(out, "", chapter->story);
    for (guint i = 0; i < chapter->floors->len; i++) {
        const MwChapterFloor *floor = chapter->floors->pdata[i];

        if (has_floors)
            markdown_heading(out, level + 1, floor->label);
        write_blocks(out, floor->blocks, level + 1 + has_floors);
    }
}

static gboolean
key_render(MwJob *job, const MwMap *first, MwSink *sink, GError **error)
{
    g_autoptr(MwBook) book = mw_job_take_book(job, first);
    g_autoptr(GString) out = g_string_new(NULL);
    gboolean is_titled = book->title && book->chapters->len > 1;

    if (is_titled)
        markdown_heading(out, 1, book->title);
    for (guint i = 0; i < book->chapters->len; i++) {
        if (!mw_chapter_write_key(book->chapters->pdata[i], TRUE, error))
            return FALSE;
        write_chapter(out, book->chapters->pdata[i], 1 + is_titled);
    }
    mw_sink_write(sink, out->str, out->len - g_str_has_suffix(out->str, "\n\n"));
    return TRUE;
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_RENDERER,
    .id = "key",
    .version = 1,
    .summary = "The story and the numbered rooms or places, as a GM's key in Markdown",
    .extensions = (const char *const[]){"md", NULL},
    .render = key_render,
    .flags = MW_PLUGIN_BINDS_MAPS,
};

MW_MODULE(&plugin);
