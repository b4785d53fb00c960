#include <mapwright/search.h>

gsize
mw_flood(MwPoint start, MwFloodFunc take, gpointer user, MwPoint *farthest)
{
    return mw_flood_from(&start, 1, take, user, farthest);
}

gsize
mw_flood_from(const MwPoint *starts, guint count, MwFloodFunc take, gpointer user,
              MwPoint *farthest)
{
    g_autoptr(GArray) front = g_array_new(FALSE, FALSE, sizeof(MwPoint));
    gsize taken = 0;

    for (guint i = 0; i < count; i++)
        if (take(starts[i], 0, user))
            g_array_append_val(front, starts[i]);
    for (int distance = 1; front->len > 0; distance++) {
        guint ring = front->len;
        guint length = ring;
        /* Room for the largest ring that could follow. */
        MwPoint *cells = (MwPoint *)g_array_set_size(front, 5 * ring)->data;

        taken += ring;
        if (farthest)
            *farthest = cells[ring - 1];
        for (guint i = 0; i < ring; i++) {
            for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
                MwPoint next = mw_point_step(cells[i], side, 1);

                if (take(next, distance, user))
                    cells[length++] = next;
            }
        }
        g_array_remove_range(g_array_set_size(front, length), 0, ring);
    }
    return taken;
}
