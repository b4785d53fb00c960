/* Lays out the floors of a building from its setting's programme, as docs/buildings.md describes.
 * It may change between releases. */
#pragma once

#include <mapwright/blueprint.h>
#include <mapwright/footprint.h>

G_BEGIN_DECLS

/* The rooms that a kind of building has, and the layouts that it may take. */
typedef struct MwProgramme MwProgramme;

/* Returns a reference to the programme in a setting's member `building`, or NULL. The setting must
 * outlast it.
 */
MwProgramme *mw_programme_get(const MwPlanSetting *setting, GError **error);
void mw_programme_unref(MwProgramme *programme);

/* Stores the width and height that suit it. */
void mw_programme_usual_size(const MwProgramme *programme, int *size);

/* With the programme, those before `seed` decide all walls of both floors. */
typedef struct {
    int width, height;
    guint64 story_seed;
    /* As the options `leastRoom` and `leastPlan`. */
    int least_room, least_plan;
    /* The shape that it has, which the size must hold; or NULL for any. */
    const MwFootprint *footprint;

    guint64 seed;
    gboolean upper;
    /* It has stairs back, and no outer door. */
    gboolean by_stairs;
    /* Where an upper floor's stairs back must be; 0,0 for anywhere. Unless the ground floor of
     * `story_seed` has its stairs there, the floor fills the whole rectangle. */
    MwPoint landing;
    /* Nothing is known of the floor below. */
    gboolean alone;
    /* The `attempt` of the floor below, which saves searching for it again; or 0. */
    int attempt;
} MwBuildingRequest;

/* The place for a staircase, which the front end puts there. */
typedef struct {
    /* 0,0 if there is none. */
    MwPoint at;
    MwDirection back;
    gboolean spiral;
} MwStairwell;

typedef struct {
    MwStairwell back, up, down;
    /* Which of the attempts at a layout was kept, from 1. */
    int attempt;
} MwStairwells;

/* Returns a new plan of 5x5 cells or more, with its rooms assigned and its walls, doors, windows
 * and locks; or NULL. */
MwFloorPlan *mw_building_lay_out(const MwProgramme *programme, const MwBuildingRequest *request,
                                 MwStairwells *stairs, GError **error);

/* Puts a staircase that suits the plan's floor in a stairwell, if there is one. */
void mw_building_put_stairs(MwFloorPlan *plan, MwStairwell stairs, gboolean up);

/* Builds the bars and shop counters of such a plan, once its stairs are there. Its programme must
 * still exist. */
void mw_building_put_counters(MwFloorPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwProgramme, mw_programme_unref)

G_END_DECLS
