/* What one sees on entering a room. */
#pragma once

#include "room-survey.h"

/* Returns the text, which lasts as long as the story, of a room that has just been surveyed. It
 * avoids the sentences whose hashes are in the set `said`, and adds its own. */
const char *mw_room_text(MwStory *story, const MwPlanRoom *room, const MwRoomSurvey *survey,
                         GHashTable *said);
