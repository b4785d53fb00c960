#include "series.h"

#include <string.h>

/* Of all a job's maps together. */
#define MAX_CELLS (4 * MAX_SIDE * MAX_SIDE)

static void
warn_of_growth(const Layout *layout)
{
    const Recipe *recipe = layout->recipe;

    if (recipe->size.width && !recipe->pinned &&
        memcmp(&recipe->size, &layout->area, sizeof(MwRect)) != 0)
        mw_job_warn(recipe->job, "%s grew from its mapSize to %dx%d, as placeRejectResolver allows",
                    recipe->name, layout->area.width, layout->area.height);
}

static void
read_size(Recipe *recipe)
{
    JsonObject *size = mw_json_peek_object(recipe->options, "mapSize");
    MwRect asked = {0, 0, option_int(size, "mapWidth"), option_int(size, "mapHeight")};

    if (!recipe->is_interior && mw_job_size(recipe->job, &asked.width, &asked.height)) {
        recipe->size = asked;
        recipe->fixed = TRUE;
    } else if (asked.width && asked.height) {
        recipe->size = asked;
        recipe->fixed = !option_text(recipe->options, "placeRejectResolver");
    }
}

Layout *
series_make(Series *series, Recipe *recipe, MwMap **map, GError **error)
{
    recipe->job = series->job;
    recipe->has_interiors = series->indoors != NULL;
    read_size(recipe);
    if (!recipe->is_interior && strstr(recipe->name, "default-"))
        mw_job_warn(series->job, "Reldens' importer will not link \"%s\", for its \"default-\"",
                    recipe->name);
    *map = series_add_map(series, recipe->name, error);

    g_autoptr(Layout) layout =
        *map && recipe_complete(recipe, series->kits, error) ? layout_new(recipe, error) : NULL;

    if (!layout)
        return NULL;
    layout_edit(layout, series->rooms->len == 0);
    series->cells += (gint64)layout->area.width * layout->area.height;
    if (series->cells > (gint64)MAX_CELLS)
        return mw_fail_null(error, MW_ERROR_LIMIT, "a job's maps can have at most %d cells in all",
                            MAX_CELLS);
    warn_of_growth(layout);
    layout_draw(layout, *map, series->placed);
    layout_record(layout, *map);
    g_ptr_array_add(series->rooms, *map);
    return extras_add_for_map(series, layout, error) ? g_steal_pointer(&layout) : NULL;
}
