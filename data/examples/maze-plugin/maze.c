/* An archetype of your own: a maze. docs/plugins.md goes through it. */
#include <mapwright/plugin.h>
#include <mapwright/recorder.h>

static const MwOption options[] = {
    {"treasure", MW_OPTION_INT, .fallback = "20", .max = 100,
     .help = "The chance, in percent, that a dead end has treasure"},
    {0},
};

/* Digs from each odd cell to a neighbour that is still rock, and backs up where there is none. */
static void
dig(MwJob *job, MwMap *map, MwGrid *cells)
{
    MwCell wall = mw_map_named_cell(map, "wall");
    MwCell floor = mw_map_named_cell(map, "floor");
    MwRng layout = mw_rng(mw_job_seed(job), "layout");
    MwRng loot = mw_rng(mw_job_seed(job), "loot");
    MwRect inside = {1, 1, map->width - 2, map->height - 2};
    g_autoptr(GArray) trail = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gboolean advanced = FALSE;

    mw_grid_set(cells, map->start.x, map->start.y, floor);
    g_array_append_val(trail, map->start);
    while (trail->len) {
        MwPoint at = g_array_index(trail, MwPoint, trail->len - 1);
        MwDirection ways[4];
        int count = 0;

        for (MwDirection way = MW_NORTH; way <= MW_WEST; way++) {
            MwPoint next = mw_point_step(at, way, 2);

            if (mw_rect_contains(inside, next) && mw_grid_get(cells, next.x, next.y) == wall)
                ways[count++] = way;
        }
        if (count) {
            MwDirection way = ways[mw_rng_range(&layout, 0, count - 1)];
            MwPoint between = mw_point_step(at, way, 1);
            MwPoint next = mw_point_step(at, way, 2);

            mw_grid_set(cells, between.x, between.y, floor);
            mw_grid_set(cells, next.x, next.y, floor);
            g_array_append_val(trail, next);
        } else {
            if (advanced && mw_rng_chance(&loot, mw_job_int(job, "treasure"), 100))
                mw_grid_set(cells, at.x, at.y, mw_map_named_cell(map, "treasure"));
            g_array_set_size(trail, trail->len - 1);
        }
        advanced = count > 0;
    }
}

/* Features are what a map knows beyond its tiles. The floor's name keeps their ids apart from those
 * of other floors, should stairs lead here. */
static void
record(MwJob *job, MwMap *map, MwPoint way_in)
{
    const MwApproach *approach = mw_job_approach(job);
    g_autofree char *floor = mw_floor_name(approach->way, approach->level, mw_job_seed(job));
    JsonObject *door = mw_json_set_point(mw_map_add_feature(map, "door", floor), way_in);
    JsonObject *room = mw_map_add_feature(map, "room", floor);

    json_object_set_string_member(door, "state", "closed");
    json_object_set_string_member(door, "type", "door");
    json_object_set_int_member(room, "number", 1);
    json_object_set_string_member(room, "name", "Mouth of the maze");
    json_object_set_string_member(room, "type", "entrance-hall");
    json_object_set_boolean_member(room, "lit", FALSE);
    mw_feature_add_rect(room, (MwRect){map->start.x, map->start.y, 1, 1});
}

static gboolean
generate(MwJob *job, MwMap *map, GError **error)
{
    MwGrid *cells = mw_map_add_layer(map, MW_LAYER_TILES, "ground")->cells;
    MwCell wall = mw_map_named_cell(map, "wall");

    if (!mw_job_size(job, &map->width, &map->height))
        map->width = map->height = 21;
    if (MIN(map->width, map->height) < 3)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS, "a maze is at least 3x3");
    map->setting = MW_SETTING_INDOOR;
    map->has_start = TRUE;
    map->start = (MwPoint){1, 1};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++)
            mw_grid_set(cells, x, y, wall);
    dig(job, map, cells);
    mw_grid_set(cells, 1, 0, mw_map_named_cell(map, "door"));
    record(job, map, (MwPoint){1, 0});
    return TRUE;
}

static const MwPlugin maze = {
    .kind = MW_PLUGIN_GENERATOR,
    .id = "maze",
    .version = 1,
    .summary = "A maze with one way to each place",
    .options = options,
    .generate = generate,
};

MW_MODULE(&maze);
