/* Builds a new map from what the view shows, and from named fields of the GM's that only say how it
 * is drawn. Whatever is not named here stays behind. */
#include "campaign/model/doors.h"
#include "player-maps.h"

#include <mapwright/walking.h>

#include <math.h>

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    MwRequestContext *context;
    const MwMap *source;
    MwView *view;
    /* The real node, and the view's. */
    MwNode *node, *seen;
    const MwGrid *removed;
    MwMap *map;
} Copier;

static void
copy_header(const MwMap *source, MwMap *map)
{
    map->width = source->width;
    map->height = source->height;
    map->tile_width = source->tile_width;
    map->tile_height = source->tile_height;
    map->setting = source->setting;
    map->has_lit = source->has_lit;
    map->lit = source->lit;
    map->title = g_strdup(source->title);
    map->orientation = g_strdup(source->orientation);
    map->render_order = g_strdup(source->render_order);
    map->background = g_strdup(source->background);
    map->theme = g_strdup(source->theme);
    map->environ = g_strdup(source->environ);
    map->scale = g_strdup(source->scale);
    mw_carry_named(&map->carried, source->carried, "tiled",
                   LIST("infinite", "hexsidelength", "staggeraxis", "staggerindex", "skewx",
                        "skewy", "parallaxoriginx", "parallaxoriginy"));
    mw_carry_named(&map->carried, source->carried, "gemap", LIST("theme", "scale", "padding"));
    for (guint i = 0; i < source->tilesets->len; i++)
        g_ptr_array_add(map->tilesets, mw_tileset_copy(source->tilesets->pdata[i]));
}

static MwLayer *
layer_at(const MwMap *map, guint index)
{
    return map->layers->pdata[index];
}

static void
add_layers(const Copier *copier)
{
    for (guint i = 0; i < copier->source->layers->len; i++) {
        const MwLayer *source = layer_at(copier->source, i);
        MwLayer *layer = mw_map_add_layer(copier->map, source->kind, "");
        guint group;

        layer->visible = mw_layer_is_shown(source);
        layer->meaning = source->meaning;
        if (!layer->visible)
            continue;
        if (g_ptr_array_find(copier->source->layers, source->parent, &group))
            layer->parent = layer_at(copier->map, group);
        layer->opacity = source->opacity;
        layer->offset_x = source->offset_x;
        layer->offset_y = source->offset_y;
        layer->tint = source->tint;
        mw_carry_named(&layer->carried, source->carried, "tiled",
                       LIST("mode", "parallaxx", "parallaxy", "repeatx", "repeaty", "draworder",
                            "transparentcolor"));
    }
}

/* The palette is in the order of first use, so it says nothing of what was left out. */
static void
copy_tiles_at(const Copier *copier, MwPoint at, MwCell *stack, GHashTable *cells)
{
    mw_view_layers_at(copier->view, copier->node, at, stack);
    for (guint i = 0; i < copier->node->layers->len; i++) {
        gboolean holds_tiles = mw_node_layer(copier->node, i)->holds_tiles;
        gpointer symbol = GUINT_TO_POINTER(holds_tiles ? MW_CELL_INDEX(stack[i]) : 0);
        MwCell cell = symbol ? GPOINTER_TO_UINT(g_hash_table_lookup(cells, symbol)) : 0;

        if (symbol && !cell) {
            cell = mw_node_map_cell(copier->seen, copier->map,
                                    mw_campaign_name(copier->node->campaign, stack[i]));
            g_hash_table_insert(cells, symbol, GUINT_TO_POINTER(cell));
        }
        if (cell)
            mw_grid_set(layer_at(copier->map, i)->cells, at.x, at.y,
                        cell | (stack[i] & MW_CELL_FLAGS));
    }
}

static void
copy_tiles(const Copier *copier)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_autofree MwCell *stack = g_new(MwCell, copier->node->layers->len);
    g_auto(MwGridIter) it = mw_grid_iter(copier->node->revealed->cells);

    while (mw_grid_next(&it))
        copy_tiles_at(copier, (MwPoint){it.x, it.y}, stack, cells);

    g_autoptr(GPtrArray) notes =
        mw_campaign_list(copier->seen->campaign, MW_TABLE_CELLS, copier->seen->id);
    MwPoint at;

    /* Art that spans cells may be seen while its own is not. */
    for (guint i = 0; i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];

        if (!mw_cell_parse(slot->key.name, &at))
            continue;
        mw_json_merge(mw_map_cell_notes(copier->map, at), slot->record);
        copy_tiles_at(copier, at, stack, cells);
    }
}

static gboolean
has_secret_door(const Copier *copier, MwPoint at)
{
    return mw_feature_is_secret(mw_node_feature_at(copier->node, at, MW_FEATURE_DOOR));
}

/* Of a hidden layer that marks walls, only what it means is kept. */
static void
copy_marks(const Copier *copier, guint index)
{
    const MwLayer *source = layer_at(copier->source, index);
    g_autofree MwCell *known = g_new0(MwCell, copier->source->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(mw_node_layer(copier->node, index)->paint->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        MwCell cell = mw_grid_get(source->cells, at.x, at.y);

        if (mw_plane_get(copier->node->revealed, at) &&
            !(source->meaning == MW_MEANING_DOOR && has_secret_door(copier, at)))
            mw_grid_set(layer_at(copier->map, index)->cells, at.x, at.y,
                        mw_map_name_cell(copier->map, copier->source, source, cell, known));
    }
}

static double
or_else(double value, double fallback)
{
    return isnan(value) ? fallback : value;
}

/* Returns the cell of the node that a tile object stands on. */
static MwPoint
locate_object(const Copier *copier, const MwLayer *layer, const MwObject *object)
{
    const MwMap *map = copier->source;
    double x = or_else(object->x, 0);
    double y = or_else(object->y, 0);
    MwPoint at = {mw_cell_along(x - 1, map->tile_height), mw_cell_along(y - 1, map->tile_height)};

    for (; layer; layer = layer->parent) {
        x += layer->offset_x;
        y += layer->offset_y;
    }
    if (!map->orientation)
        at = (MwPoint){
            mw_cell_along(x + or_else(object->width, map->tile_width) / 2, map->tile_width),
            mw_cell_along(y - map->tile_height / 2.0, map->tile_height)};
    return mw_rect_clamp(copier->node->bounds, at);
}

/* In Tiled, the class of a tile object or the name of its layer can make it a feature too. */
static MwFeatureKind
kind_of_object(const MwLayer *layer, const MwObject *object)
{
    const char *class = mw_json_peek_string(mw_json_peek_object(object->carried, "tiled"), "type");
    const char *word = class && *class ? class : layer->name;
    g_autofree char *lower = g_strstrip(g_ascii_strdown(word ? word : "", -1));

    for (MwFeatureKind kind = MW_FEATURE_KEY; kind <= MW_FEATURE_CREATURE; kind++) {
        g_autofree char *plural = g_strconcat(mw_feature_kind_name(kind), "s", NULL);

        if (g_str_equal(lower, mw_feature_kind_name(kind)) || g_str_equal(lower, plural))
            return kind;
    }
    return MW_FEATURE_OTHER;
}

/* An object without a tile is a trigger, a region or a remark, and is for the GM. */
static gboolean
is_object_seen(const Copier *copier, const MwLayer *layer, const MwObject *object)
{
    const MwNode *node = copier->node;
    const char *orientation = copier->source->orientation;
    MwPoint at = locate_object(copier, layer, object);
    MwFeatureKind kind =
        mw_tile_traits(mw_map_tile(copier->source, object->cell)).hidden_until_found
            ? MW_FEATURE_TRAP
            : kind_of_object(layer, object);

    if (!object->cell ||
        !mw_json_peek_bool(mw_json_peek_object(object->carried, "tiled"), "visible", TRUE) ||
        (kind && !mw_node_feature_at(copier->seen, at, kind)) || has_secret_door(copier, at))
        return FALSE;
    if (orientation && !g_str_equal(orientation, "isometric"))
        return mw_node_is_all_revealed(node) &&
               !(copier->removed && mw_grid_count(copier->removed));
    return mw_plane_get(node->revealed, at) &&
           !(copier->removed && mw_grid_get(copier->removed, at.x, at.y));
}

static MwCell
copy_object_tile(const Copier *copier, MwCell cell)
{
    const MwTile *tile = mw_map_tile(copier->source, cell);
    guint sheet;

    if (!g_ptr_array_find(copier->source->tilesets, tile->tileset, &sheet))
        return mw_map_named_cell(copier->map, tile->name ? tile->name : "unknown");
    return mw_map_art_cell(copier->map, copier->map->tilesets->pdata[sheet], tile->art);
}

static void
copy_objects(const Copier *copier, const MwLayer *source, MwLayer *layer, int *last_id)
{
    for (guint i = 0; i < source->objects->len; i++) {
        const MwObject *object = source->objects->pdata[i];

        if (!is_object_seen(copier, source, object))
            continue;

        MwObject *copy = mw_layer_add_object(layer);
        g_autoptr(JsonObject) rest = json_object_new();

        copy->cell = copy_object_tile(copier, object->cell) | (object->cell & MW_CELL_FLAGS);
        copy->x = object->x;
        copy->y = object->y;
        copy->width = object->width;
        copy->height = object->height;
        json_object_set_int_member(rest, "id", ++*last_id);
        json_object_set_boolean_member(rest, "visible", TRUE);
        mw_json_copy_member(rest, mw_json_peek_object(object->carried, "tiled"), "rotation");
        mw_json_copy_member(rest, mw_json_peek_object(object->carried, "tiled"), "opacity");
        mw_carry(&copy->carried, "tiled", rest);
    }
}

static gboolean
copy_other_layers(const Copier *copier, GError **error)
{
    int last_id = 0;

    for (guint i = 0; i < copier->source->layers->len; i++) {
        const MwLayer *source = layer_at(copier->source, i);
        MwLayer *layer = layer_at(copier->map, i);

        if (layer->visible)
            copy_objects(copier, source, layer, &last_id);
        else if (mw_layer_counts_for_rules(source))
            copy_marks(copier, i);
        if (layer->visible && source->image &&
            !mw_layer_copy_seen_image(copier->context, copier->source, source, copier->node, layer,
                                      error))
            return FALSE;
    }
    return TRUE;
}

/* The names of layers are the GM's, and so is that there were more. */
static void
number_layers(MwMap *map)
{
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    guint number = 0;

    for (guint i = map->layers->len; i-- > 0;) {
        MwLayer *layer = layer_at(map, i);

        if (mw_grid_count(layer->cells) || layer->objects->len || layer->image ||
            g_hash_table_contains(groups, layer))
            g_hash_table_add(groups, layer->parent);
        else
            g_ptr_array_remove_index(map->layers, i);
    }
    for (guint i = 0; i < map->layers->len; i++) {
        MwLayer *layer = layer_at(map, i);

        g_free(layer->name);
        layer->name = g_strdup_printf("Layer %u", number += layer->visible);
    }
}

/* Returns the new grid of the index, from 1, of the link that each cell follows. */
static MwGrid *
index_links(const Copier *copier)
{
    MwGrid *links = mw_grid_new();

    for (guint i = 0; i < copier->source->links->len; i++)
        mw_grid_fill(
            links,
            mw_rect_intersect(copier->node->bounds, mw_link_area(copier->source->links->pdata[i])),
            i + 1);
    return links;
}

/* A site keeps its title, and loses the seed and the recipe that would make its secrets again. */
static void
copy_links(const Copier *copier)
{
    MwMap *map = copier->map;
    g_autoptr(MwGrid) links = index_links(copier);
    g_autoptr(GHashTable) sites = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(MwGridIter) it = mw_grid_iter(copier->seen->links->cells);

    for (guint i = 0; i < copier->source->sites->len; i++)
        g_hash_table_insert(sites, ((MwSite *)copier->source->sites->pdata[i])->name,
                            copier->source->sites->pdata[i]);
    while (mw_grid_next(&it)) {
        MwCell number = mw_grid_get(links, it.x, it.y);

        if (!number)
            continue;

        const char *target = ((const MwLink *)copier->source->links->pdata[number - 1])->target;
        const MwSite *site = g_hash_table_lookup(sites, target);
        MwLink *last = map->links->len ? map->links->pdata[map->links->len - 1] : NULL;

        if (last && last->at.y == it.y && last->at.x + last->width == it.x &&
            g_str_equal(last->target, target))
            last->width++;
        else
            mw_map_add_link(map, (MwPoint){it.x, it.y}, target);
        if (site && g_hash_table_remove(sites, target))
            mw_map_add_site(map, target, site->title)->way = site->way;
    }
}

/* Returns a new light with its public fields, and an id that follows from them. */
static JsonObject *
new_light(JsonObject *source)
{
    JsonObject *light = json_object_new();

    json_object_set_string_member(light, "kind", "light");
    mw_json_set_point(light, mw_record_point(source));
    for (const MwOption *field = mw_feature_fields(MW_FEATURE_LIGHT); field->name; field++)
        if (mw_feature_field_is_public(MW_FEATURE_LIGHT, field->name))
            mw_json_copy_member(light, source, field->name);

    g_autofree char *text = mw_json_object_text(light);
    g_autofree char *id = g_strdup_printf("light@%d,%d#%x", mw_record_point(light).x,
                                          mw_record_point(light).y, g_str_hash(text));

    json_object_set_string_member(light, "id", id);
    return light;
}

static int
compare_ids(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(mw_feature_id(*(JsonObject *const *)a),
                     mw_feature_id(*(JsonObject *const *)b));
}

/* The view has a door for every door tile. The mouth of a cave would get a leaf by it. */
static gboolean
is_mere_opening(const Copier *copier, JsonObject *feature)
{
    MwPoint at;

    return mw_feature_kind(feature) == MW_FEATURE_DOOR && mw_feature_cell(feature, &at) &&
           g_strcmp0(mw_json_peek_string(feature, "state"), "open") == 0 &&
           !mw_node_feature_at(copier->node, at, MW_FEATURE_DOOR);
}

/* In play the daemon works out the light. A file leaves that to a virtual tabletop. */
static gboolean
copy_features(const Copier *copier, GError **error)
{
    const char *id = copier->node->id;
    g_autoptr(GPtrArray) seen = mw_campaign_list(copier->seen->campaign, MW_TABLE_FEATURES, id);
    g_autoptr(GPtrArray) real = mw_campaign_list(copier->node->campaign, MW_TABLE_FEATURES, id);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);

    for (guint i = 0; i < seen->len; i++)
        if (!is_mere_opening(copier, ((const MwSlot *)seen->pdata[i])->record))
            g_ptr_array_add(all, json_object_ref(((const MwSlot *)seen->pdata[i])->record));
    for (guint i = 0; i < real->len; i++) {
        JsonObject *feature = ((const MwSlot *)real->pdata[i])->record;

        if (mw_feature_kind(feature) == MW_FEATURE_LIGHT &&
            mw_plane_get(copier->node->revealed, mw_record_point(feature)))
            g_ptr_array_add(all, new_light(feature));
    }
    g_ptr_array_sort(all, compare_ids);
    for (guint i = 0; i < all->len; i++)
        if (!mw_map_find_feature(copier->map, mw_feature_id(all->pdata[i])) &&
            !mw_map_put_feature(copier->map, all->pdata[i], error))
            return FALSE;
    return TRUE;
}

MwMap *
mw_map_for_players(MwRequestContext *context, const MwMap *source, MwView *view, MwNode *node,
                   const MwGrid *removed, GError **error)
{
    g_autoptr(MwMap) map = mw_map_new(source->name);
    Copier copier = {
        context, source, view, node, mw_campaign_node(mw_view_campaign(view), node->id),
        removed, map};

    copy_header(source, map);
    if (!copier.seen)
        return g_steal_pointer(&map);
    map->has_start = source->has_start && mw_plane_get(node->revealed, source->start);
    map->start = source->start;
    add_layers(&copier);
    copy_tiles(&copier);
    copy_links(&copier);
    if (!copy_other_layers(&copier, error) || !copy_features(&copier, error))
        return NULL;
    number_layers(map);
    return g_steal_pointer(&map);
}
