/* Everything that a player learns is copied into the view here, field by named field. */
#include "campaign/play/play.h"
#include "view.h"

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

struct MwView {
    MwCampaign *truth, *seen;
    /* For each node of `seen`, by its symbol there: how many cells show each tile. */
    GHashTable *uses;
};

/* Work on one node. Players get its visible layers pressed together, since even the number and the
 * names of the real ones could tell them something. */
typedef struct {
    MwView *view;
    const char *id;
    /* NULL if players do not know it. */
    MwNode *node;
    /* Of MwSlot: the planes of its stacks, from the bottom. */
    GPtrArray *levels;
    MwSlot *links, *revealed;
    GHashTable *uses;
    /* Whether any cell has notes, in truth or as seen. */
    gboolean has_notes;
} NodeView;

/* Returns a new record with the named fields of `record`, or NULL if that is NULL. */
static JsonObject *
pick(JsonObject *record, const char *const *names)
{
    JsonObject *picked = record ? json_object_new() : NULL;

    for (; record && *names; names++)
        mw_json_copy_member(picked, record, *names);
    return picked;
}

static void
show(const MwView *view, MwKey key, JsonObject *record)
{
    mw_campaign_put(view->seen, key, record);
}

static gboolean
is_known(const MwView *view, const char *id)
{
    return mw_campaign_get(view->seen, MW_KEY(NODES, id, "")) != NULL;
}

static MwSlot *
level(const NodeView *shown, guint index)
{
    while (shown->levels->len <= index) {
        g_autofree char *name = g_strdup_printf("%u", shown->levels->len + 1);

        g_ptr_array_add(shown->levels,
                        mw_campaign_plane(shown->view->seen, MW_KEY(PAINT, shown->id, name)));
    }
    return shown->levels->pdata[index];
}

static void
count_use(const NodeView *shown, MwCell cell, int change)
{
    gpointer symbol = GUINT_TO_POINTER(MW_CELL_INDEX(cell));

    if (cell)
        g_hash_table_insert(
            shown->uses, symbol,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(shown->uses, symbol)) + change));
}

static void
show_tile(const NodeView *shown, guint index, MwPoint at, MwCell cell)
{
    MwSlot *plane = level(shown, index);
    MwCell old = mw_plane_get(plane, at);

    if (old == cell)
        return;
    count_use(shown, old, -1);
    count_use(shown, cell, 1);
    mw_plane_set(plane, at, cell);
}

/* Above its ground, that is the marker of a point. */
static gboolean
is_marker(MwNode *node, MwCell cell)
{
    return mw_node_tile_meaning(node, cell) == MW_MEANING_FEATURE;
}

static void
show_notes(const NodeView *shown, MwKey key, gboolean visible)
{
    JsonObject *record =
        pick(visible ? mw_campaign_get(shown->view->truth, key) : NULL, NAMES("span", "poi"));

    if (record && json_object_get_size(record) == 0)
        g_clear_pointer(&record, json_object_unref);
    show(shown->view, key, record);
}

static void
show_cell(const NodeView *shown, MwPoint at)
{
    const MwView *view = shown->view;
    MwNode *node = shown->node && mw_plane_get(shown->node->revealed, at) ? shown->node : NULL;
    guint height = 0;

    if (!node && !mw_plane_get(shown->revealed, at))
        return;

    g_autofree char *name = shown->has_notes ? mw_cell_name(at) : NULL;
    MwKey notes = MW_KEY(CELLS, shown->id, name);
    gboolean hidden = name && mw_cell_is_undiscovered(mw_campaign_get(view->truth, notes));

    if (name)
        show_notes(shown, notes, node && !hidden);
    for (guint i = 0; node && i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);
        MwCell cell = layer->shown ? mw_plane_get(layer->paint, at) : 0;

        if (cell && !(hidden && height && is_marker(node, cell)))
            show_tile(shown, height++, at,
                      mw_campaign_translate(view->seen, view->truth, MW_TABLE_PAINT, cell));
    }
    while (mw_plane_get(level(shown, height), at))
        show_tile(shown, height++, at, 0);

    const char *target = mw_campaign_name(view->truth, node ? mw_plane_get(node->links, at) : 0);
    gboolean leads = is_known(view, target) && !hidden;

    mw_plane_set(shown->links, at, leads ? mw_campaign_symbol(view->seen, target) : 0);
    mw_plane_set(shown->revealed, at, node != NULL);
}

static void
show_cell_runs(const NodeView *shown, const GArray *cell_runs)
{
    for (guint i = 0; i < cell_runs->len; i++) {
        MwCellRun each = g_array_index(cell_runs, MwCellRun, i);

        for (; each.length > 0; each.length--, each.at.x++)
            show_cell(shown, each.at);
    }
}

static void
show_all_of(const NodeView *shown, const MwSlot *plane)
{
    g_autoptr(MwDelta) cells = mw_delta_new();

    mw_delta_add_slot(cells, plane, (MwRect){0});
    show_cell_runs(shown, ((const MwChange *)cells->pdata[0])->cell_runs);
}

static gboolean
show_tile_record(gpointer symbol, gpointer count, gpointer user)
{
    const NodeView *shown = user;
    const MwView *view = shown->view;
    MwKey key = MW_KEY(TILES, shown->id, mw_campaign_name(view->seen, GPOINTER_TO_UINT(symbol)));
    JsonObject *tile = count ? mw_campaign_get(view->truth, key) : NULL;
    JsonObject *record = pick(tile, NAMES("meaning", "glyph", "art"));
    g_autoptr(JsonObject) traits = pick(mw_json_peek_object(tile, "traits"),
                                        NAMES("crossing", "moveCost", "walkable", "blocksSight",
                                              "lightRadius", "lightColor", "joins"));

    if (traits && json_object_get_size(traits))
        json_object_set_object_member(record, "traits", g_steal_pointer(&traits));
    show(view, key, record);
    return !count;
}

static void
show_layer_records(const NodeView *shown)
{
    for (guint i = 0; i < shown->levels->len; i++) {
        const MwSlot *plane = level(shown, i);
        JsonObject *record = mw_grid_count(plane->cells) ? json_object_new() : NULL;
        g_autofree char *name = g_strconcat("Layer ", plane->key.name, NULL);

        if (record) {
            json_object_set_string_member(record, "name", name);
            json_object_set_int_member(record, "order", i);
        }
        show(shown->view, MW_KEY(LAYERS, shown->id, plane->key.name), record);
    }
}

/* `changes` are those within the node; if it is NULL, all of the node is looked at again. */
static void
show_node(MwView *view, const char *id, const GPtrArray *changes)
{
    gpointer symbol = GUINT_TO_POINTER(mw_campaign_symbol(view->seen, id));
    g_autoptr(GPtrArray) levels = g_ptr_array_new();

    if (!g_hash_table_contains(view->uses, symbol))
        g_hash_table_insert(view->uses, symbol, g_hash_table_new(NULL, NULL));

    NodeView shown = {view,
                      id,
                      is_known(view, id) ? mw_campaign_node(view->truth, id) : NULL,
                      levels,
                      mw_campaign_plane(view->seen, MW_KEY(LINKS, id, "")),
                      mw_campaign_plane(view->seen, MW_KEY(REVEALED, id, "")),
                      g_hash_table_lookup(view->uses, symbol),
                      mw_campaign_has_any(view->truth, MW_TABLE_CELLS, id) ||
                          mw_campaign_has_any(view->seen, MW_TABLE_CELLS, id)};
    gboolean whole = !changes;
    MwPoint at;

    for (guint i = 0; changes && i < changes->len; i++) {
        const MwChange *change = changes->pdata[i];

        whole |= change->key.table == MW_TABLE_LAYERS;
        if (change->cell_runs)
            show_cell_runs(&shown, change->cell_runs);
        else if (change->key.table == MW_TABLE_CELLS && mw_cell_parse(change->key.name, &at))
            show_cell(&shown, at);
    }
    if (whole)
        show_all_of(&shown, shown.revealed);
    if (whole && shown.node)
        show_all_of(&shown, shown.node->revealed);
    g_hash_table_foreach_remove(shown.uses, show_tile_record, &shown);
    show_layer_records(&shown);
}

static gboolean
is_shown_character(JsonObject *marker)
{
    return mw_marker_is(marker, "character") && !mw_json_peek_bool(marker, "hidden", FALSE);
}

/* Returns a new set of the ids of the nodes that the party or a character is in. */
static GHashTable *
find_occupied(const MwView *view)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list(view->truth, MW_TABLE_MARKERS, NULL);
    GHashTable *occupied = g_hash_table_new(g_str_hash, g_str_equal);
    const char *party =
        mw_json_peek_string(mw_campaign_get(view->truth, MW_KEY(PARTY, "", "")), "node");

    if (party)
        g_hash_table_add(occupied, (gpointer)party);
    for (guint i = 0; i < markers->len; i++) {
        JsonObject *marker = ((const MwSlot *)markers->pdata[i])->record;
        const char *node = is_shown_character(marker)
                               ? mw_json_peek_string(mw_json_peek_object(marker, "at"), "node")
                               : NULL;

        if (node)
            g_hash_table_add(occupied, (gpointer)node);
    }
    return occupied;
}

/* Players know a node that one of them is in, or of which they have seen a cell. `*occupied` is
 * found when it is first needed. */
static gboolean
should_know(const MwView *view, const char *id, GHashTable **occupied)
{
    const MwNode *node = mw_campaign_node(view->truth, id);

    if (!node || mw_grid_count(node->revealed->cells))
        return node != NULL;
    if (!*occupied)
        *occupied = find_occupied(view);
    return g_hash_table_contains(*occupied, id);
}

static void
show_node_record(const MwView *view, const char *id, gboolean known)
{
    MwKey key = MW_KEY(NODES, id, "");
    JsonObject *record =
        pick(known ? mw_campaign_get(view->truth, key) : NULL,
             NAMES("name", "parent", "kind", "environ", "x", "y", "width", "height"));

    if (record && !is_known(view, mw_json_peek_string(record, "parent")))
        json_object_remove_member(record, "parent");
    show(view, key, record);
}

/* When players learn or lose a node, the links to it and the parent of its children follow. */
static void
show_neighbours(MwView *view)
{
    g_autoptr(GPtrArray) nodes = mw_campaign_list(view->seen, MW_TABLE_NODES, NULL);

    for (guint i = 0; i < nodes->len; i++) {
        const char *id = ((const MwSlot *)nodes->pdata[i])->key.scope;
        const MwNode *node = mw_campaign_node(view->truth, id);
        g_autoptr(MwDelta) links = mw_delta_new();

        show_node_record(view, id, TRUE);
        mw_delta_add_slot(links, node->links, mw_grid_bounds(node->revealed->cells));
        show_node(view, id, links);
    }
}

static JsonObject *
pick_marker(const MwView *view, const GArray *travellers, JsonObject *marker)
{
    JsonObject *place = mw_json_peek_object(marker, "at");
    const MwNode *node = mw_campaign_node(view->seen, mw_json_peek_string(place, "node"));
    gboolean in_sight = mw_marker_is(marker, "creature")
                            ? mw_travellers_sense(travellers, place)
                            : node && mw_plane_get(node->revealed, mw_record_point(place));

    if (mw_json_peek_bool(marker, "hidden", FALSE) ||
        (mw_marker_is(marker, "creature") && !in_sight))
        return NULL;
    return pick(marker, in_sight || mw_marker_is(marker, "character")
                            ? NAMES("kind", "name", "text", "disposition", "at")
                            : NAMES("kind", "name", "text"));
}

/* Shows the markers that `campaign` has; creatures only with `travellers`. */
static void
show_listed(const MwView *view, const MwCampaign *campaign, const GArray *travellers)
{
    g_autoptr(GPtrArray) markers = mw_campaign_list(campaign, MW_TABLE_MARKERS, NULL);

    for (guint i = 0; i < markers->len; i++) {
        MwKey key = ((const MwSlot *)markers->pdata[i])->key;
        JsonObject *marker = mw_campaign_get(view->truth, key);

        if (travellers || !mw_marker_is(marker, "creature"))
            show(view, key, pick_marker(view, travellers, marker));
        else if (!mw_marker_is(mw_campaign_get(view->seen, key), "creature"))
            show(view, key, NULL);
    }
}

/* Creatures come last, since only the characters that players know of can sense one. */
static void
show_markers(const MwView *view)
{
    show_listed(view, view->seen, NULL);
    show_listed(view, view->truth, NULL);

    g_autoptr(GArray) travellers = mw_campaign_travellers(view->seen);

    show_listed(view, view->truth, travellers);
}

static void
show_record(const MwView *view, MwKey key)
{
    JsonObject *record = mw_campaign_get(view->truth, key);

    if (key.table == MW_TABLE_CAMPAIGN)
        show(view, key, pick(record, NAMES("name", "splitParty")));
    else if (key.table == MW_TABLE_PARTY)
        show(view, key, pick(record, NAMES("node", "x", "y")));
    else if (key.table == MW_TABLE_CLOCK)
        show(view, key, pick(record, NAMES("day", "watch", "minutes")));
    else if (key.table == MW_TABLE_DATA)
        show(view, key,
             pick(mw_json_peek_bool(record, "shared", FALSE) ? record : NULL,
                  NAMES("value", "shared")));
}

/* Returns the list, which `nodes` owns, of the changes within a node. */
static GPtrArray *
note_node(GHashTable *nodes, const char *id)
{
    if (id && !g_hash_table_contains(nodes, id))
        g_hash_table_insert(nodes, (gpointer)id, g_ptr_array_new());
    return id ? g_hash_table_lookup(nodes, id) : NULL;
}

static void
note_places(GHashTable *nodes, JsonObject *record)
{
    note_node(nodes, mw_json_peek_string(record, "node"));
    note_node(nodes, mw_json_peek_string(mw_json_peek_object(record, "at"), "node"));
}

static void
show_nodes(MwView *view, GHashTable *nodes)
{
    g_autoptr(GList) ids = g_hash_table_get_keys(nodes);
    g_autoptr(GHashTable) turned = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) occupied = NULL;

    for (GList *id = ids; id; id = id->next) {
        gboolean known = should_know(view, id->data, &occupied);

        if (known != is_known(view, id->data))
            g_hash_table_add(turned, id->data);
        show_node_record(view, id->data, known);
    }
    for (GList *id = ids; id; id = id->next) {
        if (g_hash_table_contains(turned, id->data))
            show_node(view, id->data, NULL);
        else if (is_known(view, id->data))
            show_node(view, id->data, g_hash_table_lookup(nodes, id->data));
    }
    if (g_hash_table_size(turned))
        show_neighbours(view);
}

MwDelta *
mw_view_follow(MwView *view, const MwDelta *delta)
{
    g_autoptr(GHashTable) nodes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    gboolean markers = FALSE;

    for (guint i = 0; i < delta->len; i++) {
        MwChange *change = delta->pdata[i];
        MwTable table = change->key.table;

        show_record(view, change->key);
        markers |= table == MW_TABLE_MARKERS || table == MW_TABLE_REVEALED ||
                   table == MW_TABLE_PARTY || table == MW_TABLE_CAMPAIGN;
        if (table >= MW_TABLE_NODES && table != MW_TABLE_FEATURES)
            g_ptr_array_add(note_node(nodes, change->key.scope), change);
        if (table == MW_TABLE_PARTY || table == MW_TABLE_MARKERS) {
            note_places(nodes, change->before);
            note_places(nodes, change->after);
        }
    }
    show_nodes(view, nodes);
    if (markers)
        show_markers(view);

    MwDelta *seen = mw_campaign_delta(view->seen);

    mw_campaign_keep(view->seen);
    view->seen->revision = view->truth->revision;
    return seen;
}

MwView *
mw_view_new(MwCampaign *campaign)
{
    MwView *view = g_new(MwView, 1);
    g_autoptr(MwDelta) records = mw_delta_new();

    *view = (MwView){campaign, mw_campaign_new(),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref)};
    /* A node that becomes known is looked at whole, so the top records are enough to start from. */
    for (MwTable table = 0; table <= MW_TABLE_NODES; table++) {
        g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, table, NULL);

        for (guint i = 0; i < slots->len; i++)
            mw_delta_add_slot(records, slots->pdata[i], (MwRect){0});
    }
    g_ptr_array_unref(mw_view_follow(view, records));
    return view;
}

void
mw_view_free(MwView *view)
{
    mw_campaign_free(view->seen);
    g_hash_table_unref(view->uses);
    g_free(view);
}

MwCampaign *
mw_view_campaign(const MwView *view)
{
    return view->seen;
}
