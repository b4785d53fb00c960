/* For a loader whose files name others that it does not read, such as a map's music. */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

/* Returns the new text to keep for `reference`, which leads from the file being read, so that
 * mw_job_redirect() can follow it. It changes only in a file that is not the request's input, such
 * as a skin or a composite. */
char *mw_job_keep_reference(MwJob *job, const char *reference);

G_END_DECLS
