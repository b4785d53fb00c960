/* Cliffs, slopes, crags and chasms, in hachures: strokes that are thickest at the top, and thin out
 * downhill. */
#include "../../outdoor/cliffs.h"
#include "terrain.h"

#define LIP_LINE 0.085
#define HACHURE_WIDTH 0.07
#define HACHURE_SPACING 0.16
#define CLOSEST_HACHURES 3.5

static MwPointF
face_point(const Facet *facet, double along, double down)
{
    return point_between(point_between(facet->one.top, facet->next.top, along),
                         point_between(facet->one.foot, facet->next.foot, along), down);
}

static double
breadth_of(const Facet *facet)
{
    MwPointF way = point_add(face_point(facet, 1, 0.3), face_point(facet, 0, 0.3), -1);

    return sqrt(point_dot(way, way));
}

static void
add_quad(const Interior *interior, GArray *path, const Facet *facet)
{
    MwPointF corners[] = {facet->one.top, facet->next.top, facet->next.foot, facet->one.foot};
    MwPointF across = point_add(corners[2], corners[0], -1);
    MwPointF other = point_add(corners[3], corners[1], -1);

    /* All run the same way round, or two that overlap would leave a hole. */
    if (across.x * other.y < across.y * other.x) {
        corners[1] = facet->one.foot;
        corners[3] = facet->next.top;
    }
    mw_brush_polygon(interior, path, corners, 4);
}

static void
add_hachures(const Interior *interior, GArray *path, const Facet *facet)
{
    guint count =
        (guint)(breadth_of(facet) / at_least(interior, HACHURE_SPACING, CLOSEST_HACHURES) +
                chance(facet->one.seed, 420));

    for (guint i = 0; i < count; i++) {
        double along = (i + 0.5) / count;
        double length = (i % 2 ? 0.35 : 0.7) + 0.3 * chance(facet->one.seed, 421 + i);

        mw_ink_taper(interior, path,
                     (MwPointF[]){face_point(facet, along, 0), face_point(facet, along, length)}, 2,
                     at_least(interior, HACHURE_WIDTH, 1.2));
    }
}

/* Draws the facets that are no waterfall, with lines of those widths along the top and the foot. */
static void
add_face(const Interior *interior, const GArray *facets, MwColor fill, double top, double foot)
{
    g_autoptr(GPtrArray) paths = mw_brush_paths(4);
    GArray **path = (GArray **)paths->pdata;

    for (guint i = 0; i < facets->len; i++) {
        const Facet *facet = &g_array_index(facets, Facet, i);

        if (facet->is_fall)
            continue;
        add_quad(interior, path[0], facet);
        add_hachures(interior, path[1], facet);
        mw_brush_line(interior, path[2], facet->one.top, facet->next.top);
        if (foot > 0)
            mw_brush_line(interior, path[3], facet->one.foot, facet->next.foot);
    }
    mw_brush_fill(interior, path[0], fill);
    mw_brush_fill(interior, path[1], INK_BLACK);
    ink_stroke(interior, path[2], top);
    ink_stroke(interior, path[3], foot);
}

/* A white sheet with streaks down it, and spray at its foot. */
static void
add_falls(const Interior *interior, const GArray *facets)
{
    g_autoptr(GPtrArray) paths = mw_brush_paths(3);
    GArray **path = (GArray **)paths->pdata;

    for (guint i = 0; i < facets->len; i++) {
        const Facet *facet = &g_array_index(facets, Facet, i);
        MwPoint seed = facet->one.seed;

        if (!facet->is_fall)
            continue;
        add_quad(interior, path[0], facet);
        for (guint j = 0; j < 3; j++)
            mw_brush_line(interior, path[1],
                          face_point(facet, j / 3.0, 0.3 * chance(seed, 430 + j) - 0.2),
                          face_point(facet, j / 3.0, 0.6 + 0.4 * chance(seed, 433 + j)));
        mw_foliage_outline(interior, path[2],
                           &(Foliage){CROWN_LEAVES, face_point(facet, 0.5, 1.05),
                                      0.28 + 0.14 * chance(seed, 436), seed});
    }
    mw_brush_fill(interior, path[0], INK_WHITE);
    ink_stroke(interior, path[1], INK_DETAIL);
    /* The fill leaves only the outline of them all. */
    mw_display_list_add_path(
        interior->area->list, MW_DRAW_TILES,
        &(MwPathItem){
            path[2], {0}, INK_BLACK, 2 * ink_width(interior->scene->options.scale, INK_DETAIL)});
    mw_brush_fill(interior, path[2], INK_WHITE);
}

/* A slope is pale, as all slow ground is, with short hachures. */
static void
add_slopes(const Cliffs *cliffs)
{
    const Interior *interior = cliffs->interior;
    g_autoptr(GArray) path = mw_path_new();
    MwRect near = mw_rect_grow(interior->area->cells, 1);

    mw_field_fill(interior, cliffs->slopes, -0.1, INK_PALE);
    MW_FOR_CELLS (cell, near) {
        MwPointF down = mw_cliffs_downhill(cliffs, cell_middle(cell));

        for (guint i = 0; i < 3 && terrain_cell(cliffs->terrain, cell)->kind == TERRAIN_SLOPE;
             i++) {
            MwPointF at = point_add(cell_middle(cell), (MwPointF){down.y, -down.x}, (i - 1.0) / 3);

            at = point_add(at, down, 0.2 * chance(cell, 440 + i) - 0.42);
            mw_ink_taper(interior, path, (MwPointF[]){at, point_add(at, down, 0.6)}, 2,
                         at_least(interior, 0.05, 1));
        }
    }
    mw_brush_fill(interior, path, INK_BLACK);
}

void
mw_ink_cliffs_add(const Terrain *terrain)
{
    g_auto(Cliffs) cliffs = mw_cliffs_measure(terrain);
    g_autoptr(GArray) facets = mw_cliffs_facets(&cliffs);

    if (terrain->kinds & KIND(SLOPE))
        add_slopes(&cliffs);
    add_face(terrain->interior, facets, INK_PALE, LIP_LINE, INK_GRID);
    add_falls(terrain->interior, facets);
}

void
mw_ink_chasms_add(const Terrain *terrain)
{
    const Interior *interior = terrain->interior;
    g_autofree Field *rock = mw_rock_measure(terrain, KIND(CHASM));
    g_autoptr(GArray) facets = mw_rock_ring(interior, rock, FALSE);
    g_autoptr(GArray) path = mw_path_new();
    double spacing = at_least(interior, 0.14, CLOSEST_HACHURES);

    mw_field_fill(interior, rock, 0.04, INK_GREY);
    for (int side = -1; side <= 1; side += 2)
        mw_ink_rule(interior, path, rock, 0.1, (MwPointF){G_SQRT2 / 2, side * G_SQRT2 / 2},
                    spacing);
    ink_stroke(interior, path, 0.035);
    add_face(interior, facets, INK_GREY, INK_WALL, 0);
}

void
mw_ink_crags_add(const Terrain *terrain)
{
    const Interior *interior = terrain->interior;
    g_autofree Field *rock = mw_rock_measure(terrain, KIND(CRAG));

    mw_field_fill(interior, rock, 0.04, INK_GREY);
    mw_ink_marks_add(terrain, "crag", rock);
    for (int terrace = 0; terrace < TERRACES; terrace++) {
        g_autofree Field *field = mw_crag_terrace(rock, terrace);
        g_autoptr(GArray) facets = mw_rock_ring(interior, field, TRUE);

        add_face(interior, facets, terrace ? INK_GREY : INK_PALE, INK_DETAIL,
                 terrace ? INK_DETAIL : INK_WALL);
    }
}
