/* A building is in two places at once. Its footprint is on the grid, with its door beside a street
 * cell; its pose turns it to the street as that is drawn. It must find room in both. */
#include "town.h"

#define BLOCK_SHIFT 2
/* Neighbours may overlap by less than their eaves are inset. */
#define SLACK 0.09
#define SETBACK_STEP 0.16
#define SETBACKS 3
#define NUDGES 5

typedef struct {
    guint lot, next;
} BlockLink;

static int
blocks_across(const Town *town)
{
    return (town->bounds.width >> BLOCK_SHIFT) + 1;
}

void
town_prepare_lots(Town *town)
{
    town->blocks =
        g_new0(guint, (gsize)blocks_across(town) * ((town->bounds.height >> BLOCK_SHIFT) + 1));
    /* Link 0 ends a list. */
    town->block_links = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(BlockLink)), 1);
}

static Box
whole_box(const Lot *lot)
{
    return (Box){lot->middle, lot->axis, {lot->box.width / 2.0, lot->box.height / 2.0}};
}

static Box
part_box(const Lot *lot, int index)
{
    MwRect part = lot_footprint(lot)->parts[index];
    Vec off = {part.x + (part.width - lot->box.width) / 2.0,
               part.y + (part.height - lot->box.height) / 2.0};

    return (Box){vec_add(lot->middle, vec_turn(off, lot->axis), 1),
                 lot->axis,
                 {part.width / 2.0, part.height / 2.0}};
}

static MwRect
blocks_under(const Town *town, const Box *box)
{
    MwRect cells = mw_rect_intersect(box_cells(box, 0), town->bounds);
    MwPoint first = {cells.x >> BLOCK_SHIFT, cells.y >> BLOCK_SHIFT};

    return (MwRect){first.x, first.y, ((cells.x + cells.width - 1) >> BLOCK_SHIFT) - first.x + 1,
                    ((cells.y + cells.height - 1) >> BLOCK_SHIFT) - first.y + 1};
}

static gboolean
lots_overlap(const Lot *a, const Lot *b)
{
    for (int i = 0; i < lot_footprint(a)->part_count; i++) {
        Box own = part_box(a, i);

        for (int j = 0; j < lot_footprint(b)->part_count; j++) {
            Box other = part_box(b, j);

            if (boxes_overlap(&own, &other, SLACK))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
meets_a_lot(const Town *town, const Lot *lot)
{
    const BlockLink *links = (const BlockLink *)town->block_links->data;
    Box own = whole_box(lot);
    MwRect blocks = blocks_under(town, &own);

    MW_FOR_CELLS (block, blocks) {
        for (guint i = town->blocks[block.y * blocks_across(town) + block.x]; i;
             i = links[i].next) {
            const Lot *other = town_lot(town, links[i].lot);
            Box box = whole_box(other);

            if (!other->is_removed && other->number != lot->number &&
                boxes_overlap(&own, &box, SLACK) && lots_overlap(lot, other))
                return TRUE;
        }
    }
    return FALSE;
}

static Vec
disc_middle(const Town *town, MwPoint at)
{
    const Plot *plot = town_at(town, at);

    return (Vec){at.x + 0.5 + plot->disc_x * 0.01, at.y + 0.5 + plot->disc_y * 0.01};
}

/* A street has another disc between each two of its cells. */
static gboolean
meets_disc(const Town *town, const Box *box, MwPoint at)
{
    const Plot *plot = town_at(town, at);
    Vec middle = disc_middle(town, at);
    double reach = plot->disc_radius * plot->disc_radius * 1e-4;
    double distance = box_distance_squared(box, middle);

    if (distance < reach || distance > 1 || plot->is & (IS_SQUARE | IS_WALL | IS_RIVER))
        return distance < reach;
    for (MwDirection side = MW_EAST; side <= MW_SOUTH; side++) {
        MwPoint next = mw_point_step(at, side, 1);

        if (plot->street & ARM(side) && town_holds(town, next) &&
            box_distance_squared(box, vec_mix(middle, disc_middle(town, next), 0.5)) < reach)
            return TRUE;
    }
    return FALSE;
}

static gboolean
meets_an_obstacle(const Town *town, const Lot *lot, guint allowed)
{
    for (int i = 0; i < lot_footprint(lot)->part_count; i++) {
        Box box = part_box(lot, i);
        MwRect own = box_cells(&box, -0.05);
        MwRect near = mw_rect_intersect(box_cells(&box, 0.6), town->bounds);

        if (own.x < 0 || own.y < 0 || own.x + own.width > town->bounds.width ||
            own.y + own.height > town->bounds.height)
            return TRUE;
        MW_FOR_CELLS (at, near)
            if (town_at(town, at)->disc_radius && !(town_at(town, at)->is & allowed) &&
                meets_disc(town, &box, at))
                return TRUE;
    }
    return FALSE;
}

static gboolean
has_vacant_cells(const Town *town, const Lot *lot, guint allowed)
{
    const Footprint *footprint = lot_footprint(lot);
    MwRect box = lot->box;

    if (!town_holds(town, (MwPoint){box.x, box.y}) ||
        !town_holds(town, (MwPoint){box.x + box.width - 1, box.y + box.height - 1}))
        return FALSE;
    for (int y = 0; y < box.height; y++) {
        const Plot *plot = town_at(town, (MwPoint){box.x, box.y + y});

        for (int x = 0; x < box.width; x++, plot++)
            if (footprint->rows[y] >> x & 1 &&
                (plot->is & IS_UNBUILDABLE & ~allowed || (plot->lot && plot->lot != lot->number)))
                return FALSE;
    }
    return TRUE;
}

/* Puts the door as near to the middle of the front as it can be. */
static gboolean
find_door(const Town *town, Lot *lot, gboolean needs_street)
{
    MwRect box = lot->box;
    int front = lot->shape->front;

    for (int i = 0; i < front; i++) {
        int along = front / 2 + (i % 2 ? -(i + 1) / 2 : i / 2);
        MwPoint own = {lot->facing == MW_EAST ? box.width - 1 : 0,
                       lot->facing == MW_SOUTH ? box.height - 1 : 0};

        along = lot->mirrored ? front - 1 - along : along;
        own = mw_point_step(own, lot->facing % 2 ? MW_SOUTH : MW_EAST, along);
        lot->door = (MwPoint){box.x + own.x, box.y + own.y};

        MwPoint step = mw_point_step(lot->door, lot->facing, 1);

        if (footprint_has(lot_footprint(lot), own.x, own.y) && town_holds(town, step) &&
            (!needs_street || town_is(town, step, IS_STREET)) && !town_at(town, step)->lot &&
            !town_is(town, step, IS_WATER | IS_WALL | IS_DOCK | IS_GREEN))
            return TRUE;
    }
    return FALSE;
}

static Vec
middle_of(MwRect box)
{
    return (Vec){box.x + box.width / 2.0, box.y + box.height / 2.0};
}

/* Tries the places on the grid that are within a cell of the pose, the nearest first. */
static gboolean
find_cells(const Town *town, Lot *lot)
{
    Vec corner = {lot->middle.x - lot->box.width / 2.0, lot->middle.y - lot->box.height / 2.0};
    MwPoint nearest = {round_down(corner.x + 0.5), round_down(corner.y + 0.5)};
    MwPoint other = {nearest.x + (corner.x > nearest.x ? 1 : -1),
                     nearest.y + (corner.y > nearest.y ? 1 : -1)};

    for (int i = 0; i < 4; i++) {
        lot->box.x = i & 1 ? other.x : nearest.x;
        lot->box.y = i & 2 ? other.y : nearest.y;
        if (has_vacant_cells(town, lot, 0) && find_door(town, lot, TRUE))
            return TRUE;
    }
    return FALSE;
}

static void
set_size_and_axis(Lot *lot)
{
    lot->box.width = lot_footprint(lot)->width;
    lot->box.height = lot_footprint(lot)->height;
    lot->axis = lot->degrees ? vec_of_angle(lot->degrees / 360.0) : (Vec){1, 0};
}

gboolean
town_fit_lot(const Town *town, Lot *lot)
{
    Frontage *frontage = &lot->frontage;
    Vec side = vec_of_side(lot->facing = vec_side(frontage->outward));
    gboolean is_posed = town_has_roof(town, lot);

    lot->degrees = is_posed ? degrees_of_slope(vec_cross(side, frontage->outward) /
                                               vec_dot(side, frontage->outward))
                            : 0;
    set_size_and_axis(lot);
    for (int i = 0; i < SETBACKS; i++) {
        double setback = frontage->setback + i * SETBACK_STEP;

        lot->middle = vec_add(frontage->at, frontage->outward, -setback - lot->shape->depth / 2.0);
        if (!find_cells(town, lot))
            return FALSE;
        if (!is_posed)
            lot->middle = middle_of(lot->box);
        if (meets_a_lot(town, lot))
            return FALSE;
        if (!is_posed || !meets_an_obstacle(town, lot, 0)) {
            frontage->setback = setback;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean
town_fit_lot_alone(const Town *town, Lot *lot, MwPoint corner, guint allowed)
{
    lot->box.x = corner.x;
    lot->box.y = corner.y;
    lot->frontage.street = -1;
    set_size_and_axis(lot);
    lot->middle = middle_of(lot->box);
    return has_vacant_cells(town, lot, allowed) && find_door(town, lot, FALSE) &&
           !meets_a_lot(town, lot) &&
           !meets_an_obstacle(town, lot, allowed & IS_SHORE ? IS_RIVER : 0);
}

static void
claim_cells(Town *town, const Lot *lot, guint number)
{
    MW_FOR_CELLS (at, lot->box)
        if (footprint_has(lot_footprint(lot), at.x - lot->box.x, at.y - lot->box.y))
            town_at(town, at)->lot = number;
}

Lot *
town_put_lot(Town *town, const Lot *lot)
{
    guint index = lot->number ? lot->number - 1 : town->lots->len;

    if (lot->number)
        claim_cells(town, town_lot(town, index), 0);
    else
        g_array_set_size(town->lots, index + 1);

    Lot *own = town_lot(town, index);

    *own = *lot;
    own->number = index + 1;
    if (!own->shape)
        return own;
    claim_cells(town, own, own->number);

    Box box = whole_box(own);
    MwRect blocks = blocks_under(town, &box);

    MW_FOR_CELLS (block, blocks) {
        guint *first = &town->blocks[block.y * blocks_across(town) + block.x];
        BlockLink link = {index, *first};

        *first = town->block_links->len;
        g_array_append_val(town->block_links, link);
    }
    return own;
}

/* Tries ever longer shifts in eight directions. */
static void
nudge(Town *town, const Lot *lot, guint allowed)
{
    for (int i = 0; i < 8 * NUDGES; i++) {
        int steps = 1 + i / 8;
        Lot moved = *lot;

        moved.middle = vec_add(lot->middle, vec_of_angle(i / 8.0), steps * SETBACK_STEP);

        Vec shift = vec_sub(moved.middle, middle_of(lot->box));

        if (MAX(fabs(shift.x), fabs(shift.y)) <= 1 && !meets_an_obstacle(town, &moved, allowed) &&
            !meets_a_lot(town, &moved)) {
            town_put_lot(town, &moved);
            return;
        }
    }
}

void
town_nudge_lot(Town *town, const Lot *lot)
{
    guint allowed = lot->kind == KIND_WATERMILL ? IS_RIVER : 0;

    if (!lot->is_removed && town_has_roof(town, lot) && meets_an_obstacle(town, lot, allowed))
        nudge(town, lot, allowed);
}

void
town_remove_lot(Town *town, Lot *lot)
{
    claim_cells(town, lot, 0);
    lot->is_removed = TRUE;
}

void
town_flag_around(Town *town, const Lot *lot, double margin, guint flags)
{
    for (int i = 0; i < lot_footprint(lot)->part_count; i++) {
        Box box = part_box(lot, i);
        MwRect near = mw_rect_intersect(box_cells(&box, MAX(0, margin - 0.5)), town->bounds);

        MW_FOR_CELLS (at, near)
            if (box_distance_squared(&box, vec_of_cell(at)) <= margin * margin)
                town_at(town, at)->is |= flags;
    }
}
