/* Maps stamped from the elements of a user's own tileset, by any of Reldens' four strategies. */
#include "series.h"

#include <string.h>

typedef enum {
    ONE_MAP,
    NAMED_MAPS,
    MAPS_WITH_INTERIORS,
} Strategy;

/* Whether elements come from a composite or from files is the kit's concern. */
static Strategy
choose_strategy(JsonObject *options)
{
    const char *type = option_text(options, "generatorType");

    if (type && g_str_has_prefix(type, "elements-"))
        return ONE_MAP;
    if (type)
        return strstr(type, "association") ? MAPS_WITH_INTERIORS : NAMED_MAPS;
    if (mw_json_length(mw_json_peek_array(options, "mapsInformation")) ||
        mw_json_member(options, "associationsProperties"))
        return MAPS_WITH_INTERIORS;
    return mw_json_length(mw_json_peek_array(options, "mapNames")) ? NAMED_MAPS : ONE_MAP;
}

static void
add_entry(JsonArray *list, const char *name, const char *title)
{
    JsonObject *entry = mw_json_push_object(list);
    g_autofree char *bare =
        g_strndup(name, strlen(name) - (g_str_has_suffix(name, ".json") ? strlen(".json") : 0));

    json_object_set_string_member(entry, "mapName", bare);
    if (title)
        json_object_set_string_member(entry, "mapTitle", title);
}

/* Returns a new list of the top maps' names and titles. */
static JsonArray *
list_maps(MwJob *job, Strategy strategy)
{
    JsonObject *options = mw_job_options(job);
    JsonArray *names = mw_json_peek_array(options, "mapNames");
    JsonArray *entries = mw_json_peek_array(options, "mapsInformation");
    guint name_count = mw_json_length(names);
    guint entry_count = mw_json_length(entries);
    g_autofree char *by_seed = g_strdup_printf("random-map-%" G_GUINT64_FORMAT, mw_job_seed(job));
    const char *name = option_text(options, "mapName");
    JsonArray *list = json_array_new();

    if (!option_text(options, "compositeElementsFile") && option_text(options, "mapFileName"))
        name = option_text(options, "mapFileName");
    if (strategy == ONE_MAP) {
        name_count = 0;
        entry_count = name ? 0 : MIN(entry_count, 1);
    } else if (strategy == NAMED_MAPS && name_count) {
        entry_count = 0;
    } else if (entry_count) {
        name_count = 0;
    }
    for (guint i = 0; i < entry_count; i++) {
        JsonObject *entry = json_array_get_object_element(entries, i);

        add_entry(list, mw_json_peek_string(entry, "mapName"), option_text(entry, "mapTitle"));
    }
    for (guint i = 0; i < name_count; i++)
        add_entry(list, json_array_get_string_element(names, i), NULL);
    if (!mw_json_length(list))
        add_entry(list, name ? name : by_seed, option_text(options, "mapTitle"));
    return list;
}

static const char *
name_at(JsonArray *list, guint index)
{
    return index < mw_json_length(list)
               ? mw_json_peek_string(json_array_get_object_element(list, index), "mapName")
               : NULL;
}

/* `way_on` is where the map before was left, as the next map sees it. */
static gboolean
make_top_map(Series *series, JsonArray *list, guint index, Strategy strategy, Crossing *way_on,
             GError **error)
{
    JsonObject *options = mw_job_options(series->job);
    gboolean chained = strategy != ONE_MAP && option_flag(options, "chainMainPaths");
    const char *title = option_text(json_array_get_object_element(list, index), "mapTitle");
    g_autofree char *stream = g_strdup_printf("map %u", index);
    MwRng rng = mw_rng(mw_job_seed(series->job), stream);
    g_auto(Recipe) recipe = {
        .options = options,
        .name = name_at(list, index),
        .seed = index ? mw_rng_next(&rng) : mw_job_seed(series->job),
        .entry = (chained ? index : strategy == MAPS_WITH_INTERIORS && index % 2) ? way_on : NULL,
        .previous = chained && index ? name_at(list, index - 1) : NULL,
        .next = chained ? name_at(list, index + 1) : NULL,
    };
    MwMap *map;

    if (!recipe.name || !*recipe.name)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "map %u has an empty name", index + 1);
    if (chained && !option_int(options, "mainPathSize"))
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "chainMainPaths needs a main path; set mainPathSize");

    g_autoptr(Layout) layout = series_make(series, &recipe, &map, error);

    if (!layout && index)
        g_prefix_error(error, "%s: ", recipe.name);
    if (!layout)
        return FALSE;

    const Opening *out = layout->exit.width ? &layout->exit : &layout->entrance;

    *way_on = (Crossing){(out->edge + 2) % 4, out->edge % 2 ? out->first.y : out->first.x};
    mw_set_string(&map->title, title);
    return interiors_make(series, layout, title ? title : recipe.name, NULL, error);
}

static void
skip_stray_edits(const Series *series)
{
    JsonArray *edits = mw_json_peek_array(mw_job_options(series->job), "edits");
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < series->rooms->len; i++)
        g_ptr_array_add(names, ((MwMap *)series->rooms->pdata[i])->name);
    for (guint i = 0; i < mw_json_length(edits); i++) {
        const char *name = option_text(json_array_get_object_element(edits, i), "map");

        if (!name || g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            continue;

        g_autofree char *hint = mw_text_suggest(name, names);
        g_autofree char *reason = g_strdup_printf("there is no map \"%s\"%s", name, hint);

        edits_skip(series->job, i, reason);
    }
}

static gboolean
composite_generate(MwJob *job, MwMap *map, GError **error)
{
    JsonObject *options = mw_job_options(job);
    Strategy strategy = choose_strategy(options);
    g_autoptr(JsonArray) list = list_maps(job, strategy);
    g_autoptr(GHashTable) kits = kits_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) rooms = g_ptr_array_new();
    g_autoptr(JsonObject) indoors = interiors_read_options(job, error);
    Series series = {.job = job, .first = map, .kits = kits, .names = names, .rooms = rooms};
    Crossing way_on = {0};

    if (!indoors || !edits_check(job, error))
        return FALSE;
    if (strategy == MAPS_WITH_INTERIORS &&
        !option_flag(mw_json_peek_object(options, "associationsProperties"), "dryRun"))
        series.indoors = indoors;
    if (option_flag(options, "reportElements"))
        series.placed = mw_json_add_array(mw_job_report(job), "elements");
    for (guint i = 0; i < mw_json_length(list); i++)
        if (!make_top_map(&series, list, i, strategy, &way_on, error))
            return FALSE;
    skip_stray_edits(&series);
    return extras_add_for_job(&series, error);
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "composite",
    .version = 3,
    .summary = "Towns, caves and interiors from your own tileset; --options takes a Reldens config",
    .options = composite_options,
    .generate = composite_generate,
};

MW_MODULE(&plugin);
