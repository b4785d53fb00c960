#include "dungeon.h"

static gboolean
recognise(GBytes *bytes)
{
    return mw_json_has_key(bytes, (const char *const[]){"rects", NULL});
}

static gboolean
read_map(MwJob *job, GBytes *bytes, MwMap *map, GError **error)
{
    g_auto(Dungeon) dungeon = {0};

    if (!dungeon_read(&dungeon, job, bytes, error))
        return FALSE;
    dungeon_build(&dungeon, job, map);
    return TRUE;
}

static const MwPlugin plugin = {
    .kind = MW_PLUGIN_LOADER,
    .id = "one-page-dungeon",
    .version = 1,
    .summary = "A JSON export of Watabou's One Page Dungeon",
    .recognise = recognise,
    .read = read_map,
};

MW_MODULE(&plugin);
