#include "guess-scale.h"

#include <mapwright/art.h>

/* Of the cells in a row or a column, so many are looked at. */
#define SAMPLES 64

typedef enum {
    WORLD,
    REGION,
    TOWN,
    BATTLE_MAP,
} Scale;

typedef struct {
    guint cells, land, buildings, settlements, walls;
} Census;

static gboolean
is_one_of(const char *word, const char *const *words)
{
    return word && g_strv_contains(words, word);
}

static void
count_cell(const MwNode *node, MwPoint at, Census *census)
{
    static const char *const buildings[] = {"plaza", "house", "cottage", "inn", "town-wall", NULL};
    static const char *const settlements[] = {"settlement", "village", "city", "port", NULL};
    gboolean land = FALSE;

    for (guint i = 0; i < node->layers->len; i++) {
        MwCell cell = mw_plane_get(mw_node_layer(node, i)->paint, at);
        const MwCatalogTile *tile = mw_catalog_find(mw_campaign_name(node->campaign, cell));

        /* The grass and water of glyph maps are not those of a landscape. */
        if (!tile || g_str_equal(tile->name, tile->gemap))
            continue;
        land |= mw_art_ground(tile) && tile->meaning != MW_MEANING_FLOOR;
        census->buildings += is_one_of(tile->family, buildings);
        census->settlements += is_one_of(tile->family, settlements);
    }
    census->cells += mw_node_has_tile(node, at);
    census->land += land;
    census->walls += node->projection.kind == MW_PROJECTION_HEX &&
                     mw_node_meaning((MwNode *)node, at) == MW_MEANING_WALL;
}

/* Returns WORLD for any landscape, since its tiles do not say how much of the world it is. */
static Scale
judge_tiles(const MwNode *node)
{
    MwRect lattice = {0, 0, MIN(node->bounds.width, SAMPLES), MIN(node->bounds.height, SAMPLES)};
    Census census = {0};

    MW_FOR_CELLS (at, lattice)
        count_cell(node, mw_rect_project(lattice, node->bounds, at), &census);
    /* Whatever their tileset, hexes without a wall are countryside. */
    if (node->projection.kind == MW_PROJECTION_HEX && !census.walls)
        return WORLD;
    if (census.land * 2 <= census.cells)
        return BATTLE_MAP;
    return census.buildings > census.settlements ? TOWN : WORLD;
}

/* The verdict on a node's tiles stands until it gets another map. */
typedef struct {
    char *details;
    Scale scale;
} Verdict;

static void
verdict_free(gpointer verdict)
{
    g_free(((Verdict *)verdict)->details);
    g_free(verdict);
}

static Scale
judge_map(const MwNode *node, const char *details)
{
    GData **caches = &((MwNode *)node)->caches;
    Verdict *verdict = g_datalist_get_data(caches, "scale");

    if (!verdict || !g_str_equal(verdict->details, details)) {
        verdict = g_new(Verdict, 1);
        *verdict = (Verdict){g_strdup(details), judge_tiles(node)};
        g_datalist_set_data_full(caches, "scale", verdict, verdict_free);
    }
    return verdict->scale;
}

static const char *
archetype_of(const MwNode *node)
{
    return mw_json_peek_string(mw_json_peek_object(node->record, "origin"), "archetype");
}

/* Returns the widest scale that suits the node, wherever it lies. A node that was painted has no
 * `details`, and is not judged by its tiles, so that no stroke of the brush changes its scale. */
static Scale
widest_scale(const MwNode *node)
{
    const char *details = mw_node_text(node, "details");

    if (!mw_node_is_outdoors(node))
        return BATTLE_MAP;
    if (g_strcmp0(archetype_of(node), "town") == 0)
        return TOWN;
    if (mw_json_peek_bool(mw_json_peek_object(node->record, "origin"), "nested", FALSE))
        return WORLD;
    return details ? judge_map(node, details) : WORLD;
}

/* A world holds regions, and those hold towns. */
static Scale
guess(const MwNode *node)
{
    Scale scale = widest_scale(node);
    Scale steps = WORLD;

    for (; steps < TOWN && (node = mw_node_parent(node)); steps++)
        scale = MAX(scale, MIN(widest_scale(node) + steps + 1, TOWN));
    return scale;
}

const char *
mw_node_guess_scale(const MwNode *node)
{
    static const char *const scales[] = {"12 mi", "1.5 mi", "250 ft", "5 ft"};

    return scales[guess(node)];
}

static gboolean
is_named_as_dwelling(const char *name)
{
    static const char *const dwellings[] = {"inn", "tavern", "house", "cottage", "shop", NULL};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) words = g_strsplit(g_strcanon(lower, G_CSET_a_2_z, ' '), " ", -1);

    for (guint i = 0; words[i]; i++)
        if (is_one_of(words[i], dwellings))
            return TRUE;
    return FALSE;
}

gboolean
mw_node_guess_lit(const MwNode *node)
{
    static const char *const dark[] = {"dungeon", "cave", "cellar", NULL};
    const char *kind = mw_node_text(node, "environ");

    if (kind)
        return !is_one_of(kind, dark);
    if (is_named_as_dwelling(mw_node_text(node, "name")))
        return TRUE;
    /* The interiors of a composite are its houses. */
    while (node && !archetype_of(node) && !mw_node_is_outdoors(node))
        node = mw_node_parent(node);
    return node && g_strcmp0(archetype_of(node), "composite") == 0;
}
