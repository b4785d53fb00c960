#include "builder.h"
#include "campaign/ops/invariants.h"
#include "campaign/play/play.h"

#define LATEST_SCHEMA 9

/* Campaign Builder reveals what the party sees as it loads a file, so one need not hold any fog. */
static void
reveal_around_travellers(MwCampaign *campaign)
{
    g_autoptr(GArray) travellers = mw_campaign_travellers(campaign);

    for (guint i = travellers->len; i-- > 0;) {
        const MwTraveller *traveller = &g_array_index(travellers, MwTraveller, i);
        JsonObject *marker = mw_campaign_get(campaign, MW_KEY(MARKERS, traveller->id, ""));

        if (mw_json_peek_bool(marker, "hidden", FALSE) ||
            mw_plane_get(traveller->place.node->revealed, traveller->place.at))
            g_array_remove_index(travellers, i);
    }
    for (guint i = 0; i < travellers->len; i++)
        mw_fog_arrive(g_array_index(travellers, MwTraveller, i).place);
}

static gboolean
read_campaign(Builder *builder, JsonObject *root, GError **error)
{
    gint64 version = mw_json_peek_int(root, "version", 0);

    if (mw_json_length(mw_json_peek_array(root, "nodes")) == 0)
        return mw_fail(error, MW_ERROR_INVALID_INPUT,
                       "it has no list of \"nodes\", so it is no Campaign Builder export");
    if (version > LATEST_SCHEMA)
        builder_warn(builder, "its schema is %" G_GINT64_FORMAT ", and was read as %d", version,
                     LATEST_SCHEMA);
    if (!builder_read_nodes(builder, root, error))
        return FALSE;
    builder_read_play(builder, root);
    /* Even those that became tiles, since what is kept may name them. */
    builder_keep(builder, BUILDER_NAMESPACE ".assets", builder->assets);
    if (builder->assets)
        json_object_remove_member(root, "assets");
    builder_keep(builder, BUILDER_NAMESPACE, root);
    mw_campaign_restore_invariants(builder->campaign);
    reveal_around_travellers(builder->campaign);
    mw_campaign_keep(builder->campaign);
    return TRUE;
}

MwBundle *
mw_builder_read(MwRequestContext *context, JsonObject *root, GError **error)
{
    g_autoptr(MwBundle) bundle = mw_bundle_new();
    g_autoptr(GHashTable) arts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)builder_art_free);
    g_autoptr(GHashTable) travellers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Builder builder = {
        .context = context,
        .bundle = bundle,
        .campaign = bundle->campaign,
        .strings = mw_json_peek_array(root, "strings"),
        .assets = mw_json_peek_object(root, "assets"),
        .arts = arts,
        .travellers = travellers,
    };

    return read_campaign(&builder, root, error) ? g_steal_pointer(&bundle) : NULL;
}
