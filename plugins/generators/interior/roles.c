/* What each kind of room holds. Earlier lines have the first choice of places. */
#include "furnish.h"

#define MOST_PIECES 6
#define ANY G_MAXINT

typedef struct {
    /* CODE_VOID leaves the floor as the rest of the building has it. */
    Code floor;
    Piece pieces[MOST_PIECES];
} Furnishing;

/* Each line: arrangement, thing, least, most, cells for each; then a row's length and gaps. */
static const Furnishing furnishings[ROLES] = {
    [ROLE_BEDROOM] = {CODE_BOARDS,
                      {{spaced_on_walls, THING_BED, 1, 4, 11},
                       {by_any_wall, THING_CHEST, 0, 1, 6},
                       {mid_wall, THING_HEARTH, 0, 1, 28},
                       {by_any_wall, THING_TABLE, 0, 1, 15},
                       {lining_walls, THING_SHELF, 0, 2, 24}}},
    [ROLE_GUEST_ROOM] = {.pieces = {{spaced_on_walls, THING_BED, 1, 3, 14},
                                    {by_any_wall, THING_CHEST, 0, 1, 6},
                                    {by_any_wall, THING_TABLE, 0, 1, 12},
                                    {by_any_wall, THING_SHELF, 0, 1, 24}}},
    [ROLE_DINING] = {.pieces = {{in_middle, THING_TABLE, 1, ANY, 7},
                                {mid_wall, THING_HEARTH, 0, 1, 9},
                                {lining_walls, THING_SHELF, 0, 2, 18},
                                {in_corners, THING_BARREL, 0, 3, 14}}},
    [ROLE_LIBRARY] = {CODE_BOARDS,
                      {{lining_walls, THING_BOOKSHELF, 1, 16, 3},
                       {in_middle, THING_TABLE, 0, 3, 15}}},
    [ROLE_STOREROOM] = {.pieces = {{lining_walls, THING_SHELF, 0, 5, 10},
                                   {in_corners, THING_BARREL, 1, 14, 4},
                                   {by_any_wall, THING_CHEST, 0, 2, 12}}},
    [ROLE_CHAPEL] = {.pieces = {{at_head, THING_ALTAR, 1, 1},
                                {in_colonnade, THING_PILLAR, 0, ANY},
                                {by_any_wall, THING_BOOKSHELF, 0, 1, 12}}},
    [ROLE_KITCHEN] = {CODE_ROOM,
                      {{mid_wall, THING_HEARTH, 1, 3, 50},
                       {in_middle, THING_TABLE, 0, ANY, 9},
                       {lining_walls, THING_SHELF, 0, 12, 10},
                       {in_corners, THING_BARREL, 0, 12, 8}}},
    [ROLE_PANTRY] = {CODE_ROOM,
                     {{lining_walls, THING_SHELF, 0, 20, 5},
                      {in_corners, THING_BARREL, 1, 20, 5},
                      {in_rows, THING_BARREL, 0, ANY, 40, 2, {2, 2}}}},
    [ROLE_STOCKROOM] = {.pieces = {{by_any_wall, THING_CHEST, 1, 10, 14},
                                   {in_corners, THING_BARREL, 1, 40, 5},
                                   {in_rows, THING_BARREL, 0, ANY, 40, 3, {3, 2}}}},
    [ROLE_THRONE_ROOM] = {.pieces = {{at_head, THING_THRONE, 1, 1},
                                     {in_colonnade, THING_PILLAR, 0, ANY},
                                     {mid_sides, THING_HEARTH, 0, 2, 60}}},
    [ROLE_PARLOUR] = {.pieces = {{mid_wall, THING_HEARTH, 1, 1},
                                 {in_middle, THING_TABLE, 1, ANY, 16},
                                 {lining_walls, THING_SHELF, 0, 4, 16},
                                 {by_any_wall, THING_BOOKSHELF, 0, 4, 36},
                                 {in_corners, THING_BARREL, 0, 4, 18},
                                 {in_colonnade, THING_PILLAR, 0, ANY, 120}}},
    [ROLE_NAVE] = {.pieces = {{at_head, THING_ALTAR, 1, 1},
                              {in_colonnade, THING_PILLAR, 0, ANY},
                              {mid_sides, THING_POOL, 0, 2, 30}}},
    [ROLE_STUDY] = {.pieces = {{lining_walls, THING_BOOKSHELF, 2, 16, 9},
                               {in_rows, THING_TABLE, 1, ANY, 0, 2, {2, 1}}}},
    [ROLE_MESS] = {.pieces = {{mid_wall, THING_HEARTH, 1, 1},
                              {in_rows, THING_TABLE, 1, ANY, 0, 3, {2, 1}},
                              {in_corners, THING_BARREL, 0, 8, 16},
                              {by_any_wall, THING_CHEST, 0, 4, 24}}},
    [ROLE_MEETING_HALL] = {.pieces = {{in_middle, THING_TABLE, 1, ANY, 9},
                                      {mid_wall, THING_HEARTH, 1, 1},
                                      {lining_sides, THING_BOOKSHELF, 0, 8, 12},
                                      {by_any_wall, THING_CHEST, 0, 2, 18},
                                      {in_colonnade, THING_PILLAR, 0, ANY, 90}}},
    [ROLE_DEPOT] = {.pieces = {{lining_walls, THING_SHELF, 0, 12, 9},
                               {in_corners, THING_BARREL, 1, 20, 6},
                               {in_rows, THING_BARREL, 0, ANY, 24, 2, {2, 2}},
                               {by_any_wall, THING_CHEST, 1, 5, 20}}},
    [ROLE_COMMON_ROOM] = {.pieces = {{in_rows, THING_TABLE, 1, ANY, 0, 1, {2, 1}},
                                     {mid_sides, THING_HEARTH, 0, 2, 150},
                                     {in_corners, THING_BARREL, 0, 6, 40}}},
    [ROLE_TAPROOM] = {.pieces = {{in_rows, THING_TABLE, 1, ANY, 0, 2, {1, 1}},
                                 {in_corners, THING_BARREL, 0, 6, 40}}},
    [ROLE_SALES_FLOOR] = {.pieces = {{lining_sides, THING_SHELF, 1, ANY},
                                     {in_rows, THING_SHELF, 0, ANY, 0, 2, {2, 2}},
                                     {in_corners, THING_BARREL, 0, 6, 30}}},
};

void
level_furnish(Level *level, MwRect room, Role role)
{
    const Furnishing *furnishing = &furnishings[role];

    if (furnishing->floor != CODE_VOID)
        level_fill(level, room, furnishing->floor);
    for (int i = 0; i < MOST_PIECES && furnishing->pieces[i].arrange; i++) {
        const Piece *piece = &furnishing->pieces[i];
        int count = piece->per ? room.width * room.height / piece->per : piece->most;

        count = CLAMP(count, piece->least, piece->most);

        int placed = count ? piece->arrange(level, room, piece, count) : 0;

        if (placed < piece->least)
            by_any_wall(level, room, piece, piece->least - placed);
    }
}

void
level_furnish_rooms(Level *level, const Room *main_room, Role main_role, const Role *roles)
{
    int choices = 0;
    gboolean first = TRUE;

    while (roles[choices] != ROLE_END)
        choices++;
    for (guint i = 0; i < level->rooms->len; i++) {
        Room *room = level_room(level, i);

        if (room->role != ROLE_END)
            continue;
        room->role = main_role;
        if (room != main_room) {
            room->role = roles[first ? 0 : mw_rng_range(&level->looks, 0, choices - 1)];
            first = FALSE;
        }
        level_furnish(level, room->floor, room->role);
    }
}
