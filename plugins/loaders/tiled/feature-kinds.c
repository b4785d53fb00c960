/* The layer that each kind of feature is written on. */
#include "feature-layers.h"

#include <string.h>

const FeatureLayer tiled_feature_layers[] = {
    {MW_FEATURE_ROOM, "Rooms", "#4f9dde"},
    {MW_FEATURE_WALL, "Walls", "#e8e8e8"},
    {MW_FEATURE_DOOR, "Doors", "#e08a2e"},
    {MW_FEATURE_LIGHT, "Lights", "#fff08a"},
    {MW_FEATURE_TRAP, "Traps", "#e5484d"},
    {MW_FEATURE_TREASURE, "Treasure", "#e6b800"},
    {MW_FEATURE_KEY, "Keys", "#3fc380"},
    {MW_FEATURE_CREATURE, "Creatures", "#b06ae0"},
    {MW_FEATURE_OTHER, "Other features", "#a0a0a4"},
};

MwFeatureKind
tiled_kind_named(const char *name)
{
    g_autofree char *word = g_strstrip(g_ascii_strdown(name ? name : "", -1));

    for (MwFeatureKind kind = MW_FEATURE_ROOM; kind <= MW_FEATURE_WALL; kind++) {
        const char *singular = mw_feature_kind_name(kind);
        const char *ending = g_str_has_prefix(word, singular) ? word + strlen(singular) : NULL;

        if (ending && (!*ending || g_str_equal(ending, "s")))
            return kind;
    }
    return MW_FEATURE_OTHER;
}

MwFeatureKind
tiled_kind_of(JsonObject *feature)
{
    return mw_feature_is_name(feature) ? MW_FEATURE_OTHER : mw_feature_kind(feature);
}
