/* The temporary files in which workers keep pictures decoded. The daemon only holds them open. Each
 * begins with an asset's bytes, and daemon/worker/pyramid.c adds the rest. */
#pragma once

#include "campaign/exchange/pictures.h"
#include "daemon/store/store.h"

/* Returns a new descriptor of the file for a picture, and stores the length of its asset; or -1.
 * The file is made in `folder`, where it has no name. Any thread may call this. */
int picture_file_open(Store *store, const char *folder, const MwNodePicture *picture, gsize *length,
                      GError **error);
