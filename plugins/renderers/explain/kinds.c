/* What a room is likely to be, from what it holds. */
#include "explain.h"

/* Past this, what a room holds says little of the whole. */
#define EXPANSE_CELLS 2500
#define HALL_CELLS 80
#define CLOSET_CELLS 4

/* Returns how many. */
static guint
holds(const Zone *room, const char *noun)
{
    for (guint i = 0; i < room->things->len; i++)
        if (g_str_equal(g_array_index(room->things, Thing, i).noun, noun))
            return g_array_index(room->things, Thing, i).count;
    return 0;
}

/* `needs` has the least count of each noun. */
static gboolean
holds_all(const Zone *room, JsonObject *needs)
{
    g_autoptr(GList) nouns = json_object_get_members(needs);

    for (const GList *noun = nouns; noun; noun = noun->next)
        if (holds(room, noun->data) < mw_json_peek_int(needs, noun->data, 1))
            return FALSE;
    return TRUE;
}

const char *
kinds_guess(const Survey *survey, const Zone *room)
{
    JsonArray *signs = nouns_list("rooms");

    if (2 * room->natural > room->cells)
        return "cavern";
    if (room->cells > EXPANSE_CELLS)
        return "expanse";
    /* The first that fits decides. */
    for (guint i = 0; i < mw_json_length(signs); i++) {
        JsonObject *sign = json_array_get_object_element(signs, i);

        if (holds_all(room, mw_json_peek_object(sign, "holds")))
            return mw_json_peek_string(sign, "kind");
    }
    if (room->number == 1 && room->steps >= 0 && !survey->zoning->open_air)
        return "entrance hall";
    if (holds(room, "pillar") > 1)
        return "pillared hall";
    if (holds(room, "stairs up") || holds(room, "stairs down"))
        return "stair room";
    if (room->cells <= CLOSET_CELLS)
        return "closet";
    return room->cells >= HALL_CELLS ? "hall" : "room";
}

/* The box of a staggered map's x and y says little of a shape, so this goes by axial coordinates. A
 * room is rounded if it looks the same upside down. */
static const char *
find_staggered_shape(const Survey *survey, const Zone *room)
{
    const MwProjection *projection = &survey->walk->projection;
    g_autoptr(MwGrid) cells = mw_grid_new();

    MW_FOR_CELLS (at, room->box) {
        MwPoint axial = mw_projection_to_axial(projection, at);

        if (zone_at(survey, at) == room)
            mw_grid_set(cells, axial.x, axial.y, 1);
    }

    MwRect box = mw_grid_bounds(cells);
    gint64 area = (gint64)box.width * box.height;
    g_auto(MwGridIter) it = mw_grid_iter(cells);

    if (room->cells == (gint64)room->box.width * room->box.height ||
        (room->cells == area && projection->kind != MW_PROJECTION_HEX))
        return "rectangular";
    while (mw_grid_next(&it))
        if (!mw_grid_get(cells, box.x + (box.x + box.width - 1 - it.x),
                         box.y + (box.y + box.height - 1 - it.y)))
            return "irregular";
    return room->cells < area && 3 * (gint64)room->cells >= 2 * area ? "rounded" : "irregular";
}

const char *
kinds_shape(const Survey *survey, const Zone *room)
{
    if (mw_projection_is_staggered(&survey->walk->projection))
        return find_staggered_shape(survey, room);

    MwRect box = room->box;
    gint64 area = (gint64)box.width * box.height;

    if (room->cells == area)
        return "rectangular";
    if (3 * (gint64)room->cells < 2 * area || zone_at(survey, (MwPoint){box.x, box.y}) == room)
        return "irregular";

    /* Round rooms lack their corners, and are alike from left to right and from top to bottom. */
    MW_FOR_CELLS (at, box) {
        MwPoint across = {2 * box.x + box.width - 1 - at.x, at.y};
        MwPoint down = {at.x, 2 * box.y + box.height - 1 - at.y};

        if (zone_at(survey, at) == room &&
            (zone_at(survey, across) != room || zone_at(survey, down) != room))
            return "irregular";
    }
    return "rounded";
}
