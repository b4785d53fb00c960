/* Each realm opens into a map of open country: its region. */
#include "realms.h"

#include <mapwright/names.h>

/* The fewest cells of a sea, and of anything else that lies partly in a realm, for its name to be
 * repeated there. */
#define LEAST_SEA 12
#define LEAST_PART 3
/* A realm's part of the names that the world hands down is its area and this. */
#define LEAST_NAMES 100

typedef struct {
    /* It is the first of these to have more than `percent` of cells in the two classes. */
    Biome classes[2];
    guint percent;
    const char *archetype, *environ;
} RegionType;

static const RegionType region_types[] = {
    {{HILLS, MOUNTAIN}, 35, "highlands", "mountain"},
    {{SNOW}, 35, "frontier", "tundra"},
    {{DESERT}, 35, "desert", "desert"},
    {{SWAMP}, 20, "wetlands", "swamp"},
    {{FOREST}, 35, "wilderness", "forest"},
    {{0}, 0, "wilderness", "grassland"},
};

static const RegionType *
classify_region(const Realm *realm)
{
    const RegionType *each = region_types;
    guint by_class[BIOMES] = {0};

    for (Biome biome = 0; biome < BIOMES; biome++)
        by_class[biomes[biome].class] += realm->by_biome[biome];
    while (each->percent && 100 * (by_class[each->classes[0]] + by_class[each->classes[1]]) <=
                                each->percent * realm->cells)
        each++;
    return each;
}

static JsonObject *
push_feature(JsonArray *features, const char *kind, const char *type, const char *name)
{
    JsonObject *feature = mw_json_push_object(features);

    json_object_set_string_member(feature, "kind", kind);
    json_object_set_string_member(feature, "type", type);
    json_object_set_string_member(feature, "name", name);
    return feature;
}

static void
pass_places(const World *world, guint number, JsonArray *features)
{
    const GPtrArray *all = world->land->map->features;
    MwRect box = realm_at(world, number)->box;
    int stride = mw_guide_stride(box);
    MwPoint at;

    for (guint i = 0; i < all->len; i++) {
        JsonObject *place = all->pdata[i];

        if (!mw_feature_cell(place, &at) || owner_at(world, at) != number)
            continue;

        JsonObject *feature = push_feature(features, "place", mw_json_peek_string(place, "type"),
                                           mw_json_peek_string(place, "name"));

        mw_json_set_point(feature, (MwPoint){(at.x - box.x) / stride, (at.y - box.y) / stride});
        if (mw_json_member(place, "capital"))
            json_object_set_boolean_member(feature, "capital", TRUE);
        json_object_set_string_member(feature, "text", mw_json_peek_string(place, "text"));
    }
}

/* Returns the line along the longest stretch of a river that a realm has. */
static Baseline
crop_river(const World *world, guint number, const GArray *course)
{
    const MwPoint *cells = (const MwPoint *)course->data;
    guint longest = 0;
    guint end = 0;

    for (guint i = 0, run = 0; i < course->len; i++) {
        run = owner_at(world, cells[i]) == number ? run + 1 : 0;
        if (run > longest) {
            longest = run;
            end = i + 1;
        }
    }
    return course_baseline(cells + end - longest, longest >= LEAST_PART ? longest : 0);
}

/* Returns the line along the part of a landform that a realm's map shows. That has the open water
 * in its box too, if some of it is the realm's. */
static Baseline
crop_area(const World *world, guint number, const Landform *landform)
{
    MwRect box = mw_rect_intersect(landform->shape.box, realm_at(world, number)->box);
    g_auto(Shape) part = shape_new(box);
    gboolean touches = FALSE;

    MW_FOR_CELLS (at, box) {
        guint owner = owner_at(world, at);

        if (!shape_holds(&landform->shape, at))
            continue;
        touches |= owner == number;
        if (owner == number ||
            (owner == 0 && world->nearest[land_index(world->land, at)] == number))
            shape_add(&part, at);
    }
    if (!touches || part.cells < (landform->type == LANDFORM_SEA ? LEAST_SEA : LEAST_PART))
        return (Baseline){0};
    return part.cells == landform->shape.cells ? landform->baseline : shape_baseline(&part);
}

static void
pass_labels(const World *world, guint number, JsonArray *features)
{
    const Realm *realm = realm_at(world, number);

    json_object_set_string_member(push_feature(features, "label", "realm", realm->name), "text",
                                  realm->text);
    for (guint i = 0; i < world->geography.landforms->len; i++) {
        const Landform *landform = geography_at(&world->geography, i);
        Baseline baseline = landform->course ? crop_river(world, number, landform->course)
                                             : crop_area(world, number, landform);

        if (baseline.count)
            baseline_write(&baseline, (MwPoint){realm->box.x, realm->box.y},
                           mw_guide_stride(realm->box),
                           push_feature(features, "label", landform_type_name(landform->type),
                                        landform->name));
    }
}

/* Returns the target, which the map owns. */
static const char *
add_region(const World *world, guint number, MwNamer *namer)
{
    Land *land = world->land;
    const Realm *realm = realm_at(world, number);
    const RegionType *type = classify_region(realm);
    g_autoptr(JsonObject) options = json_object_new();
    MwPoint size = guide_size(realm->box);

    json_object_set_string_member(options, "environ", type->environ);
    guide_describe(land, realm->box, world->owners, number, options);

    JsonArray *features = mw_json_add_array(options, "guideFeatures");

    pass_places(world, number, features);
    pass_labels(world, number, features);
    mw_namer_hand_down(namer, realm->culture, options);
    return mw_job_add_site(
        land->job, land->map,
        &(MwSitePlan){type->archetype, size.x, size.y, options, .title = realm->name});
}

void
world_open_regions(World *world)
{
    Land *land = world->land;
    g_autoptr(MwNamer) namer = mw_namer_new(land->job);
    g_autofree const char **targets = g_new0(const char *, world->realms->len);
    guint whole = world->order->len + LEAST_NAMES * (world->realms->len - 1);

    for (guint i = 1; i < world->realms->len; i++) {
        guint part = realm_at(world, i)->cells + LEAST_NAMES;

        mw_namer_portion(namer, part, whole);
        whole -= part;
        targets[i] = add_region(world, i, namer);
    }
    for (MwRect run = {0, 0, 0, 1}; run.y < land->bounds.height; run.y++) {
        const guint *row = world->owners + land_index(land, (MwPoint){0, run.y});

        for (run.x = 0; run.x < land->bounds.width; run.x += run.width) {
            run.width = 1;
            while (run.x + run.width < land->bounds.width && row[run.x + run.width] == row[run.x])
                run.width++;
            if (row[run.x])
                mw_map_link_area(land->map, run, targets[row[run.x]]);
        }
    }
}
