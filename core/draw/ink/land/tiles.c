/* Land at a scale that is too small for the atlas or for the symbols of tiles: a coast along the
 * cells' sides, lines for roads and rivers, and a symbol for each block of cells. */
#include "../../atlas/page.h"
#include "land.h"

/* In pixels: how far apart symbols are at least, and the least cell of a marker. */
#define CLOSEST_SYMBOLS 9
#define SMALLEST_MARKER 10

typedef struct {
    Interior canvas;
    Atlas atlas;
} Land;

static AtlasCell
cell_at(const Land *land, MwPoint at)
{
    const MwScene *scene = land->canvas.scene;

    return mw_atlas_cell_read(scene, &land->atlas, mw_rect_clamp(scene->extent, at));
}

static const AtlasTerrain *
terrain_of(const Land *land, AtlasCell cell)
{
    return &land->atlas.legend->terrains[cell.terrain];
}

static gboolean
is_water(const Land *land, MwPoint at)
{
    return terrain_is_water(terrain_of(land, cell_at(land, at)));
}

static void
add_water(const Land *land)
{
    const Interior *canvas = &land->canvas;
    MwRect near = mw_rect_intersect(mw_rect_grow(canvas->area->cells, 1), canvas->scene->extent);
    g_autofree guint8 *marks = g_malloc((gsize)near.width * near.height);
    g_autoptr(GArray) water = mw_path_new();
    g_autoptr(GArray) coast = mw_path_new();
    guint8 *mark = marks;

    MW_FOR_CELLS (at, near)
        *mark++ = is_water(land, at) ? CONTOUR_INSIDE : 0;

    g_autoptr(GPtrArray) loops = mw_contours_follow(near, marks);

    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];

        for (guint j = 1; j <= loop->len; j++) {
            Edge edge = edge_at(loop, j);
            AtlasCell beyond = cell_at(land, mw_point_step(edge.cell, edge.side, 1));

            if (edge.side != edge_at(loop, j - 1).side)
                mw_path_line(water, mw_brush_pixel(canvas, mw_edge_start(edge)));
            if (beyond.terrain && !terrain_is_water(terrain_of(land, beyond)))
                mw_brush_line(canvas, coast, mw_edge_start(edge),
                              mw_edge_start(edge_at(loop, j + 1)));
        }
        mw_path_close(water);
    }
    mw_brush_fill(canvas, water, INK_PALE);
    ink_stroke(canvas, coast, at_least(canvas, 0.06, 1));
}

/* A bend is rounded. */
static void
add_arms(const Interior *canvas, GArray *path, MwPoint at, guint arms)
{
    MwPointF middle = mw_brush_pixel(canvas, cell_middle(at));
    MwPointF ends[4];
    guint count = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (arms & 1U << side)
            ends[count++] = mw_brush_pixel(canvas, edge_middle((Edge){at, side}));
    for (guint i = 0; i < count; i += count == 2 ? 2 : 1) {
        mw_path_move(path, ends[i]);
        if (count == 2)
            mw_path_curve(path, point_between(ends[0], middle, 0.55),
                          point_between(ends[1], middle, 0.55), ends[1]);
        else
            mw_path_line(path, middle);
    }
}

static void
add_ways(const Land *land)
{
    const Interior *canvas = &land->canvas;
    g_autoptr(GArray) rivers = mw_path_new();
    g_autoptr(GArray) roads = mw_path_new();

    MW_FOR_CELLS (at, canvas->area->cells) {
        AtlasCell cell = cell_at(land, at);

        add_arms(canvas, rivers, at, cell.river);
        add_arms(canvas, roads, at, cell.road);
    }
    ink_stroke(canvas, rivers, at_least(canvas, 0.16, 1.4));
    ink_stroke(canvas, roads, 0.06);
}

/* Adds the figure of a block of so many cells a side, from its cell `at`. */
static void
place_terrain(const Land *land, GArray *figures, MwPoint at, int side)
{
    AtlasCell cell = cell_at(land, at);
    const AtlasTerrain *terrain = terrain_of(land, cell);
    const Surface *surface = cell.terrain ? mw_ink_surface("atlas", terrain->name) : NULL;
    /* It takes the place of several symbols of the atlas. */
    const Strewn *strewn = surface ? mw_strewn_pick(surface->strewn, chance(at, 450) / 3,
                                                    land->canvas.scene->options.scale)
                                   : NULL;
    Figure figure = {{at.x + 0.5, at.y + 0.5 + 0.3 * side}, .seed = at, .order = at.y};

    if (cell.marker || cell.road || cell.river)
        return;
    if (terrain->kind >= TERRAIN_HILLS) {
        figure.terrain = terrain;
        figure.size = 1.05 * side;
    } else if (terrain->kind == TERRAIN_FIELDS) {
        figure.symbol = mw_ink_land_symbol("furrows");
        figure.size = side;
    } else if (strewn) {
        figure.symbol = strewn->symbol;
        figure.size = side * MIN(1.5, 0.9 / strewn->symbol->box.width);
    } else {
        return;
    }
    g_array_append_val(figures, figure);
}

static void
add_figures(const Land *land)
{
    const Interior *canvas = &land->canvas;
    double scale = canvas->scene->options.scale;
    int side = (int)ceil(CLOSEST_SYMBOLS / scale);
    double enlarged = at_least(canvas, 0.8, SMALLEST_MARKER);
    MwRect near = mw_rect_intersect(mw_rect_grow(canvas->area->cells, (int)ceil(2 * enlarged)),
                                    canvas->scene->extent);
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(Figure));

    MW_FOR_CELLS (at, near) {
        const Symbol *marker = cell_at(land, at).marker;

        if (marker)
            g_array_append_vals(figures,
                                &(Figure){{at.x + 0.5, at.y + 0.5 + 0.3 * enlarged},
                                          mw_ink_land_symbol(marker->name),
                                          .size = enlarged,
                                          .seed = at,
                                          .order = INFINITY},
                                1);
        if (at.y % side == 0 && (at.x + at.y / side % 2 * (side / 2)) % side == 0)
            place_terrain(land, figures, at, side);
    }
    mw_figures_add(canvas, scale, figures, mw_ink_relief_add, canvas);
}

static gboolean
is_left_as_tile(gconstpointer user, guint layer, MwPoint at, MwCell cell,
                MwPointF *shift G_GNUC_UNUSED)
{
    const Land *land = user;

    return layer >= land->canvas.scene->own_layers ||
           (!land->atlas.tiles[MW_CELL_INDEX(cell)].is_drawn &&
            layer >= cell_at(land, at).buried_layers);
}

static void
add_other_tiles(const Land *land, guint first, guint end)
{
    const MwScene *scene = land->canvas.scene;

    for (guint i = first; i < end && !scene_layer(scene, i)->above_fog; i++) {
        mw_layer_cells_add(scene, scene_layer(scene, i), land->canvas.area,
                           &(Placer){is_left_as_tile, land, i});
        mw_large_tiles_add(scene, scene_layer(scene, i), land->canvas.area);
    }
}

gboolean
mw_ink_land_tiles_add(const MwScene *scene, const Area *area)
{
    if (scene->options.scale >= CLOSEST_SYMBOLS && scene_style(scene) != STYLE_ATLAS)
        return FALSE;

    g_autofree AtlasCell *tiles = mw_atlas_tiles_read(scene);
    Land land = {{scene, area}, {mw_atlas_legend(), tiles}};
    gboolean has_land = FALSE;

    for (MwCell cell = 1; cell < scene->map->palette->len; cell++)
        has_land |= tiles[cell].is_drawn;
    if (!has_land || !scene->own_layers)
        return FALSE;
    /* Ground of other art lies under roads and rivers. */
    add_other_tiles(&land, 0, 1);
    add_water(&land);
    add_ways(&land);
    add_figures(&land);
    mw_brush_cover_margin(&land.canvas);
    add_other_tiles(&land, 1, scene->layers->len);
    return TRUE;
}
