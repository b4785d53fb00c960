/* A map as a picture, by the options of a job. */
#pragma once

#include "pens.h"

#include <mapwright/draw.h>

/* Returns whether a picture holds the map in its own shape. It stretches oblong cells to squares.
 */
gboolean map_picture_suits(const MwMap *map);

/* The options that map_picture_open() reads, besides the style and the grid. */
/* clang-format off */
#define MAP_PICTURE_OPTIONS \
    {"regions", MW_OPTION_BOOL, .fallback = "true", .help = "Tint and outline territories"}, \
    {"points", MW_OPTION_BOOL, .fallback = "true", .help = "Outline points of interest"}, \
    {"names", MW_OPTION_BOOL, .fallback = "true", .help = "Name territories and places"}, \
    {"furniture", MW_OPTION_BOOL, .fallback = "true", \
     .help = "With names, give a world or a town a frame, title, compass, scale bar and legend"}, \
    {"homes", MW_OPTION_BOOL, .fallback = "false", \
     .help = "Outline and name houses and cottages too"}, \
    {"atlas", MW_OPTION_BOOL, .fallback = "true", \
     .help = "Draw a world as an atlas and a town as a plan, and not tile by tile"}, \
    {"numbers", MW_OPTION_BOOL, .fallback = "true", .help = "Number the hexes of a hex map"}, \
    {"blend", MW_OPTION_BOOL, .fallback = "true", .help = "Soften the borders between biomes"}, \
    {"night", MW_OPTION_BOOL, .fallback = "true", \
     .help = "Darken an outdoor battle map that is not lit"}, \
    MW_SKIN_OPTION
/* clang-format on */

/* Returns whether a layer has what only a picture as in Tiled shows. */
gboolean map_picture_loses(const MwMap *map, const MwLayer *layer);

/* What the caller chooses. The rest of the look comes from the job's options. */
typedef struct {
    /* Pixels to a cell, and where the map's extent begins. */
    double scale;
    MwPoint origin;
    /* Whether it has the GM's marks. */
    gboolean key;
    /* Of JsonObject: the rooms to number if the map records none; or NULL. */
    const GPtrArray *rooms;
    /* Whether the picture has the room that map_picture_sheet() asks for. */
    gboolean has_margin;
} MapPictureSettings;

/* A map that is ready for a pen. */
typedef struct {
    /* Its width and height are the caller's to set. */
    Picture picture;
    MwScene *scene;
    MwSceneOptions options;
    /* The MW_DRAW_BIT() of those that the picture's lists have, which the caller may change. */
    guint layers;
    MwSkin *skin;
    MwLaidMap *laid;
    MwPicturedMap *pictured;
    GArray *keep_clear;
} MapPicture;

/* Returns the cells that a picture of the map has: its extent, or one cell if that is empty. */
MwRect map_picture_extent(const MwMap *map);

/* Returns whether its cells are diamonds or hexes. */
gboolean map_is_projected(const MwMap *map);

/* Returns the whole squares that its picture has, each a tile wide. On a map of square cells they
 * are its extent, and on any other they count from 0,0. */
MwRect map_picture_squares(const MwMap *map);

/* Returns the squares of a hex map with the margin for its legend, if the job's options give it
 * one; otherwise an empty box. */
MwRectF map_picture_sheet(MwJob *job, const MwMap *map);

/* Return the part of those squares that the picture fills, and that is the box round some cells. */
MwRectF map_picture_frame(const MwMap *map);
MwRectF map_picture_box(const MwMap *map, MwRect cells);

/* Returns a new one, which borrows from `map`; or NULL. */
MapPicture *map_picture_open(MwJob *job, const MwMap *map, const MapPictureSettings *settings,
                             GError **error);
void map_picture_free(MapPicture *opened);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapPicture, map_picture_free)

/* Warns of what the map has that its picture lacks. */
void map_picture_warn_of_losses(MwJob *job, const MwMap *map);

gboolean map_picture_write(MwJob *job, const MwMap *map, PictureWriter write, MwSink *sink,
                           GError **error);
