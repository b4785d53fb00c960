/* Finds the parts of a map that nobody sees until a secret door is found. */
#include "player-maps.h"

#include <mapwright/picture.h>
#include <mapwright/walking.h>

typedef enum {
    PUBLIC = 1,
    SECRET,
} Owner;

/* Open cells that hang together: a region ends at secret doors, and a wing goes through them. */
typedef struct {
    const MwWalkMap *walk;
    /* Whether a cell without a tile is floor. */
    gboolean is_picture;
    MwGrid *doors;
    /* Each numbers its cells from 1. */
    MwGrid *regions, *wings;
    /* The Owner of each open cell, and then of each solid one. */
    MwGrid *owners;
} Survey;

typedef struct {
    guint wing;
    gsize cells;
    gboolean entered;
} Region;

typedef struct {
    gboolean entered, has_secret_arrival;
    /* On a picture: whether it has a door, and whether it lies beside a secret room. */
    gboolean has_door, borders_secret;
    guint largest;
} Wing;

static MwCell
cell_of(const MwGrid *grid, MwPoint at)
{
    return mw_grid_get(grid, at.x, at.y);
}

static gboolean
is_void(const Survey *survey, MwPoint at)
{
    return survey->is_picture ? !mw_rect_contains(survey->walk->extent, at)
                              : !cell_of(survey->walk->cells, at);
}

/* Furniture and water are seen past, so they part nothing. */
static gboolean
is_open(const Survey *survey, MwPoint at)
{
    MwMeaning meaning = mw_walk_tile(survey->walk, at)->meaning;
    JsonObject *door = mw_walk_door(survey->walk, at);

    if (is_void(survey, at))
        return FALSE;
    return door ? !mw_feature_stops_walking(door)
                : meaning != MW_MEANING_WALL && meaning != MW_MEANING_TREE;
}

/* Marks those that take a cell. Returns whether there are any, on a cell or as a line. */
static gboolean
mark_secret_doors(const Survey *survey)
{
    const MwWalkMap *walk = survey->walk;
    g_auto(MwGridIter) it = mw_grid_iter(walk->cells);
    gboolean has_lines = FALSE;

    while (mw_grid_next(&it))
        if (walk->traits[it.cell].hidden_until_found &&
            mw_map_tile(walk->flat, it.cell)->meaning == MW_MEANING_DOOR &&
            !mw_walk_door(walk, (MwPoint){it.x, it.y}))
            mw_grid_set(survey->doors, it.x, it.y, 1);
    for (guint i = 0; i < walk->map->features->len; i++) {
        JsonObject *feature = walk->map->features->pdata[i];
        MwPoint at;

        if (!mw_feature_cell(feature, &at))
            has_lines |= mw_feature_is_secret(feature);
        else if (mw_feature_is_secret(feature))
            mw_grid_set(survey->doors, at.x, at.y, 1);
        else if (mw_feature_kind(feature) == MW_FEATURE_TRAP && !mw_walk_door(walk, at) &&
                 mw_json_peek_bool(feature, "found", FALSE))
            mw_grid_set(survey->doors, at.x, at.y, 0);
    }
    return has_lines || mw_grid_count(survey->doors);
}

typedef struct {
    const Survey *survey;
    MwGrid *numbers;
    MwCell number;
} Flood;

static gboolean
ends_region(JsonObject *barrier)
{
    return mw_feature_stops_walking(barrier) || mw_feature_is_secret(barrier);
}

static gboolean
take_open_cell(MwPoint at, int distance, gpointer user)
{
    const Flood *flood = user;
    const Survey *survey = flood->survey;
    gboolean is_region = flood->numbers == survey->regions;

    if (cell_of(flood->numbers, at) || !is_open(survey, at) ||
        (is_region && cell_of(survey->doors, at)) ||
        (distance && !mw_walk_enters(survey->walk, flood->numbers, flood->number, at,
                                     is_region ? ends_region : NULL)))
        return FALSE;
    mw_grid_set(flood->numbers, at.x, at.y, flood->number);
    return TRUE;
}

static void
number_from(const Survey *survey, MwPoint at, GArray *regions, GArray *wings)
{
    gsize cells = mw_projection_flood(&survey->walk->projection, at, take_open_cell,
                                      &(Flood){survey, survey->regions, regions->len});

    if (!cells)
        return;
    if (mw_projection_flood(&survey->walk->projection, at, take_open_cell,
                            &(Flood){survey, survey->wings, wings->len}))
        g_array_set_size(wings, wings->len + 1);

    Region region = {cell_of(survey->wings, at), cells};
    Wing *wing = &g_array_index(wings, Wing, region.wing);

    if (cells > g_array_index(regions, Region, wing->largest).cells)
        wing->largest = regions->len;
    g_array_append_val(regions, region);
}

static void
number_cells(const Survey *survey, GArray *regions, GArray *wings)
{
    MwRect picture = survey->is_picture ? survey->walk->extent : (MwRect){0};
    g_auto(MwGridIter) it = mw_grid_iter(survey->walk->cells);

    MW_FOR_CELLS (at, picture)
        if (!cell_of(survey->regions, at))
            number_from(survey, at, regions, wings);
    while (mw_grid_next(&it))
        if (!mw_grid_get(survey->regions, it.x, it.y) && is_open(survey, (MwPoint){it.x, it.y}))
            number_from(survey, (MwPoint){it.x, it.y}, regions, wings);
}

/* Returns whether there is a region there. */
static gboolean
enter(const Survey *survey, GArray *regions, MwPoint at)
{
    g_array_index(regions, Region, cell_of(survey->regions, at)).entered = TRUE;
    return cell_of(survey->regions, at) != 0;
}

static gboolean
borders_void(const Survey *survey, MwPoint at)
{
    MW_FOR_SIDES (side, &survey->walk->projection)
        if (is_void(survey, mw_projection_neighbour(&survey->walk->projection, at, side)))
            return TRUE;
    return FALSE;
}

/* Enters by each outer door, or by each staircase up. Returns whether there is one. */
static gboolean
enter_by(const Survey *survey, GArray *regions, MwMeaning meaning)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->walk->cells);
    gboolean any = FALSE;

    while (mw_grid_next(&it))
        if (mw_map_tile(survey->walk->flat, it.cell)->meaning == meaning &&
            (meaning != MW_MEANING_DOOR || borders_void(survey, (MwPoint){it.x, it.y})))
            any |= enter(survey, regions, (MwPoint){it.x, it.y});
    return any;
}

/* A wing that has no way in is shown by its largest region, unless a secret way leads to it. */
static void
enter_regions(const Survey *survey, const MwGrid *arrivals, GArray *regions, GArray *wings)
{
    const MwMap *map = survey->walk->map;
    g_auto(MwGridIter) it = mw_grid_iter(arrivals);
    gboolean any = enter_by(survey, regions, MW_MEANING_DOOR);

    while (mw_grid_next(&it)) {
        if (it.cell == MW_ARRIVAL_PUBLIC)
            any |= enter(survey, regions, (MwPoint){it.x, it.y});
        else
            g_array_index(wings, Wing, mw_grid_get(survey->wings, it.x, it.y)).has_secret_arrival =
                TRUE;
    }
    if (map->has_start && !(any && mw_grid_count(arrivals)))
        any |= enter(survey, regions, map->start);
    if (!any)
        enter_by(survey, regions, MW_MEANING_STAIRS_UP);
    for (guint i = 1; i < regions->len; i++)
        g_array_index(wings, Wing, g_array_index(regions, Region, i).wing).entered |=
            g_array_index(regions, Region, i).entered;
    for (guint i = 1; i < wings->len; i++) {
        const Wing *wing = &g_array_index(wings, Wing, i);

        if (!wing->entered && !wing->has_secret_arrival)
            g_array_index(regions, Region, wing->largest).entered = TRUE;
    }
}

static void
survey_wings(const Survey *survey, const GArray *regions, GArray *wings)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->regions);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        const Region *region = &g_array_index(regions, Region, it.cell);

        MW_FOR_SIDES (side, &survey->walk->projection) {
            JsonObject *barrier = mw_walk_barrier(survey->walk, at, side);

            if (mw_walk_door(survey->walk, at) || (barrier && !mw_feature_stops_walking(barrier)))
                g_array_index(wings, Wing, region->wing).has_door = TRUE;
        }
        if (!region->entered)
            MW_FOR_AROUND (near, &survey->walk->projection, at)
                g_array_index(wings, Wing, cell_of(survey->wings, near)).borders_secret = TRUE;
    }
}

/* On a picture the rock round the rooms is a wing too, without a door or a way in. Shown, it would
 * outline a secret room. */
static void
hide_rock(const Survey *survey, GArray *regions, GArray *wings)
{
    survey_wings(survey, regions, wings);
    for (guint i = 1; i < regions->len; i++) {
        Region *region = &g_array_index(regions, Region, i);
        const Wing *wing = &g_array_index(wings, Wing, region->wing);

        if (!wing->entered && !wing->has_door && wing->borders_secret)
            region->entered = FALSE;
    }
}

static void
own_open_cells(const Survey *survey, const MwGrid *arrivals)
{
    g_autoptr(GArray) regions = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Region)), 1);
    g_autoptr(GArray) wings = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Wing)), 1);

    number_cells(survey, regions, wings);
    enter_regions(survey, arrivals, regions, wings);
    if (survey->is_picture)
        hide_rock(survey, regions, wings);

    g_auto(MwGridIter) it = mw_grid_iter(survey->regions);

    while (mw_grid_next(&it))
        mw_grid_set(survey->owners, it.x, it.y,
                    g_array_index(regions, Region, it.cell).entered ? PUBLIC : SECRET);
}

/* Returns the owner of the cells around one, the public first; with a `mask`, of those in it. */
static MwCell
owner_around(const Survey *survey, MwPoint at, const MwGrid *mask)
{

    MwCell owner = 0;

    MW_FOR_AROUND (near, &survey->walk->projection, at)
        if (owner != PUBLIC && cell_of(survey->owners, near) && (!mask || cell_of(mask, near)))
            owner = cell_of(survey->owners, near);
    return owner;
}

static gboolean
take_deep_wall(MwPoint at, int distance, gpointer user)
{
    const Survey *survey = user;

    if (distance && (cell_of(survey->owners, at) || !cell_of(survey->walk->cells, at)))
        return FALSE;
    if (distance)
        mw_grid_set(survey->owners, at.x, at.y, owner_around(survey, at, NULL));
    return TRUE;
}

/* Returns a new array of the solid cells that face an open one, each of which now has an owner. */
static GArray *
own_faces(const Survey *survey)
{
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    g_auto(MwGridIter) it = mw_grid_iter(survey->walk->cells);

    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        MwCell owner = cell_of(survey->regions, at) ? 0 : owner_around(survey, at, survey->regions);

        if (owner) {
            mw_grid_set(survey->owners, at.x, at.y, owner);
            g_array_append_val(faces, at);
        }
    }
    return faces;
}

/* Adds the cells that are secret so far. Returns whether one of them is beside a gap in the map. */
static gboolean
gather_secret(const Survey *survey, MwGrid *cells)
{
    g_auto(MwGridIter) it = mw_grid_iter(survey->owners);
    gboolean beside_gap = FALSE;

    while (mw_grid_next(&it)) {
        if (it.cell != SECRET)
            continue;
        mw_grid_set(cells, it.x, it.y, 1);
        MW_FOR_SIDES (side, &survey->walk->projection) {
            MwPoint next =
                mw_projection_neighbour(&survey->walk->projection, (MwPoint){it.x, it.y}, side);

            beside_gap |= mw_rect_contains(survey->walk->extent, next) && is_void(survey, next);
        }
    }
    return beside_gap;
}

/* A wall goes with the nearest open cell. In solid rock, a hole would show where a room was, so
 * only the room and its faces are changed there. */
static void
own_walls(const Survey *survey, MwSecretAreas *areas)
{
    g_autoptr(GArray) faces = own_faces(survey);
    gboolean beside_gap = gather_secret(survey, areas->cells);
    gsize walls =
        mw_projection_flood_from(&survey->walk->projection, (MwPoint *)faces->data, faces->len,
                                 take_deep_wall, (gpointer)survey, &areas->rock);
    const MwCatalogTile *rock = mw_catalog_find(mw_walk_tile(survey->walk, areas->rock)->name);

    areas->in_rock = !survey->is_picture && !beside_gap && walls > faces->len &&
                     !mw_catalog_flag(rock, "pieces");
    if (!areas->in_rock)
        gather_secret(survey, areas->cells);
}

gboolean
mw_map_find_secret_areas(const MwMap *map, const MwGrid *arrivals, MwSecretAreas *areas,
                         GError **error)
{
    g_autoptr(MwWalkMap) walk = mw_walk_map_new(map, error);
    g_autoptr(MwGrid) doors = mw_grid_new();
    g_autoptr(MwGrid) regions = mw_grid_new();
    g_autoptr(MwGrid) wings = mw_grid_new();
    g_autoptr(MwGrid) owners = mw_grid_new();

    *areas = (MwSecretAreas){mw_grid_new()};
    if (!walk)
        return FALSE;

    Survey survey = {walk,  walk->is_picture || mw_map_shows_picture(map), doors, regions, wings,
                     owners};

    if (!mark_secret_doors(&survey) && !mw_grid_count(arrivals))
        return TRUE;
    if (survey.is_picture &&
        (gint64)walk->extent.width * walk->extent.height > MW_MAX_PICTURE_CELLS)
        return mw_fail(error, MW_ERROR_LIMIT,
                       "the secret rooms of a picture of more than %d cells cannot be left out",
                       MW_MAX_PICTURE_CELLS);
    own_open_cells(&survey, arrivals);
    own_walls(&survey, areas);
    return TRUE;
}
