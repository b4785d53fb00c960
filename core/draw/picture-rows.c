/* A decoder hands its rows out, and a scaler asks for them. So a file is decoded in a thread of its
 * own, a few bands ahead. */
#include <mapwright/codec.h>
#include <mapwright/error.h>
#include <mapwright/picture.h>

#include <string.h>

#define BAND_ROWS 16
#define BANDS 4
/* A scaler goes back by a row at most. */
#define KEPT_ROWS 2

struct MwPictureRows {
    MwPicture picture;
    int shrink, width, height;
    /* Row y is the (y % (BANDS * BAND_ROWS))th. */
    MwColor *ring;
    GThread *decoder;
    /* The first row that is still wanted, and the first that is not yet decoded, as the reader last
     * told and learnt. */
    int told, learnt;
    /* The lock is for the rest. */
    GMutex lock;
    GCond moved;
    int wanted, decoded;
    gboolean stopping, finished;
    GError *error;
};

static MwColor *
ring_row(const MwPictureRows *rows, int y)
{
    return rows->ring + (gsize)(y % (BANDS * BAND_ROWS)) * rows->width;
}

static void
copy_row(const MwPicture *picture, const MwColor *from, MwColor *to, int count)
{
    MwColor key = picture->key;

    memcpy(to, from, count * sizeof *to);
    for (int x = 0; picture->has_key && x < count; x++)
        if (to[x].r == key.r && to[x].g == key.g && to[x].b == key.b)
            to[x] = (MwColor){0};
}

static gboolean
take_row(int y, const MwColor *row, gpointer data, GError **error)
{
    MwPictureRows *rows = data;

    if (y % BAND_ROWS == 0) {
        G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&rows->lock);

        rows->decoded = y;
        g_cond_broadcast(&rows->moved);
        while (!rows->stopping && y + BAND_ROWS > rows->wanted + BANDS * BAND_ROWS)
            g_cond_wait(&rows->moved, &rows->lock);
        if (rows->stopping)
            return mw_fail(error, MW_ERROR_CANCELLED, "no more rows are wanted");
    }
    copy_row(&rows->picture, row, ring_row(rows, y), rows->width);
    return TRUE;
}

static gpointer
decode(gpointer data)
{
    MwPictureRows *rows = data;
    const MwPicture *picture = &rows->picture;
    GError *error = NULL;
    gboolean done =
        mw_image_decode_rows(picture->image->bytes, (MwRect){0, 0, picture->width, picture->height},
                             rows->shrink, take_row, rows, &error);

    g_mutex_lock(&rows->lock);
    rows->decoded = done ? rows->height : rows->decoded;
    rows->error = error;
    rows->finished = TRUE;
    g_cond_broadcast(&rows->moved);
    g_mutex_unlock(&rows->lock);
    return NULL;
}

static void
stop(MwPictureRows *rows)
{
    if (!rows->decoder)
        return;
    g_mutex_lock(&rows->lock);
    rows->stopping = TRUE;
    g_cond_broadcast(&rows->moved);
    g_mutex_unlock(&rows->lock);
    g_thread_join(g_steal_pointer(&rows->decoder));
    g_clear_error(&rows->error);
    rows->told = rows->learnt = rows->wanted = rows->decoded = 0;
    rows->stopping = rows->finished = FALSE;
}

MwPictureRows *
mw_picture_rows_new(const MwPicture *picture, int shrink)
{
    MwPictureRows *rows = g_new(MwPictureRows, 1);

    *rows = (MwPictureRows){*picture, shrink, mw_image_shrunk(picture->width, shrink),
                            mw_image_shrunk(picture->height, shrink)};
    rows->ring =
        g_new(MwColor, (gsize)rows->width * (picture->image->pixels ? 1 : BANDS * BAND_ROWS));
    g_mutex_init(&rows->lock);
    g_cond_init(&rows->moved);
    return rows;
}

void
mw_picture_rows_free(MwPictureRows *rows)
{
    stop(rows);
    g_mutex_clear(&rows->lock);
    g_cond_clear(&rows->moved);
    g_free(rows->ring);
    g_free(rows);
}

static gboolean
await_row(MwPictureRows *rows, int y, GError **error)
{
    if (y < rows->told)
        stop(rows);
    if (y < rows->learnt && y < rows->told + BAND_ROWS + KEPT_ROWS)
        return TRUE;
    if (!rows->decoder)
        rows->decoder = g_thread_new("decoder", decode, rows);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&rows->lock);

    rows->wanted = rows->told = MAX(rows->told, y - KEPT_ROWS);
    g_cond_broadcast(&rows->moved);
    while (y >= rows->decoded && !rows->finished)
        g_cond_wait(&rows->moved, &rows->lock);
    rows->learnt = rows->decoded;
    if (y >= rows->decoded)
        g_propagate_error(error, g_error_copy(rows->error));
    return y < rows->decoded;
}

const MwColor *
mw_picture_rows_read(gpointer data, int y, int x, int count, GError **error)
{
    MwPictureRows *rows = data;
    const MwImage *image = rows->picture.image;

    if (!image->pixels)
        return await_row(rows, y, error) ? ring_row(rows, y) + x : NULL;
    copy_row(&rows->picture, image->pixels + (gsize)y * image->width + x, rows->ring, count);
    return rows->ring;
}
