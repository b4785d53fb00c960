/* Gathers the cells of each building and each plot. */
#include "town.h"

#include <mapwright/search.h>

/* The side of the blocks that an outsize patch is cut into. */
#define BLOCK 8

typedef struct {
    const Town *town;
    gboolean (*is_member)(const TownCell *cell);
    gboolean (*joins)(const TownCell *cell, const TownCell *next, MwDirection side);
    /* For each cell of the window, the number of the last flood that took it. */
    guint *floods;
    guint number;
    /* Where this flood may go, and the box of what it has taken. */
    MwRect within, box;
} Finder;

static gboolean
is_taken(const Finder *finder, MwPoint at)
{
    return mw_rect_contains(finder->within, at) &&
           finder->floods[town_index(finder->town, at)] == finder->number;
}

static gboolean
take_cell(MwPoint at, int distance, gpointer user)
{
    Finder *finder = user;
    const TownCell *cell = town_cell(finder->town, at);
    gboolean joined = distance == 0;

    if (!mw_rect_contains(finder->within, at) || !finder->is_member(cell) || is_taken(finder, at))
        return FALSE;
    for (MwDirection side = MW_NORTH; side <= MW_WEST && !joined; side++)
        joined = is_taken(finder, mw_point_step(at, side, 1)) &&
                 finder->joins(cell, town_beside(finder->town, at, side), side);
    if (joined) {
        finder->floods[town_index(finder->town, at)] = finder->number;
        finder->box = mw_rect_union(finder->box, (MwRect){at.x, at.y, 1, 1});
    }
    return joined;
}

static void
flood(Finder *finder, MwPoint start, MwRect within)
{
    finder->number++;
    finder->within = within;
    finder->box = (MwRect){0};
    mw_flood(start, take_cell, finder, NULL);
}

/* Returns what the last flood took, and marks those cells in `done`. */
static Patch
gather(const Finder *finder, guint8 *done)
{
    Patch patch = {finder->box};

    MW_FOR_CELLS (at, patch.box) {
        if (!is_taken(finder, at))
            continue;
        if (!patch.rows[0])
            patch.first = at;
        patch.rows[at.y - patch.box.y] |= 1U << (at.x - patch.box.x);
        done[town_index(finder->town, at)] = TRUE;
    }
    return patch;
}

static int
compare_patches(gconstpointer a, gconstpointer b)
{
    MwPoint p = ((const Patch *)a)->first;
    MwPoint q = ((const Patch *)b)->first;

    return p.y != q.y ? p.y - q.y : p.x - q.x;
}

GArray *
mw_patches_find(const Town *town, gboolean (*is_member)(const TownCell *cell),
                gboolean (*joins)(const TownCell *cell, const TownCell *next, MwDirection side))
{
    gsize size = (gsize)town->window.width * town->window.height;
    g_autofree guint *floods = g_new0(guint, size);
    g_autofree guint8 *done = g_malloc0(size);
    Finder finder = {town, is_member, joins, floods};
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(Patch));
    MwRect near = town_near(town, PATCH_SPILL);

    MW_FOR_CELLS (at, near) {
        gsize index = town_index(town, at);
        /* A cell that was flooded and not gathered is of an outsize patch. */
        gboolean outsize = floods[index] != 0;

        if (done[index] || !is_member(&town->cells[index]))
            continue;
        if (!outsize)
            flood(&finder, at, town->window);
        if (outsize || MAX(finder.box.width, finder.box.height) > PATCH_SIDE)
            flood(&finder, at, (MwRect){at.x & -BLOCK, at.y & -BLOCK, BLOCK, BLOCK});
        g_array_append_vals(patches, (Patch[]){gather(&finder, done)}, 1);
    }
    g_array_sort(patches, compare_patches);
    return patches;
}

GPtrArray *
mw_patch_contours(const Patch *patch)
{
    guint8 marks[PATCH_SIDE * PATCH_SIDE];
    guint8 *mark = marks;

    MW_FOR_CELLS (at, patch->box)
        *mark++ = patch_has(patch, at) ? CONTOUR_INSIDE : 0;
    return mw_contours_follow(patch->box, marks);
}
