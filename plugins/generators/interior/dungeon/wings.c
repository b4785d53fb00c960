/* The rooms off the route. They grow from those that are there, alone or in mirrored pairs, along
 * passages, and in rows off galleries. */
#include "dungeon.h"

#define PLACES_TO_TRY 12
#define ROOMS_PER_HALL 11
#define MIRRORED 30
#define CELL_PITCH 4
/* A gallery with its cells is about seven rooms, and the setting's share is in percent. */
#define CELL_SHARE 700

/* A room that others may still be added to. */
typedef struct {
    MwPlanRoom *room;
    /* Its mirror image in the axis of `about`, or NULL. */
    MwPlanRoom *image, *about;
    /* It rises each time that nothing finds a place beside the room. */
    int squeeze;
} Bud;

typedef struct {
    Dungeon *dungeon;
    GArray *buds;
    MwPoint middle;
    /* The rooms that there are to be, and the halls that there are. */
    int wanted, halls;
    /* For the room that is being placed: the one to mirror it in, and its image's parent. */
    const MwPlanRoom *about, *other_parent;
} Grower;

static void
add_bud(const Grower *grower, MwPlanRoom *room, MwPlanRoom *image, MwPlanRoom *about)
{
    g_array_append_vals(grower->buds, &(Bud){room, image, about}, 1);
}

/* Rooms keep together, towards the middle of the route. */
static int
spot_cost(const MwPlanRoom *room, const MwSpot *spot, gpointer user)
{
    const Grower *grower = user;
    const Dungeon *dungeon = grower->dungeon;
    int cost = (int)mw_steps_between(mw_rect_middle(room->box), grower->middle) / 2;

    if (grower->about) {
        MwSpot image = mw_spot_mirrored(spot, grower->about);

        if (mw_rect_gap(image.box, spot->box) > 0 &&
            mw_layout_spot_is_free(dungeon->layout, room, grower->other_parent, &image))
            cost -= MIRRORED;
    }
    return cost;
}

/* Returns the sides of a room that may get doors. The goal keeps the wall that faces its way in. */
static guint
open_sides(const Dungeon *dungeon, const MwPlanRoom *room)
{
    return room == dungeon->plan->goal && room->index ? 0xfU & ~(1U << room->heading) : 0;
}

/* Returns a room that it added beside the bud's, or NULL. With `about`, its mirror image is added
 * beside `other_parent` if there is space, and stored in `image`. */
static MwPlanRoom *
add_beside(Grower *grower, const Bud *bud, MwRoomRole role, MwPlanRoom **image)
{
    Dungeon *dungeon = grower->dungeon;
    MwPlanRoom draft = dungeon_draft_room(dungeon, role, bud->squeeze);
    MwSpotQuery query = dungeon_spot_query(dungeon, &draft, bud->room, bud->squeeze);
    MwSpot spot;

    if (bud->about && draft.shape == MW_SHAPE_L)
        draft.shape = MW_SHAPE_RECTANGLE;
    grower->about = bud->about;
    grower->other_parent = bud->image;
    query.sides = open_sides(dungeon, bud->room);
    query.tries *= 1 + (bud->about != NULL);
    query.tries = bud->squeeze == MOST_SQUEEZE ? 0 : query.tries;
    query.cost = spot_cost;
    query.user = grower;
    *image = NULL;
    if (!mw_layout_find_spot(dungeon->layout, &query, &spot))
        return NULL;

    MwPlanRoom *room = dungeon_settle(dungeon, &draft, bud->room, &spot);

    if (!bud->about || dungeon->rooms >= grower->wanted)
        return room;
    spot = mw_spot_mirrored(&spot, bud->about);
    if (mw_layout_spot_is_free(dungeon->layout, &draft, bud->image, &spot)) {
        *image = dungeon_settle(dungeon, &draft, bud->image, &spot);
        (*image)->twin = room;
    }
    return room;
}

/* Returns the bud, set to grow a pair about its own axis; or about its pair's, if it has one. */
static Bud
paired(Bud bud)
{
    return bud.about ? bud : (Bud){bud.room, bud.room, bud.room, bud.squeeze};
}

static Bud
single(Bud bud)
{
    return (Bud){bud.room, .squeeze = bud.squeeze};
}

static gboolean
add_chambers(Grower *grower, Bud bud, MwRoomRole role)
{
    MwPlanRoom *image;
    MwPlanRoom *room = add_beside(grower, &bud, role, &image);

    if (!room)
        return FALSE;
    grower->halls += role == MW_ROLE_HALL;
    /* Behind the last gate nothing lies deeper than the goal. */
    if (bud.squeeze < MOST_SQUEEZE && room->zone && room->zone == grower->dungeon->plan->goal->zone)
        return TRUE;
    add_bud(grower, room, image, image ? bud.about : NULL);
    if (image)
        add_bud(grower, image, room, bud.about);
    return TRUE;
}

/* A passage is kept only if it leads somewhere. */
static gboolean
add_passage(Grower *grower, Bud bud)
{
    MwPlanRoom *image;
    MwPlanRoom *passage = add_beside(grower, &bud, MW_ROLE_PASSAGE, &image);

    if (!passage)
        return FALSE;
    if (!add_chambers(grower, paired((Bud){passage}), MW_ROLE_CHAMBER)) {
        dungeon_undo(grower->dungeon);
        return FALSE;
    }
    add_bud(grower, passage, NULL, NULL);
    return TRUE;
}

static gboolean
add_gallery(Grower *grower, Bud bud)
{
    Dungeon *dungeon = grower->dungeon;
    MwPlanRoom *first;
    MwPlanRoom *gallery = add_beside(grower, &bud, MW_ROLE_GALLERY, &first);

    if (!gallery)
        return FALSE;

    MwPlanRoom draft = dungeon_draft_room(dungeon, MW_ROLE_CELL, 0);
    MwDirection flank = (gallery->heading + 1) % 4;
    int length = mw_rect_side_length(gallery->box, flank);
    int depth = draft.box.height;

    for (int i = 2 * (1 + (length - 3) % CELL_PITCH / 2); i / 2 < length - 1;
         i += i % 2 ? 2 * CELL_PITCH - 1 : 1) {
        MwDirection side = i % 2 ? mw_opposite(flank) : flank;
        MwPoint door = mw_rect_beside(gallery->box, side, i / 2);
        MwPoint corner = mw_point_step(door, side, side == MW_EAST || side == MW_SOUTH ? 1 : depth);
        MwSpot spot = {side % 2 ? (MwRect){corner.x, corner.y - 1, depth, SMALLEST_ROOM}
                                : (MwRect){corner.x - 1, corner.y, SMALLEST_ROOM, depth},
                       {door, {side}, {1}}};

        if (dungeon->rooms >= grower->wanted ||
            !mw_layout_spot_is_free(dungeon->layout, &draft, gallery, &spot))
            continue;

        MwPlanRoom *cell = dungeon_settle(dungeon, &draft, gallery, &spot);

        cell->twin = first;
        first = first ? first : cell;
    }
    add_bud(grower, gallery, NULL, NULL);
    return TRUE;
}

static gboolean
sprout(Grower *grower, Bud bud)
{
    Dungeon *dungeon = grower->dungeon;
    const Brief *brief = dungeon->brief;
    MwRng *rng = &dungeon->rng;
    int left = grower->wanted - dungeon->rooms;
    gboolean deep = bud.room->zone && bud.room->zone == dungeon->plan->goal->zone;
    gboolean roomy = bud.squeeze == 0 && !deep;
    gboolean built = !brief->natural && bud.room->shape != MW_SHAPE_CAVERN;

    if (roomy && built && left >= 5 && mw_rng_chance(rng, brief->setting->cell_rows, 200))
        return add_gallery(grower, single(bud));
    if (brief->formal && built && bud.squeeze < MOST_SQUEEZE - 1 && mw_rng_chance(rng, 4, 5))
        return add_chambers(grower, paired(bud), MW_ROLE_CHAMBER);
    if (roomy && built && left >= 2 && bud.room->role != MW_ROLE_PASSAGE &&
        mw_rng_chance(rng, 1, 4))
        return add_passage(grower, single(bud));
    if (roomy && grower->halls < brief->rooms / ROOMS_PER_HALL && mw_rng_chance(rng, 1, 3))
        return add_chambers(grower, single(bud), MW_ROLE_HALL);
    if (built && bud.squeeze < MOST_SQUEEZE && mw_rng_chance(rng, 1, 2))
        return add_chambers(grower, paired(bud), MW_ROLE_CHAMBER);
    return add_chambers(grower, single(bud), MW_ROLE_CHAMBER);
}

static void
grow(Grower *grower, int wanted)
{
    GArray *buds = grower->buds;

    grower->wanted = wanted;
    while (grower->dungeon->rooms < wanted && buds->len > 0) {
        guint pick = mw_rng_range(&grower->dungeon->rng, 0, (int)buds->len - 1);
        guint other = mw_rng_range(&grower->dungeon->rng, 0, (int)buds->len - 1);

        if (g_array_index(buds, Bud, other).squeeze < g_array_index(buds, Bud, pick).squeeze)
            pick = other;
        /* A crowded map would waste space on larger rooms. */
        if (grower->dungeon->brief->space < LEAST_SPACE)
            g_array_index(buds, Bud, pick).squeeze = MOST_SQUEEZE;
        if (!sprout(grower, g_array_index(buds, Bud, pick)) &&
            ++g_array_index(buds, Bud, pick).squeeze > MOST_SQUEEZE)
            g_array_remove_index_fast(buds, pick);
    }
}

/* Galleries are long, so they look for their places first. */
static void
add_cell_blocks(Grower *grower)
{
    Dungeon *dungeon = grower->dungeon;
    const Brief *brief = dungeon->brief;
    int rooms = MIN(brief->rooms, 4 * (int)dungeon->route->len);
    int count =
        (rooms * brief->setting->cell_rows + mw_rng_range(&dungeon->rng, 0, CELL_SHARE - 1)) /
        CELL_SHARE;

    grower->wanted = brief->rooms - brief->secrets;
    for (int i = 0; i < PLACES_TO_TRY && count > 0 && grower->wanted - dungeon->rooms > 3; i++) {
        MwPlanRoom *room =
            dungeon->route->pdata[mw_rng_range(&dungeon->rng, 0, (int)dungeon->route->len - 1)];

        if (!brief->natural && room->zone < MAX(dungeon->plan->goal->zone, 1) &&
            room != dungeon->plan->goal)
            count -= add_gallery(grower, (Bud){room});
    }
}

/* Halls get a pair of wings before other rooms take their space, and in a formal dungeon so may
 * any room of the route. */
static void
flank_route(Grower *grower)
{
    Dungeon *dungeon = grower->dungeon;

    grower->wanted = dungeon->brief->rooms - dungeon->brief->secrets;
    for (guint i = 0; i < dungeon->route->len && grower->wanted - dungeon->rooms > 2; i++) {
        MwPlanRoom *room = dungeon->route->pdata[i];

        if (room->shape != MW_SHAPE_CAVERN && room != dungeon->plan->goal &&
            (room->role == MW_ROLE_HALL ||
             (dungeon->brief->formal && mw_rng_chance(&dungeon->rng, 2, 3))))
            add_chambers(grower, paired((Bud){room}), MW_ROLE_CHAMBER);
    }
}

/* A door in a curved wall would show from its shape, so those come last. */
static void
add_secret_rooms(Grower *grower, int count, gboolean must)
{
    Dungeon *dungeon = grower->dungeon;
    const MwFloorPlan *plan = dungeon->plan;
    int tries = (count - dungeon->secrets) * PLACES_TO_TRY + (must ? 2 * (int)plan->rooms->len : 0);

    for (int i = 0; plan->rooms->len && i < tries && dungeon->secrets < count; i++) {
        Bud bud = {mw_plan_room(plan, mw_rng_range(&dungeon->rng, 0, (int)plan->rooms->len - 1)),
                   .squeeze = must ? MOST_SQUEEZE : 0};
        gboolean curved = mw_shape_has_rim(bud.room->shape) && bud.room->shape != MW_SHAPE_CAVERN;
        MwPlanRoom *image;

        if (bud.room->role == MW_ROLE_SECRET || bud.room->role == MW_ROLE_PASSAGE ||
            ((curved || bud.room->index == 0) && (!must || i < tries / 2)))
            continue;

        MwPlanRoom *room = add_beside(grower, &bud, MW_ROLE_SECRET, &image);

        if (room) {
            room_way_in(room)->doors[0] = MW_DOOR_SECRET;
            dungeon->secrets++;
        }
    }
}

void
dungeon_add_wings(Dungeon *dungeon)
{
    const Brief *brief = dungeon->brief;
    MwFloorPlan *plan = dungeon->plan;
    g_autoptr(GArray) buds = g_array_new(FALSE, FALSE, sizeof(Bud));
    Grower grower = {dungeon, buds,
                     mw_rect_middle(mw_rect_union(plan->entrance->box, plan->goal->box))};

    for (guint i = 0; i < plan->rooms->len; i++) {
        MwPlanRoom *room = mw_plan_room(plan, i);

        grower.halls += room->role == MW_ROLE_HALL;
        if (room != plan->goal || i == 0)
            add_bud(&grower, room, NULL, NULL);
    }
    add_cell_blocks(&grower);
    flank_route(&grower);
    grow(&grower, (brief->rooms - brief->secrets) * 2 / 3);
    add_secret_rooms(&grower, brief->secrets, FALSE);
    add_secret_rooms(&grower, brief->secrets, TRUE);
    grow(&grower, brief->rooms);
    /* What is still missing may lie anywhere. */
    for (guint i = 0; i < plan->rooms->len && dungeon->rooms < brief->rooms; i++)
        if (mw_plan_room(plan, i)->role != MW_ROLE_SECRET)
            g_array_append_vals(buds, &(Bud){mw_plan_room(plan, i), .squeeze = MOST_SQUEEZE}, 1);
    grow(&grower, brief->rooms);
}
