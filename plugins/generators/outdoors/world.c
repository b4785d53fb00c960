/* A continent, split into regions that each open into a map of the same land. */
#include "land.h"

typedef struct {
    MwRect box;
    guint cells;
    guint by_class[BIOMES];
    /* Whether it is a land mass of its own, off the continent. */
    gboolean island;
    const char *target;
} Region;

typedef struct {
    Land *land;
    Areas masses;
    /* For each cell, its region from 1; or 0. */
    guint *labels;
    /* Of Region; the first is for the cells of none. */
    GArray *regions;
} Atlas;

static void
atlas_clear(Atlas *atlas)
{
    areas_clear(&atlas->masses);
    g_free(atlas->labels);
    g_array_unref(atlas->regions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Atlas, atlas_clear)

/* Returns the first seed at random, and then each as far as can be from those before it. */
static GArray *
sow_seeds(const Atlas *atlas, guint count)
{
    guint size = g_array_index(atlas->masses.sizes, guint, atlas->masses.largest);
    g_autofree MwPoint *cells = g_new0(MwPoint, size);
    MwPoint *last = cells;
    GArray *seeds = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    MW_FOR_CELLS (at, atlas->land->bounds)
        if (atlas->masses.labels[land_index(atlas->land, at)] == atlas->masses.largest)
            *last++ = at;

    g_autofree int *squares = g_new0(int, size);
    guint next = mw_rng_range(&atlas->land->rng, 1, (int)size) - 1;

    while (seeds->len < count) {
        MwPoint seed = cells[next];
        int farthest = 0;

        for (guint i = 0; i < size; i++) {
            MwPoint off = {cells[i].x - seed.x, cells[i].y - seed.y};
            int square = off.x * off.x + off.y * off.y;

            squares[i] = seeds->len ? MIN(squares[i], square) : square;
            farthest = MAX(farthest, squares[i]);
        }
        for (next = 0; squares[next] < farthest;)
            next++;
        g_array_append_val(seeds, seed);
    }
    return seeds;
}

/* A cell goes to a region beside it, so each is one block. */
static gboolean
claim(MwPoint at, int distance, gpointer user)
{
    Atlas *atlas = user;
    const Land *land = atlas->land;
    guint label = distance ? 0 : atlas->regions->len;

    if (!land_holds(land, at) || atlas->labels[land_index(land, at)] || is_water(land_at(land, at)))
        return FALSE;
    if (!distance)
        g_array_set_size(atlas->regions, label + 1);
    /* Ties fall by chance, which roughens the borders. */
    for (guint side = mw_variant_at(at.x, at.y, 4); !label; side = CLOCKWISE(side))
        if (land_holds(land, mw_point_step(at, side, 1)))
            label = atlas->labels[land_index(land, mw_point_step(at, side, 1))];
    atlas->labels[land_index(land, at)] = label;
    return TRUE;
}

static void
split_mainland(Atlas *atlas)
{
    MwJob *job = atlas->land->job;
    guint size = g_array_index(atlas->masses.sizes, guint, atlas->masses.largest);
    int count = round_off((double)size / mw_job_int(job, "regionCells"));

    if (size == 0)
        return;

    g_autoptr(GArray) seeds = sow_seeds(atlas, CLAMP(count, 1, mw_job_int(job, "regions")));

    mw_flood_from((MwPoint *)seeds->data, seeds->len, claim, atlas, NULL);
}

static void
survey_regions(Atlas *atlas)
{
    const Land *land = atlas->land;
    guint smallest = mw_job_int(land->job, "islandCells");
    g_autofree guint *by_mass = g_new0(guint, atlas->masses.sizes->len);

    for (guint mass = 1; mass < atlas->masses.sizes->len; mass++)
        if (mass != atlas->masses.largest &&
            g_array_index(atlas->masses.sizes, guint, mass) >= smallest)
            by_mass[mass] =
                g_array_append_vals(atlas->regions, &(Region){.island = TRUE}, 1)->len - 1;
    MW_FOR_CELLS (at, land->bounds) {
        gsize i = land_index(land, at);

        atlas->labels[i] += by_mass[atlas->masses.labels[i]];

        Region *region = &g_array_index(atlas->regions, Region, atlas->labels[i]);

        if (!mw_rect_contains(region->box, at))
            region->box = mw_rect_union(region->box, (MwRect){at.x, at.y, 1, 1});
        region->cells++;
        region->by_class[class_of(&land->cells[i])]++;
    }
}

typedef struct {
    /* It is the first of these to have more than `percent` of cells in the two classes. */
    Biome classes[2];
    guint percent;
    const char *archetype, *environ, *names;
} RegionType;

static const RegionType region_types[] = {
    {{HILLS, MOUNTAIN}, 35, "highlands", "mountain", "highlands"},
    {{SNOW}, 35, "frontier", "tundra", "frontier"},
    {{DESERT}, 35, "desert", "desert", "desert"},
    {{SWAMP}, 20, "wetlands", "swamp", "wetlands"},
    {{FOREST}, 35, "wilderness", "forest", "forest"},
    {{0}, 0, "wilderness", "grassland", "wilderness"},
};

static const RegionType *
classify_region(const Region *region)
{
    const RegionType *each = region_types;

    while (each->percent &&
           100 * (region->by_class[each->classes[0]] + region->by_class[each->classes[1]]) <=
               each->percent * region->cells)
        each++;
    return each;
}

static void
open_regions(Atlas *atlas)
{
    Land *land = atlas->land;

    for (guint label = 1; label < atlas->regions->len; label++) {
        Region *region = &g_array_index(atlas->regions, Region, label);
        const RegionType *type = classify_region(region);
        g_autoptr(JsonObject) options = json_object_new();
        MwPoint size = guide_size(region->box);
        MwSitePlan plan = {type->archetype, size.x, size.y, options,
                           .label = region->island ? "island" : type->names};

        json_object_set_string_member(options, "environ", type->environ);
        guide_describe(land, region->box, atlas->labels, label, options);
        region->target = mw_job_add_site(land->job, land->map, &plan);
    }
    for (MwRect run = {0, 0, 0, 1}; run.y < land->bounds.height; run.y++) {
        const guint *row = atlas->labels + land_index(land, (MwPoint){0, run.y});

        for (run.x = 0; run.x < land->bounds.width; run.x += run.width) {
            run.width = 1;
            while (run.x + run.width < land->bounds.width && row[run.x + run.width] == row[run.x])
                run.width++;
            if (row[run.x])
                mw_map_link_area(land->map, run,
                                 g_array_index(atlas->regions, Region, row[run.x]).target);
        }
    }
}

gboolean
world_generate(MwJob *job, MwMap *map, GError **error)
{
    static const int sides[PRESETS] = {24, 36, 56, 80, 112};
    g_auto(Land) land = {0};

    if (!land_init_presets(&land, job, map, sides, sides[3], error))
        return FALSE;
    mw_set_string(&map->scale, "12 mi");
    terrain_shape(&land);

    g_auto(Atlas) atlas = {&land, land_masses(&land), g_new0(guint, land_area(&land)),
                           g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Region)), 1)};

    land_start_in_south(&land, &atlas.masses);
    coast_lay_shoals(&land);
    split_mainland(&atlas);
    survey_regions(&atlas);
    open_regions(&atlas);
    land_draw(&land);
    mw_job_title(job, map, "world");
    return TRUE;
}
