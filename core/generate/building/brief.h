/* What a request for rooms comes to: the floors that the building has, and each one's programme. */
#pragma once

#include "draft.h"

#include <mapwright/storeys.h>

/* The letter of a room that is built on behind another. */
#define ANNEX 'Z'

struct Demand {
    const MwRoomRequest *request;
    /* The sort of room that is made for it. */
    const RoomRule *rule;
    /* By a rule's index: its rooms are of this kind; they have what the door is behind. */
    gboolean matches[RULE_SPACE], hosts[RULE_SPACE];
    /* How many on each floor. */
    int counts[MW_MOST_STOREYS];
};

typedef struct {
    /* The brief's own, which it changes. */
    MwProgramme *programme;
    const MwStoreysRequest *request;
    /* Floors are counted from 0, the ground. The cellar, if there is one, is at `levels`. */
    int levels, floor_count;
    FloorProgramme floors[MW_MOST_STOREYS];
    /* By floor: what a room becomes if there are enough of its kind. */
    RuleList fillers[MW_MOST_STOREYS];
    /* By floor and by a rule's index: it has no such rooms but those that are demanded. */
    gboolean counted[MW_MOST_STOREYS][RULE_SPACE];
    Demand demands[MW_MOST_ROOM_REQUESTS];
    guint demand_count;
    /* The floor that the main room needs for the furniture that is asked for. */
    int main_cells;
    /* Its layouts have an ANNEX. */
    gboolean has_annex;
    /* The rooms that would fill its space are counted, so a smaller size may suit. */
    gboolean may_shrink;
} Brief;

static inline gboolean
is_cellar(const Brief *brief, int floor)
{
    return floor == brief->levels;
}

static inline int
level_of(const Brief *brief, int floor)
{
    return is_cellar(brief, floor) ? MW_LEVEL_CELLAR : floor + 1;
}

/* Returns whether only the rooms that are made for it will do. */
static inline gboolean
is_special(const Demand *demand)
{
    return demand->request->secret || demand->request->locked;
}

/* brief.c */

/* Returns a new brief, or NULL. It changes the programme, which nothing else may use. */
Brief *mw_brief_new(MwProgramme *programme, const MwStoreysRequest *request, GError **error);

/* demands.c */

/* Finds the sort of room for each of the request's. */
gboolean mw_brief_read_demands(Brief *brief, GError **error);

/* Works out `matches` and `hosts`, once the programme has all its rules. */
void mw_brief_match_rules(Brief *brief);

/* claims.c */

/* Gives each demand its rooms of a divided floor, and makes something else of those that are too
 * many. Returns a demand that cannot be met, or NULL. */
const Demand *mw_draft_claim_rooms(Draft *draft, const Brief *brief, int floor);

/* Likewise for a connected floor, in which rooms may have changed; and adds to its faults. Sets
 * `sound` to whether it will do. */
const Demand *mw_draft_check_claims(Draft *draft, const Brief *brief, int floor, gboolean *sound);

/* round.c */

/* Fills the draft with a round floor: its main room, and the programme's others in one or two bands
 * at its sides. In a footprint it fills the frame. Returns FALSE if they do not fit. */
gboolean mw_draft_divide_round(Draft *draft, MwRect frame, gboolean has_front_door);

/* extensions.c */

/* Adds to the programme's layouts, or with `replace` puts in their place, those that have an ANNEX
 * to the north of a room that is one of `hosts`. Returns whether there are any. */
gboolean mw_programme_add_annexes(MwProgramme *programme, const gboolean *hosts, gboolean replace);

/* Returns a layout whose upper floor is a cellar for that one. One that is not `whole` lies under
 * only a part of it. */
Layout mw_layout_dig_cellar(const Layout *layout, gboolean whole);
