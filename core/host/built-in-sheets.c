/* Knows the built-in sheets again when an exported map comes back with them. */
#include <mapwright/art.h>

#include <string.h>

/* Each tile must be the same, or else blank and without a name. */
static gboolean
has_same_pixels(const MwTileset *tileset, const MwTileset *usual)
{
    const MwImage *ours = usual->image;
    const MwImage *theirs = tileset->image;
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

            if (memcmp(row, ours->pixels + start, side * sizeof *row) != 0 &&
                (named[y / side * usual->columns + column] ||
                 memcmp(row, blank, side * sizeof *row) != 0))
                return FALSE;
        }
    return TRUE;
}

gboolean
mw_job_is_built_in_sheet(MwJob *job, const MwTileset *tileset, int zoom)
{
    const MwTileset *usual = mw_art_tileset(zoom);
    MwImage *image = tileset->image;

    if (!image || g_strcmp0(tileset->name, usual->name) != 0)
        return FALSE;
    if (!image->bytes && image->path)
        image->bytes = mw_job_read(job, image->path, NULL);
    return image->bytes &&
           (g_bytes_equal(image->bytes, usual->image->bytes) ||
            (mw_job_decode(job, image, NULL) && mw_job_decode(job, usual->image, NULL) &&
             has_same_pixels(tileset, usual)));
}
