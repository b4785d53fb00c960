/* Names in the sound of a culture, none of which repeats within a world. docs/names.md tells how.
 */
#pragma once

#include <mapwright/plugin.h>

G_BEGIN_DECLS

/* The ids of the cultures, ending in NULL. */
extern const char *const mw_culture_ids[];
const char *const *mw_cultures(void);

/* Returns how well a culture suits a land tile such as "taiga", or "coast": from 0 to 9. */
int mw_culture_affinity(const char *culture, const char *ground);

/* Returns the static id of a culture, drawn by its affinity. One that no culture suits counts as
 * grass. */
const char *mw_culture_choose(const char *ground, MwRng *rng);

extern const MwOption mw_naming_fields[];

/* What a generator declares to have its title and its sites named in a culture. */
#define MW_NAMING_OPTIONS                                                                          \
    {"culture", .choices = mw_culture_ids,                                                         \
     .help = "Whose language its names are in; by default one that suits the land"},               \
    {                                                                                              \
        "naming", MW_OPTION_OBJECT, .fields = mw_naming_fields, .flags = MW_OPTION_INTERNAL,       \
                                    .help = "Its share of the names of its world"                  \
    }

/* Draws the names of one map. */
typedef struct MwNamer MwNamer;

/* Returns a new reference to the job's namer. The host uses the same one for mw_job_title() and for
 * sites that have no title. */
MwNamer *mw_namer_new(MwJob *job);
void mw_namer_unref(MwNamer *namer);

/* Returns the static id of the map's own culture. */
const char *mw_namer_culture(const MwNamer *namer);

/* Returns a new name for a kind of thing, such as "inn", "river" or "person", that neither this map
 * nor another of its world has. A NULL `culture` is the map's own. */
char *mw_namer_next(MwNamer *namer, const char *kind, const char *culture);

/* Sets `culture` and `naming` in the options of a site, which then has names of its own. */
void mw_namer_hand_down(MwNamer *namer, const char *culture, JsonObject *site_options);

/* Has the next site get `part` in `whole` of what is left to hand down, in place of a sixteenth. */
void mw_namer_portion(MwNamer *namer, guint part, guint whole);

/* Keeps for the map itself all that it has not handed down. */
void mw_namer_keep_all(MwNamer *namer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MwNamer, mw_namer_unref)

G_END_DECLS
