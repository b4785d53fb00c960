/* Loads the library of codecs, which lies beside this one, and passes its JPEG writer on. */
#include "codecs.h"

#include <dlfcn.h>
#include <gmodule.h>

static const MwCodecLibrary *library;

static const MwCodecLibrary *
load(GError **error)
{
    Dl_info self;
    gpointer symbol;

    dladdr((const void *)&library, &self);

    g_autofree char *folder = g_path_get_dirname(self.dli_fname);
    g_autofree char *path = g_build_filename(folder, "libmapwright-codecs.so", NULL);
    GModule *module = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

    if (!module || !g_module_symbol(module, "mw_codecs", &symbol))
        return mw_fail_null(error, MW_ERROR_UNAVAILABLE, "the JPEG and WebP codecs are missing: %s",
                            g_module_error());
    return symbol;
}

const MwCodecLibrary *
mw_codec_library(GError **error)
{
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

    if (!library)
        library = load(error);
    return library;
}

MwJpegWriter *
mw_jpeg_writer_new(MwSink *sink, int width, int height, int quality, MwColor background,
                   GError **error)
{
    return mw_codec_library(error)
               ? library->jpeg_writer_new(sink, width, height, quality, background, error)
               : NULL;
}

gboolean
mw_jpeg_writer_rows(MwJpegWriter *writer, const MwColor *rows, int count, GError **error)
{
    return library->jpeg_writer_rows(writer, rows, count, error);
}

void
mw_jpeg_writer_free(MwJpegWriter *writer)
{
    library->jpeg_writer_free(writer);
}

gboolean
mw_image_write_jpeg(const MwImage *image, int quality, MwSink *sink, GError **error)
{
    g_autoptr(MwJpegWriter) writer = mw_jpeg_writer_new(sink, image->width, image->height, quality,
                                                        (MwColor){255, 255, 255, 255}, error);

    return writer && mw_jpeg_writer_rows(writer, image->pixels, image->height, error);
}
