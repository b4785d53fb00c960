/* Draws a built-in tile in ink, from its symbol in data/ink. */
#include "../shape-file.h"
#include "core/map/resource.h"
#include "ink.h"
#include "props-clip.h"

#include <string.h>

/* A detail whose line would be under this many pixels wide is left out. */
#define FINEST_DETAIL 0.25
/* In cells. A wider line is an outline, and always shows. */
#define WIDEST_DETAIL ((INK_DETAIL + INK_OUTLINE) / 2)

/* A tile's part of its symbol, in cells. All the tiles of a large prop have the same symbol. */
typedef struct {
    MwPoint at, size;
} Piece;

typedef struct {
    MwDisplayList *list;
    /* From the symbol's units to pixels. */
    MwAffine place;
    double scale, opacity;
    /* In the symbol's units; or NULL to draw it all. */
    const MwRectF *clip;
} Tracer;

static gpointer
load_symbols(gpointer unused G_GNUC_UNUSED)
{
    return mw_resource_bytes("ink/ink-shapes");
}

static Piece
piece_of(const MwCatalogTile *tile)
{
    JsonNode *node = mw_catalog_fact(tile, "size");

    if (!node)
        return (Piece){{0, 0}, {1, 1}};

    JsonArray *size = json_node_get_array(node);
    int columns = (int)json_array_get_int_element(size, 0);
    int number = tile->name[strlen(tile->name) - 1] - 'a';

    return (Piece){{number % columns, number / columns},
                   {columns, (int)json_array_get_int_element(size, 1)}};
}

/* Returns where a step within a tile leads once the tile has a cell's flips. */
static MwPoint
flip_step(MwPoint step, MwCell cell)
{
    if (cell & MW_CELL_FLIP_DIAGONAL)
        step = (MwPoint){step.y, step.x};
    return (MwPoint){cell & MW_CELL_FLIP_X ? -step.x : step.x,
                     cell & MW_CELL_FLIP_Y ? -step.y : step.y};
}

/* Returns the pixels that one unit of the symbol goes, along one of its axes. */
static MwPointF
axis_of(const MwImageItem *place, MwPoint axis)
{
    MwPoint way = flip_step(axis, place->cell);
    MwPointF flat = {way.x * place->box.width / MW_ART_SIDE,
                     way.y * place->box.height / MW_ART_SIDE};

    if (place->fit.kind == MW_FIT_SLANT)
        return (MwPointF){(way.x - way.y) * place->box.width / 2 / MW_ART_SIDE,
                          (way.x + way.y) * place->box.height / 2 / MW_ART_SIDE};

    double sine = sin(place->angle * G_PI / 180);
    double cosine = cos(place->angle * G_PI / 180);

    return (MwPointF){flat.x * cosine - flat.y * sine, flat.x * sine + flat.y * cosine};
}

static void
add_path(const Tracer *tracer, const MwPathItem *item)
{
    for (guint i = 0; i < item->path->len; i++) {
        MwPathStep *step = &g_array_index(item->path, MwPathStep, i);

        for (int j = 0; j < mw_step_points(step); j++)
            step->points[j] = mw_affine_apply(&tracer->place, step->points[j]);
    }
    mw_display_list_add_path(tracer->list, MW_DRAW_TILES, item);
}

static void
add_shape(const MwShape *shape, gpointer user)
{
    const Tracer *tracer = user;
    MwPathItem item = shape->item;
    double width = item.width / MW_ART_SIDE;

    if (item.stroke.a && width < WIDEST_DETAIL && width * tracer->scale < FINEST_DETAIL)
        return;
    item.width = ink_width(tracer->scale, width);
    item.fill.a = (guint8)lround(item.fill.a * tracer->opacity);
    item.stroke.a = (guint8)lround(item.stroke.a * tracer->opacity);
    if (!tracer->clip) {
        add_path(tracer, &item);
        return;
    }
    /* The fill and the line are clipped apart, so that no line runs along the cut. */
    if (item.fill.a) {
        g_autoptr(GArray) area = mw_path_clip_area(item.path, *tracer->clip);

        add_path(tracer, &(MwPathItem){area, item.fill});
    }
    if (item.stroke.a) {
        g_autoptr(GArray) line = mw_path_clip_line(item.path, *tracer->clip);

        add_path(tracer, &(MwPathItem){line, .stroke = item.stroke, .width = item.width});
    }
}

/* `place` is that of the tile, even when the `whole` symbol is drawn. */
static void
add_symbol(MwDisplayList *list, const MwCatalogTile *tile, const MwImageItem *place, double scale,
           gboolean whole)
{
    static GOnce once = G_ONCE_INIT;
    const double side = MW_ART_SIDE;
    GBytes *symbols = g_once(&once, load_symbols, NULL);
    MwImageItem turned = mw_shape_file_is_upright(symbols, tile)
                             ? (MwImageItem){.box = place->box, .fit = place->fit}
                             : *place;
    Piece piece = piece_of(tile);
    MwRectF square = {piece.at.x * side, piece.at.y * side, side, side};
    Tracer tracer = {list,
                     {axis_of(&turned, (MwPoint){1, 0}), axis_of(&turned, (MwPoint){0, 1})},
                     scale,
                     place->opacity,
                     whole || piece.size.x * piece.size.y == 1 ? NULL : &square};
    MwPointF middle =
        mw_affine_apply(&tracer.place, (MwPointF){square.x + side / 2, square.y + side / 2});

    tracer.place.origin = (MwPointF){place->box.x + place->box.width / 2 - middle.x,
                                     place->box.y + place->box.height / 2 - middle.y};
    mw_shape_file_play(symbols, tile, add_shape, &tracer);
}

void
mw_ink_prop_add(MwDisplayList *list, const MwCatalogTile *tile, const MwImageItem *place,
                double scale)
{
    add_symbol(list, tile, place, scale, FALSE);
}

/* Returns the cells of the large prop that has a piece at `at`; or none if a piece is missing. */
static MwRect
find_whole(const MwScene *scene, const TileLayer *layer, MwPoint at, Piece piece)
{
    MwCell cell = mw_grid_get(layer->source->cells, at.x, at.y);
    const MwCatalogTile *tile = scene->sprites[MW_CELL_INDEX(cell)].built_in;
    MwRect pieces = {0, 0, piece.size.x, piece.size.y};
    MwRect whole = {at.x, at.y, 1, 1};

    MW_FOR_CELLS (each, pieces) {
        MwPoint step = flip_step((MwPoint){each.x - piece.at.x, each.y - piece.at.y}, cell);
        MwRect there = {at.x + step.x, at.y + step.y, 1, 1};
        MwCell other = mw_grid_get(layer->source->cells, there.x, there.y);
        const MwCatalogTile *found = scene->sprites[MW_CELL_INDEX(other)].built_in;

        if (!found || (other ^ cell) & MW_CELL_FLAGS || !g_str_equal(found->family, tile->family) ||
            mw_steps_between(piece_of(found).at, each) > 0 ||
            mw_grid_get(layer->covered, there.x, there.y))
            return (MwRect){0};
        whole = mw_rect_union(whole, there);
    }
    return whole;
}

gboolean
mw_ink_large_prop_add(const MwScene *scene, const TileLayer *layer, const Area *area, MwPoint at,
                      const MwImageItem *place)
{
    const MwCatalogTile *tile = scene->sprites[MW_CELL_INDEX(place->cell)].built_in;

    if (!tile || layer->stand_in)
        return FALSE;

    Piece piece = piece_of(tile);
    MwRect whole =
        piece.size.x * piece.size.y > 1 ? find_whole(scene, layer, at, piece) : (MwRect){0};

    if (!whole.width)
        return FALSE;
    /* The piece nearest the area's corner draws it. If any piece is near the area, that one is. */
    if (at.x == CLAMP(area->cells.x, whole.x, whole.x + whole.width - 1) &&
        at.y == CLAMP(area->cells.y, whole.y, whole.y + whole.height - 1))
        add_symbol(area->list, tile, place, scene->options.scale, TRUE);
    return TRUE;
}
