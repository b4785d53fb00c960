/* Sorts a job's maps into chapters: the floors of one place together, and sub-maps after it. */
#include "host.h"

#include <mapwright/book.h>
#include <mapwright/job-maps.h>

#include <string.h>

static void
block_free(gpointer data)
{
    MwKeyBlock *block = data;

    g_free(block->text);
    g_free(block->label);
    g_free(block->brief);
    g_free(block);
}

static void
floor_free(gpointer data)
{
    MwChapterFloor *floor = data;

    g_free(floor->label);
    g_hash_table_unref(floor->sub_maps);
    g_ptr_array_unref(floor->blocks);
    g_ptr_array_unref(floor->rooms);
    g_free(floor);
}

static void
chapter_free(gpointer data)
{
    g_ptr_array_unref(((MwChapter *)data)->floors);
    g_free(data);
}

void
mw_book_free(MwBook *book)
{
    g_ptr_array_unref(book->chapters);
    g_free(book);
}

static const char *
title_of(const MwMap *map)
{
    return map->title && *map->title ? map->title : map->name;
}

/* A generated floor is titled like "The Pale Vault (level 2)". Returns a new string. */
static char *
label_floor(const MwMap *map, gboolean is_first)
{
    static const char *const underground[] = {"dungeon", "cave", "cellar", NULL};
    const char *title = title_of(map);
    const char *open = g_str_has_suffix(title, ")") ? g_strrstr(title, " (") : NULL;
    gboolean is_built = map->environ && !g_strv_contains(underground, map->environ);

    if (!open)
        return g_strdup(!is_first ? title : is_built ? "Ground floor" : "Level 1");

    char *label = g_strndup(open + 2, strlen(open) - 3);

    *label = g_ascii_toupper(*label);
    return label;
}

typedef struct {
    MwJob *job;
    /* The names that have been asked for, and the chapter of each that the job has. */
    GHashTable *chapters;
} Binder;

static void
add_floor(Binder *binder, MwChapter *chapter, const MwMap *map)
{
    MwChapterFloor floor = {map, label_floor(map, !chapter->floors->len),
                            g_hash_table_new(g_str_hash, g_str_equal),
                            g_ptr_array_new_with_free_func(block_free),
                            g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref)};

    g_ptr_array_add(chapter->floors, g_memdup2(&floor, sizeof floor));
    g_hash_table_insert(binder->chapters, map->name, chapter);
}

/* Returns the map that a link leads to, unless it is in a chapter or the job lacks it. */
static const MwMap *
take_target(Binder *binder, const MwLink *link)
{
    if (g_hash_table_contains(binder->chapters, link->target))
        return NULL;
    g_hash_table_insert(binder->chapters, link->target, NULL);
    return mw_job_take_map(binder->job, link->target);
}

/* Returns a new chapter of `first` and the maps that stairs join to it. */
static MwChapter *
open_chapter(Binder *binder, const MwMap *first, const MwChapter *parent)
{
    MwChapter *chapter = g_new(MwChapter, 1);

    *chapter =
        (MwChapter){title_of(first), first->story, g_ptr_array_new_with_free_func(floor_free),
                    parent, .depth = parent ? parent->depth + 1 : 0};
    add_floor(binder, chapter, first);
    for (guint i = 0; i < chapter->floors->len; i++) {
        const MwMap *map = ((const MwChapterFloor *)chapter->floors->pdata[i])->map;

        for (guint j = 0; j < map->links->len; j++) {
            const MwLink *link = map->links->pdata[j];
            const MwMap *next =
                mw_map_link_way(map, link) != MW_WAY_IN ? take_target(binder, link) : NULL;

            if (next)
                add_floor(binder, chapter, next);
        }
    }
    return chapter;
}

/* Returns a new table of where each named place comes in the key, from 1. Numbered ones are first.
 */
static GHashTable *
rank_places(const MwChapter *chapter)
{
    const MwMap *map = ((const MwChapterFloor *)chapter->floors->pdata[0])->map;
    GHashTable *ranks = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *place = map->features->pdata[i];
        const char *name = mw_json_peek_string(place, "name");
        gint64 number = mw_json_peek_int(place, "number", G_MAXINT);

        if (name && mw_feature_kind(place) == MW_FEATURE_PLACE)
            g_hash_table_insert(ranks, (gpointer)name,
                                GUINT_TO_POINTER(CLAMP(number, 1, G_MAXINT)));
    }
    return ranks;
}

static int
compare_ranks(gconstpointer a, gconstpointer b, gpointer ranks)
{
    /* One that has no rank wraps round to the last. */
    guint first = GPOINTER_TO_UINT(g_hash_table_lookup(ranks, (*(MwChapter *const *)a)->title)) - 1;
    guint second =
        GPOINTER_TO_UINT(g_hash_table_lookup(ranks, (*(MwChapter *const *)b)->title)) - 1;

    return (first > second) - (first < second);
}

/* Opens the chapters that a chapter's links lead into, and puts them on `waiting` in reverse. */
static void
open_sub_maps(Binder *binder, const MwChapter *chapter, GPtrArray *waiting)
{
    g_autoptr(GPtrArray) opened = g_ptr_array_new();
    g_autoptr(GHashTable) ranks = rank_places(chapter);

    for (guint i = 0; i < chapter->floors->len; i++) {
        const MwChapterFloor *floor = chapter->floors->pdata[i];

        for (guint j = 0; j < floor->map->links->len; j++) {
            const MwLink *link = floor->map->links->pdata[j];
            const MwMap *map = take_target(binder, link);

            if (map)
                g_ptr_array_add(opened, open_chapter(binder, map, chapter));

            MwChapter *target = g_hash_table_lookup(binder->chapters, link->target);

            if (target && target != chapter && target != chapter->parent)
                g_hash_table_insert(floor->sub_maps, link->target, target);
        }
    }
    g_ptr_array_sort_with_data(opened, compare_ranks, ranks);
    for (guint i = opened->len; i-- > 0;)
        g_ptr_array_add(waiting, opened->pdata[i]);
}

MwBook *
mw_job_take_book(MwJob *job, const MwMap *first)
{
    g_autoptr(GHashTable) chapters = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    Binder binder = {job, chapters};
    MwBook book = {mw_job_title_of_all(job), g_ptr_array_new_with_free_func(chapter_free)};

    for (const MwMap *root = first; root; root = mw_job_take_next_map(job)) {
        if (!g_hash_table_lookup(chapters, root->name))
            g_ptr_array_add(waiting, open_chapter(&binder, root, NULL));
        while (waiting->len) {
            MwChapter *chapter = g_ptr_array_steal_index(waiting, waiting->len - 1);

            chapter->index = book.chapters->len;
            g_ptr_array_add(book.chapters, chapter);
            open_sub_maps(&binder, chapter, waiting);
        }
    }
    return g_memdup2(&book, sizeof book);
}

const MwMap *
mw_job_map_for_table(MwJob *job, const MwMap *map, GError **error)
{
    if (!job->outputs)
        return mw_fail_null(error, MW_ERROR_UNSUPPORTED,
                            "only the writer of an output can have a map for the table");
    return job->outputs->for_table(job->context, map, job->outputs->user, error);
}
