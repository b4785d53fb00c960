/* The kinds of building. */
#include "halls.h"

const char *const environ_names[] = {
    "castle",   "inn",       "tavern",    "shop",  "temple", "academy",
    "barracks", "guildhall", "warehouse", "house", NULL,
};

/* In the order of their names. Each: floor, main room, its share, the others' roles, and plan. */
static const Environ environs[] = {
    {CODE_ROOM,
     ROLE_THRONE_ROOM,
     36,
     {ROLE_BEDROOM, ROLE_DINING, ROLE_LIBRARY, ROLE_STOREROOM, ROLE_CHAPEL, ROLE_EMPTY}},
    {CODE_BOARDS,
     ROLE_DINING,
     40,
     {ROLE_BEDROOM, ROLE_BEDROOM, ROLE_BEDROOM, ROLE_STOREROOM},
     &inn_plan},
    {CODE_BOARDS, ROLE_DINING, 40, {ROLE_STOREROOM, ROLE_DINING, ROLE_BEDROOM}, &tavern_plan},
    {CODE_BOARDS, ROLE_SALES_FLOOR, 40, {ROLE_STOREROOM, ROLE_STOREROOM, ROLE_BEDROOM}, &shop_plan},
    {CODE_ROOM, ROLE_NAVE, 50, {ROLE_CHAPEL, ROLE_BEDROOM, ROLE_LIBRARY}},
    {CODE_ROOM, ROLE_STUDY, 35, {ROLE_LIBRARY, ROLE_LIBRARY, ROLE_BEDROOM}},
    {CODE_ROOM, ROLE_MESS, 30, {ROLE_BEDROOM, ROLE_BEDROOM, ROLE_STOREROOM, ROLE_DINING}},
    {CODE_BOARDS, ROLE_MEETING_HALL, 40, {ROLE_LIBRARY, ROLE_DINING, ROLE_STOREROOM}},
    {CODE_BOARDS, ROLE_DEPOT, 50, {ROLE_STOREROOM, ROLE_STOREROOM, ROLE_EMPTY}},
    {CODE_BOARDS,
     ROLE_PARLOUR,
     28,
     {ROLE_BEDROOM, ROLE_DINING, ROLE_LIBRARY, ROLE_STOREROOM, ROLE_EMPTY}},
};

G_STATIC_ASSERT(G_N_ELEMENTS(environs) + 1 == G_N_ELEMENTS(environ_names));

const Environ *
environ_find(const char *name)
{
    guint i = 0;

    while (i + 1 < G_N_ELEMENTS(environs) && !g_str_equal(environ_names[i], name))
        i++;
    return &environs[i];
}
