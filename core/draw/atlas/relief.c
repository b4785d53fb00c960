/* Places hills and peaks. Each cell offers one. The largest stand first, and those that would crowd
 * them are left out. */
#include "page.h"

/* A choice follows from the offers within ROUNDS * CROWDING cells. */
#define ROUNDS 3
#define CROWDING 2

typedef enum {
    OFFER_NONE,
    OFFER_OPEN,
    OFFER_TAKEN,
} OfferState;

typedef struct {
    Figure figure;
    OfferState state, next;
} Offer;

typedef struct {
    MwRect cells;
    Offer *offers;
} Offers;

static Offer *
offer_at(const Offers *all, MwPoint at)
{
    return &all->offers[(gsize)(at.y - all->cells.y) * all->cells.width + at.x - all->cells.x];
}

static Offer
make_offer(const Page *page, MwPoint at)
{
    const AtlasTerrain *terrain = page_terrain(page, at);
    gboolean is_peak = terrain->kind >= TERRAIN_PEAKS;

    if (terrain->kind < TERRAIN_HILLS || page_cell(page, at)->is_borrowed ||
        (!is_peak && page->detail < 7))
        return (Offer){0};

    MwPointF middle = jitter(cell_middle(at), at, 140, 0.36);
    double height = mw_field_at(page->height, middle);
    double luck = chance(at, 142);
    double width = is_peak ? (1.15 + 1.7 * height * height) * (0.8 + 0.5 * luck * luck) +
                                 0.6 * height * soft_noise(middle, 3.5, 143) + 0.25
                           : 0.8 + 0.7 * luck * luck + 0.7 * height;

    return (Offer){{middle, NULL, terrain, MIN(width, 4), at}, OFFER_OPEN};
}

static gboolean
crowds(const Figure *a, const Figure *b)
{
    MwPointF gap = point_add(a->foot, b->foot, -1);
    double reach = (a->size + b->size) * (a->terrain->kind >= TERRAIN_PEAKS ? 0.26 : 0.3);

    return gap.x * gap.x + 2.4 * gap.y * gap.y < reach * reach;
}

/* Returns whether an offer is crowded by a larger one in some state. */
static gboolean
is_crowded(const Offers *all, MwPoint at, OfferState by)
{
    const Figure *own = &offer_at(all, at)->figure;
    MwRect near = mw_rect_intersect(all->cells, mw_rect_grow((MwRect){at.x, at.y, 1, 1}, CROWDING));

    MW_FOR_CELLS (each, near) {
        const Offer *other = offer_at(all, each);

        if (other->state == by && other->figure.size > own->size && crowds(own, &other->figure))
            return TRUE;
    }
    return FALSE;
}

static void
choose(const Offers *all)
{
    MW_FOR_CELLS (at, all->cells) {
        Offer *offer = offer_at(all, at);

        offer->next = offer->state;
        if (offer->state == OFFER_OPEN && is_crowded(all, at, OFFER_TAKEN))
            offer->next = OFFER_NONE;
        else if (offer->state == OFFER_OPEN && !is_crowded(all, at, OFFER_OPEN))
            offer->next = OFFER_TAKEN;
    }
    MW_FOR_CELLS (at, all->cells)
        offer_at(all, at)->state = offer_at(all, at)->next;
}

/* Shrinks a figure to keep it off water, roads and markers, and stands it on its foot. */
static void
fit(Page *page, Figure figure)
{
    double room = MIN(mw_field_at(page->room, figure.foot), mw_field_at(page->coast, figure.foot));
    double least = figure.terrain->kind >= TERRAIN_PEAKS ? 0.8 : 0.65;

    if (room < 1.05)
        figure.size = MIN(figure.size, room / 0.4);
    figure.foot.y += 0.33 * figure.size * relief_steepness(figure.terrain);
    figure.order = figure.foot.y;
    if (figure.size >= least)
        g_array_append_val(page->figures, figure);
}

void
mw_relief_place(Page *page)
{
    MwRect cells = page_near(page, SYMBOL_REACH + (ROUNDS + 1) * CROWDING);
    g_autofree Offer *offers = g_new0(Offer, (gsize)cells.width * cells.height);
    Offers all = {cells, offers};

    MW_FOR_CELLS (at, cells)
        *offer_at(&all, at) = make_offer(page, at);
    for (int i = 0; i < ROUNDS; i++)
        choose(&all);
    MW_FOR_CELLS (at, page_near(page, SYMBOL_REACH))
        if (offer_at(&all, at)->state && !is_crowded(&all, at, OFFER_TAKEN))
            fit(page, offer_at(&all, at)->figure);
}
