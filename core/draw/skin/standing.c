/* Lays a picture that is larger than its cell. On a square map it is cut into cells, so that every
 * engine draws it, and what lies outside its own cell goes on a layer above the things. */
#include "skinning.h"

static gboolean
is_blank(const MwImage *image)
{
    for (int i = 0; i < image->width * image->height; i++)
        if (image->pixels[i].a)
            return FALSE;
    return TRUE;
}

static void
cut(Skinning *skinning, Standing *standing, const MwImage *picture, const MwTile *tile)
{
    MwRect cell = {0, 0, skinning->skin->width, skinning->skin->height};

    for (int i = 0; i < STANDING_PARTS; i++) {
        MwRect from = {(picture->width - cell.width) / 2 + (i % 3 - 1) * cell.width,
                       picture->height + (i / 3 - 2) * cell.height, cell.width, cell.height};

        if (!mw_rect_intersect(from, (MwRect){0, 0, picture->width, picture->height}).width)
            continue;

        g_autoptr(MwImage) part = mw_image_new(cell.width, cell.height, NULL);

        mw_image_blit(part, &(MwBlit){picture, from, cell, .replace = TRUE});
        if (i == STANDING_FOOT || !is_blank(part))
            standing->parts[i] = mw_made_add(skinning, NULL, g_steal_pointer(&part), POSE_FLAT,
                                             i == STANDING_FOOT ? tile : NULL);
    }
}

const Standing *
mw_standing_add(Skinning *skinning, const char *key, MwImage *picture, const MwTile *tile)
{
    g_autoptr(MwImage) owned = picture;
    Standing *standing = g_new0(Standing, 1);

    if (skinning->skin->projection.kind == MW_PROJECTION_SQUARE)
        cut(skinning, standing, picture, tile);
    else
        standing->parts[STANDING_FOOT] =
            mw_made_add(skinning, NULL, g_steal_pointer(&owned), POSE_UPRIGHT, tile);
    g_hash_table_insert(skinning->standing, g_strdup(key), standing);
    return standing;
}

MwCell
mw_standing_lay(Skinning *skinning, const Standing *standing, MwPoint at)
{
    for (int i = 0; i < STANDING_PARTS; i++) {
        MwPoint cell = {at.x + i % 3 - 1, at.y + i / 3 - 1};

        if (i != STANDING_FOOT && standing->parts[i] && mw_rect_contains(skinning->area, cell) &&
            skin_cell(skinning, cell.x, cell.y)->flags & CELL_FILLED)
            mw_grid_set(skinning->tops, cell.x, cell.y, standing->parts[i]);
    }
    return standing->parts[STANDING_FOOT];
}

void
mw_skin_lay_tops(Skinning *skinning)
{
    g_auto(MwGridIter) it = mw_grid_iter(skinning->tops);
    MwLayer *layer = NULL;

    while (mw_grid_next(&it))
        mw_skin_put(skinning, &layer, "tops", (MwPoint){it.x, it.y}, it.cell);
}
