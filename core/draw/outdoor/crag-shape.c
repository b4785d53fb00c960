/* Finds the outlines of crags and chasms, and the ribs that run inwards from them. */
#include "cliffs.h"

#define TERRACE_WIDTH 1.15
#define CHASM_FACE 1.25
#define RANGE 2

/* Returns the rib from a point of an outline inwards, as far as the field rises. */
static Rib
rib_inwards(const Field *field, const Stretch *stretch, double longest)
{
    MwPointF way = mw_field_uphill(field, stretch->at);
    double length = 0.1;

    longest *= 0.3 + 1.1 * value_noise(stretch->at, 79) + 0.3 * chance(stretch->seed, 1);
    while (length < longest && mw_field_at(field, point_add(stretch->at, way, length + 0.1)) >
                                   mw_field_at(field, point_add(stretch->at, way, length)) + 0.02)
        length += 0.05;
    return (Rib){
        point_add(stretch->at, way, -0.3 * value_noise(stretch->at, 79) * chance(stretch->seed, 0)),
        point_add(stretch->at, way, length), stretch->seed};
}

static Rib
upside_down(Rib rib)
{
    return (Rib){rib.foot, rib.top, rib.seed};
}

Field *
mw_rock_measure(const Terrain *terrain, guint bits)
{
    Kinds kinds = {terrain, bits};
    Shape shape = mw_shape_of_kinds(&kinds, 0.2, RANGE);

    Field *rock =
        mw_field_of_shape(&shape, mw_rect_grow(terrain->interior->area->cells, 4), ROCK_DENSITY);

    mw_field_add_noise(rock, 1.1, 0.3, 73);
    mw_field_lower(rock, -0.08);
    return rock;
}

Field *
mw_crag_terrace(const Field *rock, int terrace)
{
    Field *field = mw_field_copy(rock);

    /* The noise also breaks up the middle of a wide crag, where the distance is not measured.
     */
    if (terrace) {
        mw_field_add_noise(field, 2.2, 1.3, 74);
        mw_field_add_noise(field, 1.1, 0.8, 75 + terrace);
        mw_field_lower(field, terrace * TERRACE_WIDTH);
        mw_field_intersect(field, rock, terrace * 0.55);
    }
    return field;
}

GArray *
mw_rock_ring(const Interior *interior, const Field *field, gboolean rises)
{
    g_autoptr(GPtrArray) loops = mw_field_contours(field, 0);
    GArray *facets = g_array_new(FALSE, FALSE, sizeof(Facet));

    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];
        Rib next = rib_inwards(field, stretch_at(loop, 0), rises ? CRAG_FACE : CHASM_FACE);

        for (guint j = 1; j <= loop->len; j++) {
            Rib one = next;

            next = rib_inwards(field, stretch_at(loop, j), rises ? CRAG_FACE : CHASM_FACE);
            if (interior_is_near(interior, one.top, 2))
                g_array_append_vals(
                    facets,
                    &(Facet){rises ? upside_down(one) : one, rises ? upside_down(next) : next}, 1);
        }
    }
    return facets;
}
