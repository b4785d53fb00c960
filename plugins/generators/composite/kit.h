/* What a composite offers: tiles with roles, and elements to stamp. */
#pragma once

#include <mapwright/plugin.h>

/* The nine places of a block of three by three, in reading order. */
typedef enum {
    TOP_LEFT,
    TOP,
    TOP_RIGHT,
    LEFT,
    MIDDLE,
    RIGHT,
    BOTTOM_LEFT,
    BOTTOM,
    BOTTOM_RIGHT,
    PLACES,
} Place;

/* The tiles around a region, by their wet corners (MwCorner); 0 where there is none. */
typedef struct {
    MwCell by_corners[MW_CORNER_ALL + 1];
} Ring;

typedef struct {
    const MwLayer *source;
    /* What follows the element's name in the layer's, such as "-collisions". */
    const char *suffix;
    gboolean is_path, is_door, is_return, blocks_paths;
} Part;

/* Where an element meets the street. Points count from the element's top left cell. */
typedef struct {
    MwPoint cell;
    /* The nearest side of the element, and the cells beyond it that must stay free. */
    MwDirection side;
    MwRect apron;
} Gate;

typedef struct {
    char *name;
    /* Where it lies in the composite. */
    MwRect box;
    /* Of Part, bottom first, and of Gate. */
    GArray *parts, *gates;
    int quantity;
    int gap;
    gboolean paths_in_gap;
    /* Its rank among those placed at the centre, lowest first; 0 for none. */
    int centered;
} Element;

typedef struct {
    /* The composite. Cells below are of its palette. */
    MwMap *map;
    /* Of MwCell. One ground tile is drawn for each map. */
    GArray *grounds, *variations;
    MwCell path;
    Ring path_ring;
    MwCell border[PLACES];
    /* Of Element, in the file's order. */
    GPtrArray *elements;
} Kit;

/* kit.c: returns a new kit from the composite that the options name, or NULL. */
Kit *kit_load(MwJob *job, GError **error);
void kit_free(Kit *kit);

/* roles.c */
gboolean kit_read_roles(Kit *kit, GError **error);

/* elements.c */
gboolean kit_read_elements(Kit *kit, MwJob *job, GError **error);
void element_free(Element *element);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Kit, kit_free)
