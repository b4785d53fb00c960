/* The places and names that a guided map takes from its parent. */
#include "wilds.h"

#include <math.h>

#define MOST_FEATURES 2000
/* In king's moves. */
#define NEARBY 2

/* What a cell is worth to a marker, against each step from the middle of its parent's cell. */
enum {
    PER_STEP = 2,
    OFF_MOUNTAIN = 40,
    ON_SHORE = 8,
    BY_SEA = 12,
    BY_RIVER = 5,
    CLEAR_OF_EDGE = 7,
};

/* Returns the static name of a marker that open country may have, or NULL. */
static const char *
find_tile(const char *type)
{
    static const char *const tiles[] = {
        "city",          "settlement", "village",    "port",  "castle",          "dungeon",
        "ruins",         "mine",       "camp",       "oasis", "standing-stones", "watchtower",
        "cave-entrance", "graveyard",  "lighthouse",
    };

    for (guint i = 0; i < G_N_ELEMENTS(tiles); i++)
        if (g_str_equal(tiles[i], type))
            return tiles[i];
    return NULL;
}

static gboolean
has_river_near(const Land *land, MwPoint at)
{
    MwRect window = land_window(land, at, NEARBY);

    MW_FOR_CELLS (near, window)
        if (land_at(land, near)->river && !land_at(land, near)->blank)
            return TRUE;
    return FALSE;
}

static gboolean
is_by_water(const Land *land, MwPoint at)
{
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (is_water(land_find(land, mw_point_step(at, side, 1))))
            return TRUE;
    return FALSE;
}

/* A place stays within its parent's cell, but moves to the sea or the river that it has there. */
static gboolean
find_spot(const Land *land, MwPoint parent, MwPoint *spot)
{
    MwRect block = guide_block(land, parent);
    MwPoint middle = guide_middle(land, parent);
    gboolean coastal = is_by_water(land->guide, parent);
    int highest = G_MININT;

    MW_FOR_CELLS (at, block) {
        const Cell *cell = land_at(land, at);

        if (is_water(cell) || cell->blank || cell->river || cell->taken)
            continue;

        int score = (class_of(cell) == MOUNTAIN ? 0 : OFF_MOUNTAIN) +
                    (coastal == is_by_water(land, at) ? ON_SHORE : 0) +
                    (coastal && find_sea_side(land, at, 0) >= 0 ? BY_SEA : 0) +
                    (has_river_near(land, at) ? BY_RIVER : 0) +
                    (land_margin(land, at) && !is_near_blank(land, at, 1) ? CLEAR_OF_EDGE : 0) -
                    PER_STEP * (int)mw_steps_between(at, middle);

        if (score > highest) {
            highest = score;
            *spot = at;
        }
    }
    return highest > G_MININT;
}

static gboolean
inherit_place(Country *country, JsonObject *feature)
{
    Land *land = country->land;
    const char *tile = find_tile(mw_json_peek_string(feature, "type"));
    MwPoint parent;
    MwPoint at;

    if (!mw_feature_cell(feature, &parent) || !land_holds(land->guide, parent))
        return FALSE;
    if (!tile || !find_spot(land, parent, &at))
        return TRUE;

    Place *place = places_add(land, country->places, at, tile);

    if (class_of(land_at(land, at)) == MOUNTAIN)
        land_at(land, at)->biome = HILLS;
    place->source = feature;
    place->capital = mw_json_peek_bool(feature, "capital", FALSE);
    place->name = g_strdup(mw_json_peek_string(feature, "name"));
    place->realm = mw_json_peek_string(feature, "realm");
    /* A great town's fields reach farther than a village's. */
    if (g_str_equal(tile, "city"))
        sow_fields(land, at, NEARBY + 1, mw_job_int(land->job, "fieldChance"));
    return TRUE;
}

/* A river bends here where its parent's does not. */
static MwVertex
snap_to_river(const Land *land, MwVertex point)
{
    MwPoint from = {(int)point.x, (int)point.y};
    MwRect window =
        land_window(land, from, MAX(NEARBY, land->bounds.width / land->guide->bounds.width - 1));
    gint64 least = G_MAXINT;

    MW_FOR_CELLS (at, window) {
        const Cell *cell = land_at(land, at);

        if (cell->river && !cell->blank && mw_steps_between(at, from) < least) {
            least = mw_steps_between(at, from);
            point = (MwVertex){at.x + 0.5, at.y + 0.5};
        }
    }
    return point;
}

static gboolean
read_baseline(const Land *land, JsonArray *points, Landform *landform)
{
    MwRect parent = land->guide->bounds;
    int length = (int)mw_json_length(points);
    int count = landform->baseline.count = MIN(length, MOST_BASELINE_POINTS);

    for (int i = 0; i < count && count > 1; i++) {
        JsonArray *pair =
            json_array_get_array_element(points, (guint)((gint64)i * (length - 1) / (count - 1)));

        if (mw_json_length(pair) != 2)
            return FALSE;

        MwVertex point = {json_array_get_double_element(pair, 0),
                          json_array_get_double_element(pair, 1)};

        point.x = point.x * land->bounds.width / parent.width;
        point.y = point.y * land->bounds.height / parent.height;
        if (!land_holds(land, (MwPoint){(int)point.x, (int)point.y}))
            return FALSE;
        landform->baseline.points[i] =
            landform->type == LANDFORM_RIVER ? snap_to_river(land, point) : point;
    }
    return count > 1;
}

/* The realm is the whole map, so it has no label. What was said of it is the map's story. */
static gboolean
inherit_label(Country *country, JsonObject *feature)
{
    const char *name = mw_json_peek_string(feature, "name");
    Landform landform = {landform_type_named(mw_json_peek_string(feature, "type"))};

    if (mw_feature_says(feature, "type", "realm")) {
        country->realm = name;
        mw_set_string(&country->land->map->story, mw_json_peek_string(feature, "text"));
    }
    if (!landform.type || !name)
        return TRUE;
    if (!read_baseline(country->land, mw_json_peek_array(feature, "points"), &landform))
        return FALSE;
    landform.name = g_strdup(name);
    country->geography.inherited = g_array_append_val(country->geography.landforms, landform)->len;
    return TRUE;
}

static void
note_parent(Country *country, guint features)
{
    const Land *land = country->land;
    guint dry = 0;

    country->has_parent = features > 0;
    for (gsize i = 0; i < land_area(land->guide); i++)
        country->has_parent |= land->guide->cells[i].road && !land->guide->cells[i].blank;
    for (gsize i = 0; i < land_area(land); i++)
        dry += !land->cells[i].blank && !is_water(&land->cells[i]);
    country->geography.part_of_parent = country->has_parent;
    if (country->has_parent)
        country->side = round_off(sqrt(dry));
}

gboolean
wilds_inherit(Country *country, GError **error)
{
    JsonArray *features = mw_json_peek_array(mw_job_options(country->land->job), "guideFeatures");
    guint count = mw_json_length(features);

    if (!country->land->guide)
        return TRUE;
    if (count > MOST_FEATURES)
        return mw_fail(error, MW_ERROR_LIMIT, "guideFeatures has %u entries; the most is %d", count,
                       MOST_FEATURES);
    for (guint i = 0; i < count; i++) {
        JsonObject *feature = json_array_get_object_element(features, i);
        gboolean is_place = mw_feature_says(feature, "kind", "place");

        if (!(is_place ? inherit_place : inherit_label)(country, feature))
            return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                           "guideFeatures[%u] needs %s within the guide", i,
                           is_place ? "an x and a y" : "two or more points");
    }
    country->inherited = country->places->len;
    note_parent(country, count);
    return TRUE;
}
