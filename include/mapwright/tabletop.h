/* For writers with MW_PLUGIN_SHOWN_TO_PLAYERS, whose files go to a virtual tabletop. */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

/* Returns the map being written as it was before its secrets were disguised, for the parts of a
 * file that only the GM sees. Nothing of it may be drawn. If mw_job_is_for_players(), it is the
 * players' map. */
const MwMap *mw_job_undisguised_map(MwJob *job);

/* Like mw_job_attach(), for an image without a path. It is named STEM-SUFFIX after the file being
 * written, with no character that a URL would misread. */
const char *mw_job_attach_for_web(MwJob *job, MwImage *image, const char *suffix, GError **error);

G_END_DECLS
