#include <mapwright/autotile.h>

guint
mw_autotile_arms(MwPoint at, MwRegionFunc inside, gpointer user)
{
    guint arms = 0;

    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++)
        if (inside(mw_point_step(at, side, 1), user))
            arms |= 1U << side;
    return arms;
}

const char *
mw_autotile_connector(guint arms)
{
    static const char *const names[16] = {
        "h", "v",         "h", "corner-ne", "v",         "v",     "corner-se", "tee-e",
        "h", "corner-nw", "h", "tee-n",     "corner-sw", "tee-w", "tee-s",     "cross",
    };

    return names[arms & 15];
}

const char *
mw_autotile_path(guint arms)
{
    static const char *const ends[16] = {
        [1] = "end-n", [2] = "end-e", [4] = "end-s", [8] = "end-w"};

    return ends[arms & 15] ? ends[arms & 15] : mw_autotile_connector(arms);
}

guint
mw_autotile_corners(MwPoint at, MwRegionFunc inside, gpointer user)
{
    guint arms = mw_autotile_arms(at, inside, user);
    guint corners = 0;

    /* Corner n lies between side n and the next one clockwise. */
    for (MwDirection side = MW_NORTH; side <= MW_WEST; side++) {
        MwDirection next = (side + 1) % 4;

        if ((arms & (1U << side | 1U << next)) ||
            inside(mw_point_step(mw_point_step(at, side, 1), next, 1), user))
            corners |= 1U << side;
    }
    return corners;
}
