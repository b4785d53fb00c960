/* The GM's notes of a floor's rooms, while they are gathered. */
#pragma once

#include "story.h"

/* The parts of a room's note, in their order. */
typedef enum {
    MW_NOTE_CREATURES,
    MW_NOTE_TRAPS,
    MW_NOTE_THINGS,
    MW_NOTE_DOORS,
    MW_NOTE_CLUES,
    MW_NOTE_PARTS,
} MwNotePart;

typedef struct {
    MwStory *story;
    MwFloorPlan *plan;
    MwGrammar *grammar;
    /* By room; NULL for a part that is empty. */
    GString *(*notes)[MW_NOTE_PARTS];
} MwKeyWriter;

/* Adds a line from a list to the note of a room, which may be NULL or have no feature. */
void mw_notes_add(const MwKeyWriter *key, const MwPlanRoom *room, MwNotePart part,
                  const char *list);

/* Gives a feature, which may be NULL, a text unless it has one or `text` is NULL or empty. */
void mw_set_if_absent(JsonObject *feature, const char *name, const char *text);

/* Notes each locked and secret door, the keys, and clues to both. */
void mw_note_doors(const MwKeyWriter *key);
