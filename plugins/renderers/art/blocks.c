/* Art that covers several cells: spans, and the images of landmarks. */
#include "scene.h"

/* A landmark is drawn in pieces of up to this many cells a side. */
#define PIECE 2

static Plane *
find_plane(const Scene *scene, const MwLayer *layer)
{
    for (guint i = 0; i < scene->planes->len; i++)
        if (g_array_index(scene->planes, Plane, i).layer == layer)
            return &g_array_index(scene->planes, Plane, i);
    return NULL;
}

/* Draws the tile at `at` over `box`, in the place of its layer's tiles in `covered`. */
static void
add_block(const Scene *scene, Plane *plane, MwPoint at, Box box, MwRect covered)
{
    Block block = {mw_grid_get(plane->layer->cells, at.x, at.y), scene_pixels(scene, box)};

    g_array_append_val(plane->blocks, block);
    mw_grid_fill(plane->covered, covered, 1);
}

/* A piece shows its point of interest if it has one, and otherwise its first tile. */
static void
add_piece(const Scene *scene, MwRect piece, const MwGrid *points, const MwGrid *spanned)
{
    MwPoint shown = {piece.x, piece.y};

    MW_FOR_CELLS (at, piece) {
        if (mw_grid_get(spanned, at.x, at.y))
            return;
        if (mw_grid_get(points, at.x, at.y) && !mw_grid_get(points, shown.x, shown.y))
            shown = at;
    }

    Plane *plane = find_plane(scene, mw_map_subject_layer(scene->map, shown));

    if (plane && piece.width * piece.height > 1)
        add_block(scene, plane, shown, box_of(piece), piece);
}

static void
add_landmarks(const Scene *scene, const GArray *spans)
{
    g_autoptr(GArray) noted = mw_map_noted_cells(scene->map, "poi");
    g_autoptr(MwGrid) points = mw_grid_new();
    g_autoptr(MwGrid) spanned = mw_grid_new();

    for (guint i = 0; i < noted->len; i++) {
        MwPoint at = g_array_index(noted, MwNotedCell, i).at;

        mw_grid_set(points, at.x, at.y, 1);
    }
    for (guint i = 0; i < spans->len; i++)
        mw_grid_fill(spanned, g_array_index(spans, MwSpan, i).area, 1);
    for (guint i = 0; i < scene->groups->len; i++) {
        const Group *group = scene->groups->pdata[i];
        MwRect all = group_is_landmark(group) ? group->bounds : (MwRect){0};

        for (int y = all.y; y < all.y + all.height; y += PIECE)
            for (int x = all.x; x < all.x + all.width; x += PIECE)
                add_piece(scene, mw_rect_intersect(all, (MwRect){x, y, PIECE, PIECE}), points,
                          spanned);
    }
}

/* A Tiled export has its spans as tiles that hang down over the cells drawn after them. */
static gboolean
hangs_down(const Sprite *sprite)
{
    return sprite->built_in && sprite->box.y + sprite->box.height > 1;
}

static void
add_exported_spans(const Scene *scene, Plane *plane)
{
    g_auto(MwGridIter) it = mw_grid_iter(plane->layer->cells);

    while (mw_grid_next(&it)) {
        const Sprite *sprite = &scene->sprites[MW_CELL_INDEX(it.cell)];
        Box box = {it.x + sprite->box.x, it.y + sprite->box.y, sprite->box.width,
                   sprite->box.height};

        if (hangs_down(sprite) && !mw_grid_get(plane->covered, it.x, it.y))
            add_block(scene, plane, (MwPoint){it.x, it.y}, box, (MwRect){it.x, it.y, 1, 1});
    }
}

void
blocks_find(Scene *scene, const GArray *spans)
{
    if (scene->map->setting != MW_SETTING_INDOOR)
        add_landmarks(scene, spans);
    for (guint i = 0; i < spans->len; i++) {
        const MwSpan *span = &g_array_index(spans, MwSpan, i);

        add_block(scene, find_plane(scene, span->layer), span->at, box_of(span->area), span->area);
    }
    for (guint i = 0; scene->map->tilesets->len && i < scene->planes->len; i++)
        add_exported_spans(scene, &g_array_index(scene->planes, Plane, i));
}
