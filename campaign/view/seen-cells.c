/* The tiles, notes, links and fog of the cells that players know. */
#include "seen.h"

#include <string.h>

typedef struct {
    gboolean revealed, undiscovered;
    MwDisguise disguise;
    /* The real ones, if players may know of what they are about; or NULL. */
    JsonObject *notes;
    /* That of its lowest tile. */
    guint first_level;
} SeenCell;

static MwSlot *
level(const MwSeenNode *shown, guint index)
{
    while (shown->levels->len <= index) {
        g_autofree char *name = g_strdup_printf("%u", shown->levels->len + 1);

        g_ptr_array_add(shown->levels,
                        mw_campaign_plane(shown->view->seen, MW_KEY(PAINT, shown->id, name)));
    }
    return shown->levels->pdata[index];
}

static void
count_use(const MwSeenNode *shown, MwCell cell, int change)
{
    gpointer symbol = GUINT_TO_POINTER(MW_CELL_INDEX(cell));

    if (cell)
        g_hash_table_insert(
            shown->uses, symbol,
            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(shown->uses, symbol)) + change));
}

static void
set_cell(MwSlot *plane, MwPoint at, MwCell cell)
{
    if (mw_plane_get(plane, at) != cell)
        mw_plane_set(plane, at, cell);
}

/* Shows the stack from level `first` up, and empties the other levels. */
static void
show_stack(const MwSeenNode *shown, MwPoint at, const GArray *stack, guint first)
{
    for (guint i = 0; i < MAX(first + stack->len, shown->levels->len); i++) {
        const MwPiece *piece =
            i >= first && i - first < stack->len ? &mw_stack_tile(stack, i - first)->piece : NULL;
        MwCell cell = piece ? mw_campaign_symbol(shown->view->seen, piece->name) | piece->flips : 0;
        MwSlot *plane = level(shown, i);
        MwCell old = mw_plane_get(plane, at);

        if (old == cell)
            continue;
        count_use(shown, old, -1);
        count_use(shown, cell, 1);
        mw_plane_set(plane, at, cell);
    }
}

/* Leaves only the tile whose art spans, and returns its level: above the ground of the cells that
 * it covers, unless it is the ground. */
static guint
keep_spanning_tile(GArray *stack)
{
    int subject = mw_stack_subject(stack);

    g_array_remove_range(stack, 0, subject);
    g_array_set_size(stack, 1);
    return subject > 0;
}

static gboolean
covers_revealed(const MwSeenNode *shown, MwPoint at)
{
    int span = shown->node ? (int)mw_grid_get(shown->spans, at.x, at.y) : 0;
    MwRect area = span ? mw_span_area(shown->node, at, span) : (MwRect){0};

    MW_FOR_CELLS (covered, area)
        if (mw_seen_is_revealed(shown, covered))
            return TRUE;
    return FALSE;
}

static void
show_notes(const MwSeenNode *shown, MwPoint at, const SeenCell *cell)
{
    g_autofree char *name = mw_cell_name(at);
    JsonObject *record =
        mw_record_pick(cell->notes, cell->revealed ? NAMES("span", "poi", "pose") : NAMES("span"));

    if (record && json_object_get_size(record) == 0)
        g_clear_pointer(&record, json_object_unref);
    mw_campaign_put(shown->view->seen, MW_KEY(CELLS, shown->id, name), record);
}

/* A link under a trap is the trap's, as a pit's is, unless the cell would have it anyway. */
static gboolean
link_is_hidden(const MwSeenNode *shown, MwPoint at, MwDisguise disguise)
{
    const MwSlot *links = shown->node->links;

    if (disguise != MW_DISGUISE_FLOOR)
        return disguise == MW_DISGUISE_WALL;
    MW_FOR_SIDES (side, &shown->node->projection)
        if (mw_plane_get(links, mw_projection_neighbour(&shown->node->projection, at, side)) ==
                mw_plane_get(links, at) &&
            mw_node_is_outdoors(shown->node))
            return FALSE;
    return mw_stack_find(shown->stack, MW_MEANING_STAIRS_UP) < 0 &&
           mw_stack_find(shown->stack, MW_MEANING_STAIRS_DOWN) < 0 &&
           mw_stack_find(shown->stack, MW_MEANING_DOOR) < 0;
}

static void
show_link(const MwSeenNode *shown, MwPoint at, const SeenCell *cell)
{
    gboolean visible = cell->revealed && !cell->undiscovered;
    const MwView *view = shown->view;
    const char *target =
        mw_campaign_name(view->truth, visible ? mw_plane_get(shown->node->links, at) : 0);
    gboolean leads =
        target && mw_view_knows(view, target) && !link_is_hidden(shown, at, cell->disguise);

    set_cell(shown->links, at, leads ? mw_campaign_symbol(view->seen, target) : 0);
}

void
mw_seen_show_sight(const MwSeenNode *shown, MwPoint at)
{
    set_cell(shown->sight, at,
             mw_seen_is_revealed(shown, at) && mw_plane_get(shown->node->sight, at));
}

/* Leaves the tiles that players see of a cell in the node's `stack`. */
static SeenCell
read_cell(const MwSeenNode *shown, MwPoint at)
{
    SeenCell cell = {.revealed = mw_seen_is_revealed(shown, at)};
    GArray *stack = g_array_set_size(shown->stack, 0);

    if (!cell.revealed && !covers_revealed(shown, at))
        return cell;

    g_autofree char *name = shown->has_notes ? mw_cell_name(at) : NULL;
    JsonObject *notes = mw_campaign_get(shown->view->truth, MW_KEY(CELLS, shown->id, name));

    cell.undiscovered = mw_cell_is_undiscovered(notes);
    mw_stack_read(shown->node, at, stack);
    cell.disguise = mw_stack_disguise(stack, shown->node, at, cell.undiscovered);
    if (cell.disguise <= MW_DISGUISE_BENEATH && (cell.revealed || stack->len))
        cell.notes = notes;
    if (cell.revealed)
        mw_seen_join_wall(shown, at, stack);
    else if (cell.notes)
        cell.first_level = keep_spanning_tile(stack);
    else
        g_array_set_size(stack, 0);
    return cell;
}

void
mw_seen_show_cell(MwSeenNode *shown, MwPoint at)
{
    SeenCell cell = read_cell(shown, at);
    gboolean overhangs = !cell.revealed && cell.notes;

    if (!cell.revealed && !overhangs && !mw_plane_get(shown->revealed, at) &&
        !mw_grid_get(shown->overhangs, at.x, at.y))
        return;
    if (shown->has_notes)
        show_notes(shown, at, &cell);
    show_link(shown, at, &cell);
    set_cell(shown->revealed, at, cell.revealed);
    mw_seen_show_sight(shown, at);
    mw_seen_show_features(shown, at, shown->stack, cell.disguise);
    if (cell.revealed)
        mw_stack_add_pictures(shown->stack, shown->node);
    show_stack(shown, at, shown->stack, cell.first_level);
    mw_grid_set(shown->disguised, at.x, at.y, cell.revealed && cell.disguise);
    mw_grid_set(shown->overhangs, at.x, at.y, overhangs);
}

void
mw_view_layers_at(MwView *view, MwNode *node, MwPoint at, MwCell *cells)
{
    const MwSeenNode *shown = g_hash_table_lookup(view->nodes, node->id);

    memset(cells, 0, node->layers->len * sizeof *cells);
    if (!shown || !node->layers->len)
        return;
    read_cell(shown, at);
    /* Of a disguise and what stands before it on one layer, the disguise stays. */
    for (guint i = shown->stack->len; i-- > 0;) {
        const MwSeenTile *tile = mw_stack_tile(shown->stack, i);

        cells[tile->layer] = mw_campaign_symbol(view->truth, tile->piece.name) | tile->piece.flips;
    }
}

static gboolean
show_tile_record(gpointer symbol, gpointer count, gpointer user)
{
    const MwSeenNode *shown = user;
    const MwView *view = shown->view;
    MwKey key = MW_KEY(TILES, shown->id, mw_campaign_name(view->seen, GPOINTER_TO_UINT(symbol)));

    if (count && !shown->tiles_changed && mw_campaign_get(view->seen, key))
        return FALSE;

    JsonObject *tile = count ? mw_campaign_get(view->truth, key) : NULL;
    JsonObject *record = mw_record_pick(tile, NAMES("meaning", "glyph", "art"));
    g_autoptr(JsonObject) traits =
        mw_record_pick(mw_json_peek_object(tile, "traits"),
                       NAMES("crossing", "moveCost", "walkable", "blocksSight", "lightRadius",
                             "lightColor", "joins"));

    if (traits && json_object_get_size(traits))
        json_object_set_object_member(record, "traits", g_steal_pointer(&traits));
    mw_campaign_put(view->seen, key, record);
    return !count;
}

static void
show_layer_record(const MwSeenNode *shown, guint index)
{
    const MwSlot *plane = level(shown, index);
    MwKey key = MW_KEY(LAYERS, shown->id, plane->key.name);

    if (mw_grid_count(plane->cells) == 0) {
        mw_campaign_put(shown->view->seen, key, NULL);
    } else if (!mw_campaign_get(shown->view->seen, key)) {
        JsonObject *record = json_object_new();
        g_autofree char *name = g_strconcat("Layer ", key.name, NULL);

        json_object_set_string_member(record, "name", name);
        json_object_set_int_member(record, "order", index);
        mw_campaign_put(shown->view->seen, key, record);
    }
}

void
mw_seen_show_palette(MwSeenNode *shown)
{
    g_hash_table_foreach_remove(shown->uses, show_tile_record, shown);
    for (guint i = 0; i < shown->levels->len; i++)
        show_layer_record(shown, i);
}
