/* The one map model. The library makes and frees all of these structures, and may add fields at
 * their ends. Strings and references in them belong to the structure.
 *
 * `carried` holds what a loader did not understand, under the name of its family of formats
 * ("tiled", "gemap"), for a writer of that family to put back. It is NULL while there is nothing.
 */
#pragma once

#include <mapwright/catalog.h>
#include <mapwright/feature.h>
#include <mapwright/tileset.h>

G_BEGIN_DECLS

/* The longest side that a generator is asked for. */
#define MW_MAX_GENERATED_SIDE 4096

/* An entry of a map's palette. */
typedef struct {
    /* A catalog name or any other; NULL for a tile known only by its art. */
    char *name;
    MwMeaning meaning;
    /* NULL to use the catalog's. */
    char *glyph;
    /* Its art: one of the map's tilesets, or NULL, and a tile of it. */
    MwTileset *tileset;
    int art;
    /* The traits that it states itself, as mw_traits_check() returns them; or NULL. */
    JsonObject *traits;
} MwTile;

typedef struct {
    /* Nonzero for a tile object. */
    MwCell cell;
    /* In pixels; each is NAN where the file leaves it out. */
    double x, y, width, height;
    /* The x, y pairs (doubles) of a polygon or polyline, or NULL. */
    GArray *points;
    gboolean closed;
    JsonObject *carried;
    /* If a template gave it the rest: what its own file says of it. Otherwise NULL. */
    JsonObject *stated;
} MwObject;

typedef enum {
    MW_LAYER_TILES,
    MW_LAYER_OBJECTS,
    MW_LAYER_IMAGE,
    MW_LAYER_GROUP,
} MwLayerKind;

struct MwLayer {
    MwLayerKind kind;
    char *name;
    /* What its file called it besides: a .gemap id or NULL, and a Tiled id or 0. */
    char *key;
    int id;
    /* The group that holds it, or NULL. A group's layers follow it directly in the map's list. */
    MwLayer *parent;
    gboolean visible, locked;
    double opacity;
    double offset_x, offset_y;
    MwColor tint;
    /* Unless none, what every filled cell means, whatever its tile. */
    MwMeaning meaning;
    /* Each is empty or NULL in a layer of another kind. */
    MwGrid *cells;
    GPtrArray *objects;
    MwImage *image;
    GPtrArray *properties;
    JsonObject *carried;
    /* The level that it lies on, in a file that holds several. */
    int z;
    /* The map's pixels to one of its image's. It is 1 unless the picture's own grid is no whole
     * number of pixels. */
    double image_scale_x, image_scale_y;
};

/* Cells that lead to another map: a rectangle, right and down from `at`. */
typedef struct {
    MwPoint at;
    char *target;
    int width, height;
} MwLink;

/* How a map is reached from the one that holds it. */
typedef enum {
    MW_WAY_IN,
    MW_WAY_DOWN,
    MW_WAY_UP,
} MwWay;

/* What a map knows of a place that its links lead to, whether or not that has a map yet. */
typedef struct {
    /* The links' target, and what people call it. */
    char *name, *title;
    /* How its map is generated; the rest means nothing if `archetype` is NULL. */
    char *archetype;
    guint64 seed;
    int width, height;
    /* May be NULL. */
    JsonObject *options;
    MwWay way;
    /* 1, and one more for each staircase down on the way to it. */
    int level;
    /* The preset that its size was asked for by, such as "large"; or NULL. Interned. */
    const char *size_name;
} MwSite;

typedef enum {
    MW_SETTING_UNKNOWN,
    MW_SETTING_INDOOR,
    MW_SETTING_OPEN_AIR,
} MwSetting;

typedef struct {
    /* What files and links call it. */
    char *name;
    /* What people call it, or NULL. */
    char *title;
    /* It spans this many cells from 0,0. With a width of 0 it is as large as what it holds. */
    int width, height;
    int tile_width, tile_height;
    /* Tiled's words; NULL for "orthogonal" and "right-down". */
    char *orientation;
    char *render_order;
    /* A colour, or NULL. */
    char *background;
    /* The theme of its glyphs, or NULL. */
    char *theme;
    MwSetting setting;
    /* Of MwLayer, bottom first. */
    GPtrArray *layers;
    /* Of MwTile. Entry 0 is the empty cell. */
    GPtrArray *palette;
    GPtrArray *tilesets;
    GPtrArray *links;
    GPtrArray *properties;
    JsonObject *carried;
    /* What kind of place it is, such as "forest" or "inn"; or NULL. */
    char *environ;
    /* Where a party begins. */
    gboolean has_start;
    MwPoint start;
    /* An object for each "X,Y" that has a span, a point of interest or a note; or NULL. */
    JsonObject *cell_notes;
    /* Private. */
    GHashTable *by_name, *by_art;
    /* Of MwSite. */
    GPtrArray *sites;
    /* Private. */
    GHashTable *shared_notes;
    /* What a GM is told of the whole place, or NULL. */
    char *story;
    /* Of JsonObject. A feature's fields may be changed, but not its id or this array. */
    GPtrArray *features;
    /* Private. */
    GHashTable *features_by_id, *feature_numbers;
    gint64 room_cells;
    /* How wide a cell is, such as "5 ft"; or NULL. */
    char *scale;
    /* Whether it says if all of it is lit, and what it says. */
    gboolean has_lit, lit;
    /* What play adds to its pictures, or NULL. See mapwright/stage.h. */
    struct MwStage *stage;
} MwMap;

/* Returns a new map with no layers. */
MwMap *mw_map_new(const char *name);
void mw_map_free(MwMap *map);

/* Replaces the string in a field with a copy of `text`, which may be NULL. */
void mw_set_string(char **field, const char *text);

/* Returns the feet that a text such as "6 mi" stands for, or 0 with MW_ERROR_INVALID_INPUT. */
double mw_scale_parse(const char *text, GError **error);

/* Returns how many feet wide the map's cells are; 0 if it has no scale that can be read. */
double mw_map_cell_feet(const MwMap *map);

/* Returns the static plural of the unit that a scale is given in, such as "miles", and gives the
 * number of them; or NULL. */
const char *mw_scale_unit(const char *text, double *count);

/* Returns a new layer that belongs to no map. */
MwLayer *mw_layer_new(MwLayerKind kind, const char *name);
void mw_layer_free(MwLayer *layer);

/* Returns a new layer on top, which the map owns. */
MwLayer *mw_map_add_layer(MwMap *map, MwLayerKind kind, const char *name);

/* Returns a new object, which the layer owns. */
MwObject *mw_layer_add_object(MwLayer *layer);

/* Returns whether the layer and every group around it are visible. */
gboolean mw_layer_is_shown(const MwLayer *layer);

/* Returns whether the rules go by the layer: it is shown, or it marks walls, obstacles or doors,
 * as the collision layers do that games keep hidden. */
gboolean mw_layer_counts_for_rules(const MwLayer *layer);

/* Returns whether it shows more than cells on the grid: objects, an image, an offset, a tint or a
 * blend mode. */
gboolean mw_layer_has_effects(const MwLayer *layer);

/* Returns whether any of its layers does. */
gboolean mw_map_has_effects(const MwMap *map);

void mw_map_add_link(MwMap *map, MwPoint at, const char *target);
void mw_map_link_area(MwMap *map, MwRect area, const char *target);

static inline MwRect
mw_link_area(const MwLink *link)
{
    return (MwRect){link->at.x, link->at.y, link->width, link->height};
}

/* Returns up or down for stairs, and MW_WAY_IN for all else. */
MwWay mw_meaning_way(MwMeaning meaning);

/* Returns the way that a link leads: up or down if there are stairs on its first cell. */
MwWay mw_map_link_way(const MwMap *map, const MwLink *link);

/* Returns a new site with nothing but these two, which the map owns. */
MwSite *mw_map_add_site(MwMap *map, const char *name, const char *title);

/* Returns a new object that describes a site. mw_map_read_site() adds one from such an object, and
 * returns it or NULL. */
JsonObject *mw_site_write(const MwSite *site);
MwSite *mw_map_read_site(MwMap *map, JsonObject *entry, GError **error);

/* Returns the cell for a named tile. The first use adds it, with the catalog's meaning. */
MwCell mw_map_named_cell(MwMap *map, const char *name);

/* Returns the cell for a tile of one of the map's tilesets. The first use adds it, and reads its
 * `name`, `meaning` and `glyph` properties, and those that are well-formed traits. */
MwCell mw_map_art_cell(MwMap *map, MwTileset *tileset, int id);

/* Gives the tile of a cell other art. */
void mw_map_set_art(MwMap *map, MwCell cell, MwTileset *tileset, int id);

/* Returns the palette entry of a cell, which the map owns. */
static inline MwTile *
mw_map_tile(const MwMap *map, MwCell cell)
{
    return (MwTile *)map->palette->pdata[MW_CELL_INDEX(cell)];
}

/* Returns what a cell means on `layer`, whose own meaning comes before its tiles'. */
static inline MwMeaning
mw_map_cell_meaning(const MwMap *map, const MwLayer *layer, MwCell cell)
{
    return layer->meaning ? layer->meaning : mw_map_tile(map, cell)->meaning;
}

/* Returns what a tile does: the traits of the catalog's tile of its name and meaning, or else of
 * its meaning, with those that it states itself. */
MwTraits mw_tile_traits(const MwTile *tile);

/* Returns a new array with the traits of each palette entry. On a map from mw_map_flatten(), these
 * are the traits of its cells. */
MwTraits *mw_map_palette_traits(const MwMap *map);

/* Returns a new array that says for each palette entry whether a cell or an object uses it. */
gboolean *mw_map_used_tiles(const MwMap *map);

/* Returns whether glyphs would miss what it shows: tilesets, images, a slant, or only objects.
 * So they would for an empty Tiled map, which is a transparent picture of its size. */
gboolean mw_map_has_own_art(const MwMap *map);

/* Returns the smallest rectangle that holds the map's stated size and all of its cells. */
MwRect mw_map_extent(const MwMap *map);

/* Returns the catalog's tile of its name and meaning, or else the one for its meaning; or NULL. */
const MwCatalogTile *mw_tile_in_catalog(const MwTile *tile);

/* Return a string that outlives the tile's map or belongs to it: its glyph ("?" if it has none),
 * and the .gemap tile nearest to it (NULL if it has neither a catalog name nor a meaning). */
const char *mw_tile_glyph(const MwTile *tile);
const char *mw_tile_gemap(const MwTile *tile);

/* Returns the theme's colours for the tile by its name, or else for its nearest .gemap tile. */
MwTileColors mw_tile_colors(const MwTile *tile, const MwTheme *theme);

/* Returns a cell of `into` for what `cell` of `layer` in `map` is called and means, without its
 * art. A tile known only by art is named "TILESET:ID". `known` remembers the answers for one `map`:
 * it starts as zeroes, one for each palette entry. */
MwCell mw_map_name_cell(MwMap *into, const MwMap *map, const MwLayer *layer, MwCell cell,
                        MwCell *known);

typedef enum {
    /* What is seen: the topmost tile with a name or a meaning. */
    MW_FLATTEN_LOOKS,
    /* What the rules go by: the topmost tile with a meaning. */
    MW_FLATTEN_MEANINGS,
} MwFlatten;

/* Returns a new map with one layer of named tiles, made from the layers that are shown, or for
 * meanings from those that count for the rules. */
MwMap *mw_map_flatten(const MwMap *map, MwFlatten mode);

/* Keeps `rest`, unless it is empty, in a `carried` field. */
void mw_carry(JsonObject **carried, const char *family, JsonObject *rest);

/* Returns the object, which the map owns, for a cell's `span`, `poi`, `discoverable`, `discovered`
 * and `note`, as docs/campaigns.md describes them. The first use adds it. */
JsonObject *mw_map_cell_notes(MwMap *map, MwPoint at);

/* Gives a cell notes that others may have too, which saves an object for each. The map takes a
 * reference, and copies them for a cell that mw_map_cell_notes() is asked for. */
void mw_map_share_cell_notes(MwMap *map, MwPoint at, JsonObject *notes);

/* Reads the "X,Y" that a cell's notes go by. Returns FALSE for anything else. */
gboolean mw_cell_parse(const char *name, MwPoint *at);

/* Returns a new feature, which the map owns, with a kind and the next free id: "KIND-1", or with
 * the name of a `floor` "KIND-FLOOR-1". Ids must be unique among the floors of one place. The
 * caller fills in the rest, and the host checks it when the plugin returns. */
JsonObject *mw_map_add_feature(MwMap *map, const char *kind, const char *floor);

/* Adds a checked copy of a whole feature, unless it is malformed, its id is taken, or the map would
 * pass a limit. */
gboolean mw_map_put_feature(MwMap *map, JsonObject *feature, GError **error);

/* Returns the feature with that id, which the map owns; or NULL. `id` may be NULL. */
JsonObject *mw_map_find_feature(const MwMap *map, const char *id);

/* Leaves the map with no features, and returns the array that held them. To remove or replace some,
 * put the others back. */
GPtrArray *mw_map_take_features(MwMap *map);

/* Checks every feature as mw_map_put_feature() does. */
gboolean mw_map_check_features(MwMap *map, GError **error);

/* Returns a new list that shares the features. mw_map_read_features() puts those of one, which may
 * be NULL. */
JsonArray *mw_map_write_features(const MwMap *map);
gboolean mw_map_read_features(MwMap *map, JsonArray *list, GError **error);

/* Returns a new object with the map's setting, environ, scale, light, story, start, links, sites,
 * cell notes and features, for formats that have no place for them. mw_map_read_notes() takes those
 * members back out of one. */
JsonObject *mw_map_write_notes(const MwMap *map);
gboolean mw_map_read_notes(MwMap *map, JsonObject *notes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwMap, mw_map_free)

G_END_DECLS
