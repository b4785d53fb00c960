/* All that one map is to hold, before anything has a place. */
#pragma once

#include "region.h"

/* What lies on a cell. An element's own marks fit a byte. */
typedef enum {
    /* In an element's box; on one of its tiles; where no path may cross; where nobody can stand. */
    MARK_BODY = 1 << 0,
    MARK_ART = 1 << 1,
    MARK_SOLID = 1 << 2,
    MARK_WALL = 1 << 3,
    MARK_OWN_PATH = 1 << 4,
    /* On a spot that is seen; in the box of one that is not an element; in a cave's. */
    MARK_SPOT = 1 << 5,
    MARK_ZONE = 1 << 6,
    MARK_CAVE = 1 << 7,
    /* In the gap that an element asks for. */
    MARK_GAP = 1 << 8,
    /* Kept free: for a street, for a player at a door, and in front of an opening. */
    MARK_APRON = 1 << 9,
    MARK_DOORSTEP = 1 << 10,
    MARK_KEPT = 1 << 11,
    /* On the frame or its wall. */
    MARK_FRAME = 1 << 12,
    /* Road; its middle line; what widening added to that; its straight start at an opening. */
    MARK_ROAD = 1 << 13,
    MARK_TRAIL = 1 << 14,
    MARK_WIDTH = 1 << 15,
    MARK_MOUTH = 1 << 16,
    /* On a road, its ring or its walls; and so near that a second road would smear into it. */
    MARK_VERGE = 1 << 17,
    MARK_NEAR_ROAD = 1 << 18,
} Mark;

/* A stamp with its figures, or one grown spot. */
typedef struct {
    const char *name;
    /* From 0,0. */
    MwRect box;
    /* Of Gate; none if no street is to reach it. */
    GArray *gates;
    int quantity;
    int gap;
    gboolean paths_in_gap;
    /* Its rank among those placed at the centre, lowest first; 0 for none. */
    int centered;
    /* Its own Mark for each cell of the box; NULL if its quantity is 0. */
    guint8 *marks;

    const Stamp *stamp;
    /* From its doors to where a player comes out; or empty. */
    MwRect doorstep;
    /* These are the stairs at the recipe's pin. */
    gboolean is_pinned;

    const Spot *spot;
    int number;
    Region *floor;
    /* The road from its floor to the edge of its box; or empty. */
    MwRect lane;
    /* It has the paths' own ring and walls, so that one outline is drawn round both. */
    gboolean is_cave;
    /* It only marks the ground, and so keeps clear of nothing but its kind. */
    gboolean is_zone;
} Element;

/* Where a main path meets the edge. */
typedef struct {
    MwDirection edge;
    int offset;
} Crossing;

typedef struct {
    MwJob *job;
    JsonObject *options;
    const char *name;
    guint64 seed;
    /* Empty to have the size worked out. A size that is not fixed may grow. */
    MwRect size;
    gboolean fixed;
    gboolean is_interior;
    /* Whether doors lead to interiors of this job, and so nowhere unless they name a composite. */
    gboolean has_interiors;
    /* Where its main path must lie, or NULL; and the maps before and after it in a chain. */
    const Crossing *entry;
    const char *previous, *next;
    /* Where its stairs lead, or NULL. */
    const char *above, *below;
    /* The stairs that should stand where those of the floor before did; or NULL. */
    const char *pinned;
    MwPoint pin;
    /* For an interior: what its room is called, what sets its ids apart from those of the house's
     * other floors (or NULL), and the house's last room number. */
    const char *room_name, *floor;
    int *room_number;

    /* recipe_complete() fills in the rest. */
    const Kit *kit;
    /* Of Element. */
    GPtrArray *elements;
    gboolean has_streets;
    /* Whether a wall hangs under the top of the frame. */
    gboolean has_wall;
} Recipe;

#define STAIRS_UP "stairs-up"
#define STAIRS_DOWN "stairs-down"

/* recipe.c */
gboolean recipe_complete(Recipe *recipe, GHashTable *kits, GError **error);
void recipe_clear(Recipe *recipe);

/* shape.c: gives the element of a spot its box, its floor and its gate. */
void element_grow(Element *element, const Recipe *recipe);

/* footprint.c: gives an element its marks and its doorstep. */
void element_trace(Element *element);

/* The larger comes first. */
static inline int
compare_sizes(const Element *a, const Element *b)
{
    gint64 difference = (gint64)b->box.width * b->box.height - (gint64)a->box.width * a->box.height;

    return (difference > 0) - (difference < 0);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_clear)
