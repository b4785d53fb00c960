/* After the asset come the picture's size, which is written last, and the levels as rows of
 * MwColor. They are not compressed: a lossy level would smear what players have not seen into what
 * they have, and a lossless one would take longer than the decoding. */
#include "pyramid.h"

#include <mapwright/codec.h>
#include <mapwright/error.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define LEVELS 9
G_STATIC_ASSERT(1 << (LEVELS - 1) == MW_IMAGE_MAX_SHRINK);
/* Rows are written so many at a time. It is even, so that a pair is never parted. */
#define BAND_ROWS 16
#define SUBJECT "the decoded picture's temporary file"

typedef struct {
    int width, height;
    off_t start;
    /* While it is made: the band of rows that is being filled. */
    MwColor *band;
} Level;

struct Pyramid {
    int fd;
    Level levels[LEVELS];
    /* What scalers read, and room for one of its rows. */
    const Level *chosen;
    MwColor *row;
};

static void
lay_out(Pyramid *pyramid, gsize length, MwPoint size)
{
    off_t start = (off_t)(length + sizeof size);

    for (int i = 0; i < LEVELS; i++) {
        Level *level = &pyramid->levels[i];

        *level = (Level){mw_image_shrunk(size.x, 1 << i), mw_image_shrunk(size.y, 1 << i), start};
        start += (off_t)level->width * level->height * (off_t)sizeof(MwColor);
    }
}

static off_t
place_of(const Level *level, int x, int y)
{
    return level->start + ((off_t)y * level->width + x) * (off_t)sizeof(MwColor);
}

static gboolean
write_at(int fd, const void *data, gsize size, off_t place, GError **error)
{
    for (ssize_t done; size; data = (const char *)data + done, size -= done, place += done)
        if ((done = pwrite(fd, data, size, place)) < 0)
            return mw_fail_errno(error, SUBJECT);
    return TRUE;
}

static MwColor
weighted_mean(const MwColor *four)
{
    guint sum[4] = {0};

    for (int i = 0; i < 4; i++) {
        sum[0] += four[i].r * four[i].a;
        sum[1] += four[i].g * four[i].a;
        sum[2] += four[i].b * four[i].a;
        sum[3] += four[i].a;
    }
    if (!sum[3])
        return (MwColor){0};
    return (MwColor){(sum[0] + sum[3] / 2) / sum[3], (sum[1] + sum[3] / 2) / sum[3],
                     (sum[2] + sum[3] / 2) / sum[3], (sum[3] + 2) / 4};
}

/* Opaque pixels, which are nearly all, are summed two channels at a time. */
static inline MwColor
mean(MwColor a, MwColor b, MwColor c, MwColor d)
{
    union {
        MwColor colors[4];
        guint32 words[4];
    } four = {{a, b, c, d}};
    guint32 even = 0x00020002;
    guint32 odd = 0x00020002;

    if ((a.a & b.a & c.a & d.a) != 255)
        return weighted_mean((const MwColor[]){a, b, c, d});
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        even += four.words[i] & 0x00ff00ff;
        odd += four.words[i] >> 8 & 0x00ff00ff;
    }
    four.words[0] = (even >> 2 & 0x00ff00ff) | (odd << 6 & 0xff00ff00);
    return four.colors[0];
}

static MwColor *
band_row(const Level *level, int y)
{
    return level->band + (gsize)(y % BAND_ROWS) * level->width;
}

/* Row `y` of a level has been filled in. Every second one completes a row of the next. */
static gboolean
finish_row(Pyramid *pyramid, const Level *level, int y, GError **error)
{
    gboolean last = y + 1 == level->height;
    int count = y % BAND_ROWS + 1;

    if ((count == BAND_ROWS || last) &&
        !write_at(pyramid->fd, level->band, (gsize)count * level->width * sizeof(MwColor),
                  place_of(level, 0, y + 1 - count), error))
        return FALSE;
    if (level + 1 == pyramid->levels + LEVELS || !(y % 2 || last))
        return TRUE;

    const MwColor *above = band_row(level, y - y % 2);
    const MwColor *below = band_row(level, y);
    MwColor *half = band_row(level + 1, y / 2);

    for (int x = 0, width = level->width; x < width; x += 2) {
        int next = MIN(x + 1, width - 1);

        half[x / 2] = mean(above[x], above[next], below[x], below[next]);
    }
    return finish_row(pyramid, level + 1, y / 2, error);
}

static gboolean
fill_levels(Pyramid *pyramid, const MwPicture *picture, GError **error)
{
    g_autoptr(MwPictureRows) rows = mw_picture_rows_new(picture, 1);
    const Level *full = pyramid->levels;

    for (int i = 0; i < LEVELS; i++)
        pyramid->levels[i].band = g_new(MwColor, (gsize)BAND_ROWS * pyramid->levels[i].width);
    for (int y = 0; y < full->height; y++) {
        const MwColor *row = mw_picture_rows_read(rows, y, 0, full->width, error);

        if (!row)
            return FALSE;
        memcpy(band_row(full, y), row, full->width * sizeof *row);
        if (!finish_row(pyramid, full, y, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
build(Pyramid *pyramid, gsize length, MwPicture picture, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(pyramid->fd, FALSE, error);
    g_autoptr(GBytes) all = file ? g_mapped_file_get_bytes(file) : NULL;
    g_autoptr(MwImage) image = mw_image_new_for_path(NULL);

    if (!all)
        return FALSE;
    image->bytes = g_bytes_new_from_bytes(all, 0, length);
    picture.image = image;
    if (!mw_job_measure_picture(NULL, &picture, error))
        return FALSE;

    MwPoint size = {picture.width, picture.height};

    lay_out(pyramid, length, size);
    if (fill_levels(pyramid, &picture, error) &&
        write_at(pyramid->fd, &size, sizeof size, (off_t)length, error))
        return TRUE;
    /* A full disk gets its room back. */
    if (ftruncate(pyramid->fd, (off_t)length) < 0)
        errno = 0;
    return FALSE;
}

static gboolean
read_size(const Pyramid *pyramid, gsize length, MwPoint *size)
{
    return pread(pyramid->fd, size, sizeof *size, (off_t)length) == sizeof *size && size->x > 0;
}

Pyramid *
pyramid_open(const char *path, gsize length, MwPicture *picture, GError **error)
{
    g_autoptr(Pyramid) pyramid = g_new0(Pyramid, 1);
    MwPoint size;

    pyramid->fd = open(path, O_RDWR | O_CLOEXEC);
    if (pyramid->fd < 0 || flock(pyramid->fd, LOCK_EX) < 0) {
        mw_error_set_errno(error, SUBJECT);
        return NULL;
    }
    if (read_size(pyramid, length, &size))
        lay_out(pyramid, length, size);
    else if (!build(pyramid, length, *picture, error))
        return NULL;
    flock(pyramid->fd, LOCK_UN);
    picture->width = pyramid->levels->width;
    picture->height = pyramid->levels->height;
    pyramid->row = g_new(MwColor, picture->width);
    return g_steal_pointer(&pyramid);
}

void
pyramid_free(Pyramid *pyramid)
{
    if (pyramid->fd >= 0)
        close(pyramid->fd);
    for (int i = 0; i < LEVELS; i++)
        g_free(pyramid->levels[i].band);
    g_free(pyramid->row);
    g_free(pyramid);
}

static const MwColor *
read_row(gpointer source, int y, int x, int count, GError **error)
{
    const Pyramid *pyramid = source;
    ssize_t size = count * (ssize_t)sizeof(MwColor);

    if (pread(pyramid->fd, pyramid->row, size, place_of(pyramid->chosen, x, y)) == size)
        return pyramid->row;
    mw_error_set_errno(error, SUBJECT);
    return NULL;
}

MwScaler *
pyramid_new_scaler(Pyramid *pyramid, const MwPicture *picture, MwRect cells, int scale)
{
    int shrink = mw_picture_shrink(picture, scale);

    pyramid->chosen = &pyramid->levels[g_bit_nth_msf(shrink, -1)];
    return mw_scaler_new(picture, mw_rectf(cells), cells.width * scale, cells.height * scale,
                         shrink, read_row, pyramid);
}
