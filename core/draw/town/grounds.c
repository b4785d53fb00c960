/* Land and water. */
#include "sketch.h"

#define SHORE_RANGE 3
#define STREAM_HALF_WIDTH 0.4
#define SURF ((MwColor){240, 252, 250, 255})

typedef struct {
    const Town *town;
    guint land;
} OneLand;

/* A land runs on under a square or water beside it, which will cover the seam. */
static gboolean
is_of_land(gconstpointer user, MwPoint at)
{
    const OneLand *own = user;
    const TownCell *cell = town_cell(own->town, at);

    for (MwDirection side = MW_NORTH;
         side <= MW_WEST &&
         (is_wet(town_cell(own->town, at)) || town_cell(own->town, at)->ground == ROLE_PLAZA);
         side++) {
        cell = town_beside(own->town, at, side);
        if (cell->ground == ROLE_LAND && cell->land == own->land)
            break;
    }
    return cell->ground == ROLE_LAND && cell->land == own->land;
}

Field *
mw_town_land_measure(const Town *town, guint land)
{
    return mw_terrain_shape(&town->terrain, (Shape){.holds = is_of_land,
                                                    .user = &(OneLand){town, land},
                                                    .wander = town_land(land)->paint.wander,
                                                    .range = 1.2});
}

static void
lay_land(const Town *town, guint land)
{
    const Terrain *terrain = &town->terrain;
    const Paint *paint = &town_land(land)->paint;
    g_autofree Field *shape = mw_town_land_measure(town, land);
    /* Snow lies on all land. */
    MwColor color = mw_color_between(paint->color, town->climate->paint.color,
                                     town->climate->snowy ? 0.66 : 0.1);

    mw_field_add(shape, terrain->noises[NOISE_GRAIN], paint->rough);
    for (int i = 2; i > 0 && town->scene->options.blend; i--)
        mw_field_fill(town->canvas, shape, -paint->soft * (i - 0.5), with_alpha(color, 70));
    mw_field_fill(town->canvas, shape, paint->soft / 2, color);
    if (town->canvas->detailed)
        mw_coats_add(terrain, paint, NULL, shape);
    mw_marks_add(terrain, paint, shape, NULL);
}

/* The land that most of the map has lies under all the rest. */
static void
lay_climate(const Town *town)
{
    const Paint *paint = &town->climate->paint;
    g_autofree Field *open = mw_field_copy(town->terrain.noises[NOISE_GRAIN]);

    MW_FOR_CELLS (sample, field_samples(open)) {
        const TownCell *cell = town_cell(town, cell_of(field_place(open, sample)));

        open->values[field_index(open, sample)] =
            (cell->ground == ROLE_LAND && town_land(cell->land) == town->climate) ||
                    cell->ground == ROLE_PASTURE
                ? 1
                : -1;
    }
    mw_path_box(town->path, mw_rectf(town->canvas->area->pixels), 0);
    mw_sketch_fill(town, paint->color);
    mw_coats_add(&town->terrain, paint, NULL, NULL);
    mw_marks_add(&town->terrain, paint, open, NULL);
}

guint
mw_town_lands_near(const Town *town)
{
    MwRect near = town_near(town, 3);
    guint lands = 0;

    MW_FOR_CELLS (at, near)
        if (town_cell(town, at)->ground == ROLE_LAND)
            lands |= 1U << town_cell(town, at)->land;
    return lands;
}

void
mw_town_land_add(const Town *town)
{
    guint lands = mw_town_lands_near(town);

    lay_climate(town);
    for (guint land = 0; land < mw_town_lands()->len; land++)
        if (lands & 1U << land && town_land(land) != town->climate)
            lay_land(town, land);
}

static gboolean
is_water(gconstpointer town, MwPoint at)
{
    return is_wet(town_cell(town, at));
}

static gboolean
is_deep(gconstpointer town, MwPoint at)
{
    return town_cell(town, at)->ground == ROLE_DEEP_WATER;
}

static guint
river_arms(gconstpointer town, MwPoint at)
{
    return town_cell(town, at)->river_arms;
}

/* A river of pieces is a stream. */
static void
add_streams(const Town *town)
{
    g_autoptr(GPtrArray) lines =
        mw_lines_trace(&(Network){town->terrain.window, river_arms, .user = town, .passes = 3});

    for (guint i = 0; i < lines->len; i++) {
        const GArray *line = lines->pdata[i];

        for (guint j = 0; j < 2 * (line->len - 1); j++)
            mw_field_add_band(town->shore, mw_line_at(line, j / 2.0).at,
                              mw_line_at(line, (j + 1) / 2.0).at, STREAM_HALF_WIDTH);
    }

    MwRect near = town_near(town, 3);

    MW_FOR_CELLS (at, near)
        if (town_cell(town, at)->has_river && !town_cell(town, at)->river_arms)
            mw_field_add_band(town->shore, cell_middle(at), cell_middle(at), STREAM_HALF_WIDTH);
}

void
mw_town_shore_measure(Town *town)
{
    town->shore = mw_terrain_shape(
        &town->terrain,
        (Shape){.holds = is_water, .user = town, .wander = 0.12, .range = SHORE_RANGE});
    add_streams(town);
}

void
mw_town_water_add(const Town *town)
{
    const Terrain *terrain = &town->terrain;
    const Paint *water = mw_town_surface("water");
    g_autofree Field *open = mw_field_copy(town->shore);
    g_autofree Field *deep = mw_terrain_shape(
        terrain, (Shape){.holds = is_deep, .user = town, .wander = 0.3, .range = 2});

    mw_field_lower(open, 0.3);
    mw_coats_add(terrain, mw_town_surface(town->climate->snowy ? "icy-bank" : "bank"), town->shore,
                 NULL);
    mw_coats_add(terrain, water, town->shore, NULL);
    mw_coats_add(terrain, mw_town_surface("deep-water"), deep, open);
    mw_marks_add(terrain, water, open, town->shore);
    if (!town->canvas->detailed)
        return;
    mw_contour_dashes_add(terrain, town->shore, (Dashes){0.28, 1.1 * town->hair, -0.25},
                          with_alpha(SURF, 140));
    mw_contour_dashes_add(terrain, town->shore, (Dashes){0.62, town->hair, 0.05},
                          with_alpha(SURF, 90));
}
