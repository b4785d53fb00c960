#include "surroundings.h"
#include "campaign/model/roofs.h"
#include "campaign/play/play.h"

/* With wider cells, what is built on a neighbour is out of sight. */
#define WIDEST_TOWN_CELL 1000
/* With cells as narrow as this, a battle map holds the doors that are so many cells away. */
#define WIDEST_STREET_CELL 50
#define STREET_REACH 4
/* From the middle of a castle, its walls are this far. */
#define LINK_REACH 6

static const MwCatalogTile *
tile_at(const MwNode *node, guint layer, MwPoint at)
{
    const MwNodeLayer *held = mw_node_layer(node, layer);

    return held->shown
               ? mw_catalog_find(mw_campaign_name(node->campaign, mw_plane_get(held->paint, at)))
               : NULL;
}

/* Art that spans several cells is named once, for the first that is asked about. `named` has the
 * anchors of those. A neighbour that players have not discovered is left out. */
static char *
describe_cell(MwNode *node, MwPoint at, gboolean is_middle, MwGrid *named)
{
    GString *word = g_string_new(NULL);
    MwPoint anchor;

    if (!mw_node_span_at(node, at, &anchor).width)
        anchor = at;

    gboolean shows_place = !mw_grid_get(named, anchor.x, anchor.y) &&
                           (is_middle || (mw_node_feet(node) <= WIDEST_TOWN_CELL &&
                                          !mw_node_is_undiscovered(node, anchor)));

    mw_grid_set(named, anchor.x, anchor.y, 1);
    for (guint i = 0; i < node->layers->len; i++) {
        const MwCatalogTile *own = tile_at(node, i, at);
        const MwCatalogTile *place = tile_at(node, i, anchor);

        if (own && own->meaning != MW_MEANING_FEATURE)
            g_string_append_printf(word, "+%s", own->name);
        if (place && place->meaning == MW_MEANING_FEATURE && shows_place)
            g_string_append_printf(word, "+%s", place->name);
    }
    return g_string_free(word->len ? g_string_erase(word, 0, 1) : g_string_append_c(word, '-'),
                         FALSE);
}

/* Returns which of the nine words lies that way. */
static int
word_towards(MwPoint off)
{
    int across = 2 * ABS(off.x) < ABS(off.y) ? 0 : CLAMP(off.x, -1, 1);
    int down = 2 * ABS(off.y) < ABS(off.x) ? 0 : CLAMP(off.y, -1, 1);

    return 4 + across + 3 * down;
}

/* Returns the static name of the building, well or the like that is entered on a cell; or NULL. */
static const char *
place_at(MwNode *node, MwPoint at)
{
    for (guint i = 0; i < node->layers->len; i++) {
        const MwCatalogTile *tile = tile_at(node, i, at);

        /* These say which way a pier runs out. */
        if (tile && (g_str_equal(tile->family, "dock-quay") ||
                     g_str_has_prefix(tile->name, "dock-pier-head")))
            return tile->name;
        if (tile && g_strcmp0(mw_json_to_string(mw_catalog_fact(tile, "group")), "places") == 0)
            return mw_node_is_undiscovered(node, at) ? NULL : tile->name;
    }
    return NULL;
}

/* Gives each neighbour the nearest place that lies its way. */
static void
add_street_fronts(MwNode *node, MwPoint middle, char **words)
{
    MwRect reach = {-STREET_REACH, -STREET_REACH, 2 * STREET_REACH + 1, 2 * STREET_REACH + 1};
    const char *places[9] = {0};
    int least[9] = {0};

    MW_FOR_CELLS (off, reach) {
        const char *place = place_at(node, (MwPoint){middle.x + off.x, middle.y + off.y});
        int square = off.x * off.x + off.y * off.y;
        int word = word_towards(off);

        if (place && square && (!places[word] || square < least[word])) {
            places[word] = place;
            least[word] = square;
        }
    }
    for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *word = words[i];

        words[i] = g_strjoin("+", word, places[i], NULL);
    }
}

JsonArray *
mw_node_surroundings(MwNode *node, MwPoint at)
{
    /* The cell itself, then those that share a side with it. */
    static const int order[] = {4, 1, 5, 7, 3, 0, 2, 8, 6};

    if (mw_node_has_line_of_sight(node))
        return NULL;
    at = mw_node_front_door(node, at);

    g_autoptr(MwGrid) named = mw_grid_new();
    g_auto(GStrv) words = g_new0(char *, G_N_ELEMENTS(order) + 1);
    JsonArray *rows = json_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(order); i++)
        words[order[i]] = describe_cell(
            node, (MwPoint){at.x + order[i] % 3 - 1, at.y + order[i] / 3 - 1}, i == 0, named);
    if (mw_node_feet(node) <= WIDEST_STREET_CELL)
        add_street_fronts(node, at, words);
    for (guint i = 0; i < G_N_ELEMENTS(order); i += 3) {
        g_autofree char *row = g_strjoin(" ", words[i], words[i + 1], words[i + 2], NULL);

        json_array_add_string_element(rows, row);
    }
    return rows;
}

static gboolean
is_free(MwNode *node, MwPoint at)
{
    return mw_rect_contains(node->bounds, at) && !mw_plane_get(node->links, at);
}

void
mw_node_link_battle_map(MwNode *node, MwRect area, const char *id, JsonArray *warnings)
{
    MwCell link = mw_campaign_symbol(node->campaign, id);
    MwRect near = mw_rect_grow(area, LINK_REACH);
    MwPoint middle = {area.x + area.width / 2, area.y + area.height / 2};
    MwPoint best = middle;
    int least = G_MAXINT;

    MW_FOR_CELLS (at, near) {
        if (mw_rect_contains(area, at) && is_free(node, at))
            mw_plane_set(node->links, at, link);
        if (mw_plane_get(node->links, at) == link) {
            least = 0;
        } else if (is_free(node, at) && mw_node_traits(node, at).walkable &&
                   mw_steps_between(at, middle) < least) {
            least = mw_steps_between(at, middle);
            best = at;
        }
    }
    if (least == G_MAXINT)
        json_array_add_string_element(
            warnings, "every cell near there leads to another map, so none leads to this one");
    else if (least)
        mw_plane_set(node->links, best, link);
}
