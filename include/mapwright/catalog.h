/* What tiles mean, and the built-in tiles and themes of data/catalog. */
#pragma once

#include <mapwright/traits.h>

#include <json-glib/json-glib.h>

G_BEGIN_DECLS

/* Rules read meanings and traits, never art. New meanings go at the end. */
typedef enum {
    MW_MEANING_NONE,
    MW_MEANING_FLOOR,
    /* Walkable, under the sky. */
    MW_MEANING_GROUND,
    /* Walkable, with something on it: furniture, treasure, a trap. */
    MW_MEANING_FEATURE,
    MW_MEANING_BRIDGE,
    MW_MEANING_DOOR,
    MW_MEANING_STAIRS_UP,
    MW_MEANING_STAIRS_DOWN,
    MW_MEANING_WALL,
    MW_MEANING_OBSTACLE,
    MW_MEANING_TREE,
    MW_MEANING_WATER,
    MW_MEANING_DEEP_WATER,
    MW_MEANING_LAVA,
    /* Water that can be waded. */
    MW_MEANING_SHALLOWS,
} MwMeaning;

/* Returns the static name of a meaning, such as "stairs-up". */
const char *mw_meaning_name(MwMeaning meaning);

/* Returns the meaning with that name, or MW_MEANING_NONE. */
MwMeaning mw_meaning_parse(const char *name);

/* Returns the static name of the .gemap tile that stands for a meaning; NULL for none. */
const char *mw_meaning_tile(MwMeaning meaning);

/* Returns the static traits of a tile that has this meaning and states none. */
const MwTraits *mw_meaning_traits(MwMeaning meaning);

/* Returns the meaning of a tile that has none but states a `crossing`; else MW_MEANING_NONE. */
MwMeaning mw_meaning_of_traits(JsonObject *stated);

/* Returns whether such a tile is not `walkable`. */
gboolean mw_meaning_blocks(MwMeaning meaning);

static inline gboolean
mw_meaning_is_stairs(MwMeaning meaning)
{
    return meaning == MW_MEANING_STAIRS_UP || meaning == MW_MEANING_STAIRS_DOWN;
}

/* Returns what the Reldens engine makes of a layer with this name: wall, door or none. */
MwMeaning mw_meaning_of_layer(const char *name);

typedef struct {
    const char *name;
    MwMeaning meaning;
    const char *glyph;
    /* The nearest .gemap tile: its own name if it is one. */
    const char *gemap;
    /* Its place in the catalog, from 0, which is also its tile in the built-in sheets. */
    int id;
    /* Its glyph in text, where no colour tells it from another tile that has the same. */
    const char *text_glyph;
    /* What its pieces and variants are called together, such as "road"; or its own name. */
    const char *family;
    MwTraits traits;
    /* Private. */
    JsonObject *entry, *family_entry;
} MwCatalogTile;

/* Returns the static value that the catalog gives for a tile, or else for its family; or NULL.
 * `tile` may be NULL. docs/traits.md lists what there is besides traits. Threads share the value,
 * so take no reference to it. */
JsonNode *mw_catalog_fact(const MwCatalogTile *tile, const char *name);

/* Returns whether that value is true. */
gboolean mw_catalog_flag(const MwCatalogTile *tile, const char *name);

/* Returns the static entry of a built-in tile, or NULL. `name` may be NULL. */
const MwCatalogTile *mw_catalog_find(const char *name);

/* Returns a new array of the static names of the built-in tiles, sorted. */
GPtrArray *mw_catalog_names(void);

#define MW_DEFAULT_THEME "ansi-16"

typedef struct {
    MwColor foreground, background;
} MwTileColors;

typedef struct MwTheme MwTheme;

/* Returns a static theme, or NULL with an error that lists those there are. */
const MwTheme *mw_theme_find(const char *id, GError **error);

/* Returns a new theme from `{id?, base?, colors: {TILE: {fgColor, bgColor}}}`, or NULL. */
MwTheme *mw_theme_read(JsonObject *source, GError **error);
void mw_theme_free(MwTheme *theme);

/* Return what the theme owns: its id, and the object that it was read from (NULL if built in). */
const char *mw_theme_id(const MwTheme *theme);
JsonObject *mw_theme_source(const MwTheme *theme);

/* Returns the theme's own array of the names of the tiles that it colours, in its order. */
const GPtrArray *mw_theme_tiles(const MwTheme *theme);

/* Returns whether the theme has colours for a tile, whose name may be NULL. */
gboolean mw_theme_has(const MwTheme *theme, const char *tile);

/* Returns those colours, or else the ones of an unknown tile. */
MwTileColors mw_theme_colors(const MwTheme *theme, const char *tile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwTheme, mw_theme_free)

/* Returns the sides that the name of a piece such as road-corner-ne or river-bridge-h states, a bit
 * for each MwDirection; or 0. */
guint mw_catalog_arms(const MwCatalogTile *tile);

G_END_DECLS
