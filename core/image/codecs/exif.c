#include "library.h"

#include <libexif/exif-data.h>
#include <string.h>

/* libexif looks no further. */
#define MAX_BYTES 0xfffe

int
exif_orientation(GBytes *exif)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(exif, &size);
    g_autoptr(GByteArray) marked = g_byte_array_new();
    ExifData *tags = exif_data_new();
    int orientation = 1;

    if (size < sizeof EXIF_MARK || memcmp(data, EXIF_MARK, sizeof EXIF_MARK) != 0)
        g_byte_array_append(marked, (const guint8 *)EXIF_MARK, sizeof EXIF_MARK);
    g_byte_array_append(marked, data, MIN(size, MAX_BYTES));
    exif_data_unset_option(tags, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(tags, marked->data, marked->len);

    const ExifEntry *entry = exif_content_get_entry(tags->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);

    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        orientation = exif_get_short(entry->data, exif_data_get_byte_order(tags));
    else if (entry && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
        orientation = (int)exif_get_long(entry->data, exif_data_get_byte_order(tags));
    exif_data_unref(tags);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}
