/* What every archetype of this plugin does with its job, as one floor of a place. */
#pragma once

#include <mapwright/room-maker.h>

/* The options by which a floor agrees with the one that leads to it. */
#define FLOOR_OPTIONS                                                                              \
    {"landing", .help = "X,Y of the stairs back, on a floor that stairs lead to",                  \
     .flags = MW_OPTION_INTERNAL},                                                                 \
        {"keeper", .help = "The name of whoever runs the place", .flags = MW_OPTION_INTERNAL},     \
    {                                                                                              \
        "storySeed", MW_OPTION_INT, .max = (double)MW_MAX_SEED,                                    \
                                    .help = "The seed of the story, which all floors share",       \
                                    .flags = MW_OPTION_INTERNAL                                    \
    }

/* Returns an option's value, or `fallback` if it has none. */
int floor_option(MwJob *job, const char *name, int fallback);

/* Returns the seed that all floors of the place share. */
guint64 floor_story_seed(MwJob *job);

/* Returns the option `keeper`, or NULL. The first says whether it will do as a name. */
gboolean floor_check_keeper(MwJob *job, GError **error);
const char *floor_keeper(MwJob *job);

/* Stores the option `landing` in `at`, if there is one. A cell that is not in `inside` gives way to
 * the nearest that is, with a warning. Returns FALSE if the option is no cell. */
gboolean floor_read_landing(MwJob *job, MwRect inside, MwPoint *at, GError **error);

/* Sets FLOOR_OPTIONS in `options`, for the floor that the stairs at `at` lead to. */
void floor_pass_on(const MwFloorPlan *plan, MwPoint at, JsonObject *options);

/* Gives the map the plan's tiles, features and key, and links its stairs back. */
void floor_finish(MwJob *job, MwFloorPlan *plan, MwMap *map);
