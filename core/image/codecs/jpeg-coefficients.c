/* A progressive JPEG gives no row before its last scan, so libjpeg keeps every coefficient, in two
 * bytes: 600 MB for 10,000 x 10,000 pixels in full colour. Nearly all of them fit in one. These
 * replace the "virtual arrays" of its memory manager, which it reads a few rows at a time. */
#include "library.h"

#include <jerror.h>
#include <string.h>

typedef struct {
    guint32 index;
    JCOEF value;
} Outlier;

typedef struct {
    /* The low byte of each coefficient, and each block's first in full; NULL while all are 0. */
    gint8 *low;
    JCOEF *dc;
    /* Of Outlier, or NULL: the others that need both bytes. */
    GArray *outliers;
} PackedRow;

typedef struct {
    gsize blocks, height;
    PackedRow *rows;
    /* The rows that libjpeg has in hand, and which of them it may have changed. */
    JBLOCKARRAY window;
    gsize window_height, first_changed, changed;
} Plane;

static void
plane_free(gpointer data)
{
    Plane *plane = data;

    for (gsize y = 0; y < plane->height; y++) {
        g_free(plane->rows[y].low);
        g_free(plane->rows[y].dc);
        g_clear_pointer(&plane->rows[y].outliers, g_array_unref);
    }
    g_free(plane->rows);
    g_free(plane);
}

/* Returns whether any coefficient needs more than its low byte. */
static inline gboolean
narrow(gint8 *restrict low, const JCOEF *restrict block)
{
    guint16 bits = 0;

    for (int i = 0; i < DCTSIZE2; i++) {
        low[i] = (gint8)block[i];
        bits |= (guint16)(block[i] + 128);
    }
    return bits > 255;
}

static void
pack(PackedRow *row, JBLOCKROW blocks, gsize count)
{
    if (!row->low) {
        row->low = g_new(gint8, count * DCTSIZE2);
        row->dc = g_new(JCOEF, count);
        row->outliers = g_array_new(FALSE, FALSE, sizeof(Outlier));
    }
    g_array_set_size(row->outliers, 0);
    for (gsize b = 0; b < count; b++) {
        row->dc[b] = blocks[b][0];
        blocks[b][0] = 0;
        if (!narrow(row->low + b * DCTSIZE2, blocks[b]))
            continue;
        for (int i = 1; i < DCTSIZE2; i++)
            if (blocks[b][i] != (gint8)blocks[b][i])
                g_array_append_vals(row->outliers, &(Outlier){b * DCTSIZE2 + i, blocks[b][i]}, 1);
    }
}

static void
unpack(const PackedRow *row, JCOEF *restrict out, gsize count)
{
    const gint8 *restrict low = row->low;

    if (!low) {
        memset(out, 0, count * sizeof(JBLOCK));
        return;
    }
    for (gsize i = 0; i < count * DCTSIZE2; i++)
        out[i] = (JCOEF)low[i];
    for (gsize b = 0; b < count; b++)
        out[b * DCTSIZE2] = row->dc[b];
    for (guint i = 0; i < row->outliers->len; i++) {
        Outlier outlier = g_array_index(row->outliers, Outlier, i);

        out[outlier.index] = outlier.value;
    }
}

static jvirt_barray_ptr
request_plane(j_common_ptr jpeg, int pool, boolean zeroed G_GNUC_UNUSED, JDIMENSION blocks,
              JDIMENSION height, JDIMENSION window_height)
{
    JBLOCKARRAY window = jpeg->mem->alloc_barray(jpeg, pool, blocks, window_height);
    Plane *plane = g_new(Plane, 1);

    *plane = (Plane){blocks, height, g_new0(PackedRow, height), window, window_height};
    g_ptr_array_add(jpeg->client_data, plane);
    return (jvirt_barray_ptr)plane;
}

static JBLOCKARRAY
access_plane(j_common_ptr jpeg, jvirt_barray_ptr array, JDIMENSION first, JDIMENSION count,
             boolean writable)
{
    Plane *plane = (Plane *)array;

    if ((gsize)first + count > plane->height || count > plane->window_height)
        ERREXIT(jpeg, JERR_BAD_VIRTUAL_ACCESS);
    for (gsize y = 0; y < plane->changed; y++)
        pack(&plane->rows[plane->first_changed + y], plane->window[y], plane->blocks);
    for (gsize y = 0; y < count; y++)
        unpack(&plane->rows[first + y], (JCOEF *)plane->window[y], plane->blocks);
    plane->first_changed = first;
    plane->changed = writable ? count : 0;
    return plane->window;
}

GPtrArray *
coefficients_keep_packed(j_decompress_ptr jpeg)
{
    jpeg->mem->request_virt_barray = request_plane;
    jpeg->mem->access_virt_barray = access_plane;
    jpeg->client_data = g_ptr_array_new_with_free_func(plane_free);
    return jpeg->client_data;
}
