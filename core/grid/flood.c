#include <mapwright/neighbours.h>

static const MwProjection square;

/* It is inlined, so that square maps have a copy that asks nothing of the projection. */
G_ALWAYS_INLINE static inline gsize
spread(const MwProjection *projection, const MwPoint *starts, guint count, MwFloodFunc take,
       gpointer user, MwPoint *farthest)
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
        MwPoint *cells =
            (MwPoint *)g_array_set_size(front, (1 + mw_projection_sides(projection)) * ring)->data;

        taken += ring;
        if (farthest)
            *farthest = cells[ring - 1];
        for (guint i = 0; i < ring; i++) {
            MW_FOR_SIDES (side, projection) {
                MwPoint next = mw_projection_neighbour(projection, cells[i], side);

                if (take(next, distance, user))
                    cells[length++] = next;
            }
        }
        g_array_remove_range(g_array_set_size(front, length), 0, ring);
    }
    return taken;
}

gsize
mw_flood_from(const MwPoint *starts, guint count, MwFloodFunc take, gpointer user,
              MwPoint *farthest)
{
    return spread(&square, starts, count, take, user, farthest);
}

gsize
mw_flood(MwPoint start, MwFloodFunc take, gpointer user, MwPoint *farthest)
{
    return mw_flood_from(&start, 1, take, user, farthest);
}

gsize
mw_projection_flood_from(const MwProjection *projection, const MwPoint *starts, guint count,
                         MwFloodFunc take, gpointer user, MwPoint *farthest)
{
    return mw_projection_is_staggered(projection)
               ? spread(projection, starts, count, take, user, farthest)
               : mw_flood_from(starts, count, take, user, farthest);
}

gsize
mw_projection_flood(const MwProjection *projection, MwPoint start, MwFloodFunc take, gpointer user)
{
    return mw_projection_flood_from(projection, &start, 1, take, user, NULL);
}
