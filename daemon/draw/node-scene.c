/* A stroke of paint is the usual change, so that copies no cells and finds no territory again. */
#include "node-scene.h"
#include "campaign/exchange/maps.h"
#include "campaign/play/play.h"
#include "layer-offsets.h"

static void
node_scene_free(gpointer data)
{
    NodeScene *scene = data;

    g_clear_pointer(&scene->scene, mw_scene_free);
    g_free(scene->sprites);
    g_free(scene->feature_cells);
    g_clear_pointer(&scene->map, mw_map_free);
    g_clear_pointer(&scene->tiles, mw_map_free);
    node_art_clear(&scene->art);
    g_string_free(scene->links_and_notes, TRUE);
    g_free(scene);
}

/* Returns the title of where a link leads, which the campaign owns; NULL for the way back. */
static const char *
title_of(const MwNode *node, const char *id)
{
    JsonObject *other = mw_campaign_get(node->campaign, MW_KEY(NODES, id, ""));

    if (g_strcmp0(mw_node_text(node, "parent"), id) == 0)
        return NULL;
    return other ? mw_json_peek_string(other, "name")
                 : mw_json_peek_string(mw_campaign_get(node->campaign, MW_KEY(SITES, node->id, id)),
                                       "title");
}

/* Adds a link for each run of cells in a row, and a site for each target that has a title. */
static void
add_links(MwMap *map, MwNode *node)
{
    g_autoptr(GHashTable) met = g_hash_table_new(NULL, NULL);
    g_auto(MwGridIter) it = mw_grid_iter(node->links->cells);
    MwLink *last = NULL;

    for (MwCell before = 0; mw_grid_next(&it); before = it.cell) {
        if (last && it.cell == before && it.y == last->at.y && it.x == last->at.x + last->width) {
            last->width++;
            continue;
        }

        const char *id = mw_campaign_name(node->campaign, it.cell);
        const char *title = g_hash_table_add(met, (gpointer)id) ? title_of(node, id) : NULL;

        mw_map_add_link(map, (MwPoint){it.x, it.y}, id);
        last = map->links->pdata[map->links->len - 1];
        if (title)
            mw_map_add_site(map, id, title)->way = mw_node_way_at(node, last->at);
    }
}

static void
add_notes(MwMap *map, const MwNode *node, GString *summary)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(node->campaign, MW_TABLE_CELLS, node->id);
    MwPoint at;

    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];
        JsonArray *pose = mw_json_peek_array(slot->record, "pose");
        gint64 drawn[5] = {mw_json_peek_int(slot->record, "span", 0),
                           mw_json_member(slot->record, "poi") != NULL};

        for (guint part = 0; part < MIN(3, mw_json_length(pose)); part++)
            drawn[2 + part] = json_array_get_int_element(pose, part);
        if (!(drawn[0] || drawn[1] || pose) || !mw_cell_parse(slot->key.name, &at))
            continue;
        mw_map_share_cell_notes(map, at, slot->record);
        g_string_append_len(summary, (const char *)&at, sizeof at);
        g_string_append_len(summary, (const char *)drawn, sizeof drawn);
    }
}

/* A record is never changed, only replaced. The scene's map holds these, so no other can come to
 * have the address of one. */
static void
add_names(MwMap *map, const MwNode *node, GString *summary)
{
    g_autoptr(GPtrArray) slots = mw_node_is_outdoors(node)
                                     ? mw_campaign_list(node->campaign, MW_TABLE_FEATURES, node->id)
                                     : NULL;

    for (guint i = 0; slots && i < slots->len; i++) {
        JsonObject *feature = ((const MwSlot *)slots->pdata[i])->record;

        if (!mw_feature_is_name(feature))
            continue;
        g_ptr_array_add(map->features, json_object_ref(feature));
        g_string_append_printf(summary, "%p", (void *)feature);
    }
}

/* Returns a new map with the node's scale, links, notes and names, and appends all of those to
 * `summary`. */
static MwMap *
outline_map(MwNode *node, GString *summary)
{
    MwMap *map = mw_map_new(node->id);

    map->setting = mw_node_is_outdoors(node) ? MW_SETTING_OPEN_AIR : MW_SETTING_INDOOR;
    map->scale = g_strdup(mw_node_scale(node));
    map->stage = mw_stage_new();
    if (node->projection.kind != MW_PROJECTION_SQUARE)
        mw_map_set_projection(map, &node->projection);
    g_string_append_len(summary, (const char *)&node->projection, sizeof node->projection);
    g_string_append_c(g_string_append(summary, map->scale), '\0');
    add_links(map, node);
    g_string_append_len(summary, (const char *)&node->bounds, sizeof node->bounds);
    g_string_append_printf(summary, "%d %u %u ", map->setting, map->links->len, map->sites->len);
    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        MwRect area = mw_link_area(link);

        g_string_append_len(summary, (const char *)&area, sizeof area);
        g_string_append_c(g_string_append(summary, link->target), '\0');
    }
    for (guint i = 0; i < map->sites->len; i++) {
        const MwSite *site = map->sites->pdata[i];

        g_string_append_printf(summary, "%s %d %s", site->name, site->way, site->title);
        g_string_append_c(summary, '\0');
    }
    add_notes(map, node, summary);
    add_names(map, node, summary);
    return map;
}

static void
read_layers(MwMap *map, const MwNode *node)
{
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);

    g_ptr_array_set_size(map->layers, 0);
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *source = mw_node_layer(node, i);
        const char *group = mw_json_peek_string(source->record, "group");
        MwLayer *layer =
            mw_map_add_layer(map, source->holds_picture ? MW_LAYER_IMAGE : MW_LAYER_TILES, "");

        layer->parent = group ? g_hash_table_lookup(by_id, group) : NULL;
        layer->visible = source->shown;
        layer->opacity = mw_json_peek_number(source->record, "opacity", 1);
        layer->meaning = source->meaning;
        g_hash_table_insert(by_id, (gpointer)source->id, layer);
    }
}

/* Exchanges the empty grids of the map's layers with the node's. A picture's layer keeps its own.
 */
static void
swap_cells(MwMap *map, const MwNode *node)
{
    for (guint i = 0; i < node->layers->len; i++) {
        MwLayer *layer = map->layers->pdata[i];
        MwSlot *paint = mw_node_layer(node, i)->paint;
        MwGrid *cells = layer->cells;

        if (layer->kind == MW_LAYER_IMAGE)
            continue;
        layer->cells = paint->cells;
        paint->cells = cells;
    }
}

static void
replace_array(GPtrArray **field, GPtrArray *array)
{
    g_ptr_array_unref(*field);
    *field = array;
}

/* Returns the cell of a new entry at the end of the map's palette. */
static MwCell
append_tile(const NodeScene *scene, const char *name)
{
    g_ptr_array_add(scene->map->palette,
                    mw_map_tile(scene->tiles, mw_map_named_cell(scene->tiles, name)));
    return scene->map->palette->len - 1;
}

/* Fills the layer of each of the GM's pictures with the tile that players have for it. Its opacity
 * is in its pixels. */
static void
lay_pictures(const NodeScene *scene, const MwNode *node)
{
    for (guint i = 0, count = 0; !scene->theme && !scene->map->orientation && i < node->layers->len;
         i++) {
        MwLayer *layer = scene->map->layers->pdata[i];

        if (layer->kind != MW_LAYER_IMAGE || !layer->visible)
            continue;

        g_autofree char *name = g_strdup_printf(MW_PICTURE_TILE "%u", count++);

        layer->parent = NULL;
        layer->opacity = 1;
        mw_grid_fill(layer->cells, mw_node_layer(node, i)->covered, append_tile(scene, name));
    }
}

/* Gives the map a palette by symbol, and after those the tiles that show features, and those that
 * stand for layers' meanings. */
static void
read_palette(NodeScene *scene, const MwNode *node)
{
    MwMap *map = scene->map;
    MwMap *tiles = mw_map_new("");
    guint symbols = node->campaign->symbols->len;

    g_clear_pointer(&scene->tiles, mw_map_free);
    scene->tiles = tiles;
    tiles->tile_width = scene->art.map->tile_width;
    tiles->tile_height = scene->art.map->tile_height;
    if (node->projection.kind != MW_PROJECTION_SQUARE)
        mw_map_set_projection(tiles, &node->projection);
    replace_array(&tiles->tilesets, g_ptr_array_ref(scene->art.map->tilesets));
    replace_array(&map->tilesets, g_ptr_array_ref(tiles->tilesets));
    replace_array(&map->palette, g_ptr_array_new());
    g_ptr_array_set_size(map->palette, (int)symbols);

    g_autofree gboolean *used = mw_map_used_tiles(map);

    for (MwCell cell = 0; cell < symbols; cell++)
        map->palette->pdata[cell] = mw_map_tile(
            tiles,
            used[cell] ? mw_node_map_cell(node, tiles, mw_campaign_name(node->campaign, cell)) : 0);
    for (guint i = 0; mw_feature_tile_names[i]; i++)
        scene->feature_cells[i] = append_tile(scene, mw_feature_tile_names[i]);
    for (guint i = 0; scene->theme && i < map->layers->len; i++) {
        const char *name = mw_meaning_tile(((const MwLayer *)map->layers->pdata[i])->meaning);

        if (name)
            append_tile(scene, name);
    }
}

static void
find_sprites(NodeScene *scene)
{
    const GPtrArray *palette = scene->map->palette;
    g_autoptr(MwSkin) skin = mw_skin_new(scene->tiles, NULL);

    g_free(scene->sprites);
    scene->sprites = g_new0(MwSprite, palette->len);
    for (guint i = 1; i < palette->len; i++) {
        const MwTile *tile = palette->pdata[i];

        if (tile == palette->pdata[0])
            continue;

        MwArt art = mw_skin_find(skin, tile);

        scene->sprites[i] =
            scene->theme
                ? mw_sprite_in_theme(tile, scene->theme)
                : mw_sprite_of_tile(scene->tiles, tile, art,
                                    g_hash_table_contains(scene->art.built_in, art.tileset));
    }
}

static void
update(NodeScene *scene, MwNode *node, MwNode *truth, MwView *view)
{
    gboolean players = node != truth;
    g_autoptr(GString) summary = g_string_new("");
    g_autoptr(MwMap) map = outline_map(node, summary);

    if (!g_string_equal(summary, scene->links_and_notes)) {
        g_clear_pointer(&scene->scene, mw_scene_free);
        g_clear_pointer(&scene->map, mw_map_free);
        g_string_free(scene->links_and_notes, TRUE);
        scene->map = g_steal_pointer(&map);
        scene->links_and_notes = g_steal_pointer(&summary);
    }
    g_free(scene->map->scale);
    scene->map->scale = g_strdup(mw_node_text(node, "scale"));
    scene->map->has_lit = mw_json_member(node->record, "lit") != NULL;
    scene->map->lit = mw_json_peek_bool(node->record, "lit", FALSE);
    scene->map->stage->known = players ? node->revealed->cells : NULL;
    mw_set_string(&scene->map->render_order, scene->art.map->render_order);
    read_layers(scene->map, node);
    swap_cells(scene->map, node);
    if (scene->map->orientation && players)
        layer_offsets_apply_for_players(scene->map, &scene->art, node, truth, view);
    else if (scene->map->orientation)
        layer_offsets_apply(scene->map, &scene->art, node);
    read_palette(scene, node);
    lay_pictures(scene, node);
    find_sprites(scene);
    if (scene->scene)
        mw_scene_update_tiles(scene->scene, scene->sprites, scene->theme != NULL);
    else
        scene->scene = mw_scene_new(scene->map, node->bounds, scene->sprites, scene->theme != NULL);
}

NodeScene *
node_scene_borrow(MwNode *node, Store *store, MwView *view, const MwTheme *theme, GError **error)
{
    NodeScene *scene = g_datalist_get_data(&node->caches, "scene");

    if (!scene) {
        scene = g_new(NodeScene, 1);
        *scene = (NodeScene){.links_and_notes = g_string_new(""), .revision = -1};
        scene->feature_cells = g_new(MwCell, g_strv_length((char **)mw_feature_tile_names));
        g_datalist_set_data_full(&node->caches, "scene", scene, node_scene_free);
    }

    /* The players' revision does not follow the art. */
    gboolean has_new_art;

    if (!node_art_update(&scene->art, store, node->id, &has_new_art, error))
        return NULL;
    if (!has_new_art && scene->revision == node->campaign->revision && scene->theme == theme) {
        swap_cells(scene->map, node);
        return scene;
    }
    scene->revision = node->campaign->revision;
    scene->theme = theme;
    update(scene, node, mw_campaign_node(store->campaign, node->id), view);
    return scene;
}

void
node_scene_stage(NodeScene *scene, const MwNode *node, const GArray *areas)
{
    const MwFeatureIndex *index = node->features;
    MwRect all = {0};

    for (guint i = 0; i < areas->len; i++)
        all = mw_rect_union(all, g_array_index(areas, MwRect, i));

    g_autoptr(GPtrArray) features =
        mw_feature_index_find(index, mw_rect_grow(all, MW_FEATURE_REACH));

    mw_stage_show_features(scene->map, areas, features, scene->feature_cells);
}

void
node_scene_release(NodeScene *scene, MwNode *node)
{
    swap_cells(scene->map, node);
}
