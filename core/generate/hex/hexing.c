/* Makes a hex map of an overland map, stage by stage. */
#include "hexing.h"

#include "core/map/pieces.h"

#include <mapwright/error.h>
#include <mapwright/json.h>

static void
hexing_clear(Hexing *hexing)
{
    g_free(hexing->cells);
    g_array_unref(hexing->grounds);
    g_array_unref(hexing->body_sizes);
    mw_grid_free(hexing->markers);
    g_free(hexing->hexes);
    g_clear_pointer(&hexing->router, mw_router_free);
    g_ptr_array_unref(hexing->targets);
    mw_grid_free(hexing->placed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Hexing, hexing_clear)

static MwCell
piece_cell(const Hexing *hexing, MwMap *map, MwNetwork network, guint arms)
{
    g_autofree char *name = mw_hex_piece_name(&hexing->projection, network, arms);
    MwCell cell = mw_map_named_cell(map, name);

    mw_map_tile(map, cell)->meaning = mw_hex_piece_meaning(network);
    return cell;
}

static void
write_tiles(const Hexing *hexing, MwMap *map)
{
    const MwLayer *grounds = mw_map_add_layer(map, MW_LAYER_TILES, "ground");
    const MwLayer *rivers = mw_map_add_layer(map, MW_LAYER_TILES, "rivers");
    const MwLayer *roads = mw_map_add_layer(map, MW_LAYER_TILES, "roads");
    const MwLayer *places = mw_map_add_layer(map, MW_LAYER_TILES, "places");
    const MwMap *source = hexing->source;
    g_autofree MwCell *known = g_new0(MwCell, source->palette->len);

    MW_FOR_CELLS (at, hexing->bounds) {
        const Hex *hex = hex_at(hexing, at);
        const Ground *ground = ground_at(hexing, hex->ground);

        if (hex->ground)
            mw_grid_set(grounds->cells, at.x, at.y,
                        ground->tile
                            ? mw_map_name_cell(map, source, grounds, ground->tile, known)
                            : mw_map_named_cell(map, mw_tile_variant_at(ground->name, at)));
        for (MwNetwork network = 0; network < MW_HEX_NETWORKS; network++)
            if (hex->arms[network])
                mw_grid_set((network == MW_NETWORK_RIVER ? rivers : roads)->cells, at.x, at.y,
                            piece_cell(hexing, map, network, hex->arms[network]));
        if (hex->marker)
            mw_grid_set(places->cells, at.x, at.y,
                        mw_map_name_cell(map, source, places, hex->marker, known));
    }
}

static void
write_links(const Hexing *hexing, MwMap *map)
{
    MW_FOR_CELLS (at, hexing->bounds) {
        guint target = hex_at(hexing, at)->target;
        MwRect run = {at.x, at.y, 1, 1};

        for (; at.x + 1 < map->width && hex_at(hexing, at)[1].target == target; at.x++)
            run.width++;
        if (target)
            mw_map_link_area(map, run, hexing->targets->pdata[target]);
    }
}

static gboolean
write_sites(const Hexing *hexing, MwMap *map, GError **error)
{
    for (guint i = 0; i < hexing->source->sites->len; i++) {
        g_autoptr(JsonObject) entry = mw_site_write(hexing->source->sites->pdata[i]);

        if (!mw_map_read_site(map, entry, error))
            return FALSE;
    }
    return TRUE;
}

/* The notes of cells that share a hex follow one another. */
static void
write_cell_notes(const Hexing *hexing, MwMap *map)
{
    JsonObject *all = hexing->source->cell_notes;
    g_autoptr(GList) names = all ? json_object_get_members(all) : NULL;
    MwPoint cell;

    for (const GList *name = names; name; name = name->next) {
        g_autoptr(JsonObject) notes = mw_json_clone(mw_json_peek_object(all, name->data));

        if (mw_json_member(notes, "span"))
            json_object_remove_member(notes, "span");
        if (!mw_cell_parse(name->data, &cell) || !json_object_get_size(notes))
            continue;

        JsonObject *into = mw_map_cell_notes(map, hex_of_cell(hexing, cell));
        const char *before = mw_json_peek_string(into, "note");
        const char *note = mw_json_peek_string(notes, "note");
        g_autofree char *both = before && note ? g_strconcat(before, "\n", note, NULL) : NULL;

        mw_json_merge(into, notes);
        if (both)
            json_object_set_string_member(into, "note", both);
    }
}

static gboolean
write_features(const Hexing *hexing, MwMap *map, guint *lost, GError **error)
{
    for (guint i = 0; i < hexing->source->features->len; i++) {
        g_autoptr(JsonObject) feature = mw_json_clone(hexing->source->features->pdata[i]);
        g_autoptr(GArray) points = mw_feature_points(feature);
        MwPoint cell;

        if (mw_json_member(feature, "rects") || mw_feature_is_line(feature) ||
            mw_feature_kind(feature) == MW_FEATURE_DOOR) {
            ++*lost;
            continue;
        }
        if (mw_feature_cell(feature, &cell))
            mw_json_set_point(feature, hex_of_cell(hexing, cell));
        if (points->len)
            json_object_remove_member(feature, "points");
        for (guint j = 0; j < points->len; j++)
            mw_feature_add_point(feature,
                                 mw_hexing_line_point(hexing, g_array_index(points, MwVertex, j)));
        if (!mw_map_put_feature(map, feature, error))
            return FALSE;
    }
    return TRUE;
}

/* A start on land stays on land. */
static MwPoint
find_start(const Hexing *hexing)
{
    const Cell *cell = cell_at(hexing, hexing->source->start);
    MwPoint best = hex_of_cell(hexing, hexing->source->start);
    MwPoint wanted = best;
    gint64 least = G_MAXINT64;

    MW_FOR_CELLS (at, hexing->bounds) {
        const Hex *hex = hex_at(hexing, at);

        if (!ground_at(hexing, hex->ground)->is_walkable)
            continue;

        gint64 cost = mw_projection_steps(&hexing->projection, wanted, at) +
                      (hex->cell->body == cell->body ? 0 : 4);

        if (cost < least) {
            least = cost;
            best = at;
        }
    }
    return best;
}

static void
write_facts(const Hexing *hexing, MwMap *map)
{
    const MwMap *source = hexing->source;

    map->title = g_strdup(source->title);
    map->story = g_strdup(source->story);
    map->environ = g_strdup(source->environ);
    map->setting = MW_SETTING_OPEN_AIR;
    map->has_lit = source->has_lit;
    map->lit = source->lit;
    map->has_start = source->has_start;
    if (source->has_start)
        map->start = find_start(hexing);
    mw_properties_copy(map->properties, source->properties);
}

MwMap *
mw_map_to_hexes(const MwMap *map, const MwHexOptions *options, guint *lost, GError **error)
{
    g_autoptr(MwMap) made = mw_map_new(map->name);
    g_auto(Hexing) hexing = {map,
                             mw_map_extent(map),
                             .grounds = g_array_new(FALSE, TRUE, sizeof(Ground)),
                             .body_sizes = g_array_new(FALSE, TRUE, sizeof(guint)),
                             .markers = mw_grid_new(),
                             .targets = g_ptr_array_new(),
                             .placed = mw_grid_new()};

    if (!mw_map_check_overland(map, error) || !mw_hexing_lay_out(&hexing, options, made, error))
        return NULL;
    hexing.hexes = g_new0(Hex, (gsize)made->width * made->height);
    hexing.router = mw_router_new_projected(&hexing.projection, made->width, made->height, FALSE);
    mw_hexing_survey(&hexing);
    mw_hexing_vote(&hexing);
    mw_hexing_shape_coasts(&hexing);
    if (!mw_hexing_put_places(&hexing, error))
        return NULL;
    mw_hexing_lay_roads(&hexing);
    /* After the places and roads, which may raise land where a mouth would be. */
    mw_hexing_lay_rivers(&hexing);
    mw_hexing_join_shallows(&hexing);

    write_facts(&hexing, made);
    write_tiles(&hexing, made);
    write_links(&hexing, made);
    write_cell_notes(&hexing, made);
    return write_sites(&hexing, made, error) && write_features(&hexing, made, lost, error)
               ? g_steal_pointer(&made)
               : NULL;
}
