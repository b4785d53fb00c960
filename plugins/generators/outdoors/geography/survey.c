/* Finds a map's landforms from its cells, and labels them. */
#include "geography.h"

#include <mapwright/names.h>

/* Land of more than this share of the map is a continent. */
#define MAP_PER_ISLAND 16
/* Water that covers this many square miles, and this share of the map, is an inland sea. */
#define INLAND_SEA 40000
#define MAP_PER_INLAND_SEA 25

static gboolean
is_mountain(const Land *land, MwPoint at)
{
    const Cell *cell = land_find(land, at);

    return cell && !cell->blank && class_of(cell) == MOUNTAIN;
}

/* Returns a new type for each cell. A range takes in the hills at its foot, which join its peaks.
 */
static guint8 *
classify_ground(const Land *land)
{
    static const guint8 by_class[BIOMES] = {
        [WATER] = LANDFORM_LAKE,  [MOUNTAIN] = LANDFORM_RANGE, [FOREST] = LANDFORM_FOREST,
        [SWAMP] = LANDFORM_MARSH, [DESERT] = LANDFORM_DESERT,
    };
    guint8 *types = g_malloc(land_area(land));
    const Cell *cell = land->cells;
    guint8 *type = types;

    MW_FOR_CELLS (at, land->bounds) {
        gboolean is_hills = cell->biome > MOUNTAIN && cell->biome <= HILLS && !cell->blank;

        *type = cell->blank ? LANDFORM_NONE : by_class[class_of(cell)];
        for (MwDirection side = MW_NORTH; is_hills && side <= MW_WEST; side++)
            if (is_mountain(land, mw_point_step(at, side, 1)))
                *type = LANDFORM_RANGE;
        cell++;
        type++;
    }
    return types;
}

/* Water is sea where the parent map says so, or where it is vast or fills much of the edge. Returns
 * whether there is any. */
static gboolean
tell_sea_from_lakes(const Geography *geography, Patches *patches)
{
    const Land *land = geography->land;
    guint least_edge = geography->part_of_parent ? land->side / 3 : land->side;
    double miles = mw_map_cell_feet(land->map) / FEET_PER_MILE;
    gboolean found = FALSE;

    for (guint label = 1; label < patches->list->len; label++) {
        Patch *patch = &g_array_index(patches->list, Patch, label);
        gboolean is_vast = patch->cells * miles * miles > INLAND_SEA &&
                           patch->cells > land_area(land) / MAP_PER_INLAND_SEA;

        if (patch->type == LANDFORM_LAKE && (is_vast || patch->edge > least_edge))
            patch->type = LANDFORM_SEA;
    }
    for (guint i = 0; i < geography->inherited; i++) {
        const Landform *landform = geography_at(geography, i);
        MwPoint at = baseline_cell(&landform->baseline, landform->baseline.count / 2);
        Patch *patch = patch_at(patches, land_index(land, at));

        if (is_water(land_at(land, at)) && patch->type && landform->type <= LANDFORM_LAKE)
            patch->type = landform->type == LANDFORM_LAKE ? LANDFORM_LAKE : LANDFORM_SEA;
    }
    for (guint label = 1; label < patches->list->len; label++)
        found |= g_array_index(patches->list, Patch, label).type == LANDFORM_SEA;
    return found;
}

static Patches
find_masses(const Land *land)
{
    g_autofree guint8 *types = g_malloc(land_area(land));

    for (gsize i = 0; i < land_area(land); i++)
        types[i] =
            is_water(&land->cells[i]) || land->cells[i].blank ? LANDFORM_NONE : LANDFORM_ISLAND;
    return patches_find(land, types);
}

/* The largest land mass is the map itself, and one that meets the edge may be no island. */
static void
add_islands(Geography *geography, Patches *masses)
{
    for (guint label = 1; label < masses->list->len; label++) {
        Patch *mass = &g_array_index(masses->list, Patch, label);

        if (label == masses->areas.largest || mass->edge ||
            mass->cells > land_area(geography->land) / MAP_PER_ISLAND)
            mass->type = LANDFORM_NONE;
    }
    geography_add_patches(geography, masses, LANDFORM_ISLAND);
}

static void
survey_coasts(Geography *geography, Patches *water)
{
    g_auto(Patches) masses = find_masses(geography->land);

    if (geography->part_of_parent)
        geography_add_patches(geography, water, LANDFORM_SEA);
    else
        geography_add_seas(geography, water);
    geography_add_bays_and_capes(geography, water, &masses);
    add_islands(geography, &masses);
}

void
geography_survey(Geography *geography)
{
    g_autofree guint8 *types = classify_ground(geography->land);
    g_auto(Patches) ground = patches_find(geography->land, types);

    if (tell_sea_from_lakes(geography, &ground))
        survey_coasts(geography, &ground);
    geography_add_patches(geography, &ground, LANDFORM_LAKE);
    geography_add_rivers(geography, &ground);
    for (LandformType type = LANDFORM_RANGE; type <= LANDFORM_DESERT; type++)
        geography_add_patches(geography, &ground, type);
}

void
geography_label(Geography *geography, CultureFunc culture_at, gconstpointer user)
{
    g_autoptr(MwNamer) namer = mw_namer_new(geography->land->job);

    for (guint i = 0; i < geography->landforms->len; i++) {
        Landform *landform = geography_at(geography, i);
        const char *type = landform_type_name(landform->type);
        MwPoint middle = baseline_cell(&landform->baseline, landform->baseline.count / 2);

        if (!landform->name)
            landform->name =
                mw_namer_next(namer, type, culture_at ? culture_at(middle, user) : NULL);
        label_add(geography->land->map, type, landform->name, &landform->baseline);
    }
}
