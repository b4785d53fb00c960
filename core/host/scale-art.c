/* Smooth scaling of one tile. It reads nothing outside the tile, so tiles that meet have no seam.
 */
#include <mapwright/art.h>

#include <math.h>

/* A colour multiplied by its alpha, so that what is transparent adds no colour. */
typedef struct {
    float r, g, b, a;
} Premultiplied;

/* Makes a line of `to` pixels from one of `from`. Each is the mean of the stretch that it covers,
 * taken as at least `least` pixels long: a whole one interpolates, and less keeps edges hard. */
static void
scale_line(const Premultiplied *source, int from, Premultiplied *target, int to, gsize stride,
           double least)
{
    double step = (double)from / to;
    double reach = MAX(step, least) / 2;

    for (int i = 0; i < to; i++) {
        double start = MAX(0, (i + 0.5) * step - reach);
        double end = MIN(from, (i + 0.5) * step + reach);
        Premultiplied sum = {0};

        for (int j = (int)start; j < end; j++) {
            float share = (float)((MIN(end, j + 1) - MAX(start, j)) / (end - start));
            Premultiplied part = source[j * stride];

            sum = (Premultiplied){sum.r + share * part.r, sum.g + share * part.g,
                                  sum.b + share * part.b, sum.a + share * part.a};
        }
        target[i * stride] = sum;
    }
}

static void
resample(const MwImage *source, MwImage *target)
{
    gsize count = (gsize)target->width * target->height;
    g_autofree Premultiplied *row = g_new0(Premultiplied, source->width);
    g_autofree Premultiplied *narrow = g_new0(Premultiplied, (gsize)target->width * source->height);
    g_autofree Premultiplied *scaled = g_new0(Premultiplied, count);
    /* Small tiles are pixel art, which blurring would spoil. */
    double least = source->width < MW_ART_SIDE ? 0 : 1;

    for (gsize y = 0; y < (gsize)source->height; y++) {
        for (int x = 0; x < source->width; x++) {
            MwColor pixel = source->pixels[y * source->width + x];
            float alpha = pixel.a;

            row[x] = (Premultiplied){pixel.r * alpha, pixel.g * alpha, pixel.b * alpha, alpha};
        }
        scale_line(row, source->width, narrow + y * target->width, target->width, 1, least);
    }
    for (int x = 0; x < target->width; x++)
        scale_line(narrow + x, source->height, scaled + x, target->height, target->width, least);
    for (gsize i = 0; i < count; i++) {
        Premultiplied sum = scaled[i];

        if (sum.a >= 0.5F)
            target->pixels[i] = (MwColor){lrintf(sum.r / sum.a), lrintf(sum.g / sum.a),
                                          lrintf(sum.b / sum.a), lrintf(sum.a)};
    }
}

MwImage *
mw_job_scale_art(MwJob *job, MwArt art, int width, int height, GError **error)
{
    MwImage *sheet = mw_tileset_image(art.tileset, art.id);
    MwBlit blit = {.replace = TRUE};

    if (sheet && !mw_job_decode(job, sheet, error)) {
        g_prefix_error(error, "tileset \"%s\": ", art.tileset->name);
        return NULL;
    }
    if (!mw_tileset_locate(art.tileset, art.id, &blit))
        return mw_fail_null(error, MW_ERROR_INVALID_INPUT, "tileset \"%s\" has no tile %d",
                            art.tileset->name, art.id);

    g_autoptr(MwImage) tile = mw_image_new(blit.from.width, blit.from.height, error);

    if (!tile)
        return NULL;
    blit.to = (MwRect){0, 0, tile->width, tile->height};
    mw_image_blit(tile, &blit);
    if (tile->width == width && tile->height == height)
        return g_steal_pointer(&tile);

    MwImage *scaled = mw_image_new(width, height, error);

    if (scaled)
        resample(tile, scaled);
    return scaled;
}
