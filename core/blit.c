#include <mapwright/image.h>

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
    over.a = scale(over.a, opacity);
    if (over.a == 0)
        return under;

    guint top = over.a * 255U;
    guint bottom = under.a * (255U - over.a);
    guint sum = top + bottom;

    return (MwColor){(over.r * top + under.r * bottom + sum / 2) / sum,
                     (over.g * top + under.g * bottom + sum / 2) / sum,
                     (over.b * top + under.b * bottom + sum / 2) / sum, (sum + 127) / 255};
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
    int step = (int)(((gint64)(at - axis->to) * 2 + 1) * axis->from_size / (axis->to_size * 2LL));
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
blit_row(MwColor *out, const MwColor *source, const int *columns, int count, const MwBlit *blit)
{
    const MwColor *tint = blit->tint;
    guint opacity = tint ? tint->a : 255;
    gboolean colored = tint && (tint->r & tint->g & tint->b) != 255;

    for (int i = 0; i < count; i++) {
        if (columns[i] < 0)
            continue;

        MwColor pixel = source[columns[i]];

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

void
mw_image_blit(MwImage *target, const MwBlit *blit)
{
    enum {
        STRIP = 256
    };
    MwRect area = mw_rect_intersect(blit->to, (MwRect){0, 0, target->width, target->height});
    Axis across = make_axis(blit, TRUE);
    Axis down = make_axis(blit, FALSE);
    int columns[STRIP];

    for (int left = area.x; left < area.x + area.width; left += STRIP) {
        int count = MIN(STRIP, area.x + area.width - left);

        for (int i = 0; i < count; i++)
            columns[i] = sample(&across, left + i);
        for (int y = area.y; y < area.y + area.height; y++) {
            int row = sample(&down, y);

            if (row >= 0)
                blit_row(target->pixels + (gsize)y * target->width + left,
                         blit->source->pixels + row, columns, count, blit);
        }
    }
}
