/* Finds the curves of the rivers and roads through each hex. Two hexes agree on where a curve
 * crosses their side, and on its heading there. */
#include "page.h"

/* As shares of a side: how far from its middle a river and a road cross it together, and how far a
 * river alone may. */
#define APART 0.2
#define WANDER 0.16
#define SPRING_WIDTH 0.12
#define BROOK_WIDTH 0.7
#define MOUTH_WIDTH 1.35

typedef struct {
    MwPointF at, inwards;
    double width;
    gboolean is_mouth;
} Port;

static int
count_arms(const HexPage *page, MwNetwork network, MwPoint at)
{
    return __builtin_popcount(hex_cell(page, at)->arms[network]);
}

/* A road goes to the middle of a place. */
static gboolean
is_through(const HexPage *page, MwNetwork network, MwPoint at)
{
    return network != MW_NETWORK_ROAD || !hex_cell(page, at)->place;
}

static MwPointF
crossing(const HexPage *page, MwNetwork network, MwPoint at, int side)
{
    MwPoint next = hex_next(page, at, side);
    const guint8 *own = hex_cell(page, at)->arms;
    const guint8 *other = hex_cell(page, next)->arms;
    MwPointF corners[MW_MAX_SIDES];
    double off = 0;

    if (own[!network] >> side & 1 || other[!network] >> (side + 3) % 6 & 1)
        off = network == MW_NETWORK_ROAD ? APART : -APART;
    else if (network == MW_NETWORK_RIVER && !hex_has_water(page, next))
        off = WANDER * (2 * chance(side < 3 ? at : next, 420 + (guint)side % 3) - 1);
    mw_cell_corners(page->scene, at, corners);
    return point_between(corners[side], corners[(side + 1) % 6], 0.5 + (side < 3 ? off : -off));
}

/* Returns the point that a curve makes for after it has come in by a side. */
static MwPointF
aim(const HexPage *page, MwNetwork network, MwPoint at, int side)
{
    guint others = hex_cell(page, at)->arms[network] & ~(1U << side);

    if (__builtin_popcount(others) != 1 || !is_through(page, network, at))
        return mw_cell_center(page->scene, at);
    return crossing(page, network, at, g_bit_nth_lsf(others, -1));
}

static MwPointF
heading(MwPointF from, MwPointF to)
{
    MwPointF left = left_normal(from, to);

    return (MwPointF){-left.y, left.x};
}

static Port
port_of(const HexPage *page, MwNetwork network, MwPoint at, int side)
{
    MwPoint next = hex_next(page, at, side);
    MwPointF square = heading(mw_cell_center(page->scene, next), mw_cell_center(page->scene, at));
    MwPointF along =
        heading(aim(page, network, next, (side + 3) % 6), aim(page, network, at, side));
    gboolean is_mouth = hex_has_water(page, next);
    gboolean is_brook = count_arms(page, network, at) == 1 || count_arms(page, network, next) == 1;

    /* A river meanders, where a road cuts its corners. */
    return (Port){crossing(page, network, at, side),
                  heading((MwPointF){0}, point_add(along, square, network ? 0.1 : 0.8)),
                  is_mouth   ? MOUTH_WIDTH
                  : is_brook ? BROOK_WIDTH
                             : 1,
                  is_mouth};
}

/* Returns the strand, which the page owns. An end without a heading has a straight approach. */
static const Strand *
add_strand(HexPage *page, MwNetwork network, Port from, Port to)
{
    double reach = 0.38 * hypot(to.at.x - from.at.x, to.at.y - from.at.y);
    MwPointF first = point_add(from.at, from.inwards, reach);
    MwPointF second = point_add(to.at, to.inwards, reach);
    Strand strand = {network, .widths = {from.width, to.width},
                     .is_mouth = {from.is_mouth, to.is_mouth}};

    for (int i = 0; i < STRAND_POINTS; i++) {
        double t = (double)i / (STRAND_POINTS - 1);
        MwPointF middle = point_between(first, second, t);

        strand.points[i] =
            point_between(point_between(point_between(from.at, first, t), middle, t),
                          point_between(middle, point_between(second, to.at, t), t), t);
    }
    g_array_append_val(page->strands, strand);
    return &g_array_index(page->strands, Strand, page->strands->len - 1);
}

/* Stores the two arms that are most nearly opposite. */
static void
choose_main(guint arms, int main[2])
{
    for (int gap = 1; gap <= 3; gap++)
        for (int side = 0; side < MW_MAX_SIDES; side++)
            if (arms >> side & arms >> (side + gap) % 6 & 1) {
                main[0] = side;
                main[1] = (side + gap) % 6;
            }
}

/* The other arms join the main two halfway. */
static void
trace_hex(HexPage *page, MwNetwork network, MwPoint at)
{
    guint arms = hex_cell(page, at)->arms[network];
    Port hub = {mw_cell_center(page->scene, at), .width = SPRING_WIDTH};

    if (count_arms(page, network, at) > 1 && is_through(page, network, at)) {
        int main[2] = {0};

        choose_main(arms, main);
        hub.at = add_strand(page, network, port_of(page, network, at, main[0]),
                            port_of(page, network, at, main[1]))
                     ->points[STRAND_POINTS / 2];
        hub.width = BROOK_WIDTH;
        arms &= ~(1U << main[0] | 1U << main[1]);
    }
    for (int side = 0; side < MW_MAX_SIDES; side++)
        if (arms >> side & 1)
            add_strand(page, network, port_of(page, network, at, side), hub);
}

void
mw_hex_strands_trace(HexPage *page)
{
    MW_FOR_CELLS (at, page->near) {
        HexCell *cell = (HexCell *)hex_cell(page, at);

        cell->first_strand = page->strands->len;
        for (MwNetwork network = 0; network < MW_HEX_NETWORKS; network++)
            trace_hex(page, network, at);
        cell->strands = page->strands->len - cell->first_strand;
    }
    for (guint i = 0; i < page->strands->len; i++) {
        Strand *strand = &g_array_index(page->strands, Strand, i);

        for (int j = 0; j < STRAND_POINTS && strand->network == MW_NETWORK_RIVER; j++)
            strand->points[j] = point_add(strand->points[j], hex_stray(page, strand->points[j]), 1);
    }
}
