/* QR codes, by libqrencode. */
#pragma once

#include <mapwright/image.h>

/* Returns the new rows of the code of `text`, or NULL. A module is '1' if it is dark and else '0',
 * and the light margin that scanners need is included. */
GStrv qr_code_rows(const char *text, GError **error);

/* Returns a new picture of such rows, with the `bytes` of its PNG; or NULL. */
MwImage *qr_code_image(GStrv rows, GError **error);
