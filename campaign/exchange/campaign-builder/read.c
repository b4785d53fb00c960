#include "builder.h"
#include "campaign/ops/invariants.h"

#define LATEST_SCHEMA 9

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
