#include "building-kinds.h"

#include <math.h>

/* With its share of the streets, the water and the fields. */
#define CELLS_PER_HOUSE 30
#define SMALLEST_VILLAGE 16

const Building buildings[KINDS] = {
    [CORE] = {"inn", "inn", 21, 17},
    {"tavern", "tavern", 17, 15},
    {"blacksmith", "smithy", 14, 11},
    {"general-store", "shop", 13, 12},
    {"temple", "temple", 19, 23},
    [WELL] = {"well"},
    [FOUNTAIN] = {"fountain"},
    [MARKET] = {"market"},
    [TOWN_HALL] = {"town-hall", "guildhall", 19, 17},
    [EXTRAS] = {"alchemist", "shop", 13, 12},
    {"shrine", "temple", 9, 12},
    {"wizard-tower", "academy", 13, 13},
    {"academy", "academy", 23, 20},
    {"barracks", "barracks", 22, 17},
    {"guildhall", "guildhall", 19, 17},
    {"bakery", "shop", 13, 12},
    {"warehouse", "warehouse", 17, 13},
    {"stables", "stable", 17, 12},
    [HOUSE] = {"house", "house", 13, 11},
    [COTTAGE] = {"cottage", "house", 10, 9},
    [FARM] = {"farm", "house", 15, 12},
    [WATERMILL] = {"watermill", "mill", 13, 12},
    [WINDMILL] = {"windmill", "mill", 13, 12},
    [GRAVEYARD] = {"graveyard"},
};

gboolean
town_read_counts(MwJob *job, int counts[KINDS], GError **error)
{
    JsonObject *options = mw_job_options(job);
    JsonObject *asked = mw_json_peek_object(options, "buildings");
    g_autoptr(GList) names = asked ? json_object_get_members(asked) : NULL;
    g_autoptr(GPtrArray) known = g_ptr_array_new();

    for (int kind = 0; kind < KINDS; kind++) {
        g_ptr_array_add(known, (gpointer)buildings[kind].tile);
        counts[kind] = (int)mw_json_peek_int(asked, buildings[kind].tile, ANY_NUMBER);
    }
    for (GList *name = names; name; name = name->next) {
        if (g_ptr_array_find_with_equal_func(known, name->data, g_str_equal, NULL))
            continue;

        g_autofree char *all = mw_text_join(known);

        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "buildings: a town has no \"%s\"; it has: %s", (const char *)name->data,
                       all);
    }
    if (!mw_json_member(options, "houses"))
        return TRUE;
    if (counts[HOUSE] != ANY_NUMBER || counts[COTTAGE] != ANY_NUMBER)
        return mw_fail(error, MW_ERROR_INVALID_PARAMS,
                       "houses counts houses and cottages, so buildings cannot count them too");
    counts[HOUSE] = mw_job_int(job, "houses");
    return TRUE;
}

int
town_usual_side(MwJob *job)
{
    int counts[KINDS];
    int total = mw_job_bool(job, "castle") ? 8 : 0;

    if (!town_read_counts(job, counts, NULL))
        return SMALLEST_VILLAGE;
    for (int kind = 0; kind < KINDS; kind++)
        total += MAX(0, counts[kind]);

    int side = round_off(sqrt((total + 3.0) * CELLS_PER_HOUSE));

    return MAX(side, counts[HOUSE] == ANY_NUMBER ? mw_preset_side("large") : SMALLEST_VILLAGE);
}
