/* Doors, locks and windows. */
#include "draft.h"

/* Of two rooms that are neighbours and may both be walked through, in percent. */
#define LOOP_CHANCE 25
#define WIDEST_ARCH 5
/* A key lies at most this many rooms along the list from its lock. */
#define KEY_REACH 12

typedef struct {
    Draft *draft;
    MwFloorPlan *plan;
} Joinery;

static const RoomRule *
rule_of(const Joinery *joinery, guint32 id)
{
    return draft_room(joinery->draft, id)->rule;
}

static MwPlanRoom *
room_of(const Joinery *joinery, guint32 id)
{
    return mw_plan_room(joinery->plan, id - 1);
}

/* Returns how far along a wall the room's axis is, doubled; or the wall's own middle if it is not
 * on the wall. */
static int
find_axis(const DraftWall *wall, MwRect box)
{
    int axis = wall->upright ? 2 * (box.y - wall->start.y) + box.height
                             : 2 * (box.x - wall->start.x) + box.width;

    return axis > 1 && axis < 2 * wall->length - 1 ? axis : wall->length;
}

/* Opens `width` cells of a wall of room `id`, from `along` on. Returns the last door. */
static MwPlanDoor *
cut(const Joinery *joinery, const DraftWall *wall, guint32 id, int along, int width,
    MwDoorKind kind, MwPlanLink *link)
{
    MwPlanDoor *door = NULL;

    along = CLAMP(along, 0, wall->length - width);
    for (int i = 0; i < width; i++)
        door = mw_plan_add_door(joinery->plan, room_of(joinery, id), wall_side(wall, id),
                                wall_cell(wall, along + i), kind, link);
    return door;
}

/* On the room's axis, and as wide as keeps it there. */
static MwPlanDoor *
cut_centred(const Joinery *joinery, const DraftWall *wall, guint32 id, int most, MwDoorKind kind,
            MwPlanLink *link)
{
    int axis = find_axis(wall, room_of(joinery, id)->box);
    int width = MIN(most, wall->length);

    if (width > 1 && width % 2 != axis % 2)
        width--;
    return cut(joinery, wall, id, (axis - width) / 2, width, kind, link);
}

static gboolean
is_taken(const Joinery *joinery, const DraftWall *wall, int along)
{
    MwPoint at = wall_cell(wall, along);

    for (int end = 0; end < 2; end++)
        if (wall->rooms[end] &&
            mw_plan_cell(joinery->plan, mw_point_step(at, wall_side(wall, wall->rooms[end]), -1))
                    ->marks &
                MW_MARK_CLEAR)
            return TRUE;
    return FALSE;
}

/* Near a corner, which leaves the most wall for furniture; and at best on floor that another door
 * keeps clear already. */
static MwPlanDoor *
cut_door(const Joinery *joinery, const DraftWall *wall, guint32 id, MwDoorKind kind,
         MwPlanLink *link)
{
    MwRng *rng = &joinery->draft->rng;
    int along = wall->length > 4 ? 1 : 0;

    if (mw_rng_chance(rng, 1, 2))
        along = wall->length - 1 - along;
    if (wall->length <= 4 && is_taken(joinery, wall, wall->length - 1 - along))
        along = wall->length - 1 - along;
    return cut(joinery, wall, id, along, 1, kind, link);
}

/* The doors that the keeper of a counter uses are drawn together at the middle of the far wall, and
 * all others are kept out of their way. */
static int
place_by_counter(const DraftWall *wall, MwRect hall, gboolean behind)
{
    int middle = mw_rect_middle(hall).x - wall->start.x;

    return behind ? middle : 2 * middle < wall->length ? wall->length - 1 : 0;
}

static int
great_door_width(const DraftWall *wall, const RoomRule *rule)
{
    return rule->opening == OPENING_GATE || wall->length >= 7 ? 3 : wall->length >= 4 ? 2 : 1;
}

/* Between public rooms the grander opening wins, but a corridor that runs past the side of a hall
 * gets a plain door. */
static Opening
choose_opening(const RoomRule *rule, const RoomRule *from, const DraftWall *wall)
{
    if (rule->opening == OPENING_BARS || from->opening == OPENING_BARS)
        return rule->opening == OPENING_BARS ? OPENING_BARS : OPENING_DOOR;
    if (from->access < ACCESS_PUBLIC)
        return OPENING_DOOR;
    if (rule->access < ACCESS_PUBLIC)
        return rule->opening;
    if (wall->upright && MAX(rule->access, from->access) == ACCESS_PASSAGE)
        return OPENING_DOOR;
    return MAX(rule->opening, from->opening);
}

/* Joins room `id` to the one beyond a wall, from which it is entered. */
static MwPlanLink *
join(const Joinery *joinery, const DraftWall *wall, guint32 id)
{
    guint32 from = wall_beyond(wall, id);
    const RoomRule *rule = rule_of(joinery, id);
    const RoomRule *other = rule_of(joinery, from);

    gboolean passages =
        MIN(rule->access, other->access) == ACCESS_PASSAGE && rule->outdoor == other->outdoor;
    int opening = choose_opening(rule, other, wall);
    MwRng *rng = &joinery->draft->rng;
    gboolean leaf = rule->access == ACCESS_PRIVATE;
    MwDoorKind kind = passages || opening == OPENING_ARCH || opening == OPENING_WIDE
                          ? MW_DOOR_ARCH
                          : MW_DOOR_CLOSED;

    if (opening == OPENING_BARS)
        kind = MW_DOOR_PORTCULLIS;
    if (leaf && mw_rng_chance(rng, rule->secret, 100))
        kind = MW_DOOR_SECRET;

    MwPlanLink *link =
        mw_plan_add_link(joinery->plan, room_of(joinery, from), room_of(joinery, id), kind);

    if (rule->behind)
        cut(joinery, wall, id, (find_axis(wall, room_of(joinery, from)->box) - 1) / 2, 1, kind,
            link)
            ->locked = rule->locked > 0;
    else if (kind == MW_DOOR_PORTCULLIS)
        cut_centred(joinery, wall, id, 1, kind, link)->locked = leaf && rule->locked == 100;
    else if (kind != MW_DOOR_SECRET && (passages || opening == OPENING_WIDE))
        cut_centred(joinery, wall, id, WIDEST_ARCH, kind, link);
    else if (kind != MW_DOOR_SECRET && opening >= OPENING_DOUBLE)
        cut_centred(joinery, wall, id,
                    great_door_width(wall, other->opening == OPENING_GATE ? other : rule), kind,
                    link);
    else if (other->counter && wall_side(wall, from) == MW_NORTH && !rule->locked)
        cut(joinery, wall, id,
            place_by_counter(wall, room_of(joinery, from)->box, rule->wing == WING_SERVICE), 1,
            kind, link);
    else
        cut_door(joinery, wall, id, kind, link)->locked =
            leaf && (kind == MW_DOOR_CLOSED || rule->demand) &&
            mw_rng_chance(rng, rule->locked, 100);
    return link;
}

static gboolean
are_joined(const MwPlanRoom *one, const MwPlanRoom *other)
{
    const MwPlanRoom *lesser = one->links->len < other->links->len ? one : other;

    for (guint i = 0; i < lesser->links->len; i++)
        if (mw_link_beyond(lesser->links->pdata[i], lesser) == (lesser == one ? other : one))
            return TRUE;
    return FALSE;
}

static gboolean
has_space_for_door(const Joinery *joinery, guint32 id)
{
    return rule_of(joinery, id)->access == ACCESS_PASSAGE ||
           draft_room(joinery->draft, id)->cells >=
               CELLS_PER_DOOR * ((int)room_of(joinery, id)->links->len + 1);
}

static void
add_loop(const Joinery *joinery, const DraftWall *wall)
{
    const RoomRule *one = rule_of(joinery, wall->rooms[0]);
    const RoomRule *other = rule_of(joinery, wall->rooms[1]);
    const MwPlanRoom *rooms[] = {room_of(joinery, wall->rooms[0]),
                                 room_of(joinery, wall->rooms[1])};
    int access = MIN(one->access, other->access);

    if (access < ACCESS_THROUGH || !has_space_for_door(joinery, wall->rooms[0]) ||
        !has_space_for_door(joinery, wall->rooms[1]) || are_joined(rooms[0], rooms[1]))
        return;
    if (access >= ACCESS_PUBLIC || opens_off(one, other) || opens_off(other, one) ||
        (MIN(rooms[0]->links->len, rooms[1]->links->len) < 2 && wall->length > 2 &&
         one->wing == other->wing && mw_rng_chance(&joinery->draft->rng, LOOP_CHANCE, 100)))
        join(joinery, wall, wall->rooms[one->access > other->access]);
}

static gboolean
is_shut(const Joinery *joinery, guint32 id)
{
    const RoomRule *rule = rule_of(joinery, id);

    return rule->access == ACCESS_NONE ||
           (rule->access == ACCESS_PRIVATE && (rule->locked || rule->secret));
}

/* In a private room if one is near, and never behind a lock or a secret door. */
static MwPlanRoom *
choose_key_room(const Joinery *joinery, guint32 locked)
{
    Draft *draft = joinery->draft;
    guint32 best = draft->entrance;
    int highest = 0;

    for (guint32 id = MAX(locked, KEY_REACH + 1) - KEY_REACH;
         id <= MIN(draft->rooms->len, locked + KEY_REACH); id++) {
        const RoomRule *rule = rule_of(joinery, id);
        int score = mw_rng_range(&draft->rng, 1, 10) + (rule->wing == WING_PRIVATE ? 6 : 0);

        if (!is_shut(joinery, id) && rule->opening != OPENING_BARS &&
            rule->access != ACCESS_PASSAGE && draft_room(draft, id)->cells > 4 && score > highest) {
            highest = score;
            best = id;
        }
    }
    return room_of(joinery, best);
}

static void
enter_room(const Joinery *joinery, guint32 id)
{
    const DraftWall *wall = draft_wall(joinery->draft, draft_room(joinery->draft, id)->way_in);
    MwFloorPlan *plan = joinery->plan;
    MwPlanRoom *room = room_of(joinery, id);
    MwPlanLink *link = join(joinery, wall, id);

    if (room->shape != MW_SHAPE_APSE)
        room->heading = (wall_side(wall, id) + 2) % 4;
    if (mw_link_is_secret(link))
        room->role = MW_ROLE_SECRET;
    if (((const MwPlanDoor *)plan->doors->pdata[plan->doors->len - 1])->locked) {
        link->key_room = choose_key_room(joinery, id);
        plan->goal = plan->goal ? plan->goal : room;
    }
}

static void
cut_front_door(const Joinery *joinery)
{
    const Draft *draft = joinery->draft;
    const DraftWall *wall = draft_wall(draft, draft->front_wall);
    const RoomRule *rule = rule_of(joinery, draft->entrance);
    guint first = joinery->plan->doors->len;
    int width = rule->opening >= OPENING_DOUBLE ? great_door_width(wall, rule) : 1;
    MwDoorKind kind = rule->opening == OPENING_GATE ? MW_DOOR_PORTCULLIS : MW_DOOR_CLOSED;

    if (has_exact_door(draft)) {
        int along = draft_door(draft).x - wall->start.x;
        int beside = MIN(along, wall->length - 1 - along);

        /* It stays centred on its cell. */
        width = width > 1 && beside > 0 && (width > 2 || wall->length > 4) ? 3 : 1;
        cut(joinery, wall, draft->entrance, along - width / 2, width, kind, NULL);
    } else {
        cut_centred(joinery, wall, draft->entrance, width, kind, NULL);
    }
    joinery->plan->start =
        ((const MwPlanDoor *)joinery->plan->doors->pdata[(first + joinery->plan->doors->len) / 2])
            ->at;
}

static void
cut_back_door(const Joinery *joinery)
{
    const Draft *draft = joinery->draft;
    const DraftWall *best = NULL;
    int highest = 0;

    for (guint32 i = 1; i <= draft->walls->len; i++) {
        const DraftWall *wall = draft_wall(draft, i);
        guint32 id = wall_beyond(wall, 0);
        const RoomRule *rule = rule_of(joinery, id);
        MwDirection side = wall_side(wall, id);
        int score = 2 * rule->back_door + (side == MW_NORTH);

        if (i != draft->front_wall && is_in_border(draft, wall) && rule->back_door &&
            side != MW_SOUTH && rule->access >= ACCESS_THROUGH && score > highest &&
            has_space_for_door(joinery, id)) {
            highest = score;
            best = wall;
        }
    }
    if (best)
        cut_door(joinery, best, wall_beyond(best, 0), MW_DOOR_CLOSED, NULL);
}

static gboolean
is_blank(const Joinery *joinery, const DraftWall *wall, int along)
{
    return mw_plan_use(joinery->plan, wall_cell(wall, along)) < MW_USE_WINDOW;
}

/* Evenly spaced, and the same from both ends of the wall. */
static void
cut_windows(const Joinery *joinery, const DraftWall *wall, guint32 id)
{
    const RoomRule *rule = rule_of(joinery, id);
    const MwRect box = room_of(joinery, id)->box;
    int spacing = MAX(rule->windows, 2);
    int count = MAX(1, (wall->length + 1) / (spacing + 1) + (wall->length == 2 * spacing));
    gboolean whole_side = wall->length == (wall->upright ? box.height : box.width);

    if (wall->length < 3 && !(whole_side && wall->length <= MAX(box.width, box.height) &&
                              (wall->length == 2 || rule->access == ACCESS_PASSAGE)))
        return;
    for (int i = 0; i < count; i++) {
        int from_end = (2 * MIN(i, count - 1 - i) + 1) * wall->length / (2 * count);
        int along = 2 * i < count ? from_end : wall->length - 1 - from_end;

        if (is_blank(joinery, wall, along - 1) && is_blank(joinery, wall, along) &&
            is_blank(joinery, wall, along + 1))
            cut(joinery, wall, id, along, 1, MW_DOOR_WINDOW, NULL);
    }
}

/* A small room has windows in one wall only, and a secret one has none. */
static void
light_room(const Joinery *joinery, guint32 id)
{
    const Draft *draft = joinery->draft;
    const DraftRoom *room = draft_room(draft, id);
    const MwPlanRoom *made = room_of(joinery, id);
    guint doors = made->doors->len;

    if (!room->rule->windows || draft->buried || made->role == MW_ROLE_SECRET)
        return;
    for (guint32 next = room->first_wall;
         next && (room->cells > 12 || made->doors->len == doors);) {
        const DraftWall *wall = draft_wall(draft, next);
        guint32 beyond = wall_beyond(wall, id);
        gboolean behind_seat = room->rule->opening == OPENING_DOUBLE && wall->length < 8 &&
                               wall_side(wall, id) == made->heading;

        if (!behind_seat &&
            (!beyond || (rule_of(joinery, beyond)->outdoor && !room->rule->outdoor)))
            cut_windows(joinery, wall, id);
        next = wall->next[wall->rooms[1] == id];
    }
}

void
mw_draft_cut_openings(Draft *draft, MwFloorPlan *plan, gboolean outer_doors)
{
    const Joinery joinery = {draft, plan};

    if (outer_doors)
        cut_front_door(&joinery);
    for (guint32 id = 1; id <= draft->rooms->len; id++)
        if (draft_room(draft, id)->way_in)
            enter_room(&joinery, id);
    for (guint32 id = 1; id <= draft->walls->len; id++)
        if (draft_wall(draft, id)->rooms[0] && draft_wall(draft, id)->rooms[1])
            add_loop(&joinery, draft_wall(draft, id));
    if (outer_doors && !draft->round && (!draft->footprint || draft->footprint->allows_back_door))
        cut_back_door(&joinery);
    for (guint32 id = 1; id <= draft->rooms->len; id++)
        light_room(&joinery, id);
}
