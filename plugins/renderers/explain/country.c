/* The lie of the land in an open-air map. */
#include "explain.h"

/* The share, in percent, that a third of the map must hold for terrain to be said to lie there. */
#define GATHERED 60
#define MOST_TERRAINS 12

static const char *const ninths[3][3] = {
    {"north-west", "north", "north-east"},
    {"west", "middle", "east"},
    {"south-west", "south", "south-east"},
};

typedef struct {
    const char *noun;
    gsize cells;
    gsize rows[3], columns[3];
    /* The sides of the map that it reaches, as bits. */
    guint edges;
} Terrain;

static int
third(int at, int from, int length)
{
    gint64 which = (6 * ((gint64)at - from) + 3) / (2 * (gint64)length);

    return (int)CLAMP(which, 0, 2);
}

const char *
country_place(const Survey *survey, MwRect box)
{
    MwRect all = survey->walk->extent;

    return ninths[third(box.y + box.height / 2, all.y, all.height)]
                 [third(box.x + box.width / 2, all.x, all.width)];
}

/* Returns the third that most of the cells lie in, or -1. */
static int
find_gathering(const gsize *thirds, gsize cells)
{
    for (int i = 0; i < 3; i++)
        if (100 * thirds[i] >= GATHERED * cells)
            return i;
    return -1;
}

static const char *
locate(const Terrain *terrain)
{
    int row = find_gathering(terrain->rows, terrain->cells);
    int column = find_gathering(terrain->columns, terrain->cells);

    if (row < 0 && column < 0)
        return "throughout";
    return ninths[row < 0 ? 1 : row][column < 0 ? 1 : column];
}

/* Returns a new array that says of each palette entry whether it is terrain, and not a thing. */
static gboolean *
find_terrain_tiles(const MwMap *flat)
{
    gboolean *terrain = g_new(gboolean, flat->palette->len);

    for (guint i = 0; i < flat->palette->len; i++)
        terrain[i] =
            nouns_list_has("terrainMeanings", mw_meaning_name(mw_map_tile(flat, i)->meaning));
    return terrain;
}

/* Returns a new array of Terrain. The tiles of one noun count together. */
static GArray *
tally(const Survey *survey, const gboolean *is_terrain)
{
    GArray *terrains = g_array_new(FALSE, TRUE, sizeof(Terrain));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(MwGridIter) it = mw_grid_iter(survey->walk->cells);
    MwRect all = survey->walk->extent;

    while (mw_grid_next(&it)) {
        char *noun = survey->nouns->pdata[it.cell];
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, noun));

        if (!is_terrain[it.cell])
            continue;
        if (!place) {
            place = g_array_append_vals(terrains, &(Terrain){noun}, 1)->len;
            g_hash_table_insert(places, noun, GUINT_TO_POINTER(place));
        }

        Terrain *terrain = &g_array_index(terrains, Terrain, place - 1);

        terrain->cells++;
        terrain->rows[third(it.y, all.y, all.height)]++;
        terrain->columns[third(it.x, all.x, all.width)]++;
        for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
            if (!mw_rect_contains(all, mw_point_step((MwPoint){it.x, it.y}, side, 1)))
                terrain->edges |= 1U << side;
    }
    return terrains;
}

static int
compare_terrains(gconstpointer a, gconstpointer b)
{
    gsize first = ((const Terrain *)a)->cells;
    gsize second = ((const Terrain *)b)->cells;

    return (first < second) - (first > second);
}

void
country_write(const Survey *survey, JsonObject *report)
{
    g_autofree gboolean *is_terrain = find_terrain_tiles(survey->walk->flat);
    g_autoptr(GArray) terrains = tally(survey, is_terrain);
    g_autoptr(GArray) things = g_array_new(FALSE, FALSE, sizeof(Thing));
    g_auto(MwGridIter) it = mw_grid_iter(survey->zoning->ids);
    JsonArray *list = mw_json_add_array(report, "terrain");
    gsize all = mw_grid_count(survey->walk->cells);

    g_array_sort(terrains, compare_terrains);
    for (guint i = 0; i < terrains->len; i++) {
        const Terrain *terrain = &g_array_index(terrains, Terrain, i);
        gboolean runs = nouns_list_has("leadsOffTheMap", terrain->noun);

        if (i >= MOST_TERRAINS && !runs)
            continue;

        JsonObject *entry = mw_json_push_object(list);

        json_object_set_string_member(entry, "name", terrain->noun);
        json_object_set_int_member(entry, "cells", (gint64)terrain->cells);
        json_object_set_int_member(entry, "percent",
                                   (gint64)((100 * terrain->cells + all / 2) / all));
        json_object_set_string_member(entry, "place", locate(terrain));

        JsonArray *edges = runs ? mw_json_add_array(entry, "edges") : NULL;

        for (MwDirection side = MW_NORTH; edges && side <= MW_WEST; side++)
            if (terrain->edges >> side & 1)
                json_array_add_string_element(edges, mw_side_names[side]);
    }
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};

        if (zone_at(survey, at)->kind == MW_ZONE_OUTSIDE &&
            !is_terrain[mw_grid_get(survey->walk->cells, at.x, at.y)])
            things_add(things, survey, at);
    }
    things_write(things, report);
}
