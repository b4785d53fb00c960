/* Where in a room a key, a treasure or a creature can go. */
#pragma once

#include "story.h"

gboolean mw_is_open_floor(const MwFloorPlan *plan, const MwPlanRoom *room, MwPoint at);

/* Returns 0 for bare floor that is out of the way, and more the less a cell is like it. */
int mw_clutter_at(const MwFloorPlan *plan, MwPoint at);

/* Returns the barest cell of a room, and of those the nearest to `near`. */
MwPoint mw_free_cell(const MwFloorPlan *plan, const MwPlanRoom *room, MwPoint near);

MwPoint mw_any_free_cell(MwStory *story, const MwPlanRoom *room);

/* Returns a prop of a room whose words say how it holds things, and sets `at`; or NULL. If there
 * are `nouns`, it has the first of them that it can. */
const MwProp *mw_find_holder(MwStory *story, const MwPlanRoom *room, const char *const *nouns,
                             MwPoint *at);

/* Puts a chest as near as it fits to the middle of the far wall. Returns it and sets `out`; or NULL
 * if no floor is bare. A chest can be walked over, so in a cramped room it may go before a door. */
const MwProp *mw_put_chest(MwStory *story, const MwPlanRoom *room, MwPoint *out);
