/* Finds the cells of a node that a change may have touched for players, and shows them again. */
#include "seen.h"

typedef struct {
    MwSeenNode *shown;
    /* The cells and the blocks of lines that are to be shown again. */
    MwGrid *cells, *blocks;
    /* Where tiles have changed, and where the fog has. */
    MwRect repainted, refogged;
    /* Where places and labels have. */
    MwRect renamed;
} Damage;

MwSeenNode *
mw_seen_node_new(MwView *view, const char *id)
{
    MwSeenNode *shown = g_new(MwSeenNode, 1);

    *shown = (MwSeenNode){
        .view = view,
        .id = g_strdup(id),
        .levels = g_ptr_array_new(),
        .links = mw_campaign_plane(view->seen, MW_KEY(LINKS, id, "")),
        .revealed = mw_campaign_plane(view->seen, MW_KEY(REVEALED, id, "")),
        .sight = mw_campaign_plane(view->seen, MW_KEY(SIGHT, id, "")),
        .uses = g_hash_table_new(NULL, NULL),
        .disguised = mw_grid_new(),
        .spans = mw_grid_new(),
        .overhangs = mw_grid_new(),
        .finds = mw_grid_new(),
        .lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                       (GDestroyNotify)g_ptr_array_unref),
        .line_sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                              (GDestroyNotify)g_ptr_array_unref),
        .line_uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .known_blocks = mw_grid_new(),
        .stack = g_array_new(FALSE, FALSE, sizeof(MwSeenTile)),
        .scratch = g_array_new(FALSE, FALSE, sizeof(MwSeenTile)),
    };
    return shown;
}

void
mw_seen_node_free(MwSeenNode *shown)
{
    g_free(shown->id);
    g_ptr_array_unref(shown->levels);
    g_hash_table_unref(shown->uses);
    mw_grid_free(shown->disguised);
    mw_grid_free(shown->spans);
    mw_grid_free(shown->overhangs);
    mw_grid_free(shown->finds);
    g_hash_table_unref(shown->lines);
    g_hash_table_unref(shown->line_sources);
    g_hash_table_unref(shown->line_uses);
    mw_grid_free(shown->known_blocks);
    g_array_unref(shown->stack);
    g_array_unref(shown->scratch);
    g_free(shown);
}

/* With the cells beside them, whose wall pieces depend on them. */
static void
damage_row(const Damage *damage, MwRect row)
{
    const MwNode *node = damage->shown->node;
    int slant = node && node->projection.kind == MW_PROJECTION_STAGGERED;

    mw_grid_fill(damage->cells, (MwRect){row.x - slant, row.y - 1, row.width + 2 * slant, 3}, 1);
    mw_grid_set(damage->cells, row.x - 1, row.y, 1);
    mw_grid_set(damage->cells, row.x + row.width, row.y, 1);
}

static void
damage_plane(Damage *damage, const MwChange *change)
{
    for (guint i = 0; i < change->cell_runs->len; i++) {
        const MwCellRun *run = &g_array_index(change->cell_runs, MwCellRun, i);
        MwRect row = {run->at.x, run->at.y, (int)run->length, 1};

        if (run->before == run->after)
            continue;
        if (change->key.table == MW_TABLE_SIGHT) {
            MW_FOR_CELLS (at, row)
                mw_seen_show_sight(damage->shown, at);
            continue;
        }
        damage_row(damage, row);
        if (change->key.table == MW_TABLE_PAINT)
            damage->repainted = mw_rect_union(damage->repainted, row);
        if (change->key.table == MW_TABLE_REVEALED) {
            damage->refogged = mw_rect_union(damage->refogged, row);
            mw_line_blocks_mark(damage->blocks, row);
        }
    }
}

static void
note_feature(MwSeenNode *shown, JsonObject *feature)
{
    MwPoint at;

    if (mw_json_peek_bool(feature, "found", FALSE) && mw_feature_cell(feature, &at))
        mw_grid_set(shown->finds, at.x, at.y, 1);
}

static void
damage_feature(Damage *damage, JsonObject *feature)
{
    MwPoint at;

    if (!feature)
        return;
    note_feature(damage->shown, feature);
    if (mw_feature_is_name(feature))
        damage->renamed = mw_rect_union(damage->renamed, mw_feature_bounds(feature));
    if (mw_feature_is_line(feature))
        mw_line_blocks_mark_near(damage->blocks, damage->shown, mw_feature_bounds(feature));
    if (mw_feature_cell(feature, &at))
        damage_row(damage, (MwRect){at.x, at.y, 1, 1});
}

/* A door is remembered by its cell, or by its `points`. */
static void
damage_door(Damage *damage, const char *place)
{
    MwPoint at;

    if (mw_cell_parse(place, &at)) {
        mw_grid_set(damage->cells, at.x, at.y, 1);
        return;
    }

    g_autofree char *text =
        g_strdup_printf("{\"id\":\"door\",\"kind\":\"door\",\"points\":%s}", place);
    g_autoptr(JsonObject) door = mw_record_parse(MW_KEY(FEATURES, "", "door"), text, NULL);

    damage_feature(damage, door);
}

static void
damage_notes(const Damage *damage, const char *name, JsonObject *notes)
{
    MwPoint at;

    if (!mw_cell_parse(name, &at))
        return;

    int span = (int)mw_json_peek_int(notes, "span", 0);

    damage->shown->largest_span = MAX(damage->shown->largest_span, span);
    mw_grid_set(damage->shown->spans, at.x, at.y, span);
    mw_grid_set(damage->cells, at.x, at.y, 1);
}

static void
damage_change(Damage *damage, const MwChange *change)
{
    if (change->cell_runs) {
        damage_plane(damage, change);
    } else if (change->key.table == MW_TABLE_CELLS) {
        damage_notes(damage, change->key.name, change->after);
    } else if (change->key.table == MW_TABLE_FEATURES) {
        damage_feature(damage, change->before);
        damage_feature(damage, change->after);
    } else if (change->key.table == MW_TABLE_REMEMBERED) {
        damage_door(damage, change->key.name);
    }
}

/* A disguise depends on the tiles near it. */
static void
damage_disguises(const Damage *damage)
{
    g_autoptr(GArray) runs = mw_find_cell_runs(damage->shown->disguised,
                                               mw_rect_grow(damage->repainted, MW_DISGUISE_REACH));

    for (guint i = 0; i < runs->len; i++) {
        MwCellRun run = g_array_index(runs, MwCellRun, i);

        mw_grid_fill(damage->cells, (MwRect){run.at.x, run.at.y, (int)run.length, 1}, 1);
    }
}

/* Art that spans depends on the fog over all of it. */
static void
damage_spans(const Damage *damage)
{
    const MwSeenNode *shown = damage->shown;
    g_autoptr(GArray) runs =
        mw_find_cell_runs(shown->spans, mw_rect_grow(damage->refogged, shown->largest_span));

    for (guint i = 0; i < runs->len; i++) {
        MwCellRun run = g_array_index(runs, MwCellRun, i);

        for (; run.length > 0; run.length--, run.at.x++) {
            MwRect area = mw_span_area(shown->node, run.at, (int)run.after);

            if (mw_rect_intersect(area, damage->refogged).width > 0)
                mw_grid_set(damage->cells, run.at.x, run.at.y, 1);
        }
    }
}

static void
damage_all(Damage *damage)
{
    MwSeenNode *shown = damage->shown;

    mw_grid_fill_masked(damage->cells, shown->revealed->cells, 1);
    mw_grid_fill_masked(damage->cells, shown->overhangs, 1);
    mw_grid_fill_masked(damage->blocks, shown->known_blocks, 1);
    if (!shown->node)
        return;

    g_autoptr(GPtrArray) notes = mw_campaign_list(shown->view->truth, MW_TABLE_CELLS, shown->id);
    g_autoptr(GPtrArray) features =
        mw_campaign_list(shown->view->truth, MW_TABLE_FEATURES, shown->id);
    g_autoptr(MwDelta) fog = mw_delta_new();

    mw_delta_add_slot(fog, shown->node->revealed, (MwRect){0});
    damage_plane(damage, fog->pdata[0]);
    for (guint i = 0; i < notes->len; i++) {
        const MwSlot *slot = notes->pdata[i];

        damage_notes(damage, slot->key.name, slot->record);
    }
    for (guint i = 0; i < features->len; i++)
        note_feature(shown, ((const MwSlot *)features->pdata[i])->record);
}

static gboolean
differ_in(const MwChange *change, const char *const *fields)
{
    for (; *fields; fields++)
        if (!mw_members_equal(change->before, change->after, *fields))
            return TRUE;
    return FALSE;
}

/* Returns whether a change may alter what any cell shows. */
static gboolean
is_sweeping(const MwChange *change)
{
    if (change->key.table == MW_TABLE_NODES)
        return differ_in(change, NAMES("x", "y", "width", "height", "kind", "projection"));
    return (change->key.table == MW_TABLE_LAYERS || change->key.table == MW_TABLE_TILES) &&
           !mw_records_equal(change->before, change->after);
}

void
mw_seen_node_follow(MwSeenNode *shown, const GPtrArray *changes)
{
    const MwView *view = shown->view;
    g_autoptr(MwGrid) cells = mw_grid_new();
    g_autoptr(MwGrid) blocks = mw_grid_new();
    Damage damage = {shown, cells, blocks};
    gboolean whole = !changes;

    shown->node = mw_view_knows(view, shown->id) ? mw_campaign_node(view->truth, shown->id) : NULL;
    shown->has_notes = mw_campaign_has_any(view->truth, MW_TABLE_CELLS, shown->id) ||
                       mw_campaign_has_any(view->seen, MW_TABLE_CELLS, shown->id);
    for (guint i = 0; changes && i < changes->len; i++) {
        whole |= is_sweeping(changes->pdata[i]);
        damage_change(&damage, changes->pdata[i]);
    }
    if (whole)
        damage_all(&damage);
    if (!whole && damage.repainted.width)
        damage_disguises(&damage);
    if (!whole && damage.refogged.width && shown->node)
        damage_spans(&damage);

    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it))
        mw_seen_show_cell(shown, (MwPoint){it.x, it.y});
    mw_seen_show_lines(shown, blocks);
    /* A point on a grid line counts for the cell after it, or at the map's edge the one before. */
    if (damage.renamed.width || mw_grid_count(cells))
        mw_seen_show_names(shown,
                           mw_rect_grow(mw_rect_union(damage.renamed, mw_grid_bounds(cells)), 1));
    shown->tiles_changed = whole;
    if (whole || mw_grid_count(cells))
        mw_seen_show_palette(shown);
}
