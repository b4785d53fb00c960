/* What is true of a town and of each of its places, read from the map's tiles and labels. Phrases
 * ask for these facts as conditions: "[bridge]" beside a place, "[town-bridge]" anywhere in town.
 */
#include "key-parts.h"

#include <stdlib.h>

#define FARTHEST_SIGHT 4
#define LARGE_FOOTPRINT 16
#define SMALL_FOOTPRINT 6
#define NEIGHBOUR_REACH 2

enum {
    WATER,
    GATE,
    BRIDGE,
    QUAY,
    SQUARE
};

/* A fact holds of a place that has a tile whose name begins with `prefix` within `reach` cells. */
static const struct {
    const char *fact, *town_fact, *prefix;
    int reach;
} sights[] = {
    [WATER] = {"water", "town-water", "water", 2},
    [GATE] = {NULL, "town-gate", "town-gate", FARTHEST_SIGHT},
    [BRIDGE] = {"bridge", "town-bridge", "town-bridge", 3},
    [QUAY] = {"pier", "town-pier", "dock-", 4},
    [SQUARE] = {NULL, "town-square", "plaza", 1},
    {"wall", "town-wall", "town-wall", 2},
    {"wheat", "town-wheat", "town-wheat", 2},
    {"pasture", "town-pasture", "town-pasture", 2},
    {"orchard", "town-orchard", "town-orchard", 2},
    {"garden", "town-garden", "town-garden", 1},
    {"graves", "town-graves", "town-graves", 2},
    {"woods", "town-woods", "forest", 2},
    {"thatch", NULL, "town-thatch", 0},
    {"tile", NULL, "town-tile", 0},
    {"slate", NULL, "town-slate", 0},
    {"shingle", NULL, "town-shingle", 0},
    {"flat", NULL, "town-flat", 0},
};

static const char *const district_facts[DISTRICT_KINDS][2] = {
    [DISTRICT_MARKET] = {"in-market", "market-district"},
    [DISTRICT_TEMPLE] = {"in-temple", "temple-district"},
    [DISTRICT_DOCKS] = {"in-docks", "docks-district"},
    [DISTRICT_CRAFTS] = {"in-crafts", "crafts-district"},
    [DISTRICT_POOR] = {"in-poor", "poor-district"},
    [DISTRICT_KEEP] = {"in-keep", "keep-district"},
    [DISTRICT_RICH] = {"in-rich", "rich-district"},
    [DISTRICT_SUBURB] = {"in-suburb", "suburb-district"},
};

/* Returns a bit for each of the sights on a cell of a layer, which may be NULL. */
static guint
sights_at(const Key *key, const MwGrid *cells, MwPoint at)
{
    return cells ? key->sights[MW_CELL_INDEX(mw_grid_get(cells, at.x, at.y))] : 0;
}

static const MwGrid *
find_layer(const Key *key, const char *name)
{
    for (guint i = 0; i < key->map->layers->len; i++) {
        const MwLayer *layer = key->map->layers->pdata[i];

        if (g_str_equal(layer->name, name))
            return layer->cells;
    }
    return NULL;
}

/* Returns the sights of the whole town. */
static guint
read_palette(Key *key)
{
    const GPtrArray *palette = key->map->palette;
    guint all = 0;

    key->sights = g_new0(guint, palette->len);
    for (guint i = 1; i < palette->len; i++) {
        const char *name = mw_map_tile(key->map, i)->name;

        for (guint j = 0; name && j < G_N_ELEMENTS(sights); j++)
            if (*name == *sights[j].prefix && g_str_has_prefix(name, sights[j].prefix))
                key->sights[i] |= 1U << j;
        all |= key->sights[i];
    }
    return all;
}

static void
survey_water(Key *key, guint all)
{
    const char *river = mw_job_string(key->job, "river");
    const char *side = mw_job_string(key->job, "sea");
    gboolean has_water = (all & 1U << WATER) != 0;
    gboolean has_bridge = (all & 1U << BRIDGE) != 0;
    gboolean has_sea =
        has_water && (side || g_strcmp0(mw_job_string(key->job, "environ"), "coast") == 0);

    key->is_all_sea = has_sea && g_strcmp0(river, "none") == 0;
    key->is_all_river = has_water && !has_sea;
    mw_grammar_flag(key->grammar, "town-sea", has_sea);
    mw_grammar_flag(key->grammar, "town-river", key->is_all_river || has_bridge);
    if (has_sea && side)
        mw_grammar_set(key->grammar, "seaward", side);
}

void
key_survey_town(Key *key)
{
    MwGrammar *grammar = key->grammar;
    guint all = read_palette(key);
    int roofs = 0;

    for (guint i = 0; i < G_N_ELEMENTS(sights); i++)
        mw_grammar_flag(grammar, sights[i].town_fact, sights[i].town_fact && all & 1U << i);
    survey_water(key, all);
    for (guint i = key->districts->len; i-- > 0;) {
        const District *district = &g_array_index(key->districts, District, i);

        if (district->name)
            key_set_name(key, district_facts[district->kind][1], district->name);
    }
    for (guint i = key->places->len; i-- > 0;) {
        const Building *place = key->places->pdata[i];
        g_autofree char *variable = g_strconcat("the-", place->tile, NULL);

        key_set_name(key, mw_grammar_keep(grammar, variable, -1), place->title);
    }
    for (guint i = 0; i < key->buildings->len; i++)
        roofs += g_array_index(key->buildings, Building, i).has_inside;
    key_set_number(key, "roofs", roofs);
    mw_grammar_set(grammar,
                   roofs < 6     ? "hamlet"
                   : roofs < 16  ? "village"
                   : roofs < 130 ? "borough"
                                 : "city",
                   NULL);
    mw_grammar_flag(grammar, "few", roofs < 2);
    mw_grammar_set(grammar, "town", key->map->title);
    if (mw_job_string(key->job, "ground"))
        mw_grammar_set(grammar, mw_job_string(key->job, "ground"), NULL);
}

/* Returns the name of the gate's label that is nearest to a cell, or NULL. */
static const char *
name_gate(const Key *key, MwPoint at)
{
    const char *name = NULL;
    int least = G_MAXINT;

    for (guint i = 0; i < key->map->features->len; i++) {
        JsonObject *label = key->map->features->pdata[i];

        if (!mw_feature_says(label, "type", "gate"))
            continue;

        int distance = key_square_distance(at, mw_rect_clamp(mw_feature_bounds(label), at));

        if (distance < least) {
            least = distance;
            name = mw_json_peek_string(label, "name");
        }
    }
    return name;
}

/* Returns the sights that are within their reach of a place, and stores where a gate is. Its roof
 * and its square are judged from the door. */
static guint
look_round(const Key *key, const Building *place, MwPoint *gate)
{
    MwRect bounds = {0, 0, key->map->width, key->map->height};
    MwRect window = mw_rect_intersect(mw_rect_grow(place->box, FARTHEST_SIGHT), bounds);
    const MwGrid *ground = find_layer(key, "ground");
    const MwGrid *ways = find_layer(key, "ways");
    guint within[FARTHEST_SIGHT + 1] = {0};
    guint found = sights_at(key, find_layer(key, "roofs"), place->door);

    for (guint i = 0; i < G_N_ELEMENTS(sights); i++)
        for (int reach = 0; reach <= sights[i].reach && i != SQUARE; reach++)
            within[reach] |= 1U << i;
    MW_FOR_CELLS (at, window) {
        guint here = sights_at(key, ground, at) | sights_at(key, ways, at);

        if (!here)
            continue;

        MwPoint edge = mw_rect_clamp(place->box, at);

        found |= here & within[MAX(abs(at.x - edge.x), abs(at.y - edge.y))];
        if (here & 1U << SQUARE && mw_steps_between(at, place->door) <= 1)
            found |= 1U << SQUARE;
        if (here & 1U << GATE)
            *gate = at;
    }
    return found;
}

void
key_survey_place(const Key *key, const Building *place)
{
    MwGrammar *grammar = key->grammar;
    const District *district = key_district(key, place);
    MwPoint gate = {0};
    guint found = look_round(key, place, &gate);
    gboolean by_water = (found & 1U << WATER) != 0;
    const char *gate_name = found & 1U << GATE ? name_gate(key, gate) : NULL;
    int area = place->has_inside ? place->box.width * place->box.height : 0;

    for (guint i = 0; i < G_N_ELEMENTS(sights); i++)
        mw_grammar_flag(grammar, sights[i].fact, sights[i].fact && found & 1U << i);
    /* A quay is paved like a square. */
    mw_grammar_flag(grammar, "square", found & 1U << SQUARE && !by_water && !(found & 1U << QUAY));
    mw_grammar_flag(grammar, "river", by_water && key->is_all_river);
    mw_grammar_flag(grammar, "sea", by_water && key->is_all_sea);
    mw_grammar_flag(grammar, "roofed", place->has_inside);
    mw_grammar_flag(grammar, "large", area >= LARGE_FOOTPRINT);
    mw_grammar_flag(grammar, "small", area && area <= SMALL_FOOTPRINT);
    if (gate_name)
        key_set_name(key, "gate", gate_name);
    if (place->street)
        key_set_name(key, "street", place->street);
    if (district) {
        key_set_name(key, "district", district->name);
        mw_grammar_set(grammar, district_facts[district->kind][0], NULL);
    }
    for (guint i = 0; i < key->places->len; i++) {
        const Building *other = key->places->pdata[i];

        if (other != place && other->has_inside &&
            mw_rect_intersect(mw_rect_grow(place->box, NEIGHBOUR_REACH), other->box).width > 0)
            key_set_name(key, "neighbour", other->title);
    }
}
