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

const char *
kinds_shape(const Survey *survey, const Zone *room)
{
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
