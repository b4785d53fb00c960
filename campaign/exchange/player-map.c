/* Builds a new map from what the view shows, and from named fields of the GM's that only say how it
 * is drawn. Whatever is not named here stays behind. */
#include "campaign/model/collisions.h"
#include "pictures.h"
#include "player-copy.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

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
add_layers(const MwPlayerCopy *copy)
{
    for (guint i = 0; i < copy->source->layers->len; i++) {
        const MwLayer *source = layer_at(copy->source, i);
        MwLayer *layer = mw_map_add_layer(copy->map, source->kind, "");
        guint group;

        layer->visible = mw_layer_is_shown(source);
        layer->meaning = source->meaning;
        if (!layer->visible)
            continue;
        if (g_ptr_array_find(copy->source->layers, source->parent, &group))
            layer->parent = layer_at(copy->map, group);
        layer->opacity = source->opacity;
        layer->offset_x = source->offset_x;
        layer->offset_y = source->offset_y;
        layer->image_scale_x = source->image_scale_x;
        layer->image_scale_y = source->image_scale_y;
        layer->tint = source->tint;
        mw_carry_named(&layer->carried, source->carried, "tiled",
                       LIST("mode", "parallaxx", "parallaxy", "repeatx", "repeaty", "draworder",
                            "transparentcolor"));
    }
}

/* The palette is in the order of first use, so it says nothing of what was left out. */
static void
copy_tiles_at(const MwPlayerCopy *copy, MwPoint at, MwCell *stack, GHashTable *cells)
{
    mw_view_layers_at(copy->view, copy->node, at, stack);
    for (guint i = 0, skipped = 0; i < copy->node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(copy->node, i);
        gboolean holds_tiles = layer->holds_tiles;
        gpointer symbol = GUINT_TO_POINTER(holds_tiles ? MW_CELL_INDEX(stack[i]) : 0);
        MwCell cell = symbol ? GPOINTER_TO_UINT(g_hash_table_lookup(cells, symbol)) : 0;

        if (symbol && !cell) {
            cell = mw_node_map_cell(copy->seen, copy->map,
                                    mw_campaign_name(copy->node->campaign, stack[i]));
            g_hash_table_insert(cells, symbol, GUINT_TO_POINTER(cell));
        }
        skipped += !layer->shown && mw_layer_stands_for_objects(layer->record);
        if (cell)
            mw_grid_set(layer_at(copy->map, i - skipped)->cells, at.x, at.y,
                        cell | (stack[i] & MW_CELL_FLAGS));
    }
}

static void
copy_tiles(const MwPlayerCopy *copy)
{
    g_autoptr(GHashTable) cells = g_hash_table_new(NULL, NULL);
    g_autofree MwCell *stack = g_new(MwCell, copy->node->layers->len + 1);
    g_auto(MwGridIter) it = mw_grid_iter(copy->node->revealed->cells);

    while (mw_grid_next(&it))
        copy_tiles_at(copy, (MwPoint){it.x, it.y}, stack, cells);

    g_autoptr(GPtrArray) notes =
        mw_campaign_list(copy->seen->campaign, MW_TABLE_CELLS, copy->seen->id);
    MwPoint at;

    /* Art that spans cells may be seen while its own is not. */
    for (guint i = 0; i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];

        if (!mw_cell_parse(slot->key.name, &at))
            continue;
        mw_json_merge(mw_map_cell_notes(copy->map, at), slot->record);
        copy_tiles_at(copy, at, stack, cells);
    }
}

static gboolean
is_known(const MwPlayerCopy *copy, MwPoint at)
{
    return mw_plane_get(copy->node->revealed, at) &&
           !(copy->removed && mw_grid_get(copy->removed, at.x, at.y));
}

/* Of a hidden layer that marks walls, only what it means is kept. */
static void
copy_marks(const MwPlayerCopy *copy, guint index)
{
    const MwLayer *source = layer_at(copy->source, index);
    g_autofree MwCell *known = g_new0(MwCell, copy->source->palette->len);
    g_auto(MwGridIter) it = mw_grid_iter(source->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (is_known(copy, at) &&
            !(source->meaning == MW_MEANING_DOOR && mw_player_copy_has_secret_door(copy, at)))
            mw_grid_set(layer_at(copy->map, index)->cells, at.x, at.y,
                        mw_map_name_cell(copy->map, copy->source, source, it.cell, known));
    }
}

static gboolean
copy_other_layers(const MwPlayerCopy *copy, GError **error)
{
    int last_id = 0;

    for (guint i = 0; i < copy->source->layers->len; i++) {
        const MwLayer *source = layer_at(copy->source, i);
        MwLayer *layer = layer_at(copy->map, i);

        if (layer->visible)
            mw_player_copy_objects(copy, source, layer, &last_id);
        else if (mw_layer_counts_for_rules(source))
            copy_marks(copy, i);
        if (layer->visible && source->image && copy->purpose == MW_COPY_FOR_TABLE)
            layer->image = mw_image_ref(source->image);
        else if (layer->visible && source->image &&
                 !mw_layer_copy_seen_image(copy->context, copy->source, source, copy->node,
                                           copy->purpose == MW_COPY_OF_FILE, layer, error))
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

/* Whatever the habit, a hidden layer and hidden lines then say what blocks among the known cells.
 * Tabletops make walls of those, and no file gets them. */
static void
copy_collisions(const MwPlayerCopy *copy)
{
    g_autoptr(MwCollisions) collisions = mw_map_collisions(copy->source);

    if (!collisions)
        return;

    MwLayer *walls = mw_map_add_layer(copy->map, MW_LAYER_TILES, "Collision");
    g_autoptr(MwGrid) fences = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(collisions->cells);

    while (mw_grid_next(&it)) {
        if (!is_known(copy, (MwPoint){it.x, it.y}))
            continue;
        if (it.cell & MW_COLLISION_BLOCKED)
            mw_grid_set(walls->cells, it.x, it.y,
                        mw_map_named_cell(copy->map, mw_meaning_tile(MW_MEANING_WALL)));
        else
            mw_grid_set(fences, it.x, it.y, it.cell);
    }
    walls->visible = FALSE;
    mw_map_add_layer(copy->map, MW_LAYER_OBJECTS, "Collision")->visible = FALSE;

    g_autoptr(MwCollisions) copied = mw_map_collisions(copy->map);

    mw_collisions_add_objects(copied, copy->map, fences);
}

/* Returns the new grid of the index, from 1, of the link that each cell follows. */
static MwGrid *
index_links(const MwPlayerCopy *copy)
{
    MwGrid *links = mw_grid_new();

    for (guint i = 0; i < copy->source->links->len; i++)
        mw_grid_fill(
            links,
            mw_rect_intersect(copy->node->bounds, mw_link_area(copy->source->links->pdata[i])),
            i + 1);
    return links;
}

/* A site keeps its title, and loses the seed and the recipe that would make its secrets again. */
static void
copy_links(const MwPlayerCopy *copy)
{
    MwMap *map = copy->map;
    g_autoptr(MwGrid) links = index_links(copy);
    g_autoptr(GHashTable) sites = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(MwGridIter) it = mw_grid_iter(copy->seen->links->cells);

    for (guint i = 0; i < copy->source->sites->len; i++)
        g_hash_table_insert(sites, ((MwSite *)copy->source->sites->pdata[i])->name,
                            copy->source->sites->pdata[i]);
    while (mw_grid_next(&it)) {
        MwCell number = mw_grid_get(links, it.x, it.y);

        if (!number)
            continue;

        const char *target = ((const MwLink *)copy->source->links->pdata[number - 1])->target;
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

MwMap *
mw_map_for_players(MwRequestContext *context, const MwMap *source, MwView *view, MwNode *node,
                   const MwGrid *removed, MwCopyPurpose purpose, GError **error)
{
    g_autoptr(MwMap) map = mw_map_new(source->name);
    MwPlayerCopy copy = {
        context, source, view,   node, mw_campaign_node(mw_view_campaign(view), node->id),
        removed, map,    purpose};

    copy_header(source, map);
    if (!copy.seen)
        return g_steal_pointer(&map);
    map->has_start = source->has_start && mw_plane_get(node->revealed, source->start);
    map->start = source->start;
    add_layers(&copy);
    copy_tiles(&copy);
    copy_links(&copy);
    if (!copy_other_layers(&copy, error) || !mw_player_copy_features(&copy, error))
        return NULL;
    number_layers(map);
    copy_collisions(&copy);
    return g_steal_pointer(&map);
}
