#include <mapwright/rng.h>

guint64
mw_rng_next(MwRng *rng)
{
    guint64 z = rng->state += G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);

    z = (z ^ (z >> 30)) * G_GUINT64_CONSTANT(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * G_GUINT64_CONSTANT(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

MwRng
mw_rng(guint64 seed, const char *stream)
{
    MwRng rng = {seed};

    for (; *stream; stream++)
        rng.state = mw_rng_next(&rng) ^ (guchar)*stream;
    return rng;
}

int
mw_rng_range(MwRng *rng, int min, int max)
{
    guint64 span = (guint64)((gint64)max - min) + 1;

    /* The bias of the remainder is under one part in four billion. */
    return (int)(min + (gint64)(mw_rng_next(rng) % span));
}

gboolean
mw_rng_chance(MwRng *rng, int times, int out_of)
{
    return mw_rng_range(rng, 1, out_of) <= times;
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
