#include <mapwright/catalog.h>

#include <string.h>

static const struct {
    const char *name;
    const char *tile;
    gboolean blocks;
} meanings[] = {
    [MW_MEANING_NONE] = {"none", NULL},
    [MW_MEANING_FLOOR] = {"floor", "floor"},
    [MW_MEANING_GROUND] = {"ground", "grass"},
    [MW_MEANING_FEATURE] = {"feature", "table"},
    [MW_MEANING_BRIDGE] = {"bridge", "bridge"},
    [MW_MEANING_DOOR] = {"door", "door"},
    [MW_MEANING_STAIRS_UP] = {"stairs-up", "stairsUp"},
    [MW_MEANING_STAIRS_DOWN] = {"stairs-down", "stairsDown"},
    [MW_MEANING_WALL] = {"wall", "wall", .blocks = TRUE},
    [MW_MEANING_OBSTACLE] = {"obstacle", "pillar", .blocks = TRUE},
    [MW_MEANING_TREE] = {"tree", "tree", .blocks = TRUE},
    [MW_MEANING_WATER] = {"water", "water", .blocks = TRUE},
    [MW_MEANING_DEEP_WATER] = {"deep-water", "deepWater", .blocks = TRUE},
    [MW_MEANING_LAVA] = {"lava", "lava", .blocks = TRUE},
    [MW_MEANING_SHALLOWS] = {"shallows", "water"},
};

const char *
mw_meaning_name(MwMeaning meaning)
{
    return meanings[meaning].name;
}

MwMeaning
mw_meaning_parse(const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_strcmp0(meanings[i].name, name) == 0)
            return i;
    return MW_MEANING_NONE;
}

const char *
mw_meaning_tile(MwMeaning meaning)
{
    return meanings[meaning].tile;
}

gboolean
mw_meaning_blocks(MwMeaning meaning)
{
    return meanings[meaning].blocks;
}

MwMeaning
mw_meaning_of_layer(const char *name)
{
    if (strstr(name, "change-points"))
        return MW_MEANING_DOOR;
    return strstr(name, "collisions") ? MW_MEANING_WALL : MW_MEANING_NONE;
}
