/* Crags, which rise in terraces from their outline, and chasms, which drop from theirs. */
#include "cliffs.h"

#define ABYSS ((MwColor){17, 16, 26, 255})

/* Draws a face round the inside of a contour, and gives the lines along its two edges. */
static void
add_ring(const Interior *interior, const Field *field, RockFace *face, gboolean rises,
         const GPtrArray *edges)
{
    g_autoptr(GArray) facets = mw_rock_ring(interior, field, rises);

    for (guint i = 0; i < facets->len; i++) {
        const Facet *facet = &g_array_index(facets, Facet, i);

        mw_rock_face_join(face, facet->one, facet->next);
        mw_brush_line(interior, edges->pdata[rises], facet->one.top, facet->next.top);
        if (rises)
            mw_brush_line(interior, edges->pdata[0], facet->one.foot, facet->next.foot);
    }
    mw_rock_face_finish(face);
}

/* Returns a new field with a rock field's values, moved with the light, on the lattice of coats. */
static Field *
resample(const Terrain *terrain, const Field *rock, double with_light, double inset)
{
    Field *field = mw_field_copy(terrain->noises[NOISE_GRAIN]);

    MW_FOR_CELLS (sample, field_samples(field))
        field->values[field_index(field, sample)] =
            (float)(mw_field_at(rock,
                                point_add(field_place(field, sample), SUNLIGHT, -with_light)) -
                    inset);
    return field;
}

static void
add_terrace(const Terrain *terrain, const Field *rock, int terrace)
{
    const Interior *interior = terrain->interior;
    const Stone *stone = mw_stone_colors(interior->scene->stone);
    g_autofree Field *shadow = resample(terrain, rock, terrace ? 0.3 : 0.55, 0);
    g_autofree Field *top = resample(terrain, rock, 0, CRAG_FACE / 2);
    g_autofree Field *cover = mw_field_copy(terrain->noises[NOISE_BLOTCH]);
    g_autoptr(GPtrArray) edges = mw_brush_paths(2);

    mw_coats_add(terrain, mw_surface_paint("crag-shadow"), shadow, NULL);
    mw_field_fill(interior, rock, 0.04,
                  mw_color_between(stone->dark, stone->top, 0.55 + 0.22 * terrace));
    mw_field_add(cover, terrain->noises[NOISE_GRAIN], 0.5);
    mw_field_intersect(cover, top, 0);
    mw_field_fill(interior, cover, 0.05, with_alpha(stone->cover, stone->cover.a / 2));
    mw_field_fill(interior, cover, 0.25, stone->cover);
    mw_marks_add(terrain, mw_surface_paint("crag"), top, NULL);
    add_ring(interior, rock,
             mw_rock_face_new(interior, stone->dark,
                              mw_color_between(stone->top, stone->light, 0.3 + 0.3 * terrace), 2,
                              0.55),
             TRUE, edges);
    mw_brush_stroke(interior, edges->pdata[1], with_alpha(stone->light, 150), 0.03);
    mw_brush_stroke(interior, edges->pdata[0], with_alpha(INK, terrace ? 170 : 255),
                    terrace ? 0.03 : 0.045);
}

void
mw_crags_add(const Terrain *terrain)
{
    g_autofree Field *rock = mw_rock_measure(terrain, KIND(CRAG));

    for (int terrace = 0; terrace < TERRACES; terrace++) {
        g_autofree Field *field = mw_crag_terrace(rock, terrace);

        add_terrace(terrain, field, terrace);
    }
}

void
mw_chasms_add(const Terrain *terrain)
{
    const Interior *interior = terrain->interior;
    const Stone *stone = mw_stone_colors(interior->scene->stone);
    g_autofree Field *rock = mw_rock_measure(terrain, KIND(CHASM));
    g_autofree Field *depth = resample(terrain, rock, 0, 0);
    g_autoptr(GPtrArray) edges = mw_brush_paths(2);

    mw_coats_add(terrain, mw_surface_paint("chasm-rim"), depth, NULL);
    mw_field_fill(interior, rock, 0.04, ABYSS);
    add_ring(
        interior, rock,
        mw_rock_face_new(interior, mw_color_between(ABYSS, stone->dark, 0.4), stone->top, 3, 0.8),
        FALSE, edges);
    mw_coats_add(terrain, mw_surface_paint("chasm"), depth, NULL);
    mw_brush_stroke(interior, edges->pdata[0], INK, 0.05);
}
