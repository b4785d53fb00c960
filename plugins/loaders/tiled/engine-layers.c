/* The object layers Collisions and Objects. They are in no group, since some engines read none and
 * others put its name before theirs; and they are hidden, so that they are in no picture. */
#include "engine.h"

static gboolean
states_meaning(const MwTile *tile)
{
    const MwTileInfo *info = tile->tileset ? mw_tileset_find_info(tile->tileset, tile->art) : NULL;

    /* A game's own tile may happen to have the name of one of ours. */
    return tile->meaning && (!info || mw_properties_get(info->properties, "meaning"));
}

static gboolean
has_reldens_layers(const MwMap *map)
{
    for (guint i = 0; i < map->layers->len; i++)
        if (mw_meaning_of_layer(((const MwLayer *)map->layers->pdata[i])->name))
            return TRUE;
    return FALSE;
}

static gboolean
has_meanings_of_ours(const MwMap *map)
{
    g_autofree gboolean *used = mw_map_used_tiles(map);
    gboolean for_reldens = has_reldens_layers(map);
    gboolean has_tiles = FALSE;

    for (MwCell cell = 1; cell < map->palette->len; cell++) {
        const MwTile *tile = mw_map_tile(map, cell);
        /* Every composite has ground of its own, and no scale. */
        gboolean of_composite = for_reldens || (tile->meaning == MW_MEANING_GROUND && !map->scale);

        if (used[cell] && states_meaning(tile) && (!of_composite || mw_catalog_find(tile->name)))
            return TRUE;
        has_tiles = has_tiles || used[cell];
    }
    /* A picture has its walls and doors instead. */
    for (guint i = 0; i < map->features->len && !has_tiles; i++)
        if (mw_feature_is_line(map->features->pdata[i]))
            return TRUE;
    return FALSE;
}

gboolean
engine_is_wanted(MwJob *job, const MwMap *map)
{
    const char *choice = mw_job_string(job, "engine");

    if (g_str_equal(choice, "none") ||
        (g_str_equal(choice, "auto") &&
         !(tiled_allows_object_layers(map) && has_meanings_of_ours(map))))
        return FALSE;

    MwRect extent = mw_map_extent(map);

    if ((gint64)extent.width * extent.height <= ENGINE_MAX_CELLS)
        return TRUE;
    mw_job_warn(job, "the map spans over %d cells, so it gets no collisions or objects for engines",
                ENGINE_MAX_CELLS);
    return FALSE;
}

/* Returns a new object with the `properties` of a door. `feature` may be NULL. */
static JsonObject *
describe_door(JsonObject *feature)
{
    static const char *const fields[][3] = {
        {"key", "key", NULL}, {"kind", "type", "door"}, {"state", "state", "closed"}};
    JsonObject *owner = json_object_new();

    for (guint i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *stated = mw_json_peek_string(feature, fields[i][1]);
        const char *value = stated && *stated ? stated : fields[i][2];

        if (value)
            tiled_add_property(owner, fields[i][0], "string", mw_json_string(value));
    }
    if (mw_feature_is_secret(feature))
        tiled_add_property(owner, "secret", "bool", mw_json_bool(TRUE));
    return owner;
}

static void
add_door(EngineLayer *layer, MwPoint at)
{
    JsonObject *feature = mw_walk_door(layer->walk, at);

    /* A doorway has nothing to open or shut. */
    if (!feature && mw_catalog_flag(mw_catalog_find(mw_walk_tile(layer->walk, at)->name), "gap"))
        return;

    g_autoptr(JsonObject) owner = describe_door(feature);
    g_autoptr(MwGrid) cell = mw_grid_new();

    mw_grid_set(cell, at.x, at.y, 1);
    engine_add_cells(layer, (EngineThing){"door", mw_json_peek_string(feature, "id"), owner}, cell);
}

static void
add_line_doors(EngineLayer *layer)
{
    const GPtrArray *features = layer->walk->map->features;

    for (guint i = 0; i < features->len; i++) {
        JsonObject *feature = features->pdata[i];

        if (!mw_feature_is_line(feature) || mw_feature_stops_walking(feature))
            continue;

        g_autoptr(GArray) points = mw_feature_points(feature);
        g_autoptr(JsonObject) owner = describe_door(feature);

        engine_add_line(layer, (EngineThing){"door", mw_feature_id(feature), owner},
                        (const MwVertex *)points->data, points->len);
    }
}

/* One leaves by the map's edge, or through a door that has nothing beyond it. */
static gboolean
is_exit(const EngineLayer *layer, MwPoint at, gboolean is_door)
{
    if (!is_door && mw_rect_contains(mw_rect_grow(layer->walk->extent, -1), at))
        return FALSE;
    for (int side = 0; side < mw_projection_sides(&layer->grid); side++)
        if (mw_walk_footing(layer->walk, mw_projection_neighbour(&layer->grid, at, side)) ==
            MW_FOOTING_VOID)
            return mw_walk_is_open(layer->walk, at);
    return FALSE;
}

static void
add_doors_and_exits(EngineLayer *layer)
{
    g_autoptr(MwGrid) exits = mw_grid_new();

    MW_FOR_CELLS (at, layer->walk->extent) {
        gboolean is_door = engine_is_door(layer->walk, at);

        if (is_door && !engine_layer_is_full(layer))
            add_door(layer, at);
        if (is_exit(layer, at, is_door))
            mw_grid_set(exits, at.x, at.y, 1);
    }
    add_line_doors(layer);
    engine_add_cells(layer, (EngineThing){"exit"}, exits);
}

/* Returns the map's own layer of that name, if the objects can join it; or NULL. An engine would
 * find only one of two. */
static JsonObject *
find_namesake(JsonObject *header, const char *name)
{
    JsonArray *layers = mw_json_peek_array(header, "layers");

    for (guint i = 0; i < mw_json_length(layers); i++) {
        JsonObject *entry = json_array_get_object_element(layers, i);

        if (mw_json_peek_array(entry, "objects") && !mw_json_member(entry, "offsetx") &&
            g_strcmp0(mw_json_peek_string(entry, "name"), name) == 0)
            return entry;
    }
    return NULL;
}

static guint32
sum_up(JsonObject *entry)
{
    return engine_checksum(
        entry, (MwVertex){mw_json_peek_number(entry, "x", 0), mw_json_peek_number(entry, "y", 0)},
        (MwVertex){mw_json_peek_number(entry, "width", 0),
                   mw_json_peek_number(entry, "height", 0)});
}

/* Returns the layer's entry if it is a new one, or NULL. `record` gets what tells our objects from
 * any that are added: their ids. */
static JsonObject *
put_layer(MwJob *job, const EngineLayer *layer, JsonObject *header, const char *name,
          JsonObject *record)
{
    if (engine_layer_is_full(layer)) {
        mw_job_warn(job, "the layer %s would have over %d objects, and was left out", name,
                    ENGINE_MAX_OBJECTS);
        return NULL;
    }

    JsonObject *namesake = find_namesake(header, name);
    JsonObject *entry =
        namesake ? namesake : tiled_add_layer(header, header, MW_LAYER_OBJECTS, name);
    guint32 sum = 0;

    for (guint i = 0; i < mw_json_length(layer->objects); i++) {
        JsonObject *object = json_array_get_object_element(layer->objects, i);

        json_array_add_object_element(mw_json_peek_array(entry, "objects"),
                                      json_object_ref(object));
        if (g_strcmp0(mw_json_peek_string(object, "type"), ENGINE_SPAWN) != 0)
            sum += sum_up(object);
    }
    json_object_set_int_member(record, "first", layer->next_id - mw_json_length(layer->objects));
    json_object_set_int_member(record, "last", layer->next_id - 1);
    json_object_set_int_member(record, "sum", sum);
    if (namesake)
        json_object_set_boolean_member(record, "joined", TRUE);
    else
        json_object_set_boolean_member(entry, "visible", FALSE);

    g_autofree char *text = mw_json_object_text(record);

    tiled_add_property(entry, TILED_MADE, "string", mw_json_string(text));
    json_object_set_int_member(header, "nextobjectid", layer->next_id);
    return namesake ? NULL : entry;
}

static EngineLayer
begin_layer(const Writer *writer, const MwWalkMap *walk, JsonObject *header, JsonArray *objects)
{
    return (EngineLayer){walk, tiled_projection(writer->map, header),
                         mw_map_projection(writer->map), objects,
                         CLAMP(mw_json_peek_int(header, "nextobjectid", 1), 1, G_MAXINT)};
}

static void
write_collisions(const Writer *writer, const MwWalkMap *walk, JsonObject *header)
{
    g_autoptr(JsonArray) objects = json_array_new();
    g_autoptr(JsonObject) record = json_object_new();
    EngineLayer layer = begin_layer(writer, walk, header, objects);

    engine_add_collisions(&layer);

    JsonObject *entry = put_layer(writer->job, &layer, header, "Collisions", record);

    if (entry)
        json_object_set_string_member(entry, "color", "#e5484d");
}

static void
write_objects(const Writer *writer, const MwWalkMap *walk, JsonObject *header)
{
    g_autoptr(JsonArray) objects = json_array_new();
    g_autoptr(JsonObject) record = json_object_new();
    EngineLayer layer = begin_layer(writer, walk, header, objects);
    MwPoint spawn;

    if (engine_find_spawn(walk, &spawn)) {
        engine_add_point(&layer, (EngineThing){ENGINE_SPAWN, ENGINE_SPAWN}, spawn);
        mw_json_set_point(mw_json_add_object(record, ENGINE_SPAWN), spawn);
    }
    add_doors_and_exits(&layer);
    engine_add_links(&layer, writer->job);

    JsonObject *entry = put_layer(writer->job, &layer, header, "Objects", record);

    if (entry)
        json_object_set_string_member(entry, "color", "#3fc380");
}

void
engine_write_layers(const Writer *writer, const MwWalkMap *walk, JsonObject *header)
{
    write_collisions(writer, walk, header);
    write_objects(writer, walk, header);
}
