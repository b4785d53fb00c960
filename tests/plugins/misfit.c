/* A plugin file with the one flaw that FLAW names. With none, it stands in for the dungeon. */
#include <mapwright/plugin.h>

#include <signal.h>
#include <unistd.h>

enum Flaw {
    FLAW_none,
    FLAW_abi,
    FLAW_id,
    FLAW_function,
    FLAW_crash,
    FLAW_hang,
};

static const enum Flaw flaw = FLAW;

__attribute__((constructor)) static void
on_load(void)
{
    if (flaw == FLAW_crash)
        raise(SIGSEGV);
    while (flaw == FLAW_hang)
        pause();
}

static gboolean
generate(MwJob *job G_GNUC_UNUSED, MwMap *map, GError **error G_GNUC_UNUSED)
{
    mw_grid_set(mw_map_add_layer(map, MW_LAYER_TILES, "")->cells, 0, 0,
                mw_map_named_cell(map, "throne"));
    return TRUE;
}

static const MwPlugin plugin = {
    .kind = flaw == FLAW_function ? MW_PLUGIN_RENDERER : MW_PLUGIN_GENERATOR,
    .id = flaw == FLAW_id ? "Not An Id" : "dungeon",
    .version = 99,
    .generate = generate,
};

const MwModule mapwright_module = {MW_ABI_VERSION + (flaw == FLAW_abi),
                                   (const MwPlugin *const[]){&plugin, NULL}};
