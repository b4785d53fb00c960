/* Where everything goes, before any tile is drawn. */
#pragma once

#include "kit.h"

typedef enum {
    /* In an element's rectangle; on one of its tiles; on one that no path may cross. */
    MARK_BODY = 1 << 0,
    MARK_ART = 1 << 1,
    MARK_SOLID = 1 << 2,
    /* In the gap that an element asks for. */
    MARK_GAP = 1 << 3,
    /* Kept free for a street. */
    MARK_APRON = 1 << 4,
    /* An element's own path, and road that reaches the entrance. */
    MARK_OWN_PATH = 1 << 5,
    MARK_ROAD = 1 << 6,
    /* One cell from a road, where its ring goes, and up to three. */
    MARK_VERGE = 1 << 7,
    MARK_NEAR_ROAD = 1 << 8,
    /* Next to a body. */
    MARK_WALLSIDE = 1 << 9,
} Mark;

typedef struct {
    guint16 marks;
    /* How many elements forbid paths here. */
    guint16 bans;
} Site;

typedef struct {
    const Element *element;
    int number;
    /* Its width is 0 until it is placed. */
    MwRect box;
} Instance;

typedef struct {
    MwJob *job;
    const Kit *kit;
    MwRng rng;
    /* The whole map, the part that streets may use, and the part that elements may. */
    MwRect area, open, usable;
    Site *sites;
    /* Of Instance, by element and number. */
    GArray *instances;
    /* The main path and the start of its street; empty if there is none.
     * Players start on `spawn`. */
    MwRect entrance;
    MwPoint spawn;
} Layout;

static inline Site *
layout_site(const Layout *layout, MwPoint at)
{
    return &layout->sites[(gsize)at.y * layout->area.width + at.x];
}

static inline guint
layout_marks(const Layout *layout, MwPoint at)
{
    return mw_rect_contains(layout->area, at) ? layout_site(layout, at)->marks : 0;
}

static inline Instance *
layout_instance(const Layout *layout, guint index)
{
    return &g_array_index(layout->instances, Instance, index);
}

/* layout.c */

/* Returns a new layout in which everything has its place, or NULL. */
Layout *layout_new(MwJob *job, const Kit *kit, GError **error);
void layout_free(Layout *layout);

/* These pass over whatever lies outside the map. */
void layout_mark(Layout *layout, MwRect rect, guint marks);
gboolean layout_any(const Layout *layout, MwRect rect, guint marks);

/* place.c: each returns the instance that found no place, or NULL. */

/* Places those that stand at the centre or need a street. */
const Instance *layout_place_buildings(Layout *layout);
const Instance *layout_place_scenery(Layout *layout);

/* Adds `change` to the ban on paths in an instance's gap, if it has one. */
void layout_ban_paths(Layout *layout, const Instance *instance, int change);

/* streets.c */

gboolean layout_lay_entrance(Layout *layout);

/* Returns the instance that no street can reach, or NULL. */
const Instance *layout_lay_streets(Layout *layout);

/* An MwRegionFunc. */
gboolean layout_is_road(MwPoint at, gpointer layout);

/* draw.c: fills in `map`, which takes over the kit's tilesets. */
void layout_draw(const Layout *layout, MwMap *map);

/* links.c */

/* Adds the properties by which Reldens links the door on `layer` to the map behind it. */
void links_add_door(const MwMap *map, const Instance *instance, const Part *door, MwLayer *layer,
                    MwLayer *path);
void links_add_spawn(const MwMap *map, MwPoint spawn, MwLayer *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)
