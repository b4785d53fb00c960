/* Decoding is half of a usual job, so a worker keeps the pixels of its recent sheets. They are
 * found by the file's bytes, so a changed file can never be mistaken for the old one. */
#include "host.h"

#include <mapwright/codec.h>

/* Of MwImage, the latest first. */
static GQueue recent;
static gsize held;

static gsize
weigh(const MwImage *image)
{
    return (gsize)image->width * image->height * sizeof(MwColor) + g_bytes_get_size(image->bytes);
}

static MwImage *
take_or_decode(GBytes *bytes, GError **error)
{
    for (GList *each = recent.head; each; each = each->next) {
        MwImage *image = each->data;

        if (g_bytes_equal(image->bytes, bytes)) {
            g_queue_delete_link(&recent, each);
            held -= weigh(image);
            return image;
        }
    }
    return mw_image_new_from_bytes(bytes, error);
}

static void
keep(MwImage *image, gsize budget)
{
    if (weigh(image) > budget)
        return;
    g_queue_push_head(&recent, mw_image_ref(image));
    held += weigh(image);
    while (held > budget) {
        g_autoptr(MwImage) oldest = g_queue_pop_tail(&recent);

        held -= weigh(oldest);
    }
}

gboolean
mw_job_decode(MwJob *job, MwImage *image, GError **error)
{
    if (image->pixels)
        return TRUE;
    if (!image->bytes && !(image->bytes = mw_job_read(job, image->path, error)))
        return FALSE;
    image->lender = take_or_decode(image->bytes, error);
    if (!image->lender)
        return mw_fail_in(error, "%s: ", image->path ? image->path : "a sheet");
    keep(image->lender, job->context->host->cache_bytes);
    image->width = image->lender->width;
    image->height = image->lender->height;
    image->pixels = image->lender->pixels;
    return TRUE;
}
