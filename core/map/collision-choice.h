/* Which layers, objects and tiles mark collisions: those with the usual names, or those that the
 * user names. */
#pragma once

#include "collision-words.h"

typedef enum {
    MW_HABIT_LAYER,
    MW_HABIT_OBJECTS,
    MW_HABIT_PROPERTY,
    MW_HABIT_SHAPES,
    MW_HABITS,
} MwHabit;

extern const char *const mw_habit_names[MW_HABITS];

typedef struct {
    /* As it was typed. */
    char *text;
    /* "layer", "class" or "property"; NULL for any of them. */
    const char *by;
    /* Folded. `value` is NULL unless a property must have that one. */
    char *name, *value;
    gboolean matched;
} MwCollisionTerm;

typedef struct MwCollisionChoice {
    /* A bit for each habit that is known by its usual names, and for each that must be there. */
    guint habits, required;
    /* Of MwCollisionTerm. */
    GArray *terms;
    /* Whether objects called "wall" or the like count. */
    gboolean guesses;
} MwCollisionChoice;

typedef struct {
    MwSays says;
    /* "layer", "class", "name" or "property"; and that name, which the map owns. */
    const char *by, *name;
} MwVerdict;

/* Returns a new choice. `text` may be NULL for all habits. */
MwCollisionChoice *mw_collision_choice_new(const char *text);
void mw_collision_choice_free(MwCollisionChoice *choice);

/* Of a tile or object layer, by itself or else by the nearest group that says anything. */
MwVerdict mw_judge_layer(MwCollisionChoice *choice, const MwLayer *layer);

/* Of an object on a layer with that verdict. */
MwVerdict mw_judge_object(MwCollisionChoice *choice, const MwObject *object, MwVerdict layer);

/* Of a tile, by its properties and class, or else its tileset's properties. `info` may be NULL. */
MwVerdict mw_judge_tile(MwCollisionChoice *choice, const MwTileset *tileset,
                        const MwTileInfo *info);

/* Returns whether one of a tile's shapes is a body, and no sensor. */
gboolean mw_shape_is_solid(const MwObject *shape);
