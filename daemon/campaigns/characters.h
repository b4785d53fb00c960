/* Which traveller a request is about, and what players are told of their own characters.
 *
 * A hidden character is not in the view that all players share. It is put there for the length of
 * each request of its own player, who is also sent its marker apart from the revisions. */
#pragma once

#include "campaign-thread.h"
#include "campaign/play/play.h"

/* An entry of a table of characters, which has them by each id and name that a player may give. A
 * table never changes and holds only text, so that threads can share it. */
typedef struct {
    /* All NULL unless it is hidden: its id, its marker as JSON, and the id of its node if it has
     * one.
     */
    char *id, *text, *node;
} Character;

/* Returns an entry, which the table owns; or one that is empty. Both arguments may be NULL. */
const Character *characters_find(GHashTable *characters, const char *word);

/* Returns whether all players know of that character. */
gboolean characters_is_shown(GHashTable *characters, const char *word);

/* The rest are for the campaign's thread. */

gboolean characters_may_change(const MwDelta *delta);

/* Makes the thread's table anew. */
void characters_update(CampaignThread *thread);

/* Does the work, with the connection's own character in the view if that is hidden. */
gboolean task_work_as_character(Task *task, TaskFunc work, GError **error);

/* Adds that character to the result, if it is hidden. */
void task_add_own_character(Task *task);

/* The one that the request names, or else the connection's own character if there is such a one. */
gboolean task_find_watched(const Task *task, MwTraveller *traveller, GError **error);

/* A player moves only the character that the connection is bound to, as players know it. */
gboolean task_find_mover(const Task *task, MwTrip *trip, GError **error);
