/* Finds the lips of cliffs, and the ribs that run down from them. */
#include "cliffs.h"

#define LONGEST_RIB 3
/* How far a cliff's cells have a say in which way is downhill. */
#define DOWNHILL_REACH 3
/* A cliff dwindles over this distance to the slope that leads through it. */
#define TAPER 1.3
#define BRINK (-0.06)

static void
find_downhill(Cliffs *cliffs)
{
    MwRect cells = cliffs->rock->cells;

    cliffs->east = mw_field_new(cells, 1);
    cliffs->south = mw_field_new(cells, 1);

    MwRect near = mw_rect_grow(cells, DOWNHILL_REACH);

    MW_FOR_CELLS (at, near) {
        const TerrainCell *cell = terrain_cell(cliffs->terrain, at);
        MwPointF way = side_vector(cell->downhill);

        if (!((KIND(CLIFF) | KIND(SLOPE) | KIND(FALL)) & 1U << cell->kind))
            continue;

        MwRect samples = field_around(cliffs->east, cell_middle(at), DOWNHILL_REACH);

        MW_FOR_CELLS (sample, samples) {
            MwPointF gap = point_add(field_place(cliffs->east, sample), cell_middle(at), -1);
            double weight = exp(-point_dot(gap, gap) / 2.5);

            cliffs->east->values[field_index(cliffs->east, sample)] += (float)(weight * way.x);
            cliffs->south->values[field_index(cliffs->east, sample)] += (float)(weight * way.y);
        }
    }
}

MwPointF
mw_cliffs_downhill(const Cliffs *cliffs, MwPointF at)
{
    return point_unit((MwPointF){mw_field_at(cliffs->east, at), mw_field_at(cliffs->south, at)});
}

double
mw_cliffs_height(const Cliffs *cliffs, MwPointF at)
{
    return CLAMP(-mw_field_at(cliffs->slopes, at) / TAPER, 0, 1);
}

/* Returns whether a point of the outline is on the lip, and if so gives its rib. */
static gboolean
find_rib(const Cliffs *cliffs, const Stretch *stretch, Rib *rib)
{
    MwPointF inwards = mw_field_uphill(cliffs->rock, stretch->at);
    MwPointF down = mw_cliffs_downhill(cliffs, stretch->at);
    MwPointF way = point_unit(point_add(down, inwards, 0.25));
    /* Buttresses stand out from the face, and gullies cut back into the lip. */
    double jut = 2 * value_noise((MwPointF){stretch->at.x / 0.9, stretch->at.y / 0.9}, 78) - 1;
    double length = 0.2;

    while (length < LONGEST_RIB &&
           mw_field_at(cliffs->rock, point_add(stretch->at, way, length)) > BRINK)
        length += 0.07;
    *rib = (Rib){
        point_add(stretch->at, way, 0.26 * jut - 0.2 * chance(stretch->seed, 0) - 0.12),
        point_add(stretch->at, way, length + 0.26 * jut + 0.24 * chance(stretch->seed, 1) + 0.08),
        stretch->seed};

    double height = mw_cliffs_height(cliffs, point_between(rib->top, rib->foot, 0.4));

    rib->foot = point_between(rib->top, rib->foot, 0.12 + 0.88 * pow(height, 0.6));
    return point_dot(inwards, down) > 0.05 && height > 0;
}

static Facet
facet_between(const Cliffs *cliffs, Rib one, Rib next)
{
    MwPointF middle = point_between(point_between(one.top, next.top, 0.5),
                                    point_between(one.foot, next.foot, 0.5), 0.5);

    return (Facet){one, next, terrain_cell(cliffs->terrain, cell_of(middle))->kind == TERRAIN_FALL};
}

GArray *
mw_cliffs_facets(const Cliffs *cliffs)
{
    g_autoptr(GPtrArray) loops = mw_field_contours(cliffs->rock, BRINK);
    GArray *facets = g_array_new(FALSE, FALSE, sizeof(Facet));

    for (guint i = 0; i < loops->len; i++) {
        const GArray *loop = loops->pdata[i];
        Rib one, next;
        gboolean on_lip = find_rib(cliffs, stretch_at(loop, 0), &next);

        for (guint j = 1; j <= loop->len; j++) {
            gboolean was_on_lip = on_lip;

            one = next;
            on_lip = find_rib(cliffs, stretch_at(loop, j), &next);
            if ((was_on_lip || on_lip) &&
                interior_is_near(cliffs->interior, one.top, LONGEST_RIB + 1))
                g_array_append_vals(facets, (Facet[]){facet_between(cliffs, one, next)}, 1);
        }
    }
    return facets;
}

Cliffs
mw_cliffs_measure(const Terrain *terrain)
{
    Kinds kinds = {terrain, KIND(CLIFF) | KIND(FALL) | KIND(SLOPE)};
    Shape shape = mw_shape_of_kinds(&kinds, 0.15, 1.3);
    MwRect cells = mw_rect_grow(terrain->interior->area->cells, LONGEST_RIB + 2);
    Cliffs cliffs = {terrain, terrain->interior, mw_field_of_shape(&shape, cells, ROCK_DENSITY)};

    kinds.bits = KIND(SLOPE);
    shape.range = TAPER + 0.5;
    cliffs.slopes = mw_field_of_shape(&shape, cells, ROCK_DENSITY);
    find_downhill(&cliffs);
    return cliffs;
}

void
mw_cliffs_clear(Cliffs *cliffs)
{
    g_free(cliffs->rock);
    g_free(cliffs->slopes);
    g_free(cliffs->east);
    g_free(cliffs->south);
}
