/* On a picture, fog ends at free walls and not at the edges of cells: each part of a cell is shaded
 * as the cell is that owns it. */
#include "core/rules/cell-owners.h"
#include "pictures.h"

/* A cell that a line runs through is shaded in up to so many squares a side. */
#define MOST_SQUARES 16

/* Returns a bit for each of a cell's possible owners that is shaded. What has no owner is, if any
 * of them is. */
static guint
shaded_owners(const MwScene *scene, const MwGrid *shaded, MwPoint cell)
{
    guint bits = 0;

    for (int i = 0; i < MW_NO_OWNER; i++) {
        MwPoint at = mw_rect_clamp(scene->extent, mw_owner_cell(cell, i));

        bits |= (guint)(mw_grid_get(shaded, at.x, at.y) != 0) << i;
    }
    return bits | (guint)(bits != 0) << MW_NO_OWNER;
}

static void
trace_box(const MwScene *scene, GArray *path, MwRectF cells)
{
    MwRect box = scene_pixels(scene, cells);

    if (box.width && box.height)
        mw_path_box(path, mw_rectf(box), 0);
}

/* Traces the runs of set `bits` in a strip of a cell, which has `count` of them. */
static void
trace_strip(const MwScene *scene, GArray *path, MwRectF strip, guint bits, int count)
{
    for (int x = 0; x < count; x++) {
        int first = x;

        while (bits >> x & 1)
            x++;
        trace_box(scene, path,
                  (MwRectF){strip.x + (double)first / count, strip.y, (double)(x - first) / count,
                            strip.height});
    }
}

static void
trace_split_cell(const MwScene *scene, const MwCellOwners *owners, GArray *path, MwPoint cell,
                 guint shaded)
{
    int count = (int)CLAMP(scene->options.scale, 1, MOST_SQUARES);
    double places[MOST_SQUARES];
    guint8 found[MOST_SQUARES * MOST_SQUARES];
    guint rows[MOST_SQUARES] = {0};

    for (int i = 0; i < count; i++)
        places[i] = (i + 0.5) / count;
    mw_cell_find_owners(owners, cell, places, count, found);
    for (int i = 0; i < count * count; i++)
        rows[i / count] |= (shaded >> found[i] & 1) << i % count;
    for (int top = 0, y = 1; y <= count; y++) {
        if (y < count && rows[y] == rows[top])
            continue;
        trace_strip(scene, path,
                    (MwRectF){cell.x, cell.y + (double)top / count, 1, (double)(y - top) / count},
                    rows[top], count);
        top = y;
    }
}

static gboolean
lies_open(const MwCellOwners *owners, MwPoint cell, guint shaded)
{
    for (int i = 0; i < MW_NO_OWNER; i++)
        if (!(shaded >> i & 1) && !mw_cells_are_parted(owners, cell, mw_owner_cell(cell, i)))
            return TRUE;
    return FALSE;
}

GArray *
mw_fog_follow_walls(const MwScene *scene, const Area *area, GArray *runs)
{
    GArray *path = mw_path_new();

    if (!scene->stage->lines->len || !mw_scene_has_picture(scene))
        return path;

    const guint all = (2U << MW_NO_OWNER) - 1;
    MwRect cells = mw_rect_intersect(scene->extent, mw_rect_grow(area->cells, 1));
    g_autoptr(MwCellOwners) owners = mw_cell_owners_new(scene->stage->lines, cells, scene->extent);
    g_autoptr(MwGrid) shaded = mw_grid_new();
    MwRect solid = {0};

    for (guint i = 0; i < runs->len; i++)
        mw_grid_fill(shaded, g_array_index(runs, MwRect, i), 1);
    g_array_set_size(runs, 0);
    MW_FOR_CELLS (at, cells) {
        guint bits = shaded_owners(scene, shaded, at);

        if (bits && bits != all && mw_cell_is_split(owners, at)) {
            trace_split_cell(scene, owners, path, at, bits);
        } else if (bits >> MW_OWN_CELL & 1 && bits != all && lies_open(owners, at, bits)) {
            g_array_append_val(runs, ((MwRect){at.x, at.y, 1, 1}));
        } else if (bits >> MW_OWN_CELL & 1 && at.y == solid.y && at.x == solid.x + solid.width) {
            solid = (MwRect){solid.x, solid.y, solid.width + 1, 1};
        } else if (bits >> MW_OWN_CELL & 1) {
            trace_box(scene, path, mw_rectf(solid));
            solid = (MwRect){at.x, at.y, 1, 1};
        }
    }
    trace_box(scene, path, mw_rectf(solid));
    return path;
}
