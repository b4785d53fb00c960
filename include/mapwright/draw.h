/* How a map becomes a display list. Every decision about its look is taken here, once, for all
 * pens. docs/display-lists.md explains it. */
#pragma once

#include <mapwright/display-list.h>
#include <mapwright/stage.h>

G_BEGIN_DECLS

/* What lies under all layers. */
#define MW_BACKDROP ((MwColor){24, 22, 28, 255})
#define MW_INK_BACKDROP ((MwColor){255, 255, 255, 255})

/* For renderers that draw in both styles. */
#define MW_STYLE_OPTION                                                                            \
    {                                                                                              \
        "style", MW_OPTION_STRING, .fallback = "painted",                                          \
                                   .choices = (const char *const[]){"painted", "ink", NULL},       \
                                   .help = "In colour, or black on white for printing"             \
    }

/* Returns a new table with a sprite for each palette entry, or NULL. It borrows from the map and
 * the skin, and warns of art that is missing. */
MwSprite *mw_job_sprites(MwJob *job, const MwMap *map, const MwSkin *skin, GError **error);

/* Returns the sprite of a tile of `map`, which borrows from it. `art` is what a skin has for the
 * tile, and its image must have a size; or it is on a sheet that `is_built_in`. */
MwSprite mw_sprite_of_tile(const MwMap *map, const MwTile *tile, MwArt art, gboolean is_built_in);

/* Returns the sprite of a tile as a glyph in a theme's colours. */
MwSprite mw_sprite_in_theme(const MwTile *tile, const MwTheme *theme);

/* With a number after it, the name of a tile that stands for its cell's part of an image layer. */
#define MW_PICTURE_TILE "picture#"

/* The tiles that show features, by name; ends in NULL. */
extern const char *const mw_feature_tile_names[];

/* Empties the layers and lines of the map's stage, and fills them with what shows in some `areas`
 * (of MwRect) of the map's tiles and of `features`. Those must be all that lie within
 * MW_FEATURE_REACH cells of the areas. `cells` has the map's cell for each of
 * mw_feature_tile_names. */
void mw_stage_show_features(const MwMap *map, const GArray *areas, const GPtrArray *features,
                            const MwCell *cells);
#define MW_FEATURE_REACH 3

/* A map with a stage of its own that shows its features, whether or not it is in play. */
typedef struct MwPicturedMap MwPicturedMap;

/* Returns a new one, which borrows from `map`. Without the key it has no room numbers, locks, marks
 * of secrets, or things that have not been found. */
MwPicturedMap *mw_pictured_map_new(const MwMap *map, gboolean with_key);
void mw_pictured_map_free(MwPicturedMap *pictured);

/* Returns the map to make sprites and a scene of, which it owns. */
const MwMap *mw_pictured_map_get(const MwPicturedMap *pictured);

/* How dark an outdoor battle map is drawn that is not lit. */
typedef enum {
    MW_NIGHT_FULL,
    /* For play, which dims what is out of sight on top of that. */
    MW_NIGHT_FAINT,
    MW_NIGHT_NONE,
} MwNight;

typedef struct {
    /* Pixels across a cell, and where the extent begins, or its mw_projection_frame(). */
    double scale;
    MwPoint origin;
    /* Softens the borders between grounds. */
    gboolean blend;
    /* Whether houses and cottages are outlined, and named. */
    gboolean outline_homes, name_homes;
    /* For a view that zooms: the largest size of a name; or 0. */
    double largest_name;
    /* Cells that a name keeps off if it has another place, as an array of MwPoint; or NULL. */
    const GArray *keep_clear;
    /* The target of links whose cells are tinted strongly, or NULL. */
    const char *highlight;
    /* Returns how wide a text is. Without it, that is estimated. */
    double (*measure)(const MwText *text, gpointer user);
    gpointer user;
    MwNight night;
    /* Draws a world or a town tile by tile, and not as an atlas or a plan. */
    gboolean plain;
    gpointer reserved[6];
    /* With the names, a world or a town gets a frame, a title, a compass, a scale bar and a legend.
     */
    gboolean furniture;
    /* Leaves out the numbers of places, and places and labels that are secret. */
    gboolean without_key;
    /* Black on white, for printing. */
    gboolean ink;
    /* A hex map gets its frame, title and legend in the margin that mw_hex_sheet() gives it. */
    gboolean hex_margin;
    gboolean without_hex_numbers;
} MwSceneOptions;

/* A map laid out for drawing. It works out what a list needs when that is first asked for. */
typedef struct MwScene MwScene;

/* Returns a new scene of the cells in `extent`. The map and the sprites, one for each entry of its
 * palette, must outlive it. With `glyphs`, no tile is drawn over more than its cell, and a
 * layer with a meaning shows the tile for that, if there is a sprite of it. */
MwScene *mw_scene_new(const MwMap *map, MwRect extent, const MwSprite *sprites, gboolean glyphs);
void mw_scene_free(MwScene *scene);

/* Follows a change to the map's layers, cells or palette. After any other, make a new scene. */
void mw_scene_update_tiles(MwScene *scene, const MwSprite *sprites, gboolean glyphs);

/* Must come before the first list. What the options point to must last until the last. */
void mw_scene_set_options(MwScene *scene, const MwSceneOptions *options);

/* A picture is measured in squares of `scale` pixels a side. Those are the cells, unless the map is
 * isometric, staggered or hexagonal: then each is a tile's width of its plane. */

/* Returns the pixels of some squares. Squares meet on whole pixels at any scale. */
MwRect mw_scene_pixels(const MwScene *scene, MwRect squares);

/* Returns how many squares away a changed tile may alter the layer of tiles. A change that also
 * changes this number may alter all of it. */
int mw_scene_margin(const MwScene *scene);

/* Returns a new list of what shows in some pixels, in the layers that have their MW_DRAW_BIT(). */
MwDisplayList *mw_scene_list(MwScene *scene, MwRect pixels, guint layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwPicturedMap, mw_pictured_map_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwScene, mw_scene_free)

G_END_DECLS
