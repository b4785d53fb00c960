/* What the stages of a scene share. */
#pragma once

#include <mapwright/draw.h>
#include <mapwright/projected.h>

#include <math.h>

/* At fewer pixels to a cell than these, a border or a line would be lost or be all that shows. */
#define SMALLEST_BORDERED 8
#define SMALLEST_LINED 4
#define SMALLEST_ATLAS 5
#define SANS "DejaVu Sans, WenQuanYi Micro Hei, sans-serif"
/* The colours of the tiles fog and fog-frontier. */
#define FOG ((MwColor){43, 39, 53, 255})
#define FOG_FRONTIER ((MwColor){71, 65, 86, 255})
/* A landmark is drawn in pieces of up to this many cells a side. */
#define LANDMARK_PIECE 2
/* Rubble, shadows, the shapes of caves and pools, and borrowed floors reach this far. */
#define INTERIOR_REACH 6
/* How far from an area a cell may be that has a say in how a town is drawn there. */
#define TOWN_REACH 25

/* A tile that is drawn over more than its cell. */
typedef struct {
    MwCell cell;
    MwRectF cells;
} LargeTile;

/* A layer that is shown. */
typedef struct {
    const MwLayer *source;
    double opacity;
    /* Of LargeTile; and the cells whose own tiles those replace. */
    GArray *large_tiles;
    MwGrid *covered;
    /* Unless 0, what all of its tiles are drawn as. */
    MwCell stand_in;
    /* It holds the tokens or exits of a stage, which lie above the fog. */
    gboolean above_fog;
} TileLayer;

/* Cells that touch and lead to one map. */
typedef struct {
    /* Its places in `MwScene.groups` and `targets`. */
    guint number, target;
    MwRect bounds;
    gsize count;
    MwPointF middle;
    gboolean has_point;
    /* Its cells are a roof's. */
    gboolean is_building;
    /* For a territory: each loop of its edge, as an array of corners. NULL for any other group.
     * In a projected scene it is empty. */
    GPtrArray *loops;
    /* Paths along that edge and just inside it, and the scale and origin that they were made for.
     */
    GArray *edge, *rim, *glow;
    double path_scale;
    MwPoint path_origin;
} Group;

typedef struct {
    const char *name;
    /* Either may be NULL: the site, and its largest group that is a territory. */
    const MwSite *site;
    const Group *territory;
    MwColor hue;
} Target;

/* The order in which places get their names. */
typedef enum {
    RANK_CHIEF,
    RANK_USUAL,
    RANK_LESSER,
    RANK_HOME,
} Rank;

/* A point of interest, or the way into a site. */
typedef struct {
    MwRect cells;
    gboolean is_point;
    Rank rank;
    /* The cell that has its note or its link, and the name of the tile there, or NULL. */
    MwPoint at;
    const char *tile;
    /* NULL if it has no name. */
    const char *title;
} Place;

typedef struct TileLook TileLook;
typedef struct Atlas Atlas;

/* How the layers under the fog are drawn. */
typedef enum {
    /* Tile by tile, or as an interior or a battle map. */
    STYLE_TILES,
    STYLE_ATLAS,
    STYLE_TOWN,
    STYLE_HEXES,
} Style;

struct MwScene {
    const MwMap *map;
    MwRect extent;
    /* Whether its cells are other than squares; and the squares that its picture has. */
    MwProjection projection;
    gboolean projected;
    MwRectF frame;
    MwSceneOptions options;
    /* The map's, if pictures show it; or NULL. */
    const MwStage *stage;

    /* What follows from the links and notes alone. Of MwNotedCell: the points of interest. */
    GArray *points;
    /* Of Group, and for each linked cell its group's place there, plus one. */
    GPtrArray *groups;
    MwGrid *group_at;
    /* Of Target. */
    GArray *targets;
    gboolean traced;
    int largest_span;

    /* What follows from the tiles too. A sprite may cover `reach` cells beyond its own. */
    const MwSprite *sprites;
    int reach;
    /* In a projected scene: one for each sprite, whether any is not built in, and whether fog must
     * cut any off. */
    MwStance *stances;
    gboolean has_own_tiles, has_wide_tiles;
    /* The sprites and the flag that the scene was given. In ink, `sprites` are its own copy. */
    const MwSprite *given_sprites;
    MwSprite *ink_sprites;
    gboolean glyphs;
    /* Of TileLayer, bottom first; and of Place. */
    GArray *layers, *places;
    /* How many of the layers come before the stage's. */
    guint own_layers;
    /* One for each sprite. Unless `interior_reach` is 0, walls are drawn from the cells within it.
     */
    TileLook *looks;
    int interior_reach;
    gboolean has_doors, has_windows;
    /* It has tiles that the stages of core/draw/outdoor draw; and ground among them. */
    gboolean has_outdoors, has_terrain;
    /* The number of the stone that its cliffs and crags are made of. */
    int stone;
    /* It has a bog, so all of its water is murky. */
    gboolean murky;
    /* What its tiles and scale ask for. scene_style() says what is drawn. */
    Style style;
    /* For a town, the place in mw_town_lands() of the land that covers most of it. */
    guint climate;
    /* NULL unless that is STYLE_ATLAS or STYLE_HEXES. */
    Atlas *atlas;

    /* The whole map's lettering, or NULL until it is placed; and the options that it followed. */
    MwDisplayList *names;
    MwSceneOptions names_options;
    GArray *names_keep_clear;
};

/* The part of the picture that a list is being made of. */
typedef struct {
    MwDisplayList *list;
    /* Its pixels, and the cells in and next to it. */
    MwRect pixels, cells;
    /* The grid is asked for. In ink it lies on the floors, under what stands there. */
    gboolean has_grid;
} Area;

/* These are in projected/cells.c, and hold for any scene. The first returns the pixel of a point
 * that is given in cells, as a feature's are; the last the pixels from a cell to the next. */
MwPointF mw_cell_point(const MwScene *scene, MwPointF at);
MwPoint mw_cell_at(const MwScene *scene, MwPointF pixel);
double mw_cell_pitch(const MwScene *scene);

/* Returns the box round some cells of a projected scene. One cell, or a part of one, is taken for
 * the square that a token on it would have. */
MwRect mw_projected_pixels(const MwScene *scene, MwRectF cells);

static inline MwRect
round_box(MwRectF box)
{
    MwPoint from = {(int)floor(box.x + 0.5), (int)floor(box.y + 0.5)};

    return (MwRect){from.x, from.y, (int)floor(box.x + box.width + 0.5) - from.x,
                    (int)floor(box.y + box.height + 0.5) - from.y};
}

static inline MwColor
with_alpha(MwColor color, int alpha)
{
    return (MwColor){color.r, color.g, color.b, (guint8)alpha};
}

/* Returns the pixel at a point that is given in squares. */
static inline MwPoint
scene_corner(const MwScene *scene, double x, double y)
{
    const MwSceneOptions *options = &scene->options;

    return (MwPoint){options->origin.x + (int)floor((x - scene->frame.x) * options->scale + 0.5),
                     options->origin.y + (int)floor((y - scene->frame.y) * options->scale + 0.5)};
}

static inline MwRect
scene_squares(const MwScene *scene, MwRectF squares)
{
    MwPoint from = scene_corner(scene, squares.x, squares.y);
    MwPoint to = scene_corner(scene, squares.x + squares.width, squares.y + squares.height);

    return (MwRect){from.x, from.y, to.x - from.x, to.y - from.y};
}

static inline MwRect
scene_pixels(const MwScene *scene, MwRectF cells)
{
    return scene->projected ? mw_projected_pixels(scene, cells) : scene_squares(scene, cells);
}

/* Returns the pixels of the whole map. */
static inline MwRect
scene_frame(const MwScene *scene)
{
    return scene_squares(scene, scene->frame);
}

static inline gboolean
scene_is_dark(const MwScene *scene)
{
    const MwMap *map = scene->map;

    return scene->has_terrain && map->setting == MW_SETTING_OPEN_AIR && map->has_lit && !map->lit &&
           scene->options.night != MW_NIGHT_NONE;
}

static inline Style
scene_style(const MwScene *scene)
{
    int smallest = scene->style == STYLE_ATLAS ? SMALLEST_ATLAS : SMALLEST_LINED;

    return scene->options.plain || scene->options.scale < smallest ? STYLE_TILES : scene->style;
}

static inline const TileLayer *
scene_layer(const MwScene *scene, guint index)
{
    return &g_array_index(scene->layers, TileLayer, index);
}

static inline Group *
scene_group_at(const MwScene *scene, MwPoint at)
{
    MwCell number = mw_grid_get(scene->group_at, at.x, at.y);

    return number ? scene->groups->pdata[number - 1] : NULL;
}

static inline Target *
scene_target(const MwScene *scene, const Group *group)
{
    return &g_array_index(scene->targets, Target, group->target);
}

/* Returns whether the group is one thing: a building, or a place that fills a rectangle. */
static inline gboolean
group_is_landmark(const Group *group)
{
    return group->is_building ||
           (group->has_point && group->count == (gsize)group->bounds.width * group->bounds.height);
}

/* Like mw_map_spans(), for spans that stay within `extent`. Gives the side of the largest, even of
 * one on an empty cell. */
GArray *mw_map_spans_within(const MwMap *map, MwRect extent, int *largest);

/* The stages, each in the file of its name. `spans` are the map's. */

void mw_groups_find(MwScene *scene);

/* Returns a new array of Place. */
GArray *mw_places_find(const MwScene *scene, const GArray *spans);

/* Adds a span for each point of interest whose tile fills a square of 2x2 unlinked cells. Players
 * have no links to a place that they have not entered, and would see a landmark four times over. */
void mw_landmark_spans_add(const MwScene *scene, GArray *spans);

void mw_large_tiles_find(MwScene *scene, const GArray *spans);

void mw_looks_find(MwScene *scene);

/* Returns a new copy of a table of sprites, with a built-in tile for each that has a name or a
 * meaning that ink can draw. */
MwSprite *mw_ink_sprites_new(const MwMap *map, const MwSprite *sprites);

/* Adds a tile in the scene's style. */
void mw_tile_add(const MwScene *scene, const Area *area, const MwImageItem *image);

/* A turn in radians, and a move in cells. */
typedef struct {
    double angle;
    MwPointF shift;
} Pose;

/* Stores a cell's pose, with 0 for what it lacks. Returns whether it has a whole one. */
gboolean mw_pose_find(const MwMap *map, MwPoint at, Pose *pose);

/* Covers with the backdrop what some pixels have beyond the map's cells. */
void mw_margin_cover(const MwScene *scene, const Area *area, MwRect pixels);

Style mw_style_choose(const MwScene *scene);

/* Says whether a tile of the scene's `layer` is drawn now, and may move it by some cells. */
typedef struct {
    gboolean (*place)(gconstpointer user, guint layer, MwPoint at, MwCell cell, MwPointF *shift);
    gconstpointer user;
    guint layer;
} Placer;

/* Between them, these two draw a layer. `placer` may be NULL. */
void mw_layer_cells_add(const MwScene *scene, const TileLayer *layer, const Area *area,
                        const Placer *placer);
void mw_large_tiles_add(const MwScene *scene, const TileLayer *layer, const Area *area);

/* Draws all the layers that lie under the fog, for a scene that has an `interior_reach`. */
void mw_interior_add(const MwScene *scene, const Area *area);

/* Likewise for a scene of STYLE_TOWN. The second returns its `climate`. */
void mw_town_add(const MwScene *scene, const Area *area);
guint mw_town_climate_find(const MwScene *scene);

/* Softens the borders between the grounds of a layer. */
void mw_borders_add(const MwScene *scene, const TileLayer *layer, const Area *area);

/* Finds the loops of territories, and gives those that touch different hues. */
void mw_outlines_trace(MwScene *scene);

/* These four are for a map that has a stage. */
void mw_feature_lines_add(const MwScene *scene, const Area *area);
void mw_fog_add(const MwScene *scene, const Area *area);
void mw_room_numbers_add(const MwScene *scene, const Area *area);
void mw_token_names_add(const MwScene *scene, const Area *area);

void mw_regions_add(MwScene *scene, const Area *area);
MwColor mw_highlight_color(const MwScene *scene, const Group *group);
void mw_undercoat_add(const MwScene *scene, const Area *area);
void mw_labels_add(MwScene *scene, const Area *area);
void mw_coordinates_add(const MwScene *scene, const Area *area);

/* What mw_outlines_trace() gives: a corner of an edge that is followed with the territory on the
 * right. */
typedef struct {
    MwPoint at;
    MwDirection before, after;
} Turn;

static inline MwDirection
right_of(MwDirection heading)
{
    return (heading + 1) % 4;
}

static inline double
scene_text_width(const MwScene *scene, const MwText *text)
{
    const MwSceneOptions *options = &scene->options;

    return options->measure ? options->measure(text, options->user) : mw_text_estimate_width(text);
}
