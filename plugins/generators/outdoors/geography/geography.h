/* The natural things that a map names: seas, rivers, ranges, forests and the like. */
#pragma once

#include "../land.h"
#include "shape.h"

#define FEET_PER_MILE 5280

typedef enum {
    LANDFORM_NONE,
    LANDFORM_SEA,
    LANDFORM_BAY,
    LANDFORM_LAKE,
    LANDFORM_RIVER,
    LANDFORM_RANGE,
    LANDFORM_FOREST,
    LANDFORM_MARSH,
    LANDFORM_DESERT,
    LANDFORM_ISLAND,
    LANDFORM_CAPE,
    LANDFORM_TYPES,
} LandformType;

typedef struct {
    LandformType type;
    /* It has no cells if the parent map named it, and they could not be told from another's. */
    Shape shape;
    Baseline baseline;
    /* Of MwPoint, from a river's source to its end; or NULL. */
    GArray *course;
    char *name;
} Landform;

typedef struct {
    Land *land;
    /* Of Landform. Those that the parent map named come first, and then each type by size. */
    GArray *landforms;
    guint inherited;
    /* The parent map names whatever goes on past this one's edge. */
    gboolean part_of_parent;
} Geography;

/* landforms.c */

/* Returns the type's word in a label, and the type for a word or LANDFORM_NONE. */
const char *landform_type_name(LandformType type);
LandformType landform_type_named(const char *name);

Geography geography_new(Land *land);
void geography_clear(Geography *geography);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Geography, geography_clear)

static inline Landform *
geography_at(const Geography *geography, guint index)
{
    return &g_array_index(geography->landforms, Landform, index);
}

/* Return the fewest cells that are worth a name on this map, and the most such names. */
guint geography_least(const Geography *geography, LandformType type);
guint geography_most(const Geography *geography, LandformType type);

/* Adds a landform, which takes over the shape, and returns it. */
Landform *geography_add(Geography *geography, LandformType type, Shape shape);

/* A connected area of cells of one type. */
typedef struct {
    LandformType type;
    guint label, cells;
    MwRect box;
    /* How many of its cells lie on the map's border or beside a blank. */
    guint edge;
    /* How many landforms of the parent map lie on it, and the last of them. */
    guint claims, claimant;
} Patch;

typedef struct {
    Areas areas;
    /* Of Patch, by label. */
    GArray *list;
} Patches;

/* `cells` has a LandformType for each cell. */
Patches patches_find(const Land *land, const guint8 *cells);
void patches_clear(Patches *patches);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Patches, patches_clear)

static inline Patch *
patch_at(const Patches *patches, gsize cell)
{
    return &g_array_index(patches->list, Patch, patches->areas.labels[cell]);
}

Shape patch_shape(const Land *land, const Patches *patches, const Patch *patch);

/* Gives the parent's landforms of a type the patches that they lie on. Of the other patches of that
 * type, adds the largest. */
void geography_add_patches(Geography *geography, Patches *patches, LandformType type);

/* Returns the first landform of a type with a cell within `radius` king's moves, or NULL. */
const Landform *geography_near(const Geography *geography, LandformType type, MwPoint at,
                               int radius);

/* Appends a name as it stands inside a sentence, such as "the River Wend". */
void name_append(GString *text, const char *name, LandformType type);

/* Adds a `label` feature and returns it; the map owns it. */
JsonObject *label_add(MwMap *map, const char *type, const char *name, const Baseline *baseline);

/* seas.c: `water` has the patches of all water, of which those of the type LANDFORM_SEA count. */
void geography_add_seas(Geography *geography, const Patches *water);

/* inlets.c: likewise, and `masses` has those of all land. */
void geography_add_bays_and_capes(Geography *geography, const Patches *water,
                                  const Patches *masses);

/* courses.c */
void geography_add_rivers(Geography *geography, const Patches *water);

/* survey.c */

/* Finds the landforms. That comes before roads and fields, which would cut them up. */
void geography_survey(Geography *geography);

/* Returns the culture of whoever lives nearest to a cell. */
typedef const char *(*CultureFunc)(MwPoint at, gconstpointer user);

/* Names those that have no name, and adds a label for each. `culture_at` may be NULL. */
void geography_label(Geography *geography, CultureFunc culture_at, gconstpointer user);
