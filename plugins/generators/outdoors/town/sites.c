/* The site behind each door, the key, and the report. */
#include "key.h"
#include "town.h"

#include <mapwright/names.h>

#define CELLS_INSIDE 4

/* What makes the options of two sites equal. */
typedef struct {
    const Footprint *footprint;
    const char *environ;
    int door;
} Plan;

static guint
hash_plan(gconstpointer key)
{
    const Plan *plan = key;

    return g_direct_hash(plan->footprint) + g_str_hash(plan->environ) + 31 * (guint)plan->door;
}

static gboolean
plans_are_equal(gconstpointer a, gconstpointer b)
{
    const Plan *first = a;
    const Plan *second = b;

    return first->footprint == second->footprint && first->door == second->door &&
           g_str_equal(first->environ, second->environ);
}

/* Options, and the parts of them, that a town's buildings have in common. */
typedef struct {
    /* Of JsonObject, by Plan. */
    GHashTable *options;
    /* Of JsonNode: rows by their Footprint, and doors by their cell and side. */
    GHashTable *footprints, *doors;
} Shared;

static JsonNode *
find_footprint(const Shared *shared, const Footprint *footprint)
{
    JsonNode *node = g_hash_table_lookup(shared->footprints, footprint);

    if (node)
        return node;

    JsonArray *rows = json_array_sized_new(footprint->height);

    for (int y = 0; y < footprint->height; y++) {
        char row[LONGEST_WING + 1] = "";

        for (int x = 0; x < footprint->width; x++)
            row[x] = footprint_has(footprint, x, y) ? '#' : '.';
        json_array_add_string_element(rows, row);
    }
    g_hash_table_insert(shared->footprints, (gpointer)footprint, node = mw_json_take_array(rows));
    return node;
}

static JsonNode *
find_door(const Shared *shared, int at, MwDirection side)
{
    gpointer key = GUINT_TO_POINTER(4 * (guint)at + side);
    JsonNode *node = g_hash_table_lookup(shared->doors, key);

    if (node)
        return node;

    JsonObject *door = json_object_new();

    json_object_set_string_member(door, "side", mw_side_names[side]);
    json_object_set_int_member(door, "at", at);
    g_hash_table_insert(shared->doors, key, node = mw_json_take_object(door));
    return node;
}

static JsonObject *
write_options(const Shared *shared, const Lot *lot, const Plan *plan)
{
    JsonObject *options = json_object_new();

    if (lot->kind != KIND_CASTLE)
        json_object_set_string_member(options, "environ", plan->environ);
    if (plan->footprint->part_count > 1)
        json_object_set_member(options, "footprint",
                               json_node_copy(find_footprint(shared, plan->footprint)));
    json_object_set_member(options, "door",
                           json_node_copy(find_door(shared, plan->door, lot->facing)));
    return options;
}

/* Returns a reference to the options, which buildings that are alike share. */
static JsonObject *
find_options(const Town *town, const Shared *shared, const Lot *lot, const char *keeper)
{
    Plan plan = {lot_footprint(lot), town->tables->kinds[lot->kind].environ,
                 (lot->door.y - lot->box.y) * lot->box.width + lot->door.x - lot->box.x};
    JsonObject *options = keeper ? NULL : g_hash_table_lookup(shared->options, &plan);

    if (options)
        return json_object_ref(options);
    options = write_options(shared, lot, &plan);
    if (keeper)
        json_object_set_string_member(options, "keeper", keeper);
    else
        g_hash_table_insert(shared->options, g_memdup2(&plan, sizeof plan),
                            json_object_ref(options));
    return options;
}

static void
open_site(const Town *town, const Shared *shared, const Lot *lot, const Building *building)
{
    Land *land = town->land;
    g_autoptr(JsonObject) options = find_options(town, shared, lot, building->keeper);
    MwSitePlan plan = {lot->kind == KIND_CASTLE ? "castle" : "building",
                       CELLS_INSIDE * lot->box.width + 1,
                       CELLS_INSIDE * lot->box.height + 1,
                       options,
                       .label = building->tile,
                       .title = building->title};
    const char *target = mw_job_add_site(land->job, land->map, &plan);

    for (int i = 0; i < lot_footprint(lot)->part_count; i++) {
        MwRect part = lot_footprint(lot)->parts[i];

        part.x += lot->box.x;
        part.y += lot->box.y;
        mw_map_link_area(land->map, part, target);
    }
}

/* Returns the new array of the lots that stand, in order of importance. */
static GPtrArray *
rank_lots(const Town *town)
{
    GPtrArray *ranked = g_ptr_array_sized_new(town->lots->len);

    for (int i = 0; i < town->tables->kind_count; i++)
        for (guint j = 0; j < town->lots->len; j++)
            if (town_lot(town, j)->kind == town->tables->ranked[i] &&
                !town_lot(town, j)->is_removed)
                g_ptr_array_add(ranked, town_lot(town, j));
    return ranked;
}

static void
write_report(const Town *town, const GArray *buildings)
{
    JsonObject *report = mw_job_report(town->land->job);
    JsonObject *kinds = mw_json_add_object(report, "buildings");
    JsonArray *districts = mw_json_add_array(report, "districts");
    g_autofree int *counts = g_new0(int, town->districts->len + 1);

    for (guint i = 0, first = 0; i < buildings->len; i++) {
        const Building *building = &g_array_index(buildings, Building, i);

        counts[building->district + 1] += building->has_inside;
        if (i + 1 == buildings->len || building[1].tile != building->tile) {
            json_object_set_int_member(kinds, building->tile, i + 1 - first);
            first = i + 1;
        }
    }
    for (int i = 0; i < (int)town->districts->len; i++) {
        if (!town_district(town, i)->name)
            continue;

        JsonObject *entry = mw_json_push_object(districts);

        json_object_set_string_member(entry, "name", town_district(town, i)->name);
        json_object_set_string_member(entry, "kind", district_names[town_district(town, i)->kind]);
        json_object_set_int_member(entry, "buildings", counts[i + 1]);
    }
}

static void
clear_building(gpointer data)
{
    g_free(((Building *)data)->title);
    g_free(((Building *)data)->keeper);
}

void
town_open_sites(Town *town)
{
    Land *land = town->land;
    g_autoptr(MwNamer) namer = mw_namer_new(land->job);
    g_autoptr(GPtrArray) lots = rank_lots(town);
    g_autoptr(GArray) buildings = g_array_sized_new(FALSE, FALSE, sizeof(Building), lots->len);
    g_autoptr(GHashTable) options = g_hash_table_new_full(hash_plan, plans_are_equal, g_free,
                                                          (GDestroyNotify)json_object_unref);
    g_autoptr(GHashTable) footprints =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_node_unref);
    g_autoptr(GHashTable) doors =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_node_unref);
    const Shared shared = {options, footprints, doors};

    g_array_set_clear_func(buildings, clear_building);
    for (guint i = 0; i < lots->len; i++) {
        const Lot *lot = lots->pdata[i];
        Building building = {
            town->tables->kinds[lot->kind].tile,
            town_has_roof(town, lot),
            lot->door,
            lot->box,
            lot->district >= 0 && town_district(town, lot->district)->name ? lot->district : -1,
            lot->frontage.street < 0 ? NULL : town_street(town, lot->frontage.street)->name,
        };

        g_array_append_val(buildings, building);
    }
    town_write_key(land->job, land->map, namer, buildings, town->districts);
    for (guint i = 0; i < lots->len; i++)
        if (town_has_roof(town, lots->pdata[i]))
            open_site(town, &shared, lots->pdata[i], &g_array_index(buildings, Building, i));
    write_report(town, buildings);
}
