/* The names by which games mark things, from data/catalog/collisions.json. */
#pragma once

#include <mapwright/map.h>

typedef enum {
    MW_SAYS_NOTHING,
    MW_SAYS_BLOCKS,
    MW_SAYS_OPEN,
} MwSays;

/* Returns whether a name, which may be NULL, has a word of one of that file's lists. */
gboolean mw_name_has_word(const char *name, const char *list);

/* Likewise, and no other word but such as "layer". */
gboolean mw_name_is_word(const char *name, const char *list);

/* "Collision Layer" blocks, and "No collision" is open. `name` may be NULL. */
MwSays mw_name_says(const char *name);

/* What a property says if its name is one of the usual ones. */
MwSays mw_property_says(const char *name, JsonNode *value);

/* What it says if it is known to be about collisions. */
MwSays mw_named_property_says(const char *name, JsonNode *value);

/* Returns a text that Tiled gave a structure, such as its "type", which `carried` owns; or NULL. */
const char *mw_carried_text(JsonObject *carried, const char *field);
