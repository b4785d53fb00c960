/* Places an arrangement: decides how many, and tries its choices by its rule. */
#include "placer.h"

typedef void (*Rule)(Placer *placer);

static const struct {
    Rule rule;
    /* How many there are unless it is stated. */
    int usual;
    /* One choice serves for all its places; it is a figure that is symmetrical in any room. */
    gboolean is_uniform, is_symmetrical;
} rules[] = {
    [MW_AT_WALL] = {mw_place_at_walls, 1},
    [MW_AT_FAR_WALL] = {mw_place_at_far_wall, 1, TRUE},
    [MW_AT_AXIS] = {mw_place_on_axis, 1, TRUE},
    [MW_AT_CORNER] = {mw_place_in_corners, 1},
    [MW_AT_CENTRE] = {mw_place_in_centre, 1, TRUE},
    [MW_AT_ROWS] = {mw_place_in_rows, G_MAXINT, TRUE},
    [MW_AT_COLUMNS] = {mw_place_in_columns, G_MAXINT, TRUE, TRUE},
    [MW_AT_RING] = {mw_place_in_ring, G_MAXINT, TRUE, TRUE},
    [MW_AT_SIDES] = {mw_place_at_sides, G_MAXINT, TRUE},
    [MW_AT_ALCOVES] = {mw_place_in_alcoves, G_MAXINT, TRUE},
    [MW_AT_DOORS] = {mw_place_by_doors, 2, TRUE},
    [MW_AT_ALONG] = {mw_place_along_walls, 1, TRUE},
    [MW_AT_SCATTER] = {mw_place_scattered, 1},
    [MW_AT_HEAP] = {mw_place_in_heaps, 3},
    [MW_AT_PATCH] = {mw_place_in_patches, 3},
    [MW_AT_BESIDE] = {mw_place_beside, 1},
};

static int
draw_count(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    int most = arrangement->most ? arrangement->most : G_MAXINT;

    if (arrangement->per) {
        int count = mw_draw_share(&floor->rng, floor->area, arrangement->per);

        return CLAMP(count, arrangement->fewest, most);
    }
    if (arrangement->most)
        return mw_rng_range(&floor->rng, arrangement->fewest, most);
    return rules[arrangement->at].usual;
}

/* Returns whether a group that stands on the axis would be half a cell off it. */
static gboolean
is_off_axis(const Placer *placer)
{
    MwDirection back = placer->arrangement->at == MW_AT_CENTRE ? lying_back(placer) : MW_NORTH;

    return (placer->floor->width - (back % 2 ? placer->group->depth : placer->group->width)) % 2 !=
           0;
}

static void
try_choices(Placer *placer, Rule rule, gboolean only_on_axis)
{
    const MwChoice *choice = &placer->arrangement->put;
    guint first = choice->ordered ? 0 : mw_rng_next(&placer->floor->rng) % choice->count;

    for (guint i = 0; i < choice->count && !is_done(placer); i++) {
        placer->group = choice->groups[(first + i) % choice->count];
        if (placer->placed && rules[placer->arrangement->at].is_uniform)
            return;
        if ((!only_on_axis || !is_off_axis(placer)) && placer->floor->passes-- > 0)
            rule(placer);
    }
}

static Rule
rule_for(const MwRoomFloor *floor, const MwArrangement *arrangement)
{
    MwRoomShape shape = floor->room->shape;
    gboolean is_compact = ABS(floor->width - floor->length) <= 2;

    if (arrangement->at == MW_AT_ROWS && arrangement->back == MW_SOUTH)
        return mw_place_in_ranks;
    if (arrangement->at == MW_AT_COLUMNS && is_compact &&
        (shape == MW_SHAPE_ROUND || shape == MW_SHAPE_OCTAGON || shape == MW_SHAPE_CROSS))
        return mw_place_in_ring;
    return rules[arrangement->at].rule;
}

int
mw_floor_place(MwRoomFloor *floor, const MwArrangement *arrangement)
{
    MwPlacing at = arrangement->at;
    Placer placer = {floor, arrangement, .wanted = draw_count(floor, arrangement)};
    gboolean formal = floor->formal;
    Rule rule = rule_for(floor, arrangement);

    placer.is_exact = !formal || placer.wanted == 1;
    floor->formal |= rules[at].is_symmetrical;
    if (formal && (at == MW_AT_FAR_WALL || at == MW_AT_AXIS || at == MW_AT_CENTRE))
        try_choices(&placer, rule, TRUE);
    try_choices(&placer, rule, FALSE);
    if ((at == MW_AT_FAR_WALL || at == MW_AT_AXIS) && placer.placed)
        floor->head = floor->last.y + floor->last.height;
    else if (at == MW_AT_FAR_WALL || at == MW_AT_AXIS)
        try_choices(&placer, mw_place_at_side_wall, FALSE);
    if ((at == MW_AT_FAR_WALL || at == MW_AT_AXIS) && !placer.placed)
        try_choices(&placer, mw_place_at_walls, FALSE);
    floor->formal = formal;
    return placer.placed;
}
