/* A map laid out as a picture. It is worked out once, and then drawn with either format's pen. */
#pragma once

#include "pen.h"

#define BACKDROP ((MwColor){24, 22, 28, 255})

/* How a palette entry is drawn: from `art`, or as its glyph if that has no tileset. */
typedef struct {
    gboolean used;
    MwArt art;
    /* Set if the art is the built-in, which also comes in other sizes and as shapes. */
    const MwCatalogTile *built_in;
    const MwGround *ground;
    /* In cells, from the corner of its own; unless its tileset says otherwise, just that cell. */
    Box box;
    /* The width of a cell over its height, in the pixels of the art. */
    double aspect;
} Sprite;

/* A tile that is drawn over more than its cell. */
typedef struct {
    MwCell cell;
    MwRect pixels;
} Block;

/* A layer that is shown. */
typedef struct {
    const MwLayer *layer;
    double opacity;
    /* Of Block; and the cells whose own tiles those replace. */
    GArray *blocks;
    MwGrid *covered;
} Plane;

/* Cells that touch and lead to one map. */
typedef struct {
    /* Its place in `Scene.targets`. */
    guint target;
    MwRect bounds;
    gsize count;
    Spot middle;
    gboolean has_point;
    /* For a territory: paths along its edge and just inside it. NULL for any other group. */
    GArray *edge, *rim, *glow;
} Group;

typedef struct {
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
    gboolean outlined;
    Rank rank;
    /* NULL if it is not to be named. */
    const char *title;
} Place;

typedef struct {
    MwJob *job;
    const MwMap *map;
    MwRect extent;
    /* Pixels to a cell, and where the extent begins. */
    double scale;
    MwPoint origin;
    int width, height;
    MwSkin *skin;
    /* For each palette entry. */
    Sprite *sprites;
    /* How many cells a sprite may cover beyond its own. */
    int reach;
    /* Of Plane, bottom first. */
    GArray *planes;
    /* Of Group, and for each linked cell its group's place there, plus one. */
    GPtrArray *groups;
    MwGrid *group_at;
    /* Of Target, Place and Text. */
    GArray *targets, *places, *texts;
    PangoLayout *layout;
} Scene;

/* scene.c */

/* Returns whether a scene holds the map in its own shape. It puts any other on square cells. */
gboolean scene_suits(const MwMap *map);

/* Returns a new scene by the job's options, or NULL. */
Scene *scene_new(MwJob *job, const MwMap *map, GError **error);
void scene_free(Scene *scene);

/* Return where a corner of a cell, or some cells, lie. Cells meet on whole pixels at any scale. */
static inline MwPoint
scene_corner(const Scene *scene, double x, double y)
{
    return (MwPoint){scene->origin.x + (int)floor((x - scene->extent.x) * scene->scale + 0.5),
                     scene->origin.y + (int)floor((y - scene->extent.y) * scene->scale + 0.5)};
}

static inline MwRect
scene_pixels(const Scene *scene, Box cells)
{
    MwPoint from = scene_corner(scene, cells.x, cells.y);
    MwPoint to = scene_corner(scene, cells.x + cells.width, cells.y + cells.height);

    return (MwRect){from.x, from.y, to.x - from.x, to.y - from.y};
}

static inline Box
box_of(MwRect rect)
{
    return (Box){rect.x, rect.y, rect.width, rect.height};
}

static inline Group *
scene_group_at(const Scene *scene, MwPoint at)
{
    MwCell number = mw_grid_get(scene->group_at, at.x, at.y);

    return number ? scene->groups->pdata[number - 1] : NULL;
}

static inline Target *
scene_target(const Scene *scene, const Group *group)
{
    return &g_array_index(scene->targets, Target, group->target);
}

/* The stages of scene_new(), in their order. */

gboolean sprites_find(Scene *scene, GError **error);
/* `spans` are the map's. */
void places_find(Scene *scene, const GArray *spans);
void blocks_find(Scene *scene, const GArray *spans);
void outlines_trace(Scene *scene);
void labels_place(Scene *scene);

/* sprites.c */

/* Returns the cells that a cell's sprite covers at x, y. */
Box sprite_place(const Sprite *sprite, MwCell cell, int x, int y);

/* Returns a new image of a sprite that has art, or NULL. */
MwImage *sprite_scale(const Scene *scene, const Sprite *sprite, int width, int height,
                      GError **error);

/* outline.c: the widths of the lines along a territory's `rim` and `glow`. */

double outline_rim_width(const Scene *scene);
double outline_glow_width(const Scene *scene);

/* places.c */

/* Returns whether the group is one thing that fills a rectangle, such as a building. */
gboolean group_is_landmark(const Group *group);

/* borders.c */

/* Softens the borders between the grounds of a plane, in one row of cells. */
void borders_draw(const Scene *scene, const Plane *plane, int y, Pen *pen);

/* draw.c */

/* Draws all that shows in `band`, which is some rows of pixels, over the backdrop. */
void scene_draw(const Scene *scene, MwRect band, Pen *pen);

/* png.c and svg.c */

gboolean png_write_scene(const Scene *scene, MwSink *sink, GError **error);
gboolean svg_write_scene(const Scene *scene, MwSink *sink, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
