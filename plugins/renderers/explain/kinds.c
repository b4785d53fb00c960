/* What a room is likely to be, from what it holds. */
#include "explain.h"

/* Past this, what a room holds says little of the whole. */
#define EXPANSE_CELLS 2500
#define HALL_CELLS 80
#define CLOSET_CELLS 4

/* The first line that fits decides: a room needs the one thing, and the other if there is one. */
static const struct {
    const char *kind, *thing, *other;
    /* How many of the first thing, if more than one. */
    guint least;
} signs[] = {
    {"throne room", "throne"},
    {"prison", "cage"},
    {"shop", "shop"},
    {"shop", "till"},
    {"graveyard", "grave", "grass"},
    {"shrine", "altar"},
    {"crypt", "grave"},
    {"bedroom", "bed"},
    {"taproom", "counter"},
    {"taproom", "bar", "table"},
    {"library", "bookshelf"},
    {"dining hall", "table", .least = 8},
    {"kitchen", "hearth", "barrel"},
    {"fountain hall", "fountain"},
    {"dining room", "table"},
    {"storeroom", "barrel"},
    {"storeroom", "shelf"},
    {"vault", "treasure pile"},
    {"treasure room", "chest"},
    {"prison", "bar"},
    {"lava chamber", "lava"},
    {"flooded room", "deep water"},
    {"flooded room", "water"},
    {"grove", "tree"},
    {"trap room", "trap"},
};

/* These lie about anywhere. */
static const char *const litter[] = {"trap", "bloodstain", NULL};

gboolean
kinds_is_furniture(const Survey *survey, MwPoint at)
{
    MwMeaning meaning = meaning_at(survey, at);

    return (meaning == MW_MEANING_FEATURE || meaning == MW_MEANING_OBSTACLE) &&
           !g_strv_contains(litter, noun_at(survey, at));
}

/* Returns how many. */
static guint
holds(const Zone *room, const char *noun)
{
    for (guint i = 0; i < room->things->len; i++)
        if (g_str_equal(g_array_index(room->things, Thing, i).noun, noun))
            return g_array_index(room->things, Thing, i).count;
    return 0;
}

const char *
kinds_guess(const Survey *survey, const Zone *room)
{
    if (2 * room->rough > room->cells)
        return "cavern";
    if (room->cells > EXPANSE_CELLS)
        return "expanse";
    for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
        if (holds(room, signs[i].thing) >= MAX(1, signs[i].least) &&
            (!signs[i].other || holds(room, signs[i].other)))
            return signs[i].kind;
    if (room->number == 1 && room->steps >= 0 && !survey->open_air)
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
