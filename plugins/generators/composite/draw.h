/* From a layout to the layers that Reldens expects. */
#pragma once

#include "canvas.h"
#include "layout.h"

typedef struct {
    Canvas canvas;
    const Layout *layout;
    const Recipe *recipe;
    const Kit *kit;
    JsonObject *options;
    MwRng looks;
    /* The map's ground tile, and the one that its paths show: 0 if the kit has no paths. */
    MwCell ground, road;
    MwLayer *path;
    /* For each Instance, an array of the layers that show it; NULL if there is to be no report. */
    GHashTable *shown;
} Drawing;

/* draw.c */

/* Fills in `map`, which has its name, and lists its elements in `report` unless that is NULL. */
void layout_draw(const Layout *layout, MwMap *map, JsonArray *report);

/* draw-scatter.c */

/* Returns one of `tiles`, which are MwCell. */
MwCell draw_one_of(Drawing *drawing, const GArray *tiles);

/* Puts a tile of `tiles` on `percent` of `cells` (MwPoint), which it shuffles. */
void draw_scattered(Drawing *drawing, MwLayer *layer, GArray *cells, const GArray *tiles,
                    double percent);

/* draw-frame.c */
void draw_frame(Drawing *drawing);

/* draw-terrain.c */
void draw_roads(Drawing *drawing);

typedef enum {
    UNDER_GROUND,
    AMONG_ELEMENTS,
    /* Those with a depth, which go among the layers drawn before. */
    AT_DEPTH,
} Level;

void draw_spots(Drawing *drawing, Level level);
void draw_terrain_sets(Drawing *drawing);

/* links.c: the properties by which Reldens links rooms. */

/* Returns a new string: what a door's interior is called, between its map's name and its number. */
char *door_name(const Part *door);

/* Returns the new name of the map behind a door; NULL if there is none. */
char *door_target(const Recipe *recipe, const Instance *instance, const Part *door);

gboolean is_link_property(const MwProperty *property);
void link_door(Drawing *drawing, const Instance *instance, const Part *door, MwLayer *layer);

/* Marks the spawn, and adds the layers of the openings that lead somewhere. */
void link_openings(Drawing *drawing);

/* record.c: adds the features of a map that has been drawn. */
void layout_record(const Layout *layout, MwMap *map);

/* report.c */

/* Notes that a layer shows a part of an instance. */
void report_layer(Drawing *drawing, const Instance *instance, const MwLayer *layer);

/* Appends where each instance lies, under the name and number that an edit knows it by. */
void report_elements(const Drawing *drawing, JsonArray *list);

/* fuse.c: carries out autoMergeLayersByKeys. */
void fuse_layers(Drawing *drawing);
