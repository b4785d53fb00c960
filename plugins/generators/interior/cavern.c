/* A cavern, grown by a cellular automaton. */
#include "level.h"

#include <string.h>

/* Enough for both stairs, with a way round them. */
#define SMALLEST_CAVERN 9

typedef enum {
    OPEN,
    ROCK,
    COUNTED,
    KEPT,
} Ground;

/* Of Ground, row after row. The border is always rock, so no look or walk leaves the map. */
typedef struct {
    const Level *level;
    guint8 *cells;
    /* A flood turns the one into the other. */
    Ground from, to;
} Field;

static void
sow(Level *level, guint8 *cells, int percent)
{
    const MwRect inside = level_inside(level);

    memset(cells, ROCK, (gsize)level->width * level->height);
    MW_FOR_CELLS (at, inside)
        cells[level_index(level, at)] = mw_rng_chance(&level->layout, percent, 100) ? ROCK : OPEN;
}

static void
erode(const Level *level, guint8 *cells, int rounds, int closes, int opens)
{
    gsize width = level->width;
    /* The rock in each cell of a row and the two beside it, for three rows in turn. */
    g_autofree guint8 *sums = g_malloc0_n(3, width);

    for (int round = 0; round < rounds; round++) {
        for (int y = 0; y < level->height; y++) {
            guint8 *row = cells + y * width;
            guint8 *sum = sums + y % 3 * width;

            for (gsize x = 1; x + 1 < width; x++)
                sum[x] = row[x - 1] + row[x] + row[x + 1];
            for (gsize x = 1; y >= 2 && x + 1 < width; x++) {
                guint8 *cell = row - width + x;
                int around = sums[x] + sums[width + x] + sums[2 * width + x] - *cell;

                *cell = (around >= closes) | (*cell & (around > opens));
            }
        }
    }
}

static gboolean
take(MwPoint at, int distance G_GNUC_UNUSED, gpointer user)
{
    const Field *field = user;
    guint8 *cell = &field->cells[level_index(field->level, at)];

    if (*cell != field->from)
        return FALSE;
    *cell = field->to;
    return TRUE;
}

/* Returns the size of the largest open area, and one of its cells. */
static gsize
find_largest(const Level *level, guint8 *cells, MwPoint *start)
{
    const MwRect inside = level_inside(level);
    Field field = {level, cells, OPEN, COUNTED};
    gsize largest = 0;

    MW_FOR_CELLS (at, inside) {
        gsize size = cells[level_index(level, at)] == OPEN ? mw_flood(at, take, &field, NULL) : 0;

        if (size > largest) {
            largest = size;
            *start = at;
        }
    }
    return largest;
}

void
level_grow_cavern(Level *level)
{
    MwJob *job = level->job;
    gsize count = (gsize)level->width * level->height;
    gsize enough = count * mw_job_int(job, "cover");
    g_autofree guint8 *cells = g_malloc(count);
    gsize best = 0;

    for (int tries = mw_job_int(job, "tries"); tries > 0 && (!best || best * 100 < enough);
         tries--) {
        MwPoint start = {0};

        sow(level, cells, mw_job_int(job, "rock"));
        erode(level, cells, mw_job_int(job, "rounds"), mw_job_int(job, "closes"),
              mw_job_int(job, "opens"));

        gsize size = find_largest(level, cells, &start);

        if (size <= best)
            continue;
        best = size;
        mw_flood(start, take, &(Field){level, cells, COUNTED, KEPT}, NULL);
        for (gsize i = 0; i < count; i++)
            level->codes[i] = cells[i] == KEPT ? CODE_ROOM : CODE_VOID;
    }
    if (best < SMALLEST_CAVERN) {
        level_fill(level, level_area(level), CODE_VOID);
        level_fill(level, (MwRect){level->width / 2 - 1, level->height / 2 - 1, 3, 3}, CODE_ROOM);
    }
}
