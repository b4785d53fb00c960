/* Undo, and going back to a checkpoint. Each leaves its change open. */
#pragma once

#include "campaign/model/state.h"

/* The cells and fields that others have written since a change. */
typedef GTree MwClaims;

MwClaims *mw_claims_new(void);
void mw_claims_add(MwClaims *claims, const MwDelta *delta);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwClaims, g_tree_unref)

/* Takes back `delta`, but for what is claimed or has changed since, which it counts in `kept`.
 * Unless `force`, fails with MW_ERROR_CONFLICT if something claimed would go with it. */
gboolean mw_campaign_revert(MwCampaign *campaign, const MwDelta *delta, MwClaims *claims,
                            gboolean force, gint64 *kept, GError **error);

/* Writes what it takes to make `campaign` the same as `model`. */
void mw_campaign_become(MwCampaign *campaign, MwCampaign *model);
