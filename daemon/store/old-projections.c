/* Format version 1 kept the projection of an imported map only in its node's details. The node's
 * record gets it wherever that is read: from the records, the log or a checkpoint. */
#include "store.h"

static void
add_projection(Store *store, JsonObject *node)
{
    const char *id = mw_json_peek_string(node, "details");

    if (!id || mw_json_member(node, "projection") || mw_json_member(node, "origin"))
        return;

    g_autoptr(Rows) rows = db_query(
        store->db, "SELECT bytes FROM assets WHERE id = ? AND instr(bytes, CAST(? AS BLOB))", "tt",
        id, "\"orientation\"");
    g_autoptr(GBytes) bytes = db_step(store->db, rows) ? db_bytes(rows, 0) : NULL;
    /* Damage is reported by whatever needs the rest of them. */
    g_autoptr(GError) ignored = NULL;
    g_autoptr(JsonObject) details =
        bytes ? mw_json_parse_own(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &ignored)
              : NULL;
    MwMap header = {
        .orientation = (char *)mw_json_peek_string(details, "orientation"),
        .tile_width = (int)CLAMP(mw_json_peek_int(details, "tileWidth", 1), 1, MW_MAX_TILE_SIDE),
        .tile_height = (int)CLAMP(mw_json_peek_int(details, "tileHeight", 1), 1, MW_MAX_TILE_SIDE),
        .carried = mw_json_peek_object(details, "carried"),
    };

    mw_record_set_projection(node, mw_map_projection(&header));
}

void
store_add_projections(Store *store, MwCampaign *campaign)
{
    g_autoptr(GPtrArray) nodes = mw_campaign_list(campaign, MW_TABLE_NODES, NULL);

    for (guint i = 0; i < nodes->len; i++)
        add_projection(store, ((const MwSlot *)nodes->pdata[i])->record);
}

void
store_add_projections_to_delta(Store *store, MwDelta *delta)
{
    for (guint i = 0; i < delta->len; i++) {
        const MwChange *change = delta->pdata[i];

        if (change->key.table != MW_TABLE_NODES)
            continue;
        add_projection(store, change->before);
        add_projection(store, change->after);
    }
}
