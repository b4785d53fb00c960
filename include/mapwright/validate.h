/* Is a map sound? docs/validation.md states the rules. */
#pragma once

#include <mapwright/map.h>

G_BEGIN_DECLS

#define MW_MAX_FINDINGS 1000

typedef struct {
    /* Static: "connectivity", "door", "stairs", "liquid", "enclosure", "dead-end", "unknown-tile".
     */
    const char *rule;
    gboolean is_error;
    MwPoint at;
    char *message;
} MwFinding;

typedef struct {
    gsize errors, warnings;
    gboolean open_air;
    /* Of MwFinding: errors, then warnings, up to MW_MAX_FINDINGS of each. */
    GPtrArray *findings;
} MwReport;

/* Checks `map` as being in `setting`, or if that is unknown, in its own or the one it seems to be
 * in. Returns a new report, or NULL if none of its tiles has a meaning. */
MwReport *mw_validate(const MwMap *map, MwSetting setting, GError **error);
void mw_report_free(MwReport *report);

/* Returns the new map that links call `name`; or NULL, with an error unless there is none. */
typedef MwMap *(*MwMapFinder)(const char *name, gpointer user, GError **error);

/* Adds a finding for each linked staircase of `map` whose other end is missing. */
void mw_validate_stack(MwReport *findings, const MwMap *map, MwMapFinder find, gpointer user);

/* Returns the map's own setting, or else the one that it seems to be in. */
MwSetting mw_map_guess_setting(const MwMap *map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwReport, mw_report_free)

G_END_DECLS
