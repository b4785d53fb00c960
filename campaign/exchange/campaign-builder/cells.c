/* Decodes a node's cells, from run lists or from whole tiles. */
#include "builder.h"

#define MAX_NODE_CELLS 1000000
#define MAX_CELLS 2000000
#define MAX_SPAN 64

static gsize
count_cells(const BuilderNode *node)
{
    return (gsize)node->bounds.width * node->bounds.height;
}

static gsize
position_of(const BuilderNode *node, MwPoint at)
{
    return (gsize)at.y * node->bounds.width + at.x;
}

static MwGrid *
plane_of(const BuilderNode *node, MwTable table)
{
    /* Past the journal: nothing of a bundle is ever rolled back. */
    return mw_campaign_plane(node->builder->campaign, (MwKey){table, node->id, ""})->cells;
}

static JsonArray *
list_in(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
}

static JsonNode *
item_of(JsonArray *list, guint index)
{
    return index < mw_json_length(list) ? json_array_get_element(list, index) : NULL;
}

static gboolean
is_blank(JsonNode *name)
{
    return !name || JSON_NODE_HOLDS_NULL(name) || g_strcmp0(mw_json_to_string(name), "") == 0;
}

/* Returns a stack, which the node owns, or NULL if one of its names is bad. */
static const GPtrArray *
add_stack(BuilderNode *node, JsonNode *base, JsonNode *overlay)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    JsonArray *list = list_in(overlay);
    guint overlays = list ? mw_json_length(list) : !is_blank(overlay);
    gboolean sound = TRUE;

    for (guint i = 0; i <= overlays; i++) {
        JsonNode *above = list && i ? item_of(list, i - 1) : overlay;
        const BuilderArt *art = builder_art(node->builder, i ? above : base);

        sound &= art || (i == 0 && is_blank(base));
        g_ptr_array_add(stack, (gpointer)art);
    }
    node->damaged |= !sound;
    g_ptr_array_add(node->stacks, sound ? g_ptr_array_ref(stack) : NULL);
    return node->stacks->pdata[node->stacks->len - 1];
}

static void
read_palette(BuilderNode *node)
{
    JsonArray *refs = mw_json_peek_array(node->rest, "refs");

    for (guint i = 0; i < mw_json_length(refs); i++) {
        JsonNode *entry = item_of(refs, i);
        JsonArray *pair = list_in(entry);
        JsonNode *base = pair ? item_of(pair, 0) : entry;

        if (base && !JSON_NODE_HOLDS_NULL(base)) {
            add_stack(node, base, item_of(pair, 1));
        } else {
            node->damaged = TRUE;
            g_ptr_array_add(node->stacks, NULL);
        }
    }
}

/* Returns a new array with an index below `limit`, or -1, for each position. */
static int *
read_runs(BuilderNode *node, const char *name, guint limit)
{
    JsonArray *runs = mw_json_peek_array(node->rest, name);
    gsize cells = count_cells(node);
    int *indexes = g_new(int, cells);
    gsize next = 0;

    node->damaged |= !runs && mw_json_member(node->rest, name);
    for (guint i = 0; i < mw_json_length(runs); i++) {
        JsonArray *pair = list_in(item_of(runs, i));
        gint64 index;
        gint64 count = 1;

        if (pair ? mw_json_length(pair) != 2 || !mw_json_to_int(item_of(pair, 0), &index) ||
                       !mw_json_to_int(item_of(pair, 1), &count) || count < 1
                 : !mw_json_to_int(item_of(runs, i), &index)) {
            node->damaged = TRUE;
            break;
        }
        node->damaged |= index < -1 || index >= limit || (gsize)count > cells - next;
        for (; count > 0 && next < cells; count--)
            indexes[next++] = index >= 0 && index < limit ? (int)index : -1;
    }
    while (next < cells)
        indexes[next++] = -1;
    return indexes;
}

static void
read_fog(BuilderNode *node)
{
    JsonArray *runs = mw_json_peek_array(node->rest, "fog");
    MwGrid *revealed = plane_of(node, MW_TABLE_REVEALED);
    gsize width = node->bounds.width;
    gsize next = 0;

    node->damaged |= !runs && mw_json_member(node->rest, "fog");
    for (guint i = 0; i < mw_json_length(runs); i++) {
        gint64 count;

        if (!mw_json_to_int(item_of(runs, i), &count) || count < 0) {
            node->damaged = TRUE;
            return;
        }
        for (; count > 0 && next < count_cells(node); count--, next++)
            if (i % 2 && node->tiles[next])
                mw_grid_set(revealed, (int)(next % width), (int)(next / width), 1);
    }
}

/* Returns the symbol of a node, or 0 if there is no such node. */
static MwCell
find_target(const BuilderNode *node, JsonNode *target)
{
    MwCampaign *campaign = node->builder->campaign;
    const char *id = mw_json_to_string(target);

    return mw_campaign_get(campaign, MW_KEY(NODES, id, "")) ? mw_campaign_symbol(campaign, id) : 0;
}

static void
read_links(BuilderNode *node)
{
    JsonArray *targets = mw_json_peek_array(node->rest, "links");
    g_autofree int *indexes = read_runs(node, "linkCells", mw_json_length(targets));
    MwGrid *links = plane_of(node, MW_TABLE_LINKS);

    MW_FOR_CELLS (at, node->bounds) {
        gsize position = position_of(node, at);

        if (indexes[position] < 0)
            continue;

        MwCell target =
            node->tiles[position] ? find_target(node, item_of(targets, indexes[position])) : 0;

        node->damaged |= !target;
        mw_grid_set(links, at.x, at.y, target);
    }
}

static void
read_run_lists(BuilderNode *node)
{
    static const char *const lists[] = {"refs", "cells", "fog", "links", "linkCells"};

    read_palette(node);

    g_autofree int *indexes = read_runs(node, "cells", node->stacks->len);

    for (gsize i = 0; i < count_cells(node); i++)
        node->tiles[i] = indexes[i] < 0 ? NULL : node->stacks->pdata[indexes[i]];
    read_fog(node);
    read_links(node);
    /* Damaged lists are kept as they were, for whoever would repair them. */
    for (guint i = 0; i < G_N_ELEMENTS(lists) && !node->damaged; i++)
        json_object_remove_member(node->rest, lists[i]);
}

static void
read_whole_tile(BuilderNode *node, JsonObject *tile, MwPoint at)
{
    const GPtrArray *stack =
        add_stack(node, mw_json_member(tile, "imageRef"), mw_json_member(tile, "overlayRef"));

    if (!stack)
        return;
    node->tiles[position_of(node, at)] = stack;
    json_object_remove_member(tile, "imageRef");
    json_object_remove_member(tile, "overlayRef");
    mw_grid_set(plane_of(node, MW_TABLE_REVEALED), at.x, at.y, builder_take_flag(tile, "revealed"));
}

static void
read_link(BuilderNode *node, JsonObject *tile, MwPoint at)
{
    JsonNode *child = mw_json_member(tile, "childNodeId");
    MwCell target = find_target(node, child);

    mw_grid_set(plane_of(node, MW_TABLE_LINKS), at.x, at.y, target);
    node->damaged |= child && !target;
    if (target || !child)
        json_object_remove_member(tile, "childNodeId");
}

static void
read_notes(const BuilderNode *node, JsonObject *tile, MwPoint at)
{
    static const char *const flags[] = {"discoverable", "discovered"};
    const MwOption *kinds = mw_options_find(mw_tables[MW_TABLE_CELLS].fields, "poi");
    JsonObject *metadata = mw_json_peek_object(tile, "metadata");
    const char *kind = mw_json_peek_string(metadata, "poiType");
    g_autoptr(JsonObject) record = json_object_new();
    g_autofree char *name = mw_cell_name(at);
    int span = builder_take_int(tile, "span", 1, MAX_SPAN, 1);

    if (span > 1)
        json_object_set_int_member(record, "span", span);
    if (kind && *kind && !g_strv_contains(kinds->choices, kind))
        json_object_set_string_member(record, "poi", "custom");
    else
        builder_move_text(record, "poi", metadata, "poiType", BUILDER_MAX_NAME);
    for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
        if (builder_take_flag(metadata, flags[i]))
            json_object_set_boolean_member(record, flags[i], TRUE);
    builder_move_text(record, "note", metadata, "notes", BUILDER_MAX_TEXT);
    builder_prune(tile, "metadata");
    mw_campaign_put(node->builder->campaign, MW_KEY(CELLS, node->id, name),
                    json_object_get_size(record) ? g_steal_pointer(&record) : NULL);
}

/* Leaves only the entries that still say something. */
static void
read_tile_list(BuilderNode *node, gboolean whole, gboolean has_links)
{
    JsonArray *tiles = mw_json_peek_array(node->rest, "tiles");

    if (!tiles)
        return;

    JsonArray *left = json_array_new();

    for (guint i = 0; i < mw_json_length(tiles); i++) {
        JsonObject *tile = builder_object(item_of(tiles, i));
        const char *id = mw_json_peek_string(tile, "id");
        MwPoint at;
        gboolean found = id && mw_cell_parse(id, &at) && mw_rect_contains(node->bounds, at);

        if (found && whole)
            read_whole_tile(node, tile, at);
        found = found && node->tiles[position_of(node, at)];
        if (found && !has_links)
            read_link(node, tile, at);
        if (found)
            read_notes(node, tile, at);
        node->damaged |= !found;
        if (!found || json_object_get_size(tile) > 1)
            json_array_add_element(left, json_array_dup_element(tiles, i));
    }
    json_object_set_array_member(node->rest, "tiles", left);
    builder_prune(node->rest, "tiles");
}

static void
stack_free(gpointer stack)
{
    if (stack)
        g_ptr_array_unref(stack);
}

gboolean
builder_read_cells(Builder *builder, const char *id, JsonObject *rest, GError **error)
{
    g_autoptr(GPtrArray) stacks = g_ptr_array_new_with_free_func(stack_free);
    MwRect bounds = mw_record_rect(mw_campaign_get(builder->campaign, MW_KEY(NODES, id, "")));
    BuilderNode node = {builder, id, bounds, rest, stacks};
    gint64 cells = (gint64)count_cells(&node);
    gboolean whole = !mw_json_peek_array(rest, "cells");
    gboolean has_links = !whole && mw_json_peek_array(rest, "links");

    if (cells > MAX_NODE_CELLS || builder->cells + cells > MAX_CELLS) {
        builder_warn(builder, "node \"%s\" is left empty: the limit is %d cells %s", id,
                     cells > MAX_NODE_CELLS ? MAX_NODE_CELLS : MAX_CELLS,
                     cells > MAX_NODE_CELLS ? "in a node" : "in all");
        return TRUE;
    }
    builder->cells += cells;

    g_autofree const GPtrArray **tiles = g_new0(const GPtrArray *, cells);

    node.tiles = tiles;
    if (!whole)
        read_run_lists(&node);
    read_tile_list(&node, whole, has_links);
    if (node.damaged)
        builder_warn(builder, "node \"%s\" has damaged tiles or links, which were left out", id);
    return builder_paint(&node, error);
}
