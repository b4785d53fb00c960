/* Art that covers several cells: spans, and the images of landmarks. */
#include "scene.h"

static TileLayer *
find_layer(const MwScene *scene, const MwLayer *source)
{
    for (guint i = 0; i < scene->layers->len; i++)
        if (g_array_index(scene->layers, TileLayer, i).source == source)
            return &g_array_index(scene->layers, TileLayer, i);
    return NULL;
}

/* Draws the tile at `at` over `box`, in the place of its layer's tiles in `covered`. */
static void
add_large_tile(TileLayer *layer, MwPoint at, MwRectF box, MwRect covered)
{
    LargeTile tile = {mw_grid_get(layer->source->cells, at.x, at.y), box};

    g_array_append_val(layer->large_tiles, tile);
    mw_grid_fill(layer->covered, covered, 1);
}

/* The players' layers are pressed together, so a road or a picture may share one with a span that
 * it does not give way to. */
static void
uncover_others(const MwScene *scene, TileLayer *layer, const MwSpan *span)
{
    MW_FOR_CELLS (at, span->area) {
        const char *name =
            mw_map_tile(scene->map, mw_grid_get(layer->source->cells, at.x, at.y))->name;

        if (name && mw_steps_between(at, span->at) > 0 &&
            (g_str_has_prefix(name, MW_PICTURE_TILE) ||
             mw_catalog_flag(mw_catalog_find(name), "overlay")))
            mw_grid_set(layer->covered, at.x, at.y, 0);
    }
}

/* A piece shows its point of interest if it has one, and otherwise its first tile. */
static void
add_piece(const MwScene *scene, MwRect piece, const MwGrid *points, const MwGrid *spanned)
{
    MwPoint shown = {piece.x, piece.y};

    MW_FOR_CELLS (at, piece) {
        if (mw_grid_get(spanned, at.x, at.y))
            return;
        if (mw_grid_get(points, at.x, at.y) && !mw_grid_get(points, shown.x, shown.y))
            shown = at;
    }

    TileLayer *layer = find_layer(scene, mw_map_subject_layer(scene->map, shown));

    if (layer && piece.width * piece.height > 1)
        add_large_tile(layer, shown, mw_rectf(piece), piece);
}

static void
add_landmarks(const MwScene *scene, const GArray *spans)
{
    const GArray *noted = scene->points;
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
        MwRect all = group_is_landmark(group) && !group->is_building ? group->bounds : (MwRect){0};

        for (int y = all.y; y < all.y + all.height; y += LANDMARK_PIECE)
            for (int x = all.x; x < all.x + all.width; x += LANDMARK_PIECE)
                add_piece(scene,
                          mw_rect_intersect(all, (MwRect){x, y, LANDMARK_PIECE, LANDMARK_PIECE}),
                          points, spanned);
    }
}

static gboolean
repeats_its_tile(const MwScene *scene, const MwSpan *span, const MwGrid *spanned)
{
    MwCell cell = mw_grid_get(span->layer->cells, span->at.x, span->at.y);

    MW_FOR_CELLS (at, span->area)
        if (mw_grid_get(span->layer->cells, at.x, at.y) != cell || scene_group_at(scene, at) ||
            mw_grid_get(spanned, at.x, at.y))
            return FALSE;
    return mw_map_tile(scene->map, cell)->meaning == MW_MEANING_FEATURE;
}

void
mw_landmark_spans_add(const MwScene *scene, GArray *spans)
{
    const MwRect shifts = {0, 0, LANDMARK_PIECE, LANDMARK_PIECE};
    g_autoptr(MwGrid) spanned = mw_grid_new();

    for (guint i = 0; i < spans->len; i++)
        mw_grid_fill(spanned, g_array_index(spans, MwSpan, i).area, 1);
    for (guint i = 0; i < scene->points->len; i++) {
        MwPoint at = g_array_index(scene->points, MwNotedCell, i).at;
        MwSpan span = {mw_map_subject_layer(scene->map, at), at};

        MW_FOR_CELLS (shift, shifts) {
            span.area = (MwRect){at.x - shift.x, at.y - shift.y, LANDMARK_PIECE, LANDMARK_PIECE};
            if (!span.layer || !repeats_its_tile(scene, &span, spanned))
                continue;
            g_array_append_val(spans, span);
            mw_grid_fill(spanned, span.area, 1);
        }
    }
}

/* A Tiled export has its spans as tiles that hang down over the cells drawn after them. */
static gboolean
hangs_down(const MwSprite *sprite)
{
    return sprite->built_in && sprite->box.y + sprite->box.height > 1;
}

static void
add_exported_spans(const MwScene *scene, TileLayer *layer)
{
    g_auto(MwGridIter) it = mw_grid_iter(layer->source->cells);

    while (mw_grid_next(&it)) {
        const MwSprite *sprite = &scene->sprites[MW_CELL_INDEX(it.cell)];
        MwRectF box = {it.x + sprite->box.x, it.y + sprite->box.y, sprite->box.width,
                       sprite->box.height};

        if (hangs_down(sprite) && !mw_grid_get(layer->covered, it.x, it.y))
            add_large_tile(layer, (MwPoint){it.x, it.y}, box, (MwRect){it.x, it.y, 1, 1});
    }
}

void
mw_large_tiles_find(MwScene *scene, const GArray *spans)
{
    if (scene->map->setting != MW_SETTING_INDOOR)
        add_landmarks(scene, spans);
    for (guint i = 0; i < spans->len; i++) {
        const MwSpan *span = &g_array_index(spans, MwSpan, i);

        add_large_tile(find_layer(scene, span->layer), span->at, mw_rectf(span->area), span->area);
        if (scene->stage && scene->stage->known)
            uncover_others(scene, find_layer(scene, span->layer), span);
    }
    for (guint i = 0; scene->map->tilesets->len && i < scene->layers->len; i++)
        add_exported_spans(scene, &g_array_index(scene->layers, TileLayer, i));
}
