/* The colours of a skin, and what its tiles seem to show. */
#include "pixels.h"

#include <stdlib.h>

#define MAX_COLORS 128
#define MAX_SAMPLES 8192
/* Colours are told apart by five bits of each channel. */
#define BUCKETS (1 << 15)
/* A skin with no more colours than this was drawn from a palette, which is kept to more strictly.
 */
#define FEW_COLORS 96
/* A colour that fills more than one part in this many is that of a ground. */
#define GROUND_SHARE 25
/* Of the built-in art. */
#define USUAL_LIGHTNESS 140

/* Hue counts for more than lightness, so that a leaf stays green. */
typedef struct {
    int light, red, blue;
} Tint;

struct SkinPalette {
    MwColor colors[MAX_COLORS];
    int count;
    /* The same as they are compared. */
    Tint tints[MAX_COLORS];
    /* What the built-in colours are multiplied by, in hundredths; and how far one may be moved. */
    int tone, reach;
    /* The answers so far. */
    MwColor fitted[BUCKETS];
};

typedef struct {
    MwColor color;
    int count;
} Tally;

static int
bucket_of(MwColor color)
{
    return (color.r >> 3) << 10 | (color.g >> 3) << 5 | color.b >> 3;
}

static int
lightness(MwColor color)
{
    return (3 * color.r + 6 * color.g + color.b) / 10;
}

static Tint
tint_of(MwColor color)
{
    return (Tint){lightness(color), color.r - color.g, color.b - color.g};
}

static int
tint_distance(Tint a, Tint b)
{
    return (a.light - b.light) * (a.light - b.light) + (a.red - b.red) * (a.red - b.red) +
           (a.blue - b.blue) * (a.blue - b.blue);
}

static int
distance(MwColor a, MwColor b)
{
    return tint_distance(tint_of(a), tint_of(b));
}

static void
tally_image(const MwTileset *tileset, const MwImage *image, gsize samples, guint16 *places,
            GArray *tallies)
{
    gsize count = image && image->pixels ? (gsize)image->width * image->height : 0;

    for (gsize i = 0; i < count; i += (count / samples) | 1) {
        MwColor color = image->pixels[i];
        guint16 *place = &places[bucket_of(color)];

        if (color.a < 255 || (tileset->has_color_key && !distance(color, tileset->color_key)))
            continue;
        if (!*place)
            *place = g_array_append_vals(tallies, &(Tally){color}, 1)->len;
        g_array_index(tallies, Tally, *place - 1).count++;
    }
}

static int
commonest_first(gconstpointer a, gconstpointer b)
{
    return ((const Tally *)b)->count - ((const Tally *)a)->count;
}

SkinPalette *
mw_skin_palette_new(const MwMap *source)
{
    SkinPalette *palette = g_new0(SkinPalette, 1);
    g_autofree guint16 *places = g_new0(guint16, BUCKETS);
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    gint64 light = 0;
    gint64 total = 0;

    for (guint i = 0; i < source->tilesets->len; i++) {
        const MwTileset *tileset = source->tilesets->pdata[i];
        g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

        tally_image(tileset, tileset->image, MAX_SAMPLES, places, tallies);
        for (guint j = 0; j < infos->len; j++)
            tally_image(tileset, ((MwTileInfo *)infos->pdata[j])->image,
                        MAX_SAMPLES / infos->len + 1, places, tallies);
    }
    g_array_sort(tallies, commonest_first);
    for (guint i = 0; i < tallies->len; i++)
        total += g_array_index(tallies, Tally, i).count;
    for (guint i = 0; i < tallies->len; i++) {
        Tally tally = g_array_index(tallies, Tally, i);

        /* A thing in the colour of a ground would not be seen on it. */
        if (palette->count < MAX_COLORS && tally.count < total / GROUND_SHARE) {
            palette->tints[palette->count] = tint_of(tally.color);
            palette->colors[palette->count++] = tally.color;
        }
        light += (gint64)lightness(tally.color) * tally.count;
    }
    palette->tone = total ? (int)CLAMP(65 + 35 * light / total / USUAL_LIGHTNESS, 80, 100) : 100;
    palette->reach = tallies->len <= FEW_COLORS ? 30 : 20;
    return palette;
}

MwColor
mw_skin_palette_fit(SkinPalette *palette, MwColor color)
{
    MwColor *fitted = &palette->fitted[bucket_of(color)];

    if (fitted->a)
        return *fitted;

    MwColor toned = {(color.r | 7) * palette->tone / 100, (color.g | 7) * palette->tone / 100,
                     (color.b | 7) * palette->tone / 100, 255};
    Tint tint = tint_of(toned);
    int least = palette->reach * palette->reach;

    *fitted = toned;
    for (int i = 0; i < palette->count; i++) {
        if (tint_distance(tint, palette->tints[i]) < least) {
            least = tint_distance(tint, palette->tints[i]);
            *fitted = palette->colors[i];
        }
    }
    return *fitted;
}

MwImage *
mw_art_cut(MwArt art)
{
    MwBlit blit = {.replace = TRUE};

    if (!mw_tileset_locate(art.tileset, art.id, &blit) || !blit.source->pixels)
        return NULL;

    MwImage *tile = mw_image_new(blit.from.width, blit.from.height, NULL);

    blit.to = (MwRect){0, 0, blit.from.width, blit.from.height};
    if (tile)
        mw_image_blit(tile, &blit);
    return tile;
}

const char *
mw_art_guess_prop(const MwImage *tile, const MwImage *plain)
{
    int count = tile->width * tile->height;
    int differing = 0;
    int central = 0;
    int green = 0;
    int grey = 0;

    for (int i = 0; i < count && tile->width == plain->width && tile->height == plain->height;
         i++) {
        MwColor color = tile->pixels[i];

        if (color.a < 255 || color.g == plain->pixels[i].g ||
            distance(color, plain->pixels[i]) < 50 * 50)
            continue;
        differing++;
        central += abs(2 * (i % tile->width) - tile->width) < tile->width / 2 &&
                   abs(2 * (i / tile->width) - tile->height) < tile->height / 2;
        green += color.g > color.r + 5 && color.g > color.b + 10;
        grey += abs(color.r - color.g) < 25 && abs(color.g - color.b) < 25 && lightness(color) > 70;
    }
    /* Tufts and cracks leave the middle quarter mostly as it was. */
    if (differing * 4 < count || central * 7 < count)
        return NULL;
    return green * 3 > differing ? "plant" : grey * 2 > differing ? "rock" : NULL;
}
