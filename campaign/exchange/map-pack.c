#include "campaign/model/sites.h"
#include "campaign/play/play.h"
#include "collision-records.h"
#include "maps.h"
#include "pictures.h"

#include <mapwright/validate.h>

#include <string.h>

const char *const mw_layer_kinds[] = {NULL, "objects", "image", "group"};

typedef struct {
    MwRequestContext *context;
    const MwPacking *packing;
    MwBundle *bundle;
    /* The maps by name, and the id of each one's node by MwMap. */
    GHashTable *by_name, *ids;
    /* Every MwSite by name; of several, one that has a recipe. */
    GHashTable *sites;
} Packer;

static const char *
add_json_asset(MwBundle *bundle, JsonObject *object)
{
    char *text = mw_json_object_text(object);
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, strlen(text));

    return mw_bundle_add_asset(bundle, bytes);
}

static char *
name_art(const MwMap *map, const MwTile *tile)
{
    guint sheet;

    if (!tile->tileset || !g_ptr_array_find(map->tilesets, tile->tileset, &sheet))
        return NULL;
    return g_strdup_printf("%u:%d", sheet, tile->art);
}

static gboolean
is_same_tile(const MwTile *a, const MwTile *b)
{
    return a->tileset == b->tileset && (!a->tileset || a->art == b->art) &&
           a->meaning == b->meaning && g_strcmp0(a->glyph, b->glyph) == 0 &&
           mw_records_equal(a->traits, b->traits);
}

/* A tile goes by its own name if it is the first to have it, and otherwise by its art. `taken` has
 * the MwTile of each name. */
static MwCell
pack_tile(MwCampaign *campaign, const char *id, const MwMap *map, MwCell cell, GHashTable *taken)
{
    const MwTile *tile = mw_map_tile(map, cell);
    g_autofree char *art = name_art(map, tile);
    const MwTile *first = tile->name ? g_hash_table_lookup(taken, tile->name) : NULL;
    gboolean named = tile->name && *tile->name && (!first || is_same_tile(first, tile));
    g_autofree char *other = art ? g_strdup(art) : g_strdup_printf("tile-%u", cell);
    MwCell symbol = mw_campaign_symbol(campaign, named ? tile->name : other);
    const char *name = mw_campaign_name(campaign, symbol);
    const MwCatalogTile *usual = mw_catalog_find(name);
    g_autoptr(JsonObject) record = json_object_new();

    g_hash_table_insert(taken, (gpointer)name, (gpointer)tile);
    if (tile->meaning != (usual ? usual->meaning : MW_MEANING_NONE))
        json_object_set_string_member(record, "meaning", mw_meaning_name(tile->meaning));
    if (tile->glyph)
        json_object_set_string_member(record, "glyph", tile->glyph);
    if (tile->traits)
        json_object_set_object_member(record, "traits", json_object_ref(tile->traits));
    if (art && named)
        json_object_set_string_member(record, "art", art);
    if (json_object_get_size(record) || (!usual && !art))
        mw_campaign_put(campaign, MW_KEY(TILES, id, name), g_steal_pointer(&record));
    return symbol;
}

/* Returns a new array of the bundle's cell for each palette entry. */
static MwCell *
pack_palette(MwCampaign *campaign, const char *id, MwMap *map)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    /* Tiles that no cell uses yet may have names and meanings to be painted by. */
    for (guint i = 0; i < map->tilesets->len; i++) {
        g_autoptr(GPtrArray) infos = mw_tileset_infos(map->tilesets->pdata[i]);

        for (guint j = 0; j < infos->len; j++)
            mw_map_art_cell(map, map->tilesets->pdata[i],
                            ((const MwTileInfo *)infos->pdata[j])->id);
    }

    MwCell *cells = g_new0(MwCell, map->palette->len);

    for (MwCell cell = 1; cell < map->palette->len; cell++)
        cells[cell] = pack_tile(campaign, id, map, cell, taken);
    return cells;
}

static JsonObject *
describe_layer(const MwMap *map, guint index)
{
    const MwLayer *layer = map->layers->pdata[index];
    JsonObject *record = json_object_new();
    guint group;

    json_object_set_string_member(record, "name", layer->name ? layer->name : "");
    json_object_set_int_member(record, "order", index);
    if (layer->kind != MW_LAYER_TILES)
        json_object_set_string_member(record, "kind", mw_layer_kinds[layer->kind]);
    if (layer->parent && g_ptr_array_find(map->layers, layer->parent, &group)) {
        g_autofree char *id = g_strdup_printf("%u", group + 1);

        json_object_set_string_member(record, "group", id);
    }
    if (!layer->visible)
        json_object_set_boolean_member(record, "visible", FALSE);
    if (layer->locked)
        json_object_set_boolean_member(record, "locked", TRUE);
    if (layer->opacity != 1)
        json_object_set_double_member(record, "opacity", CLAMP(layer->opacity, 0, 1));
    if (layer->meaning)
        json_object_set_string_member(record, "meaning", mw_meaning_name(layer->meaning));
    return record;
}

static void
pack_layers(MwCampaign *campaign, const char *id, const MwMap *map, const MwCell *cells)
{
    for (guint i = 0; i < map->layers->len; i++) {
        const MwLayer *layer = map->layers->pdata[i];
        g_autofree char *name = g_strdup_printf("%u", i + 1);
        MwSlot *plane = mw_campaign_plane(campaign, MW_KEY(PAINT, id, name));
        g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

        mw_campaign_put(campaign, MW_KEY(LAYERS, id, name), describe_layer(map, i));
        /* Past the journal: nothing of a bundle is ever rolled back. */
        while (mw_grid_next(&it))
            mw_grid_set(plane->cells, it.x, it.y,
                        cells[MW_CELL_INDEX(it.cell)] | (it.cell & MW_CELL_FLAGS));
    }
}

static void
write_layer_details(MwDetails *details, JsonObject *rest)
{
    for (guint i = 0; i < details->map->layers->len; i++) {
        g_autofree char *name = g_strdup_printf("%u", i + 1);

        json_object_set_object_member(
            rest, name,
            mw_details_write(details, MW_DETAILS_LAYER, details->map->layers->pdata[i]));
    }
}

/* Returns the symbol of what a link leads to, or 0. A site without a map gets a record. */
static MwCell
pack_target(const Packer *packer, const char *id, const char *name)
{
    MwCampaign *campaign = packer->bundle->campaign;
    const char *node = g_hash_table_lookup(packer->ids, g_hash_table_lookup(packer->by_name, name));
    const MwSite *site = g_hash_table_lookup(packer->sites, name);

    if (node)
        return node == id ? 0 : mw_campaign_symbol(campaign, node);
    if (g_strcmp0(name, packer->context->approach.parent) == 0)
        return mw_campaign_symbol(campaign, MW_BUNDLE_PARENT);
    if (!(site && site->archetype) && !packer->packing->revises)
        return 0;

    g_autofree char *key = g_strconcat(id, "/", name, NULL);
    const MwSite loose = {(char *)name, site ? site->title : NULL, .archetype = ""};

    if (!mw_campaign_get(campaign, MW_KEY(SITES, id, key)))
        mw_campaign_put(campaign, MW_KEY(SITES, id, key),
                        mw_site_write(site && site->archetype ? site : &loose));
    return mw_campaign_symbol(campaign, key);
}

static void
pack_links(const Packer *packer, const MwMap *map, const char *id, MwRect bounds)
{
    MwSlot *plane = mw_campaign_plane(packer->bundle->campaign, MW_KEY(LINKS, id, ""));

    for (guint i = 0; i < map->links->len; i++) {
        const MwLink *link = map->links->pdata[i];
        MwRect area = mw_rect_intersect(bounds, mw_link_area(link));
        MwCell target = area.width ? pack_target(packer, id, link->target) : 0;

        if (target)
            mw_grid_fill(plane->cells, area, target);
        else
            mw_context_warn(packer->context, "%s: " MW_LINK_DROPPED, map->name, link->target);
    }
}

/* Fields that are unknown go to `unknown`, or are an error if that is NULL. */
static gboolean
pack_cell_notes(MwCampaign *campaign, const MwMap *map, const char *id, GPtrArray *unknown,
                GError **error)
{
    g_autoptr(GList) names = map->cell_notes ? json_object_get_members(map->cell_notes) : NULL;

    for (GList *name = names; name; name = name->next) {
        MwPoint at;

        if (!mw_cell_parse(name->data, &at))
            return mw_fail(error, MW_ERROR_INVALID_INPUT,
                           "notes are for cell \"%.40s\"; expected X,Y", (char *)name->data);

        g_autofree char *cell = mw_cell_name(at);
        JsonObject *record = mw_options_check(mw_tables[MW_TABLE_CELLS].fields,
                                              mw_json_peek_object(map->cell_notes, name->data),
                                              &(MwOptionRules){NULL, unknown}, error);

        if (!record)
            return mw_fail_in(error, "the notes of cell %s: ", cell);
        mw_campaign_put(campaign, MW_KEY(CELLS, id, cell), record);
    }
    return TRUE;
}

static void
put_features(MwCampaign *campaign, const char *id, const MwMap *map)
{
    for (guint i = 0; i < map->features->len; i++)
        mw_campaign_put(campaign, MW_KEY(FEATURES, id, mw_feature_id(map->features->pdata[i])),
                        json_object_ref(map->features->pdata[i]));
}

/* The details get them too, as the version that a later one is compared with. */
static void
pack_features(const Packer *packer, const MwMap *map, JsonObject *record, const char *id,
              JsonObject *rest)
{
    if (map->story) {
        json_object_set_string_member(record, "story", map->story);
        json_object_set_string_member(rest, "story", map->story);
    }
    if (map->features->len == 0)
        return;
    json_object_set_array_member(rest, "features", mw_map_write_features(map));
    json_object_set_boolean_member(rest, "generated", packer->packing->origin != NULL);
    put_features(packer->bundle->campaign, id, map);
}

/* In Tiled they may be plain properties too. One that does not fit is a game's own. */
static gboolean
pack_scale_and_light(const MwMap *map, JsonObject *record, GError **error)
{
    const char *scale = mw_json_to_string(mw_properties_get(map->properties, "scale"));
    JsonNode *lit = mw_properties_get(map->properties, "lit");

    if (map->scale && !mw_scale_parse(map->scale, error))
        return FALSE;
    if (map->scale || (scale && mw_scale_parse(scale, NULL)))
        json_object_set_string_member(record, "scale", map->scale ? map->scale : scale);
    if (map->has_lit || (lit && json_node_get_value_type(lit) == G_TYPE_BOOLEAN))
        json_object_set_boolean_member(record, "lit",
                                       map->has_lit ? map->lit : json_node_get_boolean(lit));
    return TRUE;
}

void
mw_details_store_art(MwDetails *details, const GPtrArray *tilesets, JsonObject *record)
{
    JsonArray *list = tilesets->len ? mw_json_add_array(record, "tilesets") : NULL;

    for (guint i = 0; i < tilesets->len; i++) {
        g_autoptr(JsonObject) tileset =
            mw_details_write(details, MW_DETAILS_TILESET, tilesets->pdata[i]);

        json_array_add_string_element(list, add_json_asset(details->bundle, tileset));
    }

    g_autoptr(GList) images =
        g_list_sort(g_hash_table_get_keys(details->images), (GCompareFunc)g_strcmp0);

    list = images ? mw_json_add_array(record, "images") : NULL;
    for (GList *image = images; image; image = image->next)
        json_array_add_string_element(list, image->data);
}

/* Returns the node's bounds. */
static MwRect
pack_place(const MwMap *map, JsonObject *record)
{
    MwRect bounds = mw_map_extent(map);

    if (!bounds.width)
        bounds = (MwRect){0, 0, 1, 1};
    json_object_set_string_member(
        record, "kind", mw_map_guess_setting(map) == MW_SETTING_INDOOR ? "interior" : "region");
    if (map->environ)
        json_object_set_string_member(record, "environ", map->environ);
    mw_json_set_rect(record, bounds);
    mw_record_set_projection(record, mw_map_projection(map));
    return bounds;
}

MwNode *
mw_campaign_pack_cells(MwCampaign *campaign, const MwMap *map, GError **error)
{
    const char *id = "map";
    JsonObject *record = json_object_new();
    g_autoptr(GPtrArray) unknown = g_ptr_array_new_with_free_func(g_free);

    json_object_set_string_member(record, "name", id);
    pack_place(map, record);
    mw_campaign_put(campaign, MW_KEY(NODES, id, ""), record);

    g_autofree MwCell *cells = pack_palette(campaign, id, (MwMap *)map);

    pack_layers(campaign, id, map, cells);
    put_features(campaign, id, map);
    return mw_campaign_pack_collisions(campaign, id, record, map, cells, error) &&
                   pack_cell_notes(campaign, map, id, unknown, error)
               ? mw_campaign_node(campaign, id)
               : NULL;
}

static gboolean
pack_map(const Packer *packer, MwMap *map, GError **error)
{
    MwCampaign *campaign = packer->bundle->campaign;
    const char *id = g_hash_table_lookup(packer->ids, map);
    /* It is not yet shared, so it may still be changed. */
    JsonObject *record = mw_campaign_get(campaign, MW_KEY(NODES, id, ""));
    MwRect bounds = pack_place(map, record);
    g_autofree MwCell *cells = pack_palette(campaign, id, map);
    g_autoptr(GHashTable) images = g_hash_table_new(g_str_hash, g_str_equal);
    MwDetails details = {.context = packer->context,
                         .bundle = packer->bundle,
                         .map = map,
                         .cells = cells,
                         .images = images};
    g_autoptr(JsonObject) rest = mw_details_write(&details, MW_DETAILS_MAP, map);

    if (map->setting == MW_SETTING_UNKNOWN)
        json_object_set_string_member(rest, "guessedKind", mw_json_peek_string(record, "kind"));
    if (map->has_start && mw_rect_contains(bounds, map->start))
        mw_json_set_point(mw_json_add_object(record, "start"), map->start);
    if (!packer->packing->origin && mw_details_guess_start(rest, map) && !packer->packing->revises)
        json_object_set_member(record, "start", json_object_dup_member(rest, "guessedStart"));
    pack_layers(campaign, id, map, cells);
    write_layer_details(&details, mw_json_add_object(rest, "layers"));
    mw_details_describe_pictures(&details, id, mw_json_peek_object(rest, "layers"));
    pack_links(packer, map, id, bounds);
    pack_features(packer, map, record, id, rest);
    json_object_set_string_member(record, "details", add_json_asset(packer->bundle, rest));
    mw_details_store_art(&details, map->tilesets, record);
    if (!details.error)
        return pack_scale_and_light(map, record, error) &&
               mw_campaign_pack_collisions(campaign, id, record, map, cells, error) &&
               pack_cell_notes(campaign, map, id, NULL, error);
    g_propagate_error(error, details.error);
    return FALSE;
}

static const char *
called(const MwMap *map)
{
    return map->title ? map->title : map->name;
}

/* Returns a new name for a node. `*follows` says whether it is made from the name that was asked
 * for. A generated map's own name tells its seed, which is not for players. */
static char *
choose_name(const Packer *packer, const MwMap *map, gboolean *follows)
{
    const MwMap *first = packer->context->maps->pdata[0];
    const char *top = packer->packing->name;
    const char *archetype = mw_json_peek_string(packer->packing->origin, "archetype");
    g_autofree char *seed = g_strdup_printf("-%" G_GUINT64_FORMAT, packer->context->seed);
    gboolean seeded = archetype && g_str_has_suffix(first->name, seed);
    gboolean titled = map->title && *map->title;
    char *made = !top           ? NULL
                 : map == first ? g_strdup(top)
                                : mw_title_follow(map->title, called(first), top);

    *follows = made || (top && !titled && g_str_has_prefix(map->name, first->name));
    if (made || titled)
        return made ? made : g_strdup(map->title);
    if (!g_str_has_prefix(map->name, first->name) || !(seeded || top))
        return g_strdup(*map->name ? map->name : "Map");

    g_autofree char *rest = g_strdelimit(g_strdup(map->name + strlen(first->name)), "-", ' ');

    return top ? g_strconcat(top, rest, NULL)
               : g_strdup_printf("%c%s%s", g_ascii_toupper(*archetype), archetype + 1, rest);
}

/* Ids rise as maps are reached, so that parents sort before their children. */
static void
add_node(const Packer *packer, GPtrArray *queue, MwMap *map, const MwMap *parent)
{
    if (!map || g_hash_table_contains(packer->ids, map))
        return;

    char *id = g_strdup_printf("%08u", queue->len);
    JsonObject *record = json_object_new();

    if (parent)
        json_object_set_string_member(record, "parent", g_hash_table_lookup(packer->ids, parent));
    json_object_set_string_member(record, "file", map->name);
    mw_campaign_put(packer->bundle->campaign, MW_KEY(NODES, id, ""), record);
    g_hash_table_insert(packer->ids, map, id);
    g_ptr_array_add(queue, map);
}

static void
index_maps(const Packer *packer)
{
    for (guint i = packer->context->maps->len; i-- > 0;) {
        MwMap *map = packer->context->maps->pdata[i];

        g_hash_table_insert(packer->by_name, map->name, map);
        for (guint j = 0; j < map->sites->len; j++) {
            MwSite *site = map->sites->pdata[j];
            char *title = mw_title_follow(site->title, called(packer->context->maps->pdata[0]),
                                          packer->packing->name);

            if (title) {
                g_free(site->title);
                site->title = title;
            }
            if (site->archetype || !g_hash_table_contains(packer->sites, site->name))
                g_hash_table_insert(packer->sites, site->name, site);
        }
    }
}

static void
add_origin(JsonObject *record, const MwSite *site)
{
    JsonObject *origin = mw_json_add_object(record, "origin");
    g_autofree char *size = g_strdup_printf("%dx%d", site->width, site->height);

    json_object_set_string_member(origin, "archetype", site->archetype);
    json_object_set_int_member(origin, "seed", (gint64)site->seed);
    if (site->width)
        json_object_set_string_member(origin, "size", site->size_name ? site->size_name : size);
    if (site->options)
        json_object_set_object_member(origin, "options", json_object_ref(site->options));
    json_object_set_boolean_member(origin, "nested", TRUE);
}

MwBundle *
mw_bundle_pack(MwRequestContext *context, const MwPacking *packing, GError **error)
{
    g_autoptr(MwBundle) bundle = mw_bundle_new();
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) sites = g_hash_table_new(g_str_hash, g_str_equal);
    Packer packer = {context, packing, bundle, by_name, ids, sites};

    if (packing->revises)
        mw_map_drop_stand_ins(context, context->maps->pdata[0]);
    index_maps(&packer);
    for (guint i = 0, next = 0; i < context->maps->len; i++) {
        for (add_node(&packer, queue, context->maps->pdata[i], NULL); next < queue->len; next++) {
            const MwMap *map = queue->pdata[next];

            /* Sites first, since their order is the generator's. */
            for (guint j = 0; j < map->sites->len; j++)
                add_node(&packer, queue,
                         g_hash_table_lookup(by_name, ((MwSite *)map->sites->pdata[j])->name), map);
            for (guint j = 0; j < map->links->len; j++)
                add_node(&packer, queue,
                         g_hash_table_lookup(by_name, ((MwLink *)map->links->pdata[j])->target),
                         map);
        }
    }
    for (guint i = 0; i < queue->len; i++) {
        JsonObject *record = mw_campaign_get(
            bundle->campaign, MW_KEY(NODES, g_hash_table_lookup(ids, queue->pdata[i]), ""));
        gboolean follows;
        g_autofree char *own = choose_name(&packer, queue->pdata[i], &follows);
        const MwSite *site = g_hash_table_lookup(sites, ((MwMap *)queue->pdata[i])->name);

        mw_context_progress(context, (double)i / queue->len, "storing");
        json_object_set_string_member(record, "name", own);
        if (follows)
            json_object_remove_member(record, "file");
        if (i == 0 && packing->origin)
            json_object_set_object_member(record, "origin", json_object_ref(packing->origin));
        else if (site && site->archetype)
            add_origin(record, site);
        if (!pack_map(&packer, queue->pdata[i], error))
            return NULL;
    }
    mw_campaign_keep(bundle->campaign);
    return g_steal_pointer(&bundle);
}
