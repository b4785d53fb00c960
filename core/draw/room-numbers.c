/* Writes each room's number on a bare cell near its middle. */
#include "ink/ink.h"

#define PAPER ((MwColor){250, 243, 222, 240})
#define BROWN ((MwColor){52, 34, 36, 255})
#define SERIF "DejaVu Serif, Georgia, serif"
/* A disc's radius is a share of a cell and some pixels. */
#define RADIUS 0.2
#define RADIUS_PIXELS 7
#define SMALLEST_NUMBERED 6
/* For figures in ink: their least size, their halo, and how far they move from a wall or a thing.
 */
#define SMALLEST_INK_SIZE 12
#define INK_HALO 0.18
#define NUDGE 0.3
/* Cells farther than this from a room's middle are not tried. */
#define SEARCH 8

/* Returns whether a cell has only floor, or what lies flat on one. */
static gboolean
is_bare(const MwScene *scene, MwPoint at)
{
    for (guint i = 0; i < scene->layers->len; i++) {
        MwCell cell = mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y);
        MwMeaning meaning = mw_map_tile(scene->map, cell)->meaning;

        if (cell && meaning != MW_MEANING_FLOOR && meaning != MW_MEANING_GROUND &&
            meaning < MW_MEANING_WATER)
            return FALSE;
    }
    return TRUE;
}

static gboolean
is_wet(const MwScene *scene, MwPoint at)
{
    for (guint i = 0; i < scene->own_layers; i++)
        if (mw_map_tile(scene->map, mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y))
                ->meaning >= MW_MEANING_WATER)
            return TRUE;
    return FALSE;
}

/* In ink, the middle of a rug or a dais is blank. */
static gboolean
is_litter(const MwScene *scene, MwCell cell)
{
    const MwCatalogTile *tile = scene->sprites[MW_CELL_INDEX(cell)].built_in;

    return mw_catalog_flag(tile, "litter") &&
           !(scene->options.ink && g_str_has_suffix(tile->name, "-middle"));
}

/* Returns whether a cell has nothing on its floor, not even litter. */
static gboolean
is_clear(const MwScene *scene, MwPoint at)
{
    for (guint i = 0; i < scene->own_layers; i++)
        if (is_litter(scene, mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y)))
            return FALSE;
    return is_bare(scene, at);
}

/* Figures in ink are about as large as a cell and have no disc, so what lies beside them counts. */
static double
cost_in_ink(const MwScene *scene, MwPoint at)
{
    gboolean wet = is_wet(scene, at);
    double cost = wet ? -2 : 0;

    MW_FOR_CELLS (next, ((MwRect){at.x - 1, at.y - 1, 3, 3}))
        if (!is_clear(scene, next) || is_wet(scene, next) != wet)
            cost += next.y == at.y ? 1.2 : next.x == at.x ? 0.5 : 0.2;
    return cost;
}

static double
cost_of(const MwScene *scene, MwPoint at)
{
    double cost = is_bare(scene, at) ? 0 : 100;

    for (guint i = 0; i < scene->own_layers; i++) {
        MwCell cell = mw_grid_get(scene_layer(scene, i)->source->cells, at.x, at.y);

        /* A rug, a pool or some bones are worth a few steps aside. */
        if (is_litter(scene, cell) || mw_map_tile(scene->map, cell)->meaning >= MW_MEANING_WATER)
            cost += 3;
    }
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        cost += is_bare(scene, mw_point_step(at, side, 1)) ? 0 : 0.3;
    return scene->options.ink ? cost + cost_in_ink(scene, at) : cost;
}

static gboolean
find_place(const MwScene *scene, JsonObject *room, MwPoint *best)
{
    g_autoptr(GArray) rects = mw_feature_rects(room);
    MwRect bounds = mw_feature_bounds(room);
    MwPointF middle = {bounds.x + bounds.width / 2.0, bounds.y + bounds.height / 2.0};
    double least = INFINITY;

    for (guint i = 0; i < rects->len; i++) {
        MwRect rect = g_array_index(rects, MwRect, i);
        MwPoint nearest = mw_rect_clamp(rect, (MwPoint){(int)middle.x, (int)middle.y});
        MwRect tried =
            mw_rect_intersect(mw_rect_intersect(rect, scene->extent),
                              mw_rect_grow((MwRect){nearest.x, nearest.y, 1, 1}, SEARCH));

        MW_FOR_CELLS (at, tried) {
            double cost = hypot(at.x + 0.5 - middle.x, at.y + 0.5 - middle.y);

            if (cost < least)
                cost += cost_of(scene, at);

            if (cost < least) {
                least = cost;
                *best = at;
            }
        }
    }
    return least < INFINITY;
}

static void
add_number(const MwScene *scene, const Area *area, MwPoint at, gint64 number)
{
    MwRect cell = scene_pixels(scene, (MwRectF){at.x, at.y, 1, 1});
    MwPointF middle = {cell.x + cell.width / 2.0, cell.y + cell.height / 2.0};
    double radius = RADIUS * mw_cell_pitch(scene) + RADIUS_PIXELS;
    g_autofree char *words = g_strdup_printf("%" G_GINT64_FORMAT, number);
    double size = radius * (number < 10 ? 1.3 : 1.1);
    MwText text = {words, {SERIF, .color = BROWN}, size, {middle.x, middle.y + size * 0.36}};
    double half = MAX(radius, scene_text_width(scene, &text) / 2 + radius * 0.2);
    g_autoptr(GArray) path = mw_path_new();

    mw_path_box(path, (MwRectF){middle.x - half, middle.y - radius, 2 * half, 2 * radius}, radius);
    mw_display_list_add_path(area->list, MW_DRAW_NAMES,
                             &(MwPathItem){path, PAPER, BROWN, radius / 9});
    mw_display_list_add_text(area->list, MW_DRAW_NAMES, &text);
}

static gboolean
has_space(const MwScene *scene, MwRect room, MwPoint at, MwDirection side)
{
    return mw_rect_contains(room, mw_point_step(at, side, 1)) &&
           is_clear(scene, mw_point_step(at, side, 1));
}

/* Bold figures, with no disc that could pass for a pillar. They take more of a cell on a larger
 * map, since that is shrunk more to fit a page. */
static void
add_ink_number(const MwScene *scene, const Area *area, JsonObject *room, MwPoint at, gint64 number)
{
    MwRect bounds = mw_feature_bounds(room);
    MwPointF aside = {has_space(scene, bounds, at, MW_EAST) - has_space(scene, bounds, at, MW_WEST),
                      has_space(scene, bounds, at, MW_SOUTH) -
                          has_space(scene, bounds, at, MW_NORTH)};
    MwRect cell =
        scene_pixels(scene, (MwRectF){at.x + aside.x * NUDGE, at.y + aside.y * NUDGE / 2, 1, 1});
    double share = CLAMP(0.5 + MAX(scene->extent.width, scene->extent.height) / 70.0, 0.7, 1.5);
    double size = MAX(SMALLEST_INK_SIZE, share * mw_cell_pitch(scene));
    g_autofree char *words = g_strdup_printf("%" G_GINT64_FORMAT, number);

    /* Between two things, it must fit into its cell. */
    if (aside.x == 0 && !has_space(scene, bounds, at, MW_EAST))
        size = MAX(SMALLEST_INK_SIZE, MIN(size, scene->options.scale * (number < 10 ? 1.3 : 0.85)));
    mw_display_list_add_text(
        area->list, MW_DRAW_NAMES,
        &(MwText){words,
                  {MW_LETTERING_BOLD, 0, INK_BLACK, INK_WHITE, INK_HALO},
                  size,
                  {cell.x + cell.width / 2.0, cell.y + cell.height / 2.0 + size * 0.31}});
}

void
mw_room_numbers_add(const MwScene *scene, const Area *area)
{
    const GPtrArray *rooms = scene->stage->rooms;
    MwPoint at = {0};

    for (guint i = 0; i < rooms->len && scene->options.scale >= SMALLEST_NUMBERED; i++) {
        JsonObject *room = rooms->pdata[i];
        gint64 number = mw_json_peek_int(room, "number", 0);

        if (!number ||
            !mw_rect_intersect(mw_feature_bounds(room), mw_rect_grow(area->cells, 3)).width ||
            !find_place(scene, room, &at))
            continue;
        if (scene->options.ink)
            add_ink_number(scene, area, room, at, number);
        else
            add_number(scene, area, at, number);
    }
}
