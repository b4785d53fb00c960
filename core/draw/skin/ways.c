/* Keeps roads whole: their bridges, and the stretches for which a corner set has no tiles. */
#include "brushes.h"

void
mw_skin_mend_way(Skinning *skinning, const SkinKind *kind)
{
    Brush brush = mw_skin_brush(skinning, &kind->patch);
    g_autoptr(MwImage) texture G_GNUC_UNUSED =
        mw_skin_brush_texture(skinning, &brush, skinning->matches[kind->number].terrain);
    MwCell cells[16] = {0};
    MwLayer *layer = NULL;

    brush.style.colors[SHADE_RIM] = brush.style.colors[SHADE_DARK];
    brush.is_flat = TRUE;
    MW_FOR_CELLS (at, skinning->area) {
        const SkinCell *cell = skin_cell(skinning, at.x, at.y);
        MwCell *made = &cells[cell->way_corners];

        if (cell->corner_way != kind->number || !(cell->way_corners & ~cell->way_corners_shown) ||
            !(cell->flags & CELL_FILLED))
            continue;
        if (!*made) {
            *made = mw_made_add(skinning, NULL, mw_patch_paint_corners(&brush, cell->way_corners),
                                POSE_FLAT, NULL);
        }
        mw_skin_put(skinning, &layer, kind->name, at, *made);
    }
}

static gboolean
is_crossing(const Skinning *skinning, MwPoint at)
{
    return mw_rect_contains(skinning->area, at) &&
           skin_cell(skinning, at.x, at.y)->flags & CELL_CROSSING;
}

/* Returns whether a corner set shows a cell's road or stream, which then lies half a cell off. */
static gboolean
lies_off(const Skinning *skinning, const SkinCell *cell, SkinRole role)
{
    const Terrain *terrain = skinning->matches[cell->kinds[role]].terrain;

    return terrain && !(terrain->set->slots & MW_WANG_EDGES);
}

/* A bridge lies where its road and its river are seen to cross. */
static void
lay_bridge(Skinning *skinning, MwLayer **layer, MwPoint at, MwDirection along)
{
    Brush brush = mw_skin_brush(skinning, &mw_skin_kind_named("bridge")->patch);
    const SkinCell *first = skin_cell(skinning, at.x, at.y);
    int length = 1;

    while (is_crossing(skinning, mw_point_step(at, along, length)))
        length++;

    /* A set seldom has tiles in which a road meets the water, so the road ends short of it. */
    gboolean is_terrain = lies_off(skinning, first, ROLE_LIQUID);
    int reach = is_terrain ? 8 : 2;
    int start = -reach - (length == 1 && is_terrain ? 8 : 0);
    int side = 1 - (lies_off(skinning, first, ROLE_WAY) ? 8 : 0);
    MwRect box = along == MW_EAST ? (MwRect){start, side, 16 * length + 2 * reach, 14}
                                  : (MwRect){side, start, 14, 16 * length + 2 * reach};
    MwRect cells = mw_rect_intersect(
        skinning->area, (MwRect){at.x - 1, at.y - 1, box.width / 16 + 3, box.height / 16 + 3});

    brush.turned = along == MW_EAST;
    MW_FOR_CELLS (cell, cells) {
        MwRect part = {box.x - 16 * (cell.x - at.x), box.y - 16 * (cell.y - at.y), box.width,
                       box.height};
        MwRect seen = mw_rect_intersect(part, (MwRect){-8, -8, 32, 32});
        MwMeaning meaning = is_crossing(skinning, cell) ? MW_MEANING_BRIDGE : MW_MEANING_NONE;
        g_autofree char *key = g_strdup_printf("bridge %d %d %d %d %d %d", seen.x, seen.y,
                                               seen.width, seen.height, along, meaning);
        MwCell made = mw_made_find(skinning, key);
        MwImage *picture = made ? NULL : mw_patch_paint_box(&brush, seen);

        if (picture)
            made = mw_made_add(skinning, key, picture, POSE_FLAT, &(MwTile){.meaning = meaning});
        if (made && skin_cell(skinning, cell.x, cell.y)->flags & CELL_FILLED)
            mw_skin_put(skinning, layer, "crossings", cell, made);
    }
}

static gboolean
has_way(const Skinning *skinning, MwPoint at, MwDirection side)
{
    MwPoint next = mw_point_step(at, side, 1);

    return is_crossing(skinning, next) || skin_cell(skinning, next.x, next.y)->kinds[ROLE_WAY];
}

void
mw_skin_lay_bridges(Skinning *skinning)
{
    MwLayer *layer = NULL;

    MW_FOR_CELLS (at, skinning->area) {
        if (!is_crossing(skinning, at))
            continue;

        gboolean runs_east = has_way(skinning, at, MW_EAST) + has_way(skinning, at, MW_WEST) >=
                             has_way(skinning, at, MW_NORTH) + has_way(skinning, at, MW_SOUTH);

        if (!is_crossing(skinning, mw_point_step(at, runs_east ? MW_WEST : MW_NORTH, 1)))
            lay_bridge(skinning, &layer, at, runs_east ? MW_EAST : MW_SOUTH);
    }
}
