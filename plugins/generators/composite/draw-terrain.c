/* Roads and spots: floors with their rings and walls. */
#include "draw.h"

/* Whatever else is drawn, these stay open. */
static void
put_piece(Drawing *drawing, MwLayer *layer, MwPoint at, MwCell tile)
{
    if (layer->meaning != MW_MEANING_WALL ||
        !(layout_marks(drawing->layout, at) & (MARK_TRAIL | MARK_DOORSTEP)))
        canvas_put(&drawing->canvas, layer, at, tile);
}

static MwLayer *
add_border_layer(Drawing *drawing, const char *part)
{
    g_autofree char *name =
        g_strconcat("path-borders", part,
                    mw_json_peek_string(drawing->options, "splitBordersLayerSuffix"), NULL);

    return canvas_add_layer(&drawing->canvas, name);
}

/* A spot's walls, the frame's wall and the frame's ends at a gap are not painted over. */
static gboolean
stands_over_road(const Layout *layout, MwPoint at)
{
    const Opening *gap = &layout->gap;
    guint marks = layout_marks(layout, at);

    if (!(marks & MARK_FRAME))
        return marks & MARK_SPOT && marks & MARK_WALL;
    return (layout->recipe->has_wall && at.y <= FACE_ROWS) ||
           (gap->width && mw_rect_contains(mw_rect_grow(opening_rows(gap, 0, 0), 1), at));
}

/* Returns a new grid of the tiles of spots that have a doorway and, by their depth, lie under the
 * roads. A road ends at such a spot, or it would cover the doorway. */
static MwGrid *
find_low_rooms(const Layout *layout)
{
    MwGrid *rooms = mw_grid_new();

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);
        const Element *element = instance->element;

        if (!element->spot || !element->gates->len ||
            !option_is_set(element->spot->options, "depth"))
            continue;
        MW_FOR_CELLS (at, instance->box)
            if (layout_marks(layout, at) & MARK_ART)
                mw_grid_set(rooms, at.x, at.y, 1);
    }
    return rooms;
}

/* With no ground, the void would show through the rounded corners of a double wall. */
static void
draw_footing(Drawing *drawing)
{
    const Layout *layout = drawing->layout;
    MwLayer *layer = canvas_add_layer(&drawing->canvas, "footing");

    MW_FOR_CELLS (at, layout->area)
        if (region_kind(layout->roads, at) == REGION_RING &&
            is_concave(region_corners(layout->roads, at)))
            canvas_put(&drawing->canvas, layer, at, drawing->ground);
}

void
draw_roads(Drawing *drawing)
{
    if (drawing->kit->road.outer_key && option_flag(drawing->options, "removeGroundLayer"))
        draw_footing(drawing);

    const Layout *layout = drawing->layout;
    JsonObject *options = drawing->options;
    MwLayer *layers[PIECES] = {drawing->path = canvas_add_layer(&drawing->canvas, "path")};
    gboolean ringed = option_flag(options, "applySurroundingPathTiles");
    guint hides_floor = option_flag(options, "cleanPathTilesFromElements") ? MARK_ART : 0;
    guint hides_ring = option_flag(options, "cleanPathBorderTilesFromElements") ? MARK_ART : 0;
    g_autoptr(MwGrid) low_rooms = find_low_rooms(layout);

    layers[PIECE_INNER] = add_border_layer(drawing, "-inner-walls");
    layers[PIECE_OUTER] = add_border_layer(drawing, "-outer-walls");
    layers[PIECE_RING] = option_flag(options, "splitBordersInLayers")
                             ? add_border_layer(drawing, "")
                             : drawing->path;
    MW_FOR_CELLS (at, layout->area) {
        guint marks = layout_marks(layout, at);

        if (!(marks & MARK_VERGE) || marks & MARK_CAVE || stands_over_road(layout, at) ||
            mw_grid_get(low_rooms, at.x, at.y))
            continue;

        Pieces pieces =
            surface_pieces(&drawing->kit->road, layout->roads, at, drawing->road, ringed);

        for (Piece piece = 0; piece < PIECES; piece++)
            if (layers[piece] && pieces.tiles[piece] &&
                !(marks & (piece == PIECE_FLOOR ? hides_floor : hides_ring)))
                put_piece(drawing, layers[piece], at, pieces.tiles[piece]);
    }
}

static void
draw_spot(Drawing *drawing, const Instance *instance, GPtrArray *into)
{
    const Element *element = instance->element;
    const Spot *spot = element->spot;
    MwCell fill = spot->fill ? spot->fill : drawing->ground;
    g_autoptr(GArray) bare = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    MwLayer *layers[PIECES] = {0};

    for (Piece piece = 0; piece < PIECES; piece++) {
        g_autofree char *name = spot_layer_name(spot, element->number, piece);

        layers[piece] = layers[PIECE_FLOOR];
        if (piece == PIECE_RING && !spot_splits_ring(spot))
            continue;
        layers[piece] = canvas_new_layer(&drawing->canvas, name);
        g_ptr_array_add(into, layers[piece]);
        report_layer(drawing, instance, layers[piece]);
    }
    MW_FOR_CELLS (cell, element->box) {
        MwPoint at = point_in(instance->box, cell);
        Pieces pieces =
            element->is_cave
                ? surface_pieces(&spot->surface, drawing->layout->roads, at, fill, TRUE)
                : surface_pieces(&spot->surface, element->floor, cell, fill, spot->ringed);

        for (Piece piece = 0; piece < PIECES; piece++)
            if (pieces.tiles[piece])
                put_piece(drawing, layers[piece], at, pieces.tiles[piece]);
        if (pieces.tiles[PIECE_FLOOR] && !pieces.tiles[PIECE_INNER] &&
            !(mw_rect_contains(element->lane, cell) && element->gates->len))
            g_array_append_val(bare, at);
    }
    draw_scattered(drawing, layers[PIECE_VARIATION], bare, spot->variations,
                   option_number(spot->options, "variableTilesPercentage"));
}

static Level
level_of(const Spot *spot)
{
    if (option_is_set(spot->options, "depth"))
        return AT_DEPTH;
    return option_flag(spot->options, "isElement") ? AMONG_ELEMENTS : UNDER_GROUND;
}

/* Returns the index just above the layer that a spot's depth names, or else above the ground. */
static guint
find_depth(const Drawing *drawing, const Spot *spot)
{
    const GPtrArray *layers = drawing->canvas.map->layers;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    JsonNode *depth = mw_json_member(spot->options, "depth");
    gboolean truth;
    const char *name = mw_json_to_bool(depth, &truth) ? "ground" : mw_json_to_string(depth);
    guint index = 0;

    for (guint i = 0; i < layers->len; i++)
        g_ptr_array_add(names, ((MwLayer *)layers->pdata[i])->name);
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, &index))
        return index + 1;

    g_autofree char *hint = mw_text_suggest(name, names);

    mw_job_warn(drawing->recipe->job,
                "spot \"%s\" lies on the ground: for its depth, there is no layer \"%s\"%s",
                spot->name, name, hint);
    g_ptr_array_find_with_equal_func(names, "ground", g_str_equal, &index);
    return index + 1;
}

void
draw_spots(Drawing *drawing, Level level)
{
    const Layout *layout = drawing->layout;
    GPtrArray *layers = drawing->canvas.map->layers;
    const Spot *spot = NULL;
    guint index = layers->len;

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        if (!instance->element->spot || level_of(instance->element->spot) != level)
            continue;

        g_autoptr(GPtrArray) drawn = g_ptr_array_new();

        if (level == AT_DEPTH && spot != instance->element->spot)
            index = find_depth(drawing, spot = instance->element->spot);
        draw_spot(drawing, instance, drawn);
        for (guint j = 0; j < drawn->len; j++)
            g_ptr_array_insert(layers, (int)index++, drawn->pdata[j]);
    }
}

static void
add_surface(Drawing *drawing, const Surface *surface, MwCell fill)
{
    Ring ring = surface->ring;

    ring.by_corners[WET] = fill;
    canvas_add_terrain(&drawing->canvas, surface->key, &ring);
    canvas_add_terrain(&drawing->canvas, surface->inner_key, &surface->inner);
    canvas_add_terrain(&drawing->canvas, surface->outer_key, &surface->outer);
}

/* The composite's own sets give way to those of what the map really has. */
void
draw_terrain_sets(Drawing *drawing)
{
    const GPtrArray *tilesets = drawing->canvas.map->tilesets;
    const Kit *kit = drawing->kit;

    for (guint i = 0; i < tilesets->len; i++)
        g_ptr_array_set_size(((MwTileset *)tilesets->pdata[i])->terrains, 0);
    if (!option_flag(drawing->options, "includeSpotsAsTerrains"))
        return;
    for (guint i = 0; i < kit->spots->len; i++) {
        const Spot *spot = kit->spots->pdata[i];

        add_surface(drawing, &spot->surface, spot->fill ? spot->fill : drawing->ground);
    }
    if (mw_grid_count(drawing->path->cells))
        add_surface(drawing, &kit->road, kit->path_tile);
    if (drawing->recipe->has_wall)
        canvas_add_terrain(&drawing->canvas, BORDER_WALL, &kit->border_wall);
}
