#include <mapwright/search.h>

gsize
mw_flood(MwPoint start, MwFloodFunc take, gpointer user, MwPoint *farthest)
{
    g_autoptr(GArray) front = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gsize count = 0;

    if (take(start, 0, user))
        g_array_append_val(front, start);
    for (int distance = 1; front->len > 0; distance++) {
        guint ring = front->len;

        count += ring;
        if (farthest)
            *farthest = g_array_index(front, MwPoint, ring - 1);
        for (guint i = 0; i < ring; i++) {
            for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
                MwPoint next = mw_point_step(g_array_index(front, MwPoint, i), side, 1);

                if (take(next, distance, user))
                    g_array_append_val(front, next);
            }
        }
        g_array_remove_range(front, 0, ring);
    }
    return count;
}
