#include <mapwright/image.h>

#include <string.h>

/* The pixels of a row that are gathered at once, and those that are blended at once. */
#define STRIP 256
#define BLOCK 8

/* a * b / 255, rounded. */
static inline guint
scale(guint a, guint b)
{
    guint product = a * b + 128;

    return (product + (product >> 8)) >> 8;
}

/* a * b / 65535, rounded. */
static inline guint
scale_wide(guint a, guint b)
{
    guint product = a * b;

    return (product + (product >> 16) + 0x8000) >> 16;
}

/* Rounds as Qt does, so that pictures match Tiled's: a colour is multiplied by its alpha in 8 bits,
 * and the rest is worked in 16. */
static inline guint8
cover(guint over, guint alpha, guint opacity, guint under)
{
    guint rest = 65535 - scale_wide(alpha * 257, opacity * 257);
    guint wide =
        scale_wide(scale(over, alpha) * 257, opacity * 257) + scale_wide(under * 257, rest) + 128;

    return (wide - (wide >> 8)) >> 8;
}

/* Source over. */
static inline MwColor
blend(MwColor over, guint opacity, MwColor under)
{
    if (under.a == 255)
        return (MwColor){cover(over.r, over.a, opacity, under.r),
                         cover(over.g, over.a, opacity, under.g),
                         cover(over.b, over.a, opacity, under.b), 255};

    guint alpha = scale(over.a, opacity);

    if (alpha == 0)
        return under;
    if (under.a == 0)
        return (MwColor){over.r, over.g, over.b, alpha};

    guint top = opacity * 255U;
    guint bottom = under.a * (255U - alpha);
    guint sum = alpha * 255U + bottom;

    return (MwColor){MIN((scale(over.r, over.a) * top + under.r * bottom + sum / 2) / sum, 255),
                     MIN((scale(over.g, over.a) * top + under.g * bottom + sum / 2) / sum, 255),
                     MIN((scale(over.b, over.a) * top + under.b * bottom + sum / 2) / sum, 255),
                     (sum + 127) / 255};
}

/* As Tiled tints: it multiplies what the pixel would be on white, and keeps its alpha. */
static inline MwColor
dye(MwColor pixel, const MwColor *tint)
{
    guint white = 255U - pixel.a;

    return (MwColor){scale(scale(pixel.r, pixel.a) + white, tint->r),
                     scale(scale(pixel.g, pixel.a) + white, tint->g),
                     scale(scale(pixel.b, pixel.a) + white, tint->b), pixel.a};
}

static inline gboolean
is_keyed(MwColor pixel, const MwColor *key)
{
    return key && pixel.r == key->r && pixel.g == key->g && pixel.b == key->b && pixel.a == 255;
}

/* One axis of the target, and the axis of the source that it runs along. */
typedef struct {
    int to, to_size;
    int from, from_size, limit;
    gboolean flipped;
    int stride;
} Axis;

/* Returns what a target coordinate adds to the index of its source pixel; negative if outside. */
static int
sample(const Axis *axis, int at)
{
    int step =
        axis->from_size == axis->to_size
            ? at - axis->to
            : (int)(((gint64)(at - axis->to) * 2 + 1) * axis->from_size / (axis->to_size * 2LL));
    int source = axis->from + (axis->flipped ? axis->from_size - 1 - step : step);

    return source >= 0 && source < axis->limit ? source * axis->stride : -1;
}

static Axis
make_axis(const MwBlit *blit, gboolean horizontal)
{
    gboolean along_x = horizontal != ((blit->flips & MW_CELL_FLIP_DIAGONAL) != 0);

    return (Axis){
        .to = horizontal ? blit->to.x : blit->to.y,
        .to_size = horizontal ? blit->to.width : blit->to.height,
        .from = along_x ? blit->from.x : blit->from.y,
        .from_size = along_x ? blit->from.width : blit->from.height,
        .limit = along_x ? blit->source->width : blit->source->height,
        .flipped = (blit->flips & (horizontal ? MW_CELL_FLIP_X : MW_CELL_FLIP_Y)) != 0,
        .stride = along_x ? 1 : blit->source->width,
    };
}

static void
put_pixels(MwColor *out, const MwColor *pixels, int count, const MwBlit *blit)
{
    const MwColor *tint = blit->tint;
    guint opacity = tint ? tint->a : 255;
    gboolean colored = tint && (tint->r & tint->g & tint->b) != 255;

    for (int i = 0; i < count; i++) {
        MwColor pixel = pixels[i];

        if (is_keyed(pixel, blit->key))
            pixel.a = 0;
        if (colored)
            pixel = dye(pixel, tint);
        if ((pixel.a & opacity) == 255)
            out[i] = pixel;
        else if (blit->replace)
            out[i] = pixel.a ? (MwColor){pixel.r, pixel.g, pixel.b, scale(pixel.a, opacity)}
                             : (MwColor){0};
        else if (pixel.a)
            out[i] = blend(pixel, opacity, out[i]);
    }
}

static inline guint32
bits_of(MwColor pixel)
{
    guint32 bits;

    memcpy(&bits, &pixel, sizeof bits);
    return bits;
}

static gboolean
holds_key(const MwColor *pixels, int count, MwColor key)
{
    int found = 0;

    key.a = 255;
    for (int i = 0; i < count; i++)
        found |= bits_of(pixels[i]) == bits_of(key);
    return found;
}

/* The bits that all of some pixels' alphas have, and those that any has; and whether any is neither
 * clear nor opaque. */
typedef struct {
    guint8 all, any;
    gboolean soft;
} Alphas;

static inline Alphas
survey(const MwColor *pixels, int count)
{
    guint32 all = G_MAXUINT32;
    guint32 any = 0;
    guint32 soft = 0;

    for (int i = 0; i < count; i++) {
        all &= bits_of(pixels[i]);
        any |= bits_of(pixels[i]);
        soft |= GUINT32_FROM_LE(bits_of(pixels[i])) + (1U << 24);
    }
    return (Alphas){GUINT32_FROM_LE(all) >> 24, GUINT32_FROM_LE(any) >> 24, soft >> 25 != 0};
}

/* Copies the opaque ones of pixels that are each clear or opaque, without a branch. */
static inline void
cut_out(MwColor *out, const MwColor *pixels, int count)
{
    for (int i = 0; i < count; i++) {
        guint32 mask = -(GUINT32_FROM_LE(bits_of(pixels[i])) >> 31);
        guint32 bits = (bits_of(pixels[i]) & mask) | (bits_of(out[i]) & ~mask);

        memcpy(&out[i], &bits, sizeof bits);
    }
}

/* Blends a block over opaque pixels. It has no branches, so that compilers make vectors of it. */
static inline void
cover_block(MwColor *out, const MwColor *pixels)
{
    guint8 over[BLOCK * sizeof(MwColor)];
    guint8 under[sizeof over];
    guint8 alphas[sizeof over];

    memcpy(over, pixels, sizeof over);
    memcpy(under, out, sizeof over);
    for (int i = 0; i < BLOCK; i++)
        memset(alphas + i * sizeof(MwColor), pixels[i].a, sizeof(MwColor));
    for (gsize i = 0; i < sizeof over; i++)
        under[i] = cover(over[i], alphas[i], 255, under[i]);
    memcpy(out, under, sizeof over);
    for (int i = 0; i < BLOCK; i++)
        out[i].a = 255;
}

static void
put_row(MwColor *out, const MwColor *pixels, int count, const MwBlit *blit)
{
    if (blit->tint || (blit->key && holds_key(pixels, count, *blit->key))) {
        put_pixels(out, pixels, count, blit);
        return;
    }
    if (blit->replace) {
        for (int i = 0; i < count; i++) {
            guint32 bits = bits_of(pixels[i]);

            bits &= bits & bits_of((MwColor){.a = 255}) ? G_MAXUINT32 : 0;
            memcpy(&out[i], &bits, sizeof bits);
        }
        return;
    }

    Alphas row = survey(pixels, count);
    int done = 0;

    if (row.all == 255)
        memmove(out, pixels, count * sizeof *out);
    else if (row.any && !row.soft)
        cut_out(out, pixels, count);
    if (!row.soft)
        return;
    for (; done + BLOCK <= count; done += BLOCK) {
        Alphas block = survey(pixels + done, BLOCK);

        if (block.all == 255)
            memmove(out + done, pixels + done, BLOCK * sizeof *out);
        else if (block.any && !block.soft)
            cut_out(out + done, pixels + done, BLOCK);
        else if (block.any && survey(out + done, BLOCK).all == 255)
            cover_block(out + done, pixels + done);
        else if (block.any)
            put_pixels(out + done, pixels + done, BLOCK, blit);
    }
    put_pixels(out + done, pixels + done, count - done, blit);
}

void
mw_image_blit(MwImage *target, const MwBlit *blit)
{
    MwRect area = mw_rect_intersect(blit->to, (MwRect){0, 0, target->width, target->height});
    Axis across = make_axis(blit, TRUE);
    Axis down = make_axis(blit, FALSE);
    gboolean straight = across.stride == 1 && !across.flipped && across.from_size == across.to_size;
    int columns[STRIP];
    MwColor gathered[STRIP];

    /* What lies outside the source is at the ends. */
    for (; area.width > 0 && sample(&across, area.x) < 0; area.width--)
        area.x++;
    while (area.width > 0 && sample(&across, area.x + area.width - 1) < 0)
        area.width--;
    for (int left = area.x; left < area.x + area.width; left += STRIP) {
        int count = MIN(STRIP, area.x + area.width - left);

        for (int i = 0; i < (straight ? 1 : count); i++)
            columns[i] = sample(&across, left + i);
        for (int y = area.y; y < area.y + area.height; y++) {
            int row = sample(&down, y);

            if (row < 0)
                continue;

            const MwColor *source = blit->source->pixels + row;

            for (int i = 0; i < count && !straight; i++)
                gathered[i] = source[columns[i]];
            put_row(target->pixels + (gsize)y * target->width + left,
                    straight ? source + columns[0] : gathered, count, blit);
        }
    }
}
