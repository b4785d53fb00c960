/* The maps behind doors, and the floors above and below them. */
#include "series.h"

#include <string.h>

/* The way out, where neither the door nor associationsProperties gives one. */
#define USUAL_EXIT "down-middle"
#define USUAL_EXIT_WIDTH 2

typedef struct {
    Series *series;
    /* The door's own properties, and the options of its interior and of every floor. */
    JsonObject *door, *options;
    const char *name, *title, *label;
    guint64 seed;
    DoorChain way;
} House;

/* What one floor hands to the next. */
typedef struct {
    MwRect size;
    MwPoint stairs;
} Landing;

static const struct {
    const char *key, *word, *room_name, *count, *composites, *onwards, *back;
} directions[] = {
    {"upper", "Upper", "Upper floor", "upperFloors", "upperFloorCompositeFileNames", STAIRS_UP,
     STAIRS_DOWN},
    {"down", "Down", "Cellar", "downFloors", "downFloorCompositeFileNames", STAIRS_DOWN, STAIRS_UP},
};

static void
set_members(JsonObject *into, JsonObject *from)
{
    g_autoptr(GList) names = json_object_get_members(from);

    for (GList *name = names; name; name = name->next)
        mw_json_copy_member(into, from, name->data);
}

JsonObject *
interiors_read_options(MwJob *job, GError **error)
{
    g_autoptr(JsonObject) given =
        mw_json_clone(mw_json_peek_object(mw_job_options(job), "associationsProperties"));
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    MwOptionRules rules = {mw_job_string(job, "rootFolder"), warnings, .partial = TRUE};

    json_object_remove_member(given, "dryRun");

    JsonObject *checked = mw_options_check(composite_options, given, &rules, error);

    for (guint i = 0; i < warnings->len; i++)
        mw_job_warn(job, "associationsProperties: %s", (const char *)warnings->pdata[i]);
    if (!checked)
        g_prefix_error(error, "associationsProperties: ");
    return checked;
}

/* A door may carry properties for the game too, so only one that is nearly an option is a fault. */
static void
warn_of_near_miss(MwJob *job, const MwLayer *door, const char *name)
{
    const MwOption *tables[] = {door_options, composite_options};
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < FIGURES; i++)
        g_ptr_array_add(names, (gpointer)figure_names[i][0]);
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const MwOption *option = tables[i]; option->name; option++)
            g_ptr_array_add(names, (gpointer)option->name);
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return;

    g_autofree char *hint = mw_text_suggest(name, names);

    if (*hint)
        mw_job_warn(job, "layer \"%s\": unknown property \"%s\"%s", door->name, name, hint);
}

/* Returns a new object of the properties that `table` declares, checked; or NULL. */
static JsonObject *
read_door(const MwLayer *door, const MwOption *table, JsonObject *values, GError **error)
{
    g_autoptr(GPtrArray) unheard = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < door->properties->len; i++) {
        const MwProperty *property = door->properties->pdata[i];

        if (mw_options_find(table, property->name))
            json_object_set_member(values, property->name, json_node_copy(property->value));
    }
    return mw_options_check(table, values, &(MwOptionRules){.warnings = unheard}, error);
}

/* Tiles, elements and the way in belong to one composite or one map, and are not handed down. */
static JsonObject *
inherit(JsonObject *parent, JsonObject *indoors)
{
    JsonObject *options = mw_json_clone(parent);

    for (const char *const *name = kit_option_names; *name; name++)
        json_object_remove_member(options, *name);
    for (guint i = 0; i < FIGURES; i++)
        json_object_remove_member(options, figure_names[i][1]);
    json_object_remove_member(options, "entryPosition");
    json_object_remove_member(options, "entryPositionSize");
    set_members(options, indoors);
    return options;
}

static void
choose_composite(JsonObject *options, JsonArray *names, guint64 seed)
{
    MwRng rng = mw_rng(seed, "composite");

    if (!mw_json_length(names))
        return;

    const char *name =
        json_array_get_string_element(names, mw_rng_range(&rng, 0, (int)mw_json_length(names) - 1));
    gboolean whole =
        g_strv_contains((const char *const[]){"json", "tmj", "tmx", NULL}, mw_text_extension(name));
    g_autofree char *file = g_strconcat(name, whole ? "" : ".json", NULL);

    json_object_set_string_member(options, "compositeElementsFile", file);
}

/* Returns the new name of floor `number` in a direction; NULL if the house has no such floor. */
static char *
floor_name(const House *house, guint direction, int number)
{
    if (number > option_int(house->door, directions[direction].count))
        return NULL;
    return number
               ? g_strdup_printf("%s-%sFloor-n%d", house->name, directions[direction].key, number)
               : g_strdup(house->name);
}

static Landing
find_landing(const Layout *layout, const char *stairs)
{
    Landing landing = {.size = layout->area};

    for (guint i = 0; i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);

        if (g_str_equal(instance->element->name, stairs))
            landing.stairs = (MwPoint){instance->box.x, instance->box.y};
    }
    return landing;
}

static gboolean
make_floor(const House *house, guint direction, int number, Landing *landing, int *room_number,
           GError **error)
{
    g_autofree char *name = floor_name(house, direction, number);
    g_autofree char *before = floor_name(house, direction, number - 1);
    g_autofree char *after = floor_name(house, direction, number + 1);
    g_autofree char *title =
        g_strdup_printf("%s - %s Floor %d", house->title, directions[direction].word, number);
    g_autofree char *room_name = g_strdup_printf("%s %d", directions[direction].room_name, number);
    g_autofree char *floor = g_strdup_printf("%s%d", directions[direction].key, number);
    g_autoptr(JsonObject) options = mw_json_clone(house->options);
    MwRng rng = mw_rng(house->seed, name + strlen(house->name));
    g_auto(Recipe) recipe = {
        .options = options,
        .name = name,
        .seed = mw_rng_next(&rng),
        .size = landing->size,
        .is_interior = TRUE,
        .above = direction ? before : after,
        .below = direction ? after : before,
        .pinned = directions[direction].back,
        .pin = landing->stairs,
        .room_name = room_name,
        .floor = floor,
        .room_number = room_number,
    };
    MwMap *map;

    json_object_remove_member(options, "entryPosition");
    choose_composite(options, mw_json_peek_array(house->door, directions[direction].composites),
                     recipe.seed);

    g_autoptr(Layout) layout = series_make(house->series, &recipe, &map, error);

    if (!layout)
        return mw_fail_in(error, "%s: ", name);
    mw_set_string(&map->title, title);
    mw_properties_add(map->properties, "currentFloor", NULL, mw_json_int(number));
    mw_properties_add(map->properties, "floorKey", NULL, mw_json_string(directions[direction].key));
    *landing = find_landing(layout, directions[direction].onwards);
    return interiors_make(house->series, layout, title, &house->way, error);
}

static gboolean
make_house(const House *house, GError **error)
{
    g_autofree char *above = floor_name(house, 0, 1);
    g_autofree char *below = floor_name(house, 1, 1);
    int room_number = 0;
    g_auto(Recipe) recipe = {
        .options = house->options,
        .name = house->name,
        .seed = house->seed,
        .is_interior = TRUE,
        .above = above,
        .below = below,
        .room_name = house->label ? house->label : "Ground floor",
        .room_number = &room_number,
    };
    MwMap *map;
    g_autoptr(Layout) layout = series_make(house->series, &recipe, &map, error);

    if (!layout)
        return mw_fail_in(error, "%s: ", house->name);
    mw_set_string(&map->title, house->title);
    for (guint direction = 0; direction < G_N_ELEMENTS(directions); direction++) {
        Landing landing = find_landing(layout, directions[direction].onwards);

        for (int number = 1; number <= option_int(house->door, directions[direction].count);
             number++)
            if (!make_floor(house, direction, number, &landing, &room_number, error))
                return FALSE;
    }
    return interiors_make(house->series, layout, house->title, &house->way, error);
}

static void
open_way_out(JsonObject *options, const char *outside)
{
    if (!option_text(options, "entryPosition"))
        json_object_set_string_member(options, "entryPosition", USUAL_EXIT);
    if (!option_int(options, "entryPositionSize"))
        json_object_set_int_member(options, "entryPositionSize", USUAL_EXIT_WIDTH);
    json_object_set_string_member(options, "entryPositionFrom", outside);
    json_object_set_int_member(options, "mainPathSize", 0);
}

static gboolean
enter(House *house, const Recipe *outside, const Instance *instance, const Part *door,
      GError **error)
{
    g_autoptr(JsonObject) blank = json_object_new();
    g_autoptr(JsonObject) inherited = inherit(outside->options, house->series->indoors);
    g_autoptr(JsonObject) own = read_door(door->source, door_options, blank, error);
    g_autoptr(JsonObject) options =
        own ? read_door(door->source, composite_options, inherited, error) : NULL;

    if (!options)
        return mw_fail_in(error, "%s: layer \"%s\": ", outside->kit->path, door->source->name);

    g_autofree char *element = door_name(door);
    const char *label = option_text(own, "elementTitle");
    g_autofree char *title =
        g_strdup_printf("%s - %s-%d", house->title, label ? label : element, instance->number);
    MwRng rng = mw_rng(outside->seed, house->name + strlen(outside->name));

    house->door = own;
    house->options = options;
    house->title = title;
    house->label = label;
    house->seed = mw_rng_next(&rng);
    choose_composite(options, mw_json_peek_array(own, "compositeFileNames"), house->seed);
    open_way_out(options, outside->name);
    return make_house(house, error);
}

static gboolean
try_door(House house, const Recipe *outside, const Instance *instance, const Part *door,
         GError **error)
{
    const GPtrArray *properties = door->source->properties;
    const char *element = instance->element->name;
    g_autofree char *name = door_target(outside, instance, door);

    if (outside->is_interior &&
        (g_str_equal(element, STAIRS_UP) || g_str_equal(element, STAIRS_DOWN)))
        return TRUE;
    for (guint i = 0; i < properties->len; i++)
        warn_of_near_miss(outside->job, door->source, ((MwProperty *)properties->pdata[i])->name);
    if (!name || !mw_grid_count(door->source->cells))
        return TRUE;
    for (const DoorChain *way = house.way.outer; way; way = way->outer)
        if (way->door == door->source)
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "%s: layer \"%s\": this door leads to a map with the same door in it, "
                           "and so on without end",
                           outside->kit->path, door->source->name);
    house.name = name;
    house.way.door = door->source;
    return enter(&house, outside, instance, door, error);
}

gboolean
interiors_make(Series *series, const Layout *layout, const char *title, const DoorChain *way,
               GError **error)
{
    House house = {.series = series, .title = title, .way = {.outer = way}};

    for (guint i = 0; series->indoors && i < layout->instances->len; i++) {
        const Instance *instance = layout_instance(layout, i);
        const Stamp *stamp = instance->element->stamp;

        for (guint j = 0; stamp && j < stamp->parts->len; j++) {
            const Part *part = &g_array_index(stamp->parts, Part, j);

            if (part->is_door && !try_door(house, layout->recipe, instance, part, error))
                return FALSE;
        }
    }
    return TRUE;
}
