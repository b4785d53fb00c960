#include "operations.h"

gboolean
write_maps(MwRequestContext *context, const MwOutputs *outputs, Players *players,
           JsonObject *result, GError **error)
{
    MwOutputs own = *outputs;

    own.for_table = players_map_for_table;
    own.user = players;
    own.find_secrets = players_find_secrets;
    if (context->for_players || outputs->hexes)
        own.whole = NULL;
    /* After the secrets are gone, so that none of them shapes the players' hexes. */
    if (outputs->hexes && !hexes_take_maps(context, outputs->hexes, players, error))
        return FALSE;
    if (!mw_context_write(context, &own, error) || !mw_context_commit(context, error))
        return FALSE;

    JsonArray *maps = mw_json_add_array(result, "maps");

    for (guint i = 0; i < context->maps->len; i++) {
        const MwMap *map = context->maps->pdata[i];
        MwRect extent = map->width ? (MwRect){0, 0, map->width, map->height} : mw_map_extent(map);
        JsonObject *entry = mw_json_push_object(maps);

        json_object_set_string_member(entry, "name", map->name);
        json_object_set_int_member(entry, "width", extent.width);
        json_object_set_int_member(entry, "height", extent.height);
    }
    json_object_set_array_member(result, "files", json_array_ref(context->files));
    return TRUE;
}

gboolean
write_outputs(MwRequestContext *context, const MwOutputs *outputs, JsonObject *result,
              GError **error)
{
    g_auto(Players) players = {0};

    return (!outputs->for_players || players_take_maps(&players, context, error)) &&
           write_maps(context, outputs, &players, result, error);
}

gboolean
output_binds_maps(MwRequestContext *context, const MwOutputs *outputs, JsonObject *output)
{
    g_autoptr(GPtrArray) writers = mw_context_find_writers(context, outputs, output, NULL);

    return writers && mw_json_peek_bool(writers->pdata[0], "binds", FALSE);
}

gboolean
wear_skin(MwRequestContext *context, JsonObject *options, gboolean *worn, GError **error)
{
    GPtrArray *skinned;

    if (!mw_context_skin(context, options, players_find_secrets, &skinned, error))
        return FALSE;
    *worn = skinned != NULL;
    if (skinned) {
        g_ptr_array_set_size(context->maps, 0);
        g_ptr_array_extend_and_steal(context->maps, skinned);
    }
    return TRUE;
}
