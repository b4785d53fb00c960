/* Is a map sound? docs/validation.md states the rules. */
#pragma once

#include <mapwright/map.h>

G_BEGIN_DECLS

#define MW_MAX_FINDINGS 1000

typedef struct {
    /* Static, such as "connectivity" or "lock". */
    const char *rule;
    gboolean is_error;
    MwPoint at;
    char *message;
    /* The id of the feature that it is about, or NULL. */
    char *feature;
    /* Which of the floors given to mw_validate_floors() it is on; otherwise 0. */
    guint floor;
} MwFinding;

typedef struct {
    gsize errors, warnings;
    gboolean open_air;
    /* Of MwFinding: errors, then warnings, up to MW_MAX_FINDINGS of each. */
    GPtrArray *findings;
    /* As from mw_collisions_report(), or NULL. */
    JsonObject *collisions;
} MwReport;

/* Checks `map` as being in `setting`, or if that is unknown, in its own or the one it seems to be
 * in. Returns a new report, or NULL if it has neither features nor a tile with a meaning. */
MwReport *mw_validate(const MwMap *map, MwSetting setting, GError **error);
void mw_report_free(MwReport *report);

/* Returns the new map that links call `name`; or NULL, with an error unless there is none. */
typedef MwMap *(*MwMapFinder)(const char *name, gpointer user, GError **error);

/* Adds a finding for each linked staircase of `map` whose other end is missing. */
void mw_validate_stack(MwReport *findings, const MwMap *map, MwMapFinder find, gpointer user);

/* One of the maps that stairs join into a place. */
typedef struct {
    const MwMap *map;
    /* For each target of its stairs that is among the floors, one more than its index. May be NULL.
     */
    GHashTable *targets;
} MwFloor;

/* The two halves of mw_validate(), for a place with several floors. The first checks what one map
 * decides. The second adds the findings on ids, room numbers, locks and keys. */
MwReport *mw_validate_floor(const MwMap *map, MwSetting setting, GError **error);
gboolean mw_validate_floors(MwReport *report, const MwFloor *floors, guint count, GError **error);

/* A locked door that the party comes to before it can have the key. */
typedef struct {
    JsonObject *door;
    guint floor;
    /* The cell that the party comes to it from. */
    MwPoint near;
} MwStuckLock;

/* Returns a new array of MwStuckLock, in the order in which the party would have to force them; or
 * NULL. `*checked` is FALSE if there are locks but no entrance to walk from. */
GArray *mw_find_stuck_locks(const MwFloor *floors, guint count, gboolean *checked, GError **error);

/* Returns the map's own setting, or else the one that it seems to be in. */
MwSetting mw_map_guess_setting(const MwMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwReport, mw_report_free)

G_END_DECLS
