#pragma once

#include <mapwright/image.h>

#include <png.h>

G_GNUC_INTERNAL /* libpng's handlers. The error pointer is a `char **` that gets a new copy of the
                   message. */
    G_GNUC_INTERNAL void
    mw_png_on_error(png_structp png, png_const_charp message) G_GNUC_NORETURN;
G_GNUC_INTERNAL void mw_png_on_warning(png_structp png, png_const_charp message);
