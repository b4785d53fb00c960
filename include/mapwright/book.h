/* A job's maps in the order of a book, and the words of their keys, for any format to set. It may
 * change between releases. */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

typedef struct MwChapter MwChapter;

typedef enum {
    /* Headings: of a district or the like, and of one room or place. */
    MW_KEY_SECTION,
    MW_KEY_ENTRY,
    /* Follows an entry: "25 by 15 ft, dark." */
    MW_KEY_FACTS,
    /* In these three, each line is a paragraph. */
    MW_KEY_STORY,
    MW_KEY_READ_ALOUD,
    MW_KEY_NOTE,
    /* Items of lists. */
    MW_KEY_ITEM,
    MW_KEY_WAY,
} MwKeyBlockKind;

/* All of its text is plain, and much of it is a user's. */
typedef struct {
    MwKeyBlockKind kind;
    char *text;
    /* What an item or a way begins with, such as "trap" or "north"; or NULL. */
    char *label;
    /* A way in few words, for a page that shows the map: "locked door to 6 (key in 12)". */
    char *brief;
    /* The chapter of the place that it tells of, or NULL. */
    const MwChapter *leads_to;
} MwKeyBlock;

typedef struct {
    const MwMap *map;
    /* Such as "Level 2". */
    char *label;
    /* The MwChapter behind each link into a sub-map that the book has, by the link's target. */
    GHashTable *sub_maps;
    /* Of MwKeyBlock, and of the JsonObject of each room that they tell of. Both are empty until
     * mw_chapter_write_key(). */
    GPtrArray *blocks, *rooms;
    /* Whether the blocks name a cell, as in "at 12,7". */
    gboolean cites_cells;
} MwChapterFloor;

/* One place, with the floors that its stairs join. */
struct MwChapter {
    /* These are its first floor's. The story may be NULL. */
    const char *title, *story;
    /* Of MwChapterFloor, the nearest first. */
    GPtrArray *floors;
    /* The place that it lies in, or NULL. */
    const MwChapter *parent;
    /* Its place in the book, and how many chapters it lies in. */
    guint index, depth;
};

typedef struct {
    /* The campaign's name, or NULL. */
    const char *title;
    /* Of MwChapter. Each is followed by those that lie in it. */
    GPtrArray *chapters;
} MwBook;

/* Takes all of the job's maps, and returns a new book of them that begins with `first`. */
MwBook *mw_job_take_book(MwJob *job, const MwMap *first);
void mw_book_free(MwBook *book);

/* Fills in the blocks of each floor. Without rooms, they tell only of places and notes. */
gboolean mw_chapter_write_key(MwChapter *chapter, gboolean with_rooms, GError **error);

/* Returns what a writer with MW_PLUGIN_SHOWN_TO_PLAYERS would be given for one of the job's maps,
 * or NULL. It lasts until the next call. */
const MwMap *mw_job_map_for_table(MwJob *job, const MwMap *map, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwBook, mw_book_free)

G_END_DECLS
