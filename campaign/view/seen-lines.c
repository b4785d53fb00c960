/* The walls and doors with `points` that players know. A secret door is one more wall. */
#include "picture-lines.h"

#include <mapwright/walking.h>

#include <math.h>

#define BLOCK_SHIFT 4
#define BLOCK_SIDE (1 << BLOCK_SHIFT)
/* How far beyond a revealed cell a line still shows. A door does when it bars a step from there,
 * and a wall when it was meant to be on the cell's edge. */
#define DOOR_REACH 0.5
#define WALL_REACH 0.125
/* Lines so many cells away have a say in who sees a point. */
#define SOURCE_REACH 2

static MwRect
blocks_of(MwRect area)
{
    MwPoint first = {area.x >> BLOCK_SHIFT, area.y >> BLOCK_SHIFT};

    return (MwRect){first.x, first.y, ((area.x + area.width - 1) >> BLOCK_SHIFT) - first.x + 1,
                    ((area.y + area.height - 1) >> BLOCK_SHIFT) - first.y + 1};
}

void
mw_line_blocks_mark(MwGrid *blocks, MwRect area)
{
    mw_grid_fill(blocks, blocks_of(mw_rect_grow(area, 1)), 1);
}

static gboolean
is_beside_revealed(const MwSeenNode *shown, MwSegment piece, double reach)
{
    MwVertex along = {piece.to.x - piece.from.x, piece.to.y - piece.from.y};
    MwVertex middle = {piece.from.x + along.x / 2, piece.from.y + along.y / 2};
    double scale = reach / hypot(along.x, along.y);

    for (int side = -1; side <= 1; side++)
        if (mw_seen_is_revealed(shown, (MwPoint){(int)floor(middle.x + side * scale * along.y),
                                                 (int)floor(middle.y - side * scale * along.x)}))
            return TRUE;
    return FALSE;
}

typedef struct {
    const MwSeenNode *shown;
    /* NULL unless the node shows a picture. */
    const MwCellOwners *owners;
} Block;

static gboolean
piece_shows(const Block *block, MwSegment *piece, double reach)
{
    MwBorder border =
        block->owners ? mw_seen_trim_piece(block->shown, block->owners, piece) : MW_BORDERS_NOTHING;

    return border ? border == MW_BORDERS_SEEN : is_beside_revealed(block->shown, *piece, reach);
}

static gboolean
wall_shows(MwSegment *piece, gconstpointer block)
{
    return piece_shows(block, piece, WALL_REACH);
}

static gboolean
door_shows(MwSegment *piece, gconstpointer block)
{
    return piece_shows(block, piece, DOOR_REACH);
}

/* Adds those of a feature's segments that may pass through `area`. */
static void
add_segments(GArray *segments, JsonObject *feature, MwRect area)
{
    g_autoptr(GArray) points = mw_feature_points(feature);

    for (guint i = 1; i < points->len; i++) {
        MwVertex p = g_array_index(points, MwVertex, i - 1);
        MwVertex q = g_array_index(points, MwVertex, i);

        if (MAX(p.x, q.x) >= area.x && MIN(p.x, q.x) <= area.x + area.width &&
            MAX(p.y, q.y) >= area.y && MIN(p.y, q.y) <= area.y + area.height)
            g_array_append_vals(segments, &(MwSegment){p, q}, 1);
    }
}

static void
show_door(const Block *block, JsonObject *door, MwRect area, GHashTable *lines)
{
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(MwSegment));

    add_segments(segments, door, area);

    g_autoptr(GArray) visible = mw_wall_runs(segments, area, door_shows, block);

    if (visible->len == 0)
        return;

    g_autofree char *place = mw_json_text(mw_json_member(door, "points"));
    char *id = mw_seen_hashed_id(MW_FEATURE_DOOR, place);
    JsonObject *feature = mw_seen_door_new(block->shown->node, id, door, (MwPoint){0});

    mw_json_copy_member(feature, door, "points");
    g_hash_table_replace(lines, id, feature);
}

static void
show_walls(const Block *block, const GArray *segments, MwRect area, GHashTable *lines)
{
    g_autoptr(GArray) runs = mw_wall_runs(segments, area, wall_shows, block);

    for (guint i = 0; i < runs->len; i++) {
        const MwSegment *run = &g_array_index(runs, MwSegment, i);
        g_autofree char *place =
            g_strdup_printf("%.2f %.2f %.2f %.2f", run->from.x, run->from.y, run->to.x, run->to.y);
        char *id = mw_seen_hashed_id(MW_FEATURE_WALL, place);
        JsonObject *feature = mw_seen_feature_new(id, MW_FEATURE_WALL, NULL);

        mw_feature_add_point(feature, run->from);
        mw_feature_add_point(feature, run->to);
        g_hash_table_replace(lines, id, feature);
    }
}

/* Returns the real lines that may pass through a block, which the node owns. */
static const GPtrArray *
find_sources(const MwSeenNode *shown, const char *name, MwRect area)
{
    GPtrArray *sources = g_hash_table_lookup(shown->line_sources, name);

    if (sources)
        return sources;
    sources = mw_feature_index_find(mw_campaign_features(shown->view->truth, shown->id),
                                    mw_rect_grow(area, SOURCE_REACH));
    for (guint i = sources->len; i-- > 0;)
        if (!mw_feature_is_line(sources->pdata[i]))
            g_ptr_array_remove_index(sources, i);
    g_hash_table_insert(shown->line_sources, g_strdup(name), sources);
    return sources;
}

/* Returns a new table of the features that players know in an area, by id. */
static GHashTable *
find_lines(const MwSeenNode *shown, const GPtrArray *sources, MwRect area)
{
    GHashTable *lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)json_object_unref);
    g_autoptr(GArray) walls = g_array_new(FALSE, FALSE, sizeof(MwSegment));
    g_autoptr(MwCellOwners) owners = shown->node && mw_node_shows_picture(shown->node)
                                         ? mw_cell_owners_new(sources, area, shown->node->bounds)
                                         : NULL;
    Block block = {shown, owners};

    for (guint i = 0; shown->node && i < sources->len; i++) {
        JsonObject *feature = sources->pdata[i];

        if (mw_feature_kind(feature) == MW_FEATURE_WALL || mw_feature_is_secret(feature))
            add_segments(walls, feature, area);
        else
            show_door(&block, feature, area, lines);
    }
    show_walls(&block, walls, area, lines);
    return lines;
}

/* A line may show in several blocks, and goes when the last of them has lost it. */
static void
count_line(const MwSeenNode *shown, const char *id, int change)
{
    int count = GPOINTER_TO_INT(g_hash_table_lookup(shown->line_uses, id)) + change;

    if (count) {
        g_hash_table_insert(shown->line_uses, g_strdup(id), GINT_TO_POINTER(count));
        return;
    }
    g_hash_table_remove(shown->line_uses, id);
    mw_campaign_put(shown->view->seen, MW_KEY(FEATURES, shown->id, id), NULL);
}

static void
show_block(const MwSeenNode *shown, MwPoint block)
{
    MwRect area = {block.x * BLOCK_SIDE, block.y * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE};
    char *name = mw_cell_name(block);
    g_autoptr(GHashTable) lines = find_lines(shown, find_sources(shown, name, area), area);
    const GPtrArray *before = g_hash_table_lookup(shown->lines, name);
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    GHashTableIter it;
    gpointer id, feature;

    g_hash_table_iter_init(&it, lines);
    while (g_hash_table_iter_next(&it, &id, &feature)) {
        MwKey key = MW_KEY(FEATURES, shown->id, id);

        /* A wall's id says all that there is to it. */
        if (mw_feature_kind(feature) == MW_FEATURE_DOOR || !mw_campaign_get(shown->view->seen, key))
            mw_campaign_put(shown->view->seen, key, json_object_ref(feature));
        count_line(shown, id, 1);
        g_ptr_array_add(ids, g_strdup(id));
    }
    for (guint i = 0; before && i < before->len; i++)
        count_line(shown, before->pdata[i], -1);
    g_hash_table_insert(shown->lines, name, ids);
}

void
mw_line_blocks_mark_near(MwGrid *blocks, const MwSeenNode *shown, MwRect area)
{
    MwRect near = blocks_of(mw_rect_grow(area, SOURCE_REACH));
    g_auto(MwGridIter) it = mw_grid_iter(shown->known_blocks);

    while (mw_grid_next(&it)) {
        if (!mw_rect_contains(near, (MwPoint){it.x, it.y}))
            continue;

        g_autofree char *name = mw_cell_name((MwPoint){it.x, it.y});

        mw_grid_set(blocks, it.x, it.y, 1);
        g_hash_table_remove(shown->line_sources, name);
    }
}

void
mw_seen_show_lines(const MwSeenNode *shown, const MwGrid *blocks)
{
    gboolean has_lines = mw_campaign_features(shown->view->truth, shown->id)->lines ||
                         g_hash_table_size(shown->line_uses);
    g_auto(MwGridIter) it = mw_grid_iter(blocks);

    while (mw_grid_next(&it)) {
        mw_grid_set(shown->known_blocks, it.x, it.y, 1);
        if (has_lines)
            show_block(shown, (MwPoint){it.x, it.y});
    }
}
