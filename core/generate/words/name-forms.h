/* Word lists compiled into the forms that a name can take, such as "The" ADJECTIVE THING. */
#pragma once

#include <mapwright/words.h>

#define MW_MOST_SLOTS 10

typedef struct {
    guint32 sum;
    guint length;
    const char *text;
} MwNamePart;

/* The parts that may stand in one place of a name, in order of their sums. */
typedef struct {
    guint count;
    MwNamePart parts[];
} MwNameSlot;

typedef struct {
    double weight;
    guint count;
    const MwNameSlot *slots[MW_MOST_SLOTS];
    /* Which slot has the most parts, and in how many ways the others can be filled. */
    guint widest;
    double fillings;
} MwNameForm;

/* Returns the sum of a fixed number for each letter and digit, whatever its case. So the sum of a
 * name is the sum of its parts' sums, however it is split. */
guint32 mw_name_sum(const char *text, gsize length);

/* Returns the index of the first part whose sum is `sum` or more; or the slot's count. */
guint mw_name_slot_find(const MwNameSlot *slot, guint32 sum);

/* Returns the forms (MwNameForm) of a list, whose weights add up to 1; or NULL if there is no such
 * list. They are kept in `compiled` by the list's name, and never freed. `words` must be built in,
 * since a fault in them is fatal. */
const GArray *mw_name_forms(const MwWords *words, const char *list, GHashTable *compiled);
