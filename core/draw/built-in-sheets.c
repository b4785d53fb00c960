/* Knows the built-in sheets again when an exported map comes back with them. */
#include <mapwright/codec.h>
#include <mapwright/hex-art.h>

#include <string.h>

/* Rasterisers round differently, so a channel that is multiplied by its alpha may be 2 out. */
static gboolean
is_same_row(const MwColor *one, const MwColor *other, int count)
{
    const int most = 2 * 255;

    for (int i = 0; i < count; i++) {
        MwColor a = one[i];
        MwColor b = other[i];

        if (ABS(a.a - b.a) * 255 > most || ABS(a.r * a.a - b.r * b.a) > most ||
            ABS(a.g * a.a - b.g * b.a) > most || ABS(a.b * a.a - b.b * b.a) > most)
            return FALSE;
    }
    return TRUE;
}

/* Each tile must be the same, or else blank and without a name. */
static gboolean
has_same_pixels(const MwTileset *tileset, const MwImage *theirs, const MwTileset *usual,
                const MwImage *ours)
{
    int side = usual->tile_width;
    g_autofree MwColor *blank = g_new0(MwColor, side);
    g_autofree gboolean *named = g_new0(gboolean, usual->tile_count);
    g_autoptr(GPtrArray) infos = mw_tileset_infos(tileset);

    if (theirs->width != ours->width || theirs->height > ours->height)
        return FALSE;
    for (guint i = 0; i < infos->len; i++) {
        const MwTileInfo *info = infos->pdata[i];

        if (info->id < usual->tile_count)
            named[info->id] = TRUE;
    }
    for (int y = 0; y < theirs->height; y++)
        for (int column = 0; column < usual->columns; column++) {
            gsize start = (gsize)y * ours->width + (gsize)column * side;
            const MwColor *row = theirs->pixels + start;

            if (!is_same_row(row, ours->pixels + start, side) &&
                (named[y / side * usual->columns + column] ||
                 memcmp(row, blank, side * sizeof *row) != 0))
                return FALSE;
        }
    return TRUE;
}

/* Returns a new reference to the image if it is decoded, or else a new copy that is; or NULL. The
 * image itself is left alone, since threads share the built-in ones. */
static MwImage *
decoded(MwImage *image)
{
    return image->pixels ? mw_image_ref(image) : mw_image_new_from_bytes(image->bytes, NULL);
}

/* The sheets of release 0.1, as librsvg 2.54 drew them. Many of their tiles have been redrawn
 * since, so only their bytes tell them from repainted ones. */
static gboolean
is_released_sheet(GBytes *bytes, int zoom)
{
    static const char *const sums[] = {
        "5dff49dc7b411ae731cd1c33fc0b419e0d3208122d1a9c0607604b8ab965b5c1",
        "9370804e97e8d723a7a0fc2602295541418e2bc4d2b711fd8617fae16ceaeab2",
    };
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);

    return g_str_equal(sum, sums[zoom - 1]);
}

const MwTileset *
mw_tileset_original(const MwTileset *tileset, int zoom)
{
    const MwTileset *of_hexes = zoom == 1 ? mw_hex_tileset_named(tileset) : NULL;

    return of_hexes ? of_hexes : mw_art_tileset(zoom);
}

gboolean
mw_tileset_is_built_in(const MwTileset *tileset, int zoom)
{
    const MwTileset *usual = mw_tileset_original(tileset, zoom);
    MwImage *image = tileset->image;

    if (!image || !image->bytes || g_strcmp0(tileset->name, usual->name) != 0)
        return FALSE;
    if (g_bytes_equal(image->bytes, usual->image->bytes) || is_released_sheet(image->bytes, zoom))
        return TRUE;
    /* A sheet whose size is known and wrong need not be decoded. */
    if (image->width && (image->width != usual->image_width || image->height > usual->image_height))
        return FALSE;

    g_autoptr(MwImage) theirs = decoded(image);
    g_autoptr(MwImage) ours = theirs ? decoded(usual->image) : NULL;

    if (ours && mw_hex_tileset_named(tileset))
        return theirs->width == ours->width && theirs->height == ours->height &&
               is_same_row(theirs->pixels, ours->pixels, ours->width * ours->height);
    return ours && has_same_pixels(tileset, theirs, usual, ours);
}
