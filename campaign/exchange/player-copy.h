/* What the files that build a map for players share. */
#pragma once

#include "campaign/model/doors.h"
#include "player-maps.h"

#include <mapwright/walking.h>

typedef struct {
    MwRequestContext *context;
    const MwMap *source;
    MwView *view;
    /* The real node, and the view's. */
    MwNode *node, *seen;
    const MwGrid *removed;
    MwMap *map;
    MwCopyPurpose purpose;
} MwPlayerCopy;

static inline gboolean
mw_player_copy_has_secret_door(const MwPlayerCopy *copy, MwPoint at)
{
    return mw_feature_is_secret(mw_node_feature_at(copy->node, at, MW_FEATURE_DOOR));
}

/* player-objects.c */

/* Copies the objects that players see to `layer`, and numbers them on from `*last_id`. */
void mw_player_copy_objects(const MwPlayerCopy *copy, const MwLayer *source, MwLayer *layer,
                            int *last_id);

/* player-features.c */

gboolean mw_player_copy_features(const MwPlayerCopy *copy, GError **error);
