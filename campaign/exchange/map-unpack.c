#include "campaign/model/features.h"
#include "campaign/model/order.h"
#include "campaign/model/sites.h"
#include "collision-records.h"
#include "maps.h"
#include "pictures.h"

#include <string.h>

static void
gather_targets(const MwNode *node, GHashTable *targets)
{
    g_auto(MwGridIter) it = mw_grid_iter(node->links->cells);

    for (MwCell last = 0; mw_grid_next(&it); last = it.cell)
        if (it.cell != last)
            g_hash_table_add(targets, (gpointer)mw_campaign_name(node->campaign, it.cell));
}

/* In a bundle, creatures are features like any other. */
static void
extract_contents(MwDelta *delta, const MwNode *node)
{
    g_autoptr(GPtrArray) features = mw_campaign_list_features(node->campaign, node->id);

    for (guint i = 0; i < features->len; i++)
        mw_delta_add(delta, MW_KEY(FEATURES, node->id, mw_feature_id(features->pdata[i])))->after =
            json_object_ref(features->pdata[i]);
    for (MwTable table = MW_TABLE_LAYERS; table < MW_TABLES; table++) {
        g_autoptr(GPtrArray) contents =
            table == MW_TABLE_FEATURES ? NULL : mw_campaign_list(node->campaign, table, node->id);

        for (guint i = 0; contents && i < contents->len; i++)
            mw_delta_add_slot(delta, contents->pdata[i], (MwRect){0});
    }
}

MwDelta *
mw_campaign_extract(MwCampaign *campaign, const GPtrArray *slots, GHashTable *assets)
{
    MwDelta *delta = mw_delta_new();
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < slots->len; i++) {
        const MwNode *node = mw_campaign_node(campaign, ((MwSlot *)slots->pdata[i])->key.scope);

        g_hash_table_add(named, node->id);
        gather_targets(node, named);
        mw_record_gather_assets(node->record, assets);
        extract_contents(delta, node);
    }

    /* Of a node that is only linked to, the record is enough. */
    g_autoptr(GList) ids = g_hash_table_get_keys(named);

    for (GList *id = ids; id; id = id->next) {
        JsonObject *record = mw_campaign_get(campaign, MW_KEY(NODES, id->data, ""));

        if (record)
            mw_delta_add(delta, MW_KEY(NODES, id->data, ""))->after = json_object_ref(record);
    }
    return delta;
}

typedef struct {
    MwDetails details;
    MwNode *node;
    /* The name of each node's map, by id. */
    GHashTable *names;
    /* The map's cell for each of the bundle's symbols that has come up. */
    GHashTable *cells;
} Unpacker;

static MwCell
find_art(MwMap *map, const char *art)
{
    g_auto(GStrv) parts = g_strsplit(art, ":", 3);
    guint64 sheet;
    guint64 id;

    if (g_strv_length(parts) != 2 || map->tilesets->len == 0 ||
        !g_ascii_string_to_unsigned(parts[0], 10, 0, map->tilesets->len - 1, &sheet, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, MW_MAX_TILE_ID, &id, NULL))
        return 0;
    return mw_map_art_cell(map, map->tilesets->pdata[sheet], (int)id);
}

MwCell
mw_node_map_cell(const MwNode *node, MwMap *map, const char *name)
{
    JsonObject *record = mw_campaign_get(node->campaign, MW_KEY(TILES, node->id, name));
    const char *art = mw_json_peek_string(record, "art");
    MwCell cell = find_art(map, art ? art : name);

    if (!cell)
        cell = mw_map_named_cell(map, name);

    MwTile *tile = mw_map_tile(map, cell);

    if (art)
        mw_set_string(&tile->name, name);
    if (mw_json_member(record, "meaning"))
        tile->meaning = mw_meaning_parse(mw_json_peek_string(record, "meaning"));
    else if (mw_catalog_find(name))
        tile->meaning = mw_catalog_find(name)->meaning;
    if (mw_json_member(record, "glyph"))
        mw_set_string(&tile->glyph, mw_json_peek_string(record, "glyph"));
    if (record) {
        g_clear_pointer(&tile->traits, json_object_unref);
        if (mw_json_member(record, "traits"))
            tile->traits = json_object_ref(mw_json_peek_object(record, "traits"));
    }
    return cell;
}

static MwCell
find_cell(const char *name, gpointer user)
{
    const Unpacker *unpacker = user;

    return mw_node_map_cell(unpacker->node, unpacker->details.map, name);
}

static void
unpack_cells(Unpacker *unpacker, const MwSlot *plane, MwGrid *cells)
{
    g_auto(MwGridIter) it = mw_grid_iter(plane->cells);

    while (mw_grid_next(&it)) {
        gpointer symbol = GUINT_TO_POINTER(MW_CELL_INDEX(it.cell));
        MwCell cell = GPOINTER_TO_UINT(g_hash_table_lookup(unpacker->cells, symbol));

        if (!cell) {
            cell = find_cell(mw_campaign_name(plane->campaign, it.cell), unpacker);
            g_hash_table_insert(unpacker->cells, symbol, GUINT_TO_POINTER(cell));
        }
        mw_grid_set(cells, it.x, it.y, cell | (it.cell & MW_CELL_FLAGS));
    }
}

static void
unpack_layers(Unpacker *unpacker, JsonObject *rest)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < unpacker->node->layers->len; i++) {
        const MwNodeLayer *source = mw_node_layer(unpacker->node, i);
        const char *group = mw_json_peek_string(source->record, "group");
        MwLayer *layer = mw_map_add_layer(unpacker->details.map, MW_LAYER_TILES,
                                          mw_json_peek_string(source->record, "name"));

        while (layer->kind < MW_LAYER_GROUP &&
               g_strcmp0(mw_layer_kinds[layer->kind], mw_json_peek_string(source->record, "kind")))
            layer->kind++;
        layer->parent = group ? g_hash_table_lookup(by_id, group) : NULL;
        layer->visible = mw_json_peek_bool(source->record, "visible", TRUE);
        layer->locked = mw_json_peek_bool(source->record, "locked", FALSE);
        layer->opacity = mw_json_peek_number(source->record, "opacity", 1);
        layer->meaning = source->meaning;
        g_hash_table_insert(by_id, (gpointer)source->id, layer);
        mw_details_read(&unpacker->details, MW_DETAILS_LAYER, layer,
                        mw_json_peek_object(rest, source->id));
        if (!mw_layer_stands_for_objects(source->record))
            unpack_cells(unpacker, source->paint, layer->cells);
    }
}

/* Returns the name of the map that a link leads to, or NULL; and adds its site, if it has one. */
static const char *
unpack_target(Unpacker *unpacker, const char *id, MwPoint at)
{
    const MwNode *node = unpacker->node;
    MwDetails *details = &unpacker->details;
    JsonObject *child = mw_campaign_get(node->campaign, MW_KEY(NODES, id, ""));
    JsonObject *record = mw_campaign_get(node->campaign, MW_KEY(SITES, node->id, id));
    const char *name = g_hash_table_lookup(unpacker->names, id);
    const MwSite *site =
        record && !details->error ? mw_map_read_site(details->map, record, &details->error) : NULL;

    if (g_strcmp0(mw_json_peek_string(child, "parent"), node->id) == 0)
        mw_map_add_site(details->map, name, mw_json_peek_string(child, "name"))->way =
            mw_node_way_at(unpacker->node, at);
    return site ? site->name : name;
}

/* A link for each run of cells in a row. */
static void
unpack_links(Unpacker *unpacker)
{
    const MwSlot *plane = unpacker->node->links;
    MwMap *map = unpacker->details.map;
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    g_auto(MwGridIter) it = mw_grid_iter(plane->cells);

    while (mw_grid_next(&it)) {
        const char *id = mw_campaign_name(plane->campaign, it.cell);

        if (!g_hash_table_contains(targets, id))
            g_hash_table_insert(targets, (gpointer)id,
                                (gpointer)unpack_target(unpacker, id, (MwPoint){it.x, it.y}));

        const char *target = g_hash_table_lookup(targets, id);

        if (target && mw_grid_get(plane->cells, it.x - 1, it.y) == it.cell)
            ((MwLink *)map->links->pdata[map->links->len - 1])->width++;
        else if (target)
            mw_map_add_link(map, (MwPoint){it.x, it.y}, target);
    }
}

static void
unpack_notes(const Unpacker *unpacker)
{
    const MwNode *node = unpacker->node;
    MwMap *map = unpacker->details.map;
    g_autoptr(GPtrArray) notes = mw_campaign_list(node->campaign, MW_TABLE_CELLS, node->id);
    MwPoint at;

    for (guint i = 0; i < notes->len; i++)
        if (mw_cell_parse(((const MwSlot *)notes->pdata[i])->key.name, &at))
            mw_json_merge(mw_map_cell_notes(map, at), ((const MwSlot *)notes->pdata[i])->record);
}

static void
unpack_feature(MwDetails *details, JsonObject *feature)
{
    if (feature && !details->error && !mw_map_find_feature(details->map, mw_feature_id(feature)))
        mw_map_put_feature(details->map, feature, &details->error);
}

/* Those that came with the map keep their order, and the others follow. */
static void
unpack_features(Unpacker *unpacker, JsonArray *original)
{
    const MwNode *node = unpacker->node;
    g_autoptr(GPtrArray) slots = mw_campaign_list(node->campaign, MW_TABLE_FEATURES, node->id);

    for (guint i = 0; i < mw_json_length(original); i++) {
        const char *id = mw_feature_id(json_array_get_object_element(original, i));

        unpack_feature(&unpacker->details,
                       mw_campaign_get(node->campaign, MW_KEY(FEATURES, node->id, id)));
    }
    for (guint i = 0; i < slots->len; i++)
        unpack_feature(&unpacker->details, ((const MwSlot *)slots->pdata[i])->record);
}

static void
unpack_header(const MwNode *node, MwMap *map, JsonObject *rest)
{
    const char *kind = mw_node_text(node, "kind");
    JsonObject *start = mw_json_peek_object(node->record, "start");
    /* A map that stated no size, or does not begin at 0,0, is as large as what it holds. */
    gboolean sized = (!rest || map->width) && !node->bounds.x && !node->bounds.y;

    map->width = sized ? node->bounds.width : 0;
    map->height = sized ? node->bounds.height : 0;
    /* A picture is in no cell. */
    if (!sized && mw_node_shows_picture(node) && (!rest || mw_json_peek_int(rest, "width", 0))) {
        map->width = MAX(1, node->bounds.x + node->bounds.width);
        map->height = MAX(1, node->bounds.y + node->bounds.height);
    }
    if (!mw_node_text(node, "file"))
        mw_set_string(&map->title, mw_node_text(node, "name"));
    if (g_strcmp0(kind, mw_json_peek_string(rest, "guessedKind")) != 0)
        map->setting = g_strcmp0(kind, "interior") == 0 ? MW_SETTING_INDOOR : MW_SETTING_OPEN_AIR;
    if (node->projection.kind != MW_PROJECTION_SQUARE && !map->orientation)
        mw_map_set_projection(map, &node->projection);
    mw_set_string(&map->environ, mw_node_text(node, "environ"));
    mw_set_string(&map->scale, mw_node_text(node, "scale"));
    map->has_lit = mw_json_member(node->record, "lit") != NULL;
    map->lit = mw_json_peek_bool(node->record, "lit", FALSE);
    mw_set_string(&map->story, mw_node_text(node, "story"));
    map->has_start = start && !mw_records_equal(start, mw_json_peek_object(rest, "guessedStart"));
    map->start = mw_record_point(start);
}

JsonObject *
mw_details_parse_asset(MwDetails *details, const char *id)
{
    GBytes *bytes = id && !details->error ? g_hash_table_lookup(details->bundle->assets, id) : NULL;

    if (id && !bytes && !details->error)
        mw_error_set(&details->error, MW_ERROR_DAMAGED, "a part of the map is missing");
    return bytes ? mw_json_parse_own(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                     &details->error)
                 : NULL;
}

void
mw_details_read_tilesets(MwDetails *details, JsonObject *record)
{
    JsonArray *ids = mw_json_peek_array(record, "tilesets");

    for (guint i = 0; i < mw_json_length(ids); i++) {
        g_autoptr(JsonObject) source =
            mw_details_parse_asset(details, json_array_get_string_element(ids, i));
        MwTileset *tileset = mw_tileset_new("", 1, 1);

        g_ptr_array_add(details->map->tilesets, tileset);
        mw_details_read(details, MW_DETAILS_TILESET, tileset, source);
    }
}

static void
unpack_node(Unpacker *unpacker)
{
    MwDetails *details = &unpacker->details;
    const MwNode *node = unpacker->node;
    g_autoptr(JsonObject) rest = mw_details_parse_asset(details, mw_node_text(node, "details"));

    details->map = mw_map_new(g_hash_table_lookup(unpacker->names, node->id));
    g_ptr_array_add(details->context->maps, details->map);
    g_hash_table_remove_all(unpacker->cells);
    mw_details_read(details, MW_DETAILS_MAP, details->map, rest);
    unpack_header(node, details->map, rest);
    mw_details_read_tilesets(details, node->record);
    unpack_layers(unpacker, mw_json_peek_object(rest, "layers"));
    mw_map_align_pictures(details->map, node);
    mw_map_unpack_collisions(details->map, node);
    unpack_links(unpacker);
    unpack_notes(unpacker);
    unpack_features(unpacker, mw_json_peek_array(rest, "features"));
}

/* Returns a new table of a name for each node's map, no two of which give the same file. */
static GHashTable *
name_maps(const MwCampaign *campaign)
{
    g_autoptr(GPtrArray) slots = mw_campaign_descendants(campaign, NULL);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

    g_ptr_array_extend_and_steal(slots, mw_campaign_list_by_name(campaign, MW_TABLE_NODES));
    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];
        const char *wanted = mw_json_peek_string(
            slot->record, mw_json_member(slot->record, "file") ? "file" : "name");

        for (int number = 1; !g_hash_table_contains(names, slot->key.scope); number++) {
            g_autofree char *name =
                number > 1 ? g_strdup_printf("%s-%d", wanted, number) : g_strdup(wanted);

            if (g_hash_table_add(taken, mw_text_file_name(name)))
                g_hash_table_insert(names, (gpointer)slot->key.scope, g_steal_pointer(&name));
        }
    }
    return names;
}

gboolean
mw_bundle_unpack(MwBundle *bundle, JsonArray *ids, MwRequestContext *context, GError **error)
{
    g_autoptr(GHashTable) names = name_maps(bundle->campaign);
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) images =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mw_image_unref);
    Unpacker unpacker = {
        .details = {.context = context, .bundle = bundle, .images = images, .find_cell = find_cell},
        .names = names,
        .cells = cells,
    };

    unpacker.details.user = &unpacker;
    for (guint i = 0; i < mw_json_length(ids) && !unpacker.details.error; i++) {
        unpacker.node = mw_campaign_find_node(
            bundle->campaign, json_array_get_string_element(ids, i), &unpacker.details.error);
        if (unpacker.node)
            unpack_node(&unpacker);
    }
    if (!unpacker.details.error)
        return TRUE;
    g_propagate_error(error, unpacker.details.error);
    return FALSE;
}
