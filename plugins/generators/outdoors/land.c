/* The grid of an outdoor map, and the questions that every stage asks of it. */
#include "land.h"

#include <math.h>
#include <string.h>

#define LONGEST_SIDE 2048

const BiomeInfo biomes[BIOMES] = {
    [DEEP_WATER] = {"deep-water", 3, WATER},
    [WATER] = {"water", 3, WATER},
    [VOLCANIC] = {"volcanic", 3, MOUNTAIN},
    [SNOW_MOUNTAIN] = {"snow-mountain", 5, MOUNTAIN},
    [MOUNTAIN] = {"mountain", 5, MOUNTAIN},
    [SNOW_HILLS] = {"snow-hills", 3, SNOW},
    [BADLANDS] = {"badlands", 5, DESERT},
    [HILLS] = {"hills", 3, HILLS},
    [GLACIER] = {"glacier", 3, SNOW},
    [TAIGA] = {"taiga", 4, FOREST},
    [SNOW] = {"snow", 3, SNOW},
    [SWAMP] = {"swamp", 3, SWAMP},
    [DESERT] = {"desert", 3, DESERT},
    [JUNGLE] = {"jungle", 3, FOREST},
    [SAVANNA] = {"savanna", 3, GRASS},
    [FOREST] = {"forest", 3, FOREST},
    [GRASS] = {"grass", 3, GRASS},
    [FARMLAND] = {"farmland", 3, FARMLAND},
    [PLAZA] = {"plaza", 5, GRASS},
};

Biome
biome_named(const char *name)
{
    Biome biome = 0;

    while (biome < BIOMES && g_strcmp0(biomes[biome].name, name) != 0)
        biome++;
    return biome;
}

gboolean
land_init_sized(Land *land, MwJob *job, MwMap *map, int width, int height, GError **error)
{
    map->width = width;
    map->height = height;
    if (MAX(map->width, map->height) > LONGEST_SIDE)
        return mw_fail(error, MW_ERROR_LIMIT, "size is %dx%d; the most is %dx%d", map->width,
                       map->height, LONGEST_SIDE, LONGEST_SIDE);
    *land = (Land){job, map, {0, 0, map->width, map->height}};
    land->side = round_off(sqrt((double)land_area(land)));
    land->cells = g_new0(Cell, land_area(land));
    land->rng = mw_rng(mw_job_seed(job), "layout");
    land->ground = mw_map_add_layer(map, MW_LAYER_TILES, "ground")->cells;
    land->shores = mw_map_add_layer(map, MW_LAYER_TILES, "shores")->cells;
    land->ways = mw_map_add_layer(map, MW_LAYER_TILES, "ways")->cells;
    land->places = mw_map_add_layer(map, MW_LAYER_TILES, "places")->cells;
    map->setting = MW_SETTING_OPEN_AIR;
    map->has_start = TRUE;
    mw_set_string(&map->environ, mw_job_string(job, "environ"));
    return TRUE;
}

gboolean
land_init_presets(Land *land, MwJob *job, MwMap *map, const int *sides, int usual_side,
                  GError **error)
{
    static const char *const presets[PRESETS] = {"small", "medium", "large", "huge", "vast"};
    int width = usual_side;
    int height = usual_side;

    mw_job_size(job, &width, &height);
    for (int i = 0; sides && i < PRESETS; i++)
        if (g_strcmp0(mw_job_size_name(job), presets[i]) == 0)
            width = height = sides[i];
    return land_init_sized(land, job, map, width, height, error);
}

gboolean
land_init(Land *land, MwJob *job, MwMap *map, int usual_side, GError **error)
{
    return land_init_presets(land, job, map, NULL, usual_side, error);
}

void
land_clear(Land *land)
{
    if (land->guide)
        g_free(land->guide->cells);
    g_free(land->guide);
    g_free(land->flow);
    g_free(land->drain);
    g_free(land->cells);
    for (PoiKind interest = 0; interest < POI_KINDS; interest++)
        g_clear_pointer(&land->notes[interest], json_object_unref);
}

gboolean
land_chance(Land *land, const char *option)
{
    return mw_rng_chance(&land->rng, mw_job_int(land->job, option), 100);
}

MwRect
land_window(const Land *land, MwPoint at, int radius)
{
    return mw_rect_intersect(land->bounds, mw_rect_grow((MwRect){at.x, at.y, 1, 1}, radius));
}

MwPoint
land_border_cell(const Land *land, MwDirection side, int along, int inward)
{
    MwPoint at = {side == MW_EAST ? land->bounds.width - 1 : 0,
                  side == MW_SOUTH ? land->bounds.height - 1 : 0};

    return mw_point_step(mw_point_step(at, side, -inward), side % 2 ? MW_SOUTH : MW_EAST, along);
}

int
land_side_length(const Land *land, MwDirection side)
{
    return side % 2 ? land->bounds.height : land->bounds.width;
}

void
river_extend(Land *land, MwPoint at, MwDirection side)
{
    Cell *beyond = land_find(land, mw_point_step(at, side, 1));

    if (!is_water(land_at(land, at)))
        land_at(land, at)->river |= ARM(side);
    if (beyond && !is_water(beyond))
        beyond->river |= ARM(OPPOSITE(side));
}

int
side_named(const char *name)
{
    for (int side = 0; mw_side_names[side]; side++)
        if (g_strcmp0(name, mw_side_names[side]) == 0)
            return side;
    return -1;
}

static void
merge_bits(guint8 *restrict into, const guint8 *restrict from, gsize count)
{
    for (gsize i = 0; i < count; i++)
        into[i] |= from[i];
}

guint8 *
land_survey(const Land *land, int radius)
{
    static const guint8 by_class[BIOMES] = {
        [WATER] = NEAR_WATER,
        [MOUNTAIN] = NEAR_HEIGHTS,
        [HILLS] = NEAR_HEIGHTS,
        [FOREST] = NEAR_FOREST,
    };
    guint8 by_biome[BIOMES];
    const Cell *cell = land->cells;
    gsize width = land->bounds.width;
    gsize area = land_area(land);
    guint8 *near = g_malloc(area);
    g_autofree guint8 *before = g_malloc(area);

    for (Biome biome = 0; biome < BIOMES; biome++)
        by_biome[biome] = by_class[biomes[biome].class] | (biome > WATER ? NEAR_LAND : 0);
    for (gsize i = 0; i < area; i++, cell++) {
        near[i] = cell->blank ? 0 : by_biome[cell->biome];
        if (cell->river | cell->road)
            near[i] |= (cell->river ? NEAR_RIVER : 0) | (cell->road ? NEAR_ROAD : 0);
    }
    for (int i = 0; i < radius; i++) {
        memcpy(before, near, area);
        for (gsize row = 0; row < area; row += width) {
            merge_bits(near + row, before + row + 1, width - 1);
            merge_bits(near + row + 1, before + row, width - 1);
        }
        memcpy(before, near, area);
        merge_bits(near, before + width, area - width);
        merge_bits(near + width, before, area - width);
    }
    return near;
}

/* Labels all areas in one pass over the rows, merging those that turn out to meet. */
Areas
areas_find(MwRect bounds, const guint8 *open_sides)
{
    gsize area = (gsize)bounds.width * bounds.height;
    Areas areas = {g_new0(guint, area), g_array_new(FALSE, TRUE, sizeof(guint))};
    g_autofree guint *roots = g_new(guint, area + 1);
    guint count = 1;
    guint *labels = areas.labels;
    gsize i = 0;

    roots[0] = 0;
    for (int y = 0; y < bounds.height; y++) {
        /* The root of the cell before, if that is open toward this one. */
        guint left = 0;

        for (int x = 0; x < bounds.width; x++, i++) {
            guint sides = open_sides[i];
            guint own = sides & ARM(MW_WEST) ? left : 0;

            if (y && sides & ARM(MW_NORTH) && open_sides[i - bounds.width] & ARM(MW_SOUTH) &&
                labels[i - bounds.width] != own) {
                guint above = mw_find_root(roots, labels[i - bounds.width]);

                own = own ? (roots[MAX(own, above)] = MIN(own, above)) : above;
            } else if (sides && !own) {
                own = roots[count] = count;
                count++;
            }
            labels[i] = own;
            left = sides & ARM(MW_EAST) ? own : 0;
        }
    }

    guint number = 1;

    /* A root is lower than all that lead to it, so it has its number first. */
    for (guint label = 1; label < count; label++)
        roots[label] = roots[label] == label ? number++ : roots[roots[label]];

    guint *sizes = (guint *)g_array_set_size(areas.sizes, number)->data;

    for (i = 0; i < area; i++)
        sizes[labels[i] = roots[labels[i]]]++;
    sizes[0] = 0;
    for (guint label = 1; label < number; label++)
        if (sizes[label] > sizes[areas.largest])
            areas.largest = label;
    return areas;
}

void
areas_clear(Areas *areas)
{
    g_free(areas->labels);
    g_array_unref(areas->sizes);
}

Areas
land_areas(const Land *land, gboolean (*belongs)(const Cell *cell))
{
    g_autofree guint8 *open_sides = g_malloc0(land_area(land));

    for (gsize i = 0; i < land_area(land); i++)
        if (belongs(&land->cells[i]))
            open_sides[i] = NORTH_SOUTH | EAST_WEST;
    return areas_find(land->bounds, open_sides);
}

static gboolean
is_land(const Cell *cell)
{
    return !is_water(cell) && !cell->blank;
}

Areas
land_masses(const Land *land)
{
    return land_areas(land, is_land);
}

/* A counting sort, to stay linear. */
GArray *
land_rank(const Land *land, const guint16 *ranks)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    guint highest = 0;
    guint count = 0;

    for (gsize i = 0; i < land_area(land); i++)
        highest = MAX(highest, ranks[i]);

    g_autofree guint *places = g_new0(guint, highest + 1);

    for (gsize i = 0; i < land_area(land); i++)
        places[ranks[i]]++;
    for (guint rank = 1; rank <= highest; rank++) {
        count += places[rank];
        places[rank] = count - places[rank];
    }
    g_array_set_size(order, count);
    for (guint i = 0; i < land_area(land); i++)
        if (ranks[i])
            g_array_index(order, guint, places[ranks[i]]++) = i;
    return order;
}

void
land_start_in_south(Land *land, const Areas *masses)
{
    int least = G_MAXINT;

    for (gsize i = land_area(land); i-- > 0;) {
        MwPoint at = land_point(land, i);
        const Cell *cell = land_at(land, at);
        /* A row north counts as two columns across. */
        int cost = abs(at.x - land->bounds.width / 2) + 2 * (land->bounds.height - at.y) +
                   (cell->taken ? 3 * LONGEST_SIDE : 0);

        if (2 * (land->bounds.height - at.y) > least)
            break;
        if (cost < least && masses->labels[i] == masses->largest && !cell->blank) {
            least = cost;
            land->map->start = at;
        }
    }
    /* A map may be all sea. */
    if (land_at(land, land->map->start)->biome == DEEP_WATER)
        land_at(land, land->map->start)->biome = WATER;
}
