/* A file knows the places that it links to by their names; the campaign knows them by their ids. */
#include "campaign/model/sites.h"
#include "revise.h"

/* Returns a new clue to which place is meant, or NULL if `value` is. */
static char *
new_clue(const char *kind, JsonNode *value)
{
    g_autofree char *text = value ? mw_json_text(value) : NULL;

    return text ? g_strconcat(kind, text, NULL) : NULL;
}

/* A clue that fits several places stands for none. */
static void
add_clue(GHashTable *places, const char *kind, JsonNode *value, const char *id)
{
    char *clue = new_clue(kind, value);
    gpointer other;

    if (!clue)
        return;
    if (g_hash_table_lookup_extended(places, clue, NULL, &other) && other != id)
        id = NULL;
    g_hash_table_insert(places, clue, (gpointer)id);
}

/* Returns a new table of the id for each clue, of every node and of this node's sites. */
static GHashTable *
index_places(const MwNode *node)
{
    GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) nodes = mw_campaign_list(node->campaign, MW_TABLE_NODES, NULL);
    g_autoptr(GPtrArray) sites = mw_campaign_list(node->campaign, MW_TABLE_SITES, node->id);

    for (guint i = 0; i < nodes->len; i++) {
        JsonObject *record = ((const MwSlot *)nodes->pdata[i])->record;
        const char *id = ((const MwSlot *)nodes->pdata[i])->key.scope;

        add_clue(places, "name", mw_json_member(record, "file"), id);
        add_clue(places, "name", mw_json_member(record, "name"), id);
        if (g_strcmp0(mw_json_peek_string(record, "parent"), node->id) != 0)
            continue;
        add_clue(places, "seed", mw_json_member(mw_json_peek_object(record, "origin"), "seed"), id);
        add_clue(places, "title", mw_json_member(record, "name"), id);
    }
    for (guint i = 0; i < sites->len; i++) {
        const MwSlot *site = sites->pdata[i];

        add_clue(places, "seed", mw_json_member(site->record, "seed"), site->key.name);
    }
    return places;
}

/* Returns the id, which the campaign owns, of the place that one of the file's sites stands for;
 * or NULL. A site with a recipe is known by its seed alone, since names come round again. */
static const char *
find_place(GHashTable *places, JsonObject *site)
{
    static const char *const with_recipe[] = {"seed", NULL};
    static const char *const without[] = {"title", "name", NULL};
    const char *id = NULL;

    for (const char *const *kind = *mw_json_peek_string(site, "archetype") ? with_recipe : without;
         *kind && !id; kind++) {
        g_autofree char *clue = new_clue(*kind, mw_json_member(site, *kind));

        id = clue ? g_hash_table_lookup(places, clue) : NULL;
    }
    return id;
}

/* The cells of the file that lead to one place. */
typedef struct {
    /* The file's site, or NULL. */
    JsonObject *site;
    /* Of MwPoint. */
    GArray *cells;
} Target;

/* Returns the symbol of a site that the node gains, or 0 if there is no recipe for it. */
static MwCell
add_site(const MwRevision *revision, const Target *target)
{
    MwNode *node = revision->node;

    if (*mw_json_peek_string(target->site, "archetype")) {
        g_autofree char *id = mw_campaign_new_id(node->campaign, 'n');

        mw_campaign_put(node->campaign, MW_KEY(SITES, node->id, id), json_object_ref(target->site));
        return mw_campaign_symbol(node->campaign, id);
    }
    if (!mw_plane_get(node->links, g_array_index(target->cells, MwPoint, 0))) {
        g_autofree char *text =
            g_strdup_printf(MW_LINK_DROPPED, mw_json_peek_string(target->site, "name"));

        json_array_add_string_element(revision->import->warnings, text);
    }
    return 0;
}

/* Returns whether the file has the link on a cell where the campaign never had it. */
static gboolean
is_new_link(MwRevision *revision, const Target *target, MwCell link)
{
    const char *id = mw_campaign_name(revision->node->campaign, link);

    for (guint i = 0; i < target->cells->len; i++) {
        MwPoint at = g_array_index(target->cells, MwPoint, i);

        if (mw_plane_get(revision->node->links, at) != link &&
            !mw_revision_is_stale(revision, at, "link", id))
            return TRUE;
    }
    return FALSE;
}

static void
take_link(MwRevision *revision, const Target *target, const char *id)
{
    MwNode *node = revision->node;
    MwCell link = id ? mw_campaign_symbol(node->campaign, id) : add_site(revision, target);

    if (!link || (id && (g_str_equal(id, node->id) || !is_new_link(revision, target, link))))
        return;
    if (id)
        mw_node_unlink(node, id);
    for (guint i = 0; i < target->cells->len; i++)
        mw_plane_set(node->links, g_array_index(target->cells, MwPoint, i), link);
}

static void
take_links(MwRevision *revision, GHashTable *ids)
{
    const MwCampaign *source = revision->import->nodes;
    g_autoptr(GPtrArray) planes = mw_campaign_list(source, MW_TABLE_LINKS, revision->source_id);

    if (planes->len == 0)
        return;

    g_autoptr(GHashTable) places = index_places(revision->node);
    g_autofree Target *targets = g_new0(Target, source->symbols->len);
    g_auto(MwGridIter) it = mw_grid_iter(((const MwSlot *)planes->pdata[0])->cells);

    while (mw_grid_next(&it)) {
        if (!targets[it.cell].cells)
            targets[it.cell].cells = g_array_new(FALSE, FALSE, sizeof(MwPoint));
        g_array_append_vals(targets[it.cell].cells, &(MwPoint){it.x, it.y}, 1);
    }
    for (MwCell symbol = 1; symbol < source->symbols->len; symbol++) {
        const char *name = mw_campaign_name(source, symbol);
        Target *target = &targets[symbol];

        if (!target->cells)
            continue;
        target->site = mw_campaign_get(source, MW_KEY(SITES, revision->source_id, name));
        if (target->site || g_hash_table_contains(ids, name))
            take_link(revision, target,
                      target->site ? find_place(places, target->site)
                                   : g_hash_table_lookup(ids, name));
        g_array_unref(target->cells);
    }
}

/* Returns whether just one cell has stairs of that kind in `grid` and not in `other`, with or
 * without a link as asked; and stores it. */
static gboolean
find_only(const MwNode *node, const MwGrid *grid, const MwGrid *other, MwMeaning kind,
          gboolean linked, MwPoint *found)
{
    g_auto(MwGridIter) it = mw_grid_iter(grid);
    int count = 0;

    while (mw_grid_next(&it)) {
        if (it.cell == kind && mw_grid_get(other, it.x, it.y) != kind &&
            linked == (mw_plane_get(node->links, (MwPoint){it.x, it.y}) != 0)) {
            *found = (MwPoint){it.x, it.y};
            count++;
        }
    }
    return count == 1;
}

static void
move_stairway(const MwNode *node, MwPoint from, MwPoint to)
{
    g_autofree char *old_cell = mw_cell_name(from);
    g_autofree char *new_cell = mw_cell_name(to);
    MwKey old_key = MW_KEY(CELLS, node->id, old_cell);
    MwKey new_key = MW_KEY(CELLS, node->id, new_cell);
    JsonObject *notes = mw_campaign_get(node->campaign, old_key);

    if (!mw_json_member(notes, "stairway"))
        return;

    JsonObject *moved = mw_json_clone(mw_campaign_get(node->campaign, new_key));

    mw_json_copy_member(moved, notes, "stairway");
    mw_campaign_put(node->campaign, new_key, moved);
    if (json_object_get_size(notes) > 1)
        mw_campaign_put_member(node->campaign, old_key, "stairway", NULL);
    else
        mw_campaign_put(node->campaign, old_key, NULL);
}

/* Whoever moves a staircase in Tiled does not see its link. */
static void
follow_stairs(const MwRevision *revision)
{
    static const MwMeaning kinds[] = {MW_MEANING_STAIRS_UP, MW_MEANING_STAIRS_DOWN};
    MwNode *node = revision->node;
    g_autoptr(MwGrid) stairs = mw_node_find_stairs(node);
    MwPoint from;
    MwPoint to;

    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (!find_only(node, revision->stairs, stairs, kinds[i], TRUE, &from) ||
            !find_only(node, stairs, revision->stairs, kinds[i], FALSE, &to))
            continue;
        mw_plane_set(node->links, to, mw_plane_get(node->links, from));
        mw_plane_set(node->links, from, 0);
        move_stairway(node, from, to);
    }
}

void
mw_revision_link(MwRevision *revision, GHashTable *ids)
{
    revision->node = mw_campaign_node(revision->node->campaign, revision->node->id);
    take_links(revision, ids);
    follow_stairs(revision);
}
