#include "node.h"
#include "collisions.h"

#include <mapwright/picture.h>
#include <mapwright/text.h>

#include <string.h>

/* How far away footing is looked for on a picture, whose cells are in no plane. */
#define FOOTING_REACH 32

static void
layer_clear(gpointer data)
{
    json_object_unref(((MwNodeLayer *)data)->record);
}

static void
node_free(gpointer data)
{
    MwNode *node = data;

    g_free(node->id);
    g_clear_pointer(&node->record, json_object_unref);
    g_array_unref(node->layers);
    g_hash_table_unref(node->tile_rules);
    g_clear_pointer(&node->collisions, mw_node_collisions_free);
    g_datalist_clear(&node->caches);
    g_free(node);
}

static int
compare_orders(gconstpointer a, gconstpointer b)
{
    gint64 p = mw_json_peek_int((*(MwSlot *const *)a)->record, "order", 0);
    gint64 q = mw_json_peek_int((*(MwSlot *const *)b)->record, "order", 0);

    return (p > q) - (p < q);
}

static void
add_layers(MwNode *node, const GPtrArray *slots, const MwNodeLayer *group, int depth)
{
    for (guint i = 0; i < slots->len && depth < MW_MAX_NESTING; i++) {
        const MwSlot *slot = slots->pdata[i];
        const char *kind = mw_json_peek_string(slot->record, "kind");

        if (g_strcmp0(mw_json_peek_string(slot->record, "group"), group->id) != 0)
            continue;

        MwSlot *paint = mw_campaign_plane(node->campaign, MW_KEY(PAINT, node->id, slot->key.name));
        MwNodeLayer layer = {
            .paint = paint,
            .id = paint->key.name,
            .record = json_object_ref(slot->record),
            .meaning = mw_meaning_parse(mw_json_peek_string(slot->record, "meaning")),
            .holds_tiles = !kind,
            .holds_picture = g_strcmp0(kind, "image") == 0,
            .shown = group->shown && mw_json_peek_bool(slot->record, "visible", TRUE) &&
                     !mw_layer_stands_for_objects(slot->record),
            .locked = group->locked || mw_json_peek_bool(slot->record, "locked", FALSE),
        };
        MwPicture picture;

        layer.covered = mw_picture_read(&picture, mw_json_peek_object(slot->record, "picture"))
                            ? mw_picture_cells(&picture, node->bounds)
                            : node->bounds;
        layer.counts =
            mw_layer_counts_for_rules(&(MwLayer){.visible = layer.shown, .meaning = layer.meaning});
        g_array_append_val(node->layers, layer);
        if (g_strcmp0(kind, "group") == 0)
            add_layers(node, slots, &layer, depth + 1);
    }
}

static void
refresh(MwNode *node, JsonObject *record)
{
    g_autoptr(GPtrArray) layers = mw_campaign_list(node->campaign, MW_TABLE_LAYERS, node->id);

    g_clear_pointer(&node->record, json_object_unref);
    node->record = json_object_ref(record);
    node->bounds = mw_record_rect(record);
    node->projection = mw_projection_from_json(mw_json_peek_object(record, "projection"));
    g_hash_table_insert(node->campaign->current_nodes, node->id, node);
    g_hash_table_remove_all(node->tile_rules);
    g_array_set_size(node->layers, 0);
    g_ptr_array_sort(layers, compare_orders);
    add_layers(node, layers, &(MwNodeLayer){.shown = TRUE}, 0);
    mw_node_read_collisions(node);
}

MwNode *
mw_campaign_node(MwCampaign *campaign, const char *id)
{
    MwNode *node = id ? g_hash_table_lookup(campaign->current_nodes, id) : NULL;

    if (node)
        return node;

    JsonObject *record = mw_campaign_get(campaign, MW_KEY(NODES, id, ""));

    if (!record)
        return NULL;
    if (!campaign->nodes)
        campaign->nodes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, node_free);
    node = g_hash_table_lookup(campaign->nodes, id);
    if (!node) {
        node = g_new0(MwNode, 1);
        node->campaign = campaign;
        node->id = g_strdup(id);
        node->layers = g_array_new(FALSE, FALSE, sizeof(MwNodeLayer));
        g_array_set_clear_func(node->layers, layer_clear);
        node->links = mw_campaign_plane(campaign, MW_KEY(LINKS, id, ""));
        node->revealed = mw_campaign_plane(campaign, MW_KEY(REVEALED, id, ""));
        node->sight = mw_campaign_plane(campaign, MW_KEY(SIGHT, id, ""));
        node->features = mw_campaign_features(campaign, id);
        node->tile_rules = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        g_hash_table_insert(campaign->nodes, node->id, node);
    }
    refresh(node, record);
    return node;
}

MwNode *
mw_campaign_find_node(MwCampaign *campaign, const char *word, GError **error)
{
    MwNode *node = mw_campaign_node(campaign, word);

    if (node)
        return node;

    g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, MW_TABLE_NODES, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];
        const char *name = mw_json_peek_string(slot->record, "name");

        g_ptr_array_add(names, (gpointer)name);
        if (!g_str_equal(name, word))
            continue;
        if (node)
            return mw_fail_null(error, MW_ERROR_INVALID_INPUT,
                                "several nodes are called \"%s\"; use an id, such as %s or %s",
                                word, node->id, slot->key.scope);
        node = mw_campaign_node(campaign, slot->key.scope);
    }
    if (node)
        return node;

    g_autofree char *hint = mw_text_suggest(word, names);

    return mw_fail_null(error, MW_ERROR_NOT_FOUND, "there is no node \"%s\"%s", word, hint);
}

gboolean
mw_node_check_point(const MwNode *node, MwPoint at, GError **error)
{
    MwRect bounds = node->bounds;

    return mw_rect_contains(bounds, at) ||
           mw_fail(error, MW_ERROR_INVALID_INPUT,
                   "%d,%d is outside \"%s\", which runs from %d,%d to %d,%d", at.x, at.y,
                   mw_node_text(node, "name"), bounds.x, bounds.y, bounds.x + bounds.width - 1,
                   bounds.y + bounds.height - 1);
}

typedef struct {
    MwMeaning meaning;
    MwTraits traits;
    /* Those that its record states, or NULL. */
    JsonObject *stated;
} TileRules;

static const TileRules *
find_rules(MwNode *node, MwCell cell)
{
    gpointer symbol = GUINT_TO_POINTER(MW_CELL_INDEX(cell));
    TileRules *rules = g_hash_table_lookup(node->tile_rules, symbol);

    if (rules)
        return rules;

    const char *name = mw_campaign_name(node->campaign, cell);
    JsonObject *record = mw_campaign_get(node->campaign, MW_KEY(TILES, node->id, name));
    const char *own = mw_json_peek_string(record, "meaning");
    const MwCatalogTile *usual = mw_catalog_find(name);
    MwTile tile = {.name = (char *)name,
                   .meaning = usual && !own ? usual->meaning : mw_meaning_parse(own),
                   .traits = mw_json_peek_object(record, "traits")};

    rules = g_new(TileRules, 1);
    *rules = (TileRules){tile.meaning, mw_tile_traits(&tile), tile.traits};
    g_hash_table_insert(node->tile_rules, symbol, rules);
    return rules;
}

MwMeaning
mw_node_tile_meaning(MwNode *node, MwCell cell)
{
    return find_rules(node, cell)->meaning;
}

const MwTraits *
mw_node_tile_traits(MwNode *node, const MwNodeLayer *layer, MwCell cell)
{
    const TileRules *rules = find_rules(node, cell);

    return layer->meaning && layer->meaning != rules->meaning ? mw_meaning_traits(layer->meaning)
                                                              : &rules->traits;
}

static gboolean
is_trap(MwNode *node, const MwNodeLayer *layer, MwCell cell)
{
    return mw_node_tile_traits(node, layer, cell)->hidden_until_found &&
           mw_node_tile_meaning(node, cell) != MW_MEANING_DOOR;
}

/* Returns the tile that a layer shows on a cell. If it is to be `bare`, a trap is none. */
static MwCell
shown_tile(MwNode *node, const MwNodeLayer *layer, MwPoint at, gboolean bare)
{
    MwCell cell = layer->counts ? mw_plane_get(layer->paint, at) : 0;

    return cell && bare && is_trap(node, layer, cell) ? 0 : cell;
}

/* Returns the traits that the lowest `height` layers give a cell. */
static MwTraits
stack_traits(MwNode *node, MwPoint at, guint height, gboolean bare)
{
    while (height-- > 0) {
        const MwNodeLayer *layer = mw_node_layer(node, height);
        MwCell cell = shown_tile(node, layer, at, bare);
        const TileRules *rules = cell ? find_rules(node, cell) : NULL;

        if (rules && (layer->meaning || rules->meaning))
            return *mw_node_tile_traits(node, layer, cell);
        if (rules && rules->stated) {
            MwTraits traits = stack_traits(node, at, height, bare);

            mw_traits_apply(&traits, rules->stated);
            return traits;
        }
    }
    return *mw_meaning_traits(MW_MEANING_NONE);
}

static MwMeaning
stack_meaning(MwNode *node, MwPoint at, gboolean bare)
{
    for (guint i = node->layers->len; i-- > 0;) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = shown_tile(node, layer, at, bare);

        if (cell && (layer->meaning || mw_node_tile_meaning(node, cell)))
            return layer->meaning ? layer->meaning : mw_node_tile_meaning(node, cell);
    }
    return MW_MEANING_NONE;
}

/* Returns whether collisions make a wall of a cell. What blocks already stays what it is, and so
 * does a door. */
static gboolean
is_marked_as_wall(MwNode *node, MwPoint at, gboolean bare)
{
    if (!node->collisions || !(mw_node_marks(node, at) & MW_COLLISION_BLOCKED))
        return FALSE;

    MwMeaning meaning = stack_meaning(node, at, bare);

    return meaning != MW_MEANING_DOOR && !mw_meaning_blocks(meaning);
}

static MwTraits
cell_traits(MwNode *node, MwPoint at, gboolean bare)
{
    return is_marked_as_wall(node, at, bare) ? *mw_meaning_traits(MW_MEANING_WALL)
                                             : stack_traits(node, at, node->layers->len, bare);
}

MwTraits
mw_node_traits(MwNode *node, MwPoint at)
{
    return cell_traits(node, at, FALSE);
}

MwTraits
mw_node_bare_traits(MwNode *node, MwPoint at)
{
    return cell_traits(node, at, TRUE);
}

MwMeaning
mw_node_meaning(MwNode *node, MwPoint at)
{
    return is_marked_as_wall(node, at, FALSE) ? MW_MEANING_WALL : stack_meaning(node, at, FALSE);
}

MwMeaning
mw_node_bare_meaning(MwNode *node, MwPoint at)
{
    return is_marked_as_wall(node, at, TRUE) ? MW_MEANING_WALL : stack_meaning(node, at, TRUE);
}

gboolean
mw_node_has_tile(const MwNode *node, MwPoint at)
{
    for (guint i = 0; i < node->layers->len; i++)
        if (mw_node_layer(node, i)->shown && mw_plane_get(mw_node_layer(node, i)->paint, at))
            return TRUE;
    return FALSE;
}

gboolean
mw_node_shows_picture(const MwNode *node)
{
    for (guint i = 0; i < node->layers->len; i++)
        if (mw_node_layer(node, i)->shown && mw_node_layer(node, i)->holds_picture)
            return TRUE;
    return FALSE;
}

gboolean
mw_node_is_picture(const MwNode *node)
{
    gboolean has_tiles = FALSE;

    for (guint i = 0; i < node->layers->len; i++)
        has_tiles |= mw_grid_count(mw_node_layer(node, i)->paint->cells) > 0;
    return mw_node_shows_picture(node) || (!has_tiles && node->features->lines > 0);
}

gboolean
mw_node_has_ground(const MwNode *node, MwPoint at)
{
    gboolean has_picture = FALSE;

    if (mw_node_has_tile(node, at))
        return TRUE;
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);

        if (layer->shown && layer->holds_picture && mw_rect_contains(layer->covered, at))
            return TRUE;
        has_picture |= layer->shown && layer->holds_picture;
    }
    return node->features->lines && !has_picture && mw_rect_contains(node->bounds, at) &&
           mw_node_is_picture(node);
}

static gboolean
can_stand(MwNode *node, MwPoint at, gboolean in_doorway)
{
    return mw_node_bare_traits(node, at).walkable && mw_node_has_ground(node, at) &&
           (in_doorway || mw_node_bare_meaning(node, at) != MW_MEANING_DOOR);
}

/* Makes `at` the `best` if it will do, and the square of its distance is less than the `least`. */
static void
try_footing(MwNode *node, MwPoint near, MwPoint at, gboolean in_doorway, MwPoint *best,
            double *least)
{
    double distance = mw_projection_distance_squared(&node->projection, near, at);

    if (distance < *least && mw_rect_contains(node->bounds, at) &&
        can_stand(node, at, in_doorway)) {
        *least = distance;
        *best = at;
    }
}

static MwPoint
find_footing(MwNode *node, MwPoint near, gboolean in_doorway)
{
    MwRect bounds = node->bounds;
    double least = G_MAXDOUBLE;

    near = mw_rect_clamp(bounds, near);
    if (can_stand(node, near, in_doorway))
        return near;

    MwPoint best = near;
    MwRect around = mw_node_is_picture(node)
                        ? mw_rect_grow((MwRect){near.x, near.y, 1, 1}, FOOTING_REACH)
                        : (MwRect){0};

    MW_FOR_CELLS (at, around)
        try_footing(node, near, at, in_doorway, &best, &least);
    for (guint i = 0; i < node->layers->len; i++) {
        g_auto(MwGridIter) it = mw_grid_iter(mw_node_layer(node, i)->paint->cells);

        while (mw_grid_next(&it))
            try_footing(node, near, (MwPoint){it.x, it.y}, in_doorway, &best, &least);
    }
    return best;
}

MwPoint
mw_node_find_footing(MwNode *node, MwPoint near)
{
    return find_footing(node, near, TRUE);
}

/* From a doorway that nobody chose, the party would see into both rooms. */
MwPoint
mw_node_start(MwNode *node)
{
    JsonObject *start = mw_json_peek_object(node->record, "start");
    MwRect bounds = node->bounds;
    MwPoint middle = {bounds.x + bounds.width / 2, bounds.y + bounds.height / 2};

    return find_footing(node, start ? mw_record_point(start) : middle, start != NULL);
}

gboolean
mw_node_is_undiscovered(const MwNode *node, MwPoint at)
{
    g_autofree char *name = mw_cell_name(at);

    return mw_cell_is_undiscovered(mw_campaign_get(node->campaign, MW_KEY(CELLS, node->id, name)));
}
