/* Bridges and piers. Each cell draws its own length of one, a coat at a time. */
#include "sketch.h"

#define BRIDGE_HALF_WIDTH 0.58
/* A bridge reaches this far onto each bank. */
#define ABUTMENT 0.45
#define LONGEST_TIMBER 4
#define PIER_HALF_WIDTH 0.27
#define PLANKS 7

/* A cell's part of a bridge or a pier, which runs along `x`. */
typedef struct {
    Frame frame;
    double half_length, half_width;
    /* Whether it ends, at the back and in front. */
    gboolean ends[2];
} Span;

/* NOLINTBEGIN(bugprone-macro-parentheses): `span` is a name that it declares. */
#define FOR_SPANS(span, spans)                                                                     \
    for (const Span *span = (const Span *)(spans)->data;                                           \
         span && span < (const Span *)(spans)->data + (spans)->len; span++)
/* NOLINTEND(bugprone-macro-parentheses) */

static gboolean
is_bridge(const TownCell *cell)
{
    return cell->way == ROLE_BRIDGE || cell->way == ROLE_RIVER_BRIDGE ||
           (is_wet(cell) && cell->way && cell->way <= ROLE_STREET &&
            (cell->road_arms == 5 || cell->road_arms == 10));
}

/* A short bridge that has a lane at each end is of timber. */
static gboolean
is_timber(const Town *town, MwPoint at, MwDirection side)
{
    int length = -1;

    for (int end = 0; end < 2; end++, side = opposite_of(side)) {
        int steps = 1;

        while (steps <= LONGEST_TIMBER &&
               is_bridge(town_cell(town, mw_point_step(at, side, steps))))
            steps++;
        if (town_cell(town, mw_point_step(at, side, steps))->way != ROLE_ROAD)
            return FALSE;
        length += steps;
    }
    return length <= LONGEST_TIMBER;
}

static GArray *
find_bridges(const Town *town, gboolean timber)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    MwRect near = town_near(town, 2);

    MW_FOR_CELLS (at, near) {
        if (!is_bridge(town_cell(town, at)))
            continue;

        MwDirection side = town_cell(town, at)->road_arms & 1U << MW_EAST ? MW_EAST : MW_SOUTH;
        gboolean back = !is_bridge(town_beside(town, at, opposite_of(side)));
        gboolean front = !is_bridge(town_beside(town, at, side));
        Frame frame = frame_along(cell_middle(at), side_vector(side));
        Span span = {frame_moved(frame, (front - back) * ABUTMENT / 2, 0),
                     0.5 + (front + back) * ABUTMENT / 2,
                     timber ? 0.7 * BRIDGE_HALF_WIDTH : BRIDGE_HALF_WIDTH,
                     {back, front}};

        if (is_timber(town, at, side) == timber)
            g_array_append_val(spans, span);
    }
    return spans;
}

static void
add_shadows(const Town *town, const GArray *spans, double height)
{
    FOR_SPANS(span, spans)
    mw_sketch_box_shadow(town, span->frame, span->half_length, span->half_width, height);
    mw_sketch_fill(town, SHADOW);
}

/* Adds a box along each side of each span. */
static void
add_sides(const Town *town, const GArray *spans, double inset, double half_width)
{
    FOR_SPANS(span, spans)
    for (int side = -1; side <= 1; side += 2)
        mw_sketch_box(town, frame_moved(span->frame, 0, side * (span->half_width - inset)),
                      span->half_length, half_width);
}

static void
add_planks(const Town *town, const GArray *spans, MwColor color)
{
    if (!town_has_room(town, 20))
        return;
    FOR_SPANS(span, spans)
    {
        int lines = (int)lround(2 * span->half_length * PLANKS);

        for (int i = 0; i < lines; i++) {
            double x = span->half_length * ((2.0 * i + 1) / lines - 1);

            mw_sketch_line(town, frame_point(span->frame, x, -span->half_width),
                           frame_point(span->frame, x, span->half_width));
        }
    }
    mw_sketch_stroke(town, color, 0.8 * town->hair);
}

static void
add_flagstones(const Town *town, const GArray *spans, MwColor color)
{
    if (!town_has_room(town, 20))
        return;
    FOR_SPANS(span, spans)
    {
        MwRect stones = {0, -2, (int)(span->half_length * 8), 5};

        MW_FOR_CELLS (stone, stones)
            if (chance(part_seed(cell_of(span->frame.at), stone.x, stone.y), 0) < 0.5)
                mw_sketch_box(
                    town,
                    frame_moved(span->frame,
                                (stone.x + (stone.y & 1 ? 0.75 : 0.25)) / 4 - span->half_length,
                                0.19 * stone.y),
                    0.105, 0.075);
    }
    mw_sketch_fill(town, color);
}

static void
add_stone_bridges(const Town *town)
{
    g_autoptr(GArray) spans = find_bridges(town, FALSE);
    Tones stone = town->stone;
    Tones cobbles = mw_town_tones("cobbles");

    add_shadows(town, spans, 0.36);
    /* A pointed pier stands under each joint. */
    FOR_SPANS(span, spans)
    {
        Frame joint = frame_moved(span->frame, span->half_length, 0);

        if (!span->ends[1])
            mw_sketch_cutwater(town, joint, 0.7);
    }
    mw_sketch_ink(town, stone.color);
    FOR_SPANS(span, spans)
    mw_sketch_box(town, span->frame, span->half_length, span->half_width);
    mw_sketch_fill(town, cobbles.color);
    add_flagstones(town, spans, with_alpha(cobbles.dark, 76));
    add_sides(town, spans, 0.16, 0.07);
    mw_sketch_fill(town, with_alpha(SHADE, 44));
    add_sides(town, spans, 0.04, 0.06 + town->hair);
    mw_sketch_fill(town, OUTLINE);
    add_sides(town, spans, 0.04, 0.06);
    mw_sketch_fill(town, stone.light);
    FOR_SPANS(span, spans)
    for (int i = 0; i < 4; i++)
        if (span->ends[i / 2])
            mw_sketch_box(town,
                          frame_moved(span->frame, (i / 2 ? 1 : -1) * span->half_length,
                                      (i % 2 ? 1 : -1) * span->half_width),
                          0.12, 0.12);
    mw_sketch_ink(town, stone.light);
}

static GArray *
find_piers(const Town *town)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    MwRect near = town_near(town, 2);

    MW_FOR_CELLS (at, near) {
        const TownCell *cell = town_cell(town, at);

        if (!cell->has_pier)
            continue;

        Span span = {frame_along(cell_middle(at), side_vector(cell->pier_side)), 0.5,
                     PIER_HALF_WIDTH};
        const TownCell *ahead = town_beside(town, at, cell->pier_side);
        const TownCell *behind = town_beside(town, at, opposite_of(cell->pier_side));

        if (cell->way == ROLE_QUAY) {
            span.frame = frame_moved(span.frame, 0.25, 0);
            span.half_length = 0.25;
        }
        g_array_append_val(spans, span);
        /* One that ends in the water has a landing across its head. */
        if (cell->way != ROLE_QUAY &&
            ((is_wet(ahead) && !ahead->has_pier) || (is_wet(behind) && !behind->has_pier))) {
            span.frame = frame_moved(span.frame, ahead->has_pier ? -0.22 : 0.22, 0);
            span.half_length = 2.0 / PLANKS;
            span.half_width = 0.55;
            g_array_append_val(spans, span);
        }
    }
    return spans;
}

static void
add_timber(const Town *town, const GArray *spans, gboolean railed)
{
    Tones wood = mw_town_tones("wood");

    add_shadows(town, spans, 0.17);
    FOR_SPANS(span, spans)
    mw_sketch_box(town, span->frame, span->half_length + town->hair, span->half_width + town->hair);
    mw_sketch_fill(town, OUTLINE);
    FOR_SPANS(span, spans)
    mw_sketch_box(town, span->frame, span->half_length, span->half_width);
    mw_sketch_fill(town, tone_at(wood, 0.55));
    add_planks(town, spans, dark_in_ink(town, with_alpha(wood.dark, 170)));
    if (!town->canvas->detailed)
        return;
    if (railed) {
        add_sides(town, spans, 0, 0.035);
        mw_sketch_fill(town, dark_in_ink(town, wood.dark));
    }
    FOR_SPANS(span, spans)
    for (int side = -1; side <= 1; side += 2)
        mw_sketch_disc(town, frame_point(span->frame, 0, side * span->half_width), 0.06);
    mw_sketch_ink(town, wood.color);
}

void
mw_town_waterside_add(const Town *town)
{
    g_autoptr(GArray) bridges = find_bridges(town, TRUE);
    g_autoptr(GArray) piers = find_piers(town);

    add_stone_bridges(town);
    add_timber(town, bridges, TRUE);
    add_timber(town, piers, FALSE);
}
