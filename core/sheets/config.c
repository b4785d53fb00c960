/* The generator's configs: one for a composite, and one for a sheet's element files. */
#include "stages.h"

#define USUAL_SPOT_SIDE 5
#define USUAL_STRATEGY "elements-composite-loader"

/* What Reldens' wizard starts from. */
static void
add_usual_options(const Picks *picks, JsonObject *config)
{
    json_object_set_int_member(config, "mainPathSize", picks_has(picks, PICK_PATH) ? 3 : 0);
    json_object_set_boolean_member(config, "blockMapBorder", TRUE);
    json_object_set_int_member(config, "freeSpaceTilesQuantity", 2);
    json_object_set_int_member(config, "freeTilesMultiplier", 2);
    json_object_set_int_member(config, "variableTilesPercentage", 15);
    json_array_add_string_element(mw_json_add_array(config, "collisionLayersForPaths"),
                                  "collisions");
}

/* The editor writes null for a depth that was cleared; only a missing one is true. */
static JsonNode *
spot_depth(const Spot *spot)
{
    JsonNode *depth = mw_json_member(spot->item.values, "depth");
    gboolean truth = !json_object_has_member(spot->item.raw, "depth");

    if (!depth || mw_json_to_bool(depth, &truth) || !*mw_json_to_string(depth))
        return mw_json_bool(truth);
    return json_node_copy(depth);
}

static gboolean
has_walls(const Spot *spot)
{
    return mw_json_peek_bool(spot->item.values, "borderInnerWalls", FALSE) ||
           mw_json_peek_bool(spot->item.values, "borderOuterWalls", FALSE);
}

/* Returns the spot's entry, which `config` owns. */
static JsonObject *
describe_spot(const Spot *spot, JsonObject *config)
{
    static const char *const sides[] = {"width", "height"};
    static const char *const as_given[] = {
        "quantity",
        "freeSpaceAround",
        "walkable",
        "isElement",
        "allowPathsInFreeSpace",
        "variableTilesPercentage",
        "markPercentage",
        "placeRandomPath",
        "mapCentered",
        "borderOuterWalls",
        "borderOuterWallsIncreaseLayerSize",
    };
    JsonObject *values = spot->item.values;
    JsonObject *spots = mw_json_peek_object(config, "groundSpots");
    JsonObject *entry = mw_json_add_object(
        spots ? spots : mw_json_add_object(config, "groundSpots"), spot->item.key);
    gboolean has_ring = has_walls(spot) || picks_has(&spot->picks, PICK_RING_CORNERS);

    for (Place place = 0; place < PLACES; place++)
        has_ring |= place != CENTER && spot_ring(spot, place).sheet;
    json_object_set_string_member(entry, "layerName", spot->item.key);
    json_object_set_string_member(entry, "tilesKey", spot->item.key);
    for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
        gint64 side = mw_json_peek_int(values, sides[i], 0);

        json_object_set_int_member(entry, sides[i], side > 0 ? side : USUAL_SPOT_SIDE);
    }
    for (guint i = 0; i < G_N_ELEMENTS(as_given); i++)
        mw_json_copy_member(entry, values, as_given[i]);
    json_object_set_boolean_member(entry, "borderInnerWalls", has_walls(spot));
    json_object_set_boolean_member(entry, "applyCornersTiles", has_ring);
    json_object_set_boolean_member(entry, "splitBordersInLayers",
                                   has_walls(spot) ||
                                       mw_json_peek_bool(values, "splitBordersInLayers", FALSE));
    json_object_set_member(entry, "depth", spot_depth(spot));
    return entry;
}

static void
describe_maps(const Group *group, JsonObject *config)
{
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const char *strategy = mw_json_peek_string(config, "generatorType");
    JsonArray *maps = mw_json_add_array(config, "mapsInformation");
    JsonArray *names =
        g_str_equal(strategy, "multiple-by-loader") ? mw_json_add_array(config, "mapNames") : NULL;

    for (guint i = 0; i < group->sheets->len; i++) {
        const Sheet *sheet = group->sheets->pdata[i];
        g_autofree char *name = sheet_map_name(sheet);
        g_autofree char *usual_title = names_map_title(name);
        const char *title = mw_json_peek_string(sheet->values, "mapTitle");

        if (!g_hash_table_add(named, g_strdup(name)))
            continue;

        JsonObject *map = mw_json_push_object(maps);

        json_object_set_string_member(map, "mapName", name);
        json_object_set_string_member(map, "mapTitle", title && *title ? title : usual_title);
        if (names)
            json_array_add_string_element(names, name);
        if (i == 0 && g_str_equal(strategy, USUAL_STRATEGY))
            json_object_set_string_member(config, "mapName", name);
    }
}

static void
copy_first(const Group *group, const char *name, JsonObject *config)
{
    for (guint i = group->sheets->len; i-- > 0;)
        mw_json_copy_member(config, ((const Sheet *)group->sheets->pdata[i])->values, name);
}

static JsonNode *
write_gid(Tile tile, gpointer group)
{
    return mw_json_int(group_gid(group, tile));
}

/* Options for a spot that is gone, or of another tile size, would make a spot without tiles here.
 */
static void
drop_foreign_spots(const Group *group, JsonObject *config)
{
    JsonObject *spots = mw_json_peek_object(config, "groundSpots");
    g_autoptr(GList) keys = spots ? json_object_get_members(spots) : NULL;

    for (GList *key = keys; key; key = key->next) {
        JsonObject *spot = mw_json_peek_object(spots, key->data);

        if (mw_json_member(spot, "tilesKey") || mw_json_member(spot, "width"))
            continue;
        session_warn(group->session, NULL,
                     "the options for the spot \"%s\" are left out, as there is no such spot",
                     (const char *)key->data);
        json_object_remove_member(spots, key->data);
    }
}

JsonObject *
config_for_composite(const Group *group, const char *file, JsonObject *options)
{
    JsonObject *config = json_object_new();

    json_object_set_string_member(config, "generatorType", USUAL_STRATEGY);
    copy_first(group, "generatorType", config);
    mw_json_copy_member(config, options, "generatorType");
    /* That strategy has a config of its own, beside the element files. */
    if (g_str_equal(mw_json_peek_string(config, "generatorType"), "elements-object-loader"))
        json_object_set_string_member(config, "generatorType", USUAL_STRATEGY);
    json_object_set_string_member(config, "compositeElementsFile", file);
    describe_maps(group, config);
    if (g_str_equal(mw_json_peek_string(config, "generatorType"),
                    "multiple-with-association-by-loader"))
        copy_first(group, "associationsProperties", config);
    add_usual_options(&group->picks, config);
    if (picks_has(&group->picks, PICK_BORDER_WALLS))
        json_object_set_boolean_member(config, "applyMapBorderInnerWalls", TRUE);
    picks_write(&group->picks, mw_json_add_object(config, "tileOptions"), write_gid,
                (gpointer)group);
    for (guint i = 0; i < group->spots->len; i++) {
        const Spot *spot = group->spots->pdata[i];
        JsonObject *entry = describe_spot(spot, config);

        /* This 0 sends the generator to the spot's middle-center key. */
        if (spot_fill(spot).sheet)
            json_object_set_int_member(entry, "spotTile", 0);
    }
    mw_json_merge(config, options);
    drop_foreign_spots(group, config);
    return config;
}

static JsonNode *
write_own_gid(Tile tile, gpointer sheet)
{
    return tile.sheet == sheet ? mw_json_int(1 + tile_id(tile)) : NULL;
}

static void
describe_sheet(const MwTileset *tileset, JsonObject *config)
{
    json_object_set_int_member(config, "tileSize", tileset->tile_width);
    json_object_set_string_member(config, "tileSheetPath", tileset->image->path);
    json_object_set_string_member(config, "tileSheetName", tileset->image->path);
    json_object_set_int_member(config, "imageWidth", tileset->image_width);
    json_object_set_int_member(config, "imageHeight", tileset->image_height);
    json_object_set_int_member(config, "tileCount", tileset->tile_count);
    json_object_set_int_member(config, "columns", tileset->columns);
    json_object_set_int_member(config, "margin", tileset->margin);
    json_object_set_int_member(config, "spacing", tileset->spacing);
}

static void
describe_animations(const MwTileset *tileset, JsonArray *tiles)
{
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];
        JsonObject *tile = info->frames->len ? mw_json_push_object(tiles) : NULL;

        if (!tile)
            continue;
        json_object_set_int_member(tile, "id", info->id);

        JsonArray *frames = mw_json_add_array(tile, "animation");

        for (guint j = 0; j < info->frames->len; j++) {
            const MwFrame *frame = &g_array_index(info->frames, MwFrame, j);
            JsonObject *entry = mw_json_push_object(frames);

            json_object_set_int_member(entry, "tileid", frame->tile);
            json_object_set_int_member(entry, "duration", frame->milliseconds);
        }
    }
}

static void
describe_placements(const Group *group, const Sheet *sheet, JsonObject *config)
{
    JsonObject *quantities = mw_json_add_object(config, "elementsQuantity");
    JsonObject *gaps = mw_json_add_object(config, "elementsFreeSpaceAround");
    JsonObject *paths = mw_json_add_object(config, "elementsAllowPathsInFreeSpace");
    JsonObject *centered = mw_json_add_object(config, "mapCenteredElements");

    for (guint i = 0; i < group->elements->len; i++) {
        const Item *item = group->elements->pdata[i];
        gint64 rank = mw_json_peek_int(item->values, "mapCentered", 0);

        if (item->sheet != sheet)
            continue;
        json_object_set_int_member(quantities, item->key,
                                   mw_json_peek_int(item->values, "quantity", 0));
        json_object_set_int_member(gaps, item->key,
                                   mw_json_peek_int(item->values, "freeSpaceAround", 0));
        json_object_set_boolean_member(paths, item->key,
                                       element_allows_paths(group->elements->pdata[i]));
        if (rank)
            json_object_set_int_member(centered, item->key, rank);
    }
}

JsonObject *
config_for_elements(const Group *group, Sheet *sheet, JsonObject *files)
{
    g_autofree char *name = sheet_map_name(sheet);
    JsonObject *config = json_object_new();

    json_object_set_string_member(config, "mapName", name);
    describe_sheet(sheet->tileset, config);
    describe_animations(group_tileset(group, (Tile){sheet}), mw_json_add_array(config, "tiles"));
    add_usual_options(&group->picks, config);
    picks_write(&group->picks, config, write_own_gid, sheet);
    if (!mw_json_member(config, "pathTile"))
        json_object_set_int_member(config, "mainPathSize", 0);
    /* Walls are read from terrain sets, which only a composite has. */
    json_object_remove_member(config, "mapBorderWallsTiles");
    for (guint i = 0; i < sheet->spots->len; i++) {
        static const char *const wanted[] = {"spotTile", "spotTileVariations", "surroundingTiles",
                                             "corners"};
        const Spot *spot = sheet->spots->pdata[i];
        JsonObject *entry = has_walls(spot) ? NULL : describe_spot(spot, config);
        g_autoptr(JsonObject) tiles = json_object_new();

        picks_write(&spot->picks, tiles, write_own_gid, sheet);
        for (guint j = 0; entry && j < G_N_ELEMENTS(wanted); j++)
            mw_json_copy_member(entry, tiles, wanted[j]);
    }
    describe_placements(group, sheet, config);
    json_object_set_object_member(config, "layerElementsFiles", json_object_ref(files));
    return config;
}
