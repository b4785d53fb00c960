/* The other maps of a writer's job. All but the last call are for one with MW_PLUGIN_BINDS_MAPS. */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

/* Returns the first of the job's maps that the writer has been neither given nor has taken, which
 * then counts as written; or NULL. A map comes before those that lie in it. */
const MwMap *mw_job_take_next_map(MwJob *job);

/* Returns the name of the campaign that the job's maps are all of, which the job owns; or NULL. */
const char *mw_job_title_of_all(MwJob *job);

/* Returns the new name of the file that the map called `name` has, or would have, beside the one
 * being written. */
char *mw_job_file_of_map(MwJob *job, const char *name);

G_END_DECLS
