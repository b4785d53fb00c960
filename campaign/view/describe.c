/* A campaign and a node as the results of campaign.get and node.get. */
#include "campaign/model/collisions.h"
#include "campaign/model/order.h"
#include "campaign/play/play.h"
#include "view.h"

static void
append_name(GString *out, const char *name)
{
    if (out->len && out->str[out->len - 1] != '{')
        g_string_append_c(out, ',');
    mw_json_append_string(out, name);
    g_string_append_c(out, ':');
}

static void
append_record(GString *out, const char *name, JsonObject *record)
{
    append_name(out, name);
    if (record)
        mw_json_append_object(out, record);
    else
        g_string_append(out, "null");
}

static void
append_members(GString *out, const char *id, JsonObject *record)
{
    append_name(out, "id");
    mw_json_append_string(out, id);
    if (json_object_get_size(record))
        mw_json_append_members(g_string_append_c(out, ','), record);
}

static void
append_node(GString *out, const char *id, JsonObject *record)
{
    append_members(out, id, record);
    if (!mw_json_member(record, "parent"))
        append_record(out, "parent", NULL);
}

static void
append_list(GString *out, const char *name, const GPtrArray *slots,
            void (*append)(GString *out, const char *id, JsonObject *record))
{
    append_name(out, name);
    g_string_append_c(out, '[');
    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];

        append(g_string_append(out, i ? ",{" : "{"), slot->key.scope, slot->record);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
}

static void
append_namespaces(GString *out, const MwCampaign *campaign)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, MW_TABLE_DATA, NULL);
    const char *last = NULL;

    g_string_append(out, ",\"namespaces\":[");
    for (guint i = 0; i < slots->len; i++) {
        const char *scope = ((const MwSlot *)slots->pdata[i])->key.scope;

        if (g_strcmp0(scope, last) != 0)
            mw_json_append_string(g_string_append(out, last ? "," : ""), scope);
        last = scope;
    }
    g_string_append_c(out, ']');
}

void
mw_campaign_describe(GString *out, const MwCampaign *campaign)
{
    JsonObject *own = mw_campaign_get(campaign, MW_KEY(CAMPAIGN, "", ""));
    g_autoptr(GPtrArray) nodes = mw_campaign_descendants(campaign, NULL);
    g_autoptr(GPtrArray) markers = mw_campaign_list_by_name(campaign, MW_TABLE_MARKERS);

    if (own && json_object_get_size(own))
        mw_json_append_members(g_string_append_c(out, ','), own);
    append_record(out, "party", mw_campaign_get(campaign, MW_KEY(PARTY, "", "")));
    append_record(out, "clock", mw_campaign_get(campaign, MW_KEY(CLOCK, "", "")));
    append_list(out, "nodes", nodes, append_node);
    append_list(out, "markers", markers, append_members);
    append_namespaces(out, campaign);
}

static void
append_scope(GString *out, const MwCampaign *campaign, MwKey key, MwRect area)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(campaign, key.table, key.scope);
    MwPoint at;

    g_string_append_c(out, '{');
    for (guint i = 0; i < slots->len; i++) {
        const MwSlot *slot = slots->pdata[i];

        if (!area.width || (mw_cell_parse(slot->key.name, &at) && mw_rect_contains(area, at)))
            append_record(out, slot->key.name, slot->record);
    }
    g_string_append_c(out, '}');
}

void
mw_campaign_describe_scope(GString *out, const MwCampaign *campaign, MwTable table,
                           const char *scope)
{
    append_scope(out, campaign, (MwKey){table, scope, ""}, (MwRect){0});
}

static void
append_plane(GString *out, const MwSlot *plane, MwRect area)
{
    append_name(out, mw_tables[plane->key.table].name);
    mw_plane_to_json(g_string_append_c(out, '{'), plane, area);
    g_string_append_c(out, '}');
}

static void
append_features(GString *out, const MwNode *node, MwRect area)
{
    g_autoptr(GPtrArray) slots = mw_campaign_list(node->campaign, MW_TABLE_FEATURES, node->id);
    guint count = 0;

    append_name(out, "features");
    g_string_append_c(out, '[');
    for (guint i = 0; i < slots->len; i++) {
        JsonObject *feature = ((const MwSlot *)slots->pdata[i])->record;
        g_autoptr(JsonObject) part = area.width ? mw_feature_cropped(feature, area) : NULL;

        if (part || !area.width)
            mw_json_append_object(g_string_append(out, count++ ? "," : ""), feature);
    }
    g_string_append_c(out, ']');
}

void
mw_node_describe(GString *out, MwNode *node, MwRect area)
{
    append_node(out, node->id, node->record);
    g_string_append(out, ",\"layers\":[");
    for (guint i = 0; i < node->layers->len; i++) {
        const MwNodeLayer *layer = mw_node_layer(node, i);

        append_members(g_string_append(out, i ? ",{" : "{"), layer->id, layer->record);
        append_plane(out, layer->paint, area);
        g_string_append_c(out, '}');
    }
    g_string_append_c(out, ']');
    for (MwTable table = MW_TABLE_TILES; table <= MW_TABLE_ENTRIES; table++) {
        append_name(out, mw_tables[table].name);
        append_scope(out, node->campaign, (MwKey){table, node->id, ""},
                     table == MW_TABLE_CELLS ? area : (MwRect){0});
    }
    append_features(out, node, area);
    append_name(out, "remembered");
    mw_campaign_describe_scope(out, node->campaign, MW_TABLE_REMEMBERED, node->id);
    append_plane(out, node->links, area);
    append_plane(out, node->revealed, area);
    append_plane(out, node->sight, area);

    g_autoptr(JsonObject) rules = json_object_new();

    mw_json_add_rules(rules, node);
    append_record(out, "rules", rules);

    g_autoptr(MwGrid) cells = mw_fog_frontier(node);
    MwSlot frontier = {node->revealed->key, .cells = cells, .campaign = node->campaign};

    append_name(out, "frontier");
    mw_plane_to_json(g_string_append_c(out, '{'), &frontier, area);
    g_string_append_c(out, '}');
}

/* Returns a new grid of the cells in `area` that have a tile, or are within reach of one. */
static MwGrid *
find_markable(const MwNode *node, MwRect area)
{
    MwGrid *cells = mw_grid_new();
    int reach = mw_node_collision_reach(node);

    for (guint i = 0; i < node->layers->len; i++) {
        g_autoptr(GArray) runs =
            mw_find_cell_runs(mw_node_layer(node, i)->paint->cells, mw_rect_grow(area, reach));

        for (guint j = 0; j < runs->len; j++) {
            MwCellRun run = g_array_index(runs, MwCellRun, j);
            MwRect row = {run.at.x, run.at.y, (int)run.length, 1};

            mw_grid_fill(cells, mw_rect_intersect(area, mw_rect_grow(row, reach)), 1);
        }
    }
    return cells;
}

void
mw_node_describe_blocked(GString *out, MwNode *node, MwRect area)
{
    g_autoptr(MwGrid) cells =
        find_markable(node, area.width ? mw_rect_intersect(area, node->bounds) : node->bounds);
    g_autoptr(MwGrid) marks = mw_grid_new();
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    while (mw_grid_next(&it)) {
        MwTraits traits = mw_node_bare_traits(node, (MwPoint){it.x, it.y});

        mw_grid_set(marks, it.x, it.y, mw_node_marks(node, (MwPoint){it.x, it.y}));
        mw_grid_set(cells, it.x, it.y, !mw_traits_passable(&traits));
    }
    append_name(out, "blocked");
    mw_plane_to_json(g_string_append_c(out, '{'),
                     &(MwSlot){node->revealed->key, .cells = cells, .campaign = node->campaign},
                     area);
    g_string_append(out, "},\"fences\":[");

    g_autoptr(GPtrArray) walls = mw_marks_to_walls(marks);

    for (guint i = 0; i < walls->len; i++)
        mw_json_append(g_string_append(out, i ? "," : ""),
                       mw_json_member(walls->pdata[i], "points"));
    g_string_append_c(out, ']');
}
