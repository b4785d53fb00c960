#include <mapwright/rng.h>

/* The copies that the library exports, for the calls that are not inlined. */
extern inline guint64 mw_rng_next(MwRng *rng);
extern inline int mw_rng_range(MwRng *rng, int min, int max);
extern inline gboolean mw_rng_chance(MwRng *rng, int times, int out_of);

MwRng
mw_rng(guint64 seed, const char *stream)
{
    MwRng rng = {seed};

    for (; *stream; stream++)
        rng.state = mw_rng_next(&rng) ^ (guchar)*stream;
    return rng;
}

void
mw_rng_shuffle(MwRng *rng, GArray *array)
{
    gsize size = g_array_get_element_size(array);

    for (int i = (int)array->len - 1; i > 0; i--) {
        char *a = array->data + size * i;
        char *b = array->data + size * mw_rng_range(rng, 0, i);

        for (gsize byte = 0; byte < size; byte++) {
            char held = a[byte];

            a[byte] = b[byte];
            b[byte] = held;
        }
    }
}

/* Campaign Builder's pick, so that a map of theirs looks the same here. */
guint
mw_variant_at(int x, int y, guint count)
{
    guint32 h = ((guint32)x * 0x9e3779b1U) ^ (((guint32)y + 0x632be5abU) * 0x85ebca77U);

    h = (h ^ (h >> 16)) * 0x85ebca6bU;
    h = (h ^ (h >> 13)) * 0xc2b2ae35U;
    return (h ^ (h >> 16)) % count;
}
