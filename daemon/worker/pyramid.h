/* A picture decoded once into a file that all workers share, at full size and at each half of that.
 */
#pragma once

#include <mapwright/picture.h>

typedef struct Pyramid Pyramid;

/* Opens one of daemon/draw/picture-files.h, whose asset is `length` bytes long, and gives `picture`
 * its size. The first worker to come decodes it, and others wait. Returns NULL if that fails. */
Pyramid *pyramid_open(const char *path, gsize length, MwPicture *picture, GError **error);
void pyramid_free(Pyramid *pyramid);

/* Like mw_scaler_new(), for a scaler that borrows the pyramid. */
MwScaler *pyramid_new_scaler(Pyramid *pyramid, const MwPicture *picture, MwRect cells, int scale);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pyramid, pyramid_free)
