#include "qr-code.h"

#include <mapwright/error.h>

#include <errno.h>
#include <gmodule.h>
#include <qrencode.h>

#define LIBRARY "libqrencode.so.4"
/* In modules, as ISO/IEC 18004 asks. */
#define QUIET_ZONE 4
#define MODULE_PIXELS 10

static __typeof__(QRcode_encodeString8bit) *encode;
static __typeof__(QRcode_free) *free_code;

/* Loaded on first use, since every start of the daemon and of a worker would pay for linking it. */
static gboolean
load_library(GError **error)
{
    if (free_code)
        return TRUE;

    GModule *library = g_module_open(LIBRARY, G_MODULE_BIND_LOCAL);

    if (library && g_module_symbol(library, "QRcode_encodeString8bit", (gpointer *)&encode) &&
        g_module_symbol(library, "QRcode_free", (gpointer *)&free_code))
        return TRUE;
    return mw_fail(error, MW_ERROR_UNSUPPORTED, "QR codes need libqrencode: %s", g_module_error());
}

GStrv
qr_code_rows(const char *text, GError **error)
{
    if (!load_library(error))
        return NULL;

    QRcode *code = encode(text, 0, QR_ECLEVEL_M);

    if (!code)
        return mw_fail_null(error, MW_ERROR_LIMIT, "no QR code can hold it: %s", g_strerror(errno));

    int side = code->width + 2 * QUIET_ZONE;
    GStrv rows = g_new0(char *, side + 1);

    for (int row = 0; row < side; row++) {
        int y = row - QUIET_ZONE;

        rows[row] = g_strnfill(side, '0');
        for (int x = 0; y >= 0 && y < code->width && x < code->width; x++)
            if (code->data[y * code->width + x] & 1)
                rows[row][x + QUIET_ZONE] = '1';
    }
    free_code(code);
    return rows;
}

MwImage *
qr_code_image(GStrv rows, GError **error)
{
    int side = (int)g_strv_length(rows) * MODULE_PIXELS;
    g_autoptr(MwImage) image = mw_image_new(side, side, error);

    if (!image)
        return NULL;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            guint8 shade = rows[y / MODULE_PIXELS][x / MODULE_PIXELS] == '1' ? 0 : 255;

            image->pixels[y * side + x] = (MwColor){shade, shade, shade, 255};
        }
    return mw_image_encode(image, error) ? g_steal_pointer(&image) : NULL;
}
