/* Cliffs, with a lit lip, a face of rock and a shadow at the foot; the slopes that lead through
 * them; and waterfalls. */
#include "cliffs.h"

#define SUNLIT ((MwColor){255, 246, 205, 255})
#define FALL ((MwColor){132, 192, 204, 255})
#define FALL_DARK ((MwColor){70, 140, 170, 130})
#define FOAM ((MwColor){246, 252, 252, 255})

/* Returns a new field of the distance into the cliffs, were they moved downhill and with the light.
 * It is less `by_slopes` where they are slopes.
 */
static Field *
move_cliffs(const Cliffs *cliffs, double downhill, double with_light, double by_slopes)
{
    Field *moved = mw_field_copy(cliffs->terrain->noises[NOISE_GRAIN]);

    MW_FOR_CELLS (sample, field_samples(moved)) {
        MwPointF at = field_place(moved, sample);
        MwPointF from = point_add(point_add(at, mw_cliffs_downhill(cliffs, at), -downhill),
                                  SUNLIGHT, -with_light);

        moved->values[field_index(moved, sample)] =
            (float)(mw_field_at(cliffs->rock, from) -
                    by_slopes * (1 - mw_cliffs_height(cliffs, from)));
    }
    return moved;
}

/* The high side is lighter and the low side darker, which tells them apart at a glance. */
static void
add_light_and_shade(const Cliffs *cliffs)
{
    g_autofree Field *high = move_cliffs(cliffs, -0.9, 0, 0);
    g_autofree Field *low = move_cliffs(cliffs, 0.8, 0.4, 0.75);

    mw_coats_add(cliffs->terrain, mw_surface_paint("cliff-top"), high, NULL);
    mw_coats_add(cliffs->terrain, mw_surface_paint("cliff-foot"), low, NULL);
    mw_marks_add(cliffs->terrain, mw_surface_paint("cliff-foot"), low, NULL);
}

/* A slope is worn into steps, each with a lit edge and a shadow below it. */
static void
add_slopes(const Cliffs *cliffs)
{
    const Interior *interior = cliffs->interior;
    g_autofree Field *slopes = mw_terrain_shape(
        cliffs->terrain, mw_shape_of_kinds(&(Kinds){cliffs->terrain, KIND(SLOPE)}, 0.1, 1));
    g_autoptr(GPtrArray) paths = mw_brush_paths(2);

    mw_coats_add(cliffs->terrain, mw_surface_paint("slope"), slopes, NULL);
    mw_marks_add(cliffs->terrain, mw_surface_paint("slope"), slopes, NULL);

    MwRect near = mw_rect_grow(interior->area->cells, 1);

    MW_FOR_CELLS (cell, near) {
        const TerrainCell *here = terrain_cell(cliffs->terrain, cell);

        for (int i = 0; i < 2 && here->kind == TERRAIN_SLOPE && interior->detailed; i++) {
            MwPoint seed = {(int)((guint)cell.x * 3 + i), cell.y};
            MwPointF down = mw_cliffs_downhill(cliffs, cell_middle(cell));
            MwPointF across = {down.y, -down.x};
            MwPointF at = point_add(point_add(cell_middle(cell), down, (i - 0.5) * 0.55), across,
                                    0.5 * (chance(seed, 0) - 0.5));
            MwPointF half = point_add((MwPointF){0}, across, 0.35 + 0.35 * chance(seed, 1));

            at = jitter(at, seed, 2, 0.1);
            mw_marks_streak(interior, paths->pdata[0], at, half, -0.15, 0.085);
            mw_marks_streak(interior, paths->pdata[1], point_add(at, down, -0.08), half, -0.13,
                            0.03);
        }
    }
    mw_brush_fill(interior, paths->pdata[0], with_alpha(SHADE, 64));
    mw_brush_fill(interior, paths->pdata[1], with_alpha(SUNLIT, 80));
}

typedef struct {
    RockFace *face;
    GArray *lip, *rim, *foot, *sheet, *dark, *white, *mist[2];
} Strokes;

static void
add_fall(const Interior *interior, const Strokes *strokes, Rib one, Rib next)
{
    mw_brush_polygon(interior, strokes->sheet, (MwPointF[]){one.top, next.top, next.foot, one.foot},
                     4);
    for (guint i = 0; i < 5; i++) {
        MwPoint seed = {one.seed.x, (int)((guint)one.seed.y + i * 4099)};
        MwPointF top = point_between(one.top, next.top, chance(seed, 2));
        MwPointF foot = point_between(one.foot, next.foot, chance(seed, 2));
        MwPointF drop = point_add(foot, top, -1);
        double from = i < 2 ? -0.35 : 0.6 * chance(seed, 3) - 0.3;
        double to = i < 2 ? 0.4 + 0.4 * chance(seed, 3) : 1.15;

        mw_marks_streak(
            interior, i < 2 ? strokes->dark : strokes->white, point_add(top, drop, (from + to) / 2),
            point_add((MwPointF){0}, drop, (to - from) / 2), 0, 0.03 + 0.04 * chance(seed, 4));

        MwPointF spray = jitter(point_add(foot, point_unit(drop), 0.14 * i - 0.05), seed, 5, 0.14);

        mw_brush_disc(interior, strokes->white, spray,
                      (0.2 - 0.04 * i) * (0.5 + 0.7 * chance(seed, 7)));
        mw_brush_disc(interior, strokes->mist[i % 2], spray, 0.2 + 0.3 * chance(seed, 8));
        if (i > 2)
            mw_marks_streak(interior, strokes->white,
                            jitter(point_add(foot, point_unit(drop), 0.35 * i - 0.2), seed, 9, 0.2),
                            point_add((MwPointF){0}, left_normal(foot, top), 0.25), -0.1, 0.022);
    }
}

static void
add_facet(const Cliffs *cliffs, const Strokes *strokes, const Facet *facet)
{
    const Interior *interior = cliffs->interior;
    Rib one = facet->one;
    Rib next = facet->next;

    if (facet->is_fall) {
        add_fall(interior, strokes, one, next);
        return;
    }
    mw_rock_face_join(strokes->face, one, next);
    mw_brush_line(interior, strokes->lip, one.top, next.top);
    mw_brush_line(interior, strokes->foot, one.foot, next.foot);
    mw_brush_line(interior, strokes->rim,
                  point_add(one.top, mw_cliffs_downhill(cliffs, one.top), -0.06),
                  point_add(next.top, mw_cliffs_downhill(cliffs, next.top), -0.06));
}

/* Moss, sand or snow lies here and there on the face. */
static void
add_ledges(const Cliffs *cliffs, const Field *face, const Stone *stone)
{
    g_autofree Field *cover = mw_field_copy(cliffs->terrain->noises[NOISE_GRAIN]);

    mw_field_add(cover, cliffs->terrain->noises[NOISE_BLOTCH], 0.4);
    mw_field_lower(cover, 0.5);
    mw_field_intersect(cover, face, 0.12);
    mw_field_fill(cliffs->interior, cover, 0, stone->cover);
}

static void
add_faces(const Cliffs *cliffs)
{
    const Interior *interior = cliffs->interior;
    const Stone *stone = mw_stone_colors(interior->scene->stone);
    g_autoptr(GArray) facets = mw_cliffs_facets(cliffs);
    g_autoptr(GPtrArray) paths = mw_brush_paths(8);
    GArray **path = (GArray **)paths->pdata;
    Strokes strokes = {mw_rock_face_new(interior, stone->dark,
                                        mw_color_between(stone->light, stone->dark, 0.12), 4, 0.62),
                       path[0],
                       path[1],
                       path[2],
                       path[3],
                       path[4],
                       path[5],
                       {path[6], path[7]}};

    g_autofree Field *bed = move_cliffs(cliffs, 0, 0, 6);

    mw_field_fill(interior, bed, 0.17, mw_color_between(stone->dark, stone->light, 0.2));
    for (guint i = 0; i < facets->len; i++)
        add_facet(cliffs, &strokes, &g_array_index(facets, Facet, i));
    mw_rock_face_finish(strokes.face);
    if (interior->detailed)
        add_ledges(cliffs, bed, stone);
    mw_brush_stroke(interior, strokes.foot, with_alpha(INK, 150), 0.03);
    mw_brush_stroke(interior, strokes.rim,
                    with_alpha(mw_color_between(stone->light, SUNLIT, 0.3), 190), 0.09);
    mw_brush_stroke(interior, strokes.lip, INK, 0.045);
    mw_brush_fill(interior, strokes.sheet, FALL);
    mw_brush_fill(interior, strokes.dark, FALL_DARK);
    for (int i = 0; i < 2; i++)
        mw_brush_fill(interior, strokes.mist[i], with_alpha(FOAM, 66));
    mw_brush_fill(interior, strokes.white, with_alpha(FOAM, 225));
}

void
mw_cliffs_add(const Terrain *terrain)
{
    g_auto(Cliffs) cliffs = mw_cliffs_measure(terrain);

    add_light_and_shade(&cliffs);
    if (terrain->kinds & KIND(SLOPE))
        add_slopes(&cliffs);
    add_faces(&cliffs);
}
