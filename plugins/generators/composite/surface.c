/* Which tiles a floor and its outline put on a cell, and on which layers. */
#include "region.h"

/* A wall without end pieces repeats its middle. */
static MwCell
face_tile(const Ring *wall, guint piece)
{
    gboolean second_row = piece != WET && (piece & (SW | SE)) == (SW | SE);

    if (!piece || wall->by_corners[piece])
        return wall->by_corners[piece];
    return wall->by_corners[second_row ? SW | SE : WET];
}

MwCell
wall_tile(const Ring *wall, int row, gboolean left_end, gboolean right_end)
{
    if (left_end == right_end)
        return face_tile(wall, row ? SW | SE : WET);
    if (left_end)
        return face_tile(wall, row ? WET ^ NE : NW | SW);
    return face_tile(wall, row ? WET ^ NW : NE | SE);
}

Pieces
surface_pieces(const Surface *surface, const Region *region, MwPoint at, MwCell fill,
               gboolean ringed)
{
    RegionKind kind = region_kind(region, at);
    Pieces pieces = {0};

    if (kind == REGION_FLOOR || mw_rect_contains(region->doorway, at))
        pieces.tiles[PIECE_FLOOR] = fill;
    if (!ringed)
        return pieces;
    if (kind == REGION_RING || kind == REGION_OUTER) {
        guint corners = region_corners(region, at);
        MwCell tile = corners == WET ? fill : surface->ring.by_corners[corners];

        if (kind == REGION_RING)
            pieces.tiles[PIECE_RING] = tile;
        /* As in Reldens, the outer layer repeats the first ring. */
        if (surface->outer_key)
            pieces.tiles[PIECE_OUTER] = tile;
        return pieces;
    }
    if (surface->inner_key)
        pieces.tiles[PIECE_INNER] =
            face_tile(&surface->inner, region_face(region, at, REGION_RING));
    if (surface->outer_key)
        pieces.tiles[PIECE_OUTER] =
            face_tile(&surface->outer, region_face(region, at, REGION_OUTER));
    return pieces;
}

char *
spot_layer_name(const Spot *spot, int number, Piece piece)
{
    static const char *const endings[PIECES][2] = {
        [PIECE_FLOOR] = {"", NULL},
        [PIECE_VARIATION] = {"-spot-variations", NULL},
        [PIECE_INNER] = {"-inner-walls", "wallsLayerSuffix"},
        [PIECE_RING] = {"-borders", "borderLayerSuffix"},
        [PIECE_OUTER] = {"-outer-walls", "outerWallsLayerSuffix"},
    };
    const char *given = option_text(spot->options, "layerName");

    if (piece == PIECE_RING && !spot_splits_ring(spot))
        piece = PIECE_FLOOR;
    return g_strdup_printf(
        "%s%s%s-s%d%s%s", given ? "" : "ground-spot-", given ? given : spot->name,
        option_flag(spot->options, "walkable") ? "" : "-collisions", number, endings[piece][0],
        endings[piece][1] ? mw_json_peek_string(spot->options, endings[piece][1]) : "");
}

gboolean
spot_splits_ring(const Spot *spot)
{
    return option_flag(spot->options, "splitBordersInLayers") || spot->surface.inner_key ||
           spot->surface.outer_key;
}
