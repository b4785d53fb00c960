/* Coasts, and the water beyond them. */
#include "page.h"

/* Distances are measured up to so far from the coast. */
#define RANGE 2.6
/* A disc round each cell's middle stays on its own side; a larger one if something stands there. */
#define KEPT 0.24
#define KEPT_BUILT 0.5
#define NECK 0.18

static gboolean
is_water(gconstpointer page, MwPoint at)
{
    return terrain_is_water(page_terrain(page, at));
}

/* Returns how far noise moves the coast at a place. Further out, the lines on the water are calmer.
 */
static double
roughness_at(MwPointF at, double distance)
{
    double near = MAX(0, 1 - fabs(distance) / 1.5);
    double rough = 0.34 * soft_noise(at, 1.7, 110);

    if (near > 0)
        rough += near * (0.3 * soft_noise(at, 0.7, 111) + 0.2 * near * soft_noise(at, 0.33, 112));
    return rough;
}

/* Returns how far a place is from its cell's middle, or from a neck that leads to a like cell. So
 * noise cuts no strait and no isthmus. */
static double
distance_to_core(const Page *page, MwPointF at)
{
    MwPoint cell = cell_of(at);
    MwPointF offset = point_add(at, cell_middle(cell), -1);
    double away = sqrt(point_dot(offset, offset));

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (point_dot(offset, side_vector(side)) > 0 &&
            is_water(page, mw_point_step(cell, side, 1)) == is_water(page, cell))
            away = MIN(away, fabs(point_dot(offset, side_vector(right_of(side)))) + KEPT - NECK);
    return away;
}

/* Returns a new field of how much of the surroundings is land. */
static Field *
spread_land(const Page *page)
{
    float dry[MOST_TERRAINS] = {0};

    for (guint i = 0; i < page->legend->terrain_count; i++)
        dry[i] = !terrain_is_water(&page->legend->terrains[i]);
    return mw_page_spread(page, dry, 1);
}

Field *
mw_coast_measure(const Page *page)
{
    /* Of the water, so that it is joined where it touches at a corner. */
    Shape shape = {page->window, is_water, NULL, page, 0.1, RANGE};
    g_autofree Field *land = spread_land(page);
    Field *field =
        mw_field_of_shape(&shape, page_near(page, SYMBOL_REACH + 1), page->detail < 10 ? 2 : 4);

    MW_FOR_CELLS (sample, field_samples(field)) {
        float *value = &field->values[field_index(field, sample)];

        *value = -*value;
        if (fabsf(*value) > RANGE - 0.01)
            continue;

        MwPointF at = field_place(field, sample);
        const AtlasCell *cell = page_cell(page, cell_of(at));
        double away = distance_to_core(page, at);
        /* This takes the corners off small islands and lakes. */
        double rounding = (mw_field_at(land, at) - 0.5) * MAX(0, 1 - fabsf(*value));
        double moved =
            *value + 0.6 * rounding + roughness_at(at, *value) * MIN(1, RANGE - fabsf(*value));

        if (is_water(page, cell_of(at)))
            *value = (float)MIN(moved, away - KEPT);
        else if (cell->marker || cell->road || cell->river)
            *value = (float)MAX(moved, KEPT_BUILT - away);
        else
            *value = (float)MAX(moved, KEPT - away);
    }
    return field;
}

/* Adds the loops at a level to a path. Each step is cut into `parts`, and those are moved `rough`.
 */
static void
add_contours(const Page *page, const Field *field, double level, int parts, double rough,
             GArray *path)
{
    g_autoptr(GPtrArray) loops = mw_field_contours(field, level);

    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];

        for (guint j = 0; j < loop->len * parts; j++) {
            MwPointF corner = stretch_at(loop, j / parts + 1)->at;
            double share = (double)(j % parts) / parts;
            /* The quadratic B-spline of the loop. */
            MwPointF at = point_between(
                point_between(corner, stretch_at(loop, j / parts)->at, (1 - share) / 2),
                point_between(corner, stretch_at(loop, j / parts + 2)->at, share / 2), share);

            if (rough > 0)
                at = warp(warp(at, 0.2, rough, 113), 0.08, rough * 0.4, 115);
            mw_path_line(path, mw_brush_pixel(&page->canvas, at));
        }
        mw_path_close(path);
    }
}

static void
add_depths(const Page *page, const Field *offshore)
{
    static const double levels[] = {0.2, 0.42, 0.7, 1.05, 1.5, 2.05};
    float deep[MOST_TERRAINS] = {0};
    Interior canvas = {page->canvas.scene, page->canvas.area, .detailed = FALSE};

    for (guint i = 0; i < G_N_ELEMENTS(levels); i++)
        mw_field_fill(&canvas, offshore, levels[i], page_color(page, COLOR_SEA, 50));
    for (guint i = 0; i < page->legend->terrain_count; i++)
        deep[i] = page->legend->terrains[i].kind == TERRAIN_DEEP_WATER;

    g_autofree Field *cover = mw_page_spread(page, deep, 3);
    g_autofree Field *depth = mw_field_new(page_near(page, 1), page->detail < 10 ? 1 : 2);

    MW_FOR_CELLS (sample, field_samples(depth)) {
        MwPointF at = field_place(depth, sample);

        depth->values[field_index(depth, sample)] = (float)MIN(
            mw_field_at(cover, warp(at, 1.7, 0.5, 117)), mw_field_at(offshore, at) - 0.4);
    }
    for (int i = 0; i < 5; i++)
        mw_field_fill(&canvas, depth, 0.12 + 0.19 * i, page_color(page, COLOR_DEEP, 14));
}

static void
add_water_lines(const Page *page, const Field *offshore)
{
    static const struct {
        double level;
        int alpha;
        /* The least scale that has room for it. */
        double least;
    } lines[] = {{0.2, 150, 16}, {0.42, 115, 8}, {0.7, 85, 16}, {1.05, 56, 8}, {1.5, 30, 16}};
    g_autoptr(GArray) path = mw_path_new();

    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        if (page->detail < lines[i].least)
            continue;
        add_contours(page, offshore, lines[i].level, page->detail < 40 ? 1 : 2, 0, path);
        mw_brush_stroke(&page->canvas, path, page_color(page, COLOR_RIVER, lines[i].alpha),
                        page_width(page, 0.018, page->detail < 16 ? 0.7 : 1));
    }
}

Field *
mw_offshore_measure(const Page *page)
{
    Field *offshore = mw_field_new(page_near(page, 1), page->coast->density);
    int skipped = SYMBOL_REACH * offshore->density;

    MW_FOR_CELLS (at, field_samples(offshore))
        offshore->values[field_index(offshore, at)] =
            -page->coast
                 ->values[field_index(page->coast, (MwPoint){at.x + skipped, at.y + skipped})];
    return offshore;
}

GArray *
mw_coast_trace(const Page *page, const Field *offshore)
{
    GArray *path = mw_path_new();

    add_contours(page, offshore, 0, (int)CLAMP(page->detail / 14, 1, 6),
                 page->detail < 16 ? 0 : 0.055, path);
    return path;
}

void
mw_sea_add(const Page *page)
{
    g_autofree Field *offshore = mw_offshore_measure(page);
    g_autoptr(GArray) path = mw_coast_trace(page, offshore);
    MwPathItem water = {path, page_color(page, COLOR_SHELF, 255)};
    Interior soft = {page->canvas.scene, page->canvas.area, .detailed = FALSE};

    mw_field_fill(&soft, offshore, -0.22, page_color(page, COLOR_BEACH, 50));
    mw_field_fill(&soft, offshore, -0.11, page_color(page, COLOR_BEACH, 70));
    mw_display_list_add_path(page->canvas.area->list, MW_DRAW_TILES, &water);
    add_depths(page, offshore);
    add_water_lines(page, offshore);
    mw_brush_stroke(&page->canvas, path, page_color(page, COLOR_COAST, 255),
                    page_width(page, 0.036, MIN(2.2, 0.4 + page->detail / 14)));
}
