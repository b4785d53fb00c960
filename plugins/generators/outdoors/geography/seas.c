/* One ocean is several seas, each round one of its widest parts. */
#include "../spread.h"
#include "geography.h"

/* In half cells. A further sea needs room for its name. */
#define LEAST_DEPTH 6

/* Labels the deepest cell that is far from the seas so far, or cut off from them. Returns whether
 * there is one. */
static gboolean
sow_sea(const Land *land, const Patches *water, const guint16 *depths, GArray *seeds, guint *labels)
{
    int gap = MAX(land->bounds.width, land->bounds.height) / 2;
    int deepest = seeds->len ? LEAST_DEPTH - 1 : 0;
    MwPoint best = {-1, -1};

    MW_FOR_CELLS (at, land->bounds) {
        gboolean better = depths[land_index(land, at)] > deepest;

        for (guint i = 0; better && i < seeds->len; i++) {
            MwPoint seed = g_array_index(seeds, MwPoint, i);

            better =
                mw_steps_between(at, seed) >= gap ||
                patch_at(water, land_index(land, at)) != patch_at(water, land_index(land, seed));
        }
        if (better) {
            deepest = depths[land_index(land, at)];
            best = at;
        }
    }
    if (best.x >= 0)
        labels[land_index(land, best)] = g_array_append_val(seeds, best)->len;
    return best.x >= 0;
}

void
geography_add_seas(Geography *geography, const Patches *water)
{
    const Land *land = geography->land;
    g_auto(Shape) ocean = shape_new(land->bounds);

    for (gsize i = 0; i < land_area(land); i++)
        ocean.cells += ocean.inside[i] = patch_at(water, i)->type == LANDFORM_SEA;
    if (ocean.cells < geography_least(geography, LANDFORM_SEA))
        return;
    if (geography_most(geography, LANDFORM_SEA) == 1) {
        geography_add(geography, LANDFORM_SEA, ocean);
        ocean.inside = NULL;
        return;
    }

    g_autofree guint16 *depths = shape_depths(&ocean);
    g_autofree guint *labels = g_new0(guint, land_area(land));
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(MwPoint));

    while (seeds->len < geography_most(geography, LANDFORM_SEA))
        if (!sow_sea(land, water, depths, seeds, labels))
            break;
    labels_spread(land, labels, ocean.inside);

    g_autofree MwRect *boxes = g_new0(MwRect, seeds->len + 1);

    MW_FOR_CELLS (at, land->bounds) {
        MwRect *box = &boxes[labels[land_index(land, at)]];

        if (!mw_rect_contains(*box, at))
            *box = mw_rect_union(*box, (MwRect){at.x, at.y, 1, 1});
    }
    for (guint sea = 1; sea <= seeds->len; sea++)
        geography_add(geography, LANDFORM_SEA,
                      shape_of_label(labels, land->bounds.width, sea, boxes[sea]));
}
