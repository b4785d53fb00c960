/* For a writer that puts many of a job's maps into one file, as a key or a booklet does. */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

/* The flag of such a writer. A map from a file comes with its place's other floors, and one from a
 * campaign without the tokens and the veil of fog that a picture in play has. */
#define MW_PLUGIN_BINDS_MAPS 8U

/* Returns the first of the job's maps that the writer has been neither given nor has taken, which
 * then counts as written; or NULL. A map comes before those that lie in it. */
const MwMap *mw_job_take_next_map(MwJob *job);

/* Returns the name of the campaign that the job's maps are all of, which the job owns; or NULL. */
const char *mw_job_title_of_all(MwJob *job);

G_END_DECLS
