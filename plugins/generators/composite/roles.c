/* Gives the ground, the paths, the frame and each spot their tiles. A role comes from the
 * composite, and failing that from an option. */
#include "tiles.h"

static const char *const places[PLACES] = {
    "top-left", "top", "top-right", "left", NULL, "right", "bottom-left", "bottom", "bottom-right",
};

void
surface_clear(Surface *surface)
{
    g_free(surface->key);
    g_free(surface->inner_key);
    g_free(surface->outer_key);
}

void
spot_free(Spot *spot)
{
    surface_clear(&spot->surface);
    g_array_unref(spot->variations);
    g_free(spot);
}

/* So that the rules, which read meanings, can walk on the result. */
static void
mark_as_ground(Kit *kit, MwCell cell)
{
    MwTile *tile = mw_map_tile(kit->map, cell);

    if (!tile->tileset || tile->meaning)
        return;
    tile->meaning = MW_MEANING_GROUND;
    mw_properties_add(mw_tileset_info(tile->tileset, tile->art)->properties, "meaning", NULL,
                      mw_json_string(mw_meaning_name(tile->meaning)));
}

static gboolean
read_ground(Finder *finder, JsonObject *given, GError **error)
{
    Kit *kit = finder->kit;
    const GArray *keyed = g_hash_table_lookup(finder->keys, "groundTile");

    if (keyed)
        g_array_append_vals(kit->grounds, keyed->data, keyed->len);
    else
        find_gids(finder, given, "groundTiles", kit->grounds);

    MwCell single = kit->grounds->len ? 0 : find_gid(finder, given, "groundTile");

    if (single)
        g_array_append_val(kit->grounds, single);
    if (kit->grounds->len == 0 && !finder->fault)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "no tile is marked as the ground; in the tileset, give one a string "
                       "property called \"key\" with the value \"groundTile\", or set the option "
                       "groundTile to its gid");
    for (guint i = 0; i < kit->grounds->len; i++)
        mark_as_ground(kit, g_array_index(kit->grounds, MwCell, i));
    find_on_layer(finder, "ground-variations", kit->variations);
    if (kit->variations->len == 0)
        find_gids(finder, given, "randomGroundTiles", kit->variations);
    return TRUE;
}

static MwCell
or_gid(Finder *finder, MwCell cell, JsonObject *given, const char *table, const char *place)
{
    return cell ? cell : find_gid(finder, mw_json_peek_object(given, table), place);
}

static void
read_frame(Finder *finder, JsonObject *given)
{
    /* The option's grid is in reading order; a wall's pieces are named otherwise. */
    static const char *const wall_places[WET + 1] = {
        [NW | SW] = "-1,-1", [WET] = "-1,0",    [NE | SE] = "-1,1",
        [WET ^ NE] = "0,-1", [SW | SE] = "0,0", [WET ^ NW] = "0,1",
    };
    Kit *kit = finder->kit;
    MwCell *wall = kit->border_wall.by_corners;

    for (Place place = 0; place < PLACES; place++) {
        const char *name = places[place];

        if (!name)
            continue;

        MwCell cell =
            or_gid(finder, find_key(finder, "border-", name), given, "bordersTiles", name);

        cell = or_gid(finder, cell, given, "borderCornersTiles", name);
        kit->border[place] = cell || place % 2 == 0 ? cell : find_gid(finder, given, "borderTile");
        kit->border_ends[place] = or_gid(finder, find_key(finder, "border-inner-corner-", name),
                                         given, "borderInnerCornersTiles", name);
    }
    find_ring(finder, BORDER_WALL, &kit->border_wall);
    for (guint i = 0; i <= WET; i++)
        if (wall_places[i])
            wall[i] = or_gid(finder, wall[i], given, "mapBorderWallsTiles", wall_places[i]);
}

/* Returns the new name of the wall's terrain set, or NULL if there is no such wall. */
static char *
read_wall(Finder *finder, const char *key, const char *suffix, Ring *wall, GError **error)
{
    g_autofree char *name = g_strconcat(key, suffix, NULL);
    JsonObject *rings = mw_json_peek_object(finder->kit->options, "groundSpotsPropertiesMappers");

    find_ring(finder, name, wall);
    find_ring_by_gids(finder, mw_json_peek_object(rings, name), wall);
    if (wall->by_corners[WET] || wall->by_corners[SW | SE])
        return g_steal_pointer(&name);
    return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                        "the wall has no tiles; add a terrain set called \"%s\"", name);
}

static gboolean
read_road(Finder *finder, JsonObject *given, GError **error)
{
    Kit *kit = finder->kit;
    Surface *road = &kit->road;

    road->key = g_strdup(mw_json_peek_string(kit->options, "pathsTilesKey"));
    find_ring(finder, road->key, &road->ring);
    if (!g_str_equal(road->key, "path") && !road->ring.by_corners[WET])
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "pathsTilesKey: no terrain set, colour or key is called \"%s\"", road->key);
    find_ring_by_gids(finder, given, &road->ring);
    kit->path_tile = g_str_equal(road->key, "path") ? find_key(finder, "", "pathTile") : 0;
    if (!kit->path_tile)
        kit->path_tile = road->ring.by_corners[WET];
    if (!kit->path_tile)
        kit->path_tile = find_gid(finder, given, "pathTile");
    road->ring.by_corners[WET] = kit->path_tile;
    mark_as_ground(kit, kit->path_tile);
    if (kit->path_tile && option_flag(kit->options, "applyPathsInnerWalls") &&
        !(road->inner_key =
              read_wall(finder, mw_json_peek_string(kit->options, "pathsInnerWallsTilesKey"),
                        "-inner-walls", &road->inner, error)))
        return mw_fail_in(error, "applyPathsInnerWalls: ");
    if (kit->path_tile && option_flag(kit->options, "applyPathsOuterWalls") &&
        !(road->outer_key =
              read_wall(finder, mw_json_peek_string(kit->options, "pathsOuterWallsTilesKey"),
                        "-outer-walls", &road->outer, error)))
        return mw_fail_in(error, "applyPathsOuterWalls: ");
    return TRUE;
}

static gboolean
read_spot_walls(Finder *finder, MwJob *job, Spot *spot, GError **error)
{
    Surface *surface = &spot->surface;
    g_autoptr(GError) lack = NULL;

    if (option_is_set(spot->options, "borderOuterWalls") &&
        !(surface->outer_key =
              read_wall(finder, surface->key, "-outer-walls", &surface->outer, error)))
        return FALSE;
    if (!option_is_set(spot->options, "borderInnerWalls"))
        return TRUE;
    /* Reldens' editor asks for inner walls whenever it asks for outer ones. */
    surface->inner_key = read_wall(finder, surface->key, "-inner-walls", &surface->inner,
                                   surface->outer_key ? &lack : error);
    if (lack)
        mw_job_warn(job, "spot \"%s\": %s", spot->name, lack->message);
    return surface->inner_key || surface->outer_key;
}

static void
read_spot_tiles(Finder *finder, Spot *spot)
{
    JsonObject *options = finder->kit->options;
    JsonObject *rings = mw_json_peek_object(options, "groundSpotsPropertiesMappers");
    const char *key = spot->surface.key;
    g_autofree char *layer = g_strconcat("spot-layer-ground-variations-", key, NULL);
    const GArray *fills = g_hash_table_lookup(finder->spot_fills, key);
    Ring *ring = &spot->surface.ring;

    ring->by_corners[WET] = find_gid(finder, spot->options, "spotTile");
    find_ring_by_gids(finder, mw_json_peek_object(rings, key), ring);
    find_ring(finder, key, ring);
    find_ring_by_gids(finder, spot->options, ring);
    if (!ring->by_corners[WET] && fills)
        ring->by_corners[WET] = g_array_index(fills, MwCell, 0);
    spot->fill = ring->by_corners[WET];
    find_gids(finder, spot->options, "spotTileVariations", spot->variations);
    if (spot->variations->len == 0)
        find_on_layer(finder, layer, spot->variations);
    if (spot->variations->len == 0)
        find_gids(finder, mw_json_peek_object(options, "elementsVariations"), key,
                  spot->variations);
}

static gboolean
read_spot(Finder *finder, MwJob *job, Spot *spot, GError **error)
{
    JsonObject *options = spot->options;
    const char *key = spot->surface.key;
    Ring *ring = &spot->surface.ring;

    read_spot_tiles(finder, spot);
    spot->ringed = mw_json_peek_bool(options, "applyCornersTiles",
                                     option_is_set(options, "borderInnerWalls") ||
                                         option_is_set(options, "borderOuterWalls"));

    gboolean blank = !spot->fill && !ring_has_sides(ring) && !spot->variations->len;
    gboolean sideless = spot->ringed && !ring_has_sides(ring);

    if ((!spot->fill && mw_json_member(options, "spotTile")) ||
        (blank && !g_str_equal(key, spot->name)) ||
        (sideless && !spot->fill && !ring_has_sides(&finder->kit->road.ring)))
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "it has no tiles; add a terrain set called \"%s\", or give tiles the keys "
                       "\"%s-middle-center\", \"%s-top-left\" and so on",
                       key, key, key);
    if (sideless && !spot->fill)
        mw_job_warn(job, "spot \"%s\" has the paths' ring; for its own, add a terrain set \"%s\"",
                    spot->name, key);
    for (guint i = 0; sideless && !spot->fill && i < WET; i++)
        ring->by_corners[i] = finder->kit->road.ring.by_corners[i];
    if (option_flag(options, "walkable"))
        mark_as_ground(finder->kit, spot->fill);
    if (!spot->ringed)
        return TRUE;
    if (MIN(option_int(options, "width"), option_int(options, "height")) < 3)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "its width and height include its ring, so each must be 3 or more");
    return read_spot_walls(finder, job, spot, error);
}

static gboolean
read_spots(Finder *finder, MwJob *job, GError **error)
{
    JsonObject *table = mw_json_peek_object(finder->kit->options, "groundSpots");
    g_autoptr(GList) names = table ? json_object_get_members(table) : NULL;

    for (GList *name = names; name && !finder->fault; name = name->next) {
        JsonObject *options = mw_json_peek_object(table, name->data);
        const char *key = option_text(options, "tilesKey");

        if (!option_int(options, "quantity"))
            continue;

        Spot *spot = g_new0(Spot, 1);

        spot->name = name->data;
        spot->options = options;
        spot->surface.key = g_strdup(key ? key : spot->name);
        spot->variations = g_array_new(FALSE, FALSE, sizeof(MwCell));
        g_ptr_array_add(finder->kit->spots, spot);
        if (!read_spot(finder, job, spot, error))
            return mw_fail_in(error, "spot \"%s\": ", spot->name);
    }
    return TRUE;
}

gboolean
kit_read_roles(Kit *kit, MwJob *job, GError **error)
{
    g_autoptr(JsonObject) given = mw_json_clone(mw_json_peek_object(kit->options, "tileOptions"));
    g_auto(Finder) finder;

    finder_init(&finder, kit);
    for (const char *const *name = kit_option_names; *name; name++)
        mw_json_copy_member(given, kit->options, *name);
    read_frame(&finder, given);

    gboolean done = read_ground(&finder, given, error) && read_road(&finder, given, error) &&
                    read_spots(&finder, job, error);

    /* A wrong gid is the cause of whatever is then found lacking. */
    if (finder.fault) {
        g_clear_error(error);
        g_propagate_error(error, g_steal_pointer(&finder.fault));
        return FALSE;
    }
    return done;
}
