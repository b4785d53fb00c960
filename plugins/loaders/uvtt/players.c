/* Takes out of a map what its players have yet to find. They see the whole picture and its lights
 * as soon as they see the room, and a virtual tabletop cannot hide a part of either. */
#include "uvtt.h"

#include <mapwright/art.h>

#include <math.h>

/* How many cells away to look for the floor that a secret lies on. */
#define REACH 8

typedef struct {
    /* For each palette entry. */
    MwTraits *traits;
    /* Points of interest that are not discovered, secret doors, and traps that were found. */
    MwGrid *undiscovered, *doors, *found;
} Secrets;

/* Returns a new grid with a 1 on each point of interest that has not been discovered. */
static MwGrid *
find_undiscovered(const MwMap *map)
{
    g_autoptr(GArray) noted = mw_map_noted_cells(map, "discoverable");
    MwGrid *undiscovered = mw_grid_new();

    for (guint i = 0; i < noted->len; i++) {
        const MwNotedCell *cell = &g_array_index(noted, MwNotedCell, i);

        if (mw_json_peek_bool(cell->notes, "discoverable", FALSE) &&
            !mw_json_peek_bool(cell->notes, "discovered", FALSE))
            mw_grid_set(undiscovered, cell->at.x, cell->at.y, 1);
    }
    return undiscovered;
}

/* Returns a new object without the notes of undiscovered points, whose spans would show; or NULL.
 */
static JsonObject *
copy_known_notes(const MwMap *map, const MwGrid *undiscovered)
{
    JsonObject *notes = map->cell_notes ? mw_json_clone(map->cell_notes) : NULL;
    g_autoptr(GList) names = notes ? json_object_get_members(map->cell_notes) : NULL;
    MwPoint at;

    for (GList *name = names; name; name = name->next)
        if (mw_cell_parse(name->data, &at) && mw_grid_get(undiscovered, at.x, at.y))
            json_object_remove_member(notes, name->data);
    return notes;
}

/* Returns the tile of a layer at `at` if it is plain ground, or 0. The piece of a road or a shore
 * would not fit in another cell. */
static MwCell
ground_at(const MwMap *map, const MwLayer *layer, MwPoint at)
{
    MwCell cell = mw_grid_get(layer->cells, at.x, at.y);
    MwMeaning meaning = cell ? mw_map_cell_meaning(map, layer, cell) : MW_MEANING_WALL;
    const MwCatalogTile *known = mw_catalog_find(mw_map_tile(map, cell)->name);

    if (mw_tile_traits(mw_map_tile(map, cell)).hidden_until_found)
        return 0;
    if (meaning == MW_MEANING_GROUND && known && mw_tile_needs_art(mw_map_tile(map, cell)))
        return mw_art_ground(known) ? cell : 0;
    /* A tile of the map's own art that has no meaning is taken for floor, as no wall marks it. */
    if (meaning == MW_MEANING_NONE)
        return mw_map_tile(map, cell)->tileset && !known ? cell : 0;
    return meaning == MW_MEANING_FLOOR || meaning == MW_MEANING_GROUND ? cell : 0;
}

/* Returns the commonest ground of a layer in the smallest square around `at` that has any, or 0. */
static MwCell
find_ground(const MwMap *map, const MwLayer *layer, MwPoint at)
{
    g_autoptr(GHashTable) votes = g_hash_table_new(NULL, NULL);
    MwCell best = 0;
    guint most = 0;

    for (int reach = 1; reach <= REACH && !best; reach++) {
        MwRect around = mw_rect_grow((MwRect){at.x, at.y, 1, 1}, reach);

        MW_FOR_CELLS (other, around) {
            MwCell cell = ground_at(map, layer, other);
            guint count = GPOINTER_TO_UINT(g_hash_table_lookup(votes, GUINT_TO_POINTER(cell))) + 1;

            g_hash_table_insert(votes, GUINT_TO_POINTER(cell), GUINT_TO_POINTER(count));
            if (cell && count > most) {
                best = cell;
                most = count;
            }
        }
    }
    return best;
}

/* Returns whether one of the layers that the view has so far shows something at `at`. */
static gboolean
lies_on_something(const UvttView *view, MwPoint at)
{
    for (guint i = 0; i < view->map.layers->len; i++) {
        const MwLayer *layer = view->map.layers->pdata[i];

        if (mw_layer_is_shown(layer) && (layer->image || mw_grid_get(layer->cells, at.x, at.y)))
            return TRUE;
    }
    return FALSE;
}

/* Returns what players see in the place of a secret tile of `layer`. */
static MwCell
disguise(UvttView *view, const MwLayer *layer, MwPoint at)
{
    if (lies_on_something(view, at))
        return 0;

    MwCell ground = find_ground(&view->map, layer, at);

    return ground ? ground : uvtt_view_cell(view, mw_catalog_find("floor"));
}

static gboolean
is_unfound(const Secrets *secrets, MwCell cell, MwPoint at)
{
    return secrets->traits[MW_CELL_INDEX(cell)].hidden_until_found &&
           !mw_grid_get(secrets->found, at.x, at.y);
}

static int
cell_along(double pixels, int side)
{
    return isnan(pixels) ? 0
                         : (int)CLAMP(floor(pixels / side), -MW_MAX_COORDINATE, MW_MAX_COORDINATE);
}

static gboolean
is_secret_object(const MwMap *map, const Secrets *secrets, const MwObject *object)
{
    /* A tile stands on its position. */
    MwPoint at = {cell_along(object->x + map->tile_width / 2.0, map->tile_width),
                  cell_along(object->y - map->tile_height / 2.0, map->tile_height)};

    return is_unfound(secrets, object->cell, at) ||
           (object->cell && mw_grid_get(secrets->doors, at.x, at.y));
}

/* Adds a copy of a layer to the view, without its secrets. */
static void
copy_known_parts(UvttView *view, const MwLayer *layer, const Secrets *secrets)
{
    MwLayer *copy = g_memdup2(layer, sizeof *layer);
    gboolean shown = mw_layer_is_shown(layer);
    g_auto(MwGridIter) it = mw_grid_iter(layer->cells);

    copy->cells = mw_grid_new();
    copy->objects = g_ptr_array_new();
    while (mw_grid_next(&it)) {
        MwPoint at = {it.x, it.y};
        MwMeaning meaning = mw_map_cell_meaning(&view->map, layer, it.cell);
        gboolean secret =
            is_unfound(secrets, it.cell, at) ||
            (meaning == MW_MEANING_FEATURE && mw_grid_get(secrets->undiscovered, it.x, it.y));

        /* A tileset's own secret door becomes a wall later, with those of features. */
        if (secret && (meaning == MW_MEANING_DOOR || meaning == MW_MEANING_WALL)) {
            mw_grid_set(secrets->doors, it.x, it.y, 1);
            secret = FALSE;
        }
        mw_grid_set(copy->cells, it.x, it.y, shown && secret ? disguise(view, layer, at) : it.cell);
    }
    for (guint i = 0; i < layer->objects->len; i++)
        if (!is_secret_object(&view->map, secrets, layer->objects->pdata[i]))
            g_ptr_array_add(copy->objects, layer->objects->pdata[i]);
    g_ptr_array_add(view->map.layers, copy);
}

static void
mark_features(const MwMap *map, const Secrets *secrets)
{
    MwRect extent = mw_map_extent(map);

    for (guint i = 0; i < map->features->len; i++) {
        JsonObject *feature = map->features->pdata[i];
        MwFeatureKind kind = mw_feature_kind(feature);
        MwPoint at;

        if (!mw_feature_cell(feature, &at) || !mw_rect_contains(extent, at))
            continue;
        if (mw_feature_is_secret(feature) && !mw_json_member(feature, "points"))
            mw_grid_set(secrets->doors, at.x, at.y, 1);
        if (kind == MW_FEATURE_TRAP && mw_json_peek_bool(feature, "found", FALSE))
            mw_grid_set(secrets->found, at.x, at.y, 1);
    }
}

UvttView *
uvtt_players_view(const MwMap *map)
{
    g_autofree MwTraits *traits = mw_map_palette_traits(map);
    g_autoptr(MwGrid) undiscovered = find_undiscovered(map);
    g_autoptr(MwGrid) doors = mw_grid_new();
    g_autoptr(MwGrid) found = mw_grid_new();
    Secrets secrets = {traits, undiscovered, doors, found};
    UvttView *view = uvtt_view_new(map);

    mark_features(map, &secrets);
    view->map.cell_notes = copy_known_notes(map, undiscovered);
    for (guint i = 0; i < map->layers->len; i++)
        if (mw_layer_counts_for_rules(map->layers->pdata[i]))
            copy_known_parts(view, map->layers->pdata[i], &secrets);
    if (mw_grid_count(doors))
        uvtt_hide_doors(view, doors);
    return view;
}
