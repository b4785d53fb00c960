/* What play adds to the pictures of a map: doors as they stand, fog, sight and tokens. */
#pragma once

#include <mapwright/map.h>

G_BEGIN_DECLS

/* The tint of cells that are remembered but not in sight; the colour of the tile fog-remembered. */
#define MW_REMEMBERED ((MwColor){22, 32, 78, 255})

/* The layers of tiles that show features, from the bottom. */
typedef enum {
    /* Covers a door tile that is not drawn as the door stands. */
    MW_STAGE_DOORWAYS,
    /* Leaves, bars and panes; and traps, keys and treasure. */
    MW_STAGE_FITTINGS,
    MW_STAGE_LOCKS,
    /* Marks on what players do not know of. */
    MW_STAGE_SECRETS,
    MW_STAGE_LAYERS,
} MwStageLayer;

typedef struct {
    MwPoint at;
    /* NULL for a token that has none. */
    char *name;
} MwTokenName;

typedef struct MwStage {
    /* FALSE if the map's pictures may reach others than its audience, and so leave the stage out.
     */
    gboolean pictured;
    /* For players, the cells that they know: nothing shows on any other. It is borrowed, and NULL
     * for the GM. */
    const MwGrid *known;
    /* These are the stage's own, so no writer of maps sees them. They use the map's palette. */
    MwLayer *layers[MW_STAGE_LAYERS];
    MwLayer *remembered;
    /* These are among the map's layers. Each may be NULL. */
    const MwLayer *fog, *exits, *tokens;
    /* Of JsonObject: the free walls and the doors with `points`. */
    GPtrArray *lines;
    /* Of MwTokenName. */
    GArray *names;
    /* For each door or window whose own tile shows it as it stands, the fitting that would. */
    MwLayer *leaves;
    /* Of JsonObject: the rooms whose numbers are drawn. */
    GPtrArray *rooms;
} MwStage;

/* Returns a new empty stage. A map frees the one that it is given. */
MwStage *mw_stage_new(void);
void mw_stage_free(MwStage *stage);

/* A copy of a map that has its own list of layers, and borrows all else. */
typedef MwMap MwStagedMap;

/* Returns a copy with the layers of the map's stage, if that is pictured, in their place. */
MwStagedMap mw_map_staged(const MwMap *map);

static inline void
mw_staged_map_clear(MwStagedMap *staged)
{
    g_ptr_array_unref(staged->layers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MwStagedMap, mw_staged_map_clear)

G_END_DECLS
