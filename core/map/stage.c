#include <mapwright/stage.h>

static void
token_name_clear(gpointer token)
{
    g_free(((MwTokenName *)token)->name);
}

MwStage *
mw_stage_new(void)
{
    static const char *const names[MW_STAGE_LAYERS] = {"doorways", "fittings", "locks", "secrets"};
    MwStage *stage = g_new0(MwStage, 1);

    stage->pictured = TRUE;
    for (int i = 0; i < MW_STAGE_LAYERS; i++)
        stage->layers[i] = mw_layer_new(MW_LAYER_TILES, names[i]);
    stage->remembered = mw_layer_new(MW_LAYER_TILES, "remembered");
    stage->leaves = mw_layer_new(MW_LAYER_TILES, "leaves");
    stage->rooms = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    stage->lines = g_ptr_array_new_with_free_func((GDestroyNotify)json_object_unref);
    stage->names = g_array_new(FALSE, FALSE, sizeof(MwTokenName));
    g_array_set_clear_func(stage->names, token_name_clear);
    return stage;
}

void
mw_stage_free(MwStage *stage)
{
    for (int i = 0; i < MW_STAGE_LAYERS; i++)
        mw_layer_free(stage->layers[i]);
    mw_layer_free(stage->remembered);
    mw_layer_free(stage->leaves);
    g_ptr_array_unref(stage->rooms);
    g_ptr_array_unref(stage->lines);
    g_array_unref(stage->names);
    g_free(stage);
}

MwStagedMap
mw_map_staged(const MwMap *map)
{
    const MwStage *stage = map->stage;
    MwStagedMap staged = *map;
    guint place = map->layers->len;

    staged.layers = g_ptr_array_new();
    g_ptr_array_extend(staged.layers, map->layers, NULL, NULL);
    if (!stage || !stage->pictured)
        return staged;
    g_ptr_array_find(map->layers, stage->fog, &place);
    for (int i = 0; i < MW_STAGE_LAYERS; i++)
        g_ptr_array_insert(staged.layers, (int)place++, stage->layers[i]);
    g_ptr_array_insert(staged.layers, (int)place, stage->remembered);
    return staged;
}
