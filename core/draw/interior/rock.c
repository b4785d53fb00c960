/* All that lies outside the outline: plain rock, a halo of rubble along the walls, and the rims of
 * caves. */
#include "interior.h"

#define ROCK ((MwColor){58, 53, 63, 255})
#define TURF ((MwColor){66, 82, 60, 255})
#define RUBBLE ((MwColor){101, 92, 96, 255})
#define SHRUB ((MwColor){96, 122, 74, 255})
#define RUBBLE_SHADOW ((MwColor){43, 38, 49, 255})
#define RIM_SHADED ((MwColor){88, 78, 82, 255})
#define RIM_LIT ((MwColor){146, 132, 122, 255})
#define TONES 5
/* Stones lie on a lattice with so many points along a cell, up to HALO from the outline. */
#define LATTICE 2
#define HALO 1.5
#define LARGEST_STONE 0.31

/* A point of the lattice, and the piece of outline that is nearest to it. */
typedef struct {
    MwPointF at;
    float squared_distance;
    gboolean has_stone;
} Site;

typedef struct {
    /* In points of the lattice. */
    MwRect bounds;
    Site *sites;
} Lattice;

static Site *
site_at(const Lattice *lattice, MwPoint at)
{
    MwRect bounds = lattice->bounds;

    return &lattice->sites[(gsize)(at.y - bounds.y) * bounds.width + (at.x - bounds.x)];
}

static void
measure_stretch(const Lattice *lattice, const Stretch *stretch, MwPointF end)
{
    MwPointF way = point_add(end, stretch->at, -1);
    double length = MAX(1e-9, way.x * way.x + way.y * way.y);
    MwRect first = {(int)floor((stretch->at.x + end.x) / 2 * LATTICE),
                    (int)floor((stretch->at.y + end.y) / 2 * LATTICE), 1, 1};
    MwRect near =
        mw_rect_intersect(lattice->bounds, mw_rect_grow(first, (int)(HALO * LATTICE) + 1));

    MW_FOR_CELLS (at, near) {
        Site *site = site_at(lattice, at);
        MwPointF from = point_add(site->at, stretch->at, -1);
        MwPointF gap =
            point_add(from, way, -CLAMP((from.x * way.x + from.y * way.y) / length, 0, 1));
        float squared = (float)(gap.x * gap.x + gap.y * gap.y);
        gboolean has_stone = stretch->look && from.x * way.y - from.y * way.x >= 0;

        /* At a corner two stretches are equally near, in whichever order they come. */
        if (squared < site->squared_distance - 1e-5)
            *site = (Site){site->at, squared, has_stone};
        else if (squared < site->squared_distance + 1e-5)
            site->has_stone |= has_stone;
    }
}

static Lattice
measure_lattice(const Interior *interior)
{
    MwRect near = interior_near(interior, 1);
    Lattice lattice = {
        {near.x * LATTICE, near.y * LATTICE, near.width * LATTICE, near.height * LATTICE}};

    lattice.sites = g_new0(Site, (gsize)lattice.bounds.width * lattice.bounds.height);
    MW_FOR_CELLS (at, lattice.bounds) {
        MwPointF place = {(at.x + (at.y % 2 ? 0.25 : 0.75)) / LATTICE, (at.y + 0.5) / LATTICE};

        *site_at(&lattice, at) = (Site){jitter(place, at, 0, 0.1), HALO * HALO};
    }
    for (guint i = 0; i < interior->outline->len; i++) {
        const GArray *loop = interior->outline->pdata[i];

        for (guint j = 0; j < loop->len; j++)
            measure_stretch(&lattice, stretch_at(loop, j), stretch_at(loop, j + 1)->at);
    }
    return lattice;
}

/* Faint patches keep the void from being one flat colour. */
static void
add_patches(const Interior *interior, Lattice lattice)
{
    MwColor ground = mw_void_color(interior->scene);
    g_autoptr(GPtrArray) patches = mw_brush_paths(2);

    MW_FOR_CELLS (at, lattice.bounds) {
        const Site *site = site_at(&lattice, at);
        MwPoint cell = {(int)floor(site->at.x), (int)floor(site->at.y)};

        if (chance(at, 4) < 0.14 && site->squared_distance > 1.2 &&
            interior_cell(interior, cell)->kind <= CELL_WALL)
            mw_brush_lump(interior,
                          patches->pdata[smooth_chance(at, 9, 5) + 0.4 * chance(at, 6) > 0.7],
                          site->at, 0.12 + 0.6 * chance(at, 7) * chance(at, 8), at);
    }
    mw_brush_fill(
        interior, patches->pdata[0],
        mw_color_between(ground, RUBBLE_SHADOW, interior->scene->has_windows ? 0.08 : 0.22));
    mw_brush_fill(interior, patches->pdata[1],
                  mw_color_between(ground, interior->scene->has_windows ? SHRUB : RUBBLE, 0.09));
}

static void
add_leaves(const Interior *interior, GArray *path, MwPointF middle, double radius, MwPoint seed)
{
    for (guint i = 0; i < 5; i++)
        mw_brush_disc(interior, path, jitter(middle, seed, 10 + 2 * i, radius * 0.55),
                      radius * 0.5);
}

/* Stones grow smaller, darker and fewer away from the wall. Round a building they are shrubs, which
 * grow in clumps. */
static void
add_rubble(const Interior *interior, Lattice lattice)
{
    gboolean is_building = interior->scene->has_windows;
    MwColor ground = mw_void_color(interior->scene);
    g_autoptr(GArray) shadows = mw_path_new();
    g_autoptr(GPtrArray) stones = mw_brush_paths(TONES);

    MW_FOR_CELLS (at, lattice.bounds) {
        const Site *site = site_at(&lattice, at);
        double distance = sqrtf(site->squared_distance);
        MwPoint cell = {(int)floor(site->at.x), (int)floor(site->at.y)};

        if (!site->has_stone || distance < BAND * 0.8 ||
            interior_cell(interior, cell)->kind > CELL_WALL)
            continue;

        double nearness = MIN(1, (HALO - distance) / (HALO - 0.5)) - 0.3 * chance(at, 2);
        double radius = MIN(LARGEST_STONE * (0.3 + 0.55 * nearness + 0.25 * chance(at, 3)),
                            (distance - 0.06) / 1.3);

        if (nearness <= 0 ||
            (is_building && (smooth_chance(at, 4, 9) < 0.5 || is_enclosed(interior, cell))))
            continue;
        if (is_building)
            add_leaves(interior, shadows, point_add(site->at, (MwPointF){0.03, 0.04}, 1), radius,
                       at);
        else if (nearness > 0.3)
            mw_brush_lump(interior, shadows, point_add(site->at, (MwPointF){0.03, 0.04}, 1),
                          radius + 0.015, at);
        GArray *path = stones->pdata[(int)(nearness * TONES * 0.999)];

        if (is_building)
            add_leaves(interior, path, site->at, radius, at);
        else
            mw_brush_lump(interior, path, site->at, radius, at);
    }
    mw_brush_fill(interior, shadows,
                  mw_color_between(ground, RUBBLE_SHADOW, is_building ? 0.5 : 1));
    for (guint i = 0; i < TONES; i++)
        mw_brush_fill(interior, stones->pdata[i],
                      mw_color_between(ground, is_building ? SHRUB : RUBBLE, (i + 1.0) / TONES));
}

/* Returns the inner end of the crease that begins with a stretch. */
static MwPointF
crease_end(const GArray *loop, guint index)
{
    const Stretch *here = stretch_at(loop, index);
    MwPointF out =
        left_normal(stretch_at(loop, index + loop->len - 2)->at, stretch_at(loop, index + 2)->at);

    return point_add(here->at, out, 0.2 + 0.2 * chance(here->seed, 6));
}

/* A facet of the rim spans two stretches, and is lighter the more it faces the upper left. */
static void
add_facets(const Interior *interior, const GArray *loop, const GPtrArray *facets, GArray *creases,
           GArray *edge)
{
    for (guint i = 0; i < loop->len; i++) {
        const Stretch *here = stretch_at(loop, i);

        if (here->look != LOOK_CAVE_WALL || here->seed.y & 1 ||
            !interior_is_near(interior, here->at, 2))
            continue;

        MwPointF corners[] = {stretch_at(loop, i + 2)->at,
                              stretch_at(loop, i + 1)->at,
                              here->at,
                              crease_end(loop, i),
                              {0},
                              crease_end(loop, i + 2)};
        MwPointF out = left_normal(here->at, corners[0]);
        double light = 0.5 + 0.2 * (out.x + out.y) + 0.5 * (chance(here->seed, 7) - 0.5);

        corners[4] = point_add(point_between(corners[3], corners[5], 0.5), out,
                               0.08 * chance(here->seed, 8));
        mw_brush_polygon(interior, facets->pdata[(int)(CLAMP(light, 0, 0.99) * TONES)], corners, 6);
        mw_brush_line(interior, edge, corners[2], corners[1]);
        mw_brush_line(interior, edge, corners[1], corners[0]);
        for (guint j = chance(here->seed, 9) < 0.6 ? 2 : 3; j < 5 && interior->detailed; j++)
            mw_brush_line(interior, creases, corners[j], corners[j + 1]);
    }
}

static void
add_rims(const Interior *interior)
{
    g_autoptr(GPtrArray) facets = mw_brush_paths(TONES);
    g_autoptr(GArray) creases = mw_path_new();
    g_autoptr(GArray) edge = mw_path_new();

    for (guint i = 0; i < interior->outline->len; i++)
        add_facets(interior, interior->outline->pdata[i], facets, creases, edge);
    for (guint i = 0; i < TONES; i++)
        mw_brush_fill(interior, facets->pdata[i],
                      mw_color_between(RIM_SHADED, RIM_LIT, i / (TONES - 1.0)));
    mw_brush_stroke(interior, creases, RUBBLE_SHADOW, 0.025);
    mw_brush_stroke(interior, edge, INK, 0.055);
}

MwColor
mw_void_color(const MwScene *scene)
{
    return scene->has_windows ? TURF : ROCK;
}

static gboolean
has_rock(const Interior *interior)
{

    MwRect near = interior_near(interior, 2);

    MW_FOR_CELLS (at, near)
        if (interior_cell(interior, at)->kind <= CELL_WALL)
            return TRUE;
    return FALSE;
}

void
mw_rock_fill(const Interior *interior, MwColor color)
{
    MwRectF all = mw_rectf(interior->window);
    g_autoptr(GArray) path = mw_path_new();

    /* Anticlockwise, so that the loops cut holes in it. One corner is askew, since cairo can fill a
     * path of upright rectangles wrongly where their edges coincide. */
    mw_brush_polygon(interior, path,
                     (MwPointF[]){{all.x - 1, all.y - 1},
                                  {all.x, all.y + all.height},
                                  {all.x + all.width, all.y + all.height},
                                  {all.x + all.width, all.y}},
                     4);
    for (guint i = 0; i < interior->outline->len; i++)
        mw_brush_loop(interior, path, interior->outline->pdata[i], 0);
    mw_brush_fill(interior, path, color);
}

void
mw_rock_add(const Interior *interior)
{
    if (!has_rock(interior))
        return;
    mw_rock_fill(interior, mw_void_color(interior->scene));
    if (interior->detailed) {
        Lattice lattice = measure_lattice(interior);

        add_patches(interior, lattice);
        add_rubble(interior, lattice);
        g_free(lattice.sites);
    }
    add_rims(interior);
}
